"""What was on show when an edit was saved: the picture that the compile will replace."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL.Image import Image

from wxshot_core.waiting.compare import ChangeDetector

# A picture from this long before an edit stands for the moment of the edit. An older one may
# differ for reasons of its own, such as a tap by the user.
_TRUSTED_SECONDS = 2.0
# Failing that, one from this soon after: DevTools does not compile so quickly.
_PROMPT_SECONDS = 0.1
# Saves this close together show together, within the time that a picture must hold still.
ONE_EDIT_SECONDS = 0.3
USUAL_COMPILE_SECONDS = 4.0


class TimedView(NamedTuple):
    time: float
    view: Image


class Baseline(NamedTuple):
    view: Image
    may_show_edit: bool
    """Nothing was seen at the time of the edit, and the picture has changed since before it."""
    is_queued: bool = False
    """An earlier edit may still be compiling, so the first change may not be this one's."""


def find_baseline(
    edits: Sequence[float], sightings: Sequence[TimedView], detector: ChangeDetector
) -> Baseline:
    """Both in time order. The last sighting is the present picture."""
    *previous, edited = _distinct(edits)
    earlier = [seen for seen in sightings[:-1] if seen.time < edited]
    if earlier and not previous and edited - earlier[-1].time <= _TRUSTED_SECONDS:
        return Baseline(earlier[-1].view, may_show_edit=False)
    seen_at, view = sightings[len(earlier)]
    has_moved = bool(earlier) and detector.differs(earlier[-1].view, view)
    may_show_edit = has_moved and seen_at - edited > _PROMPT_SECONDS
    if not previous or edited - previous[-1] > USUAL_COMPILE_SECONDS:
        return Baseline(view, may_show_edit)
    # With more edits than two, nothing tells which of them a change belonged to.
    has_previous_shown = (
        len(previous) == 1
        and has_moved
        and earlier[-1].time > previous[0] - _TRUSTED_SECONDS
        and not detector.is_reloading(earlier[-1].view, view)
        and not may_show_edit
    )
    return Baseline(view, may_show_edit, is_queued=not has_previous_shown)


def _distinct(edits: Sequence[float]) -> list[float]:
    starts = [edits[0]]
    for time in edits:
        if time - starts[-1] > ONE_EDIT_SECONDS:
            starts.append(time)
    return starts
