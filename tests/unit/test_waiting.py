"""The wait's decisions, on a made-up clock and made-up pictures."""

import os
import time
from pathlib import Path

import pytest
from PIL import Image

from tests.harness.fake_desktop import noise, window
from tests.harness.projects import make_project
from wxshot_core.capture import CaptureRequest, Context, capture
from wxshot_core.imaging.opening import open_picture
from wxshot_core.imaging.png import encode_png
from wxshot_core.job import Deadline
from wxshot_core.project.config import ProjectFinder
from wxshot_core.project.edits import EditLog
from wxshot_core.settings import Settings

OLD, NEW, BLANK = noise((200, 300), 1), noise((200, 300), 2), Image.new("RGB", (200, 300), "white")


class Stage(Deadline):
    """A deadline whose sleeping moves the clock, and the picture with it."""

    def __init__(self, desktop, source):
        super().__init__()
        self.desktop, self.source, self.now = desktop, source, time.time()
        desktop.picture = OLD
        self.context = Context(Settings({"SIMULATOR_RECT": "0,100,0,100"}))

    def edit(self, path=None):
        self.now += 0.01
        (path or self.source).touch()
        os.utime(path or self.source, (self.now, self.now))
        self.now += 0.01

    def sleep(self, seconds):
        self.now += seconds
        self.desktop.picture = self.script(self.now - self.started)

    def shoot(self, script=lambda age: OLD, **request):
        self.script, self.started = script, self.now
        self.sleep(0)
        shot = capture(CaptureRequest(**request), self.context, self)
        return (
            open_picture(Path(shot.fields["path"])),
            " ".join(shot.notes),
            self.now - self.started,
        )


@pytest.fixture
def stage(fake_desktop, project, monkeypatch):
    stage = Stage(fake_desktop, make_project(project, miniprogramRoot="dist") / "app.js")
    monkeypatch.setattr(time, "time", lambda: stage.now)
    return stage


def test_no_edit_no_wait(stage):
    assert stage.shoot() == (OLD, "", 0)
    stage.edit()
    stage.now += 60
    assert stage.shoot() == (OLD, "", 0)


@pytest.mark.parametrize("compile_seconds", [0.01, 0.3, 1, 3, 7])
def test_it_returns_soon_after_the_picture_settles_and_waits_only_once(stage, compile_seconds):
    stage.edit()
    picture, notes, waited = stage.shoot(lambda age: NEW if age > compile_seconds else OLD)
    assert (picture, notes) == (NEW, "")
    assert 0 < waited - compile_seconds < 0.6
    assert stage.shoot(lambda age: NEW)[2] == 0


def test_a_recent_shot_proves_that_the_compile_is_over(stage):
    stage.shoot()
    stage.edit()
    stage.now += 1
    assert stage.shoot(lambda age: NEW) == (NEW, "", pytest.approx(0.42, abs=0.03))


def test_an_old_shot_proves_nothing(stage):
    stage.shoot(lambda age: noise((200, 300), 3))
    stage.now += 60
    stage.edit()
    stage.now += 0.5
    assert stage.shoot(lambda age: NEW if age > 2 else OLD)[0] == NEW


@pytest.mark.parametrize(
    ("script", "note"),
    [
        (lambda age: OLD, "No visible change"),
        (lambda age: noise((200, 300), age), "animation"),
        (lambda age: BLANK if age > 1 else OLD, "blank"),
    ],
)
def test_the_deadline_says_why(stage, script, note):
    stage.edit()
    _, notes, waited = stage.shoot(script)
    assert note in notes
    assert waited == pytest.approx(8, abs=0.1)


def test_a_reload_that_changes_nothing_ends_the_wait(stage):
    stage.edit()
    picture, _, waited = stage.shoot(lambda age: BLANK if 1 < age < 2 else OLD)
    assert picture == OLD
    assert 2 < waited < 2.6


def test_a_source_edit_with_no_build_says_so(stage, project):
    (project / "src").mkdir()
    stage.edit(project / "src/app.vue")
    assert "No build" in stage.shoot()[1]


def test_wait_change_gives_up_with_a_note(stage):
    assert "Nothing changed" in stage.shoot(wait="change")[1]


def test_only_the_mini_programs_sources_count_as_edits(project):
    root = make_project(project)
    ignored = ["node_modules/a/b.js", ".git/c.json", "README.md", "project.config.json", ".#d.js"]
    for name in [*ignored, "pages/e.wxss", "future.js"]:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("{}")
    os.utime(root / "future.js", (4e9, 4e9))
    (root / "before.png").write_bytes(encode_png(OLD))
    edits = EditLog(ProjectFinder(Settings()).find())
    assert [edit.path for edit in edits.recent()] == [str(root / "pages/e.wxss")]
    assert not any(edits.notice(str(root / name), just_now=True) for name in ignored)


def test_another_programs_window_is_not_waited_for(stage):
    stage.desktop.listed = [window("Notes")]
    stage.edit()
    assert stage.shoot(title="notes") == (OLD, "", 0)


@pytest.mark.skipif(os.name == "nt", reason="needs symlinks")
def test_linked_folders_are_followed_once(project):
    root, shared = make_project(project), project.parent / "shared"
    shared.mkdir()
    for link, target in [(root / "common", shared), (shared / "back", root), (root / "up", "..")]:
        link.symlink_to(target)
    (shared / "util.js").touch()
    assert [edit.path for edit in EditLog(ProjectFinder(Settings()).find()).recent()] == [
        str(root / "common/util.js")
    ]


@pytest.mark.parametrize("folder", ["mp", "apps/mp", "dist/weapp", "apps/uni/dist/dev/mp-weixin"])
def test_a_nested_project_is_found(project, folder):
    root = make_project(project / folder)
    assert ProjectFinder(Settings()).find().miniprogram_root == root


def test_several_nested_projects_get_a_note(fake_desktop, project):
    make_project(project / "buyer")
    make_project(project / "seller")
    assert (
        "MCP_SCREENSHOT_PROJECT_ROOT"
        in capture(CaptureRequest(), Context(Settings()), Deadline()).notes[0]
    )


def test_a_uni_app_project_is_found_in_its_build_output(project):
    output = make_project(project / "dist/dev/mp-weixin")
    assert ProjectFinder(Settings()).find().source_roots == [output, project / "src"]
