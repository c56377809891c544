"""Where one window stands among the others, and whether it can be drawing there."""

from __future__ import annotations

from typing import NamedTuple

from wxshot_core.desktop import cover
from wxshot_core.desktop.macos import window_server
from wxshot_core.desktop.macos.apps import RunningApp
from wxshot_core.desktop.macos.window_server import QuartzWindow
from wxshot_core.geometry import Box

_LARGEST_THUMBNAIL = 260
_MENU_BAR = 40  # with a notch; no window can be moved above it
_PEEP = 12  # clear of the window's round corner


class Visibility(NamedTuple):
    entry: QuartzWindow
    above: list[QuartzWindow]

    @classmethod
    def of(cls, number: int) -> Visibility | None:
        for listing in (window_server.on_screen, window_server.all_windows):
            entries = listing()
            for place, entry in enumerate(entries):
                if entry.number == number:
                    return cls(entry, [other for other in entries[:place] if other.is_on_screen])
        return None

    @property
    def is_thumbnail(self) -> bool:
        """Stage Manager lists a window in its strip with the size that it has there."""
        if max(self.entry.bounds.size) > _LARGEST_THUMBNAIL:
            return False
        return any(other.title for other in self.above) or not RunningApp(self.entry.pid).has_focus

    @property
    def is_live(self) -> bool:
        return (
            self.entry.is_on_screen
            and not self.is_thumbnail
            and not cover.is_out_of_sight(self.entry.bounds, self._covers(), _usable_screens())
        )

    def showing_middle(self) -> Box | None:
        """A part that is in view, away from its edges and round corners."""
        box = self.entry.bounds
        middle = Box.at(
            box.left + box.width // 4, box.top + box.height // 4, box.width // 2, box.height // 2
        )
        parts = [part for screen in _usable_screens() if (part := screen.intersection(middle))]
        return max(cover.gaps(parts, self._covers()), key=lambda gap: gap.area, default=None)

    def peeping_place(self) -> Box | None:
        """The nearest place where an edge would show, as beside the Dock. That wakes it."""
        box = self.entry.bounds
        # Its own monitor only: on another it could change scale, or Space.
        screen = cover.home_of(box, _usable_screens())
        places = [
            cover.moved_onto(box, gap, _PEEP, _PEEP)
            for gap in cover.gaps([screen], self._covers())
            if min(gap.size) >= _PEEP
        ]
        return min(
            (place for place in places if cover.home_of(place, _usable_screens()) == screen),
            key=lambda place: abs(place.left - box.left) + abs(place.top - box.top),
            default=None,
        )

    def _covers(self) -> list[Box]:
        return [other.bounds for other in self.above]


def _usable_screens() -> list[Box]:
    return [monitor._replace(top=monitor.top + _MENU_BAR) for monitor in window_server.monitors()]
