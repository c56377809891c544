"""A whole flow through the real server: every kind of control, and each state of a list."""

import os

import pytest

from tests.harness.programs import until
from tests.harness.stdio import mcp_server

pytest_plugins = ["tests.shop.fixtures"]

INDEX, CHECKOUT, PARCELS = (f"pages/{name}/{name}" for name in ("index", "checkout", "parcels"))


@pytest.fixture
def server(whole_shop):
    with mcp_server(os.environ) as client:
        yield client


@pytest.fixture
def do(server):
    def call(tool, **arguments):
        quick = {} if tool == "inspect" else {"capture": False}
        result = server.call(f"miniprogram_{tool}", **quick | arguments)
        assert result["ok"], result
        return result

    return call


def test_a_checkout_and_then_each_state_of_a_list(whole_shop, do):
    do("navigate", url=CHECKOUT)
    for selector, text in [
        ("#wrapping", "2"),
        ("请输入姓名", "小明"),
        ("#pin", "135790"),
        ("textarea", ' 请轻放 "); throw 1 //\n谢谢 '),
        ("#store", "河边店"),
        ("#slot", "明天，14"),
        ("#day", "2027-01-31"),
        ("#region", "浙江省,杭州市,西湖区"),
        ("slider", "5"),
        ("#invoice", "true"),
        ("#invoice", "on"),
        ("#extras", "纸杯"),
        ("#pay", "到付"),
    ]:
        do("input", selector=selector, text=text)
    do("input", selector="#coupon", text="TEA", confirm=True)
    do("tap", selector="#count >>> .van-stepper__plus")
    assert 'Chose "自提"' in do("tap", text="配送", choose="自提")["notes"][0]
    assert "privacy:agree" in do("tap", text="定位")["notes"][0]
    assert "auth:allow" in do("tap", selector="privacy:agree")["notes"][0]
    assert not do("tap", selector="auth:allow")["notes"]
    rows = {row["selector"]: row for row in do("inspect")["elements"]}
    assert rows["switch#invoice"]["checked"] and rows["input#pin"]["value"] == "(hidden)"
    assert rows["picker#slot"]["takes"] == "今天, 明天 / 9, 14"
    do("tap", selector="#submit")
    assert "fake('wx.requestPayment'" in do("tap", text="付款")["notes"][0]
    do("evaluate", code="fake('wx.requestPayment', {})")
    assert "确认下单？" in do("tap", selector="#submit")["notes"][0]
    result = do("tap", text="付款", capture=True)
    assert (result["route"], result["toasts"]) == (PARCELS, ["下单成功"])
    assert not result["notes"] and not result.keys() & {
        "window",
        "simulator_rect",
        "simulator_source",
    }
    assert do("evaluate", code="return getApp().globalData.order")["value"] == {
        "wrapping": 2,
        "name": "小明",
        "remark": ' 请轻放 "); throw 1 //\n谢谢 ',
        "store": "1",
        "slot": [1, 1],
        "day": "2027-01-31",
        "region": ["浙江省", "杭州市", "西湖区"],
        "tip": 5,
        "invoice": True,
        "extras": ["cups"],
        "pay": "cash",
        "coupon": "TEA",
        "count": 2,
        "delivery": "自提",
        "place": "山脚",
    }

    pictures = set()
    for reply, shown in [
        ("[]", "还没有包裹"),
        ("'', {status: 500}", "查询失败"),
        ("[], {delay: 60000}", "正在查询"),
    ]:
        do("evaluate", code=f"fake('/api/goods', {reply})")
        result = do("scroll", refresh=True, capture=True)
        assert whole_shop.text.strip() == shown and "/api/goods (used 1×)" in result["fakes"]
        failures = ["GET https://shop.example/api/goods: 500 (faked)"] if "500" in reply else None
        assert result.get("failed_requests") == failures
        pictures.add(result.picture.tobytes())
    assert len(pictures) == 3 and "fakes" not in do("evaluate", code="unfake()")
    assert do("tap", selector="nav:back")["route"] == INDEX


def test_what_a_control_cannot_take_is_refused(whole_shop, server, do):
    do("navigate", url=CHECKOUT)
    for selector, text, told in [
        ("#store", "海边店", "山脚店, 河边店"),
        ("#day", "tomorrow", "2027-01-31"),
        ("slider", "21", "0 to 20"),
        ("#wrapping", "3", "0 to 2"),
        ("#extras", "筷子", "纸杯, 贺卡"),
        ("#member", "true", "enables"),
        (".form", "x", "Name one control"),
    ]:
        assert told in server.call("miniprogram_input", selector=selector, text=text)["hint"]
    assert "picker#store" in server.call("miniprogram_tap", text="门店")["hint"]
    assert "not on show" in server.call("miniprogram_tap", selector="modal:confirm")["error"]
    assert "choose" in do("tap", text="配送")["notes"][-1]
    do("tap", selector="#submit")
    assert "under the modal" in server.call("miniprogram_tap", text="定位")["error"]
    assert whole_shop.data["form"] == {}


def test_evaluate_gives_any_value_or_the_cause(whole_shop, server, do):
    def value(code):
        return do("evaluate", code=code)["value"]

    assert (
        value("page.setData({inCart: 7}); return await Promise.resolve(page.data.inCart) // }") == 7
    )
    assert value("const page = {a: new Set([1n])}; page.self = page; return page") == {
        "a": ["1"],
        "self": "(circular)",
    }
    assert value("return [Error('no'), NaN, undefined, () => 1]") == [
        "Error: no",
        "NaN",
        None,
        "(function)",
    ]
    assert len(str(value("return Array.from({length: 1e6}, (_, id) => ({id}))"))) < 8000
    for code, cause in [
        ("null.x", "TypeError"),
        ("return (", "did not run"),
        ("throw 7", "threw 7"),
    ]:
        result = server.call("miniprogram_evaluate", code=code)
        assert result["code"] == "script_failed" and cause in result["error"]


def test_logs_and_requests_are_told_without_secrets_until_they_are_asked_for(whole_shop, do):
    do("navigate", url=PARCELS, capture=True)
    code = "console.log('user', {token: 's3cret'}); console.error(TypeError('no cart'))"
    assert do("evaluate", code=code)["errors"] == ["TypeError: no cart"]
    result = do("inspect")
    assert result["requests"] == ["GET https://shop.example/api/goods: 200"]
    assert result["logs"] == ['user {"token": "(hidden)"}'] and "s3cret" not in str(result)
    assert (
        do("evaluate", code="return requests()[0].header.Authorization")["value"] == "Bearer s3cret"
    )


def test_secrets_in_logged_text_are_hidden_too(whole_shop, do):
    code = """console.log(JSON.stringify({token: "s3cret"})); console.log("token:", "s3cret");
      console.error("Unexpected token: } in /me?id=7&access_token=s3cret")"""
    errors = do("evaluate", code=code)["errors"]
    assert errors == ["Unexpected token: } in /me?id=7&access_token=(hidden)"]
    assert do("inspect")["logs"] == ['{"token":"(hidden)"}', "token: (hidden)"]


def test_a_fake_lasts_through_a_pause_of_the_app(whole_shop, do):
    do("evaluate", code="fake('wx.getStorageSync', 'faked')")
    pause = "const began = Date.now(); while (Date.now() - began < 3500);"
    assert do("evaluate", code=f"{pause} return wx.getStorageSync('none')")["value"] == "faked"


def test_the_app_cannot_tell_that_it_is_hooked(whole_shop, do):
    facts = """[Object.keys(wx), typeof wx.request({url: "https://shop.example/api/goods"}).abort,
      typeof wx.showToast({title: "a"}).then, wx.showToast({title: "a", success() {}}),
      (wx.request = 1, typeof wx.request), wx.request.length, console.error.name]"""
    before = whole_shop.evaluate(facts)
    do("inspect")
    assert whole_shop.evaluate(facts) == before


@pytest.mark.parametrize("end", ["terminate", "kill"])
def test_no_fake_outlives_its_server(whole_shop, server, do, end):
    redefine = "Object.defineProperty(wx, 'canIUse', {value: () => false})"
    do("evaluate", code=f"fake('wx.getStorageSync', 'faked'); {redefine}")
    assert len(server.capture(simulator=True)["fakes"]) == 2
    ask = "[wx.getStorageSync('none'), wx.canIUse()]"
    assert whole_shop.evaluate(ask) == ["faked", False]
    getattr(server.process, end)()
    assert until(lambda: whole_shop.evaluate(ask) == ["", True])


def test_an_error_is_counted_once_across_connections_and_servers(whole_shop, do):
    for _ in range(3):
        with mcp_server(os.environ) as other:
            other.call("miniprogram_inspect")
        whole_shop.port.forget_clients()
    errors = do("tap", text="签到")["errors"]
    assert errors[0] == 'check-in refused {"status": 401}' and len(errors) == 2
