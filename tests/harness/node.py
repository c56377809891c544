"""Programs from npm that take too many packages to share tests/node with the rest."""

import json
import os
import subprocess

from tests.harness.programs import REPOSITORY, require, unavailable


def node_project(name):
    require("node")
    if not ((folder := REPOSITORY / "tests/node" / name) / "node_modules").is_dir():
        unavailable(f"needs its packages: run `npm install` in tests/node/{name}")
    return folder


def offline_node():
    """The environment for a Node program that must reach no host."""
    return os.environ | {"NODE_OPTIONS": f'--require "{REPOSITORY}/tests/node/packer/offline.cjs"'}


def packed(project):
    """The files that Tencent's packer puts into an upload."""
    command = ["node", node_project("packer") / "pack.cjs", project]
    output = subprocess.check_output(command, env=offline_node(), encoding="utf-8")
    return set(json.loads(output.splitlines()[-1]))
