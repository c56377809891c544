"""Reading DevTools' own log."""

import json
import os
import random
import sys
from pathlib import Path

import pytest

from wxshot_core.devtools.compile_log import CompileLog
from wxshot_core.doctor import Doctor
from wxshot_core.settings import Settings

START, READY = "simulator app compile", "webview page ready"
RESTART = "restart appservice compile"
NOON = 1767326400  # 2026-01-02 12:00 in China


def record(second, text, window=""):
    tag = f" [rt:0,win:{window}] [appservice]" if window else ""
    return f"[2026-01-02 12:00:{second:06.3f}+08:00][INFO]{tag} {text}\r\n"


def opening(folder, window=""):
    return record(0, json.dumps({"projectPath": str(folder)}, ensure_ascii=False), window)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WXSHOT_DEVTOOLS_LOGS", str(tmp_path))
    return tmp_path


def append(path, *records):
    with path.open("ab") as file:
        file.write("".join(records).encode())


def times(log):
    return [tuple(moment and moment - NOON for moment in one[:3]) for one in log.compiles()]


def test_it_is_relied_on_only_after_a_whole_compile(folder, project, context):
    log = CompileLog(Settings(), project)
    append(folder / "1.log", record(1, READY), record(2, START), record(5, START))
    assert (times(log), log.speaks) == ([(2, 5, None)], False)
    assert "not told" in Doctor(context).compile_checks()[0].detail
    append(folder / "2.log", record(6, READY), record(9, READY))
    assert (times(log), log.speaks) == ([(2, 5, 6)], True)
    assert "tells of this project" in Doctor(context).compile_checks()[0].detail


@pytest.mark.parametrize(
    ("rest", "expected"),
    [({9: RESTART, 10: READY}, (5, 9, 10)), ({30: READY}, (5, 5, 6))],
    ids=["the old app navigates", "this compile logs no restart"],
)
def test_a_page_that_is_ready_before_the_restart(folder, project, rest, expected):
    lines = {1: START, 2: RESTART, 3: READY, 5: START, 6: READY} | rest
    append(folder / "1.log", *(record(*line) for line in lines.items()))
    assert times(CompileLog(Settings(), project)) == [(1, 2, 3), expected]


@pytest.mark.parametrize("seed", range(5))
def test_it_reads_the_same_however_the_bytes_arrive(folder, project, seed):
    chance, log = random.Random(seed), CompileLog(Settings(), project)
    lines = [
        opening(project, "s0"),
        record(1, START, "s0"),
        "    at 编译 (x.js)\n",
        record(2, "无关"),
    ]
    lines += [record(3, READY, "s0"), f"[garbled] {START}\n", record(4, START, "s0")]
    data = b"\xef\xbb\xbf\xff\n" + "".join(lines).encode()
    while data:
        size = chance.randrange(1, 60)
        with (folder / "1.log").open("ab") as file:
            file.write(data[:size])
        data = data[size:]
        log.compiles()
    assert times(log) == [(1, 1, 3), (4, 4, None)]


@pytest.mark.parametrize(
    ("ties", "windows", "expected"),
    [
        ({"s0": "shop-admin", "s1": "shop"}, ["s0", "s1"], [(3, 3, 4)]),
        ({"s0": "shop-admin"}, ["s0"], []),
        ({}, ["s0", "s1"], []),
        ({}, ["s0"], [(1, 1, 2)]),
        ({"": "shop"}, [""], [(1, 1, 2)]),
        ({"": "bank"}, [""], []),
    ],
)
def test_only_this_projects_window_counts(folder, project, ties, windows, expected):
    append(folder / "1.log", *(opening(project.with_name(ties[one]), one) for one in ties))
    for number, window in enumerate(windows):
        append(folder / "1.log", record(2 * number + 1, START, window))
        append(folder / "1.log", record(2 * number + 2, READY, window))
    assert times(CompileLog(Settings(), project)) == expected


def test_a_navigation_mends_a_failed_launch_but_not_a_style(folder, project):
    log = CompileLog(Settings(), project)
    append(folder / "1.log", record(1, START), record(2, "simulator launch failed: timeout"))
    assert log.compiles()[-1].problem == {"message": "simulator launch failed: timeout"}
    append(folder / "1.log", record(3, READY))
    assert log.compiles()[-1].problem is None
    style = (
        record(5, "./pages/a b/a.wxss(288:57): unexpected `;`"),
        record(5, "编译 .wxss 文件错误"),
    )
    append(folder / "1.log", record(4, START), *style, record(6, READY))
    assert log.compiles()[-1].problem == {
        "file": "pages/a b/a.wxss",
        "line": 288,
        "message": "unexpected `;`",
    }


def test_a_huge_log_gives_its_project_and_its_last_compile(folder, project):
    filler = record(2, "x" * 200) * 30_000
    append(folder / "1.log", opening(project, "s1"), filler, record(3, START, "s0"))
    append(folder / "1.log", record(4, START, "s1"), record(5, READY, "s1"))
    assert times(CompileLog(Settings(), project)) == [(4, 4, 5)]


@pytest.mark.skipif(os.name == "nt", reason="its home folder comes from other variables")
@pytest.mark.parametrize(
    ("platform", "profile"),
    [
        ("win32", "local/微信开发者工具/User Data/0f3a"),
        ("darwin", "Library/Application Support/微信开发者工具/0f3a"),
        ("linux", ".config/wechat-devtools"),
    ],
)
def test_the_log_is_found_with_no_set_up(project, monkeypatch, platform, profile):
    (folder := Path.home() / profile / "WeappLog/logs").mkdir(parents=True)
    append(folder / "1.log", record(1, START), record(2, READY))
    monkeypatch.setattr(sys, "platform", platform)
    log = CompileLog(Settings({"LOCALAPPDATA": str(Path.home() / "local")}), project)
    assert times(log) == [(1, 1, 2)]


def test_doctor_names_a_folder_that_has_no_log(folder, context):
    check = Doctor(context).compile_checks()[0]
    assert not check.ok and "WXSHOT_DEVTOOLS_LOGS" in check.detail
