"""The real server on headless sway, with Chromium under XWayland."""

import json
from contextlib import contextmanager

import pytest

from tests.harness.chromium import chromium
from tests.harness.programs import until
from tests.harness.stdio import mcp_server
from tests.harness.sway import sway_display
from tests.harness.windows import EDITOR_COLOUR, AppWindow, same_pixels, shows
from tests.scenes import scene_url

pytestmark = pytest.mark.desktop

X11 = ["--ozone-platform=x11"]
EDITOR = f"data:text/html,<title>editor</title><body style='background:rgb{EDITOR_COLOUR}'>"


@pytest.fixture(scope="module")
def sway():
    with sway_display() as sway:
        yield sway


@pytest.fixture(scope="module")
def devtools(sway):
    with chromium(scene_url(), sway, flags=X11) as page:
        title = page.evaluate("document.title")
        node = until(lambda: next((one for one in nodes(sway) if one["name"] == title), None))
        yield AppWindow(sway, page, hex(node["window"]))


@pytest.fixture
def client(sway):
    with mcp_server(sway.env) as client:
        yield client


def nodes(sway):
    found = [json.loads(sway.run("swaymsg", "-t", "get_tree"))]
    for node in found:
        found += node["nodes"] + node["floating_nodes"]
    return found


def layout(sway):
    return [(node["id"], node["focused"], node["rect"]) for node in nodes(sway)]


@contextmanager
def editor(sway):
    with chromium(EDITOR, sway, size=(1600, 1000), flags=X11):
        until(lambda: any(node["name"] == "editor" for node in nodes(sway)))
        yield


def test_a_visible_window_and_the_screen(sway, devtools, client):
    expected = devtools.picture()
    until(lambda: same_pixels(client.capture().picture, expected))
    screen = client.capture(scope="full").picture
    assert screen.size == (1600, 1000)
    assert same_pixels(screen.crop(devtools.bounds), expected)
    region = client.capture(scope="region", region=devtools.bounds.as_region())
    assert same_pixels(region.picture, expected)


def test_a_covered_window_is_current(sway, devtools, client):
    with editor(sway):
        until(lambda: shows(client.capture(scope="full").picture, EDITOR_COLOUR))
        devtools.paint((0, 200, 100))
        before, picture = layout(sway), client.capture().picture
        assert shows(picture, (0, 200, 100))
        assert not shows(picture, EDITOR_COLOUR)
        assert layout(sway) == before


def test_a_window_on_another_workspace_is_current(sway, devtools, client):
    sway.run("swaymsg", "workspace 2")
    try:
        devtools.paint((200, 100, 0))
        before = layout(sway)
        assert shows(client.capture().picture, (200, 100, 0))
        assert layout(sway) == before
    finally:
        sway.run("swaymsg", "workspace 1")


def test_without_xwayland_the_screen_still_comes_in_physical_pixels():
    with sway_display((800, 600), scale=2, xwayland=False) as sway, mcp_server(sway.env) as client:
        screen = client.capture(scope="full").picture
        assert screen.size == (800, 600)
        assert screen.getbbox(), "sway's empty desktop is grey, not black"
        missing = client.capture()
        assert missing["code"] == "window_not_found"
        assert "--ozone-platform=x11" in missing["hint"]
