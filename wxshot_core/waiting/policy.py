"""Decides whether a capture waits, and gathers what the wait needs to know."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from PIL.Image import Image

from wxshot_core.geometry import Box
from wxshot_core.imaging.frame import Frame
from wxshot_core.job import Deadline
from wxshot_core.project.config import ProjectFinder
from wxshot_core.settings import PROJECT_ROOT_VARIABLE
from wxshot_core.waiting.baseline import TimedView
from wxshot_core.waiting.compare import ChangeDetector
from wxshot_core.waiting.monitor import EditMonitor
from wxshot_core.waiting.watch import PictureWatch

_WHICH_PROJECT = (
    "Several mini-programs are in the project, so captures do not wait for a compile. "
    f"Set {PROJECT_ROOT_VARIABLE} to one."
)
_WHOLE_WINDOW = (
    "The simulator was not found, so the wait watched the whole window, where the editor can "
    "change before the page does."
)


class EarlierShot(Protocol):
    @property
    def taken(self) -> float: ...
    @property
    def awaited_edit(self) -> float: ...
    def picture(self) -> Image | None: ...


class FreshnessPolicy(NamedTuple):
    projects: ProjectFinder
    monitor: EditMonitor
    find_phone: Callable[[Frame], Box | None]
    last_shots: Callable[[Frame], Sequence[EarlierShot]]

    def fresh_frame(self, grab_once: Callable[[], Frame], wait: str, deadline: Deadline) -> Frame:
        def grab() -> Frame:
            return grab_once()._replace(taken=time.time())

        first = grab()
        if wait in ("change", "still"):
            watch = PictureWatch(grab, first, self._detector(first), deadline)
            return watch.until_changed() if wait == "change" else watch.until_still()
        if wait == "none" or not first.shows_devtools:
            return first
        if (project := self.projects.find()) is None:
            return first.noting(_WHICH_PROJECT) if self.projects.nested() else first
        edits = self.monitor.edits(project)
        if not (recent := edits.recent()):
            return first
        shots = self.last_shots(first)
        awaited = max((shot.awaited_edit for shot in shots), default=0)
        if not (pending := [edit for edit in recent if edit.time > awaited]):
            return first

        detector = self._detector(first)
        seen = [(shot.taken, shot.picture()) for shot in shots]
        seen += [(one.taken, one.picture) for one in self.monitor.frames_of(first.subject)]
        sizes = first.picture.size, detector.view(first.picture).size
        views = [
            TimedView(when, detector.view(picture))
            for when, picture in sorted(seen, key=lambda one: one[0])
            if picture is not None and picture.size in sizes and when < first.taken
        ]
        frame = PictureWatch(grab, first, detector, deadline).until_edit_shows(
            edits, pending, views
        )
        return frame.noting(_WHOLE_WINDOW) if frame.window_id and not detector.phone else frame

    def _detector(self, frame: Frame) -> ChangeDetector:
        return ChangeDetector(self.find_phone(frame) if frame.window_id else None)
