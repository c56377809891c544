"""Keeps the shots folder out of git, and out of the package that DevTools uploads."""

import re
from collections.abc import Mapping
from pathlib import Path

from wxshot_core import jsonc
from wxshot_core.errors import WxshotError
from wxshot_core.files import read_text, replace_file
from wxshot_core.jsonc import as_list, as_object
from wxshot_core.project.config import CONFIG, Project


class UnsafeToEdit(Exception):
    pass


def exclude_from_git(folder: Path, root: Path) -> list[str]:
    """Adds one line to .gitignore if it is not there. Returns notes."""
    if root not in folder.parents:
        return []
    name = folder.relative_to(root).as_posix()
    pattern = re.sub(r"([*?\[\\]|^[#!])", r"\\\1", name).encode(errors="surrogateescape")
    path = root / ".gitignore"
    try:
        # Bytes, since git reads bytes and the comments may be in any encoding.
        old = path.read_bytes() if path.exists() else b""
        listed = rb"(^|\r|\xef\xbb\xbf)!?(/|\*\*/)?%s(/\*{0,2})? *\r?$" % re.escape(pattern)
        if re.search(listed, old, re.MULTILINE):
            return []
        if b"\0" in old:
            return [f"{path} is UTF-16, which git cannot read. Save it as UTF-8."]
        line_end = b"\r\n" if b"\r\n" in old else b"\n"
        gap = line_end if old and not old.endswith(b"\n") else b""
        replace_file(path, old + gap + pattern + b"/" + line_end)
    except (OSError, WxshotError):
        return [f"{path} cannot be edited. Add {name}/ to it to keep shots out of git."]
    return []


def exclude_from_package(folder: Path, project: Project | None) -> list[str]:
    """Tencent's packer and its file watcher both look into dot folders. Returns notes."""
    if project is None or project.miniprogram_root not in folder.parents:
        return []
    path = project.folder / CONFIG
    packed = folder.relative_to(project.miniprogram_root).as_posix()
    watched = folder.relative_to(min(project.folder, project.miniprogram_root)).as_posix()
    rules = {"packOptions": {"type": "folder", "value": packed}, "watchOptions": f"{watched}/**"}
    if not path.exists() or not _missing(project.config, rules):
        return []
    try:
        text = read_text(path)
        missing = _missing(jsonc.loads(text), rules)
        if not missing:
            return []
        for section in missing:
            text = jsonc.append_item(text, (section, "ignore"), rules[section])
        replace_file(path, text.encode())
    except (OSError, ValueError, WxshotError) as error:
        raise UnsafeToEdit(f"{path} cannot be edited safely ({error})") from error
    return [
        f"Added {packed} to {' and '.join(f'{section}.ignore' for section in missing)} in {path}, "
        "so shots are not uploaded and trigger no recompile. Reopen the project to apply it."
    ]


def _missing(config: object, rules: Mapping[str, object]) -> list[str]:
    def listed(section: str) -> list[object]:
        return as_list(as_object(as_object(config).get(section)).get("ignore"))

    return [
        section
        for section, rule in rules.items()
        if _folder_of(rule) not in map(_folder_of, listed(section))
    ]


def _folder_of(rule: object) -> str:
    """The folder that a pack rule or a watch pattern names, however it is spelled."""
    if isinstance(rule, dict) and rule.get("type") == "folder":
        rule = rule.get("value")
    return str(rule).removeprefix("./").removeprefix("**/").rstrip("/*").lstrip("/")
