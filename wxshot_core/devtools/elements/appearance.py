"""How elements look: the styles that matter, and faults that a small picture hides."""

import posixpath
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from wxshot_core.devtools.channel import Refused, Unanswered
from wxshot_core.devtools.elements.node import Node
from wxshot_core.devtools.elements.outline import Row
from wxshot_core.devtools.elements.reader import PageReader
from wxshot_core.files import stamp
from wxshot_core.jsonc import as_list
from wxshot_core.log import tolerating

# Each with the values that go without saying.
_STYLES = {
    "display": (),
    "position": ("static",),
    "flex-direction": ("row",),
    "justify-content": ("normal",),
    "align-items": ("normal",),
    "gap": ("normal",),
    "margin": ("0px",),
    "padding": ("0px",),
    "border": (),
    "border-radius": ("0px",),
    "background-color": ("rgba(0, 0, 0, 0)",),
    "box-shadow": ("none",),
    "opacity": ("1",),
    "z-index": ("auto",),
    "overflow": ("visible",),
    "visibility": ("visible",),
    "color": (),
    "font-size": (),
    "font-weight": ("400",),
    "line-height": ("normal",),
    "text-align": ("start",),
}
_ROUNDING = 1  # CSS pixels
_LINE_OVERHANG = 4  # by which tall letters stand out of a tight line
_FAILED_IMAGES = """function (addresses) {
  const failure = (src) => new Promise((resolve) => {
    setTimeout(resolve, 1500, "");
    wx.getImageInfo({ src, success: () => resolve(""), fail: (result) => resolve(result.errMsg) });
  });
  return Promise.all(addresses.map(failure));
}"""


def appearances(reader: PageReader, nodes: Sequence[Node], app_root: Path | None) -> list[Row]:
    """For elements that have been located."""
    broken, rows = _broken_images(reader, nodes, app_root), []
    for node, styles in zip(
        nodes, reader.link.read("Element.getStyles", nodes, *_STYLES), strict=True
    ):
        told = {name: one for name, one in styles.items() if one and one not in _STYLES[name]}
        if str(told.get("border")).startswith("0px"):
            del told["border"]
        faults = {
            "truncated": "overflow" in told and _overflows_itself(node),
            "overflows_screen": _overflows_the_screen(reader, node),
            "broken_image": node in broken,
        }
        row: Row = {"styles": told} if told else {}
        rows.append(row | {fault: True for fault, has_it in faults.items() if has_it})
    return rows


def _overflows_itself(node: Node) -> bool:
    if not (node.text and node.size) or node.tag in ("scroll-view", "swiper"):
        return False
    (width, height), (full_width, full_height) = node.size, node.extent
    return full_width > width + _ROUNDING or full_height > height + _LINE_OVERHANG


def _overflows_the_screen(reader: PageReader, node: Node) -> bool:
    """Sideways, where nothing is there to bring the rest into view."""
    scrolls = node.parent and node.parent.within("scroll-view", "swiper", "movable-area")
    if scrolls or not (node.box and node.box.area and reader.viewport):
        return False
    return node.box.left < -_ROUNDING or node.box.right > reader.viewport.width + _ROUNDING


def _broken_images(reader: PageReader, nodes: Sequence[Node], app_root: Path | None) -> set[Node]:
    images = [node for node in nodes if node.tag == "image"]
    rows = reader.link.read("Element.getProperties", images, "src")
    told = {
        one: row["src"] or one.attributes.get("src") for one, row in zip(images, rows, strict=True)
    }
    broken = {one for one, row in zip(images, rows, strict=True) if row["src"] == ""}
    sources = {node: str(source) for node, source in told.items() if source}
    for node, source in sources.items():
        # A component's relative path starts in its own folder, which is not known here.
        is_known = source.startswith("/") or not any(one.is_component for one in node.ancestors())
        if app_root and is_known and ":" not in source and not source.startswith("//"):
            folder = posixpath.dirname(f"/{reader.link.page.route}")
            path = posixpath.normpath(posixpath.join(folder, unquote(source.partition("?")[0])))
            if not stamp(app_root / path.lstrip("/")):
                broken.add(node)
    if remote := [node for node, source in sources.items() if source.startswith("http")]:
        with tolerating("Loading the images", Refused, Unanswered):
            said = as_list(
                reader.link.app.evaluate(_FAILED_IMAGES, [sources[one] for one in remote])
            )
            # An image needs no listed domain, though getImageInfo does.
            broken |= {
                one for one, why in zip(remote, said, strict=False) if why and "domain" not in why
            }
    return broken
