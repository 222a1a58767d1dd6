"""`multistart` on compiled models."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import raphson as rp

X = np.linspace(0, 10, 80)
Y = 2 * np.sin(3.7 * X) + np.random.default_rng(0).normal(0, 0.1, 80)
WAVE = rp.compile(lambda x, a, w: a * np.sin(w * x))
BOX = [(0.1, 5), (0.5, 6)]


def test_a_curve_finds_what_its_residuals_do_on_any_threads():
    sigma = 1 + X / 10
    one, three = (rp.multistart(WAVE, BOX, args=(X, Y), sigma=sigma, threads=k) for k in (1, 3))
    plain = rp.multistart(lambda p: (p[0] * np.sin(p[1] * X) - Y) / sigma, BOX)
    assert len(one) == len(plain) > 1
    assert_allclose(one.x, [2, 3.7], 0.03)
    assert_allclose(one.x, plain.x, 1e-7)
    assert one.best.cost == pytest.approx(plain.best.cost)
    assert_allclose(one.best.cov, plain.best.cov, 1e-4)
    assert_array_equal([each.x for each in one], [each.x for each in three])
    assert one.outcomes == three.outcomes


@pytest.mark.parametrize("threads", [1, 3])
def test_a_likelihood_with_two_maxima(threads):
    cauchy = rp.compile(lambda x, middle: -np.log1p((x - middle) ** 2))
    found = rp.multistart(cauchy, [(-9, 9)], args=(np.array([-5.0, 5.0]),), threads=threads)
    assert_allclose(sorted(each.x[0] for each in found), [-np.sqrt(24), np.sqrt(24)])
    assert found.best.fun == pytest.approx(np.log(100))


def test_starts_outside_the_domain_are_recorded():
    found = rp.multistart(rp.compile(lambda x, a: np.log(a) * x), [(-3, 3)], args=(X, X))
    assert found.x == pytest.approx(np.e)
    assert rp.Outcome.NON_FINITE in found.outcomes


def test_the_data_are_needed():
    with pytest.raises(ValueError, match=r"args=\(x, y\)"):
        rp.multistart(WAVE, BOX)
    with pytest.raises(ValueError, match="too few"):
        rp.multistart(WAVE, BOX, args=(X[:1], Y[:1]))
