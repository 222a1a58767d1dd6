"""Seeded odd input: the result is a minimum, an honest failure or a clear error."""

import warnings

import numpy as np
import pytest

import raphson as rp
from fitting.curves import decay, decay_jacobian
from fitting.generated import attempt, damaged, odd_option, pick, same_numbers, seeds, spoiled, use

COMPILED = rp.compile(decay)
OPTIONS = {
    "method": ["lm", "gauss-newton", "trf"],
    "loss": ["linear", "huber", "soft_l1", "cauchy", "arctan", "poisson"],
    "f_scale": [0.1, 1e-100],
    "bounds": [(0, 10), (-np.inf, [2, 2, 1]), ([1, 0, 0], [1, 5, 5])],
    "fixed": [[0], {2: 0.5}, [0, 1, 2]],
    "linear_solver": ["cholesky", "lu", "qr", "svd"],
    "damping": ["diagonal", "identity"],
    "update": ["classic"],
    "geodesic": [True, False],
    "x_scale": [2, [1, 2, 3]],
    "max_iter": [0, 3],
    "max_nfev": [1, 5],
    "xtol": [1e-14],
    "jac": ["3-point", "cs"],
}


def case(random, **more):
    """The arguments of a fit, of which some are odd."""
    x = np.linspace(0, 4, pick(random, 3, 4, 9, 9, 30, 30, 300))
    y = decay(x, 2.5, 1.3, 0.5) + pick(random, 0, 0.05, 0.05, 1) * random.normal(size=x.size)
    arrays = {"x": x, "y": y, "p0": random.uniform(0.5, 1, 3), "sigma": random.uniform(0.5, 2, x.size)}
    odd = pick(random, None, None, *arrays)
    given = {name: (spoiled if name == odd else same_numbers)(random, a) for name, a in arrays.items()}
    options = {
        name: pick(random, *choices) if random.random() < 0.8 else odd_option(random)
        for name, choices in (OPTIONS | more).items()
        if random.random() < 0.1
    }
    return x, given, options


def assert_stationary(params, x, y, sigma, options):
    """No Gauss-Newton step gains more than rounding, where that is the test of a minimum."""
    if options.keys() & {"loss", "bounds", "fixed", "nan_policy", "xtol"}:
        return
    x, y = np.ravel(x).astype(float), np.ravel(y).astype(float)
    weights = np.ones(y.size) / (1 if sigma is None else np.ravel(sigma).astype(float))
    with np.errstate(all="ignore"):
        residuals = weights * (decay(x, *params) - y)
        slopes = weights[:, None] * decay_jacobian(x, *params)
        lengths = np.linalg.norm(slopes, axis=0)
        slopes = np.nan_to_num(slopes / lengths)
        explained = np.linalg.norm(slopes @ np.linalg.lstsq(slopes, residuals, 1e-3)[0])
        assert explained <= 1e-4 * np.linalg.norm(residuals) + 1e-7 * np.abs(params) @ lengths + 1e-100


@pytest.mark.parametrize("seed", seeds(120))
def test_curve_fit(seed):
    random = np.random.default_rng(seed)
    more = {"nan_policy": ["omit"], "absolute_sigma": [True], "full_output": [True], "maxfev": [20]}
    x, given, options = case(random, **more)
    sigma = pick(random, None, given["sigma"], given["sigma"], 0.5 * np.eye(x.size) + 0.1)
    fit = attempt(
        rp.curve_fit, pick(random, decay, COMPILED), given["x"], given["y"], given["p0"], sigma, **options
    )
    if fit is None:
        return
    if np.ndim(sigma) < 2:
        assert_stationary(fit.params, given["x"], given["y"], sigma, options)
    attempt(tuple, fit)
    np.testing.assert_array_equal(use(random, fit, x).params, fit.params)


@pytest.mark.parametrize("seed", seeds(80))
def test_least_squares(seed):
    random = np.random.default_rng(seed)
    x, given, options = case(random, history=[True], verbose=[0], args=[()], kwargs=[{}], n_residuals=[9])
    if random.random() < 0.3:
        pattern = np.ones((x.size, 3))
        options["jac_sparsity"] = pick(random, pattern, pattern, pattern, pattern[1:], odd_option(random))
    found = attempt(rp.least_squares, lambda p: decay(x, *p) - np.asarray(given["y"]), given["p0"], **options)
    if found is None:
        return
    assert found.success == (found.outcome is rp.Outcome.CONVERGED) == (found.status > 0)
    assert np.asarray(found.cov).shape == (3, 3)
    repr(found)
    if found.success:
        assert_stationary(found.x, x, np.resize(given["y"], x.size), None, options)


@pytest.mark.parametrize("seed", seeds(80))
def test_curve_fit_many(seed):
    random = np.random.default_rng(seed)
    x, given, options = case(random, threads=[1, 2], axis=[-1, 1], absolute_sigma=[True])
    y = pick(random, [given["y"]] * 2, [[given["y"]]], given["y"], np.empty((0, x.size)))
    model = pick(random, decay, COMPILED, rp.models.exponential_decay)
    fits = attempt(rp.curve_fit_many, model, given["x"], y, given["p0"], given["sigma"], **options)
    if fits is None:
        return
    assert (np.isfinite(fits.params).all(axis=-1) == fits.success).all()
    np.testing.assert_array_equal(use(random, fits, x).params, fits.params)


@pytest.mark.parametrize("seed", seeds(30))
def test_multistart(seed):
    random = np.random.default_rng(seed)
    x, given, options = case(random, confine=[False], distinct=[0.1], threads=[1])
    options.pop("bounds", None)
    box = [(0, 5)] * 3
    box, starts = pick(random, (box, 3), (box, 3), (spoiled(random, box), 3), (box, odd_option(random) or 2))
    if random.random() < 0.5:
        minima = attempt(rp.multistart, COMPILED, box, starts, args=(given["x"], given["y"]), **options)
    else:
        minima = attempt(
            rp.multistart, lambda p: decay(x, *p) - np.asarray(given["y"]), box, starts, **options
        )
    if minima is not None:
        assert sum(found.hits for found in minima) == minima.outcomes.count(rp.Outcome.CONVERGED)
        assert minima.message in repr(minima)


@pytest.mark.parametrize("seed", seeds(100))
def test_a_damaged_pickle(seed):
    random, x = np.random.default_rng(seed), np.linspace(0, 4, 9)
    y, model = decay(x, 2.5, 1.3, 0.5) + 0.05 * np.sin(9 * x), pick(random, decay, COMPILED)
    options = {"bounds": (0, 9), "x_scale": 2, "loss": "huber"}
    if seed % 4 == 0:
        result = rp.curve_fit_many(model, x, [y, y], **options)
    else:
        result = rp.curve_fit(model, x, y, sigma=pick(random, 1 + x, np.eye(9) + 0.1), **options)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # damaged numbers may overflow
        if (loaded := damaged(random, result)) is not None:
            use(random, loaded, x)


def test_requests_that_cannot_fit_in_memory():
    x = np.arange(5.0)
    with pytest.raises(ValueError, match="GiB"):
        rp.curve_fit_many(COMPILED, x, np.broadcast_to(x, (10**12, 5)))
    with pytest.raises(ValueError, match="GiB"):
        rp.multistart(np.sum, [(0, 1)] * 1000, 10**9)
    with pytest.raises(ValueError, match="limited to 10000 parameters"):
        rp.curve_fit(lambda x, *p: x, np.arange(1e5), np.arange(1e5), np.ones(10**5))
