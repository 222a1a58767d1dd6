"""The arguments of `aft`, and what its fit reports and predicts."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

import raphson as rp
from reference.intervals import inspected
from reference.simulation import simulate

DISTS = ("exponential", "weibull", "loglogistic", "lognormal", "gengamma")
CASE = simulate("fit", n=400, p=2)
TIMES = np.array([0.1, 4.0, 30.0])


def distribution(dist, params, x, stratum, offset):
    """SciPy's distribution for one row."""
    location = np.exp(params[0] + x @ params[1:3] + offset)
    if dist == "exponential":
        return stats.expon(scale=location)
    sigma, q = np.exp(params[3 + stratum]), params[-1]
    if dist == "gengamma":
        return stats.gengamma(q**-2, q / sigma, scale=location * (q * q) ** (sigma / q))
    if dist == "lognormal":
        return stats.lognorm(sigma, scale=location)
    return {"weibull": stats.weibull_min, "loglogistic": stats.fisk}[dist](1 / sigma, scale=location)


def delta_method(function, fit):
    steps = 1e-6 * np.eye(len(fit.params))
    jacobian = np.array([function(fit.params + h) - function(fit.params - h) for h in steps]).T / 2e-6
    return function(fit.params), np.sqrt(np.diag(jacobian @ fit.cov @ jacobian.T))


PREDICTIONS = {
    "cumulative_hazard": ([TIMES], lambda t: -t.logsf(TIMES)),
    "hazard": ([TIMES], lambda t: t.pdf(TIMES) / t.sf(TIMES)),
    "quantile": ([[0.01, 0.6]], lambda t: t.ppf([0.01, 0.6])),
    "median": ([], lambda t: [t.median()]),
    "mean": ([], lambda t: [t.mean()]),
}


@pytest.mark.parametrize("dist", DISTS)
def test_predictions_and_intervals(dist):
    stratified = dist != "exponential"
    fit = rp.aft(**simulate("fit", n=400, p=2, strata=2 * stratified, offset=True, clusters=50), dist=dist)
    x, new = CASE["X"][:2], {"offset": [0.1, -0.3], "strata": [0, 1] if stratified else None}
    assert_allclose(fit.predict(x, offset=new["offset"]), fit.coef[0] + x @ fit.coef[1:] + new["offset"])
    for name, (arguments, formula) in PREDICTIONS.items():
        value, se = delta_method(lambda p, f=formula: np.log(f(distribution(dist, p, x[1], 1, -0.3))), fit)
        assert_allclose(getattr(fit, name)(x, *arguments, **new)[1], np.exp(value), rtol=1e-10)
        ends = getattr(fit, name + "_interval")(x, *arguments, level=0.9, **new)
        for end, sign in zip(ends, (-1, 1), strict=True):
            assert_allclose(end[1], np.exp(value + sign * stats.norm.ppf(0.95) * se), rtol=1e-6)
    assert_allclose(fit.survival(x, TIMES, **new), np.exp(-fit.cumulative_hazard(x, TIMES, **new)))
    lower, upper = fit.survival_interval(x, TIMES, **new)
    assert_allclose(-np.log([upper, lower]), fit.cumulative_hazard_interval(x, TIMES, **new))


@pytest.mark.parametrize("dist", DISTS)
def test_predictions_at_the_ends(dist):
    fit, x = rp.aft(**CASE, dist=dist), CASE["X"][0]
    assert_array_equal(fit.survival(x, [0, np.inf]), [[1, 0]])
    assert_array_equal(fit.survival_interval(x, [0, np.inf]), [[[1, 0]]] * 2)
    assert_array_equal(fit.quantile(x, [0, 1]), [[0, np.inf]])
    assert not np.isnan(fit.hazard(x, [0, np.inf])).any()
    far = fit.cumulative_hazard(x, [1e-12, 1e30])
    assert ((far > 0) & (far < np.inf)).all()
    assert fit.survival(np.empty((0, 2)), TIMES).shape == (0, 3)
    with pytest.raises(ValueError, match="times must not be negative"):
        fit.survival(x, -1)
    with pytest.raises(ValueError, match="p must be between"):
        fit.quantile(x, 50)


def test_intervals_of_many_rows():
    fit, strata = rp.aft(**CASE, strata=np.arange(400) % 3), np.arange(400) % 3
    times = np.linspace(1, 9, 100)
    together = np.array(fit.hazard_interval(CASE["X"], times, strata=strata))
    assert_allclose(together[:, -2:], fit.hazard_interval(CASE["X"][-2:], times, strata=strata[-2:]))


def test_prediction_without_covariates():
    fit = rp.aft(None, CASE["time"], CASE["event"], strata=np.where(CASE["X"][:, 1], "a", "b"))
    wanted = np.exp(fit.coef[0]) * np.log(2) ** fit.scale
    assert_allclose(fit.median(None, strata=["b", "a"]), wanted[::-1])
    with pytest.raises(ValueError, match="strata"):
        fit.median(None)
    with pytest.raises(ValueError, match="'c'"):
        fit.median(None, strata="c")


def test_prediction_matches_columns_by_name():
    frame = pd.DataFrame(CASE["X"], columns=["dose", "arm"])
    fit = rp.aft(frame, CASE["time"], CASE["event"])
    assert fit.names == ("Intercept", "dose", "arm")
    assert_allclose(fit.survival(frame[["arm", "dose"]], TIMES), fit.survival(CASE["X"], TIMES))


@pytest.mark.parametrize("dist", ["weibull", "loglogistic"])
def test_proportional_forms(dist):
    fit = rp.aft(**CASE, strata=np.arange(400) % 2, dist=dist)
    form = fit.proportional_hazards(1) if dist == "weibull" else fit.proportional_odds(1)
    survival = fit.survival(CASE["X"][0], TIMES, strata=1)[0]
    power = form.lambda_ * TIMES**form.alpha * np.exp(CASE["X"][0] @ form.beta)
    assert_allclose(power, -np.log(survival) if dist == "weibull" else 1 / survival - 1)

    def transform(params):
        alpha = np.exp(-params[4])
        return np.r_[np.exp(-params[0] * alpha), alpha, -params[1:3] * alpha]

    assert_allclose([form.values, form.se], delta_method(transform, fit))
    with pytest.raises(ValueError, match="ratios are constant for"):
        fit.proportional_odds(1) if dist == "weibull" else fit.proportional_hazards(1)


@pytest.mark.parametrize("dist", DISTS)
def test_summary(dist):
    fit = rp.aft(**CASE, dist=dist)
    assert_allclose(fit.summary().to_pandas()["time ratio"], fit.time_ratios)
    assert ("Proportional hazards" in fit.summary()) == (dist in ("exponential", "weibull"))
    assert ("Proportional odds" in fit.summary()) == (dist == "loglogistic")
    assert ("\nshape  " in fit.summary()) == (dist == "gengamma") == (fit.shape is not None)
    assert ("characteristic life" in fit.summary()) == (dist == "weibull")
    assert f"BIC {fit.bic:.2f}" in fit.summary()._repr_html_()
    assert fit.wald_test.statistic == pytest.approx(
        fit.coef[1:] @ np.linalg.solve(fit.cov[1:3, 1:3], fit.coef[1:])
    )


def test_init():
    best = rp.aft(**CASE)
    assert_allclose(rp.aft(**CASE, init=[1, 2, 3, 4], max_iter=0).params, [1, 2, 3, 4])
    assert_allclose(rp.aft(**CASE, init={"x1": 3, "x0": 2, "Intercept": 1}, max_iter=0).coef, [1, 2, 3])
    assert_allclose(rp.aft(**CASE, init=0).params, best.params)
    assert rp.aft(**CASE, init=best.params).n_iter == 0


@pytest.mark.parametrize(
    "option",
    [
        {"dist": "gompertz"},
        {"init": [0, 0]},
        {"ridge": [1, 1, 1]},
        {"strata": CASE["event"], "dist": "exponential"},
    ],
    ids=lambda option: next(iter(option)),
)
def test_bad_option_is_named(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        rp.aft(**CASE, **option)


def test_too_many_strata():
    with pytest.raises(ValueError, match="at most 1,000"):
        rp.aft(None, np.arange(1, 2003), strata=np.arange(2002) // 2)


def test_pickle_is_whole_and_a_fit_does_not_change():
    case = inspected("pickle", simulate("pickle", strata=2, weights="fractional", entry=True))
    fit, x = rp.aft(**case, dist="gengamma", ridge=1.0), case["X"].copy()
    stored = pickle.dumps(fit)
    for values in case.values():
        values[...] = 0
    assert pickle.dumps(fit) == stored
    loaded = pickle.loads(stored)
    assert repr(loaded) == repr(fit)
    assert_array_equal(loaded.hazard_interval(x, TIMES, strata=1), fit.hazard_interval(x, TIMES, strata=1))
    assert_allclose(loaded.__reduce__()[1][2]["rows"]["x"], x, atol=1e-14)
    assert stored.count(b"raphson") == 1  # the loader's name, and no class
