"""Every command, once: the bindings, the footer, the help and the palette all read this table."""

from typing import NamedTuple

from textual.binding import Binding, BindingType

BIG_STEP = 10


class KeyCommand(NamedTuple):
    keys: str
    action: str
    description: str
    label: str = ""
    """For the footer."""

    @property
    def key(self) -> str:
        return self.keys.split(",")[0]


GROUPS = {
    "Rectangle": [
        KeyCommand("d", "detect", "Detect the simulator again", "Detect"),
        KeyCommand("tab", "pick_edge(1)", "Pick the next edge", "Edge"),
        KeyCommand("enter", "type_numbers", "Type the percentages"),
        KeyCommand("m", "toggle_snapping", "Snapping on or off", "Snap"),
        KeyCommand("i,percent_sign", "toggle_whole", "Whole percentages on or off"),
        KeyCommand("u,ctrl+z", "undo", "Undo", "Undo"),
        KeyCommand("U,ctrl+y,ctrl+r", "redo", "Redo"),
    ],
    "Value": [
        KeyCommand("s,ctrl+s", "save", "Save the calibration", "Save"),
        KeyCommand("c", "copy", "Copy SIMULATOR_RECT", "Copy"),
        KeyCommand("e", "editors", "Config for an editor", "Editor"),
        KeyCommand("q,ctrl+c", "app.quit", "Quit and print the value", "Quit"),
    ],
    "Picture": [
        KeyCommand("r,f5", "recapture", "Recapture", "Recapture"),
        KeyCommand("v", "toggle_live", "Live preview on or off", "Live"),
        KeyCommand("w", "pick_window", "Pick a window", "Window"),
        KeyCommand("o", "open_demo", "Open the demo"),
    ],
    "Shots": [
        KeyCommand("space", "shoot('rectangle')", "Shot of the rectangle", "Shot"),
        KeyCommand("a", "shoot('window')", "Shot of the window"),
        KeyCommand("f", "shoot('screen')", "Shot of the full screen"),
        KeyCommand("t", "next_delay", "Delay: 0, 3, 5 or 10 s"),
        KeyCommand("g", "gallery", "Gallery of recent shots", "Gallery"),
    ],
    "View": [
        KeyCommand("b", "app.switch_theme", "Light or dark theme"),
        KeyCommand("x", "switch_renderer", "Switch the renderer"),
        KeyCommand("f1,question_mark", "help", "Help", "Help"),
    ],
}
COMMANDS = [command for group in GROUPS.values() for command in group]
# A narrow footer drops labels from the end.
FOOTER_ORDER = (
    *("Save", "Copy", "Quit", "Help", "Detect", "Shot", "Window"),
    *("Edge", "Undo", "Recapture", "Gallery", "Editor", "Live", "Snap"),
)

# Letters are the dependable way to a big step: macOS Terminal drops Shift from up and down.
_DIRECTIONS = {"left,h": (-1, 0), "right,l": (1, 0), "up,k": (0, -1), "down,j": (0, 1)}
BINDINGS: list[BindingType] = [
    *(Binding(one.keys, one.action, one.label, show=False) for one in COMMANDS),
    *(Binding(keys, f"nudge({x}, {y})", show=False) for keys, (x, y) in _DIRECTIONS.items()),
    *(
        Binding(
            f"shift+{keys[:-1]}{keys[-1].upper()}",
            f"nudge({x * BIG_STEP}, {y * BIG_STEP})",
            show=False,
        )
        for keys, (x, y) in _DIRECTIONS.items()
    ),
    Binding("shift+tab", "pick_edge(-1)", show=False),
    Binding("escape", "cancel", show=False),
]
