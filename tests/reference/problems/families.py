"""Spline, proportional hazards, gamma, Tobit and cure models, against flexsurv, survreg and glm."""

import numpy as np

import raphson as rp
from reference.intervals import inspected
from reference.problems.rows import Chance, arguments, covariates, first_rows, times_within
from reference.problems.verdicts import Model, estimates

FAMILIES = {
    "hazard": ("royston_parmar", {"scale": "hazard"}),
    "odds": ("royston_parmar", {"scale": "odds"}),
    "probit": ("royston_parmar", {"scale": "normal"}),
    "gompertz": ("parametric_ph", {"baseline": "gompertz"}),
    "weibull": ("parametric_ph", {"baseline": "weibull"}),
    "piecewise": ("parametric_ph", {"baseline": "piecewise"}),
    "gamma": ("aft", {"dist": "gamma"}),
    "normal": ("aft", {"dist": "normal"}),
    "logistic": ("aft", {"dist": "logistic"}),
    "cure": ("aft", {"dist": "weibull", "cure": True}),
}
LINEAR = "normal", "logistic"


def draw(name):
    chance = Chance(name)
    family, n = chance.one_of(*FAMILIES), chance.size(15, 200)
    case = chance.rows(n, chance.random.randint(1, 4), "weights", *["entry"] * (family not in LINEAR))
    if family == "cure":
        cured = chance.random.uniform(size=n) < 0.3
        case["time"][cured], case["event"][cured] = 60 + case["time"][cured], False
    case |= {"family": family, "robust": False, "times": times_within(case, np.zeros(n))}
    case["time_unit"] = chance.one_of(1, 1, 1e-3, 365.25, 86400)
    if FAMILIES[family][0] == "royston_parmar":
        case["df"] = chance.random.randint(1, 5)
    if family == "piecewise":
        return case | {"cuts": np.unique(case["times"][:2])}
    if chance.sometimes(0.25):
        return inspected(name, case)
    if family not in LINEAR and chance.sometimes(0.2):
        case["background"] = chance.random.uniform(0, 0.02, n)
    return case


def fit_in(case, X, unit):
    """The fit to times in another unit."""
    fitter, options = FAMILIES[case["family"]]
    given = arguments(case, "df", "cuts", "background")
    given |= {name: given[name] * unit for name in ("time", "upper", "entry", "cuts") if name in given}
    given |= {name: given[name] / unit for name in ("background",) if name in given}
    return getattr(rp, fitter)(X, **given, **options)


def solve(case):
    unit = case["time_unit"]
    fit, plain = fit_in(case, covariates(case), unit), fit_in(case, case["X"], 1)
    units = case["units"] / (unit if case["family"] in LINEAR else 1)
    found = estimates(fit, {"units": units}, slice(1, None))
    exact = case["event"] if "event" in case else case["time"] == case["upper"]
    found["loglik"] += np.sum(exact * case.get("weights", 1)) * np.log(unit)
    # R takes the knots, and starts again from these estimates if it has stopped below them.
    knots = plain.knots if "df" in case else []
    found["for_r"] = np.nan_to_num([plain.loglik, *plain.params, *knots])
    if fit.success:
        found["survival"] = fit.survival(**first_rows(case, 1), times=case["times"] * unit)
    return found


MODELS = {"family": Model(draw, solve, 200, tolerance=5e-3)}  # flexsurv's Hessian is by differences
