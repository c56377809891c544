"""Where a project's edits stand at one moment."""

from typing import NamedTuple

from wxshot_core.project.edits import Edit
from wxshot_core.result import Problem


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
