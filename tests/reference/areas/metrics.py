"""Measures of predictions. `event` holds causes, and `risk` and `reference` a column for each of `times`."""

import itertools

import numpy as np

from reference.simulation import random_state, simulate

TIMES = np.array([2.0, 5.0, 9.5, 14.0])


def cases():
    found = {}
    for tied, causes in itertools.product((False, True), (1, 2)):
        name = f"{'tied' if tied else 'untied'}-{causes}"
        rows, random = (
            simulate(f"metrics-{name}", n=300, tied=tied, weights="fractional", strata=2),
            random_state(name),
        )
        X = rows.pop("X")
        score = 0.5 * X[:, 0] - 0.7 * X[:, 1] + 0.035 * X[:, 2] - 2.5
        noisy = score[:, None] + random.normal(size=(300, len(TIMES)))
        risk, reference = (-np.expm1(-np.exp(eta) * (TIMES / 10) ** 1.3) for eta in (score[:, None], noisy))
        found[name] = rows | {
            "event": rows["event"] * random.randint(1, causes + 1, size=300),
            "risk": risk.round(2 if tied else 15),
            "reference": reference,
            "times": TIMES,
            "cluster": random.randint(60, size=300),
        }
    return found
