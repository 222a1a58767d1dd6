"""Effects and covariates that change with time, and curves that are given the time survived."""

import numpy as np

from reference.simulation import random_state, simulate

OPTIONS = {
    "plain": {},
    "tied": {"tied": True},
    "strata and entry": {"strata": 3, "entry": True, "offset": True},
    "weights": {"tied": True, "weights": "integer", "entry": True},
    "clusters": {"tied": True, "weights": "fractional", "clusters": 40, "strata": 2, "entry": True},
}
# Column 0 has the logarithm, and column 1 both that and a step.
VARYING = {0: np.log, 1: [np.log, lambda t: t > 6]}
# One subject's covariates: (entry, time], and then the columns.
PATH = np.array([[0, 2.5, 2, 0, 50], [2.5, 7, 3, 1, 55], [7, 16, 1, 1, 40]])
TIMES, GIVEN = np.array([1.5, 4, 7, 10, 15]), 3.0


def merging(name):
    """Subjects, their visits, some of which tie or lack a value, and their recurrent events."""
    random = random_state(name)
    visits, happenings = 150, 60
    value = np.where(random.uniform(size=visits) < 0.2, -1, random.randint(100, size=visits))
    return {
        "end": random.randint(1, 20, size=30),
        "died": random.uniform(size=30) < 0.5,
        "visit_id": random.randint(30, size=visits),
        "visit_day": random.randint(-2, 22, size=visits),
        "value": value,
        "happening_id": random.randint(30, size=happenings),
        "happening_day": random.permutation(happenings) / 4 + 0.25,
    }


def cases():
    asked = {"path": PATH, "times": TIMES, "given": GIVEN}
    found = {name: simulate(f"time {name}", **options) | asked for name, options in OPTIONS.items()}
    found["Breslow"] = found["weights"] | {"ties": "breslow"}
    return found | {"merge": merging("merge")}
