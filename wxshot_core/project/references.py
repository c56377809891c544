"""The files that one file pulls in, and so those that the app really uses."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from wxshot_core import jsonc
from wxshot_core.files import read_text
from wxshot_core.project.routes import Routes

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|/\*.*?(?:\*/|\Z)", re.DOTALL)
_IMPORT = re.compile(
    r"""(?:\brequire\(|@import|<(?:import|include|wxs)\b[^<>]*?\bsrc\s*=)\s*["']([^"'\n]+)"""
)
_PARTS = (".json", ".wxml", ".wxss")


def with_references(root: Path, paths: Iterable[str]) -> dict[str, str]:
    """The text of these files and of all that they lead to, by their paths from the root."""
    texts: dict[str, str] = {}
    waiting, tried = list(paths), set[str]()
    while waiting:
        if (path := waiting.pop()) not in tried:
            tried.add(path)
            with suppress(OSError, ValueError):  # a reference may name nothing, or a package
                texts[path] = read_text(root / path).removeprefix("\ufeff")
                waiting += _references(path, texts[path])
    return texts


def used_files(root: Path) -> set[str]:
    """The configs, templates and styles that app.json leads to."""
    return set(with_references(root, ["app.json", "app.wxss"]))


def _references(path: str, text: str) -> Iterator[str]:
    if not path.endswith(".json"):
        yield from (_resolve(one, path) for one in _IMPORT.findall(_COMMENT.sub("", text)))
        return
    config = jsonc.as_object(jsonc.loads(text))
    units = Routes.parse(config).pages if path == "app.json" else []
    for component in jsonc.as_object(config.get("usingComponents")).values():
        units += [_resolve(str(component), path), _resolve(f"{component}/index", path)]
    yield from (unit + part for unit in units for part in _PARTS)


def _resolve(reference: str, origin: str) -> str:
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(origin), reference)).lstrip("/")
