"""A stand-in for DevTools' two ports, with real pages in Chromium behind them.

It is only for what tests/shop cannot do: DevTools' misbehaviours, built-in controls (input, switch,
scroll-view, modals), CDP frames, long and crowded pages, and races that a test has to stage. Its
pages are HTML, and it finds elements by simpler rules than DevTools', so it also keeps the element
cases that wxshot still gets wrong under the real ones.

Chromium's own debugging port is the CDP port: the logic layer and each page are targets at the
URLs that DevTools uses. The automation port relays each request to the logic layer.
"""

from tests.standin.runtime import APP_JSON, Runtime, runtime, write_project
from tests.standin.server import Automator, Quirks, automator, closed_port

__all__ = [
    "APP_JSON",
    "Automator",
    "Quirks",
    "Runtime",
    "automator",
    "closed_port",
    "runtime",
    "write_project",
]
