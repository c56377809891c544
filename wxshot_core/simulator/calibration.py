"""The rectangles that the user saved from the TUI, one for each window size."""

import json
from pathlib import Path
from typing import NamedTuple

from PIL import ImageChops
from PIL.Image import Image, Resampling

from wxshot_core import jsonc
from wxshot_core.errors import WxshotError
from wxshot_core.files import create_file, read_text, replace_file
from wxshot_core.geometry import Box, Size
from wxshot_core.settings import config_dir
from wxshot_core.simulator.detect import find_simulator

VERSION = 1
_DRIFT = 2  # detection is good to about this many pixels
_LANDMARK_SHARE = 0.85  # of the box's height, which leaves room for round corners


class Calibration(NamedTuple):
    size: Size
    box: Box
    phone: Box | None
    """Where detection saw the phone when this was saved."""
    landmarks: tuple[int, ...]

    def fits(self, picture: Image, phone: Box | None) -> bool:
        """Whether the layout is still the one it was drawn on. `phone` is today's detection."""
        if not Box(0, 0, *picture.size).encloses(self.box):
            return False
        if phone and self.phone:
            return all(abs(a - b) <= _DRIFT for a, b in zip(phone, self.phone, strict=True))
        if picture.size != self.size:
            return False
        # One is enough: a dark page can hide the phone's edges, but a moved panel moves them all.
        return not self.landmarks or bool({*self.landmarks} & {*_landmarks(picture, self.box)})


def calibration_path() -> Path:
    return config_dir() / "calibration.json"


def load_calibrations() -> list[Calibration]:
    """Newest first."""
    path = calibration_path()
    try:
        saved = jsonc.loads(read_text(path))
        if saved["version"] != VERSION:
            raise ValueError("it is from a newer wxshot")
        return [_parse(**entry) for entry in saved["calibrations"]]
    except FileNotFoundError:
        return []
    except (OSError, ValueError, TypeError, LookupError) as error:
        cause = error if isinstance(error, OSError | ValueError) else "it has the wrong fields"
        raise WxshotError(
            "bad_setting",
            f"The saved calibration {path} cannot be read: {cause}.",
            "Run `wxshot` and save it again, or delete the file.",
        ) from error


def save_calibration(box: Box, picture: Image) -> Path:
    path = calibration_path()
    try:
        others = [saved for saved in load_calibrations() if saved.size != picture.size]
    except WxshotError:
        others = []
        if path.is_file():
            names = (f"calibration-unreadable-{number}.json" for number in range(1, 1000))
            create_file(path.parent, names, path.read_bytes())
    found = find_simulator(picture)
    new = Calibration(picture.size, box, found.box if found else None, _landmarks(picture, box))
    entries = ",\n".join(f"  {json.dumps(entry._asdict())}" for entry in (new, *others))
    replace_file(path, f'{{"version": {VERSION}, "calibrations": [\n{entries}\n]}}\n'.encode())
    return path


def _parse(
    size: list[int], box: list[int], phone: list[int] | None, landmarks: list[int]
) -> Calibration:
    if not all(type(number) is int for number in (*size, *box, *(phone or ()), *landmarks)):
        raise ValueError("it holds something other than whole numbers")
    width, height = size
    return Calibration((width, height), Box(*box), Box(*phone) if phone else None, (*landmarks,))


def _landmarks(picture: Image, box: Box) -> tuple[int, ...]:
    """Columns in and near the box where an edge runs nearly its whole height."""
    # The window's own border stays put when a panel moves, so it is no landmark.
    reach, border = box.width // 4, 12
    left, right = max(border, box.left - reach), min(picture.width - border, box.right + reach)
    if right <= left:
        return ()
    here, beside = (picture.crop((left - dx, box.top, right - dx, box.bottom)) for dx in (0, 1))
    edges = ImageChops.difference(here, beside).convert("L").point([0, 0] + [255] * 254)
    shares = edges.resize((edges.width, 1), Resampling.BOX).tobytes()
    return tuple(
        left + column for column, share in enumerate(shares) if share > _LANDMARK_SHARE * 255
    )
