"""File-system events for the project, through watchdog."""

import os
from collections.abc import Callable

from watchdog import events
from watchdog.observers import Observer

from wxshot_core.files import stamp
from wxshot_core.project.config import Project
from wxshot_core.project.edits import EditLog

_KINDS: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.EventsLostEvent,
]


class FileWatcher(events.FileSystemEventHandler):
    """Raises OSError if the system will not watch the project."""

    def __init__(self, project: Project, edits: EditLog, on_edit: Callable[[], None]) -> None:
        self._edits, self._on_edit = edits, on_edit
        self._workspace = project.workspace
        self._identity = self._workspace_identity()
        self._observer = Observer()
        # The workspace, not each root: a build may delete its output folder and make it again.
        outside = [root for root in edits.roots if not root.is_relative_to(project.workspace)]
        for folder in filter(os.path.isdir, map(str, (project.workspace, *outside))):
            self._observer.schedule(self, folder, recursive=True, event_filter=_KINDS)
        self._observer.start()

    @property
    def is_alive(self) -> bool:
        """False once the workspace has been deleted or replaced."""
        is_running = all(emitter.is_alive() for emitter in self._observer.emitters)
        return is_running and self._workspace_identity() == self._identity

    def stop(self) -> None:
        self._observer.stop()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        if isinstance(event, events.EventsLostEvent):
            self._edits.scan()
            return
        # Only a write gives a file a new time.
        just_now = not isinstance(event, events.FileModifiedEvent)
        paths = map(os.fsdecode, filter(None, (event.dest_path, event.src_path)))
        if any(self._edits.notice(path, just_now) for path in paths):
            self._on_edit()

    def _workspace_identity(self) -> int | None:
        version = stamp(self._workspace)
        return version[0] if version else None
