"""The tools against each way that DevTools is reported to misbehave."""

import threading

import pytest

from tests.harness.programs import until
from wxshot_core.capture import Context
from wxshot_core.devtools import automator, sources
from wxshot_core.doctor import Doctor
from wxshot_core.driving import evaluation, navigation, reaching
from wxshot_core.settings import Settings

pytestmark = pytest.mark.desktop
pytest_plugins = ["tests.standin.fixtures"]

INDEX, DETAIL = "pages/index/index", "pages/detail/detail"


def test_a_missing_sdk_version_matters_to_nothing(standin, tool):
    standin.quirks.no_sdk_version = True
    assert tool("inspect")["ok"]
    automator_check, cdp_check = Doctor(Context(Settings())).port_checks()
    assert automator_check.ok and "2.02.2608060" in automator_check.detail and cdp_check.ok


def test_nothing_is_sent_to_an_empty_stack(standin, tool):
    standin.quirks.empty_stack = True
    early = []

    def finish_compiling():
        until(lambda: len(standin.sent("App.getPageStack")) > 3)
        early.extend(standin.navigations())
        standin.quirks.empty_stack = False

    threading.Thread(target=finish_compiling).start()
    assert tool("navigate", url=DETAIL, capture=False)["route"] == DETAIL and not early


def test_with_page_calls_hanging_all_but_elements_works(standin, app, tool):
    standin.quirks.hangs, standin.quirks.piles_up = ("Page.",), True
    result = tool("tap", text="Add")
    assert result["code"] == "timeout" and "glass-easel" in result["hint"]
    standin.requests.clear()
    assert "Nothing was done" in tool("tap", text="Add")["error"]
    result = tool("inspect", selector="switch", data_path="user.tags[0]")
    assert result["data"] == "new" and result["elements"][0]["box"].endswith(",50,30")
    assert tool("navigate", url="pages/long/long?rows=20")["route"] == "pages/long/long"
    assert tool("scroll", top=200, capture=False)["scroll_top"] == 200
    assert tool("page", full_page=True)["height"] == 1000
    assert not [one for one in standin.requests if one["method"].startswith("Page.")]


def test_page_calls_are_tried_again_once_the_hang_is_old(standin, tool, monkeypatch):
    standin.quirks.hangs = ("Page.",)
    assert tool("inspect")["elements"] == []
    standin.quirks.hangs = ()
    monkeypatch.setattr(automator, "_HANG_SECONDS", 0)
    monkeypatch.setattr(automator, "_SECOND_CHANCE", 1)
    assert tool("inspect")["elements"]


def test_with_page_calls_hanging_the_debugging_port_finds_and_taps(standin, app, tool, monkeypatch):
    monkeypatch.setenv("WXSHOT_CDP_PORT", str(app.cdp_port))
    standin.quirks.hangs = ("Page.", "Element.")
    app.call("devtools.open", "/pages/flat/flat")
    (row,) = tool("inspect")["elements"]
    assert row["selector"] == "my-card >>> view.buy" and row["box"].endswith(",80,30")
    assert tool("tap", selector="my-card", capture=False)["ok"]
    assert app.logic.evaluate("stack.at(-1).data.touched") == "wx-view"


def test_a_hanging_screenshot_costs_one_action_its_wait(standin, app, tool, monkeypatch):
    monkeypatch.setattr(sources, "_SHOT_SECONDS", 0.2)
    standin.quirks.hangs = ("App.captureScreenshot",)
    assert [tool("tap", text="Add")["capture_error"] for _ in range(2)] == ["timeout"] * 2
    assert len(standin.sent("App.captureScreenshot")) == 2 == app.data["count"]


def test_code_that_never_ends_is_a_timeout(standin, tool, monkeypatch):
    monkeypatch.setattr(evaluation, "CODE_SECONDS", 0.2)
    result = tool("evaluate", code="await new Promise((done) => setTimeout(done, 1500))")
    assert result["code"] == "timeout" and "may still be running" in result["error"]


def test_an_app_that_takes_no_hook_tells_its_errors_by_devtools_own_events(standin, tool):
    standin.quirks.unimplemented = ("App.callFunction",)
    for _ in range(2):
        assert 'boom {"a": 1}' in tool("tap", text="Crash")["errors"]
    assert len(standin.sent("App.enableLog")) == 1


@pytest.mark.parametrize("quirk", ["loses_reply", "drops_after"])
def test_a_tap_with_no_answer_is_not_repeated(standin, app, tool, monkeypatch, quirk):
    monkeypatch.setattr(automator, "ACTION_SECONDS", 0.5)
    setattr(standin.quirks, quirk, ("Element.tap",))
    result = tool("tap", text="Add", capture=False)
    assert not result["ok"] and "may have happened" in result["error"]
    until(lambda: app.data["count"])
    assert tool("inspect")["data"]["count"] == 1 and len(standin.sent("Element.tap")) == 1


def test_a_tap_that_may_have_destroyed_its_page_is_not_repeated(standin, tool):
    standin.quirks.failures = {"Element.tap": ["page destroyed"]}
    assert "may have happened" in tool("tap", text="Add", capture=False)["error"]
    assert len(standin.sent("Element.tap")) == 1


def test_a_search_starts_again_when_its_ids_go_stale(standin, app, tool):
    standin.quirks.drops_after = ("Element.getOffset",)
    standin.quirks.failures = {
        "App.getPageStack": ["'getPageMetaByWebviewId(...)' is null"],
        "Page.getElements": ["page is not on top of page stack"],
        "Element.getDOMProperties": ["page destroyed"],
        "Element.tap": ["no such element"],
    }
    assert tool("tap", text="Add", capture=False)["ok"] and app.data["count"] == 1


@pytest.mark.parametrize("upset", ["silent", "dropped"])
def test_after_an_unannounced_recompile_taps_and_logs_work(standin, tool, upset):
    assert tool("tap", text="Add", capture=False)["ok"]
    standin.recompile(announce=False)
    if upset == "dropped":
        standin.drop()
    assert 'boom {"a": 1}' in tool("tap", text="Crash")["errors"]


def test_an_action_after_an_edit_reaches_a_new_app_that_is_never_announced(
    standin, app, tool, project
):
    def compile_late():
        until(lambda: len(standin.sent("App.callFunction")) > 10)
        standin.recompile(announce=False)

    (project / "miniprogram" / "app.js").write_text("App({})")
    (compiler := threading.Thread(target=compile_late)).start()
    assert tool("navigate", url="packageA/coupon/coupon")["errors"] == ["coupon expired"]
    compiler.join()
    assert app.routes == [INDEX, "packageA/coupon/coupon"] and len(standin.navigations()) == 1


@pytest.mark.parametrize("quirk", ["loses_reply", "drops_after"])
def test_a_navigation_is_judged_by_the_route_and_not_the_reply(standin, app, tool, quirk):
    setattr(standin.quirks, quirk, ("App.callWxMethod",))
    assert tool("navigate", url=DETAIL, capture=False)["route"] == DETAIL
    assert app.routes == [INDEX, DETAIL]


def test_a_navigation_that_a_recompile_undid_is_made_again(standin, app, tool):
    standin.quirks.failures = {"App.callWxMethod": ["navigateTo:fail timeout"]}

    def recompile():
        until(standin.navigations)
        standin.recompile()

    threading.Thread(target=recompile).start()
    assert tool("navigate", url=DETAIL, capture=False)["route"] == DETAIL
    assert app.routes == [INDEX, DETAIL]


def test_an_ok_that_leaves_the_old_page_is_a_failure(standin, tool, monkeypatch):
    monkeypatch.setattr(navigation, "_ARRIVAL_SECONDS", 0.3)
    standin.quirks.ignores_navigation = True
    result = tool("navigate", url=DETAIL)
    assert (result["code"], result["route"]) == ("timeout", INDEX) and "path" not in result


def test_missing_methods_are_worked_around(standin, tool, monkeypatch):
    standin.quirks.unimplemented = ("App.getPageStack", "App.enableLog", "Page.getElements")
    standin.quirks.unimplemented += ("Page.getData", "Element.getOffset", "Element.getAttributes")
    assert tool("tap", selector="#add", capture=False)["ok"]
    assert tool("inspect")["data"]["count"] == 1
    monkeypatch.setattr(reaching, "_APPEAR_SECONDS", 0.1)
    assert "unimplemented" in tool("tap", text="Add")["error"]


def test_an_action_stays_a_success_when_its_picture_fails(standin, app, tool, monkeypatch):
    monkeypatch.setattr(sources, "_RETRY_SECONDS", 0.1)
    standin.quirks.unimplemented = ("App.captureScreenshot",)
    result = tool("tap", text="Add")
    assert result["ok"] and (result["capture_error"], result["route"]) == ("capture_failed", INDEX)
    assert "do not repeat" in result.notes and "path" not in result and app.data["count"] == 1
