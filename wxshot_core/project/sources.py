"""Which of a project's files are its sources."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from wxshot_core.imaging.png import is_our_png

_SOURCE_SUFFIXES = (
    *(".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".uts", ".wxs", ".wasm", ".json"),
    *(".wxml", ".vue", ".uvue", ".mpx", ".wxss", ".css", ".less", ".sass", ".scss", ".styl"),
    *(".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp"),
)
_SKIPPED_FOLDERS = ("node_modules", "cloudfunctions")
_SKIPPED_FILES = ("project.config.json", "project.private.config.json", "package-lock.json")
_TEST_REPORTS = "coverage"  # only at the top: a page may have this name too


class SourceTree:
    def __init__(self, roots: Sequence[Path]) -> None:
        """The first root is the mini-program's. Any other holds sources that are built into it."""
        self._prefixes = [os.path.join(root, "") for root in roots]  # noqa: PTH118
        self._reports = tuple(prefix + _TEST_REPORTS + os.sep for prefix in self._prefixes)
        self.has_links = False
        """Whether the last walk met a linked folder, into which no watcher sees."""
        self.newest_folder = 0.0, ""
        """The time and path of the folder that last gained or lost a file."""

    def walk(self) -> Iterator[os.DirEntry[str]]:
        folders, links = [prefix.rstrip(os.sep) for prefix in self._prefixes], set[str]()
        while folders:
            with suppress(OSError), os.scandir(folder := folders.pop()) as entries:
                modified = os.stat(folder).st_mtime  # noqa: PTH116
                self.newest_folder = max(self.newest_folder, (modified, folder))
                for entry in entries:
                    if not entry.is_dir():
                        if _is_source(entry.name):
                            yield entry
                    elif self._enters(entry, links):
                        folders.append(entry.path)
        self.has_links = bool(links)

    def holds(self, path: str) -> bool:
        prefix = next(filter(path.startswith, self._prefixes), None)
        if prefix is None or path.startswith(self._reports):
            return False
        *folders, name = path[len(prefix) :].split(os.sep)  # noqa: PTH206
        return _is_source(name) and not any(map(_is_skipped, folders))

    def needs_build(self, path: str) -> bool:
        return not (path + os.sep).startswith(self._prefixes[0])

    def _enters(self, folder: os.DirEntry[str], links: set[str]) -> bool:
        """Each root is walked by itself, and a linked folder is followed once."""
        if _is_skipped(folder.name) or folder.path + os.sep in (*self._prefixes, *self._reports):
            return False
        if not folder.is_symlink():
            return True
        target = os.path.realpath(folder)
        is_new = target not in links and not Path(folder).parent.resolve().is_relative_to(target)
        links.add(target)
        return is_new


def is_shot(path: str) -> bool:
    file = Path(path)  # a deleted shot is known only by its name
    return file.suffix == ".png" and (file.match("shot-*-*-*.png") or is_our_png(file))


def is_data(path: str) -> bool:
    """JSON that configures neither the app nor a page or component."""
    file = Path(path)
    if file.suffix != ".json" or file.stem in ("app", "game", "pages", "theme"):
        return False
    return not any(file.with_suffix(suffix).exists() for suffix in (".wxml", ".js", ".ts"))


def _is_skipped(folder: str) -> bool:
    return folder.startswith(".") or folder in _SKIPPED_FOLDERS


def _is_source(name: str) -> bool:
    return name.endswith(_SOURCE_SUFFIXES) and name[0] != "." and name not in _SKIPPED_FILES
