"""What the tests of the wait expect of a capture."""

import pytest

either_evidence = pytest.mark.parametrize("log", [True, False], ids=["log", "pixels"])


def assert_fresh(result):
    assert (result["right"], result["fresh"], result["notes"]) == (True, True, ""), result


def assert_prompt(devtools, result):
    assert_fresh(result)
    assert min(result["took"], devtools.now - devtools.ready_at) < 0.35
