"""What a batch must equal: single fits, one after another."""

import warnings

import numpy as np

import raphson as rp
from reference.simulation import random_state, simulate

# Arguments of `simulate`.
KINDS = {
    "plain": {},
    "tied": {"tied": True},
    "strata": {"strata": 3, "tied": True},
    "integer-weights": {"weights": "integer", "tied": True},
    "fractional-weights": {"weights": "fractional"},
    "offset": {"offset": True},
    "entry": {"entry": True, "tied": True},
    "cluster": {"clusters": 30},
    "everything": {
        "tied": True,
        "strata": 2,
        "weights": "fractional",
        "offset": True,
        "entry": True,
        "clusters": 40,
    },
}
MODELS = ["cox", "weibull", "exponential", "loglogistic", "lognormal", "gengamma"]
# The exponential model has no scales for strata to have.
GRID = [(m, kind) for m in MODELS for kind in KINDS if m != "exponential" or "strata" not in KINDS[kind]]


def rows_of(kind, n=300):
    return simulate(f"batch-{kind}", n=n, **KINDS[kind])


def features_for(rows, count=30):
    """Normal columns far from zero, dosages, and some that bear on the times."""
    random, n = random_state("features"), len(rows["time"])
    features = random.normal(size=(n, count))
    features[:, ::3] = random.binomial(2, 0.3, size=(n, count))[:, ::3]
    features[:, 1] += 0.5 * np.log(rows["time"])
    features[:, 2] = 100 + 20 * features[:, 2] + rows["X"][:, 0]
    return features


def take(rows, chosen):
    return {name: value[chosen] if isinstance(value, np.ndarray) else value for name, value in rows.items()}


def single(model, rows, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", rp.ConvergenceWarning)
        warnings.simplefilter("ignore", rp.CollinearityWarning)
        return rp.cox(**rows, **options) if model == "cox" else rp.aft(**rows, dist=model, **options)


def single_with(feature, model, rows, **options):
    return single(model, rows | {"X": np.column_stack([rows["X"], feature])}, **options)


def screen(features, model, rows, **options):
    rows = dict(rows)
    return rp.screen(features, covariates=rows.pop("X"), model=model, **rows, **options)


def many(model, rows, **options):
    return rp.cox_many(**rows, **options) if model == "cox" else rp.aft_many(**rows, dist=model, **options)


def close(actual, wanted, rtol=1e-8, atol=1e-11):
    np.testing.assert_allclose(actual, wanted, rtol=rtol, atol=atol)


def assert_identical(first, second):
    """Every array of two results agrees to the last bit."""
    arrays = {name for name, value in vars(first).items() if isinstance(value, np.ndarray)} - {"outcome"}
    assert {"coef", "se", "_outcome"} <= arrays
    for name in arrays:
        np.testing.assert_array_equal(getattr(first, name), getattr(second, name), err_msg=name)
