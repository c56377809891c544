"""Tells a new page from a caret's blink, the clock's tick and the blank frame of a reload."""

from typing import NamedTuple

from PIL.Image import Image

from wxshot_core.geometry import Box
from wxshot_core.imaging.differences import difference_box, is_blank


class ChangeDetector(NamedTuple):
    """Looks at the phone where its place is known, since the editor shows an edit first."""

    phone: Box | None = None

    def view(self, picture: Image) -> Image:
        """The part to judge, from a window picture or from one that is already that part."""
        return (
            picture.crop(self.phone) if self.phone and picture.size != self.phone.size else picture
        )

    def differs(self, before: Image, after: Image) -> bool:
        box = difference_box(before, after)
        if box and box.top < (status_bar := self._status_bar()) and before.size == after.size:
            bar, rest = (0, 0, after.width, status_bar), (0, status_bar, *after.size)
            in_bar = difference_box(before.crop(bar), after.crop(bar))
            if in_bar and in_bar.width > after.width / 5:  # wider than the clock
                return True
            box = difference_box(before.crop(rest), after.crop(rest))
        return box is not None and not _is_caret(box)

    def is_reloading(self, before: Image, after: Image) -> bool:
        """Whether `after` is an empty page where `before` was not."""
        if is_blank(after):
            return not is_blank(before) or before == after
        if self.phone:
            # The navigation bar and the tab bar stay up during a reload.
            unit, (width, height) = min(after.size), after.size
            top = self._status_bar() + unit // 8
            page: Box | None = Box(unit // 25, top, width - unit // 25, height - unit // 4)
        else:
            page = difference_box(before, after)
        if page is None or min(page.size) < min(after.size) / 5:
            return False
        return is_blank(after.crop(page)) and not is_blank(before.crop(page))

    def _status_bar(self) -> int:
        """47 points of 390 on a phone with a notch, and 20 of 375 on one without."""
        if self.phone is None:
            return 0
        width, height = self.phone.size
        return min(height, round(min(width, height) * (0.12 if height > 1.9 * width else 0.055)))


def _is_caret(box: Box) -> bool:
    return box.width <= 5 and 5 * box.width <= box.height <= 100
