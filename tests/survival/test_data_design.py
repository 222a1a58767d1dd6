"""Frames and formulas become the right matrix, at the fit and for new rows."""

import importlib
import io
import math
import pickle
import sys
from functools import partial
from statistics import fmean

import formulaic
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import raphson as rp
from raphson._data import Design
from raphson._data.scope import standard_names
from raphson.survival.outcome import read_rows


def make_frame(n=60):
    random = np.random.default_rng(1)
    return pd.DataFrame(
        {
            "t": random.random(n),
            "d": random.random(n) < 0.7,
            "age": random.uniform(40, 80, n),
            "dose": random.integers(1, 100, n),
            "stage": random.integers(1, 5, n),
            "sex": random.choice(["m", "f"], n),
            "arm": pd.Categorical(random.choice(["low", "high", "none"], n), ["none", "low", "high"]),
            "ph.ecog": random.integers(0, 3, n).astype(float),
            "blood pressure": random.normal(120, 10, n),
        }
    )


FRAME = make_frame()
LIBRARIES = {
    "pandas": lambda frame: frame.set_axis([5] * len(frame)),
    "nullable": pd.DataFrame.convert_dtypes,
    "pandas arrow": lambda frame: pa.Table.from_pandas(frame).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": lambda frame: pl.from_pandas(frame).cast({"arm": pl.Enum(["none", "low", "high"])}),
    "arrow": pa.Table.from_pandas,
    "batch": pa.RecordBatch.from_pandas,
    "dict": lambda frame: {name: frame[name].values for name in frame},
}


def read(X, data=FRAME, **options):
    return read_rows(X, "t", "d", data=data, **options)


class PlainUnpickler(pickle.Unpickler):
    def find_class(self, module, name):
        assert module.partition(".")[0] == "numpy"
        return super().find_class(module, name)


def stored(design):
    return Design.from_state(PlainUnpickler(io.BytesIO(pickle.dumps(design.to_state()))).load())


FORMULAS = [
    "age + dose",
    "C(stage) + age",
    "~ arm * sex * age",
    "arm:sex",
    "arm:sex:C(stage)",
    "age + age:arm",
    "age:arm",
    "arm / sex",
    "(age + dose + sex)**2",
    "ph.ecog + `blood pressure` + np.log(`blood pressure`) + Q('ph.ecog'):sex",
    "log(age) + I(dose**2) + {age / dose} + I(sex == 'm')",
    "bs(age, df=5) * sex",
    "cr(age, df=3, constraints='center') + cc(dose, df=3)",
    "poly(age, 3) + scale(dose) + I(center(age)**2) + standardize(stage)",
    "C(stage, contr.sum) + C(arm, contr.poly) + C(sex, Treatment('m'))",
    "C(stage, contr.treatment(base=3)) * C(arm, contr.helmert)",
    "C(stage, levels=[4, 3, 2, 1]) + C(age > 60)",
    "C(arm, {'any': [0, 1, 1], 'more': [0, 0, 1]})",
]


@pytest.mark.parametrize("formula", FORMULAS)
def test_formulas_agree_with_formulaic(formula):
    expected = formulaic.model_matrix(formula, FRAME).drop(columns="Intercept")
    rows = read(formula)
    assert rows.design.names == tuple(expected.columns)
    assert_allclose(rows.x, expected.to_numpy(float), rtol=1e-12, atol=1e-14)
    for design in (rows.design, stored(rows.design)):
        assert design.names == rows.design.names
        assert_allclose(design.matrix(FRAME.iloc[9:2:-1, ::-1]), rows.x[9:2:-1], atol=1e-12)
        assert_allclose(design.matrix(FRAME.iloc[4]), rows.x[4:5], atol=1e-12)


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize(
    "X", ["bs(age, df=4) + arm * sex + C(stage) + I(sex == 'f'):dose", ["sex", "arm", "age"]]
)
def test_every_library_gives_the_same_matrix(X, library):
    expected, data = read(X), LIBRARIES[library](FRAME)
    rows = read(X, data)
    assert rows.design.names == expected.design.names
    assert_array_equal(rows.x, expected.x)
    assert_array_equal(expected.design.matrix(data), expected.x)


def test_a_plain_frame_has_its_text_encoded():
    rows = read_rows(FRAME[["age", "arm", "sex", "d"]], FRAME.t, FRAME.d)
    assert rows.design.names == ("age", "arm[T.low]", "arm[T.high]", "sex[T.m]", "d")
    assert rows.design.terms == {"age": (0,), "arm": (1, 2), "sex": (3,), "d": (4,)}
    expected = [FRAME.age, FRAME.arm == "low", FRAME.arm == "high", FRAME.sex == "m", FRAME.d]
    assert_array_equal(rows.x.T, expected)
    assert_array_equal(rows.design.matrix([50, "high", "f", True]), [[50, 0, 1, 0, 1]])
    assert_array_equal(rows.design.matrix(rows.x), rows.x)


@pytest.mark.parametrize(
    ("X", "names"),
    [
        ("blood pressure", ("blood pressure",)),
        ("C(ph.ecog) + log1p(ph.ecog)", ("C(ph.ecog)[T.1]", "C(ph.ecog)[T.2]", "log1p(ph.ecog)")),
        ("0 + sex", ("sex[T.m]",)),
        ("1", ()),
        ([], ()),
        (FRAME.columns[2:4], ("age", "dose")),
        (FRAME.age, ("age",)),
        (FRAME.sex, ("sex[T.m]",)),
        (pd.DataFrame(np.ones((60, 2))), ("0", "1")),
        (FRAME[["age", "dose"]].to_records(index=False), ("age", "dose")),
    ],
)
def test_names(X, names):
    rows = read(X)
    assert rows.design.names == names
    assert rows.x.shape == (60, len(names))


def test_a_dot_is_the_columns_that_no_argument_uses():
    data = FRAME[["t", "age", "d", "sex", "dose", "stage"]]
    assert read(". - stage", data, strata="sex").design.names == ("age", "dose")


def test_narrow_integers_do_not_overflow():
    assert_array_equal(read("I(dose**2)", FRAME.astype({"dose": "int8"})).x[:, 0], FRAME.dose**2)


def test_arithmetic_counts_flags():
    old, died = (FRAME.age > 60).to_numpy(float), FRAME.d.to_numpy(float)
    design = stored(
        read(
            "I((age > 60) + flag) + I((age > 60) - flag) + I(-(age > 60))", FRAME.assign(flag=FRAME.d)
        ).design
    )
    assert_array_equal(design.matrix(FRAME.assign(flag=FRAME.d)).T, [old + died, old - died, -old])


def test_a_column_may_have_the_name_of_a_function():
    data = FRAME.rename(columns={"age": "scale", "stage": "C"})
    assert_array_equal(read("scale(scale) + C(C)", data).x, read("scale(age) + C(stage)").x)


def test_dropped_and_weightless_rows_teach_nothing():
    formula = "bs(age, df=4) + scale(dose) + sex"
    extra = FRAME.iloc[:2].assign(age=[20, 99], sex=["a", "m"], dose=500)
    expected, data = read(formula), pd.concat([extra, FRAME])
    dropped = read(formula, data, offset=[np.nan] * 2 + [0] * 60, missing="drop")
    weightless = read(formula, data, weights=[0] * 2 + [1] * 60)
    assert dropped.design.names == weightless.design.names == expected.design.names
    assert_array_equal(dropped.x, expected.x)
    assert_array_equal(weightless.x[2:], expected.x)
    assert_allclose(weightless.x[1, 4:], [(500 - FRAME.dose.mean()) / FRAME.dose.std(), 1])


def test_missing_values_count_only_in_the_columns_used():
    data = FRAME.assign(age=FRAME.age.mask(FRAME.index == 3), sex=FRAME.sex.mask(FRAME.index > 57))
    assert read("dose", data).kept is None
    with pytest.raises(ValueError, match=r"'age' has 1 missing value \(row 3\); column 'sex' has 2 missing"):
        read("I(age > 60) + sex", data)
    assert read("I(age > 60) + sex", data, missing="drop").n_dropped == 3
    assert read("age.fillna(0) + age.isna()", data).x[3].tolist() == [0, 1]


def test_the_callers_variables_are_kept_as_they_were():
    knots, cut, C = [55.0, 65.0], 60, 3  # noqa: F841
    formula = "bs(age, knots=knots) + I(age > math.floor(cut)) + C(stage) + pd.cut(dose, [0, 50, 100])"
    rows = read_rows(formula, "t", "d", data=FRAME)
    expected = read("bs(age, knots=[55, 65]) + I(age > 60) + C(stage) + I(dose > 50)").x
    knots[0] = 45.0
    assert_array_equal(rows.x, expected)
    assert_array_equal(stored(rows.design).matrix(FRAME), expected)


def test_an_importable_function_is_stored_by_name():
    design = stored(read("I(age * fmean([1, 3]) * math.pi)").design)
    assert_allclose(design.matrix({"age": 5}), [[5 * fmean([1, 3]) * math.pi]])


def test_a_local_function_works_but_is_not_stored():
    def double(values):
        return 2 * values

    design = read_rows("double(age)", "t", "d", data=FRAME).design
    assert design.matrix({"age": 4}).tolist() == [[8]]
    with pytest.raises(TypeError, match=r"cannot be stored.*double\(\)"):
        design.to_state()


@pytest.mark.parametrize(
    "formula",
    [
        "I(age - age.mean())",
        "I(age > np.median(age))",
        "age.rank()",
        "pd.qcut(age, 3)",
        "I(arm.cat.codes)",
        "age.fillna(age.mean())",
        "age.fillna(fmean(age.dropna()))",
        "sex.fillna(sex.mode()[0])",
        "age.ffill()",
        "np.where(age.isna(), np.nanmedian(age), age)",
        "age.where(age < 200, age.median())",
        "age.fillna(dose.agg('mean'))",
    ],
)
def test_a_transform_of_all_rows_fits_but_does_not_predict(formula):
    with pytest.raises(ValueError, match="depends on all the rows"):
        stored(read(formula).design).matrix(FRAME)


@pytest.mark.parametrize(
    "formula",
    [
        "age.fillna(60)",
        "age.fillna(dose)",
        "np.max([age, dose], axis=0)",
        "sex.fillna('f')",
        "bs(age - dose, df=4)",
        "stage.map({1: 0, 2: 0, 3: 1, 4: 5})",
        "np.where(age.isna(), dose, age)",
    ],
)
def test_a_transform_of_each_row_predicts(formula):
    rows = read(formula)
    assert_allclose(stored(rows.design).matrix(FRAME[3:4]), rows.x[3:4])


def test_a_missing_value_that_the_code_does_not_handle_makes_the_row_missing():
    data = FRAME.assign(age=FRAME.age.mask(FRAME.index == 3), dose=FRAME.dose.mask(FRAME.index == 5))
    assert 5 not in (kept := read("I(age.fillna(0) > dose)", data, missing="drop").kept)
    assert len(kept) == 59
    assert read("np.where(age.isna(), dose, age)", data).kept is None


def write_module(folder, monkeypatch, body):
    (folder / "study.py").write_text(f"def score(age):\n    return {body}\n")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setitem(sys.modules, "study", None)  # so that it is forgotten afterwards
    del sys.modules["study"]
    return importlib.import_module("study")


@pytest.mark.parametrize("X", ["score(age)", "study.score(age)", "bs(score(age), df=2, degree=1)"])
@pytest.mark.parametrize("edit", ["age.clip(upper=70) / 100", "age.clip(upper=72) / 10"])
def test_a_function_that_has_changed_is_refused(X, edit, tmp_path, monkeypatch):
    study = write_module(tmp_path, monkeypatch, "age.clip(upper=70) / 10")
    score = study.score  # noqa: F841
    fit = rp.cox(X, "t", "d", data=FRAME)
    saved, expected = pickle.dumps(fit.without_data()), fit.predict(FRAME)
    write_module(tmp_path, monkeypatch, "0.1 * age.where(age < 70, 70)")
    assert_allclose(pickle.loads(saved).predict(FRAME), expected)
    write_module(tmp_path, monkeypatch, edit)
    for call in partial(pickle.loads, saved), partial(fit.predict, FRAME):
        with pytest.raises(ValueError, match=r"^\S*score\(age\).* no longer gives the values"):
            call()
    sys.modules["study"] = None
    assert_array_equal(pickle.loads(saved).coef, fit.coef)


def test_a_transform_whose_state_has_changed_its_meaning_is_refused(monkeypatch):
    design = stored(read("scale(age)").design)
    monkeypatch.setitem(
        standard_names(), "scale", lambda x, _state: (x - _state["center"]) / _state["scale"] ** 0.5
    )
    with pytest.raises(ValueError, match="no longer gives the values"):
        design.matrix(FRAME)


def test_the_probes_hold_no_value_that_one_row_has():
    data = FRAME.assign(name=[f"{sex}-patient-{row}" for row, sex in enumerate(FRAME.sex)])
    saved = pickle.dumps(read("np.minimum(age, 70) + name.str[0]", data).design.to_state())
    assert b"patient" not in saved
    assert not any(age.tobytes() in saved for age in FRAME.age.to_numpy())


def test_the_state_holds_no_rows():
    formula = "bs(age, df=4) + cr(age, df=3, constraints='center') + poly(dose, 2) + arm * sex"
    small, large = (len(pickle.dumps(read(formula, make_frame(n)).design.to_state())) for n in (60, 6000))
    assert large == small


def test_a_column_may_be_named_by_a_word_of_python():
    frame = FRAME.rename(columns={"stage": "class", "dose": "yield"})
    rows = read("C(`class`) + log(`yield`) + `yield`", frame)
    assert_array_equal(rows.x, read("C(stage) + log(dose) + dose").x)
    assert_array_equal(rows.design.matrix(frame), rows.x)


PER_ROW = np.arange(60.0)


@pytest.mark.parametrize(
    ("X", "error", "message"),
    [
        ("age + weight", ValueError, "data has no column 'weight'; its columns are 't', 'd'"),
        ("log(weight)", ValueError, "data has no column 'weight'"),
        (["age", "weight"], ValueError, "data has no column 'weight'"),
        (["age", "age"], ValueError, "lists 'age' twice"),
        ("t ~ age", ValueError, "right-hand side"),
        ("age +", ValueError, "cannot parse"),
        ("age in years", ValueError, "goes in backticks"),
        ("log(age", ValueError, "cannot parse"),
        ("age + strata(sex)", ValueError, "pass strata="),
        ("factor(stage)", ValueError, r"write C\("),
        ("age + age**2", ValueError, r"write I\(age\*\*2\)"),
        ("sex + log(age)^3", ValueError, r"write I\(log\(age\)\*\*3\)"),
        ("age * age", ValueError, r"write I\(age\*\*2\)"),
        ("I(age^2)", ValueError, r"a power is written \*\*"),
        ("log(age - 60)", ValueError, r"log\(age - 60\) in the formula has \d+ undefined values \(rows"),
        ("log(ph.ecog)", ValueError, r"'log\(ph.ecog\)' of X has \d+ infinite values"),
        ("I(age * PER_ROW)", ValueError, "'PER_ROW' has a value for each row"),
        ("I(age.mean())", ValueError, "one value for each row"),
        ("C(stage, levels=[1, 2])", ValueError, "has 3 and 4"),
        ("C(sex, Treatment('x'))", ValueError, "contrasts of"),
        (FRAME[["age", "age"]], ValueError, "more than one column named 'age'"),
        (pd.DataFrame({"id": [f"p{i}" for i in range(60)]}), ValueError, "id has 60 different values"),
        (FRAME[["age"]].round().astype(str), TypeError, "age looks numeric"),
        (pd.DataFrame({"psa": [1.5, "<0.1"] * 30}), TypeError, "psa looks numeric, but has text: '<0.1'"),
        (pd.DataFrame({"born": pd.date_range("1950", periods=60)}), TypeError, "born holds dates"),
    ],
)
def test_bad_covariates_are_refused(X, error, message):
    with pytest.raises(error, match=message):
        read(X)


def test_huge_terms_are_refused():
    data = make_frame(3000).assign(a=np.arange(3000) % 150, b=np.arange(3000) % 149)
    with pytest.raises(ValueError, match=r"C\(age\) has 3000 different values"):
        read("C(age)", data)
    with pytest.raises(ValueError, match="would take 22349 columns"):
        read("C(a):C(b)", data)


def test_new_rows_of_a_numeric_frame():
    design = stored(read(["age", "dose"]).design)
    for new in (
        [50, 2],
        np.array([[50, 2]]),
        {"dose": 2, "age": 50, "other": None},
        {"dose": [2], "age": 50},
        [{"dose": 2, "age": 50}],
        pd.Series({"dose": 2, "age": 50}, name="patient"),
        pd.Series({"dose": 2, "age": 50}),
        pl.DataFrame({"dose": [2], "age": [50]}),
    ):
        assert design.matrix(new).tolist() == [[50, 2]]
    assert design.matrix(FRAME[:0]).shape == (0, 2)


def test_new_rows_of_an_array():
    one, two = read(PER_ROW).design, read(np.ones((60, 2))).design
    assert one.matrix([1, 2, 3]).tolist() == [[1], [2], [3]]
    assert one.matrix(4).tolist() == [[4]]
    assert two.matrix(pd.DataFrame({"x1": [2], "x0": [1]})).tolist() == [[1, 2]]
    assert two.matrix(pd.DataFrame({"b": [1], "a": [2]})).tolist() == [[1, 2]]
    assert read("arm").design.matrix(["high", "none"]).tolist() == [[0, 1], [0, 0]]
    assert read("arm").design.matrix(FRAME.arm[:0]).shape == (0, 2)


@pytest.mark.parametrize(
    ("X", "new", "message"),
    [
        ("age + sex", {"age": 1}, "X has no column 'sex'"),
        ("age + dose", pd.Series({"age": 1, "doze": 2}), "X has no column 'dose'"),
        ("age + dose", pd.Series({"age": 1, "doze": 2}, name="patient"), "X has no column 'dose'"),
        ("age", FRAME.dose, "X has no column 'age'"),
        ("age + sex", {"age": 1, "sex": ["m", "x"]}, "sex has 'x' in row 1, unseen"),
        ("C(stage)", {"stage": 5}, r"C\(stage\) has 5 in row 0, unseen"),
        ("age + sex", {"age": 1, "sex": ["m", None]}, r"'sex' has 1 missing value \(row 1\)"),
        ("age + dose", {"age": [1, np.nan], "dose": 1}, r"'age' of X has 1 missing value \(row 1\)"),
        ("age + dose", {"age": [1, 2, 3], "dose": [1, 2]}, "lengths differ"),
        ("age + dose", [1, 2, 3], "X has 3 columns, but the model has 2"),
        ("age + dose", [1, np.inf], "infinite"),
        ("log(age) + dose", [1, 2], "must be a data frame or a dict"),
        ("bs(age, df=4, extrapolation='raise')", {"age": 200}, "beyond"),
    ],
)
def test_bad_new_rows_are_refused(X, new, message):
    with pytest.raises(ValueError, match=message):
        read(X).design.matrix(new)


def test_a_missing_value_in_columns_cut_from_one_array():
    values = np.ones((60, 3))
    values[7, 1] = np.nan
    data = dict(zip("abc", values.T, strict=True)) | {"t": FRAME.t, "d": FRAME.d}
    assert read(["a", "c"], data).kept is None
    with pytest.raises(ValueError, match=r"^column 'b' has 1 missing value \(row 7\)\."):
        read(["a", "b", "c"], data)


def expression_state(code, learnt, suffixes):
    scope = {"constants": {}, "imports": {}}
    source = {"text": code, "code": code, "columns": ["age"], "states": [learnt], "scope": scope}
    coding = {"suffixes": suffixes, "levels": None, "contrasts": 0, "row_wise": True}
    return {"name": code, "source": source, **coding}


def test_a_stored_design_keeps_its_meaning():
    """Stored fits hold this layout, and the transforms' states as formulaic 1.2 wrote them."""
    knots = {"lower_bound": 0.0, "upper_bound": 4.0, "knots": [0.0, 0.0, 2.0, 4.0, 4.0]}
    cubic = {
        "lower_bound": 0.0,
        "upper_bound": 4.0,
        "knots": [0.0, 2.0, 4.0],
        "constraints": None,
        "cyclic": False,
    }
    moments = {"alpha": {0: 1.0}, "norms2": {0: 3.0, 1: 16.0}}
    sex = {"suffixes": ["[T.m]"], "levels": ["f", "m"], "contrasts": 0, "row_wise": True}
    factors = [
        expression_state("bs(_columns[0], df=2, degree=1, _state=_states[0])", knots, ["[1]", "[2]"]),
        expression_state("cr(_columns[0], df=3, _state=_states[0])", cubic, ["[1]", "[2]", "[3]"]),
        expression_state("poly(_columns[0], 1, _state=_states[0])", moments, ["[1]"]),
        expression_state("scale(_columns[0], _state=_states[0])", {"ddof": 1, "center": 2, "scale": 5}, [""]),
        {"name": "sex", "source": "sex", **sex},
    ]
    terms = {factor["name"]: [[[j, False]]] for j, factor in enumerate(factors)}
    state = {"names": list("abcdefgh"), "by_name": True, "encoding": {"factors": factors, "terms": terms}}
    design = Design.from_state(state)
    assert_allclose(
        design.matrix({"age": 3, "sex": "m"}), [[0.5, 0.5, -3 / 32, 22 / 32, 13 / 32, 0.5, 0.2, 1]]
    )
    assert design.to_state() == state


def test_comparing_ordered_categories_names_the_remedy():
    stage = pd.Categorical(["low", "mid", "high", "low"], ["low", "mid", "high"], ordered=True)
    table = pd.DataFrame({"stage": stage, "t": [1, 2, 3, 4], "d": 1})
    with pytest.raises(ValueError, match=r"use \.isin"):
        read_rows("I(stage > 'low')", "t", "d", data=table)
    assert read_rows("I(stage.isin(['mid', 'high']))", "t", "d", data=table).x[:, 0].tolist() == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("X", "term", "others"),
    [
        ("arm * sex * age", "age", ["arm:age", "sex:age", "arm:sex:age"]),
        ("arm * sex * age", "arm:sex", ["arm:sex:age"]),
        ("arm / sex + age", "arm", ["arm:sex"]),
        ("bs(age, df=4) * sex + age", "bs(age, df=4)", ["bs(age, df=4):sex"]),
        (
            "age + dose + I(age * dose / 100) + I(age**2) + log(age)",
            "age",
            ["I(age * dose / 100)", "I(age ** 2)"],
        ),
        ("age + I(age**2) + I(age**3)", "I(age ** 2)", ["I(age ** 3)"]),
        ("log(age) + log(dose) + I(stage * log(dose))", "log(dose)", ["I(stage * log(dose))"]),
        (["age", "dose"], "age", []),
    ],
)
def test_a_term_knows_those_that_contain_it(X, term, others):
    assert stored(read(X).design).containing(term) == (term, *others)


@pytest.mark.parametrize(
    ("X", "references"),
    [
        (["age", "arm", "sex"], {"arm": "none", "sex": "f"}),
        ("C(stage, Treatment(3)) + C(arm, contr.sum)", {"C(stage, Treatment(3))": 3}),
        ("age:arm", {}),
        ("age", {}),
    ],
)
def test_reference_levels(X, references):
    assert stored(read(X).design).references == references


@pytest.mark.parametrize(
    "model", [rp.cox, rp.aft, rp.aalen, rp.lin_ying, partial(rp.frailty, cluster="stage")]
)
def test_summaries_name_the_reference_levels(model):
    assert "Reference levels: arm = 'none', sex = 'f'" in model("arm + sex", "t", "d", data=FRAME).summary()
