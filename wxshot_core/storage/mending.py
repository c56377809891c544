"""Keeps editors' configs that start wxshot out of the upload and of commits, however they came.

They hold this machine's paths, and often other servers' keys.
"""

from pathlib import Path

from wxshot_core.files import clear_drafts
from wxshot_core.project.config import Project
from wxshot_core.project.editor_files import editor_files, editor_folders
from wxshot_core.project.search import is_too_wide
from wxshot_core.storage.git import ignore_file, is_tracked
from wxshot_core.storage.upload import WouldBePacked, file_exclusions


def mend_project(root: Path, project: Project | None) -> list[str]:
    """Returns notes."""
    notes = []
    for top in _tops(root, project):
        for folder in editor_folders(top):
            clear_drafts(folder)
        for file in editor_files(top):
            try:
                notes += [exclusion.save() for exclusion in file_exclusions(file, project)]
            except WouldBePacked as reason:
                notes.append(f"{file} would be uploaded with the app: {reason}. Move it out.")
            if not is_tracked(file):
                notes += ignore_file(file, top)
    return notes


def exposed_files(root: Path, project: Project | None) -> list[Path]:
    """Those that the packer would take now. It changes nothing."""

    def is_packed(file: Path) -> bool:
        try:
            return bool(file_exclusions(file, project))
        except WouldBePacked:
            return True

    return [file for top in _tops(root, project) for file in editor_files(top) if is_packed(file)]


def _tops(root: Path, project: Project | None) -> list[Path]:
    """Where an editor may have been opened."""
    own = (project.workspace, project.folder, *project.roots) if project else ()
    return [top for top in dict.fromkeys((root, *own)) if not is_too_wide(top)]
