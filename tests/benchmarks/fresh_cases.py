"""What happens between an agent's edit and its call. Each case plays one `Trial`."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass

from tests.shop import HOME_PAGE

DETAIL_URL = "pages/detail/detail?id=1"
TOAST = "领取失败"


@dataclass(frozen=True)
class Case:
    play: Callable
    options: dict
    """For `Shop.open`. A pair is a range to draw from, and a list is a choice."""
    needs_port: bool = False
    has_edit: bool = True
    """Without one, there is no delay to vary."""
    gives_picture: bool = True
    """Otherwise it is judged by what it reports."""


def edit(trial, compile_range=(3, 8)):
    trial.edit(trial.draw("compile", *compile_range))
    trial.delay()
    trial.expect_home(trial.capture())


def slow_compile(trial):
    edit(trial, (12, 12))


def quick_compile(trial):
    """Over before the build lands, so the old code is reloaded first."""
    edit(trial, (0.5, 1.1))


def hot_reload(trial):
    trial.shop.hot_reload_seconds = trial.draw("hot reload", 0.2, 1.5)
    edit(trial)


def more_edits(trial):
    for number in range(trial.choose("earlier edits", [1, 2, 3])):
        trial.edit(5)
        time.sleep(trial.draw(f"pause {number}", 0.5, 2.5))
    edit(trial, (5, 5))


def scroll(trial):
    trial.edit(seconds := trial.draw("compile", 3, 8))
    top = trial.draw("top", 60, 110)
    trial.meanwhile(lambda: trial.shop.scroll(top), after=trial.draw("scroll", 0.3, seconds - 1))
    trial.delay()
    trial.expect_home(trial.capture())


def coverage_report(trial):
    (folder := trial.shop.root.parent / "coverage").mkdir()

    def rewrite():
        (folder / "report.json").write_text(json.dumps({"at": time.time()}))

    trial.meanwhile(rewrite, every=1)
    time.sleep(trial.draw("rewriting", 1, 4))
    trial.expect_home(trial.capture())


def tap(trial):
    trial.expect_detail(trial.call("miniprogram_tap", selector="#offer"))


def edit_tap(trial, compile_range=(4, 6)):
    trial.edit(trial.draw("compile", *compile_range))
    trial.delay()
    tap(trial)


def edit_navigate(trial):
    trial.edit(trial.draw("compile", 4, 6))
    trial.delay()
    trial.expect_detail(trial.call("miniprogram_navigate", url=DETAIL_URL))


def tap_edit_capture_edit_tap(trial):
    trial.call("miniprogram_tap", selector="#buy")
    trial.edit(1.5)
    trial.expect_home(trial.capture())
    edit_tap(trial, (1.5, 1.5))


def navigate_then_page(trial):
    edit_navigate(trial)
    trial.expect_detail(trial.call("screenshot_capture", scope="page"))


def full_page_twice(trial):
    trial.edit(trial.draw("compile", 3, 8))
    trial.delay()
    for _ in range(2):
        trial.expect_home(trial.call("screenshot_capture", full_page=True))


def late_toast(trial):
    tapped = trial.call("miniprogram_tap", selector="#claim")
    time.sleep(3)
    trial.expect_toast(TOAST, tapped, trial.capture(wait="change"))


def mistake(path, good, bad):
    def play(trial):
        text = (trial.shop.source / path).read_text("utf-8")
        line = text[: text.index(good)].count("\n") + 1
        trial.replace(path, good, bad, trial.draw("compile", 3, 8))
        trial.delay()
        trial.expect_warning(trial.capture(), problem=(path, line))
        trial.expect_warning(trial.capture())

    return play


def edit_unseen(trial):
    trial.edit(trial.draw("compile", 3, 8))
    trial.delay()
    for _ in range(2):
        trial.expect_warning(trial.capture())


def stopped_builder(trial):
    trial.shop.stop_builder()
    edit_unseen(trial)


def frozen(trial):
    trial.shop.freeze()
    edit_unseen(trial)


_LOADING = {"skeleton_seconds": (0.5, 1.5), "loading_by": ["request", "timer"]}
_ANY_LOADING = _LOADING | {"loading": ["skeleton", "splash", "empty"]}
_RELOADING = {"built": True, "build_seconds": 2, "reloads_on_source": True}
_CHECKED, _UNCHECKED = {"compilers": True}, {"compilers": False}
_bad_wxml = mistake(HOME_PAGE, "签到</view>", "签到</text>")
_bad_wxss = mistake("pages/index/index.wxss", ".search {", "}.search {")
_bad_json = mistake("app.json", '"window":', "'window':")
_bad_script = mistake("app.js", "App({", "crash(); App({")

CASES = {
    "still": Case(edit, {}),
    "countdown": Case(edit, {"countdown": True}),
    "carousel": Case(edit, {"carousel": True}),
    "spinner": Case(edit, {"spinner": True}),
    "marquee": Case(edit, {"marquee": True}),
    "skeleton": Case(edit, _LOADING | {"loading": "skeleton"}),
    "splash": Case(edit, _LOADING | {"loading": "splash"}),
    "empty": Case(edit, _LOADING | {"loading": "empty"}),
    "more-edits": Case(more_edits, {}),
    "slow-compile": Case(slow_compile, {}),
    "scroll": Case(scroll, {}),
    "hot-reload": Case(hot_reload, _CHECKED | {"hot_reload": True}),
    "built": Case(edit, {"built": True, "build_seconds": (1, 5)}),
    "reload-before-build": Case(quick_compile, _RELOADING),
    "build-during-reload": Case(edit, _RELOADING),
    "coverage-report": Case(coverage_report, {"built": [False, True]}, has_edit=False),
    "tap-loading": Case(tap, _ANY_LOADING, needs_port=True, has_edit=False),
    "edit-tap": Case(edit_tap, {}, needs_port=True),
    "edit-navigate": Case(edit_navigate, {}, needs_port=True),
    "tap-edit-tap": Case(tap_edit_capture_edit_tap, {}, needs_port=True),
    "navigate-page": Case(navigate_then_page, {}, needs_port=True),
    "full-page-twice": Case(full_page_twice, {}, needs_port=True),
    "late-toast": Case(late_toast, {}, needs_port=True, has_edit=False, gives_picture=False),
    "wxml-error": Case(_bad_wxml, _CHECKED, gives_picture=False),
    "wxss-error": Case(_bad_wxss, _CHECKED, gives_picture=False),
    "json-error": Case(_bad_json, _CHECKED, gives_picture=False),
    "wxml-error-unchecked": Case(_bad_wxml, _UNCHECKED, gives_picture=False),
    "wxss-error-unchecked": Case(_bad_wxss, _UNCHECKED, gives_picture=False),
    "script-crash": Case(_bad_script, {}, gives_picture=False),
    "stopped-builder": Case(stopped_builder, {"built": True}, gives_picture=False),
    "frozen": Case(frozen, {}, gives_picture=False),
}
