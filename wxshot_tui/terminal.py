"""Asks the terminal what it can draw and how large its cells are. Needs no Textual."""

import os
import re
import struct
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TextIO

from wxshot_tui.textual_internals import terminal_replies

Cell = tuple[float, float]

_KITTY_QUERY = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
_SIZE_QUERIES = "\x1b[14t\x1b[16t\x1b[?1;1;0S"  # text area, cell, sixel colours
_BACKGROUND_QUERY = "\x1b]11;?\x1b\\"
_LAST_QUERY = "\x1b[c"  # every terminal answers it, so nothing waits on the others' silence
_LAST_REPLY = re.compile(r"\x1b\[\?([\d;]*)c")
_SILENCE_SECONDS = 0.4
_SLOW_LINK_SECONDS = 2.0


class Terminal(NamedTuple):
    renderers: tuple[str, ...] = ("cells",)
    """Best first."""
    cell: Cell = (10, 20)
    """In pixels. VS Code's are fractional, and rounding them would misplace the pointer."""
    colours: int = 256
    """How many one sixel picture may have."""
    light: bool = False


def terminal_stream() -> TextIO | None:
    """Where to draw, if there is a terminal to draw on and read from."""
    if not (sys.stdin and sys.stdin.isatty()):
        return None
    return next((out for out in (sys.stderr, sys.stdout) if out and out.isatty()), None)


def best_renderer() -> str | None:
    """What the TUI would use here: "sixel", "kitty" or "cells". None without a terminal."""
    stream = terminal_stream()
    return query_terminal(stream).renderers[0] if stream else None


def query_terminal(stream: TextIO, meanwhile: Callable[[], object] = lambda: None) -> Terminal:
    """Must run before Textual starts reading. `meanwhile` runs while the terminal answers."""
    # A multiplexer claims sixel whatever is outside it, and Apple's Terminal prints these queries.
    plain = any(map(os.environ.get, ("TMUX", "STY", "ZELLIJ"))) or (
        os.environ.get("TERM_PROGRAM") == "Apple_Terminal"
    )
    silence = _SLOW_LINK_SECONDS if os.environ.get("SSH_CONNECTION") else _SILENCE_SECONDS
    reply = ""
    with terminal_replies(stream.fileno()) as read:
        stream.write("" if plain else _KITTY_QUERY + _SIZE_QUERIES)
        stream.write(f"{_BACKGROUND_QUERY}{_LAST_QUERY}\r\x1b[K")
        stream.flush()
        asked = time.monotonic()
        meanwhile()
        with suppress(TimeoutError, UnicodeDecodeError):
            while not _LAST_REPLY.search(reply) and len(reply) < 4096:
                deadline = asked + (_SLOW_LINK_SECONDS if "\x1b" in reply else silence)
                if not (more := read(max(0, deadline - time.monotonic()))):
                    break
                reply += more
    found = parse_reply(reply, os.get_terminal_size(stream.fileno()), kernel_cell())
    return found._replace(renderers=("cells",)) if plain else found


def parse_reply(reply: str, grid: tuple[int, int], fallback: Cell | None = None) -> Terminal:
    def numbers(pattern: str, base: int = 10) -> list[int]:
        match = re.search(pattern, reply)
        return [int(group, base) for group in match.groups()] if match else []

    cell = fallback
    if all(whole := numbers(r"\x1b\[6;(\d{1,3});(\d{1,3})t") or [0]):
        cell = whole[1], whole[0]
    if all(area := numbers(r"\x1b\[4;(\d{1,5});(\d{1,5})t") or [0]) and all(grid):
        exact = area[1] / grid[0], area[0] / grid[1]
        # Some terminals count their padding in the area, or give it in points.
        if not cell or all(abs(one - other) <= 0.5 for one, other in zip(exact, cell, strict=True)):
            cell = exact
    attributes = _LAST_REPLY.search(reply)
    supported = {
        "sixel": attributes and "4" in attributes[1].split(";")[1:] and cell,
        "kitty": "\x1b_Gi=31;OK" in reply,
        "cells": True,
    }
    background = numbers(r"\x1b\]11;rgba?:" + "/".join([r"([0-9a-fA-F]{2})\w*"] * 3), 16)
    (colours,) = numbers(r"\x1b\[\?1;0;(\d{1,9})S") or [256]
    return Terminal(
        tuple(name for name, works in supported.items() if works),
        cell if cell and 2 <= min(cell) <= max(cell) <= 200 else Terminal().cell,
        max(2, min(colours, 256)),
        light=sum(background) > 3 * 127,
    )


def kernel_cell() -> Cell | None:
    """The cell size that the terminal last told the kernel, which needs no query."""
    if sys.platform != "win32":
        import fcntl
        import termios

        with suppress(OSError):
            packed = fcntl.ioctl(0, termios.TIOCGWINSZ, bytes(8))
            rows, columns, width, height = struct.unpack("4H", packed)
            if 0 < 2 * columns <= width and 0 < 2 * rows <= height:
                return width // columns, height // rows
    return None
