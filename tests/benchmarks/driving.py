"""How long driving takes against the stand-in: python -m tests.benchmarks.driving"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.stage import medians, table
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


def main(rounds):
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
