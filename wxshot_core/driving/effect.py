"""The picture of an action's effect: the simulator where the window gives it, else the page."""

from functools import partial

from wxshot_core.capture import CaptureRequest, Context, grab_frame
from wxshot_core.devtools.automator import MiniProgram
from wxshot_core.errors import WxshotError
from wxshot_core.geometry import Box
from wxshot_core.imaging.frame import Frame
from wxshot_core.job import Deadline, run_job
from wxshot_core.log import log_failure, tolerating
from wxshot_core.waiting.compare import ChangeDetector

_NO_WINDOW = ("window_not_found", "no_display")
_BEFORE_SECONDS = 1.5
_WINDOW_SECONDS = 4.0
_PICTURE_SECONDS = 8.0
_UNCHANGED = "The route changed but the picture did not, so it may still show the old page."


class EffectCamera:
    """Looks before the action, so that it can tell the old picture from the new one after."""

    def __init__(self, app: MiniProgram, context: Context) -> None:
        self._app, self._context = app, context
        self._origin = app.route
        self._obstacle: WxshotError | None = None
        """Why the window cannot give the picture."""
        self._before: Frame | None = None
        with tolerating("The picture before the action", Exception):
            self._before = self._grab("none", app.deadline.within(_BEFORE_SECONDS))
        if self._obstacle and self._obstacle.code not in _NO_WINDOW:
            self._obstacle = None  # it may pass, as a dialog over the simulator does

    def settled(self, shows_within: float) -> Frame:
        app = self._app
        app.deadline.extend(_PICTURE_SECONDS + 1)
        app.deadline = deadline = app.deadline.within(_PICTURE_SECONDS)
        showing, moving_on = deadline.within(shows_within), deadline.within(_PICTURE_SECONDS / 2)
        top, old = app.stack()[-1], self._before
        while True:
            frame = self._grab("still", deadline)
            pictured, top = top, app.stack()[-1]
            if top != pictured and moving_on.remaining:
                # A window can go on showing the page that the app has just left.
                old, showing = frame if frame.window_id else old, deadline.within(shows_within)
            elif _differ(old, frame) or not showing.remaining:
                break
        if top.route != self._origin and not _differ(self._before, frame):
            frame = frame.noting(_UNCHANGED)
        if (error := self._obstacle) and error.code not in _NO_WINDOW:
            frame = frame.noting(f"This is the page alone. {error.message} {error.hint}")
        deadline.check()
        return frame

    def _grab(self, wait: str, deadline: Deadline) -> Frame:
        if not self._obstacle:
            grab = partial(grab_frame, CaptureRequest(simulator=True, wait=wait), self._context)
            try:
                # On a thread of its own, so that a frozen display cannot hold up the queue.
                return run_job(grab, deadline.within(_WINDOW_SECONDS))
            except Exception as failure:
                log_failure("A picture of the simulator", failure)
                self._obstacle = WxshotError.of(failure)
        return grab_frame(CaptureRequest(scope="page", wait=wait), self._context, deadline)


def _differ(old: Frame | None, new: Frame) -> bool:
    detector = ChangeDetector(Box(0, 0, *new.picture.size) if new.window_id else None)
    return old is None or detector.differs(old.picture, new.picture)
