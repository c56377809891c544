import pytest

from tests.benchmarks.soak import X11, soak

pytestmark = pytest.mark.desktop


def test_every_fault_twice_with_no_wrong_picture_and_no_growth():
    faults = len(X11.faults)
    outcomes, usage = soak(X11, 2 * faults * 15, calls_between_faults=15)
    assert outcomes.keys() >= {"window", "simulator", "write_failed", "window_not_found"}
    (memory_before, handles_before), (memory, handles) = usage[faults - 1], usage[-1]
    assert handles <= handles_before
    assert memory < memory_before + 60  # a leak of one picture a call would add a gigabyte
