"""The one capture path: choose, grab, wait and crop; then encode, store and report."""

import time
from collections.abc import Callable
from pathlib import Path

from PIL.Image import Image

from wxshot_core.capture.choosing import choose_window
from wxshot_core.capture.context import Context
from wxshot_core.capture.request import CaptureRequest
from wxshot_core.desktop.base import Window
from wxshot_core.devtools.windows import is_devtools
from wxshot_core.errors import WxshotError
from wxshot_core.geometry import Box, enclosing, parse_region
from wxshot_core.imaging.differences import is_blank
from wxshot_core.imaging.frame import Frame
from wxshot_core.imaging.inline import encode_shot
from wxshot_core.job import Deadline
from wxshot_core.log import tolerating
from wxshot_core.project.routes import Routes
from wxshot_core.result import Fields, Result
from wxshot_core.storage.history import ShotRecord
from wxshot_core.storage.shots import store_as
from wxshot_core.waiting.policy import FreshnessPolicy


def capture(
    request: CaptureRequest,
    context: Context,
    deadline: Deadline,
    output: Path | None = None,
    inline: bool = False,
) -> Result:
    frame = grab_frame(request, context, deadline)
    deadline.check()  # a call that was given up on leaves no file
    return save_frame(frame, context, output, inline)


def grab_frame(request: CaptureRequest, context: Context, deadline: Deadline) -> Frame:
    request.check()
    grab = {"window": _grab_window, "page": _grab_page}.get(request.scope, _grab_screen)
    frame = grab(request, context, deadline)
    if is_blank(frame.picture):
        return frame.noting("The whole picture is one flat colour.")
    return frame


def peek_frame(window_id: str, context: Context, deadline: Deadline) -> Frame | None:
    """That window or DevTools, if a current picture can be had without the user noticing."""
    window, _ = choose_window("", window_id, context)
    if (picture := context.desktop.camera(window).peek(deadline)) is None:
        return None
    return _window_frame(window, picture, context)._replace(taken=time.time())


def save_frame(
    frame: Frame, context: Context, output: Path | None = None, inline: bool = False
) -> Result:
    """With `inline`, the result also has the copy that a model is shown."""
    png, copy = encode_shot(frame.picture, inline)
    changes = context.history.changes(frame, png)
    if output:
        path, notes = store_as(png, output), frame.notes
    else:
        path, notes = context.shots.store(png, context.projects.find())
        notes = frame.notes + notes
    context.history.remember(frame, path, png)
    file = Fields(path=str(path), width=frame.picture.width, height=frame.picture.height)
    return Result(file | frame.fields | changes, notes, copy)


def _grab_window(request: CaptureRequest, context: Context, deadline: Deadline) -> Frame:
    # A bad value is refused before any window is touched.
    rect = context.settings.simulator_rect if request.simulator else None
    window, notes = choose_window(request.title, request.window_id, context)
    with context.cameras.borrow(context.desktop, window) as shared:
        frame = _when_fresh(
            lambda: _window_frame(window, shared.grab(deadline), context).noting(*notes),
            request,
            context,
            deadline,
        )
    frame = frame.noting(*shared.camera.notes)
    if not request.simulator:
        return frame
    place = context.locator.locate(frame.picture, rect, window.id)
    return frame.noting(*place.notes)._replace(
        picture=frame.picture.crop(place.box),
        subject=_simulator_subject(frame),
        fields=frame.fields | Fields(simulator_rect=str(place.rect), simulator_source=place.source),
    )


def _window_frame(window: Window, picture: Image, context: Context) -> Frame:
    subject = f"window {window.id} of {context.settings.project_root}"
    fields = Fields(window={"id": window.id, "title": window.title})
    return Frame(picture, subject, fields, [], shows_devtools=is_devtools(window))


def _simulator_subject(window: Frame) -> str:
    return f"simulator in {window.subject}"


def _grab_screen(request: CaptureRequest, context: Context, deadline: Deadline) -> Frame:
    wanted = parse_region(request.region) if request.region else None
    monitors = context.desktop.monitors()
    parts = [part for one in monitors if (part := one.intersection(wanted or one))]
    if not parts:
        raise WxshotError(
            "bad_argument",
            f"The region {wanted and wanted.as_region()} is wholly off screen.",
            f"The monitors, as x,y,w,h: {'; '.join(one.as_region() for one in monitors)}.",
        )
    box = enclosing(parts)
    clipped = f"The region was partly off screen, and was clipped to {box.as_region()}."
    notes = [clipped] if wanted and box != wanted else []
    subject = f"screen {box.as_region()} of {context.settings.project_root}"

    def grab() -> Frame:
        return Frame(context.desktop.grab_screen(box), subject, {}, notes)

    return _when_fresh(grab, request, context, deadline)


def _grab_page(request: CaptureRequest, context: Context, deadline: Deadline) -> Frame:
    from wxshot_core.devtools.page import capture_page

    def grab(full_page: bool = False) -> Frame:
        with context.call_queue.exclusive(deadline):
            routes = Routes.of(context.projects.find())
            return capture_page(context.ports, routes, deadline, full_page)

    if request.full_page and request.wait == "none":
        return grab(full_page=True)
    frame = _when_fresh(grab, request, context, deadline)
    if not request.full_page:
        return frame
    return grab(full_page=True).noting(*frame.notes)._replace(awaited_edit=frame.awaited_edit)


def _when_fresh(
    grab: Callable[[], Frame], request: CaptureRequest, context: Context, deadline: Deadline
) -> Frame:
    def find_phone(frame: Frame) -> Box | None:
        with tolerating("Finding the simulator to wait on", WxshotError):
            rect = context.settings.simulator_rect
            return context.locator.locate(frame.picture, rect, frame.window_id).box
        return None

    def last_shots(frame: Frame) -> list[ShotRecord]:
        subjects = frame.subject, _simulator_subject(frame)
        return list(filter(None, map(context.history.last_shot, subjects)))

    policy = FreshnessPolicy(context.projects, context.edit_monitor, find_phone, last_shots)
    return policy.fresh_frame(grab, request.wait, deadline)
