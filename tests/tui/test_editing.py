"""The geometry, without a screen."""

import random

import pytest
from PIL import Image

from wxshot_core.errors import WxshotError
from wxshot_core.geometry import Box, SimulatorRect
from wxshot_tui.model.dragging import Drag
from wxshot_tui.model.handles import EDGES, handle_at, next_handle
from wxshot_tui.model.selection import Selection
from wxshot_tui.model.snapping import Snapper

REACH = 12, 20


def marked(box, size=(1000, 800)):
    selection = Selection(size)
    selection.place(Box(*box))
    return selection


def random_selection(rng):
    size = rng.choice([(rng.randint(1, 120), rng.randint(1, 120)), (rng.randint(500, 6000), 1077)])
    (left, right), (top, bottom) = (sorted(rng.sample(range(n + 1), 2)) for n in size)
    return marked((left, top, right, bottom), size)


@pytest.mark.parametrize("seed", range(40))
def test_any_edits_leave_a_value_that_crops_to_the_box_and_can_all_be_undone(seed):
    rng = random.Random(seed)
    selection = random_selection(rng)
    first, size = selection.mark.box, selection.size
    snapper = Snapper(Image.linear_gradient("L").resize(size).convert("RGB"), REACH, first)

    def point():
        return tuple(rng.uniform(-0.2 * n, 1.2 * n) for n in size)

    for _ in range(40):
        selection.whole = rng.random() < 0.3
        if rng.random() < 0.5:
            drag = Drag(selection, rng.choice([point(), selection.box[:2]]), REACH)
            for _ in range(3):
                drag.move(point(), rng.choice([snapper, None]))
            drag.finish()
        else:
            selection.handle = next_handle(selection.handle, rng.choice([-1, 1]))
            selection.nudge(rng.randint(-300, 300), rng.randint(-300, 300))
        assert Box(0, 0, *size).encloses(selection.box)
        assert SimulatorRect.parse(str(selection.rect)).to_box(size) == selection.box
        assert selection.whole or selection.box == selection.mark.box

    last, visited = selection.mark.box, [selection.mark.box]
    while selection.undo():
        visited.append(selection.mark.box)
    assert first in visited
    while selection.redo():
        pass
    assert selection.mark.box == last


@pytest.mark.parametrize("seed", range(5))
def test_whole_percentages_lose_nothing_and_do_not_creep(seed):
    rng = random.Random(seed)
    for _ in range(300):
        selection = random_selection(rng)
        selection.whole = True
        widened = selection.box
        assert all(edge == int(edge) for edge in selection.rect)
        assert widened.encloses(selection.mark.box)
        selection.place(widened)
        assert selection.box == widened


def test_whole_percentages_nudge_by_one_percent():
    selection = marked((103, 100, 400, 700), (1033, 877))
    selection.whole, selection.handle = True, ("left",)
    for expected in range(11, 30):
        selection.nudge(1, 0)
        assert selection.rect.left == expected


def test_a_small_box_can_still_be_moved_and_resized():
    box = Box(100, 100, 116, 120)
    assert handle_at(box, (108, 110), REACH) == EDGES
    assert handle_at(box, (95, 110), REACH) == ("left",)
    assert handle_at(box, (120, 130), REACH) == ("right", "bottom")
    assert handle_at(box, (140, 110), REACH) == ()


def test_an_edge_dragged_past_its_opposite_becomes_it():
    selection = marked((100, 100, 300, 500))
    Drag(selection, (100, 300), REACH).move((450, 320))
    assert (selection.box, selection.handle) == ((300, 100, 450, 500), ("right",))


def test_a_corner_pulled_sideways_keeps_its_height():
    selection = marked((100, 100, 300, 500))
    Drag(selection, (304, 511), REACH).move((400, 511))
    assert selection.box == (100, 100, 400, 500)


@pytest.mark.parametrize(("panel", "page"), [(46, 255), (252, 255), (46, 20)])
@pytest.mark.parametrize("seed", range(5))
def test_a_rough_drag_snaps_to_the_pixel(seed, panel, page):
    rng = random.Random(seed)
    target = Box.at(rng.randint(50, 400), rng.randint(50, 150), 281, 593)
    picture = Image.new("RGB", (1000, 800), (panel,) * 3)
    picture.paste((page,) * 3, target)
    rough = [edge + rng.uniform(-8, 8) for edge in target]
    selection = Selection(picture.size)
    Drag(selection, rough[:2], REACH).move(rough[2:], Snapper(picture, REACH))
    assert selection.box == target


def test_a_short_line_does_not_attract_a_long_edge():
    picture = Image.new("RGB", (1000, 800))
    picture.paste((255, 255, 255), (500, 300, 600, 340))
    assert Snapper(picture, REACH).near(0, 495, (100, 700)) is None


@pytest.mark.parametrize("text", ["12.5", " 12.5% ", "１２．５"])
def test_a_number_as_people_type_it(text):
    selection = marked((100, 100, 300, 500))
    selection.enter("left", text)
    assert selection.box == (125, 100, 300, 500)


@pytest.mark.parametrize("text", ["", "abc", "101", "40", "29.999", "1,2"])
def test_a_bad_number_changes_nothing(text):
    selection = marked((100, 100, 300, 500))
    with pytest.raises(WxshotError):
        selection.enter("left", text)
    assert selection.box == (100, 100, 300, 500)
