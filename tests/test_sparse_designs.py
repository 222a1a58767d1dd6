"""Compressed designs against the same columns plus one, which have no zeros and so stay dense."""

import pickle
import re
import tracemalloc
from functools import cache, partial

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal

import raphson as rp
from every_method import calls
from raphson._data.sparse import SparseMatrix
from raphson.survival.semiparametric import fit as cox_fit

close = partial(assert_allclose, rtol=1e-8, atol=1e-9)
pytestmark = pytest.mark.filterwarnings(
    "ignore::raphson.ConvergenceWarning", "ignore::raphson.CollinearityWarning"
)
FORMULA = "u + g + v + h"


@cache
def table(n=2000):
    random = np.random.default_rng(n)
    g, h, u = random.integers(0, 85, n), random.integers(0, 8, n), random.normal(size=n)
    eta = 0.4 * u + 0.3 * random.normal(size=85)[g] + 0.1 * h
    time = random.exponential(np.exp(-eta)) + 0.01
    columns = {
        "g": pd.Categorical(g),
        "h": pd.Categorical(h),
        "u": u,
        "v": random.normal(50, 10, n),
        "time": time,
        "day": np.ceil(30 * time),
        "event": random.random(n) < 0.8,
        "entry": time * random.random(n) * (random.random(n) < 0.7),
        "w": random.uniform(0.5, 2, n) * (random.random(n) < 0.95),
        "shift": random.normal(size=n) / 3,
        "site": random.integers(0, 4, n),
        "family": random.integers(0, n // 5, n),
        "count": random.poisson(np.exp(eta) * random.gamma(3, 1 / 3, n)),
    }
    return pd.DataFrame(columns)


def encoded(data):
    g, h = (pd.get_dummies(data[name], drop_first=True) for name in "gh")
    return np.column_stack([data.u, g, data.v, h]).astype(float)


def is_compact(fit):
    return fit._core.compact_covariates() is not None


def both(model, data, *outcome, X=None, **options):
    """The fits of a formula or a matrix, and of its dense twin."""
    dense = encoded(data) if X is None else X
    compact = model(FORMULA if X is None else scipy.sparse.csr_array(X), *outcome, data=data, **options)
    plain = model(dense + 1, *outcome, data=data, **options)
    assert is_compact(compact)
    assert not is_compact(plain)
    return compact, plain


def assert_same_fit(fit, plain):
    slopes = slice(fit.names[0] == "Intercept", len(fit.names))
    assert fit.outcome == plain.outcome
    close(fit.coef[slopes], plain.coef[slopes])
    close(fit.cov[slopes, slopes], plain.cov[slopes, slopes])
    close(fit.wald_df[slopes], plain.wald_df[slopes])
    close(fit.loglik, plain.loglik)


COX = {
    "plain": ("time", {}),
    "efron": ("day", {"weights": "w", "offset": "shift"}),
    "breslow": ("day", {"ties": "breslow", "strata": "site"}),
    "entry": ("time", {"entry": "entry", "robust": True}),
    "all": ("day", {"entry": "entry", "strata": "site", "weights": "w", "cluster": "family"}),
    "ridge": ("time", {"ridge": 2.0}),
}


@pytest.mark.parametrize(("case", "n"), [*((case, 2000) for case in COX), ("plain", 9000), ("all", 9000)])
def test_cox(case, n):
    (time, options), data = COX[case], table(n)
    fit, plain = both(rp.cox, data, time, "event", **options)
    assert fit.success
    assert_same_fit(fit, plain)
    close(fit.score_test.statistic, plain.score_test.statistic)
    close(fit.test_ph(terms=False).chi2, plain.test_ph().chi2, rtol=1e-7)
    for kind in "martingale", "score", "schoenfeld":
        close(fit.residuals(kind), plain.residuals(kind))
    given = {name: data[options[name]][:600] for name in ("strata", "offset") if name in options}
    times = np.quantile(data[time], [0.2, 0.6])
    for name in "survival", "survival_interval":
        found = getattr(fit, name)(data[:600], times, **given)
        close(found, getattr(plain, name)(encoded(data)[:600] + 1, times, **given))


@pytest.mark.parametrize(("case", "n"), [("plain", 1200), ("efron", 1200), ("breslow", 4500), ("all", 1200)])
def test_firth(case, n):
    (time, options), data = COX[case], table(n)
    options = {name: value for name, value in options.items() if name != "cluster"} | {"robust": False}
    data = data.assign(event=data.event & (data.g != 7))
    fit, plain = both(rp.cox, data, time, "event", firth=True, **options)
    assert fit.success
    assert_same_fit(fit, plain)


OTHERS = {
    "weibull": (rp.aft, ("time", "event"), {"strata": "site", "entry": "entry"}),
    "lognormal": (rp.aft, ("time", "event"), {"dist": "lognormal", "cluster": "family", "weights": "w"}),
    "poisson": (rp.glm, ("count",), {"family": "poisson", "offset": "shift", "robust": True}),
    "negative binomial": (rp.glm, ("count",), {"family": "negative_binomial"}),
    "probit": (rp.glm, ("event",), {"link": "probit", "cluster": "site", "weights": "w"}),
    "firth": (rp.glm, ("event",), {"firth": True}),
    "gaussian": (rp.glm, ("time",), {"family": "gaussian", "ridge": 1.0}),
}


@pytest.mark.parametrize("case", OTHERS)
def test_other_models(case):
    (model, outcome, options), data = OTHERS[case], table(5000)
    fit, plain = both(model, data, *outcome, **options)
    assert fit.success
    assert_same_fit(fit, plain)
    given = {"offset": data["shift"]} if "offset" in options else {}
    close(fit.predict(data, **given), plain.predict(encoded(data) + 1, **given))
    close(fit.residuals("deviance"), plain.residuals("deviance"))
    if model is rp.glm:
        close(fit.predict_se(data), plain.predict_se(encoded(data) + 1))
    else:
        given = {"strata": data.site} if "strata" in options else {}
        close(fit.median_interval(data, **given), plain.median_interval(encoded(data) + 1, **given))


MODELS = {
    "cox": (rp.cox, ("time", "event")),
    "aft": (rp.aft, ("time", "event")),
    "glm": (partial(rp.glm, family="poisson"), ("event",)),
}
each_model = pytest.mark.parametrize(("model", "outcome"), MODELS.values(), ids=MODELS)


@each_model
@pytest.mark.parametrize("level", [0, 7])
def test_a_level_without_events_is_named(model, outcome, level):
    data = table(5000).assign(event=lambda data: data.event & (data.g != level))
    fit, plain = both(model, data, *outcome)
    assert fit.outcome == plain.outcome == rp.Outcome.INFINITE_ESTIMATE
    infinite = {name for name, se in zip(fit.names, fit.se, strict=True) if se == np.inf} - {"Intercept"}
    assert infinite == ({"g[T.7]"} if level else {f"g[T.{k}]" for k in range(1, 85)})
    close(fit.coef[-8:], plain.coef[-8:], rtol=1e-7)
    close(fit.se[-8:], plain.se[-8:], rtol=1e-7)


def test_a_level_whose_rows_all_end_first_is_named():
    data = table().assign(time=lambda data: data.time + 100 * (data.g != 7))
    fit, plain = both(rp.cox, data, "time", "event")
    assert fit.outcome == rp.Outcome.INFINITE_ESTIMATE
    assert np.array(fit.names)[np.isinf(fit.se)].tolist() == ["g[T.7]"]
    close(fit.se, plain.se, rtol=1e-7)


@each_model
def test_aliased_and_empty_columns(model, outcome):
    data = table(5000)
    x = encoded(data)
    X = np.column_stack([x, data.g == 0, x[:, 3] + x[:, 4], np.zeros(len(x)), 2 * data.u])
    fit, plain = both(model, data, *outcome, X=X, weights="w", robust=False)
    assert fit.success
    assert np.isnan(fit.coef).tolist() == [False] * (len(fit.coef) - 4) + [True] * 4
    assert_same_fit(fit, plain)


def test_levels_within_strata_are_aliased():
    data = table(5000).assign(site=lambda data: data.g.cat.codes // 2 * (data.g.cat.codes > 9))
    data.loc[data.g == 84, "site"] = 99
    fit, plain = both(rp.cox, data, "time", "event", strata="site")
    assert np.isnan(fit.coef).sum() == 38
    assert_same_fit(fit, plain)


def test_risks_too_wide_for_running_sums():
    data = table(1200).assign(shift=lambda data: 900.0 * (data.time < 0.02) * data.event)
    fit, plain = both(rp.cox, data, "time", "event", offset="shift", entry="entry", max_iter=0)
    close(fit.loglik, plain.loglik)
    close(fit.residuals("score"), plain.residuals("score"))


@pytest.mark.parametrize(
    "formula",
    [
        "g * u",
        "u:g + h",
        "g:h",
        "g + poly(u, 2):h",
        "g:poly(u, 2)",
        "C(g, contr.treatment(5)) * C(site, contr.sum)",
    ],
)
def test_interactions_have_the_columns_of_a_few_rows(formula):
    data = table(5000)
    design = rp.glm(formula, "count", data=data, family="poisson", max_iter=0)._design
    x = design.compact(data[:600])
    assert isinstance(x, SparseMatrix)
    assert_array_equal(np.asarray(x), np.vstack([design.matrix(data[:300]), design.matrix(data[300:600])]))


@pytest.mark.parametrize("kind", ["csr", "csc", "coo", "lil", "dok", "bsr"])
@pytest.mark.parametrize("family", ["array", "matrix"])
def test_scipy_formats(kind, family):
    data = table(1200)
    x = encoded(data)
    X = getattr(scipy.sparse, f"{kind}_{family}")(x)
    fit, dense = rp.cox(X, data.time, data.event), rp.cox(x, data.time, data.event)
    close(fit.coef, dense.coef)
    close(fit.predict(X), x @ dense.coef)
    close(fit.survival(X.tocsr()[[3]], [1]), dense.survival(x[3], [1]))


def test_repeated_cells_add_up_and_the_callers_matrix_is_left_alone():
    data = table(1200)
    X = scipy.sparse.csr_array(encoded(data))
    halves = scipy.sparse.csr_array((X.data.repeat(2) / 2, X.indices.repeat(2), 2 * X.indptr), X.shape)
    close(rp.cox(halves, data.time, data.event).coef, rp.cox(X, data.time, data.event).coef)
    assert halves.nnz == 2 * X.nnz


def test_missing_and_infinite_cells():
    data, x = table(1200), encoded(table(1200))
    x[[5, 9], 20] = np.nan
    with pytest.raises(ValueError, match=r"'x20' of X has 2 missing values.*5.*9"):
        rp.cox(scipy.sparse.csc_array(x), data.time, data.event)
    fits = [rp.cox(X, data.time, data.event, missing="drop") for X in (scipy.sparse.csc_array(x), x + 1)]
    assert_same_fit(*fits)
    x[[5, 9], 20] = np.inf
    with pytest.raises(ValueError, match="'x20' of X has 2 infinite"):
        rp.glm(scipy.sparse.csc_array(x), data.event)
    with pytest.raises(TypeError, match="real numbers"):
        rp.glm(scipy.sparse.csc_array(encoded(data) * 1j), data.event)


@each_model
def test_what_follows_a_fit(model, outcome):
    data = table()
    fit, plain = both(model, data, *outcome)
    close(fit.bootstrap(3, seed=1).coef[:, -8:], plain.bootstrap(3, seed=1).coef[:, -8:], rtol=1e-7)
    small = model("u + g + v", *outcome, data=data)
    close(fit.anova()["h"].statistic, 2 * (plain.loglik - small.loglik))
    close(fit.compare(small).statistic, plain.compare(small).statistic)
    with pytest.raises(ValueError, match=r"no combination of columns that gives 'entry'"):
        fit.compare(model("I(g == 3) + h + u + entry", *outcome, data=data.assign(entry=data.w)))
    stored = pickle.dumps(fit)
    assert len(stored) < len(pickle.dumps(plain)) / 3
    close(pickle.loads(stored).residuals("deviance"), plain.residuals("deviance"))


def test_profile_intervals():
    fit, plain = both(rp.glm, table(1200), "count", family="poisson")
    close(fit.confint(method="profile")[1:], plain.confint(method="profile")[1:], rtol=1e-6, atol=1e-7)


def test_groups_and_screens():
    data = table(5000)
    found, plain = (
        rp.cox_many(X, "time", "event", by="site", data=data, robust=True)
        for X in (FORMULA, encoded(data) + 1)
    )
    close(found.coef, plain.coef)
    close(found.p, plain.p, rtol=1e-6)
    features = data[["w", "shift"]]
    found, plain = (
        rp.screen(features, "time", "event", covariates=X, data=data) for X in (FORMULA, encoded(data) + 1)
    )
    close(found.p, plain.p, rtol=1e-6)


@pytest.mark.parametrize("model", [partial(rp.frailty, cluster="site"), rp.lin_ying])
def test_models_that_work_on_whole_rows(model):
    data = table(1200)
    fit, plain = (model(X, "time", "event", data=data) for X in (FORMULA, encoded(data) + 1))
    close(fit.coef, plain.coef, rtol=1e-6)
    close(
        fit.survival_interval(data[:520], [0.5]),
        plain.survival_interval(encoded(data)[:520] + 1, [0.5]),
        rtol=1e-6,
    )
    close(
        pickle.loads(pickle.dumps(fit)).residuals("martingale"),
        plain.residuals("martingale"),
        rtol=1e-6,
        atol=1e-7,
    )


KINDS = {
    "cox": partial(rp.cox, cluster="family"),
    "varying": partial(rp.cox, varying={"x0": np.log}),
    "aft": rp.aft,
    "spline": partial(rp.royston_parmar, df=2),
    "gompertz": partial(rp.parametric_ph, baseline="gompertz"),
    "frailty": partial(rp.frailty, cluster="site"),
    "lin_ying": rp.lin_ying,
    "aalen": rp.aalen,
    "fine_gray": partial(rp.fine_gray, cause=1),
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_method_takes_a_sparse_matrix(kind):
    data = table(1200).assign(
        day=lambda data: np.ceil(data.time * 5).clip(upper=8), event=lambda data: 1 * data.event
    )
    x = encoded(data)
    fits = [(KINDS[kind](X, "day", "event", data=data), X) for X in (scipy.sparse.csr_array(x), x)]
    found, wanted = (calls(fit, {"X": X[:40]}, [1.0, 2.0]) for fit, X in fits)
    for name in wanted.keys() - {"confint profile", "anova"}:
        try:
            expected = wanted[name]()
        except (ValueError, TypeError, AttributeError) as error:
            with pytest.raises(type(error), match=re.escape(str(error))):
                found[name]()
            continue
        result = found[name]()
        if isinstance(expected, np.ndarray) and expected.dtype == float:
            close(result, expected, err_msg=name)


def test_cause_specific_incidence():
    data = table(1200).assign(cause=lambda data: data.event * (1 + data.site % 2))
    fit, plain = (
        rp.cause_specific(X, "time", "cause", data=data, cluster="family", ridge=0.1)
        for X in (FORMULA, encoded(data) + 1)
    )
    close(
        fit.incidence_interval(data, [0.5], cause=1),
        plain.incidence_interval(encoded(data) + 1, [0.5], cause=1),
        rtol=1e-7,
    )


def test_threads_change_no_bit():
    data = table(5000)
    one, two = (
        rp.cox(FORMULA, "day", "event", data=data, entry="entry", robust=True, threads=k) for k in (1, 2)
    )
    assert_array_equal(one.cov, two.cov)


def test_a_long_baseline_finds_its_means_on_demand(monkeypatch):
    data = table()
    fit, plain = both(rp.cox, data, "day", "event", strata="site", entry="entry")
    new, given = encoded(data)[:20] + 1, {"strata": data.site[:20]}
    wanted = [plain.survival_interval(new, [time, 40], **given) for time in range(7)]
    monkeypatch.setattr(cox_fit, "MOST_CELLS", 0)
    close([fit.survival_interval(data[:20], [time, 40]) for time in range(7)], wanted)
    close(fit.restricted_mean_se(data[:20], 40), plain.restricted_mean_se(new, 40, **given))
    close(fit.without_data().survival(data[:20], [9]), plain.survival(new, [9], **given))


def test_python_makes_no_dense_copy():
    random, n = np.random.default_rng(0), 30_000
    data = {"g": pd.Categorical(random.integers(0, 300, n)), "u": random.normal(size=n)}
    time, event = np.ceil(random.exponential(100, n)), np.ones(n, bool)
    rp.cox("u", time, event, data=data).summary()  # imports
    tracemalloc.start()
    for fit in (
        rp.cox("g + u", time, event, data=data, robust=True),
        rp.aft("g + u", time, event, data=data),
    ):
        fit.summary(), fit.residuals("martingale"), fit.survival(data, [50]), pickle.dumps(fit)
    fit = rp.glm("g + u", time, data=data, family="poisson")
    fit.summary(), fit.residuals(), fit.mean_interval(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * n * 300 / 4
