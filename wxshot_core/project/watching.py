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
    events.DirMovedEvent,
    events.DirDeletedEvent,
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
        outside = [
            root for root in project.source_roots if not root.is_relative_to(project.workspace)
        ]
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
        # A folder that is moved away takes its files with it, and they get no events.
        if event.is_directory and not self._edits.had_files_in(os.fsdecode(event.src_path)):
            return
        if isinstance(event, events.EventsLostEvent) or event.is_directory:
            self._edits.scan()
            self._on_edit()
            return
        paths = map(os.fsdecode, filter(None, (event.dest_path, event.src_path)))
        if [path for path in paths if self._edits.notice(path)]:
            self._on_edit()

    def _workspace_identity(self) -> int | None:
        version = stamp(self._workspace)
        return version[0] if version else None
