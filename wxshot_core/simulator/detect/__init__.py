"""Finds the phone's screen in a picture of DevTools. docs/detection.md explains the method."""

from typing import NamedTuple

from PIL.Image import Image

from wxshot_core.geometry import Box
from wxshot_core.simulator.detect.sides import find_sides
from wxshot_core.simulator.detect.surroundings import Surroundings, fills_its_box
from wxshot_core.simulator.detect.verdict import pick_phone

_SMALLEST_PICTURE = 100


class Detection(NamedTuple):
    box: Box
    clipped: bool
    """The panel, or the picture's border, cuts the phone off."""
    surroundings: Surroundings | None = None
    """What `still_holds` compares."""


def find_simulator(picture: Image) -> Detection | None:
    """The visible part of the phone's screen in an RGB picture, or None when unsure."""
    if min(picture.size) < _SMALLEST_PICTURE:
        return None
    phone = pick_phone(picture, find_sides(picture))
    if phone is None:
        return None
    return Detection(phone.box, phone.clipped, Surroundings.of(picture, phone.box))


def still_holds(picture: Image, earlier: Detection, share: float = 1) -> bool:
    """Whether the phone is exactly where it was, whatever its page shows now.

    With a lower `share`, something may hide the rest of each side.
    """
    box, _, before = earlier
    unchanged = before is not None and before.matches(Surroundings.of(picture, box), share)
    return unchanged and fills_its_box(picture, box)
