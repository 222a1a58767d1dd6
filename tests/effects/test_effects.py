"""Effects between rows, the table of them, and their pictures."""

import pickle
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import raphson as rp
import reference
from effects.trial import trial
from reference import assert_close

DATA = trial()
cox = partial(rp.cox, time="time", event="event", data=DATA)
MODELS = {
    "cox": partial(cox, strata="site", weights="weight", cluster="centre"),
    "aft": partial(rp.aft, time="time", event="event", data=DATA),
    "frailty": partial(rp.frailty, time="time", event="event", data=DATA, cluster="centre", theta=0.3),
    "lin_ying": partial(rp.lin_ying, time="time", event="event", data=DATA, cluster="centre"),
    "aalen": partial(rp.aalen, time="time", event="event", data=DATA),
    "logistic": partial(rp.glm, y="event", data=DATA),
    "gaussian": partial(rp.glm, y="time", data=DATA, family="gaussian"),
}


@pytest.fixture(autouse=True)
def draw_figures():
    yield
    for number in plt.get_fignums():
        plt.figure(number).canvas.draw()
    plt.close("all")


def reported(fit, name):
    j = fit.names.index(name)
    numbers = np.append(fit.coef[j], fit.confint()[j])
    return np.append(np.exp(numbers) if fit._model.effect.endswith("ratio") else numbers, fit.p[j])


@pytest.mark.parametrize("name", reference.expected("effects"))
def test_against_r(name):
    case, wanted = dict(reference.cases("effects")[name]), reference.expected("effects")[name]
    frame = pd.DataFrame(case.pop("X"), columns=["a", "arm", "b"])
    del case["times"]
    found = rp.cox("arm * ns(b, df=3) + a", data=frame, **case).effect(
        {"b": [40, 45, 65], "arm": [0, 1, 1]}, {"b": 50}
    )
    assert_close(found.estimate, wanted["effect"], 1e-7)
    assert_close(found.se, wanted["effect_se"], 1e-7)
    if "strata" not in case:  # within which R centres
        assert_close(rp.cox("a + b", data=frame, **case).predict_se(frame[:3]), wanted["predict_se"], 1e-7)


@pytest.mark.parametrize("name", MODELS)
def test_effects_follow_from_the_encoded_rows(name):
    fit = MODELS[name]("arm * bs(age, df=3) + C(grade)")
    x, base, k = (
        fit.design_matrix(DATA[:9]),
        fit.design_matrix(DATA[:9].assign(arm="control")),
        len(fit.names),
    )
    assert_close(fit.design_matrix()[:9], x)
    assert_close(x @ fit.coef, fit.predict(DATA[:9]))
    assert_close(fit.predict_se(DATA[:9]), np.sqrt(np.diag(x @ fit.cov[:k, :k] @ x.T)), 1e-7)
    found = fit.without_data().effect(DATA[:9], {"arm": "control"})
    assert_close(found.estimate, (x - base) @ fit.coef)
    assert_close(found.se, np.sqrt(np.diag((x - base) @ fit.cov[:k, :k] @ (x - base).T)))
    grade, j = fit.effect({"grade": 3}, {"grade": 1}), fit.names.index("C(grade)[T.3]")
    assert_close(grade.confint()[0], fit.confint()[j])
    assert_close(grade.p[0], fit.p[j])
    assert fit["C(grade)[T.3]"] == fit.coef[j] == fit.to_pandas().loc["C(grade)[T.3]", "coef"]


def test_rows_by_position_and_the_result():
    fit = rp.cox(DATA[["age", "smoker"]].to_numpy(), DATA.time, DATA.event)
    found = pickle.loads(pickle.dumps(fit.effect([[70, 1], [60, 1]], [60, 0])))
    assert_close(found.ratio, np.exp([10 * fit.coef[0] + fit.coef[1], fit.coef[1]]))
    assert_close(found.confint(ratio=True), np.exp(found.confint()))
    assert "age = 70 vs 60" in repr(cox("age + arm").effect({"age": 70}, {"age": 60}))


@pytest.mark.parametrize(
    ("X", "other", "words"),
    [
        ({"arm": "drug"}, {"arm": "control"}, "depends on 'age'"),
        ({"age": 70, "arms": "drug"}, {"age": 60}, "names 'arms'"),
        ({"smoker": [0, 1, 1]}, {"smoker": [0, 0]}, "one or as many"),
        ({"site": "north"}, {"site": "south"}, "strata have no constant effect"),
        ({"smoker": np.nan}, {"smoker": 0}, "missing"),
    ],
)
def test_bad_comparisons(X, other, words):
    with pytest.raises(ValueError, match=words):
        cox("arm * age + smoker", strata="site").effect(X, other)


@pytest.mark.filterwarnings("ignore::raphson.CollinearityWarning")
def test_columns_that_were_left_out():
    fit = cox("cr(age, df=4) + smoker + twin", data=DATA.assign(twin=2 * DATA.smoker)).without_data()
    assert len(fit.aliased) == 2
    assert np.isfinite(fit.effect({"age": 70}, {"age": 60}).se).all()
    found = fit.effect({"smoker": [1, 1, 0], "twin": [2, 0, 2]}, {"smoker": 0, "twin": 0})
    assert_close(found.estimate, [fit["smoker"], np.nan, np.nan])


@pytest.mark.parametrize("name", MODELS)
def test_the_table_has_adjusted_and_univariable_fits(name):
    fit = MODELS[name]("age + C(grade) + arm")
    frame = fit.table(univariable=True).to_pandas()
    rows = {("age", ""): ("age", "age"), ("grade", "3"): ("C(grade)", "C(grade)[T.3]")}
    for row, (term, column) in rows.items():
        assert_close(frame.loc[row].iloc[-4:], reported(fit, column))
        assert_close(frame.loc[row].iloc[-8:-4], reported(MODELS[name](term), column), 1e-6)
    assert_close(frame.p["grade", ""], fit.anova("wald")["C(grade)"].p)
    assert_close(frame.n["grade"][1:], DATA.groupby("grade").size())
    if name != "gaussian":
        assert_close(frame.events["grade"][1:], DATA.groupby("grade").event.sum())


def test_splines_and_interactions_in_the_table():
    fit = cox("arm * bs(age, df=3) + C(grade, contr.sum) * smoker + weight + I(weight**2)")
    table = fit.table(at={"age": [60, 50, 70], "grade": 2})
    frame = table.to_pandas()["hazard ratio"]
    assert not any("bs(" in level or "**" in level for level in table.levels)
    wanted = {
        ("arm (at age = 60)", "drug"): ({"arm": "drug", "age": 60}, {"arm": "control"}),
        ("age (at arm = control)", "70"): ({"arm": "control", "age": 70}, {"age": 60}),
        ("grade (at smoker = 0)", "1"): ({"grade": 1, "smoker": 0}, {"grade": 2}),
        ("smoker (at grade = 2)", "1"): ({"grade": 2, "smoker": 1}, {"smoker": 0}),
    }
    for row, rows in wanted.items():
        assert_close(frame[row], fit.effect(*rows).ratio[0])
    assert len(frame["weight"]) == 4
    bare = fit.without_data().table(terms=["age", "grade"])
    assert bare.terms[0] == "age"
    assert np.isnan(bare.estimate[0])
    assert_close(bare.p[0], fit.anova("wald")["bs(age, df=3)"].p)


def test_labels_stay_text_in_every_form():
    labels = {"age": "<b>Age</b> & 5% | x_1", "smoker": "$\\bad{"}
    table = cox("age + smoker + arm").table(
        terms=["smoker", "age"], labels=labels, levels={"smoker": {1: "[yes]"}}, per={"age": 10}
    )
    assert_close(table.estimate[-1], np.exp(10 * cox("age + smoker + arm")["age"]))
    assert "&lt;b&gt;Age&lt;/b&gt; &amp; 5%" in table.to_html()
    assert r"&lt;b&gt;Age&lt;/b&gt; &amp; 5% \| x\_1" in table.to_markdown()
    assert r"\& 5\% \textbar{} x\_1" in table.to_latex()
    assert r"\$\textbackslash{}bad\{" in table.to_latex()
    assert "reference" in repr(table)
    assert repr(pickle.loads(pickle.dumps(table))) == repr(table)
    assert_close(table.plot().lines[-1].get_xdata(), table.estimate[2:])


@pytest.mark.parametrize("option", ["terms", "labels", "levels", "per", "at"])
def test_the_table_refuses_unknown_names(option):
    with pytest.raises(ValueError, match=f"{option} names 'sex'"):
        cox("age + arm").table(**{option: {"sex": 1}})


def test_whole_weights_count_rows():
    copied = cox("age + arm", ties="breslow", data=DATA.loc[DATA.index.repeat(DATA.copies)]).table()
    assert repr(cox("age + arm", ties="breslow", weights="copies").table()) == repr(copied)


def test_the_picture_of_an_effect():
    fit = cox("arm * bs(age, df=3) + C(grade)")
    for line, arm in zip(fit.plot_effect("age", 55).lines[1:3], ["control", "drug"], strict=True):
        assert_close(line.get_ydata(), fit.effect({"age": line.get_xdata(), "arm": arm}, {"age": 55}).ratio)
    line = fit.plot_effect("arm", along="age").lines[1]
    assert_close(
        line.get_ydata(), fit.effect({"age": line.get_xdata(), "arm": "drug"}, {"arm": "control"}).ratio
    )
    assert_close(
        fit.plot_effect("grade").lines[1].get_ydata(), fit.effect({"grade": [1, 2, 3]}, {"grade": 1}).ratio
    )
    with pytest.raises(ValueError, match="no default values of 'age'"):
        fit.without_data().plot_effect("age")


def test_small_results_print_as_tables():
    x = np.arange(3000.0)
    fit = rp.cox(x + 100 * np.sin(x), x + 1, np.ones(3000))
    assert fit.p[0] == 0
    for result in fit, fit.wald_test, fit.anova(), fit.contrast([1]):
        assert "<1e-300" in repr(result)
        assert len(result.to_pandas()) == 1
    assert repr(fit.concordance()).split()[:2] == ["value", "se"]


@pytest.mark.filterwarnings("ignore::raphson.CollinearityWarning")
@pytest.mark.parametrize("name", ["cox", "aft", "logistic"])
def test_compressed_columns_give_the_same(name):
    frame = trial(n=3000).assign(town=lambda own: own.index % 40, urban=lambda own: own.index % 40 < 9)
    formula, arguments = "arm + C(town) + urban", () if name == "logistic" else (3,)
    fit = MODELS[name](formula, data=frame)
    x = fit.design_matrix()[:, name != "cox" :]
    dense = MODELS[name](pd.DataFrame(x).add_prefix("x"), data=frame)
    assert_close(fit.standardize("arm", *arguments).se, dense.standardize("x0", *arguments).se, 1e-6)
    assert_close(fit.table(univariable=True).estimate[2], dense.table().estimate[2])
    assert_close(fit.predict_se(frame), dense.predict_se(x), 1e-6)
    found = fit.effect({"town": [1, 20, 20], "urban": [True, False, True]}, {"town": 0, "urban": True})
    assert np.isnan(found.estimate).tolist() == [False, False, True]
