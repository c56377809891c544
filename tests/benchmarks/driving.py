"""How long driving takes, on the stand-in and on the shop: python -m tests.benchmarks.driving"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.stage import medians, shop_stage, table
from tests.harness.programs import REPOSITORY, private_environment
from tests.harness.stdio import mcp_server
from tests.standin import automator, runtime, write_project

_OFFICIAL = """
const automator = require("./tests/node/node_modules/miniprogram-automator");
automator.connect({ wsEndpoint: `ws://127.0.0.1:${process.argv[1]}` }).then(async (app) => {
  await app.navigateTo("/pages/detail/detail");
  console.log(Date.now());
  app.disconnect();
});
"""


def succeed(server, tool, **arguments):
    result = server.call(tool, **arguments)
    assert result["ok"], result


def after_route_change(app, navigate, rounds):
    """Milliseconds from the route changing to `navigate` giving the time of its return."""
    delays = []
    for _ in range(rounds):
        app.reset()
        delays.append(float(navigate() - app.logic.evaluate("devtools.routedAt")))
    return statistics.median(delays), max(delays)


def navigations(app, server, rounds):
    for capture in (False, True):

        def navigate(capture=capture):
            succeed(server, "miniprogram_navigate", url="pages/detail/detail", capture=capture)
            return 1000 * time.time()

        yield f"capture={str(capture).lower()}", *after_route_change(app, navigate, rounds)


def official_navigation(app, port):
    command = ["node", "-e", _OFFICIAL, str(port)]
    return after_route_change(app, lambda: int(subprocess.check_output(command, cwd=REPOSITORY)), 3)


def calls(app, server, rounds):
    def case(tool, **arguments):
        return lambda: succeed(server, tool, **arguments)

    app.reset()
    cases = {
        "scope=page": case("screenshot_capture", scope="page", wait="none"),
        "tap by selector, with picture": case("miniprogram_tap", selector="#add"),
        "tap by text, with picture": case("miniprogram_tap", text="Add"),
        "inspect": case("miniprogram_inspect"),
    }
    times = medians(cases, rounds)
    for rows in (40, 200):
        app.call("devtools.open", f"/pages/long/long?rows={rows}")
        whole = case("screenshot_capture", full_page=True, wait="none")
        times |= medians({f"full_page, {50 * rows:,} px": whole}, 3)
    return times


def with_latency(shop, server, rounds):
    """Each request takes 5 ms more, one after another. A tap is timed until it is sent."""
    shop.port.latency, rows = 0.005, []
    pages = {"Home": "index/index", "Checkout": "checkout/checkout", "1,000": "catalogue/catalogue"}
    pages["8,200"] = "catalogue/catalogue?shelves=100&books=40"
    texts = "马上抢", "纸杯", "Book 37.4.", "Book 87.21."
    for (name, url), text in zip(pages.items(), texts, strict=True):
        succeed(server, "miniprogram_navigate", url=f"pages/{url}", capture=False)
        shop.port.requests.clear()
        size = len(json.dumps(server.call("miniprogram_inspect"), ensure_ascii=False).encode())
        count = len(shop.port.requests)
        looked = medians({"inspect": partial(succeed, server, "miniprogram_inspect")}, rounds)
        taps = [until_the_tap(shop, server, text) for _ in range(rounds)]
        rows.append((name, looked["inspect"], count, size, statistics.median(taps)))
    return rows


def until_the_tap(shop, server, text):
    times, started = {}, time.perf_counter()
    shop.port.before = lambda request: times.setdefault(request["method"], time.perf_counter())
    succeed(server, "miniprogram_tap", text=text)
    return 1000 * (times["Element.tap"] - started)


def on_the_shop(rounds):
    header = "inspect, ms", "Its requests", "Its bytes", "Tap by text, ms"
    with shop_stage() as stage:
        for dialect in ("older", "newer"):
            stage.shop.open(stage.shop.root.parent, dialect=dialect, more_pages=True)
            with mcp_server(stage.env | stage.shop.env) as server:
                table((f"Page, {dialect}", *header), with_latency(stage.shop, server, rounds))


def main(rounds):
    on_the_shop(rounds)
    with tempfile.TemporaryDirectory() as folder, runtime() as app, automator(app) as standin:
        (project := Path(folder, "shop")).mkdir()
        write_project(project)
        env = private_environment(Path(folder)) | {"MCP_SCREENSHOT_PROJECT_ROOT": str(project)}
        env |= {"WXSHOT_AUTOMATOR_PORT": str(standin.port)}
        with mcp_server(env) as server:
            rows, by_automator = [*navigations(app, server, rounds)], calls(app, server, rounds)
        with mcp_server(env | {"WXSHOT_CDP_PORT": str(app.cdp_port)}) as server:
            by_cdp = calls(app, server, rounds)
        if (REPOSITORY / "tests/node/node_modules").is_dir():
            rows.append(("official client, no picture", *official_navigation(app, standin.port)))
    table(("Navigation", "Median ms after the route changed", "Worst"), rows)
    rows = [(name, taken, by_cdp[name]) for name, taken in by_automator.items()]
    table(("Call", "ms, automator's pictures", "ms, CDP's"), rows)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 15)
