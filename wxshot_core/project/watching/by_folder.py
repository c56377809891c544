"""Linux needs a watch for each folder, of a limited number. Only the sources' folders get one."""

import errno
import os
import selectors
import time
from collections.abc import Callable
from contextlib import suppress

from inotify_simple import INotify, flags, masks

from wxshot_core.job import start_job
from wxshot_core.log import log_failure, tolerating
from wxshot_core.project.edits import EditLog

_EVENTS = flags.MODIFY | flags.ATTRIB | flags.CREATE | flags.DELETE | masks.MOVE | flags.ONLYDIR
_BATCH_SECONDS = 0.005  # lets a build's many writes arrive together
_STOP_SECONDS = 1.0


class FolderEvents:
    def __init__(self, edits: EditLog, on_edit: Callable[[], None]) -> None:
        self._edits, self._on_edit = edits, on_edit
        self._inotify = INotify()
        self._folders: dict[int, str] = {}
        self._refusal: OSError | None = None
        self.is_alive = True
        edits.tree.on_folder, edits.catch_up = self._watch, self._catch_up
        edits.scan()
        start_job(self._run)
        if self._refusal:
            raise self._refusal

    def stop(self) -> None:
        self.is_alive = False

    def _watch(self, folder: str) -> None:
        if not self.is_alive:
            return
        try:
            self._folders[self._inotify.add_watch(folder, _EVENTS)] = folder
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.ENOMEM):  # otherwise it has gone, or is private
                log_failure("Watching one more folder", error, is_foreseen=True)
                self._refusal, self.is_alive, self._edits.watched_since = error, False, None

    def _run(self) -> None:
        with tolerating("Reading file events", Exception), selectors.DefaultSelector() as waiting:
            waiting.register(self._inotify, selectors.EVENT_READ)
            while self.is_alive:
                if waiting.select(_STOP_SECONDS):
                    self._catch_up()
                    time.sleep(_BATCH_SECONDS)
        with self._edits.lock:
            self.is_alive, self._edits.watched_since = False, None
            self._inotify.close()

    def _catch_up(self) -> None:
        """The system has queued an event by the time that its save returns."""
        edits = self._edits
        with edits.lock:
            events = self._inotify.read(timeout=0) if self.is_alive else []
            if any(one.mask & flags.Q_OVERFLOW or one.name == ".gitignore" for one in events):
                edits.scan()
                self._on_edit()
                return
            distinct = dict.fromkeys((one.wd, one.mask, one.name) for one in events)
            if [event for event in distinct if self._take(*event)]:
                self._on_edit()

    def _take(self, watch: int, mask: int, name: str) -> bool:
        if mask & flags.IGNORED:
            self._folders.pop(watch, None)
        if not (name and watch in self._folders):
            return False
        path = self._folders[watch] + os.sep + name
        if mask & flags.ISDIR and mask & flags.DELETE:
            self._edits.tree.forget(path)  # it was empty, so its files have had their events
            return False
        if mask & flags.ISDIR and mask & flags.MOVED_FROM:
            self._unwatch(path)
        # A link to a folder has a file's events.
        has_come_or_gone = not mask & (flags.MODIFY | flags.ATTRIB)
        if has_come_or_gone and self._edits.notice_folder(path):
            return True
        return not mask & flags.ISDIR and self._edits.notice(path)

    def _unwatch(self, moved: str) -> None:
        for watch, folder in list(self._folders.items()):
            if (folder + os.sep).startswith(moved + os.sep):
                del self._folders[watch]
                with suppress(OSError):
                    self._inotify.rm_watch(watch)
