"""Seeded interval censoring, for `rp.aft`."""

import numpy as np

from reference.simulation import random_state


def inspected(name, case):
    """The case with some of its events known only to lie in an interval, or to precede a time."""
    random = random_state(name + " inspections")
    time, event = case["time"], case["event"]
    kind = np.where(event, random.choice(3, size=len(time), p=[0.3, 0.5, 0.2]), 0)
    lower = np.choose(kind, [time, time * random.uniform(0.3, 1, len(time)), 0 * time])
    upper = np.where(kind > 0, time * random.uniform(1, 2, len(time)), np.where(event, time, np.inf))
    if "entry" in case:
        lower = np.maximum(lower, case["entry"])
    return {key: value for key, value in case.items() if key != "event"} | {"time": lower, "upper": upper}
