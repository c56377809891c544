"""Where the project is, and which changes of its files are edits."""

import os
import shutil
import time

import pytest

from tests.harness.fake_desktop import noise
from tests.harness.programs import until
from tests.harness.projects import make_project
from wxshot_core.imaging.png import encode_png
from wxshot_core.project.config import ProjectFinder
from wxshot_core.project.edits import EditLog
from wxshot_core.project.watching import FileWatcher
from wxshot_core.settings import Settings


def found():
    return ProjectFinder(Settings()).find()


def names(edits):
    return [os.path.basename(edit.path) for edit in edits.after(1.5e9)]  # noqa: PTH119


def write(path, modified=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("{}")
    if modified:
        os.utime(path, (modified, modified))


def test_only_the_mini_programs_sources_count(project):
    root = make_project(project)
    ignored = ["node_modules/a/b.js", ".git/c.json", "README.md", "project.config.json", ".#d.js"]
    for name in [*ignored, "coverage/report.json", "pages/coverage/e.wxss"]:
        write(root / name)
    write(root / "future.js", 4e9)
    (root / "before.png").write_bytes(encode_png(noise((4, 4))))
    edits = EditLog(found(), 1.5e9)
    assert names(edits) == ["e.wxss"]
    assert not any(edits.notice(str(root / name)) for name in ignored)


def test_a_file_that_is_removed_or_put_back_with_its_old_time_is_an_edit(project):
    root = make_project(project, 2)
    edits = EditLog(found(), 1.5e9)
    assert names(edits) == []
    (root / "pages/p0/index0.wxml").unlink()
    write(root / "pages/p0/index1.wxml", 1.1e9)
    assert sorted(names(edits)) == ["index0.wxml", "index1.wxml"]


def test_data_does_not_count_while_a_program_keeps_writing_it(project, monkeypatch):
    root, now = make_project(project), time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    edits = EditLog(found(), now)
    for _ in range(5):
        now += 1
        write(root / "stats.json", now)
        write(root / "app.json", now)
        counted = set(names(edits))
    assert counted == {"app.json"}
    now += 20
    write(root / "stats.json", now)
    assert "stats.json" in names(edits)


def test_a_watcher_sees_a_folder_that_is_moved_away(project, tmp_path):
    root = make_project(project, 500)
    edits = EditLog(found(), 1.5e9)
    watcher = FileWatcher(found(), edits, lambda: None)
    edits.scan()
    edits.watched_since = time.time()
    shutil.move(root / "pages/p7", tmp_path)
    assert len(until(lambda: names(edits))) == 4
    watcher.stop()


@pytest.mark.skipif(os.name == "nt", reason="needs symlinks")
def test_linked_folders_are_followed_once(project):
    root, shared = make_project(project), project.parent / "shared"
    shared.mkdir()
    for link, target in [(root / "common", shared), (shared / "back", root), (root / "up", "..")]:
        link.symlink_to(target)
    (shared / "util.js").touch()
    assert names(EditLog(found(), 1.5e9)) == ["util.js"]


@pytest.mark.parametrize("folder", ["mp", "apps/mp", "dist/weapp", "apps/uni/dist/dev/mp-weixin"])
def test_a_nested_project_is_found(project, folder):
    root = make_project(project / folder)
    assert found().miniprogram_root == root


def test_a_uni_app_project_is_found_in_its_build_output(project):
    output = make_project(project / "dist/dev/mp-weixin")
    assert found().source_roots == [output, project / "src"]


def test_taros_sources_count_though_its_config_names_the_output_for_them(project):
    output = make_project(project, miniprogramRoot="dist/", srcMiniprogramRoot="dist/")
    assert found().source_roots == [output, project / "src"]


def test_the_private_config_decides_on_hot_reload(project):
    make_project(project, setting={"compileHotReLoad": True})
    assert found().has_hot_reload
    (project / "project.private.config.json").write_text('{"setting": {"compileHotReLoad": false}}')
    assert not found().has_hot_reload
