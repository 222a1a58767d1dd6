"""The arguments of `cox`, and the fit as an object."""

import pickle
import pickletools

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import raphson as rp
from cox_by_definition import simulate
from raphson import _stored

CASE = simulate(1, 80, 2)


@pytest.mark.parametrize(
    "option",
    [
        {"ties": "average"},
        {"method": "simplex"},
        {"ridge": -1},
        {"ridge": np.nan},
        {"ridge": "1"},
        {"init": [0, 0, 0]},
        {"init": [0, np.inf]},
        {"init": {"x0": 0, "age": 0}},
        {"max_iter": -1},
        {"max_iter": 2.5},
        {"tol": 0},
        {"threads": 0},
        {"threads": 1.5},
        {"robust": "yes"},
        {"firth": "no"},
        {"cluster": np.zeros(80)},
        {"cluster": np.arange(80), "robust": False},
    ],
    ids=lambda option: next(iter(option)),
)
def test_bad_option_is_named(option):
    with pytest.raises((TypeError, ValueError), match=next(iter(option))):
        rp.cox(**CASE, **option)


def test_init_by_name():
    fit = rp.cox(**CASE, init=pd.Series({"x1": 2.0, "x0": 1.0}), max_iter=0)
    assert_array_equal(fit.coef, [1, 2])


def test_a_fit_does_not_change():
    case = simulate(2, 50, 2, entry=True, weights=True, offset=True, strata=2)
    fit = rp.cox(**case)
    before = pickle.dumps(fit)
    for values in case.values():
        values[...] = 0
    assert pickle.dumps(fit) == before
    with pytest.raises(ValueError, match="read-only"):
        fit.coef[0] = 0
    with pytest.raises(AttributeError):
        fit.coef = np.zeros(2)


def test_predict_adds_the_offset():
    fit = rp.cox(**CASE, offset=np.linspace(0, 1, 80))
    assert_allclose(fit.predict(CASE["X"][:2], offset=[1, 2]), CASE["X"][:2] @ fit.coef + [1, 2])


def test_summary_keeps_names_as_text():
    frame = pd.DataFrame(CASE["X"], columns=["<b>dose</b>", "age"])
    fit = rp.cox(frame, CASE["time"], CASE["event"])
    html = fit.summary()._repr_html_()
    assert "<b>" not in html
    assert "&lt;b&gt;dose" in html
    assert "<b>dose</b>" in str(fit.summary())
    assert_allclose(fit.summary(0.9).to_pandas()["lower 90%"], np.exp(fit.confint(0.9)[:, 0]))


def test_pickle_is_whole_and_plain():
    case = simulate(3, 50, 2, entry=True, weights=True, offset=True, strata=2)
    fit = rp.cox(**case, ties="breslow", ridge=0.5, cluster=np.arange(50) // 2)
    stored = pickle.dumps(fit)
    loaded = pickle.loads(stored)
    assert repr(loaded) == repr(fit)
    assert_array_equal(loaded.cov, fit.cov)
    assert_allclose(loaded.__reduce__()[1][2]["rows"]["x"], case["X"], atol=1e-15)
    words = {word for _, word, _ in pickletools.genops(stored) if isinstance(word, str)}
    assert {word for word in words if "raphson" in word} == {"raphson._stored"}


def test_newer_or_damaged_pickle_is_refused():
    load, (kind, version, state) = rp.cox(**CASE).__reduce__()
    with pytest.raises(ValueError, match="newer raphson"):
        load(kind, _stored.FORMAT_VERSION + 1, state)
    state["rows"]["event"] = state["rows"]["event"][1:]
    with pytest.raises(ValueError, match="damaged"):
        load(kind, version, state)
