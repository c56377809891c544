"""Holds a call back after an edit: it would reach the old app, which the compile then replaces."""

import time
from pathlib import Path

from wxshot_core.devtools.automator import MiniProgram
from wxshot_core.project.config import Project
from wxshot_core.waiting.monitor import EditMonitor

_COMPILE_SECONDS = 3.0


def await_compile(app: MiniProgram, project: Project | None, monitor: EditMonitor) -> None:
    """Until the app restarts or, since a hot reload restarts nothing, the edit is old enough."""
    connection = app.connection
    recent = monitor.edits(project).recent() if project else []
    if not recent or (edit := recent[-1]).time <= max(monitor.started, connection.awaited_edit):
        return
    connection.awaited_edit = edit.time
    compiling = app.deadline.within(edit.time + _COMPILE_SECONDS - time.time())
    if compiling.remaining:
        app.deadline.report(f"Waiting for the edit of {Path(edit.path).name} to compile")
    root = (connection.last_stack or app.seen)[:1]
    compiling.until(lambda: app.stack()[:1] != root or connection.restarted >= edit.time)
    if app.seen[:1] != root:
        connection.enable_logs()
