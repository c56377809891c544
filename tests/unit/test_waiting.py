"""The wait's decisions, on a made-up clock and made-up pictures."""

import os
import random
from functools import partial

import pytest

from tests.harness.clockwork import Clockwork
from tests.harness.fake_desktop import window
from tests.harness.projects import make_project
from wxshot_core.capture import CaptureRequest, Context, capture
from wxshot_core.errors import WxshotError
from wxshot_core.job import Deadline
from wxshot_core.settings import Settings, cache_dir

either_evidence = pytest.mark.parametrize("log", [True, False], ids=["log", "pixels"])
MOVING = ["", "countdown", "carousel", "spinner", "progress"]
HOT = {"setting": {"compileHotReLoad": True}}


@pytest.fixture
def start(monkeypatch, fake_desktop, project):
    """DevTools, and a server that has made its first call."""

    def start(log=False, think=1, **options):
        devtools = Clockwork(monkeypatch, fake_desktop, project, log, **options)
        assert devtools.capture()["fresh"] is True
        devtools.think(think)
        return devtools

    return start


def assert_fresh(result):
    assert (result["right"], result["fresh"], result["notes"]) == (True, True, "")


def assert_prompt(devtools, result):
    assert_fresh(result)
    assert min(result["took"], devtools.now - devtools.ready_at) < 0.35


@either_evidence
@pytest.mark.parametrize("moving", MOVING)
@pytest.mark.parametrize("delay", [0, 10])
def test_it_returns_the_loaded_edit_promptly_and_waits_only_once(start, log, moving, delay):
    devtools = start(log, moving=moving)
    devtools.loading_seconds = 1.2
    devtools.edit()
    devtools.think(delay)
    assert_prompt(devtools, devtools.capture())
    assert devtools.capture()["took"] < 0.02
    assert devtools.capture(devtools.new_process())["took"] < 0.02


@either_evidence
@pytest.mark.parametrize("restarts", [False, True], ids=["queues", "restarts"])
def test_saves_during_a_compile(start, log, restarts):
    devtools = start(log)
    devtools.restarts = restarts
    for pause in (0, 1, 2.5):
        devtools.think(pause)
        devtools.edit()
    assert_fresh(devtools.capture())


@pytest.mark.parametrize("seed", range(12))
def test_whatever_happens_a_fresh_picture_is_the_right_one(start, seed):
    chance = random.Random(seed)
    moving = chance.choice(MOVING)
    devtools = start(chance.random() < 0.4, chance.uniform(0, 8), moving=moving)
    devtools.restarts, verdicts = chance.random() < 0.5, []
    devtools.blank_seconds = chance.choice([0, 0.2, 0.8])
    devtools.loading_seconds = chance.choice([0, 0.5, 1.5])
    for _ in range(2):
        devtools.compile_seconds = chance.uniform(1, 8)
        for _ in range(chance.choice([1, 1, 3])):
            devtools.edit()
            devtools.think(chance.uniform(0, 3))
        result = devtools.capture()
        assert result["right"] or not result["fresh"]
        verdicts.append(result["right"])
    assert any(verdicts)


def test_a_slow_compile_is_waited_for_as_long_as_the_log_says_it_runs(start):
    devtools = start(log=True)
    devtools.compile_seconds = 30
    devtools.edit()
    assert_prompt(devtools, devtools.capture())
    devtools.compile_seconds = 60
    devtools.edit()
    result = devtools.capture()
    assert (result["fresh"], round(result["took"])) == (False, 45) and "not ended" in result[
        "notes"
    ]
    devtools.think(20)
    assert_fresh(devtools.capture())


@either_evidence
def test_neither_time_nor_a_call_clears_an_edit(start, log):
    devtools = start(log, moving="countdown")
    devtools.is_frozen = True
    devtools.edit()
    assert devtools.capture()["took"] == pytest.approx(10, abs=0.3)
    for process in (devtools.server, devtools.new_process()):
        devtools.sleep(3600)
        result = devtools.capture(process)
        assert result["fresh"] is False and result["took"] < 0.02
        assert "index0.wxml" in result["notes"] and "Compile" in result["notes"]
    devtools.is_frozen = False
    devtools.edit()
    assert_prompt(devtools, devtools.capture())


def test_with_no_blank_frame_a_change_counts_where_the_page_is_known_to_be_still(start):
    devtools = start(think=7, moving="carousel")
    devtools.blank_seconds = 0
    devtools.edit()
    result = devtools.capture()
    assert_fresh(result)
    assert devtools.now - devtools.ready_at < 0.5


def test_a_creeping_bar_that_starts_again_is_not_the_edit(start):
    devtools = start(think=7, moving="progress")
    devtools.compile_seconds = 6
    devtools.edit()
    assert_fresh(devtools.capture())


def test_a_scroll_is_not_the_edit(start):
    devtools = start(think=7)
    devtools.compile_seconds, devtools.blank_seconds = 9, 0
    devtools.edit()
    for step, top in enumerate((7, 30, 70, 90, 91)):
        devtools.later(1 + step / 10, partial(setattr, devtools, "scroll", top))
    result = devtools.capture()
    assert result["right"] and devtools.scroll == 0


@either_evidence
def test_a_window_that_cannot_be_seen_between_calls(start, log):
    devtools = start(log, moving="countdown")
    devtools.desktop.is_hidden = True
    devtools.edit()
    devtools.think(20)
    result = devtools.capture()
    assert_fresh(result)
    assert (result["took"] < 0.3) == log
    devtools.is_frozen = True
    devtools.edit()
    devtools.think(20)
    assert devtools.capture()["fresh"] is False


@either_evidence
@pytest.mark.parametrize("is_hidden", [False, True])
def test_a_hot_reload(start, log, is_hidden):
    devtools = start(log, think=7, moving="countdown", **HOT)
    devtools.is_hot, devtools.desktop.is_hidden = True, is_hidden
    for _ in range(2):
        devtools.edit()
        result = devtools.capture()
        assert_fresh(result)
        assert result["took"] < 1


def test_a_change_from_before_a_hot_edit_is_not_taken_for_it(start):
    devtools = start(log=True, think=9, **HOT)
    devtools.desktop.is_hidden = devtools.is_hot = True
    devtools.shown = devtools.saved = 7
    devtools.think(5)
    devtools.hot_seconds = 2
    devtools.edit()
    devtools.think(0.5)
    assert devtools.capture()["right"]


def test_two_slow_hot_reloads(start):
    devtools = start(log=True, think=9, **HOT)
    devtools.is_hot, devtools.hot_seconds = True, 2.5
    devtools.edit()
    devtools.think(2.2)
    devtools.edit()
    assert_fresh(devtools.capture())


def test_the_old_apps_navigation_ends_no_compile(start):
    devtools = start(log=True)
    devtools.compile_seconds = 15
    devtools.edit()
    devtools.later(1, lambda: devtools.tell("webview page ready"))
    assert_prompt(devtools, devtools.capture())
    devtools.write(devtools.root / "app.json", "{,}")
    devtools.think(0.1)
    devtools.tell("simulator app compile", "webview page ready")
    devtools.think(60)
    assert devtools.capture(wait="none")["problems"]


def test_a_window_that_is_covered_during_the_blank_frame(start):
    devtools = start(log=True)
    devtools.restarts = True
    devtools.edit()
    devtools.think(1)
    devtools.edit()
    devtools.later(4.3, partial(setattr, devtools.desktop, "is_hidden", True))
    devtools.think(30)
    assert_prompt(devtools, devtools.capture())


def test_reloads_too_quick_to_be_seen_are_not_taken_for_motion(start):
    devtools = start(think=0)
    devtools.compile_seconds = devtools.blank_seconds = 0
    for _ in range(3):
        devtools.edit()
        devtools.sleep(0.1)
        assert_fresh(devtools.capture())


@either_evidence
def test_a_clock_that_is_set_back(start, log):
    devtools = start(log)
    devtools.edit()
    devtools.capture()
    devtools.now -= 3600
    devtools.edit()
    result = devtools.capture()
    assert result["right"] and result["took"] < 20


@either_evidence
def test_a_framework_build_must_land_first(start, project, log):
    devtools = start(log)
    devtools.write(project / "src/index.tsx")
    devtools.notice_save()  # DevTools reloads for the source too, with the old build
    devtools.later(2, devtools.edit)
    assert_fresh(devtools.capture())
    devtools.write(project / "src/index.tsx")
    assert "No build has followed" in devtools.capture()["notes"]


def test_it_learns_that_sources_alone_bring_no_reload(start, project):
    devtools, took = start(), []
    for _ in range(2):
        devtools.write(project / "src/index.tsx")
        devtools.later(2, devtools.edit)
        assert_fresh(result := devtools.capture())
        took.append(result["took"])
    assert took[0] > 15 and took[1] < 7


def test_the_command_line_allows_for_a_save_that_it_did_not_see(start):
    devtools = start()
    devtools.edit()
    devtools.sleep(2)
    devtools.edit()
    assert_fresh(devtools.capture(devtools.new_process()))


def test_the_command_line_sees_a_removed_file(start):
    devtools = start()
    (devtools.root / "pages/p0/index0.wxml").unlink()
    folder = devtools.root / "pages/p0"
    os.utime(folder, (devtools.now, devtools.now))
    assert "p0" in devtools.capture(devtools.new_process(), wait="none")["notes"]


def test_the_command_line_sees_a_restored_file(start):
    devtools = start(log=True)
    page = devtools.root / "pages/p0/index0.wxml"
    page.with_suffix(".bak").write_text("<view />")
    page.with_suffix(".bak").replace(page)
    os.utime(page, (1e9, 1e9))
    os.utime(page.parent, (devtools.now, devtools.now))
    devtools.saved += 1
    devtools.later(0.05, devtools.notice_save)
    assert_fresh(devtools.capture(devtools.new_process()))


def test_a_shot_that_is_saved_into_the_app_is_no_edit(start):
    devtools = start()
    for name in ("before.png", "after.png", "after.png"):
        request, output = CaptureRequest(), devtools.root / name
        assert capture(request, devtools.new_process(), Deadline(), output).fields["fresh"]
        devtools.sleep(1)
        os.utime(devtools.root, (devtools.now, devtools.now))


def test_a_removal_that_is_noticed_late_has_compiled(start):
    devtools = start(log=True)
    devtools.capture(unwatched := devtools.new_process())
    devtools.sleep(5)
    (devtools.root / "pages/p0/index0.wxml").unlink()
    os.utime(devtools.root / "pages/p0", (devtools.now, devtools.now))
    devtools.later(0.05, devtools.notice_save)
    devtools.sleep(20)
    assert_prompt(devtools, devtools.capture(unwatched))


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


def test_wait_none_says_that_an_edit_is_outstanding(start):
    devtools = start()
    devtools.edit()
    result = devtools.capture(wait="none")
    assert (result["fresh"], result["right"]) == (False, False) and 'wait="auto"' in result["notes"]
    assert_prompt(devtools, devtools.capture())


def test_wait_change_compares_with_the_last_picture_returned(start):
    devtools = start(think=4, moving="countdown")
    assert "Nothing changed" in devtools.capture(wait="change")["notes"]
    devtools.shown = devtools.saved = 5
    devtools.think(3)
    result = devtools.capture(wait="change")
    assert result["right"] and result["took"] < 0.6


def test_the_background_watch_waits_for_a_call_and_stops_by_itself(
    monkeypatch, fake_desktop, project
):
    devtools = Clockwork(monkeypatch, fake_desktop, project)
    background, devtools.is_frozen = devtools.server.waiter.background, True
    devtools.edit()
    assert not background._has_work.is_set()
    devtools.capture()
    devtools.think(5)
    assert background._step()
    devtools.think(60)
    assert not background._step()


def test_a_failure_in_the_background_is_logged_and_ends_the_looking(start, caplog, monkeypatch):
    devtools = start()
    monkeypatch.setattr(type(devtools.desktop), "picture", property(lambda _: 1 / 0))
    background = devtools.server.waiter.background
    monkeypatch.setattr(background._has_work, "wait", iter([True, True, False]).__next__)
    monkeypatch.setattr("wxshot_core.log.log.propagate", True)
    background._run()
    assert caplog.text.count("in the background failed") == 1


@pytest.mark.parametrize("content", ["", "[1]", '{"moments": [1e999, 0]}', '{"moments": "ab"}'])
def test_a_damaged_record_counts_as_none(start, content):
    devtools = start()
    (record,) = (cache_dir() / "projects").iterdir()
    record.write_text(content)
    assert devtools.capture(devtools.new_process())["fresh"] is True


def test_only_pictures_of_devtools_wait_and_say_fresh(start):
    devtools = start()
    devtools.desktop.listed = [window("Notes")]
    devtools.edit()
    for arguments in ({"title": "notes"}, {"scope": "full"}):
        result = devtools.capture(simulator=False, **arguments)
        assert "fresh" not in result and result["took"] < 0.02


def test_another_projects_window_has_no_edit_to_wait_for(start):
    devtools = start()
    devtools.desktop.listed.append(window("bank - 微信开发者工具", "2"))
    devtools.edit()
    result = devtools.capture(title="bank")
    assert result["fresh"] is None and result["took"] < 0.02


def test_with_no_project_or_several_fresh_is_null(fake_desktop, project, context):
    assert capture(CaptureRequest(), context, Deadline()).fields["fresh"] is None
    make_project(project / "buyer")
    make_project(project / "seller")
    result = capture(CaptureRequest(), Context(Settings()), Deadline())
    assert result.fields["fresh"] is None and "MCP_SCREENSHOT_PROJECT_ROOT" in result.notes[0]
