"""The mini-program tools on the real shop, through the real server."""

import os
import time

import pytest

from tests.harness.programs import until
from tests.harness.projects import make_project
from tests.harness.stdio import mcp_server
from tests.harness.windows import same_pixels, shows

pytest_plugins = ["tests.shop.fixtures"]

INDEX, CART, DETAIL, ORDERS, LOGIN = (
    f"pages/{name}/{name}" for name in ("index", "cart", "detail", "orders", "login")
)
COUPON = "offers/coupon/coupon"
REFUSED = 'check-in refused {"status": 401}'
# The background of each item's photo, which tells whose page is pictured.
TEA, HONEY, FRUIT = (191, 220, 192), (251, 227, 166), (251, 213, 197)
# Longer than wxshot gives a socket to open, so that a timeout left on it would end it.
IDLE_SECONDS = 2.2
ANNOUNCED_SECONDS = 1.5  # by now the port has told of a restart


def notes(result):
    return " ".join(result["notes"])


def items_in(result):
    return [item for item in (TEA, HONEY, FRUIT) if shows(result.picture, item)]


def shows_the_phone_as_it_is(result, shop):
    return same_pixels(result.picture, shop.window.picture().crop(shop.window.phone))


def test_navigation_returns_the_new_page_however_late_it_opens(shop, shop_server):
    shop.delay_routes(0.6)
    result = shop_server.call("miniprogram_navigate", url=f"{DETAIL}?id=2")
    assert (result["route"], items_in(result), result["errors"]) == (DETAIL, [HONEY], [])
    assert items_in(shop_server.call("miniprogram_navigate", url=f"/{DETAIL}?id=3")) == [FRUIT]
    assert items_in(shop_server.call("miniprogram_navigate", url="back")) == [HONEY]


def test_each_kind_of_page_gets_its_wx_method(shop, shop_server):
    steps = [
        (COUPON, "auto", "navigateTo", f"/{COUPON}"),
        (f"../../{LOGIN}", "redirect", "redirectTo", f"/{LOGIN}"),
        (LOGIN, "redirect", "redirectTo", f"/{LOGIN}"),
        ("Back", "auto", "navigateBack", None),
        (f"{CART}?from=x", "auto", "switchTab", f"/{CART}"),
        (INDEX, "redirect", "switchTab", f"/{INDEX}"),
        (f"{CART}?from=x", "relaunch", "reLaunch", f"/{CART}?from=x"),
    ]
    for url, mode, method, sent in steps:
        result = shop_server.call("miniprogram_navigate", url=url, mode=mode, capture=False)
        assert result["ok"] and "path" not in result, result
        assert shop.port.navigations()[-1] == (method, sent)
        assert result["route"] == shop.routes[-1]
        assert ("no query" in notes(result)) == (method == "switchTab" and "?" in url)
    assert shop_server.call("miniprogram_navigate", url=CART, capture=False)["route"] == CART
    assert len(shop.port.navigations()) == len(steps)


def test_an_unknown_page_names_the_nearest_and_gives_no_picture(shop, shop_server, project):
    result = shop_server.call("miniprogram_navigate", url="pages/detial/detial")
    assert (result["code"], result["nearest"][0]) == ("page_not_found", DETAIL)
    assert DETAIL in result["hint"] and result["route"] == INDEX
    assert shop_server.call("miniprogram_navigate", url="back")["code"] == "page_not_found"
    assert not shop.port.navigations() and not list(project.rglob("*.png"))


def test_without_app_json_the_app_itself_is_asked(shop, tmp_path):
    # In another folder, since the shop would not run with it.
    (config := make_project(tmp_path) / "app.json").write_text("{broken")
    os.utime(config, (0, 0))  # an edit would be compile_failed
    elsewhere = {"MCP_SCREENSHOT_PROJECT_ROOT": str(tmp_path)}
    with mcp_server(os.environ | shop.env | elsewhere) as server:
        assert server.call("miniprogram_navigate", url=CART, capture=False)["route"] == CART
        result = server.call("miniprogram_navigate", url="pages/none/none")
    assert result["code"] == "page_not_found" and "app.json" in result["hint"]


def test_a_page_that_redirects_is_reported_as_where_it_led(shop, shop_server):
    result = shop_server.call("miniprogram_navigate", url=ORDERS)
    assert result["route"] == LOGIN and shows_the_phone_as_it_is(result, shop)
    assert f"went on to {LOGIN}" in notes(result)


def test_a_full_stack_replaces_its_top(shop, shop_server):
    for _ in range(9):
        shop.evaluate(f"wx.navigateTo({{ url: '/{DETAIL}' }})")
    until(lambda: len(shop.routes) == 10)
    result = shop_server.call("miniprogram_navigate", url=LOGIN, capture=False)
    assert result["route"] == LOGIN and "full" in notes(result)
    assert shop.routes == [INDEX, *[DETAIL] * 8, LOGIN]


def test_a_tap_returns_its_effect(shop, shop_server):
    result = shop_server.call("miniprogram_tap", text="马上抢")
    assert shop.data["inCart"] == 1 and result["done"] == 'tapped view "马上抢"'
    assert shows_the_phone_as_it_is(result, shop)
    shop.delay_routes(0.3)
    result = shop_server.call("miniprogram_tap", selector="#offer")
    assert (result["route"], items_in(result)) == (DETAIL, [TEA])


def test_a_native_tab_can_be_tapped(shop, shop_server):
    assert shop_server.call("miniprogram_tap", text="购物车", capture=False)["route"] == CART
    assert shop.routes == [CART]


def test_calls_sent_together_take_turns(shop, shop_server):
    calls = [shop_server.start("miniprogram_tap", text="马上抢") for _ in range(4)]
    results = [shop_server.finish(call) for call in calls]
    assert shop.data["inCart"] == 4 and all(result.inline for result in results)
    assert len({result.picture.tobytes() for result in results}) == 4


def test_errors_come_once_with_the_action_that_caused_them(shop_server):
    errors = shop_server.call("miniprogram_tap", selector="#check-in")["errors"]
    assert errors[0] == REFUSED and "showReward is not defined" in errors[1]
    assert len(errors) == 2 and shop_server.call("miniprogram_inspect")["errors"] == []
    assert shop_server.call("miniprogram_navigate", url=COUPON)["errors"] == ["coupon expired"]


def test_an_error_long_after_a_call_comes_with_the_next(shop, shop_server):
    assert shop_server.call("miniprogram_inspect")["errors"] == []
    time.sleep(IDLE_SECONDS)
    shop.evaluate("console.error('request failed')")
    assert shop_server.call("miniprogram_inspect")["errors"] == ["request failed"]
    assert len(shop.port.handshakes) == 1


@pytest.mark.parametrize("pause", [0, ANNOUNCED_SECONDS])
def test_after_a_recompile_taps_and_logs_work(shop, shop_server, pause):
    assert shop_server.call("miniprogram_tap", text="马上抢", capture=False)["ok"]
    shop.edit()
    shop.wait_until_ready()
    time.sleep(pause)
    logged, thrown = shop_server.call("miniprogram_tap", text="签到")["errors"]
    assert logged.startswith(REFUSED) and "showReward is not defined" in thrown


def test_after_a_recompile_an_error_is_counted_once(shop, shop_server):
    assert shop_server.call("miniprogram_inspect")["ok"]
    shop.edit()
    shop.wait_until_ready()
    time.sleep(ANNOUNCED_SECONDS)
    assert REFUSED in shop_server.call("miniprogram_tap", text="签到")["errors"]


def test_an_action_right_after_an_edit_reaches_the_new_app(shop, shop_server):
    shop.edit(compile_seconds=1)
    assert shop_server.call("miniprogram_navigate", url=COUPON)["errors"] == ["coupon expired"]
    shop.wait_until_ready()
    assert shop.routes == [INDEX, COUPON] and len(shop.port.navigations()) == 1


def test_a_capture_of_the_page_only_reads(shop, shop_server):
    for _ in range(2):
        result = shop_server.capture(scope="page", wait="none")
        assert same_pixels(result.picture, shop.page_picture())
    methods = {request["method"] for request in shop.port.requests}
    assert methods == {"App.callFunction", "App.getPageStack", "App.captureScreenshot"}
    (handshake,) = shop.port.handshakes
    assert handshake.path == "/" and "Origin" not in handshake.headers


def test_another_projects_port_is_refused(shop, tmp_path):
    make_project(tmp_path, appid="wx" + "1" * 16)
    with mcp_server(
        os.environ | shop.env | {"MCP_SCREENSHOT_PROJECT_ROOT": str(tmp_path)}
    ) as server:
        for result in (server.call("miniprogram_inspect"), server.capture(scope="page")):
            assert "its AppID is wx0000000000000000" in result["error"]
