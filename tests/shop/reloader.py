"""What DevTools does about a save: a compile and a restart, or a hot reload, and their log."""

from tests.shop.compiler import CompileError, StyleError

_HOT_SUFFIXES = {".wxml", ".wxss"}


class Reloader:
    def __init__(self, shop, compiler, log, settings, hot_reload):
        """The timings are read from `shop` as they are needed, so that a test can change them."""
        self.failure = None
        self._shop, self._compiler, self._log = shop, compiler, log
        self._settings, self._hot_reload = settings, hot_reload

    def launch_first(self):
        self._log.tell("started")
        build = self._compiler.compile(self._shop.root)
        self._blank()
        self._launch(build)

    def reload(self, changed, pause):
        is_hot = self._hot_reload and all(path.suffix in _HOT_SUFFIXES for path in changed)
        if is_hot and self._shop.routes:
            self._inject(pause)
        else:
            self._restart(pause)

    def _inject(self, pause):
        outcome = self._compile()
        pause(self._shop.hot_reload_seconds)
        if isinstance(outcome, CompileError):
            self._fail(outcome)
        else:
            self._shop.workbench("hotReload", outcome)

    def _restart(self, pause):
        self._log.tell("started")
        outcome = self._compile()
        pause(self._shop.compile_seconds)
        if isinstance(outcome, StyleError):  # only the page finds out, after the launch
            self._blank()
            self._log.tell("launched")
            pause(self._shop.blank_seconds)
        if isinstance(outcome, CompileError):
            self._fail(outcome)
            return
        self._blank()
        pause(self._shop.blank_seconds)
        self._launch(outcome)
        if not self.failure:
            self._shop.port.announce_restart()

    def _compile(self):
        try:
            return self._compiler.compile(self._shop.root)
        except CompileError as error:
            return error
        except FileNotFoundError as error:  # removed during the compile
            return CompileError(str(error))

    def _blank(self):
        self._log.tell("restarted")
        self._shop.workbench("blank")

    def _launch(self, build):
        self.failure = None
        self._log.tell("launched")
        if thrown := self._shop.workbench("launch", build, self._settings):
            self._log.tell("crashed", thrown)
            self._fail(CompileError(thrown))

    def _fail(self, error):
        if isinstance(error, StyleError):
            self._log.tell("styles failed", error.report)
        self._shop.workbench("fail", error.console, error.text_on_page)
        self.failure = str(error)
