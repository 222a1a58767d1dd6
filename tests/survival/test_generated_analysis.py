"""Generated input for every model's methods: the result is right, an honest outcome, or a clear error."""

import pickle
import warnings
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import raphson as rp
from every_method import calls, is_clear
from frailty_by_definition import parametric_loglik
from raphson.sklearn import AFTRegressor, CoxRegressor

SEEDS = range(40)
OPTIONAL = {
    "cox": ("entry", "weights", "strata", "offset"),
    "aft": ("entry", "weights", "strata", "offset"),
    "frailty": ("entry", "weights", "strata", "offset"),
    "aalen": ("entry", "weights"),
    "lin_ying": ("entry", "weights", "strata"),
    "kaplan_meier": ("entry", "weights", "strata"),
}
OPTIONS = {
    "cox": {"ties": ["efron", "breslow", "exact"], "ridge": [0.0, 0.0, 1.0], "max_iter": [100] * 5 + [0, 1]},
    "aft": {"dist": ["weibull", "exponential", "lognormal", "loglogistic", "gengamma"]},
    "frailty": {
        "baseline": ["cox", "cox", "weibull", "exponential", "lognormal", "loglogistic"],
        "theta": [None, None, None, 0, 2.0],
    },
    "aalen": {"robust": [None, True], "min_at_risk": [1, 1, 0, 5]},
    "lin_ying": {"robust": [None, True]},
    "kaplan_meier": {},
}
ODD_VALUES = [None, "text", [], [[1, 2], [3, 4]], np.nan, np.inf, -1, 0, 1e300, 1e-300, 1j, {}, [1, None]]


def pick(random, choices):
    return choices[random.integers(len(choices))]


def clean_rows(random, model):
    n, p = pick(random, [1, 2, 3, 6, 12, 30, 30, 60]), pick(random, [0, 1, 2, 3])
    time = pick(random, [random.exponential(size=n) + 0.01, 1.0 + random.integers(4, size=n)])
    X = pick(random, [random.normal(size=(n, p)), 1.0 * random.integers(2, size=(n, p))])
    optional = {
        "entry": time * pick(random, [random.uniform(0, 0.9, n), 0.5 * random.integers(2, size=n)]),
        "weights": pick(random, [1.0 * random.integers(3, size=n), random.uniform(0.1, 2, n)]),
        "strata": np.arange(n) % pick(random, [2, 5]),
        "offset": random.normal(size=n),
    }
    case = {"X": X, "time": time, "event": random.uniform(size=n) < pick(random, [0, 0.2, 0.7, 0.7, 0.7, 1])}
    case |= {name: optional[name] for name in OPTIONAL[model] if random.uniform() < 0.3}
    clustered = model == "frailty" or random.uniform() < 0.3
    return case | ({"cluster": np.arange(n) // pick(random, [1, 3, 6])} if clustered else {})


@np.errstate(all="ignore")
def spoil(random, case):
    """Makes one argument extreme or wrong."""
    name = pick(random, ["X", "X", "time", *case])
    values, size = (
        np.array(case[name], dtype=float),
        10.0 ** pick(random, [-300, -150, -30, 12, 30, 150, 300]),
    )
    one = np.arange(values.size).reshape(values.shape) == random.integers(max(values.size, 1))
    spoilt = [
        *(np.where(one, cell, values) for cell in (np.nan, pick(random, [np.inf, -np.inf]), size, -1, 0)),
        *[values * size] * 3,
        values * 0,
        values + 1e9,
        values[:-1],
        pick(random, [values[None], values[:0], values.astype(str), values.astype(complex), values.T]),
        values.astype(pick(random, [object, np.float16, np.longdouble, ">f4"])),
        pick(random, ODD_VALUES),
    ]
    return case | {name: pick(random, spoilt)}


def attempt(call):
    """Its result, or None after a clear error. Any warning but that of a failed fit is an error."""
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", rp.ConvergenceWarning)
        warnings.simplefilter("ignore", rp.CollinearityWarning)
        try:
            return call()
        except Exception as error:
            if not is_clear(error):
                raise
    return None


def fit_to(model, case, options):
    if model == "kaplan_meier":
        case = {name: values for name, values in case.items() if name != "X"}
    return attempt(partial(getattr(rp, model), **case, **options))


def check_methods(fit, new, times):
    found = {name: attempt(call) for name, call in calls(fit, new, times).items()}
    if not getattr(fit, "success", True) or found["survival"] is None:
        return
    survival, band = found["survival"], found["survival_interval"]
    assert ((survival >= 0) & (survival <= 1)).all()
    if band is not None:
        assert not ((band[0] > survival + 1e-12) | (band[1] < survival - 1e-12)).any()
    areas, horizon = found["restricted_mean"], max(times)
    assert np.all((areas >= 0) & (areas <= horizon * (1 + 1e-12)))
    assert not (found["quantile"][..., 2:] < found["quantile"][..., 1:-1]).any()
    # Without its data, an Aalen fit pools its estimates.
    for copy in found["pickle"], None if isinstance(fit, rp.AalenFit) else found.get("without_data"):
        if copy is not None:
            np.testing.assert_allclose(calls(copy, new, times)["survival"](), survival, 1e-9, 1e-12)
    if hasattr(fit, "coef") and "no averages" not in fit.message:
        kept = ~np.isin(fit.names, fit.aliased)
        assert np.isfinite([fit.coef[kept], fit.se[kept]]).all()


def at_risk(case, times):
    """A (times, rows) array of weights."""
    during = (case.get("entry", 0) < times[:, None]) & (times[:, None] <= case["time"])
    return during * case.get("weights", 1.0)


def strata_of(case):
    labels = case.get("strata", np.zeros(len(case["time"])))
    weighty = labels[np.broadcast_to(case.get("weights", 1), labels.shape) > 0]
    return [{name: values[labels == label] for name, values in case.items()} for label in np.unique(weighty)]


def check_kaplan_meier(fit, case):
    for part, curve in zip(strata_of(case), np.atleast_2d(fit.survival(fit.times, extend=True)), strict=True):
        weights = at_risk(part, fit.times)
        deaths = (weights * (part["time"] == fit.times[:, None])) @ part["event"]
        np.testing.assert_allclose(curve, np.cumprod(1 - deaths / (weights.sum(1) + 1e-300)), 1e-9, 1e-12)


def check_lin_ying(fit, case):
    kept = ~np.isnan(fit.coef)
    scatter, score = np.zeros((kept.sum(), kept.sum())), np.zeros(kept.sum())
    for part in strata_of(case):
        times = np.unique([*part["time"], *part.get("entry", [])])
        for time, width, weights in zip(times, np.diff(times, prepend=0), at_risk(part, times), strict=True):
            gaps = part["X"][:, kept] - weights @ part["X"][:, kept] / (weights.sum() or 1)
            scatter += width * (gaps.T * weights) @ gaps
            score += (weights * part["event"] * (part["time"] == time)) @ gaps
    np.testing.assert_allclose(fit.coef[kept], np.linalg.solve(scatter, score), 1e-6, 1e-9)


def check_aalen(fit, case):
    """A function jumps as in any solution of the least squares, for as long as it is determined."""
    kept = ~np.isnan(fit.cumulative).all(axis=0)
    if fit._functions.gaps:
        kept[:] = True
    X, total = np.column_stack([np.ones(len(case["X"])), case["X"]])[:, kept], 0
    started = np.cumsum(np.abs(fit.cumulative) > 0, axis=0)[:, kept] > 0
    for time, weights, found, counts in zip(
        fit.times, at_risk(case, fit.times), fit.cumulative[:, kept], started, strict=True
    ):
        events = (weights * case["event"] * (case["time"] == time)) @ X
        total += counts * np.linalg.lstsq((X.T * weights) @ X, events, rcond=1e-12)[0]
        known = ~np.isnan(found) & (not (fit._functions.gaps and fit.aliased))
        np.testing.assert_allclose(found[known], total[known], 1e-5, 1e-7)


def check_frailty(fit, case):
    assert not fit.loglik < fit.loglik_independent - 1e-8 or fit._model.fixed_theta
    if fit.baseline != "cox" and fit.theta > 1e-3 and np.isfinite(fit.params).all():
        with np.errstate(all="ignore"):
            wanted = parametric_loglik(fit.params, case, fit.baseline)
        assert np.isnan(wanted) or fit.loglik == pytest.approx(wanted, 1e-6, 1e-6)


def check_cox(fit, case):
    if fit.ties != "exact":
        assert abs(fit.residuals(weighted=True).sum()) < 1e-8


CHECKS = {
    "kaplan_meier": check_kaplan_meier,
    "lin_ying": check_lin_ying,
    "aalen": check_aalen,
    "frailty": check_frailty,
    "cox": check_cox,
}


def drive(model, seed):
    random = np.random.default_rng([seed, *model.encode()])
    case = clean_rows(random, model)
    options = {name: pick(random, choices) for name, choices in OPTIONS[model].items()}
    new = {name: case[name][:2] for name in ("X", "strata", "offset") if name in case}
    times = [0, *np.quantile(case["time"], [0.3, 1]), 9]
    if (fit := fit_to(model, case, options)) is not None:
        if getattr(fit, "success", True) and model in CHECKS:
            CHECKS[model](fit, case)
        check_methods(fit, new, times)
        check_odd_arguments(random, fit, new, times)
        check_units_and_order(random, fit, partial(fit_to, model, options=options), case, new, times)
    options |= {"missing": pick(random, ["raise", "drop", "drop"])}
    if (fit := fit_to(model, spoil(random, case), options)) is not None:
        check_methods(fit, new, times)


def check_units_and_order(random, fit, refit, case, new, times):
    """Where both fits succeed, they give the same curves."""
    units = dict.fromkeys(["time", "entry"], 2.0 ** random.integers(-90, 90))
    units["X"] = 2.0 ** random.integers(-90, 90) if "ridge penalty" not in repr(fit) else 1
    order = random.permutation(len(case["time"]))
    other = refit({name: values[order] * units.get(name, 1) for name, values in case.items()})
    assert other is not None
    if all(getattr(one, "success", True) for one in (fit, other)):
        moved = calls(other, new | {"X": new["X"] * units["X"]}, np.multiply(times, units["time"]))
        for name, call in calls(fit, new, times).items():
            if name in ("survival", "survival_interval") and (wanted := attempt(call)) is not None:
                np.testing.assert_allclose(attempt(moved[name]), wanted, 1e-4, 1e-5)


def check_odd_arguments(random, fit, new, times):
    methods = [call for call in calls(fit, new, times).values() if getattr(call, "keywords", None)]
    for _ in range(12):
        call = pick(random, methods)
        name = pick(random, [*call.keywords, *["level", "scale"] * ("interval" in call.func.__name__)])
        if name == "scale" and call.func.__name__.removeprefix("restricted_") in (
            "hazard_ratio_interval",
            "hazard_interval",
            "mean_interval",
        ):
            continue
        odd = spoil(random, {"X": new["X"], "time": times})["X"] if name == "X" else pick(random, ODD_VALUES)
        attempt(partial(call, **{name: odd}))


@pytest.mark.parametrize("model", OPTIONS)
def test_models_and_their_methods(model):
    for seed in SEEDS:
        drive(model, seed)


def drive_frames(seed):
    random = np.random.default_rng(seed)
    case = clean_rows(random, "lin_ying")
    n = len(case["time"])
    columns = {name: values for name, values in case.items() if name != "X"}
    columns |= {"dose": random.uniform(1, 4, n), "arm": random.choice(["a", "b", "c"], n)}
    terms = [
        "dose",
        "arm",
        "C(arm, contr.sum)",
        "arm:dose",
        "np.log(dose)",
        "bs(dose, df=3)",
        "poly(dose, 2)",
    ]
    X = pick(random, [["dose", "arm"], " + ".join(random.choice(terms, 2, replace=False))])
    names = {name: name for name in case if name != "X"}
    hole = random.integers(n)
    lists = {name: values.tolist() for name, values in columns.items()}
    lists[pick(random, [name for name in lists if name in names or name in str(X)])][hole] = None
    complete = {name: np.delete(values, hole) for name, values in columns.items()}
    wanted = attempt(partial(rp.lin_ying, X, **names, data=complete))
    for table in pd.DataFrame, pl.DataFrame, pa.table:
        data = table(lists)
        fit = attempt(partial(rp.lin_ying, X, **names, data=data, missing="drop"))
        assert (fit is None) == (wanted is None)
        if fit is not None:
            assert fit.names == wanted.names
            np.testing.assert_allclose(fit.coef, wanted.coef, 1e-7, 1e-9)
            for rows in data, data[:0], table(complete):
                attempt(partial(fit.survival_interval, rows, [1, 2]))
    attempt(
        partial(
            rp.lin_ying, pick(random, ["dose +", "", "1", "~", "f(dose)", "dose / 0"]), **names, data=data
        )
    )


def test_every_kind_of_frame_gives_the_same_fit():
    for seed in SEEDS[:15]:
        drive_frames(seed)


def drive_split(seed):
    random = np.random.default_rng(seed)
    case = clean_rows(random, "kaplan_meier")
    case = {name: case[name] for name in ("time", "event", "entry") if name in case}
    cuts = random.choice([*case["time"], -1, 0, 0.5, 2, np.inf], random.integers(6))
    pieces = rp.split_follow_up(**case, cuts=cuts)
    assert (pieces.entry < pieces.time).all()
    assert not ((pieces.entry < cuts[:, None]) & (cuts[:, None] < pieces.time)).any()
    np.testing.assert_allclose(
        np.bincount(pieces.row, pieces.time - pieces.entry), case["time"] - case.get("entry", 0)
    )
    np.testing.assert_array_equal(np.bincount(pieces.row, pieces.event), case["event"])
    spoilt = spoil(random, case | {"X": cuts})
    pieces = attempt(partial(rp.split_follow_up, cuts=spoilt.pop("X"), **spoilt))
    assert pieces is None or (pieces.entry < pieces.time).all()


def test_splitting():
    for seed in SEEDS:
        drive_split(seed)


def drive_estimators(seed):
    random = np.random.default_rng(seed)
    case = clean_rows(random, "aalen")
    y = pick(random, [np.rec.fromarrays, np.column_stack])([case["event"], case["time"]])
    spoilt = spoil(random, {"X": case["X"], "time": np.column_stack([case["event"], case["time"]])})
    for X, outcome in (case["X"], y), spoilt.values():
        model = attempt(partial(pick(random, [CoxRegressor, AFTRegressor])().fit, X, outcome))
        if model is not None:
            attempt(partial(model.score, *spoilt.values()))
            attempt(partial(pickle.loads(pickle.dumps(model)).predict, spoilt["X"]))
            curves = attempt(partial(model.predict_survival_function, X))
            assert (
                curves is None
                or not model.fit_.success
                or (np.diff(attempt(lambda c=curves: c[0].y)) <= 0).all()
            )


def test_estimators():
    for seed in SEEDS:
        drive_estimators(seed)


def test_what_cannot_fit_in_memory_is_refused():
    n, random = 200_000, np.random.default_rng(0)
    time, event, million = random.exponential(size=n), np.ones(n, bool), np.linspace(0, 1, 10**6)
    with pytest.raises(ValueError, match="too many to give each a column"):
        rp.cox({"id": np.char.add("id", np.arange(20_000).astype(str))}, time[:20_000], event[:20_000])
    with pytest.raises(ValueError, match="use fewer cuts"):
        rp.split_follow_up(time, event, million)
    km = rp.kaplan_meier(time, event, by=np.arange(n))
    for method in km.survival, km.survival_se, km.cumulative_hazard, km.at_risk, km.quantile_interval:
        with pytest.raises(ValueError, match="would take"):
            method(np.tile(million, 10))
    case = million[:50], time[:50], event[:50]
    frailty = partial(rp.frailty, cluster=np.arange(50) // 5)
    for model in rp.cox, rp.aft, rp.aalen, rp.lin_ying, frailty, partial(frailty, baseline="weibull"):
        fit = model(*case)
        for method in fit.survival, fit.cumulative_hazard_interval, fit.quantile, fit.quantile_interval:
            with pytest.raises(ValueError, match="would take"):
                method(million, million)
