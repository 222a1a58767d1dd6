"""`curve_fit_many(shared=)`, against the same problem as one dense fit by scipy."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize

import raphson as rp

RANDOM = np.random.default_rng(0)
T = np.linspace(0, 4, 21)


def decay(t, a, k, c):
    return a * np.exp(-k * t) + c


def one_at_a_time(t, a, k, c):
    return float(a) * np.exp(-k * t) + c


Y = decay(T, RANDOM.uniform(1, 5, (6, 1)), 1.3, RANDOM.uniform(0, 1, (6, 1))) + RANDOM.normal(
    0, 0.05, (6, 21)
)
MODELS = pytest.mark.parametrize("model", [decay, one_at_a_time, rp.compile(decay)])


def dense(t, y, shared, sigma=1.0, **options):
    """The parameters and covariances, with a row for each curve."""
    places = np.arange(3 * len(y)).reshape(-1, 3)
    places[:, shared] = places[0, shared]
    places = np.unique(places, return_inverse=True)[1].reshape(-1, 3)
    present = np.isfinite(y)

    def residuals(p):
        return ((decay(t, *p[places].T[..., None]) - y) / sigma)[present]

    found = optimize.least_squares(
        residuals, np.ones(places.max() + 1), "3-point", ftol=1e-15, xtol=1e-15, **options
    )
    cov = np.linalg.inv(found.jac.T @ found.jac) * 2 * found.cost / (found.fun.size - found.x.size)
    return found.x[places], cov[places[:, :, None], places[:, None]], 2 * found.cost


@MODELS
@pytest.mark.parametrize("shared", [[1], [1, 2], [0, 1, 2]])
@pytest.mark.parametrize("p0", [None, [2, 1, 0.5]])
def test_it_is_the_dense_fit(model, shared, p0):
    params, cov, chi2 = dense(T, Y, shared)
    fit = rp.curve_fit_many(model, T, Y, p0, shared=["akc"[j] for j in shared])
    assert fit.verified.all()
    assert_allclose(fit.params, params, 1e-6)
    assert_allclose(fit.cov, cov, 1e-4)
    assert_allclose(fit.total_chi2, chi2)
    assert fit.total_dof == Y.size - 6 * 3 + 5 * len(shared)


@MODELS
@pytest.mark.parametrize("loss", ["linear", "soft_l1"])
def test_own_times_weights_gaps_and_an_empty_curve(model, loss):
    t, sigma = T * np.linspace(0.99, 1.01, 6)[:, None], np.linspace(0.03, 0.08, 21)
    y = np.where(np.random.default_rng(1).random(Y.shape) < 0.2, np.nan, Y)
    y[2] = np.nan
    params, _, chi2 = dense(np.delete(t, 2, 0), np.delete(y, 2, 0), [1], sigma, loss=loss)
    fit = rp.curve_fit_many(
        model, np.where(np.isnan(y), np.nan, t), y, [2, 1, 0.5], sigma, shared="k", loss=loss
    )
    assert fit.outcome[2] is rp.Outcome.NO_DATA
    assert_allclose(np.delete(fit.params, 2, 0), params, 1e-5)
    assert_allclose(fit.total_chi2, chi2)


def test_curves_too_short_to_fit_alone():
    t = np.array([0, 1.2]) + np.arange(6)[:, None] / 5
    y = decay(t, np.arange(1.0, 7)[:, None], 1.3, 0.5) + Y[:, :2] / 1000
    params, cov, _ = dense(t, y, [1, 2])
    fit = rp.curve_fit_many(decay, t, y, shared=["k", "c"])
    assert_allclose(fit.params, params, 1e-6)
    assert_allclose(fit.cov, cov, 1e-3)


def test_a_model_that_would_mix_the_curves_is_called_for_each():
    def normalised(t, a, k):
        shape = np.exp(-k * t)
        return a * shape / shape.sum()

    fit = rp.curve_fit_many(normalised, T, Y, [10, 1], shared="k")
    assert_allclose(
        fit.chi2, [((normalised(T, *p) - y) ** 2).sum() for p, y in zip(fit.params, Y, strict=True)], 1e-5
    )


def test_a_jacobian_bounds_fixed_values_and_ties():
    def jac(t, a, k, c):
        return np.column_stack([np.exp(-k * t), -a * t * np.exp(-k * t), np.ones_like(t)])

    assert_allclose(
        rp.curve_fit_many(decay, T, Y, [2, 1, 1], jac=jac, shared="k").params, dense(T, Y, [1])[0], 1e-6
    )
    bounded = rp.curve_fit_many(
        decay, T, Y, shared="k", bounds={"k": (0, 1)}, fixed={"c": np.linspace(0, 1, 6)}
    )
    alone = rp.curve_fit_many(decay, T, Y, fixed={"k": 1, "c": np.linspace(0, 1, 6)})
    assert_allclose(bounded.params, alone.params, 1e-7)
    tied = rp.curve_fit_many(decay, T, Y, shared="k", tied={"c": lambda a: a / 5})
    short = rp.curve_fit_many(lambda t, a, k: decay(t, a, k, a / 5), T, Y, shared="k")
    assert_allclose(tied.se, np.column_stack([short.se, short.se[:, 0] / 5]), 1e-5)


def test_a_dead_well_spoils_no_other():
    dose, ec50 = np.geomspace(1e-3, 1e3, 10), np.geomspace(0.1, 10, 8)[:, None]
    y = rp.models.logistic4(dose, 0, 100, ec50, 1.2) + np.random.default_rng(2).normal(0, 2, (8, 10))
    shared = ["bottom", "top", "hill"]
    living = rp.curve_fit_many(rp.models.logistic4, dose, y, shared=shared)
    for p0 in None, [0, 100, 1, 1]:
        fit = rp.curve_fit_many(rp.models.logistic4, dose, np.vstack([y, np.full(10, -3)]), p0, shared=shared)
        assert fit.success.tolist() == [True] * 8 + [False]
        assert_allclose(fit.params[:8], living.params, 1e-6)


def test_a_redundancy_and_a_failure_are_reported():
    fit = rp.curve_fit_many(
        lambda t, a, b, k, c: decay(t, a * b, k, c), T, Y, [1, 2, 1, 0], shared=["b", "k"]
    )
    assert np.isinf(fit.se[:, :2]).all()
    assert_allclose(fit.se[:, 2:], rp.curve_fit_many(decay, T, Y, shared="k").se[:, 1:], 1e-4)
    stopped = rp.curve_fit_many(decay, T, Y, [9, 9, 9], shared="k", max_iter=1)
    assert np.isnan(stopped.params).all()
    assert "MAX_ITERATIONS" in stopped.summary()


def test_the_result_keeps_its_shape_and_pickles():
    fit = rp.curve_fit_many(rp.compile(decay), T, Y.reshape(2, 3, -1), [2, 1, 1], shared="k")
    copy = pickle.loads(pickle.dumps(fit))
    assert (repr(copy), copy.shared) == (repr(fit), {"k": fit["k"][1, 2]})
    assert_allclose(copy.derive(lambda k: 2 * k).se, np.full((2, 3), 2 * fit.shared_se["k"]))
    assert len(copy.to_pandas()) == 6
    assert_array_equal(
        rp.curve_fit_many(rp.compile(decay), T, Y, [2, 1, 1], shared="k", threads=2).params,
        fit.params.reshape(6, 3),
    )
    with pytest.raises(ValueError, match="no parameter 'rate'"):
        rp.curve_fit_many(decay, T, Y, shared=["rate"])


def test_a_shared_parameter_cannot_follow_a_curves_own():
    x = np.arange(5.0)
    with pytest.raises(ValueError, match="b is shared, but tied to a"):
        rp.curve_fit_many(lambda x, a, b: a + b * x, x, [x, 2 * x], shared="b", tied={"b": "a"})
