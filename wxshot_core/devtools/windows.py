"""Which windows are DevTools', and which project each shows."""

import re

from wxshot_core.desktop.base import Window

_PROGRAM = re.compile(
    r"(^|[/\\])("
    r"(wechat[-_]?(web)?devtools|微信(web)?开发者工具|nwjs_mbeenbnhnmdhkbicabncjghgnikfbgjh)(\.exe)?$"
    r"|(wechatwebdevtools|微信开发者工具)[^/]*\.app(/|$))",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"(?:(?P<project>.+) [-–—] )?(?:微信(?:web)?开发者工具|(?:WeChat|Weixin) (?:Web )?Dev ?Tools)"
    r"(?: ?(?:Stable|RC|Nightly|Beta)(?: Build)?)?(?: ?\(?v?\d+(?:\.\d+)+\)?)?",
    re.IGNORECASE,
)
_DETACHED = re.compile(r"(.+?) ?的(?:模拟|调试)器|(?:Simulator|Debugger) of (.+)", re.IGNORECASE)
# These title a window with just a page, folder or chat name, which can look like DevTools' own.
_NEVER_DEVTOOLS = {
    *("safari", "google chrome", "microsoft edge", "firefox", "arc", "brave browser"),
    *("finder", "explorer", "nautilus", "org.gnome.nautilus", "preview", "访达", "预览"),
    *("code", "cursor", "terminal", "iterm2", "windowsterminal", "wechat", "weixin", "微信"),
}


def is_devtools(window: Window) -> bool:
    return window.title not in ("", "nw.js") and (is_its_program(window) or has_its_title(window))


def is_its_program(window: Window) -> bool:
    return any(map(_PROGRAM.search, (window.app, *window.programs)))


def has_its_title(window: Window) -> bool:
    app = window.app.casefold().removesuffix(".exe")
    return app not in _NEVER_DEVTOOLS and bool(_TITLE.fullmatch(window.title.strip()))


def project_shown(window: Window) -> str:
    title = window.title.strip()
    if form := _TITLE.fullmatch(title):
        title = form["project"] or ""
    detached = _DETACHED.fullmatch(title)
    return (detached[1] or detached[2]) if detached else title


def is_detached(window: Window) -> bool:
    """It holds the simulator alone, or the debugger, which has the same Chinese title."""
    return bool(_DETACHED.fullmatch(window.title.strip()))
