"""Write the sample of the current pickle format: python tests/stored/make.py

Run it once for each new format version. The samples of released versions must never change.
"""

import pickle
from pathlib import Path

import numpy as np

import raphson as rp
from raphson._stored import FORMAT_VERSION

FOLDER = Path(__file__).parent
NEW = {"dose": [1.5, 3.0], "arm": ["b", "a"], "site": [1, 0], "shift": [0.0, 0.2]}
TIMES = [2.0, 6.0]


def results():
    random, n = np.random.RandomState(1), 40
    data = {
        "dose": random.uniform(1, 4, n),
        "arm": random.choice(["a", "b", "c"], n),
        "site": random.randint(2, size=n),
        "shift": random.normal(0, 0.2, n),
        "weight": random.uniform(0.5, 2, n),
        "entry": random.uniform(0, 0.9, n),
        "time": np.ceil(random.exponential(6, n)),
        "event": random.uniform(size=n) < 0.8,
    }
    rows = {"time": "time", "event": "event", "entry": "entry", "weights": "weight", "data": data}
    model = rows | {"X": "arm + bs(np.log(dose), df=3)", "strata": "site", "offset": "shift"}
    fits = {"cox": rp.cox(**model), "aft": rp.aft(**model)}
    slim = {f"{name} without data": fit.without_data() for name, fit in fits.items()}
    return fits | slim | {"kaplan_meier": rp.kaplan_meier(**rows, by="arm")}


def answers(name, result):
    """What a stored result must go on giving."""
    if name == "kaplan_meier":
        return [result.survival(TIMES), *result.survival_interval(TIMES)]
    found = [result.coef, result.cov, result.survival(NEW, TIMES), *result.survival_interval(NEW, TIMES)]
    return found if name.endswith("without data") else [*found, result.residuals("dfbeta")]


if __name__ == "__main__":
    sample = {
        name: (result, [part.tolist() for part in answers(name, result)])
        for name, result in results().items()
    }
    (FOLDER / f"version-{FORMAT_VERSION}.pickle").write_bytes(pickle.dumps(sample, protocol=4))
