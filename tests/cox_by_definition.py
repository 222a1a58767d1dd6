"""The Cox partial likelihood from its definition, one risk set at a time. Slow, and safe at any scale."""

from types import SimpleNamespace

import numpy as np


def evaluate(X, time, event, beta, *, entry=None, strata=None, weights=None, offset=None, ties="efron"):
    """The log-likelihood, score, information and weighted score residuals at `beta`."""
    X = np.asarray(X, dtype=np.longdouble).reshape(len(time), -1)
    n, p = X.shape
    time, event = np.asarray(time), np.asarray(event, dtype=bool)
    entry = np.full(n, -np.inf) if entry is None else np.asarray(entry)
    strata = np.zeros(n) if strata is None else np.asarray(strata)
    weights = np.ones(n) if weights is None else np.asarray(weights, dtype=float)
    eta = X @ np.asarray(beta, dtype=np.longdouble) + (0 if offset is None else np.asarray(offset))
    loglik, information, residuals = 0, np.zeros((p, p), X.dtype), np.zeros_like(X)
    for stratum, t in set(zip(strata[event & (weights > 0)], time[event & (weights > 0)], strict=True)):
        rows = np.flatnonzero((strata == stratum) & (entry < t) & (time >= t) & (weights > 0))
        x, w, shifted = X[rows], weights[rows], eta[rows] - eta[rows].max()
        dying = event[rows] & (time[rows] == t)
        d = dying.sum()
        loglik += w[dying] @ shifted[dying]
        for k in range(d):
            risk = w * np.exp(shifted) * (1 - dying * (k / d if ties == "efron" else 0))
            share = risk / risk.sum()
            deviation = x - share @ x
            loglik -= w[dying].mean() * np.log(risk.sum())
            information += w[dying].mean() * (deviation.T * share) @ deviation
            residuals[rows] += (w * dying / d - w[dying].mean() * share)[:, None] * deviation
    return SimpleNamespace(
        loglik=float(loglik),
        score=residuals.sum(axis=0).astype(float),
        information=information.astype(float),
        residuals=residuals.astype(float),
    )


def assert_is_maximum(fit, X, time, event, **options):
    """The fit is within 1e-8 standard errors of the maximum, with the right likelihood and covariance."""
    assert fit.success, fit.message
    exact = evaluate(X, time, event, fit.coef, **options)
    scale = np.sqrt(np.diag(exact.information))
    cov = np.linalg.inv(exact.information / np.outer(scale, scale)) / np.outer(scale, scale)
    se = np.sqrt(np.diag(cov))
    np.testing.assert_allclose(cov @ exact.score / se, 0, atol=1e-8)
    np.testing.assert_allclose(fit.loglik, exact.loglik, rtol=1e-10)
    naive_se = np.sqrt(np.diag(fit.naive_cov))
    np.testing.assert_allclose(naive_se, se, rtol=1e-8)
    np.testing.assert_allclose(
        fit.naive_cov / np.outer(naive_se, naive_se), cov / np.outer(se, se), atol=1e-8
    )
    if fit.robust:
        dfbeta = exact.residuals @ cov / se
        np.testing.assert_allclose(fit.cov / np.outer(se, se), dfbeta.T @ dfbeta, rtol=1e-7, atol=1e-7)


def simulate(seed, n, p, *, times=None, entry=False, strata=0, weights=False, offset=False):
    """Arguments of `cox` for data from the model. `times` is a number of distinct times."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p))
    time = rng.exponential(np.exp(-X @ rng.normal(size=p) / np.sqrt(max(p, 1))))
    if times:
        time = np.ceil(np.argsort(np.argsort(time)) * times / n + 1e-9)
    case = {"X": X, "time": time, "event": rng.random(n) < 0.7}
    if entry:
        case["entry"] = np.floor(time * rng.random(n)) if times else time * rng.random(n)
    if strata:
        case["strata"] = rng.integers(strata, size=n)
    if weights:
        case["weights"] = rng.uniform(0.2, 3, n)
    if offset:
        case["offset"] = rng.normal(size=n)
    return case


def shift_late_risks(case, shift):
    """The same likelihood, from rows that are cut at the median time, with `shift` added to the later ones.

    A shift of thousands is more than running sums can span, so it takes the evaluation to the tree.
    """
    cut = np.median(case["time"])
    early, late = np.flatnonzero(case["entry"] < cut), np.flatnonzero(case["time"] > cut)
    row = np.concatenate([early, late])
    is_late = np.arange(len(row)) >= len(early)
    split = {key: value[row] for key, value in case.items()}
    split["event"] &= is_late | (split["time"] <= cut)
    split["entry"][is_late] = split["entry"][is_late].clip(min=cut)
    split["time"][~is_late] = split["time"][~is_late].clip(max=cut)
    return split | {"offset": shift * is_late}, row
