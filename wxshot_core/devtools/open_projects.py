"""Which projects DevTools has open, by its windows' titles and by its log."""

from collections.abc import Callable
from pathlib import Path

from wxshot_core.desktop.base import Desktop
from wxshot_core.devtools.log_files import PROJECT_WORD, LogFiles
from wxshot_core.devtools.windows import is_devtools, project_shown
from wxshot_core.errors import WxshotError
from wxshot_core.job import Deadline, run_job
from wxshot_core.log import tolerating
from wxshot_core.project.finder import OpenProjects
from wxshot_core.settings import Settings

_LISTING_SECONDS = 1.5


class DevToolsProjects(OpenProjects):
    def __init__(self, settings: Settings, desktop: Callable[[], Desktop]) -> None:
        self._desktop = desktop
        self._log = LogFiles(settings, (PROJECT_WORD.encode(),))
        self._folders: dict[str, Path] = {}
        """By window, whose name a later project may be given."""

    def titles(self) -> set[str]:
        # On a thread of its own: a page can be pictured while the display is frozen.
        with tolerating("Listing DevTools' windows", WxshotError):
            windows = run_job(lambda _: self._desktop().windows(), Deadline(_LISTING_SECONDS))
            return {project_shown(one).casefold() for one in windows if is_devtools(one)}
        return set()

    def folders(self) -> set[Path]:
        with tolerating("Reading DevTools' log", OSError, WxshotError):
            for record in self._log.new_records():
                if folder := record.project:
                    self._folders[record.window or str(folder)] = folder
        return set(self._folders.values())
