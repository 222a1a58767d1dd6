"""A seeded trial with covariates of several kinds."""

import numpy as np
import pandas as pd


def trial(seed=0, n=300, tied=False):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "age": random.normal(60, 10, n).round(1),
            "arm": random.choice(["control", "drug"], n),
            "grade": random.choice([1, 2, 3], n),
            "smoker": random.choice([0, 1], n),
            "site": random.choice(["north", "south"], n),
            "centre": np.arange(n) % 12,
            "weight": random.uniform(0.5, 2, n),
            "copies": random.integers(0, 4, n),
        }
    )
    eta = 0.03 * (frame.age - 60) - 0.5 * (frame.arm == "drug") + 0.3 * frame.grade
    eta += random.normal(0, 0.6, 12)[frame.centre]
    death, lost = 10 * random.exponential(size=n) / np.exp(eta), random.uniform(2, 25, n)
    time = np.minimum(death, lost)
    entry = time * random.uniform(size=n) * (random.uniform(size=n) < 0.3)
    if tied:
        time, entry = np.ceil(time), np.floor(entry)
    return frame.assign(time=time, event=death <= lost, entry=entry)
