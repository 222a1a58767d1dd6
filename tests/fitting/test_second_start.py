"""Fits whose first start has the wrong size or sign."""

import itertools

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.integrate import solve_ivp

import raphson as rp
from fitting.curves import decay, line

X = np.linspace(0.05, 5, 50)
NOISE = 0.02 * np.random.default_rng(0).standard_normal(50)
UNITS = list(itertools.product([1e-9, 1e-3, 1, 1e3, 1e9], [1e-9, 10, 1e9]))


def peak(x, height, centre, width, floor):
    return height * np.exp(-0.5 * ((x - centre) / width) ** 2) + floor


@pytest.mark.parametrize(
    ("model", "truth"),
    [
        (decay, (2.5, 1.3, 0.5)),
        (decay, (-2.5, 1.3, 3.5)),
        (peak, (2.5, 3, 0.5, 0.4)),
        (lambda x, top, km: top * x / (km + x), (2.5, 1)),
        (lambda x, top, rate, middle: top / (1 + np.exp(-rate * (x - middle))), (2.5, 2, 2)),
    ],
)
def test_the_default_start_serves_in_any_units(model, truth):
    y, least = model(X, *truth) + NOISE, NOISE @ NOISE
    across, up = np.transpose(UNITS)[..., None]
    for each, p0 in (model, None), (rp.compile(model), np.ones(len(truth))):
        for a, b in UNITS:
            assert rp.curve_fit(each, X * a, y * b, p0).chi2 <= least * b**2
        assert (rp.curve_fit_many(each, X * across, y * up, p0).chi2 <= least * up[:, 0] ** 2).all()


def test_a_start_that_overflows_is_replaced_only_if_it_was_the_default():
    def growth(x, size, rate):
        return size * np.exp(rate * x)

    y = growth(X, 2, 0.5)
    assert_allclose(rp.curve_fit(growth, 1000 * X, y).params, [2, 5e-4])
    with pytest.raises(ValueError, match="not finite"):
        rp.curve_fit(growth, 1000 * X, y, [1, 1])


def test_each_predictor_has_its_own_unit():
    def model(x, size, rate, km):
        return size * np.exp(-rate * x[0]) * x[1] / (km + x[1])

    x, truth = np.stack([X * 1e8, np.roll(X, 20) * 1e-7]), [3e-5, 5e-9, 1e-7]
    assert_allclose(rp.curve_fit(model, x, model(x, *truth)).params, truth)
    assert_allclose(rp.curve_fit_many(model, tuple(x), [model(x, *truth)] * 3).params, [truth] * 3)


def test_bounds_and_limits_hold_across_both_starts():
    seen, y = [], peak(X, 2.5, 3, 0.5, 0) + NOISE

    def model(x, *params):
        seen.append(params)
        return peak(x, *params)

    bounds = [0, 0.9, 0, 0], [np.inf, np.inf, np.inf, 0]
    fit = rp.curve_fit(model, X * 1e6, y, np.ones(4), bounds=bounds)
    assert fit.chi2 <= NOISE @ NOISE
    assert fit.nfev == len(seen)
    assert_array_equal(np.clip(seen, *bounds), seen)
    seen.clear()
    with pytest.raises(rp.FitError):
        rp.curve_fit(model, X * 1e6, y, np.ones(4), bounds=bounds, maxfev=fit.nfev - 20)
    assert len(seen) <= fit.nfev - 20


def test_a_chosen_start_is_given_up_only_for_a_good_fit():
    far = [2, -2, 0.5, 0]
    assert rp.curve_fit(peak, X * 1e6, peak(X, 2.5, 3, 0.5, 0) + NOISE, far).chi2 <= NOISE @ NOISE
    with pytest.raises(rp.FitError):
        rp.curve_fit(peak, X * 1e6, NOISE, far)


def test_a_model_may_refuse_trial_values():
    def model(x, height, centre, width, floor):
        if floor == 0 and width < 0:  # as only the search tries
            raise ValueError("a width is positive")
        return peak(x, height, centre, width, floor)

    y = peak(X, 2.5, 3, 0.5, 0.1)
    assert_allclose(rp.curve_fit(model, X * 1e6, y).params, [2.5, 3e6, 5e5, 0.1])
    assert_allclose(rp.curve_fit_many(model, X * 1e6, [y]).params[0], [2.5, 3e6, 5e5, 0.1])


@pytest.mark.parametrize("own_times", [False, True])
def test_a_differential_equation_that_fails_is_not_tried_at_stiff_or_negative_rates(own_times):
    def elimination(t, first, vmax, km):
        seen.append(km)
        if km <= 0:
            return np.full(X.size, np.nan)
        times = X if own_times else t
        return solve_ivp(lambda _, c: -vmax * c / (km + c), (0, 5), [first], t_eval=times, rtol=1e-6).y[0]

    seen, y = [], 6 * np.exp(-0.5 * X) + 4 * np.exp(-X)  # which no finite km suits
    calls = []
    for second_start in False, True:
        seen.clear()
        with pytest.raises(rp.FitError):
            rp.curve_fit(elimination, X, y, [10, 2, 3], second_start=second_start)
        assert not rp.curve_fit_many(elimination, X, [y], [10, 2, 3], second_start=second_start).success[0]
        calls.append(len(seen))
    assert calls[1] <= calls[0] + 20


def hinge(x, a, b, d, c):
    return a + b * x + d * np.maximum(x - c, 0)


def exponential(x, a, b, c):
    return a * np.exp(b * x) + c


# The minima are scipy's, from starts beside them.
@pytest.mark.parametrize("make", [rp.compile, lambda f: f])
@pytest.mark.parametrize("chosen", [False, True])
@pytest.mark.parametrize(
    ("model", "x", "y", "start", "best"),
    [
        (
            hinge,
            range(20, 91, 10),
            [5, 5.2, 5.3, 5.6, 7, 9.1, 10.9, 13],
            [5, 0.1, 0.1, 10],
            [4.61, 0.019, 0.179, 52.84916],
        ),
        (
            exponential,
            range(8),
            [57, 35, 22, 14, 9, 6, 4, 3],
            [50, 0.3, 0],
            [55.659905, -0.4948948, 1.2670156],
        ),
    ],
)
def test_a_break_outside_the_data_or_a_wrong_sign_is_mended(model, x, y, start, best, chosen, make):
    arguments = {"p0": start if chosen else None}
    assert_allclose(rp.curve_fit(make(model), x, y, **arguments).params, best, 1e-6)
    assert_allclose(rp.curve_fit_many(make(model), list(x), [y], **arguments).params[0], best, 1e-6)


def test_the_predictor_may_be_a_column_of_a_table():
    def model(table, height, centre, width, floor):
        return peak(table["energy"], height, centre, width, floor)

    table = pd.DataFrame({"label": "a", "energy": 280 + X})
    for f, x in (rp.compile(model), table), (model, {"energy": 280 + X}):
        assert_allclose(rp.curve_fit(f, x, peak(X, 900, 3, 0.5, 40)).params, [900, 283, 0.5, 40])


def test_counts_get_a_start_whose_curve_is_positive():
    counts = np.random.default_rng(1).poisson(peak(X, 40, 3, 0.5, 0.5))
    near = rp.curve_fit(peak, X * 1e3, counts, [40, 3e3, 500, 0.5], loss="poisson")
    assert_allclose(rp.curve_fit(peak, X * 1e3, counts, loss="poisson").params, near.params, 1e-6)


def test_a_batch_can_keep_to_its_first_start():
    y = [peak(X, 2.5, 3, 0.5, 0.4)]
    assert not rp.curve_fit_many(peak, X * 1e6, y, [2, -2, 0.5, 0], second_start=False).success[0]
    assert rp.curve_fit_many(peak, X * 1e6, y, [2, -2, 0.5, 0]).success[0]


def test_a_fit_in_a_batch_does_not_depend_on_the_others():
    model, y = rp.compile(peak), peak(X, 2.5, 3, 0.5, 0.4) + NOISE
    series = np.stack([y, np.where(X < 1, np.nan, y), NOISE, y * np.nan, (y - 0.4) * 1e9])
    floors = np.array([0.4, 0.3, 0, 0, 0])
    fits = rp.curve_fit_many(model, X * 1e6, series, fixed={"floor": floors})
    assert fits.success[[0, 1, 4]].all()
    for k, floor in enumerate(floors):
        alone = rp.curve_fit_many(model, X * 1e6, series[[k]], fixed={"floor": floor})
        assert_array_equal(alone.params[0], fits.params[k])


@pytest.mark.parametrize("unit", [1e-200, 1e-300])
def test_a_derivative_whose_square_underflows_is_no_redundancy(unit):
    y = decay(X, 2.5, 1.3, 0.5) + NOISE
    fits = rp.curve_fit_many(rp.compile(decay), X * unit, [y], [2, 2, 2])
    assert not fits.success[0] or fits.chi2[0] <= NOISE @ NOISE


def test_a_line_through_noise_is_fitted_once():
    assert rp.curve_fit(line, X, NOISE).nfev < 2 * rp.curve_fit(line, X, NOISE, [1, 1 + 1e-12]).nfev


@pytest.mark.parametrize("seed", range(4))
def test_a_narrow_peak_on_a_slope_needs_no_start(seed):
    def spectrum(x, height, centre, width, slope, level):
        return height * np.exp(-((x - centre) ** 2) / (2 * width**2)) + slope * x + level

    x = np.linspace(600, 720, 80)
    y = spectrum(x, 900, 662, 8, -1, 900) + np.random.default_rng(seed).normal(0, 20, 80)
    fit = rp.curve_fit(rp.compile(spectrum), x, y)
    np.testing.assert_allclose(np.abs(fit.params[:3]), [900, 662, 8], rtol=0.05)
