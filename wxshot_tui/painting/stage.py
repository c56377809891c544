"""Keeps the sharp pictures and Textual's text out of each other's way."""

from typing import Any, Protocol

from textual.app import App
from textual.geometry import Region

from wxshot_core.geometry import Box
from wxshot_tui import textual_internals
from wxshot_tui.painting.overlay import Overlay
from wxshot_tui.terminal import Terminal, kernel_cell


class StagedView(Protocol):
    """A widget that may have a sharp picture over it."""

    @property
    def region(self) -> Region: ...
    @property
    def is_misplaced(self) -> bool: ...
    def start_over(self) -> None: ...
    def withdraw(self) -> str: ...
    def repair(self) -> str: ...


class OverlayStage:
    def __init__(self, app: App[Any], terminal: Terminal, renderer: str) -> None:
        self.terminal = terminal
        self.renderer = terminal.renderers[0] if renderer == "auto" else renderer
        self.views: list[StagedView] = []
        self._renderers = list(dict.fromkeys((self.renderer, *terminal.renderers)))
        self._waiting: list[StagedView] = []
        self._kernel_cell = kernel_cell()
        textual_internals.around_updates(app, self._before_update, self._after_update)

    def overlay(self, place: Box) -> Overlay:
        if self.renderer == "kitty":
            from wxshot_tui.painting.kitty import KittyOverlay

            return KittyOverlay(place, self.terminal)
        from wxshot_tui.painting.sixel import SixelOverlay

        return SixelOverlay(place, self.terminal)

    def switch_renderer(self) -> None:
        self._renderers.append(self._renderers.pop(0))
        self.renderer = self._renderers[0]
        self.start_over()

    def remeasure(self) -> None:
        """Follows a change of font size. The terminal cannot be queried while Textual reads."""
        cell, before = kernel_cell(), self._kernel_cell
        if cell and before and cell != before:
            self.terminal, self._kernel_cell = self.terminal._replace(cell=cell), cell
        self.start_over()

    def clear(self) -> None:
        """Takes every picture out of the terminal, for good."""
        self.renderer = "cells"
        self.start_over()

    def start_over(self) -> None:
        for view in self.views:
            view.start_over()

    def _before_update(self) -> str:
        self._waiting = list(self.views)
        return "".join(view.withdraw() for view in self.views if view.is_misplaced)

    def _after_update(self, written: Region) -> str:
        hit = [view for view in self._waiting if view.region.overlaps(written)]
        self._waiting = [view for view in self._waiting if view not in hit]
        return "".join(view.repair() for view in hit)
