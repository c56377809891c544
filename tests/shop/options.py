"""The arguments of `Shop.open`. By default nothing moves, loads or logs."""

from dataclasses import dataclass

MOVING_PARTS = "carousel", "countdown", "spinner", "marquee"
_CHOICES = {
    "loading": ("skeleton", "splash", "empty"),
    "loading_by": ("request", "timer"),
    "log": (None, "2.01", "2.02"),
    "dialect": ("older", "newer"),
    "overlap": ("queue", "restart"),
}


@dataclass(frozen=True)
class Options:
    carousel: bool = False
    countdown: bool = False
    spinner: bool = False
    marquee: bool = False

    skeleton_seconds: float = 0
    """How long a page waits for its data. With 0 it has them at once."""
    loading: str = "skeleton"
    """What the home and detail pages show meanwhile."""
    loading_by: str = "request"
    """A timer leaves no request in flight for the port to see."""

    log: str | None = None
    """The version of DevTools whose log is written."""
    other_project: bool = False
    """Another project's window compiles now and then, in the same log."""
    compilers: bool = False
    """There is an install in which to find wcc and wcsc."""
    overlap: str = "queue"
    """Whether a save during a compile waits for it, or makes it start again."""
    hot_reload: bool = False

    dialect: str = "older"
    """Whose rules the port follows: base library 2.30's, or those reported of DevTools 2.02."""
    more_pages: bool = False
    """Adds the checkout, the parcels, the gallery and the catalogue, which slow each compile."""
    custom_tabs: bool = False

    built: bool = False
    """Edits go to src/, and reach the mini-program `build_seconds` later."""
    build_seconds: float = 2
    reloads_on_source: bool = False
    """DevTools also compiles the old build when a source is saved."""

    def __post_init__(self):
        for name, choices in _CHOICES.items():
            assert getattr(self, name) in choices, f"{name} is one of {choices}"
        assert self.log == "2.02" or not self.other_project, "only 2.02 names its windows"
        assert self.built or not self.reloads_on_source, "only a built project has sources"
