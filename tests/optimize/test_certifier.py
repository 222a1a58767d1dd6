"""Noise, kinks, minima at infinity and the caller's own tolerances."""

import numpy as np
import pytest
import scipy.optimize
import scipy.special
import scipy.stats
from numpy.testing import assert_allclose
from scipy.special import expit

import raphson as rp
from optimize.mgh import rosen, rosen_gradient, rosen_hessian

methods = pytest.mark.parametrize("method", ["bfgs", "newton", "trust-exact", "nelder-mead"])
CENTRE = np.array([1.0, 2, 3])
STICK_X, STICK_Y = np.arange(1.0, 8), np.array([1, 2, 3, 4.6, 4, 4.1, 3.9])
# With the break at 4, the rest is linear.
STICK = [*np.polyfit(np.minimum(STICK_X, 4), STICK_Y, 1)[::-1], 4]
DOSES, RESPONSES = np.logspace(-9, -4.5, 10), np.array([-6.0, -5, -3, 5, 0, 8, 7, 12, 28, 52])


def stick(x, a, b, c):
    return a + b * np.minimum(x, c)


def recorded(function):
    """The function, and a list of the points at which it is called."""
    points = []
    return lambda p: points.append(p.copy()) or function(p), points


def nudged(values, seed):
    """The same but for the last bits, as another processor would round them."""
    return values * (1 + 4e-16 * np.random.default_rng(seed).integers(-2, 3, np.shape(values)))


@methods
@pytest.mark.parametrize("noise", [1e-12, 1e-9, 1e-6, 1e-3, 1e-1])
@pytest.mark.parametrize("start", [[3, 4, 1], [0, 0, 0]])
def test_a_noisy_bowl_is_minimised_as_far_as_its_noise_allows(method, noise, start):
    for seed in range(4):
        random = np.random.default_rng(seed)

        def fun(x, random=random):
            return np.sum((x - CENTRE) ** 2) + 1 + random.normal(0, noise)

        result = rp.minimize(fun, start, method=method)
        assert result.verified
        assert np.sum((result.x - CENTRE) ** 2) < 5 * noise
        if noise >= 1e-9:
            assert noise / 5 < result.noise < 5 * noise
            assert f"noise of about {result.noise:.1g}" in result.message


@pytest.mark.parametrize("noise", [1e-10, 1e-7, 1e-4])
def test_noisy_residuals(noise):
    random, t = np.random.default_rng(0), np.linspace(0, 4, 30)
    y = 3 * np.exp(-1.2 * t) + 0.02 * random.standard_normal(30)

    def residuals(p):
        return p[0] * np.exp(-p[1] * t) - y

    clean = scipy.optimize.least_squares(residuals, [2, 1], ftol=1e-14, xtol=1e-14, gtol=1e-14)
    found = rp.least_squares(lambda p: residuals(p) + random.normal(0, noise, 30), [2, 1])
    assert found.verified
    assert_allclose(found.x, clean.x, atol=1e-6 + 10 * noise)
    assert noise / 5 < found.noise < 5 * noise


def test_a_smooth_objective_has_no_noise():
    assert rp.minimize(rosen, [-1.2, 1]).noise == 0


@pytest.mark.parametrize("seed", range(6))
def test_a_minimum_on_a_kink(seed):
    y, start = nudged(STICK_Y, seed), nudged(np.array([0, 1, 3.5]), seed)
    residuals, points = recorded(lambda p: stick(STICK_X, *p) - y)
    found = rp.least_squares(residuals, start)
    assert found.verified
    assert_allclose(found.x, STICK, atol=1e-6)
    assert np.isfinite(found.se).all()
    assert len(points) < 150


@methods
@pytest.mark.parametrize("seed", range(3))
def test_a_slanting_kink(method, seed):
    start = np.random.default_rng(seed).normal(size=2)
    result = rp.minimize(lambda p: 3 * abs(p[0] - p[1] - 1) + (p[0] + p[1] - 3) ** 2, start, method=method)
    assert result.verified
    assert_allclose(result.x, [2, 1], atol=1e-4)


@pytest.mark.parametrize("exact", [False, True])
def test_least_absolute_deviations(exact):
    random = np.random.default_rng(0)
    X = np.column_stack([np.ones(25), random.normal(size=(25, 2))])
    y = X @ CENTRE + random.laplace(size=25)
    best = -scipy.optimize.linprog(-y, A_eq=X.T, b_eq=np.zeros(3), bounds=(-1, 1)).fun  # the dual problem
    jac = (lambda p: np.sign(X @ p - y) @ X) if exact else None
    result = rp.minimize(lambda p: np.abs(X @ p - y).sum(), np.ones(3), jac=jac)
    assert result.verified
    assert result.fun == pytest.approx(best, rel=1e-7)


@pytest.mark.parametrize("seed", range(4))
def test_least_squares_with_a_minimum_at_infinity(seed):
    def dose_response(p):
        return p[0] + (p[1] - p[0]) / (1 + (p[2] / DOSES) ** p[3]) - nudged(RESPONSES, seed)

    for residuals, start in (lambda p: [np.exp(-p[0]), 1], [1.0]), (dose_response, [-5, 60, 1e-5, 1]):
        assert (
            rp.least_squares(residuals, nudged(np.array(start), seed)).outcome == rp.Outcome.INFINITE_ESTIMATE
        )


@methods
@pytest.mark.parametrize("exact", [False, True])
def test_separated_data(method, exact):
    X = np.column_stack([np.ones(60), np.random.default_rng(1).normal(5, 2, 60)])
    signs = np.where(X[:, 1] > 5, 1, -1)
    jac = (lambda p: -(signs * expit(-signs * (X @ p))) @ X) if exact else None
    result = rp.minimize(lambda p: np.logaddexp(0, -signs * (X @ p)).sum(), [0, 0], method=method, jac=jac)
    assert result.outcome == rp.Outcome.INFINITE_ESTIMATE
    assert result.unidentified == (0, 1)


@methods
def test_a_redundancy_is_named(method):
    result = rp.minimize(lambda p: 1 + (p[0] + 2 * p[2] - 1) ** 2 + (p[1] - 2) ** 2, [3, 1, 2], method=method)
    assert result.verified
    assert result.unidentified == (0, 2)
    assert "x[0], x[2]" in result.message


@pytest.mark.parametrize("method", ["newton", "marquardt", "bfgs"])
@pytest.mark.parametrize("excess", [0, 1e-9, 1e-7, 1e-6])
def test_a_saddle_in_a_corner_of_the_bounds_is_left(method, excess):
    t = np.linspace(0, 4, 30)
    y = 1.2 * np.exp(-1.1 * t) + 0.1

    def fun(p):
        return np.sum((p[0] * np.exp(-p[1] * t) + p[2] - y) ** 2)

    result = rp.minimize(fun, [0, 0, y.mean() + excess], method=method, bounds=[(0, None)] * 3)
    assert result.verified
    assert_allclose(result.x, [1.2, 1.1, 0.1], rtol=1e-5)


def test_an_identified_fit_is_not_evaluated_far_from_its_result():
    random, t = np.random.default_rng(0), np.linspace(0.5, 8, 12)
    for _ in range(20):
        y = 3 * t / (2 + t) + 0.05 * random.standard_normal(12)
        residuals, points = recorded(lambda p, y=y: np.round(p[0] * t / (p[1] + t), 7) - y)
        found = rp.least_squares(residuals, [3, 2])
        assert found.verified
        assert np.abs(np.array(points) / found.x - 1).max() < 0.6


@pytest.mark.parametrize("method", ["bfgs", "lbfgs", "cg", "newton"])
@pytest.mark.parametrize("jac", [None, lambda p: -np.sin(p)])
@pytest.mark.parametrize("start", [0.01, 0.2, 0.7, 1.2])
def test_the_first_step_does_not_pass_over_the_nearest_minimum(method, jac, start):
    assert_allclose(rp.minimize(lambda p: np.cos(p[0]), start, method=method, jac=jac).x, np.pi, rtol=1e-7)


@pytest.mark.parametrize("seed", range(5))
def test_a_badly_scaled_convex_objective(seed):
    random = np.random.default_rng(seed)
    X = np.column_stack([np.ones(200), random.normal(size=200), random.normal(5e4, 1.5e4, 200)])
    y = random.poisson(np.exp(X @ [-0.5, 0.4, 2e-5]))
    with np.errstate(over="ignore"):
        result = rp.minimize(lambda p: np.sum(np.exp(X @ p) - y * (X @ p)), np.zeros(3))
    assert result.verified
    means = np.exp(X @ result.x)
    score = X.T @ (y - means)
    assert score @ np.linalg.solve(X.T * means @ X, score) < 1e-8


@pytest.mark.parametrize("method", ["BFGS", "L-BFGS-B", "CG", "Newton-CG", "trust-exact", "Nelder-Mead"])
def test_no_call_follows_the_callers_tolerance(method):
    events = []

    def noted(function):
        return lambda p: events.append("call") or function(p)

    derivatives = [noted(rosen_gradient), noted(rosen_hessian)]
    given = derivatives[: {"trust-exact": 2, "Nelder-Mead": 0}.get(method, 1)]
    result = rp.minimize(
        noted(rosen), [-1.2, 1], (), method, *given, tol=1e-6, callback=lambda p: events.append("iterate")
    )
    assert (result.success, result.status, result.verified) == (True, 0, False)
    assert events[-1] == "iterate"
    assert_allclose(result.x, 1, atol=1e-2)


@pytest.mark.parametrize("option", ["xtol", "ftol", "gtol"])
def test_no_call_follows_a_tolerance_of_least_squares(option):
    t = np.linspace(0, 4, 30)
    residuals, points = recorded(lambda p: p[0] * np.exp(-p[1] * t) - 1 / (1 + t))
    counts = []
    found = rp.least_squares(
        residuals, [2, 2], callback=lambda p: counts.append(len(points)), **{option: 1e-3}
    )
    assert (found.success, found.verified) == (True, False)
    assert counts[-1] == len(points)
    assert_allclose(found.fun, residuals(found.x), rtol=0)


def test_the_hessian_of_a_result():
    result = rp.minimize(rosen, [-1.2, 1], options={"return_hess": True})
    assert_allclose(result.hess, rosen_hessian(np.ones(2)), rtol=1e-4)


def test_a_stall_blames_derivatives_only_if_there_are_any():
    wrong = rp.minimize(rosen, [-1.2, 1], jac=lambda p: -rosen_gradient(p))
    assert wrong.outcome == rp.Outcome.STALLED
    assert "derivatives that you gave" in wrong.message


@pytest.mark.parametrize("unit", [1e2, 1e4])
@pytest.mark.parametrize("method", ["bfgs", "newton", "nelder-mead"])
def test_noise_that_hides_the_slope_at_a_start_in_the_wrong_units(method, unit):
    random = np.random.default_rng(0)

    def bowl(p):
        return np.sum((p / unit - [1, 2, 3]) ** 2)

    for start in (np.zeros(3), np.ones(3)):
        assert bowl(rp.minimize(lambda p: bowl(p) + random.normal(1, 0.1), start, method=method).x) < 0.5


def test_noisy_residuals_from_a_start_of_zeros():
    random, x = np.random.default_rng(0), np.arange(10.0)
    y = 2 * x + 1 + 0.1 * (-1) ** x
    line, cov = np.polyfit(x, y, 1, cov=True)
    for _ in range(5):
        found = rp.least_squares(lambda p: p[0] * x + p[1] - y + random.normal(0, 0.01, 10), [0, 0])
        assert found.verified
        assert (np.abs(found.x - line) < np.sqrt(np.diag(cov))).all()
        assert_allclose(found.se, np.sqrt(np.diag(cov)), rtol=0.4)


@pytest.mark.parametrize("unit", [1e-3, 1e-6])
def test_one_parameter_in_other_units_among_many(unit):
    units = np.append(unit, np.ones(299))
    result = rp.minimize(
        lambda p: (np.cosh(units * p - 1).sum(), units * np.sinh(units * p - 1)), np.zeros(300), jac=True
    )
    assert result.verified
    assert result.fun == pytest.approx(300, rel=1e-7)


@pytest.mark.parametrize("method", ["bfgs", "lbfgs", "newton", "trust-exact", "newton-cg", "nelder-mead"])
@pytest.mark.parametrize("seed", range(2))
def test_a_curved_valley_without_an_end(method, seed):
    y = nudged(RESPONSES, seed)

    def fun(p):
        return np.sum((p[0] + (p[1] - p[0]) / (1 + (p[2] / DOSES) ** p[3]) - y) ** 2)

    with np.errstate(all="ignore"):
        assert rp.minimize(fun, [-5, 60, 1e-5, 1], method=method).outcome == rp.Outcome.INFINITE_ESTIMATE


@methods
@pytest.mark.parametrize("noise", [1e-3, 0.1])
def test_noise_does_not_turn_an_asymptote_into_a_minimum(method, noise):
    random = np.random.default_rng(0)

    def fun(p):
        return 10 * np.exp(-p[0]) + (p[1] - 1) ** 2 + random.normal(0, noise)

    with np.errstate(over="ignore"):
        assert not any(rp.minimize(fun, [0, 0], method=method).success for _ in range(4))


@pytest.mark.parametrize("method", ["bfgs", "newton", "nelder-mead"])
@pytest.mark.parametrize("start", [0, 1])
def test_noise_with_parameters_in_very_different_units(method, start):
    random = np.random.default_rng(0)

    def bowl(p):
        return np.sum((p / [1e6, 1, 1e-3] - CENTRE) ** 2)

    for _ in range(3):
        result = rp.minimize(lambda p: bowl(p) + random.normal(1, 0.1), np.full(3, start), method=method)
        assert result.verified
        assert bowl(result.x) < 0.5


@pytest.mark.parametrize("method", ["bfgs", "newton"])
@pytest.mark.parametrize(("rows", "columns"), [(50, 2), (150, 4), (400, 3)])
def test_many_kinks_by_differences(method, rows, columns):
    random = np.random.default_rng(rows)
    X = np.column_stack([np.ones(rows), random.normal(size=(rows, columns - 1))])
    y = X @ random.normal(size=columns) + random.standard_t(4, rows)
    best = -scipy.optimize.linprog(-y, A_eq=X.T, b_eq=np.zeros(columns), bounds=(-1, 1)).fun
    result = rp.minimize(lambda p: np.abs(X @ p - y).sum(), np.zeros(columns), method=method)
    assert result.verified
    assert result.fun == pytest.approx(best, rel=1e-6)


@methods
def test_singular_minima(method):
    def powell(x):
        quartic = (x[1] - 2 * x[2]) ** 4 + 10 * (x[0] - x[3]) ** 4
        return (x[0] + 10 * x[1]) ** 2 + 5 * (x[2] - x[3]) ** 2 + quartic

    for fun, start, best in (powell, [3, -1, 0, 1], 0), (lambda p: np.sum((p - 1) ** 4), [0, 0, 0], 1):
        result = rp.minimize(fun, start, method=method)
        assert result.verified
        assert_allclose(result.x, best, atol=1e-4)
        assert result.nfev < 4000


@methods
def test_units_that_are_far_out_on_both_sides(method):
    result = rp.minimize(lambda p: (p[0] / 1e9 - 3) ** 2 + (p[1] * 1e9 - 2) ** 2, [1, 1], method=method)
    assert result.verified
    assert_allclose(result.x, [3e9, 2e-9], rtol=1e-6)


def test_an_arrhenius_law_by_minimize():
    random, kelvin = np.random.default_rng(0), np.linspace(290, 340, 8)
    for _ in range(10):
        y = 1e12 * np.exp(-9600 / kelvin) + random.normal(0, 0.005, 8)
        best = scipy.optimize.least_squares(
            lambda p, y=y: np.exp(p[0] - p[1] / kelvin) - y, [27.6, 9600], x_scale="jac", gtol=1e-14
        )
        result = rp.minimize(lambda p, y=y: np.sum((p[0] * np.exp(-p[1] / kelvin) - y) ** 2), [8e11, 9400])
        assert result.verified
        assert result.fun == pytest.approx(2 * best.cost, rel=1e-6)


def test_absorption_and_elimination_at_one_rate():
    """Where the two rates would best be complex, the minimum has them equal, and the formula is 0 / 0."""
    random, t = np.random.default_rng(0), np.array([0.25, 0.5, 1, 2, 4, 6, 8, 12, 24])
    y = 4 * np.exp(-0.35 * t) * np.sin(0.15 * t) / 0.15
    limit = scipy.optimize.least_squares(lambda p: p[0] * t * np.exp(-p[1] * t) - y, [4, 0.4], ftol=1e-14)
    for _ in range(6):
        found = rp.least_squares(
            lambda p: p[0] * p[1] / (p[1] - p[2]) * (np.exp(-p[2] * t) - np.exp(-p[1] * t)) - y,
            [10, 0.5, 0.3] * random.uniform(0.9, 1.1, 3),
        )
        assert found.verified
        assert found.cost == pytest.approx(limit.cost, rel=1e-6)


def test_many_columns_in_their_own_units_cost_few_calls():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(600, 300)), random.normal(size=600)
    units = 10 ** random.uniform(-1, 1, 300)

    def fun(p):
        misses = X @ (units * p) - y
        return misses @ misses / 2, units * (misses @ X)

    result = rp.minimize(fun, np.zeros(300), jac=True)
    assert result.verified
    assert_allclose(units * result.x, np.linalg.lstsq(X, y, rcond=None)[0], atol=1e-4)
    assert result.nfev < scipy.optimize.minimize(fun, np.zeros(300), jac=True, method="L-BFGS-B").nfev


@pytest.mark.parametrize("method", ["bfgs", "newton"])
@pytest.mark.parametrize("bound", [1e3, 1e9, 1e20])
def test_a_bound_ends_an_asymptote(method, bound):
    result = rp.minimize(
        lambda p: 1 + 1 / p[0] + (p[1] - 2) ** 2, [1, 1], method=method, bounds=[(0.1, bound), (None, None)]
    )
    assert result.verified
    assert result.fun == pytest.approx(1 + 1 / bound, abs=1e-10)


@pytest.mark.parametrize("method", ["bfgs", "lbfgs"])
@pytest.mark.parametrize("exact", [False, True])
def test_a_softmax_is_level_until_it_underflows(method, exact):
    F, means = np.array([[1, 1, 1], [1, 1, 0], [1, 0, 1], [1, 0, 0], [1, 0, 0]]), np.array([1, 0.3, 0.5])

    def fun(p):
        return np.log(np.exp(F @ p).sum()) - means @ p

    jac = (lambda p: np.exp(F @ p) @ F / np.exp(F @ p).sum() - means) if exact else None
    with np.errstate(all="ignore"):
        result = rp.minimize(fun, np.zeros(3), method=method, jac=jac)
    assert result.verified
    assert result.fun == pytest.approx(scipy.optimize.minimize(fun, np.zeros(3)).fun, rel=1e-8)


def test_a_start_beside_the_tip_of_a_cone():
    def ackley(x):
        radius, wave = np.sqrt(np.mean(x**2)), np.exp(np.mean(np.cos(2 * np.pi * x)))
        slopes = 4 * np.exp(-0.2 * radius) * x / radius + 2 * np.pi * wave * np.sin(2 * np.pi * x)
        return 20 + np.e - 20 * np.exp(-0.2 * radius) - wave, slopes / x.size

    for start in 1e-10 * np.random.default_rng(0).normal(0, 3, (20, 5)):
        with np.errstate(all="ignore"):
            assert rp.minimize(ackley, start, jac=True, bounds=[(-32, 32)] * 5).fun < 1e-8


@pytest.mark.parametrize("edge", [0.5, 0.97, 1, 1.01, 3])
def test_a_value_that_has_underflowed_is_no_minimum(edge):
    options = {"initial_simplex": [[0], [edge]]}
    result = rp.minimize(lambda p: np.exp(-p[0]), [0], method="nelder-mead", options=options)
    assert result.outcome == rp.Outcome.INFINITE_ESTIMATE


@pytest.mark.parametrize("method", ["bfgs", "newton", "nelder-mead", "sqp"])
def test_a_step_of_a_staircase_is_no_isolated_minimum(method):
    result = rp.minimize(lambda p: np.sum(np.round(p - 20) ** 2), [1.2, 0.3], method=method)
    assert not result.success or result.noise > 0


@pytest.mark.parametrize("method", ["newton", "nelder-mead"])
def test_no_method_drifts_along_a_softmax(method):
    F, means = np.array([[1, 1, 1], [1, 1, 0], [1, 0, 1], [1, 0, 0], [1, 0, 0]]), np.array([1, 0.3, 0.5])
    with np.errstate(all="ignore"):
        result = rp.minimize(lambda p: np.log(np.exp(F @ p).sum()) - means @ p, np.zeros(3), method=method)
    assert (result.verified, result.unidentified) == (True, (0,))
    assert abs(result.x[0]) < 10


def test_newton_by_values_stays_put_along_a_redundancy():
    random, x = np.random.default_rng(0), np.linspace(0, 4, 30)
    for start in random.uniform(0.5, 2, (10, 3)):
        y = 2 * x + 1 + 0.05 * random.standard_normal(30)
        result = rp.minimize(
            lambda p, y=y: np.sum(((p[0] + p[1]) * x + p[2] - y) ** 2), start, method="newton"
        )
        assert result.verified
        assert np.abs(result.x).max() < 30


@pytest.mark.parametrize("make", [rp.compile, lambda f: f])
def test_separated_data_in_a_formula_that_overflows(make):
    def logistic(data, a, b):
        return data[1] * (a + b * data[0]) - np.log1p(np.exp(a + b * data[0]))

    for x in np.random.default_rng(0).normal(size=(4, 60)):
        with pytest.warns(rp.ConvergenceWarning):
            assert (
                rp.mle(make(logistic), (x, 1.0 * (x > 0.3)), [0, 0]).outcome == rp.Outcome.INFINITE_ESTIMATE
            )


def test_a_compiled_softplus_has_no_curvature_far_out():
    for formula in lambda x, a: np.log1p(np.exp(a * x)), lambda x, a: np.log(1 + np.exp(a * x)):
        assert_allclose(
            rp.compile(formula).hessian(np.array([0.5, 500]), 1.0).ravel(),
            [expit(0.5) * expit(-0.5) / 4, 0],
            atol=1e-14,
        )


def laplace(x, centre, scale):
    return -np.log(scale) - np.abs(x - centre) / scale


@pytest.mark.parametrize("make", [rp.compile, lambda f: f])
@pytest.mark.parametrize("rows", [100, 101])
def test_the_errors_of_a_laplace_likelihood(make, rows):
    x = np.random.default_rng(rows).laplace(5, 2, rows)
    fit = rp.mle(make(laplace), x, [4, 3])
    assert_allclose(fit.se, fit.params[1] / np.sqrt(rows), rtol=0.2)


@pytest.mark.parametrize("rows", [10, 50, 1000])
def test_a_level_stretch_between_two_kinks(rows):
    for x in np.random.default_rng(0).laplace(5, 2, (8, rows)):
        fit, scale = rp.mle(laplace, x, [4, 3]), np.abs(x - np.median(x)).mean()
        assert fit.loglik == pytest.approx(laplace(x, np.median(x), scale).sum(), abs=1e-6)
        offsets = (x - fit.params[0]) / scale
        scores = np.array([np.sign(offsets), np.abs(offsets) - 1]) / scale
        assert_allclose(fit.se**2, np.linalg.inv(scores @ scores.T).diagonal(), rtol=0.2)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    ("residuals", "jac", "best"),
    [
        (lambda p: p**2 + 1, lambda p: np.diag(2 * p), [0]),
        (lambda p: np.cosh(p - [3, -1]), lambda p: np.diag(np.sinh(p - [3, -1])), [3, -1]),
        # Two circles that do not meet.
        (lambda p: [p @ p - 1, p @ p - 10 * p[0] + 24], lambda p: 2 * np.array([p, p - [5, 0]]), [2.5, 0]),
    ],
)
def test_a_minimum_where_the_jacobian_loses_rank(residuals, jac, best, exact):
    for start in np.random.default_rng(0).normal(0, 3, (5, len(best))):
        result = rp.least_squares(residuals, start, jac if exact else None)
        assert result.verified
        assert_allclose(result.x, best, atol=1e-5)
        assert rp.root(residuals, start, jac=jac if exact else None).outcome == rp.Outcome.INFEASIBLE


@pytest.mark.parametrize("method", ["bfgs", "newton"])
def test_no_success_on_the_side_of_a_noisy_well(method):
    def well(p):
        return -10 / (1 + np.sum((p - CENTRE[:2]) ** 2) / 100)

    random = np.random.default_rng(0)
    results = [
        rp.minimize(lambda p: well(p) + random.normal(0, 0.3), start, method=method)
        for start in random.normal(0, 14, (400, 2))
    ]
    heights = np.array([well(result.x) + 10 for result in results if result.success])
    assert len(heights) > 320
    assert np.mean(heights > 2) < 0.02
    assert heights.max() < 9  # the plain around it, where nothing rises


@pytest.mark.parametrize("method", ["newton", "nelder-mead"])
@pytest.mark.parametrize(
    "loss", [lambda z, y: np.log1p(np.exp(z)) - y * z, lambda z, y: np.log1p(np.exp((1 - 2 * y) * z))]
)
def test_separated_data_that_run_to_the_edge_of_overflow(method, loss):
    for u, v in np.random.default_rng(0).normal(size=(10, 2, 80)):
        with np.errstate(all="ignore"):
            result = rp.minimize(
                lambda p, u, v: loss(p[0] + p[1] * u + p[2] * v, u - v / 2 > 0.3).sum(),
                np.zeros(3),
                (u, v),
                method,
            )
        assert result.outcome in (rp.Outcome.INFINITE_ESTIMATE, rp.Outcome.SINGULAR)


def test_a_linear_parameter_changes_sign_at_once():
    x = np.linspace(0, 10, 25)
    iterates = []

    def residuals(p):
        return p[0] * np.sin(p[1] * x) + p[2] + 2 * np.sin(x / 2) + 1

    result = rp.least_squares(residuals, [3, 0.5, 3], callback=lambda p: iterates.append(p.copy()))
    assert_allclose(result.x, [-2, 0.5, -1])
    assert min(np.min(iterates[:2], axis=0)[[0, 2]]) < 0


@pytest.mark.parametrize("noise", [1e-6, 1e-4, 1e-2])
def test_the_errors_of_a_noisy_likelihood(noise):
    random, cov = np.random.default_rng(0), np.array([[1, 0.98], [0.98, 1]])
    information = np.linalg.inv(cov)

    def logpdf(zero, *p):
        return zero - (p - CENTRE[:2]) @ information @ (p - CENTRE[:2]) / 2 + random.normal(0, noise)

    assert_allclose(rp.mle(logpdf, np.zeros(1), [5, -3]).se, 1, rtol=0.1)


def test_noise_that_hides_the_curvature_leaves_no_errors():
    random = np.random.default_rng(0)
    fit = rp.mle(lambda zero, a: zero - np.hypot(1, a) + random.normal(0, 0.3), np.zeros(1), [20])
    assert np.isnan(fit.se).all()
    assert "no standard errors" in fit.message


@pytest.mark.parametrize("seed", range(6))
def test_a_break_among_calendar_years(seed):
    def bent(year, turn, level, before, after):
        return level + np.where(year < turn, before, after) * (year - turn)

    years = np.arange(1990.0, 2020)
    y = bent(years, 2005, 14, 0.02, 0.3) + 0.3 * np.random.default_rng(seed).standard_normal(30)
    centred = rp.curve_fit(bent, years - 2000, y, [5.3, 13, 0.1, 0.2])
    assert rp.curve_fit(bent, years, y, [2005.3, 13, 0.1, 0.2]).chi2 == pytest.approx(centred.chi2, rel=1e-6)


def test_a_step_that_overshoots_zero_stays_on_its_side():
    x = np.linspace(0.5, 8, 12)
    residuals, points = recorded(lambda p: p[0] * x / (p[1] + x) - 3 * x / (0.5 + x))
    assert_allclose(rp.least_squares(residuals, [4, 4]).x, [3, 0.5])
    assert np.min(points) > 0


@pytest.mark.parametrize("size", [1e6, 1e9, 1e11])
def test_equations_that_differ_in_a_late_digit_have_no_root(size):
    assert not rp.root(lambda x: [x.sum() - size, x.sum() - size - 1], [1, 1]).success
    assert not rp.root(lambda x: size * np.abs(x - 1) + 0.5, 3).success
    assert rp.root(lambda x: [x.sum() - size, x[0] - x[1] - 1], [1, 1]).success


def test_a_gtol_brings_no_other_test_with_it():
    result = rp.minimize(
        lambda p: 1e9 + rosen(p), [-1.2, 1], (), "L-BFGS-B", rosen_gradient, options={"gtol": 1e-4}
    )
    assert result.success
    assert np.abs(rosen_gradient(result.x)).max() <= 1e-4


def test_many_like_parameters_keep_their_common_units():
    def pairs(x):
        valley, distance = x[1::2] - x[::2] ** 2, 1 - x[::2]
        slopes = np.column_stack([-400 * x[::2] * valley - 2 * distance, 200 * valley])
        return 100 * valley @ valley + distance @ distance, slopes.ravel()

    starts = np.resize([-1.2, 1], 300) + 0.05 * np.random.default_rng(0).normal(size=(10, 300))
    ours, theirs = (
        sum(each.minimize(pairs, start, jac=True, method="L-BFGS-B").nfev for start in starts)
        for each in (rp, scipy.optimize)
    )
    assert ours < 2 * theirs


@pytest.mark.parametrize("method", ["bfgs", "newton", "nelder-mead"])
def test_two_decays_that_grow_to_cancel_are_no_minimum(method):
    """Together they tend to (a + b t) exp(-k t), which fits some draws of one decay better than any two."""
    t, random = np.linspace(0, 5, 30), np.random.default_rng(0)

    def squares(p, y):
        return np.sum((p[0] * np.exp(-p[1] * t) + p[2] * np.exp(-p[3] * t) - y) ** 2)

    outcomes = set()
    for _ in range(20):
        y = 3 * np.exp(-t) + 0.05 * random.normal(size=30)
        with np.errstate(all="ignore"):
            result = rp.minimize(squares, [1.8, 1.5, 1.2, 0.6] * random.uniform(0.75, 1.3, 4), (y,), method)
        outcomes.add(result.outcome)
        assert not result.success or np.abs(result.x[::2]).max() < 100
    assert rp.Outcome.INFINITE_ESTIMATE in outcomes


@pytest.mark.parametrize("method", ["bfgs", "newton", "nelder-mead"])
def test_degrees_of_freedom_that_run_into_the_rounding_of_log_gamma(method):
    """Tails that are lighter than normal have no likeliest Student's t."""

    def objective(p, y):
        centre, scale, df = p
        constant = scipy.special.gammaln((df + 1) / 2) - scipy.special.gammaln(df / 2) - np.log(df) / 2
        return -np.sum(constant - np.log(scale) - (df + 1) / 2 * np.log1p(((y - centre) / scale) ** 2 / df))

    draws = np.random.default_rng(0).normal(5, 2, (40, 100))
    for y in draws[scipy.stats.kurtosis(draws, axis=1) < -0.05]:
        bounds = [(None, None), (1e-6, None), (0.1, None)]
        assert not rp.minimize(objective, [5, 2, 5], (y,), method, bounds=bounds).success
