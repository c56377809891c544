"""Notices saves as DevTools or a builder does, and works through them one run at a time."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from tests.shop.files import own_files

_POLL_SECONDS = 0.025


class _Abandoned(Exception):
    pass


class Watcher:
    """Polls, since a test may replace the whole folder, which would end a native watch.

    `run(changed, pause)` is given the paths that differ since the last finished run, and spends
    its time in `pause(seconds)`. A save during a run gets another run afterwards, or, with
    `restarts`, in its place.
    """

    def __init__(self, folders, run, on_save=lambda path: None, restarts=False):
        self._folders, self._run, self._on_save, self._restarts = folders, run, on_save, restarts
        self._noticed = self._wanted = self._running = self._done = self._scan()
        self._is_frozen = False
        self._noticing = threading.Lock()
        self._stopped = threading.Event()
        self._threads = ThreadPoolExecutor()
        self._loops = [self._threads.submit(loop) for loop in (self._notice, self._work)]

    def is_idle(self):
        """Whether nothing more will come of the saves so far."""
        for loop in self._loops:
            if loop.done():
                loop.result()  # raises what ended it
        return self._stopped.is_set() or (
            self._noticed == self._scan() and self._done == self._wanted
        )

    def is_up_to_date(self):
        """Whether the files, as they are now, have been through a run."""
        return self._done == self._scan()

    def freeze(self):
        self._is_frozen = True

    def thaw(self):
        with self._noticing:
            if self._is_frozen:
                self._noticed, self._is_frozen = self._scan(), False

    def stop(self):
        self._stopped.set()
        self._threads.shutdown()
        for loop in self._loops:
            loop.result()

    def _notice(self):
        last = self._noticed
        while not self._stopped.wait(_POLL_SECONDS):
            with self._noticing:
                before, last = last, self._scan()
                # Only once two scans agree, or a file could be read between its opening and text.
                if last != before or last == self._noticed:
                    continue
                saved = [path for path in _changed(self._noticed, last) if path in last]
                if not self._is_frozen:
                    self._wanted = last
                self._noticed = last
            if saved and not self._is_frozen:
                self._on_save(saved[0])

    def _work(self):
        while not self._stopped.wait(_POLL_SECONDS):
            if self._wanted != self._done and not self._is_frozen:
                self._running = self._wanted
                with suppress(_Abandoned):
                    self._run(_changed(self._done, self._running), self._pause)
                    self._done = self._running

    def _pause(self, seconds):
        end = time.monotonic() + seconds
        while not (self._stopped.is_set() or (self._restarts and self._wanted != self._running)):
            left = _POLL_SECONDS if self._is_frozen else end - time.monotonic()
            if left <= 0:
                return
            self._stopped.wait(min(left, _POLL_SECONDS))
        raise _Abandoned

    def _scan(self):
        files = {}
        for path in (folder / name for folder in self._folders for name in own_files(folder)):
            with suppress(FileNotFoundError):
                status = path.stat()
                files[path] = status.st_ctime_ns, status.st_size
        return files


def _changed(before, after):
    return sorted(path for path in before | after if before.get(path) != after.get(path))
