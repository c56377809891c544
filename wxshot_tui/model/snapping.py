"""Finds the real edge near a pointer that can only point at whole cells."""

from typing import NamedTuple

import numpy as np
from PIL.Image import Image

from wxshot_core.geometry import Box
from wxshot_tui.model.handles import Point, from_spans, span

# A white page on a white panel differs by this little; beyond the cap, more contrast says no more.
_FAINTEST, _CONTRAST_CAP = 2, 32
_SHARE_OF_LENGTH = 0.6
_PHONE_STRENGTH = 4.0


class SnapLine(NamedTuple):
    score: float
    position: int


class Snapper(NamedTuple):
    picture: Image
    reach: Point
    phone: Box | None = None
    """Its edges win, since a shadow or a page's own lines can be stronger."""

    def near(self, axis: int, position: int, along: tuple[int, int]) -> SnapLine | None:
        """The best line to put an edge on, for an edge that runs the length of `along`."""
        reach = max(2, round(self.reach[axis]))
        strengths = self._lines(axis, position - reach, position + reach, along)
        strengths |= dict.fromkeys((0, self.picture.size[axis]), 1.0)
        if self.phone:
            start, end = span(self.phone, 1 - axis)
            if start <= along[1] and along[0] <= end:
                strengths |= dict.fromkeys(span(self.phone, axis), _PHONE_STRENGTH)
        snaps = (
            SnapLine(strength * (1 - abs(line - position) / reach / 2), line)
            for line, strength in strengths.items()
            if abs(line - position) <= reach
        )
        return max(snaps, default=None)

    def _lines(self, axis: int, first: int, last: int, along: tuple[int, int]) -> dict[int, float]:
        first, last = max(first, 1), min(last, self.picture.size[axis] - 1)
        if first > last or along[0] >= along[1]:
            return {}

        across = first - 1, last + 1
        box = from_spans(along, across) if axis else from_spans(across, along)
        grey = np.asarray(self.picture.crop(box).convert("L"), np.int16)
        steps = np.abs(np.diff(grey if axis else grey.T, axis=0))
        runs_along = (steps >= _FAINTEST).mean(axis=1) >= _SHARE_OF_LENGTH
        contrasts = np.minimum(steps, _CONTRAST_CAP).mean(axis=1) / _CONTRAST_CAP
        return {first + int(line): float(contrasts[line]) for line in np.flatnonzero(runs_along)}
