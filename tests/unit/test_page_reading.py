"""Reading and naming on made-up markup, and the values that agents type."""

import html
import random

import pytest

from wxshot_core.devtools.elements.document import DocumentReader
from wxshot_core.devtools.elements.naming import selector_of
from wxshot_core.devtools.elements.pickers import picked_value
from wxshot_core.driving.points import PicturePoint
from wxshot_core.errors import WxshotError


def random_markup(chance, prefix="", depth=0):
    """With the tags and the text that a reader should find in it."""
    tag = chance.choice(["view", "view", "text", "my-card", "div", "input"])
    if tag == "input":
        return '<input value="a > b">', [], ""
    name = chance.choice(["", "row", "btn--big", "data-v-1f", "名字"])
    attributes = f' class="{prefix}{name}"' if name else ""
    attributes += chance.choice(["", f' id="{prefix}top"', ' id="_Ab" data-sid="_Ab"'])
    if tag == "my-card":
        attributes, prefix = f'{attributes} is="card"', "card--"
    words = chance.choice(["", "a < b & c", "购买"])
    inner = [random_markup(chance, prefix, depth + 1) for _ in range(chance.randrange(5 - depth))]
    written = tag if tag == "div" else f"wx-{tag}"
    copy = f'<span style="display:none;">{html.escape(words)}</span>' if tag == "text" else ""
    body = copy + html.escape(words) + "".join(one[0] for one in inner)
    tags = [tag] * (tag != "div") + [each for one in inner for each in one[1]]
    return (
        f"<{written}{attributes}>{body}</{written}>",
        tags,
        words + "".join(one[2] for one in inner),
    )


@pytest.mark.parametrize("seed", range(60))
def test_each_element_is_read_once_and_its_selector_finds_it_alone(seed):
    markup, tags, text = random_markup(random.Random(seed))
    reader = DocumentReader(None, None, [f"<body><wx-view>{markup}</wx-view></body>"])
    nodes = list(reader.root.descendants())
    assert ([node.tag for node in nodes], nodes[0].content) == (["view", *tags], text)
    for node in nodes:
        selector = selector_of(reader, node)
        assert reader.select(selector) == [node] and "_Ab" not in selector


@pytest.mark.parametrize("text", ["40,310", " ４０，３１０ ", "(40.0, 310)", "[40 310]"])
def test_a_point_as_it_is_typed(text):
    assert PicturePoint.parse(text) == (40, 310)


@pytest.mark.parametrize("text", ["40", "1,2,3", "-1,2", "a,b"])
def test_what_is_no_point(text):
    with pytest.raises(WxshotError, match="point is"):
        PicturePoint.parse(text)


@pytest.mark.parametrize(("text", "index"), [("1", "2"), ("0", "0"), (" 十 ", "1")])
def test_a_pickers_label_comes_before_its_index(text, index):
    assert picked_value({"mode": "", "range": [5, "十", 1], "rangeKey": ""}, text) == index
