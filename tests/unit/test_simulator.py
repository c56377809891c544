"""Which of SIMULATOR_RECT, the calibration and detection decides, on the demo picture."""

import random

import pytest
from PIL import Image

from tests.harness.programs import REPOSITORY
from tests.scenes.sketch import sketch
from wxshot_core.errors import WxshotError
from wxshot_core.geometry import Box, SimulatorRect
from wxshot_core.imaging.opening import open_picture
from wxshot_core.settings import Settings
from wxshot_core.simulator.calibration import calibration_path, save_calibration
from wxshot_core.simulator.locating import SimulatorLocator, detect_simulator, is_the_phone

DEMO = open_picture(REPOSITORY / "assets/demo.png")
PHONE = detect_simulator(DEMO).box
BELOW_THE_BARS = PHONE._replace(top=PHONE.top + 90)


def locate(picture, **environ):
    return SimulatorLocator().locate(picture, Settings(environ).simulator_rect)


def shifted(picture, dx):
    return picture.transform(picture.size, Image.Transform.AFFINE, (1, 0, -dx, 0, 1, 0))


def test_simulator_rect_is_honoured_exactly_and_questioned_only_when_it_misses():
    save_calibration(BELOW_THE_BARS, DEMO)
    by_eye = SimulatorRect.whole(PHONE, DEMO.size)
    assert locate(DEMO, SIMULATOR_RECT=str(by_eye)) == (
        by_eye.to_box(DEMO.size),
        by_eye,
        "SIMULATOR_RECT",
        [],
        PHONE,
    )
    missed = locate(DEMO, SIMULATOR_RECT="50,75,10,90")
    assert missed.rect == (50, 75, 10, 90)
    assert str(SimulatorRect.of(PHONE, DEMO.size)) in missed.notes[0]


@pytest.mark.parametrize("seed", range(25))
def test_simulator_rect_has_a_note_exactly_when_it_cuts_the_phone(seed):
    dice = random.Random(seed)
    inward = [dice.choice([-6, 0, 3, 3, 4, 20]) for _ in range(4)]
    box = Box(
        *(edge + n * sign for edge, n, sign in zip(PHONE, inward, (1, 1, -1, -1), strict=True))
    )
    place = locate(DEMO, SIMULATOR_RECT=str(SimulatorRect.of(box, DEMO.size)))
    assert place.box == box
    assert len(place.notes) == (max(inward) > 3)
    for side, lost in zip(Box._fields, inward, strict=True):
        assert (f"{lost} px at the {side}" in "".join(place.notes)) == (lost > 3)


def test_simulator_rect_has_a_note_once_the_phone_has_gone():
    picture, box, _ = sketch()
    value = str(SimulatorRect.of(box, picture.size))
    assert not locate(picture, SIMULATOR_RECT=value).notes
    place = locate(sketch(phone=None).picture, SIMULATOR_RECT=value)
    assert place.box == box
    assert "No phone" in place.notes[0]


def test_which_rectangles_are_the_phone():
    by_eye = SimulatorRect.whole(PHONE, DEMO.size).to_box(DEMO.size)
    console, window = Box(720, 700, 1600, 970), Box(0, 0, *DEMO.size)
    for phone in PHONE, None:
        assert all(is_the_phone(box, phone) for box in (PHONE, by_eye, BELOW_THE_BARS))
        assert not any(is_the_phone(box, phone) for box in (console, window))
    assert not is_the_phone(PHONE.shifted(500, 0), PHONE)


def test_a_shorter_device_is_not_taken_for_a_menu_over_the_phone():
    locator = SimulatorLocator()
    for phone in (375, 812), (375, 667):
        picture, box, _ = sketch(phone=phone)
        assert locator.locate(picture, None, "1").box == box


@pytest.mark.parametrize("phone", [(375, 667), (375, 812)], ids=["whole", "clipped"])
def test_the_part_to_read_is_enough_for_a_phone_with_no_gutter(phone):
    def part_of(**change):
        picture = sketch(**{"phone": phone, "panel": (0, 375), "capsule": True} | change).picture
        canvas = Image.new("RGB", picture.size, "magenta")
        canvas.paste(picture.crop(part), part)
        return canvas

    locator = SimulatorLocator()
    picture, box, _ = sketch(phone=phone, panel=(0, 375), capsule=True)
    assert locator.locate(picture, None, "1").box == box
    part = locator.part_to_read("1")
    assert part.width < picture.width / 2
    assert locator.confirms(part_of(page="#1a6dd8", cards=False), None, "1")
    other_device = (375, 667 + 812 - phone[1])
    for change in {"phone": other_device}, {"phone": None}, {"panel": (0, 420)}, {"top": 126}:
        assert not locator.confirms(part_of(**change), None, "1")


def test_a_calibration_holds_while_the_phone_stays_and_gives_way_when_it_moves():
    save_calibration(BELOW_THE_BARS, DEMO)
    assert locate(DEMO).box == BELOW_THE_BARS
    assert locate(DEMO.crop((0, 0, DEMO.width - 200, DEMO.height))).box == BELOW_THE_BARS
    moved = locate(shifted(DEMO, 40))
    assert (moved.box, moved.source) == (PHONE.shifted(40, 0), "detection")
    assert "no longer fits" in moved.notes[0]


def test_a_calibration_that_detection_cannot_confirm_is_never_a_guess():
    picture, box = Image.new("RGB", (900, 700), "grey"), Box(100, 0, 300, 700)
    picture.paste("navy", box)
    save_calibration(box, picture)
    picture.paste("white", box)
    assert locate(picture).box == box
    for changed in shifted(picture, 30), picture.crop((0, 0, 800, 700)):
        with pytest.raises(WxshotError) as raised:
            locate(changed)
        assert raised.value.code == "simulator_not_found"
        assert "TUI" in raised.value.hint
        assert "SIMULATOR_RECT" in raised.value.hint


def test_a_menu_over_the_phone_keeps_its_box_but_a_hidden_phone_loses_it():
    locator = SimulatorLocator()
    assert locator.locate(DEMO, None, "1").box == PHONE
    picture = DEMO.copy()
    picture.paste("white", (PHONE.left - 30, PHONE.top - 30, PHONE.left + 220, PHONE.top + 300))
    assert locator.locate(picture, None, "1").box == PHONE
    picture.paste(DEMO.getpixel((5, 500)), (0, PHONE.top - 25, PHONE.right + 50, PHONE.bottom + 20))
    with pytest.raises(WxshotError, match="No phone"):
        locator.locate(picture, None, "1")


def test_the_phones_part_alone_is_enough_until_something_changes():
    locator = SimulatorLocator()
    assert locator.part_to_read("1") is None
    place = locator.locate(DEMO, None, "1")
    part, canvas = locator.part_to_read("1"), Image.new("RGB", DEMO.size, "magenta")
    canvas.paste(DEMO.crop(part), part)
    assert locator.confirms(canvas, None, "1") and locator.locate(canvas, None, "1") == place
    assert not locator.confirms(shifted(DEMO, 9), None, "1")
    assert not locator.confirms(canvas, SimulatorRect(0, 100, 0, 100), "1")
    save_calibration(BELOW_THE_BARS, DEMO)
    assert not locator.confirms(canvas, None, "1")


def test_a_phone_docked_beside_code_needs_no_panel_wall():
    picture, phone = Image.new("RGB", (1920, 1080), "#ddd"), Box.at(60, 50, 375, 812)
    picture.paste("green", phone)
    assert locate(picture).box == phone


def test_each_window_size_keeps_its_own_calibration():
    small = Image.new("RGB", (300, 200))
    save_calibration(BELOW_THE_BARS, DEMO)
    save_calibration(Box(1, 2, 30, 40), small)
    assert (locate(DEMO).box, locate(small).box) == (BELOW_THE_BARS, (1, 2, 30, 40))


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\x00", b"[1]", b'{"version": 2}', b'{"version": 1, "calibrations": [{}]}'],
)
def test_a_corrupt_calibration_is_reported_and_kept(content):
    path = calibration_path()
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    place = locate(DEMO)
    assert place.box == PHONE
    assert str(path) in place.notes[0]
    save_calibration(BELOW_THE_BARS, DEMO)
    assert locate(DEMO).box == BELOW_THE_BARS
    assert content in [file.read_bytes() for file in path.parent.iterdir()]
