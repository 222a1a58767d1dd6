"""Inputs of the kinds that break curve fitters."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import raphson as rp
from fitting.curves import (
    LINE_PARAMS,
    LINE_SE,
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

METHODS = pytest.mark.parametrize("method", ["lm", "gauss-newton"])
DECAY = rp.curve_fit(decay, X, Y, START, jac=decay_jacobian, xtol=1e-13)


@METHODS
@pytest.mark.parametrize("start", [0, 1e-9, -1e-30, 1e-300, 1e12])
def test_tiny_zero_or_huge_start(start, method):
    found = rp.least_squares(lambda p: p - 3, start, method=method)
    assert found.success
    assert found.x == pytest.approx(3, rel=1e-12)


@METHODS
@pytest.mark.parametrize("start", [(0, 0), (1e-9, 1e-9), (1e-20, 5), (1e8, -1e8)])
def test_line_from_any_start(start, method):
    fit = rp.curve_fit(line, LINE_X, LINE_Y, start, method=method)
    assert_allclose(fit.params, LINE_PARAMS, rtol=1e-8)
    assert_allclose(fit.se, LINE_SE, rtol=1e-6)


@METHODS
def test_start_on_a_bound(method):
    assert rp.least_squares(lambda p: p - 3, 0, bounds=(0, np.inf), method=method).x == pytest.approx(3)
    fit = rp.curve_fit(line, LINE_X, LINE_Y, [0, 0], bounds=(0, np.inf), method=method)
    assert_allclose(fit.params, LINE_PARAMS, rtol=1e-8)


@pytest.mark.parametrize("options", [{}, {"jac": "3-point"}, {"geodesic": True}, {"method": "gauss-newton"}])
@pytest.mark.parametrize("upper", [[2, 1, 1], [5, 0.5 + 1e-12, 1], [1, 0.5, 0]])
def test_nothing_is_evaluated_outside_the_bounds(options, upper):
    lower = np.array([0, 0.5, 0])

    def guarded(x, *params):
        assert (lower <= params).all()
        assert (np.array(params) <= upper).all()
        return decay(x, *params)

    fit = rp.curve_fit(guarded, X, Y, START, bounds=(lower, upper), **options)
    pull = decay_jacobian(X, *fit.params).T @ fit.residuals
    assert (np.abs(np.clip(fit.params + pull, lower, upper) - fit.params) < 1e-7).all()
    fit.confint(method="profile"), fit.confidence_band()


def test_inactive_bounds_change_nothing():
    free, boxed = (rp.curve_fit(decay, X, Y, START, bounds=(-size, size)) for size in (np.inf, 100))
    assert_array_equal(free.params, boxed.params)
    assert_array_equal(free.cov, boxed.cov)


def test_equal_bounds_fix_a_parameter():
    fit = rp.curve_fit(line, LINE_X, LINE_Y, bounds=([-np.inf, 1], [np.inf, 1]))
    params, cov = linear_fit(LINE_X[:, None], LINE_Y - 1)
    assert_allclose(fit.params, [*params, 1], rtol=1e-9)
    assert_allclose(fit.cov, [[cov.item(), 0], [0, 0]], rtol=1e-6)


@pytest.mark.parametrize("unit", [1e-30, 1e-8, 1e6, 1e30])
def test_units_of_the_residuals(unit):
    found = rp.least_squares(lambda p: unit * np.array([10 * (p[1] - p[0] ** 2), 1 - p[0]]), [-1.2, 1])
    assert found.success
    assert_allclose(found.x, 1, rtol=1e-9)


def test_a_large_constant_residual():
    found = rp.least_squares(lambda p: [10 * (p[1] - p[0] ** 2), 1 - p[0], 1e5], [-1.2, 1])
    assert found.success
    assert_allclose(found.x, 1, rtol=1e-6)


@pytest.mark.parametrize("unit", [1e16, 1e-16])
@pytest.mark.parametrize("start", [2, 0])
def test_units_of_the_data(unit, start):
    fit = rp.curve_fit(line, LINE_X * unit, LINE_Y, [start / unit, 1])
    assert_allclose(fit.params * [unit, 1], LINE_PARAMS, rtol=1e-8)
    assert_allclose(fit.se * [unit, 1], LINE_SE, rtol=1e-6)


@pytest.mark.parametrize(("origin", "baseline"), [(1e4, 0), (1.6e9, 0), (0, 1e7)])
@pytest.mark.parametrize("residuals", [False, True])
def test_a_peak_far_from_the_origin(origin, baseline, residuals):
    def peak(x, a, mu, width, c):
        return a * np.exp(-0.5 * ((x - mu) / width) ** 2) + c

    x = np.arange(-40, 41) / 8
    y = peak(x, 3, 0.2, 1, 0.5) + np.random.default_rng(0).normal(0, 0.05, x.size)
    start, shift = np.array([2, 0.5, 1.5, 0]), np.array([0, origin, 0, baseline])
    plain = rp.curve_fit(peak, x, y, start)
    if residuals:
        fit = rp.least_squares(lambda p: peak(x + origin, *p) - (y + baseline), start + shift)
        assert fit.success
    else:
        fit = rp.curve_fit(peak, x + origin, y + baseline, start + shift)
    assert_allclose((fit.x if residuals else fit.params) - shift, plain.params, atol=1e-5)
    assert_allclose(fit.se, plain.se, rtol=1e-3)


@pytest.mark.parametrize("start", [(1, 1), (0, 0), (1, 1e-12)])
def test_an_estimate_of_zero(start):
    u = np.linspace(-1, 1, 20)
    fit = rp.curve_fit(lambda u, a, b: a + b * u**2, u, 1 + 0.001 * u**3, start)
    params, cov = linear_fit(np.column_stack([u**0, u**2]), 1 + 0.001 * u**3)
    assert_allclose(fit.params, params, atol=1e-10)
    assert_allclose(fit.se, np.sqrt(np.diag(cov)), rtol=1e-5)


@pytest.mark.parametrize("start", [(1, 1, 1), (0, 0, 0), (5, 1e-4, -3), (1e3, -1e3, 1)])
@pytest.mark.parametrize("options", [{}, {"linear_solver": "svd"}, {"method": "gauss-newton"}])
@pytest.mark.parametrize(
    ("model", "names"),
    [
        (lambda x, a, b, c: (a + b) * x + c, ("a", "b")),
        (lambda x, a, b, c: a * b * x + c, ("a", "b")),
        (lambda x, a, b, c: a * x + c, ("b",)),
    ],
)
def test_unidentified_parameters_are_named(model, names, start, options):
    fit = rp.curve_fit(model, LINE_X, LINE_Y, start, **options)
    assert fit.unidentified == names
    assert ", ".join(names) in fit.message
    assert_array_equal(np.isinf(fit.se), [name in names for name in "abc"])
    assert_allclose(fit.fitted, line(LINE_X, *LINE_PARAMS), rtol=1e-7)
    assert fit.se[2] == pytest.approx(LINE_SE[1], rel=1e-5)


def test_single_precision_data_and_start():
    x, y = np.float32(X), np.float32(Y)
    fit = rp.curve_fit(decay, x, y, np.float32(START))
    assert_array_equal(fit.params, rp.curve_fit(decay, np.float64(x), np.float64(y), START).params)


@pytest.mark.parametrize("jac", [None, decay_jacobian])
def test_single_precision_model(jac):
    fit = rp.curve_fit(lambda x, *p: decay(np.float32(x), *np.float32(p)), X, Y, START, jac=jac)
    assert_allclose(fit.params, DECAY.params, rtol=1e-4)
    assert_allclose(fit.se, DECAY.se, rtol=1e-3)


@pytest.mark.parametrize("blur", [np.float32, lambda f: np.round(f, 9), lambda f: np.round(f, 6)])
@pytest.mark.parametrize("weighted", [False, True])
def test_rounding_that_the_type_hides(blur, weighted):
    if weighted:
        fit = rp.curve_fit(lambda x, *p: blur(decay(x, *p)) * np.float64(1.1), X, 1.1 * Y, START, 1e-3)
        params = fit.params
    else:
        fit = rp.least_squares(lambda p: blur(decay(X, *p)) - Y, START)
        params = fit.x
    assert fit.success
    assert_allclose(params, DECAY.params, rtol=1e-4)
    assert_allclose(fit.se, DECAY.se, rtol=2e-3)


@METHODS
@pytest.mark.parametrize("outside", [np.nan, np.inf])
@pytest.mark.parametrize("loss", ["linear", "arctan", "huber"])
def test_steps_outside_the_domain(outside, method, loss):
    found = rp.least_squares(
        lambda p: np.where(p > 0, np.log(10 * p), outside), 0.9, method=method, loss=loss
    )
    assert found.success
    assert found.x == pytest.approx(0.1, rel=1e-9)


def test_the_last_step_of_an_idle_parameter_stays_in_the_domain():
    x = np.array([0, 1e-300, 4])
    fits = rp.curve_fit_many(rp.compile(decay), x, [[3, 0.685684, 0.513791]], [0.597, 0.771, 0.798])
    assert not fits.success[0] or np.isfinite(decay(x, *fits.params[0])).all()


def test_never_finite():
    with pytest.raises(ValueError, match=r"not finite .* at the start x0, in rows \[1\]"):
        rp.least_squares(lambda p: [p[0], np.nan], [1])
    with pytest.raises(ValueError, match=r"f is not finite at points \[0\] at the start"):
        rp.curve_fit(lambda x, a: a / x, LINE_X, LINE_Y)
    with pytest.raises(ValueError, match="Jacobian is not finite"):
        rp.curve_fit(line, LINE_X, LINE_Y, jac=lambda x, a, b: np.full((10, 2), np.nan))


@pytest.mark.parametrize(
    "residuals", [lambda p: 1 + np.exp(-p), lambda p: 1 / p, lambda p: np.exp(-p), lambda p: np.arctan(p) - 2]
)
def test_no_minimum(residuals):
    found = rp.least_squares(residuals, [1.0])
    assert not found.success
    assert found.status <= 0


def test_a_limit_at_infinity_is_no_fit():
    with pytest.raises(RuntimeError, match="Optimal parameters not found") as failure:
        rp.curve_fit(lambda x, v, k: v * x / (k**2 + x), X, X + 0.01 * X**2)
    assert failure.value.outcome != rp.Outcome.CONVERGED


def test_a_start_on_a_plateau_is_no_fit():
    with pytest.raises(rp.FitError, match="flat"):
        rp.curve_fit(lambda x, a, mu: a * np.exp(-((x - mu) ** 2)) * (mu > 100), X, Y, [1, 500])


def test_a_start_on_a_saddle_or_a_maximum():
    found = rp.least_squares(lambda p: [p[0] ** 2 - 1, p[1] - 2], [0, 1])
    assert found.success
    assert_allclose(np.abs(found.x), [1, 2], rtol=1e-8)
    found = rp.least_squares(lambda p: [p[0] ** 2 - 1, 0.1 * p[0]], [0], lambda p: [[2 * p[0]], [0.1]])
    assert found.success
    assert abs(found.x[0]) == pytest.approx(np.sqrt(0.995))


def test_a_wrong_jacobian_is_no_success():
    with pytest.raises(rp.FitError):
        rp.curve_fit(decay, X, Y, START, jac=lambda x, *p: -decay_jacobian(x, *p))


@pytest.mark.parametrize("geodesic", [False, True])
@pytest.mark.parametrize("solver", ["auto", "qr"])
def test_callbacks_that_reuse_edit_or_keep_arrays(geodesic, solver):
    shared, kept = np.empty((X.size, 4)), []

    def fill(p):
        shared[:, 0], shared[:, 1:] = decay(X, *p) - Y, decay_jacobian(X, *p)
        kept.append((p, p.copy()))
        return shared

    def edits(p):
        values = decay(X, *p) - Y
        p[:] = np.nan
        return values

    options = {"geodesic": geodesic, "linear_solver": solver}
    start = [0.1, 6, 0]
    plain = rp.least_squares(lambda p: decay(X, *p) - Y, start, lambda p: decay_jacobian(X, *p), **options)
    reusing = rp.least_squares(lambda p: fill(p)[:, 0], start, lambda p: fill(p)[:, 1:], **options)
    editing = rp.least_squares(edits, start, lambda p: decay_jacobian(X, *p), **options)
    for name in ("x", "fun", "jac", "cov"):
        assert_array_equal(reusing[name], plain[name])
        assert_array_equal(editing[name], plain[name])
    assert all((array == copy).all() for array, copy in kept)


def test_a_model_that_edits_its_predictors():
    def editing(x, a, k, c):
        x *= -k
        return a * np.exp(x) + c

    x = X.copy()
    fit = rp.curve_fit(editing, x, Y, START)
    assert_allclose(fit.params, DECAY.params, rtol=1e-8)
    assert_allclose(fit.fitted, DECAY.fitted, rtol=1e-8)
    assert_array_equal(x, X)


def test_a_callback_that_raises():
    error, calls = KeyError("mine"), iter(range(100))

    def model(x, a, b):
        if next(calls) == 4:
            raise error
        return line(x, a, b)

    with pytest.raises(KeyError) as raised:
        rp.curve_fit(model, LINE_X, LINE_Y)
    assert raised.value is error
    assert raised.traceback[-1].name == "model"


def test_wrong_shapes():
    with pytest.raises(
        ValueError, match=r"f must return an array of shape \(10,\), but returned shape \(9,\)"
    ):
        rp.curve_fit(lambda x, a: a * x[1:], LINE_X, LINE_Y)
    with pytest.raises(ValueError, match=r"jac must return an array of shape \(10, 2\)"):
        rp.curve_fit(line, LINE_X, LINE_Y, jac=lambda x, a, b: np.array([x, x**0]))
    with pytest.raises(ValueError, match="fun must return an array of shape"):
        rp.least_squares(lambda p: np.ones(2 if p[0] == 1 else 3), [1])
    with pytest.raises(TypeError, match="real numbers"):
        rp.curve_fit(lambda x, a: 1j * a * x, LINE_X, LINE_Y)


def test_a_model_that_fits():
    def profiled(x, k):
        return rp.curve_fit(line, np.exp(-k * x), Y).fitted

    assert rp.curve_fit(profiled, X, Y).params[0] == pytest.approx(DECAY["k"], rel=1e-6)


@pytest.mark.parametrize("origin", [1e6, 1e8, 1.6e9])
def test_a_line_against_calendar_time(origin):
    x = LINE_X + origin
    fit, found = rp.curve_fit(line, x, LINE_Y), rp.least_squares(lambda p: line(x, *p) - LINE_Y, [1, 1])
    assert found.success
    assert_allclose([fit.params[0], found.x[0]], LINE_PARAMS[0], 1e-3)
    assert_allclose([fit.se[0], found.se[0]], LINE_SE[0], 2e-2)


@pytest.mark.parametrize("make", [rp.compile, lambda f: f])
def test_predictors_as_records_or_of_several_shapes(make):
    records = np.array([(value,) for value in LINE_X], dtype=[("u", float)])
    assert_allclose(rp.curve_fit(make(lambda x, a, b: a * x["u"] + b), records, LINE_Y).params, LINE_PARAMS)
    fit = rp.curve_fit(make(lambda x, a, b: a * x[0] + b * x[1]), (LINE_X, 1.0), LINE_Y)
    assert_allclose(fit.params, LINE_PARAMS)
    assert_allclose(fit.predict(([0, 1], 1.0)), line(np.arange(2), *LINE_PARAMS))


def test_as_many_predictors_as_fits():
    fits = rp.curve_fit_many(lambda x, a, b: a * x[0] + b * x[1], np.array([LINE_X, LINE_X**0]), [LINE_Y] * 2)
    assert_allclose(fits.params, [LINE_PARAMS] * 2)


@pytest.mark.parametrize("box", [((0, 0), (10, 10)), [[0, 0], [5, 10]], [(0, 5), (0, 10)]])
def test_a_search_box_is_not_mistaken_for_fixed_parameters(box):
    assert_allclose(rp.multistart(lambda p: line(LINE_X, *p) - LINE_Y, box, 4).x, LINE_PARAMS)


def test_a_band_that_rounding_hides_is_not_narrow():
    assert np.isnan(rp.curve_fit(rp.compile(line), LINE_X + 1.6e9, LINE_Y).confidence_band()).all()


@pytest.mark.parametrize(
    ("model", "truth"),
    [
        (decay, (2.5, 1.3, 0.5)),
        (lambda x, a, tau, c: a * np.exp(-x / tau) + c, (2.5, 1.3, 0.5)),
        (lambda x, a, k, c: a * np.tanh(k * x) + c, (2.5, 0.7, 0.5)),
        (lambda x, a, k, m: a / (1 + np.exp(-k * (x - m))), (2.5, 2, 2)),
        (lambda x, a, m, s: a * np.exp(-0.5 * ((x - m) / s) ** 2), (2.5, 2, 1)),
    ],
)
@pytest.mark.parametrize(
    ("across", "up"), [(1e-9, 1e-12), (1e-3, 1e-12), (1e-3, 1e-6), (1e-12, 1), (1e9, 1), (1e-9, 1e-20)]
)
def test_a_start_in_far_units_fits_or_fails(model, truth, across, up):
    x = np.linspace(0, 5, 50)
    noise = 0.02 * np.random.default_rng(0).standard_normal(50)
    x, y, most = x * across, (model(x, *truth) + noise) * up, (noise @ noise) * up**2
    found = rp.least_squares(lambda p: model(x, *p) - y, np.ones(3))
    assert not found.success or (2 * found.cost <= most and not found.unidentified)
    for each in (model, rp.compile(model)):
        fits = rp.curve_fit_many(each, x, [y])
        assert not fits.success[0] or (fits.chi2[0] <= most and np.isfinite(fits.se).all())


def test_cancelling_terms_do_not_pass_for_a_zero_minimum():
    x, y = X * 1e-9, Y * 1e-20
    for start in np.random.default_rng(1).normal(1, 1e-13, (600, 3)):
        found = rp.least_squares(lambda p: p[0] * np.exp(-x / p[1]) + p[2] - y, start)
        assert not (found.success and found.unidentified)


def test_a_decay_that_starts_as_a_line_reaches_its_minimum():
    x, y, expected = X * 1e-3, Y * 1e-12, DECAY.params * [1e-12, 1e3, 1e-12]
    assert_allclose(rp.curve_fit(decay, x, y).params, expected, 1e-7)
    assert_allclose(rp.curve_fit_many(rp.compile(decay), x, [y]).params[0], expected, 1e-7)
    found = rp.least_squares(lambda p: decay(x, *p) - y, np.ones(3))  # which has no second start
    assert not found.success or np.allclose(found.x, expected, 1e-7, 0)
