"""Nothing of ours is packed or committed, as Tencent's packer and git themselves tell."""

import json
import os
import shutil

import pytest

from tests.harness.fake_desktop import noise
from tests.harness.node import packed
from tests.harness.programs import until
from tests.harness.projects import unignored, write_files
from tests.harness.stdio import mcp_server
from wxshot_core.capture import Context
from wxshot_core.editors import CLIENTS, plan_install, snippet
from wxshot_core.errors import WxshotError
from wxshot_core.imaging.png import encode_png
from wxshot_core.settings import Settings, cache_dir

pytestmark = pytest.mark.slow

CONFIG = "project.config.json"
APP = {
    "app.json": {"pages": ["pages/a/a"]},
    "app.js": "App({})",
    "pages/a/a.js": "Page({})",
    "pages/a/a.wxml": "<view/>",
    "images/logo.png": "logo",
}
OWN_FILES = {*APP, CONFIG}
IN_THE_PROJECT = [client for client in CLIENTS if client.places[0].file[0] not in "~@"]


def write_app(folder, **config):
    write_files(folder, APP | {CONFIG: {"appid": "wx0000000000000000", "setting": {}, **config}})


def shoot(**environ):
    context = Context(Settings(environ))
    return context.shots.store(encode_png(noise((4, 4))))


def test_no_editors_config_and_no_shot(project):
    write_app(project)
    for client in IN_THE_PROJECT:
        plan_install(client.name, Settings()).save()
    assert shoot()[0].parent == project / ".screenshots"
    assert packed(project) == OWN_FILES
    assert unignored(project) == {*OWN_FILES, ".gitignore"}


def test_a_server_mends_what_an_earlier_install_left(project):
    write_app(project)
    write_files(
        project, {one.places[0].file: snippet(one.name, Settings()) for one in IN_THE_PROJECT}
    )
    assert {".cursor/mcp.json", ".mcp.json", "opencode.json"} < packed(project)
    with mcp_server(os.environ):
        until(lambda: unignored(project) == {*OWN_FILES, ".gitignore"})
    assert packed(project) == OWN_FILES


@pytest.mark.parametrize(
    ("kind", "value"), [("suffix", ".PNG"), ("glob", "{.*,images}/**"), ("regexp", "\\.png$")]
)
def test_an_include_rule_sends_earlier_shots_and_new_ones_away(project, kind, value):
    write_app(project)
    earlier = shoot()[0]
    options = json.loads((project / CONFIG).read_text())["packOptions"]
    write_app(project, packOptions=options | {"include": [{"type": kind, "value": value}]})
    assert f".screenshots/{earlier.name}" in packed(project)
    path, notes = shoot()
    assert "packOptions.include" in notes[0] and path.with_name(earlier.name).exists()
    assert packed(project) == OWN_FILES


def test_an_install_that_would_be_packed_writes_nothing(project):
    write_app(project, packOptions={"include": [{"type": "suffix", "value": ".json"}]})
    with pytest.raises(WxshotError, match="would be uploaded"):
        plan_install("cursor", Settings()).save()
    assert packed(project) == unignored(project) == OWN_FILES


def test_a_config_that_something_rewrites_is_not_relied_on(project):
    write_app(project)
    shoot()
    for _ in range(2):
        write_app(project)
        assert shoot()[0].is_relative_to(cache_dir())
    assert packed(project) == OWN_FILES


def test_no_shot_goes_into_a_builds_output(project):
    write_app(project / "static/wx")
    (project / "static/wx/app.json").unlink()
    write_files(project, {"package.json": {}})
    write_app(output := project / "dist/wx")
    assert shoot()[0].parent == project / ".screenshots"
    assert shoot(MCP_SCREENSHOT_PROJECT_ROOT=str(output))[0].is_relative_to(cache_dir())
    shutil.copy(project / "static/wx" / CONFIG, output)
    assert packed(output) == OWN_FILES


@pytest.mark.parametrize("folder", ["images", "."])
def test_a_chosen_folder_keeps_the_users_own_files(project, folder):
    write_app(project)
    assert shoot(WXSHOT_DIR=folder)[0].parent == project / folder
    assert not shoot(WXSHOT_DIR=folder)[1]
    assert packed(project) == OWN_FILES
    assert unignored(project) == {*OWN_FILES, ".gitignore"}
