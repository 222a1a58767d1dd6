"""Every point satisfies the optimality conditions, as the textbook's likelihoods give them."""

import numpy as np
import pytest
from scipy import sparse

import raphson as rp
from path_by_definition import largest_violation, simulate
from reference.areas.glm import MODELS
from reference.areas.glm import simulate as simulate_glm


def certified(X, every=3, **given):
    path = (rp.cox_path if "time" in given else rp.glm_path)(X, **given)
    assert path.success
    assert path.residuals.max() <= 1e-4
    assert largest_violation(path, X, every=every, **given) <= 1.001e-4
    return path


def binary(eta):
    return (np.random.default_rng(1).logistic(size=len(eta)) < eta).astype(float)


@pytest.mark.parametrize("seed", range(40))
def test_random_problems(seed):
    random = np.random.default_rng(seed)
    n, p = random.choice([12, 41, 90]), random.choice([1, 3, 14, 130])
    X, cox, eta = simulate(n, p, seed, correlation=random.choice([0, 0.5, 0.99]), ties=seed % 3 == 0)
    X = X * 10 ** random.uniform(-1, 1, p) + random.normal(size=p)
    groups = random.integers(max(p // 3, 1), size=p)
    options = {
        "weights": random.uniform(0.2, 3, n) * (random.uniform(size=n) < 0.9),
        "offset": random.normal(size=n),
        "l1_ratio": random.choice([0, 0.05, 0.5]),
        "standardize": False,
        "groups": groups,
        "penalty_factor": random.uniform(0.2, 3, p)[groups],
    }
    if seed % 2:
        options |= {
            "entry": cox["time"] * random.uniform(0, 0.9, n),
            "strata": np.arange(n) % 2,
            "ties": "breslow",
        }
    chosen = {name: value for name, value in options.items() if random.uniform() < 0.4}
    certified(X, 5, n_lambdas=30, **chosen, **(cox if seed % 2 else {"y": binary(eta)}))


@pytest.mark.parametrize(("family", "link"), MODELS)
def test_every_family(family, link):
    case = simulate_glm(family, link)
    X = np.column_stack([case.pop("X"), np.random.default_rng(0).normal(size=(90, 20))])
    certified(X, **case, l1_ratio=0.8)


@pytest.mark.parametrize(("family", "link"), MODELS)
def test_no_penalty_is_the_ordinary_fit(family, link):
    case = simulate_glm(family, link)
    fit = rp.glm(**case)
    shape = {"dispersion": fit.dispersion} if family == "negative_binomial" else {}
    found = rp.glm_path(**case, lambdas=0, **shape).at(0)
    assert found.success
    assert found.names == fit.names
    np.testing.assert_allclose(found.coef, fit.coef, rtol=1e-6)
    np.testing.assert_allclose(found.deviance, fit.deviance, rtol=1e-9)
    np.testing.assert_allclose(found.mean(case["X"]), fit.fitted, rtol=1e-6)


@pytest.mark.parametrize("l1_ratio", [1, 0.3, 0])
def test_many_more_columns_than_rows(l1_ratio):
    X, cox, eta = simulate(60, 1500)
    certified(X, 9, **cox, l1_ratio=l1_ratio)
    certified(X, 9, y=binary(eta), l1_ratio=l1_ratio)


def test_many_rows_are_solved_several_lambdas_at_a_time():
    X, cox, eta = simulate(10_001, 50, ties=True)
    certified(X, 7, y=binary(eta))
    certified(X, 40, time=np.minimum(cox["time"], 12), event=cox["event"] & (cox["time"] < 4), ties="breslow")


def test_a_sparse_matrix_gives_the_dense_path():
    random = np.random.default_rng(0)
    X = sparse.random(9000, 200, 0.02, format="csr", rng=random)
    y = binary(X[:, :5] @ np.array([4, -4, 3, -3, 2]))
    for matrix in X, (X > 0).tocsc():
        path = certified(matrix, 7, y=y, n_lambdas=16, cv=2)
        dense = rp.glm_path(matrix.toarray(), y, lambdas=path.lambdas, cv=2)
        np.testing.assert_allclose(path.coef, dense.coef, atol=1e-3)
        np.testing.assert_allclose(path.cv_mean, dense.cv_mean, rtol=1e-5)
        np.testing.assert_allclose(path.predict(matrix[:50]), dense.predict(matrix[:50]), atol=2e-3)


@pytest.mark.parametrize("dtype", [np.float32, np.int8, np.uint8, np.int16, np.int64, bool])
@pytest.mark.parametrize("order", ["C", "F"])
def test_other_types_are_read_as_they_are(dtype, order):
    X, cox, _ = simulate(131, 40)
    X = np.array(np.clip(np.round(X + 1), 0, 2), dtype, order=order)
    wanted = rp.cox_path(X.astype(float), **cox, n_lambdas=20)
    np.testing.assert_array_equal(rp.cox_path(X, **cox, n_lambdas=20).coef, wanted.coef)
    backwards = rp.cox_path(X[:, ::-1], **cox, n_lambdas=20)
    np.testing.assert_allclose(backwards.coef[:, ::-1], wanted.coef, atol=1e-3)


def test_constant_and_duplicated_columns():
    X, cox, _ = simulate(80, 10)
    plain = rp.cox_path(X, **cox, tol=1e-7)
    more = np.column_stack([X, np.full(80, 0.1), X[:, 0], -3 * X[:, 1], np.zeros(80)])
    path = certified(more, **cox, lambdas=plain.lambdas)
    np.testing.assert_allclose(path.predict(more), plain.predict(X), atol=1e-3)
    assert rp.cox_path(np.ones((80, 3)), **cox).n_nonzero.max() == 0


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("l1_ratio", [1, 0.5])
def test_many_duplicates(standardize, l1_ratio):
    _, cox, _ = simulate(40, 6)
    random = np.random.default_rng(1)
    carriers, factors = random.integers(40, size=600), random.integers(1, 3, 600)
    X = np.eye(40)[:, carriers] * random.choice([-2.0, 1.0], 600)
    path = certified(X, **cox, penalty_factor=factors, standardize=standardize, l1_ratio=l1_ratio)
    assert (np.bincount(carriers, path.coef.any(axis=0)).max() == 1) == (l1_ratio == 1)


@pytest.mark.parametrize("seed", range(8))
def test_a_kept_column_that_the_strata_determine(seed):
    X, cox, _ = simulate(60, 6)
    strata = np.random.default_rng(seed).integers(3, size=60)
    X[:, 0] = strata
    path = certified(X, **cox, strata=strata, penalty_factor=np.array([0, 1, 1, 1, 1, 1]))
    others = rp.cox_path(X[:, 1:], **cox, strata=strata, lambdas=1.2 * path.lambdas)
    np.testing.assert_allclose(path.coef[:, 1:], others.coef, atol=1e-3)
    assert np.abs(path.coef[:, 0]).max() < 1e-2


def test_location_and_units_change_nothing():
    X, cox, eta = simulate(80, 6)
    X, units = np.round(X * 64) / 64, 10.0 ** np.array([-9, 0, 0, 9, 0, 0])
    moved = X * units + [0, 1.6e9, 0, 0, -1e5, 0]
    for fit, outcome in (rp.cox_path, cox), (rp.glm_path, {"y": binary(eta)}):
        wanted, path = (fit(x, **outcome, n_lambdas=20, tol=1e-7) for x in (X, moved))
        np.testing.assert_allclose(path.coef * units, wanted.coef, atol=1e-6)
    wanted, path = (
        rp.glm_path(X, y, family="gaussian", n_lambdas=20, tol=1e-7) for y in (X[:, 0], 1e-9 * X[:, 0])
    )
    np.testing.assert_allclose(1e9 * path.coef, wanted.coef, atol=1e-6)


def test_nearly_collinear_columns_and_an_outlier():
    X, cox, eta = simulate(150, 14, correlation=0.99999)
    certified(X, **cox)
    certified(np.vander(X[:, 0] + 5, 8)[:, :-1], y=binary(eta))
    X[0, 0] = 1e4
    certified(X, **cox)


def test_one_small_lambda_is_reached_from_nothing():
    X, cox, eta = simulate(50, 400)
    certified(X, **cox, lambdas=0.002)
    certified(X, y=binary(eta), lambdas=[1e-5, 10])


def test_separation_by_a_penalised_column_is_no_failure():
    X, _, _ = simulate(60, 5)
    path = certified(X, y=X[:, 0] > 0)
    assert path.deviance_ratio[-1] > 0.99


def test_separation_without_a_penalty_is_reported():
    X, cox, _ = simulate(60, 5)
    X[:, 4] = cox["time"] < np.median(cox["time"])
    with pytest.warns(rp.ConvergenceWarning, match="'x4' has no penalty"):
        path = rp.cox_path(X, **cox, penalty_factor={"x4": 0})
    assert path.outcome is path.at(path.lambdas[3]).outcome is rp.Outcome.INFINITE_ESTIMATE
    assert np.isfinite(path.coef).all()
    with pytest.warns(rp.ConvergenceWarning, match="separation"):
        path = rp.cox_path(X, **cox, lambdas=[0.1, 0])
    assert path.at(0.1).success


def test_nothing_to_fit_is_an_outcome():
    X, cox, _ = simulate(30, 4)
    with pytest.warns(rp.ConvergenceWarning, match="no events"):
        assert not rp.cox_path(X, cox["time"], np.zeros(30), cv=3).coef.any()
    for y in 0, 1:
        with pytest.warns(rp.ConvergenceWarning):
            assert not rp.glm_path(X, np.full(30, y), cv=3).coef.any()
    assert not rp.glm_path(X, np.full(30, 2.5), family="gaussian").coef.any()


def test_counts_are_repeated_rows():
    X, _, eta = simulate(40, 6)
    trials = np.arange(40) % 4
    y = np.random.default_rng(0).binomial(trials, 1 / (1 + np.exp(-eta)))
    each = np.concatenate([np.arange(n) < k for n, k in zip(trials, y, strict=True)])
    wanted = rp.glm_path(X.repeat(trials, 0), each, tol=1e-8, n_lambdas=10, lambda_min_ratio=0.1)
    path = rp.glm_path(X, y, trials=trials, tol=1e-8, n_lambdas=10, lambda_min_ratio=0.1)
    np.testing.assert_allclose(path.lambdas, wanted.lambdas)
    np.testing.assert_allclose(path.coef, wanted.coef, atol=1e-7)


@pytest.mark.parametrize("l1_ratio", [0, 0.05, 0.3])
@pytest.mark.parametrize("model", ["cox", "glm"])
def test_elastic_nets_with_more_coefficients_than_rows(model, l1_ratio):
    X, cox, eta = simulate(50, 900, correlation=0.5, ties=True)
    options = {
        "penalty_factor": np.minimum(np.arange(900) // 2, 1 + np.arange(900) % 2),
        "l1_ratio": l1_ratio,
    }
    options |= {"weights": np.arange(50) % 5, "n_lambdas": 40} | (
        cox if model == "cox" else {"y": binary(eta)}
    )
    path = certified(X, 5, **options)
    assert path.n_nonzero[-1] > 75
    assert path.at(path.lambdas[-1]).n_iter < 12 * len(path.lambdas)
    np.testing.assert_array_equal(*(certified(X, 40, **options, threads=k).coef for k in (1, 3)))


def test_threads_change_no_bit():
    for n, p in (10_001, 90), (150, 3000):
        X, cox, _ = simulate(n, p)
        one, three = (rp.cox_path(X, **cox, n_lambdas=20, cv=2, threads=threads) for threads in (1, 3))
        np.testing.assert_array_equal(one.coef, three.coef)
        np.testing.assert_array_equal(one.cv_mean, three.cv_mean)
