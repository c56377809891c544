"""The mini-program, running in a headless Chromium."""

import base64
import io
import json
import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from PIL import Image
from websockets.sync.client import connect

from tests.harness.chromium import Page, chromium
from tests.harness.programs import until

HERE = Path(__file__).parent
SCREEN = (375, 600)
APP_JSON = {
    "pages": [
        f"pages/{name}/{name}"
        for name in ("index", "me", "detail", "form", "long", "crowd", "flat")
    ],
    "subPackages": [{"root": "packageA", "pages": ["coupon/coupon"]}],
    "tabBar": {
        "list": [
            {"pagePath": "pages/index/index", "text": "首页"},
            {"pagePath": "pages/me/me", "text": "我的"},
        ]
    },
}
_FLAGS = [
    "--disable-popup-blocking",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--hide-scrollbars",
    "--screen-info={3000x3000}",
]


def write_project(folder):
    config = {"projectname": "shop", "miniprogramRoot": "miniprogram/"}
    (folder / "project.config.json").write_text(json.dumps(config))
    (folder / "miniprogram").mkdir(exist_ok=True)
    (folder / "miniprogram" / "app.json").write_text(json.dumps(APP_JSON))
    os.utime(folder / "miniprogram" / "app.json", (0, 0))  # not an edit to wait for


class Runtime:
    def __init__(self, logic):
        self.logic = logic
        self.cdp_port = logic.port

    def call(self, function, *arguments):
        return self.logic.evaluate(f"{function}(...{json.dumps(arguments)})")

    def reset(self):
        """A fresh app on its first page."""
        self.call("devtools.reset")

    def top(self, script):
        """Evaluates in the top page's frame."""
        return self.call("devtools.inTopFrame", script)

    @property
    def routes(self):
        return self.logic.evaluate("getCurrentPages().map(page => page.route)")

    @property
    def data(self):
        return self.logic.evaluate("getCurrentPages().at(-1).data")

    def screenshot(self):
        """The top page's PNG, in base64."""
        with self.top_frame() as frame:
            return frame.send("Page.captureScreenshot", optimizeForSpeed=True)["data"]

    def picture(self):
        return Image.open(io.BytesIO(base64.b64decode(self.screenshot()))).convert("RGB")

    @contextmanager
    def top_frame(self):
        def target():
            url = self.top("location.href")
            listed = self.logic.send("Target.getTargets")["targetInfos"]
            return next((one["targetId"] for one in listed if one["url"] == url), None)

        address = f"ws://127.0.0.1:{self.cdp_port}/devtools/page/{until(target)}"
        with connect(address, proxy=None, max_size=None, ping_interval=None) as socket:
            yield Page(socket)


class _Files(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path.startswith("/appservice/"):
            config = (
                f"<script>const config = {json.dumps(APP_JSON)}, size = {list(SCREEN)}</script>"
            )
            scripts = (
                f"<script src=/{name}.js></script>" for name in ("shop", "logic", "protocol")
            )
            kind, body = "text/html", config + "".join(scripts)
        elif self.path.endswith(".js"):
            kind, body = "text/javascript", (HERE / Path(self.path).name).read_text("utf-8")
        else:
            kind, body = (
                "text/html",
                f"<!doctype html><style>{(HERE / 'shop.css').read_text()}</style>",
            )
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def runtime(scale=1):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Files) as files:
        threading.Thread(target=files.serve_forever, args=(0.05,), daemon=True).start()
        try:
            url = f"http://127.0.0.1:{files.server_port}/appservice/s0/1/mainframe"
            with chromium(url, scale=scale, flags=_FLAGS) as logic:
                started = Runtime(logic)
                started.reset()
                yield started
        finally:
            files.shutdown()
