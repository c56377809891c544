"""uni-app's runtime dials out and has names of its own. This makes it an automation port."""

import base64
import io
import json
import re
import threading
from contextlib import contextmanager, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

_TAG = re.compile(r"(^|[\s>+~,])(?=[a-z])")


class Relay:
    def __init__(self):
        self.port = self.app = self.client = self.take_picture = None

    def accept(self, connection):
        is_app = connection.request.path == "/app"
        with suppress(ConnectionClosed):
            (self._serve_app if is_app else self._serve_client)(connection)

    def _serve_app(self, app):
        self.app = app
        for reply in map(json.loads, app):
            for page in reply.get("result", {}).get("pageStack", []):
                page["pageId"] = page["id"]
            with suppress(ConnectionClosed):
                self.client.send(json.dumps(reply))

    def _serve_client(self, client):
        self.client = client
        for request in map(json.loads, client):
            if request["method"] == "App.captureScreenshot":
                self.take_picture().save(png := io.BytesIO(), "PNG")
                result = {"data": base64.b64encode(png.getvalue()).decode()}
                client.send(json.dumps({"id": request["id"], "result": result}))
                continue
            request["method"] = request["method"].replace("callWxMethod", "callUniMethod")
            if selector := request["params"].get("selector"):
                request["params"]["selector"] = _TAG.sub(r"\1uni-", selector)
            self.app.send(json.dumps(request))


@contextmanager
def relay():
    both_ends = Relay()
    with serve(both_ends.accept, "127.0.0.1", 0, ping_interval=None, max_size=None) as server:
        both_ends.port = server.socket.getsockname()[1]
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield both_ends
