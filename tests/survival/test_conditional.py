"""Curves that are given the time survived, and times that are paired with rows."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import raphson as rp

RANDOM = np.random.default_rng(3)
N = 400
CLUSTER = np.arange(N) // 8
X = RANDOM.normal(size=(N, 2)) * 0.5
TIME = RANDOM.weibull(1.3, N) * np.exp(-0.5 * X[:, 0]) / RANDOM.gamma(3, 1 / 3, N // 8)[CLUSTER]
EVENT = RANDOM.random(N) < 0.8
NEW, GIVEN = X[:5], np.array([0, 0.1, 0.3, np.sort(TIME[EVENT])[150], 0.9])
FITS = {
    "cox": lambda: rp.cox(X, TIME, EVENT),
    "robust cox": lambda: rp.cox(X, TIME, EVENT, cluster=CLUSTER),
    "weibull": lambda: rp.aft(X, TIME, EVENT),
    "lognormal": lambda: rp.aft(X, TIME, EVENT, dist="lognormal"),
    "frailty": lambda: rp.frailty(X, TIME, EVENT, cluster=CLUSTER),
    "weibull frailty": lambda: rp.frailty(X, TIME, EVENT, cluster=CLUSTER, baseline="weibull"),
    "aalen": lambda: rp.aalen(X, TIME, EVENT),
    "lin_ying": lambda: rp.lin_ying(X, TIME, EVENT),
}


@pytest.fixture(scope="module", params=FITS)
def fit(request):
    return FITS[request.param]()


def test_survival_is_a_ratio(fit):
    times = np.array([0.2, 1.0, 1.5])
    ratios = fit.survival(NEW, times) / np.diag(fit.survival(NEW, GIVEN))[:, None]
    expected = np.where(times > GIVEN[:, None], np.minimum(ratios, 1), 1)
    assert_allclose(fit.survival(NEW, times, given=GIVEN), expected, rtol=1e-12)
    assert_allclose(fit.cumulative_hazard(NEW, times, given=GIVEN), -np.log(expected), atol=1e-12)


@pytest.mark.parametrize("given", [None, 0.3, GIVEN])
def test_paired_times_are_the_diagonal(fit, given):
    times = GIVEN[::-1] + 0.5
    for method in fit.survival, fit.cumulative_hazard, fit.survival_interval:
        table = np.array(method(NEW, times, given=given))
        assert_allclose(method(NEW, times, given=given, paired=True), table.diagonal(0, -2, -1), rtol=1e-9)
    means = [fit.restricted_mean(NEW, end, given=given)[i] for i, end in enumerate(times)]
    assert_allclose(fit.restricted_mean(NEW, times, given=given, paired=True), means, rtol=1e-8)


def test_given_zero_changes_nothing(fit):
    exact = not (fit.robust or type(fit) is rp.FrailtyFit)  # theirs are interpolated in another way
    for method, at in (fit.survival_interval, [0.4, 1]), (fit.quantile_interval, [0, 0.3, 0.5]):
        assert_allclose(method(NEW, at, given=0), method(NEW, at), rtol=1e-7 if exact else 0.02)
    assert_allclose(fit.quantile(NEW, [0, 0.3, 1], given=0), fit.quantile(NEW, [0, 0.3, 1]), rtol=1e-9)
    assert_allclose(fit.restricted_mean(NEW, 2, given=0), fit.restricted_mean(NEW, 2), rtol=1e-9)


def test_medians_and_remaining_life_follow_from_the_curve(fit):
    grid = np.linspace(0, 4, 30001)
    curves = fit.survival(NEW, grid, given=GIVEN)
    assert_allclose(fit.median(NEW, given=GIVEN), grid[np.argmax(curves <= 0.5, axis=1)], atol=2e-4)
    areas = (curves[:, 1:] + curves[:, :-1]).sum(axis=1) * grid[1] / 2 - GIVEN
    assert_allclose(fit.restricted_mean(NEW, 4, given=GIVEN), areas, atol=1e-4)
    lower, upper = fit.median_interval(NEW, given=GIVEN)
    assert (lower > GIVEN).all()
    assert not (upper < fit.median(NEW, given=GIVEN)).any()


def test_one_row_serves_for_many_times(fit):
    expected = fit.survival(NEW[[0] * 5], GIVEN + 1, given=GIVEN, paired=True)
    assert_allclose(fit.survival(NEW[:1], GIVEN + 1, given=GIVEN, paired=True), expected)
    assert fit.survival(NEW[:0], [1, 2], given=0.5).shape == (0, 2)


@pytest.mark.parametrize("dist", ["weibull", "loglogistic", "gengamma"])
def test_parametric_errors_are_the_delta_method(dist):
    fit = rp.aft(X, TIME, EVENT, dist=dist)

    def values(params):
        moved = rp.aft(X, TIME, EVENT, dist=dist, init=params, max_iter=0)
        left = np.log(moved.median(NEW, given=GIVEN) - GIVEN)
        return [
            moved.cumulative_hazard(NEW, 1.5, given=GIVEN)[:, 0],
            moved.restricted_mean(NEW, 2, given=GIVEN),
            left,
        ]

    steps = 1e-5 * np.eye(len(fit.params))
    slopes = np.array([np.subtract(values(fit.params + s), values(fit.params - s)) / 2e-5 for s in steps])
    hazard, mean, median = np.sqrt(np.einsum("aij,ab,bij->ij", slopes, fit.cov, slopes))
    width = np.ptp(fit.cumulative_hazard_interval(NEW, 1.5, given=GIVEN, scale="log"), axis=0)[:, 0]
    assert_allclose(width / 2 / 1.959963985, hazard, rtol=1e-6)
    assert_allclose(fit.restricted_mean_se(NEW, 2, given=GIVEN), mean, rtol=1e-6)
    width = np.ptp(np.log(fit.median_interval(NEW, given=GIVEN) - GIVEN), axis=0)
    assert_allclose(width / 2 / 1.959963985, median, rtol=1e-6)


def test_robust_cox_errors_are_the_jackknife():
    time, cluster = np.ceil(TIME * 5).clip(max=12), CLUSTER
    fit = rp.cox(X, time, EVENT, cluster=cluster, ties="breslow")

    def values(weights):
        moved = rp.cox(X, time, EVENT, weights=weights, ties="breslow", robust=False)
        return [moved.cumulative_hazard(NEW, 7, given=3)[:, 0], moved.restricted_mean(NEW, 9, given=3)]

    steps = 1e-5 * (cluster == np.unique(cluster)[:, None])
    hazard, mean = np.sqrt(sum((np.subtract(values(1 + s), values(1 - s)) / 2e-5) ** 2 for s in steps))
    width = np.ptp(fit.cumulative_hazard_interval(NEW, 7, given=3), axis=0)[:, 0]
    assert_allclose(width / hazard, width[0] / hazard[0], rtol=1e-6)
    assert 1.95 < width[0] / hazard[0] / 2 < 2.02  # Student's, for 50 clusters
    assert_allclose(fit.restricted_mean_se(NEW, 9, given=3), mean, rtol=1e-6)


@pytest.mark.parametrize("options", [{}, {"weights": RANDOM.uniform(0.5, 2, N)}])
def test_kaplan_meier_is_that_of_the_survivors(options):
    by, later = np.arange(N) % 2, GIVEN[3] < TIME
    km = rp.kaplan_meier(TIME, EVENT, by=by, **options)
    rest = rp.kaplan_meier(
        TIME[later], EVENT[later], by=by[later], **{k: v[later] for k, v in options.items()}
    )
    for name in "survival", "survival_se", "survival_interval", "cumulative_hazard", "cumulative_hazard_se":
        times = [0.1, 1, 2, 1e3]
        assert_allclose(getattr(km, name)(times, given=GIVEN[3]), getattr(rest, name)(times), rtol=1e-9)
    assert_allclose(km.median(given=GIVEN[3]), rest.median())
    assert_allclose(km.median_interval(given=GIVEN[3]), rest.median_interval())
    assert_allclose(km.restricted_mean(2, given=GIVEN[3]), rest.restricted_mean(2) - GIVEN[3])
    assert_allclose(km.restricted_mean_se(2, given=GIVEN[3]), rest.restricted_mean_se(2))


def test_kaplan_meier_goes_on_after_an_early_zero():
    km = rp.kaplan_meier([1, 4, 5, 6, 7], [1, 1, 0, 1, 0], entry=[0, 2, 2, 2, 2])
    assert_allclose(km.survival([4, 6], given=[0, 2]), [[0, 0], [0.75, 0.375]])
    assert_allclose(km.survival([4, 6], given=[2, 4], paired=True), [0.75, 0.5])
    assert km.median(given=2) == 6


@pytest.mark.parametrize("name", ["cox", "frailty"])
def test_many_rows_get_the_areas_that_few_do(name):
    fit, given = FITS[name](), RANDOM.uniform(0, 1, N)
    together = fit.restricted_mean(X, given + 1, given=given, paired=True)
    apart = fit.restricted_mean(X[:12], given[:12] + 1, given=given[:12], paired=True)
    assert_allclose(together[:12], apart, rtol=1e-11)


def test_nothing_is_known_after_follow_up():
    fit = rp.cox(X, TIME.clip(max=2), EVENT & (TIME < 2))
    assert np.isnan(fit.survival(NEW, 4, given=3)).all()
    assert np.isnan(fit.median(NEW, given=3)).all()
    assert np.isnan(fit.restricted_mean(NEW, GIVEN + 1.5, given=GIVEN, paired=True)[-1])


def test_bad_arguments_are_named():
    fit = FITS["weibull"]()
    with pytest.raises(ValueError, match="given must be one time, or one for each of 5 rows, not 2"):
        fit.survival(NEW, 1, given=[1, 2])
    with pytest.raises(ValueError, match="times must be one time, or one for each of 5 rows"):
        fit.survival(NEW, [1, 2], paired=True)
    with pytest.raises(ValueError, match="given must be the time survived"):
        fit.median(NEW, given=-1)
    with pytest.raises(ValueError, match="given"):
        fit.median(NEW, given=np.nan)
