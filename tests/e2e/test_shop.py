"""Holds the shop to what DevTools is known to do, so that tests on it mean something."""

import json
import time
from contextlib import contextmanager

import pytest
from websockets.sync.client import connect

from tests.harness.programs import until
from tests.harness.windows import editor_window, same_pixels, shows
from tests.shop import HOME_PAGE

pytest_plugins = ["tests.shop.fixtures"]

INDEX = "pages/index/index"


class PortClient:
    def __init__(self, socket):
        self.socket = socket
        self.events = []

    def ask(self, method, /, **params):
        """The result, or the error's message."""
        self.socket.send(json.dumps({"id": "1", "method": method, "params": params}))
        while "id" not in (message := json.loads(self.socket.recv(30))):
            self.events.append(message)
        return message["result"] if "result" in message else message["error"]["message"]


@contextmanager
def port_client(shop):
    with connect(f"ws://127.0.0.1:{shop.port.number}", proxy=None) as socket:
        yield PortClient(socket)


def pane(shop, name):
    return shop.window.page.evaluate(f"document.getElementById('{name}').innerText")


def test_a_save_shows_in_the_editor_first_and_then_restarts_the_app(shop):
    shop.evaluate("wx.navigateTo({ url: '/pages/detail/detail' })")
    until(lambda: len(shop.routes) == 2)
    saved_at = time.time()
    colour = shop.edit(compile_seconds=2)
    until(lambda: f"rgb{colour}" in pane(shop, "editor"))
    assert len(shop.routes) == 2
    assert shop.wait_until_ready() > saved_at + 2
    assert shop.routes == [INDEX] and shows(shop.page_picture(), colour)


def test_a_save_during_a_compile_gets_a_compile_of_its_own(shop):
    first = shop.edit(compile_seconds=2)
    time.sleep(1)
    second = shop.edit()
    until(lambda: shows(shop.page_picture(), first))
    shop.wait_until_ready()
    assert shows(shop.page_picture(), second)


@pytest.mark.parametrize(
    ("path", "good", "bad", "message"),
    [
        (HOME_PAGE, "签到</view>", "签到</text>", "./pages/index/index.wxml:3:"),
        ("pages/index/index.wxss", ".search {", "}.search {", "./pages/index/index.wxss(3:"),
        ("app.json", '"window":', "'window':", "app.json 文件内容错误"),
    ],
)
def test_a_mistake_fails_the_compile_until_it_is_put_right(shop, path, good, bad, message):
    before = shop.page_picture()
    shop.replace(path, good, bad)
    shop.wait_for_compile()
    assert message in shop.failure and message in pane(shop, "console")
    page = shop.page_picture()
    assert page.crop((9, 30, page.width - 9, page.height - 9)).getextrema() == ((255, 255),) * 3
    with port_client(shop) as client:
        until(lambda: client.ask("App.getPageStack") == {"pageStack": []})

    shop.replace(path, bad, good)
    shop.wait_until_ready()
    until(lambda: same_pixels(shop.page_picture(), before))
    assert message not in pane(shop, "console")


def test_nothing_moves_unless_it_is_switched_on(shop):
    before = shop.window.picture()
    time.sleep(3.5)
    assert same_pixels(shop.window.picture(), before)


@pytest.mark.parametrize(("part", "changes_text"), [("carousel", False), ("countdown", True)])
def test_a_moving_part_keeps_moving(shop, project, part, changes_text):
    shop.open(project, **{part: True})
    text = shop.text
    for _ in range(2):
        before = shop.page_picture()
        until(lambda before=before: not same_pixels(shop.page_picture(), before))
        time.sleep(0.6)  # a slide is over
    assert (shop.text != text) == changes_text


def test_the_skeleton_shows_until_the_data_comes(shop, project):
    shop.open(project, skeleton_seconds=2)
    colour = shop.edit()
    shop.wait_for_compile()
    assert shop.evaluate("!!runtime.topDocument().querySelector('.van-skeleton__row')")
    assert not shop.ready_at and not shows(shop.page_picture(), colour)
    shop.wait_until_ready()
    assert len(shop.data["goods"]) == 4 and shows(shop.page_picture(), colour)


def test_it_compiles_and_loads_while_covered(shop, project, display):
    shop.open(project, skeleton_seconds=0.2)
    with editor_window(display):
        until(lambda: shop.window.page.evaluate("document.hidden"))
        shop.replace(HOME_PAGE, "今日特惠", "明日特惠")
        shop.wait_until_ready()
        assert "明日特惠" in shop.text and shop.evaluate("document.hidden")


def test_the_port_finds_and_taps_by_the_older_rules(shop):
    with port_client(shop) as client:
        page = {"pageId": client.ask("App.getCurrentPage")["pageId"]}

        def find(selector, within=None):
            method = "Element.getElements" if within else "Page.getElements"
            return client.ask(method, selector=selector, **page, **within or {})["elements"]

        assert "not a valid selector" in client.ask("Page.getElements", selector="*", **page)
        assert len(find("van-tag")) == 4 and find(".card") == []
        host = find("goods-card")[0]
        (card,) = find(".card", host)
        classes = client.ask("Element.getAttributes", names=["class"], **page, **card)
        assert classes == {"attributes": ["goods-card-goods-card--card"]}

        def by_xpath(path):
            return client.ask("Page.getElementsByXpath", selector=path, **page)["elements"]

        assert by_xpath("/descendant::*") == find(":not(#none)") != by_xpath("//*")
        assert by_xpath("//goods-card")[0] == host

        client.ask("Element.tap", **page, **host)
        client.ask("Element.tap", **page, **find(".add", host)[0])
        assert client.ask("Page.getData", path="inCart", **page) == {"data": 1}
        assert shop.routes == [INDEX]
        assert client.ask("Element.tap", elementId="none", **page) == "element destroyed"


def test_the_port_copies_logs_and_announces_a_restart(shop):
    with port_client(shop) as client:
        log = "function (text) { console.log(text) }"
        for _ in range(2):
            client.ask("App.enableLog")
        client.ask("App.callFunction", functionDeclaration=log, args=["hello"])
        assert [event["params"]["args"] for event in client.events] == [["hello"]] * 2
        refusal = client.ask("App.callWxMethod", method="navigateTo", args=[{"url": "/none"}])
        assert refusal == 'page "none" is not found'

        shop.edit()
        assert json.loads(client.socket.recv(30))["method"] == "App.initialized"
        client.ask("App.callFunction", functionDeclaration=log, args=["unheard"])
        assert len(client.events) == 2
