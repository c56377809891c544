"""Windows and macOS watch a whole tree with one handle, whatever its size."""

import os
from collections.abc import Callable
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer

from wxshot_core.project.edits import EditLog

_KINDS: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
    events.EventsLostEvent,
]


class TreeEvents(events.FileSystemEventHandler):
    def __init__(self, edits: EditLog, on_edit: Callable[[], None]) -> None:
        self._edits, self._on_edit = edits, on_edit
        self._watched: set[Path] = set()
        self._observer = Observer()
        self._observer.start()
        edits.tree.on_folder = self._watch
        try:
            edits.scan()
        except OSError:
            edits.tree.on_folder = lambda path: None
            self.stop()
            raise

    @property
    def is_alive(self) -> bool:
        return all(emitter.is_alive() for emitter in self._observer.emitters.copy())

    def stop(self) -> None:
        self._observer.stop()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        paths = [os.fsdecode(path) for path in (event.dest_path, event.src_path) if path]
        is_new_rule = any(
            path.endswith(f"{os.sep}.gitignore") and self._is_walked(path) for path in paths
        )
        if isinstance(event, events.EventsLostEvent) or is_new_rule:
            self._edits.scan()
            self._on_edit()
        elif [path for path in map(self._as_walked, paths) if self._take(event, path)]:
            self._on_edit()

    def _take(self, event: events.FileSystemEvent, path: str) -> bool:
        # Windows cannot tell whether what has gone was a folder.
        if not isinstance(event, events.FileModifiedEvent) and self._edits.notice_folder(path):
            return True
        return not event.is_directory and self._edits.notice(path)

    def _is_walked(self, path: str) -> bool:
        with self._edits.lock:
            return self._edits.tree.admits(str(Path(path).parent))

    def _as_walked(self, path: str) -> str:
        for target, link in self._edits.tree.links.copy().items():
            if path.startswith(target + os.sep):
                return link + path[len(target) :]
        return path

    def _watch(self, folder: str) -> None:
        """No watch sees through a link, so each target gets its own."""
        tree = self._edits.tree
        if self._watched and folder not in tree.links.values():
            return
        for top in map(Path, (*tree.tops, *tree.links)):
            if top.is_dir() and self._watched.isdisjoint((top, *top.parents)):
                self._observer.schedule(self, str(top), recursive=True, event_filter=_KINDS)
                self._watched.add(top)
