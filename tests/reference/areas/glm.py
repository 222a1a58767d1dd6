"""Each family and link: plain, with an offset and counted rows, and with clusters and sampling weights."""

import numpy as np

MODELS = [
    ("binomial", "logit"),
    ("binomial", "probit"),
    ("binomial", "cloglog"),
    ("poisson", "log"),
    ("negative_binomial", "log"),
    ("gamma", "inverse"),
    ("gamma", "log"),
    ("gaussian", "identity"),
]


def simulate(family, link, n=90, seed=0, trials=None):
    random = np.random.RandomState(seed)
    X = np.column_stack([random.uniform(-1, 1, n), random.uniform(size=n) < 0.4, random.uniform(4, 6, n)])
    eta = 0.6 * X[:, 0] - 0.4 * X[:, 1] + 0.1 * X[:, 2]
    draws = {
        "binomial": lambda: random.binomial(1 if trials is None else trials, 1 / (1 + np.exp(-eta))),
        "poisson": lambda: random.poisson(2 * np.exp(eta)),
        "negative_binomial": lambda: random.poisson(np.exp(eta) * random.gamma(2, 2, n)),
        "gamma": lambda: random.gamma(4, np.exp(eta) / 16),
        "gaussian": lambda: random.normal(10 + 3 * eta, 2),
    }
    return {"X": X, "y": draws[family]().astype(float), "family": family, "link": link}


def cases():
    random, n, found = np.random.RandomState(1), 90, {}
    counted = {"weights": random.randint(1, 4, n).astype(float), "offset": random.uniform(0, 0.4, n)}
    sampled = {"weights": random.uniform(0.5, 2, n), "cluster": np.arange(n) // 3}
    trials = random.randint(1, 12, n)
    for seed, (family, link) in enumerate(MODELS):
        plain = found[f"{family} {link}"] = simulate(family, link, n, seed)
        found[f"{family} {link}, counted"] = plain | counted
        found[f"{family} {link}, sampled"] = plain | sampled
        if family == "binomial":
            grouped = simulate(family, link, n, seed, trials) | {"trials": trials}
            found[f"{family} {link}, trials"] = grouped | counted
    return found
