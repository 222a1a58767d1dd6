"""Generalized linear models, against glm and MASS::glm.nb."""

import numpy as np
from scipy import sparse, special

import raphson as rp
from reference.areas.glm import MODELS as LINKS
from reference.problems.rows import Chance, arguments, covariates
from reference.problems.verdicts import Model, estimates, has_direction


def respond(chance, case, family, trials=1):
    """The case with a response in place of its times."""
    random, X = chance.random, case["X"][:, :3]
    eta = X @ random.normal(0, 0.6, X.shape[1]) + chance.one_of(-2, 0, 0, 3)
    spread = chance.one_of(0.5, 2, 20)
    y = {
        "binomial": lambda: random.binomial(trials, special.expit(eta)),
        "poisson": lambda: random.poisson(np.exp(eta)),
        "negative_binomial": lambda: random.poisson(np.exp(eta) * random.gamma(spread, 1 / spread, len(X))),
        "gamma": lambda: random.gamma(spread, np.exp(eta)),
        "gaussian": lambda: random.normal(eta, spread) + chance.one_of(0, 1e4),
    }[family]()
    return {k: v for k, v in case.items() if k not in ("time", "event")} | {"y": y * 1.0, "family": family}


def draw(name):
    chance = Chance(name)
    wide, (family, link) = chance.sometimes(0.06), chance.one_of(*LINKS)
    n = chance.size(520, 800) if wide else chance.size(8, 300)
    case = chance.rows(n, chance.random.randint(1, 5), "weights", "offset", "cluster")
    if wide:
        level = chance.levels(n)
        case["X"] = np.hstack([case["X"], np.eye(level.max() + 1)[level, 1:]])
        case["units"] = np.append(case["units"], np.ones(level.max()))
        case["origins"] = np.append(case["origins"], np.zeros(level.max()))
    if family == "binomial" and chance.sometimes(0.3):
        case["trials"] = chance.random.randint(1, chance.one_of(4, 200), n)
    case["robust"] |= chance.sometimes(0.15)
    return respond(chance, case, family, case.get("trials", 1)) | {"link": link}


def solve(case):
    X = covariates(case)
    fit = rp.glm(sparse.csr_array(X) if len(X) > 512 else X, **arguments(case, "family", "link", "trials"))
    found = estimates(fit, case, slice(1, None))
    if fit.success and case["link"] in ("inverse", "cloglog"):  # R often needs a start for these
        slopes = np.nan_to_num(found["params"])
        found["for_r"] = [fit.coef[0] + slopes @ case["origins"], *slopes]
    if not fit.success:
        return found
    return found | {
        "deviance": fit.deviance,
        "dispersion": fit.dispersion,
        "fitted": fit.mean(X, offset=case.get("offset")),
        "predict_se": np.nan if case["robust"] else fit.predict_se(X[:3]),
    }


def separated(case):
    if case["family"] in ("gamma", "gaussian"):
        return False
    X, y = np.column_stack([np.ones(len(case["X"])), case["X"]]), case["y"]
    full = y == (case.get("trials", 1) if case["family"] == "binomial" else np.inf)
    return has_direction(np.vstack([X[full], -X[y == 0]]), X[~full & (y > 0)])


MODELS = {"glm": Model(draw, solve, 1000, separated=separated)}
