"""Whether a picture after an edit is right, says so, and is late: python -m tests.benchmarks.fresh

The whole matrix takes hours. Trials mostly sleep, so use --sample and --workers.
"""

import argparse
import json
from contextlib import closing
from pathlib import Path

from tests.benchmarks.fresh_cases import CASES
from tests.benchmarks.fresh_costs import report_costs
from tests.benchmarks.fresh_plan import Plan, matrix, sample
from tests.benchmarks.fresh_runner import exit_on_signals, run_trials
from tests.benchmarks.fresh_summary import describe, summarise

_SWITCH = ["on", "off"]
_WINDOWS = ["visible", "covered", "minimised"]


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"Cases: {', '.join(CASES)}")
    add = parser.add_argument
    add("--seed", type=int, default=1, help="of the timings and the sample")
    add("--cases", nargs="+", choices=CASES, default=list(CASES), metavar="CASE")
    add("--log", nargs="+", choices=_SWITCH, default=_SWITCH)
    add("--port", nargs="+", choices=_SWITCH, default=_SWITCH)
    add("--window", nargs="+", choices=_WINDOWS, default=_WINDOWS[:2])
    add("--delay", nargs="+", type=int, default=[0, 3, 10, 30], help="from the edit to the call")
    add("--sample", type=int, metavar="N", help="this many, spread over cases and dimensions")
    add("--only", nargs="+", type=Plan.from_id, metavar="ID", help="play these trials again")
    add("--workers", type=int, default=1, metavar="N", help="processes, each with a display")
    add("--out", type=Path, metavar="FILE.jsonl", help="gains a line as each trial ends")
    add("--logs", type=Path, metavar="DIR", help="for each trial's WXSHOT_LOG")
    add("--costs", action="store_true", help="measure time, CPU and memory in place of trials")
    return parser.parse_args()


def choose_plans(options):
    filters = options.cases, options.log, options.port, options.window, options.delay
    plans = list(dict.fromkeys(options.only or matrix(*filters, options.seed)))
    return sample(plans, options.sample, options.seed) if options.sample else plans


def report_trials(options):
    plans, records, logs = choose_plans(options), [], options.logs and options.logs.resolve()
    if logs:
        logs.mkdir(parents=True, exist_ok=True)
    try:
        with closing(run_trials(plans, options.workers, logs)) as ended:
            for record in ended:
                records.append(record)
                print(f"{len(records)}/{len(plans)} {record['id']}: {describe(record)}", flush=True)
                if options.out:
                    with options.out.open("a", encoding="utf-8") as file:
                        print(json.dumps(record, ensure_ascii=False), file=file)
    finally:  # a run that is cut short still has its tables
        summarise(records)


if __name__ == "__main__":
    exit_on_signals()
    options = parse_arguments()
    if options.costs:
        report_costs(options.log, options.window)
    else:
        report_trials(options)
