"""The one element that a selector, a text and an index mean."""

import difflib
import unicodedata
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from wxshot_core.devtools.elements import FIELDS, PIERCE, Element, ElementTree
from wxshot_core.devtools.outline import MAX_ELEMENTS, describe, innermost, landmarks
from wxshot_core.errors import WxshotError
from wxshot_core.text import quoted

_LARGE_PAGE = 400
_MAX_MATCHES = 300
_MAX_SUGGESTIONS = 12


class ElementQuery(NamedTuple):
    selector: str = ""
    text: str = ""
    place: int = 0
    """Which of several matches."""

    def checked(self) -> "ElementQuery":
        if self.selector and not all(part.strip() for part in self.selector.split(PIERCE)):
            raise WxshotError(
                "bad_argument",
                f"selector {quoted(self.selector)} has an empty part.",
                "Write it as `host >>> inner`, such as `my-card >>> .buy`.",
            )
        if self.place < 0:
            raise WxshotError("bad_argument", "index is negative.", "The first match is 0.")
        return self

    def __str__(self) -> str:
        parts = (("selector", self.selector), ("text", self.text))
        return " and ".join(f"{name} {quoted(value)}" for name, value in parts if value)


def matches(tree: ElementTree, wanted: ElementQuery) -> list[Element]:
    """Visible matches in document order, at least to one past `wanted.place`."""
    if not wanted.selector:
        return _with_text(tree, _text_candidates(tree, wanted.text), wanted.text)
    selected = tree.select(wanted.selector)
    if not wanted.text:
        # A component with `display: contents` has no size of its own.
        shown = (one for one in tree.read(selected) if one.is_component or not one.is_hidden)
        return list(islice(shown, wanted.place + 2))
    return _with_text(tree, list(tree.deepen(selected)), wanted.text)


def is_exact(element: Element, text: str) -> bool:
    return _fold(element.text) == _fold(text)


def fields_within(tree: ElementTree, element: Element) -> list[Element]:
    if element.tag in FIELDS:
        return [element]
    return [one for one in tree.deepen(tree.everything(element)) if one.tag in FIELDS]


def fields_prompting(tree: ElementTree, text: str) -> list[Element]:
    """Visible fields by their placeholder, which is all the text that they show."""
    fields = [one for one in tree.deepen(tree.everything()) if one.tag in FIELDS]
    shown = [one for one in tree.read(fields[:_MAX_MATCHES]) if not one.is_hidden]
    prompts = [_fold(row["placeholder"]) for row in tree.attributes(shown, "placeholder")]
    return [one for one, prompt in zip(shown, prompts, strict=True) if prompt == _fold(text)]


def not_found(tree: ElementTree, wanted: ElementQuery, count: int) -> WxshotError:
    message = f"Nothing on {tree.page.route} matches {wanted}."
    if count:
        message = f"index is {wanted.place}, but only {count} match {wanted}."
    elif tree.complaint:
        message += f" DevTools said: {tree.complaint}"
    elif tree.is_partial:
        message += " The page is too large to search whole; narrow it with a selector."
    tree = ElementTree(tree.app, tree.page)
    sought = _fold(wanted.text or wanted.selector)

    def likeness(row: dict[str, object]) -> float:
        words = (str(row.get(key, "")) for key in ("text", "placeholder", "selector"))
        folded = [_fold(word) for word in words if word]
        return max(
            (sought in word) + difflib.SequenceMatcher(None, sought[:100], word).ratio()
            for word in folded
        )

    rows = sorted(describe(tree, landmarks(tree, 150)), key=likeness, reverse=True)
    plain = (tuple(item for item in row.items() if item[0] != "box") for row in rows)
    nearest = [dict(items) for items in dict.fromkeys(plain)][:_MAX_SUGGESTIONS]
    named = ", ".join(
        f"{row['selector']} {quoted(str(row['text']))}" if "text" in row else str(row["selector"])
        for row in nearest[:5]
    )
    hint = f"The page has {named}." if nearest else "No element could be listed."
    hint += " Inside a custom component, use `host >>> inner`."
    return WxshotError("element_not_found", message, hint, {"elements": nearest})


def xpath_literal(text: str) -> str:
    """XPath 1.0 has no escapes: a text with both quotes has to be joined from pieces."""
    if '"' not in text:
        return f'"{text}"'
    if "'" not in text:
        return f"'{text}'"
    return "concat(" + ", '\"', ".join(f'"{piece}"' for piece in text.split('"')) + ")"


def _text_candidates(tree: ElementTree, text: str) -> list[Element]:
    """Reading every element works on any DevTools, but costs a request each."""
    elements = tree.everything()
    if len(elements) > _LARGE_PAGE:
        owners = tree.query(f"//*[contains(text(), {xpath_literal(text.strip())})]", or_first=False)
        tree.complaint = ""
        if any(not one.is_hidden for one in tree.read(owners[:_MAX_MATCHES])):
            elements = owners + [one for one in elements if one.is_component]
    return list(islice(tree.deepen(elements), MAX_ELEMENTS + 1))


def _with_text(tree: ElementTree, elements: Sequence[Element], text: str) -> list[Element]:
    """Those that show exactly this text or, if there are none, those that hold it."""
    if len(elements) > MAX_ELEMENTS:
        tree.is_partial = True
    shown = [one for one in tree.read(elements[:MAX_ELEMENTS]) if not one.is_hidden]
    sought = _fold(text)
    holding = [one for one in shown if sought in _fold(one.text)]
    exact = [one for one in holding if one.text == text.strip()]
    alike = [one for one in holding if is_exact(one, text)]
    return innermost(tree, (exact or alike or holding)[:_MAX_MATCHES])


def _fold(text: str) -> str:
    """Ignores case, width and spaces: Chinese buttons often space their characters out."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())
