"""Single fits of compiled models, and the ready-made curves."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize
from scipy.special import voigt_profile

import raphson as rp
from fitting import nist


def decay(x, a, k, c):
    return a * np.exp(-k * x) + c


X = np.linspace(0, 5, 300)
Y = decay(X, 3, 1.2, 0.5) + np.random.default_rng(0).normal(0, 0.05, X.size)


@pytest.mark.skipif(nist.FOLDER is None, reason="RAPHSON_NIST does not name NIST's files")
def test_nist_certified_values():
    digits = {}
    for name in nist.MODELS:
        problem = nist.load(name)
        model = rp.compile(problem.model)
        for k, start in enumerate(problem.starts):
            fit = rp.curve_fit(model, problem.x, problem.y, start)
            digits[name, k] = nist.digits(fit.params, problem.params)
            # Lanczos1's residuals are rounding errors.
            assert name == "Lanczos1" or nist.digits(fit.se, problem.se) > 4, name
    assert len(digits) == 54
    assert {key: value for key, value in digits.items() if value < 8} == {}
    assert np.mean(list(digits.values())) > 10


@pytest.mark.parametrize("name", nist.MODELS)
def test_nist_models_have_the_complex_steps_jacobian(name):
    function = nist.MODELS[name]
    model = rp.compile(function)
    random = np.random.default_rng(0)
    x, params = (
        random.uniform(2, 3, (2, 20) if name == "Nelson" else 20),
        random.uniform(0.5, 1, len(model.names)),
    )
    assert_allclose(model.jacobian(x, *params), nist.complex_step(function)(x, *params), 1e-11, 1e-14)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"sigma": 1 + X, "absolute_sigma": True},
        {"sigma": 0.5 ** np.abs(np.subtract.outer(np.arange(300), np.arange(300)))},
        {"bounds": ([0, 0, 0], [9, 1.1, 9])},
        {"fixed": {"c": 0.4}},
        {"loss": "cauchy", "f_scale": 0.05},
        {"loss": "poisson"},
        {"geodesic": True},
        {"linear_solver": "qr"},
        {"method": "gauss-newton"},
    ],
    ids=lambda options: "-".join(options),
)
def test_the_same_fit_as_the_python_function(options):
    compiled, plain = (rp.curve_fit(f, X, Y, [1, 1, 1], **options) for f in (rp.compile(decay), decay))
    assert compiled.names == ("a", "k", "c")
    assert_allclose(compiled.params, plain.params, 1e-7)
    assert_allclose(compiled.cov, plain.cov, 1e-4)
    assert_allclose(compiled.confint(method="profile"), plain.confint(method="profile"), 1e-6)
    assert_allclose(compiled.confidence_band(X[:5]), plain.confidence_band(X[:5]), 1e-6)


def test_unidentified_parameters_and_a_start_outside_the_domain():
    fit = rp.curve_fit(rp.compile(lambda x, a, b, c, unused: (a + b) * x + c), X, Y, [1, 1, 1, 1])
    assert fit.unidentified == ("a", "b", "unused")
    assert fit.se[2] == pytest.approx(np.sqrt(np.polyfit(X, Y, 1, cov=True)[1][1, 1]))
    with pytest.raises(ValueError, match="not finite at points"):
        rp.curve_fit(rp.compile(lambda x, a: np.log(x - a)), X, Y, [1])


def draw(name, random):
    """Predictors and parameters, in any units."""
    unit, height = 10 ** random.uniform(-6, 6, 2)
    signed, level = height * random.choice([-1, 1]), height * random.uniform(-20, 20)
    points = random.choice([20, 50, 1000])
    x = unit * np.linspace(0, 10, points)
    if name == "exponential_decay":
        return x + unit * random.integers(2), [signed, random.choice([0.2, 0.5, 1, -0.2]) / unit, level]
    if name in ("gaussian", "lorentzian"):
        shift = unit * random.choice([0, 1000])
        return x + shift, [signed, shift + unit * random.uniform(2, 8), unit * random.uniform(0.5, 2), level]
    if name == "voigt":
        return np.linspace(0, 10 * unit, 1000), [
            signed,
            unit * random.uniform(4, 6),
            unit / 2,
            unit / 2,
            level,
        ]
    if name == "linear":
        return x, [signed / unit, level]
    if name == "michaelis_menten":
        return x, [height, unit * 10 ** random.uniform(-0.5, 1)]
    if name == "logistic4":
        doses = unit * np.r_[0, np.geomspace(1e-3, 1e3, points)]
        hill = random.choice([-1, 1]) * random.uniform(0.6, 2)
        return doses, [level, level + height, unit * 10 ** random.uniform(-1.5, 1.5), hill]
    exponent = random.uniform(-1.5, 3)
    return x + unit * (exponent < 0.3), [signed, exponent]


FORMULAS = {
    "exponential_decay": decay,
    "gaussian": lambda x, a, m, s, c: a * np.exp(-((x - m) ** 2) / (2 * s**2)) + c,
    "lorentzian": lambda x, a, m, g, c: a * g**2 / ((x - m) ** 2 + g**2) + c,
    "voigt": lambda x, a, m, s, g, c: a * voigt_profile(x - m, s, g) / voigt_profile(0, s, g) + c,
    "linear": lambda x, a, b: a * x + b,
    "michaelis_menten": lambda x, v, k: v * x / (k + x),
    "logistic4": lambda x, low, high, e, h: low + (high - low) / (1 + (e / x) ** h),
    "power_law": lambda x, a, b: a * x**b,
}


@pytest.mark.parametrize("name", rp.models.__all__)
def test_a_ready_made_curve_finds_the_minimum_near_the_truth_by_itself(name):
    random = np.random.default_rng(1)
    model = getattr(rp.models, name)
    assert pickle.loads(pickle.dumps(model)) is model
    for _ in range(60):
        x, truth = draw(name, random)
        x = random.permutation(x)
        with np.errstate(divide="ignore"):
            curve = FORMULAS[name](x, *truth)
        assert_allclose(model(x, *truth), curve, 1e-10, 1e-12 * np.ptp(curve))
        y = curve + random.normal(0, 0.03 * np.ptp(curve), x.size)
        assert_allclose(rp.curve_fit(model, x, y).params, rp.curve_fit(model, x, y, truth).params, 1e-6)


def test_a_ready_made_curve_agrees_with_scipy():
    expected, cov = optimize.curve_fit(decay, X, Y, [1, 1, 1], xtol=1e-14, ftol=1e-14)
    fit = rp.curve_fit(rp.models.exponential_decay, X, Y)
    assert_allclose(fit.params, expected, 1e-7)
    assert_allclose(fit.cov, cov, 1e-5)


@pytest.mark.parametrize("name", rp.models.__all__)
def test_guesses_are_finite_and_do_not_depend_on_other_series(name):
    model = getattr(rp.models, name)
    gappy = np.where(np.arange(300) % 7 == 0, np.nan, Y)
    series = np.array([Y, gappy, np.zeros(300), np.ones(300), np.full(300, np.nan)])
    guesses = model.guess(X, series)
    assert np.isfinite(guesses).all()
    assert guesses.tolist() == [model.guess(X, y).tolist() for y in series]
    assert np.isfinite(model.guess([1.0], [2.0])).all()
