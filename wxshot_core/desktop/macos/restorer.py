"""Gets a hidden window to draw, without the focus where that can be done, and undoes it all."""

from __future__ import annotations

from contextlib import ExitStack
from itertools import takewhile
from typing import TYPE_CHECKING

from wxshot_core.desktop.base import Window
from wxshot_core.desktop.failures import window_closed, window_error
from wxshot_core.desktop.macos import consent, window_server
from wxshot_core.desktop.macos.apps import RunningApp
from wxshot_core.desktop.macos.visibility import Visibility
from wxshot_core.errors import Code, WxshotError
from wxshot_core.job import Deadline
from wxshot_core.log import log

if TYPE_CHECKING:
    from wxshot_core.desktop.macos.accessibility import AccessibleWindow

ANIMATION_SECONDS = 1.5
_REQUEST_SECONDS = 0.4
_APPS_RESTACKED = 5  # each delays the return of the focus
_TYPING_PAUSE_SECONDS, _TYPING_WAIT_SECONDS = 1.0, 4.0


class MacRestorer:
    def __init__(self, window: Window, undo: ExitStack, notes: list[str]) -> None:
        self._window = window
        self._undo = undo
        self._notes = notes
        self._has_activated = False

    def visibility(self) -> Visibility:
        if view := Visibility.of(int(self._window.id)):
            return view
        raise window_closed(self._window)

    def show(self, deadline: Deadline) -> None:
        before = self.visibility()
        control = self._control(before)
        app = RunningApp(before.entry.pid)
        if not before.entry.is_on_screen:
            self._bring_back(app, control, deadline)
        if control and self.visibility().entry.is_on_screen and not self.visibility().is_live:
            self._slide(control, deadline)
        if not self.visibility().is_live:
            self._activate(app, control, before, deadline)

    def _control(self, view: Visibility) -> AccessibleWindow | None:
        if not consent.has_accessibility():
            return None
        from wxshot_core.desktop.macos.accessibility import AccessibleWindow

        return AccessibleWindow.of(view.entry)

    def _bring_back(
        self, app: RunningApp, control: AccessibleWindow | None, deadline: Deadline
    ) -> None:
        is_hidden, is_minimised = app.is_hidden, bool(control and control.is_minimised)
        if is_hidden:
            self._undo.callback(app.hide)
            app.unhide()
        if control and is_minimised:
            self._undo.callback(self._minimise, control)
            control.set_minimised(False)
        if is_hidden or is_minimised:
            log.info("window %s: restored", self._window.id)
            deadline.within(ANIMATION_SECONDS).until(lambda: self.visibility().entry.is_on_screen)
            self._until_at_rest(deadline)

    def _slide(self, control: AccessibleWindow, deadline: Deadline) -> None:
        view = self.visibility()
        if not view.is_thumbnail and (place := view.peeping_place()):
            self._undo.callback(control.move, *view.entry.bounds[:2])
            log.info("window %s: slid into view", self._window.id)
            control.move(*place[:2])
            deadline.within(_REQUEST_SECONDS).until(lambda: self.visibility().is_live)

    def _activate(
        self,
        app: RunningApp,
        control: AccessibleWindow | None,
        before: Visibility,
        deadline: Deadline,
    ) -> None:
        """The last resort, since macOS puts no window above the focused app's."""
        if self._has_activated:  # the user has gone back to work, and we do not fight over it
            raise self._failure("was covered again during the capture")
        # Keys meant for the editor must not land in DevTools.
        typing = deadline.within(_TYPING_WAIT_SECONDS)
        if not typing.until(lambda: window_server.seconds_since_typing() > _TYPING_PAUSE_SECONDS):
            raise self._failure("is out of sight, and was not brought forward while you type")
        log.info("window %s: given the focus", self._window.id)
        self._has_activated = True
        passed = before.above if before.entry.is_on_screen else window_server.on_screen()
        in_front = dict.fromkeys(
            [RunningApp.focused(), *(RunningApp(entry.pid) for entry in passed)]
        )
        self._undo.callback(_put_behind, app, list(takewhile(app.__ne__, in_front)))
        if control:
            siblings = (control.of(one) for one in passed if one.pid == app.pid and one.title)
            if first := next(siblings, None):
                self._undo.callback(first.put_first)
            control.put_first()
        _give_focus(app, may_reopen=bool(control) or before.entry.is_on_screen, whole=not control)
        if not deadline.within(ANIMATION_SECONDS).until(lambda: self.visibility().is_live):
            raise self._failure("is minimised or out of sight, and did not come forward")
        self._until_at_rest(deadline)
        self._notes.append(
            f"The window was out of sight, so it had the focus for a moment. {_advice()}"
        )

    def _until_at_rest(self, deadline: Deadline) -> None:
        """A window that flies in from the Dock, the strip or another Space is still distorted."""
        places = [self.visibility().entry.bounds]

        def is_at_rest() -> bool:
            deadline.sleep(0.1)
            places.append(self.visibility().entry.bounds)
            return places[-1] == places[-2]

        deadline.within(ANIMATION_SECONDS).until(is_at_rest)

    def _minimise(self, control: AccessibleWindow) -> None:
        control.set_minimised(True)
        Deadline(_REQUEST_SECONDS).until(lambda: control.is_minimised)

    def _failure(self, what: str) -> WxshotError:
        code: Code = "capture_failed" if consent.has_accessibility() else "permission_denied"
        return window_error(self._window, what, _advice(), code)


def _advice() -> str:
    advice = "Leave any part of it in view on this Space"
    if consent.has_accessibility():
        return f"{advice}."
    return f"{advice}, or {consent.accessibility_advice()}."


def _give_focus(app: RunningApp, may_reopen: bool = True, whole: bool = False) -> None:
    """Reopening also restores a minimised window, which takes Accessibility to undo."""
    app.activate(all_windows=whole)
    if not app.gets_focus(_REQUEST_SECONDS) and may_reopen:
        app.reopen()
        app.gets_focus(_REQUEST_SECONDS)


def _put_behind(app: RunningApp, passed: list[RunningApp]) -> None:
    """Activates the apps that it passed, the frontmost last, unless the user has moved on."""
    if passed and app.has_focus:
        first, *rest = passed
        for other in reversed(rest[:_APPS_RESTACKED]):
            other.activate()
            other.gets_focus(0.1)
        _give_focus(first)
