import random
import tracemalloc

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tests.scenes.sketch import DARK, GREY, LIGHT, random_sketch, sketch
from tests.scenes.variety import TRANSFORMS, outcome
from wxshot_core.geometry import Box
from wxshot_core.simulator.detect import find_simulator, still_holds
from wxshot_core.simulator.detect.pixels import median


def judge(sample):
    return outcome(sample, find_simulator(sample.picture))


@pytest.mark.parametrize("theme", [DARK, LIGHT, GREY], ids=["dark", "light", "grey"])
@pytest.mark.parametrize("page", ["white", "#111", "#666"])
@pytest.mark.parametrize("radius", [0, 36])
def test_finds_the_exact_box(theme, page, radius):
    picture, box, _ = sketch(theme=theme, page=page, radius=radius)
    assert find_simulator(picture)[:2] == (box, False)


@pytest.mark.parametrize("seed", range(30))
def test_finds_the_phone_in_any_plain_layout(seed):
    assert judge(random_sketch(seed)) == "found"


@pytest.mark.parametrize("transform", TRANSFORMS)
@pytest.mark.parametrize("theme", [DARK, GREY], ids=["dark", "grey"])
def test_finds_the_phone_in_an_altered_screenshot(transform, theme):
    assert judge(transform(sketch(theme=theme), random.Random(1))) == "found"


@pytest.mark.parametrize("layout", [{"size": (1400, 700)}, {"top": 30}], ids=["bottom", "top"])
def test_a_phone_that_the_panel_cuts_off_is_clipped(layout):
    picture, box, _ = sketch(**layout)
    assert find_simulator(picture)[:2] == (box, True)


def test_finds_a_phone_on_its_side():
    assert judge(sketch(phone=(667, 375), panel=(0, 760))) == "found"


def test_finds_a_custom_device():
    assert judge(sketch(phone=(375, 705))) == "found"


@pytest.mark.parametrize("seed", range(40))
def test_finds_a_phone_with_no_gutter(seed):
    dice = random.Random(seed)
    zoom, height = dice.choice([0.75, 0.85, 1, 1.25]), dice.choice([667, 812])
    phone, gutter = (round(375 * zoom), round(height * zoom)), dice.choice([0, 0, 1, 2, 3])
    span = phone[0] + 2 * gutter
    left = dice.choice([0, 300, 1400 - span])
    look = {"theme": dice.choice([DARK, GREY]), "page": dice.choice(["#666", "#1a6dd8"])}
    sample = sketch(phone=phone, panel=(left, left + span), capsule=True, **look)
    found = find_simulator(sample.picture)
    assert outcome(sample, found) == "found"
    assert found.clipped == sample.clipped
    assert still_holds(sample.picture, found)


@pytest.mark.parametrize("seed", range(30))
def test_a_menu_over_the_top_gives_the_phone_or_nothing(seed):
    dice = random.Random(seed)
    sample = sketch(theme=dice.choice([DARK, GREY]), top=150, capsule=True)
    left, top, right, _ = sample.box
    menu = (left + right) // 2 + dice.randint(-20, 20), top - dice.randint(5, 60), right, top + 200
    sample.picture.paste(dice.choice(["white", "#f2f2f2", "#444"]), menu)
    assert judge(sample) in ("found", "missed")


def test_a_frame_drawn_around_the_phone_is_not_the_phone():
    sample = sketch()
    left, top, right, bottom = sample.box
    frame = left - 16, top - 14, right + 18, bottom + 50
    ImageDraw.Draw(sample.picture).rectangle(frame, outline="red", width=3)
    assert judge(sample) == "found"


def test_a_window_on_a_desktop_is_not_a_phone_on_its_side():
    desktop = Image.new("RGB", (1800, 1060), "#ddd")
    desktop.paste(sketch(size=(1600, 900), phone=None).picture, (100, 80))
    assert find_simulator(desktop) is None
    window = sketch(size=(1600, 900))
    desktop.paste(window.picture, (100, 80))
    assert find_simulator(desktop).box == window.box.shifted(100, 80)


@pytest.mark.parametrize("theme", [DARK, LIGHT, GREY], ids=["dark", "light", "grey"])
def test_an_empty_panel_holds_no_phone(theme):
    assert judge(sketch(theme=theme, panel=(300, 700), phone=None)) == "refused"


def test_two_phones_are_one_too_many():
    window = sketch(size=(700, 900)).picture
    both = Image.new("RGB", (1400, 900))
    both.paste(window)
    both.paste(window, (700, 0))
    assert find_simulator(both) is None


@pytest.mark.parametrize("size", [(1, 1), (99, 3000), (100, 100), (5000, 100), (640, 480)])
def test_blank_and_noisy_pictures_of_any_size_hold_no_phone(size):
    noise = random.Random(0).randbytes(3 * size[0] * size[1])
    assert find_simulator(Image.new("RGB", size)) is None
    assert find_simulator(Image.frombytes("RGB", size, noise)) is None


@pytest.mark.parametrize("seed", range(40))
def test_any_crop_gives_a_box_inside_it_or_none(seed):
    dice = random.Random(seed)
    layout = {"size": (600, 640), "phone": (240, 426), "panel": (0, 300)}
    picture, box, _ = sketch(**layout, radius=seed % 30, capsule=seed % 2)
    picture = picture.crop([edge + dice.randint(-9, 9) for edge in box])
    found = find_simulator(picture)
    assert found is None or Box(0, 0, *picture.size).encloses(found.box)


@pytest.mark.parametrize("count", [1, 2, 5, 11, 12, 48])
def test_the_median_of_long_lines_is_that_of_a_sort(count):
    lines = np.random.default_rng(count).integers(0, 256, (count, 1000), np.uint8)
    assert (median(lines) == np.sort(lines, axis=0)[count // 2]).all()


def test_no_array_is_as_large_as_the_picture():
    picture = sketch().picture.resize((3840, 2160))
    tracemalloc.start()
    try:
        assert find_simulator(picture)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < picture.width * picture.height


@pytest.mark.parametrize("shadow", [True, False])
class TestStillHolds:
    @pytest.mark.parametrize("page", ["black", "#666", "#303030"])
    def test_whatever_the_page_shows(self, shadow, page):
        earlier = find_simulator(sketch(shadow=shadow).picture)
        assert still_holds(sketch(shadow=shadow, page=page, cards=False).picture, earlier)

    @pytest.mark.parametrize(
        "change",
        [
            {"top": 122},
            {"top": 118},
            {"panel": (0, 484)},
            {"panel": (0, 476)},
            {"phone": (375, 600)},
            {"phone": (320, 568)},
            {"phone": (414, 736)},
            {"phone": None},
            {"size": (1300, 900)},
        ],
        ids=str,
    )
    def test_not_once_the_layout_changes(self, shadow, change):
        earlier = find_simulator(sketch(shadow=shadow).picture)
        assert not still_holds(sketch(shadow=shadow, **change).picture, earlier)

    def test_not_once_a_clipped_phone_fits(self, shadow):
        earlier = find_simulator(sketch(shadow=shadow, phone=(375, 812)).picture)
        assert earlier.clipped
        assert not still_holds(sketch(shadow=shadow).picture, earlier)
