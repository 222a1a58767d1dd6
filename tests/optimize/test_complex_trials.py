"""A complex value at a trial point marks the edge of the domain, as NaN does."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import raphson as rp

X = np.arange(1.0, 6)


def root(p):
    return float(p) ** 0.5


def curve(x, a):
    return np.emath.sqrt(a) * x


SOLVERS = {
    "minimize": lambda start: rp.minimize(lambda p: (root(p[0]) - 0.1) ** 2, [start]).x,
    "nelder-mead": lambda start: (
        rp.minimize(lambda p: (root(p[0]) - 0.1) ** 2, [start], method="nelder-mead").x
    ),
    "jac=True": lambda start: (
        rp.minimize(lambda p: ((root(p[0]) - 0.1) ** 2, [1 - 0.1 / root(p[0])]), [start], jac=True).x
    ),
    "least_squares": lambda start: rp.least_squares(lambda p: [root(p[0]) - 0.1], [start]).x,
    "curve_fit": lambda start: rp.curve_fit(curve, X, 0.1 * X, [start]).params,
    "curve_fit_many": lambda start: rp.curve_fit_many(curve, X, [0.1 * X] * 2, [start]).params,
    "mle": lambda start: rp.mle(lambda x, a: -((x - root(a)) ** 2), np.array([0.05, 0.15]), [start]).params,
}


@pytest.mark.parametrize("solve", SOLVERS.values(), ids=SOLVERS)
def test_the_step_is_shortened(solve):
    assert_allclose(solve(4.0), 0.01, rtol=1e-5)


@pytest.mark.parametrize("solve", SOLVERS.values(), ids=SOLVERS)
def test_a_complex_start_is_refused(solve):
    with pytest.raises(TypeError, match="real numbers"):
        solve(-4.0)
