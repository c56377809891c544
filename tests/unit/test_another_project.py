"""Another project's window or port is never taken for this one's."""

import json
import socket
import threading
from contextlib import ExitStack

import pytest
from PIL import Image
from websockets.sync.server import serve

from tests.harness.fake_desktop import window
from tests.harness.programs import REPOSITORY
from tests.harness.projects import make_project, write_files
from tests.standin.cli import arguments_of, install_cli, opens_after
from wxshot_core.capture import CaptureRequest, Context, grab_frame
from wxshot_core.desktop.base import Camera
from wxshot_core.devtools import cdp
from wxshot_core.devtools.identity import IDENTITY
from wxshot_core.driving import connect as connecting
from wxshot_core.errors import WxshotError
from wxshot_core.imaging.opening import open_picture
from wxshot_core.job import Deadline
from wxshot_core.settings import Settings

pytest_plugins = ["tests.standin.fixtures"]

OURS, THEIRS, HOME = "wx" + "1" * 16, "wx" + "2" * 16, "pages/index/index"
ELECTRON = {"programs": ("微信开发者工具.exe",)}


@pytest.fixture(autouse=True)
def _shop(project):
    make_project(project, appid=OURS)
    write_files(project, {"app.json": {"pages": [HOME, "pages/cart/cart", "pages/me/me"]}})


@pytest.fixture
def serving(monkeypatch):
    """A port whose app tells this of itself. Gives the methods that it is sent."""

    def start(identity, route=HOME):
        def handle(connection):
            for request in map(json.loads, connection):
                methods.append(request["method"])
                is_asked = request["params"].get("functionDeclaration") == IDENTITY
                result = {"result": identity} if is_asked else {}
                result["pageStack"] = [{"pageId": 1, "path": route}]
                connection.send(json.dumps({"id": request["id"], "result": result}))

        methods, server = [], servers.enter_context(serve(handle, "127.0.0.1", 0))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("WXSHOT_AUTOMATOR_PORT", str(server.socket.getsockname()[1]))
        return methods

    with ExitStack() as servers:
        yield start


def frame(context, **arguments):
    return grab_frame(CaptureRequest(**arguments), context, Deadline())


@pytest.mark.parametrize("name", ["shop-admin", "bank", "my shop"])
@pytest.mark.parametrize("title", ["{} - 微信开发者工具 Stable 1.06", "{}", "{}的模拟器"])
def test_its_window_is_refused_by_name_unless_asked_for(context, fake_desktop, name, title):
    fake_desktop.listed = [window(title.format(name), "7", **ELECTRON)]
    with pytest.raises(WxshotError, match=f'"{name}", not "shop"') as raised:
        frame(context)
    assert raised.value.code == "window_not_found" and 'window_id="7"' in raised.value.hint
    for asked in ({"title": name}, {"window_id": "7"}):
        assert frame(context, **asked).fields["fresh"] is None


def test_a_folder_name_that_many_projects_share_is_no_evidence(fake_desktop, project):
    make_project(project / "miniprogram")
    fake_desktop.listed = [window("miniprogram - 微信开发者工具")]
    with pytest.raises(WxshotError, match="miniprogram"):
        frame(Context(Settings({"MCP_SCREENSHOT_PROJECT_ROOT": "miniprogram"})))


def test_a_project_with_no_name_may_have_been_given_any(context, fake_desktop, project):
    write_files(project, {"project.config.json": {}})
    fake_desktop.listed = [window("blog - 微信开发者工具")]
    assert "may not be this project" in frame(context).notes[0]
    write_files(project, {"project.private.config.json": {"projectname": "Blog"}})
    assert not frame(context).notes


def test_the_window_that_has_the_phone_gives_the_simulator(context, fake_desktop, monkeypatch):
    pictures = dict.fromkeys("12", Image.new("RGB", (800, 600), "grey"))
    pictures["3"] = open_picture(REPOSITORY / "assets/demo.png")
    fake_desktop.listed += [window("shop的模拟器", id, size=(400, 800), **ELECTRON) for id in "23"]
    fake_desktop.listed[0] = window(**ELECTRON)

    class OfEachWindow(Camera):
        grab = peek = glimpse = lambda self, *arguments: pictures[self.window.id]

    monkeypatch.setattr(fake_desktop, "camera", OfEachWindow)
    assert (frame(context).window_id, frame(context, simulator=True).window_id) == ("1", "3")


@pytest.mark.parametrize(
    ("identity", "route", "cause"),
    [
        ({"appId": THEIRS, "pages": [HOME]}, HOME, THEIRS),
        ({"appId": OURS, "pages": [HOME, "pages/logs/logs"]}, HOME, "pages/logs/logs"),
        (None, "pages/news/news", "pages/news/news"),
    ],
)
def test_its_port_is_neither_acted_on_nor_pictured(tool, serving, identity, route, cause):
    methods = serving(identity, route)
    for result in (tool("navigate", url="pages/cart/cart"), tool("tap", text="Buy"), tool("page")):
        assert "another project" in result["error"] and cause in result["error"]
    assert set(methods) <= {"App.callFunction", "App.getPageStack", "App.enableLog"}


@pytest.mark.parametrize(
    "identity",
    [None, {"appId": "touristappid"}, {"appId": OURS, "pages": [HOME, "__plugin__/wx1/pay"]}],
)
def test_a_port_that_does_not_plainly_differ_is_used(tool, serving, identity):
    serving(identity)
    assert tool("inspect")["route"] == HOME


def test_a_page_that_an_uncompiled_edit_has_removed_is_still_ours(context, serving, project):
    serving({"appId": OURS, "pages": [HOME]})
    (project / "app.json").write_text('{"pages": ["pages/new/new"]}')
    assert context.ports.mini_program(Deadline()).stack()[0].route == HOME


def test_connect_takes_another_port_and_a_running_server_finds_it(
    tool, serving, tmp_path, monkeypatch
):
    serving({"appId": THEIRS})
    monkeypatch.setenv("WXSHOT_DEVTOOLS_CLI", str(cli := install_cli(tmp_path / "DevTools")))
    assert "wxshot connect" in tool("inspect")["hint"]
    with socket.socket() as bound, opens_after(cli, bound):
        bound.bind(("127.0.0.1", 0))
        port = bound.getsockname()[1]
        monkeypatch.setattr(connecting, "_free_port", lambda: port)
        assert connecting.connect(Context(Settings()), Deadline()).fields["port"] == port
        assert arguments_of(cli)[-1] == str(port)
        assert tool("inspect")["route"] == HOME


@pytest.mark.parametrize("theirs", [(THEIRS, HOME), (None, "pages/news/news")])
def test_of_the_debugging_ports_projects_it_takes_this_one_or_none(context, monkeypatch, theirs):
    apps = {"theirs": theirs, "ours": (OURS, HOME), "twin": (OURS, HOME)}

    def state(target, *arguments):
        return [{"appId": apps[target.origin][0]}, {"route": apps[target.origin][1]}]

    def own_app(*names):
        targets = [
            cdp.CdpTarget(1, "", one, route) for one in names for route in ("", apps[one][1])
        ]
        return cdp.own_app(targets, context.ports.own, Deadline())

    monkeypatch.setattr(cdp.CdpTarget, "evaluate", state)
    assert own_app("theirs", "ours") == ([cdp.CdpTarget(1, "", "ours", HOME)], [(HOME, None)])
    for names in (["theirs"], ["ours", "twin"]):
        with pytest.raises(cdp.CdpUnavailable):
            own_app(*names)
