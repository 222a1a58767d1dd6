"""Exact ties, tests of terms and profile intervals. Each case holds the arguments of `rp.cox` or `rp.aft`."""

import numpy as np

from reference import datasets
from reference.simulation import simulate


def cases():
    found = {f"exact-{name}": datasets.REAL[name]() | {"ties": "exact"} for name in ("larynx", "veteran")}
    options = {
        "plain": {},
        "strata": {"strata": 12},
        "offset": {"offset": True},
        "entry": {"entry": True, "strata": 12},
    }
    for name, option in options.items():
        found[f"exact-{name}"] = simulate(f"exact-{name}", tied=True, **option) | {"ties": "exact"}
    matched = simulate("exact-matched", strata=20)
    found["exact-matched"] = matched | {"time": np.ones(len(matched["time"])), "ties": "exact"}

    found["profile-cox"] = datasets.larynx()
    found["profile-cox-options"] = simulate(
        "profile", tied=True, strata=3, weights="integer", entry=True, offset=True
    )
    for dist in "weibull", "lognormal":
        found[f"profile-{dist}"] = datasets.larynx() | {"dist": dist}
    return found
