"""The shop's files: a test's own copy of the project, and what one file pulls in."""

import json
import os
import posixpath
import re
import shutil
from pathlib import Path

from tests.harness.programs import REPOSITORY, unavailable

HERE = Path(__file__).parent
NODE_MODULES = REPOSITORY / "tests/node/node_modules"
NPM_FOLDER = "miniprogram_npm"
SOURCE_FOLDER = "src"
_LONG_AGO = 1e9, 1e9
_REFERENCE = re.compile(
    r"""(?:\brequire\(|@import\s+|<(?:import|include|wxs)\b[^>]*?\bsrc=)["']([^"']+)["']"""
)


def npm_package(name):
    if not (NODE_MODULES / name).is_dir():
        unavailable(f"needs {name}: run `npm install` in tests/node")
    return NODE_MODULES / name


def write_shop(folder, built=False, hot_reload=False):
    """The project after DevTools' "build npm", all saved long ago. Returns its app's root.

    A built project has the same files twice: as sources in src/, and as the app in dist/.
    """
    root = folder / ("dist" if built else "miniprogram")
    copying = {"copy_function": _copy_as_old, "dirs_exist_ok": True}
    shutil.copytree(HERE / "project/miniprogram", root, **copying)
    shutil.copytree(
        npm_package("@vant/weapp") / "lib",
        root / NPM_FOLDER / "@vant/weapp",
        ignore=shutil.ignore_patterns("*.d.ts"),
        **copying,
    )
    config = json.loads((HERE / "project/project.config.json").read_text("utf-8"))
    config["setting"]["compileHotReLoad"] = hot_reload
    if built:
        shutil.copytree(HERE / "project/miniprogram", folder / SOURCE_FOLDER, **copying)
        config |= {"miniprogramRoot": "dist/", "srcMiniprogramRoot": "dist/"}
        scripts = {"dev:weapp": "taro build --type weapp --watch"}
        _write_as_old(folder / "package.json", {"name": "shop", "scripts": scripts})
    _write_as_old(folder / "project.config.json", config)
    return root


def add_extras(root, more_pages, custom_tabs):
    if more_pages or custom_tabs:
        shutil.copytree(HERE / "extras", root, copy_function=_copy_as_old, dirs_exist_ok=True)
        app = json.loads((root / "app.json").read_text("utf-8"))
        names = sorted(one.name for one in (HERE / "extras/pages").iterdir()) if more_pages else []
        app["pages"] += [f"pages/{name}/{name}" for name in names]
        app["tabBar"]["custom"] = custom_tabs
        _write_as_old(root / "app.json", app)


def own_files(root):
    """Paths from the root, without the built npm packages."""
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if name != NPM_FOLDER]
        prefix = Path(folder).relative_to(root)
        yield from ((prefix / name).as_posix() for name in names)


def resolve(reference, origin):
    """The path from the root that `reference` means in the file `origin`."""
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(origin), reference))[1:]


def with_imports(root, paths):
    """The text of each of these files that exists, and of all that they import."""
    texts, waiting = {}, list(paths)
    while waiting:
        path = waiting.pop()
        if path in texts or not (root / path).is_file():
            continue
        texts[path] = (root / path).read_text("utf-8")
        for reference in _REFERENCE.findall(texts[path]):
            imported = resolve(reference, path)
            waiting += [imported, f"{imported}.js"]
    return texts


def _write_as_old(path, value):
    path.write_text(json.dumps(value, indent=2) + "\n", "utf-8")
    os.utime(path, _LONG_AGO)


def _copy_as_old(source, target):
    shutil.copyfile(source, target)
    os.utime(target, _LONG_AGO)
