"""Each entry of a screen against the single fit."""

import pickle

import mpmath
import numpy as np
import pytest
import scipy.stats

import raphson as rp
from one_by_one import GRID, assert_identical, close, features_for, rows_of, screen, single, single_with, take
from reference.simulation import random_state, simulate

ROBUST = [case for case in GRID if case[1] in ("fractional-weights", "cluster", "everything")]
INDEPENDENT = [case for case in GRID if case not in ROBUST]


def assert_entry(result, j, fit):
    assert (result.outcome[j], result.success[j]) == (fit.outcome, fit.success)
    assert (result.n[j], result.n_events[j]) == (fit.n, fit.n_events)
    close([result.coef[j], result.se[j], result.loglik[j]], [fit.coef[-1], fit.se[-1], fit.loglik])
    if result.test == "wald":
        close(result.p[j], fit.p[-1], rtol=1e-6, atol=0)


def one_step(feature, model, rows, **options):
    """Newton's step from the null fit and its variance, by differences of the single fit's log-likelihood."""
    null = single(model, rows, **options)
    start = np.insert(getattr(null, "params", null.coef), len(null.coef), 0.0)
    unit = np.eye(len(start))[len(null.coef)] * 1e-3 / np.std(feature)
    at = {
        k: single_with(feature, model, rows, init=start + k * unit, max_iter=0, **options)
        for k in range(-2, 3)
    }
    score = (8 * (at[1].loglik - at[-1].loglik) - (at[2].loglik - at[-2].loglik)) / (12 * unit.sum())
    variance = at[0].naive_cov[len(null.coef), len(null.coef)]
    return score * variance, variance


@pytest.mark.parametrize(("model", "kind"), GRID)
def test_wald(model, kind):
    rows = rows_of(kind)
    features = features_for(rows, 24)
    result = screen(features, model, rows, test="wald")
    for j in 0, 1, 2, 23:
        assert_entry(result, j, single_with(features[:, j], model, rows))


@pytest.mark.parametrize(("model", "kind"), INDEPENDENT)
def test_likelihood_ratio_and_score(model, kind):
    rows = rows_of(kind)
    features = features_for(rows, 4)
    lr, score = (screen(features, model, rows, test=test) for test in ("lr", "score"))
    for j in 0, 2, 3:
        fit = single_with(features[:, j], model, rows)
        assert_entry(lr, j, fit)
        close(lr.statistic[j], 2 * (fit.loglik - single(model, rows).loglik), atol=1e-9)
        step, variance = one_step(features[:, j], model, rows)
        close(score.se[j] ** 2, variance)
        close(score.statistic[j], step**2 / variance, rtol=1e-6, atol=1e-8)
        assert np.sign(score.coef[j]) == np.sign(step)
    default = screen(features, model, rows)
    assert (default.test, list(default.statistic)) == ("lr", list(lr.statistic))
    close(default.p, scipy.stats.chi2.sf(lr.statistic / default.dispersion, 1), atol=0)
    close(lr.p, scipy.stats.chi2.sf(lr.statistic, 1), atol=0)
    central = score.statistic <= 4
    close(score.p[central], scipy.stats.chi2.sf(score.statistic[central] / score.dispersion, 1), atol=0)
    close(score.log10_p[~central], default.log10_p[~central], rtol=0.03)
    normal = screen(features, model, rows, test="score", tails="normal")
    close(normal.p, scipy.stats.chi2.sf(score.statistic, 1), atol=0)


def sandwich_score(feature, model, rows):
    """The robust score statistic, from the score residuals of a single fit that stays at the null."""
    null = single(model, rows)
    own = len(null.coef)
    at = single_with(
        feature, model, rows, init=np.insert(getattr(null, "params", null.coef), own, 0), max_iter=0
    )
    efficient = at.residuals("score", weighted=True) @ at.naive_cov[own]
    totals = np.bincount(rows["cluster"], efficient) if "cluster" in rows else efficient
    return totals.sum() ** 2 / (totals**2).sum()


@pytest.mark.parametrize(("model", "kind"), ROBUST)
def test_robust_score(model, kind):
    rows = rows_of(kind)
    features = np.delete(features_for(rows, 13), 1, axis=1)
    default, quick = screen(features, model, rows), screen(features, model, rows, test="score")
    assert (default.test, default.robust) == ("score", True)
    assert default.message.endswith("from the robust score test.")
    assert_entry(default, 2, single_with(features[:, 2], model, rows))
    close(quick.z, default.z)
    close(quick.coef / quick.se, quick.z)
    close(default.p, scipy.stats.chi2.sf(default.statistic, 1), atol=0)
    # The variance is the sandwich, unless that is below what all the rows lead one to expect.
    ratios = default.statistic / [sandwich_score(feature, model, rows) for feature in features.T]
    close(ratios.max(), 1, rtol=1e-7)
    assert np.median(ratios) > 0.75
    if "weights" in rows:
        close(screen(features, model, rows | {"weights": 100.5 * rows["weights"]}).z, default.z, rtol=1e-7)


@pytest.mark.parametrize(("model", "kind"), [case for case in GRID if case[0] in ("cox", "weibull")])
def test_carriers_and_their_events(model, kind):
    rows = rows_of(kind)
    rows["weights"] = rows.get("weights", 1) * (np.arange(300) % 7 > 0)
    features = features_for(rows, 40) * (random_state("carriers").uniform(size=(300, 40)) < 0.2)
    features[:, 4], features[::5, 6] = 0, np.nan
    result = screen(features, model, rows, missing="drop")
    carries = (np.abs(features) > 0) & (rows["weights"] > 0)[:, None]
    np.testing.assert_array_equal(result.n_carriers, carries.sum(axis=0))
    np.testing.assert_array_equal(result.to_pandas().n_carrier_events, carries[rows["event"]].sum(axis=0))


@pytest.mark.parametrize("model", ["cox", "weibull"])
def test_a_ridge_compares_penalised_likelihoods(model):
    rows = rows_of("plain")
    features, ridge = features_for(rows, 3), np.array([4, 0, 9, 20.0])
    null, result = single(model, rows, ridge=ridge[:3]), screen(features, model, rows, ridge=ridge)
    for j in range(3):
        fit = single_with(features[:, j], model, rows, ridge=ridge)
        penalties = ridge @ fit.coef[-4:] ** 2 - ridge[:3] @ null.coef[-3:] ** 2
        close(result.statistic[j], 2 * (fit.loglik - null.loglik) - penalties, atol=1e-9)


def test_a_fit_that_stops_short_has_no_likelihood_ratio():
    rows = rows_of("plain")
    assert np.isnan(screen(features_for(rows, 3), "cox", rows, max_iter=1).p).all()


def test_score_without_covariates_is_the_log_rank_test():
    rows = rows_of("strata")
    features = features_for(rows)
    result = screen(features, "cox", rows | {"X": None}, test="score")
    close(result.statistic, [single("cox", rows | {"X": x}).score_test.statistic for x in features.T])


@pytest.mark.parametrize(
    "options",
    [
        {"ties": "breslow"},
        {"ties": "exact"},
        {"firth": True},
        {"ridge": 2.0},
        {"ridge": [0, 1, 0, 5]},
        {"robust": True},
        {"method": "bfgs"},
        {"max_iter": 2},
    ],
    ids=str,
)
def test_cox_options(options):
    rows = rows_of("strata", 120)
    features = features_for(rows, 4)
    features[:, 3] = 7
    result = screen(features, "cox", rows, test="wald", **options)
    for j in range(4):
        fit = single_with(features[:, j], "cox", rows, **options)
        if j < 3 or "ridge" in options:
            assert_entry(result, j, fit)


def test_parametric_ridge_and_intervals():
    rows = rows_of("plain")
    rows |= {
        "upper": np.where(rows.pop("event"), np.ceil(rows["time"]), np.inf),
        "time": np.floor(rows["time"]),
    }
    features = features_for(rows | {"time": rows["time"] + 1}, 3)
    result = screen(features, "lognormal", rows, ridge=3.0)
    for j in range(3):
        assert_entry(result, j, single_with(features[:, j], "lognormal", rows, ridge=3.0))


def test_firth_keeps_a_separated_feature_finite():
    rows = rows_of("plain", 80)
    features = np.column_stack([~rows["event"], np.arange(80) == rows["time"].argmin()])
    assert not screen(features, "cox", rows).success.any()
    result = screen(features, "cox", rows, firth=True, test="lr")
    for j in range(2):
        fit = single_with(features[:, j], "cox", rows, firth=True)
        assert fit.success
        assert_entry(result, j, fit)
        close(result.statistic[j], fit.anova()["x3"].statistic)


@pytest.mark.parametrize("test", ["wald", "lr", "score"])
@pytest.mark.parametrize("model", ["cox", "weibull"])
def test_a_missing_value_leaves_only_that_fit(model, test):
    rows = rows_of("strata") | {"weights": rows_of("integer-weights")["weights"] - 1}
    features = features_for(rows, 6)
    features[random_state("gaps").uniform(size=features.shape) < 0.1] = np.nan
    features[:, 0] = rows["time"] % 3
    features[rows["strata"] == 0, 3] = np.nan  # a parametric fit then has one scale fewer
    features[:, 4] = np.nan
    rows["X"][:5, 0] = np.nan
    features[2, 0] = np.inf  # in a row that is dropped
    result = screen(features, model, rows, test=test, missing="drop")
    assert (result.outcome[4], result.n[4]) == (rp.Outcome.NO_DATA, 0)
    assert np.isnan([result.coef[4], result.p[4], result.q[4]]).all()
    for j in 0, 1, 2, 3, 5:
        present = ~np.isnan(features[:, j] + rows["X"][:, 0])
        alone = screen(features[present, j], model, take(rows, present), test=test)
        close(
            [result.coef[j], result.se[j], result.z[j]], [alone.coef[0], alone.se[0], alone.z[0]], atol=1e-9
        )
        if test != "score":
            assert_entry(result, j, single_with(features[present, j], model, take(rows, present)))


@pytest.mark.parametrize("test", ["wald", "lr", "score"])
@pytest.mark.parametrize("model", ["cox", "weibull"])
def test_features_without_an_estimate(model, test):
    rows = rows_of("strata")
    X, good = rows["X"], features_for(rows, 3)[:, 1]
    useless = [np.full(300, 0.1), 2 * X[:, 0] - X[:, 2]] + [rows["strata"] * 0.3] * (model == "cox")
    result = screen(np.column_stack([good, *useless, ~rows["event"]]), model, rows, test=test)
    assert result.coef[0] == screen(good, model, rows, test=test).coef[0]
    for values in result.coef, result.se, result.p, result.log10_p, result.q:
        assert np.isnan(values[1:-1]).all()
    assert set(result.outcome[1:-1]) == {rp.Outcome.SINGULAR}
    if test != "score":
        assert (result.outcome[-1], result.se[-1]) == (rp.Outcome.INFINITE_ESTIMATE, np.inf)
    assert result.p[-1] == 1 if test == "wald" else result.p[-1] < 1e-6


@pytest.mark.parametrize("model", ["cox", "weibull", "lognormal"])
def test_rare_features_end_as_single_fits_do(model):
    rows = rows_of("plain", 60)
    features = np.column_stack([np.eye(60), np.eye(60) + np.eye(60, k=7), np.log(rows["time"])])
    result = screen(features, model, rows)
    for j, feature in enumerate(features.T):
        fit = single_with(feature, model, rows)
        assert result.outcome[j] is fit.outcome
        if fit.success:
            assert_entry(result, j, fit)
    assert 0 < result.success.sum() < len(result)


def test_small_samples_with_several_maxima():
    for seed in range(150):
        rows = simulate(f"small {seed}", n=15, p=2, strata=3, entry=seed % 2)
        feature = random_state(str(seed)).normal(size=15)
        result, fit = screen(feature, "loglogistic", rows), single_with(feature, "loglogistic", rows)
        assert result.outcome[0] is fit.outcome
        if fit.success:
            close(result.coef[0], fit.coef[-1])


@pytest.mark.parametrize("model", ["cox", "weibull"])
def test_troubled_covariates(model):
    rows = rows_of("plain")
    X, features = rows["X"], features_for(rows, 3)
    for extra in 2 * X[:, 0], ~rows["event"], X[:, 0] ** 2 + 1.6e9, np.arange(300) ** 12.0:
        wider = rows | {"X": np.column_stack([extra, X])}
        result = screen(features, model, wider)
        for j in range(3):
            assert_entry(result, j, single_with(features[:, j], model, wider))
        assert np.isfinite(screen(features, model, wider, test="score").p).all()


@pytest.mark.parametrize("test", ["wald", "lr", "score"])
@pytest.mark.parametrize("model", ["cox", "weibull"])
def test_nothing_to_fit(model, test):
    rows = rows_of("plain", 40)
    features = features_for(rows, 3)
    for changed, outcome in [
        ({"event": np.zeros(40)}, rp.Outcome.NO_EVENTS),
        ({"event": np.arange(40) < 2}, rp.Outcome.TOO_FEW_EVENTS),
        ({"weights": np.zeros(40)}, rp.Outcome.NO_DATA),
    ]:
        result = screen(features, model, rows | changed, test=test)
        assert list(result.outcome) == [outcome] * 3
        assert np.isnan(result.p).all()
    assert len(screen(features[:, :0], model, rows, test=test).to_pandas()) == 0


def test_an_overwhelming_feature_keeps_its_score_test():
    rows = rows_of("plain")
    feature = np.log(rows["time"]) + 0.1 * random_state("noise").normal(size=300)
    assert screen(feature, "lognormal", rows | {"event": None}, test="score").log10_p[0] < -50


@pytest.mark.parametrize("model", ["cox", "weibull"])
def test_location_units_and_row_order(model):
    rows = rows_of("tied")
    features = np.round(features_for(rows, 5) * 64)
    plain = screen(features, model, rows)
    close(screen(features + 1.6e9, model, rows).coef, plain.coef)
    close(screen(features * 1e-30, model, rows).z, plain.z)
    order = random_state("order").permutation(300)
    close(screen(features[order], model, take(rows, order)).z, plain.z)


@pytest.mark.parametrize("test", ["wald", "score"])
def test_many_rows_and_covariates(test):
    rows = simulate("large screen", n=9000, p=19, tied=True, strata=4, entry=True)
    features = features_for(rows, 50)
    result = screen(features, "cox", rows, test=test, threads=3)
    assert_identical(result, screen(features, "cox", rows, test=test, threads=1))
    if test == "wald":
        assert_entry(result, 49, single_with(features[:, 49], "cox", rows))
    else:
        close(result.se[49] ** 2, one_step(features[:, 49], "cox", rows)[1])


def test_tiny_p_values_and_false_discovery_rates():
    rows = simulate("strong", n=8000)
    features = features_for(rows, 40)
    features[:, 0] = np.log(rows["time"]) + 0.5 * features[:, 4]
    features[:, 5] = 1
    result = screen(features, "cox", rows)
    assert result.p[0] == 0
    for j in 0, 1, 7:
        close(result.log10_p[j], float(mpmath.log10(mpmath.erfc(abs(result.z[j]) / mpmath.sqrt(2)))))
    tested = np.arange(40) != 5
    close(result.q[tested], scipy.stats.false_discovery_control(result.p[tested]), atol=0)
    close(result.confint(0.9)[1], single_with(features[:, 1], "cox", rows).confint(0.9)[-1])


@pytest.mark.parametrize("model", ["cox", "weibull"])
def test_a_covariate_that_is_left_out_is_named(model):
    rows = rows_of("plain")
    rows["X"] = np.column_stack([rows["X"][:, 0], 2 * rows["X"][:, 0]])
    result = screen(features_for(rows, 3), model, rows)
    assert "Every fit left out, as constant or collinear: 'x1'." in result.message
    assert pickle.loads(pickle.dumps(result)).message == result.message


def test_wald_s_test_allows_for_few_clusters():
    rows = rows_of("plain") | {"cluster": np.arange(300) % 8}
    result = screen(features_for(rows, 3), "cox", rows, test="wald")
    errors, t = result.se * np.sqrt(8 / 7), scipy.stats.t(7)
    close(result.p, 2 * t.sf(np.abs(result.coef) / errors))
    close(10**result.log10_p, result.p)
    close(result.confint(), result.coef[:, None] + np.outer(errors, t.ppf([0.025, 0.975])))
