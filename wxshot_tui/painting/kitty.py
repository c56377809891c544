"""The kitty graphics protocol: kitty and Ghostty.

Pictures are placed directly. Placeholder cells would need true colour and a recent kitty.
"""

import base64
import itertools
import os
from collections.abc import Iterator

from PIL.Image import Image

from wxshot_core.geometry import Box
from wxshot_core.imaging.png import encode_png
from wxshot_tui.painting.overlay import Overlay, tiles
from wxshot_tui.terminal import Terminal

_CHUNK = 4096
_TILE = 10, 5
_ids = itertools.count(os.getpid() % 1000 * 1_000_000 + 1)


class KittyOverlay(Overlay):
    """Patches are tiles with fixed ids, so a long drag replaces images instead of adding them."""

    def __init__(self, place: Box, terminal: Terminal) -> None:
        super().__init__(place, terminal)
        self._id = next(_ids)
        self._tiles = {tile: next(_ids) for tile in tiles(self.cells, *_TILE)}
        self._sent: set[int] = set()

    def patch(self, picture: Image, changed: list[Box]) -> str:
        sequences = []
        for tile, image_id in self._tiles.items():
            if any(map(tile.intersection, changed)):
                part = picture.crop(self.pixels(tile))
                sequences.append(self._placed(image_id, tile, part, layer=1))
                self._sent.add(image_id)
        return "".join(sequences)

    def encode(self, picture: Image) -> Iterator[str]:
        yield self._placed(self._id, self.cells, picture, layer=0)

    def settle(self, encoded: str) -> str:
        patches, self._sent = self._sent, set()
        return encoded + "".join(map(_deleted, patches))

    def restore(self) -> str:
        return ""  # text does not disturb these pictures

    def erase(self) -> str:
        return self.settle("") + _deleted(self._id)

    def _placed(self, image_id: int, cells: Box, picture: Image, layer: int) -> str:
        png = base64.b64encode(encode_png(picture)).decode()
        keys = f"a=T,f=100,i={image_id},p=1,c={cells.width},r={cells.height},z={layer},C=1,"
        chunks = (
            f"\x1b_G{'' if start else keys}q=2,m={int(start + _CHUNK < len(png))};"
            f"{png[start : start + _CHUNK]}\x1b\\"
            for start in range(0, len(png), _CHUNK)
        )
        return self.at(cells, "".join(chunks))


def _deleted(image_id: int) -> str:
    return f"\x1b_Ga=d,d=I,i={image_id},q=2\x1b\\"  # the capital frees its memory too
