"""Kaplan-Meier curves. A case holds the arguments of `rp.kaplan_meier`, and the `times` to look at."""

import itertools

import numpy as np

from reference import datasets
from reference.simulation import simulate


def cases():
    lung, veteran = datasets.lung(), datasets.veteran()
    found = {
        "lung": lung | {"by": lung["X"][:, 1]},
        "veteran": veteran | {"by": veteran["X"][:, 1:4] @ [1, 2, 3], "strata": veteran["X"][:, 0]},
        "halves": {
            "time": np.tile(np.arange(1.0, 9), 2),
            "event": np.arange(16) < 12,
            "by": np.arange(16) // 8,
        },
    }
    for tied, weights, entry in itertools.product(
        (False, True), (None, "integer", "fractional"), (False, True)
    ):
        name = "-".join(["tied" if tied else "untied", *[weights] * bool(weights), *["entry"] * entry])
        found[name] = simulate(name, tied=tied, weights=weights, entry=entry, strata=3)
        found[name]["by"] = found[name].pop("strata")
    return {
        name: {key: case[key] for key in case.keys() - {"X"}}
        | {"times": np.quantile(case["time"], [0.1, 0.5, 0.8])}
        for name, case in found.items()
    }
