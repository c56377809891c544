"""The shop in its window: what a test can do to it, and ask of it."""

import itertools
import json
import re
import shutil
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode

from tests.harness.programs import until
from tests.harness.windows import app_window
from tests.shop.builder import start_builder
from tests.shop.compiler import Compiler
from tests.shop.files import HERE, SOURCE_FOLDER, add_extras, write_shop
from tests.shop.install import write_install
from tests.shop.log import DevToolsLog, NoLog
from tests.shop.options import MOVING_PARTS, Options
from tests.shop.port import LIBRARY_VERSION, automation_port
from tests.shop.reloader import Reloader
from tests.shop.watcher import Watcher
from tests.shop.website import GOODS, website

HOME_PAGE = "pages/index/index.wxml"
_BLANK_SECONDS = 0.15
_HOT_RELOAD_SECONDS = 0.4
_SCROLL_STEPS, _SCROLL_STEP_SECONDS = 15, 0.02
_PAGE_BOX = """(({ left, top, right, bottom }) => [left, top, right, bottom])(
  $("#app").getBoundingClientRect()).map((edge) => Math.round(edge * devicePixelRatio))"""
_colours = ((40 + n * 37 % 200, 20 + n * 91 % 211, 250 - n % 7) for n in itertools.count())


class Shop:
    def __init__(self, window, compiler, site):
        self.window = window
        self.port = None
        self.root = None
        """The folder that holds app.json."""
        self.source = None
        """The folder that edits go to: `root`, unless the project is built."""
        self.log = None
        """The `DevToolsLog`, if it is on."""
        self.cli = None
        """The install's CLI, if there is one."""
        self.compile_seconds = 0
        """Added to the compilers' own time, from the next compile on."""
        self.blank_seconds = _BLANK_SECONDS
        self.hot_reload_seconds = _HOT_RELOAD_SECONDS
        self.build_seconds = 0
        self._compiler, self._site = compiler, site
        self._reloader = self._watcher = self._builder = None
        self._opened = ExitStack()

    def open(self, folder, **options):
        """Writes the project into `folder` and runs it. `Options` lists what can be switched on."""
        self.close()
        options = Options(**options)
        if self.root and self.root.parent == folder:  # or the other layout's app would be left
            for old in {self.root, self.source}:
                shutil.rmtree(old, ignore_errors=True)
        self.root = write_shop(folder, options.built, options.hot_reload)
        add_extras(self.root, options.more_pages, options.custom_tabs)
        self.source = folder / SOURCE_FOLDER if options.built else self.root
        self.compile_seconds, self.blank_seconds = 0, _BLANK_SECONDS
        self.hot_reload_seconds, self.build_seconds = _HOT_RELOAD_SECONDS, options.build_seconds
        self._site.latency = options.skeleton_seconds
        self._install(options)
        self._launch(options)
        self._watch(options)
        self.wait_until_ready()
        self.window.picture()
        if self.log:
            until(self.log.is_written)

    def close(self):
        """Stops watching and logging, and hangs up on the port's clients."""
        self._opened.close()
        self.port.forget_clients()

    @property
    def env(self):
        """The variables that lead wxshot to this window, port, project, log and install."""
        values = {
            "DISPLAY": self.window.display.name,
            "WXSHOT_AUTOMATOR_PORT": self.port.number,
            "MCP_SCREENSHOT_PROJECT_ROOT": self.root.parent,
            "WXSHOT_DEVTOOLS_LOGS": self.log and self.log.folder,
            "WXSHOT_DEVTOOLS_CLI": self.cli,
        }
        return {name: str(value) for name, value in values.items() if value}

    def edit(self, compile_seconds=None, colour=None):
        """Gives the home page's offer a new colour in its WXML, and returns that colour."""
        if compile_seconds is not None:
            self.compile_seconds = compile_seconds
        colour, source = colour or new_colour(), self.source / HOME_PAGE
        source.write_text(re.sub(r"rgb\(.*?\)", f"rgb{colour}", source.read_text("utf-8")), "utf-8")
        return colour

    def replace(self, path, old, new):
        """Saves a source file with one piece of its text replaced."""
        text = (self.source / path).read_text("utf-8")
        assert old in text, f"{path} has no {old!r}"
        (self.source / path).write_text(text.replace(old, new, 1), "utf-8")

    def freeze(self):
        """DevTools ignores saves, logs nothing and holds any compile. The app runs on."""
        self._watcher.freeze()
        if self.log:
            self.log.is_frozen = True

    def thaw(self):
        """What was saved meanwhile shows only after the next save."""
        if self.log:
            self.log.is_frozen = False
        self._watcher.thaw()

    def stop_builder(self):
        self._builder.stop()

    def scroll(self, top):
        """As a wheel does. Stepped from here, since a covered window runs no animation."""
        page = "window.runtime?.topDocument()?.defaultView"
        start = self.evaluate(f"{page}?.scrollY") or 0
        for step in range(1, _SCROLL_STEPS + 1):
            share = 1 - (1 - step / _SCROLL_STEPS) ** 2
            self.evaluate(f"{page}?.scrollTo(0, {start + share * (top - start)})")
            time.sleep(_SCROLL_STEP_SECONDS)

    def delay_routes(self, seconds):
        """Until the next restart, this long passes between a navigation's reply and its page."""
        self.window.page.evaluate(f"workbench.settings.routeSeconds = {seconds}")

    def wait_for_compile(self):
        """Until nothing more will come of the saves so far. The page may still be a skeleton."""
        until(lambda: all(watcher.is_idle() for watcher in self._watchers), 60)

    def wait_until_ready(self):
        """Until the first page shows every save so far, with its data. Returns `ready_at`."""
        self.wait_for_compile()
        assert not self.failure, self.failure
        return until(lambda: self.ready_at)

    @property
    def ready_at(self):
        """The `time.time()` since which every save so far is on show, with its data, or None."""
        if all(watcher.is_up_to_date() for watcher in self._watchers):
            return self.window.page.evaluate("workbench.readyAt")
        return None

    @property
    def loaded_at(self):
        """The `time.time()` at which the page opened last had its data, or None."""
        return self.window.page.evaluate("workbench.loadedAt")

    @property
    def failure(self):
        """The console's text, while the last compile has failed."""
        return self._reloader.failure

    @property
    def toast(self):
        """The text of the toast or loading box on show, or None."""
        return self.window.page.evaluate("$('#toast')?.innerText")

    def evaluate(self, script):
        """In the app's logic layer. None while no app runs."""
        return self.workbench("inApp", script)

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

    def workbench(self, method, *arguments):
        """Calls a method of workbench.js."""
        return self.window.page.evaluate(f"workbench.{method}(...{json.dumps(arguments)})")

    @property
    def _watchers(self):
        """In the order that a save passes through them, so that none is missed between two."""
        return filter(None, (self._builder, self._watcher))

    def _install(self, options):
        folder = Path(self._opened.enter_context(tempfile.TemporaryDirectory()))
        self.cli = write_install(folder / "install") if options.compilers else None
        self.log = None
        if options.log:
            logs, project = folder / "profile/WeappLog/logs", self.root.parent
            self.log = DevToolsLog(logs, options.log, project, options.other_project)
            self._opened.callback(self.log.stop)

    def _launch(self, options):
        log, settings = self.log or NoLog(), _app_settings(options, self.port)
        self.port.on_page_ready = lambda: log.tell("page ready")
        self._reloader = Reloader(self, self._compiler, log, settings, options.hot_reload)
        self._show_in_editor(self.source / HOME_PAGE)
        self._reloader.launch_first()

    def _watch(self, options):
        folders = [self.root, self.source] if options.reloads_on_source else [self.root]
        restarts = options.overlap == "restart"
        self._watcher = Watcher(folders, self._reloader.reload, self._show_in_editor, restarts)
        self._opened.callback(self._watcher.stop)
        self._builder = None
        if options.built:
            self._builder = start_builder(self.source, self.root, lambda: self.build_seconds)
            self._opened.callback(self._builder.stop)

    def _show_in_editor(self, path):
        with suppress(FileNotFoundError):
            self.workbench("showFile", path.name, path.read_text("utf-8", errors="replace"))


def _app_settings(options, port):
    by_request = options.skeleton_seconds and options.loading_by == "request"
    return {
        "link": port.app_address,
        "libraryVersion": LIBRARY_VERSION,
        "extConfig": {
            "moving": {part: getattr(options, part) for part in MOVING_PARTS},
            "look": options.loading,
            "timerSeconds": 0 if by_request else options.skeleton_seconds,
        },
        "storage": {} if by_request else {"goods": GOODS},
        "routeSeconds": 0,
        "dialect": options.dialect,
    }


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
