"""Seeded odd input for compiled models and `mle`: the result is right, an honest failure or a clear error."""

import contextlib
import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose

import raphson as rp
from fitting.generated import attempt, damaged, odd_option, pick, same_numbers, seeds, spoiled, use


def normal(x, mean, spread):
    return -np.log(spread) - ((x - mean) / spread) ** 2 / 2


def surface(x, a, b):
    return np.where(x[0] > 1, a * np.exp(-b * x[1]), b * x[0] ** a)


NORMAL, SURFACE = rp.compile(normal), rp.compile(surface)
OPTIONS = {
    "bounds": [(0, 10), [(None, None), (1e-3, None)]],
    "fixed": ["mean", {"spread": 2}, [0, 1]],
    "max_iter": [0, 2],
    "tol": [1e-3, 1e-14],
    "threads": [1, 2],
}


@pytest.mark.parametrize("seed", seeds(80))
def test_evaluation(seed):
    random = np.random.default_rng(seed)
    model, function, x = pick(random, (NORMAL, normal, [1, 2, 3]), (SURFACE, surface, [[0.5, 2], [3, 4]]))
    arguments = [x, 1.5, 0.7]
    arguments[seed % 3] = spoiled(random, arguments[seed % 3])
    if (values := attempt(model, *arguments)) is None:
        return
    assert model.jacobian(*arguments).shape == (*values.shape, 2)
    assert model.hessian(*arguments).shape == (*values.shape, 2, 2)
    with np.errstate(all="ignore"), contextlib.suppress(ValueError):  # NumPy cannot take ragged columns
        assert_allclose(values, function(*(np.ma.filled(np.ma.array(a, float), np.nan) for a in arguments)))


@pytest.mark.parametrize("seed", seeds(30))
def test_compiling(seed):
    random = np.random.default_rng(seed)
    result = pick(random, odd_option(random), spoiled(random, [1, 2]))
    f = pick(random, lambda x, a: result, lambda x, *p: x + p[0], np.add, odd_option(random))
    if (model := attempt(rp.compile, f, parameters=pick(random, None, 1, odd_option(random)))) is not None:
        assert model.jacobian(np.ones(3), *np.ones(len(model.names))).shape == (3, len(model.names))


@pytest.mark.parametrize("seed", seeds(30))
def test_guesses(seed):
    random, x = np.random.default_rng(seed), np.linspace(0.1, 4, 12)
    model = getattr(rp.models, pick(random, *rp.models.__all__))
    arguments = [x, model(x, *random.uniform(1, 2, len(model.names)))]
    arguments[seed % 2] = spoiled(random, arguments[seed % 2])
    if (start := attempt(model.guess, *arguments)) is not None:
        assert start.shape[-1] == len(model.names)
    attempt(rp.curve_fit, model, *arguments)


@pytest.mark.parametrize("seed", seeds(80))
def test_mle(seed):
    random = np.random.default_rng(seed)
    x = random.normal(2, 1.5, pick(random, 1, 2, 20, 20, 300))
    arrays = {"data": x, "p0": random.uniform(0.5, 3, 2), "weights": random.integers(1, 4, x.size)}
    odd = pick(random, None, *arrays)
    given = {name: (spoiled if name == odd else same_numbers)(random, a) for name, a in arrays.items()}
    options = {
        name: pick(random, *choices) if random.random() < 0.7 else odd_option(random)
        for name, choices in OPTIONS.items()
        if random.random() < 0.15
    }
    if (fit := attempt(rp.mle, pick(random, normal, NORMAL, NORMAL), **given, **options)) is None:
        return
    if fit.success and not options.keys() & {"bounds", "fixed", "tol"}:
        data = np.ravel(given["data"]).astype(float)
        weights = None if given["weights"] is None else np.ravel(given["weights"]).astype(float)
        unit = np.abs(data).max() or 1
        mean = np.average(data / unit, weights=weights)
        spread = np.average((data / unit - mean) ** 2, weights=weights) ** 0.5
        assert_allclose(fit.params / unit, [mean, spread], 1e-5, 1e-5 * spread)
    np.testing.assert_array_equal(use(random, fit, x).params, fit.params)


@pytest.mark.parametrize("seed", seeds(120))
def test_a_damaged_pickle(seed):
    random, x = np.random.default_rng(seed), np.linspace(0.1, 4, 300)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # damaged numbers may overflow
        if seed % 3 == 0:
            fit = damaged(random, rp.mle(NORMAL, x[:20], weights=x[:20], bounds=(0, 9)))
            assert fit is None or use(random, fit, x) is not None
        elif (model := damaged(random, SURFACE)) is not None:
            for call in (model, model.jacobian, model.hessian):
                attempt(call, (x, x), 1, 2)
            attempt(rp.curve_fit, model, (x, x), x, max_iter=5)
            attempt(rp.mle, model, (x, x), max_iter=5)


def test_a_result_that_cannot_fit_in_memory():
    with pytest.raises(ValueError, match="GiB"):
        NORMAL(np.ones((10**6, 1)), np.ones(10**6), 1)
