"""`differential_evolution`, and its use by `curve_fit`."""

import ctypes

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import raphson as rp

BOX = [(-5.12, 5.12)] * 3
T = np.linspace(0, 10, 150)


def rastrigin(x):
    return np.sum((x - 0.3) ** 2 + 10 * (1 - np.cos(2 * np.pi * (x - 0.3))), axis=0)


def wave(t, amplitude, frequency, phase):
    return amplitude * np.sin(frequency * t + phase)


Y = wave(T, 2, 23, 1) + np.random.default_rng(0).normal(0, 0.3, T.size)
LIMITS = {"amplitude": (0, 5), "frequency": (0.5, 40), "phase": (-7, 7)}
BEST = rp.curve_fit(wave, T, Y, [2, 23, 1])


@pytest.mark.parametrize("base", ["best1", "rand1", "best2", "rand2", "randtobest1", "currenttobest1"])
@pytest.mark.parametrize("crossover", ["bin", "exp"])
def test_every_strategy_finds_and_verifies_the_minimum(base, crossover):
    found = rp.differential_evolution(rp.compile(rastrigin, size=3), BOX, strategy=base + crossover)
    assert found.verified
    assert_allclose(found.x, 0.3, 1e-7)


@pytest.mark.parametrize("offset", [0, 1e4])
def test_an_offset_that_makes_the_population_agree_at_once_does_not_end_the_search(offset):
    for seed in range(5):
        assert_allclose(
            rp.differential_evolution(lambda x: offset + rastrigin(x), BOX, rng=seed).x, 0.3, 1e-5
        )


def test_calls_are_counted_and_stay_in_the_box():
    seen = []
    found = rp.differential_evolution(
        lambda x, c: seen.append(x) or np.sum((x - c) ** 2), [(0, 1), (2, 2)], (3,)
    )
    assert (found.nfev, found.x.tolist(), found.verified) == (len(seen), [1, 2], True)
    assert_array_equal(np.clip(seen, [0, 2], [1, 2]), seen)


def test_the_result_depends_on_the_seed_alone():
    def run(func=rastrigin, **options):
        return rp.differential_evolution(
            func, BOX, maxiter=8, polish=False, **{"updating": "deferred"} | options
        ).population

    assert not np.array_equal(run(rng=1), run(rng=2))
    for options in (
        {"seed": 0},
        {"vectorized": True},
        {"workers": map},
        {"callback": lambda x, convergence: None},
    ):
        assert_allclose(run(**options), run())
    compiled = rp.compile(rastrigin, size=3)
    for updating in "immediate", "deferred":
        assert_array_equal(run(compiled, workers=2, updating=updating), run(compiled, updating=updating))


def test_compiled_curves_and_likelihoods_and_native_functions():
    found = rp.differential_evolution(rp.compile(wave), LIMITS, (T, Y), updating="deferred", workers=2)
    assert_allclose((found.fun, found.cov[1, 1]), (BEST.chi2, BEST.cov[1, 1]), 1e-6)
    cauchy = rp.compile(lambda x, center: -np.log1p((x - center) ** 2))
    rows = np.array([-40, -39.5, 10, 10.2, 10.4, 70])
    found = rp.differential_evolution(cauchy, [(-100, 100)], (rows,))
    assert_allclose(
        (found.x[0], found.fun), (rp.mle(cauchy, rows, [10])[0], -rp.mle(cauchy, rows, [10]).loglik), 1e-7
    )
    kind = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_int, ctypes.POINTER(ctypes.c_double), ctypes.c_void_p)
    assert_allclose(rp.differential_evolution(kind(lambda n, x, _: (x[0] - 2) ** 2 + 1), [(0, 5)]).x, 2, 1e-6)


@pytest.mark.parametrize(
    "constraint",
    [
        rp.LinearConstraint([1, 1], 2, np.inf),
        rp.NonlinearConstraint(lambda x: x[0] * x[1], 1, np.inf),
        {"type": "eq", "fun": lambda x, total: x[0] + x[1] - total, "args": (2,)},
    ],
)
def test_constraints(constraint):
    found = rp.differential_evolution(lambda x: x @ x, [(0, 5)] * 2, constraints=constraint)
    assert found.verified
    assert found.maxcv < 1e-9
    assert_allclose(found.x, 1, 1e-5)


def test_whole_numbers():
    found = rp.differential_evolution(
        lambda x: (x[0] - 9) ** 2 + (x[1] - x[0] / 7) ** 2, [(0.5, 4.9), (0, 1)], integrality=[True, False]
    )
    assert_allclose(found.x, [4, 4 / 7], 1e-6)


def test_endings():
    def stop(intermediate_result):
        assert intermediate_result.fun == intermediate_result.population_energies.min()
        raise StopIteration

    impossible = rp.LinearConstraint([1, 0, 0], 6, 7)
    for func, options, outcome in (
        (rastrigin, {"maxiter": 2}, rp.Outcome.MAX_ITERATIONS),
        (rastrigin, {"callback": stop}, rp.Outcome.STOPPED),
        (rastrigin, {"constraints": impossible}, rp.Outcome.INFEASIBLE),
        (lambda x: np.nan, {"maxiter": 3}, rp.Outcome.NON_FINITE),
    ):
        found = rp.differential_evolution(func, BOX, **options)
        assert (found.outcome, found.success, found.verified) == (outcome, False, False)
    whole = rp.differential_evolution(lambda x: x @ x, BOX, integrality=True)
    assert (whole.success, whole.verified, whole.fun) == (True, False, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bounds": [(0, np.inf)]}, "finite"),
        ({"strategy": "best3bin"}, "strategy must be"),
        ({"mutation": 2}, "mutation"),
        ({"init": np.zeros((3, 3))}, "at least 5 rows"),
        ({"x0": [9, 0, 0]}, "outside its bounds"),
        ({"bounds": [(0.2, 0.8)], "integrality": [True]}, "no whole number"),
        ({"func": lambda x: x}, "must return a scalar"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(ValueError, match=message):
        rp.differential_evolution(**{"func": rastrigin, "bounds": BOX} | options)


@pytest.mark.parametrize("model", [wave, rp.compile(wave)], ids=["python", "compiled"])
@pytest.mark.parametrize("method", [None, "differential_evolution"])
def test_a_bounded_curve_fit_needs_no_start(model, method):
    assert_allclose(rp.curve_fit(model, T, Y, bounds=LIMITS, method=method).chi2, BEST.chi2)


def test_a_curve_search_needs_finite_bounds_and_can_be_turned_off():
    assert rp.curve_fit(wave, T, Y, bounds=LIMITS, second_start=False).chi2 > 10 * BEST.chi2
    with pytest.raises(ValueError, match="finite bounds"):
        rp.curve_fit(wave, T, Y, method="differential_evolution")
