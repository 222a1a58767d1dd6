"""Every parametric family with every option, against its definition."""

import functools
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import raphson as rp
from families_by_definition import FAMILIES, law, simulate, slopes, terms

ROWS = {"data": simulate(1, cured=0.3), "upper": "upper", "entry": "entry", "weights": "w", "offset": "o"}
NEW = {
    "x": np.array([-1.0, 0.5]),
    "z": np.array([2.0, 4.5]),
    "group": np.array([0, 1]),
    "o": np.array([0.0, 0.1]),
}
TIMES = np.array([0.2, 1.0, 2.5, 9.0])
Z = stats.norm.isf(0.025)
CASES = [(family, kind) for family in FAMILIES for kind in ("plain", "everything")]
CASES += [
    (family, kind) for family in ("weibull", "spline_hazard") for kind in ("cure", "background", "strata")
]
CASES += [("piecewise", "strata"), ("gompertz", "strata"), ("gamma", "strata")]
each_case = pytest.mark.parametrize(("family", "kind"), CASES)


def arguments(family, kind):
    function, own = FAMILIES[family]
    extras = {"cure": "z"} if kind in ("everything", "cure") else {}
    extras |= {"background": "rate"} if kind in ("everything", "background") else {}
    extras |= {"strata": "group"} if kind == "strata" else {}
    if kind in ("everything", "strata") and function == "aft" and family != "exponential":
        extras["scale"] = "z"
    if kind in ("everything", "strata") and function == "royston_parmar":
        extras["varying"] = {"x": 1}
    data = ROWS["data"] if "cure" in extras else simulate(1)
    return getattr(rp, function), ROWS | own | extras | {"data": data}


@functools.cache
def fitted(family, kind):
    function, given = arguments(family, kind)
    fit = function("x", "time", **given)
    return fit, functools.partial(terms, family, fit, rows=given["data"], background="background" in given)


@each_case
def test_the_fit_is_the_maximum_of_the_definition(family, kind):
    fit, loglik = fitted(family, kind)
    se = np.sqrt(np.diag(fit.cov))
    assert fit.success
    assert fit.loglik == pytest.approx(loglik(fit.params).sum(), rel=1e-11)
    scores = slopes(loglik, fit.params, se)
    assert np.abs(scores.sum(axis=0) * se).max() < 1e-5
    assert_allclose(fit.residuals("score", weighted=True) * se, scores * se, atol=1e-6)
    # Along a column of the covariance, the curvature is that parameter's variance.
    for step in 1e-3 * fit.cov / se[:, None]:
        fall = 2 * fit.loglik - loglik(fit.params + step).sum() - loglik(fit.params - step).sum()
        assert fall == pytest.approx(1e-6, rel=1e-3)


@each_case
def test_curves_and_their_intervals_follow_from_the_definition(family, kind):
    fit = fitted(family, kind)[0]
    se = np.sqrt(np.diag(fit.cov))

    def check(value, interval, logarithm):
        gradient = slopes(logarithm, fit.params, se)
        half = Z * np.sqrt(np.einsum("...i,ij,...j", gradient, fit.cov, gradient))
        assert_allclose(
            [value, *interval], np.exp(logarithm(fit.params) + np.multiply.outer([0, -1, 1], half)), rtol=2e-6
        )

    def curves(params, times=TIMES[:3]):
        return law(family, fit, params, NEW, np.broadcast_to(times, (2, times.shape[-1])))

    at = TIMES[:3]
    check(
        fit.cumulative_hazard(NEW, at),
        fit.cumulative_hazard_interval(NEW, at),
        lambda p: np.log(-np.log(curves(p)[0])),
    )
    check(fit.hazard(NEW, at), fit.hazard_interval(NEW, at), lambda p: np.log(curves(p)[1] / curves(p)[0]))
    assert_allclose(curves(fit.params, fit.quantile(NEW, [0.1, 0.3]))[0], [[0.9, 0.7]] * 2, rtol=1e-9)

    nodes, weights = np.polynomial.legendre.leggauss(30)
    edges = np.unique([0, 0.01, 0.1, 0.5, 1, 2, 4, 9, *fit.knots.clip(max=9)])
    grid = (edges[:-1, None] + np.diff(edges)[:, None] * (nodes + 1) / 2).ravel()
    area = lambda p: curves(p, grid)[0] @ np.outer(np.diff(edges), weights / 2).ravel()  # noqa: E731
    gradient = slopes(area, fit.params, se)
    assert_allclose(fit.restricted_mean(NEW, 9), area(fit.params), rtol=1e-8)
    assert_allclose(
        fit.restricted_mean_se(NEW, 9), np.sqrt(np.sum(gradient @ fit.cov * gradient, 1)), rtol=1e-5
    )


@pytest.mark.parametrize(("family", "kind"), [case for case in CASES if case[1] != "plain"][::3])
def test_a_fit_survives_pickling_with_or_without_its_rows(family, kind):
    fit = fitted(family, kind)[0]
    for copy in pickle.loads(pickle.dumps(fit)), pickle.loads(pickle.dumps(fit.without_data())):
        assert repr(copy) == repr(fit)
        assert_allclose(copy.survival_interval(NEW, TIMES), fit.survival_interval(NEW, TIMES), rtol=0)
    assert_allclose(pickle.loads(pickle.dumps(fit)).residuals("dfbeta"), fit.residuals("dfbeta"), atol=1e-12)


@pytest.mark.parametrize(
    ("family", "kind"), [("weibull", "everything"), ("spline_odds", "strata"), ("piecewise", "plain")]
)
def test_the_bootstrap_groups_and_the_sandwich_repeat_single_fits(family, kind):
    function, given = arguments(family, kind)
    data, fit = given["data"], function("x", "time", **given)
    fixed = {"knots": fit.knots[1:-1], "boundary_knots": fit.knots[[0, -1]]} if "df" in given else {}

    def on(rows):
        return function("x", "time", **given | fixed | {"data": {k: v[rows] for k, v in data.items()}})

    replicates = fit.bootstrap(3, seed=1)
    assert_allclose(replicates.params[2], on(replicates.indices(2)).params, rtol=1e-6)
    halves = np.arange(400) % 2
    many = getattr(rp, f"{function.__name__}_many")("x", "time", by=halves, **given)
    assert many.parameter_names == fit.parameter_names
    assert_allclose(many.params[1], on(halves == 1).params, rtol=1e-6)
    assert_allclose(many.cov[1], on(halves == 1).cov, rtol=1e-5, atol=1e-10)
    assert pickle.loads(pickle.dumps(many)).to_pandas().equals(many.to_pandas())

    clusters = np.arange(400) // 4
    totals = fit.residuals("dfbeta").reshape(100, 4, -1).sum(axis=1)
    assert_allclose(
        function("x", "time", **given, cluster=clusters).cov, totals.T @ totals, rtol=1e-7, atol=1e-12
    )


@pytest.mark.parametrize(
    ("model", "options", "function", "own"),
    [
        ("royston_parmar", {"df": 2, "background": "rate"}, rp.royston_parmar, {}),
        ("gompertz", {}, rp.parametric_ph, {}),
        ("gamma", {}, rp.aft, {"dist": "gamma"}),
        ("weibull", {"cure": "z"}, rp.aft, {}),
    ],
)
def test_a_screen_repeats_single_fits(model, options, function, own):
    found = rp.screen(
        ["x", "group"], "time", covariates="z", model=model, model_options=options, tails="normal", **ROWS
    )
    null, fit = (function(X, "time", **ROWS, **options, **own) for X in ("z", "z + group"))
    assert_allclose(
        [found.coef[1], found.se[1], found.p[1]], [fit.coef[2], fit.se[2], fit.compare(null).p], rtol=1e-5
    )


def test_several_outcomes_share_a_model():
    data = simulate(2, cured=0.3, visits=False)
    times, events = np.column_stack([data["time"], data["time"] ** 1.3]), data["upper"] < np.inf
    many = rp.aft_many("x", times, events, data=data, cure="z", background="rate")
    assert_allclose(
        many.params[1], rp.aft("x", times[:, 1], events, data=data, cure="z", background="rate").params
    )
    with pytest.raises(ValueError, match="all outcomes share one model"):
        rp.royston_parmar_many("x", times, events, data=data)


def test_special_cases_agree_and_can_be_compared():
    given = ROWS | {"data": simulate(3), "offset": None}
    weibull, gamma = rp.aft("x", "time", **given), rp.aft("x", "time", **given, dist="gamma")
    for same in (
        rp.royston_parmar("x", "time", **given, df=1),
        rp.parametric_ph("x", "time", **given, baseline="weibull"),
    ):
        assert same.loglik == pytest.approx(weibull.loglik, rel=1e-12)
        assert same.loglik_null == pytest.approx(weibull.loglik_null, rel=1e-10)
        assert same.coef[1] == pytest.approx(weibull.proportional_hazards().beta[0])
        for method in "mean_interval", "median_interval":
            assert_allclose(getattr(same, method)(NEW), getattr(weibull, method)(NEW), rtol=1e-7)
        assert_allclose(
            same.restricted_mean_interval(NEW, 5, given=1),
            weibull.restricted_mean_interval(NEW, 5, given=1),
            rtol=1e-7,
        )
        assert_allclose(
            same.hazard_ratio_interval({"x": 1}, {"x": 0}, [1, 2])[0], np.exp(same.confint()[1, 0])
        )
    assert_allclose(gamma.mean(NEW), np.exp(gamma.predict(NEW)), rtol=1e-9)
    assert gamma.compare(rp.aft("x", "time", **given, dist="gengamma")).df == 1

    spline, varying = (rp.royston_parmar("x", "time", **given, df=3, varying=v) for v in (None, {"x": 2}))
    assert (spline.compare(weibull).df, spline.compare(varying).df) == (2, 2)
    assert varying.anova()["x"].df == varying.anova("wald")["x"].df == varying.lr_test.df == 3
    assert varying.anova()["x"].statistic == pytest.approx(varying.lr_test.statistic)
    with pytest.raises(ValueError, match="lacks some of the other's knots"):
        spline.compare(rp.royston_parmar("x", "time", **given, df=4))
    with pytest.raises(ValueError, match="edge of a cure model"):
        fitted("weibull", "cure")[0].compare(weibull)


@pytest.mark.parametrize(("family", "kind"), [("spline_hazard", "everything"), ("lognormal", "everything")])
def test_profile_limits_lie_on_the_likelihood(family, kind):
    from scipy.optimize import minimize

    fit, loglik = fitted(family, kind)
    limit = fit.confint(method="profile")[1, 1]
    others = np.delete(np.arange(len(fit.params)), 1)
    start = fit.params + (limit - fit.params[1]) * fit.cov[1] / fit.cov[1, 1]
    axes = np.insert(
        np.linalg.cholesky(np.linalg.inv(np.linalg.inv(fit.cov)[np.ix_(others, others)])), 1, 0, axis=0
    )
    best = minimize(lambda u: -loglik(start + axes @ u).sum(), np.zeros(len(others)), options={"gtol": 1e-3})
    assert 2 * (fit.loglik + best.fun) == pytest.approx(Z**2, rel=1e-4)


@pytest.mark.parametrize("family", ["weibull", "gompertz", "spline_hazard"])
def test_many_rows_give_one_result_on_any_threads(family):
    function, own = FAMILIES[family]
    data = simulate(4, 9000, cured=0.2, visits=False)
    one, two = (
        getattr(rp, function)("x", "time", upper="upper", data=data, cure=True, **own, threads=k)
        for k in (1, 2)
    )
    assert one.success
    assert np.array_equal(one.params, two.params)
    assert np.array_equal(one.cov, two.cov)
    rows = {key: data[key] for key in ("x", "z", "group", "time", "upper", "rate")} | {
        "w": 1,
        "entry": np.zeros(9000),
    }
    se = np.sqrt(np.diag(one.cov))
    assert (
        np.abs(slopes(lambda p: terms(family, one, p, rows, False).sum(), one.params, se) * se).max() < 1e-4
    )
