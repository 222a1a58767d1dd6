"""Seeded calls of `cox` and `aft` with random options, extreme values and mistakes."""

from typing import NamedTuple

import numpy as np

MODELS = ["cox"] * 5 + ["weibull", "exponential", "loglogistic", "lognormal", "gengamma"]
PER_ROW = ("X", "time", "event", "upper", "entry", "strata", "weights", "offset", "cluster")


class Call(NamedTuple):
    model: str
    rows: dict
    options: dict


def tolerance(options):
    return min(options.get("tol", 0), 1e-3)


def pick(random, choices):
    return choices[random.integers(len(choices))]


def ordinary_rows(random, model, n):
    p = pick(random, [0, 1, 1, 2, 2, 3, 5])
    X = random.normal(size=(n, p))
    for j in range(p):
        X[:, j] = pick(random, [X[:, j]] * 6 + [X[:, j] > 0, X[:, j] > 1.5, X[:, 0] * 2, np.ones(n)])
    time = random.exponential(np.exp(X @ random.normal(size=p) * pick(random, [0.3, 0.3, 3])))
    if random.random() < 0.4:
        time = np.ceil(time * 4) / 4
    rows = {"X": X, "time": time, "event": random.random(n) < pick(random, [0.1, 0.7, 0.7, 0.7, 1])}
    extras = {
        "entry": time * random.uniform(-0.5, 0.9, n).clip(0),
        "strata": random.permutation(n) % 2,
        "weights": pick(random, [random.uniform(0.2, 3, n), random.integers(3, size=n) * 1.0]),
        "offset": random.normal(size=n),
        "cluster": random.permutation(n) // 2,
    }
    rows |= {name: values for name, values in extras.items() if random.random() < 0.2}
    if model == "exponential":
        rows.pop("strata", None)
    if model != "cox" and random.random() < 0.3:
        rows["upper"] = np.where(rows["event"], time * random.choice([1, 1.001, 2], n), np.inf)
    return rows


def ordinary_options(random, model, rows):
    extras = {"ridge": pick(random, [0.1, 10.0]), "method": pick(random, ["marquardt", "bfgs", "lbfgs"])}
    if model == "cox":
        plain = not {"weights", "cluster"} & set(rows)
        extras |= {"ties": "exact" if plain and random.random() < 0.5 else "breslow", "firth": True}
    return {name: value for name, value in extras.items() if random.random() < 0.2}


def make_extreme(random, call):
    """Changes one thing to a magnitude at the edge of what is valid, or of what can be computed."""
    _, rows, options = call
    n, p = rows["X"].shape
    size = 10.0 ** pick(random, [3, 8, 13, 17, 30, 100, 160, 300])
    either, sign, row = pick(random, [size, 1 / size]), pick(random, [1, -1]), random.integers(n)
    kind = pick(random, ["X", "X", "time", "weights", "offset", "init", "ridge", "tol", "threads"])
    whole = random.random() < 0.5
    if kind == "X" and p:
        column = rows["X"][:, random.integers(p)]
        column[slice(None) if whole else row] *= either if whole else sign * size
    elif kind == "time":
        for name in {"time", "entry", "upper"} & set(rows):
            rows[name][slice(None) if whole else row] *= either
    elif kind == "weights":
        rows.setdefault("weights", np.ones(n))[slice(None) if whole else row] *= either
    elif kind == "offset":
        rows.setdefault("offset", np.zeros(n))[slice(None) if whole else row] += sign * size
    elif kind == "init":
        options["init"] = sign * pick(random, [3.0, 30.0, size])
    elif kind == "ridge":
        options["ridge"] = either
    elif kind == "tol":
        options |= pick(random, [{"tol": 1 / size}, {"tol": 0.5}, {"max_iter": 2}])
    elif kind == "threads":
        options["threads"] = pick(random, [3, 10**30])


def generate(seed):
    """A call whose every argument has the right form."""
    random = np.random.default_rng(seed)
    model = pick(random, MODELS)
    rows = ordinary_rows(random, model, pick(random, [1, 2, 3, 6, 12, 12, 24, 24, 24]))
    call = Call(model, rows, ordinary_options(random, model, rows))
    with np.errstate(over="ignore", invalid="ignore"):
        for _ in range(pick(random, [0, 1, 1, 1, 2])):
            make_extreme(random, call)
    return call


def with_cell(values, cell):
    values = values.astype(type(cell) if isinstance(cell, float | complex) else object)
    values.flat[0] = cell
    return values


BAD_COLUMNS = {
    "empty": lambda values: values[:0],
    "short": lambda values: values[1:],
    "three axes": lambda values: np.stack([np.stack([values] * 2, axis=-1)] * 2, axis=-1),
    "NaN": lambda values: with_cell(values, np.nan),
    "None": lambda values: with_cell(values, None),
    "an object": lambda values: object(),
    "a name without data": lambda values: "age",
}
BAD_NUMBERS = {
    "infinite": lambda values: with_cell(values, -np.inf),
    "complex": lambda values: with_cell(values, 1j),
    "text": lambda values: with_cell(values, "one"),
}
NOT_NUMBERS = ["1", [[1.0, 2.0], [3.0]], np.ones((9, 9)), 1j, np.nan, np.inf, object()]
BAD_OPTIONS = {
    "ridge": [*NOT_NUMBERS, -1, None],
    "init": NOT_NUMBERS,
    "tol": [*NOT_NUMBERS, 0, -1e-9, 1, None],
    "max_iter": [*NOT_NUMBERS, -1, 2.5, True, None],
    "threads": [*NOT_NUMBERS, 0, -1, 2.5, True],
    "method": [*NOT_NUMBERS, None, ""],
    "missing": [1, None, "ignore"],
    "robust": [*NOT_NUMBERS, 2],
}
BAD_COX_OPTIONS = {"ties": [*NOT_NUMBERS, None], "firth": [*NOT_NUMBERS, None, 2]}


def mistakes(model):
    """Yields the name of an argument, and a call in which only that one is wrong."""
    random, n = np.random.default_rng(0), 12
    time = random.exponential(size=n)
    rows = {"X": random.normal(size=(n, 2)), "time": time, "event": np.arange(n) % 4 < 3}
    extras = {"entry": time / 2, "weights": np.ones(n), "offset": np.ones(n)}
    extras |= {"strata": np.arange(n) % 2, "cluster": np.arange(n) // 2}
    for name, values in (rows | extras | ({} if model == "cox" else {"upper": time})).items():
        for spoil in (BAD_COLUMNS | ({} if name in ("strata", "cluster") else BAD_NUMBERS)).values():
            yield name, Call(model, rows | {name: spoil(values)}, {})
    for name, values in (BAD_OPTIONS | (BAD_COX_OPTIONS if model == "cox" else {})).items():
        for value in values:
            yield name, Call(model, rows, {name: value})
