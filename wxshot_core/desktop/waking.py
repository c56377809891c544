"""The first trustworthy frame of a window that had stopped drawing."""

import time
from collections.abc import Callable

from PIL.Image import Image

from wxshot_core.imaging.differences import is_blank
from wxshot_core.job import Deadline

# A woken Chromium shows blank grey, then sometimes its old frame for about 50 ms, so two
# equal frames prove nothing until this much time has passed.
OLD_FRAME_SECONDS = 0.2
ANIMATION_SECONDS = 1.0
BLANK_SECONDS = 2.0
POLL_SECONDS = 0.06


def first_live_frame(read: Callable[[], Image], deadline: Deadline) -> Image:
    """Call right after waking or restoring. The frame is blank only if nothing else ever came."""
    woken = time.monotonic()
    drawn: float | None = None
    previous = None
    while True:
        frame, now = read(), time.monotonic()
        if is_blank(frame):
            drawn = None
            if now - woken > BLANK_SECONDS:
                return frame
        else:
            drawn = drawn or now
            steady = now - drawn >= OLD_FRAME_SECONDS and frame == previous
            if steady or now - drawn > ANIMATION_SECONDS:
                return frame
        previous = frame
        deadline.sleep(POLL_SECONDS)
