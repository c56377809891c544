import json
import os
import socket

import pytest

from tests.harness.fake_desktop import window
from tests.standin.cli import arguments_of, install_cli, opens_after
from wxshot_core.capture import Context
from wxshot_core.devtools.cli import usual_places
from wxshot_core.driving import connect as connecting
from wxshot_core.errors import WxshotError
from wxshot_core.job import Deadline
from wxshot_core.settings import Settings

_NOT_ON_WINDOWS = pytest.mark.skipif(os.name == "nt", reason="`which` wants an extension there")


@pytest.fixture
def bound(monkeypatch):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        monkeypatch.setenv("WXSHOT_AUTOMATOR_PORT", str(held.getsockname()[1]))
        yield held


@pytest.fixture
def cli(tmp_path, monkeypatch, bound):
    path = install_cli(tmp_path / "Program Files (x86)" / "Tencent" / "微信web开发者工具")
    monkeypatch.setenv("WXSHOT_DEVTOOLS_CLI", f'"{path.parent}"')
    return path


@pytest.fixture
def folder(project, monkeypatch):
    percent = "" if os.name == "nt" else "%OS%"  # Wine's cmd expands a batch file's %* twice
    (folder := project / f"我的 小程序&echo $HOME {percent} ^(1)!").mkdir()
    (folder / "project.config.json").write_text("{}")
    monkeypatch.setenv("MCP_SCREENSHOT_PROJECT_ROOT", str(folder))
    return folder


def connect(context=None):
    try:
        result = connecting.connect(context or Context(Settings()), Deadline())
    except WxshotError as error:
        result = error.result()
    return json.loads(result.to_json("cli"))


def test_runs_the_cli_once_and_warns_of_the_open_port(cli, folder, bound, context):
    port = bound.getsockname()[1]
    with opens_after(cli, bound):
        result = connect(context)
        assert (result.get("port"), result.get("route")) == (port, "pages/index/index"), result
        assert arguments_of(cli) == ["auto", "--project", str(folder), "--auto-port", str(port)]
        cli.unlink()
        again = connect(context)
        context.ports.mini_program(Deadline()).connection.close()
    assert "no authentication" in result["notes"][-1] and "already" in again["notes"][0]


@pytest.mark.parametrize("status", ["0", "3"])
def test_a_cli_that_opens_nothing_is_quoted(cli, folder, monkeypatch, status):
    monkeypatch.setattr(connecting, "_AFTER_EXIT_SECONDS", 0.1)
    monkeypatch.setenv("CLI_STATUS", status)
    monkeypatch.setenv("CLI_SAYS", "\x1b[31mIDE service port disabled\x1b[0m")
    result = connect()
    assert result["code"] == "devtools_unreachable" and "服务端口" in result["hint"]
    assert f"status {status}" in result["error"]
    assert result["error"].endswith("It said: IDE service port disabled")


@pytest.mark.parametrize("app_id", ["touristappid", "", "wx0123456789abcdef"])
def test_an_app_id_that_the_cli_refuses_is_named(cli, folder, monkeypatch, app_id):
    monkeypatch.setenv("CLI_STATUS", "1")
    (folder / "project.config.json").write_text(json.dumps({"appid": app_id}))
    assert ("touristappid" in connect()["hint"]) != app_id.startswith("wx")


def test_nothing_is_run_outside_a_project(cli):
    assert "project.config.json" in connect()["error"] and not arguments_of(cli)


def test_a_wrong_cli_setting_is_named(folder, bound, monkeypatch):
    monkeypatch.setenv("WXSHOT_DEVTOOLS_CLI", str(folder))
    assert connect()["code"] == "bad_setting"


@pytest.mark.parametrize(
    ("platform", "variable", "inside"),
    [
        ("win32", "PROGRAMFILES(X86)", "Tencent/微信web开发者工具/cli.bat"),
        ("win32", "LOCALAPPDATA", "微信开发者工具/cli.bat"),
        ("darwin", "HOME", "Applications/wechatwebdevtools.app/Contents/MacOS/cli"),
        pytest.param("linux", "PATH", "wechat-devtools-cli", marks=_NOT_ON_WINDOWS),
    ],
)
def test_the_usual_places(tmp_path, monkeypatch, fake_desktop, platform, variable, inside):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    (cli := tmp_path / inside).parent.mkdir(parents=True, exist_ok=True)
    cli.touch(0o755)
    assert cli in usual_places({variable: str(tmp_path)}, platform, fake_desktop)


@pytest.mark.parametrize(
    ("platform", "program", "inside"),
    [
        ("win32", "dev/微信开发者工具.exe", "dev/cli.bat"),
        ("darwin", "wechatwebdevtools 2.app", "wechatwebdevtools 2.app/Contents/MacOS/cli"),
    ],
)
def test_a_running_devtools_is_found_anywhere(tmp_path, fake_desktop, platform, program, inside):
    windows = [window(programs=(str(tmp_path / one),)) for one in ("other/chrome.exe", program)]
    fake_desktop.listed = windows
    places = list(usual_places({}, platform, fake_desktop))
    assert tmp_path / inside in places and not any("other" in one.parts for one in places)
