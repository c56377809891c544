"""The last shot of each thing, so that a result can say what changed.

A small index in the user's cache carries it from one process to the next. It is only a cache:
losing it costs one comparison.
"""

import io
import json
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import PIL.Image
from isal.isal_zlib import crc32
from PIL.Image import Image

from wxshot_core.files import read_text
from wxshot_core.imaging.frame import Frame
from wxshot_core.imaging.png import changed_box
from wxshot_core.log import tolerating
from wxshot_core.result import Fields
from wxshot_core.settings import cache_dir

_INDEX = "last-shots.json"
_SUBJECTS = 16


class ShotRecord(NamedTuple):
    path: str
    checksum: int
    taken: float

    def png(self) -> bytes | None:
        """None if the file has been deleted or changed since."""
        with suppress(OSError, ValueError):
            if crc32(data := Path(self.path).read_bytes()) == self.checksum:
                return data
        return None

    def picture(self) -> Image | None:
        png = self.png()
        return PIL.Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGB") if png else None


class ShotHistory:
    def __init__(self) -> None:
        self._lock = threading.Lock()

    def last_shot(self, subject: str) -> ShotRecord | None:
        with self._lock:
            return _load().get(subject)

    def changes(self, frame: Frame, png: bytes) -> Fields:
        """`changed` is null when there is no earlier shot of the same thing to compare with."""
        record = self.last_shot(frame.subject)
        if not (record and (previous := record.png())):
            return Fields(changed=None, changed_box=None)
        box = changed_box(previous, png, frame.picture)
        return Fields(changed=box is not None, changed_box=box)

    def remember(self, frame: Frame, path: Path, png: bytes) -> None:
        with self._lock, tolerating("Remembering the shot", OSError):
            records = _load()
            records.pop(frame.subject, None)
            records[frame.subject] = ShotRecord(str(path), crc32(png), time.time())
            newest = dict(list(records.items())[-_SUBJECTS:])
            cache_dir().mkdir(parents=True, exist_ok=True)
            (cache_dir() / _INDEX).write_text(json.dumps(newest))


def _load() -> dict[str, ShotRecord]:
    try:
        saved = json.loads(read_text(cache_dir() / _INDEX))
        return {
            subject: ShotRecord(str(path), int(checksum), float(taken))
            for subject, (path, checksum, taken, *_) in saved.items()
        }
    except (OSError, ValueError, TypeError, AttributeError, OverflowError):
        return {}
