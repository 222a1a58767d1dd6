"""Tails and quantiles against mpmath."""

import mpmath as mp
import numpy as np
import pytest

from raphson._core import special


@pytest.fixture(autouse=True)
def many_digits():
    with mp.workdps(60):
        yield


def close(expected, rel=1e-12):
    return pytest.approx(float(expected), rel=rel, abs=1e-320)


def t_tail(t, df):
    t = mp.mpf(t)
    half = mp.betainc(df / 2, 0.5, 0, df / (df + t * t), regularized=True) / 2
    return half if t > 0 else 1 - half


@pytest.mark.parametrize("z", [-9.0, -1.0, 0.0, 1e-9, 0.3, 5.0, 37.0, 37.2, 40.0, 1e3, 1e100])
def test_normal_tail(z):
    assert special.normal_sf(z) == close(mp.ncdf(-z))
    assert special.normal_log_sf(z) == close(mp.log(mp.ncdf(-z)))


@pytest.mark.parametrize("df", [1, 2, 7, 300])
@pytest.mark.parametrize("x", [1e-3, 0.5, 10.0, 280.0, 1370.0, 1500.0, 2400.0, 1e4, 1e9])
def test_chi2_tail(x, df):
    lower = mp.gammainc(df / 2, 0, x / 2, regularized=True) if x < df else None
    tail = mp.gammainc(df / 2, x / 2, regularized=True) if lower is None else 1 - lower
    assert special.chi2_sf(x, df) == close(tail)
    assert special.chi2_log_sf(x, df) == close(mp.log(tail) if lower is None else mp.log1p(-lower))


@pytest.mark.parametrize("p", [1e-30, 0.025, 0.5, 0.975])
def test_quantiles_invert_the_tails(p):
    assert p == close(mp.ncdf(special.normal_quantile(p)))
    assert p == close(t_tail(-special.t_quantile(p, 7), 7))


def test_ends_of_the_range_and_nan():
    inf, nan = np.inf, np.nan
    x, p = np.array([-inf, inf, nan]), np.array([0, 1, nan, 2])
    for tail in special.normal_sf(x), special.chi2_sf(x, 3):
        np.testing.assert_array_equal(tail, [1, 0, nan])
    for log_tail in special.normal_log_sf(x), special.chi2_log_sf(x, 3):
        np.testing.assert_array_equal(log_tail, [0, -inf, nan])
    for quantile in special.normal_quantile(p), special.t_quantile(p, 3):
        np.testing.assert_array_equal(quantile, [-inf, inf, nan, nan])
    assert np.isnan([special.chi2_sf(1, 0), special.t_quantile(0.3, 0)]).all()


def test_floats_give_floats():
    assert type(special.chi2_sf(1.0, 2)) is float


@pytest.mark.parametrize("df", [1e8, 1e12, 1e17, 1e64])
def test_f_with_a_huge_denominator_is_chi_squared(df):
    assert special.f_sf(4.0, 2.0, df) == pytest.approx(np.exp(-4), rel=1e-6)
