"""The parts of driving that need no page: arguments, the socket, the queue and the bounds."""

import json
import random
import re
import threading
from contextlib import contextmanager
from functools import partial

import pytest
from websockets.sync.server import serve

from tests.harness.programs import until
from tests.standin import closed_port
from wxshot_core.capture import Context
from wxshot_core.devtools.call_queue import CallQueue
from wxshot_core.devtools.console import ConsoleErrors
from wxshot_core.devtools.elements.walking import xpath_literal
from wxshot_core.doctor import Doctor
from wxshot_core.driving.values import abridge, without_secrets
from wxshot_core.errors import WxshotError
from wxshot_core.job import Deadline, start_job
from wxshot_core.settings import Settings

pytest_plugins = ["tests.standin.fixtures"]


@pytest.fixture(autouse=True)
def port(monkeypatch):
    with closed_port() as port:
        monkeypatch.setenv("WXSHOT_AUTOMATOR_PORT", str(port))
        yield port


@pytest.fixture
def listening(monkeypatch):
    @contextmanager
    def listen(handler, **options):
        with serve(handler, "127.0.0.1", 0, **options) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            monkeypatch.setenv("WXSHOT_AUTOMATOR_PORT", str(server.socket.getsockname()[1]))
            yield

    return listen


def test_secrets_in_the_data_are_hidden():
    secret = {"token": "a", "accessToken": "b", "user_password": 1, "sessionKey": {"c": 1}}
    plain = {"token2fa": "", "hasToken": True, "password": "", "tokenCount": 3, "key": "tea"}
    assert without_secrets([secret, plain]) == [dict.fromkeys(secret, "(hidden)"), plain]


def test_a_closed_port_gives_the_steps(tool, port):
    calls = {"navigate": {"url": "a"}, "tap": {"text": "a"}, "input": {"selector": "a"}}
    for name, arguments in (calls | {"scroll": {}, "inspect": {}, "page": {}}).items():
        result = tool(name, **arguments)
        assert result["code"] == "devtools_unreachable" and str(port) in result["error"]
        assert "wxshot connect" in result["hint"] and "服务端口" in result["hint"]
    assert all(check.ok for check in Doctor(Context(Settings())).port_checks())


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("navigate", {"url": "  "}),
        ("navigate", {"url": "a", "mode": "push"}),
        ("tap", {}),
        ("tap", {"selector": "my-card >>> "}),
        ("tap", {"text": "a", "index": -1}),
        ("input", {"text": "a"}),
        ("scroll", {"top": -100}),
    ],
)
def test_bad_arguments_are_refused_before_devtools_is_asked(tool, name, arguments):
    assert tool(name, **arguments)["code"] == "bad_argument"


def test_a_redirect_is_not_followed(tool, listening, port):
    def redirect(connection, request):
        response = connection.respond(302, "")
        response.headers["Location"] = f"ws://127.0.0.1:{port}/"
        return response

    with listening(None, process_request=redirect):
        assert "does not answer as DevTools" in tool("inspect")["error"]
        assert not Doctor(Context(Settings())).port_checks()[0].ok


def test_noise_on_the_socket_is_skipped_and_a_plugin_page_is_left(tool, listening, context):
    stack, calls = [{"pageId": 9, "path": "plugin-private://wx01ab/pages/a"}], []

    def handle(connection):
        for request in map(json.loads, connection):
            if request["method"] == "App.callWxMethod":
                calls.append(request["params"])
                stack[0] = {"pageId": 10, "path": "pages/a/a", "query": None}
            for noise in ("<html>", "[1]", '{"id": [1]}', '{"id": "x"}', b"\xff", '{"method": 1}'):
                connection.send(noise)
            connection.send(json.dumps({"id": request["id"], "result": {"pageStack": stack}}))

    with listening(handle):
        result = tool("navigate", url="pages/a/a", mode="redirect", capture=False)
        context.ports.mini_program(Deadline()).connection.close()
    assert result["route"] == "pages/a/a"
    assert calls == [
        {"method": "redirectTo", "pluginId": "wx01ab", "args": [{"url": "/pages/a/a"}]}
    ]


def test_turns_go_in_order_and_a_cancelled_call_leaves_the_queue():
    queue, served, deadlines, futures = CallQueue(), [], [Deadline() for _ in range(6)], []

    def work(deadline):
        with queue.exclusive(deadline), queue.exclusive(deadline):
            served.append(deadlines.index(deadline))

    with queue.exclusive(Deadline()):
        for deadline in deadlines:
            futures.append(start_job(partial(work, deadline)))
            until(lambda: len(queue._tickets) == len(futures) + 1)
        deadlines[2].cancel()
        assert isinstance(futures.pop(2).exception(30), WxshotError) and not served
    for future in futures:
        future.result(30)
    assert served == [0, 1, 3, 4, 5]


def test_the_copies_of_a_log_event_and_of_a_thrown_error_count_once():
    console = ConsoleErrors()
    for text in ("refused", "refused", "MiniProgramError x is not defined"):
        console.record("App.logAdded", {"type": "error", "args": [text]})
    console.record("App.exceptionThrown", {"message": "x is not defined"})
    assert console.take() == ["refused", "x is not defined"]


def test_a_flood_of_errors_keeps_the_first_and_the_last():
    console = ConsoleErrors()
    for number in (0, 0, *range(1, 1000)):
        console.add(f"{number} {'x' * 5000}", number)
    errors = console.take()
    assert errors[0].startswith("0 ") and errors[0].endswith("(×2)")
    assert errors[-1].startswith("999 ") and "… 990 more errors" in errors
    assert len("".join(errors)) < 4200 and console.take() == []


def test_any_text_is_one_xpath_literal():
    chance = random.Random(6)
    literal = r"\"[^\"]*\"|'[^']*'"
    for _ in range(1000):
        text = "".join(chance.choices("\"'a ,)]中", k=chance.randrange(8)))
        written = xpath_literal(text)
        assert re.fullmatch(rf"{literal}|concat\(({literal})(, ({literal}))+\)", written)
        assert "".join(piece[1:-1] for piece in re.findall(literal, written)) == text


def test_data_is_whole_if_it_fits_and_always_fits():
    chance = random.Random(6)

    def grow(depth):
        size = chance.choice((0, 2, 15))
        if not depth or chance.random() < 0.2:
            return chance.choice((None, 1.5, "长" * 40 * size))
        parts = [grow(depth - 1) for _ in range(size)]
        return parts if chance.random() < 0.5 else {f"key{at}": v for at, v in enumerate(parts)}

    for value in (grow(3) for _ in range(200)):
        whole, short = (
            json.dumps(one, ensure_ascii=False) for one in (value, abridge(value, 1000))
        )
        assert short == whole if len(whole) <= 1000 else len(short) <= 1000 and "…" in short


@pytest.mark.parametrize("depth", [900, 985, 5000])
def test_data_that_is_nested_very_deeply(tool, listening, depth):
    def handle(connection):
        for request in map(json.loads, connection):
            data = "[" * depth + "]" * depth if request["method"] == "Page.getData" else "0"
            result = f'{{"pageStack": [{{"path": "a"}}], "result": ["…"], "data": {data}}}'
            connection.send(f'{{"id": "{request["id"]}", "result": {result}}}')

    with listening(handle):
        assert "…" in str(tool("inspect")["data"])
