"""One mini-program: what its project.config.json says, and whether something builds it."""

import os
import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from wxshot_core import jsonc
from wxshot_core.files import stamp
from wxshot_core.project.builds import has_build_setup, looks_generated
from wxshot_core.project.gitignore import GitIgnore
from wxshot_core.project.json_files import read_config

CONFIG, PRIVATE_CONFIG = "project.config.json", "project.private.config.json"
OUTPUT_NAME = re.compile(
    r"(?:.+[-_.])?dist(?:[-_.].+)?|\.?(?:build|output|unpackage)(?:[-_.].+)?|out"
)
_SERVER_ROOTS = ("cloudfunctionRoot", "cloudcontainerRoot", "cloudbaseRoot")
_SERVER_MANIFESTS = ("pom.xml", "build.gradle", "go.mod", "Cargo.toml", "composer.json")
_COMMON_FOLDER = re.compile(r"mini-?(?:program|app)|client|app|src|wx|wechat|weapp|mp|example|demo")
_APP_ID = re.compile(r"wx[0-9a-f]{16}")
# Frameworks write a project.config.json for other companies' tools too.
_OTHER_PLATFORMS = ("app.ttss", "app.qss", "app.acss", "app.jxss")


class Layout(NamedTuple):
    """Where edits are looked for."""

    roots: tuple[Path, ...]
    """What DevTools compiles: the mini-program's root, then any plugin's."""
    workspace: Path
    folder: Path
    is_built: bool
    usual_sources: tuple[Path, ...]
    server_code: tuple[Path, ...]


class Project:
    """A snapshot: the finder makes a new one when the configs or the folders change."""

    def __init__(self, workspace: Path, folder: Path) -> None:
        self.workspace = workspace
        """The checkout that holds `folder`, and any sources that are built into it."""
        self.folder = folder
        """What DevTools has open."""
        self.config = read_config(folder / CONFIG)
        """Empty if the file is missing or cannot be read."""
        self._private = read_config(folder / PRIVATE_CONFIG)
        self.miniprogram_root = self._setting_path("miniprogramRoot") or folder
        plugin = self._setting_path("pluginRoot")
        self.roots = tuple(dict.fromkeys(filter(None, (self.miniprogram_root, plugin))))

    @property
    def has_app(self) -> bool:
        return any(stamp(self.miniprogram_root / name) for name in ("app.json", "game.json"))

    @property
    def is_for_wechat(self) -> bool:
        root = self.miniprogram_root
        return bool(stamp(root / "app.wxss")) or not any(stamp(root / n) for n in _OTHER_PLATFORMS)

    @cached_property
    def given_names(self) -> set[str]:
        given = (config.get("projectname") for config in (self.config, self._private))
        return {unquote(name).strip() for name in given if isinstance(name, str) and name.strip()}

    @property
    def names(self) -> set[str]:
        """What DevTools may call this project in its title."""
        folders = {self.folder.name, self.workspace.name}
        if self.given_names and not self.is_output:  # a build wipes the name that it was opened by
            folders = {name for name in folders if not _COMMON_FOLDER.fullmatch(name)}
        return self.given_names | folders

    @property
    def app_ids(self) -> set[str]:
        """Empty for a tourist's. A platform's template runs as the AppID in its ext.json."""
        extension = read_config(self.miniprogram_root / "ext.json").get("extAppid")
        given = self.config.get("appid"), self._private.get("appid"), extension
        return set(filter(is_app_id, (str(one).strip() for one in given)))

    @property
    def has_hot_reload(self) -> bool:
        shared, own = (jsonc.as_object(one.get("setting")) for one in (self.config, self._private))
        return (shared | own).get("compileHotReLoad") is True

    @cached_property
    def is_output(self) -> bool:
        """A build writes the whole mini-program root, and may wipe it."""
        root = self.miniprogram_root
        if self.workspace not in root.parents:
            return False
        parts = root.relative_to(self.workspace).parts
        return any(map(OUTPUT_NAME.fullmatch, parts)) or GitIgnore.covers(self.workspace, root)

    @cached_property
    def build_targets(self) -> list[Path]:
        """Where a build is known to write: the root, or a part of it, as in a library's example."""
        if self.is_output:
            return list(self.roots)
        part = self.miniprogram_root / "dist"
        if not part.is_dir():
            return []
        is_library = self.folder != self.workspace and has_build_setup(self.workspace)
        return [part] if is_library or GitIgnore.covers(self.workspace, part) else []

    @cached_property
    def usual_sources(self) -> list[Path]:
        """Folders outside the roots that go by the name of sources."""
        tops = (one for one in self._tops if not any(stamp(one / n) for n in _SERVER_MANIFESTS))
        named = [self._setting_path("srcMiniprogramRoot"), *(top / "src" for top in tops)]
        outside = (one for one in named if one and not any(map(one.is_relative_to, self.roots)))
        return [one for one in dict.fromkeys(outside) if one.is_dir()]

    @cached_property
    def layout(self) -> Layout:
        server_code = tuple(filter(None, map(self._setting_path, _SERVER_ROOTS)))
        is_built, sources = self._is_built(), tuple(self.usual_sources)
        return Layout(self.roots, self.workspace, self.folder, is_built, sources, server_code)

    def _is_built(self) -> bool:
        """Whether a file outside the roots can change the app."""
        if self.workspace in self.roots:
            return False
        if self.build_targets or self.usual_sources or (self.workspace / "packages").is_dir():
            return True
        return any(map(has_build_setup, self._tops)) or looks_generated(self.miniprogram_root)

    @property
    def _tops(self) -> list[Path]:
        """The folders around the root in which its build could be set up."""
        around = (self.folder, *self.miniprogram_root.parents)
        return [one for one in dict.fromkeys(around) if one.is_relative_to(self.workspace)]

    def _setting_path(self, key: str) -> Path | None:
        value = self.config.get(key)
        if not (isinstance(value, str) and value.strip()):
            return None
        # DevTools joins the value to the project folder, even when it starts with a slash.
        path = self.folder / value.replace("\\", "/").strip().lstrip("/")
        try:
            return Path(os.path.realpath(path))
        except ValueError:  # it holds a character that no path can
            return None


def is_app_id(text: str) -> bool:
    return bool(_APP_ID.fullmatch(text))
