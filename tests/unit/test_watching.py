"""Both kinds of file watcher, on real files."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.harness.programs import until
from tests.harness.projects import make_project, write_files
from wxshot_core.project import watching
from wxshot_core.project.edits import EditLog
from wxshot_core.project.finder import ProjectFinder
from wxshot_core.project.watching.by_tree import TreeEvents
from wxshot_core.settings import Settings

_ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="needs inotify")


@pytest.fixture(params=[pytest.param("by folder", marks=_ON_LINUX), "by tree"])
def watch(request, monkeypatch, project):
    """Starts to watch a project too large to scan, and gives the names of the edits so far."""
    if request.param == "by tree":
        monkeypatch.setattr(watching, "_open_source", TreeEvents)
    make_project(project, 500, miniprogramRoot="dist/")
    write_files(project, {"src/a.ts": "", ".gitignore": "dist/"})

    def start():
        edits = EditLog(ProjectFinder(Settings()).find().layout, 1.5e9)
        request.addfinalizer(watching.FileWatcher(edits, lambda: None).stop)
        return lambda: {Path(edit.path).name for edit in edits.after(1.5e9)}

    return start


def test_a_folder_that_is_moved_away_or_in(watch, project, tmp_path):
    edited = watch()
    shutil.move(project / "dist/pages/p7", tmp_path)
    until(lambda: len(edited()) == 4)
    write_files(tmp_path, {"new/deep/b.ts": ""})
    shutil.move(tmp_path / "new", project / "src")
    until(lambda: "b.ts" in edited())
    (project / "src/new/deep/c.ts").touch()
    assert until(lambda: "c.ts" in edited())


def test_an_ignored_output_that_a_build_wipes_and_writes_again(watch, project):
    edited = watch()
    shutil.rmtree(project / "dist")
    until(lambda: "app.json" in edited())
    make_project(project, 500, miniprogramRoot="dist/")
    (project / "dist/pages/p3/new.wxss").touch()
    assert until(lambda: "new.wxss" in edited())


@pytest.mark.skipif(os.name == "nt", reason="needs symlinks")
def test_a_linked_folder_and_a_linked_file(watch, project, tmp_path):
    write_files(tmp_path, {"ui/button.ts": "", "theme.less": ""})
    (project / "src/ui").symlink_to(tmp_path / "ui")
    (project / "src/theme.less").symlink_to(tmp_path / "theme.less")
    edited = watch()
    for name in ("ui/button.ts", "theme.less"):
        (tmp_path / name).write_text("changed")
    assert until(lambda: edited() == {"button.ts", "theme.less"})


def test_a_rule_that_git_loses(watch, project):
    write_files(project, {"src/.gitignore": "made/", "src/made/b.ts": ""})
    edited = watch()
    (project / "src/.gitignore").write_text("")
    assert until(lambda: "b.ts" in edited())


@_ON_LINUX
@pytest.mark.parametrize("watch", ["by folder"], indirect=True)
def test_node_modules_gets_no_watch_and_a_save_is_known_at_once(watch, project):
    packages = [project / "node_modules/a/lib", project / "src/node_modules/b"]
    packages[0].mkdir(parents=True)
    edited = watch()
    packages[1].mkdir(parents=True)
    (project / "src/a.ts").write_text("changed")
    assert edited() == {"a.ts"}
    watched = "".join(map(_text, Path("/proc/self/fdinfo").iterdir()))
    has_watch = [f" ino:{one.stat().st_ino:x} " in watched for one in (project / "src", *packages)]
    assert has_watch == [True, False, False]


def _text(path):
    try:
        return path.read_text()
    except OSError:
        return ""
