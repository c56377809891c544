"""What `wxshot doctor` checks. It changes nothing, and says nothing unfit for a bug report."""

import os
import platform
import sys
import time
from collections.abc import Callable
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

from PIL.Image import Image

from wxshot_core import __version__
from wxshot_core.capture import CaptureRequest, Context, grab_frame
from wxshot_core.capture.choosing import choose_window
from wxshot_core.devtools.automator import PortClosed
from wxshot_core.devtools.cdp import CdpUnavailable
from wxshot_core.devtools.channel import Refused
from wxshot_core.devtools.compile_log import CompileLog
from wxshot_core.errors import WxshotError
from wxshot_core.files import create_file
from wxshot_core.imaging.differences import is_blank
from wxshot_core.job import Deadline, run_job
from wxshot_core.log import log_failure, tolerating
from wxshot_core.simulator.calibration import load_calibrations
from wxshot_core.storage.mending import exposed_files
from wxshot_core.storage.shots import shots_folder
from wxshot_core.text import render, shorten, without_home

_LIBRARIES = ("mcp", "mss", "pillow", "pyobjc-core", "python-xlib", "pywinctl", "textual")


class Check(NamedTuple):
    name: str
    ok: bool
    detail: str
    remedy: str = ""


def run_check(name: str, examine: Callable[[Deadline], str]) -> Check:
    """`examine` returns what it found or raises what is wrong. It runs under a deadline."""
    try:
        return Check(name, True, without_home(run_job(examine)))
    except Exception as failure:
        log_failure(f"The {name} check", failure)
        error = WxshotError.of(failure)
        texts = (without_home(render(text, "cli")) for text in (error.message, error.hint))
        return Check(name, False, *texts)


class Doctor:
    """Later checks use what earlier ones found."""

    def __init__(self, context: Context) -> None:
        self._context, self._settings = context, context.settings
        self._window_id = ""
        self._picture: Image | None = None

    def desktop_checks(self) -> list[Check]:
        return [
            run_check("system", self._system),
            run_check("project", self._project),
            run_check("display", self._display),
            run_check("permissions", self._permissions),
            run_check("window", self._window),
            run_check("capture", self._capture),
            run_check("calibration", self._calibration),
            run_check("output", self._output),
        ]

    def compile_checks(self) -> list[Check]:
        """Each is evidence that a wait can do without."""
        return [run_check("DevTools log", self._log), run_check("compilers", self._compilers)]

    def port_checks(self) -> list[Check]:
        """Both ports are optional, so a closed one is no fault."""
        return [run_check("automator port", self._automator), run_check("CDP port", self._cdp)]

    def _system(self, deadline: Deadline) -> str:
        found = (one for name in _LIBRARIES for one in distributions(name=name))
        versions = ", ".join(dict.fromkeys(f"{one.name} {one.version}" for one in found))
        python = f"Python {platform.python_version()}"
        return f"wxshot {__version__}, {python}, {platform.platform()}; {versions}"

    def _project(self, deadline: Deadline) -> str:
        projects, root = self._context.projects, self._settings.project_root
        project = projects.find()
        if projects.rivals:
            raise WxshotError("bad_setting", "Which app is meant?", projects.which_one)
        if exposed := exposed_files(root, projects):
            message = f"{', '.join(map(str, exposed))} would be uploaded with the app."
            raise WxshotError("bad_setting", message, "Run `wxshot install` again for the editor.")
        if not project:
            return f"No mini-program is in {root}, so captures wait for no compile."
        built = f", and is built from {project.workspace}" if project.layout.is_built else ""
        return f"The app is in {project.folder}{built}."

    def _display(self, deadline: Deadline) -> str:
        desktop = self._context.desktop
        monitors = "; ".join(monitor.as_region() for monitor in desktop.monitors())
        return f"{type(desktop).__name__.removesuffix('Desktop')}, monitors at {monitors}"

    def _permissions(self, deadline: Deadline) -> str:
        if sys.platform == "darwin":
            from wxshot_core.desktop.macos.consent import describe_consent

            return describe_consent()
        return "This system asks for none."

    def _window(self, deadline: Deadline) -> str:
        (window, *_), matching, *_ = choose_window("", "", self._context)
        self._window_id = window.id
        facts = [f'"{window.title}"', window.app, f"at {window.bounds.as_region()}"]
        if window.minimized:
            facts.append("minimised")
        if len(matching) > 1:
            facts.append("one of several")
        return ", ".join(filter(None, facts))

    def _capture(self, deadline: Deadline) -> str:
        """Of the screen when there is no DevTools window, so that it still tests something."""
        scope, subject = ("window", "The window") if self._window_id else ("full", "The screen")
        request = CaptureRequest(scope, window_id=self._window_id, wait="none")
        frame = grab_frame(request, self._context, deadline)
        if is_blank(frame.picture):
            raise WxshotError(
                "capture_failed",
                f"{subject} came out as one flat colour.",
                "Unlock the screen and bring DevTools into view.",
            )
        self._picture = frame.picture if self._window_id else None
        size = f"{subject} gave {frame.picture.width}x{frame.picture.height} pixels."
        return " ".join([size, *frame.notes])

    def _calibration(self, deadline: Deadline) -> str:
        rect = self._settings.simulator_rect
        saved = [] if rect else load_calibrations()
        if self._picture is None:
            source = f"SIMULATOR_RECT={rect}" if rect else "the saved one" if saved else "detection"
            return f"Will use {source}; not tried, as there is no picture of DevTools."
        place = self._context.locator.locate(self._picture, rect)
        found = f"The simulator is at {place.rect}, from {place.source}."
        if place.notes:
            remedy = "Run `wxshot` to see the rectangle, adjust it and save it."
            raise WxshotError("bad_setting", " ".join([found, *place.notes]), remedy)
        return found

    def _output(self, deadline: Deadline) -> str:
        _ = self._settings.inline  # a bad value would fail every capture
        folder = shots_folder(self._settings)
        existing = next(place for place in (folder, *folder.parents) if place.exists())
        # Only writing tells: os.access knows nothing of access lists or of a full disk.
        create_file(existing, [f".wxshot-doctor-{os.getpid()}.tmp"], b"trial").unlink()
        return f"Shots go to {folder}."

    def _log(self, deadline: Deadline) -> str:
        project = self._context.projects.current
        compile_log = CompileLog(self._settings, project.folder if project else Path.cwd())
        compiles = compile_log.compiles()
        if compile_log.speaks:
            last = time.strftime("%Y-%m-%d %H:%M", time.localtime(compiles[-1].began))
            return f"It tells of this project's compiles, the last at {last}."
        without = "Captures go by the port and the pixels instead."
        if compile_log.files.followed:
            return f"It has not told of a whole compile of this project yet. {without}"
        if folder := self._settings.devtools_logs:
            hint = "Name DevTools' WeappLog/logs folder, or unset it."
            raise WxshotError("bad_setting", f"WXSHOT_DEVTOOLS_LOGS: {folder} has no log.", hint)
        return f"Not found; WXSHOT_DEVTOOLS_LOGS can name its folder. {without}"

    def _compilers(self, deadline: Deadline) -> str:
        if found := self._context.checker.programs:
            return f"Edits are checked with DevTools' {' and '.join(sorted(found))}."
        return "Not found, so only edited JSON is checked. WXSHOT_DEVTOOLS_CLI can name DevTools."

    def _automator(self, deadline: Deadline) -> str:
        port, info = self._settings.automator_port, {}
        try:
            app = self._context.ports.mini_program(deadline)
        except PortClosed:
            return f"{port} is closed. `wxshot connect` opens it, for the miniprogram_* tools."
        with tolerating("Tool.getInfo", Refused):
            info = app.ask("Tool.getInfo")
        tool, library = (
            shorten(str(info.get(key, "unknown"))) for key in ("version", "SDKVersion")
        )
        state = "a page is open" if app.peek_stack() else "no page is open yet"
        self._context.ports.require_own(app)
        return f"{app.connection.port} is open: DevTools {tool}, base library {library}; {state}."

    def _cdp(self, deadline: Deadline) -> str:
        if not (port := self._context.ports.cdp):
            return "WXSHOT_CDP_PORT is not set, so the automator port gives page pictures."
        try:
            frames = [target for target in port.targets() if target.route]
        except CdpUnavailable as closed:
            return f"{closed.message} The automator port gives page pictures. {closed.hint}"
        return f"{port.number} is open; page frames: {len(frames)}."
