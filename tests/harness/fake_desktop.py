"""A desktop made of pictures, for tests of what happens above the system's calls."""

import random

from PIL import Image

from wxshot_core.desktop.base import Camera, Desktop, Window
from wxshot_core.geometry import Box

DEVTOOLS_TITLE = "shop - 微信开发者工具 Stable 1.06.2504010"


def noise(size, seed=0):
    return Image.frombytes("RGB", size, random.Random(seed).randbytes(3 * size[0] * size[1]))


def window(title=DEVTOOLS_TITLE, id="1", app="Chromium", size=(1400, 900), **fields):
    return Window(id, title, app, Box.at(0, 0, *size), **fields)


class FakeDesktop(Desktop):
    def __init__(self, monkeypatch):
        self.listed = [window()]
        self.screens = [Box(0, 0, 400, 300)]
        self.picture = noise((400, 300))
        self.is_hidden = False
        monkeypatch.setattr("wxshot_core.capture.context.open_desktop", lambda: self)

    def windows(self):
        return self.listed

    def monitors(self):
        return self.screens

    def grab_screen(self, box):
        return noise(box.size)

    def camera(self, window):
        fake = self

        class FakeCamera(Camera):
            def grab(self, deadline):
                return fake.picture

            def peek(self, deadline):
                return None if fake.is_hidden else fake.picture

            def glimpse(self, deadline, part=None):
                return self.peek(deadline)

        return FakeCamera(window)
