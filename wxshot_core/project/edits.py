"""When the mini-program's source files last changed."""

import os
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from wxshot_core.imaging.png import is_our_png
from wxshot_core.project.config import Project

RECENT_SECONDS = 8.0

_SOURCE_SUFFIXES = (
    *(".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".uts", ".wxs", ".wasm", ".json"),
    *(".wxml", ".vue", ".uvue", ".mpx", ".wxss", ".css", ".less", ".sass", ".scss", ".styl"),
    *(".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp"),
)
_SKIPPED_FOLDERS = ("node_modules", "cloudfunctions")
_SKIPPED_FILES = ("project.config.json", "project.private.config.json", "package-lock.json")
_ACTIVE_FILES = 64
_QUICK_SCAN_FILES = 400  # about a millisecond


class Edit(NamedTuple):
    time: float
    path: str
    needs_build: bool
    """It lies outside the mini-program root, so DevTools sees it only once it is built."""


class EditLog:
    """Scans on every check, unless the project is large and a watcher calls `notice`."""

    def __init__(self, project: Project) -> None:
        self.roots = project.source_roots
        self.watched = False
        self._prefixes = [os.path.join(root, "") for root in self.roots]  # noqa: PTH118
        self._needs_watcher = False
        self._lock = threading.Lock()
        self._edits: deque[Edit] = deque(maxlen=256)
        self._active: dict[str, float] = {}

    def recent(self) -> list[Edit]:
        """Oldest first."""
        if self.watched and self._needs_watcher:
            # An event can trail the capture request, so the files being worked on are asked.
            for path in list(self._active):
                self.notice(path)
        else:
            self.scan()
        with self._lock:
            since = time.time() - RECENT_SECONDS
            return sorted(edit for edit in self._edits if edit.time > since)

    def scan(self) -> None:
        links: set[str] = set()
        files = {file for root in self.roots for file in _source_files(str(root), links)}
        # No watcher sees into a linked folder.
        self._needs_watcher = len(files) > _QUICK_SCAN_FILES and not links
        for modified, path in sorted(files)[-_ACTIVE_FILES:]:
            self._record(path, modified)

    def notice(self, path: str, just_now: bool = False) -> bool:
        """Whether this is a new edit of a source file."""
        prefix = next(filter(path.startswith, self._prefixes), None)
        if prefix is None:
            return False
        *folders, name = path[len(prefix) :].split(os.sep)  # noqa: PTH206
        if not _is_source(name) or any(map(_is_skipped, folders)):
            return False
        if just_now:
            return self._add(path, time.time())
        try:
            return self._record(path, os.stat(path).st_mtime)  # noqa: PTH116
        except OSError:
            return False

    def _record(self, path: str, modified: float) -> bool:
        with self._lock:
            if self._active.get(path) == modified:
                return False
            self._active.pop(path, None)
            self._active[path] = modified
            if len(self._active) > _ACTIVE_FILES:
                del self._active[next(iter(self._active))]
        return self._add(path, modified)

    def _add(self, path: str, when: float) -> bool:
        now = time.time()
        if not now - RECENT_SECONDS < when < now + 2 or _is_ours(path):
            return False
        with self._lock:
            self._edits.append(Edit(min(when, now), path, not path.startswith(self._prefixes[0])))
        return True


def _source_files(root: str, links: set[str]) -> Iterator[tuple[float, str]]:
    """Adds the target of each linked folder to `links`, and follows it once."""
    folders, latest = [root], time.time() + 2  # a time in the future is a wrong clock
    while folders:
        with suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                try:
                    if not entry.is_dir():
                        if _is_source(entry.name) and (modified := entry.stat().st_mtime) < latest:
                            yield modified, entry.path
                    elif not _is_skipped(entry.name) and _is_first_visit(entry, links):
                        folders.append(entry.path)
                except OSError:
                    continue


def _is_first_visit(folder: os.DirEntry[str], links: set[str]) -> bool:
    if not folder.is_symlink():
        return True
    target = os.path.realpath(folder)
    is_new = target not in links and not Path(folder).parent.resolve().is_relative_to(target)
    links.add(target)
    return is_new


def _is_skipped(folder: str) -> bool:
    return folder.startswith(".") or folder in _SKIPPED_FOLDERS


def _is_source(name: str) -> bool:
    return name.endswith(_SOURCE_SUFFIXES) and name[0] != "." and name not in _SKIPPED_FILES


def _is_ours(path: str) -> bool:
    file = Path(path)  # a deleted shot is known only by its name
    return file.suffix == ".png" and (file.match("shot-*-*-*.png") or is_our_png(file))
