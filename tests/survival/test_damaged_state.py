"""A damaged stored result is refused on loading, or else all its methods work or raise a clear error."""

import pickle
import warnings
from functools import cache

import numpy as np
import pytest

import raphson as rp
from every_method import calls, is_clear
from raphson._stored import load

NEW = {"X": {"dose": [1.5, 3.0], "arm": ["b", "a"], "site": [1, 0], "shift": [0.0, 0.2]}}
DROP = object()
# Of the damage that loads, this share goes on to every method.
TRIED = 0.04


@cache
def results():
    random, n = np.random.default_rng(1), 30
    data = {
        "dose": random.uniform(1, 4, n),
        "arm": np.resize(["a", "b", "c"], n),
        "site": np.arange(n) % 2,
        "shift": random.normal(0, 0.2, n),
        "weight": random.integers(1, 3, n),
        "entry": np.append(np.nan, random.uniform(0, 0.9, n - 1)),
        "time": np.ceil(random.exponential(6, n)),
        "event": random.uniform(size=n) < 0.8,
    }
    data["family"] = np.argsort(np.argsort(data["time"] + random.normal(0, 3, n))) // 4
    rows = {name: name for name in ("time", "event", "entry")}
    rows |= {"weights": "weight", "data": data, "missing": "drop"}
    model = rows | {"X": "dose", "strata": "site"}
    fits = {
        "cox": rp.cox(**model | {"X": "C(arm, contr.sum) + center(dose)"}, offset="shift"),
        "aft": rp.aft(**model | {"X": "arm"}, ridge=0.1),
        "aalen": rp.aalen("dose", **rows),
        "lin_ying": rp.lin_ying(**model),
        "frailty": rp.frailty(**model, cluster="family"),
        "weibull frailty": rp.frailty(**model, cluster="family", baseline="weibull"),
    }
    causes = {"event": data["event"] * (1 + np.arange(n) % 3 // 2)}
    fits["fine_gray"] = rp.fine_gray(**model | causes, cause=1, censoring_by="site")
    fits["cause_specific"] = rp.cause_specific(**model | causes)
    curves = {"kaplan_meier": rp.kaplan_meier(**rows, by="arm", strata="site")}
    curves["cumulative_incidence"] = rp.cumulative_incidence(**rows | causes, by="arm")
    slim = {f"{name} without data": fit.without_data() for name, fit in fits.items()}
    return fits | slim | curves


def damages(value):
    """What may stand in place of a field, and whether loading must notice it."""
    yield from ((wrong, False) for wrong in (DROP, None, "text", -1, 10**9, 0.5, [], {}))
    if isinstance(value, np.ndarray) and value.size:
        wrong = [value[:-1], np.concatenate([value, value]), value[None], value.tolist(), value.astype(str)]
        yield from ((array, True) for array in wrong)
        is_index = value.dtype.kind == "i"
        for cell in (-2, 10**9) if is_index else (np.nan, -np.inf, -1, 1e300):
            changed = value.copy()
            changed.flat[-1] = cell
            yield changed, is_index
    if isinstance(value, list | tuple):
        yield from ((wrong, False) for wrong in (value[:-1], value * 2, type(value)([10**9])))


def damaged(state, path=()):
    """Each copy of a state in which one field is damaged."""
    is_dict = isinstance(state, dict)
    for key, value in state.items() if is_dict else enumerate(state[:2]):
        here = (*path, key)
        changes = [(here, *damage) for damage in damages(value)]
        for where, wrong, evident in [
            *changes,
            *(damaged(value, here) if isinstance(value, dict | list) else ()),
        ]:
            whole = state.copy()
            whole[key] = wrong
            if wrong is DROP:
                del whole[key]
            yield where, whole, evident


def unclear_errors(result):
    found = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # damaged numbers may overflow
        for name, call in calls(result, NEW, [2.0, 6.0]).items():
            try:
                call()
            except Exception as error:
                if not is_clear(error):
                    found.append(f"{name}: {error!r}")
    return found


MODELS = ("cox", "aft", "aalen", "lin_ying", "frailty", "weibull frailty", "fine_gray", "cause_specific")
CURVES = ("kaplan_meier", "cumulative_incidence")


@pytest.mark.parametrize("name", [*MODELS, *(f"{name} without data" for name in MODELS), *CURVES])
def test_each_field(name):
    kind, version, state = pickle.loads(pickle.dumps(results()[name].__reduce__()[1]))
    assert not unclear_errors(load(kind, version, state))
    random, faults = np.random.default_rng(0), []
    for path, wrong, evident in damaged(state):
        try:
            result = load(kind, version, wrong)
        except ValueError as error:
            faults += [] if "is damaged" in str(error) else [(path, error)]
            continue
        if evident:
            faults.append((path, "loaded"))
        elif random.random() < TRIED:
            faults += [(path, error) for error in unclear_errors(result)]
    assert not faults


def test_the_kind_and_the_version():
    kind, version, state = results()["cox"].__reduce__()[1]
    for wrong in (None, version, state), ([], version, state), (kind, "1", state), (kind, 0, state):
        with pytest.raises(ValueError, match="is damaged"):
            load(*wrong)
    for wrong in (kind, version, None), ("aft", version, state), ("kaplan_meier", version, state):
        with pytest.raises(ValueError, match="is damaged"):
            load(*wrong)
    for wrong in (kind, version + 1, state), ("unknown", version, state):
        with pytest.raises(ValueError, match="newer raphson"):
            load(*wrong)


def test_a_group_without_rows():
    kind, version, state = results()["kaplan_meier"].__reduce__()[1]
    state["rows"]["strata"]["levels"] *= 2
    with pytest.raises(ValueError, match="is damaged"):
        load(kind, version, state)


def test_events_with_stray_bits():
    kind, version, state = results()["cox"].__reduce__()[1]
    state["rows"]["event"] = (2 * state["rows"]["event"].view(np.uint8)).view(bool)
    with pytest.raises(ValueError, match="'event' is malformed"):
        load(kind, version, state)
