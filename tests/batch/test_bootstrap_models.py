"""The replicates of frailty and additive fits, against single fits of the rows that they drew."""

import pickle
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

import raphson as rp
from one_by_one import KINDS, assert_identical, close, rows_of, take


def quietly(call, rows, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", rp.ConvergenceWarning)
        return call(**rows, **options)


def families(count=40, size=5):
    """Clusters with a frailty of variance 1, and a column far from zero."""
    random, n = np.random.default_rng(5), count * size
    cluster = random.permutation(np.arange(n) % count)
    x = random.normal(size=(n, 2))
    time = random.exponential(size=n) / (random.gamma(1, 1, count)[cluster] * np.exp(x @ [0.5, -0.3]))
    end = random.exponential(4, n)
    return {"X": x + np.array([0, 3]), "time": np.minimum(time, end), "event": time < end, "cluster": cluster}


def apart(labels, drawn):
    """The drawn rows' labels, where the kth copy of a row has the kth copy of its label."""
    copies = [np.count_nonzero(drawn[:i] == row) for i, row in enumerate(drawn)]
    return labels[drawn] * 100 + copies


def assert_frailty_refits(rows, drawing=None, own_strata=False, **options):
    boot = quietly(rp.frailty, rows, **options).bootstrap(4, seed=1, **drawing or {})
    for k in range(len(boot)):
        drawn = boot.indices(k)
        sample = take(rows, drawn) | {"cluster": apart(rows["cluster"], drawn)}
        if own_strata:
            sample["strata"] = apart(rows["strata"], drawn)
        fit = quietly(rp.frailty, sample, **options)
        assert boot.outcome[k] is fit.outcome
        close([*boot.params[k], boot.loglik[k]], [*fit.params, fit.loglik], rtol=1e-6, atol=1e-8)
    assert boot.success.any()
    return boot


@pytest.mark.parametrize("baseline", ["cox", "weibull", "exponential", "lognormal"])
@pytest.mark.parametrize("extra", ["plain", "everything", "theta", "ridge"])
def test_each_copy_of_a_cluster_has_a_frailty(baseline, extra):
    rows, random = families(), np.random.default_rng(6)
    if extra == "everything":
        rows |= {
            "strata": random.integers(2, size=200),
            "weights": random.integers(3, size=200),
            "offset": random.normal(1, 0.2, 200),
            "entry": rows["time"] * random.uniform(0, 0.3, 200),
        }
    options = {"theta": {"theta": 0.5}, "ridge": {"ridge": 3.0, "init": [0.1, 0.1]}}.get(extra, {})
    boot = assert_frailty_refits(rows, baseline=baseline, **options)
    assert (np.ptp(boot.params[:, -1]) == 0) == (extra == "theta")


def test_truncation_carries_over():
    rows = families()
    assert_frailty_refits(rows | {"entry": rows["time"] / 10}, baseline="weibull", truncated=True)


def test_groups_of_clusters_may_be_drawn():
    rows = families()
    assert_frailty_refits(rows, {"cluster": rows["cluster"] // 2})


def test_small_strata_of_clusters_are_drawn_whole():
    rows = families(120, 3)
    assert_frailty_refits(rows | {"strata": rows["cluster"] // 4}, own_strata=True)


def test_a_baseline_that_loses_its_events_or_its_rows():
    rows = families()
    rows["strata"] = np.where(rows["cluster"] < 2, 0, 1)
    rows["event"][rows["cluster"] == 0] = False
    boot = quietly(rp.frailty, rows, baseline="weibull").bootstrap(30, seed=1)
    drawn = [set(rows["cluster"][boot.indices(k)]) & {0, 1} for k in range(30)]
    assert set() in drawn
    assert {0} in drawn
    for clusters, params, outcome in zip(drawn, boot.params, boot.outcome, strict=True):
        assert (outcome is rp.Outcome.INFINITE_ESTIMATE) == (clusters == {0})
        assert np.isnan(params).tolist() == [False, False, not clusters, False, not clusters, False, False]


@pytest.mark.parametrize(
    "drawing", [{"resample": "row"}, {"cluster": np.arange(200) // 5}], ids=["rows", "other"]
)
def test_a_frailty_s_clusters_cannot_be_split(drawing):
    with pytest.raises(ValueError, match="clusters must be drawn whole"):
        rp.frailty(**families()).bootstrap(2, **drawing)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "offset"])
def test_additive_replicates_are_refits(kind):
    rows = {name: value for name, value in rows_of(kind).items() if name != "offset"}
    boot = rp.lin_ying(**rows).bootstrap(3, seed=1)
    assert boot.success.all()
    for k in range(len(boot)):
        close(boot.coef[k], rp.lin_ying(**take(rows, boot.indices(k))).coef)


@pytest.mark.parametrize("call", [rp.frailty, rp.lin_ying])
def test_errors_are_near_the_model_s_wherever_they_are_found(call):
    fit = call(**families(100, 4))
    boot = fit.bootstrap(200, seed=3, threads=1)
    close(boot.se, fit.se, rtol=0.25)
    assert_identical(boot, fit.bootstrap(200, seed=3, threads=2))
    assert_identical(boot, pickle.loads(pickle.dumps(boot)))
    close(pickle.loads(pickle.dumps(fit)).bootstrap(3, seed=3).coef, boot.coef[:3], rtol=1e-7)


def test_a_frailty_travels_to_another_process():
    fit = rp.frailty(**families(), baseline="weibull")
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert_identical(fit.bootstrap(6, seed=1, executor=pool), fit.bootstrap(6, seed=1))


def test_aalen_s_model_has_none():
    with pytest.raises(ValueError, match="no bootstrap"):
        rp.aalen(**rows_of("plain")).bootstrap()
