"""Tells an `EditLog` of every save, so that a capture needs no scan."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from wxshot_core.files import stamp
from wxshot_core.project.edits import EditLog


class EventSource(Protocol):
    @property
    def is_alive(self) -> bool: ...

    def stop(self) -> None: ...


class FileWatcher:
    """Raises OSError if the system will not watch the project."""

    def __init__(self, edits: EditLog, on_edit: Callable[[], None]) -> None:
        self._tops = edits.tree.tops
        self._identity = self._tops_identity()
        with edits.lock:
            self._source = _open_source(edits, on_edit)
            edits.watched_since = time.time()

    @property
    def is_alive(self) -> bool:
        """False once the workspace has been deleted or replaced."""
        return self._source.is_alive and self._tops_identity() == self._identity

    def stop(self) -> None:
        self._source.stop()

    def _tops_identity(self) -> list[int]:
        return [version[0] for top in self._tops if (version := stamp(Path(top)))]


def _open_source(edits: EditLog, on_edit: Callable[[], None]) -> EventSource:
    if sys.platform == "linux":
        from wxshot_core.project.watching.by_folder import FolderEvents

        return FolderEvents(edits, on_edit)
    from wxshot_core.project.watching.by_tree import TreeEvents

    return TreeEvents(edits, on_edit)
