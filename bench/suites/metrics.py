"""Measures of predictions."""

from functools import partial
from pathlib import Path

import numpy as np
from harness import Contender, RContender, Role, Suite, Workload
from harness.suite import relative_difference
from suites import _metrics_coverage

from raphson import metrics

TEXT = """
raphson is timed through `rp.metrics`, with its input checks and always with standard errors. Times are
untied, and about a third are censored. The predictions are a proportional hazards model's, so one sort serves
every time, unless the workload says that the curves cross.

| peer | call |
|---|---|
| riskRegression | `Score`, with errors and without the null model |
| scikit-survival | `cumulative_dynamic_auc`, which has no errors |
| R | `concordancefit` from `survival`, with `timewt = "n/G2"` |

At 100,000 rows `Score`'s error for the AUC is a seventh of what its own results on fewer rows imply, so that
one figure is compared on 1,000 rows only.
"""
PEERS = Path(__file__).with_name("_metrics_peers.R")


def simulate(n, *, causes=1, crossing=False, fixed=False):
    random, times = np.random.default_rng(n), np.linspace(0.1, 1.5, 10)
    eta = random.normal(size=n)
    failure, censoring = random.exponential(np.exp(-eta)), random.exponential(2, n)
    event = (failure <= censoring) * random.integers(1, causes + 1, n)
    risk = -np.expm1(-np.exp(eta[:, None] + crossing * random.normal(0, 0.3, (n, 10))) * times / causes / 4)
    return {
        "time": np.minimum(failure, censoring),
        "event": event,
        "risk": eta if fixed else risk,
        "times": times,
    }


def both_scores(data):
    options = {"cause": 1} if data["event"].max() > 1 else {}

    def score():
        auc, brier = metrics.auc(**data, **options), metrics.brier(**data, **options)
        return {"auc": auc.value, "auc_se": auc.se, "brier": brier.value, "brier_se": brier.se}

    return score


def auc_by_sksurv(data):
    from sksurv.metrics import cumulative_dynamic_auc

    y = np.rec.fromarrays([data["event"] == 1, data["time"]])
    return lambda: {"value": cumulative_dynamic_auc(y, y, data["risk"], data["times"])[0]}


def uno(data):
    return partial(metrics.concordance, data["time"], data["event"], data["risk"], "uno", data["times"][-1])


def with_error(found):
    return {"value": found.value, "se": found.se}


def difference(ours, theirs):
    """In all but the AUC's error."""
    return relative_difference(ours, {key: value for key, value in theirs.items() if key != "auc_se"})


SCORES = [Contender("raphson", both_scores, role=Role.OURS), RContender("riskRegression", PEERS, "score")]
AUC = [
    Contender("raphson", lambda data: partial(metrics.auc, **data), with_error, role=Role.OURS),
    Contender("scikit-survival", auc_by_sksurv, tolerance=1e-5),  # it ties risks within 1e-8
]
UNO = [Contender("raphson", uno, with_error, role=Role.OURS), RContender("R", PEERS, "uno")]
LARGE = partial(simulate, 100_000)

SUITE = Suite(
    "Validation benchmarks",
    TEXT,
    [
        Workload("AUC and Brier, 100k rows, 10 times", LARGE, SCORES, target=30, difference=difference),
        Workload(
            "AUC and Brier, 100k rows, 10 times, curves cross",
            partial(LARGE, crossing=True),
            SCORES,
            difference=difference,
        ),
        Workload(
            "AUC and Brier, 100k rows, 10 times, two causes",
            partial(LARGE, causes=2),
            SCORES,
            difference=difference,
        ),
        Workload("AUC and Brier, 1,000 rows, 10 times", partial(simulate, 1000), SCORES, quick=True),
        Workload("AUC of one score, 100k rows, 10 times", partial(LARGE, fixed=True), AUC, target=8),
        Workload("Uno's C, 100k rows", partial(LARGE, fixed=True), UNO, target=8),
    ],
    _metrics_coverage.TABLES,
    packages=["scikit-survival"],
    r_packages=["survival", "riskRegression"],
)
