"""Navigation, input and scrolling on DCloud's own implementation of the protocol."""

import pytest

from tests.uni import running_in_chromium, write_uni_project

pytestmark = pytest.mark.desktop
pytest_plugins = ["tests.standin.fixtures"]

INDEX, ME, FORM = (f"pages/{name}/{name}" for name in ("index", "me", "form"))


@pytest.fixture(scope="module")
def _running(tmp_path_factory):
    write_uni_project(folder := tmp_path_factory.mktemp("uni"))
    with running_in_chromium(folder) as port_and_page:
        yield port_and_page


@pytest.fixture
def page(_running, tool, monkeypatch):
    monkeypatch.setenv("WXSHOT_AUTOMATOR_PORT", str(_running[0]))
    assert tool("navigate", url=INDEX, mode="relaunch", capture=False)["ok"]
    return _running[1]


def test_navigation(page, tool):
    result = tool("navigate", url=f"{FORM}?id=7")
    assert result["route"] == FORM and "path" in result
    assert tool("inspect", data_path="id")["data"] == "7"
    assert tool("navigate", url="back", capture=False)["route"] == INDEX
    assert tool("navigate", url=ME, capture=False)["route"] == ME
    assert tool("navigate", url="pages/none/none")["code"] == "page_not_found"


def test_input(page, tool):
    tool("navigate", url=FORM, capture=False)
    assert tool("input", selector=".name", text="小明", capture=False)["ok"]
    assert tool("input", selector="textarea", text="a\nb", capture=False)["ok"]
    assert tool("inspect")["data"].items() >= {"name": "小明", "remark": "a\nb"}.items()


def test_scrolling(page, tool):
    assert tool("scroll", top=500, capture=False)["scroll_top"] == page.evaluate("scrollY") == 500
    assert (
        tool("scroll", selector=".row30", capture=False)["scroll_top"]
        == page.evaluate("scrollY")
        > 1000
    )
    tool("navigate", url=FORM, capture=False)
    assert tool("scroll", selector=".lines", top=120, capture=False)["scroll_top"] == 120
    assert tool("inspect", data_path="scrolled")["data"] == 120
