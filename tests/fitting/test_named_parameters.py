"""Starts and bounds by name, ties, derived quantities and complex data, in single fits and in batches."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats

import raphson as rp

RANDOM = np.random.default_rng(0)
T = np.linspace(0, 4, 40)
Y = 3 * np.exp(-1.3 * T) + 0.7 + RANDOM.normal(0, 0.04, (3, 40))


def decay(t, a, k, c):
    return a * np.exp(-k * t) + c


MODELS = pytest.mark.parametrize("model", [decay, rp.compile(decay)], ids=["python", "compiled"])


@MODELS
def test_starts_and_bounds_by_name(model):
    expected = rp.curve_fit(decay, T, Y[0], [2, 1, 0], bounds=([-np.inf, 0, -np.inf], [np.inf, 1.1, 0.6]))
    named = {"p0": {"a": 2}, "bounds": {"k": (0, 1.1), "c": (None, 0.6)}}
    assert_allclose(rp.curve_fit(model, T, Y[0], **named).params, expected.params, 1e-7)
    assert_allclose(rp.curve_fit_many(model, T, Y, **named).params[0], expected.params, 1e-7)
    own = rp.curve_fit_many(model, T, Y, {"a": [1, 2, 3]}, bounds={"k": (0, [1.0, 1.1, 1.2])})
    assert_allclose(own["k"], [1.0, 1.1, 1.2])


def test_a_named_start_overrides_a_guess():
    x = np.linspace(0, 20, 200)
    y = rp.models.gaussian(x, 2, 5, 0.7, 0) + rp.models.gaussian(x, 1.5, 15, 0.7, 0)
    assert round(rp.curve_fit(rp.models.gaussian, x, y)["center"]) == 5
    assert round(rp.curve_fit(rp.models.gaussian, x, y, {"center": 14.5})["center"]) == 15
    assert rp.curve_fit_many(rp.models.gaussian, x, [y, y], {"center": [5, 14.5]})[
        "center"
    ].round().tolist() == [5, 15]


def test_arguments_with_defaults_stay_out_of_a_named_start():
    assert rp.curve_fit(lambda t, a, k, c=0.7: decay(t, a, k, c), T, Y[0], {"a": 2}).names == ("a", "k")


def test_derive_is_the_delta_method():
    fit = rp.curve_fit(decay, T, Y[0])
    a, k, _ = fit.params
    slopes = np.array([1 / k, -a / k**2, 0])
    se = np.sqrt(slopes @ fit.cov @ slopes)
    area = pickle.loads(pickle.dumps(fit.derive(lambda k, a: a / k)))
    assert_allclose(tuple(area), (a / k, se), 1e-7)
    assert_allclose(area.confint(0.9), stats.t.interval(0.9, 37, a / k, se))
    assert_allclose(fit.derive(lambda *p: decay(T, *p)).confint().T, fit.confidence_band(T), 1e-7)
    assert_allclose(
        rp.curve_fit_many(decay, T, Y).derive(lambda a, k: a / k).confint()[0], area.confint(), 1e-6
    )
    assert "lower 95%" in repr(area)
    with pytest.raises(ValueError, match="no parameter 'rate'"):
        fit.derive(lambda rate: 1 / rate)


def test_derive_with_fixed_and_unidentified_parameters():
    fit = rp.curve_fit(lambda t, a, b, k, c: decay(t, a + b, k, c), T, Y[0], fixed={"c": 0.7})
    assert fit.derive(lambda a: 2 * a).se == np.inf
    assert_allclose(fit.derive(lambda k, c: k + c).se, fit.se[2])


@MODELS
def test_ties_equal_the_model_written_with_them(model):
    short = rp.curve_fit(lambda t, a, k: decay(t, a, k, a / (3 * k)), T, Y[0])
    tied = {"c": lambda a, k: a / (3 * k)}
    fit = rp.curve_fit(model, T, Y[0], tied=tied)
    assert_allclose(fit.cov[:2, :2], short.cov, 1e-5)
    assert_allclose((fit["c"], fit.se[2]), tuple(short.derive(tied["c"])), 1e-5)
    assert_allclose(fit.confidence_band(), short.confidence_band(), 1e-6)
    assert_allclose(fit.confint(method="profile")[:2], short.confint(method="profile"), 1e-6)
    assert fit.dof == short.dof
    assert "c is tied" in pickle.loads(pickle.dumps(fit)).summary()
    assert_allclose(rp.curve_fit_many(model, T, Y, tied=tied).cov[0], fit.cov, 1e-5)


def test_ties_may_form_a_chain_but_no_circle():
    fit = rp.curve_fit(decay, T, Y[0], {"a": 3}, tied={"c": "k", "k": lambda a: a / 3})
    assert fit["c"] == fit["k"] == fit["a"] / 3
    for options, message in (
        ({"tied": {"c": "k", "k": "c"}}, "circle"),
        ({"tied": {"c": "k"}, "fixed": {"c": 1}}, "both fixed and tied"),
        ({"tied": {"c": "k"}, "bounds": {"c": (5, 6)}}, "ends outside its bounds"),
    ):
        with pytest.raises(ValueError, match=message):
            rp.curve_fit(decay, T, Y[0], **options)


def impedance(w, series, parallel, tau):
    return series + parallel / (1 + 1j * w * tau)


W = np.geomspace(0.01, 100, 30)
Z = impedance(W, 10, 50, 2) + RANDOM.normal(0, 0.3, 30) + 1j * RANDOM.normal(0, 0.6, 30)


@pytest.mark.parametrize("sigma", [None, 0.3 + 0.6j, np.linspace(1, 2, 30)])
def test_complex_data_are_their_two_parts(sigma):
    def stacked(z):
        return np.r_[z.real, z.imag]

    spread = (
        None
        if sigma is None
        else stacked(np.ones(30) * (sigma if np.iscomplexobj(sigma) else sigma * (1 + 1j)))
    )
    params, cov = optimize.curve_fit(
        lambda w, *p: stacked(impedance(w, *p)), W, stacked(Z), [9, 40, 1], spread
    )
    fit = pickle.loads(pickle.dumps(rp.curve_fit(impedance, W, Z, sigma=sigma)))
    assert_allclose(fit.params, params, 1e-6)
    assert_allclose(fit.cov, cov, 1e-3, 1e-9)
    assert_allclose(fit.residuals, Z - impedance(W, *fit.params))
    assert_allclose(np.mean(fit.prediction_band([1.0], sigma=1), axis=0), fit.predict([1.0]))
    assert_allclose(fit.confint(method="profile"), fit.confint(), 1e-2)
    assert [text.get_text() for text in fit.plot().get_legend().get_texts()] == ["real", "imaginary"]
    assert_allclose(rp.curve_fit_many(impedance, W, [Z, Z], [9, 40, 1], sigma).params[1], params, 1e-6)


def test_complex_data_with_gaps_a_jacobian_and_complex_x():
    def jac(s, series, parallel, tau):
        return np.column_stack([s**0, 1 / (1 + s * tau), -parallel * s / (1 + s * tau) ** 2])

    gappy = np.where(np.arange(30) == 3, np.nan, Z)
    fit = rp.curve_fit(lambda s, a, b, c: a + b / (1 + s * c), 1j * W, gappy, jac=jac, nan_policy="omit")
    assert_allclose(fit.params, rp.curve_fit(impedance, np.delete(W, 3), np.delete(Z, 3)).params, 1e-7)
