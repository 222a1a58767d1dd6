"""Many rows are interpolated in their predictors, and must get what each row's own curve gives."""

from functools import partial

import numpy as np
import pytest

import raphson as rp
from raphson.survival.curves import crowds

RANDOM = np.random.default_rng(3)
N = 1500
X = np.column_stack([RANDOM.normal(size=(N, 2)), np.arange(N) % 2])
TIME = RANDOM.exponential(size=N) * np.exp(-0.4 * X[:, 0])
STATUS = np.where(RANDOM.random(N) < 0.1, 0, 1 + (RANDOM.logistic(size=N) < X[:, 1] / 2))
NEW = np.column_stack([0.3 + 0.3 * X[:900, :2], np.ones(900)])
WEIGHTED = {"weights": RANDOM.uniform(0.5, 2, N), "cluster": np.arange(N) // 3, "entry": TIME / 4 * X[:, 2]}


@pytest.fixture
def agree(monkeypatch):
    def check(*calls):
        interpolated = [np.array(call()) for call in calls]
        monkeypatch.setattr(crowds, "_TOLERANCE", -1)
        for found, call in zip(interpolated, calls, strict=True):
            exact = np.array(call())
            np.testing.assert_allclose(found, exact, rtol=2e-7, atol=1e-9)
            assert np.isfinite(exact).all()
            assert (found != exact).any()

    return check


def averages(fit, **options):
    found = fit.standardize({2: [0, 1]}, [0.3, 1.5], **options)
    return found.estimate, found.se, found.difference_se


@pytest.mark.parametrize("options", [{}, WEIGHTED])
def test_absolute_risks(agree, options):
    fit, times = rp.cause_specific(X, TIME, STATUS, **options), [2, 0.2, 1]
    agree(
        partial(fit.incidence, NEW, times, cause=1),
        partial(fit.incidence_se, NEW, times, cause=2),
        partial(fit.incidence_interval, NEW, times[::2], cause=1, given=0.5),
        partial(fit.time_lost, NEW, 2, cause=1),
        partial(averages, fit, cause=1),
        partial(averages, fit, cause=2, quantity="time_lost"),
    )


def test_the_errors_of_absolute_risks_under_heavy_ties(agree):
    fit = rp.cause_specific(X, np.ceil(10 * TIME), STATUS)
    agree(partial(fit.incidence_se, NEW, [3, 10], cause=1))


@pytest.mark.parametrize("varying", [{0: np.log}, {0: "ns(t, df=2)", 2: np.log}])
def test_restricted_means_under_varying_effects(agree, varying):
    fit = rp.cox(X, TIME, STATUS > 0, varying=varying)
    agree(
        partial(fit.restricted_mean, NEW, 1.5),
        partial(fit.restricted_mean_se, NEW, 1.5, given=0.4),
        partial(averages, fit, quantity="restricted_mean"),
    )


@pytest.mark.parametrize(
    "model",
    [rp.royston_parmar, partial(rp.parametric_ph, baseline="piecewise"), partial(rp.aft, dist="normal")],
)
def test_parametric_areas_and_averages(agree, model):
    fit = model(X, TIME, STATUS > 0)
    agree(
        partial(fit.restricted_mean, NEW[:300], 1.5),
        partial(fit.restricted_mean_se, NEW[:300], 1.5, given=0.4),
        partial(averages, fit),
    )


def test_a_kink_is_not_interpolated():
    eta = np.linspace(-1.99, 1.99, 400)
    found = crowds.Crowds(eta).evaluate(lambda rows, at: np.column_stack([np.sin(at), np.abs(at - 0.3)]))
    np.testing.assert_allclose(found, np.column_stack([np.sin(eta), np.abs(eta - 0.3)]), atol=1e-13)
