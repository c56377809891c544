"""The rectangle being edited, with its history."""

from collections import deque
from typing import Literal, NamedTuple

from wxshot_core.errors import WxshotError
from wxshot_core.geometry import Box, SimulatorRect, Size
from wxshot_tui.model.handles import EDGES, Edge, Handle, nudged
from wxshot_tui.translations import tr

Origin = Literal["nowhere", "SIMULATOR_RECT", "calibration", "detection", "hand"]


class Mark(NamedTuple):
    box: Box
    origin: Origin


class Selection:
    def __init__(self, size: Size) -> None:
        self.handle: Handle = EDGES
        self.whole = False
        """Whether the value is widened to whole percentages."""
        self._undo: deque[Mark] = deque(maxlen=1000)
        self._redo: list[Mark] = []
        self.reset(size)

    def reset(self, size: Size) -> None:
        """Starts over with nothing marked."""
        self.size = size
        self.mark = Mark(Box(0, 0, *size), "nowhere")
        self._undo.clear()
        self._redo.clear()

    @property
    def is_marked(self) -> bool:
        return self.mark.origin != "nowhere"

    @property
    def rect(self) -> SimulatorRect:
        box = self.mark.box
        exact = SimulatorRect.of(box, self.size)
        if not self.whole:
            return exact
        # An edge on the pixel of a whole percentage stays, or typing 12 could give 11.
        nearest, outward = SimulatorRect(*map(round, exact)), SimulatorRect.whole(box, self.size)
        landed = nearest.to_box(self.size)
        return SimulatorRect._make(
            getattr(nearest if getattr(landed, edge) == getattr(box, edge) else outward, edge)
            for edge in EDGES
        )

    @property
    def box(self) -> Box:
        """The pixels that `rect` crops to. Everything shown or saved comes from these two."""
        return self.rect.to_box(self.size)

    def place(self, box: Box, origin: Origin = "hand") -> None:
        before, self.mark = self.mark, Mark(box, origin)
        self.record(before)

    def record(self, before: Mark) -> None:
        """Makes everything since `before` one step to undo."""
        if before.box != self.mark.box:
            self._undo.append(before)
            self._redo.clear()

    def nudge(self, dx: int, dy: int) -> None:
        """By pixels, or by percentages while they are whole."""
        if self.whole:
            left, right, top, bottom = map(int, self.rect)
            percent = nudged(Box(left, top, right, bottom), self.handle, (dx, dy), (100, 100))
            box = SimulatorRect(*(getattr(percent, edge) for edge in EDGES)).to_box(self.size)
        else:
            box = nudged(self.box, self.handle, (dx, dy), self.size)
        if box.area and box != self.box:
            self.place(box)

    def enter(self, edge: Edge, text: str) -> None:
        """Takes a percentage for that edge, or a whole pasted value."""
        numbers = dict(zip(EDGES, str(self.rect).split(","), strict=True)) | {edge: text}
        try:
            rect = SimulatorRect.parse(text)
        except WxshotError:
            rect = SimulatorRect.parse(",".join(numbers.values()), "bad_argument")
        box = rect.to_box(self.size)
        if not box.area:
            raise WxshotError("bad_argument", tr("That leaves less than one pixel."), "")
        self.place(box)

    def undo(self) -> bool:
        if not self._undo:
            return False
        self._redo.append(self.mark)
        self.mark = self._undo.pop()
        return True

    def redo(self) -> bool:
        if not self._redo:
            return False
        self._undo.append(self.mark)
        self.mark = self._redo.pop()
        return True
