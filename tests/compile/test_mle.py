"""Maximum likelihood for a log-density of the caller's."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special, stats

import raphson as rp

# Klein and Moeschberger, Example A.2.
TIMES = np.array([2.57, 0.58, 0.82, 1.02, 0.78, 0.46, 1.04, 0.43, 0.69, 1.37])
ESTIMATE, SE = [0.8322880373, 1.7960958188], [0.2936163, 0.4007554]


def weibull(t, lam, alpha):
    return np.log(lam * alpha) + (alpha - 1) * np.log(t) - lam * t**alpha


def censored(data, scale, shape):
    t, event = data
    return np.where(event, np.log(shape / scale) + (shape - 1) * np.log(t / scale), 0) - (t / scale) ** shape


def normal(x, mean, sd):
    return -0.5 * ((x - mean) / sd) ** 2 - np.log(sd)


@pytest.fixture(params=[rp.compile, lambda f: f], ids=["compiled", "python"])
def make(request):
    return request.param


def survival_data(rows, unit=1):
    random = np.random.default_rng(0)
    failure, censoring = 3 * random.weibull(1.5, rows), random.exponential(6, rows)
    return unit * np.minimum(failure, censoring), failure < censoring


@pytest.mark.parametrize("p0", [[1, 1], None, {"alpha": 9, "lam": 0.01}, [50, 0.05]])
def test_kleins_example(make, p0):
    fit = rp.mle(make(weibull), TIMES, p0)
    assert fit.success
    assert fit.names == ("lam", "alpha")
    assert_allclose(fit.params, ESTIMATE, 2e-10 if make is rp.compile else 1e-7)
    assert_allclose(fit.se, SE, 2e-7 if make is rp.compile else 1e-5)
    assert fit.loglik == pytest.approx(-7.3054811600, abs=1e-10)
    assert fit.aic == pytest.approx(4 + 2 * 7.3054811600)
    assert fit["alpha"] == fit.named["alpha"] == fit.params[1]
    assert "1.796096" in fit.summary()


@pytest.mark.parametrize("unit", [1e-4, 1, 1e4])
def test_censored_data_in_any_units_agree_with_the_regression(make, unit):
    time, event = survival_data(3000, unit)
    fit, expected = rp.mle(make(censored), (time, event), [unit, 1]), rp.aft(None, time, event)
    assert_allclose(fit.params, [np.exp(expected.coef[0]), 1 / expected.scale], 1e-7)
    assert_allclose(fit.se / fit.params, np.sqrt(expected.cov.diagonal()), 1e-5)
    assert fit.loglik == pytest.approx(expected.loglik, rel=1e-12)


def test_a_normal_sample_has_the_textbook_estimates_and_profile(make):
    x = np.random.default_rng(1).normal(size=40)
    x -= x.mean()
    fit = rp.mle(make(normal), x, [1, 2], bounds=([-np.inf, 0], np.inf))
    assert_allclose(fit.params, [0, x.std()], 1e-7, 1e-8)
    assert_allclose(fit.cov, np.diag([1 / 40, 1 / 80]) * x.var(), 1e-5, 1e-7)
    assert_allclose(fit.confint(0.9)[0], stats.norm.interval(0.9, 0, fit.se[0]), 1e-6)
    rise = stats.chi2.ppf(0.95, 1) / 40
    ratios = [
        optimize.brentq(lambda r: 2 * np.log(r) + r**-2 - 1 - rise, *ends) for ends in [(0.1, 1), (1, 9)]
    ]
    half = np.sqrt(np.expm1(rise))
    assert_allclose(fit.confint(method="profile"), x.std() * np.array([[-half, half], ratios]), 1e-6)


@pytest.mark.parametrize("unit", [1e-12, 1e-3, 1, 1e6])
def test_a_gamma_sample_from_a_start_in_the_wrong_units(make, unit):
    x = np.random.default_rng(2).gamma(3, unit, 500)
    fit = rp.mle(
        make(lambda x, k, s: (k - 1) * np.log(x) - x / s - k * np.log(s) - special.gammaln(k)), x, [1, 1]
    )
    assert_allclose(fit.params, stats.gamma.fit(x, floc=0)[::2], 1e-7)


def test_weights_repeat_rows_and_zero_removes_them(make):
    weights = np.array([2, 0, 1, 3, 1, 0, 1, 2, 1, 1])
    spoiled = np.where(weights > 0, TIMES, [np.nan, -1] * 5)
    spoiled[1] = np.nan
    fit = rp.mle(make(weibull), spoiled, [1, 1], weights=weights)
    repeated = rp.mle(make(weibull), np.repeat(TIMES, weights), [1, 1])
    assert fit.n == 8
    assert_allclose(fit.params, repeated.params, 1e-7)
    assert_allclose(fit.cov, repeated.cov, 1e-4)
    assert fit.loglik == pytest.approx(repeated.loglik)


@pytest.mark.parametrize(
    "bounds",
    [
        ([0, 0], [9, 1]),
        [(0, None), (0, 1)],
        rp.Bounds(0, [9, 1]),
        ((0, 0), (9, 1)),
        [[0, 1], [9, 1]],
        (0, [9, 1]),
    ],
)
def test_every_spelling_of_bounds(make, bounds):
    fit = rp.mle(make(weibull), TIMES, [0.5, 1], bounds=bounds)
    assert fit.success
    assert_allclose(fit.params, [1 / TIMES.mean(), 1], 1e-7)
    assert fit.confint(method="profile")[1, 1] == 1


def test_a_fixed_parameter_has_no_error(make):
    fit = rp.mle(make(weibull), TIMES, [1, 2], fixed={"alpha": 1})
    assert_allclose(fit.se, [1 / TIMES.mean() / np.sqrt(10), 0], 1e-5)
    assert "alpha is fixed" in fit.summary()


def test_a_bound_where_the_likelihood_curves_up(make):
    fit = rp.mle(make(lambda x, m, a: a * a - (x - m) ** 2 / 2), TIMES, [0, 0.5], bounds=([-9, 0], [9, 1]))
    assert_allclose(fit.params, [TIMES.mean(), 1], 1e-7)
    assert_allclose(fit.se, [10**-0.5, np.nan], 1e-5)


def test_unidentified_parameters_alone_have_infinite_errors(make):
    fit = rp.mle(make(lambda x, a, b, sd, unused: normal(x, a + b, sd)), TIMES, [1, 1, 1, 1])
    assert fit.unidentified == ("a", "b", "unused")
    assert_allclose(fit.se, [np.inf, np.inf, TIMES.std() / np.sqrt(20), np.inf], 1e-4)
    assert "a, b, unused" in fit.message


@pytest.mark.parametrize(
    ("function", "data", "p0"),
    [
        (lambda x, b: -np.logaddexp(0, -b * x), TIMES, [0]),
        (lambda x, a, b: -np.logaddexp(0, -np.sign(x - 1) * (a + b * x)), TIMES, [0, 0]),
        (lambda x, a: a * x, TIMES, [1]),
        (normal, np.ones(5), [0, 1]),
        (weibull, np.ones(5), [1, 1]),
        (censored, (TIMES, np.zeros(10)), [1, 1]),
    ],
)
def test_no_maximum_is_no_success(make, function, data, p0):
    with pytest.warns(rp.ConvergenceWarning):
        fit = rp.mle(make(function), data, p0)
    assert not fit.success
    assert np.isnan(fit.se).all()
    assert fit.message in fit.summary()


def test_threads_do_not_change_a_bit():
    model, data = rp.compile(censored), survival_data(70_001)
    one, three = (rp.mle(model, data, [1, 1], threads=threads) for threads in (1, 3))
    assert_array_equal(one.params, three.params)
    assert_array_equal(one.cov, three.cov)


def test_forms_of_data(make):
    time, event = survival_data(200)
    expected = rp.mle(make(censored), (time, event), [1, 1]).params
    by_name = make(lambda d, scale, shape: censored((d["time"], d["event"]), scale, shape))
    frame = pd.DataFrame({"event": event, "time": time}, index=np.zeros(200))
    for model, data in [
        (make(censored), np.array([time, event])),
        (make(censored), [time.tolist(), event.tolist()]),
        (make(censored), (frame["time"], frame["event"])),
        (make(censored), (time.astype(">f8"), event.astype(np.uint8))),
        (by_name, frame),
        (by_name, {"time": time, "event": event}),
    ]:
        assert_allclose(rp.mle(model, data, [1, 1]).params, expected, 1e-7)


def test_the_fit_keeps_its_own_data_and_pickles():
    times = TIMES.copy()
    fit = rp.mle(rp.compile(weibull), times, [1, 1])
    limits = fit.confint(method="profile")
    times[:] = fit.params[0] = 7
    assert_array_equal(pickle.loads(pickle.dumps(fit)).confint(method="profile"), limits)
    plain = pickle.loads(pickle.dumps(rp.mle(lambda t, a, b: weibull(t, a, b), TIMES, [1, 1])))
    assert_allclose(plain.se, SE, 1e-5)
    with pytest.raises(ValueError, match="no Python code"):
        plain.confint(method="profile")


def test_a_function_that_returns_float32():
    fit = rp.mle(lambda x, mean, sd: normal(x, mean, sd).astype(np.float32), TIMES, [1, 1])
    assert_allclose(fit.params, [TIMES.mean(), TIMES.std()], 1e-3)
    assert_allclose(fit.se, TIMES.std() / np.sqrt([10, 20]), 1e-2)


def test_a_function_may_edit_its_data():
    def editing(x, mean):
        x -= mean
        return -(x**2)

    assert rp.mle(editing, TIMES, [0]).params == pytest.approx(TIMES.mean())


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"data": np.r_[TIMES, np.nan]}, r"data has 1 missing values, at \[10\]"),
        ({"data": np.ma.masked_greater(TIMES, 2)}, r"missing values, at \[0\]"),
        ({"data": np.r_[TIMES, -1]}, r"not finite in rows \[10\] at the start"),
        ({"data": []}, "no rows"),
        ({"weights": np.zeros(10)}, "no rows with weight"),
        ({"weights": -np.ones(10)}, "weights must be"),
        ({"weights": np.ones(9)}, "weights has 9 rows"),
        ({"data": pd.Series(TIMES), "weights": pd.Series(1, range(1, 11))}, "different indexes"),
        ({"bounds": (2, 3)}, "outside its bounds"),
        ({"threads": 0}, "threads"),
    ],
)
def test_bad_input(make, changes, message):
    with pytest.raises(ValueError, match=message):
        rp.mle(**{"logpdf": make(weibull), "data": TIMES, "p0": [1, 1]} | changes)


def test_columns_are_not_mistaken_for_rows():
    with pytest.raises(ValueError, match="column of rows"):
        rp.mle(rp.compile(weibull), (TIMES, TIMES), [1, 1])
    with pytest.raises(ValueError, match="column of rows"):
        rp.mle(rp.compile(lambda d, m: -((d[0] - m * d[1]) ** 2)), TIMES, [1])


@pytest.mark.parametrize("binary", [False, True])
def test_separated_classes_are_no_success(make, binary):
    z = np.random.default_rng(1).normal(5, 2, 250)[50:]
    model = make(lambda d, a, b: d[1] * (a + b * d[0]) - np.logaddexp(0, a + b * d[0]))
    with pytest.warns(rp.ConvergenceWarning):
        assert not rp.mle(model, (1.0 * (z > 7) if binary else z, 1.0 * (z > 5)), [0, 0]).success


@pytest.mark.parametrize("origin", [0, 100, 2000, 1e5])
def test_standard_errors_of_a_regression_on_years(make, origin):
    x = np.arange(10.0)
    y = 2 * x + 1 + 0.1 * (-1) ** x
    fit = rp.mle(make(lambda d, a, b, sd: normal(d[1], a * d[0] + b, sd)), (x + origin, y))
    sd = np.std(y - np.polyval(np.polyfit(x, y, 1), x))
    slope = sd / np.sqrt(10 * x.var())
    assert_allclose(fit.se, [slope, slope * np.sqrt(np.mean((x + origin) ** 2)), sd / np.sqrt(20)], 1e-3)


@pytest.mark.parametrize("weight", [1e-12, 1e12])
def test_the_unit_of_the_weights(make, weight):
    fit = rp.mle(make(weibull), TIMES, [1, 1], weights=np.full(10, weight))
    assert_allclose(fit.se * np.sqrt(weight), SE, 1e-4)


def test_a_product_of_parameters_is_unidentified(make):
    model = make(lambda x, a, b, sd: normal(x, a * b, sd))
    for seed in range(40):
        z = np.random.default_rng(seed).normal(5, 2, 200)
        assert_allclose(rp.mle(model, z).se, [np.inf, np.inf, z.std() / 20], 1e-4)


@pytest.mark.parametrize(
    "bounds", [((0.1, 0.1), (9, 9)), [[0.1, 0.1], [5, 9]], [(0.1, 0.1), (9, 9)], (0, None)]
)
def test_bounds_without_a_start(bounds):
    assert_allclose(rp.mle(weibull, TIMES, bounds=bounds).params, ESTIMATE, 1e-6)


def test_a_negative_binomial_without_overdispersion_is_no_success():
    def counts(x, mean, r):
        shape = special.gammaln(x + r) - special.gammaln(r)
        return shape + r * np.log(r / (r + mean)) + x * np.log(mean / (r + mean))

    with pytest.warns(rp.ConvergenceWarning):
        assert not rp.mle(rp.compile(counts), np.tile([2.0, 3, 4], 9), [1, 1]).success


def test_students_t_has_no_maximum_on_light_tails():
    def student(x, mean, scale, df):
        ways = special.gammaln((df + 1) / 2) - special.gammaln(df / 2) - np.log(df) / 2
        return ways - np.log(scale) - (df + 1) / 2 * np.log1p(((x - mean) / scale) ** 2 / df)

    samples = (np.random.default_rng(seed).normal(3, 2, 100) for seed in range(20))
    light = [x for x in samples if stats.kurtosis(x) < 0]
    assert len(light) > 8
    for x in light:
        with pytest.warns(rp.ConvergenceWarning):
            assert not rp.mle(student, x, [2, 1, 5]).success
