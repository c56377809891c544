"""The clockwork DevTools, as a fixture."""

import pytest

from tests.harness.clockwork import Clockwork


@pytest.fixture
def start(monkeypatch, fake_desktop, project):
    """DevTools, and a server that has made its first call."""

    def start(log=False, think=1, **options):
        devtools = Clockwork(monkeypatch, fake_desktop, project, log, **options)
        assert devtools.capture()["fresh"] is True
        devtools.think(think)
        return devtools

    return start
