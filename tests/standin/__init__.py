"""A stand-in for DevTools' two ports, with real pages in Chromium behind them.

It is only for what tests/shop cannot do: DevTools' misbehaviours, CDP frames, long pages, and races
that a test has to stage. Its pages are HTML with shadow roots, so it is also the DevTools whose
queries stop at components and whose DOM cannot be read.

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
