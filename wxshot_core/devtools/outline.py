"""The elements of a page that are worth naming, and a selector for each."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise, takewhile

from wxshot_core.devtools.elements import CONTROLS, PIERCE, Element, ElementTree
from wxshot_core.geometry import Box
from wxshot_core.text import shorten

MAX_ELEMENTS = 3000
_SURVEYED = 600
_WORTH_NAMING = (*CONTROLS, "image", "scroll-view", "swiper")
_PLAIN_NAME = re.compile(r"-?[^\W\d][\w-]{0,59}")


def landmarks(tree: ElementTree, limit: int) -> list[Element]:
    """Visible controls, components and texts, in document order."""
    surveyed = list(islice(tree.deepen(tree.everything()), _SURVEYED + 1))
    shown = [one for one in tree.read(surveyed[:_SURVEYED]) if not one.is_hidden]
    texts = [one for one in shown if one.text]
    owners = {id(one) for one in innermost(tree, texts)}
    owners |= {id(one) for at, one in enumerate(texts) if _has_own_text(one, texts[at + 1 :])}
    found: list[Element] = []
    for one in shown:
        if one.tag in _WORTH_NAMING or one.is_component:
            keeps_text = id(one) in owners or one.tag in CONTROLS
            found.append(one if keeps_text else one._replace(text=""))
        elif id(one) in owners:
            is_caption = found and found[-1].tag in CONTROLS and one.text == found[-1].text
            if not is_caption:
                found.append(one)
    if len(surveyed) > _SURVEYED or len(found) > limit:
        tree.is_partial = True
    return found[:limit]


def innermost(tree: ElementTree, elements: Sequence[Element]) -> list[Element]:
    """Drops those whose text is a descendant's: a tap bubbles up to a handler, never down.

    The protocol names no parents, but in document order a descendant comes straight after.
    """
    if len(elements) < 2:
        return list(elements)
    boxes = tree.boxes(elements)
    # A component's content can be listed twice, from the page and from its host.
    last = {
        (one.text, box or at): at for at, (one, box) in enumerate(zip(elements, boxes, strict=True))
    }
    places = sorted(last.values())
    pairs = [(a, b) for a, b in pairwise(places) if elements[b].text in elements[a].text]
    wrappers = {a for a, b in pairs if _surrounds(boxes[a], boxes[b])}
    # A fixed or overflowing descendant lies outside its ancestor, so these have to be asked.
    doubtful = [(a, b) for a, b in pairs if a not in wrappers]
    answers = tree.contain([(elements[a], elements[b]) for a, b in doubtful])
    wrappers |= {a for (a, _), holds in zip(doubtful, answers, strict=True) if holds}
    return [elements[at] for at in places if at not in wrappers]


def describe(tree: ElementTree, elements: Sequence[Element]) -> list[dict[str, object]]:
    """A small row for each element that has been `read`."""
    named = list({id(one.address): one for e in elements for one in (*e.hosts, e)}.values())
    rows = tree.attributes(named, "id", "class", "placeholder")
    attributes = {id(one.address): row for one, row in zip(named, rows, strict=True)}
    described: list[dict[str, object]] = []
    for element, box in zip(elements, tree.boxes(elements), strict=True):
        path = (_name(one, attributes[id(one.address)]) for one in (*element.hosts, element))
        row = {
            "selector": f" {PIERCE} ".join(path),
            "text": shorten(element.text, 60),
            "placeholder": shorten(attributes[id(element.address)]["placeholder"], 60),
            "box": box and not element.is_hidden and box.as_region(),
            "hidden": element.is_hidden and not element.is_component,
        }
        described.append({key: value for key, value in row.items() if value})
    return described


def _surrounds(outer: Box | None, inner: Box | None) -> bool:
    if not (outer and inner):
        return False
    x, y = (inner.left + inner.right) // 2, (inner.top + inner.bottom) // 2
    return outer.encloses(Box.at(x, y, 1, 1))


def _has_own_text(element: Element, following: Sequence[Element]) -> bool:
    """As `<view>Total: <text>5</text></view>` has."""
    rest = element.text
    for other in takewhile(lambda other: other.text in element.text, following):
        rest = rest.replace(other.text, "", 1)
    return bool(rest.strip())


def _name(element: Element, attributes: dict[str, str]) -> str:
    if _PLAIN_NAME.fullmatch(attributes["id"]):
        return f"{element.tag}#{attributes['id']}"
    classes = filter(_PLAIN_NAME.fullmatch, attributes["class"].split())
    return ".".join([element.tag, *islice(classes, 2)])
