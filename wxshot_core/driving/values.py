"""Values from the app, made fit for a result: short, and without the user's secrets."""

import json
from typing import Any

from wxshot_core.text import HIDDEN, SECRET_NAME, shorten

_DEEPEST = 40
# Depth, items of a list, keys of an object and characters of a string, from roomy to tight.
_CUTS = ((12, 100, 100, 2000), (6, 10, 60, 200), (4, 3, 40, 80), (2, 2, 30, 40), (1, 1, 25, 30))


def without_secrets(value: Any, depth: int = _DEEPEST) -> Any:
    """An empty or true-or-false one stays, since it tells of the page's state and no more."""
    if not (value and isinstance(value, list | dict)):
        return value
    if not depth:
        return "…"
    if isinstance(value, list):
        return [without_secrets(item, depth - 1) for item in value]
    return {
        key: HIDDEN if _is_secret(key, item) else without_secrets(item, depth - 1)
        for key, item in value.items()
    }


def _is_secret(key: str, value: object) -> bool:
    return bool(value) and value is not True and bool(SECRET_NAME.search(key[-100:]))


def abridge(value: Any, characters: int) -> Any:
    """The value if its JSON fits, or else the fullest cut that does. Each cut shows as "…"."""
    if _length(value) <= characters:
        return value
    for cut in _CUTS:
        if _length(short := _cut(value, *cut)) <= characters:
            return short
    return _cut(value, 0, 0, 0, 30)


def _cut(value: Any, depth: int, items: int, keys: int, characters: int) -> Any:
    def inner(part: Any) -> Any:
        return _cut(part, depth - 1, items, keys, characters)

    if isinstance(value, str):
        return shorten(value, characters)
    if isinstance(value, list) and value:
        if not depth:
            return f"… {len(value)} items"
        rest = [f"… {len(value) - items} more"] if len(value) > items else []
        return [*map(inner, value[:items]), *rest]
    if isinstance(value, dict) and value:
        if not depth:
            return f"… {len(value)} keys"
        kept = {shorten(key, 60): inner(value[key]) for key in list(value)[:keys]}
        return kept | ({"…": f"{len(value) - keys} more"} if len(value) > keys else {})
    return value


def _length(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False))
