"""The log, the port and Tencent's compilers as evidence of a compile, on the real shop."""

import json
import os
import subprocess
from contextlib import ExitStack

import pytest

from tests.harness.programs import WXSHOT, until
from tests.harness.stdio import mcp_server
from tests.harness.windows import editor_window, shows
from tests.shop import HOME_PAGE

pytest_plugins = ["tests.shop.fixtures"]

LIKE_A_REAL_APP = {"carousel": True, "countdown": True, "skeleton_seconds": 0.8}
INDEX, DETAIL = "pages/index/index", "pages/detail/detail"


@pytest.fixture
def start(shop, project):
    """Opens the shop with these options, and gives a server that has made its first capture."""
    with ExitStack() as stack:

        def start(**options):
            shop.open(project, **options)
            server = stack.enter_context(mcp_server(os.environ | shop.env))
            assert server.capture(simulator=True)["fresh"] is True
            return server

        yield start


def assert_shows(result, colour):
    assert (result["fresh"], result["notes"]) == (True, [])
    assert shows(result.picture, colour)


@pytest.mark.parametrize("log", [None, "2.02"])
def test_a_page_that_moves_and_loads_late(shop, start, log):
    server = start(log=log, other_project=bool(log), **LIKE_A_REAL_APP)
    colour = shop.edit(3)
    assert_shows(server.capture(simulator=True), colour)


def test_the_log_tells_of_a_compile_behind_the_editor(display, shop, start):
    server = start(log="2.01", countdown=True)
    with editor_window(display):
        colour = shop.edit(0.5)
        shop.wait_for_compile()
        assert_shows(server.capture(simulator=True), colour)


def test_nothing_wakes_a_minimised_window_between_calls(shop, start):
    server = start()
    shop.window.minimise()
    try:
        until(lambda: shop.window.page.evaluate("document.hidden"))
        shop.window.page.evaluate("document.onvisibilitychange = () => (window.woke = true)")
        colour = shop.edit(1)
        shop.wait_for_compile()
        assert not shop.window.page.evaluate("window.woke")
        assert shows(server.capture(simulator=True).picture, colour)
    finally:
        shop.window.activate()


@pytest.mark.parametrize(
    ("path", "good", "bad"),
    [(HOME_PAGE, "<van-skeleton", "</oops><van-skeleton"), ("app.wxss", "{", "{ color red }} {")],
)
def test_a_syntax_error_has_its_file_and_line_until_it_is_mended(shop, start, path, good, bad):
    server = start(compilers=True, log="2.02")
    line = (shop.root / path).read_text("utf-8").partition(good)[0].count("\n") + 1
    shop.replace(path, good, bad)
    failures = [server.capture(simulator=True), server.call("miniprogram_tap", selector="#claim")]
    shot = subprocess.run(
        [*WXSHOT, "shot", "--simulator", "--json"], env=os.environ | shop.env, capture_output=True
    )
    for failure in (*failures, json.loads(shot.stdout)):
        (problem,) = failure["problems"]
        assert (failure["code"], problem["file"], problem["line"]) == ("compile_failed", path, line)
    window = server.capture()
    assert (window["ok"], window["fresh"], window["problems"]) == (True, False, [problem])
    shop.wait_for_compile()
    shop.replace(path, bad, good)
    colour = shop.edit(0.5)
    assert_shows(server.capture(simulator=True), colour)


def test_an_action_reaches_the_new_app_and_says_which_page_was_lost(shop, start):
    server = start(**LIKE_A_REAL_APP)
    server.call("miniprogram_navigate", url=f"{DETAIL}?id=1")
    shop.edit(4)
    result = server.call("miniprogram_navigate", url=f"{DETAIL}?id=2")
    assert shop.loaded_at and shop.routes == [INDEX, DETAIL]
    assert result["fresh"] is True
    assert result["notes"] == [f"The app restarted on {INDEX}, so {DETAIL} is no longer open."]


def test_wait_for_outlasts_a_slow_page(shop, start):
    server = start(skeleton_seconds=4, loading_by="timer")
    result = server.call("miniprogram_navigate", url=f"{DETAIL}?id=1", wait_for="加入购物车")
    assert result["notes"] == [] and shop.loaded_at


def test_a_late_toast_is_reported_once(shop, start):
    server = start()
    results = [server.call("miniprogram_tap", selector="#claim")]
    until(lambda: shop.toast)
    until(lambda: not shop.toast)
    results += [server.capture(simulator=True) for _ in range(2)]
    assert [toast for result in results for toast in result.get("toasts", [])] == ["领取失败"]


def test_a_hot_reload_with_a_silent_log(shop, start):
    server = start(hot_reload=True, log="2.02", compilers=True, countdown=True)
    colour = shop.edit()
    assert_shows(server.capture(simulator=True), colour)
