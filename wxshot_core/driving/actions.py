"""Tap, input and scroll. Each looks for its element as often as it must, and acts once."""

import re
from collections.abc import Callable
from itertools import compress
from typing import NamedTuple

from wxshot_core.devtools import finding
from wxshot_core.devtools.automator import MiniProgram, Page
from wxshot_core.devtools.channel import Refused, Unanswered
from wxshot_core.devtools.elements import FIELDS, Element, ElementTree
from wxshot_core.devtools.finding import ElementQuery
from wxshot_core.devtools.scrolling import AutomatorScroller, settle
from wxshot_core.driving import navigation
from wxshot_core.errors import WxshotError
from wxshot_core.jsonc import as_number
from wxshot_core.log import tolerating
from wxshot_core.project.routes import Routes
from wxshot_core.text import quoted, shorten

MODAL_BUTTONS = {"modal:confirm": "confirmModal", "modal:cancel": "cancelModal"}
WAIT_FOR_SECONDS = 10.0
_SELECTOR = re.compile(r"[.#/(\[a-z].*")
_APPEAR_SECONDS = 2.5
_EXACT_SECONDS = 0.6
_EFFECT_SECONDS = 0.8
_NEW_PAGE_SECONDS = 1.5
_HEADROOM = 100  # keeps an element that is scrolled to clear of a fixed header


class ActionReport(NamedTuple):
    what: str
    """The result's `done`: what happened, in a few words."""
    notes: list[str]
    shows_within: float
    """For how many seconds a picture that has not changed may still be an old one."""
    may_load: bool = True
    """Whether a page that shows little afterwards may be loading."""
    scroll_top: int | None = None


def navigate(app: MiniProgram, routes: Routes, url: str, mode: str) -> ActionReport:
    left = app.route
    notes = navigation.navigate(app, routes, url, mode)
    return ActionReport(f"opened {app.route}", notes, _NEW_PAGE_SECONDS if app.route != left else 0)


def tap(app: MiniProgram, routes: Routes, wanted: ElementQuery) -> ActionReport:
    if button := MODAL_BUTTONS.get(wanted.selector):
        app.act("tap", app.send("Tool.native", {"method": button, "data": None}))
        return ActionReport(f"tapped {wanted.selector}", [], _EFFECT_SECONDS)

    def tap_element(tree: ElementTree, element: Element, notes: list[str]) -> ActionReport:
        if element.tag == "switch":
            _call(app, "tap", element, "switch.tap")
        else:
            app.act("tap", app.send("Element.tap", element.address))
        return ActionReport(f"tapped {_label(element)}", notes, _EFFECT_SECONDS)

    # The tab bar is native, so it is not among the page's elements.
    tabs = {label: route for route, label in routes.tabs.items() if app.route in routes.tabs}
    if not wanted.selector and (tab := tabs.get(wanted.text.strip())):
        on_page = app.on_top_page(lambda page: finding.matches(ElementTree(app, page), wanted))
        if wanted.place == sum(one.text == wanted.text.strip() for one in on_page):
            return navigate(app, routes, tab, "auto")
    return _with_element(app, wanted, tap_element)


def enter_text(app: MiniProgram, routes: Routes, wanted: ElementQuery, text: str) -> ActionReport:
    selector = wanted.selector

    def fill(tree: ElementTree, element: Element, notes: list[str]) -> ActionReport:
        fields = finding.fields_within(tree, element)
        if len(fields) != 1:
            raise WxshotError(
                "bad_argument",
                f"{quoted(selector)} is a {element.tag} with {len(fields)} text fields in it.",
                f"Name one {' or '.join(FIELDS)}; miniprogram_inspect lists them.",
            )
        _call(app, "input", fields[0], f"{fields[0].tag}.input", text)
        return ActionReport(
            f"{'filled' if text else 'cleared'} {fields[0].tag}", notes, _EFFECT_SECONDS
        )

    def find(tree: ElementTree, wanted: ElementQuery) -> list[Element]:
        return finding.matches(tree, wanted) or finding.fields_prompting(tree, selector)

    return _with_element(app, wanted, fill, find)


def scroll(app: MiniProgram, routes: Routes, wanted: ElementQuery, top: int) -> ActionReport:
    selector = wanted.selector

    def scrolled(what: str, reached: float | None, notes: list[str]) -> ActionReport:
        if reached is None:
            return ActionReport(f"scrolled {what}", notes, _EFFECT_SECONDS, False)
        if reached < top - 1:
            end = f"That is the end: {what} scrolls no further than {reached:.0f}."
            if not reached and not selector:
                end += " If its list is a scroll-view, give that as selector."
            notes = [*notes, end]
        return ActionReport(f"scrolled {what}", notes, _EFFECT_SECONDS, False, round(reached))

    def scroll_page(page: Page, target: float, notes: list[str]) -> ActionReport:
        reached = AutomatorScroller(app, page).scroll_to(target)
        return scrolled("the page", reached, notes)

    def scroll_element(tree: ElementTree, element: Element, notes: list[str]) -> ActionReport:
        if element.tag == "scroll-view":
            return scroll_view(element, top, notes)
        if top:
            raise WxshotError(
                "bad_argument",
                f"{quoted(selector)} is a {element.tag}, not a scroll-view.",
                "Leave out selector to scroll the page, or top to bring this into view.",
            )
        views = tree.query("scroll-view", element.hosts[-1] if element.hosts else None)
        holds = tree.contain([(view, element) for view in views])
        if view := next(compress(reversed(views), reversed(holds)), None):
            return scroll_view(view, offset(element) - offset(view) + (position(view) or 0), notes)
        return scroll_page(tree.page, max(0, offset(element) - _HEADROOM), notes)

    def offset(element: Element) -> float:
        return as_number(app.ask("Element.getOffset", **element.address).get("top")) or 0

    def position(view: Element) -> float | None:
        params = {"functionName": "scroll-view.scrollTop", "args": [], **view.address}
        return as_number(app.reply(app.send("Element.callFunction", params)).get("result"))

    def scroll_view(view: Element, target: float, notes: list[str]) -> ActionReport:
        _call(app, "scroll", view, "scroll-view.scrollTo", 0, round(target))
        reached = None
        with tolerating("Following the scroll", Refused, Unanswered):
            reached = settle(lambda: position(view), round(target), app.deadline)
        return scrolled("the scroll-view", reached, notes)

    if selector:
        return _with_element(app, wanted, scroll_element)
    return app.on_top_page(lambda page: scroll_page(page, top, []))


def await_element(app: MiniProgram, wanted: str) -> bool:
    """Whether a visible element with this text, or that this selector matches, came in time."""
    queries = [ElementQuery(text=wanted)]
    if _SELECTOR.fullmatch(wanted):
        queries.insert(0, ElementQuery(wanted))

    def is_there(page: Page) -> bool:
        return any(finding.matches(ElementTree(app, page), query) for query in queries)

    app.deadline.extend(WAIT_FOR_SECONDS + _APPEAR_SECONDS)
    return bool(app.deadline.within(WAIT_FOR_SECONDS).until(lambda: app.on_top_page(is_there), 0.1))


def _with_element(
    app: MiniProgram,
    wanted: ElementQuery,
    act: Callable[[ElementTree, Element, list[str]], ActionReport],
    find: Callable[[ElementTree, ElementQuery], list[Element]] = finding.matches,
) -> ActionReport:
    """`act` runs again only if it was not sent or found no element, so it cannot count twice."""
    appearing, for_exact = app.deadline.within(_APPEAR_SECONDS), app.deadline.within(_EXACT_SECONDS)

    def attempt(page: Page) -> ActionReport | None:
        tree, is_last = ElementTree(app, page), not appearing.remaining
        found, notes = find(tree, wanted), []
        if is_last and not (found or wanted.text):
            found = tree.select(wanted.selector)
            notes = ["The element has no size, so a user could not have reached it."]
        if wanted.place >= len(found):
            if not is_last:
                return None
            raise finding.not_found(tree, wanted, len(found))
        if wanted.text and not finding.is_exact(found[wanted.place], wanted.text):
            if for_exact.remaining and not is_last:  # "Delete" may yet appear beside "Delete all"
                return None
            notes.append(f"{quoted(wanted.text)} is only a part of this element's text.")
        if len(found) > 1 and not wanted.place:
            notes.append(f"Several elements match {wanted}; this was the first.")
        try:
            return act(tree, found[wanted.place], notes)
        except Refused as refusal:  # a render has replaced the element
            if "no such element" in refusal.reason and not is_last:
                return None
            raise

    try:
        while not (done := app.on_top_page(attempt)):
            app.deadline.sleep(0.1)
    except Unanswered as error:
        raise WxshotError(
            "timeout",
            f"{error.message} Nothing was done.",
            "Page queries hang in some DevTools versions, such as 2.01.2510290, and on Skyline "
            "pages. Update or restart DevTools; navigating, page scrolling, data and pictures "
            "work without them.",
        ) from None
    return done


def _call(app: MiniProgram, what: str, element: Element, function: str, *arguments: object) -> None:
    params = {"functionName": function, "args": arguments, **element.address}
    app.act(what, app.send("Element.callFunction", params))


def _label(element: Element) -> str:
    return f"{element.tag} {quoted(shorten(element.text, 40))}" if element.text else element.tag
