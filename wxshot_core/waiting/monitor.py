"""The server's watch on the project: it notes each edit, and what DevTools showed just then.

Without it, a capture that comes after the compile cannot tell the new picture from the old one.
The pictures stay in memory, and are taken only where the user cannot notice.
"""

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from wxshot_core.imaging.frame import Frame
from wxshot_core.job import start_job
from wxshot_core.log import tolerating
from wxshot_core.project.config import Project, ProjectFinder
from wxshot_core.project.edits import EditLog

if TYPE_CHECKING:
    from wxshot_core.project.watching import FileWatcher

_KEEP_SECONDS = 20
_FIRST_LOOK_SECONDS = 0.5


class EditMonitor:
    def __init__(self) -> None:
        self.started = time.time()
        self._frames: list[Frame] = []
        self._is_running = False
        self._edits: EditLog | None = None
        self._watcher: FileWatcher | None = None
        self._lock = threading.Lock()
        self._edited = threading.Event()
        self._has_looked = threading.Event()

    def start(self, projects: ProjectFinder, peek: Callable[[], Frame | None]) -> None:
        self._is_running = True
        start_job(lambda: self._keep_watch(projects, peek))

    def await_first_look(self) -> None:
        """So that the very first edit has a before. Only a window that must be woken takes long."""
        self._has_looked.wait(_FIRST_LOOK_SECONDS)

    def frames_of(self, subject: str) -> list[Frame]:
        return [frame for frame in self._frames if frame.subject == subject]

    def edits(self, project: Project) -> EditLog:
        with self._lock:
            is_blind = self._watcher and not self._watcher.is_alive
            if self._edits is None or self._edits.roots != project.source_roots or is_blind:
                edits = self._edits = EditLog(project)
                stale, self._watcher = self._watcher, None
                if self._is_running:
                    start_job(lambda: self._watch(project, edits, stale))
            return self._edits

    def _watch(self, project: Project, edits: EditLog, stale: "FileWatcher | None") -> None:
        with tolerating("Watching the project, to spare each capture a scan,", Exception):
            from wxshot_core.project.watching import FileWatcher

            if stale:
                stale.stop()
            self._watcher = FileWatcher(project, edits, self._edited.set)
            edits.scan()
            edits.watched = True

    def _keep_watch(self, projects: ProjectFinder, peek: Callable[[], Frame | None]) -> None:
        with tolerating("Finding the project", Exception):
            if project := projects.find():
                self.edits(project)
                self._look(peek)
        self._has_looked.set()
        while True:
            if self._edited.wait(_KEEP_SECONDS if self._frames else None):
                self._edited.clear()
                self._look(peek)
            else:
                self._frames = []

    def _look(self, peek: Callable[[], Frame | None]) -> None:
        with tolerating("Looking at DevTools in the background", Exception):
            if frame := peek():
                self._frames = [*self._frames[-1:], frame]
