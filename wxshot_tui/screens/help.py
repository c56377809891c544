"""Every key on one page."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from wxshot_tui.keys import GROUPS
from wxshot_tui.translations import tr

_MOVES = {
    "drag": "An edge, a corner or inside",
    "": "Outside, to draw anew",
    "←↓↑→": "One pixel (also h j k l)",
    "HJKL": "Ten pixels (also Shift)",
}


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,f1,question_mark,q", "dismiss")]

    def __init__(self) -> None:
        super().__init__(classes="dialog")

    def compose(self) -> ComposeResult:
        groups = {
            name: {command.key: command.description for command in commands}
            for name, commands in GROUPS.items()
        }
        groups["Rectangle"] = _MOVES | groups["Rectangle"]
        groups["View"]["^p"] = "Commands"
        sections = [_section(name, rows) for name, rows in groups.items()]
        with VerticalScroll() as dialog, Horizontal():
            dialog.border_title = tr("Help")
            dialog.border_subtitle = tr("Esc closes")
            yield Static(Content("\n\n").join(sections[:2]))
            yield Static(Content("\n\n").join(sections[2:]))


def _section(name: str, rows: dict[str, str]) -> Content:
    lines = [Content.styled(tr(name), "b")]
    lines += [
        Content.assemble((Content(tr(key)).truncate(7, pad=True).plain, "$text-primary"), tr(text))
        for key, text in rows.items()
    ]
    return Content("\n").join(lines)
