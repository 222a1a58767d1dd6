"""`root`, `minimize_scalar`, scipy's names, and raphson in scipy's place inside other code."""

import inspect
import math
import pickle
import subprocess
import sys
import warnings

import numpy as np
import pytest
import scipy.optimize
from scipy.optimize import rosen, rosen_der, rosen_hess

import raphson as rp

NEAREST = {
    "Nelder-Mead": ("nelder-mead", {"adaptive": True}),
    "Powell": ("nelder-mead", {"direc": np.eye(2), "xtol": 1e-8}),
    "CG": ("cg", {"workers": None}),
    "BFGS": ("bfgs", {"anything": None}),
    "Newton-CG": ("newton-cg", {"maxiter": 1e3 + 0.5}),
    "L-BFGS-B": ("lbfgs", {"workers": 2}),
    "TNC": ("lbfgs", {"maxfun": 1000, "stepmx": 3, "accuracy": 0}),
    "COBYLA": ("nelder-mead", {"rhobeg": 1, "catol": 1e-3, "tol": 1e-8}),
    "COBYQA": ("nelder-mead", {"final_tr_radius": 1e-8}),
    "SLSQP": ("sqp", {"ftol": 1e-12, "iprint": 100}),
    "trust-constr": ("newton", {"verbose": 0, "barrier_tol": 1e-8}),
    "dogleg": ("trust-exact", {"eta": 0.1}),
    "trust-ncg": ("newton-cg", {"initial_trust_radius": 1}),
    "trust-exact": ("trust-exact", {"subproblem_maxiter": 10}),
    "trust-krylov": ("newton-cg", {"inexact": True}),
}


@pytest.mark.parametrize("name", NEAREST)
def test_every_method_name(name, capsys):
    method, options = NEAREST[name]
    result = rp.minimize(rosen, [-1.2, 1], method=name, jac=rosen_der, hess=rosen_hess, options=options)
    assert result.success
    assert result.method == method
    assert result.x == pytest.approx([1, 1], abs=1e-5)
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    "name", ["minimize", "minimize_scalar", "root", "root_scalar", "least_squares", "curve_fit"]
)
def test_positional_order(name):
    def positional(function):
        parameters = inspect.signature(function).parameters.values()
        return [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]

    assert positional(getattr(rp, name)) == positional(getattr(scipy.optimize, name))


def test_a_custom_method():
    def custom(fun, x0, args, jac, **given):
        return rp.OptimizeResult(given, fun=fun(x0), jac=jac(x0))

    result = rp.minimize(
        lambda x: (rosen(x), rosen_der(x)), [0, 0], method=custom, jac=True, tol=3, options={"a": 1}
    )
    assert (result.fun, list(result.jac), result.tol, result.a) == (1, [-2, 0], 3, 1)


def test_scipys_drivers_take_the_result():
    box = [(-2, 2)] * 2
    assert scipy.optimize.brute(rosen, box, Ns=4, finish=rp.minimize) == pytest.approx([1, 1])
    limit = scipy.optimize.LinearConstraint([1, 1], ub=1)
    found = scipy.optimize.differential_evolution(
        rosen, box, maxiter=3, rng=0, polish=rp.minimize, constraints=limit
    )
    assert found.x == pytest.approx(rp.minimize(rosen, [0, 0], constraints=limit).x, abs=1e-2)
    ours = {"method": rp.scipy_method("L-BFGS-B")}
    assert scipy.optimize.basinhopping(rosen, [0, 0], 2, minimizer_kwargs=ours, rng=0).x == pytest.approx(
        [1, 1]
    )


def test_scipys_classes_match_without_being_needed():
    result = rp.minimize(rosen, [0, 0], method="L-BFGS-B")
    assert isinstance(result, rp.OptimizeResult)
    assert isinstance(result, scipy.optimize.OptimizeResult)
    assert result.hess_inv.todense().shape == (2, 2)
    code = "import pickle, sys; assert pickle.load(sys.stdin.buffer).success and 'scipy' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], input=pickle.dumps(result), check=True)
    for category in scipy.optimize.OptimizeWarning, rp.ConvergenceWarning:
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            warnings.simplefilter("ignore", category)
            rp.curve_fit(lambda x, a, b: a * x + b, [0, 1], [1, 3], workers=None, unknown=None)


def test_other_libraries_run_without_a_warning(monkeypatch):
    from sklearn import linear_model

    random = np.random.default_rng(0)
    X = random.normal(size=(200, 3))
    counts = random.poisson(np.exp(X @ [0.5, -0.3, 0]))
    models = [
        (linear_model.LogisticRegression(), counts > 0),
        (linear_model.PoissonRegressor(), counts),
        (linear_model.HuberRegressor(), counts),
    ]
    expected = [model.fit(X, y).coef_ for model, y in models]
    monkeypatch.setattr(scipy.optimize, "minimize", rp.minimize)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for (model, y), coef in zip(models, expected, strict=True):
            assert model.fit(X, y).coef_ == pytest.approx(coef, abs=5e-3)


def circle(x):
    return [x @ x - 2, x[0] - x[1]]


@pytest.mark.parametrize(
    ("fun", "start", "root", "error"),
    [
        (circle, [3, 0.5], [1, 1], 1e-12),
        (rp.compile(circle, size=2), [3, 0.5], [1, 1], 1e-12),
        (lambda x: np.multiply(circle(x), [1e9, 1e-3]), [3, 0.5], [1, 1], 1e-9),
        (lambda x: np.multiply(circle(x), 1e-20), [3, 0.5], [1, 1], 1e-12),
        (lambda x: np.float32(circle(x * 1.1)), [3, 0.5], [1 / 1.1] * 2, 1e-6),
        (lambda x: x**2, 1, [0], 1e-6),
        (lambda x: (x - 1) ** 3, 3, [1], 1e-4),
        (lambda x: x**2 - 2 * x + 1, 3, [1], 1e-6),
        (np.arctan, 10, [0], 1e-12),
        (lambda x: np.exp(x) - 1, 3, [0], 1e-12),
        (lambda x: np.log(x) + 5, 3, [math.exp(-5)], 1e-12),
        (lambda x: [x[0] - 1, x[0] ** 2 - 1], 3, [1], 1e-12),
        (lambda x: [1e4 * x[0] * x[1] - 1, np.exp(-x).sum() - 1.0001], [0, 1], [1.098159e-5, 9.106146], 1e-6),
        (
            lambda x: [x[0] + 10 * x[1], x[2] - x[3], (x[1] - 2 * x[2]) ** 2, (x[0] - x[3]) ** 2],
            [3, -1, 0, 1],
            [0] * 4,
            1e-6,
        ),
    ],
)
def test_roots(fun, start, root, error):
    result = rp.root(fun, start)
    assert result.verified
    assert result.status == 1
    assert result.x == pytest.approx(root, abs=error)


@pytest.mark.parametrize("tol", [None, 1e-6])
@pytest.mark.parametrize(
    ("fun", "start"),
    [
        (lambda x: x**2 + 1, 1),
        (lambda x: x**2 + 1, 1e10),
        (lambda x: x**2 + 1e-10, 1),
        (lambda x: 1e-30 * (x**2 + 1), 1),
        (lambda x: np.exp(-x), 1),
        (lambda x: np.exp(-(x**2)), 100),
        (lambda x: 1 / x, 1),
        (lambda x: np.sign(x - 0.3) + x - 0.3 + (x == 0.3), 1),
        (lambda x: abs(x) + 0.01, 1),
        (lambda x: [x[0] + x[1] - 1, x[0] + x[1] - 1.001], [0, 0]),
    ],
)
def test_no_root(fun, start, tol):
    assert not rp.root(fun, start, tol=tol).success


def test_roots_arguments():
    seen = []
    result = rp.root(
        lambda x, c: (x**2 - c, np.diag(2 * x.ravel())),
        np.ones((2, 2)),
        np.array([[1, 4], [9, 16]]),
        "broyden1",
        True,
        callback=lambda x, values: seen.append((x, values)),
        options={"line_search": "armijo"},
    )
    assert result.x == pytest.approx(np.array([[1, 2], [3, 4]]))
    assert result.method == "lm"
    assert seen[0][1] == pytest.approx((seen[0][0].ravel()) ** 2 - [1, 4, 9, 16])
    transposed = rp.root(
        circle, [3, 0.5], jac=lambda x: [[2 * x[0], 1], [2 * x[1], -1]], options={"col_deriv": 1}
    )
    assert transposed.x == pytest.approx([1, 1])
    assert rp.root(lambda x: x**2 - 4, 1, options={"bounds": (0, 1.5)}).outcome == rp.Outcome.INFEASIBLE

    def tridiagonal(x):
        return (3 - 2 * x) * x - np.r_[0, x[:-1]] - 2 * np.r_[x[1:], 0] + 1

    large = rp.root(tridiagonal, -np.ones(2000), options={"band": (1, 1)})
    assert large.verified
    assert np.abs(large.fun).max() < 1e-10
    with pytest.raises(ValueError, match="no option 'xtoll'"):
        rp.root(circle, [1, 2], options={"xtoll": 1})


@pytest.mark.parametrize(
    ("fun", "given", "best"),
    [
        (lambda x: (x - 2) ** 2, {}, 2),
        (lambda x, c: (x - c) ** 2, {"args": 1e6, "method": "Brent"}, 1e6),
        (lambda x: abs(x - 0.3), {"method": "golden"}, 0.3),
        (math.cos, {"bracket": (6, 9, 12)}, 3 * math.pi),
        (math.cos, {"bracket": (-1, -1.5)}, -math.pi),
        (lambda x: x - math.log(x), {}, 1),
        (lambda x: x + 4 / x, {"bounds": (0, 100), "method": "bounded"}, 2),
        (lambda x: x - 3 * math.log(x), {"bounds": (0, None)}, 3),
        (lambda x: x, {"bounds": (2, 3)}, 2),
        (lambda x: x, {"bounds": (2, 2)}, 2),
        (lambda x: (x - 2e-9) ** 2, {"bounds": (0, 1e-8)}, 2e-9),
    ],
)
def test_minimize_scalar(fun, given, best):
    result = rp.minimize_scalar(fun, **given)
    assert result.verified
    assert isinstance(result.x, float)
    assert result.x == pytest.approx(best, rel=1e-7, abs=0)


def test_minimize_scalar_fails_honestly():
    assert rp.minimize_scalar(lambda x: -x).outcome == rp.Outcome.UNBOUNDED
    assert not rp.minimize_scalar(lambda x: np.exp(-x)).success
    with pytest.raises(ValueError, match="lowest value"):
        rp.minimize_scalar(math.cos, (1, 2, 3))
    with pytest.raises(ValueError, match="needs bounds"):
        rp.minimize_scalar(math.cos, method="bounded")


MATRIX = np.arange(9.0).reshape(3, 3)


@pytest.mark.parametrize(
    "fun",
    [
        lambda x: np.sum(100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2),
        lambda x: x @ MATRIX @ x + np.dot(x, x) + np.linalg.norm(x) + np.prod(x) + x.mean(),
        lambda x: np.exp(MATRIX @ x / 9) - np.cumsum(x) * x[0],
        lambda x: np.sin(np.array([x[0] * x[1], x[2]])),
        lambda x: np.concatenate([np.diff(x), np.where(x > 1, x, -x), [np.max(x), np.maximum(x[0], 1), 3]]),
    ],
)
def test_compiled_functions_of_a_vector(fun):
    compiled = pickle.loads(pickle.dumps(rp.compile(fun, size=3)))
    x = np.array([0.3, 1.7, -0.4])
    assert compiled(x) == pytest.approx(fun(x), rel=1e-13)
    assert compiled.jacobian(x) == pytest.approx(scipy.optimize.approx_fprime(x, fun), rel=1e-5, abs=1e-5)


@pytest.mark.parametrize(
    "fun",
    [
        lambda x: math.exp(x[0]),
        lambda x: x[0] if x[1] > 0 else 0,
        lambda x: x[0] * np.random.default_rng().normal(),
    ],
)
def test_what_does_not_compile(fun):
    with pytest.raises(TypeError, match="cannot compile"):
        rp.compile(fun, size=2)


@pytest.mark.parametrize(
    ("fun", "start"),
    [
        (lambda x: np.cosh(x - 300), 301),
        (lambda x: (x - 1e4) ** 4 + 0.5, 1e4 + 3),
        (
            lambda x: [(x[0] - centre) ** 2 + (x[1] - 4e6) ** 2 - 0.01 for centre in (5e6, 5e6 + 1)],
            [5e6 + 1, 4e6 + 1],
        ),
    ],
)
def test_the_floor_of_a_steep_bowl_is_no_root(fun, start):
    assert not rp.root(fun, start).success


@pytest.mark.parametrize("place", [0.03, 0.1, 0.3, 1, 3])
def test_a_triple_root_is_a_root(place):
    found = rp.root(lambda x: x - place - np.sin(x - place), 1.2 * place)
    assert found.success
    assert abs(found.x[0] - place) < 1e-5
