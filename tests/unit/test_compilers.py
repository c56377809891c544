"""Checking edited files with Tencent's real wcc and wcsc, on the shop and all of Vant."""

import pytest

from tests.shop import HOME_PAGE, write_shop
from tests.shop.install import write_install
from wxshot_core.devtools.compilers import SyntaxChecker

HOME_STYLE = "pages/index/index.wxss"


@pytest.fixture(scope="module")
def cli(tmp_path_factory):
    return write_install(tmp_path_factory.mktemp("微信 devtools"))


@pytest.fixture
def root(project):
    return write_shop(project)


def check(cli, root, *paths):
    return SyntaxChecker(lambda: cli).check(root, paths)


def prepend(root, path, text):
    (root / path).write_bytes(text.encode() + (root / path).read_bytes())


def test_no_file_of_the_shop_or_of_vant_is_called_broken(cli, root, monkeypatch):
    paths = [path.relative_to(root).as_posix() for path in root.rglob("*.*") if path.is_file()]
    monkeypatch.setattr("wxshot_core.devtools.compilers.used_files", lambda root: set(paths))
    assert len(paths) > 300 and set(SyntaxChecker(lambda: cli).programs) == {"wcc", "wcsc"}
    for start in range(0, len(paths), 40):
        assert check(cli, root, *paths[start : start + 40]) == []


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (HOME_STYLE, "\ufeff"),
        (HOME_STYLE, '@import "weui-miniprogram/weui-wxss/dist/style/weui.wxss";\r\n'),
        (HOME_PAGE, "\ufeff"),
        (HOME_PAGE, '<wxs src="/miniprogram_npm/later/a.wxs" module="a" />'),
        (HOME_PAGE, '<import src="/not/yet.wxml" /><template is="none" />'),
        (HOME_PAGE, "<!-- #if ANDROID --><view><!-- #endif -->"),
        ("app.json", "\ufeff"),
    ],
)
def test_what_devtools_may_accept_is_no_problem(cli, root, path, text):
    prepend(root, path, text)
    assert check(cli, root, path) == []


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (HOME_PAGE, "\n<text></view>"),
        (HOME_PAGE, "\n<view>{{ a b }}</view>"),
        ("components/goods-card/goods-card.wxml", "\n</view>"),
        (HOME_STYLE, "\n}"),
        ("app.wxss", "\n.a { color: red }}"),
        ("pages/index/index.json", "\n// a comment\n"),
    ],
)
def test_a_mistake_has_its_file_and_line(cli, root, path, text):
    prepend(root, path, text)
    (problem,) = check(cli, root, path)
    assert (problem["file"], problem["line"]) == (path, 2) and problem["message"]


def test_a_mistake_in_an_imported_script_is_found(cli, root):
    (script,) = (path for path in root.rglob("*.wxs") if "miniprogram_npm" not in path.parts)
    prepend(root, path := script.relative_to(root).as_posix(), "var a = ;\n")
    assert [problem["file"] for problem in check(cli, root, path)] == [path]


def test_a_file_that_the_app_does_not_use_cannot_fail_it(cli, root):
    drafts = {"draft.wxml": "<view>", "draft.wxss": "}", "tsconfig.json": "{ // lenient\n}"}
    for name, text in drafts.items():
        (root / name).write_text(text)
    prepend(root, HOME_PAGE, '<!-- <include src="/draft.wxml" /> -->')
    assert check(cli, root, *drafts) == []


@pytest.mark.parametrize("program", ["", "#!/bin/sh\nexit 3\n", "#!/bin/sh\nexec sleep 9\n"])
def test_a_checker_that_cannot_run_is_ignored(root, tmp_path, monkeypatch, program):
    monkeypatch.setattr("wxshot_core.devtools.compilers._SECONDS", 0.2)
    cli = write_install(tmp_path)
    (next(tmp_path.rglob("wcc"))).write_text(program)
    prepend(root, HOME_PAGE, "<text></view>")
    assert check(cli, root, HOME_PAGE) == []
