"""What compiles, what is refused, and how a compiled model behaves as an object."""

import copy
import functools
import inspect
import itertools
import math
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special, stats

import raphson as rp

X = np.linspace(-2, 3, 11)
CAPTURED = np.arange(11.0)


def decay(x, a, k, c=0.5):
    return a * np.exp(-k * x) + c


def in_place(x, a, b):
    y = np.zeros_like(x)
    alias, before = y, a
    y += a * x
    a *= 2
    y -= b
    return alias * before + a


def by_type(x, a, b):
    return a * x if isinstance(x, np.ndarray) and np.isscalar(a) and not hasattr(a, "__len__") else b


@pytest.mark.parametrize(
    "function",
    [
        in_place,
        by_type,
        lambda x, a, b: np.clip(x, a, b) + x.clip(max=a),
        lambda x, a, b: np.polyval([a, 2, b], x),
        lambda x, a, b: np.select([x < 0, x < 2], [a, b * x], -1),
        lambda x, a, b: np.piecewise(x, [x < 2, x < 0], [lambda x: a * x, b, 7]),
        lambda x, a, b: ((x > 0) + (x > 1)) * a + ((x > 0) & ~(x > 2) | (x == -2)) * b,
        lambda x, a, b: (x > 0).astype(float) + (x > 1) + np.full_like(x, a) * np.ones_like(x),
        lambda x, a, b: sum(p * x**k for k, p in enumerate([a, b])) + abs(x) % a + x // b + 2**x,
        lambda x, a, b: np.float32(2) * x * np.array([3]) + np.array(1.5) * a + True,
        lambda x, a, b: np.where(x, a, b),
        lambda x, a, b: a + b,
        lambda x, a, b: x,
        lambda x, a, b: 2,
    ],
)
def test_idioms_mean_what_they_do_in_numpy(function):
    expected = function(X.copy(), np.float64(0.7), np.float64(1.9))
    assert_allclose(rp.compile(function)(X, 0.7, 1.9), expected, 1e-14)


def swallowing(x, a):
    try:
        return math.exp(a) * x
    except TypeError:
        return x


def assigning(x, a):
    y = a * x
    y[x > 0] = 0
    return y


def into_array(x, a):
    y = np.zeros(1)
    y += a * x
    return y


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda x, a: x if a > 0 else -x, r"`if`.*np\.where"),
        (lambda x, a: (0 < x < a) * x, r"`and`.*&"),
        (lambda x, a: max(x, a), r"compile max .*np\.maximum"),
        (lambda x, a: np.log(x) * math.exp(a), r"math\.exp: write np\.exp"),
        (lambda x, a: math.lgamma(a * x), r"math\.lgamma: write scipy\.special\.gammaln"),
        (lambda x, a: math.atan(a * x), r"write np\.arctan"),
        (lambda x, a: float(a) * x, "compile float"),
        (lambda x, a: round(a) * x, r"np\.rint"),
        (swallowing, r"math\.exp"),
        (lambda x, a: a * x / np.sum(x), r"np\.sum.*one row at a time"),
        (lambda x, a: a * (x - x.mean()), r"\.mean.*one row at a time"),
        (lambda x, a: np.cumsum(a * x), r"np\.cumsum"),
        (lambda x, a: np.add.reduce(a * x), r"np\.add\.reduce"),
        (lambda x, a: a * sum(x), "sum over the rows"),
        (lambda x, a: [a * each for each in x], "a loop over the rows"),
        (lambda x, a: a * x / len(x), "len"),
        (lambda x, a: a * x @ x, "matmul"),
        (lambda x, a: np.interp(a * x, X, X), r"np\.interp"),
        (lambda x, a: special.j0(a * x), "j0"),
        (lambda x, a: stats.norm.pdf(x, a), "needs an array"),
        (lambda x, a: a * np.asarray(x), r"np\.asarray.*leave"),
        (lambda x, a: a * (x - x[0]), "both whole and indexed"),
        (lambda x, a: a * x[1:], "picks rows"),
        (lambda x, a: (a * x)[0], "picks rows"),
        (lambda x, a: a * x[x > 0], "picks rows"),
        (assigning, r"np\.where"),
        (into_array, "existing array"),
        (lambda x, a: a * CAPTURED, r"captured array of shape \(11,\).*column"),
        (lambda x, a: a * x * 1j, "real numbers"),
        (lambda x, a: a * ~x, "invert.*compare first"),
        (lambda x, a: a * x.astype(int), "astype"),
        (lambda x, a: np.log(a * x, where=x > 0), "where="),
        (lambda x, a: np.where(x > a), "these arguments"),
        (lambda x, a: (a, x), "returns tuple"),
        (lambda x, a: None, "returns NoneType"),
    ],
)
def test_refusals_name_the_operation_and_the_remedy(function, message):
    with pytest.raises(TypeError, match=message):
        rp.compile(function)


def test_the_models_own_exception_passes_through():
    with pytest.raises(ZeroDivisionError):
        rp.compile(lambda x, a: 1 / 0)


def test_captured_values_are_frozen():
    scale, calls = np.array([2.0]), []
    model = rp.compile(lambda x, a: calls.append(1) or a * x * scale)
    scale[0] = 5
    calls.clear()
    assert_array_equal(model(X, 3), 6 * X)
    assert rp.curve_fit(model, X, 6 * X + 0.01 * X**2, [1]).params == pytest.approx(3, rel=0.01)
    assert not calls


@pytest.mark.parametrize(
    "function",
    [
        lambda x, a: a * x if type(x) is np.ndarray else a + x,
        lambda x, a: 1e-30 * (a * x if type(a) is np.float64 else a * x**2),
        lambda x, a: a * (np.abs(x[0]) if type(x[0]).__name__ == "ndarray" else x[0]) + x[1],
        lambda x, a: a * x["u"] + (type(x["u"]) is np.ndarray),
        lambda x, a, count=itertools.count(): a * x + next(count),  # noqa: B008
    ],
)
def test_a_model_that_can_tell_the_stand_ins_is_refused(function):
    with pytest.raises(TypeError, match="acts differently on real arrays"):
        rp.compile(function)


def test_a_formula_that_is_all_rounding_is_not_refused():
    for function in (
        lambda x, a: np.sin(a * x) ** 2 + np.cos(a * x) ** 2 - 1,
        lambda x, a: np.sin(a * x**40.5),
    ):
        assert rp.compile(function).names == ("a",)


def unpacking(x, a):
    u, v = x
    return a * u - v


@pytest.mark.parametrize(
    ("function", "data"),
    [
        (unpacking, (X, CAPTURED)),
        (unpacking, np.array([X, CAPTURED])),
        (lambda x, a: a * x[0] - x[-1], [X, X, CAPTURED]),
        (lambda x, a: a * x[:, 0] - x[..., 1], np.c_[X, CAPTURED]),
        (lambda x, a: a * x["u"] - x["v"], {"v": CAPTURED, "u": X}),
        (lambda x, a: a * x["u"] - x["v"], pd.DataFrame({"u": X, "text": "a", "v": CAPTURED})),
    ],
)
def test_several_columns(function, data):
    model = rp.compile(function)
    assert_array_equal(model(data, 3), 3 * X - CAPTURED)
    noise = np.resize([0.1, -0.1], 11)
    assert rp.curve_fit(model, data, 3 * X - CAPTURED + noise, [1]).params == pytest.approx(
        3 + X @ noise / (X @ X)
    )


def test_data_that_lack_the_columns():
    with pytest.raises(ValueError, match="unpacks x into 2 columns, but its length is 11"):
        rp.compile(unpacking)(X, 1)
    with pytest.raises(ValueError, match=r"x\['u'\], which is not there"):
        rp.compile(lambda x, a: a * x["u"])({"v": X}, 1)
    with pytest.raises(ValueError, match="do not match"):
        rp.compile(unpacking)((X, X[1:]), 1)
    with pytest.raises(ValueError, match=r"xdata\[0\] has shape \(\)"):
        rp.curve_fit(rp.compile(lambda x, a: a * x[0]), X, X, [1])
    with pytest.raises(ValueError, match=r"3 parameters \(a, k, c\), but 2 were given"):
        rp.curve_fit(rp.compile(decay), X, X, [1, 1])


def test_called_like_the_original():
    model = rp.compile(decay)
    assert model.names == ("a", "k", "c")
    assert inspect.signature(model) == inspect.signature(decay)
    assert repr(model) == "<compiled decay(x, a, k, c=0.5)>"
    assert rp.compile(model) is model
    assert isinstance(model(1, 2, 3), float)
    assert_allclose(model(X, k=2, a=3), decay(X, k=2, a=3))
    grid, rates = X.reshape(1, -1), np.array([[1.0], [2.0], [3.0]])
    assert_allclose(model(grid, 2, rates), decay(grid, 2, rates))
    assert_allclose(model.jacobian(grid, 2, rates)[1], model.jacobian(X, 2, 2))
    for form in (
        list(CAPTURED),
        CAPTURED.astype(">f4"),
        CAPTURED.astype(np.uint16),
        np.repeat(CAPTURED, 2)[::2],
    ):
        assert_allclose(model(form, 2, 0.1), decay(CAPTURED, 2, 0.1), 1e-14)
    with pytest.raises(TypeError, match="'k'"):
        model(X, 1)


def test_a_raveled_surface():
    def surface(xy, a, b):
        x, y = xy
        return (a * x + np.exp(b * y)).ravel()

    grid = np.meshgrid(X, X[:5])
    model = rp.compile(surface)
    assert_allclose(model(grid, 2, 0.3), surface(grid, 2, 0.3), 1e-14)
    assert_allclose(rp.curve_fit(model, grid, surface(grid, 2, 0.3), [1, 1]).params, [2, 0.3])


def test_choosing_the_parameters():
    def polynomial(x, *coefficients):
        return np.polyval(coefficients, x)

    with pytest.raises(TypeError, match="parameters=n"):
        rp.compile(polynomial)
    assert rp.compile(polynomial, parameters=2).names == ("p0", "p1")
    assert rp.compile(polynomial, parameters=["slope", "level"])(2, level=1, slope=3) == 7
    assert rp.compile(decay, parameters=2)(0, 1, 1) == 1.5
    assert rp.compile(functools.partial(decay, c=2))(0, 1, 1) == 3
    assert rp.compile(lambda x, a, flip=True: -a if flip else a).names == ("a",)
    for wrong in "ab", ["a", "a"], [], ["not a name"]:
        with pytest.raises(ValueError, match="distinct names"):
            rp.compile(polynomial, parameters=wrong)


def test_compiled_models_compose():
    inner, both = rp.compile(decay), rp.compile(unpacking)
    model = rp.compile(
        lambda x, a, k: inner(x - 1, a, k) + rp.models.gaussian(x, a, 0, 1, 0) + both((x, 2), k)
    )
    assert_allclose(model(X, 2, 3), decay(X - 1, 2, 3) + 2 * np.exp(-(X**2) / 2) + 3 * X - 2, 1e-14)


def test_a_long_model_needs_no_recursion():
    def iterated(x, a):
        for _ in range(3000):
            x = x + a * 1e-3 * x
        return x

    model = rp.compile(iterated)
    assert model.jacobian(1.0, 1.0) == pytest.approx(3 * 1.001**2999)


def test_pickles_hold_plain_data_and_open_in_a_new_process():
    model = rp.compile(lambda x, a, b=2: np.where(x["u"] > 0, a * x["u"] ** b, np.nan))
    stored = pickle.dumps(model)
    assert b"raphson._compile" not in stored
    assert_array_equal(copy.deepcopy(model)({"u": X}, 3), model({"u": X}, 3))
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer)({'u': -1}, 3))"
    assert subprocess.check_output([sys.executable, "-c", script], input=stored).strip() == b"nan"


def test_a_model_stored_by_the_first_release_opens():
    graph = (("input", 0), ("parameter", 0), ("multiply", 0, 1), ("exp", 2), ("constant", 1.0), ("add", 3, 4))
    layout = {"keys": (), "unpacked": None, "flat": False}
    state = {"name": "f", "arguments": {"x": None, "a": None}, "graph": graph, "layout": layout}
    assert_allclose(rp._stored.load("compiled_model", 1, state)(X, 2), np.exp(2 * X) + 1)
    with pytest.raises(ValueError, match="damaged"):
        rp._stored.load("compiled_model", 1, state | {"graph": (*graph, ("unknown", 5))})


def test_a_view_and_a_boolean_fill_mean_what_they_do_in_numpy():
    def model(x, a, b):
        y = a * x
        view, copy = y.ravel(), y.flatten()
        view += b
        copy += 1
        return y + np.full_like(x > 0, 2.5)

    x = np.linspace(-1, 2, 5)
    np.testing.assert_allclose(rp.compile(model)(x, 2, 3), model(x, 2, 3))


@pytest.mark.parametrize(
    "make",
    [
        np.zeros_like,
        np.copy,
        np.ravel,
        np.exp,
        lambda a: a.copy(),
        lambda a: np.where(a > 0, a, 1.0),
        lambda a: np.ones_like(a).copy(),
        lambda a: np.ones_like(a) * 2,
    ],
)
def test_an_array_of_one_number_changes_for_all_who_hold_it(make):
    def model(x, a, b):
        s = make(a)
        k = s
        k += b
        return s * x + k + a

    assert_allclose(rp.compile(model)(X, 2.0, 3.0), model(X, np.float64(2), np.float64(3)))
