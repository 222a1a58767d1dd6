"""Cox models with many levels, with sparse columns and with effects that vary in time, against coxph."""

import numpy as np
from scipy import sparse

import raphson as rp
from reference.problems.rows import Chance, arguments, covariates, first_rows, times_within
from reference.problems.verdicts import Model, estimates

OPTIONS = "entry", "strata", "weights", "offset", "cluster"
FUNCTIONS = {"log": np.log, "sqrt": np.sqrt, "identity": lambda t: t, "step": lambda t: t > 5}


def draw_levels(name):
    chance = Chance(name)
    n = chance.size(520, 1000)
    case, level = chance.rows(n, 1, *OPTIONS), chance.levels(n)
    form = chance.one_of("factor", "slopes", "csr_array", "csc_matrix", "dense")
    case["X"][:, 0] += chance.random.normal(size=n)
    block = np.eye(level.max() + 1)[level]
    if form == "slopes":
        columns = case["X"] * block
        units, origins = np.repeat(case["units"], columns.shape[1]), 0
    else:
        if form != "factor":  # overlapping counts
            block = block + (chance.random.uniform(size=block.shape) < 0.01)
        columns = np.hstack([case["X"], block[:, 1:]])
        units = np.append(case["units"], np.ones(level.max()))
        origins = np.append(case["origins"], np.zeros(level.max()))
    return case | {
        "X": columns,
        "units": units,
        "origins": origins,
        "level": level,
        "form": form,
        "ties": chance.one_of("efron", "breslow"),
        "times": times_within(case, case.get("strata", np.zeros(n))),
    }


def solve_levels(case):
    X, form, rows = covariates(case), case["form"], arguments(case, "ties")
    new = first_rows(case)
    if form in ("factor", "slopes"):
        data = {"x": X[:, 0] if form == "factor" else X.sum(axis=1), "level": case["level"]}
        fit = rp.cox("x + C(level)" if form == "factor" else "x:C(level)", **rows, data=data)
        new["X"] = {name: values[:3] for name, values in data.items()}
    else:
        fit = rp.cox(X if form == "dense" else getattr(sparse, form)(X), **rows)
    found = estimates(fit, case)
    if fit.success:
        found |= {"martingale": fit.residuals(), "survival": fit.survival(**new, times=case["times"])}
    return found


def draw_varying(name):
    chance = Chance(name)
    case = chance.rows(chance.size(15, 100), p := chance.random.randint(1, 4), *OPTIONS)
    return case | {
        "ties": chance.one_of("efron", "breslow"),
        "column": chance.random.randint(p),
        "shape": chance.one_of(*FUNCTIONS),
    }


def solve_varying(case):
    varying = {case["column"]: FUNCTIONS[case["shape"]]}
    fit = rp.cox(covariates(case), **arguments(case, "ties"), varying=varying)
    found = estimates(fit, {"units": np.append(case["units"], case["units"][case["column"]])})
    return found | ({"martingale": fit.residuals()} if fit.success else {})


MODELS = {
    "many_levels": Model(draw_levels, solve_levels, 100),
    "varying": Model(draw_varying, solve_varying, 300),
}
