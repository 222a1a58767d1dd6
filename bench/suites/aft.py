"""Parametric survival regression."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from harness import Suite, Table, Workload, ours
from suites._aft_peers import EDI, FLEXSURV, RUST, SCIPY, R
from suites.cox import MEMORY, in_new_process

import raphson as rp

TEXT = """
Each contender fits an accelerated failure time model and computes the covariance. raphson is timed through
`rp.aft`, with its input checks and its fit without covariates. The data are simulated from the family that is
fitted, with about 70% events. Columns are independent, normal and in C order, unless the workload says
otherwise.

| peer | call |
|---|---|
| R | `survreg.fit` from `survival`: the bare fitter |
| survival (Rust) | `survival.regression.survreg_fit_raw` from PyPI |
| edi-kernels | `fast_weibull_regression_general` |
| scipy | `minimize` (L-BFGS-B) on a vectorised NumPy gradient, then one information matrix |
| flexsurv | `flexsurvreg` in R, for the generalized gamma |

The survival libraries and the hand-written NumPy fit have targets of their own, so they have separate rows.
The NumPy fit is also timed with one BLAS thread, which can be faster.
"""

NAMES = {"weibull": "Weibull", "lognormal": "log-normal", "loglogistic": "log-logistic"}


def simulate(n, p, dist, *, columns="normal", order="C"):
    """Arguments for `rp.aft`."""
    random = np.random.default_rng([n, p])
    X = (random.random((n, p)) < 0.3).astype(float) if columns == "binary" else random.normal(size=(n, p))
    if columns == "unscaled":
        X = np.sqrt(0.2) * X + np.sqrt(0.8) * random.normal(size=(n, 1))
    eta = X @ (np.resize([1.0, -1.0], p) * random.uniform(0.3, 1.0, p) / np.sqrt(p))
    if columns == "unscaled":
        X = (X + 1) * np.geomspace(1, 10, p)
    errors = {
        "weibull": lambda: np.log(random.exponential(size=n)),
        "lognormal": lambda: random.normal(size=n),
        "loglogistic": lambda: random.logistic(size=n),
        "gengamma": lambda: 2 * np.log(random.gamma(4, size=n) / 4),
    }
    failure = np.exp(1 + eta + 0.7 * errors[dist]())
    censoring = random.exponential(3 * np.median(failure), size=n)
    time, event = np.minimum(failure, censoring), failure <= censoring
    return {"X": np.asarray(X, order=order), "time": time, "event": event, "dist": dist}


def fit(data, threads=None):
    return partial(rp.aft, **data, threads=threads)


OURS = ours(fit, lambda fit: {"params": fit.params, "cov": fit.cov})


def workload(name, n, p, dist, others, target, **options):
    data = partial(simulate, n, p, dist, **options)
    return Workload(name, data, [*OURS, *others], target=target, quick=n <= 10_000)


def workloads():
    for size, n in ("1M", 1_000_000), ("100k", 100_000):
        for dist, name in NAMES.items():
            yield workload(f"{name}, {size} x 20", n, 20, dist, [R, RUST], 15)
            yield workload(f"{name}, {size} x 20, against scipy", n, 20, dist, SCIPY, 2)
        label = f"Weibull, {size} x 20, correlated and unscaled"
        yield workload(label, n, 20, "weibull", SCIPY, 5, columns="unscaled")
    yield workload("Weibull, 100k x 20, F order", 100_000, 20, "weibull", [R, RUST], 15, order="F")
    yield workload("Weibull, 100k x 20, binary", 100_000, 20, "weibull", [R, RUST], 15, columns="binary")
    yield workload("Weibull, 5k x 10", 5_000, 10, "weibull", [R, RUST, EDI, *SCIPY], None)
    yield workload("Weibull, 200 x 5", 200, 5, "weibull", [R, RUST, EDI, *SCIPY], 1.5)
    yield workload("generalized gamma, 10k x 5", 10_000, 5, "gengamma", [FLEXSURV], 50)


def memory():
    data = simulate(1_000_000, 20, "weibull")
    del data["dist"]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "data.npz"
        np.savez(file, **data)
        extra = in_new_process(MEMORY.replace("rp.cox", "rp.aft"), file)
    share = f"{extra / data['X'].nbytes:.2f}x"
    return [
        {"workload": "1M x 20", "extra": f"{extra / 1e6:.0f} MB", "to the size of X": share, "limit": "1.5x"}
    ]


SUITE = Suite(
    "Parametric regression benchmarks",
    TEXT,
    list(workloads()),
    [Table("Peak memory", memory, "The rise in a new process's resident memory during a fit, on Linux.")],
    packages=["survival", "edi-kernels", "scipy"],
    r_packages=["survival", "flexsurv"],
)
