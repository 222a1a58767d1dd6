"""The distributions of W and their derivatives against mpmath, far into the tails and at each branch."""

import mpmath as mp
import numpy as np
import pytest

from raphson._core import parametric
from reference.families import jet, log_function

FUNCTIONS = ("density", "survival", "cdf", "hazard")
CLASSIC = ("weibull", "loglogistic", "lognormal")


def either_side(*borders):
    return [border + step for border in borders for step in (-1e-9, 1e-9)]


def tabulate(dist, function, z, shape=0.0):
    z = np.array(z, dtype=float)
    return parametric.tabulate(dist, FUNCTIONS.index(function), z, shape, True, 1).T


def assert_jets_close(actual, wanted, rtol):
    """The value relatively; a derivative that passes through zero, relative to its neighbours."""
    np.testing.assert_allclose(
        actual[0], wanted[0], rtol=rtol, atol=1e-300 if abs(wanted[0]) < 1e-3 else rtol
    )
    np.testing.assert_allclose(actual, wanted, rtol=rtol, atol=rtol * 1e-2 * np.abs(wanted).max() + 1e-300)


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize("dist", CLASSIC)
def test_classic_families(dist, function):
    z = [-800, -40, -12, -3, -0.4, 0.2, 3, 12, 40, 300, *either_side(-6, -(2**0.5), -0.3665, 0, 2**0.5, 6)]
    for at, actual in zip(z, tabulate(dist, function, z), strict=True):
        wanted = jet(lambda z: log_function(dist, function, z), [at], digits=450 if abs(at) > 20 else 100)
        assert_jets_close(actual, wanted, 1e-12)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("q", [0.05, *either_side(0.2, 1 / 3, 1), 0.6, 2.5, 12.0])
def test_generalized_gamma_tails(q, sign):
    series_border = max(0, 2 * np.log(q) / q)
    w = np.array([-40, -5, -0.7, 0.9, 5, 40, *either_side(series_border, -2 / q, 2 / q, 100 / q)])
    z, shape = sign * w[q * w < 101], sign * q
    for at, actual in zip(z, tabulate("gengamma", "survival", z, shape), strict=True):
        wanted = jet(lambda z, q: log_function("gengamma", "survival", z, q), [at, shape])
        assert_jets_close(actual, wanted, 5e-12)


@pytest.mark.parametrize("function", ["density", "cdf", "hazard"])
@pytest.mark.parametrize("shape", [-3.0, -0.1, 0.15, 0.7])
def test_generalized_gamma_other_functions(shape, function):
    z = [-30, -2, 0.3, 2, 30]
    for at, actual in zip(z, tabulate("gengamma", function, z, shape), strict=True):
        wanted = jet(lambda z, q: log_function("gengamma", function, z, q), [at, shape], digits=100)
        assert_jets_close(actual, wanted, 5e-12)


@pytest.mark.parametrize("shape", [0.0, 1e-12, -1e-7, 1e-3])
def test_generalized_gamma_is_smooth_through_zero(shape):
    """The incomplete gamma function is no use here, so integrate the density and its shape derivatives."""
    z = [-3, 0, 0.5, 40]

    def log_density(z, q):
        return -z * z / 2 * mp.hyp1f1(1, 3, q * z) - q**2 / 12 + q**6 / 360 - mp.log(2 * mp.pi) / 2

    def moments(z, at):
        slope = -(z**3) / 6 * mp.hyp1f1(2, 4, shape * z) - shape / 6 + shape**5 / 60
        curvature = -(z**4) / 12 * mp.hyp1f1(3, 5, shape * z) - mp.mpf(1) / 6 + shape**4 / 12
        ratio = mp.exp(log_density(z, mp.mpf(shape)) - log_density(at, mp.mpf(shape)))
        return ratio * mp.matrix([1, slope, curvature + slope**2])

    nodes, weights = np.polynomial.legendre.leggauss(70)
    for at, actual in zip(z, tabulate("gengamma", "survival", z, shape), strict=True):
        with mp.workdps(30):
            at, half = mp.mpf(at), 0.75 if at > 10 else 7
            terms = (
                moments(at + half * (1 + mp.mpf(x)), at) * float(half * w)
                for x, w in zip(nodes, weights, strict=True)
            )
            mass, first, second = sum(terms, mp.zeros(3, 1))
            wanted = [
                log_density(at, mp.mpf(shape)) + mp.log(mass),
                first / mass,
                second / mass - (first / mass) ** 2,
            ]
        np.testing.assert_allclose(actual[[0, 3, 5]], np.array(wanted, dtype=float), rtol=1e-10)


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize(("dist", "shape"), [("lognormal", 0.0), ("weibull", 1.0)])
def test_special_cases_of_the_generalized_gamma(dist, shape, function):
    z = np.linspace(-40, 40, 321)
    general = tabulate("gengamma", function, z, shape)[:, :3]
    np.testing.assert_allclose(general, tabulate(dist, function, z), rtol=1e-11, atol=1e-14)


@pytest.mark.parametrize(
    ("dist", "shape"), [*((d, 0.0) for d in CLASSIC), *(("gengamma", q) for q in (-4, 0.1, 2))]
)
def test_quantiles_and_moments(dist, shape):
    for p in 1e-30, 0.2, 0.5, 1 - 1e-12:
        z = parametric.quantile(dist, p, shape)
        with mp.workdps(40):
            assert float(log_function(dist, "cdf", z, shape)) == pytest.approx(np.log(p), rel=1e-11, abs=0)
    z = np.linspace(-60, 900, 96_001) * (-1 if dist == "gengamma" and shape > 0 else 1)
    integral = 0.01 * np.exp(0.2 * z + tabulate(dist, "density", z, shape)[:, 0]).sum()
    assert parametric.log_moment(dist, 0.2, shape) == pytest.approx(np.log(integral), rel=1e-10)


def test_moments_that_do_not_exist():
    assert parametric.log_moment("loglogistic", 1.0, 0.0) == np.inf
    assert parametric.log_moment("gengamma", 0.5, -2.0) == np.inf
