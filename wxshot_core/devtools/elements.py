"""Elements of the top page: querying them, through components too, and reading them."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from wxshot_core.devtools.automator import MiniProgram, Page, is_stale
from wxshot_core.devtools.channel import Message, Refused
from wxshot_core.geometry import Box
from wxshot_core.jsonc import as_list, as_number, as_object

PIERCE = ">>>"
FIELDS = ("input", "textarea")
CONTROLS = (*FIELDS, "button", "switch", "checkbox", "radio", "slider", "picker", "navigator")
_COMMON_TAGS = ", ".join(("view", "text", "label", "image", "scroll-view", *CONTROLS))
_BATCH = 50
_MAX_DEPTH = 8
_MAX_COMPONENTS = 500


class Element(NamedTuple):
    address: Message
    """The ids that each request about it carries."""
    tag: str
    hosts: tuple["Element", ...] = ()
    """The custom components that it is inside, outermost first."""
    text: str = ""
    size: tuple[float | None, float | None] = (None, None)

    @property
    def is_component(self) -> bool:
        return "nodeId" in self.address

    @property
    def is_hidden(self) -> bool:
        return self.size == (0, 0)


class ElementTree:
    """One look at a page. Its ids are not kept, since a recompile voids them."""

    def __init__(self, app: MiniProgram, page: Page) -> None:
        self.app, self.page = app, page
        self.complaint = ""
        """What DevTools had against the last query."""
        self.is_partial = False
        self._components_entered = 0

    def select(self, selector: str) -> list[Element]:
        first, *inner = (part.strip() for part in selector.split(PIERCE))
        found = self.query(first)
        for part in inner:
            found = [one for host in found[:_MAX_COMPONENTS] for one in self.query(part, host)]
        return found

    def query(
        self, selector: str, within: Element | None = None, or_first: bool = True
    ) -> list[Element]:
        """With `or_first`, settles for one match where DevTools cannot give all."""
        scope = within.address if within else {"pageId": self.page.id}
        domain = "Element" if within else "Page"
        by = "ByXpath" if selector.startswith(("/", "(/")) and not within else ""
        reply = self._try(f"{domain}.getElements{by}", selector, scope)
        entries = as_list(reply.get("elements"))
        if or_first and "unimplemented" in self.complaint:
            entries = [self._try(f"{domain}.getElement{by}", selector, scope)]
        hosts = within.hosts if within else ()
        if within and within.is_component:
            hosts += (within,)
        return [self._element(one, hosts) for one in map(as_object, entries) if "elementId" in one]

    def everything(self, within: Element | None = None) -> list[Element]:
        """In document order, without entering components. DevTools does not promise `*`."""
        for selector in ("*", _COMMON_TAGS) if within else ("*", "//*", _COMMON_TAGS):
            if found := self.query(selector, within, or_first=False):
                return found
        return []

    def deepen(self, elements: Sequence[Element]) -> Iterator[Element]:
        """Each element, and after each component all that is inside it."""
        for element in elements:
            yield element
            if not element.is_component:
                continue
            if len(element.hosts) < _MAX_DEPTH and self._components_entered < _MAX_COMPONENTS:
                self._components_entered += 1
                yield from self.deepen(self.everything(element))
            else:
                self.is_partial = True

    def read(self, elements: Sequence[Element]) -> Iterator[Element]:
        """Fills in text and size, a batch at a time, so that a caller can stop early."""
        names = ["innerText", "offsetWidth", "offsetHeight"]
        for start in range(0, len(elements), _BATCH):
            batch = elements[start : start + _BATCH]
            rows = self._values(batch, "Element.getDOMProperties", "properties", names)
            for element, row in zip(batch, rows, strict=True):
                size = as_number(row["offsetWidth"]), as_number(row["offsetHeight"])
                yield element._replace(text=tidy(str(row["innerText"] or "")), size=size)

    def attributes(self, elements: Sequence[Element], *names: str) -> list[dict[str, str]]:
        rows = self._values(elements, "Element.getAttributes", "attributes", names)
        return [{name: str(value or "") for name, value in row.items()} for row in rows]

    def boxes(self, elements: Sequence[Element]) -> list[Box | None]:
        """Of elements that have been `read`, in CSS pixels from the top of the page."""
        offsets = self.app.ask_each("Element.getOffset", (one.address for one in elements))
        return [
            to_box(offset.get("left"), offset.get("top"), *element.size)
            for element, offset in zip(elements, offsets, strict=True)
        ]

    def contain(self, pairs: Sequence[tuple[Element, Element]]) -> list[bool]:
        """Whether the first of each pair has the second as a descendant."""
        queries = ({"selector": inner.tag, **outer.address} for outer, inner in pairs)
        replies = self.app.ask_each("Element.getElements", queries)
        return [
            inner.address["elementId"]
            in (as_object(entry).get("elementId") for entry in as_list(reply.get("elements")))
            for (_, inner), reply in zip(pairs, replies, strict=True)
        ]

    def _values(
        self, elements: Sequence[Element], method: str, key: str, names: Sequence[str]
    ) -> list[dict[str, Any]]:
        replies = self.app.ask_each(method, ({"names": names, **one.address} for one in elements))
        return [dict(zip_longest(names, as_list(one.get(key))[: len(names)])) for one in replies]

    def _element(self, entry: Message, hosts: tuple[Element, ...]) -> Element:
        address = {"elementId": entry["elementId"], "pageId": self.page.id}
        address |= {name: entry[name] for name in ("nodeId", "videoId") if entry.get(name)}
        return Element(address, str(entry.get("tagName", "")).lower(), hosts)

    def _try(self, method: str, selector: str, scope: Message) -> Message:
        self.complaint = ""
        try:
            return self.app.ask(method, selector=selector, **scope)
        except Refused as refusal:
            if is_stale(refusal):
                raise
            if "no such element" not in refusal.reason:
                self.complaint = refusal.reason
            return {}


def tidy(text: str) -> str:
    return re.sub(r"\s+", " ", text).strip()


def to_box(*x_y_width_height: object) -> Box | None:
    numbers = [round(one) for one in map(as_number, x_y_width_height) if one is not None]
    return Box.at(*numbers) if len(numbers) == 4 else None
