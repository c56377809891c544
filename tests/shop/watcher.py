"""Notices saves as DevTools does, and compiles once more for any that come during a compile."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from tests.shop.files import own_files

_POLL_SECONDS = 0.025


class Watcher:
    """Polls, since a test may replace the whole folder, which would end a native watch."""

    def __init__(self, root, on_save, recompile):
        self._root, self._on_save, self._recompile = root, on_save, recompile
        self._noticed = self._compiled = self._scan()
        self._stopped = threading.Event()
        self._threads = ThreadPoolExecutor()
        self._loops = [self._threads.submit(loop) for loop in (self._notice, self._compile)]

    def is_idle(self):
        """Whether the files, as they are now, have been through a compile."""
        for loop in self._loops:
            if loop.done():
                loop.result()  # raises what ended it
        return self._compiled == self._scan()

    def stop(self):
        self._stopped.set()
        self._threads.shutdown()
        for loop in self._loops:
            loop.result()

    def _notice(self):
        last = self._noticed
        while not self._stopped.wait(_POLL_SECONDS):
            before, last = last, self._scan()
            # Only once two scans agree, or a file could be read between its opening and its text.
            if last == before and last != self._noticed:
                saved = sorted(path for path in last if last[path] != self._noticed.get(path))
                self._noticed = last
                if saved:
                    self._on_save(saved[0])

    def _compile(self):
        while not self._stopped.wait(_POLL_SECONDS):
            if (files := self._noticed) != self._compiled:
                self._recompile(self._stopped)
                self._compiled = files

    def _scan(self):
        files = {}
        for path in own_files(self._root):
            with suppress(FileNotFoundError):
                status = (self._root / path).stat()
                files[path] = status.st_ctime_ns, status.st_size
        return files
