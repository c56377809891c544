"""How often a capture after an edit is fresh, and how late: python -m tests.benchmarks.fresh"""

import statistics
import sys
import time
from contextlib import ExitStack

from tests.benchmarks.stage import medians, shop_stage, stage, table
from tests.harness.stdio import mcp_server
from tests.harness.windows import editor_window, shows


def trials(scene, seconds, first_call, count):
    fresh, delays = 0, []
    with ExitStack() as stack:
        for trial in range(count):
            if first_call or not trial:
                stack.close()
                server = stack.enter_context(mcp_server(scene.env))
            colour = scene.shop.edit(seconds)
            result = server.capture(simulator=True)
            returned = time.time()
            delays.append(returned - scene.shop.wait_until_ready())
            fresh += shows(result.picture, colour)
    return f"{fresh} of {count}", statistics.median(delays), max(delays)


def check_cost(files):
    with stage(files=files) as scene, mcp_server(scene.env) as server:
        cases = {
            wait: lambda wait=wait: server.capture(simulator=True, wait=wait)
            for wait in ("auto", "none")
        }
        return files, *medians(cases, 100).values()


if __name__ == "__main__":
    count, rows = int(sys.argv[1]) if sys.argv[1:] else 20, []
    for case in ("running server", "first call", "covered", "covered, first call"):
        with shop_stage() as scene, ExitStack() as stack:
            if "covered" in case:
                stack.enter_context(editor_window(scene.display))
            for seconds in (0, 0.3, 1, 3):
                rows.append(
                    (case, f"{seconds} s", *trials(scene, seconds, "first call" in case, count))
                )
    table(("Case", "Added to the compile", "Fresh", "Median s after ready", "Worst"), rows)
    table(("Files", "wait=auto, no edit, ms", "wait=none, ms"), map(check_cost, (200, 10_000)))
