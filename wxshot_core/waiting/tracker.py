"""One project's edits, and all the evidence of what has become of them."""

import os
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from wxshot_core.devtools.compile_log import CompileLog
from wxshot_core.devtools.compilers import SyntaxChecker
from wxshot_core.devtools.probe import AppProbe
from wxshot_core.errors import WxshotError
from wxshot_core.log import tolerating
from wxshot_core.project.config import Project
from wxshot_core.project.edits import Edit, EditLog
from wxshot_core.result import Problem
from wxshot_core.settings import Settings
from wxshot_core.waiting.ledger import HOT_SECONDS, NO_SIGN_SECONDS, Ledger
from wxshot_core.waiting.places import BuildPlaces
from wxshot_core.waiting.record import RecordFile
from wxshot_core.waiting.settling import LOADING_SECONDS
from wxshot_core.waiting.stage import TOGETHER_SECONDS

if TYPE_CHECKING:
    from wxshot_core.waiting.page_watch import PageWatch

_LOADING_SECONDS = 2 * LOADING_SECONDS  # for this long after a reload, the page may be loading
_JUST_AFTER_SECONDS = 0.001
_WRITING_SECONDS = 0.05  # a file this new may be half written
_TOO_SOON_SECONDS = 0.1  # nothing shows an edit this soon after its save
_LOG_SECONDS = 0.5  # by then the log has told of a compile, if there is one
_HOT_WAIT_SECONDS = 7.0  # long enough to learn that a changed part stays still
_HOT_SUFFIXES = (".wxml", ".wxss", ".wxs", ".js", ".ts", ".less", ".scss", ".sass")
_UNSEEN_SAVE_SECONDS = 0.5  # too short for a save between a shot and the edit after it


class Status(NamedTuple):
    outstanding: list[Edit]
    """Oldest first."""
    problems: list[Problem]
    """Why the compile is known to have failed."""
    may_have_failed: bool
    """A style that nothing checked left the page bare, or the log has lost track of a failure."""
    has_waited: bool
    is_compiling: bool
    last_sign: float
    reloaded: float | None
    """When, if the page has not been seen to settle since."""
    awaited: list[Edit]
    """Of those outstanding, the ones from which a build or a compile is expected."""
    is_partial: bool
    """The project has too many files to look at them all."""
    is_open_elsewhere: bool
    """DevTools' log names other folders, and not the app's."""

    @property
    def is_worth_a_wait(self) -> bool:
        if self.awaited:
            return not (self.problems or self.has_waited)
        return bool(self.reloaded) and not self.problems


class CompileTracker:
    def __init__(
        self, project: Project, settings: Settings, checker: SyntaxChecker, probe: AppProbe
    ) -> None:
        self.project, self._checker, self._probe = project, checker, probe
        self._file = RecordFile(project.miniprogram_root)
        self.edits = EditLog(project.layout, self._file.record.start)
        self._log = CompileLog(settings, project.folder)
        self._places = BuildPlaces(project, self._file)
        self._ledger = Ledger(self._file, self._places, project.folder not in project.roots)
        self._lock = threading.RLock()
        self._checked: Edit | None = None
        self._problems: list[Problem] = []
        self._is_new = True
        self._is_hot = False
        self._last_shot = self._seen_blank = 0.0
        self._unchecked_style: float | None = None
        self.disturbed_until = 0.0
        """Until then, changes on the page are an action's doing."""

    def update(self, is_polling: bool = False) -> Status:
        with self._lock:
            file, ledger = self._file, self._ledger
            file.load()
            if self._is_new:
                self._is_new = False
                if not self.edits.has_scanned:
                    self.edits.scan()
                    is_polling = True  # that scan will do
                self.edits.expect_listing(file.listing)
            edits, now = self.edits.after(file.record.start, is_polling), time.time()
            ledger.take_edits(edits, now)
            is_recent = now < file.record.reloaded + _LOADING_SECONDS
            if edits or is_recent or file.record.has_failed:
                self._check_files(now)
                self._ask_devtools(now)
            return self._status(now)

    @property
    def is_outdated(self) -> bool:
        return not self._file.record.is_past

    @property
    def needs_pixels(self) -> bool:
        """Whether only the picture can tell of the compile."""
        if self._ledger.is_compiling:
            return False
        return self._is_hot or not (self._log.speaks or self._probe.has_answered)

    @property
    def is_page_in_flux(self) -> bool:
        now, record = time.time(), self._file.record
        may_be_broken = bool(self._unchecked_style) or record.has_failed
        return self._is_loading(now) or now < self.disturbed_until or may_be_broken

    def weigh_pixels(self, watch: "PageWatch", reload: float | None) -> None:
        """After each look. `reload` is what the watch made of it."""
        with self._lock:
            ledger, now = self._ledger, watch.seen
            saves = [edit.time for edit in ledger.uncompiled]
            if not watch.is_app or now < self.disturbed_until:
                watch.pin()
                return
            self._seen_blank = 0 if watch.blank_since is None else now
            ledger.note_sign(watch.blank_since or 0)
            if reload is not None and not self._probe.has_answered:
                ledger.take_reload("a blank frame", reload, now)
            is_early = not saves or now < saves[0] + _TOO_SOON_SECONDS
            if is_early or reload is not None or (self._is_loading(now) and not self._is_hot):
                watch.pin()
            elif change := self._change(watch):
                self._take_change(watch, change, saves)
            self._weigh_bare_page(watch)

    def weigh_last_shot(self, taken: float) -> None:
        """An edit that came straight after it left no time for a save to go unseen."""
        with self._lock:
            self._last_shot, self._checked = taken, None

    def end_wait(self, watch: "PageWatch | None", began_with: float) -> None:
        """The wait has run out. `began_with` is the newest edit that it had from its start."""
        with self._lock:
            now = time.time()
            if watch and watch.is_app and self._ledger.uncompiled and self._change(watch):
                self._ledger.take_unseen_reload(now)
                self._file.advance(settled=now)
                watch.excuse_changes()
                watch.pin()
                self._weigh_bare_page(watch)
            self._file.advance(waited=max(began_with, now - NO_SIGN_SECONDS))
            waited = self._file.record.waited
            self._places.saw_no_build([one for one in self._ledger.unbuilt if one.time <= waited])

    def settled(self) -> None:
        with self._lock:
            self._file.advance(settled=time.time())
            self._file.save()

    @property
    def no_sign_seconds(self) -> float:
        """A log that speaks and is silent rules out all but a hot reload, which is quick."""
        is_quick = self._is_hot and self._log.speaks and not self._ledger.unbuilt
        return _HOT_WAIT_SECONDS if is_quick else NO_SIGN_SECONDS

    def _change(self, watch: "PageWatch") -> float | None:
        """A change of the picture, where no better witness would have seen the compile."""
        if self._problems or not self.needs_pixels:
            return None
        if not self._is_hot:
            return watch.change_since_pin(at_once=not watch.has_blanked, counts_scroll=False)
        age = watch.seen - self._ledger.uncompiled[-1].time
        if self._log.speaks and age < _LOG_SECONDS:
            return None
        # An edit that adds a row shifts the rest, as a scroll does.
        return watch.change_since_pin(at_once=True, counts_scroll=age < HOT_SECONDS)

    def _take_change(self, watch: "PageWatch", not_before: float, saves: list[float]) -> None:
        now = watch.seen
        if not_before > saves[0] and self._is_hot:
            self._ledger.take_hot_reload(not_before, now)
        elif not_before > saves[0]:
            self._ledger.take_reload("a change", not_before, now)
        elif self._is_hot and self._log.speaks and now > saves[-1] + HOT_SECONDS:
            self._ledger.take_hot_reload(now, now)  # it came while the window was not drawing
        else:
            return  # it may date from before the edit
        watch.pin()

    def _weigh_bare_page(self, watch: "PageWatch") -> None:
        """A broken style restarts the app too, and leaves only its message on the page."""
        record, saved = self._file.record, self._unchecked_style
        if not saved or record.reloaded < saved:
            return
        if self._log.speaks:
            self._unchecked_style = None
        elif watch.blank_since is not None or (watch.is_sparse and not watch.is_known()):
            self._file.advance(failed=time.time() + _JUST_AFTER_SECONDS)
        else:
            self._unchecked_style = None
            self._file.advance(reloaded=record.failed)

    def _is_loading(self, now: float) -> bool:
        record = self._file.record
        return record.settled < record.reloaded and now < record.reloaded + _LOADING_SECONDS

    def _check_files(self, now: float) -> None:
        record, root = self._file.record, self.project.miniprogram_root
        edits = [one for one in self._ledger.edits if not one.needs_build]
        edits = [one for one in edits if one.time > record.compiled]
        if not edits or edits[-1] == self._checked:
            return
        time.sleep(max(0, edits[-1].time + _WRITING_SECONDS - now))
        self._checked = edits[-1]
        paths = dict.fromkeys(Path(os.path.relpath(one.path, root)).as_posix() for one in edits)
        self._problems = self._checker.check(root, [one for one in paths if one[:2] != ".."])
        if self._problems and not self._has_broken_style:
            together = edits[-1].time - TOGETHER_SECONDS
            self._ledger.doomed |= {one.time for one in edits if one.time > together}
        is_light = all(path.endswith(_HOT_SUFFIXES) and Path(path).stem != "app" for path in paths)
        if any(path.endswith(".wxss") for path in paths) and "wcsc" not in self._checker.programs:
            self._unchecked_style = edits[-1].time
        self._is_hot = is_light and self.project.has_hot_reload
        watched, unseen = self.edits.watched_since, edits[0].time - self._last_shot
        is_watched = watched is not None and watched < edits[0].time
        self._ledger.may_miss_saves = not is_watched and not 0 < unseen < _UNSEEN_SAVE_SECONDS

    @property
    def _has_broken_style(self) -> bool:
        return any(problem["file"].endswith(".wxss") for problem in self._problems)

    def _ask_devtools(self, now: float) -> None:
        ledger, probe = self._ledger, self._probe
        with tolerating("Reading DevTools' log", OSError, WxshotError):
            ledger.take_log(self._log.compiles(), self._log.speaks, now)
        is_app_up = not self._problems and self._seen_blank <= self._file.record.reloaded
        if ledger.uncompiled or ledger.unbuilt:
            if probe.poll() or probe.has_answered:
                is_app_up = bool(probe.state) and not self._problems
            for source, not_before in probe.take_restarts():
                ledger.take_reload(source, not_before, time.time())
        ledger.confirm(now, is_app_up)

    def _status(self, now: float) -> Status:
        file, ledger = self._file, self._ledger
        # The app restarts even when its styles fail, so then a restart proves nothing.
        if not self._has_broken_style:
            file.advance(compiled=ledger.compiler.holds)
        file.advance(built=ledger.builder.holds)
        if not ledger.unbuilt:
            file.advance(built=file.record.compiled)
        record = file.record
        uncompiled = [one for one in ledger.edits if one.time > record.compiled]
        unbuilt = [one for one in ledger.unbuilt if one.time > record.built]
        outstanding = sorted(unbuilt + [one for one in uncompiled if not one.needs_build])
        awaited = list(filter(ledger.is_awaited, outstanding))
        if all(edit.needs_build for edit in outstanding):
            self._problems, ledger.doomed = [], set()
        if not outstanding:
            file.listing = self.edits.listing
        file.save()
        has_failed = not awaited and record.has_failed
        failure = ledger.logged_failure if has_failed else None
        return Status(
            outstanding,
            [failure] if failure else self._problems,
            may_have_failed=has_failed and not failure,
            has_waited=not awaited or awaited[-1].time <= record.waited,
            is_compiling=ledger.is_compiling,
            last_sign=ledger.last_sign,
            reloaded=record.reloaded if self._is_loading(now) else None,
            awaited=awaited,
            is_partial=self.edits.tree.is_partial,
            is_open_elsewhere=self._log.names_only_others,
        )
