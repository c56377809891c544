"""What is known of a project's compiles. Every wxshot process shares it, through the cache."""

import json
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from wxshot_core.errors import WxshotError
from wxshot_core.files import cache_name, read_text, replace_file, stamp
from wxshot_core.log import tolerating
from wxshot_core.project.edits import Listing
from wxshot_core.settings import cache_dir
from wxshot_core.waiting.settling import LOADING_SECONDS

# With no record, files that are older than this are where the project starts from.
_FIRST_SIGHT_SECONDS = 300
RELOADING_SECONDS = 2 * LOADING_SECONDS
"""For this long after a reload, the page may be loading."""


class Record(NamedTuple):
    """Moments, each of which only moves on."""

    compiled: float
    """Every save in the mini-program root up to this has compiled or failed."""
    built: float
    """Every save of a framework's sources up to this has been built."""
    waited: float = 0
    """Saves up to this have had their wait."""
    reloaded: float = 0
    settled: float = 0
    failed: float = 0

    @property
    def start(self) -> float:
        """No save up to this is outstanding."""
        return min(self.compiled, self.built)

    @property
    def has_failed(self) -> bool:
        return self.failed > self.reloaded

    @property
    def is_past(self) -> bool:
        """Not once the clock has been set back, when new edits would look old."""
        return all(0 <= moment <= time.time() + 1 for moment in self)

    def is_loading(self, now: float) -> bool:
        return self.settled < self.reloaded and now < self.reloaded + RELOADING_SECONDS

    def merged(self, other: "Record") -> "Record":
        return Record(*map(max, self, other))


class RecordFile:
    def __init__(self, folder: Path) -> None:
        self._path = cache_dir() / "projects" / f"{cache_name(folder)}.json"
        self._version: object = None
        self._saved: object = None
        self.record = Record(0, 0)
        self.listing: Listing | None = None
        """`EditLog.listing`, when nothing was last outstanding."""
        self.sources_reload: bool | None = None
        """Whether DevTools reloads on the save of a source, before its build. None if unknown."""
        self.builds: dict[str, bool] = {}
        """For each place of which it is known, whether its edits bring a build."""
        self.load()
        if not self.record.compiled:
            start = time.time() - _FIRST_SIGHT_SECONDS
            self.record = Record(start, start)

    def advance(self, **moments: float) -> None:
        self.record = self.record.merged(self.record._replace(**moments))

    def load(self) -> None:
        """Takes in what other processes have learnt. A damaged file counts as none."""
        if (version := stamp(self._path)) == self._version:
            return
        self._version = version
        with suppress(OSError, ValueError, TypeError, LookupError):
            saved = json.loads(read_text(self._path))
            theirs = Record(*map(float, saved["moments"]))
            if not theirs.is_past:
                return
            self.listing = Listing(*map(int, saved["listing"])) if saved["listing"] else None
            self.record = self.record.merged(theirs)
            self.sources_reload = self.sources_reload or saved["sources_reload"]
            self.builds = dict(saved["builds"])

    def save(self) -> None:
        content = {
            "moments": self.record,
            "listing": self.listing,
            "sources_reload": self.sources_reload,
            "builds": self.builds.copy(),
        }
        if content != self._saved:
            self._saved = content
            with tolerating("Saving the record of compiles", WxshotError):
                replace_file(self._path, json.dumps(content).encode(), durable=False)
                self._version = stamp(self._path)
