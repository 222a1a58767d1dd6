"""The optimality conditions of a penalised path, from the textbook's likelihoods."""

import numpy as np
from scipy import special, stats


def cox_slopes(eta, time, event, *, weights, ties="efron", entry=None, strata=None):
    """The slope of the log partial likelihood in each row's predictor."""
    slopes = weights * event
    strata = np.zeros(len(time)) if strata is None else np.asarray(strata)
    entry = np.full(len(time), -np.inf) if entry is None else entry
    seen = (event > 0) & (weights > 0)
    for stratum, when in set(zip(strata[seen], time[seen], strict=True)):
        at_risk = (strata == stratum) & (entry < when) & (when <= time) & (weights > 0)
        tied = at_risk & seen & (time == when)
        risks = weights * np.exp(np.where(at_risk, eta - eta[at_risk].max(), -np.inf))
        for k in range(count := tied.sum()):
            parts = risks * (1 - tied * k / count * (ties == "efron"))
            slopes = slopes - weights[tied].mean() * parts / parts.sum()
    return slopes


def glm_slopes(eta, y, family, link, *, weights, shape):
    """The same for a generalized linear model: (y - mu) mu' / V."""
    if link in (None, "logit") and family == "binomial":
        return weights * (y - special.expit(eta))
    mu, slope = {
        "probit": lambda: (stats.norm.cdf(eta), stats.norm.pdf(eta)),
        "cloglog": lambda: (-np.expm1(-np.exp(eta)), np.exp(eta - np.exp(eta))),
        "log": lambda: (np.exp(eta), np.exp(eta)),
        "inverse": lambda: (1 / eta, -1 / eta**2),
        "identity": lambda: (eta, 1),
    }[link or {"gaussian": "identity", "gamma": "inverse"}.get(family, "log")]()
    variance = {"binomial": mu * (1 - mu), "gaussian": 1, "gamma": mu**2}.get(
        family, mu + (shape or 0) * mu**2
    )
    return weights * (y - mu) * slope / np.maximum(variance, 1e-300)


def largest_violation(path, X, *, every=1, **given):
    """Over the path and all of its columns, as a part of lambda. `given` are the call's other arguments."""
    X = np.asarray(X.toarray() if hasattr(X, "toarray") else X, float)
    n, p = X.shape
    weights, ratio = given.get("weights", np.ones(n)), given.get("l1_ratio", 1.0)
    factors, groups = (
        np.array(given.get("penalty_factor", np.ones(p)), float),
        given.get("groups", np.arange(p)),
    )
    factors /= factors.mean()
    means = np.average(X, 0, weights)
    varies = np.ptp(X[weights > 0], axis=0) > 0
    scales = (
        np.sqrt(np.average((X - means) ** 2, 0, weights)) if given.get("standardize", True) else np.ones(p)
    )
    scales[~varies] = 1
    groups = np.unique(groups, return_inverse=True)[1]
    sizes, worst = np.bincount(groups, varies)[groups], 0.0

    def lengths(values):
        return np.sqrt(np.bincount(groups, values**2))[groups]

    for k in range(len(path.lambdas))[::-every]:
        lam, coef = path.lambdas[k], path.coef[k]
        assert not coef[~varies].any()
        eta = (X - means) @ coef + given.get("offset", 0)
        if "time" in given:
            options = {name: given[name] for name in ("ties", "entry", "strata") if name in given}
            slopes = cox_slopes(eta, given["time"], given["event"], weights=weights, **options)
        else:
            eta, family = eta + path.intercept[k] + means @ coef, given.get("family", "binomial")
            slopes = glm_slopes(
                eta, given["y"], family, given.get("link"), weights=weights, shape=path.dispersion
            )
        slopes, b = slopes / weights.sum(), coef * scales
        pull = slopes @ (X - means) / scales * varies - lam * (1 - ratio) * factors * b
        threshold, length = lam * ratio * factors * np.sqrt(sizes), lengths(b)
        inside = lengths(pull - threshold * b / np.where(length > 0, length, 1))
        violations = np.where(length > 0, inside, inside - threshold)
        worst = max(worst, violations.max() / lam, abs(slopes.sum()) / lam)
    return worst


def simulate(n, p, seed=0, *, correlation=0.2, ties=False):
    """Columns with a common factor, five of which matter; a Cox path's arguments; and the predictor."""
    random = np.random.default_rng([n, p, seed])
    X = np.sqrt(1 - correlation) * random.normal(size=(n, p)) + np.sqrt(correlation) * random.normal(
        size=(n, 1)
    )
    eta = X[:, :5] @ np.array([1, -0.8, 0.6, -0.5, 0.4])[:p]
    time = random.exponential(size=n) / np.exp(eta)
    return X, {"time": np.ceil(time * 5) if ties else time, "event": random.uniform(size=n) < 0.7}, eta
