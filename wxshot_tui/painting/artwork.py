"""What the pictures look like, at whatever size a renderer asks for."""

from PIL import Image, ImageDraw, ImageEnhance

from wxshot_core.geometry import Box, Size
from wxshot_tui.model.handles import AXES, EDGES, Edge, Handle, from_spans, span

Colour = tuple[int, int, int]

FRAME: Colour = (7, 193, 96)
ACTIVE: Colour = (255, 184, 0)
_FAINT, _GAIN = 24, 6


def scaled(picture: Image.Image, size: Size, box: Box | None = None) -> Image.Image:
    return picture.resize(size, Image.Resampling.HAMMING, box, reducing_gap=2)


class Backdrop:
    """The window at one size, bright and dimmed, so that each frame of a drag is only a paste."""

    def __init__(self, picture: Image.Image, size: Size, line: int) -> None:
        """`line` is the frame's thickness, or 0 where a pixel is as large as half a cell."""
        self.picture, self.size, self._line = picture, size, line
        self._bright = scaled(picture, size)
        # Cells may have only 256 colours, few of them dark, so there the rest is a lighter grey.
        saturation, brightness = (0.5, 0.5) if line else (0, 0.62)
        faded = ImageEnhance.Color(self._bright).enhance(saturation)
        self._dim = faded.point(lambda level: level * brightness + 5)

    def framed(self, box: Box | None, active: Handle) -> Image.Image:
        if box is None:
            return self._bright
        view, inside = self._dim.copy(), self._shrunk(box)
        view.paste(self._bright.crop(inside), inside[:2])
        lit = () if active == EDGES else active
        for edge in sorted(EDGES, key=lambda edge: edge in lit):
            for bar in self._bars(inside, edge):
                view.paste(ACTIVE if edge in lit else FRAME, bar)
        return view

    def swept(self, before: Box, after: Box) -> list[Box]:
        """Bands that hold every pixel that differs between two frames."""
        old, new, margin = self._shrunk(before), self._shrunk(after), 3 * self._line + 1
        bands = []
        for axis in (0, 1):
            ends = *span(old, 1 - axis), *span(new, 1 - axis)
            along = min(ends) - margin, max(ends) + margin
            for edge in zip(span(old, axis), span(new, axis), strict=True):
                across = min(edge) - margin, max(edge) + margin
                bands.append(from_spans(along, across) if axis else from_spans(across, along))
        return bands

    def _shrunk(self, box: Box) -> Box:
        spans = []
        for axis, length in enumerate(self.size):
            low, high = (round(end * length / self.picture.size[axis]) for end in span(box, axis))
            low = min(low, length - 1)
            spans.append((low, max(high, low + 1)))
        return from_spans(*spans)

    def _bars(self, inside: Box, edge: Edge) -> list[Box]:
        """The line just outside one edge, thickened into a grip at both ends."""
        axis, line = int(edge in AXES[1]), self._line

        def bar(start: int, end: int, thickness: int) -> Box:
            at = getattr(inside, edge) - (thickness if edge == AXES[axis][0] else 0)
            at = max(0, min(at, self.size[axis] - thickness))  # stays in view at the border
            across = at, at + thickness
            return from_spans((start, end), across) if axis else from_spans(across, (start, end))

        start, end = span(inside, 1 - axis)
        if not line:
            return [bar(start - 1, end + 1, 1)]
        grip, heavy = min(10 * line, (end - start) // 3), 5 * line // 2
        return [
            bar(start, end, line),
            bar(start - heavy, start + grip, heavy),
            bar(end - grip, end + heavy, heavy),
        ]


def fitted(
    picture: Image.Image, box: Box, size: Size, matte: Colour, pixel_aspect: float = 1
) -> Image.Image:
    """That part of the picture, as large as fits. `pixel_aspect` is width over height."""
    scale = min(size[0] * pixel_aspect / box.width, size[1] / box.height)
    width, height = (
        max(1, round(box.width * scale / pixel_aspect)),
        max(1, round(box.height * scale)),
    )
    view = Image.new("RGB", size, matte)
    corner = (size[0] - width) // 2, (size[1] - height) // 2
    view.paste(scaled(picture.crop(box), (width, height)), corner)
    return view


def magnified(
    picture: Image.Image, box: Box, handle: Handle, size: Size, zoom: int, matte: Colour
) -> Image.Image:
    """The pixels on both sides of each held edge, in a pane of its own."""
    edges: Handle = ("left", "top") if handle == EDGES else handle
    view, gap = Image.new("RGB", size, matte), max(1, zoom // 2)
    width, height = (max(1, (length + gap) // len(edges) - gap) for length in size)
    pane = (width, size[1]) if size[0] > size[1] else (size[0], height)
    colour = FRAME if handle == EDGES else ACTIVE
    for edge, corner in zip(edges, [(0, 0), (size[0] - pane[0], size[1] - pane[1])], strict=False):
        view.paste(_across_edge(picture, box, edge, pane, zoom, colour), corner)
    return view


def _with_faint_steps_shown(pixels: Image.Image) -> Image.Image:
    """A white page on a white panel differs from it by only a few levels."""
    levels = pixels.tobytes()
    darkest, lightest = min(levels), max(levels)
    if lightest - darkest > _FAINT:
        return pixels
    pivot = lightest if lightest > 127 else darkest
    return pixels.point([max(0, min(pivot + (n - pivot) * _GAIN, 255)) for n in range(256)] * 3)


def _across_edge(
    picture: Image.Image, box: Box, edge: Edge, size: Size, zoom: int, colour: Colour
) -> Image.Image:
    # A fifth of the way along is clear of both a phone's round corner and its notch.
    x, y = box.left + box.width // 5, box.top + box.height // 5
    axis = int(edge in AXES[1])
    x, y = (x, getattr(box, edge)) if axis else (getattr(box, edge), y)
    columns, rows = (length // (2 * zoom) + 1 for length in size)
    pixels = _with_faint_steps_shown(picture.crop((x - columns, y - rows, x + columns, y + rows)))
    large = pixels.resize((pixels.width * zoom, pixels.height * zoom), Image.Resampling.NEAREST)
    pen = ImageDraw.Draw(large, "RGBA")
    if zoom >= 6:
        for at in range(0, max(large.size), zoom):
            pen.line((at, 0, at, large.height), (128, 128, 128, 40))
            pen.line((0, at, large.width, at), (128, 128, 128, 40))
    # Thinner than a source pixel and on the outer side, so it hides nothing.
    line = max(1, zoom // 5)
    at = large.size[axis] // 2 - (line if edge == AXES[axis][0] else 0)
    large.paste(
        colour, (0, at, large.width, at + line) if axis else (at, 0, at + line, large.height)
    )
    return large.crop(Box.at((large.width - size[0]) // 2, (large.height - size[1]) // 2, *size))
