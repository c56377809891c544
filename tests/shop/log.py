"""DevTools' own log. The record's form and the events' phrases are real; the rest is a guess."""

import itertools
import json
import os
import threading
import time
from datetime import datetime, timedelta

# For each event, its records: the level, the tag that 2.02 adds, and the message.
_EVENTS = {
    "opened": [("INFO", "devtools", "open project window {}")],
    "started": [("INFO", "SimulatorService", "simulator app compile")],
    "restarted": [("INFO", "appservice", "restart appservice compile")],
    "launched": [
        ("INFO", "appservice", "appservice reload"),
        ("INFO", "SimulatorService", "simulator launch success"),
        ("INFO", "appservice", "appservice webview loadstop"),
    ],
    "page ready": [("INFO", "devtools", "webview page ready")],
    "styles failed": [
        ("ERROR", "devtools", "{}"),
        ("ERROR", "devtools", "webview on error 编译 .wxss 文件错误"),
    ],
    "crashed": [
        ("ERROR", "SimulatorService", "simulator launch catch error {}"),
        ("ERROR", "SimulatorService", "simulator launch failed"),
    ],
}
_LAUNCH = "started", "restarted", "launched", "page ready"
# Some share a word with an event, or run over several lines, to catch a careless reader.
_NOISE = [
    ("INFO", "devtools", "heartbeat ok"),
    ("WARN", "devtools", "update check failed\n    at request (update.js:12:7)"),
    ("INFO", "SimulatorService", "compile cache size 2048"),
    ("ERROR", "devtools", "report error: net::ERR_CONNECTION_RESET"),
    ("INFO", "devtools", "extension host ready"),
]
_TICK_SECONDS = 0.02
_NOISE_SECONDS, _CHATTER_SECONDS, _OTHER_PROJECT_SECONDS = 1.3, 0.3, 0.9


class NoLog:
    folder = None

    def tell(self, event, detail=""):
        pass


class DevToolsLog:
    def __init__(self, folder, version, project, other_project=False):
        self.folder = folder
        self.path = None
        """The file that this project's records go to."""
        self.lag_seconds = 0.1
        """From an event until its record is in the file."""
        self.is_frozen = False
        self._names_windows = version == "2.02"
        # The other project was opened first, so a reader cannot count on the first window.
        self._window = "s1" if other_project else "s0"
        self._unwritten = []
        self._lock = threading.Lock()
        self._stopped = threading.Event()

        folder.mkdir(parents=True)
        self._write_older_run(project.with_name("yesterday"))
        self.start_new_file()
        self._chatty_path = self._path_for(_now() + timedelta(milliseconds=40))
        noise, chatter = itertools.cycle(_NOISE), itertools.count(1)
        self._habits = {
            _NOISE_SECONDS: lambda: self._add([next(noise)], self._window),
            _CHATTER_SECONDS: lambda: self._chat(f"file service poll {next(chatter)}"),
        }
        if other_project:
            self._add(self._opening(project.with_name(f"{project.name}-admin")), "s0")
            steps = itertools.cycle([*(_EVENTS[event] for event in _LAUNCH), [], []])
            self._habits[_OTHER_PROJECT_SECONDS] = lambda: self._add(next(steps), "s0")
        self._add(self._opening(project), self._window)
        self._writer = threading.Thread(target=self._keep_writing, daemon=True)
        self._writer.start()

    def tell(self, event, detail=""):
        self._add(_records(event, detail), self._window)

    def start_new_file(self):
        """The new file does not say again which window has which project."""
        self.path = self._path_for(_now())
        self.path.touch()

    def is_written(self):
        return not self._unwritten

    def stop(self):
        self._stopped.set()
        self._writer.join()

    def _opening(self, project):
        detail = json.dumps({"projectPath": str(project)}, ensure_ascii=False)
        return _records("opened", detail if self._names_windows else "")

    def _write_older_run(self, project):
        """It ends with a failure and then a compile that never finished."""
        then = _now() - timedelta(days=1)
        events = *_LAUNCH, "started", "crashed", "started"
        records = self._opening(project) + [one for event in events for one in _records(event)]
        _append(path := self._path_for(then), self._format(records, self._window, then))
        os.utime(path, (then.timestamp(),) * 2)

    def _path_for(self, start):
        return self.folder / f"{start:%Y-%m-%d-%H-%M-%S}-{start.microsecond // 1000:03}.log"

    def _format(self, records, window, moment):
        stamp = moment.isoformat(" ", "milliseconds")
        return "".join(
            f"[{stamp}][{level}] [rt:0,win:{window}] [{tag}] {message}\n"
            if self._names_windows
            else f"[{stamp}][{level}] {message}\n"
            for level, tag, message in records
        )

    def _add(self, records, window):
        if records and not self.is_frozen:
            with self._lock:
                due = time.monotonic() + self.lag_seconds
                self._unwritten.append((due, self._format(records, window, _now())))

    def _chat(self, message):
        if not self.is_frozen:
            _append(self._chatty_path, self._format([("INFO", "devtools", message)], "m0", _now()))

    def _keep_writing(self):
        last = dict.fromkeys(self._habits, 0)
        while not self._stopped.wait(_TICK_SECONDS):
            now = time.monotonic()
            for period, habit in self._habits.items():
                if now - last[period] >= period:
                    last[period] = now
                    habit()
            with self._lock:
                while self._unwritten and self._unwritten[0][0] <= now:
                    _append(self.path, self._unwritten[0][1])
                    del self._unwritten[0]


def _records(event, detail=""):
    return [(level, tag, text.format(detail).rstrip()) for level, tag, text in _EVENTS[event]]


def _now():
    return datetime.now().astimezone()


def _append(path, text):
    with path.open("a", encoding="utf-8") as file:
        file.write(text)
