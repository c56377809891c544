"""Compiles a mini-program with Tencent's wcc and wcsc, into what the runtime is given."""

import base64
import json
import mimetypes
import subprocess

from tests.shop.files import NPM_FOLDER, own_files, resolve, with_imports
from tests.shop.install import copy_compilers


class CompileError(Exception):
    """`console` is what DevTools logs, and `text_on_page` all that its simulator shows."""

    text_on_page = ""

    def __init__(self, *console):
        super().__init__("\n".join(console))
        self.console = console


class StyleError(CompileError):
    text_on_page = "编译 .wxss 文件错误"

    def __init__(self, report):
        super().__init__(f"[ WXSS 文件编译错误] {report}")
        self.report = report


class Compiler:
    def __init__(self, folder):
        self._folder = folder
        copy_compilers(folder)

    def compile(self, root):
        app = _read_json(root, "app.json")
        routes = app["pages"] + [
            f"{package['root']}/{page}"
            for package in app.get("subPackages", [])
            for page in package["pages"]
        ]
        bar = ["custom-tab-bar/index"] if app.get("tabBar", {}).get("custom") else []
        units, own = _read_units(root, routes + bar), list(own_files(root))

        def sources(suffix):
            ours = [path for path in own if path.endswith(suffix)]
            return with_imports(root, ours + [unit + suffix for unit in units])

        return {
            "app": app,
            "routes": routes,
            "units": units,
            "templates": self._templates(root, units, sources(".wxml")),
            "styles": self._styles(root, sources(".wxss")),
            "scripts": sources(".js"),
            "images": _read_images(root, own),
        }

    def _templates(self, root, units, paths):
        declared = [str(len(units))]
        for unit, config in units.items():
            tags = config["usingComponents"]
            declared += [f"./{unit}.wxml", str(len(tags)), *tags]
        done = self._run("wcc", root, ["-cc", " ".join(declared), "-gn", "$gwx"], paths)
        if done.returncode:
            raise CompileError(
                f"[ WXML 文件编译错误] {done.stderr.strip()}", "__route__ is not defined"
            )
        return done.stdout

    def _styles(self, root, paths):
        done = self._run("wcsc", root, ["-pc", str(len(paths))], paths)
        if done.returncode:
            raise StyleError(done.stderr.strip())
        fields = done.stdout.split("=")
        return dict(zip(fields[::2], fields[1::2], strict=False))

    def _run(self, program, root, options, paths):
        command = [self._folder / program, *options, *(f"./{path}" for path in sorted(paths))]
        return subprocess.run(
            command, cwd=root, capture_output=True, encoding="utf-8", errors="replace", timeout=60
        )


def _read_json(root, path):
    try:
        return json.loads((root / path).read_text("utf-8"))
    except (OSError, ValueError) as error:
        raise CompileError(f"[ {path} 文件内容错误] {error}") from None


def _read_units(root, routes):
    """The config of each page and of every component in use, with the components' full paths."""
    units, waiting = {}, list(routes)
    while waiting:
        if (unit := waiting.pop()) in units:
            continue
        config = _read_json(root, f"{unit}.json")
        used = {
            tag: resolve(path, unit) if path.startswith((".", "/")) else f"{NPM_FOLDER}/{path}"
            for tag, path in config.get("usingComponents", {}).items()
        }
        units[unit] = config | {"usingComponents": used}
        waiting += used.values()
    return units


def _read_images(root, paths):
    images = {}
    for path in paths:
        kind = mimetypes.guess_type(path)[0] or ""
        if kind.startswith("image/"):
            data = base64.b64encode((root / path).read_bytes()).decode()
            images[f"/{path}"] = f"data:{kind};base64,{data}"
    return images
