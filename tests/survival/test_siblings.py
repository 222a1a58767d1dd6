"""What one kind of result has, its siblings have too."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

import raphson as rp


@pytest.fixture(scope="module")
def data():
    rng = np.random.default_rng(5)
    x, arm = rng.normal(size=200), rng.integers(2, size=200)
    times = rng.exponential([np.exp(-x / 2), np.exp(arm / 2), np.full(200, 2.0)])
    cause = np.array(["relapse", "death", "alive"])[times.argmin(axis=0)]
    return pd.DataFrame({"x": x, "arm": arm, "t": times.min(axis=0), "cause": cause, "e": cause != "alive"})


def test_a_cox_fit_counts_events_in_its_bic(data):
    fit = rp.cox("x + arm", "t", "e", data=data)
    assert fit.bic == pytest.approx(2 * np.log(data.e.sum()) - 2 * fit.loglik)


def test_kaplan_meier_curves_convert_to_a_frame(data):
    curves = rp.kaplan_meier("t", "e", by="arm", data=data)
    frame = curves.to_pandas(0.9)
    assert_array_equal(frame["n"], np.bincount(data.arm))
    assert_array_equal(frame["lower 90%"], curves.median_interval(0.9)[0])


def test_a_ratio_over_time_has_what_an_effect_has(data):
    fit = rp.cox("x", "t", "e", data=data, varying={"x": np.log})
    found = fit.hazard_ratio("x", [1.0])  # where log(t) is zero
    assert_allclose(found.p, 2 * stats.norm.sf(np.abs(fit.z[:1])))
    assert_allclose(found.confint(0.9, ratio=True), np.exp(fit.confint(0.9)[:1]))


def test_the_causes_share_the_columns_of_a_cox_fit(data):
    fit = rp.cause_specific("x + arm", "t", "cause", censored="alive", data=data)
    for k, cause in enumerate(fit):
        alone = rp.cox("x + arm", "t", data.cause == cause, data=data)
        assert_allclose(fit.hazard_ratios[k], alone.hazard_ratios)
        assert_allclose(fit.p[k], alone.p)
        assert_allclose(fit.confint(0.9)[k], alone.confint(0.9))
    assert_allclose(fit.to_pandas(0.9)["upper 90%"], np.exp(fit.confint(0.9)[..., 1].ravel()))


def test_the_error_of_time_lost_is_that_behind_its_interval(data):
    fit, rows = rp.fine_gray("x", "t", "cause", cause="relapse", censored="alive", data=data), {"x": [0, 1]}
    share, se = fit.time_lost(rows, 1.0), fit.time_lost_se(rows, 1.0)
    half = stats.norm.isf(0.025) * se / (share * -np.log(share))
    assert_allclose(fit.time_lost_interval(rows, 1.0), share ** np.exp([half, -half]))
    assert np.isnan(fit.time_lost_se(rows, 1e3)).all()


def test_penalised_fits_name_what_plain_ones_do(data):
    plain = rp.glm("x + arm", "e", data=data)
    assert_allclose(rp.glm_path("x + arm", "e", data=data, lambdas=0).at(0).ratios, plain.ratios, rtol=1e-3)
    path = rp.fine_gray_path(
        "x + arm", "t", "cause", cause="death", censored="alive", data=data, lambdas=0.01
    )
    assert path.at(0.01).cause == "death"


def test_pooled_copies_of_one_fit_are_that_fit(data):
    fit = rp.cox("x + arm", "t", "e", data=data)
    pooled = rp.pool([fit] * 5)
    assert (pooled.success, pooled.outcome) == (True, rp.Outcome.CONVERGED)
    assert "5 fits" in pooled.message
    assert_allclose(pooled.wald_test, fit.wald_test)


@pytest.mark.parametrize("dtype", [object, "category"])
def test_follow_up_with_causes_splits(data, dtype):
    data = data.astype({"cause": dtype}).assign(id=range(len(data)))
    pieces = rp.split_follow_up("t", "cause", [0.2, 0.7], data=data, censored="alive")
    is_last = ~pieces.id.duplicated(keep="last")
    assert list(pieces.cause[is_last]) == list(data.cause)
    assert set(pieces.cause[~is_last]) == {"alive"}
    whole = rp.cause_specific("x", "t", "cause", censored="alive", data=data)
    split = rp.cause_specific("x", "t", "cause", censored="alive", data=pieces, entry="entry")
    for cause in whole:
        assert_allclose(split[cause].coef, whole[cause].coef)


def test_arrays_with_causes_split():
    pieces = rp.split_follow_up([3, 1, np.nan], [2, 1, 0], [2], censored=0, missing="drop")
    assert_array_equal(pieces.event, [0, 2, 1])
    assert pieces.n_dropped == 1
    with pytest.raises(ValueError, match="pass censored="):
        rp.split_follow_up([3, 1, 2], [2, 1, 0], [2])


@pytest.mark.parametrize("cluster", [None, "id"])
def test_the_univariable_aalen_fit_keeps_min_at_risk(data, cluster):
    data = data.assign(id=np.arange(len(data)) // 2, w=1 + data.arm)
    options = {"data": data, "weights": "w", "cluster": cluster, "min_at_risk": 80}
    fit = pickle.loads(pickle.dumps(rp.aalen("x + arm", "t", "e", **options)))
    found = fit.table(univariable=True).to_pandas()["univariable hazard difference"].iloc[0]
    assert found == pytest.approx(rp.aalen("x", "t", "e", **options)["x"])


@pytest.mark.parametrize("fit", [rp.screen, rp.cox_many])
def test_outcomes_in_different_orders_are_refused(data, fit):
    times = pd.DataFrame({"a": data.t, "b": 2 * data.t})
    events = pd.DataFrame({"b": data.e, "a": data.cause == "death"})
    with pytest.raises(ValueError, match="different orders"):
        fit(data[["x"]], times, events)


@pytest.mark.parametrize("model", [rp.cox, rp.aft, rp.royston_parmar, rp.lin_ying, rp.aalen])
@pytest.mark.parametrize("given", [None, 0.1])
def test_the_errors_of_curves_are_those_behind_their_intervals(data, model, given):
    fit, asked = model("x + arm", "t", "e", data=data), ({"x": [0, 0.5], "arm": [0, 1]}, [0.3, 0.6])
    lower, upper = fit.survival_interval(*asked, 0.5, scale="plain", given=given)
    assert_allclose(fit.survival_se(*asked, given=given), (upper - lower) / 2 / stats.norm.isf(0.25))
    lower, upper = fit.cumulative_hazard_interval(*asked, 0.5, scale="log", given=given)
    assert_allclose(fit.cumulative_hazard_se(*asked, given=given), (upper - lower) / 2 / stats.norm.isf(0.25))


def test_the_error_of_a_cox_curve_without_columns_is_nelson_and_aalens(data):
    fit, curve = rp.cox(None, "t", "e", data=data), rp.kaplan_meier("t", "e", data=data)
    assert_allclose(fit.cumulative_hazard_se(None, [0.3, 1])[0], curve.cumulative_hazard_se([0.3, 1]))


@pytest.mark.parametrize("model", [rp.cox, rp.royston_parmar])
def test_effects_that_change_with_time_pool(data, model):
    varying = {"x": np.log} if model is rp.cox else {"x": 2}
    fits = [
        model("x + arm", "t", "e", data=data.assign(x=data.x + k * data.arm), varying=varying)
        for k in (0, 0.1)
    ]
    assert_allclose(rp.pool(fits[:1] * 3).anova()["x"], fits[0].anova("wald")["x"])
    pooled = rp.pool(fits)
    assert pooled.table().p[0] == pytest.approx(pooled.anova()["x"].p)
