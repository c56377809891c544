"""A saved rectangle is used only while the layout is really the same."""

import json

import pytest

from tests.scenes.sketch import DARK, LIGHT, sketch
from wxshot_core.errors import WxshotError
from wxshot_core.simulator.calibration import calibration_path, load_calibrations, save_calibration
from wxshot_core.simulator.detect import find_simulator
from wxshot_core.simulator.locating import SimulatorLocator

# With no gutter and no capsule, detection sees no phone.
AT_THE_WALL = {"panel": (0, 375), "phone": (375, 667), "page": "#1a6dd8"}
CUT_OFF = AT_THE_WALL | {"phone": (375, 812)}

VERSION_1 = """\ufeff{"version": 1, "calibrations": [\r
  {"size": [1400, 900], "box": [0, 120, 375, 787], "phone": null, "landmarks": [375]},
  {"size": [1300, 900], "box": [52, 184, 427, 787], "phone": [52, 120, 427, 787], "landmarks": []}
]}
"""


def crop(picture):
    try:
        return SimulatorLocator().locate(picture, None)[::2][:2]
    except WxshotError as error:
        assert error.code == "simulator_not_found"
        return None


def calibrate(layout):
    picture, box, _ = sketch(**layout)
    assert find_simulator(picture) is None
    save_calibration(box, picture)
    return box


def write(text):
    calibration_path().parent.mkdir(parents=True)
    calibration_path().write_bytes(text.encode())


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=["dark", "light"])
@pytest.mark.parametrize("shadow", [True, False])
@pytest.mark.parametrize("layout", [AT_THE_WALL, CUT_OFF], ids=["whole", "cut off"])
class TestWhereDetectionSawNoPhone:
    @pytest.mark.parametrize("page", ["#f5f5f5", "#111", "#666"])
    def test_another_page_keeps_it(self, layout, shadow, theme, page):
        layout = layout | {"shadow": shadow, "theme": theme}
        box = calibrate(layout)
        assert crop(sketch(**layout | {"page": page, "cards": False}).picture) == (
            box,
            "calibration",
        )

    @pytest.mark.parametrize(
        "change",
        [
            "other height",
            {"phone": (375, 500)},
            {"phone": (281, 500)},
            {"phone": None},
            {"panel": (0, 390)},
            {"panel": (0, 480)},
            {"panel": (1025, 1400)},
            {"top": 140},
        ],
        ids=str,
    )
    def test_another_layout_gives_the_new_phone_or_nothing(self, layout, shadow, theme, change):
        layout = layout | {"shadow": shadow, "theme": theme}
        calibrate(layout)
        if change == "other height":
            change = {"phone": (375, 667 + 812 - layout["phone"][1])}
        picture, box, _ = sketch(**layout | change)
        assert crop(picture) in (None, (box, "detection"))


def test_it_stays_once_detection_sees_the_same_phone_and_gives_way_to_another():
    box = calibrate(AT_THE_WALL)
    assert crop(sketch(**AT_THE_WALL, capsule=True).picture) == (box, "calibration")
    taller = sketch(**CUT_OFF, capsule=True)
    assert crop(taller.picture) == (taller.box, "detection")


def test_part_of_a_phone_stays_when_a_page_hides_the_phone_from_detection():
    picture, phone, _ = sketch(**AT_THE_WALL, capsule=True)
    box = phone._replace(top=phone.top + 64)
    save_calibration(box, picture)
    picture.paste("black", phone)
    assert find_simulator(picture) is None
    assert crop(picture) == (box, "calibration")


def test_version_1_opens_whole_and_survives_a_save():
    write(VERSION_1)
    before = json.loads(VERSION_1[1:])["calibrations"]
    picture, box, _ = sketch(size=(1200, 900))
    save_calibration(box, picture)
    saved = json.loads(calibration_path().read_text())
    assert saved["version"] == 1
    assert saved["calibrations"][1:] == [entry | {"layout": None} for entry in before]
    assert len(load_calibrations()) == 3


def test_version_1_is_used_while_the_picture_bears_it_out():
    write(VERSION_1)
    assert crop(sketch(size=(1300, 900)).picture) == ((52, 184, 427, 787), "calibration")
    for capsule in True, False:
        picture, box, _ = sketch(**AT_THE_WALL, capsule=capsule)
        assert crop(picture) == (box, "calibration")
    for phone in (375, 812), (375, 500), None:
        assert crop(sketch(**AT_THE_WALL | {"phone": phone}).picture) is None
