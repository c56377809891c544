"""Lists the editors, and plans the change that adds the server to one."""

import difflib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wxshot_core.editors.clients import CLIENTS, SERVER_NAME, Editor, client_named, locate
from wxshot_core.editors.config import ConfigFile, read_config
from wxshot_core.editors.entry import ServerEntry
from wxshot_core.errors import WxshotError
from wxshot_core.files import replace_file
from wxshot_core.geometry import SimulatorRect
from wxshot_core.log import tolerating
from wxshot_core.project.config import ProjectFinder
from wxshot_core.settings import Settings


class EditorListing(NamedTuple):
    name: str
    title: str
    path: Path
    found: bool
    """The editor is on this machine."""


class ConfigChange(NamedTuple):
    """Nothing is written until `save`."""

    path: Path
    before: str
    after: str
    next_step: str
    notes: list[str]

    @property
    def changed(self) -> bool:
        return self.after != self.before

    @property
    def diff(self) -> str:
        before, after = (text.lstrip("\ufeff").splitlines() for text in (self.before, self.after))
        name = str(self.path)
        return "\n".join(difflib.unified_diff(before, after, name, name, lineterm=""))

    def save(self) -> None:
        if not self.changed:
            return
        if read_config(self.path) != self.before:
            raise WxshotError(
                "write_failed", f"{self.path} has just been changed.", "Run the install again."
            )
        try:
            replace_file(self.path, self.after.encode())
        except WxshotError as error:
            error.hint = "The file is unchanged. Check free space and permissions there."
            raise


def list_clients(settings: Settings) -> list[EditorListing]:
    project = settings.project_root
    return [
        EditorListing(client.name, client.title, _path(client, project), client.is_found(project))
        for client in CLIENTS
    ]


def snippet(name: str, settings: Settings, rect: SimulatorRect | None = None) -> str:
    """A whole config file for this editor, with our entry alone in it."""
    client = client_named(name)
    config = ConfigFile(client.places[0], settings.project_root, blank=True)
    return config.edited(ServerEntry(client, {}, settings, rect).values)


def plan_install(name: str, settings: Settings, rect: SimulatorRect | None = None) -> ConfigChange:
    """Without `rect`, a SIMULATOR_RECT that is already in the entry stays."""
    client, project = client_named(name), settings.project_root
    config = ConfigFile.of(client, project)
    entry = ServerEntry(client, config.entry, settings, rect)
    notes = [*entry.notes, *_warnings(client, settings)]
    return ConfigChange(
        config.path, config.text, config.edited(entry.values), client.next_step, notes
    )


def _path(client: Editor, project: Path) -> Path:
    try:
        return ConfigFile.of(client, project).path
    except WxshotError:  # one broken file must not hide the list
        return locate(client.places[0].file, project)


def _warnings(client: Editor, settings: Settings) -> Iterator[str]:
    project, found = settings.project_root, ProjectFinder(settings).find()
    if found and found.workspace in project.parents:
        yield f"{project} is inside {found.workspace}. Install in the folder that the editor opens."
    if not found:
        yield f"No mini-program was found in {project}. Run the install in the project's folder."
    with tolerating("Reading the user's own config", WxshotError):
        if client.overridden_by and (rival := ConfigFile(client.overridden_by, project)).entry:
            yield f'Remove "{SERVER_NAME}" from {rival.path}: {client.title} prefers that entry.'
