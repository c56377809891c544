"""Finding, naming and touching elements, on real Vant components and by both dialects' rules."""

import json

import pytest

from tests.harness.programs import until
from wxshot_core.driving import reaching

pytest_plugins = ["tests.shop.fixtures", "tests.standin.fixtures"]

INDEX, CART, GALLERY, CHECKOUT, CATALOGUE = (
    f"pages/{name}/{name}" for name in ("index", "cart", "gallery", "checkout", "catalogue")
)


@pytest.fixture
def gallery(whole_shop, tool):
    assert tool("navigate", url=GALLERY, capture=False)["ok"]
    return whole_shop


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(reaching, "_APPEAR_SECONDS", 0.1)


def true_box(shop, selector):
    script = f"runtime.topDocument().querySelector({selector!r}).getBoundingClientRect().toJSON()"
    box = shop.evaluate(script)
    return [round(box[name]) for name in ("x", "y", "width", "height")]


def test_every_selector_finds_its_own_element_also_after_a_recompile(whole_shop, tool):
    def rows_of(route, **arguments):
        if whole_shop.routes[-1] != route:
            tool("navigate", url=route, capture=False)
        return tool("inspect", **arguments)["elements"]

    listed = {route: rows_of(route) for route in (INDEX, CHECKOUT, GALLERY)}
    whole_shop.edit()
    whole_shop.wait_until_ready()
    for route, rows in listed.items():
        assert len({row["selector"] for row in rows}) == len(rows) > 20
        for row in rows:
            (again,) = rows_of(route, selector=row["selector"])
            assert row.items() <= again.items()


def test_inspect_lists_texts_icons_and_bars_where_they_really_are(gallery, tool):
    rows = tool("inspect")["elements"]
    texts = [row.get("text") for row in rows]
    assert texts[:4] == ["Count: 0", "0", "Add address", "Remove"] and texts.count("Remove") == 3
    assert texts[-1] == "Pay" and {"view.bare", "van-icon:eq(0)"} <= {
        row["selector"] for row in rows
    }
    flags = {key for row in rows for key, value in row.items() if value is True}
    assert "Folded" not in texts
    assert "Ask" in texts and flags == {"truncated", "overflows_screen", "broken_image"}
    rice = rows[texts.index("购买 rice")]
    assert rice["selector"] == "van-button#rice >>> button.van-button"
    told = map(int, rice["box"].split(","))
    assert all(
        abs(a - b) <= 1 for a, b in zip(told, true_box(gallery, "#rice wx-button"), strict=True)
    )


def test_what_each_way_of_naming_an_element_taps(gallery, tool):
    cases = [
        ({"text": "address"}, "address"),
        ({"text": "Remove"}, "deep"),
        ({"text": "Remove", "index": 2}, "row1"),
        ({"selector": ".row text", "index": 1}, "row1"),
        ({"selector": "button", "text": "add"}, "address"),
        ({"text": 'It\'s "5" ]|//*'}, "quotes"),
        ({"text": "登录"}, "login"),
        ({"text": "Pay"}, "pay"),
        ({"text": "The end"}, "end"),
        ({"selector": "#rice"}, "rice"),
        ({"selector": "van-button"}, "tea"),
        ({"selector": "van-button>>>.van-button", "index": 1}, "rice"),
        ({"selector": ".left"}, "left"),
        ({"selector": "van-icon"}, "icon"),
        ({"selector": ".row:eq(1) text"}, "row1"),
        ({"selector": "#tea", "text": "购买"}, "tea"),
        ({"selector": "//button[@data-name='login']"}, "login"),
    ]
    for arguments, _ in cases:
        assert (result := tool("tap", capture=False, **arguments))["ok"], result
    assert gallery.data["taps"] == [name for _, name in cases]


def test_a_tap_waits_for_its_element_and_does_not_settle_for_a_longer_text(
    gallery, tool, monkeypatch
):
    for name in ("_APPEAR_SECONDS", "_EXACT_SECONDS"):
        monkeypatch.setattr(reaching, name, 7)
    tool("tap", selector="#later", capture=False)
    assert tool("tap", text="Late", capture=False)["ok"] and gallery.data["taps"] == ["late"]


def test_no_match_says_what_is_there(gallery, tool, impatient):
    result = tool("tap", text="Latter")
    assert result["code"] == "element_not_found" and "button#later" in result["hint"]
    assert "only 3" in tool("tap", text="Remove", index=3)["error"]
    assert tool("tap", selector=".hidden", text="Remove")["code"] == "element_not_found"
    assert not gallery.port.sent("Element.tap")


def test_an_element_that_has_just_left_the_page_is_not_tapped(gallery, tool, impatient):
    def remove(request):
        if request["method"] == "Element.getOffset":
            gallery.evaluate("void runtime.topDocument().querySelector('.bare')?.remove()")

    gallery.port.before = remove
    assert tool("tap", selector=".bare")["code"] == "element_not_found"
    assert not gallery.port.sent("Element.tap")


def test_a_dialog_hides_what_is_under_its_mask(gallery, tool, impatient):
    tool("tap", text="Ask", capture=False)
    assert [row.get("text") for row in tool("inspect")["elements"]] == ["Remove"]
    assert "under view.mask" in tool("tap", text="登录")["error"]
    tool("tap", text="Remove", capture=False)
    tool("tap", selector=".mask", capture=False)
    assert (gallery.data["taps"], gallery.data["isAsking"]) == (["dialog"], False)


def test_index_counts_every_match_over_a_mask_that_has_no_z_index(gallery, tool, impatient):
    tool("evaluate", code="page.setData({isChoosing: true})", capture=False)
    assert "under view.sheet" in tool("tap", text="登录")["error"]
    tool("tap", text="Remove", index=25, capture=False)
    tool("tap", selector="text", index=59, capture=False)
    assert gallery.data["taps"] == ["choice25", "choice59"]


def test_a_tap_names_where_it_landed_and_refuses_what_no_user_could_do(gallery, tool, impatient):
    assert tool("tap", selector=".card", capture=False)["done"].endswith('on its text "Cancel"')
    assert "on its van-icon" in tool("tap", selector="van-checkbox", capture=False)["done"]
    assert "disabled" in tool("tap", text="Send")["error"]
    assert tool("tap", text="Folded")["code"] == "element_not_found"
    assert gallery.data["taps"] == ["cancel"]


def test_a_long_press_and_a_swipe(gallery, tool):
    tool("tap", selector="#pad", gesture="long_press", capture=False)
    tool("tap", text="Pad", gesture="swipe_left", capture=False)
    assert (gallery.data["taps"], gallery.data["swiped"]) == (["pressed"], -200)


@pytest.mark.parametrize("picture", [{"simulator": True, "scope": "window"}, {}])
def test_a_point_of_the_last_picture(gallery, tool, picture):
    tool("scroll", top=60, capture=False)
    shot = tool("page", **picture).picture
    for colour in [(47, 125, 91), (255, 204, 0)]:
        spots = [
            divmod(at, shot.width)
            for at, one in enumerate(shot.get_flattened_data())
            if one == colour
        ]
        y, x = spots[len(spots) // 5]
        assert tool("tap", point=f"{x + 2}，{y}", capture=False)["ok"]
    assert gallery.data["taps"] == ["bare", "pay"]
    assert "outside" in tool("tap", point="5000,5")["error"]
    tool("navigate", url="back", capture=False)
    assert GALLERY in tool("tap", point="50,300")["error"]


def test_a_point_of_the_native_bars(whole_shop, tool):
    result = tool("page", scope="window", simulator=True)
    assert "nav:back" in tool("tap", point="20,30")["hint"]
    assert tool("tap", point=f"{result['width'] - 60},{result['height'] - 20}")["route"] == CART


def test_scrolls(gallery, tool):
    assert tool("scroll", selector=".strip", left=250, capture=False)["scroll_left"] == 250
    assert tool("scroll", selector=".chip:eq(8)", capture=False)["scroll_left"] == 800
    assert "the end" in tool("scroll", selector=".strip", left=9000, capture=False).notes
    tool("scroll", selector=".strip", refresh=True, capture=False)
    assert gallery.data["taps"] == ["refreshed"]
    assert tool("scroll", selector="#end", capture=False)["scroll_top"] > 500
    assert tool("scroll", selector="#end", top=5)["code"] == "bad_argument"


def test_a_selector_gives_styles_and_faults_and_nothing_else(gallery, tool):
    result = tool("inspect", selector="#pad, .cut, .past, .picture, .chip:nth-child(9)")
    assert result.keys() == {"ok", "route", "errors", "elements", "fresh", "notes"}
    pad = result["elements"][0]["styles"]
    assert (pad["color"], pad["padding"], pad["border-radius"]) == (
        "rgb(153, 153, 153)",
        "4px 8px",
        "6px",
    )
    faults = [[key for key, value in row.items() if value is True] for row in result["elements"]]
    broken = ["broken_image"]
    assert faults == [[], ["truncated"], ["overflows_screen"], broken, broken, [], []]
    assert len(json.dumps(tool("inspect", data_path="taps"))) < 150


@pytest.mark.parametrize(("query", "book"), [("", "37.4"), ("?shelves=100&books=40", "87.21")])
def test_a_crowded_page_takes_few_requests(whole_shop, tool, query, book):
    tool("navigate", url=CATALOGUE + query, capture=False)
    whole_shop.port.requests.clear()
    result = tool("inspect")
    assert len(whole_shop.port.requests) < 65 and "more elements" in result.notes
    assert len(json.dumps(result, ensure_ascii=False)) < 5500
    whole_shop.port.requests.clear()
    assert tool("tap", text=f"Book {book}.", capture=False)["ok"]
    methods = [request["method"] for request in whole_shop.port.requests]
    assert methods.index("Element.tap") < 20
    assert until(lambda: whole_shop.data["taken"]) == book


def test_after_a_scroll_inspect_lists_what_is_on_the_screen(whole_shop, tool):
    tool("navigate", url=CATALOGUE, capture=False)
    tool("scroll", selector="shelf:eq(40)", capture=False)
    assert "Book 40.0." in [row["text"] for row in tool("inspect")["elements"]]


def test_a_slow_navigation_arrives(whole_shop, tool):
    whole_shop.delay_routes(2)
    assert tool("navigate", url=GALLERY, capture=False)["route"] == GALLERY
    assert whole_shop.routes == [INDEX, GALLERY]


def test_where_page_calls_hang_the_tunnel_gives_the_texts(gallery, tool, request):
    gallery.port.hangs = ("Page.", "Element.")
    result = tool("inspect")
    has_a_tunnel = request.node.callspec.params["whole_shop"] == "newer"
    assert ("购买 rice" in [row.get("text") for row in result["elements"]]) == has_a_tunnel
    assert "does not answer" in result.notes and result["data"]["taps"] == []
    assert tool("evaluate", code="page.ask()", capture=False)["ok"] and gallery.data["isAsking"]


def test_tabs_follow_a_custom_tab_bar(whole_shop, tool, project, request):
    whole_shop.open(project, dialect=request.node.callspec.params["whole_shop"], custom_tabs=True)
    assert tool("inspect")["tabs"] == {INDEX: "逛逛", CART: "篮子"}
    assert tool("tap", text="篮子", capture=False)["route"] == CART
    assert whole_shop.evaluate("getApp().globalData.hasUsedTheBar")
