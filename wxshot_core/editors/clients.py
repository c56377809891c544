"""The one table of editors: where each keeps its servers, and what it expects of an entry."""

import os
import re
import shutil
import sys
import unicodedata
from pathlib import Path
from typing import NamedTuple

from wxshot_core.errors import WxshotError
from wxshot_core.text import quoted

SERVER_NAME = "screenshot"


class ConfigPlace(NamedTuple):
    """A config file, and the keys that lead to its servers."""

    file: str
    """Relative to the project, or to `~` (home) or `@` (the system's folder for app settings)."""
    keys: tuple[str, ...] = ("mcpServers",)
    fallback: bool = False
    """The editor reads it only while the places before it hold no server."""


class Editor(NamedTuple):
    name: str
    title: str
    places: tuple[ConfigPlace, ...]
    next_step: str
    programs: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()
    """Left behind once the editor has run; written like `ConfigPlace.file`."""
    type: str = ""
    env_key: str = "env"
    command_is_list: bool = False
    command_takes_spaces: bool = True
    expands: str = r"\$\{.+\}"
    """A pattern for what the editor takes for a variable inside a value."""
    reference: str = ""
    """How a value names a variable of the editor's own environment."""
    forward_key: str = ""
    """The key of a list of variables that the editor passes on."""
    overridden_by: ConfigPlace | None = None

    def is_found(self, project: Path) -> bool:
        has_run = any(locate(folder, project).is_dir() for folder in self.folders)
        return has_run or any(map(shutil.which, self.programs))


_SHARED = (ConfigPlace(".mcp.json"),)
_ZCODE_KEYS = ("mcp", "servers")

CLIENTS = (
    Editor(
        "zcode",
        "ZCode",
        (
            ConfigPlace(".zcode/config.json", _ZCODE_KEYS),
            ConfigPlace("zcode.json", _ZCODE_KEYS),
            ConfigPlace(".agents/mcp.json", fallback=True),
        ),
        "Start a new ZCode session; /mcp shows the server.",
        programs=("zcode",),
        folders=("~/.zcode",),
        type="stdio",
        expands="",
        overridden_by=ConfigPlace("~/.zcode/cli/config.json", _ZCODE_KEYS),
    ),
    Editor(
        "claude-code",
        "Claude Code",
        _SHARED,
        "Start Claude Code in this folder and approve the server; /mcp shows it.",
        programs=("claude",),
        folders=("~/.claude",),
        type="stdio",
    ),
    Editor(
        "claude-desktop",
        "Claude Desktop",
        (ConfigPlace("@/Claude/claude_desktop_config.json"),),
        "Quit Claude Desktop fully and open it again. It serves one project at a time.",
        folders=("@/Claude",),
        expands="",
    ),
    Editor(
        "cursor",
        "Cursor",
        (ConfigPlace(".cursor/mcp.json"),),
        "Restart Cursor and switch the server on in its MCP settings.",
        programs=("cursor", "cursor-agent"),
        folders=("~/.cursor",),
        type="stdio",
        reference="${env:%s}",
    ),
    Editor(
        "vscode",
        "VS Code",
        (ConfigPlace(".vscode/mcp.json", ("servers",)),),
        'In VS Code, run "MCP: List Servers", then start and trust the server.',
        programs=("code", "code-insiders"),
        folders=("~/.vscode", "@/Code"),
        type="stdio",
        reference="${env:%s}",
    ),
    Editor(
        "codex",
        "Codex",
        (ConfigPlace(".codex/config.toml", ("mcp_servers",)),),
        "Start Codex in this folder and trust the project; /mcp shows the server.",
        programs=("codex",),
        folders=("~/.codex",),
        expands="",
        forward_key="env_vars",
    ),
    Editor(
        "trae",
        "Trae",
        (ConfigPlace(".trae/mcp.json"),),
        "In Trae, open Settings > MCP and switch on project-level MCP.",
        programs=("trae", "trae-cn"),
        folders=("~/.trae", "~/.trae-cn"),
        command_takes_spaces=False,
    ),
    Editor(
        "codebuddy",
        "CodeBuddy CLI",
        _SHARED,
        "Start CodeBuddy in this folder and approve the server; /mcp shows it.",
        programs=("codebuddy",),
        folders=("~/.codebuddy",),
        type="stdio",
    ),
    Editor(
        "qoder",
        "Qoder CLI",
        _SHARED,
        "Start Qoder CLI in this folder, or run /mcp reload in it.",
        programs=("qoder", "qodercli", "qoderclicn"),
        folders=("~/.qoder", "~/.qoder-cn"),
        type="stdio",
    ),
    Editor(
        "gemini",
        "Gemini CLI",
        (ConfigPlace(".gemini/settings.json"),),
        "Start Gemini CLI in this folder and trust the folder; /mcp shows the server.",
        programs=("gemini",),
        folders=("~/.gemini",),
        expands=r"\$\{.+\}|\$[A-Za-z0-9_]+",
        reference="${%s}",
    ),
    Editor(
        "opencode",
        "OpenCode",
        (ConfigPlace("opencode.json", ("mcp",)), ConfigPlace("opencode.jsonc", ("mcp",))),
        "Restart OpenCode; `opencode mcp list` shows the server.",
        programs=("opencode",),
        folders=("~/.config/opencode",),
        type="local",
        env_key="environment",
        command_is_list=True,
        expands=r"\{(env|file):.+\}",
    ),
    Editor(
        "kiro",
        "Kiro",
        (ConfigPlace(".kiro/settings/mcp.json"),),
        "Reopen the project in Kiro. If pictures fail there, add WXSHOT_INLINE=0 to the entry.",
        programs=("kiro", "kiro-cli"),
        folders=("~/.kiro",),
    ),
)


def client_named(name: str) -> Editor:
    """Takes a name or a title, in any case."""
    for client in CLIENTS:
        if _letters(name) in (_letters(client.name), _letters(client.title)):
            return client
    raise WxshotError(
        "bad_argument",
        f"{quoted(name)} is not an editor that wxshot knows.",
        f"Choose one of: {', '.join(client.name for client in CLIENTS)}.",
    )


def locate(file: str, project: Path) -> Path:
    base, _, rest = file.partition("/")
    if base == "@":
        return _in_app_settings(rest)
    return Path.home() / rest if base == "~" else project / file


def _in_app_settings(file: str) -> Path:
    home = Path.home()
    if sys.platform == "darwin":
        return home / "Library/Application Support" / file
    if sys.platform == "win32":
        app = file.partition("/")[0]
        local = Path(os.environ.get("LOCALAPPDATA") or home / "AppData/Local")
        # An MSIX app sees its private copy of a file first, and the ordinary one otherwise.
        private = sorted(local.glob(f"Packages/{app}_*/LocalCache/Roaming"))
        ordinary = Path(os.environ.get("APPDATA") or home / "AppData/Roaming")
        return max((folder / file for folder in (*private, ordinary)), key=Path.exists)
    return Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config") / file


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).lower())
