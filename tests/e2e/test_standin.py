"""Holds the stand-in, and wxshot's requests, to Tencent's own client."""

import json
import subprocess
import uuid

import pytest

from tests.harness.programs import REPOSITORY, require, unavailable

pytestmark = pytest.mark.desktop
pytest_plugins = ["tests.standin.fixtures"]


def run_official_client(standin):
    require("node")
    if not (REPOSITORY / "tests/node/node_modules/miniprogram-automator").is_dir():
        unavailable("needs `npm install` in tests/node")
    command = ["node", REPOSITORY / "tests/standin/official.cjs", str(standin.port)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def shape(request):
    """The method, and the type of each parameter. What selects a function is kept whole."""
    params = request["params"]
    function = params.get("method") or params.get("functionName")
    kinds = {name: type(value).__name__ for name, value in params.items()}
    if function and "args" in params:
        kinds["args"] = [
            sorted(one) if isinstance(one, dict) else type(one).__name__ for one in params["args"]
        ]
    kinds.pop("nodeId", None)  # the stand-in itself refuses a request with the wrong one
    return json.dumps([request["method"], function, kinds], sort_keys=True)


def test_the_official_client_works_and_sends_what_wxshot_sends(standin, app, tool):
    done = run_official_client(standin)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {
        "logged": ["boom", {"a": 1}],
        "thrown": "missing is not defined",
        "text": "购买 rice",
        "id": "rice",
        "count": 1,
        "taps": ["switch", "rice"],
        "absent": None,
        "byXpath": 1,
        "left": 0,
        "name": "你好",
        "listTop": 120,
        "size": {"width": 375, "height": 600},
        "sum": 3,
        "stack": ["pages/index/index", "pages/form/form"],
        "screenshot": "iVBORw0K",
    }
    official = set(map(shape, standin.requests))

    app.reset()
    standin.requests.clear()
    results = [
        tool("inspect"),
        tool("inspect", selector="//switch", data_path="count"),
        tool("tap", text="购买 rice"),
        tool("tap", selector="switch", capture=False),
        tool("tap", selector="modal:confirm", capture=False),
        tool("navigate", url="pages/form/form", capture=False),
        tool("input", selector="#name", text="你好", capture=False),
        tool("scroll", selector="scroll-view", top=120, capture=False),
        tool("scroll", top=0, capture=False),
        tool("page", full_page=True),
    ]
    assert all(result["ok"] for result in results)
    assert set(map(shape, standin.requests)) <= official
    for request in standin.requests:
        assert list(request) == ["id", "method", "params"] and uuid.UUID(request["id"])


def test_a_missing_sdk_version_breaks_the_official_client_as_reported(standin):
    standin.quirks.no_sdk_version = True
    assert "reading 'split'" in run_official_client(standin).stderr
