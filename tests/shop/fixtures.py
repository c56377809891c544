"""The shop for tests. A module shares the window, and each test gets a new project and app."""

import os

import pytest

from tests.harness.stdio import mcp_server
from tests.shop import shop_window


@pytest.fixture(scope="module")
def _shop_window(display):
    with shop_window(display) as shop:
        yield shop


@pytest.fixture
def shop(_shop_window, project):
    """Ready, with nothing moving. To switch a part on, `open` it again."""
    _shop_window.open(project)
    yield _shop_window
    _shop_window.close()


@pytest.fixture(params=["older", "newer"])
def whole_shop(request, _shop_window, project, monkeypatch):
    """With all its pages, in each dialect. The `tool` fixture reaches it."""
    _shop_window.open(project, dialect=request.param, more_pages=True)
    for name, value in _shop_window.env.items():
        monkeypatch.setenv(name, value)
    yield _shop_window
    _shop_window.close()


@pytest.fixture
def shop_server(shop):
    """`wxshot-mcp`, which has the shop's window and its automation port."""
    with mcp_server(os.environ | shop.env) as server:
        yield server
