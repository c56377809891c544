"""Where a phone's top and sides lie, seen from its capsule. Lengths are in points."""

import numpy as np
from PIL.Image import Image

from wxshot_core.geometry import Box
from wxshot_core.simulator.detect.capsule import Capsule
from wxshot_core.simulator.detect.pixels import sample
from wxshot_core.simulator.detect.shapes import NOTCHED, PLAIN, TABLET

# From the ring's centre up to the top: in a game, under a plain status bar, and under a notch.
_GAME, _PLAIN, _NOTCHED = (22.5, 31), (37, 46), (60, 84)
NEAREST_RIGHT, FARTHEST_RIGHT = 26.5, 35  # From the ring's centre to the right side.
_NARROWEST, _WIDEST_PHONE = 300, 450
# The widths of phones on their side and of tablets, by their height over their width.
_WIDE_DEVICES = {
    1 / NOTCHED: (760, 1000),
    1 / PLAIN: (530, 780),
    1 / TABLET: (960, 1400),
    TABLET: (720, 1060),
}

# Around the ring's centre: a plain status bar's battery, and the rows above and below that.
_BATTERY_ZONES = Box(2, -32, 14, -28), Box(2, -39, 14, -37), Box(2, -22, 14, -19)
_BATTERY_INK = 30  # Levels, under a modal.


def is_its_top(picture: Image, capsule: Capsule, top: int) -> bool:
    """Whether the phone with this capsule may begin at this row."""
    # The device bar is as far above a plain phone's capsule as a notched phone's top is.
    if _is_notched(capsule, top) and _has_plain_status_bar(picture, capsule):
        return False
    return any(least <= _rise(capsule, top) <= most for least, most in (_GAME, _PLAIN, _NOTCHED))


def is_its_width(capsule: Capsule, left: float, right: float) -> bool:
    """Whether the phone with this capsule may have these sides."""
    x, _, point = capsule
    widths = (_NARROWEST, _WIDEST_PHONE), *_WIDE_DEVICES.values()
    is_a_device = any(least <= (right - left) / point <= most for least, most in widths)
    return is_a_device and NEAREST_RIGHT <= (right - x) / point <= FARTHEST_RIGHT


def likely_ratios(capsule: Capsule, top: int, width: int) -> list[float]:
    """Height over width of the usual devices that are this wide, lowest first."""
    points = width / capsule.point
    if points <= _WIDEST_PHONE:
        return [NOTCHED if _is_notched(capsule, top) else PLAIN]
    return [ratio for ratio, (least, most) in _WIDE_DEVICES.items() if least <= points <= most]


def surely_inside(capsule: Capsule) -> int:
    """A column to the left of the capsule that even the narrowest phone covers."""
    return round(capsule.x - (_NARROWEST - FARTHEST_RIGHT) * capsule.point)


def _is_notched(capsule: Capsule, top: int) -> bool:
    return _rise(capsule, top) >= _NOTCHED[0]


def is_game(capsule: Capsule, top: int) -> bool:
    return _GAME[0] <= _rise(capsule, top) <= _GAME[1]


def is_cut_above(capsule: Capsule, top: int) -> bool:
    return _rise(capsule, top) < _GAME[0]


def _rise(capsule: Capsule, top: int) -> float:
    return (capsule.y - top) / capsule.point


def _has_plain_status_bar(picture: Image, capsule: Capsule) -> bool:
    x, y, point = capsule
    battery, *around = (
        sample(picture, Box(*(round(edge) for edge in np.array(zone) * point + (x, y, x, y))))
        for zone in _BATTERY_ZONES
    )
    return all(np.abs(battery - rows.mean()).mean() >= _BATTERY_INK for rows in around)
