"""Lasso and elastic-net paths and their cross-validation, against glmnet."""

from types import SimpleNamespace

import numpy as np
from scipy import sparse

import raphson as rp
from path_by_definition import largest_violation
from reference.problems.glm import respond
from reference.problems.rows import Chance, arguments, covariates
from reference.problems.verdicts import Model, differences


def draw(name):
    chance = Chance(name)
    family, n, p = (
        chance.one_of("cox", "cox", "binomial", "poisson", "gaussian"),
        *map(chance.size, (20, 2), (150, 60)),
    )
    case = chance.rows(n, p, "weights", "offset", *["entry", "strata"] * (family == "cox"))
    del case["robust"]
    if chance.sometimes(0.3):
        case["X"], case["origins"] = 1.0 * (case["X"] > chance.one_of(0.9, 1.5)), np.zeros(p)
        case["sparse"] = chance.sometimes(0.5)
    if family == "cox":
        case["ties"] = chance.one_of("efron", "breslow")
    else:
        case = respond(chance, case, family)
    if chance.sometimes(0.3):
        case["penalty_factor"] = np.append(chance.one_of(0, 1), chance.random.uniform(0.3, 3, p - 1))
    if chance.sometimes(0.6) and case.get("ties") != "efron":  # cv.glmnet scores with Breslow's deviance
        case["cv"] = np.arange(n) % 4
    # glmnet scales a Gaussian response, which changes its ridge.
    return case | {"l1_ratio": 1.0 if family == "gaussian" else chance.one_of(1.0, 1.0, 0.5, 0.1)}


def options(case):
    return arguments(case, "family", "ties", "l1_ratio", "penalty_factor")


def solve(case):
    X = sparse.csc_array(covariates(case)) if case.get("sparse") else covariates(case)
    fitter = rp.cox_path if "time" in case else rp.glm_path
    path = fitter(X, **options(case), cv=case.get("cv"), n_lambdas=8, lambda_min_ratio=0.05)
    str(path)
    found = {"path": path, "for_r": path.lambdas, "coef": path.coef * case["units"]}
    found |= {"deviance_ratio": path.deviance_ratio, "log_first": np.log(path.lambdas[:1])}
    return found | ({"cv_mean": path.cv_mean, "cv_se": path.cv_se} if "cv" in case else {})


def judge(case, found, answer):
    """Where the paths differ, the optimality conditions say which is right."""
    path = found["path"]
    if not path.success:
        return f"{'both fail' if answer['complaint'] else 'FAILURE'} ({path.outcome.name.lower()})"
    if largest_violation(path, covariates(case), **options(case)) > 2e-4 + 1e-10 / path.lambdas[-1]:
        return "NOT OPTIMAL"
    if not (names := differences(found, answer, 3e-3)) and "coef" in answer:
        return "the same"
    if answer["complaint"]:
        return "optimal, where glmnet complained"
    theirs = SimpleNamespace(
        lambdas=path.lambdas, coef=np.array(answer["coef"]), intercept=answer.get("intercept"), dispersion=0
    )
    if largest_violation(theirs, case["X"], **options(case)) > 2e-4:
        return "optimal, where glmnet is not"
    return "both optimal, as more than one path is" if names == "coef" else f"OTHER {names}"


MODELS = {"path": Model(draw, solve, 300, judge=judge)}
