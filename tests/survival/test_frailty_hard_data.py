"""Frailty fits on awkward data, and what must not change them."""

import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats

import raphson as rp
from frailty_by_definition import FullLikelihood
from reference.simulation import simulate

BOTH = pytest.mark.parametrize("baseline", ["cox", "weibull"])
ALL = pytest.mark.parametrize("baseline", ["cox", "weibull", "loglogistic", "lognormal", "exponential"])


def sample(**options):
    return simulate("hard", n=200, clusters=20, **options)


def take(case, rows):
    return {name: values[rows] for name, values in case.items()}


def assert_same(fit, wanted, rtol=1e-7):
    assert fit.success
    assert wanted.theta > 0
    kept = ~np.isnan(fit.coef)
    np.testing.assert_allclose([*fit.coef[kept], fit.theta], [*wanted.coef, wanted.theta], rtol=rtol)
    np.testing.assert_allclose([*fit.se[kept], fit.theta_se], [*wanted.se, wanted.theta_se], rtol=rtol)


def test_no_held_theta_beats_a_success_on_tiny_data():
    outcomes = set()
    for seed in range(64):
        random = np.random.default_rng(seed)
        n, p = random.integers(6, 25), random.integers(1, 3)
        case = {"X": random.normal(size=(n, p)), "time": random.exponential(size=n), "baseline": "weibull"}
        case |= {"event": random.random(n) < 0.75, "cluster": random.integers(0, random.integers(2, n), n)}
        with warnings.catch_warnings(action="ignore", category=rp.ConvergenceWarning):
            fit, *held = (rp.frailty(**case, theta=theta) for theta in (None, 0.3, 3, 16, 64))
        outcomes.add(fit.outcome)
        assert not (fit.success and any(other.loglik > fit.loglik + 1e-6 for other in held))
    assert {rp.Outcome.CONVERGED, rp.Outcome.UNBOUNDED} <= outcomes


@pytest.mark.parametrize(("baseline", "seed"), [("lognormal", 197), ("lognormal", 271), ("loglogistic", 146)])
def test_no_held_theta_beats_a_success_on_few_clusters(baseline, seed):
    """Each has a maximum at or near zero, and a higher one far out."""
    random = np.random.default_rng(seed)
    n = random.integers(10, 150)
    X = random.normal(size=(n, random.integers(0, 3)))
    cluster, variance = random.integers(0, random.integers(2, 9), n), random.choice([0.01, 0.5, 3])
    time = random.exponential(size=n) / random.gamma(1 / variance, variance, n)[cluster] / np.exp(X.sum(1))
    end = np.quantile(time, random.uniform(0.2, 1))
    case = {"X": X, "time": time.clip(0, end), "event": time <= end, "cluster": cluster, "baseline": baseline}
    fit, *held = (rp.frailty(**case, theta=theta) for theta in (None, 0, 0.03, 1, 3, 10))
    assert fit.success
    assert fit.theta > 1
    assert fit.loglik > max(other.loglik for other in held) - 1e-6


@BOTH
def test_weights_that_rounding_would_swamp_are_refused(baseline):
    assert rp.frailty(**sample(), weights=1e6, baseline=baseline).success
    with pytest.raises(ValueError, match="scale the weights down"):
        rp.frailty(**sample(), weights=1e9, baseline=baseline)


def test_a_theta_that_runs_away_is_named():
    case = simulate("h1", n=200, clusters=20)
    with pytest.warns(rp.ConvergenceWarning, match="theta runs to infinity"):
        fit = rp.frailty(**case, weights=1e6, baseline="lognormal")
    assert (fit.outcome, fit.infinite) == (rp.Outcome.UNBOUNDED, ("theta",))


@pytest.mark.parametrize("clusters", ["balanced", "one"])
def test_no_heterogeneity_gives_the_cox_fit(clusters):
    case = simulate("even")
    cluster = np.argsort(np.argsort(case["time"])) % (10 if clusters == "balanced" else 1)
    fit, cox = rp.frailty(**case, cluster=cluster), rp.cox(**case, ties="breslow")
    assert (fit.success, fit.theta, fit.theta_test.p) == (True, 0, 1)
    assert np.isnan(fit.theta_se)
    assert "no heterogeneity" in fit.message
    np.testing.assert_allclose([*fit.coef, *fit.se, fit.loglik], [*cox.coef, *cox.se, cox.loglik], rtol=1e-12)
    np.testing.assert_array_equal(fit.frailties, 1)
    new = case["X"][:3], [2, 8]
    np.testing.assert_allclose(fit.survival_interval(*new), cox.survival_interval(*new), rtol=1e-9)
    lower, upper = fit.theta_interval()
    assert lower == 0 < upper
    assert rp.frailty(**case, cluster=cluster, baseline="weibull").theta == 0


@ALL
def test_order_weights_and_splitting_change_nothing(baseline):
    case = sample(weights="integer", strata=2)
    case["weights"][::7] = 0
    fit = rp.frailty(**case, baseline=baseline)
    repeated = take(case, np.repeat(np.arange(200), case["weights"].astype(int))[::-1])
    del repeated["weights"]
    assert_same(rp.frailty(**repeated, baseline=baseline), fit)
    halves = take(case, np.tile(np.arange(200), 2))
    halves["entry"] = np.append(np.zeros(200), case["time"] / 2)
    halves["time"][:200] /= 2
    halves["event"][:200] = False
    assert_same(rp.frailty(**halves, baseline=baseline), fit)


@BOTH
def test_location_and_units(baseline):
    case = sample(tied=True) | {"baseline": baseline}
    case["X"] = np.round(case["X"] * 64) / 64
    fit = rp.frailty(**case)
    assert_same(rp.frailty(**case | {"X": case["X"] + 1.6e9, "time": case["time"] * 1e-9}), fit)
    assert_same(rp.frailty(**case | {"time": case["time"] * np.resize([1, 1 + 2e-16], 200)}), fit)
    assert_same(rp.frailty(**case, offset=1e4), fit)
    scaled = rp.frailty(**case | {"X": case["X"] * [1e-30, 1, 1e30]})
    np.testing.assert_allclose(scaled.se * [1e-30, 1, 1e30], fit.se, rtol=1e-7)


@ALL
@pytest.mark.filterwarnings("ignore::raphson.CollinearityWarning")
def test_aliased_columns(baseline):
    case = sample(strata=2) | {"baseline": baseline}
    X = np.column_stack([case["X"], 2 * case["X"][:, 0], np.full(200, 0.1), 0.3 * case["strata"]])
    fit, wanted = rp.frailty(**case | {"X": X}), rp.frailty(**case)
    assert fit.aliased == ("x3", "x4", "x5")
    assert_same(fit, wanted)
    np.testing.assert_allclose(
        fit.survival_interval(X[:2], 5, strata=0), wanted.survival_interval(X[:2, :3], 5, strata=0), rtol=1e-6
    )


@BOTH
def test_separation(baseline):
    case = sample()
    never = ~case["event"] & (np.arange(200) < 60)
    with pytest.warns(rp.ConvergenceWarning, match="x3"):
        fit = rp.frailty(**case | {"X": np.column_stack([case["X"], never])}, baseline=baseline)
    assert (fit.outcome, fit.infinite, fit.se[3]) == (rp.Outcome.INFINITE_ESTIMATE, ("x3",), np.inf)
    limit = rp.frailty(**take(case, ~never), baseline=baseline)
    np.testing.assert_allclose([*fit.coef[:3], fit.theta], [*limit.coef, limit.theta], rtol=1e-6)
    assert rp.frailty(**case | {"X": np.column_stack([case["X"], never])}, baseline=baseline, ridge=1).success


@pytest.mark.parametrize("entry", [False, True])
def test_an_outlier_neither_overflows_nor_cancels(entry):
    case = sample(entry=entry)
    # It fails while it is alone in its risk, at a time of its own, so that its size cannot matter.
    case["event"][0], case["time"][0] = True, 5.0 if entry else 1e-6
    if entry:
        case["entry"][0] = 5 - 1e-6
    fits = []
    for size in 100, 1e4, 1e8:
        case["X"][0, 0] = size
        fits.append(rp.frailty(**case))
        assert_same(fits[-1], fits[0], rtol=1e-6)
        np.testing.assert_allclose(
            *(fit.survival_interval(case["X"][1], 9) for fit in (fits[0], fits[-1])), rtol=1e-5
        )


@BOTH
def test_nothing_to_fit(baseline):
    case = sample() | {"baseline": baseline}
    for events, outcome in (0, rp.Outcome.NO_EVENTS), (2, rp.Outcome.TOO_FEW_EVENTS):
        with pytest.warns(rp.ConvergenceWarning):
            fit = rp.frailty(**case | {"event": np.arange(200) < events})
        assert fit.outcome is outcome
        assert np.isnan(fit.theta)
        assert "events" in pickle.loads(pickle.dumps(fit.without_data())).summary()
        with pytest.raises(ValueError, match="needs estimates"):
            fit.survival(case["X"], 1)
    with pytest.warns(rp.ConvergenceWarning, match="too few"):
        rp.frailty(**case | {"time": np.ones(200), "baseline": "lognormal"})
    with pytest.warns(rp.ConvergenceWarning, match="max_iter"):
        rp.frailty(**case, max_iter=1)


@BOTH
def test_a_stratum_of_zero_weight_is_absent(baseline):
    case = sample(strata=3)
    present = case["strata"] != 1
    assert_same(
        rp.frailty(**case, weights=present * 1.0, baseline=baseline),
        rp.frailty(**take(case, present), baseline=baseline),
    )


@BOTH
@pytest.mark.parametrize("method", ["marquardt", "bfgs", "lbfgs"])
def test_methods_agree(baseline, method):
    case = sample() | {"baseline": baseline}
    assert_same(rp.frailty(**case, method=method, init=0.01), rp.frailty(**case))


@BOTH
def test_threads_change_no_bit(baseline):
    case = simulate("threads", n=9000, p=10, clusters=5000, entry=True, strata=2) | {"baseline": baseline}
    one, many = (rp.frailty(**case, threads=threads) for threads in (1, 3))
    assert one.success
    for name in "params", "cov", "frailties":
        np.testing.assert_array_equal(getattr(one, name), getattr(many, name))


@ALL
def test_frames_pickles_and_plots(baseline):
    case = sample()
    frame = pd.DataFrame({"a": case["X"][:, 0], "b": np.where(case["X"][:, 1], "u", "v"), "t": case["time"]})
    frame = frame.assign(d=case["event"], g=[f"g{code}" for code in case["cluster"]])
    frame.loc[3, "a"] = np.nan
    fit = rp.frailty("a + b", "t", "d", cluster="g", data=frame, missing="drop", baseline=baseline)
    assert np.isnan(fit.residuals("deviance")[3])
    assert 0.5 < fit.concordance().value < 1
    for copy in pickle.loads(pickle.dumps(fit)), pickle.loads(pickle.dumps(fit.without_data())):
        assert (repr(copy), copy.clusters[:3]) == (repr(fit), ("g0", "g1", "g10"))
        pooled = copy._rows is None and baseline == "cox"
        np.testing.assert_allclose(
            copy.survival_interval(frame[:2], [1, 5]),
            fit.survival_interval(frame[:2], [1, 5]),
            0,
            1e-3 * pooled,
        )
    assert len(fit.plot_survival(frame[:2], ax=Figure().subplots()).lines) == 2
    assert fit.conditional(2).plot_survival(frame[:1], at_risk=True, ax=Figure().subplots()).texts
    assert (
        rp.frailty(None, "t", "d", cluster="g", data=frame, baseline=baseline).survival_interval(None, 5)[0]
        > 0
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"baseline": "gengamma"}, "baseline must be one of"),
        ({"cluster": None}, "cluster must"),
        ({"theta": -1}, "theta must"),
        ({"truncated": True}, "no entry"),
        ({"truncated": True, "entry": 0}, "parametric baseline"),
        ({"baseline": "weibull", "time": np.arange(200), "event": np.ones(200)}, "positive.*row 0"),
        ({"baseline": "weibull", "entry": -1}, "entry must not be negative"),
    ],
)
def test_refusals(change, words):
    with pytest.raises((ValueError, TypeError), match=words):
        rp.frailty(**sample() | change)


@BOTH
def test_compare_allows_for_the_boundary(baseline):
    case = sample() | {"baseline": baseline}
    fit = rp.frailty(**case)
    assert fit.compare(rp.frailty(**case, theta=0)) == pytest.approx(fit.theta_test, rel=1e-6, abs=0)
    test = rp.frailty(**case | {"X": case["X"][:, 1:]}, theta=0).compare(fit)
    assert test.p == pytest.approx(stats.chi2.sf(test.statistic, [1, 2]).mean(), rel=1e-9, abs=0)
    inside = fit.compare(rp.frailty(**case, theta=3))
    assert inside.p == pytest.approx(stats.chi2.sf(inside.statistic, 1), rel=1e-9, abs=0)


def test_compare_takes_nested_baselines():
    case = sample()
    weibull = rp.frailty(**case, baseline="weibull")
    assert weibull.compare(rp.frailty(**case, baseline="exponential")).df == 1
    assert weibull.compare(rp.frailty(**case, baseline="weibull", strata=np.arange(200) % 2)).df == 2


@pytest.mark.parametrize(
    ("small", "large", "words"),
    [
        ({"cluster": np.arange(200) // 10}, {}, "clusters differ"),
        ({"strata": np.arange(200) // 100}, {"strata": np.arange(200) % 2}, "strata differ"),
        ({}, {"strata": np.arange(200) % 2}, "strata differ"),
        ({"theta": 5}, {"theta": 0.5}, "holds theta at 0.5"),
    ],
)
def test_compare_refuses_other_models(small, large, words):
    case = sample()
    with pytest.raises(ValueError, match=words):
        rp.frailty(**case | large).compare(rp.frailty(**case | small | {"X": None}))


def test_the_baseline_and_wald_test_are_as_for_cox():
    case = sample() | {"strata": np.arange(200) % 2, "offset": np.linspace(0, 1, 200)}
    fit = rp.frailty(**case)
    whole = FullLikelihood(case)
    jumps = np.exp(whole.point(fit)[len(fit.params) :])
    wanted = np.concatenate([np.cumsum(jumps[whole.strata == stratum]) for stratum in (0, 1)])
    for found in fit.baseline_hazard(), fit.without_data().baseline_hazard():
        np.testing.assert_allclose(found.cumulative_hazard, wanted, rtol=1e-8)
        assert (found.times == whole.times).all()
    assert fit.wald_test.statistic == pytest.approx(fit.coef @ np.linalg.solve(fit.cov[:-1, :-1], fit.coef))
    with pytest.raises(ValueError, match="mu and sigma"):
        rp.frailty(**case, baseline="weibull").baseline_hazard()


def test_a_baseline_far_from_the_data_is_explained():
    case = sample()
    with pytest.warns(rp.ConvergenceWarning, match="centre any columns"):
        rp.frailty(**case | {"X": case["X"] + 1.6e9}, baseline="lognormal")


@pytest.mark.parametrize("baseline", ["weibull", "loglogistic", "lognormal", "exponential"])
def test_a_stratum_without_events_leaves_the_rest_at_their_limits(baseline):
    case, strata = sample(), np.arange(200) % 2
    wanted = rp.frailty(**take(case, strata == 1), baseline=baseline)
    with pytest.warns(rp.ConvergenceWarning, match="mu"):
        fit = rp.frailty(**case | {"event": case["event"] & (strata == 1)}, strata=strata, baseline=baseline)
    assert (fit.outcome, fit.infinite[0], fit.n) == (rp.Outcome.INFINITE_ESTIMATE, "mu[0]", 200)
    np.testing.assert_allclose([fit.coef, fit.se], [wanted.coef, wanted.se], rtol=1e-7)
    np.testing.assert_allclose(fit.residuals()[strata == 0], 0, atol=1e-9)
    np.testing.assert_allclose(fit.survival(case["X"][:1], [case["time"].max()], strata=[0]), 1)
    np.testing.assert_allclose(fit.theta_interval(), wanted.theta_interval(), rtol=1e-5)
    np.testing.assert_allclose(fit.confint(method="profile"), wanted.confint(method="profile"), atol=1e-6)
    assert fit.anova()["x0"] == pytest.approx(wanted.anova()["x0"], rel=1e-5)


@BOTH
@pytest.mark.parametrize("separated", [False, True])
def test_an_outlier_neither_mimics_nor_hides_separation(baseline, separated):
    for seed in range(20):
        random = np.random.default_rng(seed)
        X, event = random.normal(size=(40, 2)), random.random(40) < 0.6
        X[:, 0] = (random.random(40) < 0.4) & ~(event & separated)
        X[np.flatnonzero(X[:, 0])[0], 1] = 1e7 if separated else 1e11
        with warnings.catch_warnings(action="ignore", category=rp.ConvergenceWarning):
            fit = rp.frailty(X, np.arange(1, 41), event, cluster=np.arange(40) % 8, baseline=baseline)
        assert (fit.success, "x0" in fit.infinite) == (not separated, separated)


@pytest.mark.parametrize("baseline", ["weibull", "lognormal"])
def test_identical_calls_agree_to_the_bit_wherever_their_memory_lies(baseline):
    case, kept, results = simulate("even", n=1000), [], set()
    cluster = np.argsort(np.argsort(case["time"])) % 10
    for sizes in np.random.default_rng(0).integers(520, 8600, (25, 20)):
        kept += [bytearray(int(size)) for size in sizes]
        fit = rp.frailty(**case, cluster=cluster, baseline=baseline)
        results.add(fit.params.tobytes() + fit.cov.tobytes() + fit.frailties.tobytes())
    assert len(results) == 1
