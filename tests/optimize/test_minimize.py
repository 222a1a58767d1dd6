"""The methods, their options and their results."""

import pickle

import numpy as np
import pytest
import scipy.optimize
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse.linalg import aslinearoperator

import raphson as rp
from optimize.mgh import rosen, rosen_gradient, rosen_hessian
from optimize.test_traps import BOUNDED, METHODS, START, assert_found, every_method

ROSEN = {"fun": rosen, "x0": START, "jac": rosen_gradient, "hess": rosen_hessian}


def quadratic(size, seed=0):
    random = np.random.default_rng(seed)
    A, b = random.normal(size=(2 * size, size)), 3 * random.normal(size=2 * size)
    return A, b, lambda x: (np.sum((A @ x - b) ** 2) / 2, A.T @ (A @ x - b))


@every_method
@pytest.mark.parametrize("order", range(3))
def test_rosenbrock(method, order):
    result = rp.minimize(rosen, START, (), method.upper(), *[rosen_gradient, rosen_hessian][:order])
    assert_found(result, 1, rtol=1e-7)
    assert (result.status, result.outcome, result.method) == (0, rp.Outcome.CONVERGED, method)
    assert result.fun == rosen(result.x)
    assert_allclose(result.jac, rosen_gradient(result.x), atol=1e-6)


@every_method
def test_maximize_mirrors_minimize(method):
    low = rp.minimize(**ROSEN, method=method)
    negated = [lambda x, f=f: -f(x) for f in (rosen, rosen_gradient, rosen_hessian)]
    high = rp.maximize(negated[0], START, (), method, *negated[1:])
    assert_array_equal(high.x, low.x)
    for field in {"fun", "jac", "hess"} & set(low):
        assert_array_equal(high[field], -low[field])


@pytest.mark.parametrize("line_search", ["none", "halving", "armijo", "wolfe"])
@pytest.mark.parametrize("modification", ["shift", "gmw", "schnabel-eskow", "eigenvalue"])
@pytest.mark.parametrize("linear_solver", ["cholesky", "lu"])
def test_newton_from_an_indefinite_hessian(line_search, modification, linear_solver):
    start = np.array([0.1, 0.6, 0.9, 1.2, 1.5])
    assert np.linalg.eigvalsh(rosen_hessian(start))[0] < 0
    options = {"line_search": line_search, "modification": modification, "linear_solver": linear_solver}
    result = rp.minimize(**ROSEN | {"x0": start}, method="newton", options=options | {"history": True})
    assert result.success
    assert np.abs(rosen_gradient(result.x)).max() < 1e-5
    assert line_search == "none" or np.all(np.diff(result.history.fun) <= 1e-14)


def test_pure_newton_reports_the_saddle_it_finds():
    saddle = (lambda p: p[0] ** 2 - p[1] ** 2, [1, 0.5], (), "newton", lambda p: 2 * p * [1, -1])
    options = {"line_search": "none", "modification": "none"}
    result = rp.minimize(*saddle, lambda p: np.diag([2, -2]), options=options)
    assert (result.outcome, result.nit) == (rp.Outcome.SADDLE, 1)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("hard", [False, True])
def test_trust_region_step_is_the_models_minimum(seed, hard):
    random = np.random.default_rng(seed)
    basis = np.linalg.qr(random.normal(size=(6, 6)))[0]
    values, slopes = np.array([-2, -1, 0.5, 1, 2, 4]), 0.3 * random.normal(size=6)
    slopes[0] *= not hard
    H, g = basis * values @ basis.T, basis @ slopes
    model = (
        lambda x: g @ x + x @ H @ x / 2,
        np.zeros(6),
        (),
        "trust-exact",
        lambda x: g + H @ x,
        lambda x: H,
    )
    result = rp.minimize(*model, options={"initial_trust_radius": 2, "maxiter": 1})
    shifts = 2 + np.geomspace(1e-12, 10, 5000)[:, None]
    dual = np.max(-np.sum(slopes**2 / (values + shifts), axis=1) / 2 - 2 * shifts[:, 0])
    assert np.linalg.norm(result.x) <= 2.003
    assert 1.005 * dual <= result.fun <= 0.8 * dual


@pytest.mark.parametrize(("method", "options"), [*((m, None) for m in BOUNDED[:4]), ("lbfgs", {"maxcor": 8})])
@pytest.mark.parametrize("size", [3, 15, 60])
@pytest.mark.parametrize("seed", range(4))
def test_bounded_least_squares(method, options, size, seed):
    A, b, fused = quadratic(size, seed)
    expected = scipy.optimize.lsq_linear(A, b, (-0.2, 0.3), method="bvls", tol=1e-14).x
    result = rp.minimize(fused, np.ones(size), (), method, True, bounds=rp.Bounds(-0.2, 0.3), options=options)
    assert_found(result, expected, atol=2e-6)
    assert_array_equal(result.x == 0.3, np.isclose(expected, 0.3, rtol=1e-12))


@pytest.mark.parametrize("method", ["lbfgs", "newton-cg", "cg"])
def test_many_parameters(method):
    weights = np.linspace(1, 50, 30_000)
    fused = lambda x: (weights @ np.cosh(x - 1), weights * np.sinh(x - 1))  # noqa: E731
    result = rp.minimize(fused, np.zeros(30_000), method=method, jac=True)
    assert_found(result, 1, rtol=1e-5)
    assert result.nfev < 300


def test_hessian_products():
    result = rp.minimize(
        lambda x, k: k * rosen(x),
        np.resize(START, 30),
        args=2.0,
        jac=lambda x, k: k * rosen_gradient(x),
        hessp=lambda x, p, k: k * rosen_hessian(x) @ p,
    )
    assert (result.method, result.success) == ("newton-cg", True)
    assert np.abs(result.jac).max() < 1e-4
    assert result.nhev > result.njev


@pytest.mark.parametrize(
    ("fun", "expected"),
    [
        (lambda x: abs(x[0] - 1) + 2 * abs(x[1] + 2), [1, -2]),
        (lambda x: 5 * abs(x[1] - x[0] ** 2) + abs(1 - x[0]), [1, 1]),
        (lambda x: max(abs(x[0] - 3), abs(x[1])), [3, 0]),
        (lambda x: 7 + np.hypot(x[0] - 2, x[1] - 1), [2, 1]),
    ],
)
def test_nelder_mead_at_a_kink(fun, expected):
    assert_found(rp.minimize(fun, START, method="nelder-mead"), expected, atol=2e-5)


@every_method
@pytest.mark.parametrize("level", [1e-10, 1e-7, 1e-4])
def test_noise_gives_no_false_success(method, level):
    random = np.random.default_rng(0)
    result = rp.minimize(lambda x: rosen(x) + level * random.normal(), START, method=method)
    assert not result.success or rosen(result.x) < 300 * level


@every_method
@pytest.mark.parametrize("fun", [lambda x: np.sum(np.cosh(x) - 1), lambda x: np.sum(x * x - 2 * x + 1)])
def test_cancellation_in_the_value(method, fun):
    result = rp.minimize(fun, [0.3, -2], method=method)
    assert result.success
    assert result.fun < 1e-13


@every_method
@pytest.mark.parametrize("centre", [0, 2])
def test_singular_minimum(method, centre):
    result = rp.minimize(lambda x: (x[0] - centre) ** 4 + (x[1] - 1) ** 2, [1, 3], method=method)
    assert method == "steepest" or result.success
    assert_allclose(result.x, [centre, 1], atol=1e-2)


@every_method
@pytest.mark.parametrize("jac", [None, rosen_gradient])
def test_a_result_is_a_minimum_to_start_from(method, jac):
    for start in ([1, 1], rp.minimize(rosen, START).x):
        assert_found(rp.minimize(rosen, start, method=method, jac=jac), 1)


@pytest.mark.parametrize(
    ("option", "measure"),
    [
        ("gtol", lambda h: np.abs(h.jac).max(axis=1)[1:]),
        ("grtol", lambda h: np.abs(h.jac).max(axis=1)[1:] / np.abs(h.jac[0]).max()),
        ("fatol", lambda h: -np.diff(h.fun)),
        ("frtol", lambda h: -np.diff(h.fun) / h.fun[1:]),
        ("xatol", lambda h: np.abs(np.diff(h.x, axis=0)).max(axis=1)),
        ("xrtol", lambda h: (np.abs(np.diff(h.x, axis=0)) / (np.abs(h.x[1:]) + 0.1)).max(axis=1)),
    ],
)
@pytest.mark.parametrize("tolerance", [0.1, 1e-7])
def test_a_stopping_test_ends_the_solve_when_first_met(option, measure, tolerance):
    options = {option: tolerance, "history": True}
    result = rp.minimize(lambda x: 1 + rosen(x), START, jac=rosen_gradient, options=options)
    met = measure(result.history) <= tolerance
    assert met[-1]
    assert not met[:-1].any()
    assert (result.success, result.status, result.verified) == (True, 0, False)


@every_method
def test_limits(method):
    few = rp.minimize(**ROSEN, method=method, options={"maxiter": 3})
    assert (few.outcome, few.nit, few.success) == (rp.Outcome.MAX_ITERATIONS, 3, False)
    assert_array_equal(rp.minimize(**ROSEN, method=method, options={"maxiter": 0}).nit, 0)
    for limit in (1, 2, 15):
        cut = rp.minimize(rosen, START, method=method, options={"maxfev": limit})
        assert (cut.outcome, cut.nfev, cut.fun) == (rp.Outcome.MAX_EVALUATIONS, limit, rosen(cut.x))


@every_method
def test_callbacks_history_and_counts(method):
    seen, calls = [], []
    counted = {
        name: lambda x, name=name: calls.append(name) or ROSEN[name](x) for name in ("fun", "jac", "hess")
    }
    options = {"history": True, "return_all": True}
    result = rp.minimize(x0=[0.9, 0.9], method=method, callback=seen.append, options=options, **counted)
    assert [result.nfev, result.njev, result.nhev] == [calls.count(name) for name in counted]
    assert len(seen) == result.nit
    assert_array_equal(result.history.x, [[0.9, 0.9], *seen])
    assert_array_equal(result.allvecs[-1], result.x)
    assert_array_equal(result.history.fun, [rosen(x) for x in result.history.x])

    def stop(intermediate_result):
        if intermediate_result.fun < 3:
            raise StopIteration

    stopped = rp.minimize(**ROSEN, method=method, callback=stop)
    assert (stopped.outcome, stopped.status, stopped.success) == (rp.Outcome.STOPPED, 99, False)
    assert 0.1 < stopped.fun < 3


def test_result_prints_and_pickles(capsys):
    result = rp.minimize(**ROSEN, method="L-BFGS-B", options={"history": True, "disp": True})
    assert "outcome: CONVERGED" in capsys.readouterr().out
    assert repr(result.history).splitlines()[1].split()[:4] == ["0", "-1.2000", "1.0000", "24.200"]
    copy = pickle.loads(pickle.dumps(result))
    assert_array_equal(copy["x"], result.x)
    assert_array_equal(copy.history[-1].x, result.x)
    assert not hasattr(result, "missing")


def test_inverse_hessians():
    A, _, fused = quadratic(4)
    assert_allclose(rp.minimize(fused, np.ones(4), jac=True).hess_inv, np.linalg.inv(A.T @ A), atol=1e-6)
    for options in (None, {"maxcor": 30}):
        operator = rp.minimize(fused, np.ones(4), method="lbfgs", jac=True, options=options).hess_inv
        assert_allclose(operator.todense() @ operator.yk[-1], operator.sk[-1], rtol=1e-6)
        assert_allclose(operator @ A.T @ A, np.eye(4), atol=0.5)
    seeded = rp.minimize(fused, np.ones(4), jac=True, options={"hess_inv0": np.linalg.inv(A.T @ A)})
    assert seeded.nit <= 2


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("BFGS", {"gtol": 1e-5, "c1": 1e-3, "c2": 0.5, "eps": 1e-8, "disp": False, "norm": np.inf}),
        ("BFGS", {"gtol": 1e-14, "xrtol": 0, "finite_diff_rel_step": None}),
        ("L-BFGS-B", {"ftol": 1e-12, "gtol": 1e-8, "maxcor": 5, "maxls": 30, "maxfun": 1e4}),
        ("Nelder-Mead", {"xatol": 1e-4, "fatol": 1e-4, "adaptive": False, "initial_simplex": np.eye(3, 2)}),
        ("Newton-CG", {"xtol": 1e-8}),
        ("trust-exact", {"initial_trust_radius": 0.1, "max_trust_radius": 0.5, "eta": 0.15, "gtol": 1e-8}),
        ("marquardt", {"gamma": 10, "adaptive": True}),
    ],
)
def test_options(method, options):
    assert_found(rp.minimize(rosen, START, method=method, options=options), 1, rtol=1e-4)


@pytest.mark.parametrize("accuracy", [1e-3, 1e-6, 1e-12, 1e-14])
@pytest.mark.parametrize("jac", [None, "3-point", rosen_gradient])
def test_accuracy(accuracy, jac):
    result = rp.minimize(rosen, START, jac=jac, options={"accuracy": accuracy})
    assert_found(result, 1, rtol=accuracy + (1e-14 if callable(jac) else 1e-7))
    assert result.verified


def test_default_method():
    def chosen(size=2, **given):
        return rp.minimize(rosen, np.zeros(size), options={"maxiter": 0}, **given).method

    assert [chosen(), chosen(500), chosen(hess=rosen_hessian)] == ["bfgs", "lbfgs", "newton"]
    assert chosen(100, bounds=rp.Bounds(0, 1)) == "lbfgs"


@pytest.mark.parametrize("method", ["bfgs", "l-bfgs-b", "newton"])
def test_inside_scipy(method):
    seen = []
    fused = lambda x, k: (k * rosen(x), k * rosen_gradient(x))  # noqa: E731
    given = {"bounds": scipy.optimize.Bounds(-2, 0.5), "tol": 1e-9, "options": {"maxiter": 200}}
    result = scipy.optimize.minimize(
        fused, START, (2,), rp.scipy_method(method), True, callback=seen.append, **given
    )
    assert_found(result, [0.5, 0.25])
    assert len(seen) == result.nit


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        ({"x0": [[1, 2]]}, ValueError, "x0 must be one-dimensional"),
        ({"x0": []}, ValueError, "x0"),
        ({"x0": [1, np.nan]}, ValueError, r"x0 is not finite at positions \[1\]"),
        ({"x0": np.ma.array([1, 2], mask=[1, 0])}, ValueError, "x0 is not finite"),
        ({"x0": ["1", "2"]}, TypeError, "x0 must be real"),
        ({"x0": np.zeros(30_000), "method": "bfgs"}, ValueError, "limited to 20000"),
        ({"fun": 3}, TypeError, "fun must be a callable"),
        ({"jac": "5-point"}, ValueError, "jac must be"),
        ({"method": "simplex"}, ValueError, "unknown method 'simplex'"),
        ({"bounds": [(0, 1)] * 3}, ValueError, "3 entries"),
        ({"bounds": [(0, 1), (2, 1)]}, ValueError, "parameter 1"),
        ({"bounds": [(0, np.nan), (0, 1)]}, ValueError, "parameter 0"),
        ({"bounds": [0, 1]}, ValueError, "pair"),
        ({"options": {"maxcor": 3}}, ValueError, "no option 'maxcor'"),
        ({"options": {"norm": 2}}, ValueError, "norm"),
        ({"options": {"maxiter": -1}}, ValueError, "maxiter"),
        ({"options": {"gtol": "small"}}, TypeError, "gtol"),
        ({"constraints": [{"type": "eq"}]}, ValueError, "constraints"),
        *(({"method": m, "bounds": [(0, 1)] * 2}, ValueError, "bounds") for m in METHODS if m not in BOUNDED),
    ],
)
def test_bad_input(given, error, message):
    with pytest.raises(error, match=message):
        rp.minimize(**{"fun": rosen, "x0": START} | given)


@pytest.mark.parametrize("method", ["bfgs", "lbfgs", "cg", "newton-cg"])
def test_an_arbitrary_start_does_not_distort_a_round_bowl(method):
    start = 100 * np.random.default_rng(0).normal(size=200)
    result = rp.minimize(lambda x: (x - 1) @ (x - 1), start, method=method, jac=lambda x: 2 * (x - 1))
    assert result.success
    assert_allclose(result.x, 1, rtol=1e-6)
    assert result.njev < 40


def test_many_parameters_by_differences_stay_within_bounds():
    centre, weights = np.linspace(-1, 2, 60), np.linspace(1, 20, 60)

    def fun(x):
        assert ((x >= 0) & (x <= 1)).all()
        return weights @ (x - centre) ** 2

    result = rp.minimize(fun, np.full(60, 0.5), bounds=[(0, 1)] * 60)
    assert result.success
    assert_allclose(result.x, centre.clip(0, 1), atol=1e-5)


@pytest.mark.parametrize(("solve", "sign"), [(rp.minimize, 1), (rp.maximize, -1)])
@pytest.mark.parametrize(
    ("n", "form"),
    [
        (150, np.diag),
        (30_000, scipy.sparse.diags),
        (30_000, lambda d: aslinearoperator(scipy.sparse.diags(d))),
    ],
)
def test_newton_cg_multiplies_by_a_large_hessian_as_it_came(solve, sign, n, form):
    centre, points = np.linspace(1, 2, n), []

    def hess(x):
        points.append(x.tobytes())
        return form(sign * np.cosh(x - centre))

    def fun(x):
        return sign * np.cosh(x - centre).sum(), sign * np.sinh(x - centre)

    result = solve(fun, np.zeros(n), method="newton-cg", jac=True, hess=hess)
    assert result.success
    assert_allclose(result.x, centre, rtol=1e-6)
    assert result.nhev == len(points) == len(set(points))
    assert_allclose(result.hess @ centre, sign * np.cosh(result.x - centre) * centre, rtol=1e-14)


@pytest.mark.parametrize("form", [np.array, scipy.sparse.csr_array])
def test_a_large_hessian_is_made_symmetric_and_must_be_finite(form):
    n = 120
    upper = np.triu(np.ones((n, n)), 1)
    given = {"fun": lambda x: (x @ x / 2 - x.sum(), x - 1), "x0": np.zeros(n), "jac": True}
    result = rp.minimize(method="newton-cg", hess=lambda x: form(np.eye(n) + upper - upper.T), **given)
    assert result.success
    assert_allclose(result.x, 1)
    assert_allclose(result.hess @ np.eye(n), np.eye(n))
    with pytest.raises(ValueError, match="hess is not finite"):
        rp.minimize(method="newton-cg", hess=lambda x: form(np.nan * upper), **given)
