"""Odd arguments, and what may come of them. RAPHSON_SEEDS multiplies the number of cases."""

import os
import pickle
import re
import warnings

import numpy as np
import pandas as pd

import raphson as rp
from every_method import is_clear
from raphson._stored import load

DROP = object()


def seeds(count):
    return range(count * int(os.environ.get("RAPHSON_SEEDS", "1")))


def pick(random, *choices):
    return choices[random.integers(len(choices))]


def same_numbers(random, values):
    """The values in another form."""
    values = np.asarray(values, float)
    strided = np.repeat(values, 2, axis=-1)[..., ::2]
    series = pd.Series(values) if values.ndim == 1 else np.asfortranarray(values)
    return pick(random, values, values, values.tolist(), strided, values.astype(">f8"), series)


def spoiled(random, values):
    """Something wrong or extreme in place of an array."""
    values = np.array(values, float, ndmin=1)
    cell = values.copy()
    cell.flat[random.integers(cell.size)] = pick(random, np.nan, np.inf, -np.inf, 0, -1, 1e300, 1e-300)
    return pick(
        random,
        *[cell] * 6,
        *[values * pick(random, 0, -1, 1e-300, 1e-150, 1e-30, 1e30, 1e150, 1e300)] * 4,
        *(values[:0], values[:1], values[:-1], values[None], values[:, None], np.tile(values, 2)),
        *(values.astype(kind) for kind in (np.float32, np.float16, int, bool, complex, str, object)),
        np.ma.masked_array(values, values == values.flat[0]),
        *(None, "text", 1.5, [], {}, [[1], [2, 3]]),
    )


def odd_option(random):
    return pick(random, None, 0, -1, 1, 2.5, np.nan, np.inf, 10**30, True, "text", [1, 2], (), {"a": 1})


def attempt(call, *args, **options):
    """The result, or None after a clear error. The tests' own models may raise any."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", rp.ConvergenceWarning)
        try:
            return call(*args, **options)
        except Exception as error:
            trace = error.__traceback__
            while trace.tb_next:
                trace = trace.tb_next
            in_model = trace.tb_frame.f_globals["__name__"].endswith(("curves", "generated_input"))
            in_model &= not trace.tb_frame.f_globals["__name__"].startswith("raphson")
            if not (is_clear(error) or isinstance(error, rp.FitError) or in_model or _is_arity(error)):
                raise
            return None


def _is_arity(error):
    return isinstance(error, TypeError) and re.search("positional argument|keyword argument", str(error))


def use(random, result, x):
    """Every public attribute and method, with sound or odd arguments."""
    level = pick(random, 0.9, 0.9, 0.9, odd_option(random))
    x = pick(random, None, x, spoiled(random, x))
    arguments = {
        "confint": (level, pick(random, "profile", "t", "wald", odd_option(random))),
        "summary": (level,),
        "predict": (x,),
        "confidence_band": (x, level),
        "prediction_band": (x, level, pick(random, None, 0.1, spoiled(random, [0.1, 0.2]))),
        "to_pandas": (),
    }
    for name in dir(result):
        value = None if name.startswith("_") or name == "best" else attempt(getattr, result, name)
        if name in arguments:
            attempt(value, *arguments[name])
    attempt(repr, result)
    if hasattr(result, "names"):
        attempt(result.__getitem__, pick(random, *result.names, "text"))
    return attempt(lambda: pickle.loads(pickle.dumps(result)))


def damaged(random, result):
    """What is loaded when one field of the pickle is damaged, or None if it is refused."""
    kind, version, state = pickle.loads(pickle.dumps(result.__reduce__()[1]))
    return attempt(load, kind, version, _damage(random, state))


def _damage(random, value, depth=0):
    if isinstance(value, dict | tuple) and value and (depth == 0 or random.random() < 0.8):
        parts = dict(value) if isinstance(value, dict) else dict(enumerate(value))
        key = pick(random, *parts)
        parts[key] = _damage(random, parts[key], depth + 1)
        parts = {key: part for key, part in parts.items() if part is not DROP}
        return parts if isinstance(value, dict) else tuple(parts.values())
    if isinstance(value, np.ndarray) and random.random() < 0.8:
        with np.errstate(all="ignore"):
            wrong = spoiled(random, value)
        return np.asarray(wrong) if np.ma.isMaskedArray(wrong) else wrong
    return pick(random, DROP, 2, 10**9, "exp", "input", "where", odd_option(random), odd_option(random))
