import random

import pytest

from wxshot_core.project.finder import ProjectFinder
from wxshot_core.project.routes import Address, Routes
from wxshot_core.settings import Settings


@pytest.mark.parametrize(
    ("url", "sent"),
    [
        ("pages/a/a", "/pages/a/a"),
        (" /pages/a/a/ ", "/pages/a/a"),
        ('"//pages//a/a.wxml"', "/pages/a/a"),
        ("pages\\a\\a", "/pages/a/a"),
        ("pages/a/a？id=七", "/pages/a/a?id=七"),
        ("pages/a/a?to=/x/../y.js?z=%2F", "/pages/a/a?to=/x/../y.js?z=%2F"),
        ("pages/a/a?name='x'", "/pages/a/a?name='x'"),
        ("../b/b?id=1", "/pages/b/b?id=1"),
        ("./edit", "/pages/here/edit"),
        ("../../../../a", "/a"),
        ("plugin://maps/route?x=1", "plugin://maps/route?x=1"),
    ],
)
def test_routes_as_people_write_them(url, sent):
    assert Address.parse(url, "pages/here/here").url == sent


def test_an_address_survives_being_written_and_read():
    chance = random.Random(6)
    pieces = ["pages", "a", "商品", "/", "/", "..", "?", "=", "&", "\\", "%20"]
    for _ in range(2000):
        address = Address.parse("".join(chance.choices(pieces, k=8)), "pages/x/x")
        assert Address.parse(address.url, "other/y") == address
        assert ".." not in address.route.split("/")


@pytest.mark.parametrize("key", ["subPackages", "subpackages"])
def test_app_json_as_people_save_it(project, key):
    text = f"""\ufeff{{ // the shop\r
      "pages": ["pages/a/a", "/pages/b/b",],\r
      "{key}": [{{"root": "shop/", "pages": ["cart/cart"]}}],\r
      "tabBar": {{"list": [{{"pagePath": "/pages/b/b", "text": "我的"}}]}}\r
    }}"""
    (project / "app.json").write_bytes(text.encode())
    pages = ["pages/a/a", "pages/b/b", "shop/cart/cart"]
    assert Routes.of(ProjectFinder(Settings()).find()) == Routes(pages, {"pages/b/b": "我的"})


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"pages": 3, "subPackages": [1], "tabBar": {"list": [null, {}]}}']
)
def test_a_useless_app_json_rules_nothing_out_and_says_why(project, text):
    (project / "app.json").write_text(text)
    routes = Routes.of(ProjectFinder(Settings()).find())
    assert "app.json" in routes.problem and not routes.lacks("pages/a/a")


def test_the_nearest_routes():
    routes = Routes([f"pages/{name}/index" for name in ("home", "order", "order-detail")], {})
    assert routes.nearest("pages/odrer/index")[0] == "pages/order/index"
    assert routes.nearest("Detail")[0] == "pages/order-detail/index"
