import json
import os
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness.fake_desktop import noise
from tests.harness.projects import git, make_project, unignored, write_files
from wxshot_core import files
from wxshot_core.capture import CaptureRequest, capture
from wxshot_core.editors import plan_install, snippet
from wxshot_core.errors import WxshotError
from wxshot_core.imaging.png import encode_png
from wxshot_core.job import Deadline
from wxshot_core.project.finder import ProjectFinder
from wxshot_core.settings import Settings, cache_dir
from wxshot_core.storage.shots import ShotStore, recent_shots, store_as

PACK_RULE = {"type": "folder", "value": ".screenshots"}


def store(png, settings):
    return ShotStore(settings, ProjectFinder(settings)).store(png)


def test_shots_in_the_same_millisecond_get_names_of_their_own(project, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1_800_000_000.25)
    (project / ".gitignore").write_text(".screenshots/\n")
    with ThreadPoolExecutor(8) as pool:
        paths = list(pool.map(lambda n: store(b"%d" % n, Settings())[0], range(40)))
    assert [path.read_bytes() for path in paths] == [b"%d" % n for n in range(40)]
    assert (
        set(paths) == set((project / ".screenshots").iterdir()) == set(recent_shots(Settings(), 99))
    )
    assert all(re.fullmatch(r"shot-\d{8}-\d{6}-250(-\d+)?\.png", path.name) for path in paths)


def test_a_disk_without_hard_links_still_overwrites_nothing(project, monkeypatch):
    def refuse(*paths):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    (project / "a").write_bytes(b"first")
    assert files.create_file(project, "ab", b"second") == project / "b"
    assert [path.read_bytes() for path in sorted(project.iterdir())] == [b"first", b"second"]


@pytest.mark.parametrize(
    ("before", "added"),
    [
        (None, b".screenshots/\n"),
        (b"dist", b"\n.screenshots/\n"),
        (b"\xef\xbb\xbfdist\r\n", b".screenshots/\r\n"),
        ("# 构建\ndist\n".encode("gbk"), b".screenshots/\n"),
        (b"# .screenshots/\n", b".screenshots/\n"),
        (b"\xef\xbb\xbf.screenshots\r\n", b""),
        (b"a\n/.screenshots/ \nb", b""),
        (b".screenshots/*\n!*.png\n", b".screenshots/\n"),
        ("dist\r\n".encode("utf-16"), b""),
    ],
)
def test_gitignore_gains_one_line_and_keeps_its_bytes(project, before, added):
    path = project / ".gitignore"
    if before is not None:
        path.write_bytes(before)
    store(b"1", Settings())
    store(b"2", Settings())
    assert path.read_bytes() == (before or b"") + added


def test_the_packer_is_told_once_and_nothing_else_changes(project):
    config = project / "project.config.json"
    before = '\ufeff{\r\n\t// 注释\r\n\t"appid": "wx1",\r\n\t"packOptions": {"ignore": []}\r\n}'
    config.write_bytes(before.encode())
    assert "packOptions.ignore and watchOptions.ignore" in store(b"1", Settings())[1][0]
    after = config.read_bytes().decode()
    assert after.startswith(before[: before.index("[")])
    assert json.loads(after[1:].replace("// 注释", "")) == {
        "appid": "wx1",
        "packOptions": {"ignore": [PACK_RULE]},
        "watchOptions": {"ignore": [".screenshots/**"]},
    }
    assert store(b"2", Settings())[1] == []
    assert config.read_bytes().decode() == after


def test_the_config_is_left_alone_when_shots_lie_outside_the_mini_program(project):
    config = project / "project.config.json"
    config.write_text(before := '{"miniprogramRoot": "miniprogram/"}')
    path, notes = store(b"1", Settings())
    assert (path.parent, notes, config.read_text()) == (project / ".screenshots", [], before)


def test_a_server_started_inside_the_mini_program_still_tells_the_packer(project, monkeypatch):
    config = project / "project.config.json"
    config.write_text('{"miniprogramRoot": "app/"}')
    (project / "app").mkdir()
    monkeypatch.chdir(project / "app")
    store(b"1", Settings())
    saved = json.loads(config.read_text())
    assert saved["packOptions"]["ignore"] == [PACK_RULE]
    assert saved["watchOptions"]["ignore"] == ["app/.screenshots/**"]


@pytest.mark.parametrize(
    "content",
    [b'{"appid": ', b'{"packOptions": {"ignore": "x"}}', b"[]", '{"a":"店"}'.encode("gbk")],
)
def test_a_config_that_cannot_be_edited_sends_shots_to_the_cache(project, content):
    (project / "project.config.json").write_bytes(content)
    path, notes = store(b"1", Settings())
    assert path.is_relative_to(cache_dir())
    assert "cache" in notes[0]
    assert [file.read_bytes() for file in project.iterdir()] == [content]
    assert recent_shots(Settings(), 5) == [path]


@pytest.mark.skipif(os.name == "nt", reason="needs symlinks")
@pytest.mark.git
def test_a_linked_gitignore_is_left_alone_and_git_still_ignores_ours(project, tmp_path):
    (shared := tmp_path / "shared-ignores").write_text("dist\n")
    (project / ".gitignore").symlink_to(shared)
    git(project, "init", "--quiet")
    plan_install("cursor", Settings()).save()
    store(b"1", Settings())
    assert (unignored(project), shared.read_text()) == ({".gitignore"}, "dist\n")


@pytest.mark.git
def test_a_config_that_git_tracks_gets_a_warning_and_no_line(project):
    write_files(project, {".mcp.json": {}})
    for command in ("init -q", "add ."):
        git(project, *command.split())
    (change := plan_install("claude-code", Settings())).save()
    assert "Do not commit" in change.notes[-1] and not (project / ".gitignore").exists()


def test_shots_in_a_root_outside_the_project(project):
    make_project(project, miniprogramRoot="../zapp")
    path, _ = store(b"1", Settings({"WXSHOT_DIR": "../zapp/shots"}))
    saved = json.loads((project / "project.config.json").read_text())
    assert path.parent == project.with_name("zapp") / "shots"
    assert saved["packOptions"]["ignore"] == [{"type": "folder", "value": "shots"}]


def test_every_app_of_the_workspace_is_mended(project):
    for name in ("shop", "staff"):
        make_project(project / name, projectname=name)
    write_files(project, {"staff/.mcp.json": snippet("claude-code", Settings())})
    store(b"1", Settings())
    assert ".mcp.json" in (project / "staff/project.config.json").read_text()


def test_what_a_killed_edit_left_is_cleared(project):
    make_project(project)
    write_files(project, dict.fromkeys([".wxshot-0a.tmp", ".cursor/.wxshot-0b.tmp"], "secret"))
    store(b"1", Settings())
    assert not list(project.rglob("*.tmp"))


@pytest.mark.parametrize("record", ['["a", 1e999, 1]', '["a", 1, 1e999]', '["a\\u0000", 1, 1]'])
def test_a_damaged_history_costs_only_the_comparison(context, fake_desktop, record):
    capture(CaptureRequest(), context, Deadline())
    index = cache_dir() / "last-shots.json"
    index.write_text(f"{{{json.dumps(*json.loads(index.read_text()))}: {record}}}")
    assert capture(CaptureRequest(), context, Deadline()).fields["changed"] is None


def test_the_file_system_root_is_not_taken_for_a_project(project):
    path, notes = store(b"1", Settings({"MCP_SCREENSHOT_PROJECT_ROOT": project.anchor}))
    assert path.is_relative_to(cache_dir())
    assert "MCP_SCREENSHOT_PROJECT_ROOT" in notes[0]


def test_a_named_file_replaces_only_an_earlier_shot(project):
    first, second = encode_png(noise((4, 4), 1)), encode_png(noise((4, 4), 2))
    store_as(first, project / "now.png")
    assert store_as(second, project / "now.png").read_bytes() == second
    noise((4, 4)).save(project / "logo.png")
    logo = (project / "logo.png").read_bytes()
    with pytest.raises(WxshotError, match="left alone"):
        store_as(first, project / "logo.png")
    assert (project / "logo.png").read_bytes() == logo


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX modes and symlinks")
def test_replacing_keeps_the_mode_and_the_symlink(project):
    real, link = project / "real", project / "link"
    real.touch(0o600)
    link.symlink_to(real)
    files.replace_file(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (
        True,
        b"new",
        0o600,
    )
