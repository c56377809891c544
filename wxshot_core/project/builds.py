"""Signs that some tool writes the app, where the name of its folder does not say so."""

import os
import re
from contextlib import suppress
from pathlib import Path

from wxshot_core.files import stamp
from wxshot_core.jsonc import as_object
from wxshot_core.project.json_files import read_config

_SCRIPT = re.compile(r"\b(?:dev|build|watch|serve|start|gulp|compile)\b(?!.npm)")
_SETUP_FILE = re.compile(
    r"(?:gulpfile|gruntfile|(?:webpack|vite|rollup|vue|mpx|wepy)\.config)\..+|pages\.json", re.I
)
_BUNDLED = re.compile(rb"webpackJsonp|__webpack|sourceMappingURL|/vendors?(?:\.js)?['\"]")
_HEAD_BYTES = 4000


def has_build_setup(folder: Path) -> bool:
    scripts = as_object(read_config(folder / "package.json").get("scripts"))
    with suppress(OSError):
        return any(map(_SCRIPT.search, scripts)) or any(map(_SETUP_FILE.match, os.listdir(folder)))  # noqa: PTH208
    return False


def looks_generated(root: Path) -> bool:
    """Nearly every game is exported from an engine's own project."""
    with suppress(OSError), (root / "app.js").open("rb") as script:
        return bool(_BUNDLED.search(script.read(_HEAD_BYTES)))
    return bool(stamp(root / "game.json"))
