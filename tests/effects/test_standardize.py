"""Averages over a population: against R, and against their definitions."""

import pickle
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

import raphson as rp
import reference
from effects.trial import trial
from reference import assert_close

DATA, TIED = trial(n=120), trial(1, n=120, tied=True)
ARMS, TIMES = {"arm": ["control", "drug"]}, [1.5, 4.0]
FORMULA = "arm * age + smoker"
ERRORS = "se", "difference_se", "ratio_se"


def survival(model, **options):
    return partial(model, FORMULA, "time", "event", **options)


MODELS = {
    "cox": survival(rp.cox),
    "cox, strata and entry": survival(rp.cox, strata="site", entry="entry"),
    "breslow": survival(rp.cox, ties="breslow", offset="weight"),
    "varying": survival(rp.cox, strata="site", entry="entry", varying={"arm": np.log, "age": np.sqrt}),
    "weibull": survival(rp.aft, strata="site"),
    "lognormal": survival(rp.aft, dist="lognormal"),
    "lin_ying": survival(rp.lin_ying, strata="site"),
    "aalen": survival(rp.aalen),
}
FRAILTIES = {
    name: survival(rp.frailty, cluster="centre", baseline=name, strata="site") for name in ("cox", "weibull")
}


@pytest.mark.parametrize("name", reference.expected("effects"))
def test_against_r(name):
    case, wanted = dict(reference.cases("effects")[name]), reference.expected("effects")[name]
    frame, times = pd.DataFrame(case.pop("X"), columns=["a", "arm", "b"]), case.pop("times")
    found = rp.cox("arm * a + b", data=frame, **case).standardize(
        {"arm": [0, 1]}, times, quantity="incidence"
    )
    assert_close(found.estimate, wanted["risk"])
    if name == "tied":  # riskRegression's influences are then not the derivatives, nor coxph's dfbetas
        return
    assert_close(found.se, wanted["se"], 1e-6)
    assert_close(found.difference_se[1], wanted["difference_se"], 1e-6)
    assert_close(found.ratio_se[1], wanted["ratio_se"], 1e-6)


@pytest.mark.parametrize("name", [*MODELS, "frailty cox", "frailty weibull"])
def test_the_estimates_are_weighted_means_of_predictions(name):
    fit = (MODELS.get(name) or FRAILTIES[name.split()[1]])(data=DATA, weights="copies")
    mean = partial(np.average, axis=0, weights=DATA.copies)
    curves = np.array([mean(fit.survival(DATA.assign(arm=arm), TIMES)) for arm in ARMS["arm"]])
    areas = np.array([[mean(fit.restricted_mean(DATA.assign(arm=arm), 4))] for arm in ARMS["arm"]])
    assert_close(fit.standardize(ARMS, TIMES).estimate, curves)
    assert_close(fit.standardize("arm", TIMES, quantity="incidence").difference, curves[0] - curves)
    assert_close(fit.standardize(ARMS, 4, quantity="restricted_mean").ratio, areas / areas[0])
    assert_close(fit.standardize(ARMS, 4, quantity="time_lost").estimate, 4 - areas)


def jackknife(average, frame):
    """The errors from each centre's influence: the derivative in the log of its weights."""

    def moved(centre, step):
        found = average(frame.assign(weight0=frame.weight * (1 + step * (frame.centre == centre))))
        return np.array([found.estimate, found.difference, found.ratio])

    return np.linalg.norm([(moved(c, 1e-5) - moved(c, -1e-5)) / 2e-5 for c in range(4)], axis=0)


@pytest.mark.parametrize("quantity", ["survival", "restricted_mean"])
@pytest.mark.parametrize("name", MODELS)
def test_the_errors_are_the_infinitesimal_jackknife_s(name, quantity):
    def average(frame):
        fit = MODELS[name](data=frame, weights="weight0", cluster="centre")
        return fit.standardize(ARMS, TIMES, quantity=quantity, over=frame.grade > 1)

    frame = TIED.assign(centre=TIED.centre % 4, weight0=TIED.weight)
    found, is_quadrature = average(frame), name == "lin_ying" and quantity != "survival"
    assert_close(
        [getattr(found, key) for key in ERRORS], jackknife(average, frame), 1e-3 if is_quadrature else 1e-6
    )


@pytest.mark.parametrize(
    ("family", "y"), [("binomial", "event"), ("poisson", "copies"), ("gaussian", "time")]
)
def test_mean_responses(family, y):
    def fit(frame):
        return rp.glm(FORMULA, y, data=frame, family=family, weights="weight0", cluster="centre")

    frame = DATA.assign(centre=DATA.centre % 4, weight0=DATA.weight)
    found = fit(frame).standardize(ARMS)
    means = [np.average(fit(frame).mean(frame.assign(arm=arm)), weights=frame.weight) for arm in ARMS["arm"]]
    assert_close(found.estimate, means)
    wanted = jackknife(lambda frame: fit(frame).standardize(ARMS), frame)
    assert_close([getattr(found, key) for key in ERRORS], wanted, 1e-6)
    assert_close(fit(frame.assign(smoker=frame.smoker + 1.6e9)).standardize(ARMS).se, found.se, 1e-5)


def test_a_table_of_counts_has_the_binomial_errors():
    fit = rp.glm("arm", "deaths", trials="n", data={"arm": [0, 1], "deaths": [30, 10], "n": [100, 50]})
    found = fit.standardize("arm")
    assert_close(found.estimate, [0.3, 0.2])
    assert_close(found.difference_se[1], np.sqrt(0.3 * 0.7 / 100 + 0.2 * 0.8 / 50))


def test_an_offset_can_be_set():
    frame = DATA.assign(exposure=np.log(DATA.time))
    found = rp.glm("arm", "event", family="poisson", offset="exposure", data=frame).standardize(
        ARMS | {"exposure": 0}
    )
    totals = frame.groupby("arm")[["event", "time"]].sum()
    assert_close(found.estimate, totals.event / totals.time)
    assert_close(found.ratio_se[1] / found.ratio[1], np.sqrt((1 / totals.event).sum()))


@pytest.mark.parametrize("model", [*FRAILTIES.values(), MODELS["weibull"]])
def test_a_population_of_one_has_its_own_curve_s_errors(model):
    fit, row = model(data=DATA), DATA[:1]
    lower, upper = fit.survival_interval(row, TIMES, scale="plain")
    assert_close(fit.standardize(None, TIMES, over=row).se, (upper - lower) / 2 / 1.959963984540054, 1e-6)


def test_without_frailty_an_area_has_the_errors_of_cox_s():
    wanted = rp.cox(FORMULA, "time", "event", data=DATA, ties="breslow").restricted_mean_se(DATA[:1], 4)
    fit = rp.frailty(FORMULA, "time", "event", data=DATA, cluster="centre", theta=0)
    assert_close(fit.standardize(None, 4, quantity="restricted_mean", over=DATA[:1]).se[0], wanted, 1e-6)


@pytest.mark.parametrize("name", ["breslow", "weibull", "lin_ying", "aalen"])
def test_whole_weights_are_copies_of_rows(name):
    weighted = MODELS[name](data=TIED, weights="copies").standardize(ARMS, TIMES)
    copied = MODELS[name](data=TIED.loc[TIED.index.repeat(TIED.copies)]).standardize(ARMS, TIMES)
    assert_close(weighted.to_pandas(), copied.to_pandas(), 1e-6)


def test_a_subject_with_several_rows_counts_once():
    whole = DATA.assign(id=DATA.index, entry=0.0)
    cuts = whole.time / 2
    pieces = pd.concat([whole.assign(time=cuts, event=False), whole.assign(entry=cuts)])
    for cluster in "id", "centre":
        found, wanted = (
            MODELS["cox"](data=frame, entry="entry", cluster=cluster) for frame in (pieces, whole)
        )
        assert_close(
            found.standardize(ARMS, TIMES).to_pandas(), wanted.standardize(ARMS, TIMES).to_pandas(), 1e-7
        )


def test_settings_and_populations_in_any_form():
    frame = DATA.assign(age=DATA.age.mask(DATA.index < 5))
    fit, complete = (
        rp.cox("bs(age, df=4) + smoker", "time", "event", data=frame, strata="arm", missing="drop"),
        DATA[5:],
    )
    found = fit.standardize(ARMS | {"age": [50, 70]}, 3, over=frame.site == "north")
    north = complete[complete.site == "north"]
    wanted = [
        fit.survival(north.assign(arm=arm, age=age), 3).mean() for age in (50, 70) for arm in ARMS["arm"]
    ]
    assert found.settings[1] == "arm = drug, age = 50"
    assert_close(found.estimate[:, 0], wanted)
    rows = pd.DataFrame({"arm": ["control", "drug"], "age": [50, 70]})
    assert_close(fit.standardize(rows, 3, over=north[["smoker"]]).estimate[:, 0], wanted[::3])
    natural = pickle.loads(pickle.dumps(fit)).standardize([{}, {"smoker": 0}], 3)
    assert_close(natural.estimate[0], fit.survival(complete, 3).mean(axis=0))
    x = DATA[["smoker", "age"]].to_numpy()
    plain = rp.cox(x, DATA.time, DATA.event)
    assert_close(plain.standardize("x0", 3, over=x).estimate, plain.standardize("x0", 3).estimate)


def test_the_fit_keeps_its_own_variables():
    frame = {name: DATA[name].to_numpy().copy() for name in ("age", "arm", "time", "event")}
    fit = rp.cox("arm * np.log(age)", "time", "event", data=frame)
    before = fit.standardize(ARMS, 3).estimate
    frame["age"][:] = 1
    assert_close(fit.standardize(ARMS, 3).estimate, before)


def test_nothing_is_claimed_beyond_the_data():
    fit = MODELS["cox"](data=DATA)
    assert np.isnan(fit.standardize(ARMS, 100).to_pandas().iloc[:, 1:]).all(axis=None)
    assert np.isfinite(fit.standardize(ARMS, 100, extend=True).se).all()
    with pytest.warns(rp.CollinearityWarning):
        fit = rp.cox("smoker + twin", "time", "event", data=DATA.assign(twin=DATA.smoker))
    assert np.isnan(fit.standardize("twin", 3).difference[1]).all()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"settings": {"arms": [0, 1]}}, "names 'arms', but the model has 'arm'"),
        ({"settings": {"arm": ["placebo"]}}, "unseen"),
        ({"settings": {"age": [50, None]}}, "missing"),
        ({"settings": "age"}, "not categorical"),
        ({"over": [True, False]}, "lengths differ"),
        ({"over": DATA.age < 0}, "none of the fit's rows"),
        ({"over": DATA[["arm", "age"]]}, "no column 'smoker'"),
        ({"quantity": "median"}, "quantity must be one of"),
        ({"quantity": "restricted_mean", "times": -1}, "not negative"),
    ],
)
def test_bad_input(arguments, words):
    with pytest.raises(ValueError, match=words):
        MODELS["cox"](data=DATA).standardize(**{"settings": ARMS, "times": 3} | arguments)


def test_the_result_prints_pickles_and_draws():
    found = MODELS["cox"](data=DATA).standardize(ARMS)
    assert repr(pickle.loads(pickle.dumps(found))) == repr(found)
    lower, upper = found.interval()
    assert (lower >= 0).all()
    assert (upper <= 1).all()
    assert_close(found.plot().lines[1].get_ydata(), found.estimate[1])
    assert_close(found.plot(difference=True).lines[1].get_ydata(), found.difference[1])
    plt.close("all")


@pytest.mark.parametrize(
    "model",
    [
        partial(rp.cox, time="time", event="event"),
        partial(rp.cox, time="time", event="event", varying={0: np.log}),
        partial(rp.aft, time="time", event="event"),
        partial(rp.lin_ying, time="time", event="event"),
        partial(rp.fine_gray, time="time", event="event", cause=True, censored=False),
        partial(rp.glm, y="event"),
    ],
)
def test_a_sparse_design_has_the_dense_one_s_averages(model):
    frame = trial(n=700).assign(ward=pd.Categorical(np.arange(700) % 35))
    columns = pd.get_dummies(frame[["age", "smoker", "ward"]], drop_first=True).to_numpy(float)
    times = [] if model.func is rp.glm else [TIMES]

    def average(X, name):
        found = model(X, data=frame).standardize({name: [0, 1]}, *times, over=frame.grade > 1)
        return [found.estimate, found.se, found.difference_se]

    wanted = average(columns, 1)
    assert_close(average(csr_array(columns), 1), wanted, 1e-7)
    if "varying" not in model.keywords:
        assert_close(average("age + smoker + ward", "smoker"), wanted, 1e-7)
