"""Holds the shop to what DevTools is known to do, so that tests on it mean something."""

import json
import re
import subprocess
import time
from contextlib import contextmanager
from datetime import datetime

import pytest
from websockets.sync.client import connect

from tests.harness.programs import until
from tests.harness.windows import editor_window, same_pixels, shows
from tests.shop import HOME_PAGE

pytest_plugins = ["tests.shop.fixtures"]

INDEX = "pages/index/index"
HOME_STYLES = "pages/index/index.wxss"
STARTS = ["simulator app compile", "restart appservice compile"]
LAUNCH = [*STARTS, "simulator launch success"]
READY = "webview page ready"
PHRASES = "|".join([*LAUNCH, READY, "webview on error", "simulator launch failed"])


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


def logged(shop, window=""):
    """The known phrases in the log's current file, in order."""
    until(shop.log.is_written)
    return re.findall(f"{window}.*?({PHRASES})", shop.log.path.read_text("utf-8"))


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


@pytest.mark.parametrize("part", ["carousel", "countdown", "spinner", "marquee"])
def test_a_moving_part_keeps_moving(shop, project, part):
    shop.open(project, **{part: True})
    text = shop.text
    for _ in range(2):
        before = shop.page_picture()
        until(lambda before=before: not same_pixels(shop.page_picture(), before))
        time.sleep(0.6)  # a slide is over
    assert (shop.text != text) == (part == "countdown")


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


@pytest.mark.parametrize(
    ("loading", "loading_by", "words"),
    [("splash", "timer", "把山里的好东西带给你"), ("empty", "request", "暂无数据")],
)
def test_other_ways_of_loading(shop, project, loading, loading_by, words):
    shop.open(project, skeleton_seconds=1, loading=loading, loading_by=loading_by)
    requests = "performance.getEntriesByName(location.origin + '/api/goods').length"
    assert words not in shop.text and shop.evaluate(requests) == (loading_by == "request")
    shop.evaluate("getCurrentPages()[0].openOffer()")
    assert words in shop.text and not shop.loaded_at
    assert until(lambda: shop.loaded_at) > shop.ready_at
    assert words not in shop.text and "安徽黄山" in shop.text


@pytest.mark.parametrize(("version", "tags"), [("2.01", ""), ("2.02", r"\[rt:0,win:s0] \[\w+] ")])
def test_the_log_tells_of_launches_and_navigations(shop, project, version, tags):
    assert "WXSHOT_DEVTOOLS_LOGS" not in shop.env
    shop.open(project, log=version)
    text = shop.log.path.read_text("utf-8")
    stamp = re.search(rf"^\[(\S+ [\d:.]{{12}}[+-]\d\d:\d\d)]\[INFO] {tags}{READY}$", text, re.M)[1]
    assert datetime.fromisoformat(stamp).timestamp() == pytest.approx(shop.ready_at, abs=30)
    assert (f'"projectPath": "{project}"' in text) == (version == "2.02")
    assert shop.env["WXSHOT_DEVTOOLS_LOGS"] == str(shop.log.folder)
    assert len(list(shop.log.folder.glob("*.log"))) == 3

    shop.log.start_new_file()
    shop.edit()
    shop.wait_until_ready()
    shop.evaluate("getCurrentPages()[0].openOffer()")
    until(lambda: logged(shop) == [*LAUNCH, READY, READY])


@pytest.mark.parametrize(
    ("path", "good", "bad", "phrases"),
    [
        (HOME_PAGE, "签到</view>", "签到</text>", STARTS[:1]),
        ("app.json", '"window":', "'window':", STARTS[:1]),
        (HOME_STYLES, ".search {", "}.search {", [*LAUNCH, "webview on error"]),
        ("app.js", "App({", "crash(); App({", [*LAUNCH, "simulator launch failed"]),
    ],
)
def test_the_log_tells_of_only_some_failures(shop, project, path, good, bad, phrases):
    shop.open(project, log="2.01")
    shop.log.start_new_file()
    shop.replace(path, good, bad)
    shop.wait_for_compile()
    assert shop.failure and logged(shop) == phrases


def test_another_project_compiles_in_the_same_log(shop, project):
    shop.open(project, log="2.02", other_project=True)
    until(lambda: READY in logged(shop, "win:s0"))
    assert logged(shop, "win:s1") == [*LAUNCH, READY]


def test_the_install_has_compilers_that_run(shop, project):
    assert "WXSHOT_DEVTOOLS_CLI" not in shop.env
    shop.open(project, compilers=True)
    assert subprocess.check_output([shop.env["WXSHOT_DEVTOOLS_CLI"], "auto"]) == b""
    compilers = shop.cli.parent / "code/package.nw/node_modules/wcc-exec"
    for name, path in [("wcc", "pages/login/login.wxml"), ("wcsc", "styles/moving.wxss")]:
        assert subprocess.check_output([compilers / name, f"./{path}"], cwd=shop.root)


def test_a_save_can_make_a_compile_start_again(shop, project):
    shop.open(project, log="2.01", overlap="restart")
    shop.log.start_new_file()
    shop.edit(compile_seconds=60)
    until(lambda: logged(shop))
    time.sleep(0.3)  # the compile has read its length
    colour = shop.edit(compile_seconds=0)
    shop.wait_until_ready()
    assert shows(shop.page_picture(), colour)
    until(lambda: logged(shop) == [STARTS[0], *LAUNCH, READY])


def test_a_hot_reload_keeps_the_app_and_says_nothing(shop, project):
    shop.open(project, log="2.01", hot_reload=True)
    assert json.loads((project / "project.config.json").read_bytes())["setting"]["compileHotReLoad"]
    shop.evaluate("getCurrentPages()[0].buyOffer()")
    data, saved_at = shop.data, time.time()
    shop.log.start_new_file()
    colour = shop.edit()
    shop.replace("components/goods-card/goods-card.wxml", "¥", "RMB")
    shop.replace("app.wxss", "#f5f5f2", "#102030")
    assert shop.wait_until_ready() > saved_at
    picture = shop.page_picture()
    assert shows(picture, colour) and shows(picture, (16, 32, 48)) and "RMB68" in shop.text
    assert shop.data == data and logged(shop) == []

    shop.replace("app.js", "user: null", "user: false")
    shop.wait_until_ready()
    assert shop.data["inCart"] == 0 and logged(shop)[:3] == LAUNCH


def test_a_toast_comes_late_and_only_a_defined_hook_hears_it(shop):
    shop.evaluate("""{
      window.heard = [];
      const show = wx.showToast;
      const hook = (how) => (options) => (heard.push(how), show(options));
      wx.showToast = hook("assigned");
      wx.showToast({ title: "first" });
      Object.defineProperty(wx, "showToast", { value: hook("defined") });
      getCurrentPages()[0].claim();
    }""")
    until(lambda: shop.toast == "领取失败")
    until(lambda: not shop.toast)
    assert shop.evaluate("heard") == ["defined"]
    shop.evaluate("wx.showLoading({ title: '加载中' })")
    assert shows(shop.page_picture(), (76, 76, 76))
    shop.evaluate("wx.hideLoading()")
    assert not shop.toast


def test_a_frozen_devtools_misses_a_save(shop, project):
    shop.open(project, log="2.02")
    shop.freeze()
    shop.log.start_new_file()
    colour = shop.edit()
    shop.wait_for_compile()
    until(shop.log.is_written)
    shop.thaw()
    shop.wait_for_compile()
    assert not shop.ready_at and not shows(shop.page_picture(), colour) and logged(shop) == []
    shop.edit(colour=colour)
    shop.wait_until_ready()
    assert shows(shop.page_picture(), colour)


def test_a_scroll_keeps_the_offer_in_view(shop):
    assert "已选 0 件" in shop.text and "坏了包赔" in shop.text  # a template, wxs and an include
    shop.scroll(100)
    assert shop.evaluate("runtime.topDocument().defaultView.scrollY") == 100
    assert shows(shop.page_picture().crop((0, 60, 150, 200)), (47, 125, 91))


@pytest.mark.parametrize("reloads_on_source", [False, True])
def test_a_built_project_shows_a_source_once_it_is_built(shop, project, reloads_on_source):
    shop.open(project, built=True, reloads_on_source=reloads_on_source, log="2.01")
    shop.log.start_new_file()
    assert shop.root == project / "dist" and not (project / "miniprogram").exists()
    shop.build_seconds, saved_at = 1, time.time()
    colour = shop.edit()
    assert f"rgb{colour}" in (project / "src" / HOME_PAGE).read_text("utf-8") and not shop.ready_at
    assert shop.wait_until_ready() > saved_at + 1 and shows(shop.page_picture(), colour)
    assert logged(shop).count(STARTS[0]) == 1 + reloads_on_source

    shop.stop_builder()
    shop.edit()
    shop.wait_for_compile()
    assert f"rgb{colour}" in (shop.root / HOME_PAGE).read_text("utf-8") and not shop.ready_at
