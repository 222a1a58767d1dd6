"""A screen's p-values in the far tail: against exact probabilities, and by counting false discoveries."""

import numpy as np
import pytest
import scipy.stats

import raphson as rp
from null_screens import Setting, draw_features, draw_outcome, p_values


@pytest.mark.parametrize("test", [None, "score"])
def test_separation_has_its_exact_probability(test):
    """The carriers are the last 4 of 60 to fail, or the first 4: each one order among 60-choose-4."""
    features = np.column_stack([np.arange(60) >= 56, np.arange(60) < 4])
    result = rp.screen(features, np.arange(60.0), np.ones(60), test=test)
    np.testing.assert_allclose(result.p, 1 / scipy.special.comb(60, 4), rtol=1e-6)


@pytest.mark.parametrize("test", [None, "score"])
@pytest.mark.parametrize(
    ("events", "expected"), [(0, 6.0), (1, 9.0), (1, 14.0), (2, 0.01), (3, 0.04), (1, 1e-4)]
)
def test_a_few_events_have_the_poisson_tail(test, events, expected):
    """Three carriers, beside so many other rows that the hazard is known to be 1."""
    time = np.r_[np.full(3, expected / 3), np.ones(100_000)]
    event = np.r_[np.arange(3) < events, np.ones(100_000)]
    result = rp.screen(np.arange(len(time)) < 3, time, event, model="exponential", test=test)
    poisson = scipy.stats.poisson(expected)
    np.testing.assert_allclose(result.p, min(poisson.cdf(events), poisson.sf(events - 1)), rtol=0.1)


@pytest.mark.parametrize("test", [None, "score"])
@pytest.mark.parametrize("design", ["independent", "IPTW", "clusters"])
@pytest.mark.parametrize("feature", [4, "counts"])
def test_noise_gives_no_discoveries(feature, design, test):
    setting, random = Setting(feature, 0.7, n=2000, design=design), np.random.default_rng(1)
    X = random.normal(size=(setting.n, 2))
    features, outcome = draw_features(setting, X, 2000, random), draw_outcome(setting, X, random)
    assert rp.screen(features, **outcome, test=test).q.min() > 0.05
    assert rp.screen(features, **outcome, test="wald").p.min() < 1e-4


@pytest.mark.parametrize(
    "setting",
    [
        Setting(5, 0.7, n=400, censoring="fixed"),
        Setting(3, 0.05, "weibull", n=400, correlated=True),
        Setting("counts", 0.2, n=400, ties=True),
        Setting(20, 0.05, n=400, censoring="fixed", design="IPTW"),
        Setting(30, 0.7, n=400, design="case-cohort"),
        Setting(40, 0.05, "weibull", n=400, censoring="fixed", design="cluster features"),
    ],
    ids=Setting.describe,
)
def test_the_size_of_the_score_test(setting):
    assert np.mean(p_values(setting, 40, 1000, test="score") < 1e-3) < 2e-3


@pytest.mark.parametrize("test", [None, "score"])
def test_a_distribution_that_does_not_fit_makes_no_discoveries(test):
    random = np.random.default_rng(2)
    features, time = random.normal(size=(1000, 3000)), np.ceil(random.exponential(size=1000))
    result = rp.screen(features, time, model="weibull", test=test)
    assert f"{result.dispersion:.2f} times" in result.message
    assert 0.035 < np.mean(result.p < 0.05) < 0.065
    assert np.mean(rp.screen(features, time, model="weibull", test="lr").p < 0.05) > 0.1
    assert rp.screen(features[:, :1], random.weibull(2, 1000), model="weibull", test=test).dispersion == 1
