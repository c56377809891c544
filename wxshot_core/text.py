"""Text for messages: bounded, safe to print, and worded for the front end that shows it."""

import os
import re
from pathlib import Path
from typing import Literal, Self, get_args

FrontEnd = Literal["mcp", "cli", "tui"]
SECRET_NAME = re.compile(
    r"(?:token|secret|pass(?:word|wd|code|phrase)|pwd|cookies?|authorization|jwt|credentials?"
    r"|session_?id|(?:session|api|access|private|app|secret)_?key)s?\d*$|^password|密码",
    re.IGNORECASE,
)
"""Of a key whose value stays out of results. It is JavaScript's syntax too."""
HIDDEN = "(hidden)"
# As in a URL or in JSON. A bare colon is not enough: "Unexpected token: }" is no secret.
_NAMED_VALUE = re.compile(r"""\b(\w+)(=|\\?["']\s*:\s*\\?["'])((?:Bearer )?[^\s"'&?\\]+)""")


class Phrase(str):
    """Text that names a tool or an argument. As a plain string, it is the agent's wording."""

    wordings: dict[FrontEnd, str]

    def __new__(cls, mcp: str, cli: str, tui: str = "") -> Self:
        self = super().__new__(cls, mcp)
        self.wordings = {"mcp": mcp, "cli": cli, "tui": tui or cli}
        return self


WINDOW_LIST = Phrase("screenshot_list_windows", "`wxshot windows`", "the window list (w)")
WINDOW_SHOT = Phrase("screenshot_capture", "`wxshot shot`", "a shot of the window (a)")
SCREEN_SHOT = Phrase('scope="full"', "--scope full", "a shot of the full screen (f)")


def argument(name: str, value: str | bool = "") -> Phrase:
    """An argument of `screenshot_capture`, which is a flag of `wxshot shot`."""
    flag = f"--{name.replace('_', '-')}"
    if value is True:
        return Phrase(f"{name}=true", flag)
    return Phrase(f'{name}="{value}"', f"{flag} {value}") if value else Phrase(name, flag)


def phrase(template: str, *parts: str) -> Phrase:
    """Fills each {} with a part. Users' text goes in `parts`, where its braces mean nothing."""

    def filled(front_end: FrontEnd) -> str:
        return template.format(*(render(part, front_end) for part in parts))

    return Phrase(*map(filled, get_args(FrontEnd)))


def render(text: str, front_end: FrontEnd) -> str:
    return text.wordings[front_end] if isinstance(text, Phrase) else text


def shorten(text: str, limit: int = 80) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quoted(text: str) -> str:
    """Users' text for a message, bounded so that a huge value is not echoed back."""
    return f'"{shorten(text)}"'


def printable(text: str) -> str:
    """Replaces lone surrogates, which titles and paths can hold and UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def without_controls(text: str) -> str:
    """A title or path can hold control characters, which a terminal would obey."""
    return "".join(c if c.isprintable() else " " for c in text)


def without_home(text: str) -> str:
    """The home folder's path holds the user's name."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 - Path's raises when there is none
    if home == home.parent or not home.is_absolute():
        return text
    # Python doubles the backslashes of a path that it quotes in an error.
    forms = str(home.resolve()), str(home), str(home).replace("\\", "\\\\")
    return re.sub(rf"(?:{'|'.join(map(re.escape, forms))})(?![\w-])", "~", text, flags=re.I)


def hide_secrets(text: str) -> str:
    def hidden(pair: re.Match[str]) -> str:
        return pair[1] + pair[2] + (HIDDEN if SECRET_NAME.search(pair[1]) else pair[3])

    return _NAMED_VALUE.sub(hidden, text)
