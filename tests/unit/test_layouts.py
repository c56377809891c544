"""In every layout: which app is meant, and that an edit of its sources is outstanding."""

import json
import shutil
import time
from datetime import datetime
from functools import partial
from typing import NamedTuple

import pytest

from tests.harness.fake_desktop import window
from tests.harness.projects import git, write_files
from wxshot_core.capture import CaptureRequest, Context, capture
from wxshot_core.editors import plan_install
from wxshot_core.job import Deadline
from wxshot_core.project.checkout import in_own_checkout
from wxshot_core.project.routes import Routes
from wxshot_core.settings import Settings

C, PRIVATE = "project.config.json", "project.private.config.json"


def config(folder="", name="shop", **more):
    return {f"{folder}/{C}".lstrip("/"): {"projectname": name, "appid": "touristappid", **more}}


def pages(root, page="pages/home/home"):
    texts = {"app.json": {"pages": [page]}, "app.wxss": "", f"{page}.wxml": ""}
    return {f"{root}/{name}".lstrip("/"): text for name, text in texts.items()}


def app(folder="", name="shop", page="pages/home/home"):
    return config(folder, name) | pages(folder, page)


def built_into(root, **more):
    return config(miniprogramRoot=f"{root}/", **more) | pages(root)


class Case(NamedTuple):
    files: dict
    edit: str
    folder: str = ""
    older: dict | None = None


_WRONG = "pages/wrong/wrong"
_UNI = "unpackage/dist/dev/mp-weixin"
_SCRIPTS = {"package.json": {"scripts": {"dev": "gulp"}}}
_CROWD = {f"packages/p{n}/src/{part}/a.ts": "" for n in range(700) for part in "abc"}
LAYOUTS = {
    "native": Case(app(), "pages/home/home.wxss"),
    "TypeScript": Case(built_into("miniprogram"), "miniprogram/pages/home/home.ts"),
    "Taro": Case(built_into("dist", srcMiniprogramRoot="dist/"), "src/home.tsx"),
    "Taro's copy of the config": Case(built_into("dist") | config("dist"), "src/home.tsx"),
    "Taro with cloud": Case(built_into("client/dist"), "client/src/home.tsx"),
    "sources by another name": Case(built_into("dist"), "app/home.ts"),
    "an output by another name": Case(built_into("wx") | {".gitignore": "/wx"}, "app/home.ts"),
    "a build script": Case(built_into("miniprogram") | _SCRIPTS, "styles/theme.scss"),
    "a library's example": Case(app("example"), "packages/badge/index.less", "example"),
    "a gulpfile": Case(built_into("miniprogram") | {"gulpfile.js": ""}, "scss/app.scss"),
    "a bundled script": Case(
        app("wx") | {"wx/app.js": 'require("./common/vendor.js")'}, "a.vue", "wx"
    ),
    "a game's engine": Case(app("wx") | {"wx/game.json": {}}, "game/Main.ts", "wx"),
    "sources called server": Case(app(_UNI) | {"pages.json": {}}, "server/api.js", _UNI),
    "a hidden output": Case(app(".output/wx"), "src/a.ts", ".output/wx"),
    "an old build": Case(app() | app("dist", page=_WRONG) | {PRIVATE: {}}, "pages/home/home.js"),
    "a demo among the docs": Case(app("docs/demo/dist"), "docs/demo/src/a.ts", "docs/demo/dist"),
    "kbone": Case(app("dist/mp"), "src/Home.vue", "dist/mp"),
    "wepy": Case(built_into("weapp"), "src/pages/home.wpy"),
    "an upper-case suffix": Case(app(), "images/logo.PNG"),
    "a font": Case(app(), "fonts/icons.ttf"),
    "a plugin": Case(built_into("miniprogram", pluginRoot="plugin/"), "plugin/list.wxml"),
    "mpx": Case(config("static/wx") | app("dist/wx"), "src/home.mpx", "dist/wx"),
    "a stray config": Case(config() | {"pages.json": {}} | app(_UNI), "pages/home.nvue", _UNI),
    "sources that look like the app": Case(
        app("src", page=_WRONG) | app("dist"), "src/a.less", "dist"
    ),
    "two builds": Case(
        app(_UNI), "App.vue", _UNI, app("unpackage/dist/build/mp-weixin", page=_WRONG)
    ),
    "another platform's build": Case(
        config("dist/tt") | {"dist/tt/app.json": {}, "dist/tt/app.ttss": ""},
        "src/home.tsx",
        "dist/weapp",
        app("dist/weapp"),
    ),
    "an app with a demo in it": Case(app() | app("demo", "demo", _WRONG), "pages/home/home.js"),
    "two apps": Case(app("shop") | app("staff", "staff", _WRONG), "shop/home.wxss", "shop"),
    "a worktree": Case(
        app(".claude/worktrees/x"),
        ".claude/worktrees/x/a.js",
        ".claude/worktrees/x",
        app(page=_WRONG),
    ),
    "beside a worktree": Case(app(".claude/worktrees/x", page=_WRONG), "a.js", "", app()),
    "a crowded monorepo": Case(
        _CROWD | app("packages/store/dist/dev/mp-weixin"),
        "packages/p7/src/a/a.ts",
        "packages/store/dist/dev/mp-weixin",
    ),
    "a root outside": Case(config(miniprogramRoot="../zapp") | pages("../zapp"), "../zapp/a.js"),
}


@pytest.fixture
def shot(fake_desktop):
    fake_desktop.listed.insert(0, window("bank - 微信开发者工具", "9"))
    return lambda context: capture(CaptureRequest(wait="none"), context, Deadline())


def save(path):
    write_files(path.parent, {path.name: "edited"}, time.time())


def log_open_project(monkeypatch, tmp_path, folder):
    when = datetime.now().astimezone().isoformat(" ", "milliseconds")
    record = f"[{when}][INFO] [rt:0,win:s0] {json.dumps({'projectPath': str(folder)})}\n"
    write_files(tmp_path, {"logs/1.log": record}, time.time())
    monkeypatch.setenv("WXSHOT_DEVTOOLS_LOGS", str(tmp_path / "logs"))


@pytest.mark.parametrize("is_running", [False, True], ids=["a command", "a server"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_app_is_found_and_the_edit_is_outstanding(project, context, shot, layout, is_running):
    files, edit, folder, older = LAYOUTS[layout]
    write_files(project, {edit: ""} | (older or {}), 0.9e9)
    write_files(project, files)
    assert shot(context).fields["fresh"] is True
    save(project / edit)
    context = context if is_running else Context(Settings())
    result = shot(context)
    assert (result.fields["fresh"], result.fields["window"]["id"]) == (False, "1")
    assert edit.rpartition("/")[2] in " ".join(result.notes)
    assert context.projects.current.folder == project / folder
    assert Routes.of(context.projects.current).pages == ["pages/home/home"]


def test_an_app_that_awaits_its_build_is_not_passed_over(project, context, fake_desktop):
    write_files(project, config(miniprogramRoot="dist/") | app("legacy", "old"))
    assert context.projects.find().folder == project


def test_a_mini_game_is_an_app(project, context):
    write_files(project, config("client") | {"client/game.json": {}} | config("templates"))
    assert context.projects.find().folder == project / "client"


def test_a_first_build_is_found_and_kept_while_the_next_wipes_it(project, context, shot):
    write_files(project, config("static/wx") | {"src/home.mpx": ""})
    assert context.projects.find().folder == project / "static/wx"
    write_files(project, app("dist/wx"))
    assert shot(context).fields["fresh"] is True
    shutil.rmtree(project / "dist")
    assert shot(context).fields["fresh"] is False
    assert context.projects.current.folder == project / "dist/wx"


def test_a_server_that_is_pointed_at_the_output_watches_the_sources(project, shot):
    write_files(project, app("dist/dev/mp-weixin") | {"package.json": {}})
    save(project / "src/App.vue")
    context = Context(Settings({"MCP_SCREENSHOT_PROJECT_ROOT": "dist/dev/mp-weixin"}))
    assert shot(context).fields["fresh"] is False


def test_the_app_follows_devtools_and_a_tie_names_the_candidates(project, context, fake_desktop):
    write_files(project, app("apps/shop") | app("apps/staff", "staff"))
    fake_desktop.listed = [window("staff - 微信开发者工具")]
    assert context.projects.find().folder.name == "staff"
    fake_desktop.listed.append(window(id="2"))
    result = capture(CaptureRequest(), context, Deadline())
    assert result.fields["fresh"] is None
    assert "apps/shop, apps/staff" in " ".join(result.notes)


def test_the_log_tells_apart_what_has_one_name(project, context, monkeypatch, tmp_path):
    write_files(project, app("dist/dev"), 0.9e9)
    write_files(project, app("dist/build"))
    log_open_project(monkeypatch, tmp_path, project / "dist/dev")
    assert context.projects.find().folder.name == "dev"


def root_from(folder, monkeypatch, named):
    monkeypatch.chdir(folder)
    settings = Settings({"MCP_SCREENSHOT_PROJECT_ROOT": str(named)})
    return in_own_checkout(settings).project_root


@pytest.mark.parametrize("inside", ["", "apps/mp"])
@pytest.mark.parametrize("how", [partial(shutil.copytree, copy_function=shutil.copy), shutil.move])
def test_a_copied_or_moved_project_follows_its_own_files(project, monkeypatch, how, inside):
    write_files(project, app(inside))
    plan_install("cursor", Settings()).save()
    entry = json.loads((path := project / ".cursor/mcp.json").read_text())
    entry["mcpServers"]["screenshot"]["env"]["MCP_SCREENSHOT_PROJECT_ROOT"] = str(project / inside)
    path.write_text(json.dumps(entry, ensure_ascii=False), "utf-8")
    monkeypatch.chdir(project.parent)
    how(project, copy := project.with_name("shop 副本"))
    assert root_from(copy, monkeypatch, project / inside) == copy / inside


@pytest.mark.git
def test_a_git_worktree_follows_its_own_files_before_its_first_build(project, monkeypatch):
    write_files(project, {"src/App.vue": ""})
    for command in ("init -q", "add .", "commit -qm first", "worktree add -q .claude/worktrees/x"):
        git(project, *command.split())
    copy = project / ".claude/worktrees/x"
    assert root_from(copy / "src", monkeypatch, project) == copy
    assert root_from(project, monkeypatch, copy) == copy


def test_a_root_that_names_another_project_stays(project, monkeypatch):
    private = {f"{name}/{PRIVATE}": {"projectname": name} for name in ("shop", "staff")}
    write_files(project.parent, app("shop", "") | app("staff", "") | private)
    staff = project.with_name("staff")
    assert root_from(project, monkeypatch, staff) == staff


def test_started_at_home_it_follows_the_copy_that_devtools_has(
    project, shot, monkeypatch, tmp_path
):
    write_files(project.parent, app("shop") | app("copy"))
    log_open_project(monkeypatch, tmp_path, copy := project.with_name("copy"))
    monkeypatch.setenv("MCP_SCREENSHOT_PROJECT_ROOT", str(project))
    monkeypatch.chdir(project.home())
    save(copy / "app.wxss")
    assert shot(context := Context(Settings())).fields["fresh"] is False
    assert context.projects.current.folder == copy
