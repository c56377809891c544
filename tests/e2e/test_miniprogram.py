"""The tools on a DevTools whose queries stop at components, and whose DOM cannot be read."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness.programs import until
from tests.harness.windows import devtools_window, shows
from wxshot_core.driving import effect, navigation, reaching

pytestmark = pytest.mark.desktop
pytest_plugins = ["tests.standin.fixtures"]

INDEX, ME, DETAIL, FORM = (f"pages/{name}/{name}" for name in ("index", "me", "detail", "form"))


@pytest.fixture
def impatient(monkeypatch):
    """For tests of elements that never come."""
    monkeypatch.setattr(reaching, "_APPEAR_SECONDS", 0.1)


@pytest.fixture
def patient(monkeypatch):
    """For tests of changes that come late, and later still on a busy machine."""
    monkeypatch.setattr(effect, "EFFECT_SECONDS", 7)
    monkeypatch.setattr(navigation, "_NEW_PAGE_SECONDS", 7)


def test_a_page_that_leaves_during_its_picture_is_not_the_result(standin, app, tool, monkeypatch):
    def screenshot(take=app.screenshot):
        data = take()
        if app.routes[-1] == DETAIL:
            app.call("devtools.open", f"/{FORM}")
        return data

    monkeypatch.setattr(app, "screenshot", screenshot)
    result = tool("navigate", url=DETAIL)
    assert (result["route"], result.backdrop) == (FORM, (240, 240, 240))
    assert f"went on to {FORM}" in result.notes


def test_what_each_way_of_naming_an_element_taps(standin, app, tool):
    cases = [
        ({"text": "address"}, "address"),
        ({"text": "Remove"}, "row0"),
        ({"text": "Remove", "index": 2}, "row2"),
        ({"selector": ".row text", "index": 1}, "row1"),
        ({"selector": "button", "text": "add"}, "address"),
        ({"text": 'It\'s "5" ]|//*'}, "quotes"),
        ({"text": "登录"}, "login"),
        ({"text": "Pay"}, "pay"),
        ({"selector": "switch"}, "switch"),
        ({"selector": "#rice >>> .buy"}, "rice"),
        ({"selector": "my-card>>>.buy", "index": 1}, "rice"),
        ({"selector": "#tea >>> my-star >>> .star"}, "star-tea"),
        ({"text": "★rice"}, "star-rice"),
        ({"selector": "#rice", "text": "购买"}, "rice"),
        ({"selector": "//button[@data-name='login']"}, "login"),
    ]
    for arguments, _ in cases:
        assert (result := tool("tap", capture=False, **arguments))["ok"], result
    assert app.data["taps"] == [name for _, name in cases]


def test_a_modal_that_calls_only_success_is_seen_to_close(standin, app, tool):
    tool("tap", text="Ask", capture=False)
    assert tool("tap", selector="modal:cancel", capture=False)["ok"]
    assert app.data["confirm"] is False


def test_no_match_says_what_is_there(standin, tool, impatient):
    result = tool("tap", text="Detials")
    assert result["code"] == "element_not_found" and "button#detail" in result["hint"]
    assert tool("tap", selector=".buy")["elements"][0]["selector"] == "my-card#tea >>> button.buy"
    assert "only 3" in tool("tap", text="Remove", index=3)["error"]
    assert "not a valid selector" in tool("tap", selector="a[")["error"]
    assert tool("tap", selector=".hidden", text="Remove")["code"] == "element_not_found"
    assert not standin.sent("Element.tap")


def test_a_crowded_page_is_searched_and_described_within_bounds(standin, app, tool):
    app.call("devtools.open", "/pages/crowd/crowd")
    assert tool("tap", text="Item 4321.", capture=False)["ok"]
    assert app.logic.evaluate("stack.at(-1).data.taps") == ["4321"]
    assert len(standin.requests) < 100
    result = tool("inspect")
    assert len(json.dumps(result, ensure_ascii=False)) < 8000
    assert "data_path" in result.notes and "more elements" in result.notes
    assert tool("inspect", data_path="list[4999].id", selector=".item")["data"] == 4999


def test_input(standin, app, tool, impatient):
    app.call("devtools.open", f"/{FORM}")
    text = ' 你好 "); throw 1 //\n第二行 '
    assert tool("input", selector="textarea", text=text).picture == app.picture()
    tool("input", selector="请输入姓名", text="小明", capture=False)
    tool("input", selector="#phone", text=138, capture=False)
    assert app.data == {"remark": text, "name": "小明", "phone": "138"}
    tool("input", selector="my-field >>> input", text="", capture=False)
    assert app.data["phone"] == ""
    assert tool("input", selector=".form", text="x")["code"] == "bad_argument"
    assert tool("input", selector="#none", text="x")["code"] == "element_not_found"


def test_scroll(standin, app, tool):
    app.call("devtools.open", "/pages/long/long")
    result = tool("scroll", top=500)
    assert result["scroll_top"] == app.top("scrollY") == 500 and result.picture == app.picture()
    result = tool("scroll", top=99999, capture=False)
    assert result["scroll_top"] == 1400 and "the end" in result.notes
    assert tool("scroll", selector="#r10", capture=False)["scroll_top"] == 400
    assert tool("scroll", selector="#r10", top=5)["code"] == "bad_argument"
    app.call("devtools.open", f"/{FORM}")
    assert tool("scroll", selector="scroll-view", top=120, capture=False)["scroll_top"] == 120
    assert app.top("document.querySelector('scroll-view').scrollTop") == 120
    assert tool("scroll", selector="scroll-view view:nth-child(11)")["scroll_top"] == 300


def test_inspect(standin, app, tool):
    result = tool("inspect")
    assert (result["route"], result["stack"], result["data"]) == (INDEX, [INDEX], app.data)
    assert "packageA/coupon/coupon" in result["routes"] and result["tabs"][ME] == "我的"
    texts = {row["selector"]: row.get("text") for row in result["elements"]}
    assert texts["view.title"] == "Count: 0" and texts["view#add"] == "Add"
    assert texts["my-card#rice >>> button.buy"] == "购买 rice"
    assert "view.wrapper" not in texts and "button.hidden" not in texts
    result = tool("inspect", selector="switch, .hidden", data_path="user.tags[1]")
    hidden, switch = result["elements"]
    assert hidden["hidden"] and switch["box"].endswith(",50,30") and result["data"] == "vip"
    result = tool("inspect", selector=".none", data_path="user.age")
    assert result["elements"] == [] and "Nothing on" in result.notes and "user.age" in result.notes


def test_the_window_is_preferred_and_awaited(standin, app, tool, display, monkeypatch, patient):
    colour = (10, 200, 30)
    monkeypatch.setenv("DISPLAY", display.name)
    with devtools_window(display) as window, ThreadPoolExecutor() as pool:

        def repaint_late():
            until(lambda: app.routes[-1] == DETAIL)
            threading.Event().wait(0.4)
            window.paint(colour)

        pool.submit(repaint_late)
        result = tool("navigate", url=DETAIL)
        assert shows(result.picture, colour)
        assert abs(result["width"] - window.phone.width) <= 4 and not result.notes
        monkeypatch.setattr(navigation, "_NEW_PAGE_SECONDS", 0.1)
        assert "may still show the old page" in tool("navigate", url="back").notes

        window.page.evaluate("document.body.innerHTML = '<h1>No simulator</h1>'")
        window.picture()
        result = tool("navigate", url=ME)
        assert result.backdrop == (200, 230, 255) and "the page alone" in result.notes


def test_a_secret_is_given_only_when_data_path_names_it(standin, app, tool):
    app.logic.evaluate("stack[0].data.user.token = 'eyJ.secret'")
    assert "eyJ" not in f"{tool('inspect')} {tool('inspect', data_path='user')}"
    assert tool("inspect", data_path="user.token")["data"] == "eyJ.secret"
