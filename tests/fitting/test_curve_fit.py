"""curve_fit: its conventions, its data and its statistics."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, stats

import raphson as rp
from fitting.curves import (
    LINE_COV,
    LINE_DESIGN,
    LINE_PARAMS,
    LINE_X,
    LINE_Y,
    START,
    X,
    Y,
    decay,
    decay_jacobian,
    line,
    linear_fit,
)

SIGMA = np.linspace(0.03, 0.1, X.size)
CORRELATED = np.outer(SIGMA, SIGMA) * 0.6 ** np.abs(np.subtract.outer(range(X.size), range(X.size)))
TIGHT = {"ftol": 1e-15, "xtol": 1e-15, "gtol": 1e-15}


@pytest.mark.parametrize("sigma", [None, 0.05, SIGMA, CORRELATED], ids=["none", "scalar", "vector", "matrix"])
@pytest.mark.parametrize("absolute", [False, True])
@pytest.mark.parametrize("jac", [None, decay_jacobian])
def test_agrees_with_scipy(sigma, absolute, jac):
    popt, pcov = rp.curve_fit(decay, X, Y, START, sigma, absolute, jac=jac)
    sigma = np.full(X.size, sigma) if isinstance(sigma, float) else sigma
    expected = optimize.curve_fit(decay, X, Y, START, sigma, absolute, jac=decay_jacobian, **TIGHT)
    assert_allclose(popt, expected[0], rtol=1e-7)
    assert_allclose(pcov, expected[1], rtol=1e-5)


@pytest.mark.parametrize("loss", ["huber", "soft_l1", "cauchy", "arctan"])
@pytest.mark.parametrize("sigma", [None, SIGMA * 20])
def test_robust_losses_agree_with_scipy(loss, sigma):
    y = Y + 3 * (np.arange(X.size) % 9 == 4)
    options = {"loss": loss, "f_scale": 0.1, "method": "trf"}
    fit = rp.curve_fit(decay, X, y, [2, 1, 0.4], sigma, **options)
    popt, pcov = optimize.curve_fit(decay, X, y, [2, 1, 0.4], sigma, jac=decay_jacobian, **options, **TIGHT)
    assert_allclose(fit.params, popt, rtol=1e-6)
    assert_allclose(fit.cov, pcov, rtol=1e-4)


def test_poisson_loss_maximises_the_likelihood():
    counts = np.random.default_rng(2).poisson(decay(X, 30, 1.3, 0.5))
    fit = rp.curve_fit(decay, X, counts, [10, 1, 1], loss="poisson")
    slopes = decay_jacobian(X, *fit.params)
    assert (counts == 0).any()
    assert_allclose(slopes.T @ (counts / fit.fitted - 1), 0, atol=1e-6)
    assert_allclose(fit.cov, np.linalg.inv(slopes.T @ (slopes / fit.fitted[:, None])), rtol=1e-5)
    assert fit.loglik == pytest.approx(stats.poisson.logpmf(counts, fit.fitted).sum())


@pytest.mark.parametrize(("rows", "size"), [(3, 1), (7, 3), (256, 7), (257, 8), (1000, 9), (600, 40)])
@pytest.mark.parametrize("solver", ["auto", "cholesky", "lu", "qr", "svd"])
def test_linear_models_of_each_size(rows, size, solver):
    random = np.random.default_rng(rows)
    design, y, sigma = random.normal(size=(size, rows)), random.normal(size=rows), random.uniform(1, 2, rows)
    fit = rp.curve_fit(
        lambda x, *p: np.array(p) @ x,
        design,
        y,
        np.ones(size),
        sigma,
        jac=lambda x, *p: x.T,
        linear_solver=solver,
    )
    params, cov = linear_fit(design.T, y, np.diag(sigma**2))
    assert_allclose(fit.params, params, atol=1e-12)
    assert_allclose(fit.cov, cov, atol=1e-12)


def test_an_ill_conditioned_polynomial():
    x = np.linspace(1, 2, 80)
    design = np.vander(x, 9)
    y = np.exp(x) + np.random.default_rng(0).normal(0, 1e-3, 80)
    fit = rp.curve_fit(lambda x, *p: design @ p, x, y, np.ones(9), jac=lambda x, *p: design)
    params, cov = linear_fit(design, y)
    assert_allclose(fit.params, params, rtol=1e-4)
    assert_allclose(fit.cov, cov, rtol=1e-4)


def test_the_result_unpacks_and_names():
    fit = rp.curve_fit(line, LINE_X, LINE_Y)
    assert fit.success
    assert fit.outcome is rp.Outcome.CONVERGED
    assert fit.names == ("a", "b")
    assert fit.named == {"a": fit["a"], "b": fit[0][1]}
    assert_allclose(fit[1], LINE_COV, rtol=1e-6)
    assert fit.corr[0, 1] == pytest.approx(LINE_COV[0, 1] / np.sqrt(LINE_COV[0, 0] * LINE_COV[1, 1]))
    popt, _, details, message, status = rp.curve_fit(line, LINE_X, LINE_Y, sigma=2, full_output=True)
    assert_allclose(details["fvec"], (line(LINE_X, *popt) - LINE_Y) / 2)
    assert "Converged" in message
    assert status in (1, 2, 3, 4)


def test_starts_and_fixed_parameters_by_name():
    expected = rp.curve_fit(lambda x, a, k: decay(x, a, k, 0.5), X, Y)
    for options in (
        {"p0": {"k": 1, "a": 2}, "fixed": {"c": 0.5}},
        {"p0": [1, 1, 0.5], "fixed": "c"},
        {"p0": [1, 1, 0.5], "fixed": [2]},
    ):
        fit = rp.curve_fit(decay, X, Y, **options)
        assert_allclose(fit.params, [*expected.params, 0.5], rtol=1e-8)
        assert_allclose(fit.se, [*expected.se, 0], rtol=1e-6)
        assert fit.dof == expected.dof
        assert "c is fixed" in fit.summary()
    assert rp.curve_fit(line, LINE_X, LINE_Y, [2, 1], fixed=["a", "b"]).chi2 == pytest.approx(0.1)


FORMS = {
    "list": list,
    "strided": lambda v: np.repeat(v, 2)[::2],
    "big-endian": lambda v: v.astype(">f8"),
    "series": pd.Series,
    "nullable": lambda v: pd.Series(v, dtype="Float64"),
    "masked": np.ma.array,
}


@pytest.mark.parametrize("form", FORMS)
def test_array_forms(form):
    fit = rp.curve_fit(decay, *map(FORMS[form], (X, Y, np.array(START), SIGMA)))
    assert_array_equal(fit.params, rp.curve_fit(decay, X, Y, START, SIGMA).params)


def test_several_predictors():
    u, v = np.meshgrid(np.arange(5.0), np.arange(4.0))
    z = 2 * u - v + np.random.default_rng(0).normal(0, 0.1, u.shape)
    expected, _ = linear_fit(np.column_stack([u.ravel(), v.ravel()]), z.ravel())
    columns = {0: u.ravel(), 1: v.ravel()}
    for x, y in [((u, v), z), ((u, v), z.ravel()), (columns, z.ravel()), (pd.DataFrame(columns), z.ravel())]:
        fit = rp.curve_fit(lambda x, a, b, *, y=y: np.reshape(a * x[0] + b * x[1], y.shape), x, y)
        assert_allclose(fit.params, expected, rtol=1e-8)
        assert fit.residuals.shape == fit.confidence_band()[0].shape == y.shape


def test_a_constant_model():
    fit = rp.curve_fit(lambda x, level: level, X, Y)
    assert_allclose([fit["level"], fit.se[0]], [Y.mean(), stats.sem(Y)], rtol=1e-7)
    assert fit.predict([1, 2]).shape == fit.confidence_band([1, 2])[0].shape == (2,)


@pytest.mark.parametrize("sigma", [SIGMA, CORRELATED], ids=["vector", "matrix"])
def test_omitting_missing_values(sigma):
    x, y, keep = X.copy(), np.ma.array(Y, mask=np.arange(X.size) == 7), ~np.isin(np.arange(X.size), [3, 7])
    x[3] = np.nan
    fit = rp.curve_fit(decay, x, y, START, sigma, nan_policy="omit")
    expected = rp.curve_fit(decay, X[keep], Y[keep], START, sigma[np.ix_(*[keep] * sigma.ndim)])
    assert_array_equal(fit.cov, expected.cov)
    assert "2 with NaN left out" in fit.summary()


def test_an_infinite_sigma_leaves_a_point_out():
    fit = rp.curve_fit(decay, X, Y, START, np.where(X == 0, np.inf, SIGMA))
    expected = rp.curve_fit(decay, X[1:], Y[1:], START, SIGMA[1:])
    assert_allclose(fit.cov, expected.cov, rtol=1e-6)
    assert fit.aic == pytest.approx(expected.aic)


def test_row_order_and_the_unit_of_sigma_do_not_matter():
    order = np.random.default_rng(0).permutation(X.size)
    fit, expected = (
        rp.curve_fit(decay, X[order], Y[order], START, 1e12 * SIGMA[order]),
        rp.curve_fit(decay, X, Y, START, SIGMA),
    )
    assert_allclose(fit.params, expected.params, rtol=1e-8)
    assert_allclose(fit.cov, expected.cov, rtol=1e-6)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"ydata": np.where(X == 0, np.nan, Y)}, ValueError, r"ydata must not .* positions \[0\]"),
        ({"xdata": np.where(X == 0, np.inf, X)}, ValueError, "xdata must not"),
        ({"ydata": []}, ValueError, "ydata is empty"),
        ({"ydata": ["a"] * 53}, TypeError, "ydata must be real"),
        ({"xdata": X[:2], "ydata": Y[:2]}, ValueError, "too few"),
        ({"xdata": pd.Series(X), "ydata": pd.Series(Y)[::-1]}, ValueError, "different indexes"),
        ({"sigma": 0 * SIGMA}, ValueError, "sigma must be positive"),
        ({"sigma": SIGMA[1:]}, ValueError, "sigma must be a number, or of shape"),
        ({"sigma": -CORRELATED}, ValueError, "positive definite"),
        ({"sigma": np.triu(CORRELATED)}, ValueError, "symmetric"),
        ({"p0": [1, np.nan, 1]}, ValueError, "p0 is not finite"),
        ({"p0": {"a": 1, "z": 1}}, ValueError, "no parameter 'z'"),
        ({"bounds": (2, 3)}, ValueError, r"p0\[0\] is 1.0, outside"),
        ({"bounds": [(0, 1)] * 3}, ValueError, r"\(lower, upper\)"),
        ({"fixed": ["z"]}, ValueError, "no parameter 'z'"),
        ({"f": lambda x, *p: x, "p0": None}, ValueError, "p0 is needed"),
        ({"f": 3}, TypeError, "f must be a callable"),
        ({"nan_policy": "propagate"}, ValueError, "nan_policy"),
        ({"loss": "poisson", "sigma": 1}, ValueError, "takes no sigma"),
        ({"loss": "l3"}, ValueError, "loss must be one of"),
        ({"jac": "5-point"}, ValueError, "jac must be one of"),
        ({"tr_solver": "best"}, ValueError, "tr_solver must be"),
        ({"diff_step": [1e-6, 1e-7, 1e-6]}, ValueError, "diff_step"),
        ({"worker": 2}, TypeError, "no option 'worker'"),
        ({"f": lambda x, a, k, c: np.abs(decay(x, a, k, c)), "jac": "cs"}, ValueError, "complex value"),
        ({"method": "gauss-newton", "up": 3}, ValueError, "no damping"),
        ({"maxfev": 5}, RuntimeError, "limit on evaluations"),
        ({"max_iter": 1}, RuntimeError, "limit on iterations"),
    ],
)
def test_errors(options, error, message):
    with pytest.raises(error, match=message):
        rp.curve_fit(**{"f": decay, "xdata": X, "ydata": Y, "p0": START} | options)


def test_no_degrees_of_freedom():
    with pytest.warns(rp.ConvergenceWarning, match="covariance"):
        fit = rp.curve_fit(line, [0, 1], [1, 3])
    assert_allclose(fit.params, [2, 1])
    assert np.isinf(fit.se).all()
    assert "inf" in fit.summary()


def test_intervals_and_bands_of_a_line_follow_the_algebra():
    fit, t = rp.curve_fit(line, LINE_X, LINE_Y), stats.t.ppf(0.95, 8)
    expected = LINE_PARAMS[:, None] + t * np.outer(np.sqrt(np.diag(LINE_COV)), [-1, 1])
    assert_allclose(fit.confint(0.9), expected, rtol=1e-7)
    assert_allclose(fit.confint(0.9, "profile"), expected, rtol=1e-7)
    new = np.array([[-3, 1], [4.5, 1], [np.nan, 1], [20, 1]])
    variance = np.einsum("ij,jk,ik->i", new, LINE_COV, new)
    noise = np.sum((LINE_Y - LINE_DESIGN @ LINE_PARAMS) ** 2) / 8
    assert fit.reduced_chi2 == pytest.approx(noise)
    for band, spread in [(fit.confidence_band, variance), (fit.prediction_band, variance + noise)]:
        assert_allclose(
            band(new[:, 0], 0.9), new @ LINE_PARAMS + np.outer([-t, t], np.sqrt(spread)), rtol=1e-7
        )


def test_a_prediction_band_needs_the_new_points_sigma():
    fit = rp.curve_fit(decay, X, Y, START, SIGMA, absolute_sigma=True)
    assert_allclose(fit.prediction_band(), fit.prediction_band(X, sigma=SIGMA))
    with pytest.raises(ValueError, match="needs their sigma"):
        fit.prediction_band([1.0])


def test_profile_limits_raise_the_refitted_cost_by_the_threshold():
    fit = rp.curve_fit(decay, X[::5], Y[::5], START)
    limits = fit.confint(method="profile")[1]
    for k in limits:  # with k held, the model is linear
        design = np.column_stack([np.exp(-k * X[::5]), np.ones(11)])
        rise = np.linalg.lstsq(design, Y[::5], rcond=None)[1][0] - fit.chi2
        assert rise / fit.reduced_chi2 == pytest.approx(stats.f.ppf(0.95, 1, 8), rel=1e-6)
    bounded = rp.curve_fit(decay, X[::5], Y[::5], START, bounds=(-9, [9, fit["k"] + 0.01, 9]))
    assert_allclose(bounded.confint(method="profile")[1], [limits[0], fit["k"] + 0.01], rtol=1e-6)


def test_an_open_profile_interval():
    x = np.arange(1.0, 7)
    fit = rp.curve_fit(lambda x, v, k: v * x / (k + x), x, [1.2, 1.7, 3.1, 3.6, 4.9, 5.3], [20, 20])
    assert (fit.confint(method="profile")[:, 1] == np.inf).all()


@pytest.mark.parametrize("absolute", [False, True])
def test_likelihood_and_criteria(absolute):
    fit = rp.curve_fit(decay, X, Y, START, CORRELATED, absolute)
    scale, count = (1, 3) if absolute else (fit.chi2 / X.size, 4)
    loglik = stats.multivariate_normal.logpdf(Y, fit.fitted, scale * CORRELATED)
    assert_allclose([fit.aic, fit.bic], np.array([2, np.log(X.size)]) * count - 2 * loglik)


def test_a_fit_does_not_change():
    x, y = X.copy(), Y.copy()
    fit = rp.curve_fit(decay, x, y, START)
    x[:], y[:], fit.params[:], fit[1][:] = 0, 0, 0, 0
    assert_array_equal(fit.residuals, rp.curve_fit(decay, X, Y, START).residuals)
    with pytest.raises(AttributeError):
        fit.params = 0
    assert copy.deepcopy(fit).predict(1.0) == fit.predict(1.0)


def test_pickles_as_plain_data():
    fit = rp.curve_fit(lambda x, a, k, c: decay(x, a, k, c), X, Y, START, SIGMA, bounds=(-9, 9))
    text = pickle.dumps(fit)
    assert text.count(b"raphson") == 1
    restored = pickle.loads(text)
    assert repr(restored) == repr(fit)
    assert_array_equal(restored.residuals, fit.residuals)
    with pytest.raises(ValueError, match="with_model"):
        restored.predict(X)
    assert_array_equal(restored.with_model(decay).confint(method="profile"), fit.confint(method="profile"))


def test_plot():
    import matplotlib.pyplot as plt

    fit = rp.curve_fit(decay, X, Y, START, SIGMA)
    ax = fit.plot()
    x, y = next(line for line in ax.lines if line.get_label() == "fit").get_data()
    assert_allclose(y, decay(x, *fit.params))
    assert_allclose(np.float64(ax.figure.axes[1].lines[0].get_ydata()), fit.residuals)
    several = rp.curve_fit(lambda x, a, b: a * x[0] + b * x[1], (X, X**2), Y).plot(residuals=False)
    assert several.get_xlabel() == "fitted value"
    plt.close("all")


def test_labelled_fits_share_a_plot_each_in_its_own_colour():
    import matplotlib.pyplot as plt

    ax = rp.curve_fit(decay, X, Y, START).plot(residuals=False, label="control")
    rp.curve_fit(decay, X, 2 * Y, START).plot(ax, residuals=False, label="treated")
    assert [text.get_text() for text in ax.get_legend().texts] == ["control", "treated"]
    first, its_points, second, other_points = (line.get_color() for line in ax.lines)
    assert first == its_points != second == other_points
    plt.close("all")


def test_the_estimates_convert_to_a_frame():
    fit = rp.curve_fit(decay, X, Y, START)
    assert tuple(fit.to_pandas().index) == fit.names
    assert_array_equal(fit.to_pandas(), np.column_stack([fit.params, fit.se, fit.confint()]))


@pytest.mark.parametrize("model", [decay, rp.compile(lambda x, a, k, c: decay(x, a, k, c))])
def test_a_pickle_keeps_a_compiled_or_importable_model(model):
    fit = rp.curve_fit(model, X, Y, START)
    restored = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(fit))))
    assert_array_equal(restored.confidence_band([0.5, 7]), fit.confidence_band([0.5, 7]))


def test_a_pickle_outlives_its_function(monkeypatch):
    fit = rp.curve_fit(decay, X, Y, START)
    text = pickle.dumps(fit)
    monkeypatch.setattr("fitting.curves.decay", lambda x, a, k, c: a * x)
    with pytest.raises(ValueError, match="no longer gives"):
        pickle.loads(text).predict(X)
    monkeypatch.delattr("fitting.curves.decay")
    restored = pickle.loads(text)
    assert repr(restored) == repr(fit)
    with pytest.raises(ValueError, match="cannot be imported"):
        restored.predict(X)
    assert restored.with_model(decay).predict(1.0) == fit.predict(1.0)


def test_a_state_without_a_model_opens():
    fit = rp.curve_fit(decay, X, Y, START)
    load, (kind, version, state) = fit.__reduce__()
    del state["model"]
    assert repr(load(kind, version, state)) == repr(fit)


@pytest.mark.parametrize(
    "options", [{"jac": "cs"}, {"tr_solver": "exact", "tr_options": {}}, {"diff_step": [1e-6] * 3}]
)
def test_scipys_rarer_options(options):
    wanted = rp.curve_fit(decay, X, Y, START, jac=decay_jacobian).params
    assert_allclose(rp.curve_fit(decay, X, Y, START, **options).params, wanted, 1e-6)
    assert_allclose(rp.curve_fit(rp.compile(decay), X, Y, START, **options).params, wanted, 1e-6)
    found = rp.least_squares(lambda p, x, y: decay(x, *p) - y, START, args=(X,), kwargs={"y": Y}, **options)
    assert_allclose(found.x, wanted, 1e-6)
    assert_allclose(found.jac, decay_jacobian(X, *found.x), 1e-13 if "jac" in options else 1e-4)


def test_full_output_has_the_factored_jacobian():
    params, _, details, _, _ = rp.curve_fit(decay, X, Y, START, SIGMA, full_output=True)
    slopes = (decay_jacobian(X, *params) / SIGMA[:, None])[:, details["ipvt"]]
    triangle = np.triu(details["fjac"].T[:3])
    assert details["fjac"].shape == (3, X.size)
    assert_allclose(triangle.T @ triangle, slopes.T @ slopes, 1e-7)
    assert_allclose(details["qtf"], 0, atol=1e-6)


@pytest.mark.parametrize(
    "model",
    [
        lambda x, a, b: a * x / x.std() + b,
        lambda x, a, b: a * x.shift(fill_value=0).to_numpy() + b,
        lambda x, a, b: a * x + b * x[3],
        lambda x, a, b: a * x + b,
    ],
)
def test_a_series_means_what_it_does_in_scipy(model):
    x = pd.Series(LINE_X, index=range(9, -1, -1))
    fit, (expected, _) = (each(model, x, LINE_Y, [0, 0]) for each in (rp.curve_fit, optimize.curve_fit))
    assert_allclose(fit.params, expected, 1e-6)
    assert_allclose(fit.predict(2 * x), model(2 * x, *expected), 1e-6)
    assert_allclose(
        pickle.loads(pickle.dumps(fit)).with_model(model).confidence_band(), fit.confidence_band()
    )


def test_a_model_that_edits_its_frame():
    def editing(frame, a, b):
        frame["u"] *= a
        return frame["u"] + b

    frame = pd.DataFrame({"u": LINE_X})
    fit = rp.curve_fit(editing, frame, LINE_Y, [2, 0])
    assert_allclose(fit.params, LINE_PARAMS)
    assert_allclose([fit.fitted, fit.predict(frame)], [LINE_DESIGN @ LINE_PARAMS] * 2)
    assert_array_equal(frame["u"], LINE_X)


def test_a_series_of_dates_and_a_model_for_arrays():
    days = pd.Series(pd.date_range("2020-01-01", periods=11))
    fit = rp.curve_fit(lambda t, a, b: a * (t.dt.day - 1) + b, days, [*LINE_Y, np.nan], nan_policy="omit")
    assert_allclose(fit.params, LINE_PARAMS)
    fit = rp.curve_fit(lambda x, a, b: x[:, None] ** [1, 0] @ [a, b], pd.Series(LINE_X), LINE_Y)
    assert_allclose(fit.params, LINE_PARAMS)


@pytest.mark.parametrize("model", [decay, rp.compile(decay)])
def test_a_callable_loss_is_like_a_named_one(model):
    def cauchy(z):
        return np.log1p(z), 1 / (1 + z), -1 / (1 + z) ** 2

    x = np.linspace(0, 4, 601)
    y = decay(x, 2.5, 1.3, 0.5) + 0.05 * np.random.default_rng(0).standard_t(2, x.size)
    fit, named = (
        rp.curve_fit(model, x, y, START, 1 + x, loss=loss, f_scale=0.05) for loss in (cauchy, "cauchy")
    )
    assert_allclose(fit.params, named.params, 1e-8)
    assert_allclose(fit.cov, named.cov, 1e-6)
    assert_allclose(fit.confint(method="profile"), named.confint(method="profile"), 1e-7)
    restored = pickle.loads(pickle.dumps(fit))
    assert "callable loss" in repr(restored)
    with pytest.raises(ValueError, match="callable loss"):
        restored.confint(method="profile")


def test_large_arrays_that_a_model_keeps_outlast_the_fit():
    x, kept = np.linspace(0, 4, 20_000), []

    def model(x, *params):
        grown = x.copy()
        grown.resize(x.size + 5, refcheck=False)
        kept.append((params, decay(x, *params), grown))
        return kept[-1][1]

    rp.curve_fit(model, x, decay(x, 2.5, 1.3, 0.5), START)
    rp.curve_fit(decay, x, -x, START, bounds=(-5, 5))
    for params, values, grown in kept:
        assert_array_equal(values, decay(x, *params))
        assert_array_equal(grown[:-5], x)


def test_an_array_that_a_model_keeps_is_whole_when_its_neighbours_go():
    x, kept = np.linspace(0, 4, 20_001), []

    def model(x, *params):
        kept.append((params, decay(x, *params)))
        return kept[-1][1]

    rp.curve_fit(model, x, decay(x, 2.5, 1.3, 0.5), START)
    del kept[::2]
    for params, values in kept:
        assert_array_equal(values, decay(x, *params))


def test_large_arrays_outlast_nested_and_broken_fits_on_threads():
    x, kept = np.linspace(0, 4, 20_000), []
    y = decay(x, 2.5, 1.3, 0.5)

    def model(x, *params):
        kept.append((params, decay(x, *params)))
        return rp.curve_fit(decay, x, y, START).params

    def fail(_):
        with pytest.raises(ValueError, match="shape"):
            rp.curve_fit(model, x, y, START)
        return x + 1

    with ThreadPoolExecutor(3) as pool:
        assert_array_equal(list(pool.map(fail, range(6))), [x + 1] * 6)
    assert len(kept) >= 6
    for params, values in kept:
        assert_array_equal(values, decay(x, *params))
