"""Plays trials in worker processes, each on a desktop of its own, and gives a record of each."""

import multiprocessing
import queue
import signal
import sys
import time
import traceback
from contextlib import ExitStack, suppress

import pytest

from tests.benchmarks.fresh_desk import open_desk
from tests.benchmarks.fresh_trial import ServerFailure, Trial

# The harness skips when a program is missing, and a skip is no ordinary exception.
_RIG_FAILURES = Exception, pytest.skip.Exception, pytest.fail.Exception


def run_trials(plans, workers, logs):
    """Yields the records as the trials end."""
    context = multiprocessing.get_context("spawn")
    taken, records = context.Value("i", 0), context.Queue()
    processes = [
        context.Process(target=_work, args=(plans, taken, records, logs))
        for _ in range(min(workers, len(plans)))
    ]
    unreported = {plan.id: plan for plan in plans}
    for process in processes:
        process.start()
    try:
        while any(process.is_alive() for process in processes) or not records.empty():
            with suppress(queue.Empty):
                record = records.get(timeout=0.5)
                del unreported[record["id"]]
                yield record
    finally:
        for process in processes:
            process.terminate()
        for process in processes:
            process.join()
    for plan in unreported.values():
        yield _heading(plan) | {"rig_failure": "its worker died"}


def exit_on_signals():
    """So that displays and browsers are ended too, which a second signal must not cut short."""

    def leave(number, frame):
        for one in (signal.SIGINT, signal.SIGTERM):
            signal.signal(one, lambda number, frame: None)
        sys.exit(128 + number)

    for one in (signal.SIGINT, signal.SIGTERM):
        signal.signal(one, leave)


def _work(plans, taken, records, logs):
    exit_on_signals()
    with ExitStack() as stack:
        desk = None
        while plan := _take(plans, taken):
            try:
                desk = desk or stack.enter_context(open_desk())
                records.put(_play(plan, desk, logs))
            except _RIG_FAILURES:
                records.put(_heading(plan) | {"rig_failure": traceback.format_exc()})
                desk = None  # it may be broken, so the next trial gets another
                with suppress(Exception):
                    stack.close()


def _take(plans, taken):
    with taken.get_lock():
        taken.value += 1
        return plans[taken.value - 1] if taken.value <= len(plans) else None


def _play(plan, desk, logs):
    started, trial, record = time.time(), Trial(plan, desk.shop), _heading(plan)
    try:
        trial.run(desk, logs and logs / f"{plan.id}.log")
    except ServerFailure as failure:
        record["server_failure"] = str(failure)
    judged = [row for row in trial.rows if "right" in row]
    is_right = "server_failure" not in record and all(row["right"] for row in judged)
    waits = [row["wait"] for row in judged if "wait" in row]
    return record | {
        "right": is_right,
        "misleads": any(row["misleads"] for row in judged),
        "fresh": bool(judged) and all(row.get("fresh") is True for row in judged),
        "wait": max(waits) if is_right and waits else None,
        **trial.findings,
        "seconds": round(time.time() - started, 1),
        "drawn": trial.drawn,
        "calls": trial.rows,
    }


def _heading(plan):
    return {"id": plan.id, **plan._asdict()}
