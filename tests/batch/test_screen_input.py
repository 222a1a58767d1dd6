"""The forms that a screen's features may take."""

import pickle
import tracemalloc

import dask.array as da
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse

import raphson as rp
from one_by_one import assert_identical, close, rows_of, screen
from reference.simulation import random_state

ROWS = rows_of("tied", 200)
DOSAGES = random_state("dosages").binomial(2, 0.3, size=(200, 70)).astype(float)
NAMES = [f"rs{j}" for j in range(70)]
COLUMNS = dict(zip(NAMES, DOSAGES.T, strict=True))

FORMS = {
    **{
        dtype: DOSAGES.astype(dtype) for dtype in ["f4", "f2", ">f8", "i1", "u1", "i2", "u2", "i4", "i8", "O"]
    },
    "fortran": np.asfortranarray(DOSAGES),
    "fortran int8": np.asfortranarray(DOSAGES, dtype="i1"),
    "strided": np.repeat(DOSAGES, 2, axis=1)[:, ::2],
    "reversed": DOSAGES[::-1, ::-1].copy()[::-1, ::-1],
    "lists": DOSAGES.tolist(),
    "masked": np.ma.array(DOSAGES.astype("i1")),
    "sparse": scipy.sparse.csr_array(DOSAGES),
    "dask": da.from_array(DOSAGES.astype("i1"), chunks=(200, 16)),
    "dask by rows": da.from_array(DOSAGES, chunks=(64, 70)),
    "dict": COLUMNS,
    "pandas": pd.DataFrame(COLUMNS),
    "pandas mixed": pd.DataFrame(COLUMNS).astype({"rs1": "i1", "rs2": "Int64", "rs3": "double[pyarrow]"}),
    "polars": pl.DataFrame(COLUMNS),
    "arrow": pa.table(COLUMNS),
}


@pytest.mark.parametrize("form", FORMS)
def test_any_form_gives_the_same_bits(form):
    for test in "wald", "score":
        assert_identical(screen(FORMS[form], "cox", ROWS, test=test), screen(DOSAGES, "cox", ROWS, test=test))


def test_gaps_in_any_form():
    gaps = random_state("gaps").uniform(size=DOSAGES.shape) < 0.02
    holed = np.where(gaps, np.nan, DOSAGES)
    wanted = screen(holed, "cox", ROWS, missing="drop")
    np.testing.assert_array_equal(wanted.n, (~gaps).sum(axis=0))
    masked = np.ma.masked_equal(np.where(gaps, -127, DOSAGES).astype("i1"), -127)
    for form in (
        holed.astype("f4"),
        masked,
        pd.DataFrame(holed).astype("Int8"),
        da.from_array(masked, (200, 9)),
    ):
        assert_identical(screen(form, "cox", ROWS, missing="drop"), wanted)


@pytest.mark.parametrize(("dtype", "order"), [("i1", "C"), ("f4", "F"), ("f2", "C")])
def test_a_memmap_is_not_copied(dtype, order, tmp_path):
    rows = rows_of("plain", 2000)
    features = np.memmap(tmp_path / "features", dtype, "w+", shape=(2000, 20_000), order=order)
    features[:200, -70:] = DOSAGES
    tracemalloc.start()
    result = screen(features, "cox", rows, test="score")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < features.nbytes / 3
    close(result.z[-70:], screen(np.array(features[:, -70:], dtype=float), "cox", rows, test="score").z)


@pytest.mark.parametrize("library", [pd.DataFrame, pl.DataFrame, pa.table])
def test_names_and_formulas(library):
    labels = {"site": np.resize(["a", "b", "c"], 200), "sex": np.where(ROWS["X"][:, 1] > 0, "m", "f")}
    columns = {"t": ROWS["time"], "d": ROWS["event"], "age": ROWS["X"][:, 2], "rs1": DOSAGES[:, 1]} | labels
    data = library(columns)
    result = rp.screen(["rs1", "sex"], "t", "d", covariates="log(age) + site", data=data)
    assert result.names == ("rs1", "sex")
    for j, name in enumerate(result.names):
        close(result.coef[j], rp.cox(f"log(age) + site + {name}", "t", "d", data=data).coef[-1])
    dotted = rp.screen(["rs1", "sex"], "t", "d", covariates=".", strata="site", data=data)
    assert_identical(
        dotted, rp.screen(["rs1", "sex"], "t", "d", covariates=["age"], strata="site", data=data)
    )
    with pytest.raises(TypeError, match="column 'site' of features has the categories 'a', 'b' and 'c'"):
        rp.screen("site", "t", "d", data=data)


def test_to_pandas_and_pickle():
    frame = pd.DataFrame(COLUMNS).rename(columns={"rs1": "rs0"}).assign(split=~ROWS["event"])
    result = pickle.loads(pickle.dumps(screen(frame, "cox", ROWS)))
    table = result.to_pandas()
    assert list(table.index) == list(frame.columns)
    np.testing.assert_array_equal(
        table[["coef", "se", "p", "q"]].T, [result.coef, result.se, result.p, result.q]
    )
    assert list(table.outcome[-2:]) == ["CONVERGED", "INFINITE_ESTIMATE"]
    assert "70 of 71 fits converged" in repr(result)
    assert "1 as INFINITE_ESTIMATE" in result.message


def changed(value):
    features = DOSAGES.copy()
    features[[3, 150], 41] = value
    return features


@pytest.mark.parametrize(
    ("features", "options", "error", "message"),
    [
        (changed(np.nan), {}, ValueError, r"column 41 of features has 2 missing values \(rows 3 and 150\)"),
        (pd.DataFrame(changed(np.nan), columns=NAMES), {"test": "score"}, ValueError, "'rs41' of features"),
        (da.from_array(changed(np.nan), (200, 8)), {}, ValueError, "column 41 of features"),
        (changed(np.inf), {"missing": "drop"}, ValueError, "column 41 of features has 2 infinite"),
        (changed(1e200), {}, ValueError, "column 41 of features varies by more than"),
        (DOSAGES.T, {}, ValueError, "features has 70 rows, but time has 200"),
        (DOSAGES[:, :, None], {}, ValueError, "2-D"),
        (None, {}, ValueError, "features must be"),
        (DOSAGES.astype(str), {}, TypeError, "must hold numbers"),
        (NAMES, {}, TypeError, "data="),
        (DOSAGES, {"test": "t"}, ValueError, "test must be one of"),
        (DOSAGES, {"test": "lr", "cluster": np.arange(200) // 2}, ValueError, "independent rows"),
        (DOSAGES, {"test": "score", "firth": True}, ValueError, "firth"),
        (DOSAGES, {"test": "score", "ridge": 1}, ValueError, "ridge"),
        (DOSAGES, {"test": "lr", "weights": 1.5}, ValueError, "sampling weights"),
        (DOSAGES, {"tails": "exact"}, ValueError, "tails must be one of"),
        (DOSAGES, {"upper": ROWS["time"]}, ValueError, "upper is for parametric"),
    ],
)
def test_bad_input(features, options, error, message):
    with pytest.raises(error, match=message):
        screen(features, "cox", ROWS, **options)


def test_arguments_that_the_model_lacks():
    with pytest.raises(ValueError, match="ties is for"):
        screen(DOSAGES, "weibull", ROWS, ties="breslow")
    with pytest.raises(TypeError, match="needs event"):
        rp.screen(DOSAGES, ROWS["time"])
    with pytest.raises(ValueError, match="indexes"):
        rp.screen(pd.DataFrame(COLUMNS), pd.Series(ROWS["time"])[::-1], ROWS["event"])


def test_firth_must_be_true_or_false():
    with pytest.raises(TypeError, match="firth must be True or False"):
        rp.screen([1, 0, 1], [1, 2, 3], [1, 1, 1], firth="no")
