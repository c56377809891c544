"""The tools that act."""

from collections.abc import Callable
from functools import partial
from typing import Any

from wxshot_core.capture import Context
from wxshot_core.devtools.automator import MiniProgram
from wxshot_core.devtools.finding import ElementQuery
from wxshot_core.driving import actions
from wxshot_core.driving.driver import Action, drive, read
from wxshot_core.driving.inspection import inspect
from wxshot_core.errors import WxshotError
from wxshot_core.job import Deadline
from wxshot_core.project.routes import Routes
from wxshot_core.result import Result
from wxshot_core.server.tool import Argument, Tool

Arguments = dict[str, Any]


def _word(arguments: Arguments, name: str) -> str:
    return str(arguments[name] or "").strip()


def _missing(names: str, example: str) -> WxshotError:
    return WxshotError("bad_argument", f"{names} is missing.", f"For example, {example}.")


def _drive(
    perform: Callable[[MiniProgram, Routes], actions.ActionReport],
    arguments: Arguments,
    context: Context,
    deadline: Deadline,
) -> Result:
    action = Action(perform, arguments["capture"], _word(arguments, "wait_for"))
    return drive(action, context, deadline)


def _navigate(arguments: Arguments, context: Context, deadline: Deadline) -> Result:
    if not (url := _word(arguments, "url")):
        raise _missing("url", 'url="pages/detail/detail?id=7" or url="back"')
    action = partial(actions.navigate, url=url, mode=arguments["mode"])
    return _drive(action, arguments, context, deadline)


def _tap(arguments: Arguments, context: Context, deadline: Deadline) -> Result:
    query = ElementQuery(_word(arguments, "selector"), _word(arguments, "text"), arguments["index"])
    if not (query.selector or query.text):
        raise _missing("selector or text", 'selector=".buy" or text="登录"')
    action = partial(actions.tap, wanted=query.checked())
    return _drive(action, arguments, context, deadline)


def _input(arguments: Arguments, context: Context, deadline: Deadline) -> Result:
    query = ElementQuery(_word(arguments, "selector"))
    if not query.selector:
        raise _missing("selector", 'selector="#phone"')
    action = partial(actions.enter_text, wanted=query.checked(), text=arguments["text"] or "")
    return _drive(action, arguments, context, deadline)


def _scroll(arguments: Arguments, context: Context, deadline: Deadline) -> Result:
    if arguments["top"] < 0:
        raise WxshotError(
            "bad_argument", "top is negative.", "It is a position, not a step; the start is 0."
        )
    query = ElementQuery(_word(arguments, "selector"))
    action = partial(actions.scroll, wanted=query.checked(), top=arguments["top"])
    return _drive(action, arguments, context, deadline)


def _inspect(arguments: Arguments, context: Context, deadline: Deadline) -> Result:
    selector = ElementQuery(_word(arguments, "selector")).checked().selector
    look = partial(inspect, selector=selector, data_path=_word(arguments, "data_path"))
    return read(look, context, deadline)


_AFTER_ACTION = (
    Argument("wait_for", str, "A text or selector to wait for afterwards, 10 s at most."),
    Argument("capture", bool, "false skips the picture.", True),
)

TOOLS = (
    Tool(
        "miniprogram_navigate",
        "Open a page of the running mini-program. Like tap, input and scroll, it waits for edits "
        "to compile first, and returns the loaded page's picture, the route, toasts and new "
        "console errors. All miniprogram_* tools need `wxshot connect` run once.",
        (
            Argument(
                "url", str, 'A route such as pages/detail/detail?id=7, or "back".', max_length=8000
            ),
            Argument(
                "mode",
                str,
                "auto: push the page, or switch tab. redirect: replace it. relaunch: close all.",
                "auto",
                ("auto", "redirect", "relaunch"),
            ),
            *_AFTER_ACTION,
        ),
        _navigate,
    ),
    Tool(
        "miniprogram_tap",
        "Tap an element by selector, visible text or both. Waits briefly for it to appear.",
        (
            Argument(
                "selector",
                str,
                "CSS; `host >>> inner` enters a component. modal:confirm or modal:cancel "
                "answers wx.showModal.",
            ),
            Argument("text", str, "Text shown on it, or a tab's label. An exact match wins."),
            Argument("index", int, "Which of the visible matches.", 0),
            *_AFTER_ACTION,
        ),
        _tap,
    ),
    Tool(
        "miniprogram_input",
        "Replace the text of an input or textarea, firing bindinput.",
        (
            Argument("selector", str, "As for miniprogram_tap, or the field's placeholder."),
            Argument("text", str, "The new text. Empty clears the field.", max_length=100_000),
            *_AFTER_ACTION,
        ),
        _input,
    ),
    Tool(
        "miniprogram_scroll",
        "Scroll the page or a scroll-view.",
        (
            Argument("top", int, "The position in CSS px. A large one reaches the end.", 0),
            Argument("selector", str, "A scroll-view, or with no top, an element to show."),
            *_AFTER_ACTION,
        ),
        _scroll,
    ),
    Tool(
        "miniprogram_inspect",
        "Read the route, page stack, known routes, elements with their selectors and x,y,w,h "
        "boxes, page data and new console errors. No picture.",
        (
            Argument("selector", str, "List just these elements."),
            Argument("data_path", str, "A part of the page's data, such as list[0].name."),
        ),
        _inspect,
        read_only=True,
    ),
)
