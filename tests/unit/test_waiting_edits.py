"""Edits that need a build, or that no watcher saw, on a made-up clock and made-up pictures."""

import os

from tests.harness.freshness import assert_fresh, assert_prompt, either_evidence
from wxshot_core.capture import CaptureRequest, capture
from wxshot_core.job import Deadline

pytest_plugins = ["tests.harness.clockwork_fixtures"]


@either_evidence
def test_a_framework_build_must_land_first(start, project, log):
    devtools = start(log)
    devtools.write(project / "src/index.tsx")
    devtools.notice_save()  # DevTools reloads for the source too, with the old build
    devtools.later(2, devtools.edit)
    assert_fresh(devtools.capture())
    devtools.write(project / "src/index.tsx")
    assert "No build has followed" in devtools.capture()["notes"]


@either_evidence
def test_a_place_that_brings_no_build_costs_one_wait(start, project, log):
    devtools = start(log)
    for name, longest in [("a.vue", 11), ("b.vue", 0.1)]:
        devtools.write(project / "admin" / name)
        result = devtools.capture()
        assert result["fresh"] is False and result["took"] < longest
        assert "No build has followed" in result["notes"]
    devtools.write(project / "app/index.tsx")
    devtools.later(2, devtools.edit)
    assert_fresh(devtools.capture())
    devtools.write(project / "admin/c.vue")
    assert devtools.capture(devtools.new_process())["took"] < 0.1


def test_a_place_gets_its_wait_back_with_the_watcher_and_keeps_it(start, project):
    devtools = start(log=True)
    devtools.write(project / "app/index.tsx")
    assert devtools.capture()["fresh"] is False
    devtools.edit()  # the watcher starts
    assert_fresh(devtools.capture())
    devtools.write(project / "app/types.d.ts")
    assert devtools.capture()["fresh"] is False
    devtools.think(60)
    devtools.write(project / "app/index.tsx")
    devtools.later(2, devtools.edit)
    assert_fresh(devtools.capture())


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
