"""Measures of predictions, against concordance and riskRegression's Score."""

import numpy as np

import raphson as rp
from reference.problems.competing import with_causes
from reference.problems.rows import Chance, arguments, times_within
from reference.problems.verdicts import Model


def predicted(chance, case):
    """The case with a risk for each row, which may have ties."""
    del case["robust"]
    return case | {"risk": (1 / (1 + np.exp(-case["X"][:, 0]))).round(chance.one_of(1, 2, 15))}


def draw_concordance(name):
    chance = Chance(name)
    method = chance.one_of("harrell", "uno", "uno")
    options = "strata", "weights", "cluster", *["entry"] * (method == "harrell")
    case = predicted(chance, chance.rows(chance.size(6, 300), 2, *options))
    return (
        case
        | {"method": method}
        | ({"tau": np.quantile(case["time"], 0.7, method="lower")} if chance.sometimes(0.5) else {})
    )


def solve_concordance(case):
    found = rp.metrics.concordance(**arguments(case, "risk", "method", "tau"))
    str(found)
    return {"value": found.value, "se": found.se}


def draw_scores(name):
    chance = Chance(name)
    case = predicted(chance, chance.rows(chance.size(12, 300), 2))
    case["times"] = np.unique(times_within(case, 0 * case["time"]))
    return with_causes(chance, case) if chance.sometimes(0.5) else case


def solve_scores(case):
    given = arguments(case, "times") | ({"cause": 1} if case["event"].max() > 1 else {})
    auc = rp.metrics.auc(**given, risk=case["risk"])
    brier = rp.metrics.brier(**given, risk=np.outer(case["risk"], np.ones(len(case["times"]))))
    return {
        "auc": auc.value,
        "auc_se": auc.se,
        "brier": brier.value,
        "brier_se": brier.se,
        "null": brier.null,
    }


MODELS = {
    "concordance": Model(draw_concordance, solve_concordance, 1000),
    "scores": Model(draw_scores, solve_scores, 100),
}
