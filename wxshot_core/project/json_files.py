"""A project's JSON files, of which any may be missing or half written."""

from pathlib import Path
from typing import Any

from wxshot_core import jsonc
from wxshot_core.files import read_text
from wxshot_core.log import tolerating


def read_config(path: Path) -> dict[str, Any]:
    """Empty if the file is missing or cannot be read."""
    with tolerating(f"Reading {path.name}", OSError, ValueError):
        if path.exists():
            return jsonc.as_object(jsonc.loads(read_text(path)))
    return {}
