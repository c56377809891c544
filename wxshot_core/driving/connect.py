"""`wxshot connect`: the only code that opens DevTools' automation port."""

import re
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO

from wxshot_core.capture import Context
from wxshot_core.devtools.automator import FIRST_STEP, MiniProgram, PortClosed
from wxshot_core.devtools.cli import find_cli, start_cli
from wxshot_core.errors import WxshotError
from wxshot_core.job import Deadline
from wxshot_core.project.config import CONFIG
from wxshot_core.project.routes import Routes
from wxshot_core.result import Fields, Result
from wxshot_core.text import without_controls

_CLI_SECONDS = 60.0
_AFTER_EXIT_SECONDS = 10.0
_FIRST_PAGE_SECONDS = 20.0

_WARNING = (
    "Port {port} has no authentication, and DevTools may listen on every network interface: "
    "whoever reaches it can run code in the mini-program as you. Quitting DevTools closes it."
)


def connect(context: Context, deadline: Deadline) -> Result:
    port, project = context.settings.automator_port, context.projects.find()
    if not (project and (project.folder / CONFIG).is_file()):
        raise WxshotError(
            "bad_setting",
            f"There is no {CONFIG} in or near {context.settings.project_root}.",
            "Run this in the project's folder, or set MCP_SCREENSHOT_PROJECT_ROOT.",
        )
    with context.call_queue.exclusive(deadline):
        try:
            app, notes = context.ports.mini_program(deadline), ["The port was open already."]
        except PortClosed:
            app, notes = _open_port(project.folder, context, deadline), []
        deadline.report("Waiting for the first page")
        deadline.extend(_FIRST_PAGE_SECONDS + 5)
        try:
            notes += Routes.of(project).mismatch(app.stack(_FIRST_PAGE_SECONDS)[-1].route)
        except WxshotError as error:
            if error.code != "timeout":
                raise
            notes.append(f"{error.message} A first compile can take minutes.")
    fields = Fields(port=port, project=str(project.folder), route=app.route)
    summary = f"Port {port} drives {project.folder}."
    return Result(fields, [*notes, _WARNING.format(port=port)], summary=summary)


def _open_port(folder: Path, context: Context, deadline: Deadline) -> MiniProgram:
    """The CLI's exit status proves nothing: it can be 0 with no port open."""
    cli, port = find_cli(context.settings.environ, context.desktop), context.settings.automator_port
    deadline.report(f"Asking DevTools to open port {port}")
    deadline.extend(_CLI_SECONDS + 5)
    # A file, since a DevTools started by the CLI would hold a pipe open.
    with tempfile.TemporaryFile() as output:
        process, after_exit = start_cli(cli, folder, port, output), None
        try:
            for _ in deadline.within(_CLI_SECONDS).polls(0.1):
                status = process.poll()
                with suppress(WxshotError):  # it is not open yet
                    return context.ports.mini_program(deadline)
                if status is not None:
                    after_exit = after_exit or deadline.within(_AFTER_EXIT_SECONDS)
                    if status or not after_exit.remaining:
                        break
        except BaseException:
            process.terminate()
            raise
        status = process.poll()
        process.terminate()
        ending = "did not finish" if status is None else f"ended with status {status}"
        raise WxshotError(
            "devtools_unreachable",
            f"DevTools' CLI {ending}, and port {port} did not open.{_last_words(output)}",
            f"{FIRST_STEP} Answer any dialog that it shows, then run this again.",
        )


def _last_words(output: IO[bytes]) -> str:
    output.seek(max(0, output.seek(0, 2) - 600))
    text = re.sub(r"\x1b\[[\d;?]*[A-Za-z]", "", output.read().decode(errors="replace"))
    words = " ".join(without_controls(text).split())
    return f" It said: {words}" if words else ""
