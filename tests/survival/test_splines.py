"""Spline terms, within the fit's range and beyond it."""

import pickle

import numpy as np
import pytest

import raphson as rp
import reference
from reference import assert_close

X = reference.cases("splines")["df-1"]["x"]
Y = np.sin(X / 10)


@pytest.mark.parametrize("name", reference.expected("splines"))
def test_natural_splines_are_those_of_r(name):
    options = dict(reference.cases("splines")[name])
    x, new = options.pop("x"), options.pop("new")
    term = f"ns(x, {', '.join(f'{key}={value}' for key, value in options.items())})"
    fit = pickle.loads(pickle.dumps(rp.glm(term, Y, data={"x": x}, family="gaussian")))
    wanted = reference.expected("splines")[name]["new"]
    assert fit.names[1:] == tuple(f"{term}[{j + 1}]" for j in range(wanted.shape[1]))
    assert_close(fit._design.matrix({"x": new}), wanted, atol=1e-11)


@pytest.mark.parametrize(
    "term",
    [
        "ns(x, 4)",
        "bs(x, 5)",
        "bs(x, 3, degree=1)",
        "bs(x, knots=[30], degree=2)",
        "cr(x, 3, constraints='center')",
    ],
)
def test_splines_follow_their_tangents_outwards(term):
    fit = rp.glm(term, Y, data={"x": X}, family="gaussian")
    for end, outwards in (X.min(), -1), (X.max(), 1):
        inside, at, *beyond = fit.predict({"x": end + outwards * np.array([-1e-6, 0, 1, 1000])})
        assert_close(beyond, at + (at - inside) * np.array([1e6, 1e9]), 1e-4)


def test_a_cyclic_spline_repeats():
    fit = rp.glm("cc(x, 4, constraints='center')", Y, data={"x": X}, family="gaussian")
    assert_close(fit.predict({"x": X + 2 * np.ptp(X)}), fit.predict({"x": X}))


def test_a_natural_spline_does_not_depend_on_units_or_on_ties_at_a_bound():
    fits = [rp.glm("ns(x, 4)", Y, data={"x": x}, family="gaussian") for x in (X, 1e-9 * X, X + 1e9)]
    assert_close([fit.fitted for fit in fits[1:]], [fits[0].fitted] * 2, atol=1e-6)
    assert rp.glm("ns(x, 2)", Y, data={"x": X * (X > 35)}, family="gaussian").aliased == ()


@pytest.mark.parametrize(
    ("term", "words"),
    [
        ("ns(x)", "either df or knots"),
        ("ns(x, knots=[500])", "between the bounds"),
        ("ns(0 * x, 2)", "range"),
    ],
)
def test_bad_splines(term, words):
    with pytest.raises(ValueError, match=words):
        rp.glm(term, Y, data={"x": X}, family="gaussian")
