"""Which calls wait, and what happens between them, on a made-up clock and made-up pictures."""

import pytest

from tests.harness.clockwork import Clockwork
from tests.harness.fake_desktop import window
from tests.harness.freshness import assert_prompt
from tests.harness.projects import make_project
from wxshot_core.capture import CaptureRequest, Context, capture
from wxshot_core.job import Deadline
from wxshot_core.settings import Settings, cache_dir

pytest_plugins = ["tests.harness.clockwork_fixtures"]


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
