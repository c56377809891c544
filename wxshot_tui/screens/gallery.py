"""Recent shots, the agent's among them."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from PIL.Image import Image
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal
from textual.content import Content
from textual.widgets import Footer, OptionList

from wxshot_core.errors import WxshotError
from wxshot_core.geometry import Box, Size
from wxshot_core.imaging.opening import open_picture
from wxshot_core.settings import Settings
from wxshot_core.storage.shots import recent_shots
from wxshot_core.text import without_controls
from wxshot_tui.background import in_thread
from wxshot_tui.painting.stage import OverlayStage
from wxshot_tui.screens.base import BaseScreen
from wxshot_tui.translations import tr
from wxshot_tui.widgets.bars import StatusLine
from wxshot_tui.widgets.picture import PictureView

_LIMIT = 200


class ShotView(PictureView):
    picture: Image | None = None

    def draw(self, size: Size) -> Image:
        return self.fit(
            self.picture, Box(0, 0, *(self.picture.size if self.picture else size)), size
        )


class Gallery(BaseScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "copy", "Copy path"),
        Binding("o", "open", "Open"),
        Binding("escape,g,q", "dismiss", "Back"),
    ]

    def __init__(self, settings: Settings, stage: OverlayStage) -> None:
        super().__init__()
        self._settings, self._stage = settings, stage
        self._shots: list[Path] = []

    def compose(self) -> ComposeResult:
        with Horizontal(classes="split"):
            options = OptionList()
            options.border_title = tr("Recent shots")
            yield options
            with Container(classes="well"):
                yield ShotView(self._stage)
        yield StatusLine()
        yield Footer(show_command_palette=False)

    def on_mount(self) -> None:
        async def task() -> None:
            self._shots = await in_thread(lambda _: recent_shots(self._settings, _LIMIT))
            options = self.query_one(OptionList)
            options.set_options(Content(_when(shot)) for shot in self._shots)
            options.action_first()
            if not self._shots:
                self.status.say(tr("No shots yet. Go back and press Space to take one."))

        self.start("list", task)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        path, view = self._shots[event.option_index], self.query_one(ShotView)

        async def task() -> None:
            view.picture = None
            try:
                picture = view.picture = await in_thread(lambda _: open_picture(path))
                self.status.say(f"{picture.width}×{picture.height} · {path}")
            finally:
                view.redraw()

        self.start("preview", task)

    def action_copy(self) -> None:
        if path := self._chosen:
            self.copy(str(path), tr("the path"))

    def action_open(self) -> None:
        async def task() -> None:
            if path := self._chosen:
                await in_thread(lambda _: open_in_viewer(path))
                self.status.say(tr("Opened {name}.", name=path.name), "good")

        self.start("open", task)

    @property
    def _chosen(self) -> Path | None:
        index = self.query_one(OptionList).highlighted
        return None if index is None else self._shots[index]


def open_in_viewer(path: Path) -> None:
    try:
        if sys.platform == "win32":
            os.startfile(path)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            null = subprocess.DEVNULL
            viewer = subprocess.Popen(
                [opener, path], stdin=null, stdout=null, stderr=null, start_new_session=True
            )
            with suppress(subprocess.TimeoutExpired):  # xdg-open may last as long as the viewer
                if viewer.wait(1):
                    raise OSError
    except OSError:
        raise WxshotError(
            "internal", tr("No picture viewer could be started."), tr("Press c to copy the path.")
        ) from None


def _when(shot: Path) -> str:
    """The time in a shot's name, as people write it."""
    pattern = r"shot-(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)-.*"
    return without_controls(re.sub(pattern, r"\1-\2-\3 \4:\5:\6", shot.stem))
