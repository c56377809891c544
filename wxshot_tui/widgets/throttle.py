"""Limits how often a widget redraws, so that a burst of changes never queues up."""

import asyncio
import time
from collections.abc import Callable

from textual.widget import Widget


class Throttle:
    """Calling it runs `work` soon, at most `rate` times a second. The last call always counts."""

    def __init__(self, owner: Widget, work: Callable[[], None], rate: float) -> None:
        self._owner, self._work, self._period = owner, work, 1 / rate
        self._ran = 0.0
        self._due = False

    def __call__(self) -> None:
        if self._due:
            return
        self._due = True
        wait = self._ran + self._period - time.monotonic()
        # Not `set_timer`, which skips a tick that is already late and so may never fire.
        asyncio.get_running_loop().call_later(wait, self._owner.call_later, self._run)

    def _run(self) -> None:
        self._due, self._ran = False, time.monotonic()
        self._work()
