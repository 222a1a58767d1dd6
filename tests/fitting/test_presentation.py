"""What a fit prints, draws and stores."""

import pickle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose

import raphson as rp

RANDOM = np.random.default_rng(0)
TABLE = {
    "secret": 123456.789 + np.arange(20.0),
    "dose": np.linspace(1, 5, 20),
    "arm": np.tile(["a", "b"], 10),
}
Y = 2 * TABLE["dose"] + (TABLE["arm"] == "b") + 0.1 * RANDOM.standard_normal(20)
FRAME = pd.DataFrame(TABLE, index=[f"patient {k}" for k in range(20)])
MATRIX = np.array([TABLE["secret"], TABLE["dose"]])


def test_an_interval_is_printed_with_enough_digits_to_show_its_width():
    x = np.linspace(282, 288, 200)
    y = rp.models.gaussian(x, 1000, 284.8004, 0.5, 10) + 5 * RANDOM.standard_normal(200)
    fit = rp.curve_fit(rp.models.gaussian, x, y)
    for line, (lower, upper), estimate in zip(
        repr(fit).splitlines()[3:7], fit.confint(), fit.params, strict=True
    ):
        shown = np.array(line.split()[1:], float)
        assert_allclose(shown[[0, 2, 3]], [estimate, lower, upper], 0, (upper - lower) / 20)


def test_so_is_a_hazard_ratio_near_one():
    income = RANDOM.normal(5e4, 1e4, 300)
    fit = rp.cox({"income": income}, RANDOM.exponential(np.exp(-5e-5 * income)), np.ones(300))
    (lower, upper), line = (
        np.exp(fit.confint()[0]),
        next(s for s in repr(fit).splitlines() if s[:6] == "income"),
    )
    assert_allclose(
        np.array(line.split()[3:6], float), [np.exp(fit.coef[0]), lower, upper], 0, (upper - lower) / 20
    )


@pytest.mark.parametrize("control", [[], [0.0]])
def test_the_curve_is_smooth_on_an_axis_that_is_made_logarithmic(control):
    dose = np.append(control, np.logspace(-9, -4, 11))
    fit = rp.curve_fit(
        rp.models.logistic4, dose, rp.models.logistic4(dose, 5, 100, 3e-8, 1) + np.sin(dose * 1e12)
    )
    ax = fit.plot()
    ax.set_xscale("log")
    x, y = next(line for line in ax.lines if line.get_label() == "fit").get_data()
    between = np.logspace(-9, -4, 777)
    assert_allclose(np.interp(np.log(between), np.log(x[x > 0]), y[x > 0]), fit.predict(between), atol=0.05)
    assert ax.get_xlim()[0] > 1e-10
    plt.close("all")


def by_name(x, a, b):
    return a * np.asarray(x["dose"]) + b * (np.asarray(x["arm"]) == "b")


@pytest.mark.parametrize(
    ("model", "x"),
    [
        *((by_name, make(TABLE)) for make in (dict, pd.DataFrame, pl.DataFrame, pa.table)),
        (by_name, FRAME),
        (by_name, dict(FRAME)),
        (lambda x, a, b: a * x.dose + b * x.arm.eq("b"), FRAME),
        (lambda x, a, b: a * x.iloc[:, 1] + b, FRAME),
        (lambda x, a, b: a * x.shift(fill_value=0) + b, FRAME["dose"]),
        (rp.compile(lambda x, a, b: a * x["dose"] + b), FRAME),
        (rp.compile(lambda x, a, b: a * x[1] + b), MATRIX),
        (lambda x, a, b: a * x[:, 1] + b, MATRIX.T),
    ],
)
def test_a_pickle_holds_only_what_the_model_reads(model, x):
    fit = rp.curve_fit(model, x, Y, [2, 1])
    stored = pickle.dumps(pickle.loads(pickle.dumps(fit)))
    for each in pickle.dumps(fit), stored:
        assert not any(
            word in each for word in (TABLE["secret"][3].tobytes(), b"patient", b"pandas.", b"polars.")
        )
    restored = pickle.loads(stored).with_model(model)
    assert_allclose(restored.confidence_band(), fit.confidence_band())
    assert_allclose(restored.predict(x), fit.fitted)


def test_a_pickle_keeps_what_the_model_needs_of_a_frame():
    def model(x, a, b, unused):
        return a * x["dose"] / x["dose"]["patient 3"] + b * x["arm"].cat.codes + unused * x["secret"]

    fit = rp.curve_fit(model, FRAME.astype({"arm": "category"}).assign(other=-7.25), Y, fixed={"unused": 0})
    assert b"other" not in pickle.dumps(fit)
    assert_allclose(
        pickle.loads(pickle.dumps(fit)).with_model(model).confidence_band(), fit.confidence_band()
    )


def test_a_likelihood_is_stored_without_the_columns_that_it_ignores():
    def normal(data, mean, sd):
        return -np.log(sd) - ((data["dose"] - mean) / sd) ** 2 / 2

    for model in normal, rp.compile(normal):
        stored = pickle.dumps(rp.mle(model, FRAME))
        assert not any(word in stored for word in (TABLE["secret"][3].tobytes(), b"patient", b"pandas"))


def test_a_failed_fit_offers_its_last_point_with_its_covariance():
    x, model = TABLE["dose"], lambda x, a, b: a * x**b
    best = rp.curve_fit(model, x, Y, [2, 1])
    start = best.params * 1.001
    with pytest.raises(rp.FitError) as raised:
        rp.curve_fit(model, x, Y, start, max_iter=1)
    fits = rp.curve_fit_many(model, x, [Y, Y * np.nan], start, max_iter=1)
    assert not fits.verified.any()
    assert np.isnan(fits.params).all()
    for each in fits, pickle.loads(pickle.dumps(fits)):
        assert_allclose([raised.value.params, each.last_params[0]], [best.params] * 2, 1e-4)
        assert_allclose([raised.value.cov, each.last_cov[0]], [best.cov] * 2, 1e-2)
    with pytest.warns(rp.ConvergenceWarning):
        fit = rp.mle(rp.compile(lambda y, mean: -np.cosh(y - mean)), np.zeros(4), [0.01], max_iter=0)
    assert np.isnan(fit.se).all()
    assert_allclose(fit.last_cov, [[0.25]], 1e-3)


def test_a_test_of_the_callers_ends_a_fit_unverified():
    x, model = TABLE["dose"], lambda x, a, b: a * x**b
    for options, verified in ({}, True), ({"ftol": 1e-2}, False):
        fit, fits = (
            rp.curve_fit(model, x, Y, [1, 2], **options),
            rp.curve_fit_many(model, x, [Y], [1, 2], **options),
        )
        assert fits.success[0]
        assert fit.verified == pickle.loads(pickle.dumps(fit)).verified == fits.verified[0] == verified
        assert ("not verified" in fit.message) != verified
