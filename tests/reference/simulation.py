"""Seeded survival data, as keyword arguments of the fitting functions."""

import zlib

import numpy as np


def random_state(name):
    """A generator seeded by a case's name. NumPy keeps only RandomState's streams fixed across releases."""
    return np.random.RandomState(zlib.crc32(name.encode()))


def simulate(name, *, n=150, p=3, tied=False, strata=0, weights=None, offset=False, entry=False, clusters=0):
    """Weibull proportional hazards data with about 70% events, in no order.

    The columns are correlated and not centred, and the second is binary. `tied` puts all times on one coarse
    grid, so that events, censorings and entries coincide. `strata` and `clusters` are counts; rows of a
    cluster share a frailty. `weights` is None, "integer" or "fractional".
    """
    random = random_state(name)
    X = random.normal(size=(n, p)) + 0.5 * random.normal(size=(n, 1))
    X[:, 1:2] = X[:, 1:2] > 0.3
    log_risk = X @ (np.resize([0.9, -1.2, 0.6], p) / np.sqrt(p))
    arguments = {"X": X * np.resize([1.0, 1.0, 10.0], p) + np.resize([2.0, 0.0, 50.0], p)}

    if strata:
        arguments["strata"] = random.randint(strata, size=n)
        log_risk += random.normal(scale=0.4, size=strata)[arguments["strata"]]
    if clusters:
        arguments["cluster"] = random.randint(clusters, size=n)
        log_risk += random.normal(scale=0.6, size=clusters)[arguments["cluster"]]
    if offset:
        arguments["offset"] = random.normal(0.3, 0.5, size=n)
        log_risk += arguments["offset"]
    if weights:
        draws = {"integer": random.randint(1, 5, size=n), "fractional": random.uniform(0.2, 3.0, size=n)}
        arguments["weights"] = draws[weights].astype(float)

    failure = 10 * (random.exponential(size=n) / np.exp(log_risk)) ** (1 / 1.3)
    censoring = random.exponential(30.0, size=n)
    time = np.minimum(failure, censoring)
    arguments |= {"time": np.ceil(time) if tied else time, "event": failure <= censoring}
    if entry:
        start = time * random.uniform(size=n) * (random.uniform(size=n) < 0.6)
        arguments["entry"] = np.floor(start) if tied else start
    return arguments
