"""A small hook in the app's logic layer: it tells of restarts, requests in flight and toasts.

It is used only where the automation port is connected already, and opens no port by itself.
"""

import threading
import time
import uuid
from typing import TYPE_CHECKING, Any, NamedTuple

from wxshot_core.errors import WxshotError
from wxshot_core.job import Deadline
from wxshot_core.jsonc import as_list, as_number, as_object
from wxshot_core.log import log_failure
from wxshot_core.text import shorten

if TYPE_CHECKING:
    from wxshot_core.devtools.automator import AutomatorConnection
    from wxshot_core.devtools.channel import PendingReply

BY_HOOK = "the hook"
"""The one source of restarts that never dates one too late."""
_REPLY_SECONDS = 0.25

# The members of wx cannot be assigned to. A restart makes a new wx, and so a new `run`.
_HOOK = """function (run) {
  var state = wx.__wxshot;
  function wrap(name, see) {
    var original = wx[name];
    if (typeof original !== "function") return;
    Object.defineProperty(wx, name, { configurable: true, enumerable: true, writable: true,
      value: function (options) { return original.call(this, options && see(options)); } });
  }
  function launched() {
    try { return wx.getPerformance().getEntriesByName("appLaunch")[0].startTime; } catch (e) {}
    return typeof performance === "object" ? performance.timeOrigin : 0;
  }
  if (!state) {
    state = { run: run, launched: launched(), requests: [], toasts: [], toastCount: 0 };
    Object.defineProperty(wx, "__wxshot", { configurable: true, value: state });
    wrap("request", function (options) {
      var request = { began: Date.now() };
      state.requests.push(request);
      return Object.assign({}, options, { complete: function () {
        state.requests = state.requests.filter(function (other) { return other !== request; });
        if (options.complete) return options.complete.apply(this, arguments);
      } });
    });
    wrap("showToast", function (options) {
      state.toasts = state.toasts.slice(-9).concat(String(options.title).slice(0, 200));
      state.toastCount++;
      return options;
    });
  }
  var page = getCurrentPages().slice(-1)[0];
  var loading = Object.keys(page && page.data || {}).some(function (key) {
    return /loading$|skeleton/i.test(key) && page.data[key] === true;
  });
  return Object.assign({ route: page && page.route, loading: loading }, state);
}"""


class AppState(NamedTuple):
    run: str
    launched: float
    route: str
    requests: list[float]
    """When each request that is still in flight began."""
    says_loading: bool
    """The top page's data has a flag such as `loading` set."""


class Restart(NamedTuple):
    source: str
    not_before: float


class AppProbe:
    def __init__(self) -> None:
        self.connection: AutomatorConnection | None = None
        self.state: AppState | None = None
        """None while the app has no page, or does not answer."""
        self.agent_route: str | None = None
        """The page that the agent was last told it is on."""
        self.has_answered = False
        self._lock = threading.Lock()
        self._pending: tuple[float, PendingReply] | None = None
        self._run = self._failure = ""
        self._run_seen = self._announced = 0.0
        self._restarts: list[Restart] = []
        self._has_restarted = False
        self._toasts: list[str] = []
        self._toast_count = 0

    def poll(self) -> AppState | None:
        """Waits only a moment: a busy app's answer is picked up by a later poll."""
        with self._lock:
            self.state = None
            if not (connection := self.connection):
                return None
            if connection.restarted > self._announced:
                self._announced = connection.restarted
                self._restarts.append(Restart("announcement", connection.restarted))
            try:
                self._ask(connection)
            except WxshotError as error:
                if error.message != self._failure:  # once, and not for each poll of a compile
                    log_failure("Asking the hook", error)
                self._pending, self._failure = None, error.message
            return self.state

    def take_restarts(self) -> list[Restart]:
        with self._lock:
            restarts, self._restarts = self._restarts, []
            return restarts

    def take_toasts(self) -> list[str]:
        with self._lock:
            toasts, self._toasts = self._toasts, []
            return toasts

    def has_new_toasts(self) -> bool:
        if self.has_answered:
            self.poll()
        return bool(self._toasts)

    def take_lost_page(self) -> list[str]:
        """A note, once, if a restart has taken the app away from the agent's page."""
        with self._lock:
            if not (self._has_restarted and self.state):
                return []
            lost, route = self.agent_route, self.state.route
            self._has_restarted, self.agent_route = False, route
            if lost in (None, route):
                return []
            return [f"The app restarted on {route}, so {lost} is no longer open."]

    def _ask(self, connection: "AutomatorConnection") -> None:
        if not self._pending or self._pending[1].done():  # a late answer is about the past
            try:
                channel = connection.open()  # a recompile may have dropped the socket
            except WxshotError:
                self.connection, self.has_answered = None, False
                raise
            params = {"functionDeclaration": _HOOK, "args": [str(uuid.uuid4())]}
            self._pending = time.time(), channel.send("App.callFunction", params)
        asked, request = self._pending
        if Deadline(_REPLY_SECONDS).wait_for(request):
            self._read(as_object(request.result().get("result")), asked)

    def _read(self, reply: dict[str, Any], asked: float) -> None:
        if not (reply.get("run") and reply.get("route")):
            return
        began = (as_object(one).get("began") for one in as_list(reply.get("requests")))
        self.state = state = AppState(
            str(reply["run"]),
            _seconds(reply.get("launched")),
            str(reply["route"]).lstrip("/"),
            list(map(_seconds, began)),
            reply.get("loading") is True,
        )
        count = int(as_number(reply.get("toastCount")) or 0)
        if state.run != self._run:
            self._restarts.append(Restart(BY_HOOK, max(self._run_seen, min(state.launched, asked))))
            self._has_restarted = bool(self._run)
            self._toast_count = 0 if self._run else count
        if new := count - self._toast_count:
            shown = as_list(reply.get("toasts"))[-new:]
            self._toasts = [*self._toasts, *(shorten(str(text), 200) for text in shown)][-10:]
        self._run, self._run_seen, self._toast_count, self.has_answered = (
            state.run,
            asked,
            count,
            True,
        )


def _seconds(milliseconds: object) -> float:
    return milliseconds / 1000 if isinstance(milliseconds, int | float) else 0
