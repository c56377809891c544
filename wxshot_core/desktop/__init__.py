"""Chooses the module for this system. Each is imported only where it can work."""

import os
import sys

from wxshot_core.desktop.base import Desktop


def open_desktop() -> Desktop:
    platform: str = sys.platform
    if platform == "win32":
        from wxshot_core.desktop.windows import WindowsDesktop

        return WindowsDesktop()
    if platform == "darwin":
        from wxshot_core.desktop.macos import MacDesktop

        return MacDesktop()
    if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        from wxshot_core.desktop.wayland import WaylandDesktop

        return WaylandDesktop()
    from wxshot_core.desktop.x11 import X11Desktop

    return X11Desktop()
