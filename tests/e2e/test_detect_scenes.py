"""Detection on windows that Chromium draws."""

import pytest
from PIL import Image

from tests.harness.programs import REPOSITORY
from tests.scenes.studio import open_studio
from tests.scenes.variety import outcome
from wxshot_core.simulator.detect import find_simulator, still_holds

pytestmark = pytest.mark.desktop

SMALL = (1100, 820)


@pytest.fixture(scope="module")
def studio():
    with open_studio() as studio:
        yield studio


@pytest.mark.parametrize(
    "scene",
    [
        {},
        {"scale": 1.25, "theme": "light", "page": "hello", "paper": "#fff"},
        {"scale": 1.5, "theme": "light", "device": "iPhone 6", "page": "blank", "paper": "#fff"},
        {"scale": 1.25, "theme": "light", "zoom": 100, "paper": "#ededed"},
        {"scale": 1.5, "theme": "grey", "device": "iPhone 5", "side": "right"},
        {"scale": 2, "generation": "2.x", "device": "iPhone 15 Pro Max", "zoom": 50},
        {"night": True, "scale": 1.25},
        {"modal": True, "night": True},
        {"page": "game", "paper": "#000", "header": "none", "device": "iPhone 6 Plus"},
        {"margin": 9, "theme": "light"},
        {"zoom": 100, "scrollbar": 7},
        {"zoom": 100, "scroll": 90},
        {"landscape": True},
        {"device": "iPad", "zoom": 50},
        {"shadow": "none"},
        {"shadow": "outline", "theme": "light"},
        {"cover": "dialog"},
        {"cover": "arrow"},
        {"cover": "frame"},
        {"margin": 0},
        {"margin": 0, "page": "card", "scale": 1.25, "theme": "light"},
        {"margin": -2, "zoom": 100, "scrollbar": 3, "scale": 2, "theme": "light", "paper": "#fff"},
        {"margin": 2, "side": "right", "device": "iPhone 6", "night": True, "scale": 1.5},
        {"margin": 0, "page": "game", "navigation": "game", "device": "iPhone 5", "zoom": 100},
        {"margin": 0, "navigation": "custom", "modal": True},
    ],
    ids=str,
)
def test_finds_the_phone_and_knows_when_it_is_cut_off(studio, scene):
    sample = studio.draw(SMALL, **scene)
    found = find_simulator(sample.picture)
    assert outcome(sample, found) == "found"
    assert found.clipped == sample.clipped


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize(
    "scene",
    [{"window": name} for name in ("picker", "settings", "image", "debugger")]
    + [{"side": "hidden"}],
    ids=str,
)
def test_finds_nothing_without_a_simulator(studio, theme, scene):
    assert find_simulator(studio.draw(SMALL, theme=theme, **scene).picture) is None


@pytest.mark.parametrize("seed", range(6))
def test_the_new_project_dialogs_preview_is_no_simulator(studio, seed):
    look = {"theme": ("dark", "light")[seed % 2], "scale": (1, 1.25, 2)[seed % 3], "seed": seed}
    sample = studio.draw((1104, 600), window="create", device="iPhone X", shadow="none", **look)
    assert find_simulator(sample.picture) is None


@pytest.mark.parametrize("scale", [1, 1.5])
@pytest.mark.parametrize(
    ("size", "scene"),
    [
        ((390, 844 + 27), {"window": "detached", "top": 0, "margin": 0}),
        ((390, 844 + 27), {"window": "detached", "top": 0, "margin": 0, "bars": "below"}),
        ((390, 844 + 83), {"window": "detached", "top": 0, "margin": 0, "bars": "all"}),
        ((390, 1000), {"window": "lite", "generation": "2.x", "margin": 0}),
        ((450, 1000), {"window": "lite", "generation": "2.x", "margin": 30}),
    ],
    ids=str,
)
def test_finds_the_phone_in_a_window_of_its_own(studio, size, scene, scale):
    sample = studio.draw(size, scale, zoom=100, **scene)
    found = find_simulator(sample.picture)
    assert outcome(sample, found) == "found"
    assert not found.clipped


@pytest.mark.parametrize("seed", range(8))
def test_a_menu_over_the_right_half_of_the_top_never_moves_it(studio, seed):
    sample = studio.draw(SMALL, cover="dropdown", theme=("dark", "light")[seed % 2], seed=seed)
    assert outcome(sample, find_simulator(sample.picture)) in ("found", "missed")


@pytest.mark.parametrize("look", [{"scale": 1.25}, {"scale": 1.5, "theme": "light"}], ids=str)
def test_the_box_holds_while_only_the_page_changes(studio, look):
    def holds(**change):
        return still_holds(studio.draw(SMALL, **look, **change).picture, earlier)

    earlier = find_simulator(studio.draw(SMALL, **look).picture)
    assert holds(modal=True)
    assert holds(page="blank", header="none", paper="#2e2e2e")
    assert not holds(margin=51)
    assert not holds(top=29)
    assert not holds(zoom=74)
    assert not holds(side="hidden")


def test_with_no_gutter_the_box_holds_while_only_the_page_changes(studio):
    def holds(**change):
        return still_holds(studio.draw(SMALL, **tight | change).picture, earlier)

    tight = {"margin": 0, "zoom": 100, "device": "iPhone X"}
    earlier = find_simulator(studio.draw(SMALL, **tight).picture)
    assert holds(modal=True)
    assert holds(page="list", night=True)
    assert not holds(device="iPhone 6", top=8)
    assert not holds(zoom=75, panel=375)
    assert not holds(side="hidden")


@pytest.mark.parametrize("footer", [25, 31])
def test_the_box_ends_when_more_or_less_of_a_clipped_phone_shows(studio, footer):
    earlier = find_simulator(studio.draw(SMALL, zoom=100).picture)
    studio.page.evaluate(f"$('#simulator footer').style.flexBasis = '{footer}px'")
    assert not still_holds(studio.page.screenshot(), earlier)


def test_finds_the_phone_in_the_demo_picture():
    with Image.open(REPOSITORY / "assets" / "demo.png") as demo:
        found = find_simulator(demo.convert("RGB"))
    assert found.box == pytest.approx((60, 146, 431, 948), abs=1)
