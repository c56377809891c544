"""A small uni-app project, built or run by DCloud's own tools."""

import subprocess
from pathlib import Path

from tests.harness.node import node_project, offline_node
from tests.harness.projects import write_files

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
