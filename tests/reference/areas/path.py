"""Elastic-net paths and their cross-validation, on given folds."""

import numpy as np

N, P = 90, 8


def cases():
    random = np.random.RandomState(3)
    X = (random.normal(size=(N, P)) + 0.5 * random.normal(size=(N, 1))) * np.geomspace(0.3, 5, P) + 2
    eta = (X - 2) / X.std(axis=0) @ np.array([0.8, -0.6, 0.4, 0, 0, 0, 0.2, 0])
    time = np.ceil(8 * random.exponential(size=N) / np.exp(eta))
    shared = {"X": X, "cv": np.arange(N) % 4, "n_lambdas": 12, "lambda_min_ratio": 0.05}
    cox = shared | {"time": time, "event": random.uniform(size=N) < 0.75}
    extras = {"weights": random.uniform(0.5, 2, N), "offset": random.uniform(0, 0.4, N)}
    factors = {"penalty_factor": np.array([0, 1, 2, 1, 1, 0.5, 1, 1]), "l1_ratio": 0.4}
    binary = shared | {"family": "binomial", "y": (random.logistic(size=N) < eta).astype(float)}
    return {
        "cox": cox | {"ties": "efron"},
        "cox, breslow": cox | {"ties": "breslow"},
        "cox, weighted": cox | {"ties": "efron"} | extras,
        "cox, factors": cox | {"ties": "breslow"} | factors,
        "cox, entry": cox | {"ties": "efron", "entry": time * random.uniform(0, 0.2, N)},
        "cox, strata": cox | {"ties": "breslow", "strata": np.arange(N) % 3},
        "cox, own units": cox | {"ties": "efron", "standardize": False},
        "binomial": binary,
        "binomial, weighted with factors": binary | extras | factors,
        "binomial, own units": binary | {"standardize": False, "l1_ratio": 0.5},
        "binomial, ridge": binary | {"l1_ratio": 0.0},
        "poisson": shared
        | extras
        | {"family": "poisson", "y": random.poisson(np.exp(eta / 2)).astype(float)},
        "gaussian": shared | {"family": "gaussian", "y": 10 + eta + random.normal(size=N)},
    }
