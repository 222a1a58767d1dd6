"""Batches, which R fits one at a time. A case has `features`, `by`, several outcomes or `draws`."""

import numpy as np

import raphson as rp
from reference.datasets import veteran
from reference.simulation import random_state, simulate

COX = {
    "plain": {},
    "strata-ties": {"strata": 3, "tied": True},
    "entry-weights-offset": {"entry": True, "weights": "integer", "offset": True, "tied": True},
    "fractional": {"weights": "fractional"},
    "cluster": {"clusters": 40},
}
PARAMETRIC = {"weibull": {"strata": 2}, "lognormal": {}, "loglogistic": {"offset": True}, "exponential": {}}


def cases():
    models = {f"cox-{name}": simulate(name, n=240, **options) for name, options in COX.items()}
    models |= {
        dist: simulate(dist, n=240, **options) | {"dist": dist} for dist, options in PARAMETRIC.items()
    }
    models |= {f"cox-{ties}": models["cox-strata-ties"] | {"ties": ties} for ties in ("breslow", "exact")}
    found = {}
    for name, rows in models.items():
        random = random_state(f"batch-{name}")
        features = random.binomial(2, 0.3, size=(240, 5)).astype(float)
        features[:, 0] += 0.3 * np.log(rows["time"])
        features[random.uniform(size=240) < 0.1, 4] = np.nan
        found[f"screen-{name}"] = rows | {"features": features}
        found[f"groups-{name}"] = rows | {"by": np.arange(240) % 2}
    for name in "cox-strata-ties", "weibull":
        time = models[name]["time"][:, None] + random_state(name).randint(4, size=(240, 2))
        found[f"outcomes-{name}"] = models[name] | {"time": time}
    for name, rows in {
        "cox-veteran": veteran(),
        "cox-plain": models["cox-plain"],
        "weibull": models["weibull"],
    }.items():
        boot = (rp.aft if "dist" in rows else rp.cox)(**rows).bootstrap(3, seed=1)
        found[f"bootstrap-{name}"] = rows | {"draws": np.column_stack([boot.indices(k) for k in range(3)])}
    return found
