"""Replicates against refits of the rows that they drew."""

import pickle

import numpy as np
import pandas as pd
import pytest
import scipy.stats

import raphson as rp
from one_by_one import GRID, assert_identical, close, rows_of, single, take
from reference.simulation import simulate


def assert_refits(boot, model, rows, **options):
    for k in range(len(boot)):
        fit = single(model, take(rows, boot.indices(k)), **options)
        assert boot.outcome[k] is fit.outcome
        if fit.success:
            close([*boot.params[k], boot.loglik[k]], [*getattr(fit, "params", fit.coef), fit.loglik])


@pytest.mark.parametrize(("model", "kind"), GRID)
def test_replicates_are_refits(model, kind):
    rows = rows_of(kind, 400)
    assert_refits(single(model, rows).bootstrap(3, seed=1), model, rows)


@pytest.mark.parametrize(
    "options", [{"ties": "breslow"}, {"ties": "exact"}, {"firth": True}, {"ridge": 4.0}], ids=str
)
def test_options_carry_over(options):
    rows = rows_of("tied", 80)
    assert_refits(single("cox", rows, **options).bootstrap(3, seed=1), "cox", rows, **options)


@pytest.mark.parametrize("model", ["cox", "weibull"])
def test_failed_replicates_are_left_out(model):
    rows = rows_of("plain", 30)
    rows["X"][:, 1] = np.arange(30) < 3
    rows["event"][:3] = [True, False, False]
    boot = single(model, rows).bootstrap(60, seed=2)
    assert_refits(boot, model, rows)
    assert 0 < boot.success.sum() < 60
    assert np.isnan(boot.coef[boot.success]).any()
    close(boot.se, np.nanstd(boot.coef[boot.success], axis=0, ddof=1))
    close(boot.confint(0.8), np.nanquantile(boot.coef[boot.success], [0.1, 0.9], axis=0).T)


@pytest.mark.parametrize("tied", [False, True])
def test_small_strata_that_lose_their_events(tied):
    rows = simulate("small strata", n=5000, strata=700, tied=tied, weights="fractional", offset=True)
    assert_refits(single("cox", rows).bootstrap(4, seed=1, resample="row"), "cox", rows)


def test_errors_are_near_the_model_s():
    fit = single("cox", rows_of("plain", 1000))
    boot = fit.bootstrap(600, seed=3)
    close(boot.se, fit.se, rtol=0.15)
    close(boot.cov, np.cov(boot.coef.T))
    close(boot.p, 2 * scipy.stats.norm.sf(np.abs(fit.coef) / boot.se), atol=0)
    assert boot.to_pandas().shape[0] == 600


def test_rows_are_drawn_evenly_and_independently():
    boot = single("cox", rows_of("plain", 50)).bootstrap(2000, seed=4)
    drawn = np.array([boot.indices(k) for k in range(2000)])
    for first, second in (drawn[:, :-1], drawn[:, 1:]), (drawn[:-1], drawn[1:]):
        assert scipy.stats.chisquare(np.bincount((50 * first + second).ravel(), minlength=2500)).pvalue > 1e-3


def test_what_is_drawn():
    rows = rows_of("everything")
    clusters, strata = rows["cluster"], rows["strata"]

    def draws(fit, **options):
        return np.bincount(fit.bootstrap(1, seed=5, **options).indices(0), minlength=300)

    def is_by_cluster(counts):
        return all(len(set(counts[clusters == label])) == 1 for label in set(clusters))

    def is_within(labels, counts):
        return np.array_equal(np.bincount(labels, counts), np.bincount(labels))

    fit, bare = single("cox", rows), single("cox", rows | {"cluster": None, "strata": None})
    assert is_by_cluster(draws(fit))
    np.testing.assert_array_equal(draws(bare, cluster=clusters), draws(fit))
    assert is_within(strata, draws(fit, resample="strata"))
    np.testing.assert_array_equal(
        draws(single("cox", rows | {"cluster": None})), draws(fit, resample="strata")
    )
    np.testing.assert_array_equal(draws(bare), draws(fit, resample="row"))
    assert is_within(clusters, draws(bare, strata=clusters))
    assert not is_by_cluster(draws(bare))
    np.testing.assert_array_equal(draws(fit, strata=clusters), 1)


def test_copies_of_a_matched_set_stay_apart():
    rows, sets = rows_of("plain"), np.arange(300) // 3
    boot = single("cox", rows, strata=sets).bootstrap(2, seed=6, cluster=sets)
    for k in range(2):
        close(boot.coef[k], single("cox", take(rows, boot.indices(k)), strata=sets).coef)


def test_dropped_and_weightless_rows_are_not_drawn():
    rows = rows_of("plain") | {"weights": (np.arange(300) % 10 > 0).astype(float)}
    rows["X"][1::10, 0] = np.nan
    boot = single("cox", rows, missing="drop").bootstrap(3, seed=7, strata=np.arange(300) % 2)
    assert_refits(boot, "cox", rows)
    assert len(boot.indices(-1)) == 240
    assert (boot.indices(0) % 10 > 1).all()


def test_seeds():
    fit = single("weibull", rows_of("strata"))
    boot = fit.bootstrap(40, seed=8, threads=1)
    assert_identical(boot, fit.bootstrap(40, seed=8, threads=3))
    assert_identical(boot, fit.bootstrap(40, seed=np.random.default_rng(8)))
    np.testing.assert_array_equal(boot.coef[:5], fit.bootstrap(5, seed=8).coef)
    close(boot.coef, pickle.loads(pickle.dumps(fit)).bootstrap(40, seed=8).coef)
    others = [fit.bootstrap(40, seed=seed).coef[:, 1] for seed in (9, None, None)]
    assert len(np.unique([boot.coef[:, 1], *others])) == 160


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"n": 0}, ValueError, "at least 1"),
        ({"n": 2.5}, TypeError, "integer"),
        ({"seed": "a"}, TypeError, "seed"),
        ({"resample": "cluster"}, ValueError, "needs a fit with a cluster"),
        ({"resample": "strata"}, ValueError, "needs a fit with strata"),
        ({"resample": "row", "cluster": np.arange(300)}, ValueError, "would ignore cluster"),
        ({"cluster": np.arange(10)}, ValueError, "cluster has 10 rows"),
        ({"cluster": np.arange(300) // 2, "strata": np.arange(300) % 2}, ValueError, "one stratum"),
    ],
)
def test_bad_arguments(options, error, message):
    with pytest.raises(error, match=message):
        single("cox", rows_of("plain")).bootstrap(**options)


def test_needs_the_rows():
    with pytest.raises(ValueError, match="without_data"):
        rp.cox(**rows_of("plain")).without_data().bootstrap(5)


def test_labels_must_have_the_index_of_the_fit():
    rows = rows_of("plain", n=60)
    index = np.arange(60)[::-1]
    fit = single("cox", rows | {"time": pd.Series(rows["time"], index)})
    labels = pd.Series(np.arange(60) // 3, index)
    assert_identical(
        fit.bootstrap(3, seed=0, cluster=labels), fit.bootstrap(3, seed=0, cluster=labels.to_numpy())
    )
    for name in "cluster", "strata":
        with pytest.raises(ValueError, match=f"indexes of {name} and the data of the fit differ"):
            fit.bootstrap(3, **{name: labels.sort_index()})


def matched_sets(sets, size, seed=0):
    """One case in each set, chosen with log odds ratio 0.7."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(sets, size))
    case = np.argmax(0.7 * x + random.gumbel(size=x.shape), axis=1)[:, None] == np.arange(size)
    strata = np.arange(sets).repeat(size)
    return {"X": x.ravel(), "time": np.ones(x.size), "event": case.ravel(), "strata": strata}


@pytest.mark.parametrize("ties", ["exact", "efron"])
@pytest.mark.parametrize("size", [2, 5, 30])
@pytest.mark.parametrize("scheme", ["default", "strata", "labels", "rows as clusters"])
def test_matched_sets_are_drawn_whole(ties, size, scheme):
    rows = matched_sets(200, size)
    options = {
        "strata": {"resample": "strata"},
        "labels": {"strata": rows["strata"]},
        "rows as clusters": {"cluster": np.arange(200 * size)},
    }.get(scheme, {})
    fit = rp.cox(**rows, ties=ties)
    boot = fit.bootstrap(100, seed=1, **options)
    assert np.ptp(np.bincount(boot.indices(0), minlength=200 * size).reshape(200, size), axis=1).max() == 0
    assert abs(boot.coef.mean() - fit.coef[0]) < 0.4 * fit.se[0]
    close(boot.se, fit.se, rtol=0.25)


def test_small_strata_are_drawn_whole_beside_large_ones():
    rows = rows_of("tied", 600)
    strata = np.r_[np.arange(200) // 2, 100 + np.arange(400) // 200]
    boot = single("cox", rows, strata=strata).bootstrap(2, seed=1)
    drawn = boot.indices(1)
    assert np.bincount(strata[drawn])[100:].tolist() == [200, 200]
    assert len(set(drawn[drawn >= 200])) < 300
    pairs = drawn[drawn < 200].reshape(100, 2)
    assert (pairs[:, 1] == pairs[:, 0] + 1).all()
    labels = strata[drawn]
    labels[drawn < 200] = np.arange(200) // 2
    close(boot.coef[1], single("cox", take(rows, drawn), strata=labels).coef)


def test_small_strata_of_a_parametric_fit_are_drawn_whole():
    boot = single("lognormal", rows_of("plain"), strata=np.arange(300) // 15).bootstrap(2, seed=1)
    assert np.ptp(np.bincount(boot.indices(0), minlength=300).reshape(20, 15), axis=1).max() == 0


def test_clusters_that_cross_small_strata():
    rows, subjects = matched_sets(100, 3), np.arange(300)
    subjects[[5, 8]] = [1, 4]  # controls who serve twice, and so chain three sets
    counts = [
        np.bincount(rp.cox(**rows, cluster=subjects).bootstrap(1, seed=k).indices(0), minlength=9)
        for k in range(5)
    ]
    assert all(np.ptp(count[:9]) == 0 for count in counts)
    with pytest.raises(ValueError, match="chain most of the strata"):
        rp.cox(**rows, cluster=np.random.default_rng(0).integers(60, size=300)).bootstrap(5)


def test_draws_that_cannot_show_the_error_give_none():
    fit = rp.cox(**matched_sets(100, 3))
    split = pickle.loads(pickle.dumps(fit.bootstrap(20, seed=1, resample="row")))
    fixed = rp.cox(**rows_of("plain")).bootstrap(5, strata=np.arange(300))
    for boot, cause in (split, "splits the small strata"), (fixed, "one choice"):
        assert np.isnan([*boot.se, *boot.p, *boot.confint().ravel()]).all()
        assert cause in boot.message


@pytest.mark.parametrize("model", ["cox", "weibull"])
def test_draws_within_pairs_do_not_halve_the_variance(model):
    fit = single(model, rows_of("plain", 600))
    close(fit.bootstrap(300, seed=1, strata=np.arange(600) // 2).se, fit.se, rtol=0.2)


def test_few_clusters_stretch_the_intervals():
    boot = single("cox", rows_of("plain")).bootstrap(200, seed=1, cluster=np.arange(300) % 6)
    close(boot.se, boot.coef.std(axis=0, ddof=1) * np.sqrt(6 / 5))
    close(boot.p, 2 * scipy.stats.t.sf(np.abs(boot.estimate) / boot.se, 5))
    stretch = np.sqrt(6 / 5) * scipy.stats.t.ppf(0.95, 5) / scipy.stats.norm.ppf(0.95)
    close(
        boot.confint(0.9).T, boot.estimate + stretch * np.quantile(boot.coef - boot.estimate, [0.05, 0.95], 0)
    )
