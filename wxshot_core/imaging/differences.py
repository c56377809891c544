"""Where two pictures differ, and whether one shows anything."""

from PIL import ImageChops
from PIL.Image import Image

from wxshot_core.geometry import Box

_GREY_SPREAD = 12  # a colour profile tints a grey by a few levels


def difference_box(before: Image, after: Image) -> Box | None:
    if before.size != after.size:
        return Box(0, 0, *after.size)
    box = ImageChops.difference(before, after).getbbox()
    return Box(*box) if box else None


def is_blank(picture: Image) -> bool:
    """Flat black, white or grey, as a surface is before anything is drawn on it."""
    if picture.getcolors(1) is None:  # stops at the first pixel of a second colour
        return False
    channels = picture.crop((0, 0, 1, 1)).tobytes()
    return max(channels) - min(channels) <= _GREY_SPREAD
