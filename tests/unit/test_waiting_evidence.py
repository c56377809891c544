"""When an edit counts as compiled, on a made-up clock and made-up pictures."""

import random
from functools import partial

import pytest

from tests.harness.freshness import assert_fresh, assert_prompt, either_evidence

pytest_plugins = ["tests.harness.clockwork_fixtures"]

MOVING = ["", "countdown", "carousel", "spinner", "progress"]
HOT = {"setting": {"compileHotReLoad": True}}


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
