"""The thin ring of panel and shadow around the phone, which no page can change."""

from typing import NamedTuple

import numpy as np
from PIL.Image import Image

from wxshot_core.geometry import Box, Size
from wxshot_core.simulator.detect.pixels import distance, median, sample

# The nearest pixels blend with the page at fractional scales, so the ring starts past them.
_NEAR, RING = 2, 5
_ROUNDING = 1  # Chromium may round a shadow differently when it repaints.
_FOOT = 0.05  # Of a side.


class Surroundings(NamedTuple):
    picture_size: Size
    strips: tuple[bytes, ...]

    @classmethod
    def of(cls, picture: Image, box: Box) -> "Surroundings":
        left, top, right, bottom = box
        strips = (
            Box(left - RING, top - RING, left - _NEAR, bottom + RING),
            Box(right + _NEAR, top - RING, right + RING, bottom + RING),
            Box(left - _NEAR, top - RING, right + _NEAR, top - _NEAR),
            Box(left - _NEAR, bottom + _NEAR, right + _NEAR, bottom + RING),
        )
        return cls(picture.size, tuple(sample(picture, strip).tobytes() for strip in strips))

    def matches(self, other: "Surroundings", share: float) -> bool:
        """Whether at least this share of the ring is the same on each of the four sides."""
        if self.picture_size != other.picture_size:
            return False
        same = []
        for before, after in zip(self.strips, other.strips, strict=True):
            change = distance(np.frombuffer(before, np.uint8), np.frombuffer(after, np.uint8))
            same.append(change <= _ROUNDING)
        # A menu may hide the foot of one side. A shorter device changes both.
        feet = (side[-round(_FOOT * len(side)) :] for side in same[:2])
        return all(side.mean() >= share for side in same) and any(foot.all() for foot in feet)


def fills_its_box(picture: Image, box: Box) -> bool:
    """Without a shadow, the ring stays the same when the phone shrinks or goes away."""
    left, top, right, bottom = box
    far, _, near = median(sample(picture, Box(left - RING, top, left - _NEAR, bottom)))
    if abs(near - far) > _ROUNDING:
        return True
    # A pixel to spare on the left and right takes in a phone's border line.
    rims = (
        Box(left - 1, top, left + 2, bottom),
        Box(right - 2, top, right + 1, bottom),
        Box(left - 1, top, right + 1, top + 2),
        Box(left - 1, bottom - 2, right + 1, bottom),
    )
    return all((sample(picture, rim) != far).any() for rim in rims)
