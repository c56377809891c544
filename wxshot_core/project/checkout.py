"""A copied, moved or worktree checkout follows its own files.

An editor's config names the project by its path, and is copied or moved along with it.
"""

import os
from contextlib import suppress
from pathlib import Path

from wxshot_core.files import read_text
from wxshot_core.project.config import Project
from wxshot_core.project.editor_files import editor_files
from wxshot_core.project.likeness import is_same_app
from wxshot_core.project.search import ConfigSearch
from wxshot_core.settings import PROJECT_ROOT_VARIABLE, Settings

_DEEPEST_ROOT = 3  # folders between a checkout's top and the root that its config names


def in_own_checkout(settings: Settings) -> Settings:
    """The settings, with the root in the working folder if that is a copy of the named one."""
    with suppress(OSError, ValueError):  # whatever needs the root reports a bad one
        named, here = Path(os.path.realpath(settings.named_root)), Path.cwd().resolve()
        if not named.is_relative_to(here) and (own := _counterpart(named, here)):
            return Settings({**settings.environ, PROJECT_ROOT_VARIABLE: str(own)})
    return settings


def _counterpart(named: Path, here: Path) -> Path | None:
    for top in (here, *here.parents):
        if (main := _main_checkout(top)) and named.is_relative_to(main):
            own = top / named.relative_to(main)
            return own if own.is_dir() and not named.is_relative_to(top) else None
    tails = (named.parts[len(named.parts) - count :] for count in range(_DEEPEST_ROOT + 1))
    places = [own for tail in tails if (own := here.joinpath(*tail)).is_dir() and own != named]
    if named.is_dir():
        if here.is_relative_to(named):
            return None
        return next((own for own in places if _holds_the_same_app(named, own)), None)
    texts = (read_text(file).replace("\\\\", "\\") for file in editor_files(here))
    if not any(str(named) in text for text in texts):
        return None
    # The whole path may have been renamed, or only the part above the root.
    is_an_app = bool(Project(here, here).config)
    return here if is_an_app else places[-1]


def _main_checkout(folder: Path) -> Path | None:
    """If the folder is a linked git worktree."""
    if not (folder / ".git").is_file():
        return None
    admin = (folder / read_text(folder / ".git").removeprefix("gitdir:").strip()).resolve()
    return admin.parents[2] if admin.match(".git/worktrees/*") else None


def _holds_the_same_app(original: Path, copy: Path) -> bool:
    search = ConfigSearch(original)
    search.refresh(is_thorough=True)
    return any(
        is_same_app(Project(original, one), Project(copy, copy / one.relative_to(original)))
        for one in search.found
        if one.is_relative_to(original)
    )
