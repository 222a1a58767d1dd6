"""Sparse Jacobians and Hessians, against the dense solvers and the algebra."""

import pickle
import runpy
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

import raphson as rp
from fitting.curves import linear_fit
from optimize.mgh import rosen, rosen_gradient, rosen_hessian

EXAMPLES = Path(__file__).parents[2] / "examples"
GRAPH = runpy.run_path(EXAMPLES / "pose_graph.py")["PoseGraph"](40, lap=10)
START = GRAPH.odometry()


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"loss": "soft_l1", "f_scale": 0.3},
        {"bounds": (START - 0.01, START + 0.01)},
        {"fixed": [4, 5]},
        {"method": "gauss-newton"},
        {"update": "classic", "geodesic": True},
    ],
    ids=list,
)
def test_agrees_with_the_dense_solver(options):
    expected = rp.least_squares(GRAPH.residuals, START, **options)
    for given in (
        {"jac": GRAPH.jacobian},
        {"jac": lambda x: sparse.coo_matrix(GRAPH.jacobian(x).toarray())},
        {"jac_sparsity": GRAPH.jacobian(START)},
        {"jac_sparsity": GRAPH.jacobian(START).toarray() != 0},
    ):
        found = rp.least_squares(GRAPH.residuals, START, **given, **options)
        assert found.success
        assert sparse.issparse(found.jac)
        assert_allclose(found.x, expected.x, atol=1e-6)
        assert found.cost == pytest.approx(expected.cost, rel=1e-10)


@pytest.mark.parametrize("given", ["jac", "jac_sparsity"])
def test_a_graph_without_an_anchor(given):
    options = {"jac": lambda x: GRAPH.jacobian(x)[:-3], "jac_sparsity": GRAPH.jacobian(START)[:-3]}
    found = rp.least_squares(lambda x: GRAPH.residuals(x)[:-3], START, **{given: options[given]})
    assert found.success
    assert found.cost == pytest.approx(rp.least_squares(GRAPH.residuals, START).cost, rel=1e-9)


@pytest.mark.parametrize("start", [-1, 0, -1e-12])
def test_grouped_differences_need_few_calls_and_keep_the_bounds(start):
    size, calls = 20_000, []

    def broyden(x):
        calls.append(x.max())
        padded = np.pad(x, 1)
        return (3 - 2 * x) * x - padded[:-2] - 2 * padded[2:] + 1

    pattern = sparse.diags_array([1.0, 1.0, 1.0], offsets=[-1, 0, 1], shape=(size, size))
    found = rp.least_squares(broyden, np.full(size, start), bounds=(-np.inf, 0), jac_sparsity=pattern)
    assert found.success
    assert len(calls) < size / 40
    assert max(calls) <= 0
    assert start != -1 or found.cost < 1e-20


def test_a_pattern_that_changes():
    def jacobian(p):  # which stores no zeros, and has one at the start
        return sparse.csr_array([[-20 * p[0], 10], [-1, 0]])

    found = rp.least_squares(lambda p: [10 * (p[1] - p[0] ** 2), 1 - p[0]], [0, 1], jacobian)
    assert_allclose(found.x, 1, rtol=1e-10)


def test_errors():
    with pytest.raises(ValueError, match="jac_sparsity must have shape"):
        rp.least_squares(GRAPH.residuals, START, jac_sparsity=sparse.eye_array(3))
    with pytest.raises(ValueError, match="'cholesky' only"):
        rp.least_squares(GRAPH.residuals, START, GRAPH.jacobian, linear_solver="qr")


@pytest.mark.parametrize("bounds", [None, rp.Bounds(-2, 0.8)])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_sparse_hessian_agrees_with_the_dense(sign, bounds):
    start = np.full(150, 0.5)
    expected = rp.minimize(rosen, start, jac=rosen_gradient, hess=rosen_hessian, bounds=bounds)
    found = (rp.minimize if sign > 0 else rp.maximize)(
        lambda x: sign * rosen(x),
        start,
        jac=lambda x: sign * rosen_gradient(x),
        hess=lambda x: sparse.csc_array(sign * rosen_hessian(x)),
        bounds=bounds,
    )
    assert found.success
    assert_allclose(found.x, expected.x, atol=1e-6)


def test_a_sparse_hessian_beyond_the_dense_limit():
    problem = runpy.run_path(EXAMPLES / "trajectory.py")["SwingUp"](30_000)
    found = rp.minimize(problem.cost, np.full(30_000, 3.0), jac=problem.gradient, hess=problem.hessian)
    assert found.success
    assert np.abs(problem.gradient(found.x)).max() < 1e-4


def test_a_sparse_saddle_is_no_success():
    signs = np.where(np.arange(200) == 7, -1.0, 1.0)
    found = rp.minimize(
        lambda x: signs @ x**2,
        signs + 1,
        jac=lambda x: 2 * signs * x,
        hess=lambda x: sparse.diags_array(2 * signs),
    )
    assert found.outcome in (rp.Outcome.SADDLE, rp.Outcome.UNBOUNDED)


@pytest.mark.parametrize("seed", range(6))
def test_a_redundant_model_in_single_precision(seed):
    random = np.random.default_rng(seed)
    t = np.linspace(0, 5, 50)
    y = 2.5 * np.exp(-1.3 * t) + 0.05 * random.standard_normal(50)
    found = rp.least_squares(
        lambda p: np.float32((p[0] + p[1]) * np.exp(-p[2] * t)) - y,
        random.uniform(0.3, 2, 3),
        jac_sparsity=np.ones((50, 3)),
    )
    assert found.success
    assert_allclose(found.cost, rp.least_squares(lambda p: p[0] * np.exp(-p[1] * t) - y, [1, 1]).cost, 1e-5)


@pytest.mark.parametrize("origin", [1e5, 1e7, 1.6e9])
@pytest.mark.parametrize("cast", [np.float32, np.float64])
@pytest.mark.parametrize("pattern", [None, np.ones((10, 2))])
def test_a_shallow_valley_is_not_taken_for_a_flat_one(origin, cast, pattern):
    x = np.arange(10.0)
    y = 2 * x + 1 + 0.1 * np.sin(9 * x)
    for start in np.random.default_rng(0).uniform(0.3, 2, (4, 2)):
        found = rp.least_squares(lambda p: cast(p[0] * (x + origin) + p[1]) - y, start, jac_sparsity=pattern)
        assert not found.success or found.cost < 0.03


def test_hidden_rounding_feigns_no_minimum():
    random, x = np.random.default_rng(0), np.arange(30.0)
    y = 2 * x + 1 + 0.1 * np.sin(9 * x)
    for origin in 10 ** random.uniform(5, 13, 400):
        start = random.uniform(0.3, 2, 2)
        found = rp.least_squares(lambda p, far=x + origin: np.float32(p[0] * far + p[1]) - y, start)
        assert not found.success or found.cost < 0.09


def test_many_redundant_models_in_single_precision():
    random, t = np.random.default_rng(0), np.linspace(0, 5, 20)
    y = 2.5 * np.exp(-1.3 * t) + 0.05 * random.standard_normal((100, 20))

    def residuals(p):
        a, b, k = p.reshape(-1, 3).T[..., None]
        return (np.float32((a + b) * np.exp(-k * t)) - y).ravel()

    pattern = sparse.kron(sparse.eye_array(100), np.ones((20, 3)), "csr")
    found = rp.least_squares(residuals, random.uniform(0.3, 2, 300), jac_sparsity=pattern)
    assert found.success
    assert found.unidentified == tuple(j for j in range(300) if j % 3 < 2)
    assert_allclose(found.x[2::3], rp.curve_fit_many(lambda t, a, k: a * np.exp(-k * t), t, y)["k"], 1e-3)


@pytest.mark.parametrize("redundant", [False, True])
def test_the_covariance_is_the_inverse_of_the_normal_matrix(redundant):
    random = np.random.default_rng(0)
    design = random.normal(size=(90, 30)) * (random.random((90, 30)) < 0.1) + np.eye(90, 30)
    y, free = random.normal(size=90), np.delete(design, 5, axis=1)
    expected = np.insert(np.insert(linear_fit(free, y)[1], 5, 0, 0), 5, 0, 1)
    if redundant:
        design = np.column_stack([design, 2 * design[:, -1]])
        expected = np.pad(expected, (0, 1))
        expected[-2:] = expected[:, -2:] = np.nan
        expected[[-2, -1], [-2, -1]] = np.inf
    start = np.zeros(design.shape[1])
    found = rp.least_squares(lambda p: design @ p - y, start, lambda p: sparse.csr_array(design), fixed=[5])
    assert found.unidentified == ((29, 30) if redundant else ())
    assert_allclose(found.se**2, expected.diagonal(), 1e-10)
    for key in [(3, 4), 7, (slice(2, 9), [1, 29]), (-1, slice(3)), (slice(2), slice(20))]:
        assert_allclose(found.cov[key], expected[key], 1e-8, 1e-14)
    assert_allclose(np.asarray(pickle.loads(pickle.dumps(found)).cov), expected, 1e-8, 1e-14)
