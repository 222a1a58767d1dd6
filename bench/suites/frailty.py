"""Frailty and additive hazards models."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import survival.regression
from harness import Contender, RContender, Role, Suite, Table, Workload, best_time, format_seconds, ours
from suites.cox import MEMORY, in_new_process

import raphson as rp

TEXT = """
raphson is timed through its public calls, with their input checks and standard errors. The data are simulated
from the model that is fitted, with about 70% events; theta is 0.5.

| peer | call |
|---|---|
| R | `coxph(... + frailty(g), ties="breslow")` with its default, loose tolerances; `aareg` |
| survival (Rust) | `survival.regression.aareg_fit` from PyPI |
| timereg | `aalen` in R, with constant effects, no resampling and no robust errors |

At 10k rows R uses up its ten outer iterations before theta has converged, so its answer may differ by 20%.
The tests compare with R at its maximum.

Lin and Ying's model has no peer in Python. Its target is to be no slower than `rp.cox` on the same data.
"""

PEERS = Path(__file__).with_name("_frailty_peers.R")
THETA, REPLICATES = 0.5, 2000


def slopes(p):
    return np.resize([0.7, -0.7], p) / np.sqrt(p)


def clustered(n, p, clusters, seed=0):
    """Weibull times with mu = 0 and sigma = 0.8, as arguments for `rp.frailty`."""
    random = np.random.default_rng([n, p, seed])
    X, cluster = random.normal(size=(n, p)), np.arange(n) % clusters
    risk = random.gamma(1 / THETA, THETA, clusters)[cluster] * np.exp(X @ slopes(p))
    failure, censoring = (random.exponential(size=n) / risk) ** 0.8, random.exponential(4, n)
    return {"X": X, "time": np.minimum(failure, censoring), "event": failure <= censoring, "cluster": cluster}


def additive(n, p, seed=0):
    """The hazard is 2 + x'slopes, for x in the unit cube."""
    random = np.random.default_rng([n, p, seed])
    X = random.random((n, p))
    failure, censoring = random.exponential(size=n) / (2 + X @ slopes(p)), random.exponential(1.2, n)
    return {"X": X, "time": np.minimum(failure, censoring), "event": failure <= censoring}


def calling(model, **options):
    return lambda data, threads=None: partial(model, **data, **options, threads=threads)


def frailty_workload(name, shape, peers, target=None):
    contenders = [*ours(calling(rp.frailty), lambda fit: {"coef": fit.coef, "theta": fit.theta}), *peers]
    data = partial(clustered, *shape)
    return Workload(
        f"Cox frailty, {name}", data, contenders, target=target, tolerance=0.2, quick=shape[0] <= 10_000
    )


def aalen_workload(name, n, p, peers):
    """The answers are the cumulative regression functions at the median time."""
    data = partial(additive, n, p)

    def our_answer(fit):
        return {"cumulative": fit.cumulative[fit.times <= np.median(data()["time"])][-1]}

    def rust_answer(fit):
        return {"cumulative": np.array(fit.coefficient)[fit.times <= np.median(data()["time"])].sum(axis=0)}

    def rust(data):
        return partial(survival.regression.aareg_fit, data["time"], data["event"].astype(np.int32), data["X"])

    contenders = [
        *ours(calling(rp.aalen), our_answer),
        Contender("survival (Rust)", rust, rust_answer),
        *peers,
    ]
    return Workload(f"Aalen, {name}", data, contenders, target=2, quick=n <= 10_000)


def workloads():
    r = RContender("R", PEERS, "gamma_frailty")
    yield frailty_workload("10k x 5, 500 clusters", (10_000, 5, 500), [r], 20)
    yield frailty_workload("300 x 2, 100 clusters", (300, 2, 100), [r])
    yield aalen_workload("10k x 5", 10_000, 5, [RContender("R", PEERS, "aalen_aareg")])
    yield aalen_workload("200k x 10", 200_000, 10, [])
    lin_ying = ours(calling(rp.lin_ying), lambda fit: {"coef": fit.coef, "cov": fit.cov, "n": fit.n})
    timereg = RContender("timereg", PEERS, "lin_ying_timereg")
    yield Workload("Lin-Ying, 5k x 5", partial(additive, 5000, 5), [*lin_ying, timereg], quick=True)
    cox = Contender("rp.cox", calling(rp.cox), lambda fit: {"n": fit.n}, role=Role.PEER)
    yield Workload("Lin-Ying, 1M x 20", partial(additive, 1_000_000, 20), [*lin_ying, cox], target=1)


def growth():
    rows = []
    for n in 10_000, 100_000, 1_000_000:
        data = clustered(n, 5, n // 10)
        cox, weibull = (best_time(calling(rp.frailty, baseline=name)(data))[0] for name in ("cox", "weibull"))
        with tempfile.TemporaryDirectory() as folder:
            np.savez(file := Path(folder) / "data.npz", **data)
            extra = in_new_process(MEMORY.replace("rp.cox", "rp.frailty"), file)
        rows.append(
            {
                "rows": f"{n:,}",
                "Cox baseline": format_seconds(cox),
                "for each row": format_seconds(cox / n),
                "peak memory": f"{extra / 1e6:.0f} MB",
                "Weibull baseline": format_seconds(weibull),
            }
        )
    return rows


def frailty_intervals(baseline, seed):
    """Each quantity's (lower, upper, true value)."""
    fit, x = rp.frailty(**clustered(600, 2, 120, seed), baseline=baseline), np.array([1.0, 0])
    lower, upper = fit.survival_interval(x, 1, scale="log-log")
    return {
        "coef": (*fit.confint()[0], slopes(2)[0]),
        "theta, Wald": (fit.theta - 1.959964 * fit.theta_se, fit.theta + 1.959964 * fit.theta_se, THETA),
        "theta, profile": (*fit.theta_interval(), THETA),
        "marginal survival": (lower, upper, (1 + THETA * np.exp(x @ slopes(2))) ** (-1 / THETA)),
    }


def additive_intervals(model, seed):
    fit, x = model(**additive(600, 2, seed)), np.array([1.0, 0])
    found = {
        "coef": (*fit.confint()[-2], slopes(2)[0]),
        "survival": (*fit.survival_interval(x, 0.4), np.exp(-0.4 * (2 + x @ slopes(2)))),
    }
    if model is rp.aalen:
        early = fit.times <= 0.4
        truth = slopes(2)[0] * fit.times[early]
        found["cumulative, pointwise"] = (
            *(end[early, 1][-1] for end in fit.cumulative_interval()),
            truth[-1],
        )
        found["cumulative, simultaneous"] = (
            *(end[early, 1] for end in fit.cumulative_band(until=0.4)),
            truth,
        )
    return found


def coverage():
    models = {
        "frailty, Cox baseline": partial(frailty_intervals, "cox"),
        "frailty, Weibull baseline": partial(frailty_intervals, "weibull"),
        "Aalen": partial(additive_intervals, rp.aalen),
        "Lin-Ying": partial(additive_intervals, rp.lin_ying),
    }
    rows = []
    for model, intervals in models.items():
        replicates = [intervals(seed) for seed in range(REPLICATES)]
        for name in replicates[0]:
            covered = [
                np.all((low <= true) & (true <= high)) for low, high, true in (r[name] for r in replicates)
            ]
            rows.append({"model": model, "interval": name, "coverage": f"{np.mean(covered):.1%}"})
    return rows


SUITE = Suite(
    "Frailty and additive hazards benchmarks",
    TEXT,
    list(workloads()),
    [
        Table(
            "Growth of frailty fits",
            growth,
            "Five columns, and clusters of ten rows. The memory is the rise in a new process's resident "
            "memory during a fit with Cox's baseline, on Linux; its limit is 1 GB.",
        ),
        Table(
            "Coverage of 95% intervals",
            coverage,
            f"{REPLICATES:,} data sets of 600 rows and two columns, with clusters of five rows for the "
            "frailty models. Each figure has a standard error of 0.5%.",
        ),
    ],
    packages=["survival"],
    r_packages=["survival", "timereg"],
)
