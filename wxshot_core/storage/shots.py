"""Where shots go and what they are called."""

import heapq
import itertools
import os
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from wxshot_core.errors import WxshotError
from wxshot_core.files import cache_name, create_file, replace_file, stamp
from wxshot_core.imaging.png import is_our_png
from wxshot_core.project.config import Project
from wxshot_core.settings import PROJECT_ROOT_VARIABLE, Settings, cache_dir
from wxshot_core.storage.exclusions import UnsafeToEdit, exclude_from_git, exclude_from_package

FOLDER = ".screenshots"


def shots_folder(settings: Settings) -> Path:
    """Where shots go unless the project's config stands in the way. Changes nothing."""
    if chosen := settings.shots_dir:
        return chosen
    root = settings.project_root
    return _cache_folder(root) if _is_system_folder(root) else root / FOLDER


class ShotStore:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._editing_configs = threading.Lock()

    def store(self, png: bytes, project: Project | None) -> tuple[Path, list[str]]:
        with self._editing_configs:
            folder, notes = _prepare_folder(self._settings, project)
        return create_file(folder, _names(time.time()), png), notes


def store_as(png: bytes, path: Path) -> Path:
    """Writes to a name that the user gave. It replaces an earlier shot, but no other file."""
    if path.suffix.lower() != ".png":
        raise WxshotError("bad_argument", f"{path} does not end in .png.", "Shots are PNG files.")
    if (version := stamp(path)) and version[-1] and not is_our_png(path):
        raise WxshotError(
            "write_failed",
            f"{path} already exists and is not a shot, so it was left alone.",
            "Give another name.",
        )
    replace_file(path, png, durable=False)
    return path.absolute()


def recent_shots(settings: Settings, limit: int) -> list[Path]:
    """Newest first."""
    folders = {shots_folder(settings), _cache_folder(settings.project_root)}
    shots = (shot for folder in folders for shot in folder.glob("shot-*.png"))
    return heapq.nlargest(limit, shots, key=lambda shot: shot.stem)


def _prepare_folder(settings: Settings, project: Project | None) -> tuple[Path, list[str]]:
    root, folder = settings.project_root, shots_folder(settings)
    if _is_system_folder(root):
        why = f"{root} is no project, so shots go to the cache. Set {PROJECT_ROOT_VARIABLE}."
        return folder, [] if settings.shots_dir else [why]
    if folder.name != FOLDER and folder.is_relative_to(root) and _holds_other_files(folder):
        return folder, []  # excluding it would drop the user's own files from git or the app
    try:
        notes = exclude_from_package(folder, project)
    except UnsafeToEdit as problem:
        if settings.shots_dir:
            notes = [f"Shots in this folder may be uploaded with the app: {problem}"]
        else:
            why = f"Stored in the user's cache folder, to keep it out of the upload: {problem}"
            return _cache_folder(root), [why]
    return folder, notes + exclude_from_git(folder, root)


def _holds_other_files(folder: Path) -> bool:
    try:
        with os.scandir(folder) as entries:
            return any(not entry.name.startswith(("shot-", ".")) for entry in entries)
    except OSError:
        return False


def _is_system_folder(root: Path) -> bool:
    """Some editors start their servers in / or System32."""
    return root == root.parent or root.name.lower() == "system32"


def _cache_folder(root: Path) -> Path:
    return cache_dir() / "shots" / cache_name(root)


def _names(now: float) -> Iterator[str]:
    stem = f"shot-{time.strftime('%Y%m%d-%H%M%S', time.localtime(now))}-{int(now % 1 * 1000):03}"
    yield f"{stem}.png"
    yield from (f"{stem}-{number}.png" for number in itertools.count(1))
