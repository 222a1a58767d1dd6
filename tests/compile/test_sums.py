"""The Voigt profile, and sums of ready-made curves."""

import pickle

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import voigt_profile

import raphson as rp
from raphson import models

VOIGT = rp.compile(lambda x, center, sigma, gamma: voigt_profile(x - center, sigma, gamma))


@pytest.mark.parametrize("sigma", [0, 1e-6, 0.3, 50])
@pytest.mark.parametrize("gamma", [0, 1e-3, 1, 1e3])
def test_voigt_values(sigma, gamma):
    x = np.r_[0, np.geomspace(1e-8, 1e6, 300), np.inf]
    assert_allclose(VOIGT(-x, 0, sigma, gamma), voigt_profile(x, sigma, gamma), 1e-9)


@pytest.mark.parametrize("x", [0.3, 4, 7.5, 8.2, 1e3])
def test_voigt_derivatives(x):
    def profile(center, sigma, gamma):
        z = (x - center + 1j * gamma) / (sigma * mpmath.sqrt(2))
        return (mpmath.exp(-z * z) * mpmath.erfc(-1j * z)).real / (sigma * mpmath.sqrt(2 * mpmath.pi))

    at, unit = (0, 0.7, 0.4), np.eye(3, dtype=int)
    with mpmath.workdps(40):
        first = [float(mpmath.diff(profile, at, tuple(row))) for row in unit.tolist()]
        second = [[float(mpmath.diff(profile, at, (a + b).tolist())) for a in unit] for b in unit]
    assert_allclose(VOIGT.jacobian(x, *at), first, 1e-9)
    assert_allclose(VOIGT.hessian(x, *at), second, 1e-5)


def test_a_sum_is_its_terms():
    model = sum([models.gaussian, models.lorentzian]) + models.linear
    assert model.names == (
        *("amplitude_1", "center_1", "sigma_1", "amplitude_2", "center_2", "gamma_2", "slope_3", "offset"),
    )
    x, params = np.linspace(0, 9, 20), [2, 3, 1, 4, 6, 0.5, 0.1, 7]
    terms = [2 * np.exp(-((x - 3) ** 2) / 2), 4 / (1 + 4 * (x - 6) ** 2), 0.1 * x]
    assert_allclose(model.components(x, *params), terms)
    assert_allclose(pickle.loads(pickle.dumps(model))(x, *params), sum(terms) + 7)


def draw_peaks(random, widths, count):
    centers = 20 + np.cumsum(random.uniform(5, 18, count))
    peaks = ([random.uniform(1, 5), center, *random.uniform(0.6, 1.8, widths)] for center in centers)
    return [value for peak in peaks for value in peak]


@pytest.mark.parametrize(
    ("model", "draw"),
    [
        (sum([models.gaussian] * 4), lambda r: [*draw_peaks(r, 1, 4), 2]),
        (sum([models.voigt] * 3) + models.linear, lambda r: [*draw_peaks(r, 2, 3), 0.02, 1]),
        (models.lorentzian + models.gaussian, lambda r: [*draw_peaks(r, 1, 2) * np.tile([-1, 1, 1], 2), 9]),
        (
            models.exponential_decay + models.gaussian + models.gaussian,
            lambda r: [8, 0.04, *draw_peaks(r, 1, 2), 1],
        ),
        (
            models.exponential_decay + models.exponential_decay,
            lambda r: [*r.uniform([1, 0.02, 1, 0.2], [3, 0.04, 3, 0.5]), 1],
        ),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_sum_finds_its_own_start(model, draw):
    random, x = np.random.default_rng(0), np.linspace(0, 100, 400)
    truths = np.array([draw(random) for _ in range(12)])
    y = model(x, *truths.T[..., None]) + random.normal(0, 0.03, (12, 400))
    best = rp.curve_fit_many(model, x, y, truths)
    assert_allclose(rp.curve_fit_many(model, x, y).chi2, best.chi2, 1e-6)
    assert_allclose(rp.curve_fit(model, x * 1e-9, y[0] * 1e6).chi2, best.chi2[0] * 1e12, 1e-6)
