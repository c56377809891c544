"""The connections to DevTools' two ports, kept from one call to the next."""

from functools import cache

from wxshot_core.devtools.automator import AutomatorConnection, MiniProgram
from wxshot_core.devtools.cdp import CdpPort
from wxshot_core.job import Deadline
from wxshot_core.settings import Settings


class Ports:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._automator_at = cache(AutomatorConnection)
        self._cdp_at = cache(CdpPort)

    def mini_program(self, deadline: Deadline) -> MiniProgram:
        """Raises `PortClosed` unless `wxshot connect` has opened the automation port."""
        return MiniProgram(self._automator_at(self.settings.automator_port), deadline)

    @property
    def cdp(self) -> CdpPort | None:
        port = self.settings.cdp_port
        return self._cdp_at(port) if port else None
