"""One call on the mini-program: its place in the queue, its work, then the route and errors."""

from collections.abc import Callable
from functools import partial

from wxshot_core.capture import Context, save_frame
from wxshot_core.devtools.automator import MiniProgram
from wxshot_core.driving.actions import ActionReport
from wxshot_core.driving.effect import EffectCamera
from wxshot_core.errors import WxshotError
from wxshot_core.job import Deadline
from wxshot_core.log import log_failure, tolerating
from wxshot_core.project.routes import Routes
from wxshot_core.result import Fields, Result
from wxshot_core.waiting.compiling import await_compile

Action = Callable[[MiniProgram, Routes], ActionReport]

_WORK_SECONDS = 10.0
_LAST_LOOK_SECONDS = 1.5
_HANDLER_SECONDS = 0.25


def drive(action: Action, capture: bool, context: Context, deadline: Deadline) -> Result:
    inline = capture and context.settings.inline  # a bad setting is refused before anything is done
    return call_app(partial(_act, action, capture, inline, context), context, deadline)


def call_app(
    work: Callable[[MiniProgram, Routes], Result], context: Context, deadline: Deadline
) -> Result:
    with context.call_queue.exclusive(deadline):
        project = context.projects.find()
        app, routes = context.ports.mini_program(deadline), Routes.of(project)
        try:
            app.listen()
            await_compile(app, project, context.edit_monitor)
            deadline.extend(_WORK_SECONDS)
            result = work(app, routes)
        except WxshotError as error:
            error.details |= _status(app)
            raise
        finally:
            app.connection.last_stack = app.seen
        notes = [*result.notes, *routes.mismatch(app.route)]
        return result._replace(fields=_status(app) | result.fields, notes=notes)


def _status(app: MiniProgram) -> Fields:
    return Fields(route=app.route, errors=app.connection.console.take())


def _act(
    action: Action, capture: bool, inline: bool, context: Context, app: MiniProgram, routes: Routes
) -> Result:
    camera = EffectCamera(app, context) if capture else None
    origin, deadline = app.route, app.deadline
    report = action(app, routes)
    # From here on nothing fails the call: an agent that reads a failure would act again.
    fields, notes, image, reached = Fields(done=report.what), list(report.notes), None, app.route
    if report.scroll_top is not None:
        fields["scroll_top"] = report.scroll_top
    try:
        if camera:
            shot = save_frame(camera.settled(report.shows_within), context, inline=inline)
            fields, notes, image = fields | shot.fields, [*notes, *shot.notes], shot.image
        elif reached == origin:  # a handler runs after its tap is acknowledged, and may navigate
            deadline.within(_HANDLER_SECONDS).until(lambda: app.stack()[-1].route != origin)
    except Exception as failure:
        log_failure("Looking after the action", failure)
        if camera:
            error = WxshotError.of(failure)
            fields["capture_error"] = error.code
            notes.append(
                f"The action was done, so do not repeat it, but there is no picture. "
                f"{error.message} {error.hint} capture=false skips the attempt."
            )
        deadline.extend(_LAST_LOOK_SECONDS + 1)
        app.deadline = deadline.within(_LAST_LOOK_SECONDS)
        with tolerating("Reading the page stack", WxshotError):
            app.peek_stack()
    if reached != origin and app.route and app.route != reached:
        notes.append(f"The app then went on to {app.route}.")
    return Result(fields, notes, image)
