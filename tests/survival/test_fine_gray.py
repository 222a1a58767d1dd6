"""Fine and Gray's regression."""

import pickle
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import competing_by_definition as definition
import raphson as rp
from competing_by_definition import jackknife, simulate
from raphson.survival.competing import fine_gray_baseline


def fine_gray(data, **others):
    return rp.fine_gray(**data | others, cause=1)


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize("entry", [False, True])
@pytest.mark.parametrize("grouped", [(), ("strata",), ("censoring_by",), ("strata", "censoring_by")])
def test_the_likelihood_is_the_definitions(tied, entry, grouped):
    data, rng = simulate(1, 90, tied=tied, entry=entry), np.random.default_rng(1)
    data |= {"weights": rng.uniform(0.5, 2, 90), "offset": rng.normal(size=90) / 3}
    fit = fine_gray(data := data | {name: rng.integers(0, 2, 90) for name in grouped})
    loglik, score, information = definition.fine_gray(fit.coef, **data)
    assert fit.success
    assert_allclose(fit.loglik, loglik)
    assert_allclose(score, 0, atol=1e-8)
    assert_allclose(fit.naive_cov, np.linalg.inv(information))


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize("grouped", [(), ("cluster", "censoring_by"), ("strata",)])
def test_with_late_entry_the_errors_are_the_jackknifes(tied, grouped):
    data, rng = simulate(2, 70, tied=tied, entry=True), np.random.default_rng(2)
    data |= {name: np.arange(70) % (23 if name == "cluster" else 2) for name in grouped}
    weights, times = rng.uniform(0.5, 2, 70), np.quantile(data["time"], [0.3, 0.7])
    new = {"X": data["X"][:2]} | ({"strata": [0, 1]} if "strata" in data else {})

    def find(weights):
        fit = fine_gray(data, weights=weights)
        return np.r_[fit.coef, fit.incidence(**new, times=times).ravel()]

    fit = fine_gray(data, weights=weights)
    found = np.r_[fit.se, fit.incidence_se(**new, times=times).ravel()]
    assert_allclose(found, jackknife(find, weights, data.get("cluster")), 1e-6)


@pytest.mark.parametrize("quantity", ["incidence", "time_lost"])
def test_standardized_errors_are_the_jackknifes(quantity):
    data = simulate(3, 120, tied=True, entry=True) | {
        "strata": np.arange(120) % 2,
        "censoring_by": np.zeros(120),
    }
    weights, cluster = np.random.default_rng(3).uniform(0.5, 2, 120), np.arange(120) % 7

    def find(weights, data=data, **others):
        return fine_gray(data, weights=weights, **others).standardize(
            {"x0": [0, 1]}, [4.5, 2], quantity=quantity
        )

    found = find(weights, cluster=cluster)
    assert_allclose(found.se, jackknife(lambda w: find(w).estimate, weights, cluster), 1e-6)
    assert_allclose(found.difference_se, jackknife(lambda w: find(w).difference, weights, cluster), 1e-6)
    counts = np.arange(120) % 3
    assert_allclose(find(counts).se, find(None, {name: v.repeat(counts, 0) for name, v in data.items()}).se)


def test_without_competing_events_it_is_a_robust_cox_model():
    data = simulate(4, tied=True, entry=True)
    data["event"] = data["event"] == 1
    fit, cox = fine_gray(data), rp.cox(**data, ties="breslow", robust=True)
    assert_allclose(fit.cov, cox.cov)
    assert_allclose(fit.incidence(data["X"], [3, 6]), 1 - cox.survival(data["X"], [3, 6]))
    assert_allclose(
        fit.incidence_interval(data["X"], 3, scale="plain")[0],
        1 - cox.survival_interval(data["X"], 3, scale="plain")[1],
        atol=1e-12,
    )
    assert_allclose(fit.time_lost(data["X"], 5), 5 - cox.restricted_mean(data["X"], 5))
    assert_allclose(fit.test_ph().chi2, cox.test_ph().chi2)
    assert_allclose(fit.concordance().value, cox.concordance().value)
    for kind in "martingale", "score", "dfbeta":
        assert_allclose(fit.residuals(kind), cox.residuals(kind), atol=1e-12)


def test_without_censoring_it_is_a_cox_model_in_which_competing_rows_stay():
    data = simulate(5)
    data["event"] = data["event"].clip(1)
    cox = rp.cox(data["X"], np.where(data["event"] == 2, 99, data["time"]), data["event"] == 1, robust=True)
    fit = fine_gray(data, censoring_by=data["X"][:, 0] > 0)
    assert_allclose([fit.coef, fit.se], [cox.coef, cox.se])
    assert_allclose(fit.test_ph("identity").chi2, cox.test_ph("identity").chi2)


def test_counts_are_repeated_rows():
    data, counts = simulate(6, 200, tied=True), np.random.default_rng(6).integers(0, 4, 200)
    one, two = (
        fine_gray(data, weights=counts),
        fine_gray({name: v.repeat(counts, 0) for name, v in data.items()}),
    )
    assert_allclose([one.coef, one.se, one.p], [two.coef, two.se, two.p])
    assert_allclose(one.incidence_interval(data["X"], [2, 5]), two.incidence_interval(data["X"], [2, 5]))
    assert_allclose(one.test_ph("identity").p, two.test_ph("identity").p)
    assert_allclose(one.residuals("score").repeat(counts, 0), two.residuals("score"), atol=1e-12)
    assert (fine_gray(data, weights=counts, robust=True).se > one.se).all()


def test_pieces_of_follow_up_change_nothing():
    data = simulate(7, tied=True)
    whole, long = fine_gray(data), np.flatnonzero(data["time"] > 3)
    rows = np.r_[np.arange(80), long]
    pieces = {
        "X": data["X"][rows],
        "entry": np.r_[np.where(data["time"] > 3, 3, 0), np.zeros(len(long))],
        "time": np.r_[data["time"], np.full(len(long), 3)],
        "event": np.r_[data["event"], np.zeros(len(long), int)],
    }
    assert_allclose(fine_gray(pieces, cluster=rows).cov, whole.cov)
    assert_allclose(fine_gray(data, entry=0).cov, whole.cov)


def test_small_strata_share_a_censoring_curve():
    data = simulate(8, 200) | {"strata": np.arange(200) // 4}
    assert_allclose(fine_gray(data).coef, fine_gray(data, censoring_by=np.zeros(200)).coef)
    assert np.isfinite(
        fine_gray(data).without_data().incidence(data["X"][:1], 0.1, strata=0, extend=True)
    ).all()


def test_locations_and_units():
    data = simulate(9) | {"strata": np.arange(80) % 2}
    plain, far = fine_gray(data), 5000.0 * data["strata"]
    moved = fine_gray(data, X=data["X"] * [1, 1e-9] + [1e9, 0], time=data["time"] * 1e-9, offset=far)
    assert_allclose([moved.coef * [1, 1e-9], moved.se * [1, 1e-9]], [plain.coef, plain.se], 1e-5)
    assert_allclose(fine_gray(data, weights=np.full(80, 1e-120)).cov, plain.cov)


@pytest.mark.parametrize("entry", [False, True])
def test_columns_that_cannot_be_estimated(entry):
    data = simulate(10, 120, entry=entry) | {"strata": np.arange(120) % 2}
    plain, X = fine_gray(data), data["X"]
    for column in 2 * X[:, 0], 0.1 + 0.7 * data["strata"], np.ones(120):
        with pytest.warns(rp.CollinearityWarning):
            fit = fine_gray(data, X=np.c_[X, column])
        assert_allclose([fit.coef, fit.se], np.c_[[plain.coef, plain.se], [np.nan] * 2])
    rare = (data["event"] != 1) & (np.arange(120) < 30)
    first = data["time"] == data["time"][data["event"] == 1].min()
    for column in rare, ~rare, data["event"] != 1, first:
        with pytest.warns(rp.ConvergenceWarning):
            fit = fine_gray(data, X=np.c_[X, column])
        assert (fit.outcome, fit.infinite) == (rp.Outcome.INFINITE_ESTIMATE, ("x2",))
        assert np.isfinite([*fit.se[:2], fit.incidence(np.zeros((1, 3)), 0.5, strata=0).item()]).all()


@pytest.mark.parametrize("entry", [False, True])
@pytest.mark.parametrize("outlier", [1e3, 1e5])
def test_outliers_in_the_first_events_overflow_nothing(entry, outlier):
    data = simulate(18, 200, entry=entry)
    data["event"] = data["event"] == 1
    first = np.flatnonzero(data["event"])[data["time"][data["event"]].argsort()[:2]]
    data["X"][first, 0] = 2 * outlier, outlier
    fit, cox = fine_gray(data), rp.cox(**data, robust=True)
    assert_allclose([*fit.coef, *fit.se, fit.loglik], [*cox.coef, *cox.se, cox.loglik], 1e-6)
    without = fine_gray(rest := {name: np.delete(values, first, axis=0) for name, values in data.items()})
    assert_allclose(fit.incidence_interval([[0, 0]], 0.5), without.incidence_interval([[0, 0]], 0.5), 1e-6)
    assert_allclose(
        cox.survival_interval([[0, 0]], 0.5),
        rp.cox(**rest, robust=True).survival_interval([[0, 0]], 0.5),
        1e-6,
    )
    assert np.isfinite(cox.standardize({"x1": [0, 1]}, 0.5).se).all()


@pytest.mark.parametrize("grouped", [False, True])
def test_errors_in_large_data_are_exact_unless_the_times_are_many(monkeypatch, grouped):
    data = simulate(11, 1500) | {"cluster": np.arange(1500) // 3, "strata": np.arange(1500) % 7 // 6}
    data = {name: data[name] for name in list(data)[: 5 if grouped else 3]}
    new = {"X": data["X"][:5]} | ({"strata": [0, 1, 0, 1, 1]} if grouped else {})
    times = np.append(0, np.quantile(data["time"], np.linspace(0.01, 0.99, 1000)))
    fit = fine_gray(data)
    errors, ends = fit.incidence_se(**new, times=times), fit.incidence_interval(**new, times=times[::25])
    monkeypatch.setattr(fine_gray_baseline, "_CELLS", 0)
    fit = fine_gray(data)
    assert_allclose(fit.incidence_se(**new, times=times), errors, 0.02)
    assert_allclose(fit.incidence_interval(**new, times=times[::25]), ends, 1e-10)
    assert_allclose(
        fit.incidence_se(**new, times=times[:250:50], paired=True), errors[:, :250:50].diagonal(), 1e-10
    )


@pytest.mark.parametrize("n", [30, 300])
@pytest.mark.parametrize("entry", [False, True])
def test_a_column_that_orders_the_events_has_an_infinite_estimate(n, entry):
    for seed in range(12):
        data = simulate(seed, n, entry=entry)
        column = data["time"] + (data["event"] == 2) * data["time"].max()
        for X in column, np.c_[-column, data["X"]]:
            with pytest.warns(rp.ConvergenceWarning):
                fit = fine_gray(data, X=X)
            assert (fit.outcome, fit.infinite[0]) == (rp.Outcome.INFINITE_ESTIMATE, "x0")
            assert fit.loglik_null < fit.loglik < 1e-6


@pytest.mark.filterwarnings("ignore::raphson.ConvergenceWarning")
def test_a_column_that_nearly_orders_the_events_has_no_infinite_estimate():
    for seed in range(12):
        data = simulate(seed, 300)
        data["event"] = data["event"] > 0
        data["X"][:, 0] = 3e-3 * data["X"][:, 0] - data["time"]
        assert rp.cox(**data).success
        assert fine_gray(data).outcome in (rp.Outcome.CONVERGED, rp.Outcome.STALLED)


def test_threads_change_no_bit():
    data = simulate(12, 20_000, p=5)
    assert_array_equal(fine_gray(data, threads=1).cov, fine_gray(data, threads=2).cov)


def test_the_bootstrap_and_groups_refit_the_censoring_curve():
    data, by = simulate(13, 200, tied=True, entry=True), np.arange(200) % 2
    boot = fine_gray(data).bootstrap(3, seed=1)
    assert_allclose(boot.coef[2], fine_gray({name: v[boot.indices(2)] for name, v in data.items()}).coef)
    many, one = (
        rp.fine_gray_many(**data, cause=1, by=by),
        fine_gray({name: v[by == 1] for name, v in data.items()}),
    )
    assert_allclose([many.coef[1], many.se[1], many.p[1]], [one.coef, one.se, one.p])


def test_a_screen_fits_each_feature():
    data, features = simulate(16, 200, tied=True), np.random.default_rng(1).normal(size=(200, 3))
    X, shared = data.pop("X"), {"censoring_by": np.arange(200) % 2}
    null, full = (fine_gray(data, X=own, **shared) for own in (X, np.c_[X, features[:, 2]]))
    screen = partial(rp.screen, features, **data, **shared, covariates=X, model="fine_gray", cause=1)
    assert_allclose(
        [screen().coef[2], screen().statistic[2]], [full.coef[2], 2 * (full.loglik - null.loglik)]
    )
    assert_allclose(screen(test="wald", robust=True).se[2], full.se[2])
    assert_allclose(screen(test="score").statistic, screen().statistic, 0.05)
    with pytest.raises(ValueError, match='cause is for model="fine_gray"'):
        screen(model="cox")


def test_a_screen_with_late_entry_keeps_its_size():
    data, rng = simulate(17, 3000), np.random.default_rng(17)
    data["entry"] = rng.uniform(-0.05, 1.5, 3000).clip(0)
    data = {name: values[data["entry"] < data["time"]] for name, values in data.items()}
    features = rng.normal(size=(len(data.pop("X")), 1500))
    assert (
        0.03 < np.mean(rp.screen(features, **data, model="fine_gray", cause=1, test="score").p < 0.05) < 0.07
    )


def test_results_pickle():
    data = simulate(14, 200)
    fit, X = fine_gray(data, censoring_by=np.arange(200) % 2), data["X"][:3]
    for copy, rtol in (
        (pickle.loads(pickle.dumps(fit)), 1e-10),
        (pickle.loads(pickle.dumps(fit.without_data())), 0.05),
    ):
        assert repr(copy) == repr(fit)
        assert_allclose(copy.incidence(X, 0.5), fit.incidence(X, 0.5))
        assert_allclose(copy.incidence_interval(X, 0.5), fit.incidence_interval(X, 0.5), rtol)
        assert_allclose(copy.time_lost_interval(X, 0.5), fit.time_lost_interval(X, 0.5), rtol)


def test_mistakes():
    data = simulate(15)
    with pytest.raises(ValueError, match="no cause 3: the causes that occur are 1 and 2"):
        rp.fine_gray(**data, cause=3)
    with pytest.raises(ValueError, match=r"has no survival\. Use incidence"):
        fine_gray(data).survival(data["X"], 1)
    frame = {"x": data["X"][:, 0], "t": data["time"], "e": data["event"], "g": [None, *"ab" * 39, "a"]}
    with pytest.raises(ValueError, match="outcome itself"):
        rp.fine_gray("x + e", "t", "e", data=frame, cause=1)
    with pytest.raises(ValueError, match=r"censoring_by \(column 'g'\) has 1 missing"):
        rp.fine_gray("x", "t", "e", data=frame, cause=1, censoring_by="g")
    assert rp.fine_gray("x", "t", "e", data=frame, cause=1, censoring_by="g", missing="drop").n_dropped == 1
