"""The packages outside the workspace that a built app reaches through links in node_modules."""

import os
from pathlib import Path

from wxshot_core.jsonc import as_object
from wxshot_core.project.config import Layout
from wxshot_core.project.json_files import read_config

_MOST_PACKAGES = 200


def linked_packages(layout: Layout) -> list[Path]:
    around = (layout.folder, *layout.roots[0].parents)
    waiting = [one for one in around if one.is_relative_to(layout.workspace)]
    found: list[Path] = []
    while waiting and len(found) < _MOST_PACKAGES:
        package = waiting.pop()
        manifest = read_config(package / "package.json")
        for kind in ("dependencies", "devDependencies"):
            for name in as_object(manifest.get(kind)):
                own = _linked(package, name)
                if own and own not in found and not own.is_relative_to(layout.workspace):
                    found.append(own)
                    waiting.append(own)
    return found


def _linked(package: Path, name: str) -> Path | None:
    """Where Node would find it, unless that is an installed copy."""
    for folder in (package, *package.parents):
        # Unlike Path's, this test is simply false for a name that the system refuses.
        if os.path.isdir(path := folder / "node_modules" / name):  # noqa: PTH112
            real = path.resolve()
            is_own = "node_modules" not in real.parts and not package.is_relative_to(real)
            return real if is_own else None
    return None
