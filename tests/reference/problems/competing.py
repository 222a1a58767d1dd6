"""Competing risks, against survfit, cmprsk, finegray and riskRegression."""

import numpy as np

import raphson as rp
from reference.problems.rows import Chance, arguments, covariates, first_rows, times_within
from reference.problems.verdicts import Model, estimates


def with_causes(chance, case):
    """The case with two or three causes, of which the first may be rare."""
    shares = chance.one_of([0.5, 0.5], [0.2, 0.8], [0.8, 0.2], [0.4, 0.3, 0.3])
    causes = chance.random.choice(len(shares), len(case["time"]), p=shares) + 1
    event = causes * (case["event"] | chance.sometimes(0.1))
    event[:2] = 1, 2
    return case | {"event": event}


def draw_incidence(name):
    chance = Chance(name)
    n = chance.size(8, 200)
    case = with_causes(chance, chance.rows(n, 1, "entry", "strata", "weights", "cluster"))
    by = chance.random.permutation(
        np.append(np.arange(4) % 2, chance.random.randint(chance.one_of(2, 4), size=n - 4))
    )
    return case | {"by": by, "times": times_within(case, by), "rho": chance.one_of(0, 0, 1)}


def solve_incidence(case):
    curve, times = rp.cumulative_incidence(**arguments(case, "by")), case["times"]
    str(curve)
    return {
        "incidence": curve.incidence(times, cause=1),
        "se": curve.incidence_se(times, cause=1),
        "time_lost": curve.time_lost(times[2], cause=1),
        "gray": curve.gray_test(1, case["rho"]).statistic,
    }


def draw_fine_gray(name):
    chance = Chance(name)
    options = "entry", "strata", "weights", "offset"
    case = with_causes(chance, chance.rows(chance.size(12, 150), chance.random.randint(1, 4), *options))
    if case.pop("robust"):  # R has only counts of rows
        case["weights"] = np.ceil(case["weights"])
    if "strata" in case:
        case["censoring_by"] = case["strata"]
    if "strata" in case or "offset" in case:  # these need finegray, which orders ties otherwise than crr
        case["time"] = case["time"] + chance.random.uniform(size=len(case["time"]))
    return case | {"times": times_within(case, case.get("strata", 0 * case["time"]))}


def solve_fine_gray(case):
    fit = rp.fine_gray(covariates(case), **arguments(case, "censoring_by"), cause=1)
    found = estimates(fit, case)
    return found | (
        {"incidence": fit.incidence(**first_rows(case), times=case["times"])} if fit.success else {}
    )


def draw_cause_specific(name):
    chance = Chance(name)
    options = "entry", "strata", "weights", "cluster"
    case = with_causes(chance, chance.rows(chance.size(25, 200), chance.random.randint(1, 4), *options))
    times = times_within(case, case.get("strata", 0 * case["time"]))
    return case | {"ties": chance.one_of("efron", "breslow"), "times": times}


def solve_cause_specific(case):
    fit = rp.cause_specific(covariates(case), **arguments(case, "ties"))
    str(fit)
    each = [estimates(fit[cause], case) for cause in fit.causes]
    found = {name: np.hstack([one[name] for one in each]) for name in ("params", "naive", "variances")}
    found["loglik"] = sum(one["loglik"] for one in each)
    found = max(each, key=lambda one: (one["failure"], -one["events"])) | found
    if not fit.success:
        return found
    asked = first_rows(case) | {"times": case["times"], "cause": 1}
    return found | {"incidence": fit.incidence(**asked), "se": fit.incidence_se(**asked)}


MODELS = {
    "incidence": Model(draw_incidence, solve_incidence, 400),
    "fine_gray": Model(draw_fine_gray, solve_fine_gray, 400),
    "cause_specific": Model(draw_cause_specific, solve_cause_specific, 150),
}
