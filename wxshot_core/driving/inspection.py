"""A view of the running app that is small enough to read on every step."""

import re
from typing import Any

from wxshot_core.devtools.automator import MiniProgram, Page, is_stale
from wxshot_core.devtools.channel import Refused, Unanswered
from wxshot_core.devtools.elements import ElementTree, to_box
from wxshot_core.devtools.finding import ElementQuery, not_found
from wxshot_core.devtools.outline import describe, landmarks
from wxshot_core.driving.values import abridge, without_secrets
from wxshot_core.jsonc import as_list, as_object
from wxshot_core.log import tolerating
from wxshot_core.project.routes import Routes
from wxshot_core.result import Fields, Result
from wxshot_core.text import quoted, shorten

_MAX_ROWS = 40
_MAX_ROUTES = 50
_DATA_CHARACTERS = 3000

_DATA = """function (keys) {
  var pages = getCurrentPages();
  function cut(value, depth) {
    if (!value || typeof value !== "object") return value;
    if (!depth) return "…";
    var copy = Array.isArray(value) ? [] : {};
    Object.keys(value).forEach(function (key) { copy[key] = cut(value[key], depth - 1); });
    return copy;
  }
  return cut(keys.reduce(function (value, key) {
    return value == null ? null : value[key];
  }, pages[pages.length - 1].data), 40);
}"""
_BOXES = """function (selector) {
  return new Promise(function (resolve) {
    wx.createSelectorQuery().selectAll(selector).boundingClientRect().exec(function (found) {
      resolve(found[0]);
    });
  });
}"""
_NO_QUERIES = (
    "DevTools does not answer page queries, so there are no texts, and a selector of ids and "
    "classes gives only boxes, measured from the top of the screen."
)


def inspect(app: MiniProgram, routes: Routes, selector: str, data_path: str) -> Result:
    def look(page: Page) -> Result:
        notes = [routes.problem] if routes.problem else []
        elements = _elements(ElementTree(app, page), selector, notes)
        data = _data(app, page, data_path, notes)
        if len(routes.pages) > _MAX_ROUTES:
            notes.append(f"app.json has {len(routes.pages)} routes; these are the first.")
        fields = Fields(
            query=abridge(without_secrets(page.query), 500),
            stack=[one.route for one in app.stack()],
            routes=routes.pages[:_MAX_ROUTES],
            tabs=routes.tabs,
            elements=elements,
            data=data,
        )
        return Result(fields, notes)

    return app.on_top_page(look)


def _elements(tree: ElementTree, selector: str, notes: list[str]) -> list[dict[str, object]]:
    with tolerating("Listing elements", Unanswered):
        if not selector:
            rows = describe(tree, landmarks(tree, _MAX_ROWS))
            if tree.complaint and not rows:
                notes.append(f"DevTools said: {tree.complaint}")
            if tree.is_partial:
                notes.append("There are more elements; pick some with selector.")
            return rows
        if found := tree.select(selector):
            if len(found) > _MAX_ROWS:
                notes.append(f"{len(found)} elements match; these are the first {_MAX_ROWS}.")
            return describe(tree, list(tree.read(found[:_MAX_ROWS])))
        if "unimplemented" not in tree.complaint:
            missing = not_found(tree, ElementQuery(selector), 0)
            notes.append(f"{missing.message} {missing.hint}")
            return []
    notes.append(_NO_QUERIES)
    return _boxes(tree.app, selector) if selector else []


def _boxes(app: MiniProgram, selector: str) -> list[dict[str, object]]:
    with tolerating("Measuring elements", Refused, Unanswered):
        rects = map(as_object, as_list(app.evaluate(_BOXES, selector))[:_MAX_ROWS])
        boxes = (to_box(*map(rect.get, ("left", "top", "width", "height"))) for rect in rects)
        return [{"selector": shorten(selector), "box": box.as_region()} for box in boxes if box]
    return []


def _data(app: MiniProgram, page: Page, path: str, notes: list[str]) -> Any:
    def ask_page() -> Any:
        part = {"path": path} if path else {}
        return app.ask("Page.getData", **part, pageId=page.id).get("data")

    def ask_logic() -> Any:
        return app.evaluate(_DATA, re.findall(r"[^.\[\]]+", path))

    ways = [ask_page, ask_logic]
    for ask in reversed(ways) if app.connection.page_calls_hang else ways:
        try:
            data = without_secrets(ask())
        except (Refused, Unanswered) as error:
            if isinstance(error, Refused) and is_stale(error):
                raise
            failure = error.message
            continue
        short = abridge(data, _DATA_CHARACTERS)
        if short is not data:
            notes.append('The data is cut at each "…". Read a part with data_path.')
        if data is None and path:
            notes.append(f"The page's data has nothing at {quoted(path)}.")
        return short
    notes.append(f"The page's data could not be read. {failure}")
    return None
