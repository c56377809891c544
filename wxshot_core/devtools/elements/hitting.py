"""Where a finger lands. DevTools has no hit test: it touches whichever element it is given."""

from collections.abc import Sequence
from typing import NamedTuple

from wxshot_core.devtools.elements.node import Node
from wxshot_core.devtools.elements.reader import PageReader
from wxshot_core.geometry import Box

_OVERHANG = 40  # CSS pixels by which a badge or a close button may stick out of its parent
_MASK_SHARE = 0.9  # of the screen


class Point(NamedTuple):
    """In CSS pixels from the top left of the page."""

    x: int
    y: int

    def is_in(self, box: Box | None) -> bool:
        return bool(box and box.encloses(Box.at(self.x, self.y, 1, 1)))


class Landing(NamedTuple):
    node: Node
    point: Point | None


def landing_on(reader: PageReader, node: Node) -> Landing:
    """For a finger that aims at the middle of this element."""
    reader.expand(node)
    reader.locate([node])
    has_area = bool(node.box and node.box.area)
    point = _middle(node.box) if node.box and has_area else None
    if point and (inner := _innermost(reader, node.children, point)):
        return Landing(inner, point)
    # A component's host has no handlers of its own, and can be far wider than what it draws.
    if (node.is_component or not has_area) and (drawn := _drawn(reader, node.children)):
        return landing_on(reader, max(drawn, key=_area))
    return Landing(node, point)


def landing_at(reader: PageReader, point: Point) -> Landing | None:
    reader.expand(reader.root)
    layers = reader.fixed_layers()
    above = [one for one in layers if _level(reader, one) >= 0]
    node = _innermost(reader, above, point) or _innermost(reader, reader.root.children, point)
    return Landing(node, point) if node else None


def top_mask(reader: PageReader) -> Node | None:
    """What a dialog or a drawer lays over the whole screen."""
    least = _MASK_SHARE * reader.viewport.area if reader.viewport else 0
    large = [one for one in reader.fixed_layers() if least and _area(one) >= least]
    reader.locate(large)
    on_screen = [
        one for one in large if reader.viewport and _middle(reader.viewport).is_in(one.box)
    ]
    stacked = _frontmost_first(reader, on_screen)
    return next((one for one in stacked if _level(reader, one) > 0), None)


def is_under(reader: PageReader, node: Node, mask: Node) -> bool:
    """It is above if it is a part of the mask, or anything around it stands as high."""
    around = [node, *node.ancestors()][:-1]
    own = [one for one in around if one not in mask.ancestors()]
    if mask in around or not own:
        return False
    return max(_levels(reader, own)) < _level(reader, mask)


def _innermost(reader: PageReader, nodes: Sequence[Node], point: Point) -> Node | None:
    drawn = _drawn(reader, nodes)
    reader.locate(drawn)
    if holding := _frontmost_first(
        reader, [one for one in drawn if point.is_in(one.box)], lone=True
    ):
        return _innermost(reader, holding[0].children, point) or holding[0]
    overflowing = (one for one in reversed(drawn) if not one.box or point.is_in(_reach(one)))
    return next(
        filter(None, (_innermost(reader, one.children, point) for one in overflowing)), None
    )


def _drawn(reader: PageReader, nodes: Sequence[Node]) -> list[Node]:
    """These, but for one without an area, its children."""
    reader.measure(nodes)
    drawn = []
    for node in nodes:
        if not node.size or all(node.size):
            drawn.append(node)
        elif not node.is_sizeless or node.is_component:
            drawn += _drawn(reader, node.children)
    return drawn


def _frontmost_first(reader: PageReader, nodes: list[Node], lone: bool = False) -> list[Node]:
    """Without those that let a finger through. With `lone`, a single one is not asked."""
    if lone and len(nodes) < 2:
        return nodes
    rows = reader.link.read("Element.getStyles", nodes, "pointerEvents", "visibility", "position")
    solid = [
        (level, row["position"] not in (None, "static"), at)
        for at, (row, level) in enumerate(zip(rows, _levels(reader, nodes), strict=True))
        if row["pointerEvents"] != "none" and row["visibility"] != "hidden"
    ]
    return [nodes[at] for *_, at in sorted(solid, reverse=True)]


def _levels(reader: PageReader, nodes: Sequence[Node]) -> list[int]:
    new = [node for node in nodes if node.level is None]
    for node, row in zip(new, reader.link.read("Element.getStyles", new, "zIndex"), strict=True):
        text = str(row["zIndex"])
        node.level = int(text) if text.removeprefix("-").isdecimal() else 0
    return [node.level or 0 for node in nodes]


def _level(reader: PageReader, node: Node) -> int:
    return _levels(reader, [node])[0]


def _reach(node: Node) -> Box | None:
    if not node.box or not node.children or node.tag in ("scroll-view", "swiper"):
        return None
    left, top = node.box.left - _OVERHANG, node.box.top - _OVERHANG
    return Box.at(left, top, *(round(side) + 2 * _OVERHANG for side in node.extent))


def _middle(box: Box) -> Point:
    return Point((box.left + box.right) // 2, (box.top + box.bottom) // 2)


def _area(node: Node) -> float:
    return node.size[0] * node.size[1] if node.size else 0
