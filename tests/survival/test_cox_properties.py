"""What must not change a Cox fit."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import raphson as rp
from cox_by_definition import simulate


def assert_same_fit(fit, expected):
    assert fit.success
    assert_allclose(fit.coef, expected.coef, rtol=1e-9)
    assert_allclose(fit.se, expected.se, rtol=1e-8)
    assert_allclose(fit.loglik, expected.loglik, rtol=1e-11)


@pytest.fixture(params=[(300, None), (300, 20), (70_000, None), (70_000, 20_000)], ids=str)
def case(request):
    n, times = request.param
    return simulate(1, n, 3, times=times, entry=True, strata=2, weights=True, offset=True)


def test_row_order(case):
    order = np.random.default_rng(2).permutation(len(case["time"]))
    assert_same_fit(rp.cox(**{name: values[order] for name, values in case.items()}), rp.cox(**case))


@pytest.mark.parametrize("plain", [False, True])
def test_threads_and_memory_order_change_no_bit(case, plain):
    if plain:
        case = {name: case[name] for name in ("X", "time", "event", "weights")}
    expected = rp.cox(**case, threads=1)
    for threads, order in (2, "C"), (3, "F"), (7, "C"):
        fit = rp.cox(**case | {"X": np.asarray(case["X"], order=order)}, threads=threads)
        assert_array_equal(fit.coef, expected.coef)
        assert_array_equal(fit.cov, expected.cov)
        assert fit.loglik == expected.loglik


def test_only_the_order_of_times_matters(case):
    bent = {name: np.sinh(np.log(case[name] + 1e-3) * 20) for name in ("time", "entry")}
    assert_same_fit(rp.cox(**case | bent), rp.cox(**case))


def test_splitting_follow_up(case):
    n = len(case["time"])
    middle = (case["entry"] + case["time"]) / 2
    halves = {name: np.concatenate([values, values]) for name, values in case.items()}
    halves["time"][:n], halves["event"][:n], halves["entry"][n:] = middle, False, middle
    assert_same_fit(rp.cox(**halves, cluster=np.tile(np.arange(n), 2)), rp.cox(**case))


@pytest.mark.parametrize("factor", [1e-30, 1e30])
def test_units_of_weights(case, factor):
    fit, expected = rp.cox(**case | {"weights": factor * case["weights"]}, robust=True), rp.cox(**case)
    assert fit.success
    assert_allclose(fit.coef, expected.coef, rtol=1e-9)
    assert_allclose(fit.se, expected.se, rtol=1e-8)


def test_whole_weights_are_copies_under_breslow(case):
    counts = np.ceil(case.pop("weights")).astype(int)
    copies = {name: np.repeat(values, counts, axis=0) for name, values in case.items()}
    assert_same_fit(rp.cox(**case, weights=counts, ties="breslow"), rp.cox(**copies, ties="breslow"))


@pytest.mark.parametrize("dtype", [np.float32, np.int8, np.int16, np.int32, np.int64, np.uint8, bool, ">f8"])
@pytest.mark.parametrize("order", "CF")
def test_dtype(dtype, order):
    case = simulate(3, 20_000, 3)
    case["X"] = (case["X"] > 0).astype(float)
    assert_array_equal(rp.cox(**case | {"X": case["X"].astype(dtype, order=order)}).coef, rp.cox(**case).coef)
