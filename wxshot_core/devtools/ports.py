"""The connections to DevTools' two ports, kept from one call to the next."""

from functools import cache

from wxshot_core.devtools.automator import AutomatorConnection, MiniProgram
from wxshot_core.devtools.cdp import CdpPort
from wxshot_core.devtools.probe import AppProbe
from wxshot_core.job import Deadline
from wxshot_core.settings import Settings


class Ports:
    def __init__(self, settings: Settings, probe: AppProbe) -> None:
        self.settings, self._probe = settings, probe
        self._automator_at = cache(AutomatorConnection)
        self._cdp_at = cache(CdpPort)

    def mini_program(self, deadline: Deadline) -> MiniProgram:
        """Raises `PortClosed` unless `wxshot connect` has opened the automation port."""
        app = MiniProgram(self._automator_at(self.settings.automator_port), deadline)
        self._probe.connection = app.connection
        return app

    @property
    def cdp(self) -> CdpPort | None:
        port = self.settings.cdp_port
        return self._cdp_at(port) if port else None
