"""Edit the shop, capture at once, and get the new picture, from a real window."""

import json
import os
import shutil
import subprocess
import threading
import time

import pytest
from PIL import Image

from tests.harness.programs import WXSHOT, until
from tests.harness.projects import make_project
from tests.harness.stdio import mcp_server
from tests.harness.windows import editor_window, shows
from tests.shop import HOME_PAGE, new_colour, write_shop

pytest_plugins = ["tests.shop.fixtures"]

LONG_BLANK_SECONDS = 0.6  # longer than the wait's own test for holding still
_START_CARET_AND_CLOCK = """{
  window.caret = document.createElement('div');
  caret.style.cssText = 'position:absolute;left:160px;top:18px;width:2px;height:20px';
  let tick = 0;
  window.ticking = setInterval(() => {
    if (workbench.readyAt) $('#app').append(caret);  // a reload takes it away with the page
    caret.style.background = tick++ % 2 ? '#07c160' : 'transparent';
    $('#clock').textContent = '10:' + (10 + tick % 50);
  }, 250);
}"""


@pytest.fixture
def env(display):
    """Without the automation port, so that the pixels are all there is to go by."""
    return os.environ | {"DISPLAY": display.name}


@pytest.fixture
def caret_and_clock(shop):
    shop.window.page.evaluate(_START_CARET_AND_CLOCK)
    yield
    shop.window.page.evaluate("clearInterval(ticking); caret.remove()")


def test_past_the_editor_the_caret_the_clock_and_the_blank_frame(env, shop, caret_and_clock):
    shop.blank_seconds = LONG_BLANK_SECONDS
    with mcp_server(env) as server:
        for seconds, simulator in [(1, True), (0.3, False)]:
            colour = shop.edit(seconds)
            assert shows(server.capture(simulator=simulator).picture, colour)
        steps = [note["params"]["progress"] for note in server.notifications]
        assert steps[:2] == [1, 2]


def test_an_edit_that_has_compiled_before_the_call(env, shop):
    with mcp_server(env) as server:
        assert server.capture(simulator=True)["changed"] is None
        colour = shop.edit(0.5)
        shop.wait_until_ready()
        result = server.capture(simulator=True)
        assert shows(result.picture, colour)
        left, top, right, bottom = result["changed_box"]
        assert (result["changed"], result["notes"]) == (True, [])
        assert (right - left) / (bottom - top) == pytest.approx(400 / 180, rel=0.05)  # the offer


def test_a_quick_compile_with_no_blank_frame(env, shop):
    shop.blank_seconds = 0
    with mcp_server(env) as server:
        server.capture(simulator=True)
        colour = shop.edit(0.2)
        result = server.capture(simulator=True)
    assert shows(result.picture, colour)
    assert (result["fresh"], result["notes"]) == (True, [])


def test_a_tap_before_the_edit_is_not_taken_for_its_result(env, shop):
    with mcp_server(env) as server:
        server.capture()
        shop.evaluate("getCurrentPages()[0].openOffer()")
        time.sleep(2.1)
        colour = shop.edit(1)
        assert shows(server.capture().picture, colour)


@pytest.mark.parametrize(
    ("compiles", "pause", "has_long_blank"),
    [
        ((1.5, 1.5), 0.8, False),
        ((0.3, 3), 1, False),
        ((1.2, 1.2, 1.2), 0.9, False),
        ((3, 3, 3), 1.8, False),
        ((3, 1.5), 3.3, True),
        ((3, 3), 3.3, True),
    ],
)
def test_edits_in_a_row_wait_for_the_last(env, shop, compiles, pause, has_long_blank):
    if has_long_blank:
        shop.blank_seconds = LONG_BLANK_SECONDS
    with mcp_server(env) as server:
        server.capture()
        for number, seconds in enumerate(compiles):
            time.sleep(pause if number else 0)
            colour = shop.edit(seconds)
        assert shows(server.capture().picture, colour)


def test_a_large_project_that_is_replaced_is_watched_again(env, shop, project):
    with mcp_server(env | {"MCP_SCREENSHOT_PROJECT_ROOT": str(project)}) as server:
        for _ in range(2):
            shutil.rmtree(project)
            make_project(project, 600, miniprogramRoot="miniprogram/")
            write_shop(project)
            shop.wait_until_ready()
            server.capture()
            colour = shop.edit(1)
            assert shows(server.capture().picture, colour)


def test_the_first_call_on_a_covered_window(display, env, shop):
    with editor_window(display):
        until(lambda: shop.window.page.evaluate("document.hidden"))
        with mcp_server(env) as server:
            colour = shop.edit(1)
            assert shows(server.capture(simulator=True).picture, colour)


def test_a_framework_build_that_lands_later(env, shop, project):
    (project / "src").mkdir()
    colour = new_colour()
    build = threading.Timer(1, shop.edit, (0.6, colour))
    with mcp_server(env) as server:
        (project / "src/index.tsx").write_text(f"<View style='background: rgb{colour}' />")
        build.start()
        result = server.capture(simulator=True)
    build.join()
    assert shows(result.picture, colour)


def test_a_template_in_a_folder_made_after_the_server_started(env, shop):
    # wcc lets a missing file pass, so the new file can be the only save that the server sees.
    shop.replace(HOME_PAGE, "<van-skeleton", '<include src="new/deep/ad.wxml" /><van-skeleton')
    shop.wait_until_ready()
    os.utime(shop.root / HOME_PAGE, (0, 0))
    shop.wait_until_ready()
    shop.compile_seconds, colour = 0.5, new_colour()
    with mcp_server(env) as server:
        server.capture()
        time.sleep(1)
        (folder := shop.root / "pages/index/new/deep").mkdir(parents=True)
        (folder / "ad.wxml").write_text(f'<view style="height: 90px; background: rgb{colour}" />')
        assert shows(server.capture().picture, colour)


def test_wait_none_takes_what_is_there_and_wait_change_the_next(env, shop):
    with mcp_server(env) as server:
        colour = shop.edit(3)
        assert not shows(server.capture(wait="none").picture, colour)
        assert server.notifications == []
        assert shows(server.capture(wait="change").picture, colour)


def test_the_command_line_waits_too(env, shop):
    def shot():
        return json.loads(
            subprocess.check_output([*WXSHOT, "shot", "--simulator", "--json"], env=env)
        )

    shot()
    colour = shop.edit(1.5)
    result = shot()
    assert result["changed"]
    assert shows(Image.open(result["path"]), colour)
