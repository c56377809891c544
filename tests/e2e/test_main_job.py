"""The whole loop: mark the phone in the TUI, give the value to the server, edit, and look."""

import os

import pytest

from tests.harness.stdio import mcp_server
from tests.harness.terminal import tui_on_pty
from tests.harness.windows import same_pixels, shows
from wxshot_core.geometry import Box

pytest_plugins = ["tests.shop.fixtures"]

# Two cells of the terminal that show the window's editor, far from the phone.
CLEAR_OF_THE_PHONE = (70, 15), (100, 30)
MARGIN = 25


def value_after_dragging(shop, *drags):
    """What the TUI prints. Snapping is off, so that the pointer alone decides."""
    with tui_on_pty(DISPLAY=shop.window.display.name) as pty:
        pty.wait_for("Found the simulator")
        pty.send("m")
        pty.wait_for("Snapping is off")
        for start, end in drags:
            pty.mouse("down", *start)
            pty.mouse("move", *end)
            pty.mouse("up", *end)
            pty.wait_for_quiet(0.3)
        name, value = pty.quit().strip().split("=")
    assert name == "SIMULATOR_RECT"
    return value


def box_of(value, size):
    left, right, top, bottom = (float(percent) / 100 for percent in value.split(","))
    width, height = size
    return Box(*map(round, (left * width, top * height, right * width, bottom * height)))


def cell_showing(pixel, cells, box):
    """Given that a drag between `cells` marks `box`."""
    (first, last), (near, far) = cells, (box[:2], box[2:])
    shares = [(pixel[axis] - near[axis]) / (far[axis] - near[axis]) for axis in (0, 1)]
    return [round(first[axis] + shares[axis] * (last[axis] - first[axis])) for axis in (0, 1)]


def test_from_a_drag_to_the_picture_of_an_edit(shop):
    size, phone = shop.window.picture().size, shop.window.phone
    # With a margin, so that neither the TUI's detection nor the server's could give the same.
    wanted = Box(
        phone.left - MARGIN, phone.top - MARGIN, phone.right + MARGIN, phone.bottom + MARGIN
    )
    trial = box_of(value_after_dragging(shop, CLEAR_OF_THE_PHONE), size)
    around = [
        cell_showing(corner, CLEAR_OF_THE_PHONE, trial) for corner in (wanted[:2], wanted[2:])
    ]
    # The first drag takes the detected rectangle away, so that the second grabs no edge of it.
    value = value_after_dragging(shop, CLEAR_OF_THE_PHONE, around)
    box = box_of(value, size)
    assert box == pytest.approx(wanted, abs=MARGIN - 5)

    settings = {"DISPLAY": shop.window.display.name, "SIMULATOR_RECT": value}
    with mcp_server(os.environ | settings) as server:
        colour = shop.edit(compile_seconds=1)
        result = server.capture(simulator=True)

    shop.wait_until_ready()
    assert shows(result.picture, colour) and result["notes"] == []
    assert same_pixels(result.picture, shop.window.picture().crop(box))
