"""How much one outline looks like the simulator."""

import numpy as np
from PIL.Image import Image

from wxshot_core.geometry import Box
from wxshot_core.simulator.detect.outline import Outline
from wxshot_core.simulator.detect.pixels import CLEAR_STEP, median, sample
from wxshot_core.simulator.detect.shapes import SLIMMEST, STOUTEST, is_device
from wxshot_core.simulator.detect.sides import CLEAR_SHADE

_COVERAGE, _DOUBTFUL_COVERAGE = 0.5, 0.8  # More must show when there is no shadow or no top.
_STOUTEST_CUT_ABOVE, _STOUTEST_CUT_BELOW = 0.9, 0.4  # Height over width of what is left.
_SCROLLED_PHONE = 0.4  # The least of its panel's height that one fills.
_GRID, _WALL_ROWS = 64, 5  # Samples along each side of the panel, and down a wall.
_FOREIGN_GREY = 8  # Levels from the panel's grey at which a sample is something else...
_MOST_FOREIGN = 0.15  # ...and the share of such samples that a menu or a tooltip explains.

# Shares of the picture's height, or width.
_SMALLEST_PHONE = 0.17
_DOCKED_PHONE = 0.6  # Taller than a lone picture in a pane tends to be.
_SHORTEST_PANEL = 0.45
_WIDEST_PANEL = 0.9  # Any wider leaves no room for the rest of a window.
TOOLBAR_ZONE, _STATUS_BAR_ZONE = 0.35, 0.65  # A panel starts above one, ends below the other.

# Shares of the phone's width.
_SCROLLBAR = 0.07  # The most that one takes from a gutter.
_SHADOW_BESIDE = 0.04  # How far the shadow reaches; twice as far below.
_WIDE_PANE = 4  # What is centred in a pane this wide may be a lone picture.

# In pixels.
_CENTRING_SLACK = 4
_ROOMY_GUTTER = 7  # The least margin in which a cut-off phone earns its mark for shape.
_SHORTEST_WALL = 8  # With less room above the phone, its walls cannot be checked.


def is_possible(picture: Image, outline: Outline) -> bool:
    """Whether nothing rules it out."""
    return (
        _shows_enough(outline)
        and _could_be_a_device(outline)
        and _sits_in_a_panel(picture, outline)
        and _is_alone(picture, outline)
    )


def count_marks(picture: Image, outline: Outline) -> int:
    """How many of a simulator's three marks it has: shadow, centring and proportions."""
    box = outline.box
    centred = _is_centred(picture, outline)
    is_docked = outline.sides.margin < box.width / 2 and box.height > _DOCKED_PHONE * picture.height
    in_a_wide_pane = centred and outline.panel.width > _WIDE_PANE * box.width
    if in_a_wide_pane and not (outline.sides.shade or (is_docked and _has_device_shape(outline))):
        return 0
    if not centred and box.height < max(outline.panel_height / 2, box.width):
        return 0
    shaped = _has_device_shape(outline) or _is_upper_part(picture, outline)
    return [outline.sides.shade != 0, centred, shaped].count(True)


def _shows_enough(outline: Outline) -> bool:
    doubtful = outline.cut_above or not outline.sides.shade
    return outline.coverage >= (_DOUBTFUL_COVERAGE if doubtful else _COVERAGE)


def _could_be_a_device(outline: Outline) -> bool:
    slimness = outline.box.height / outline.box.width
    if not outline.clipped:
        return STOUTEST <= slimness <= SLIMMEST or _has_device_shape(outline)
    # When little shape is left, only a clear shadow tells a phone from a pane.
    shapeless = slimness < 1 or (outline.cut_above and outline.cut_below)
    if shapeless and abs(outline.sides.shade) < CLEAR_SHADE:
        return False
    stoutest = _STOUTEST_CUT_ABOVE if outline.cut_above else _STOUTEST_CUT_BELOW
    return stoutest <= slimness <= SLIMMEST


def _sits_in_a_panel(picture: Image, outline: Outline) -> bool:
    """The panel runs from the toolbar to the status bar, with the phone at its top or middle."""
    box, panel, height = outline.box, outline.panel, picture.height
    if outline.panel_height < _SHORTEST_PANEL * height or max(box.size) < _SMALLEST_PHONE * height:
        return False
    if outline.cut_below and panel.bottom < _STATUS_BAR_ZONE * height:
        return False
    # Only a phone that is too tall for its panel can be scrolled under the bar.
    if outline.cut_above and box.height < _SCROLLED_PHONE * outline.panel_height:
        return False
    window_on_a_desktop = box.width > box.height and panel[:3] == (0, 0, picture.width)
    sunk = box.top - panel.top > panel.bottom - box.bottom + box.width / 2
    return not (window_on_a_desktop or sunk)


def _is_alone(picture: Image, outline: Outline) -> bool:
    """The rest of the panel is bare, but for the odd menu, tooltip or floating bar."""
    box, panel, sides = outline.box, outline.panel, outline.sides
    greys = sample(picture, panel, (_GRID, _GRID)).astype(np.int16)
    spots = (np.arange(_GRID) + 0.5) / _GRID
    xs, ys = panel.left + spots * panel.width, panel.top + spots * panel.height
    shadow = _SHADOW_BESIDE * min(box.size)
    near_x = (xs > box.left - shadow) & (xs < box.right + shadow)
    near_y = (ys > box.top - shadow) & (ys < box.bottom + 2 * shadow)
    rest = greys[~np.outer(near_y, near_x)]
    foreign = np.abs(rest - sides.panel) > _FOREIGN_GREY + abs(sides.shade) + sides.panel_error
    return bool(foreign.sum() <= _MOST_FOREIGN * greys.size)


def _has_device_shape(outline: Outline) -> bool:
    return not outline.clipped and is_device(*outline.box.size)


def _is_upper_part(picture: Image, outline: Outline) -> bool:
    """An upright phone that starts near the top of a window's panel and runs out of room."""
    box, panel = outline.box, outline.panel
    if outline.cut_above or not outline.cut_below or box.height < box.width:
        return False
    if panel.width >= _WIDEST_PANEL * picture.width or panel.top >= TOOLBAR_ZONE * picture.height:
        return False
    return outline.sides.margin >= _ROOMY_GUTTER and box.top - panel.top < box.width / 2


def _is_centred(picture: Image, outline: Outline) -> bool:
    """A scrollbar may narrow one gutter, and so may the border of a cropped picture."""
    box, panel, gutters = outline.box, outline.panel, outline.sides.gutters
    slack = _CENTRING_SLACK + round(_SCROLLBAR * box.width)
    narrow, wide = sorted(gutters, key=lambda gutter: gutter.width)
    if wide.width - narrow.width > slack and not narrow.open:
        return False
    if box.top - panel.top < _SHORTEST_WALL:
        return True
    # Walls stand above the phone too. A neighbouring card does not.
    above = Box(0, max(panel.top, box.top - slack), picture.width, box.top)
    margin = median(sample(picture, above, (picture.width, _WALL_ROWS)))
    walls = margin[: panel.left + 2][-slack:], margin[panel.right - 2 :][:slack]
    closed = [wall for wall, gutter in zip(walls, gutters, strict=True) if not gutter.open]
    return all(np.ptp(wall) >= CLEAR_STEP for wall in closed)
