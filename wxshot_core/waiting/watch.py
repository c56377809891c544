"""Takes pictures until one is the result: changed, not blank, and holding still."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from wxshot_core.imaging.frame import Frame
from wxshot_core.job import Deadline
from wxshot_core.project.edits import RECENT_SECONDS, Edit, EditLog
from wxshot_core.waiting.baseline import (
    ONE_EDIT_SECONDS,
    USUAL_COMPILE_SECONDS,
    Baseline,
    TimedView,
    find_baseline,
)
from wxshot_core.waiting.compare import ChangeDetector

WAIT_SECONDS = RECENT_SECONDS
STILL_SECONDS = 0.4
_AFTER_ACTION_SECONDS, _STILL_AFTER_ACTION_SECONDS = 2.0, 0.15
_LONGEST_SECONDS = 12.0
_POLL_SECONDS = 0.04
_PROGRESS_SECONDS = 0.5

_MOVING = "The picture was still changing at the deadline, as in an animation. This is one frame."
_BLANK = "The page is blank: it is still loading, or failed to. Check the console."


class PictureWatch:
    """One wait, starting from a frame that has just been taken."""

    def __init__(
        self, grab: Callable[[], Frame], first: Frame, detector: ChangeDetector, deadline: Deadline
    ) -> None:
        self._grab, self._detector, self._deadline = grab, detector, deadline
        self._frame = first
        self._view = self._baseline = self._at_rest = detector.view(first.picture)
        self._started = self._moved = first.taken
        self._changed: float | None = None
        self._reported = 0.0
        deadline.extend(_LONGEST_SECONDS + 1)

    def until_still(self) -> Frame:
        while not self._is_settled(_STILL_AFTER_ACTION_SECONDS):
            if self._age > _AFTER_ACTION_SECONDS:
                return self._result(self._unsettled())
            self._look("the picture to hold still")
        return self._result()

    def until_changed(self) -> Frame:
        while not (self._changed and self._is_settled()):
            if self._age > WAIT_SECONDS:
                nothing = f"Nothing changed in {WAIT_SECONDS:.0f} s."
                return self._result(self._unsettled() if self._changed else nothing)
            self._look("a change")
        return self._result()

    def until_edit_shows(
        self, edits: EditLog, pending: Sequence[Edit], sightings: Sequence[TimedView]
    ) -> Frame:
        edit = pending[-1]
        times = [other.time for other in pending if other.needs_build == edit.needs_build]
        now = TimedView(self._frame.taken, self._view)
        baseline = find_baseline(times, [*sightings, now], self._detector)
        self._compare_with(baseline)
        while True:
            is_due = self._frame.taken > edit.time + USUAL_COMPILE_SECONDS
            if self._changed and (is_due or not baseline.is_queued) and self._is_settled():
                return self._result(edit=edit)
            since = max(edit.time, self._started) if self._changed else edit.time
            is_late = self._frame.taken > since + WAIT_SECONDS or self._age > _LONGEST_SECONDS
            if is_late or (is_due and baseline.may_show_edit and not self._changed):
                note = self._unsettled() if self._changed else _unchanged(edit, baseline)
                return self._result(note, edit)
            before, had_changed = self._view, bool(self._changed)
            self._look(f"the edit of {Path(edit.path).name} to show")
            newest = max([edit, *edits.recent()])
            if newest.time > edit.time + ONE_EDIT_SECONDS or newest.needs_build != edit.needs_build:
                is_its_build = edit.needs_build and not newest.needs_build
                baseline = Baseline(before, had_changed, baseline.is_queued or not is_its_build)
                self._compare_with(baseline)
                edit = newest

    @property
    def _age(self) -> float:
        return self._frame.taken - self._started

    def _compare_with(self, baseline: Baseline) -> None:
        self._baseline = baseline.view
        self._changed = (
            self._frame.taken if self._detector.differs(baseline.view, self._view) else None
        )

    def _look(self, awaited: str) -> None:
        if time.time() - self._reported > _PROGRESS_SECONDS:
            self._reported = time.time()
            self._deadline.report(f"Waiting for {awaited}")
        self._deadline.sleep(_POLL_SECONDS)
        self._frame = self._grab()
        self._view = self._detector.view(self._frame.picture)
        # Against the last picture that counted, so that a slow creep adds up to a change.
        if self._detector.differs(self._at_rest, self._view):
            self._at_rest, self._moved = self._view, self._frame.taken
            self._changed = self._changed or self._moved

    def _is_settled(self, seconds: float = STILL_SECONDS) -> bool:
        is_still = self._frame.taken - self._moved >= seconds
        return is_still and not self._detector.is_reloading(self._baseline, self._view)

    def _unsettled(self) -> str:
        return _BLANK if self._detector.is_reloading(self._baseline, self._view) else _MOVING

    def _result(self, note: str = "", edit: Edit | None = None) -> Frame:
        awaited = min(edit.time + ONE_EDIT_SECONDS, self._frame.taken) if edit else 0
        return (self._frame.noting(note) if note else self._frame)._replace(awaited_edit=awaited)


def _unchanged(edit: Edit, baseline: Baseline) -> str:
    name = Path(edit.path).name
    if edit.needs_build:
        return f"No build has followed the edit of {name}, so it may not show. Is the watcher on?"
    if baseline.may_show_edit:
        return f"The edit of {name} had probably compiled before this call; nothing changed since."
    return (
        f"No visible change was seen after the edit of {name}. It changes nothing on this page, "
        "it had compiled already, or the compile is slow or failed."
    )
