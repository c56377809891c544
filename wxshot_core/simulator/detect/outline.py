"""Follows a pair of sides up and down, and closes them into a box."""

from typing import NamedTuple

import numpy as np
from PIL.Image import Image

from wxshot_core.geometry import Box
from wxshot_core.simulator.detect.ends import CORNER, EndFinder, likeliest_ends
from wxshot_core.simulator.detect.pixels import (
    BLUR_REACH,
    CLEAR_STEP,
    RINGING_REACH,
    RINGING_SHARE,
    SAME_GREY,
    Flags,
    columns,
    runs,
)
from wxshot_core.simulator.detect.sides import DEEP_SHADE, SHORTEST_SIDE, Sides

UNBROKEN = 0.9  # The coverage of an outline with nothing over it.

_COLUMNS = 32
_BARE_GUTTER, _SAME_SHADOW = 5, 1  # Levels that a row may differ by from the gutter's usual grey.
_RUN_ON_ROWS, _RUN_ON_SHARE = 4, 0.7  # Fewest rows to judge by, and the share a side must fill.

# Shares of the phone's width.
_SHADOW_BELOW = 0.06  # How far the shadow reaches below the phone.
_GUTTER_PROBE = 0.05  # How far out a gutter is read, past the deepest shadow; at most 2/3 across.
_CORNER_INSET = 0.1  # Left out of each end of the top and bottom, where they may curve.
_SHORTEST_PIECE = 0.04  # Shorter stretches of edge may be text or icons.


class Outline(NamedTuple):
    box: Box
    panel: Box
    sides: Sides
    cut_above: bool
    cut_below: bool
    coverage: float
    """How much of the outline shows, from 0 to 1."""
    panel_height: int
    """Counts on past a bar that floats below the phone, where `panel` ends."""

    @property
    def clipped(self) -> bool:
        return self.cut_above or self.cut_below


def trace_outline(picture: Image, sides: Sides) -> Outline | None:
    left, right = sides.gutters
    probe = int(_GUTTER_PROBE * sides.width)
    reach = [min(gutter.width * 2 // 3, probe) for gutter in sides.gutters]
    beside = sides.left - 1 - reach[0], sides.right + reach[1]
    gutters = np.concatenate([columns(picture, x, x + 1) for x in beside])
    bare = np.abs(gutters - [[left.greys[reach[0]]], [right.greys[reach[1]]]]) <= _BARE_GUTTER
    edged, shadowed = (flags & bare for flags in _along_the_sides(picture, sides))
    straight = _straight_part(edged, shadowed, sides.width)
    if len(straight) < SHORTEST_SIDE * sides.width:
        return None

    height, inset = picture.height, int(_CORNER_INSET * min(sides.width, 2 * len(straight)))
    across = columns(picture, sides.left + inset, sides.right - inset, _COLUMNS)
    above = EndFinder(gutters, across, straight.start, below=False)
    below = EndFinder(gutters[:, ::-1], across[:, ::-1], height - straight.stop, below=True)
    tops = above.ends(sides)
    bottoms = [end._replace(y=height - end.y) for end in below.ends(sides)]
    if not (ends := likeliest_ends(tops, bottoms, sides.width)):
        return None

    top, bottom = ends
    box = Box(sides.left, top.y, sides.right, bottom.y)
    panel_top, panel_bottom = above.panel_start(), height - below.panel_start()
    panel = Box(box.left - left.width, panel_top, box.right + right.width, panel_bottom)
    if _runs_on(edged, shadowed, box, panel):
        return None
    both = (edged | shadowed)[:, straight.start : straight.stop].all(axis=0).mean()
    coverage = float(2 * both + top.support + bottom.support) / 4
    panel_height = panel.height
    if not bottom.cut:
        still_panel = np.abs(gutters[:, panel.bottom :] - sides.panel) <= SAME_GREY
        panel_height += int(still_panel.all(axis=0).sum())
    return Outline(box, panel, sides, top.cut, bottom.cut, coverage, panel_height)


def _along_the_sides(picture: Image, sides: Sides) -> tuple[Flags, Flags]:
    """For each side and row, whether it shows an edge, and whether it shows a clear shadow."""
    strips = [columns(picture, x - BLUR_REACH, x + BLUR_REACH) for x in (sides.left, sides.right)]
    crossings = np.stack([strips[0], strips[1][::-1]])
    unusual = np.abs(crossings[:, 0] - [[gutter.greys[BLUR_REACH - 1]] for gutter in sides.gutters])
    # The shadow thins out toward the top, down to nothing.
    slack = _BARE_GUTTER + abs(sides.shade) + 2 * RINGING_SHARE * np.ptp(crossings, axis=1)
    stepped = np.abs(crossings[:, BLUR_REACH:] - crossings[:, 1:-2]).max(axis=1) >= CLEAR_STEP
    shadowed = (unusual <= _SAME_SHADOW) & (abs(sides.shade) >= DEEP_SHADE)
    return (unusual <= slack) & stepped, shadowed


def _straight_part(edged: Flags, shadowed: Flags, width: int) -> range:
    pieces = [run for run in runs(edged[0] & edged[1]) if len(run) >= width * _SHORTEST_PIECE]
    if not pieces:
        return range(0)
    # A dialog or an arrow may hide a stretch of both sides, and a menu the end of one.
    start, stop = pieces[0].start, pieces[-1].stop
    for run in runs(edged[0]) + runs(edged[1]):
        if run.start < stop and run.stop > start:
            start, stop = min(start, run.start), max(stop, run.stop)
    # Where the page has the shadow's own grey, the shadow alone shows the way down.
    for run in runs(shadowed[0] & shadowed[1]):
        if run.start <= stop and run.stop > stop + CORNER * width / 2:
            stop = run.stop
    return range(start, stop)


def _runs_on(edged: Flags, shadowed: Flags, box: Box, panel: Box) -> bool:
    """A side that outlasts the box is a pane's border, or the box is only part of the phone."""
    above = edged[:, panel.top : max(0, box.top - RINGING_REACH)]
    below = (edged | shadowed)[:, box.bottom + round(_SHADOW_BELOW * box.width) : panel.bottom]
    for rows in (above, below[:, : round(CORNER * box.width)]):
        if rows.shape[1] >= _RUN_ON_ROWS and rows.mean(axis=1).max() > _RUN_ON_SHARE:
            return True
    return False
