"""One drag, from press to release."""

from wxshot_core.geometry import Box
from wxshot_tui.model.handles import (
    AXES,
    EDGES,
    Edge,
    Handle,
    Point,
    clamp,
    from_spans,
    handle_at,
    nudged,
    span,
)
from wxshot_tui.model.selection import Mark, Selection
from wxshot_tui.model.snapping import Snapper


def handle_under(selection: Selection, point: Point, reach: Point) -> Handle:
    """Nothing where a drag would draw anew, as it does in a box that has no room to move."""
    handle = handle_at(selection.box, point, reach) if selection.is_marked else ()
    return () if handle == EDGES and selection.box.size == selection.size else handle


class Drag:
    """Each position is worked out from the press, so snapping never accumulates."""

    def __init__(self, selection: Selection, start: Point, reach: Point) -> None:
        self._selection = selection
        self._start = start
        self._before = selection.mark
        self._held = handle_under(selection, start, reach)
        selection.handle = self._held or selection.handle

    def move(self, point: Point, snapper: Snapper | None = None) -> None:
        if self._held == EDGES:
            box, handle = self._carried(point, snapper), EDGES
        else:
            box, handle = self._stretched(point, snapper)
        if box == self._before.box or (point == self._start and not self._held):
            self._selection.mark = self._before
        elif box.area:
            self._selection.mark, self._selection.handle = Mark(box, "hand"), handle

    def finish(self) -> None:
        self._selection.record(self._before)

    def cancel(self) -> None:
        self._selection.mark = self._before

    def _carried(self, point: Point, snapper: Snapper | None) -> Box:
        size = self._selection.size
        by = [round(now - then) for now, then in zip(point, self._start, strict=True)]
        box = nudged(self._before.box, EDGES, (by[0], by[1]), size)
        pull = [0, 0]
        for axis in (0, 1):
            if snapper and by[axis]:
                along = span(box, 1 - axis)
                snaps = [(snapper.near(axis, edge, along), edge) for edge in span(box, axis)]
                pulls = [(snap.score, snap.position - edge) for snap, edge in snaps if snap]
                _, pull[axis] = max(pulls, default=(0, 0))
        return nudged(box, EDGES, (pull[0], pull[1]), size)

    def _stretched(self, point: Point, snapper: Snapper | None) -> tuple[Box, Handle]:
        ends = [self._ends(axis, point) for axis in (0, 1)]
        spans: list[tuple[int, int]] = []
        handle: list[Edge] = []
        for axis, (anchor, tip) in enumerate(ends):
            if snapper:
                along = min(ends[1 - axis]), max(ends[1 - axis])
                if self._follows(axis, point) and (snap := snapper.near(axis, tip, along)):
                    tip = snap.position
                if not self._held and (snap := snapper.near(axis, anchor, along)):
                    anchor = snap.position
            spans.append((min(anchor, tip), max(anchor, tip)))
            if self._holds(axis):  # past its opposite, an edge becomes that one
                handle.append(AXES[axis][tip > anchor])
        return from_spans(*spans), tuple(handle)

    def _ends(self, axis: int, point: Point) -> tuple[int, int]:
        """Along one axis: the end that stays, and the end that may follow the pointer."""
        limit = self._selection.size[axis]
        low, high = span(self._before.box, axis)
        anchor, tip = (high, low) if AXES[axis][0] in self._held else (low, high)
        if not self._held:
            anchor = clamp(round(self._start[axis]), 0, limit)
        return anchor, clamp(round(point[axis]), 0, limit) if self._follows(axis, point) else tip

    def _holds(self, axis: int) -> bool:
        return not self._held or any(edge in self._held for edge in AXES[axis])

    def _follows(self, axis: int, point: Point) -> bool:
        """A corner pulled straight sideways keeps its height to the pixel."""
        return not self._held or (self._holds(axis) and point[axis] != self._start[axis])
