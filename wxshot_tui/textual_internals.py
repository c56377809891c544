"""Every use of a private part of Textual or textual-image. A test guards each.

textual-image's public modules query the terminal on import, which takes seconds if it is silent,
and its widgets resend the whole picture on every change. So wxshot calls its encoder directly.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from PIL.Image import Image
    from textual.app import App
    from textual.geometry import Region


def encode_sixel(picture: Image, colours: int) -> str:
    from textual_image._sixel import SixelOptions, image_to_sixels

    # The default quantiser merges white cards with the pale grey page behind them.
    sixel = image_to_sixels(picture, SixelOptions(colors=colours, quantize="adaptive"))
    # It counts on a colour being selected by its definition, which xterm does not do.
    return re.sub(r"(#\d+);2;\d+;\d+;\d+", r"\g<0>\1", sixel)


@contextmanager
def terminal_replies(output: int) -> Iterator[Callable[[float], str]]:
    """Turns echo off, and gives a reader that raises TimeoutError after so many seconds."""
    with ExitStack() as stack:
        if sys.platform == "win32":
            from textual_image._win32 import capture_mode, get_console_mode, read, set_console_mode

            mode, escape_sequences = get_console_mode(output), 0x0004
            set_console_mode(output, mode | escape_sequences)
            stack.callback(set_console_mode, output, mode)
        else:
            from textual_image._posix import capture_mode, read
        stack.enter_context(capture_mode())
        yield lambda seconds: read(sys.stdin.fileno(), 1024, seconds)


def write(app: App[Any], sequence: str) -> None:
    """Queues behind Textual's own output, as one synchronised update."""
    if sequence and app._driver and app.is_running:
        app._begin_update()
        app._driver.write(sequence)
        app._end_update()


def is_backed_up(app: App[Any]) -> bool:
    """Whether the terminal has yet to read what was written earlier."""
    writer = getattr(app._driver, "_writer_thread", None)
    return bool(writer and writer._queue.qsize())


def around_updates(
    app: App[Any], before: Callable[[], str], after: Callable[[Region], str]
) -> None:
    """Adds output on both sides of each update. `after` is told each region that was written."""
    from textual._compositor import ChopsUpdate, LayoutUpdate
    from textual.geometry import Region

    display = app._display

    def display_between(screen: Any, update: Any) -> None:
        if isinstance(update, ChopsUpdate):
            written = [Region(left, y, right - left, 1) for y, left, right in update.spans]
        else:
            written = [update.region] if isinstance(update, LayoutUpdate) else []
        if not written or app._batch_count or not app._driver or not app.is_running:
            return display(screen, update)
        # One synchronised update around all three, or the blank between them would show.
        app._begin_update()
        synchronised, app._sync_available = app._sync_available, False
        write(app, before())
        display(screen, update)
        write(app, "".join(map(after, written)))
        app._sync_available = synchronised
        return app._end_update()

    app._display = display_between  # type: ignore[method-assign, assignment]
