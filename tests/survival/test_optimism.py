"""The bootstrap's correction for overfitting, against the same steps through the public calls."""

import pickle
from functools import partial

import numpy as np
import pytest

import raphson as rp
from raphson import metrics
from reference import assert_close
from reference.simulation import simulate

DATA = simulate("optimism", n=160, tied=True, strata=2, clusters=40, weights="fractional", offset=True)
TIMES = [4, 9]
MODELS = {
    "cox": (rp.cox, ["strata", "weights", "offset", "cluster"]),
    "ridge": (partial(rp.cox, ridge=5.0), []),
    "aft": (rp.aft, ["strata", "weights"]),
    "frailty": (rp.frailty, ["cluster"]),
    "held frailty": (partial(rp.frailty, baseline="weibull", theta=0.5), ["cluster"]),
    "spline": (partial(rp.royston_parmar, df=1, scale="odds"), []),
    "gompertz": (partial(rp.parametric_ph, baseline="gompertz"), ["weights"]),
    "lin_ying": (rp.lin_ying, ["weights"]),
    "aalen": (rp.aalen, []),
}


def take(data, rows):
    """A replicate, in which each copy of a cluster is a new one."""
    taken = {key: values[rows] for key, values in data.items()}
    if "cluster" in taken:
        taken["cluster"] = taken["cluster"] + 1000 * np.tril(rows[:, None] == rows).sum(axis=1)
    return taken


def by_hand(model, fit, data):
    X, outcome = data["X"], (data["time"], data["event"])
    new = {key: data[key] for key in ("strata", "offset") if key in data}
    eta = fit.predict(X, **({"offset": 0} if "offset" in data else {}))
    slope = model(**data | {"X": eta}, **({"ridge": 0} if "ridge" in getattr(model, "keywords", ()) else {}))
    risk, weights = 1 - fit.survival(X, TIMES, **new, extend=True), data.get("weights")
    return np.r_[
        fit.concordance(X, *outcome, **new, weights=weights).value,
        slope.coef[-1],
        metrics.auc(*outcome, risk, TIMES, weights=weights).value,
        metrics.brier(*outcome, risk, TIMES, weights=weights).value,
    ]


@pytest.mark.parametrize("name", MODELS)
def test_survival_models(name):
    model, keys = MODELS[name]
    data = {key: DATA[key] for key in ("X", "time", "event", *keys)}
    fit = model(**data)
    draws, gaps = rp.cox(**data).bootstrap(3, seed=1), []
    for k in range(3):
        sample = take(data, draws.indices(k))
        replicate = model(**sample)
        gaps.append(by_hand(model, replicate, sample) - by_hand(model, replicate, data))
    found = metrics.optimism(fit, TIMES, n=3, seed=1)
    assert_close(found.apparent, by_hand(model, fit, data), 1e-6)
    assert_close(found.optimism, np.mean(gaps, axis=0), atol=1e-6)
    assert found["AUC at 9"] == found.apparent[3] - found.optimism[3]


@pytest.mark.parametrize("family", ["binomial", "poisson"])
def test_generalized_linear_models(family):
    X, y = DATA["X"], DATA["time"] < 8 if family == "binomial" else DATA["time"]

    def measure(fit, X, y):
        means, slope = fit.mean(X), rp.glm(fit.predict(X), y, family=family).coef[1]
        error = np.mean((y - means) ** 2)
        if family == "poisson":
            return np.array([error, slope])
        return np.array([np.mean(np.sign(means[y, None] - means[~y]) + 1) / 2, error, slope])

    fit = rp.glm(X, y, family=family)
    rows = fit.bootstrap(1, seed=2).indices(0)
    replicate, found = rp.glm(X[rows], y[rows], family=family), metrics.optimism(fit, n=1, seed=2)
    assert_close(found.apparent, measure(fit, X, y))
    assert_close(found.optimism, measure(replicate, X[rows], y[rows]) - measure(replicate, X, y), atol=1e-8)
    assert repr(pickle.loads(pickle.dumps(found))) == repr(found)


def test_noise_is_found_out_also_when_rows_are_repeated_in_clusters():
    noise = np.random.default_rng(0).normal(size=(160, 15))
    rows = np.repeat(np.arange(160), 4)
    once = metrics.optimism(rp.cox(noise, DATA["time"], DATA["event"]), n=40, seed=0)
    fit = rp.cox(noise[rows], DATA["time"][rows], DATA["event"][rows], cluster=rows)
    assert once.apparent[0] > 0.58
    assert once["concordance"] < 0.55
    assert once["calibration slope"] < 0.6
    assert_close(metrics.optimism(fit, n=40, seed=0).optimism, once.optimism, 0.05)


def test_matched_sets_are_drawn_whole():
    sets, case = np.arange(160) // 4, np.arange(160) % 4 == 0
    X = DATA["X"] + np.outer(case, [0.5, 0, 3])
    fit = rp.cox(X, np.ones(160), case, strata=sets)
    coef = fit.bootstrap(1, seed=3).coef[0]
    slope = rp.cox(X @ coef, np.ones(160), case, strata=sets).coef[0]
    assert_close(metrics.optimism(fit, n=1, seed=3)["calibration slope"], slope, 1e-7)
    with pytest.raises(ValueError, match="drawn whole"):
        metrics.optimism(fit, 1)


def test_formulas_dropped_rows_and_censored_intervals():
    table = {"a": np.r_[np.nan, DATA["X"][1:, 0]], "g": DATA["strata"], "t": DATA["time"]}
    fit = rp.aft("ns(a, 2) + C(g)", "t", None, upper=DATA["time"] + 1, data=table, missing="drop")
    found = metrics.optimism(fit, n=5, seed=0)
    assert (found.names, found.replicates.tolist()) == (("calibration slope",), [5])
    with pytest.raises(ValueError, match="without_data"):
        metrics.optimism(fit.without_data())


CAUSES = {"X": DATA["X"], "time": DATA["time"], "event": DATA["event"] * (1 + np.arange(160) % 2)}
SINGLE = CAUSES | {"event": DATA["event"]}


@pytest.mark.parametrize(
    ("model", "data", "predict"),
    [
        (partial(rp.fine_gray, cause=2), CAUSES, lambda fit, X: fit.incidence(X, TIMES)),
        (rp.cause_specific, CAUSES, lambda fit, X: fit.incidence(X, TIMES, cause=2)),
        (partial(rp.cox, varying={"x0": np.log}), SINGLE, lambda fit, X: 1 - fit.survival(X, TIMES)),
        (
            lambda X, **rows: rp.aft(X[:, :2], **rows, scale=X[:, 2]),
            SINGLE,
            lambda fit, X: 1 - fit.survival(X, TIMES),
        ),
    ],
)
def test_curves_that_follow_from_no_one_score(model, data, predict):
    def measure(fit, X, time, event):
        scored = time, event, predict(fit, X), TIMES
        return np.ravel([own(*scored, cause=event.max()).value for own in (metrics.auc, metrics.brier)])

    sample = take(data, rp.cox(**SINGLE).bootstrap(1, seed=4).indices(0))
    replicate, found = model(**sample), metrics.optimism(model(**data), TIMES, n=1, seed=4)
    assert_close(found.optimism[-4:], measure(replicate, **sample) - measure(replicate, **data), atol=1e-7)
