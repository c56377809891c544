"""One trial: its seeded timings, its calls, and the verdict on each answer."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import NamedTuple

from tests.benchmarks.fresh_cases import CASES
from tests.harness.stdio import Result
from tests.harness.windows import shows

_FIRST_COLOUR = (47, 125, 91)  # the offer's, before any edit
# The backgrounds of two photos. The home page has both, and the offer's own page only the tea.
_TEA, _HONEY = (191, 220, 192), (251, 227, 166)
_ON_DETAIL = ["pages/index/index", "pages/detail/detail"]
_HUNG_SECONDS = 120


class ServerFailure(Exception):
    """Counts against wxshot, unlike any other exception, which is the rig's."""


class Answer(NamedTuple):
    result: Result
    started: float
    returned: float
    row: dict
    """What is recorded of it."""


class Trial:
    def __init__(self, plan, shop):
        self.shop = shop
        self.drawn, self.rows, self.findings = {}, [], {}
        self._plan, self._random = plan, random.Random(plan.id)
        self._server = self._saved_at = None
        self._colour = _FIRST_COLOUR
        self._over = threading.Event()
        self._threads, self._chores = ThreadPoolExecutor(), []

    def run(self, desk, log_file):
        plan, case = self._plan, CASES[self._plan.case]
        with ExitStack() as stack:
            stack.enter_context(desk.opened(plan.window, **self._draw_options(case)))
            self.shop.blank_seconds = self.draw("blank", 0.15, 0.8)
            self._server = stack.enter_context(desk.server(plan.port == "on", log_file))
            stack.callback(self._end_chores)
            self._warm_up()
            time.sleep(self.draw("think", 1, 6))
            case.play(self)

    def draw(self, name, low, high):
        self.drawn[name] = round(self._random.uniform(low, high), 2)
        return self.drawn[name]

    def choose(self, name, choices):
        self.drawn[name] = self._random.choice(choices)
        return self.drawn[name]

    def edit(self, compile_seconds):
        self._colour, self._saved_at = self.shop.edit(compile_seconds), time.time()

    def replace(self, path, old, new, compile_seconds):
        self.shop.compile_seconds = compile_seconds
        self.shop.replace(path, old, new)
        self._saved_at = time.time()

    def delay(self):
        time.sleep(max(0, self._saved_at + self._plan.delay - time.time()))

    def meanwhile(self, chore, after=0, every=None):
        def work():
            pause = after
            while pause is not None and not self._over.wait(pause):
                chore()
                pause = every

        self._chores.append(self._threads.submit(work))

    def call(self, tool, /, **arguments):
        watchdog = threading.Timer(_HUNG_SECONDS, self._server.process.kill)
        watchdog.start()
        started = time.time()
        try:
            result = self._server.call(tool, **arguments)
        except (AssertionError, OSError, ValueError) as error:
            raise ServerFailure(f"{tool}, after {time.time() - started:.0f} s: {error}") from error
        finally:
            watchdog.cancel()
        returned = time.time()
        told = "code", "error", "fresh", "notes", "problems", "toasts"
        row = {"tool": tool, "arguments": arguments, "seconds": round(returned - started, 3)}
        self.rows.append(row := row | {name: result[name] for name in told if name in result})
        return Answer(result, started, returned, row)

    def capture(self, **arguments):
        return self.call("screenshot_capture", simulator=True, **arguments)

    def expect_home(self, answer):
        """The colour shows only once the page has its data."""
        self._judge(answer, _pictures(answer, self._colour))

    def expect_detail(self, answer):
        """An action that reached the old app is undone by the reload, so that is waited for."""
        self.shop.wait_until_ready()
        is_loaded = _pictures(answer, _TEA) and not _pictures(answer, _HONEY)
        self._judge(answer, is_loaded and self.shop.routes == _ON_DETAIL)

    def expect_warning(self, answer, problem=None):
        """No picture can be right. `problem` is the file and the line of a mistake."""
        result = answer.result
        is_told = result.get("code") == "compile_failed" or result.get("fresh") is False
        answer.row.update(right=is_told, misleads=result.get("fresh") is True)
        if problem:
            path, line = problem
            self.findings["save_to_answer"] = round(answer.returned - self._saved_at, 3)
            self.findings["located"] = any(
                (one.get("file") or "").endswith(path) and one.get("line") == line
                for one in result.get("problems") or []
            )

    def expect_toast(self, text, *answers):
        is_told = any(text in (answer.result.get("toasts") or []) for answer in answers)
        answers[-1].row.update(right=is_told, misleads=False)

    def _judge(self, answer, is_right):
        misleads = not is_right and answer.result.get("fresh") is True
        answer.row.update(right=is_right, misleads=misleads)
        if is_right:
            # After an action, the page that matters is the one that it opened.
            ready_at = max(self.shop.wait_until_ready(), self.shop.loaded_at or 0, answer.started)
            answer.row["wait"] = round(max(0, answer.returned - ready_at), 3)

    def _draw_options(self, case):
        options = {"overlap": ["queue", "restart"], "compilers": [False, True]} | case.options
        if self._plan.log == "on":
            options["log"] = self.choose("log", ["2.01", "2.02"])
            options["other_project"] = [False, True] if options["log"] == "2.02" else False
        for name, value in options.items():
            if isinstance(value, tuple):
                options[name] = self.draw(name, *value)
            elif isinstance(value, list):
                options[name] = self.choose(name, value)
        return options

    def _warm_up(self):
        answers = [self.capture()]
        if self._plan.port == "on":
            answers.append(self.call("miniprogram_inspect"))
        if not all(answer.result["ok"] for answer in answers):
            raise ServerFailure("a warm-up call failed")
        self.rows.clear()

    def _end_chores(self):
        self._over.set()
        self._threads.shutdown()
        for chore in self._chores:
            chore.result()  # raises what ended it


def _pictures(answer, colour):
    return answer.result["ok"] and shows(answer.result.picture, colour)
