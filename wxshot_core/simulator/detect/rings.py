"""A quick search, at every scale at once, for rows that cross a capsule.

Through the middle of its ring, a row meets three even strokes. Lengths are in points.
"""

import numpy as np
from numpy.typing import NDArray

from wxshot_core.simulator.detect.pixels import Greys, Levels

ROW_STEP = 2  # Pixels between the rows that are read. The smallest ring's dot is taller.
RING_WIDTH = 17
DOTS_TO_RING = 43  # From the middle dot to the ring's centre...
_FIRST_DOT_TO_RING = 31.5  # ...and from the near side of the first.
_SMALLEST_RING, _LARGEST_RING = 7, 80  # Pixels: 50% zoom on a plain display, 150% on a dense one.

# In grey levels.
FAINTEST_INK = 40  # A modal dims the capsule.
_FAINT_STROKE, _STARK_STROKE = 10, 30  # From one pixel to the next: dimmed, and amid JPEG's noise.
_INK_SHARE = 0.4  # Of the contrast at the ring's centre; small dots blur.

# Along the row from the ring's centre, in its widths: blank places, and where the dots may begin.
_GAPS = np.array([0.72, -0.72, -0.9, -1.05, -1.55])[:, None]
_DOTS = -np.arange(1.7, 2.8, 0.07)[:, None]
# From the ring's centre: places around the dots that are blank, as x and y.
_AROUND_DOTS = np.array([(x, y) for x in (-52, -47, -43, -39, -34) for y in (-8, 8)]).T[..., None]
_MOST_STRAY = 1  # The scale is only a guess yet, so one may fall outside the button.

Places = NDArray[np.float64]


def likely_rings(rows: Greys) -> list[tuple[int, float, float]]:
    """The row and the middle of each, and the pixels in a point."""
    line, width = rows.ravel().astype(np.int16), rows.shape[1]

    def levels(places: Places) -> Levels:
        return line.take(places.astype(np.intp), mode="clip")

    middles, spans = _trios(line)
    gaps = levels(middles + _GAPS * spans)
    paper = gaps.mean(axis=0)
    contrast = levels(middles) - paper
    likely = (np.abs(contrast) >= FAINTEST_INK) & (np.ptp(gaps, axis=0) < np.abs(contrast) / 2)
    middles, spans, paper, contrast = (each[likely] for each in (middles, spans, paper, contrast))

    def is_ink(places: Places) -> NDArray[np.bool_]:
        return np.asarray((levels(places) - paper) / contrast > _INK_SHARE)

    dots = is_ink(middles + _DOTS * spans)
    points = -_DOTS[dots.argmax(axis=0), 0] * spans / _FIRST_DOT_TO_RING
    across, down = _AROUND_DOTS * points
    around = middles + across + np.round(down / ROW_STEP) * width
    stray = is_ink(around) & (around >= 0) & (around < len(line))
    likely = (dots.sum(axis=0) >= 2) & (stray.sum(axis=0) <= _MOST_STRAY)
    found = zip(middles[likely].tolist(), points[likely].tolist(), strict=True)
    return [(int(middle // width), middle % width, point) for middle, point in found]


def _trios(line: Levels) -> tuple[Places, Places]:
    """The middle and the span of each three strokes whose second is a dot in their centre."""
    slopes = line[1:] - line[:-1]
    steep = np.flatnonzero(np.abs(slopes) >= _FAINT_STROKE)
    stark = steep[np.abs(slopes[steep]) >= _STARK_STROKE]
    edges = np.concatenate([_edges(steep, slopes), _edges(stark, slopes)])
    count = max(0, len(edges) - 5)
    first, dot_start, dot_end, last = (edges[n : n + count] for n in (0, 2, 3, 5))
    spans, middles = last - first, (first + last) / 2
    even = np.abs((dot_start + dot_end) / 2 - middles) <= 0.5 + spans / 20
    even &= (spans >= _SMALLEST_RING) & (spans <= _LARGEST_RING) & (dot_end - dot_start > spans / 5)
    return middles[even], spans[even]


def _edges(steep: NDArray[np.intp], slopes: Levels) -> Places:
    """A blurred edge is several steep pixels in a row."""
    if not len(steep):
        return np.empty(0)
    rising = slopes[steep] > 0
    ends = np.flatnonzero((rising[1:] != rising[:-1]) | (np.diff(steep) > 1))
    return np.asarray((steep[np.append(0, ends + 1)] + steep[np.append(ends, -1)]) / 2 + 1)
