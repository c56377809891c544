"""Another app's window, through the Accessibility API.

Not pywinctl: its AppleScript finds an app by process name, which is "Electron" for DevTools and
many editors alike. It also needs Automation consent, takes seconds and has no timeout.
"""

from __future__ import annotations

from typing import Any

import HIServices

from wxshot_core.desktop.macos.window_server import QuartzWindow
from wxshot_core.geometry import Box

_HUNG_SECONDS = 1.0


class AccessibleWindow:
    def __init__(self, element: Any) -> None:
        self._element = element
        HIServices.AXUIElementSetMessagingTimeout(element, _HUNG_SECONDS)

    @classmethod
    def of(cls, entry: QuartzWindow) -> AccessibleWindow | None:
        """None on another Space, or if two look alike: no public call gives a window's number."""
        app = cls(HIServices.AXUIElementCreateApplication(entry.pid))
        windows = [cls(element) for element in app._get("AXWindows") or ()]
        placed = [window for window in windows if window.bounds == entry.bounds]
        # Chromium can add to the title here, and Stage Manager shrinks the bounds there.
        titled = [window for window in placed or windows if window.title == entry.title]
        found = placed if len(placed) == 1 else titled
        return found[0] if len(found) == 1 else None

    @property
    def title(self) -> str:
        return str(self._get("AXTitle") or "")

    @property
    def bounds(self) -> Box | None:
        position, size = self._get("AXPosition"), self._get("AXSize")
        if position is None or size is None:
            return None
        _, at = HIServices.AXValueGetValue(position, HIServices.kAXValueCGPointType, None)
        _, span = HIServices.AXValueGetValue(size, HIServices.kAXValueCGSizeType, None)
        return Box.at(*map(round, (at.x, at.y, span.width, span.height)))

    @property
    def is_minimised(self) -> bool:
        return bool(self._get("AXMinimized"))

    def set_minimised(self, minimised: bool) -> None:
        HIServices.AXUIElementSetAttributeValue(self._element, "AXMinimized", minimised)

    def move(self, x: int, y: int) -> None:
        point = HIServices.AXValueCreate(HIServices.kAXValueCGPointType, (x, y))
        HIServices.AXUIElementSetAttributeValue(self._element, "AXPosition", point)

    def put_first(self) -> None:
        """Among its app's windows. It cannot pass a window of the app that has the focus."""
        HIServices.AXUIElementPerformAction(self._element, "AXRaise")

    def _get(self, attribute: str) -> Any:
        error, value = HIServices.AXUIElementCopyAttributeValue(self._element, attribute, None)
        return None if error else value
