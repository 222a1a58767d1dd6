"""Standardized survival, and the coverage of the intervals that follow a fit."""

import time
import tracemalloc
from pathlib import Path

import numpy as np
from harness import Contender, RContender, Role, Suite, Table, Workload
from suites import _effects_coverage as coverage

import raphson as rp

TEXT = """
The difference between two arms in the risk by five times, standardized over a Cox model's own rows, with its
standard errors. The model has the arm and five normal columns. Neither contender's time includes the fit.
"""
ARMS = {"x0": [0, 1]}


def simulate(n):
    random = np.random.default_rng(n)
    X = random.normal(size=(n, 6))
    X[:, 0] = X[:, 0] + X[:, 1] > 0
    death = random.exponential(size=n) / np.exp(X @ [-0.5, 0.4, -0.3, 0.2, 0.1, 0])
    lost = random.exponential(3, n)
    return {"X": X, "time": np.minimum(death, lost), "event": death <= lost, "times": np.linspace(0.4, 2, 5)}


def by_raphson(data):
    fit = rp.cox(data["X"], data["time"], data["event"])

    def standardize():
        found = fit.standardize(ARMS, data["times"], quantity="incidence")
        return {"difference": found.difference[1], "se": found.difference_se[1]}

    return standardize


def at_scale():
    data, rows = simulate(1_000_000), []
    for model, quantity, times in [
        (rp.cox, "survival", data["times"]),
        (rp.cox, "restricted_mean", 2),
        (rp.aft, "survival", data["times"]),
        (rp.lin_ying, "survival", data["times"]),
    ]:
        fit = model(data["X"], data["time"], data["event"])
        tracemalloc.start()
        start = time.perf_counter()
        fit.standardize(ARMS, times, quantity=quantity)
        seconds, peak = time.perf_counter() - start, tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        row = {"model": model.__name__, "quantity": quantity, "times": np.size(times)}
        rows.append(row | {"seconds": f"{seconds:.2f}", "peak of arrays, MB": f"{peak / 1e6:.0f}"})
    return rows


CONTENDERS = [
    Contender("raphson", by_raphson, role=Role.OURS),
    RContender("riskRegression ate", Path(__file__).with_name("_effects_peers.R")),
]
SIMULATED = f"Percentages of {coverage.REPLICATES} data sets of about 400 rows; the aim is 95 ± 2."
SUITE = Suite(
    "Effects and averages",
    TEXT,
    [
        Workload("1,000 rows", lambda: simulate(1000), CONTENDERS, quick=True),
        Workload("10,000 rows", lambda: simulate(10_000), CONTENDERS, target=200),
    ],
    [
        Table("A million rows", at_scale),
        Table("Coverage of standardize", coverage.averages, SIMULATED),
        Table("Coverage of effect", coverage.effects, SIMULATED),
        Table("Coverage of pool", coverage.pooled, f"{SIMULATED} There are five imputations."),
        Table("Size of a pooled anova", coverage.pooled_tests, coverage.pooled_tests.__doc__),
    ],
    r_packages=["survival", "riskRegression"],
)
