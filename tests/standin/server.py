"""The automation port, with a switch for each way that DevTools is reported to misbehave."""

import json
import socket
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.harness.programs import until


@dataclass
class Quirks:
    """Methods are named by prefix: "Page." means all of that domain."""

    no_sdk_version: bool = False
    empty_stack: bool = False
    hangs: tuple = ()
    """Never carried out, never answered."""
    loses_reply: tuple = ()
    """Carried out, never answered."""
    drops_after: tuple = ()
    """Carried out, and then the socket closes. Happens once."""
    unimplemented: tuple = ()
    failures: dict = field(default_factory=dict)
    """For a method, the error messages that its next calls get."""
    screenshots: list = field(default_factory=list)
    """What the next screenshots give instead of the page."""
    frozen_screenshot: bool = False
    ignores_navigation: bool = False
    """Answers ok and stays on the page."""
    slow_sync_apis: bool = False
    """As on 2.02, `App.callWxMethod` never answers for a synchronous API."""
    piles_up: bool = False
    """After one unanswered request, a socket answers nothing more."""


class Automator:
    def __init__(self, runtime):
        self.runtime = runtime
        self.port = None
        self.quirks = Quirks()
        self.requests = []
        self._sockets = set()
        self._listeners = set()
        self._flushing = threading.Lock()
        self._frozen = None

    def sent(self, method):
        return [one["params"] for one in self.requests if one["method"] == method]

    def navigations(self):
        calls = self.sent("App.callWxMethod")
        return [(one["method"], one["args"][0]["url"]) for one in calls if "url" in one["args"][0]]

    def drop(self):
        for connection in self._sockets.copy():
            with suppress(OSError):  # the client has just closed it
                connection.socket.shutdown(socket.SHUT_RDWR)
        until(lambda: not self._sockets)

    def recompile(self, announce=True):
        """Voids every id and turns the logs off."""
        self._listeners.clear()
        self.runtime.reset()
        if announce:
            self._emit(self._sockets, {"method": "App.initialized", "params": {"from": "devtools"}})

    def flush(self):
        with self._flushing:
            for event in self.runtime.call("devtools.takeEvents"):
                is_log = event["method"] == "App.logAdded"
                self._emit(self._listeners if is_log else self._sockets, event)

    def handle(self, connection):
        self._sockets.add(connection)
        is_stuck = False
        try:
            with suppress(ConnectionClosed):
                for text in connection:
                    self.requests.append(request := json.loads(text))
                    reply = None if is_stuck else self._answer(connection, request)
                    if reply is None:
                        is_stuck = self.quirks.piles_up
                    elif request["method"].startswith(self.quirks.drops_after):
                        self.quirks.drops_after = ()
                        connection.socket.shutdown(socket.SHUT_RDWR)
                    else:
                        connection.send(json.dumps({"id": request["id"], **reply}))
        finally:
            self._sockets.discard(connection)
            self._listeners.discard(connection)

    def _answer(self, connection, request):
        method, params, quirks = request["method"], request["params"], self.quirks
        api = params["method"] if method == "App.callWxMethod" else ""
        if method.startswith(quirks.hangs) or (quirks.slow_sync_apis and api.endswith("Sync")):
            return None
        if method.startswith(quirks.unimplemented):
            return _error(f"webview {method} unimplemented")
        if quirks.failures.get(method):
            return _error(quirks.failures[method].pop(0))
        if quirks.empty_stack and method == "App.getPageStack":
            return {"result": {"pageStack": []}}
        if quirks.empty_stack and method.startswith(("App.getCurrentPage", "Page.")):
            return _error("Cannot destructure 'rawPath' of 'getPageMetaByWebviewId(...)'")
        if quirks.ignores_navigation and api:
            return {"result": {"result": {"errMsg": f"{api}:ok"}}}
        if method == "Tool.getInfo":
            library = {} if quirks.no_sdk_version else {"SDKVersion": "3.17.2"}
            return {"result": {"version": "2.02.2608060", **library}}
        if method == "App.enableLog":
            self._listeners.add(connection)
            return {"result": {}}
        if method == "App.captureScreenshot":
            self.flush()  # what was logged before a picture arrives before it
            if not (quirks.frozen_screenshot and self._frozen):
                self._frozen = self.runtime.screenshot()
            return {"result": {"data": (quirks.screenshots or [self._frozen]).pop(0)}}
        reply = self.runtime.call("devtools.handle", method, params)
        return None if method.startswith(quirks.loses_reply) else reply

    def _emit(self, connections, event):
        for connection in connections.copy():
            with suppress(ConnectionClosed):
                connection.send(json.dumps(event))


def _error(message):
    return {"error": {"message": message}}


@contextmanager
def automator(runtime, port=0):
    standin, stopped = Automator(runtime), threading.Event()

    def relay_events():
        while not stopped.wait(0.03):
            standin.flush()

    with serve(standin.handle, "127.0.0.1", port, ping_interval=None, max_size=None) as server:
        standin.port = server.socket.getsockname()[1]
        threads = [threading.Thread(target=work) for work in (server.serve_forever, relay_events)]
        for thread in threads:
            thread.start()
        try:
            yield standin
        finally:
            stopped.set()
            threads[1].join()
            standin.drop()
    threads[0].join()


@contextmanager
def closed_port():
    """Bound and not listening, so that nothing else can take it meanwhile."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
