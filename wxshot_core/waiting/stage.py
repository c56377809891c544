"""Which saves a finished build or compile holds.

Both work alike: a save sets one off, and it reads the files as it begins. A save that comes while
it runs either interrupts it or gets another run afterwards, and from outside the two look the same
until that other run does or does not come.
"""

from collections.abc import Iterable
from typing import NamedTuple

TOGETHER_SECONDS = 0.1  # a tool's saves of several files, which nothing begins between


class Unconfirmed(NamedTuple):
    holds: float
    at: float


class Stage:
    def __init__(self) -> None:
        self.holds = 0.0
        """Every save up to this moment is in a finished run."""
        self.unconfirmed: Unconfirmed | None = None
        """What the last run held if no other follows it, and when that will be known."""
        self._last_end = 0.0

    def beginning(self, saves: Iterable[float], end: float, longest: float) -> float:
        """The earliest that a run which ended then can have read its files."""
        start = max(self.holds, end - longest)
        first = min((save for save in saves if start < save <= end), default=None)
        if first is None:
            return start
        return min(end, max(first + TOGETHER_SECONDS, self._last_end))

    def finish(self, saves: Iterable[float], began: float, end: float, known_at: float) -> None:
        """Saves between `began` and `end` count at `known_at`, unless another run begins."""
        self.holds, self._last_end = max(self.holds, began), end
        is_in_doubt = any(self.holds < save <= end for save in saves)
        self.unconfirmed = Unconfirmed(end, known_at) if is_in_doubt else None

    def begin(self) -> None:
        self.unconfirmed = None

    def confirm(self, now: float) -> bool:
        if not (self.unconfirmed and now >= self.unconfirmed.at):
            return False
        self.holds, self.unconfirmed = max(self.holds, self.unconfirmed.holds), None
        return True
