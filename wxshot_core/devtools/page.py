"""`scope=page`: the page as DevTools renders it, with no window involved."""

from wxshot_core.devtools.automator import PortClosed
from wxshot_core.devtools.cdp import CdpUnavailable
from wxshot_core.devtools.channel import Dropped
from wxshot_core.devtools.ports import Ports
from wxshot_core.devtools.sources import AutomatorSource, CdpSource, PageSource
from wxshot_core.devtools.stitching import whole_page
from wxshot_core.errors import WxshotError
from wxshot_core.imaging.frame import Frame
from wxshot_core.job import Deadline
from wxshot_core.log import tolerating
from wxshot_core.project.routes import Routes
from wxshot_core.result import Fields

_CHANGING_SECONDS = 4.0


def capture_page(ports: Ports, routes: Routes, deadline: Deadline, full_page: bool) -> Frame:
    """One picture, taken again if the page changed meanwhile, so that `route` is its route."""
    for _ in deadline.within(_CHANGING_SECONDS).polls(0.1):
        with tolerating("A picture of the page", Dropped):
            source, notes = _choose_source(ports, routes, deadline)
            picture, remarks = whole_page(source) if full_page else (source.picture(), [])
            if source.is_on_top():
                notes += remarks + routes.mismatch(source.route)
                fields = Fields(route=source.route, source=source.name)
                return Frame(picture, "", fields, notes)
    raise WxshotError(
        "capture_failed",
        "The page was replaced, or DevTools hung up, during the capture.",
        "Let the app finish loading or compiling, then try again.",
    )


def _choose_source(
    ports: Ports, routes: Routes, deadline: Deadline
) -> tuple[PageSource, list[str]]:
    if not ports.cdp:
        return AutomatorSource(ports.mini_program(deadline)), []
    try:
        return CdpSource(ports.cdp, ports, routes, deadline), []
    except CdpUnavailable as error:
        note = f"{error.message} The automation port was used."
        try:
            return AutomatorSource(ports.mini_program(deadline)), [note]
        except PortClosed:
            raise error from None
