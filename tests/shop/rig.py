"""The shop in its window: what a test can do to it, and ask of it."""

import itertools
import json
import re
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode

from tests.harness.programs import until
from tests.harness.windows import app_window
from tests.shop.compiler import CompileError, Compiler
from tests.shop.files import HERE, write_shop
from tests.shop.port import LIBRARY_VERSION, automation_port
from tests.shop.watcher import Watcher
from tests.shop.website import GOODS, website

HOME_PAGE = "pages/index/index.wxml"
_BLANK_SECONDS = 0.15
_PAGE_BOX = """(({ left, top, right, bottom }) => [left, top, right, bottom])(
  $("#app").getBoundingClientRect()).map((edge) => Math.round(edge * devicePixelRatio))"""
_colours = ((40 + n * 37 % 200, 20 + n * 91 % 211, 250 - n % 7) for n in itertools.count())


class Shop:
    def __init__(self, window, compiler, site):
        self.window = window
        self.port = None
        self.root = None
        """The folder that holds app.json."""
        self.failure = None
        """The console's text, while the last compile has failed."""
        self.compile_seconds = 0
        """Added to the compilers' own time, from the next compile on."""
        self.blank_seconds = _BLANK_SECONDS
        self._compiler, self._site = compiler, site
        self._settings = self._watcher = None

    def open(self, folder, carousel=False, countdown=False, skeleton_seconds=0):
        """Writes the project into `folder`, and runs it as if it had been open for a long time.

        `skeleton_seconds` is the latency of each page's request. With 0 there is no request.
        """
        self.close()
        self.root = write_shop(folder)
        self.compile_seconds, self.blank_seconds = 0, _BLANK_SECONDS
        self._site.latency = skeleton_seconds
        self._settings = {
            "link": self.port.app_address,
            "libraryVersion": LIBRARY_VERSION,
            "moving": {"carousel": carousel, "countdown": countdown},
            "storage": {} if skeleton_seconds else {"goods": GOODS},
            "routeSeconds": 0,
        }
        self._show_in_editor(HOME_PAGE)
        self._workbench("blank")
        self._launch(self._compiler.compile(self.root))
        self._watcher = Watcher(self.root, self._show_in_editor, self._recompile)
        self.wait_until_ready()
        self.window.picture()

    def close(self):
        """Stops watching the project, and hangs up on the port's clients."""
        watcher, self._watcher = self._watcher, None
        if watcher:
            watcher.stop()
        self.port.forget_clients()

    @property
    def env(self):
        """The variables that lead wxshot to this window, this port and this project."""
        return {
            "DISPLAY": self.window.display.name,
            "WXSHOT_AUTOMATOR_PORT": str(self.port.number),
            "MCP_SCREENSHOT_PROJECT_ROOT": str(self.root.parent),
        }

    def edit(self, compile_seconds=None, colour=None):
        """Gives the home page's offer a new colour in its WXML, and returns that colour."""
        if compile_seconds is not None:
            self.compile_seconds = compile_seconds
        colour, source = colour or new_colour(), self.root / HOME_PAGE
        source.write_text(re.sub(r"rgb\(.*?\)", f"rgb{colour}", source.read_text("utf-8")), "utf-8")
        return colour

    def replace(self, path, old, new):
        """Saves a source file with one piece of its text replaced."""
        text = (self.root / path).read_text("utf-8")
        assert old in text, f"{path} has no {old!r}"
        (self.root / path).write_text(text.replace(old, new, 1), "utf-8")

    def delay_routes(self, seconds):
        """Until the next restart, this long passes between a navigation's reply and its page."""
        self.window.page.evaluate(f"workbench.settings.routeSeconds = {seconds}")

    def wait_for_compile(self):
        """Until every save so far has compiled or failed. The page may still be a skeleton."""
        until(self._watcher.is_idle, 60)

    def wait_until_ready(self):
        """Until the first page shows every save so far, with its data. Returns `ready_at`."""
        self.wait_for_compile()
        assert not self.failure, self.failure
        return until(lambda: self.ready_at)

    @property
    def ready_at(self):
        """The `time.time()` at which the running app's first page had its data, or None."""
        return self.window.page.evaluate("workbench.readyAt")

    def evaluate(self, script):
        """In the app's logic layer. None while no app runs."""
        return self._workbench("inApp", script)

    @property
    def routes(self):
        return self.evaluate("window.getCurrentPages?.().map((page) => page.route)") or []

    @property
    def data(self):
        return self.evaluate("getCurrentPages().at(-1).data")

    @property
    def text(self):
        """All that the top page says."""
        return self.evaluate("runtime.topDocument().body.innerText")

    def page_picture(self):
        """Chromium's own picture of the page, without the phone's bars."""
        return self.window.page.screenshot().crop(self.window.page.evaluate(_PAGE_BOX))

    def _recompile(self, stopped):
        try:
            outcome = self._compiler.compile(self.root)
        except CompileError as error:
            outcome = error
        except FileNotFoundError as error:  # removed during the compile
            outcome = CompileError(str(error))
        if stopped.wait(self.compile_seconds):
            return
        if isinstance(outcome, CompileError):
            self._fail(outcome)
            return
        self._workbench("blank")
        stopped.wait(self.blank_seconds)
        self._launch(outcome)
        if not self.failure:
            self.port.announce_restart()

    def _launch(self, build):
        self.failure = None
        if thrown := self._workbench("launch", build, self._settings):
            self._fail(CompileError(thrown))

    def _fail(self, error):
        self._workbench("fail", error.console, error.text_on_page)
        self.failure = str(error)

    def _show_in_editor(self, path):
        with suppress(FileNotFoundError):
            text = (self.root / path).read_text("utf-8", errors="replace")
            self._workbench("showFile", Path(path).name, text)

    def _workbench(self, method, *arguments):
        return self.window.page.evaluate(f"workbench.{method}(...{json.dumps(arguments)})")


def new_colour():
    """One that neither the shop nor a recent edit has."""
    return next(_colours)


@contextmanager
def shop_window(display, scene=None, **window_options):
    """A DevTools window with no project yet. `scene` holds the look-alike's options."""
    with ExitStack() as stack:
        compiler = Compiler(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        site = stack.enter_context(website())
        url = f"http://127.0.0.1:{site.server_port}/scenes/devtools.html?{urlencode(scene or {})}"
        window = stack.enter_context(app_window(display, url, **window_options))
        window.page.evaluate((HERE / "workbench.js").read_text("utf-8"))
        shop = Shop(window, compiler, site)
        shop.port = stack.enter_context(automation_port(shop.page_picture))
        stack.callback(shop.close)
        yield shop
