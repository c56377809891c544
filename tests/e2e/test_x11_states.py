"""The right picture in every state of a real window, and the desktop left as it was."""

import os
import signal
import time

import pytest

from tests.harness.programs import require, running, until
from tests.harness.stdio import mcp_server
from tests.harness.windows import (
    EDITOR_COLOUR,
    desktop_state,
    devtools_window,
    editor_window,
    plain_window,
    same_pixels,
    shows,
)

pytestmark = pytest.mark.desktop

NEW = (10, 200, 90)


@pytest.fixture
def devtools(display):
    with devtools_window(display) as window:
        yield window


@pytest.fixture
def server(display):
    with mcp_server(os.environ | {"DISPLAY": display.name}) as client:
        yield client


def assert_current_and_undisturbed(server, devtools):
    devtools.paint(NEW)
    before = desktop_state(devtools.display), devtools.is_minimised
    picture = server.capture().picture
    assert (desktop_state(devtools.display), devtools.is_minimised) == before
    assert shows(picture, NEW)
    devtools.activate()
    assert same_pixels(picture, devtools.picture())


def test_covered(display, server, devtools):
    with editor_window(display):
        until(lambda: devtools.page.evaluate("document.hidden"))
        assert_current_and_undisturbed(server, devtools)


def test_covered_stays_current_from_call_to_call(display, server, devtools):
    with editor_window(display):
        for red in range(0, 250, 50):
            devtools.paint((red, 9, 9))
            server.capture()
            devtools.picture()
            assert shows(server.capture().picture, (red, 9, 9))


def test_just_uncovered(display, server, devtools):
    server.capture()
    with editor_window(display) as editor:
        for red in range(0, 250, 50):
            editor.activate()
            devtools.paint((red, 9, 9))
            time.sleep(0.3)
            devtools.xdotool("windowactivate")
            assert shows(server.capture().picture, (red, 9, 9))


def test_partly_covered_by_a_window_that_is_always_on_top(display, server, devtools):
    with editor_window(display, size=(500, 400), position=(100, 200)) as editor:
        display.run("wmctrl", "-ir", editor.id, "-b", "add,above")
        devtools.activate()
        assert_current_and_undisturbed(server, devtools)


def test_under_a_popup_that_the_window_manager_does_not_list(display, server, devtools):
    connection = pytest.importorskip("Xlib.display").Display(display.name)
    root = connection.screen().root
    root.create_window(
        200, 200, 300, 300, 0, 0, override_redirect=1, background_pixel=0xFF00FF
    ).map()
    connection.sync()
    assert shows(server.capture(scope="full").picture, EDITOR_COLOUR)
    assert_current_and_undisturbed(server, devtools)
    connection.close()


@pytest.mark.parametrize("place", [(-300, 60), (1200, 700)])
def test_partly_off_screen(server, devtools, place):
    devtools.move(*place)
    assert_current_and_undisturbed(server, devtools)


def test_minimised(display, server, devtools):
    with editor_window(display) as editor:
        devtools.minimise()
        editor.activate()
        assert server.call("screenshot_list_windows", title="shop")["windows"][0]["minimized"]
        assert_current_and_undisturbed(server, devtools)


def test_minimised_with_many_calls_at_once(server, devtools):
    expected = devtools.picture()
    devtools.minimise()
    for call in [server.start("screenshot_capture") for _ in range(8)]:
        assert same_pixels(server.finish(call).picture, expected)
    assert devtools.is_minimised


def test_minimised_again_after_a_failure_or_a_cancellation(display, server):
    with plain_window(display, "shop - 微信开发者工具") as window:
        window.minimise()
        assert server.capture(simulator=True)["code"] == "simulator_not_found"
        assert window.is_minimised
        call = server.start("screenshot_capture", wait="change")
        until(lambda: not window.is_minimised)
        server.notify("notifications/cancelled", {"requestId": call})
        until(lambda: window.is_minimised, 5)


def test_on_another_workspace(display, server, devtools):
    with editor_window(display):
        devtools.xdotool("set_desktop_for_window", 1)
        until(lambda: devtools.page.evaluate("document.hidden"))
        assert_current_and_undisturbed(server, devtools)
        assert devtools.xdotool("get_desktop_for_window") == "1"
        display.run("xdotool", "set_desktop", 0)


def test_under_a_compositor_no_shadow_or_cover_shows(display, server, devtools):
    require("xcompmgr")
    with (
        running(["xcompmgr", "-c", "-r", "40"], env=display.env),
        editor_window(display, size=(400, 400), position=(1450, 200)) as editor,
    ):
        expected = devtools.picture()
        assert same_pixels(server.capture().picture, expected)
        editor.move(100, 200)
        assert_current_and_undisturbed(server, devtools)


def test_a_hung_covered_window_is_an_error_not_a_picture(display, server, devtools):
    with editor_window(display):
        os.killpg(devtools.page.process.pid, signal.SIGSTOP)
        assert server.capture()["code"] == "capture_failed"
        os.killpg(devtools.page.process.pid, signal.SIGCONT)
        assert_current_and_undisturbed(server, devtools)


def test_a_page_that_really_is_black(display, server):
    with plain_window(display, "game - 微信开发者工具", (0, 0, 0)), editor_window(display):
        result = server.capture()
        assert result.picture.getextrema() == ((0, 0),) * 3
        assert "flat" in result["notes"][0]


@pytest.mark.parametrize("scale", [1.25, 1.5])
def test_scaled_windows_come_in_physical_pixels(display, server, scale):
    with devtools_window(display, size=(1000, 640), position=(20, 20), scale=scale) as window:
        assert same_pixels(server.capture().picture, window.picture())
        assert window.bounds.width == 1000 * scale


def test_devtools_is_known_by_its_class_and_survives_an_odd_title_and_no_pid(display, server):
    with plain_window(display, "x", flags=["--class=wechat-devtools"]) as window:
        display.run("xprop", "-id", window.id, "-remove", "_NET_WM_PID")
        title = os.fsdecode(b"shop \xed\xa0\x80")
        display.run(
            "xprop", "-id", window.id, "-f", "_NET_WM_NAME", "8s", "-set", "_NET_WM_NAME", title
        )
        assert server.capture()["window"]["id"] == window.id
