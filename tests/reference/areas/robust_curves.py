"""Kaplan-Meier curves and log-rank tests with clusters. A case is as in `kaplan_meier`."""

import itertools

import numpy as np

from reference.simulation import simulate


def cases():
    found = {}
    for tied, weights, entry in itertools.product((False, True), (None, "fractional"), (False, True)):
        name = "-".join(["tied" if tied else "untied", *["weights"] * bool(weights), *["entry"] * entry])
        case = simulate(name, n=240, tied=tied, weights=weights, entry=entry, strata=3, clusters=40)
        case["by"] = case.pop("strata")
        if tied:
            case["strata"] = case["X"][:, 1]
        del case["X"]
        found[name] = case | {"times": np.quantile(case["time"], [0.1, 0.5, 0.8])}
    return found
