"""A handle is the set of edges that move together: one, the two of a corner, or all four."""

from typing import Literal

from wxshot_core.geometry import Box

Edge = Literal["left", "right", "top", "bottom"]
Handle = tuple[Edge, ...]
Point = tuple[float, float]

EDGES: Handle = ("left", "right", "top", "bottom")
AXES: tuple[tuple[Edge, Edge], ...] = (("left", "right"), ("top", "bottom"))
_TAB_ORDER: list[Handle] = [EDGES, *((edge,) for edge in EDGES)]


def span(box: Box, axis: int) -> tuple[int, int]:
    return box[axis], box[axis + 2]


def from_spans(across: tuple[int, int], down: tuple[int, int]) -> Box:
    return Box(across[0], down[0], across[1], down[1])


def clamp(value: int, lowest: int, highest: int) -> int:
    return max(lowest, min(value, highest))


def next_handle(handle: Handle, step: int) -> Handle:
    position = _TAB_ORDER.index(handle if handle in _TAB_ORDER else handle[:1])
    return _TAB_ORDER[(position + step) % len(_TAB_ORDER)]


def handle_at(box: Box, point: Point, reach: Point) -> Handle:
    """What a press there takes hold of; nothing if it is outside."""
    held: list[Edge] = []
    for axis, edges in enumerate(AXES):
        (low, high), at = span(box, axis), point[axis]
        if not low - reach[axis] <= at <= high + reach[axis]:
            return ()
        # The middle of even a small box is left for moving it.
        inward = min(reach[axis], (high - low) / 4)
        if at <= low + inward:
            held.append(edges[0])
        elif at >= high - inward:
            held.append(edges[1])
    return tuple(held) or EDGES


def nudged(box: Box, handle: Handle, by: tuple[int, int], size: tuple[int, int]) -> Box:
    """Stops at the picture's border, and before an edge would meet its opposite."""
    spans = []
    for axis, (first, second) in enumerate(AXES):
        (low, high), step = span(box, axis), by[axis]
        if handle == EDGES:
            step = clamp(step, -low, size[axis] - high)
            low, high = low + step, high + step
        elif first in handle:
            low = clamp(low + step, 0, high - 1)
        elif second in handle:
            high = clamp(high + step, low + 1, size[axis])
        spans.append((low, high))
    return from_spans(*spans)
