"""Checks of parametric fits. Each case holds the arguments of `rp.aft`."""

from reference import datasets
from reference.simulation import simulate


def cases():
    rows = {
        "larynx": datasets.larynx(),
        "options": simulate("options", n=40, tied=True, strata=2, weights="integer"),
    }
    return {
        f"{name}-{dist}": case | {"dist": dist}
        for name, case in rows.items()
        for dist in ("weibull", "lognormal", "loglogistic")
    }
