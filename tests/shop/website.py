"""What Chromium loads: the look-alike, the runtime and the shop's back end, on one origin."""

import json
import mimetypes
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.shop.files import HERE, NODE_MODULES, npm_package, with_imports

GOODS = json.loads((HERE / "goods.json").read_text("utf-8"))
_ENTRY_POINTS = {
    "expr-parser": "index.js",
    "j-component": "index.js",
    "licia": "selector.js",
    "miniprogram-exparser": "exparser.min.js",
    "xpath": "xpath.js",
}


class Website(ThreadingHTTPServer):
    def __init__(self):
        self.latency = 0
        """Seconds that the back end takes to answer."""
        self.files = {
            f"/{folder.name}/{path.name}": path.read_bytes()
            for folder in (HERE.parent / "scenes", HERE / "runtime")
            for path in folder.iterdir()
            if path.is_file()
        }
        self.files["/library.js"] = f"const LIBRARY = {json.dumps(_library())};".encode()
        self.files["/api/goods"] = json.dumps(GOODS).encode()
        super().__init__(("127.0.0.1", 0), _Handler)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = urlsplit(self.path).path
        if path not in self.server.files:
            self.send_error(404)
            return
        if path.startswith("/api/"):
            time.sleep(self.server.latency)
        with suppress(ConnectionError):  # a restart abandons the app's requests
            self.send_response(200)
            kind = mimetypes.guess_type(path)[0] or "application/json"
            self.send_header("Content-Type", f"{kind}; charset=utf-8")
            self.end_headers()
            self.wfile.write(self.server.files[path])

    def log_message(self, *arguments):
        pass


def _library():
    """The runtime's modules and the npm modules that they require, by path."""
    entries = [f"{npm_package(name).name}/{entry}" for name, entry in _ENTRY_POINTS.items()]
    sources = with_imports(NODE_MODULES, entries) | with_imports(HERE, ["runtime/launch.js"])
    for name, entry in _ENTRY_POINTS.items():
        sources.setdefault(f"{name}/index.js", f"module.exports = require('./{entry}');")
    return sources


@contextmanager
def website():
    with Website() as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
