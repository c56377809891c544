"""Sixel: xterm, Windows Terminal, iTerm2, WezTerm, foot, and VS Code with images on."""

from collections.abc import Iterator

import numpy as np
from PIL.Image import Image, Quantize

from wxshot_core.geometry import Box
from wxshot_tui.painting.overlay import Overlay, tiles
from wxshot_tui.textual_internals import encode_sixel

_LARGEST = 1000  # xterm cuts a picture off there
_PADDING = 255
_BITS = (1 << np.arange(6)).astype(np.uint8)
# Fixed-width pieces, padded with zero bytes that are dropped at the end.
_REPEATS = np.array([b"", b"", *(b"!%d" % count for count in range(2, _LARGEST + 2))])
_SKIPS = np.array([b"", *(repeat + b"?" for repeat in _REPEATS[1:])])
_PENS = np.array([b"#%d" % colour for colour in range(256)])


class SixelOverlay(Overlay):
    _settled = ""

    def patch(self, picture: Image, changed: list[Box]) -> str:
        self._settled = ""
        return "".join(
            self.at(block, quick_sixel(picture.crop(self._within(block)), self.terminal.colours))
            for cells in changed
            for block in self._blocks(cells)
        )

    def encode(self, picture: Image) -> Iterator[str]:
        for block in self._blocks(self.cells):
            part = picture.crop(self.pixels(block))
            yield self.at(block, encode_sixel(part, self.terminal.colours))

    def settle(self, encoded: str) -> str:
        self._settled = encoded
        return encoded

    def restore(self) -> str:
        return self._settled or (self.patch(self.picture, [self.cells]) if self.picture else "")

    def erase(self) -> str:
        rows = tiles(self.cells, self.cells.width, 1)
        return "".join(self.at(row, f"\x1b[{row.width}X") for row in rows)

    def _within(self, cells: Box) -> Box:
        """Rounded down, since xterm.js blanks a whole cell that a picture spills into."""
        size = (int(n * length) for n, length in zip(cells.size, self.terminal.cell, strict=True))
        return Box.at(*self.pixels(cells)[:2], *size)

    def _blocks(self, cells: Box) -> list[Box]:
        return tiles(cells, *(int(_LARGEST / length) for length in self.terminal.cell))


def quick_sixel(picture: Image, colours: int) -> str:
    """Larger output than textual-image's, in a tenth of the time: no Python loop over pixels."""
    indexed = picture.quantize(min(colours, _PADDING), Quantize.FASTOCTREE)
    width, height = picture.size
    # A sixel is a column of six pixels. A band of them is drawn once for each colour in it.
    rows = np.full((height + -height % 6, width), _PADDING, np.uint8)
    rows[:height] = np.asarray(indexed)
    six = rows.reshape(-1, 6, width).transpose(1, 0, 2).reshape(6, -1)
    masks = np.zeros_like(six)
    for row, bit in zip(six, _BITS, strict=True):
        masks |= (six == row) * bit
    is_first_of_colour = ((masks & (_BITS - 1)[:, None]) == 0) & (six != _PADDING)
    where, depth = np.divmod(np.flatnonzero(is_first_of_colour.T), 6)
    band, x = np.divmod(where, width)
    stroke = (band * 256 + six[depth, where]).astype(np.uint16)
    order = np.argsort(stroke, kind="stable")
    stroke, x, mask = stroke[order], x[order], masks[depth, where][order]

    new_stroke = np.r_[True, stroke[1:] != stroke[:-1]]
    skip = np.where(new_stroke, x, x - np.roll(x, 1) - 1)
    runs = np.flatnonzero(new_stroke | (skip > 0) | (mask != np.roll(mask, 1)))
    stroke, new_stroke = stroke[runs], new_stroke[runs]
    new_band = np.r_[False, np.diff(stroke >> 8) > 0]
    pieces = (
        np.where(new_band, b"-", np.where(new_stroke, b"$", b"")),
        np.where(new_stroke, _PENS[stroke & 255], b""),
        _SKIPS[skip[runs]],
        _REPEATS[np.diff(runs, append=len(x))],
        mask[runs] + ord("?"),
    )
    table = np.hstack([piece.view(np.uint8).reshape(len(runs), -1) for piece in pieces])
    percent = [round(level / 2.55) for level in indexed.getpalette() or ()]
    palette = "".join(
        "#{};2;{};{};{}".format(pen, *percent[3 * pen : 3 * pen + 3])
        for pen in np.flatnonzero(np.bincount(stroke & 255)).tolist()
    )
    body = table.tobytes().translate(None, b"\0").decode()
    return f'\x1bP0;1;0q"1;1;{width};{height}{palette}{body}\x1b\\'
