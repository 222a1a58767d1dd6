"""least_squares: its methods, its result, and native functions."""

import numba
import numpy as np
import pytest
from numba import types
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize

import raphson as rp
from fitting.curves import START, X, Y, decay, decay_jacobian
from fitting.standard import residual_function
from optimize.mgh import PROBLEMS


def residuals(p, y=Y):
    return decay(X, *p) - y


def jacobian(p, y=Y):
    return decay_jacobian(X, *p)


BEST = optimize.least_squares(residuals, START, jacobian, ftol=1e-15, xtol=1e-15, gtol=1e-15)

VARIANTS = [
    {},
    {"method": "gauss-newton"},
    {"method": "dogbox", "x_scale": 2},
    {"damping": "identity"},
    {"damping": "diagonal"},
    {"geodesic": True},
    {"update": "classic"},
    {"update": "classic", "damping": "identity", "geodesic": True},
    {"up": 2, "down": 3, "cutoff": True, "damping": "diagonal"},
    {"jac": "3-point"},
    {"diff_step": 1e-6},
    *({"linear_solver": solver} for solver in ("cholesky", "lu", "qr", "svd")),
]


@pytest.mark.parametrize("options", VARIANTS, ids=str)
def test_each_variant_finds_the_minimum(options):
    found = rp.least_squares(residuals, START, **options)
    assert found.success
    assert_allclose(found.x, BEST.x, rtol=1e-7)
    valley = rp.least_squares(lambda p: [10 * (p[1] - p[0] ** 2), 1 - p[0]], [-1.2, 1], **options)
    assert valley.success
    assert_allclose(valley.x, 1, rtol=1e-9)


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.name)
def test_standard_problems(problem):
    function = residual_function(problem)
    found = rp.least_squares(function, problem.start)
    assert found.success
    assert problem.is_solved(found.x)
    for start in problem.starts()[1:] if len(problem.start) <= 6 else []:
        found = rp.least_squares(function, start)
        with np.errstate(all="ignore"):
            assert not found.success or problem.is_solved(found.x) or problem.is_stationary(found.x)


@pytest.mark.parametrize("damping", ["identity", "diagonal"])
def test_the_classic_rule_takes_the_textbook_steps(damping):
    found = rp.least_squares(
        residuals, [1, 3, 0], jacobian, damping=damping, initial_damping=0.01, up=4, down=3, history=True
    )
    p, factor = np.array([1.0, 3, 0]), 0.01
    for reported in found.history.x[1:4]:
        normal = jacobian(p).T @ jacobian(p)
        diagonal = np.eye(3) if damping == "identity" else np.diag(np.diag(normal))
        while True:
            trial = p - np.linalg.solve(normal + factor * diagonal, jacobian(p).T @ residuals(p))
            if np.sum(residuals(trial) ** 2) < np.sum(residuals(p) ** 2):
                break
            factor *= 4
        p, factor = trial, factor / 3
        assert_allclose(reported, p, rtol=1e-9)
    assert found.nfev > found.njev  # so a step was rejected, and reused the Jacobian


def test_the_cutoff_ends_the_damping_of_a_linear_problem():
    found = rp.least_squares(lambda p: p - [3, 4], [0, 0], initial_damping=1, cutoff=True, history=True)
    assert_allclose(found.history.x[1:3], [[1.5, 2], [3, 4]], rtol=1e-7)


def test_geodesic_acceleration_shortens_a_curved_valley():
    def valley(p):
        return [1000 * (p[1] - p[0] ** 2), 1 - p[0]]

    plain, bent = (rp.least_squares(valley, [-3, 9], geodesic=geodesic) for geodesic in (False, True))
    assert bent.nit < plain.nit / 2


@pytest.mark.parametrize("seed", range(20))
def test_bounded_linear_problems_agree_with_an_active_set_solver(seed):
    random = np.random.default_rng(seed)
    design = random.normal(size=(15, 8)) + 2 * random.normal(size=(15, 1))
    y = 3 * random.normal(size=15)
    found = rp.least_squares(lambda p: design @ p - y, np.zeros(8), bounds=(0, 0.7))
    expected = optimize.lsq_linear(design, y, (0, 0.7), "bvls", tol=1e-14)
    assert found.success
    assert_allclose(found.x, expected.x, atol=1e-8)
    assert_array_equal(found.active_mask, expected.active_mask)
    assert found.optimality < 1e-6


@pytest.mark.parametrize("loss", ["linear", "soft_l1"])
def test_the_fields_are_scipys(loss):
    options = {"loss": loss, "f_scale": 0.05, "kwargs": {"y": 2 * Y}}
    found = rp.least_squares(residuals, START, jacobian, **options)
    expected = optimize.least_squares(
        residuals, START, jacobian, ftol=1e-15, xtol=1e-15, gtol=1e-15, **options
    )
    for name in expected.keys() - {"nfev", "njev", "status", "message"}:
        assert_allclose(found[name], expected[name], rtol=1e-5, atol=1e-6, err_msg=name)
    assert found.status > 0
    assert_array_equal(found.fun, residuals(found.x, 2 * Y))


def test_fewer_residuals_than_parameters():
    found = rp.least_squares(lambda p: p @ p - 1, [2, 1, 3])
    assert found.success
    assert found.cost < 1e-25
    assert found.unidentified == (0, 1, 2)


def test_limits_and_callbacks(capsys):
    limited = rp.least_squares(residuals, START, max_nfev=2)
    assert (limited.success, limited.status, limited.outcome) == (False, 0, rp.Outcome.MAX_EVALUATIONS)
    assert limited.nfev <= 2
    assert_array_equal(limited.fun, residuals(limited.x))

    def stop(intermediate_result):
        assert intermediate_result.cost == pytest.approx(np.sum(residuals(intermediate_result.x) ** 2) / 2)
        raise StopIteration

    stopped = rp.least_squares(residuals, START, callback=stop, verbose=2)
    assert (stopped.status, stopped.nit, stopped.success) == (-2, 1, False)
    assert len(capsys.readouterr().out.splitlines()) == 3


@pytest.mark.parametrize("option", ["xtol", "ftol", "gtol"])
def test_a_looser_tolerance_ends_sooner(option):
    loose, default = rp.least_squares(residuals, START, **{option: 1e-3}), rp.least_squares(residuals, START)
    assert loose.success
    assert loose.nit < default.nit
    assert_allclose(loose.x, BEST.x, rtol=1e-3)


def test_a_dense_problem_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="jac_sparsity"):
        rp.least_squares(lambda p: p - 1, np.zeros(100_000))


DOUBLES = types.CPointer(types.double)


def test_native_residuals():
    @numba.cfunc(types.void(types.intc, DOUBLES, DOUBLES, DOUBLES))
    def native(n, p, out, y):
        for i in range(X.size):
            out[i] = p[0] * np.exp(-p[1] * X[i]) + p[2] - y[i]

    @numba.cfunc(types.void(types.intc, DOUBLES, DOUBLES, DOUBLES))
    def slopes(n, p, out, y):
        for i in range(X.size):
            e = np.exp(-p[1] * X[i])
            out[n * i], out[n * i + 1], out[n * i + 2] = e, -p[0] * X[i] * e, 1

    for jac in (None, slopes, jacobian):
        found = rp.least_squares(native, START, jac, args=(Y,), n_residuals=X.size)
        assert_allclose(found.x, BEST.x, rtol=1e-7)
    with pytest.raises(ValueError, match="n_residuals"):
        rp.least_squares(native, START, args=(Y,))


def test_a_native_curve():
    @numba.cfunc(types.void(types.intc, DOUBLES, types.intc, DOUBLES, DOUBLES, types.voidptr))
    def native(m, x, n, p, out, data):
        for i in range(m):
            out[i] = p[0] * np.exp(-p[1] * x[i]) + p[2]

    fit, expected = (rp.curve_fit(model, X, Y, START) for model in (native, decay))
    assert fit.names == ("p0", "p1", "p2")
    assert_allclose(fit.confidence_band([1, 5]), expected.confidence_band([1, 5]), rtol=1e-7)
    with pytest.raises(ValueError, match="needs xdata of shape"):
        rp.curve_fit(native, X[1:], Y, START)
    with pytest.raises(ValueError, match="p0 is needed"):
        rp.curve_fit(native, X, Y)


@pytest.mark.parametrize("seed", range(20))
def test_a_zero_minimum_where_the_jacobian_is_singular(seed):
    def powell(x):
        a, b, c, d = x.reshape(-1, 4).T
        return np.concatenate([a + 10 * b, 5**0.5 * (c - d), (b - 2 * c) ** 2, 10**0.5 * (a - d) ** 2])

    found = rp.least_squares(
        powell, np.tile([3, -1, 0, 1], 3) * np.random.default_rng(seed).normal(1, 0.1, 12)
    )
    assert found.success
    assert_allclose(found.x, 0, atol=1e-7)


@pytest.mark.parametrize("unit", [1e9, 1e13])
def test_a_rate_that_starts_in_other_units_is_no_false_success(unit):
    t = np.linspace(0, 5, 50)
    y = 2.5 * np.exp(-1.3 * t) + 0.5
    found = rp.least_squares(lambda p: p[0] * np.exp(-p[1] * unit * t) + p[2] - y, [1, 1, 1])
    assert not found.success or found.cost < 1e-20


@pytest.mark.parametrize("pattern", [None, np.ones((X.size, 3))])
def test_a_callable_loss_sees_every_row(pattern):
    weights, y = np.linspace(1, 2, X.size), Y + 3 * (np.arange(X.size) % 10 == 5)

    def biweight(z):
        inside = np.maximum(1 - z, 0)
        return weights * np.array([(1 - inside**3) / 3, inside**2, -2 * inside])

    options = {"loss": biweight, "f_scale": 0.5, "args": (y,)}
    found = rp.least_squares(residuals, BEST.x, jac_sparsity=pattern, **options)
    expected = optimize.least_squares(
        residuals, BEST.x, jacobian, ftol=1e-15, xtol=1e-15, gtol=1e-15, **options
    )
    assert found.success
    assert_allclose([*found.x, found.cost], [*expected.x, expected.cost], 1e-6)
    with pytest.raises(ValueError, match=r"loss must return an array of shape \(3, 53\)"):
        rp.least_squares(residuals, START, loss=np.sqrt)


def test_a_wrong_jacobian_verifies_no_wrong_point():
    def wrong(p):
        return jacobian(p) * np.column_stack([np.ones_like(X), X, np.ones_like(X)])

    for y in decay(X, 2.5, 1.3, 0.5) + np.random.default_rng(0).normal(0, 0.05, (40, X.size)):
        found = rp.least_squares(lambda p, y=y: decay(X, *p) - y, [2, 1, 0], wrong)
        best = optimize.least_squares(lambda p, y=y: decay(X, *p) - y, found.x, ftol=1e-14)
        assert not found.success or found.cost < 1.001 * best.cost


def test_the_noise_is_reported_where_it_is_all_of_the_residuals():
    random, y = np.random.default_rng(0), decay(X, 2.5, 1.3, 0.5)
    found = [
        rp.least_squares(lambda p: decay(X, *p) - y + random.normal(0, 1e-7, X.size), [2, 1, 0])
        for _ in range(9)
    ]
    assert 0.3e-7 < np.median([each.noise for each in found]) < 4e-7
