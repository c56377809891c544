"""The main screen: its layout, and what each key does."""

import asyncio
from dataclasses import replace
from functools import partial
from pathlib import Path

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import ActiveBinding
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.widgets import Footer, Input, Static

from wxshot_core.errors import WxshotError
from wxshot_core.geometry import Box
from wxshot_core.simulator.locating import is_the_phone
from wxshot_core.text import render
from wxshot_tui import keys
from wxshot_tui.background import in_thread
from wxshot_tui.model.handles import EDGES, next_handle
from wxshot_tui.model.saving import refuse_demo, save_rectangle
from wxshot_tui.model.selection import Mark
from wxshot_tui.model.shots import Subject, shoot
from wxshot_tui.model.sources import PictureSource, detect
from wxshot_tui.model.workspace import Workspace
from wxshot_tui.painting.stage import OverlayStage
from wxshot_tui.screens.base import BaseScreen
from wxshot_tui.screens.gallery import Gallery
from wxshot_tui.screens.help import Help
from wxshot_tui.screens.previewing import NOT_FOUND, PreviewLoader
from wxshot_tui.screens.windows import WindowPicker
from wxshot_tui.translations import tr
from wxshot_tui.widgets.bars import StatusLine, TitleBar, explain
from wxshot_tui.widgets.canvas import Canvas
from wxshot_tui.widgets.panel import EdgeField, Panel

_WAYS_ON = {
    "r": "Try again, with the project open in WeChat DevTools",
    "w": "Pick a window",
    "o": "Open the demo",
}
_NOT_THE_PHONE = "This does not look like the phone. Press s again to save it, or d to detect."
_PALETTE_KEY_WIDTH = 12
_DELAYS = 0, 3, 5, 10


class MainScreen(BaseScreen[None]):
    AUTO_FOCUS = ""
    BINDINGS = keys.BINDINGS
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (130, "wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "short"), (36, "tall")]  # noqa: RUF012

    def __init__(self, workspace: Workspace, stage: OverlayStage) -> None:
        super().__init__()
        self.workspace, self._stage = workspace, stage
        self.canvas, self._status = Canvas(workspace, stage), StatusLine()
        self._loader = PreviewLoader(self.canvas, self._status, self.redraw)
        self._doubted: Box | None = None

    def compose(self) -> ComposeResult:
        yield TitleBar()
        with Horizontal(id="workspace"):
            with Container(id="easel"):
                yield self.canvas
            yield Panel(self.workspace, self._stage)
        with Vertical(id="welcome"):
            yield Static(id="cause", markup=False)
            ways = (
                Content.assemble((f" {key} ", "b $text-primary"), f" {tr(text)}")
                for key, text in _WAYS_ON.items()
            )
            yield Static(Content("\n").join(ways))
        yield self._status
        yield Footer()

    def on_mount(self) -> None:
        self.action_recapture()

    def on_resize(self) -> None:
        self.refresh_bindings()

    def on_screen_resume(self) -> None:
        self._stage.start_over()
        self.redraw()

    def on_screen_suspend(self) -> None:
        self.canvas.end_drag()
        self._stage.start_over()

    def on_canvas_edited(self) -> None:
        self.query_one(Panel).redraw()

    def redraw(self) -> None:
        if self.workspace.preview:
            self.remove_class("empty")
        self.canvas.redraw()
        self.query_one(Panel).redraw()
        self.query_one(TitleBar).show(self.workspace, self._stage.renderer)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """Shows as many keys in the footer as fit."""
        bindings, room = super().active_bindings, self.app.size.width - _PALETTE_KEY_WIDTH
        key_of = {command.label: command.key for command in keys.COMMANDS}
        for key in filter(bindings.__contains__, map(key_of.__getitem__, keys.FOOTER_ORDER)):
            active = bindings.pop(key)
            shown = self.app.get_key_display(active.binding) + active.binding.description
            room -= cell_len(shown) + 3
            bindings[key] = active._replace(binding=replace(active.binding, show=room >= 0))
        return bindings

    def action_nudge(self, dx: int, dy: int) -> None:
        if self.workspace.preview:
            self.canvas.end_drag()
            self.workspace.selection.nudge(dx, dy)
            self._edited()

    def action_pick_edge(self, step: int) -> None:
        selection = self.workspace.selection
        selection.handle = next_handle(selection.handle, step)
        if self.focused:  # between the fields, where there is none for the whole rectangle
            if selection.handle == EDGES:
                selection.handle = next_handle(EDGES, step)
            self.action_type_numbers()
        self._edited()

    def action_type_numbers(self) -> None:
        if self.workspace.preview:
            self.status.say(tr("Type a percentage. Enter applies it, Esc leaves it as it was."))
            self.set_focus(self.query_one(f"#{self.workspace.selection.handle[0]}"))

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, EdgeField):
            self.workspace.selection.handle = (self.focused.edge,)
            self._edited()

    def on_input_submitted(self) -> None:
        self.set_focus(None)

    def on_input_blurred(self, event: Input.Blurred) -> None:
        field = event.input
        if not self.focused:
            self.status.say("")
        if isinstance(field, EdgeField) and field.value != field.shown and self.workspace.preview:
            try:
                self.workspace.selection.enter(field.edge, field.value)
            except WxshotError as error:
                self.status.say(explain(error, with_hint=False), "error")
            field.show(field.shown)
            self._edited()

    def action_cancel(self) -> None:
        if isinstance(self.focused, EdgeField):
            self.focused.show(self.focused.shown)
            self.set_focus(None)
        elif self.canvas.is_dragging:
            self.canvas.end_drag(keep=False)
        elif self.workers.cancel_group(self, "shot"):
            self.status.say(tr("The shot was cancelled."))
        else:
            self.workspace.selection.handle = EDGES
            self._edited()

    def action_undo(self) -> None:
        self.canvas.end_drag()
        self.status.say(tr("Undone." if self.workspace.selection.undo() else "Nothing to undo."))
        self._edited()

    def action_redo(self) -> None:
        self.canvas.end_drag()
        self.status.say(tr("Redone." if self.workspace.selection.redo() else "Nothing to redo."))
        self._edited()

    def action_toggle_snapping(self) -> None:
        on = self.workspace.snapping = not self.workspace.snapping
        self.status.say(tr("Dragged edges snap to the picture." if on else "Snapping is off."))
        self.redraw()

    def action_toggle_whole(self) -> None:
        on = self.workspace.selection.whole = not self.workspace.selection.whole
        self.status.say(tr("Whole percentages, rounded outward." if on else "Exact percentages."))
        self.redraw()

    def action_detect(self) -> None:
        async def task() -> None:
            if not (preview := self.workspace.preview):
                return
            place = await in_thread(lambda _: detect(preview.picture))
            if not place:
                self.status.say(tr(NOT_FOUND), "warning")
            elif self.workspace.selection.size == preview.picture.size:
                self.canvas.end_drag()
                self.workspace.selection.place(place.box, "detection")
                self.status.say(" ".join((tr("Found the simulator."), *place.notes)), "good")
                self._edited()

        self.start("detect", task)

    def action_copy(self) -> None:
        if self._has_rectangle():
            self.copy(str(self.workspace.rect), str(self.workspace.rect))

    def action_save(self) -> None:
        if not (self._has_rectangle() and (preview := self.workspace.preview)):
            return
        box, settings = self.workspace.selection.box, self.workspace.context.settings
        if not (preview.source.is_demo or is_the_phone(box, preview.phone) or box == self._doubted):
            self._doubted = box
            self.status.say(tr(_NOT_THE_PHONE), "warning")
            return

        async def task() -> None:
            refuse_demo(preview)
            said, is_used = await in_thread(
                lambda _: save_rectangle(box, preview.picture, settings)
            )
            self.status.say(said, "good" if is_used else "warning")
            if self.workspace.selection.mark.box == box:
                self.workspace.selection.mark = Mark(box, "calibration")
                self._edited()

        self.start("save", task, alone=False)

    def action_recapture(self) -> None:
        self._open(self.workspace.source)

    def action_open_demo(self) -> None:
        self._open(PictureSource.demo())

    def action_pick_window(self) -> None:
        def chosen(window_id: str | None) -> None:
            if window_id:
                self._open(PictureSource(window_id=window_id))

        self.app.push_screen(WindowPicker(self.workspace.context), chosen)

    def action_toggle_live(self) -> None:
        on = self.workspace.live = not self.workspace.live
        self.status.say(tr("Live preview is on." if on else "Live preview is off."))
        self.start("live", self._loader.follow)
        self.redraw()

    def action_next_delay(self) -> None:
        self.workspace.delay = _DELAYS[(_DELAYS.index(self.workspace.delay) + 1) % len(_DELAYS)]
        self.status.say(tr("Shots wait {seconds} s.", seconds=self.workspace.delay))
        self.redraw()

    def action_shoot(self, subject: Subject) -> None:
        async def task() -> None:
            for left in range(self.workspace.delay, 0, -1):
                self.status.say(tr("Shot in {seconds} s. Esc cancels.", seconds=left), "warning")
                await asyncio.sleep(1)
            self.status.say(tr("Capturing…"))
            shot = await in_thread(partial(shoot, subject, self.workspace))
            message = "Saved {name} ({width}×{height}). Press g for the gallery."
            saved = tr(message, name=Path(shot.fields["path"]).name, **shot.fields)
            said = " ".join(render(part, "tui") for part in (saved, *shot.notes))
            self.status.say(said, "warning" if shot.fields.get("fresh") is False else "good")

        if subject != "rectangle" or self._has_rectangle():
            self.start("shot", task, alone=False)

    def action_gallery(self) -> None:
        self.app.push_screen(Gallery(self.workspace.context.settings, self._stage))

    def action_editors(self) -> None:
        from wxshot_tui.screens.editors import EditorsScreen

        self.app.push_screen(EditorsScreen(self.workspace))

    def action_switch_renderer(self) -> None:
        self._stage.switch_renderer()
        self.status.say(tr("Drawing with {renderer}.", renderer=self._stage.renderer))
        self.redraw()

    def action_help(self) -> None:
        self.app.push_screen(Help())

    def _open(self, source: PictureSource) -> None:
        async def task() -> None:
            try:
                await self._loader.load(source)
            except WxshotError as error:
                if self.workspace.preview:
                    raise
                cause = explain(error, with_hint=error.code != "window_not_found")
                self.query_one("#cause", Static).update(cause)
                self.add_class("empty")
                self.status.say("")

        self.start("picture", task)

    def _has_rectangle(self) -> bool:
        """Says so if there is none."""
        if not self.workspace.rect:
            self.status.say(tr("There is no rectangle yet."), "warning")
        return bool(self.workspace.rect)

    def _edited(self) -> None:
        self.canvas.hover(())
        self.canvas.redraw()
        self.query_one(Panel).redraw()
