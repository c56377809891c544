"""A mini-program's folder, for tests that need its files and never run it."""

import json
import os
import subprocess

from tests.harness.programs import require


def make_project(folder, files=1, **config):
    """A mini-program whose files were all saved long ago. Returns its root."""
    root = folder / config.get("miniprogramRoot", "")
    texts = {folder / "project.config.json": json.dumps({"projectname": "shop", **config})}
    texts |= {root / f"pages/p{n // 4}/index{n % 4}.wxml": "<view/>" for n in range(files)}
    texts[root / "app.json"] = '{"pages": ["pages/p0/index0"]}'
    write_files(folder, texts)
    return root


def write_files(folder, texts, modified=1e9):
    for name, text in texts.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes((text if isinstance(text, str) else json.dumps(text)).encode())
        os.utime(path, (modified, modified))


def git(folder, *arguments):
    require("git")
    identity = "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
    return subprocess.check_output(["git", *identity, *arguments], cwd=folder, encoding="utf-8")


def unignored(folder):
    """What `git add .` would take."""
    git(folder, "init", "--quiet")
    return set(git(folder, "ls-files", "-z", "--others", "--exclude-standard").split("\0")) - {""}
