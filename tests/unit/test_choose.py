import pytest

from tests.harness.fake_desktop import window
from wxshot_core.capture import Context
from wxshot_core.capture.choosing import choose_window
from wxshot_core.devtools.windows import is_devtools
from wxshot_core.errors import WxshotError
from wxshot_core.settings import Settings


def chosen(title="", window_id=""):
    return choose_window(title, window_id, Context(Settings())).windows[0].id


@pytest.mark.parametrize(
    "candidate",
    [
        window("shop - 微信开发者工具 Stable v2.01.2510290"),
        window("微信开发者工具 Stable 1.06.2504010"),
        window("a - b - WeChat DevTools"),
        window("shop - Weixin DevTools Nightly 2.02.2606072"),
        window("miniprogram-1 - 微信开发者工具 RC v1.02.2001191"),
        window("litemall-wx - 微信开发者工具 v1.02.1811150"),
        window("shop", programs=("D:\\微信web开发者工具\\微信开发者工具.exe",)),
        window("shop", programs=("C:\\Tencent\\wechatdevtools.exe",)),
        window("shop", programs=("/Applications/wechatwebdevtools.app/Contents/MacOS/Electron",)),
        window("shop", programs=("wechat-devtools", "Wechat_devtools")),
    ],
)
def test_recognised(candidate):
    assert is_devtools(candidate)


@pytest.mark.parametrize(
    "candidate",
    [
        window("app.js - miniprogram - Visual Studio Code"),
        window("微信开发者工具 - Google Chrome"),
        window("下载 - 微信开发者工具 — Mozilla Firefox"),
        window("如何使用微信开发者工具"),
        window("How to use WeChat DevTools"),
        window("下载 - 微信开发者工具", app="Safari"),
        window("微信开发者工具", app="explorer.exe"),
        window("", programs=("wechatdevtools.exe",)),
        window("nw.js", programs=("wechatdevtools.exe",)),
        window("notes", programs=("/opt/wechat-devtools/notes",)),
    ],
)
def test_never_taken(fake_desktop, candidate):
    fake_desktop.listed = [candidate]
    with pytest.raises(WxshotError) as raised:
        chosen()
    assert raised.value.code == "window_not_found"


def test_the_program_outranks_a_title(fake_desktop):
    fake_desktop.listed = [window(id="1"), window("blog", "2", programs=("微信开发者工具.exe",))]
    assert chosen() == "2"


def test_this_project_wins_and_the_others_are_named(fake_desktop, project):
    (project / "project.config.json").write_text('{"projectname": "%E5%95%86%E5%9F%8E"}')
    fake_desktop.listed = [
        window("blog - 微信开发者工具", "1"),
        window("商城 - 微信开发者工具", "2"),
    ]
    choice = choose_window("", "", Context(Settings()))
    assert [one.id for one in choice.windows] == ["2"]
    assert "blog" in choice.notes(choice.windows[0])[0]


def test_then_the_frontmost_project_but_not_the_picker_or_a_dialog(fake_desktop):
    own = {"programs": ("wechatdevtools.exe",)}
    fake_desktop.listed = [
        window("设置", "1", size=(600, 400), **own),
        window("微信开发者工具", "2", **own),
        window("blog - 微信开发者工具", "3", **own),
        window("news - 微信开发者工具", "4", **own),
    ]
    assert chosen() == "3"


def test_a_title_prefers_devtools_but_reaches_any_window(fake_desktop):
    fake_desktop.listed = [window("app.js - shop - Code", "1", app="Code"), window(id="2")]
    assert (chosen("SHOP"), chosen("code")) == ("2", "1")
    assert fake_desktop.titled_windows(".*") == []


def test_a_blank_title_is_no_title(fake_desktop):
    fake_desktop.listed = [window("secret.txt - Editor")]
    with pytest.raises(WxshotError, match="No WeChat DevTools"):
        chosen(" ")


def test_an_id_is_compared_as_a_number(fake_desktop):
    fake_desktop.listed = [window(id="0x1f"), window("Notes", id="0x20")]
    assert chosen(window_id="32") == chosen(window_id="0x00020") == "0x20"
    with pytest.raises(WxshotError, match="0x99"):
        chosen(window_id="0x99")
