"""A small uni-app project, built or run by DCloud's own tools."""

import socket
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.harness.chromium import chromium
from tests.harness.node import node_project, offline_node
from tests.harness.programs import running, until
from tests.harness.projects import write_files
from tests.uni.relay import relay

UNI = ["node", "node_modules/@dcloudio/vite-plugin-uni/bin/uni.js"]


def write_uni_project(folder):
    packages = node_project("uni")
    source = Path(__file__).with_name("project")
    files = [*filter(Path.is_file, source.rglob("*"))]
    write_files(folder, {one.relative_to(source): one.read_text("utf-8") for one in files})
    write_files(folder, {"package.json": (packages / "package.json").read_text()})
    (folder / "node_modules").symlink_to(packages / "node_modules")


def build_for_wechat(folder):
    environment = offline_node() | {"CI": "1"}
    subprocess.run([*UNI, "build", "-p", "mp-weixin"], cwd=folder, env=environment, check=True)


@contextmanager
def running_in_chromium(folder):
    """Gives the automation port's number and the browser's page."""
    with socket.create_server(("127.0.0.1", 0)) as trial:
        address = "127.0.0.1", trial.getsockname()[1]
    command = [*UNI, "--host", address[0], "--port", str(address[1])]
    with relay() as port, ExitStack() as stack:
        link = {"CI": "1", "UNI_AUTOMATOR_WS_ENDPOINT": f"ws://127.0.0.1:{port.port}/app"}
        stack.enter_context(running(command, cwd=folder, env=offline_node() | link))
        until(lambda: _is_listening(address), 120)
        page = stack.enter_context(chromium(f"http://{address[0]}:{address[1]}/"))
        port.take_picture = page.screenshot
        until(lambda: port.app, 120)
        yield port.port, page


def _is_listening(address):
    with socket.socket() as trial:
        return trial.connect_ex(address) == 0
