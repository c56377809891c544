import pytest

from wxshot_core.imaging.opening import open_picture
from wxshot_core.simulator.detect import find_simulator
from wxshot_tui.model.sources import PictureSource


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture(scope="session")
def demo():
    return open_picture(PictureSource.demo().file)


@pytest.fixture(scope="session")
def phone(demo):
    return find_simulator(demo).box


@pytest.fixture
def devtools(fake_desktop, demo):
    """A desktop whose DevTools window shows the demo."""
    fake_desktop.picture = demo
    return fake_desktop


@pytest.fixture
def clipboard(monkeypatch):
    held = []
    monkeypatch.setattr("pyperclip.copy", held.append)
    monkeypatch.setattr("pyperclip.paste", lambda: held[-1])
    return held
