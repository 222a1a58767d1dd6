"""Write the curves that format version 1 pickled by their classes' names. It needs release 0.1.0."""

import pickle
from pathlib import Path

import numpy as np

import raphson as rp
from raphson.sklearn import AFTRegressor, CoxRegressor

SAMPLE = Path(__file__).parent / "version-1-curves.pickle"
NEW, TIMES = [[0.5], [-1.0]], [0.2, 0.8]


def results():
    random = np.random.RandomState(1)
    x, family, event = random.normal(size=(40, 1)), np.arange(40) // 4, random.uniform(size=40) < 0.8
    time = random.exponential(size=40) / random.gamma(1, size=10)[family]
    y = np.array(list(zip(event, time, strict=True)), dtype=[("event", bool), ("time", float)])
    fit = rp.frailty(x, time, event, cluster=family)
    return {
        "conditional": fit.conditional(2),
        "conditional without data": fit.without_data().conditional([0.5, 2]),
        "cox": CoxRegressor().fit(x, y).predict_survival_function(NEW)[1],
        "aft": AFTRegressor().fit(x, y).predict_cumulative_hazard_function(NEW)[1],
    }


def answer(name, curves):
    """What stored curves must go on giving."""
    return curves.survival(NEW, TIMES) if name.startswith("conditional") else curves(TIMES)


if __name__ == "__main__":
    sample = {name: (curves, answer(name, curves).tolist()) for name, curves in results().items()}
    SAMPLE.write_bytes(pickle.dumps(sample, protocol=4))
