"""Checks and curves of Cox fits. A case holds the arguments of `rp.cox`, and the `times` to predict at."""

import itertools

import numpy as np

from reference import datasets
from reference.simulation import simulate

# The answers hold these rows of each kind of residual, and the curves of the first three.
SAMPLED = 6


def cases():
    found = {name: datasets.REAL[name]() for name in ("larynx", "channing", "lung", "veteran", "heart")}
    found["heart-cluster"] = datasets.heart() | {"cluster": datasets.heart_patients()}
    for ties, strata, weights, entry in itertools.product(
        ("untied", "efron", "breslow"), (0, 3), (None, "fractional"), (False, True)
    ):
        name = "-".join([ties, *["strata"] * bool(strata), *["weights"] * bool(weights), *["entry"] * entry])
        options = {"strata": strata, "weights": weights, "entry": entry, "offset": entry == bool(strata)}
        found[name] = simulate(name, tied=ties != "untied", **options) | {
            "ties": ties.replace("untied", "efron")
        }
    found["exact"] = simulate("exact", n=60, tied=True, strata=2) | {"ties": "exact"}
    found["tall"] = simulate("tall", n=9_000, p=9, entry=True, weights="integer")
    found["tall-tied"] = simulate("tall-tied", n=9_000, tied=True, strata=40, entry=True, clusters=500)
    return {
        name: case | {"times": np.quantile(case["time"], [0.1, 0.5, 0.8]), "sampled": SAMPLED}
        for name, case in found.items()
    }
