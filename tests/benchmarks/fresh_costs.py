"""What waiting costs: a capture with nothing outstanding, the server's CPU, and its memory."""

import itertools
import re
import time
from pathlib import Path

import psutil

from tests.benchmarks.fresh_desk import open_desk
from tests.benchmarks.stage import medians, stage, table
from tests.harness.stdio import mcp_server

_WATCHING_SECONDS, _IDLE_AFTER_SECONDS, _IDLE_SECONDS = 5, 70, 10
_COMPILE_SECONDS = 6
_CALLS = 100


def report_costs(logs, windows):
    table(("Files", "wait=auto, no edit, ms", "wait=none, ms"), map(_capture_cost, (200, 10_000)))
    shares = "After a call, % of a core", "In a waiting call", f"{_IDLE_AFTER_SECONDS} s later"
    memory = "Peak MB after one call", f"After {_CALLS} waiting at once"
    with open_desk() as desk:
        rows = (_server_costs(desk, *mix) for mix in itertools.product(logs, windows))
        table(("Log", "Window", *shares, *memory), rows)


def _capture_cost(files):
    with stage(files=files) as scene, mcp_server(scene.env) as server:
        cases = {
            wait: lambda wait=wait: server.capture(simulator=True, wait=wait)
            for wait in ("auto", "none")
        }
        return files, *medians(cases, 100).values()


def _server_costs(desk, log, window):
    """With a countdown, since a page that moves is the dearer one to watch."""
    options = {"countdown": True, "compilers": True, "log": "2.02" if log == "on" else None}
    with desk.opened(window, **options):
        with desk.server(has_port=False) as server:
            shares = _cpu_shares(desk.shop, server)
        with desk.server(has_port=False) as server:
            return log, window, *shares, *_peaks(desk.shop, server)


def _cpu_shares(shop, server):
    _checked(server.capture(simulator=True))
    watching = _cpu_share(server, lambda: time.sleep(_WATCHING_SECONDS))
    shop.edit(_COMPILE_SECONDS)
    waiting = _cpu_share(server, lambda: _checked(server.capture(simulator=True)))
    time.sleep(_IDLE_AFTER_SECONDS)
    return watching, waiting, _cpu_share(server, lambda: time.sleep(_IDLE_SECONDS))


def _cpu_share(server, during):
    """The compilers that it has run count too."""
    process = psutil.Process(server.process.pid)
    used, started = sum(process.cpu_times()[:4]), time.monotonic()
    during()
    return 100 * (sum(process.cpu_times()[:4]) - used) / (time.monotonic() - started)


def _peaks(shop, server):
    _checked(server.capture(simulator=True))
    alone = _peak_megabytes(server)
    shop.edit(_COMPILE_SECONDS)
    for call in [server.start("screenshot_capture", simulator=True) for _ in range(_CALLS)]:
        _checked(server.finish(call))
    return alone, _peak_megabytes(server)


def _peak_megabytes(server):
    """The kernel's own mark, which no sampling can miss."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def _checked(result):
    assert result["ok"], result
