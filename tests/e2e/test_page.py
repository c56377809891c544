"""`scope=page`, over real Chromium's debugging port and over the stand-in's automation port."""

import base64
import io
import json
import os
import subprocess

import pytest
from PIL import Image

from tests.harness.chromium import chromium
from tests.harness.programs import WXSHOT, until
from tests.standin import closed_port, runtime
from wxshot_core.capture import Context
from wxshot_core.devtools import sources, stitching
from wxshot_core.devtools.page import capture_page
from wxshot_core.doctor import Doctor
from wxshot_core.errors import WxshotError
from wxshot_core.job import Deadline
from wxshot_core.settings import Settings

pytestmark = pytest.mark.desktop
pytest_plugins = ["tests.standin.fixtures"]

DETAIL, LONG = "pages/detail/detail", "pages/long/long"
RED, BLUE, MAGENTA = (255, 0, 0), (0, 0, 255), (255, 0, 255)


@pytest.fixture
def closed():
    with closed_port() as port:
        yield str(port)


@pytest.fixture(params=["automator", "cdp"])
def source(request, standin, app, monkeypatch, closed):
    if request.param == "cdp":
        monkeypatch.setenv("WXSHOT_CDP_PORT", str(app.cdp_port))
        monkeypatch.setenv("WXSHOT_AUTOMATOR_PORT", closed)
    return request.param


def assert_is_the_long_page(picture, rows, scale=1):
    """Every row in its place, the header and footer once each, the floating button once."""
    height = 50 * rows
    assert abs(picture.height - height * scale) <= 1
    for y in range(3, height - 3, 5):
        row = y // 50
        stripe = (row % 250, 100 + row % 2 * 80, 90)
        colour = RED if y < 90 else BLUE if y >= height - 60 else stripe
        assert picture.getpixel((10, int(y * scale))) == colour, y
        is_button = picture.getpixel((int(335 * scale), int(y * scale))) == MAGENTA
        assert is_button == (height - 140 <= y < height - 100), y


def png(mode, colour):
    Image.new(mode, (375, 600), colour).save(data := io.BytesIO(), "PNG")
    return base64.b64encode(data.getvalue()).decode()


def test_the_top_page_even_when_its_route_is_open_twice(source, app, tool, monkeypatch, closed):
    for name in ("http_proxy", "HTTPS_PROXY", "all_proxy", "ws_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{closed}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    for item in (1, 2):
        app.call("devtools.open", f"/{DETAIL}?id={item}")
    result = tool("page")
    assert (result["route"], result["source"]) == (DETAIL, source)
    assert result.backdrop == (200, 255, 2) and result.picture == app.picture()
    app.logic.evaluate("stack.forEach(page => delete page.frame.__webviewId__)")
    assert tool("page").backdrop == (200, 255, 2)


def test_full_page(source, standin, app, tool):
    standin.quirks.slow_sync_apis = True
    assert "does not scroll" in tool("page", full_page=True).notes
    app.call("devtools.open", f"/{LONG}?rows=37")
    app.top("scrollTo(0, 333)")
    assert_is_the_long_page(tool("page", full_page=True).picture, 37)
    assert app.top("scrollY") == 333


def test_full_page_stops_at_its_limit_and_says_so(standin, app, tool, monkeypatch):
    monkeypatch.setattr(stitching, "MAX_HEIGHT", 1000)
    app.call("devtools.open", f"/{LONG}")
    result = tool("page", full_page=True)
    assert_is_the_long_page(result.picture, 20)
    assert "2000 px tall; this is the top 1000" in result.notes


def test_a_cancelled_full_page_puts_the_scroll_back(standin, app, context):
    app.call("devtools.open", f"/{LONG}")
    app.top("scrollTo(0, 70)")
    deadline = Deadline(report=lambda message: app.top("scrollY") > 300 and deadline.cancel())
    with pytest.raises(WxshotError):
        capture_page(context.ports, deadline, full_page=True)
    assert app.top("scrollY") == 70


def test_frozen_screenshots_are_not_stitched(standin, app, tool):
    app.call("devtools.open", f"/{LONG}?rows=20")
    standin.quirks.frozen_screenshot = True
    assert tool("page", full_page=True)["code"] == "capture_failed"


def test_screenshots_that_lag_behind_the_scroll_are_not_stitched(standin, app, tool, monkeypatch):
    app.call("devtools.open", f"/{LONG}?rows=20")
    queue = [app.screenshot()] * 2

    def lagging(take=app.screenshot):
        queue.append(take())
        return queue.pop(0)

    monkeypatch.setattr(app, "screenshot", lagging)
    monkeypatch.setattr(stitching, "_REPAINT_SECONDS", 3)
    assert_is_the_long_page(tool("page", full_page=True).picture, 20)


def test_a_bad_screenshot_is_taken_again_and_never_returned(standin, app, tool, monkeypatch):
    black = png("RGB", "black")
    standin.quirks.failures = {"App.captureScreenshot": ["fail to capture screenshot"]}
    standin.quirks.screenshots = ["not a PNG", black, png("RGBA", 0)]
    monkeypatch.setattr(sources, "_RETRY_SECONDS", 8)
    assert tool("page").picture == app.picture()
    standin.quirks.screenshots = [black] * 50
    monkeypatch.setattr(sources, "_RETRY_SECONDS", 0.1)
    assert "all black" in tool("page")["error"]


def test_a_hung_screenshot_times_out_on_a_socket_of_its_own(standin, tool, monkeypatch):
    standin.quirks.hangs, standin.quirks.piles_up = ("App.captureScreenshot",), True
    with monkeypatch.context() as patch:
        patch.setattr(sources, "_SHOT_SECONDS", 0.2)
        result = tool("page")
    assert result["code"] == "timeout" and "front" in result["hint"]
    standin.quirks.hangs = ()
    assert tool("page")["ok"]


def test_an_ordinary_browser_is_refused(standin, tool, monkeypatch):
    with chromium("data:text/html,/__pageframe__/pages/index/index") as browser:
        monkeypatch.setenv("WXSHOT_CDP_PORT", str(browser.port))
        result = tool("page")
        assert result["code"] == "devtools_unreachable" and "ordinary browser" in result["error"]
        assert [check.ok for check in Doctor(Context(Settings())).port_checks()] == [True, False]


@pytest.mark.parametrize("admits", ["true", "false"])
def test_a_hidden_frame_is_captured_fresh_and_stays_hidden(app, tool, monkeypatch, closed, admits):
    origin = app.logic.evaluate("location.origin")
    with chromium(f"{origin}/__pageframe__/{DETAIL}") as frame:
        monkeypatch.setenv("WXSHOT_CDP_PORT", str(frame.port))
        monkeypatch.setenv("WXSHOT_AUTOMATOR_PORT", closed)
        frame.send("Target.createTarget", url="about:blank")
        until(lambda: frame.evaluate("document.hidden"))
        frame.evaluate(f"void Object.defineProperty(document, 'hidden', {{value: {admits}}})")
        for colour in (RED, BLUE):
            frame.evaluate(f"document.documentElement.style.background = 'rgb{colour}'")
            assert tool("page").picture.getpixel((9, 9)) == colour
        assert frame.evaluate("document.visibilityState") == "hidden"


def test_a_closed_cdp_port_falls_back_and_says_so(standin, tool, monkeypatch, closed):
    monkeypatch.setenv("WXSHOT_CDP_PORT", closed)
    result = tool("page")
    assert result["source"] == "automator" and f"{closed} is closed" in result.notes
    monkeypatch.setenv("WXSHOT_AUTOMATOR_PORT", closed)
    assert "--remote-debugging-port" in tool("page")["hint"]


@pytest.mark.parametrize("source", ["cdp"], indirect=True)
def test_a_top_page_with_no_frame_is_not_mistaken_for_another(source, app, tool, monkeypatch):
    monkeypatch.setattr(sources, "_FRAME_SECONDS", 0.1)
    app.logic.evaluate("void stack.push({route: 'pages/form/form', frame: {close() {}}})")
    result = tool("page")
    assert result["code"] == "capture_failed" and "pages/form/form" in result["error"]


def test_the_command_line_at_a_fractional_scale(monkeypatch, closed):
    with runtime(scale=1.5) as app:
        app.call("devtools.open", f"/{LONG}?rows=30")
        ports = {"WXSHOT_CDP_PORT": str(app.cdp_port), "WXSHOT_AUTOMATOR_PORT": closed}
        command = [*WXSHOT, "shot", "--scope", "page", "--full-page", "--json"]
        done = subprocess.run(command, env=os.environ | ports, capture_output=True, check=True)
    assert not done.stderr
    with Image.open(json.loads(done.stdout)["path"]) as picture:
        assert_is_the_long_page(picture.convert("RGB"), 30, 1.5)
