"""Which trials to run: the matrix of cases and dimensions, or an even sample of it."""

import itertools
import random
from collections import Counter
from typing import NamedTuple

from tests.benchmarks.fresh_cases import CASES


class Plan(NamedTuple):
    case: str
    log: str
    port: str
    window: str
    delay: int
    seed: int

    @property
    def id(self):
        """All that is needed to play it again, since its timings are seeded with this."""
        return f"{self.case}.log-{self.log}.port-{self.port}.{self.window}.{self.delay}.{self.seed}"

    @classmethod
    def from_id(cls, text):
        case, log, port, window, delay, seed = text.split(".")
        if case not in CASES:
            raise ValueError(f"there is no case {case}")
        log, port = log.removeprefix("log-"), port.removeprefix("port-")
        return cls(case, log, port, window, int(delay), int(seed))


def matrix(cases, logs, ports, windows, delays, seed):
    return [
        Plan(name, log, port, window, delay, seed)
        for name, log, port, window in itertools.product(cases, logs, ports, windows)
        if port == "on" or not CASES[name].needs_port
        for delay in (delays if CASES[name].has_edit else [0])
    ]


def sample(plans, count, seed):
    """Each pick is of the case picked least, in the conditions that have been seen least."""
    left, picked, seen = random.Random(seed).sample(plans, len(plans)), [], Counter()

    def familiarity(plan):
        conditions = _conditions(plan)
        in_case = sum(seen[plan.case, condition] for condition in conditions)
        return seen[plan.case], in_case, sum(seen[condition] for condition in conditions)

    while left and len(picked) < count:
        left.remove(plan := min(left, key=familiarity))
        picked.append(plan)
        conditions = _conditions(plan)
        seen.update([plan.case, *conditions, *((plan.case, one) for one in conditions)])
    return picked


def _conditions(plan):
    mix = plan.log, plan.port, plan.window
    return [("log", plan.log), ("port", plan.port), ("window", plan.window), plan.delay, mix]
