"""What a project's size and layout add to a capture: python -m tests.benchmarks.projects"""

import subprocess
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import psutil

from tests.benchmarks.stage import medians, script, stage, table
from tests.harness.projects import make_project, write_files
from tests.harness.stdio import mcp_server

_IGNORED = "node_modules/\ndist/\n*.log\n.DS_Store\n.vscode/*\n!.vscode/extensions.json\ncoverage\n"


def two_builds(folder):
    for kind in ("build", "dev"):
        make_project(folder / f"dist/{kind}/mp-weixin", 600)
    write_files(folder, {f"src/pages/p{n}/index.vue": "" for n in range(150)})


def monorepo(folder):
    """500 packages of 200 files, each linked into the app, and 5,000 installed folders."""
    make_project(folder / "apps/shop", 600, miniprogramRoot="dist/")
    files = {".gitignore": _IGNORED} | {f"node_modules/m{n}/index.js": "" for n in range(5000)}
    for package in range(500):
        files[f"packages/p{package}/package.json"] = "{}"
        files |= {f"packages/p{package}/src/d{n % 20}/f{n}.ts": "" for n in range(199)}
    write_files(folder, files)
    (links := folder / "apps/shop/node_modules").mkdir()
    for package in (folder / "packages").iterdir():
        (links / package.name).symlink_to(package)


def watches(process):
    texts = (one.read_text() for one in Path(f"/proc/{process.pid}/fdinfo").iterdir())
    return sum(text.count("inotify wd:") for text in texts)


def capture(server):
    assert server.capture()["ok"]


def main():
    layouts = {
        "No project": lambda folder: None,
        "200 files": partial(make_project, files=200, miniprogramRoot="miniprogram/"),
        "10,000 files": partial(make_project, files=10_000),
        "Two builds of 150 pages, no log": two_builds,
        "Monorepo of 100,000 files": monorepo,
    }
    with stage() as scene, ExitStack() as running:
        servers, commands = {}, {}
        for number, (name, write) in enumerate(layouts.items()):
            (folder := scene.project.with_name(f"work{number}")).mkdir()
            write(folder)
            env = scene.env | {"MCP_SCREENSHOT_PROJECT_ROOT": str(folder)}
            servers[name] = running.enter_context(mcp_server(env, cwd=folder))
            commands[name] = partial(subprocess.check_output, [*script("wxshot"), "shot"], env=env)
        calls = {name: partial(capture, server) for name, server in servers.items()}
        served, run = medians(calls, 30, lambda round: time.sleep(0.3)), medians(commands, 5)
        rows = [
            (
                name,
                served[name],
                run[name],
                watches(server.process),
                psutil.Process(server.process.pid).memory_info().rss // 10**6,
            )
            for name, server in servers.items()
        ]
    table(("Project", "Server, ms", "`wxshot shot`, ms", "inotify watches", "Server, MB"), rows)


if __name__ == "__main__":
    main()
