"""Where the mini-program is, according to project.config.json."""

import os
import time
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from wxshot_core import jsonc
from wxshot_core.files import read_text, stamp
from wxshot_core.log import tolerating
from wxshot_core.settings import Settings

CONFIG = "project.config.json"
# uni-app and Taro write project.config.json into their output, not always beside the sources.
_BUILD_ROOTS = ("dist", "unpackage")
_BUILD_OUTPUTS = [
    *(f"{to}/{kind}/mp-weixin" for to in ("dist", "unpackage/dist") for kind in ("dev", "build")),
    *("dist/weapp", "dist"),
]
_MAX_SEARCHED = 200


class Project(NamedTuple):
    workspace: Path
    """What the editor has open: `folder`, or the framework project that builds it."""
    folder: Path
    """What DevTools has open."""
    config: dict[str, Any]
    """Empty if the file is missing or cannot be read."""

    @property
    def miniprogram_root(self) -> Path:
        return self._setting_path("miniprogramRoot") or self.folder

    @property
    def source_roots(self) -> list[Path]:
        """The mini-program root, and the sources that Taro or uni-app build into it."""
        built = self.miniprogram_root
        if (self.workspace / "pages.json").is_file():  # HBuilderX keeps sources at the top
            return [built, self.workspace]
        sources = self._setting_path("srcMiniprogramRoot")
        if not sources or sources.is_relative_to(built):  # Taro names its output there too
            sources = self.workspace / "src"
        return [built] if sources.is_relative_to(built) else [built, sources]

    @property
    def names(self) -> set[str]:
        """What DevTools may call this project in its title."""
        given = (config.get("projectname") for config in self._configs())
        names = {unquote(name) for name in given if isinstance(name, str) and name}
        return names | {self.folder.name, self.workspace.name}

    @property
    def has_hot_reload(self) -> bool:
        settings = [jsonc.as_object(config.get("setting")) for config in self._configs()]
        return (settings[0] | settings[1]).get("compileHotReLoad") is True

    def _configs(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The second is the user's own, and wins."""
        return self.config, _read_config(self.folder / "project.private.config.json")

    def _setting_path(self, key: str) -> Path | None:
        value = self.config.get(key)
        if not isinstance(value, str):
            return None
        # DevTools joins the value to the project folder, even when it starts with a slash.
        path = self.folder / value.replace("\\", "/").strip().lstrip("/")
        try:
            return Path(os.path.realpath(path))
        except ValueError:  # it holds a character that no path can
            return None


class ProjectFinder:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._searched: tuple[Path, float, list[Path]] | None = None

    def find(self) -> Project | None:
        """The project at, built from, around or inside the project root."""
        root = self._settings.project_root
        if found := _project_at(root):
            return found
        if around := next((folder for folder in root.parents if stamp(folder / CONFIG)), None):
            return _project_at(around)
        if len(nested := self.nested()) == 1:
            return _project_at(nested[0])
        return Project(root, root, {}) if stamp(root / "app.json") else None

    def nested(self) -> list[Path]:
        """As in a monorepo. Searched at most once a second, since every capture asks."""
        asked = self._settings.project_root, int(time.monotonic())
        if not self._searched or self._searched[:2] != asked:
            self._searched = *asked, _search(asked[0])
        return self._searched[2]


def _search(root: Path) -> list[Path]:
    children = _subfolders(root)
    grandchildren = (folder for child in children for folder in _subfolders(child))
    for level in (children, islice(grandchildren, _MAX_SEARCHED)):
        if found := [folder for folder in level if _project_at(folder)]:
            return found
    return []


def _project_at(workspace: Path) -> Project | None:
    outputs = _BUILD_OUTPUTS if any(stamp(workspace / name) for name in _BUILD_ROOTS) else []
    for folder in (workspace, *(workspace / output for output in outputs)):
        if stamp(folder / CONFIG):
            return Project(workspace, folder, _read_config(folder / CONFIG))
    return None


def _subfolders(folder: Path) -> list[Path]:
    # Reading the home folder's Documents or Desktop would make macOS ask for consent.
    if folder in (folder.parent, Path(os.path.expanduser("~"))):  # noqa: PTH111
        return []
    try:
        with os.scandir(folder) as entries:
            named = (one for one in entries if one.name[0] != "." and one.name != "node_modules")
            return [Path(one) for one in islice(named, _MAX_SEARCHED) if one.is_dir()]
    except OSError:
        return []


def _read_config(path: Path) -> dict[str, Any]:
    with tolerating(f"Reading {path.name}", OSError, ValueError):
        if path.exists():
            return jsonc.as_object(jsonc.loads(read_text(path)))
    return {}
