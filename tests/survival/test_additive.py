"""Additive hazards fits against R, and against their formulas written out in full."""

from itertools import pairwise

import numpy as np
import pytest
from scipy import stats

import raphson as rp
import reference
from reference.simulation import simulate

Z = stats.norm.ppf(0.975)
OPTIONS = {
    "plain": {},
    "tied": {"tied": True, "weights": "integer"},
    "entry": {"entry": True, "weights": "fractional"},
    "all": {"entry": True, "tied": True, "weights": "fractional", "p": 11},
}


def cases_of(model):
    return [name for name in reference.expected("additive") if name.startswith(model)]


def arguments(name):
    return {key: value for key, value in reference.cases("additive")[name].items() if key != "model"}


def columns(case):
    """Entries and weights."""
    weights = case.get("weights", np.ones(len(case["time"])))
    return case.get("entry", 0 * weights), weights


@pytest.mark.parametrize("name", cases_of("aalen"))
def test_aalen_against_r(name):
    fit, wanted = rp.aalen(**arguments(name)), reference.expected("additive")[name]
    count = len(wanted["times"])
    reference.assert_close(fit.times[:count], wanted["times"], rtol=1e-11)
    reference.assert_close(fit.cumulative[:count], wanted["cumulative"], rtol=1e-9, atol=1e-11)
    reference.assert_close(fit.cumulative_se[:count], wanted["se"], rtol=1e-9, atol=1e-11)
    case = arguments(name)
    case["event"] = case["event"] & (case["time"] <= fit.times[count - 1])
    reference.assert_close(rp.aalen(**case).z, wanted["z"], rtol=1e-9)


@pytest.mark.parametrize("name", cases_of("lin_ying"))
def test_lin_ying_against_timereg(name):
    fit, wanted = rp.lin_ying(**arguments(name)), reference.expected("additive")[name]
    reference.assert_close(fit.coef, wanted["coef"])
    reference.assert_cov_close(fit.cov, wanted["cov"])
    reference.assert_close(
        fit.cumulative_hazard(np.zeros(3), wanted["times"] * (1 + 1e-10), extend=True)[0],
        wanted["baseline"],
        atol=1e-8,
    )


@pytest.mark.parametrize("name", OPTIONS)
def test_aalen_against_least_squares(name):
    case = simulate("squares", **OPTIONS[name])
    fit, (entry, weights) = rp.aalen(**case, robust=False), columns(case)
    X, time = np.column_stack([np.ones(150), case["X"]]), case["time"]
    jumps, covariances, full = [], [], np.isfinite(fit.cumulative).all(axis=1)
    for t in fit.times[full]:
        roots = np.sqrt(weights * ((entry < t) & (t <= time)))
        events = case["event"] & (time == t)
        each = np.linalg.pinv(roots[:, None] * X)[:, events] / roots[events]
        jumps.append(each @ weights[events])
        covariances.append(each * weights[events] @ each.T)
    cumulative, cov = np.cumsum(jumps, axis=0), np.cumsum(covariances, axis=0)
    np.testing.assert_allclose(fit.cumulative[full], cumulative, rtol=1e-7, atol=1e-10)
    np.testing.assert_allclose(fit.cumulative_se[full] ** 2, np.einsum("tjj->tj", cov), rtol=1e-7)
    np.testing.assert_allclose(
        fit.cumulative_hazard(case["X"], fit.times[full]), X @ cumulative.T, rtol=1e-7, atol=1e-9
    )
    for rows in slice(1), slice(None):
        lower, upper = fit.cumulative_hazard_interval(case["X"][rows], [fit.times[3], 0, fit.times[1]])
        wanted = np.maximum(X[rows] @ cumulative[3], 0) + Z * np.sqrt(
            np.sum(X[rows] @ cov[3] * X[rows], axis=1)
        )
        np.testing.assert_allclose(upper[:, 0], wanted, rtol=1e-7)
        np.testing.assert_array_equal([lower[:, 1], upper[:, 1]], 0)
    np.testing.assert_allclose((weights * fit.residuals()) @ X, 0, atol=1e-7)
    if fit.stopped_at is not None:
        assert np.linalg.matrix_rank(X[(entry < fit.stopped_at) & (fit.stopped_at <= time)]) < X.shape[1]


def lin_ying_pieces(case):
    """For each stretch between distinct times: its stratum, start and end, and who is at risk in it."""
    entry, weights = columns(case)
    strata = case.get("strata", np.zeros(len(entry)))
    edges = np.unique([entry, case["time"]])
    for stratum in np.unique(strata):
        for start, end in pairwise(edges):
            if (at_risk := weights * ((strata == stratum) & (entry < end) & (end <= case["time"]))).any():
                events = (at_risk > 0) & case["event"] & (case["time"] == end)
                yield stratum, start, end, at_risk, events, case["X"] - at_risk @ case["X"] / at_risk.sum()


@pytest.mark.parametrize("strata", [0, 12])
@pytest.mark.parametrize("name", OPTIONS)
def test_lin_ying_against_the_formula(name, strata):
    case = simulate("formula", strata=strata, **OPTIONS[name])
    fit, (_, weights), pieces = rp.lin_ying(**case, robust=False), columns(case), list(lin_ying_pieces(case))
    bread = np.linalg.inv(
        sum((end - start) * gaps.T * at_risk @ gaps for _, start, end, at_risk, _, gaps in pieces)
    )
    coef = bread @ sum((weights * events) @ gaps for *_, events, gaps in pieces)
    cov = bread @ sum(gaps.T * (weights * events) @ gaps for *_, events, gaps in pieces) @ bread
    np.testing.assert_allclose(fit.coef, coef, rtol=1e-9)
    reference.assert_cov_close(fit.cov, cov, rtol=1e-9)

    new = {"strata": case["strata"][0] if strata else None, "extend": True}
    for t in 0.01, 3.0, 7.77, 1e9:
        hazard = variance = 0.0
        slopes, pulls = 0 * coef, 0 * coef
        for stratum, start, end, at_risk, events, gaps in pieces:
            if stratum == (new["strata"] or 0):
                slopes += np.clip(t - start, 0, end - start) * gaps[0]
                shares = events * (end <= t) / at_risk.sum()
                hazard, variance, pulls = (
                    hazard + weights @ shares,
                    variance + weights @ shares**2,
                    pulls + (weights * shares) @ gaps,
                )
        hazard += slopes @ coef
        error = np.sqrt(variance + slopes @ cov @ slopes + 2 * slopes @ bread @ pulls)
        assert fit.cumulative_hazard(case["X"][0], t, **new)[0, 0] == pytest.approx(hazard, abs=1e-9)
        upper = fit.cumulative_hazard_interval(case["X"][0], t, **new)[1][0, 0]
        assert upper == pytest.approx(max(hazard, 0) + Z * error, abs=1e-9)
    np.testing.assert_allclose((weights * fit.residuals()) @ case["X"], 0, atol=1e-7)


def test_lin_ying_summaries_of_curves():
    case = simulate("summaries", tied=True)
    fit, X, grid = rp.lin_ying(**case), case["X"][:6], np.linspace(0, 20, 200_001)
    survival = fit.survival(X, grid)
    np.testing.assert_allclose(fit.restricted_mean(X, 20), survival.mean(axis=1) * 20, rtol=1e-4)
    crossed = np.where(survival.min(axis=1) <= 0.7, grid[(survival <= 0.7).argmax(axis=1)], np.nan)
    np.testing.assert_allclose(fit.quantile(X, 0.3)[crossed > 0, 0], crossed[crossed > 0], atol=2e-4)
    baseline = fit.baseline_hazard()
    np.testing.assert_allclose(
        baseline.cumulative_hazard, fit.cumulative_hazard(np.zeros(3), baseline.times)[0]
    )


def test_without_covariates_both_are_nelson_aalen():
    time, event = np.arange(1.0, 6), np.array([1, 0, 1, 1, 1])
    for model in rp.aalen, rp.lin_ying:
        fit = model(None, time, event)
        np.testing.assert_allclose(fit.cumulative_hazard(None, time)[0], np.cumsum(event / (6 - time)))
        assert "4 events" in fit.summary()


def test_aalen_bands_have_hall_and_wellners_constant():
    fit = rp.aalen(**simulate("bands"))
    for level, constant in (0.9, 1.1334), (0.95, 1.2731), (0.99, 1.5520):  # Klein and Moeschberger, table C.4
        upper = fit.cumulative_band(level, until=fit.times[40])[1]
        np.testing.assert_allclose(
            (upper - fit.cumulative)[40] / fit.cumulative_se[40], 2 * constant, rtol=1e-4
        )
        assert np.isnan(upper[41:]).all()


@pytest.mark.parametrize("model", [rp.aalen, rp.lin_ying])
def test_the_names_that_every_fit_has(model):
    fit = model([1.0, 0, 2, 1, 3, 0], [3, 5, 1, 4, 2, 6], [1, 1, 1, 0, 1, 0])
    for each in fit, fit.without_data():
        assert np.isnan([each.loglik, each.loglik_null, each.aic]).all()
        assert (each.n_iter, each.infinite) == (0, ())
