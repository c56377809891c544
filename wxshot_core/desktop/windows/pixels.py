"""The two ways to a window's pixels: its own surface, and the screen."""

import ctypes
import struct
from contextlib import ExitStack
from ctypes import byref
from ctypes.wintypes import DWORD, LPVOID
from pathlib import Path

import PIL.Image
from PIL.Image import Image

from wxshot_core.desktop import cover
from wxshot_core.desktop.screen import ScreenReader
from wxshot_core.desktop.windows import session
from wxshot_core.desktop.windows.api import win32
from wxshot_core.desktop.windows.handle import Win32Window
from wxshot_core.geometry import Box
from wxshot_core.imaging.differences import is_blank
from wxshot_core.imaging.opening import to_srgb

_PW_RENDERFULLCONTENT = 2  # without it, all that the GPU draws is black
_CORNER_RADIUS = 8
_WIDEST_BORDER = 16
_STANDARD_PROFILE = "srgb color space profile.icm"


def printed(window: Win32Window) -> Image | None:
    """The window's own surface, whatever covers it. None if it came out blank."""
    if window.is_stretched:
        return None  # it would fill only a corner of the bitmap
    outer, frame, client = window.outer, window.frame, window.client
    picture = _print(window.hwnd, outer, frame) if outer.encloses(frame) else None
    if picture is None or window.outer.size != outer.size:
        return None

    def part(box: Box) -> Image:
        return picture.crop(box.shifted(-frame.left, -frame.top))

    # A failure reports success, and may have a title bar around its black.
    if is_blank(part(client.intersection(frame) or frame)):
        return None
    # A program that draws without the GPU may never have painted what is off the screen.
    beyond = cover.gaps([frame], session.monitors())
    is_unpainted = any(min(box.size) > _WIDEST_BORDER and not part(box).getbbox() for box in beyond)
    return None if is_unpainted else picture


def from_screen(window: Win32Window) -> Image | None:
    """None unless the screen shows all of this window and nothing else there."""
    frame = window.frame
    if not _is_in_full_view(window, frame):
        return None
    picture = read_screen(frame)
    # Something may have moved, closed or opened while the pixels were read.
    if window.frame != frame or not _is_in_full_view(window, frame):
        return None
    return _without_backdrop(picture, window, frame)


def read_screen(box: Box) -> Image:
    # A new one each time: its device context belongs to this thread, which is about to end.
    screen = ScreenReader()
    try:
        return screen.grab(box)
    finally:
        screen.reset()


def from_monitor_colours(picture: Image, window: Win32Window) -> Image:
    """Chromium converts pages to the monitor's colour profile; this converts them back."""
    path = ctypes.create_unicode_buffer(1024)
    device = session.monitor_info(window.monitor).device
    if context := win32.CreateDCW(device, None, None, None):
        win32.GetICMProfileW(context, byref(DWORD(len(path))), path)
        win32.DeleteDC(context)
    if not path.value or Path(path.value).name.lower() == _STANDARD_PROFILE:
        return picture
    from wxshot_core.desktop.profiles import drawing_profile

    picture.info["icc_profile"] = drawing_profile(path.value)
    return to_srgb(picture)


def _print(hwnd: int, outer: Box, frame: Box) -> Image | None:
    # A BITMAPINFOHEADER for 32-bit rows from the top down.
    header = struct.pack("<IiiHH24x", 40, outer.width, -outer.height, 1, 32)
    bits = LPVOID()
    with ExitStack() as stack:
        bitmap = win32.CreateDIBSection(None, header, 0, byref(bits), None, 0)
        if not (bitmap and bits.value):
            return None
        stack.callback(win32.DeleteObject, bitmap)
        context = win32.CreateCompatibleDC(None)
        stack.callback(win32.DeleteDC, context)
        win32.SelectObject(context, bitmap)
        if not win32.PrintWindow(hwnd, context, _PW_RENDERFULLCONTENT):
            return None
        win32.GdiFlush()
        rows = (ctypes.c_char * (4 * outer.area)).from_address(bits.value)
        whole = PIL.Image.frombytes("RGB", outer.size, memoryview(rows), "raw", "BGRX")
    return whole.crop(frame.shifted(-outer.left, -outer.top))


def _is_in_full_view(window: Win32Window, frame: Box) -> bool:
    if not window.is_open or window.is_minimised or window.is_cloaked or not window.is_opaque:
        return False
    covers = [other.frame for other in window.shown_above()]
    return cover.is_in_full_view(frame, covers, session.monitors())


def _without_backdrop(picture: Image, window: Win32Window, frame: Box) -> Image:
    """Blacks out the edges where what is behind the window can show."""
    from PIL import ImageDraw

    if window.dwm_frame is None:  # nothing says which of its borders are invisible
        for edge in cover.gaps([frame], [window.client]):
            picture.paste((0, 0, 0), edge.shifted(-frame.left, -frame.top))
    elif border := window.translucent_border:
        behind = PIL.Image.new("1", picture.size, 1)
        inside = border, border, picture.width - 1 - border, picture.height - 1 - border
        ImageDraw.Draw(behind).rounded_rectangle(inside, _CORNER_RADIUS * window.dpi // 96, fill=0)
        picture.paste((0, 0, 0), mask=behind)
    return picture
