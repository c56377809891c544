"""Deadlines, on a clock that only sleeping moves."""

import threading
import time

import pytest

from wxshot_core.errors import WxshotError
from wxshot_core.job import Deadline, run_job


@pytest.fixture
def clock(monkeypatch):
    slept = []
    monkeypatch.setattr(time, "monotonic", lambda: sum(slept))
    monkeypatch.setattr(time, "sleep", lambda seconds: slept.append(max(seconds, 1e-6)))
    return time.monotonic


def test_polls_come_at_once_after_each_pause_and_at_the_end(clock):
    assert [clock() for _ in Deadline(2.5).polls(1)] == [0, 1, 2, 2.5]
    assert len(list(Deadline(0).polls())) == 1


def test_until_gives_the_first_true_value_or_none(clock):
    assert Deadline(5).until(lambda: clock() >= 2 and "ready", every=1) == "ready"
    assert Deadline(5).until(lambda: False, every=1) is None
    assert clock() == 7


def test_a_part_ends_before_its_whole_and_cannot_outgrow_it(clock):
    whole = Deadline(3)
    part = whole.within(10)
    part.extend(60)
    assert part.until(lambda: False, every=1) is None
    assert 0 < whole.remaining < 1
    whole.extend(60)
    assert clock() + part.remaining == pytest.approx(10)


def test_a_cancellation_reaches_the_parts_but_not_the_whole(clock):
    whole = Deadline()
    one, other = whole.within(5), whole.within(5).within(4)
    one.cancel()
    other.check()
    whole.cancel()
    with pytest.raises(WxshotError) as raised:
        other.until(lambda: False)
    assert raised.value.code == "timeout" and clock() < 0.1


def test_a_job_that_is_given_up_on_gets_to_undo():
    undone = threading.Event()

    def work(deadline):
        try:
            deadline.sleep(60)
        finally:
            undone.set()

    with pytest.raises(WxshotError):
        run_job(work, Deadline(0.05))
    assert undone.is_set()
