"""The trials' records, as a line each and as tables."""

import statistics

from tests.benchmarks.fresh_cases import CASES
from tests.benchmarks.stage import table

_COLUMNS = (
    "Trials",
    "Wrong, yet fresh",
    "Right pictures",
    "Fresh among them",
    "Median wait, s",
    "Worst",
    "Failures and toasts told",
)


def describe(record):
    if "rig_failure" in record:
        return f"RIG FAILURE: {record['rig_failure'].strip().splitlines()[-1][:200]}"
    if "server_failure" in record:
        return f"SERVER FAILURE: {record['server_failure']}"
    if record["misleads"]:
        return "WRONG, YET FRESH"
    if not record["right"]:
        return "wrong"
    if record["wait"] is None:
        return "told"
    return f"right, {'fresh' if record['fresh'] else 'not fresh'}, {record['wait']:.2f} s"


def summarise(records):
    played = [record for record in records if "rig_failure" not in record]
    mixes = _grouped(played, lambda one: f"log {one['log']}, port {one['port']}, {one['window']}")
    _scores("Evidence", dict(sorted(mixes.items())) | {"All": played})
    cases = _grouped(played, lambda one: one["case"])
    cases = {name: cases[name] for name in CASES if name in cases}
    _scores("Case", cases)
    errors = {name: [one for one in group if "located" in one] for name, group in cases.items()}
    if any(errors.values()):
        header = "Error", "File and line", "Save to answer at delay 0, median s", "Worst"
        table(header, (_error_row(name, group) for name, group in errors.items() if group))

    if played:
        print(f"\nA trial took {statistics.mean(one['seconds'] for one in played):.0f} s.")
    for record in records:
        if "rig_failure" in record or "server_failure" in record or record["misleads"]:
            print(f"{record['id']}: {describe(record)}")


def _scores(title, groups):
    table((title, *_COLUMNS), ((name, *_score(group)) for name, group in groups.items()))


def _score(records):
    pictures = [one for one in records if CASES[one["case"]].gives_picture]
    reports = [one for one in records if not CASES[one["case"]].gives_picture]
    right = [one for one in pictures if one["right"]]
    return (
        len(records),
        sum(one["misleads"] for one in records),
        _share(pictures, "right"),
        _share(right, "fresh"),
        *_median_and_worst([one["wait"] for one in right]),
        _share(reports, "right"),
    )


def _error_row(name, records):
    at_once = [one["save_to_answer"] for one in records if one["delay"] == 0]
    return name, _share(records, "located"), *_median_and_worst(at_once)


def _share(records, field):
    return f"{sum(one[field] for one in records)} of {len(records)}" if records else ""


def _median_and_worst(values):
    return (float(statistics.median(values)), float(max(values))) if values else ("", "")


def _grouped(records, key):
    groups = {}
    for record in records:
        groups.setdefault(key(record), []).append(record)
    return groups
