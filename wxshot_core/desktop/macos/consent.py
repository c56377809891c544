"""Screen Recording and Accessibility, which macOS grants to the app that started us."""

import functools
import os
import re

import Quartz

from wxshot_core.desktop.macos import window_server
from wxshot_core.desktop.programs import ProgramFailed, run
from wxshot_core.errors import WxshotError
from wxshot_core.log import tolerating

_SETTINGS = "System Settings > Privacy & Security"


def require_screen_recording() -> None:
    """Without it, titles are missing and a screenshot shows the wallpaper, with no error."""
    # The system's answer can be a wrong no for a command-line tool; a title is proof of a yes.
    if Quartz.CGPreflightScreenCaptureAccess() or any(
        one.title for one in window_server.all_windows()
    ):
        return
    _ask_once()
    raise screen_recording_denied()


def screen_recording_denied() -> WxshotError:
    app = _responsible_app()
    return WxshotError(
        "permission_denied",
        f"macOS does not let {app} record the screen.",
        f"Turn on {app} in {_SETTINGS} > Screen & System Audio Recording (Screen Recording "
        f"before macOS 15), then quit {app} and open it again.",
    )


def has_accessibility() -> bool:
    import HIServices

    return bool(HIServices.AXIsProcessTrusted())


def accessibility_advice() -> str:
    return f"turn on {_responsible_app()} in {_SETTINGS} > Accessibility"


def describe_consent() -> str:
    require_screen_recording()
    if has_accessibility():
        return f"{_responsible_app()} has Screen Recording and Accessibility."
    return (
        f"{_responsible_app()} has Screen Recording. To capture a covered or minimised window "
        f"without moving the focus, also {accessibility_advice()}."
    )


@functools.cache
def _ask_once() -> None:
    """Also puts the app in the settings' list, where it is missing until it has asked."""
    Quartz.CGRequestScreenCaptureAccess()


@functools.cache
def _responsible_app() -> str:
    """The outermost app among our ancestors: the editor, not its helper or Python.app."""
    app = "the editor or terminal that runs wxshot"
    with tolerating("Listing processes", ProgramFailed):
        table = re.findall(r"(\d+) +(\d+) +(.*)", run("/bin/ps", "-axo", "pid=,ppid=,comm="))
        processes = {int(pid): (int(parent), path) for pid, parent, path in table}
        pid = os.getppid()
        while pid in processes:
            pid, path = processes.pop(pid)
            if (bundle := re.search(r"([^/]+)\.app/", path)) and bundle[1] != "Python":
                app = bundle[1]
    return app
