"""Compiles that fail, on a made-up clock and made-up pictures."""

import pytest

from tests.harness.freshness import assert_fresh, assert_prompt
from wxshot_core.errors import WxshotError

pytest_plugins = ["tests.harness.clockwork_fixtures"]


def test_broken_json_fails_the_simulator_but_not_the_window(start):
    devtools = start()
    devtools.write(devtools.root / "app.json", '{\n"pages": ["pages/p0/index0"]，\n}')
    for process in (devtools.server, devtools.new_process()):
        with pytest.raises(WxshotError) as raised:
            devtools.capture(process)
        (problem,) = raised.value.details["problems"]
        assert (raised.value.code, problem["file"], problem["line"]) == (
            "compile_failed",
            "app.json",
            2,
        )
        assert "full-width comma" in problem["message"]
    result = devtools.capture(simulator=False)
    assert result["fresh"] is False and result["problems"] == [problem] and result["took"] < 0.1
    assert devtools.capture(wait="none")["fresh"] is False
    devtools.think(3)
    devtools.write(devtools.root / "app.json", '{"pages": ["pages/p0/index0"]}')
    devtools.notice_save()
    assert_prompt(devtools, devtools.capture())


def test_a_failure_in_the_log_stands_until_a_compile_succeeds(start):
    devtools = start(log=True)
    devtools.is_frozen = True
    devtools.edit()
    devtools.later(
        0.1, lambda: devtools.tell("simulator app compile", "restart appservice compile")
    )
    failure = "./app.wxss(3:1): unexpected }", "webview on error 编译 .wxss 文件错误"
    devtools.later(2, lambda: devtools.tell("webview page ready", *failure))
    for process in (devtools.server, devtools.new_process()):
        with pytest.raises(WxshotError, match=r"app\.wxss:3"):
            devtools.capture(process)
    devtools.is_frozen = False
    devtools.notice_save()
    devtools.think(6)
    assert_fresh(devtools.capture())


def test_a_failure_that_the_log_can_no_longer_vouch_for_is_only_a_doubt(start, tmp_path):
    devtools = start(log=True)
    devtools.is_frozen = True
    devtools.edit()
    devtools.think(0.1)
    devtools.tell("simulator app compile", "simulator launch failed")
    assert devtools.capture(wait="none")["problems"]
    devtools.tell(f'projectPath: "{tmp_path}/bank"')
    result = devtools.capture()
    assert result["fresh"] is False and "may have failed" in result["notes"]


@pytest.mark.parametrize(("delay", "is_hidden"), [(0, False), (20, False), (20, True)])
def test_a_bare_page_after_a_style_that_nothing_checked(start, delay, is_hidden):
    devtools = start()
    devtools.desktop.is_hidden = is_hidden
    for loading_seconds, is_fresh in ((1e6, False), (1, True)):
        devtools.loading_seconds = loading_seconds
        devtools.write(devtools.root / "app.wxss")
        devtools.later(0.05, devtools.notice_save)
        devtools.think(delay)
        for process in (devtools.server, devtools.server, devtools.new_process()):
            assert devtools.capture(process)["fresh"] is is_fresh
            devtools.think(3)
