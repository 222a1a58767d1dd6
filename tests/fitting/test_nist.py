"""NIST's certified values, from both starts and with default settings."""

from functools import partial

import numpy as np
import pytest

import raphson as rp
from fitting import nist

pytestmark = pytest.mark.skipif(nist.FOLDER is None, reason="RAPHSON_NIST does not name NIST's files")


def by_differences(problem, start):
    fit = rp.curve_fit(problem.model, problem.x, problem.y, start)
    return fit.params, fit.se, fit.chi2


def with_jacobian(problem, start, **options):
    fit = rp.curve_fit(
        problem.model, problem.x, problem.y, start, jac=nist.complex_step(problem.model), **options
    )
    return fit.params, fit.se, fit.chi2


def as_residuals(problem, start):
    found = rp.least_squares(lambda b: problem.model(problem.x, *b) - problem.y, start)
    assert found.success
    return found.x, found.se, 2 * found.cost


@pytest.mark.parametrize(
    ("solve", "least", "mean"),
    [
        (by_differences, 6, 9.5),
        (as_residuals, 6, 9.5),
        (with_jacobian, 6, 10),
        (partial(with_jacobian, xtol=1e-10), 8, 10),
    ],
)
def test_every_start_reaches_the_certified_values(solve, least, mean):
    scores = []
    for name in nist.MODELS:
        problem = nist.load(name)
        for start in problem.starts:
            params, se, rss = solve(problem, start)
            scores.append(nist.digits(params, problem.params))
            assert scores[-1] >= least, name
            if name != "Lanczos1":  # its residuals are below what float64 reproduces
                assert nist.digits(se, problem.se) >= 4, name
                assert rss == pytest.approx(problem.rss, rel=1e-8), name
    assert len(scores) == 54
    assert np.mean(scores) > mean


@pytest.mark.parametrize("name", nist.MODELS)
def test_other_units(name):
    problem = nist.load(name)
    units = 10.0 ** np.random.default_rng(0).integers(-12, 12, problem.params.size)

    def model(x, *params):
        return 1e-9 * problem.model(x, *(params / units))

    for start in problem.starts:
        fit = rp.curve_fit(model, problem.x, 1e-9 * problem.y, start * units)
        assert nist.digits(fit.params / units, problem.params) >= 6


def test_the_digits_in_a_narrow_valley_do_not_hang_on_the_start():
    problem, random = nist.load("Bennett5"), np.random.default_rng(0)
    for start in np.repeat(problem.starts, 20, axis=0):
        params, _, _ = by_differences(problem, start * (1 + 1e-9 * random.normal(size=3)))
        assert nist.digits(params, problem.params) >= 6
