"""Taps, long presses and swipes: on an element, at a point of a picture, or on a native button."""

import re
from typing import NamedTuple

from wxshot_core.devtools.elements import finding
from wxshot_core.devtools.elements.finding import ElementQuery
from wxshot_core.devtools.elements.hitting import Landing, Point, landing_at, landing_on
from wxshot_core.devtools.elements.naming import selector_of
from wxshot_core.devtools.elements.node import CONTROLS, Node
from wxshot_core.devtools.elements.opening import PageQueriesHang
from wxshot_core.devtools.elements.reader import PageReader
from wxshot_core.driving import dialogs
from wxshot_core.driving.live_app import ActionReport, LiveApp
from wxshot_core.driving.navigation import navigate
from wxshot_core.driving.points import PicturePoint, on_screen
from wxshot_core.driving.reaching import require_attached, with_element
from wxshot_core.errors import WxshotError
from wxshot_core.log import tolerating

_SWIPES = {"swipe_left": (-1, 0), "swipe_right": (1, 0), "swipe_up": (0, -1), "swipe_down": (0, 1)}
GESTURES = ("tap", "long_press", *_SWIPES)
_PRESS_SECONDS = 0.45  # WeChat takes 0.35 s for a long press
_SWIPE_PIXELS, _SWIPE_STEPS, _STEP_SECONDS = 200, 8, 0.015
_DISABLED_CLASS = re.compile(r"\bdisabled(?!\S)")
_LOOKS_DISABLED = "Its class says that it is disabled, so the tap may have done nothing."


class Touch(NamedTuple):
    wanted: ElementQuery
    point: PicturePoint | None = None
    gesture: str = "tap"
    choice: str = ""
    """For the action sheet that it opens."""


def tap(app: LiveApp, touch: Touch) -> ActionReport:
    if not touch.choice:
        return _tap(app, touch)
    notes: list[str] = []
    with dialogs.choosing(app, touch.choice, notes):
        report = _tap(app, touch)
    return report._replace(notes=report.notes + notes)


def _tap(app: LiveApp, touch: Touch) -> ActionReport:
    wanted = touch.wanted
    native = wanted.selector or (wanted.text and dialogs.modal_button(app, wanted.text))
    if native in dialogs.NATIVE_BUTTONS:
        return dialogs.press(app, native)
    dialogs.require_no_modal(app)
    if touch.point:
        return _at_point(app, touch.point, touch.gesture)
    if touch.gesture == "tap" and (tab := _tab_meant(app, wanted)):
        return navigate(app, tab, "auto")

    def on_element(reader: PageReader, node: Node) -> ActionReport:
        return _perform(reader, landing_on(reader, node), touch.gesture, node)

    return with_element(app, wanted, on_element, _by_text_or_prompt)


def _by_text_or_prompt(reader: PageReader, wanted: ElementQuery) -> list[Node]:
    found = finding.matches(reader, wanted)
    return found or ([] if wanted.selector else finding.fields_prompting(reader, wanted.text))


def _tab_meant(app: LiveApp, wanted: ElementQuery) -> str | None:
    """A native tab bar is not among the elements, and comes after all of them."""
    if wanted.selector or app.program.route not in app.routes.tabs:
        return None
    label = wanted.text.strip()
    if not (tab := {text: route for route, text in app.tabs().items()}.get(label)):
        return None
    on_page: list[Node] = []
    with tolerating("Looking for a tab's label on the page", PageQueriesHang):
        on_page = app.on_page(lambda reader: finding.matches(reader, wanted))
    return tab if wanted.place == sum(one.text == label for one in on_page) else None


def _at_point(app: LiveApp, point: PicturePoint, gesture: str) -> ActionReport:
    place = on_screen(app, point)
    tabs = [*app.routes.tabs] if app.program.route in app.routes.tabs else []
    is_below = place.y >= place.window_height and not place.is_scrolled
    if is_below and tabs and not app.routes.has_custom_tabs:
        return navigate(app, tabs[int(len(tabs) * place.x / place.window_width)], "auto")
    if place.y < 0:
        hint = 'For the back button, give selector="nav:back".'
        raise WxshotError("element_not_found", "The point is in the navigation bar.", hint)

    def at_point(reader: PageReader) -> ActionReport:
        view = reader.viewport
        dx, dy = view[:2] if view and not place.is_scrolled else (0, 0)
        if not (landing := landing_at(reader, Point(round(place.x) + dx, round(place.y) + dy))):
            hint = "The point is in pixels of the last picture's width and height."
            raise WxshotError("element_not_found", "No element is at that point.", hint)
        return _perform(reader, landing, gesture, landing.node)

    report = app.on_page(at_point)
    return report._replace(notes=place.notes + report.notes)


def _perform(reader: PageReader, landing: Landing, gesture: str, named: Node) -> ActionReport:
    link, node = reader.link, landing.node
    require_attached(reader, node)
    label = _name(reader, named)
    if node.text != named.text:  # it may have a handler of its own, as a card's button has
        label += f", on its {_name(reader, node)}"
    if gesture == "long_press":
        _drag(reader, landing, [(0, 0)], _PRESS_SECONDS)
        return ActionReport(f"long-pressed {label}", [])
    if gesture in _SWIPES:
        dx, dy = _SWIPES[gesture]
        steps = (_SWIPE_PIXELS * step // _SWIPE_STEPS for step in range(_SWIPE_STEPS + 1))
        _drag(reader, landing, [(dx * step, dy * step) for step in steps], _STEP_SECONDS)
        notes = ["A swipe reaches the app's own handlers. To scroll, use miniprogram_scroll."]
        return ActionReport(f"swiped {label}", notes if dy else [])
    if picker := node.within("picker"):
        hint = f'Set it with miniprogram_input(selector="{selector_of(reader, picker)}", text=…).'
        raise WxshotError("bad_argument", "That is a picker, whose popup cannot be driven.", hint)
    control = node.within(*CONTROLS)
    if control and link.read("Element.getProperties", [control], "disabled")[0]["disabled"]:
        message = f"The {control.label} is disabled, so a user could not tap it."
        raise WxshotError("bad_argument", message, "Do first whatever enables it.")
    if switch := node.within("switch"):
        link.call("tap", switch, "switch.tap")
    else:
        link.act("tap", "Element.tap", node)
    classes = (one.attributes.get("class", "") for one in node.lineage())
    looks_disabled = any(map(_DISABLED_CLASS.search, classes))
    return ActionReport(f"tapped {label}", [_LOOKS_DISABLED] if looks_disabled else [])


def _name(reader: PageReader, node: Node) -> str:
    return node.label if node.text else selector_of(reader, node)


def _drag(reader: PageReader, landing: Landing, path: list[tuple[int, int]], pause: float) -> None:
    """`path` is from the landing point."""
    link, (x, y) = reader.link, landing.point or Point(0, 0)
    left, top = reader.viewport[:2] if reader.viewport else (0, 0)

    def send(phase: str, dx: int, dy: int) -> None:
        page = {"pageX": x + dx, "pageY": y + dy}
        finger = [{"identifier": 0, "clientX": x + dx - left, "clientY": y + dy - top, **page}]
        down = [] if phase == "end" else finger
        link.act(
            "touch", f"Element.touch{phase}", landing.node, touches=down, changedTouches=finger
        )

    send("start", *path[0])
    for step in path[1:]:
        link.app.deadline.sleep(pause)
        send("move", *step)
    link.app.deadline.sleep(pause)
    send("end", *path[-1])
