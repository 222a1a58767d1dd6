import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import raphson as rp


def himmelblau(p):
    return np.array([p[0] ** 2 + p[1] - 11, p[0] + p[1] ** 2 - 7])


HIMMELBLAU = [[-3.779310, -3.283186], [-2.805118, 3.131312], [3, 2], [3.584428, -1.848126]]


@pytest.mark.parametrize("fun", [himmelblau, lambda p: np.sum(himmelblau(p) ** 2)])
@pytest.mark.parametrize("box", [[(-5, 5), (-6, 6)], ([-5, -6], [5, 6]), rp.Bounds([-5, -6], [5, 6])])
def test_finds_each_minimum_once(fun, box):
    minima = rp.multistart(fun, box, 24)
    assert minima.success
    assert_allclose(sorted(found.x.tolist() for found in minima), HIMMELBLAU, atol=1e-5)
    assert sum(found.hits for found in minima) == 24


def test_a_lorentzian_has_a_mirrored_width():
    x = np.linspace(-5, 5, 60)
    y = 3 / (1 + ((x - 1) / 0.7) ** 2) + np.random.default_rng(0).normal(0, 0.02, 60)
    first, second = rp.multistart(
        lambda p: p[0] / (1 + ((x - p[1]) / p[2]) ** 2) - y, ([0, -5, -3], [5, 5, 3])
    )[:2]
    assert_allclose(first.x, second.x * [1, 1, -1], rtol=1e-7)
    assert_allclose(np.abs(first.x), [3, 1, 0.7], atol=0.03)


def test_ranks_a_sines_frequencies():
    t = np.linspace(0, 10, 200)
    minima = rp.multistart(lambda p, y: np.sin(p[0] * t) - y, [(0.1, 10)], args=(np.sin(6.3 * t),))
    assert minima.x == pytest.approx(6.3)
    assert len(minima) > 5
    assert (np.diff([found.cost for found in minima]) >= 0).all()
    assert "hits" in minima.summary()


def test_starts_are_seeded_and_fill_the_box():
    one, same, other = (rp.multistart(himmelblau, [(0, 1), (0, 1)], 10, seed=seed) for seed in (1, 1, 2))
    assert_array_equal(one.starts, same.starts)
    assert (one.starts != other.starts).all()
    assert_array_equal(np.sort(np.floor(10 * one.starts), axis=0).T, [range(10)] * 2)
    assert_array_equal(one.x, [1, 1])
    assert_allclose(rp.multistart(himmelblau, [(1, 2), (1, 2)], 4, confine=False).x, [3, 2])


@pytest.mark.parametrize("fun", [lambda p: np.log([p[0], p[0]]), lambda p: np.log(p[0]) ** 2])
def test_starts_outside_the_domain_are_recorded(fun):
    minima = rp.multistart(fun, [(-2, 2)], 8)
    assert minima.outcomes.count(rp.Outcome.NON_FINITE) == 4
    assert minima.x == pytest.approx(1)


def test_a_ridge_is_one_minimum():
    assert len(rp.multistart(lambda p: [p[0] + p[1] - 1, p[0] + p[1]], [(-5, 5), (-5, 5)], 8)) == 1


def test_failures():
    nothing = rp.multistart(lambda p: [np.nan, np.nan], [(0, 1)], 3)
    assert not nothing.success
    assert nothing.outcome is rp.Outcome.NON_FINITE
    with pytest.raises(ValueError, match="finite"):
        rp.multistart(himmelblau, [(0, None), (0, 1)])


@pytest.mark.parametrize(
    ("fun", "solver", "wanted"),
    [
        (lambda p: [p[0] ** 2 - 1], "least_squares", [-1, 1]),
        (lambda p: (p[0] ** 2 - 1) ** 2, "minimize", [-1, 1]),
        (lambda p: [p[0] + p[0] ** 3, 1], "least_squares", [0]),
        (lambda p: p[0] ** 4 + p[0] ** 2, "minimize", [0]),
    ],
)
def test_a_wide_box_neither_merges_nor_splits_minima(fun, solver, wanted):
    minima = rp.multistart(fun, [(-1e7, 1e7)], solver=solver)
    assert_allclose(sorted(found.x[0] for found in minima), wanted, atol=1e-5)


def test_a_wide_box_with_a_compiled_model():
    x = np.linspace(1, 2, 9)
    minima = rp.multistart(rp.compile(lambda x, a: a * a * x), [(-1e7, 1e7)], args=(x, x))
    assert_allclose(sorted(found.x[0] for found in minima), [-1, 1])
