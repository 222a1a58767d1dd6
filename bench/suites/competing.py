"""Competing risks: curves, Fine and Gray's regression, and absolute risks."""

from functools import partial
from pathlib import Path

import numpy as np
from harness import Contender, RContender, Role, Suite, Workload, ours

import raphson as rp

TEXT = """
The data are simulated, with distinct times and about a third each of two causes and of censoring.

- **Fine-Gray.** raphson's variance has the term for the censoring curve. That of comprisk's
  `FineGrayRegression(robust_se=True)` lacks it.
- **Incidence.** raphson and cmprsk's `cuminc` both find the curves of two causes in two groups, their errors
  at every time, and both of Gray's tests.
- **Absolute risk.** The fit is to 1,000 rows and 5 columns. R is timed on `predict(se = TRUE)` of a `CSC` fit
  alone. raphson's time includes the fit, as it would otherwise keep its influences between calls.
"""

PEERS = Path(__file__).with_name("_competing_peers.R")


def simulate(n, p):
    random = np.random.default_rng([n, p])
    X = random.normal(size=(n, p))
    eta = X @ np.resize([0.5, -0.5], p) / np.sqrt(p)
    latent = random.exponential(size=(n, 3)) / np.exp(np.column_stack([np.zeros(n), eta, -eta / 2]))
    # Ranks, as R would take times within 1e-8 of each other for ties.
    return {"X": X, "time": latent.min(axis=1).argsort().argsort() + 1.0, "event": latent.argmin(axis=1)}


def fine_gray(data, threads=None):
    return partial(rp.fine_gray, **data, cause=1, threads=threads)


def by_comprisk(data):
    from comprisk import FineGrayRegression

    return partial(FineGrayRegression(robust_se=True).fit, data["X"], time=data["time"], event=data["event"])


def in_groups(n):
    data = simulate(n, 4)
    return {"by": 1.0 * (data.pop("X")[:, 0] > 0), **data, "times": n * np.array([0.2, 0.5, 0.8])}


def incidence(data):
    def find():
        curve = rp.cumulative_incidence(data["time"], data["event"], by=data["by"])
        return {
            "statistic": [curve.gray_test(cause).statistic for cause in curve.causes],
            "incidence": np.vstack([curve.incidence(data["times"], cause=cause) for cause in curve.causes]),
        }

    return find


def with_new_rows(n):
    return simulate(1000, 5) | {"new": simulate(n + 1, 5)["X"][:n], "times": np.linspace(50, 800, 10)}


def absolute_risk(data):
    def find():
        fit = rp.cause_specific(data["X"], data["time"], data["event"])
        lower, upper = fit.incidence_interval(data["new"], data["times"], cause=1)
        return {"lower": lower.mean(axis=0), "upper": upper.mean(axis=0)}

    return find


def workloads():
    fits = [
        *ours(fine_gray, lambda fit: {"coef": fit.coef, "se": fit.se}),
        Contender("comprisk", by_comprisk, lambda fit: {"coef": fit.coef_, "se": fit.se_}, tolerance=5e-3),
    ]
    curves = [Contender("raphson", incidence, role=Role.OURS), RContender("cmprsk", PEERS, "incidence")]
    risks = [
        Contender("raphson", absolute_risk, role=Role.OURS),
        RContender("riskRegression", PEERS, "absolute_risk", tolerance=1e-4),
    ]
    yield Workload("Fine-Gray, 100k x 20", partial(simulate, 100_000, 20), fits, target=20)
    yield Workload("Fine-Gray, 2,000 x 5", partial(simulate, 2000, 5), fits, quick=True)
    yield Workload("incidence and Gray's test, 200k rows", partial(in_groups, 200_000), curves, target=8)
    yield Workload("incidence and Gray's test, 2,000 rows", partial(in_groups, 2000), curves, quick=True)
    name = "absolute risk with intervals, {} new rows x 10 times"
    yield Workload(name.format("10k"), partial(with_new_rows, 10_000), risks, target=50)
    yield Workload(name.format(200), partial(with_new_rows, 200), risks, quick=True)


SUITE = Suite(
    "Competing risks benchmarks",
    TEXT,
    list(workloads()),
    packages=["comprisk"],
    r_packages=["cmprsk", "riskRegression"],
)
