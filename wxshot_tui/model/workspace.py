"""What is being calibrated: the current picture and the rectangle on it."""

from wxshot_core.capture import Context
from wxshot_core.geometry import SimulatorRect
from wxshot_tui.model.selection import Mark, Selection
from wxshot_tui.model.sources import PictureSource, Preview


class Workspace:
    def __init__(self, source: PictureSource, context: Context) -> None:
        self.source = source
        self.context = context
        self.preview: Preview | None = None
        self.selection = Selection((1, 1))
        self.snapping = True
        self.live = False
        self.delay = 0
        """Seconds before a shot."""

    @property
    def rect(self) -> SimulatorRect | None:
        return self.selection.rect if self.preview and self.selection.is_marked else None

    def adopt(self, new: Preview) -> bool:
        """Takes a new picture, and says whether the rectangle was placed afresh."""
        old, self.preview, self.source = self.preview, new, new.source
        place = new.placement
        if old and old.picture.size == new.picture.size and old.frame.subject == new.frame.subject:
            # The user's choice stands until the phone itself moves, and their own work even then.
            stays = self.selection.mark.origin == "hand" or new.phone in (None, old.phone)
            if stays or not place:
                return False
            self.selection.place(place.box, place.source)
            return True
        self.selection.reset(new.picture.size)
        if place:
            self.selection.mark = Mark(place.box, place.source)
        return True
