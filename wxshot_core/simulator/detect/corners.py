"""Checks an outline against what its two upper corners show."""

import numpy as np
from PIL.Image import Image

from wxshot_core.geometry import Box
from wxshot_core.simulator.detect import header
from wxshot_core.simulator.detect.capsule import Capsule, find_capsules
from wxshot_core.simulator.detect.outline import UNBROKEN, Outline
from wxshot_core.simulator.detect.pixels import (
    BLUR_REACH,
    CLEAR_STEP,
    RINGING_REACH,
    SAME_GREY,
    Flags,
    Levels,
    median,
    sample,
)
from wxshot_core.simulator.detect.shapes import NOTCHED, misfit

# Shares of the phone's width.
_CAPSULE_ZONE = 0.36  # The square at the top right that holds the capsule of the narrowest phone.
_SHOULDER = 0.13, 0.24  # From a side: past a round corner, and short of a notch.

_MODELS_DIFFER = 0.04  # In their proportions, among phones with a notch.
_JUST_INSIDE = RINGING_REACH + BLUR_REACH  # The row of a shoulder that is past the top's blur.
_FAINTEST_TOP = 2  # Levels.


def own_capsule(picture: Image, outline: Outline) -> Capsule | None:
    box = outline.box
    side = round(_CAPSULE_ZONE * box.width)
    corner = Box(box.right - side, box.top, box.right, min(box.bottom, box.top + side))
    return next(find_capsules(picture, corner), None)


def frames_capsule(picture: Image, outline: Outline, capsule: Capsule) -> bool:
    """Whether its edges are where the phone with this capsule has them."""
    box = outline.box
    if not header.is_its_width(capsule, box.left, box.right):
        return False
    if outline.cut_above:
        left, right = _is_bare(_shoulders(picture, box), outline)[:, _JUST_INSIDE]
        return header.is_cut_above(capsule, box.top) or bool(left == right)
    if not outline.cut_below:
        ratios = header.likely_ratios(capsule, box.top, box.width)
        errors = [box.height / box.width / ratio - 1 for ratio in ratios]
        # A line on the page can pass for the bottom, so an unusual device must show it plainly.
        is_usual = any(abs(error) <= _MODELS_DIFFER for error in errors)
        is_too_short = ratios == [NOTCHED] and errors[0] < 0
        if not is_usual and (is_too_short or outline.coverage < UNBROKEN):
            return False
    return header.is_its_top(picture, capsule, box.top)


def has_a_true_top(picture: Image, outline: Outline) -> bool:
    """Whether the top is the phone's own, and not a menu's or a line on a white page."""
    box, sides = outline.box, outline.sides
    shoulders = _shoulders(picture, box)
    bare = _is_bare(shoulders, outline)
    bare_inside = bare[:, _JUST_INSIDE]
    if outline.cut_above:
        return not bare_inside.any()  # The phone must plainly run on under the bar.
    if bare_inside[0] != bare_inside[1] or outline.coverage < UNBROKEN:
        # A menu over one shoulder can lend the outline its top. The other then shows the true one.
        steps = np.abs(np.diff(shoulders))
        level = np.abs(steps.argmax(axis=1) + 1 - RINGING_REACH) < BLUR_REACH
        in_view = np.abs(shoulders[:, 0] - sides.panel) <= CLEAR_STEP + sides.panel_error
        shows_top = in_view & level & (steps.max(axis=1) >= _FAINTEST_TOP)
        return bool(shows_top.any() and shows_top[in_view & bare_inside].all())
    # A phone with a shadow has no border, so a mere hairline is on its page.
    is_hairline = bare_inside.all() and not bare[:, RINGING_REACH - 2 : RINGING_REACH + 2].all()
    return not (is_hairline and sides.shade) or misfit(*box.size) <= BLUR_REACH


def _shoulders(picture: Image, box: Box) -> Levels:
    """The usual greys down through the top, on the left and on the right."""
    near, far = (round(share * box.width) for share in _SHOULDER)
    top, bottom = box.top - RINGING_REACH, box.top + RINGING_REACH
    parts = (Box(x, top, x + far - near, bottom) for x in (box.left + near, box.right - far))
    return np.stack([median(sample(picture, part).T) for part in parts])


def _is_bare(greys: Levels, outline: Outline) -> Flags:
    sides = outline.sides
    return np.abs(greys - sides.panel) <= SAME_GREY + abs(sides.shade) + sides.panel_error
