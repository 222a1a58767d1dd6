"""Whatever the input, a fit is right, or says that it failed, or raises an error that names the cause."""

import re
import warnings

import numpy as np
import pytest

import raphson as rp
from aft_by_definition import by_definition
from cox_by_definition import evaluate
from generated_regressions import PER_ROW, generate, mistakes, tolerance
from one_by_one import single, take


def exact_loglik(rows, beta):
    """The discrete partial likelihood, from the sums over all subsets of each size."""
    n = len(rows["time"])
    time, event, strata = rows["time"], rows["event"], rows.get("strata", np.zeros(n))
    eta = rows["X"] @ beta.astype(np.longdouble) + rows.get("offset", 0)
    loglik = 0
    for stratum, t in set(zip(strata[event], time[event], strict=True)):
        at_risk = (strata == stratum) & (rows.get("entry", -np.inf) < t) & (time >= t)
        shifted, dying = eta[at_risk] - eta[at_risk].max(), (event & (time == t))[at_risk]
        logs = np.r_[0, np.full(dying.sum(), -np.inf, dtype=np.longdouble)]
        for value in shifted:
            logs[1:] = np.logaddexp(logs[1:], logs[:-1] + value)
        loglik += shifted[dying].sum() - logs[-1]
    return float(loglik)


def assert_is_stationary(fit, call, params, ridge, loglik, score, information):
    """The log-likelihood and errors are right, and Newton's step is negligible."""
    tol, kept = tolerance(call.options), np.flatnonzero(~np.isnan(params))
    information = (information + np.diag(ridge))[np.ix_(kept, kept)]
    scale = np.sqrt(np.diag(information))
    correlations = information / np.outer(scale, scale)
    least = np.linalg.eigvalsh(correlations).min(initial=1)
    assert least > -1e-12
    if least > 1e-9:  # otherwise the reference is lost to rounding
        inverse = np.linalg.inv(correlations)
        se = np.sqrt(np.diag(inverse)) / scale
        step = inverse @ ((score - ridge * params)[kept] / scale) / scale
        assert (np.abs(step) <= max(1e-6, 10 * tol) * (np.abs(params[kept]) + se)).all()
        np.testing.assert_allclose(np.sqrt(np.diag(fit.naive_cov)[kept]), se, rtol=max(1e-4, 1e3 * tol))
    weight = np.max(call.rows.get("weights", 1))
    assert fit.loglik == pytest.approx(loglik, rel=max(1e-7, tol), abs=1e-9 * weight)


def assert_beats_its_neighbours(fit, call, ridge, loglik):
    kept = np.flatnonzero(~np.isnan(fit.coef))
    coef, tol = np.nan_to_num(fit.coef), tolerance(call.options)
    assert fit.loglik == pytest.approx(loglik(coef), rel=max(1e-7, tol), abs=1e-7)
    best = loglik(coef) - ridge @ coef**2 / 2
    for j in kept if tol < 1e-6 else []:
        step = 1e-3 * np.nan_to_num(fit.naive_cov[j]) / np.sqrt(fit.naive_cov[j, j])
        for beta in coef + step, coef - step:
            assert loglik(beta) - ridge @ beta**2 / 2 <= best + 1e-12 * abs(best)


def check_cox(fit, call):
    rows = {name: values for name, values in call.rows.items() if name != "cluster"}
    rows["X"] = rows["X"] - np.median(rows["X"], axis=0)
    rows["offset"] = rows.get("offset", 0) - np.median(rows.get("offset", 0))
    ties, ridge = call.options.get("ties", "efron"), np.full(len(fit.coef), call.options.get("ridge", 0))

    def firth_loglik(beta):
        found, kept = evaluate(**rows, beta=beta, ties=ties), ~np.isnan(fit.coef)
        return found.loglik + np.linalg.slogdet(found.information[np.ix_(kept, kept)])[1] / 2

    if call.options.get("firth"):
        if ties != "exact" and not ridge.any():
            assert_beats_its_neighbours(fit, call, ridge, firth_loglik)
    elif ties == "exact":
        assert_beats_its_neighbours(fit, call, ridge, lambda beta: exact_loglik(rows, beta))
    else:
        found = evaluate(**rows, beta=np.nan_to_num(fit.coef), ties=ties)
        assert_is_stationary(fit, call, fit.coef, ridge, found.loglik, found.score, found.information)


def check_aft(fit, call):
    rows = take(call.rows, call.rows.get("weights", np.ones(len(call.rows["time"]))) > 0)
    rows.setdefault("upper", np.where(rows["event"], rows["time"], np.inf))
    if "strata" in rows:
        rows["strata"] = np.unique(rows["strata"], return_inverse=True)[1]
    ridge = np.zeros(len(fit.params))
    ridge[1 : len(fit.coef)] = call.options.get("ridge", 0)
    loglik, scores, information = by_definition(rows, fit.dist, np.nan_to_num(fit.params))
    assert_is_stationary(fit, call, fit.params, ridge, loglik, scores.sum(axis=0), information)


def check(seed):
    model, rows, options = call = generate(seed)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", rp.ConvergenceWarning)
        warnings.simplefilter("ignore", rp.CollinearityWarning)
        try:
            fit = rp.cox(**rows, **options) if model == "cox" else rp.aft(**rows, dist=model, **options)
        except ValueError as error:
            fit = str(error)
    if isinstance(fit, str):
        assert re.search("|".join([*PER_ROW, *options]), fit)
        return fit
    assert len(caught) == (not fit.success)
    if fit.success:
        estimated = ~np.isnan(fit.coef)
        assert len(fit.aliased) == np.count_nonzero(~estimated)
        assert np.isfinite([*fit.coef[estimated], fit.loglik]).all()
        assert not np.isnan(fit.se[estimated]).any()
        with np.errstate(all="ignore"):
            (check_cox if model == "cox" else check_aft)(fit, call)
    return fit


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_generated_calls(first):
    fits = [check(seed) for seed in range(first, first + 50)]
    assert sum(getattr(fit, "success", False) for fit in fits) > 10


@pytest.mark.parametrize("model", ["cox", "weibull"])
def test_a_mistake_is_named(model):
    for name, (_, rows, options) in mistakes(model):
        with pytest.raises((ValueError, TypeError), match=rf"\b{name}\b"):
            single(model, rows, **options)
