"""DevTools, an editor and wxshot's background watch, all on a clock that only sleeping moves."""

import heapq
import itertools
import os
import random
import time
from datetime import datetime

from PIL import Image, ImageDraw

from tests.harness.projects import make_project, write_files
from wxshot_core.capture import CaptureRequest, Context, grab_frame, save_frame
from wxshot_core.geometry import Box
from wxshot_core.job import Deadline
from wxshot_core.settings import Settings
from wxshot_core.simulator.detect import Detection

SIZE = 240, 520
_OFFER = 12, 200, 110, 260


class Clockwork:
    """Its phone fills the window. The offer's colour tells which save is on show."""

    def __init__(self, monkeypatch, desktop, project, log=False, moving="", **config):
        self.now, self._events, self._order = time.time(), [], itertools.count()
        for name in ("time", "monotonic"):
            monkeypatch.setattr(time, name, lambda: self.now)
        monkeypatch.setattr(time, "sleep", self.sleep)
        monkeypatch.setattr(type(desktop), "picture", property(lambda _: self._paint()), False)
        # It would find no phone here, and searching takes most of a test's time.
        phone = Detection(Box(0, 0, *SIZE), False)
        monkeypatch.setattr("wxshot_core.simulator.locating.find_simulator", lambda picture: phone)
        self.desktop, self.moving = desktop, moving
        self.root = make_project(project, miniprogramRoot="dist/", **config)
        write_files(project, {"src/index.tsx": ""})
        self.compile_seconds, self.blank_seconds, self.loading_seconds = 4, 0.3, 0
        self.hot_seconds = 0.3
        self.restarts = self.is_frozen = self.is_hot = False
        self.saved = self.shown = self.scroll = self._run = self._running = 0
        self.phase, self.ready_at, self._is_busy = "page", self.now, False
        self._log = project.parent / "logs" / "1.log" if log else None
        self._environ = {
            "SIMULATOR_RECT": "0,100,0,100",
            "MCP_SCREENSHOT_PROJECT_ROOT": str(project),
        }
        if log:
            self._log.parent.mkdir()
            self._environ["WXSHOT_DEVTOOLS_LOGS"] = str(self._log.parent)
            self.tell("simulator app compile", "restart appservice compile", "webview page ready")
        self.now += 600
        self.server = self.new_process()
        self.server.waiter.background.started = self.now
        self._edits = self.server.waiter.monitor.tracker().edits
        self.server.waiter.verdict()
        self._edits.watched_since = self.now
        self.sleep(0.1)

    def new_process(self):
        return Context(Settings(self._environ))

    def sleep(self, seconds):
        end = self.now + max(seconds, 0.001)
        while self._events and self._events[0][0] <= end:
            self.now, _, event = heapq.heappop(self._events)
            event()
        self.now = end

    def think(self, seconds):
        """Time passes between calls, while the server's background watch does its work."""
        end = self.now + seconds
        while self.now < end:
            self.sleep(min(self.server.waiter.background._step() or 0.5, end - self.now))

    def later(self, seconds, event):
        heapq.heappush(self._events, (self.now + seconds, next(self._order), event))

    def capture(self, process=None, **arguments):
        """The result's fields, with what it shows and how long it took."""
        started, process = self.now, process or self.server
        frame = grab_frame(CaptureRequest(**{"simulator": True} | arguments), process, Deadline())
        self.sleep(0.01)
        is_right = frame.picture.getpixel((20, 230 - self.scroll)) == _colour(self.saved)
        facts = {"right": is_right, "took": self.now - started, "notes": " ".join(frame.notes)}
        return save_frame(frame, process).fields | facts

    def write(self, path, text=""):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text or f"<view>{self.now}</view>")
        os.utime(path, (self.now, self.now))
        if self._edits.notice(str(path)):
            self.server.waiter.background._on_edit()

    def edit(self):
        self.saved += 1
        self.write(self.root / "pages/p0/index0.wxml")
        self.later(0.05, self.notice_save)

    def notice_save(self):
        if self.is_frozen:
            return
        if self.is_hot:
            self.later(self.hot_seconds, lambda saved=self.saved: self._show(saved))
        elif self.restarts or not self._is_busy:
            self._compile()

    def tell(self, *messages):
        if self._log:
            stamp = datetime.fromtimestamp(self.now).astimezone().isoformat(" ", "milliseconds")
            with self._log.open("a", encoding="utf-8") as file:
                file.writelines(f"[{stamp}][INFO] {message}\n" for message in messages)

    def _compile(self):
        self._is_busy, self._run = True, self._run + 1
        run, saved = self._run, self.saved
        self.tell("simulator app compile")

        def blank():
            if run == self._run:
                self._running = run
                self.tell("restart appservice compile")
                self.phase = "blank" if self.blank_seconds else self.phase
                self.later(self.blank_seconds, launch)

        def launch():
            self.tell("webview page ready")
            self.phase, self.scroll = "skeleton", 0
            self.later(self.loading_seconds, load)
            self._is_busy = run != self._run
            if not self._is_busy and saved != self.saved:
                self.later(0.05, self._compile)

        def load():
            if self._running == run:
                self._show(saved)

        self.later(self.compile_seconds, blank)

    def _show(self, saved):
        self.phase, self.shown, self.ready_at = "page", saved, self.now

    def _paint(self):
        picture = Image.new("RGB", SIZE, "white")
        pen = ImageDraw.Draw(picture)
        if self.phase == "skeleton":
            for top in range(70, 450, 30):
                pen.rectangle((12, top, 228, top + 14), "#f2f3f5")
        elif self.phase == "page":
            page = _GOODS.copy()
            self._paint_parts(ImageDraw.Draw(page))
            picture.paste(page, (0, -self.scroll))
        pen.rectangle((0, 0, 240, 56), "white")
        pen.rectangle((10, 8, 20 + int(self.now) % 20, 18), "black")  # the clock
        pen.rectangle((100, 40, 140, 50), "black")
        return picture

    def _paint_parts(self, pen):
        pen.rectangle(_OFFER, _colour(self.shown))
        age = self.now - self.ready_at
        if self.moving == "carousel":
            pen.rectangle((12, 70, 228, 160), _colour(100 + int(age / 3) % 3))
        elif self.moving == "countdown":
            pen.text((190, 220), f"{(99 - int(age)) % 100:02}", "red")
        elif self.moving == "progress":
            pen.rectangle((200, 220, 206 + int(age) % 10, 232), "red")
        elif self.moving == "spinner":
            pen.arc((190, 215, 220, 245), age * 400, age * 400 + 90, "green", 3)


def _colour(number):
    return 30 + number * 67 % 200, 120 + number * 41 % 120, 250 - number * 29 % 200


def _draw_goods():
    page, chance = Image.new("RGB", (240, 700), "white"), random.Random(1)
    for top in (*range(64, 195, 13), *range(270, 690, 13)):
        ImageDraw.Draw(page).text((12, top), "".join(chance.choices("WMHi. #", k=34)), "black")
    return page


_GOODS = _draw_goods()
