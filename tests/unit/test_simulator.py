"""Which of SIMULATOR_RECT, the calibration and detection decides, on the demo picture."""

import pytest
from PIL import Image

from tests.harness.programs import REPOSITORY
from wxshot_core.errors import WxshotError
from wxshot_core.geometry import Box, SimulatorRect
from wxshot_core.imaging.opening import open_picture
from wxshot_core.settings import Settings
from wxshot_core.simulator.calibration import calibration_path, save_calibration
from wxshot_core.simulator.locating import SimulatorLocator, detect_simulator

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


def test_version_1_of_the_file_opens():
    calibration_path().parent.mkdir(parents=True)
    entry = '{"size": [300, 200], "box": [1, 2, 30, 40], "phone": null, "landmarks": []}'
    calibration_path().write_bytes(f'\ufeff{{"version": 1,\r\n"calibrations": [{entry}]}}'.encode())
    assert locate(Image.new("RGB", (300, 200))).box == (1, 2, 30, 40)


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
