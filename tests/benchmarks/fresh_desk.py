"""The desktop that trials are played on, one after another: the shop, an editor and a server."""

import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.benchmarks.stage import shop_stage
from tests.harness.programs import private_environment, until
from tests.harness.stdio import mcp_server
from tests.harness.windows import editor_window


class Desk:
    def __init__(self, shop, editor):
        self.shop, self._editor = shop, editor

    @contextmanager
    def opened(self, window, **options):
        """A new project, in a window that is then left `visible`, `covered` or `minimised`."""
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            self.shop.window.activate()
            self._wait_until_hidden(False)
            stack.callback(self.shop.close)
            self.shop.open(Path(folder, "shop"), **options)
            if window == "covered":
                self._editor.activate()
            elif window == "minimised":
                self.shop.window.minimise()
            self._wait_until_hidden(window != "visible")
            yield

    @contextmanager
    def server(self, has_port, log_file=None):
        """A new `wxshot-mcp` with a home of its own."""
        with tempfile.TemporaryDirectory() as home:
            private = private_environment(Path(home))
            env = private | self.shop.env | {"TMPDIR": home}
            env.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
            if not has_port:
                env["WXSHOT_AUTOMATOR_PORT"] = private["WXSHOT_AUTOMATOR_PORT"]  # a closed one
            if log_file:
                env["WXSHOT_LOG"] = str(log_file)
            with mcp_server(env) as server:
                yield server

    def _wait_until_hidden(self, hidden):
        until(lambda: self.shop.window.page.evaluate("document.hidden") == hidden)


@contextmanager
def open_desk():
    with shop_stage() as scene, editor_window(scene.display) as editor:
        yield Desk(scene.shop, editor)
