"""The automation port. It outlives the app, to which it relays all that it cannot answer itself."""

import base64
import io
import itertools
import json
import socket
import threading
import time
from contextlib import contextmanager, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

LIBRARY_VERSION = "2.30.3"
_APP_PATH = "/app"
_PAGE_READY = "Rig.pageReady"  # not in the protocol, so no client hears of it
_INITIALIZED_SECONDS = 1


class AutomationPort:
    def __init__(self, take_picture):
        self.number = None
        self.requests = []
        self.handshakes = []
        self.hangs = ()
        """Methods that get no answer, by how their names begin."""
        self.latency = 0
        """Seconds that each request takes, one after another."""
        self.before = lambda request: None
        self.on_page_ready = lambda: None
        """Called for the app's first page, and after each navigation."""
        self._take_picture = take_picture
        self._clients = set()
        self._app = None
        self._unanswered = {}
        self._ids = itertools.count(1)
        self._lock = threading.Lock()

    @property
    def app_address(self):
        return f"ws://127.0.0.1:{self.number}{_APP_PATH}"

    def sent(self, method):
        return [one["params"] for one in self.requests if one["method"].startswith(method)]

    def navigations(self):
        """The wx method and the URL of each navigation that a client has asked for."""
        calls = self.sent("App.callWxMethod")
        return [(one["method"], one["args"][0]["url"]) for one in calls if "url" in one["args"][0]]

    def forget_clients(self):
        for client in self._clients.copy():
            with suppress(OSError):  # it has just left
                client.socket.shutdown(socket.SHUT_RDWR)
        self.requests.clear()
        self.handshakes.clear()
        self.hangs, self.latency, self.before = (), 0, lambda request: None

    def announce_restart(self):
        """To be called when the first page exists."""
        app = self._app

        def announce():
            if self._app is app:
                self._broadcast({"method": "App.initialized", "params": {"from": "devtools"}})

        timer = threading.Timer(_INITIALIZED_SECONDS, announce)
        timer.daemon = True
        timer.start()

    def accept(self, connection):
        serve_it = self._serve_app if connection.request.path == _APP_PATH else self._serve_client
        with suppress(ConnectionClosed):
            serve_it(connection)

    def _serve_client(self, client):
        self.handshakes.append(client.request)
        self._clients.add(client)
        try:
            for request in map(json.loads, client):
                self.requests.append(request)
                time.sleep(self.latency)
                self.before(request)
                if not request["method"].startswith(self.hangs):
                    self._handle(client, request)
        finally:
            self._clients.discard(client)

    def _handle(self, client, request):
        if request["method"] == "Tool.getInfo":
            info = {"version": "1.06.2504010", "SDKVersion": LIBRARY_VERSION}
            _send(client, {"id": request["id"], "result": info})
        elif request["method"] == "App.captureScreenshot":
            self._take_picture().save(png := io.BytesIO(), "PNG", compress_level=1)
            data = base64.b64encode(png.getvalue()).decode()
            _send(client, {"id": request["id"], "result": {"data": data}})
        else:
            with self._lock:
                app, relayed_id = self._app, next(self._ids)
                if app:
                    self._unanswered[relayed_id] = app, client, request
            if app:
                _send(app, request | {"id": relayed_id})
            else:
                _send(client, _reply_without_app(request))

    def _serve_app(self, app):
        with self._lock:
            self._app = app
        try:
            for message in map(json.loads, app):
                if "id" in message:
                    with self._lock:
                        _, client, request = self._unanswered.pop(message["id"])
                    _send(client, message | {"id": request["id"]})
                elif message["method"] == _PAGE_READY:
                    self.on_page_ready()
                else:
                    self._broadcast(message)
        finally:
            self._lose(app)

    def _lose(self, app):
        with self._lock:
            if self._app is app:
                self._app = None
            lost = [key for key, (asked, _, _) in self._unanswered.items() if asked is app]
            abandoned = [self._unanswered.pop(key) for key in lost]
        for _, client, request in abandoned:
            _send(client, _reply_without_app(request))

    def _broadcast(self, event):
        for client in self._clients.copy():
            _send(client, event)


def _reply_without_app(request):
    if request["method"] == "App.getPageStack":
        return {"id": request["id"], "result": {"pageStack": []}}
    return {"id": request["id"], "error": {"message": "page destroyed"}}


def _send(connection, message):
    with suppress(ConnectionClosed):
        connection.send(json.dumps(message))


@contextmanager
def automation_port(take_picture):
    port = AutomationPort(take_picture)
    with serve(port.accept, "127.0.0.1", 0, ping_interval=None, max_size=None) as server:
        port.number = server.socket.getsockname()[1]
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield port
        finally:
            port.forget_clients()
