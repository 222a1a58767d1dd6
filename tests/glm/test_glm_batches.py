"""Batches of generalized linear models give what the single fits do."""

import pickle

import numpy as np
import pytest
from scipy import stats

import raphson as rp
from reference import assert_close
from reference.areas.glm import MODELS, simulate

every_model = pytest.mark.parametrize("model", MODELS, ids=" ".join)
FRACTIONS = np.random.default_rng(0).uniform(0.5, 2, 180)


def assert_same(fits, j, fit):
    for name in "coef", "se", "cov", "loglik", "loglik_null", "dispersion", "p", "n":
        assert_close(getattr(fits, name)[j], getattr(fit, name), 1e-7)
    assert_close(fits.confint()[j], fit.confint(), 1e-7)


@every_model
@pytest.mark.parametrize(
    "options", [{}, {"weights": FRACTIONS}, {"ridge": 2.0}], ids=["plain", "weights", "ridge"]
)
def test_groups_and_outcomes(model, options):
    case, by = simulate(*model, n=180) | options, np.arange(180) % 2
    y = np.column_stack([np.where(by == j, case["y"], np.nan) for j in range(2)])
    for fits in rp.glm_many(**case, by=by), rp.glm_many(**case | {"y": y}, missing="drop"):
        for j in range(2):
            assert_same(pickle.loads(pickle.dumps(fits)), j, rp.glm(**case | {"y": y[:, j]}, missing="drop"))
        assert len(fits.to_pandas()) == 2


def test_trials_and_failures_in_a_batch():
    case = simulate("binomial", "logit", trials=5) | {"trials": 5}
    y = np.column_stack([case["y"], np.zeros(90), 5 * case["X"][:, 1]])
    fits = rp.glm_many(**case | {"y": y})
    assert [outcome.name for outcome in fits.outcome] == ["CONVERGED", "NO_EVENTS", "INFINITE_ESTIMATE"]
    assert_same(fits, 0, rp.glm(**case))
    y[7, 2] = 6
    with pytest.raises(ValueError, match=r"in outcome 2, y counts successes.*row 7"):
        rp.glm_many(**case | {"y": y})


@every_model
def test_bootstrap_replicates_are_fits_of_their_rows(model):
    case = simulate(*model)
    replicates = rp.glm(**case).bootstrap(3, seed=1)
    rows = replicates.indices(2)
    fit = rp.glm(**case | {"X": case["X"][rows], "y": case["y"][rows]})
    assert_close(replicates.coef[2], fit.coef, 1e-7)
    assert_close(replicates.loglik[2], fit.loglik)


@every_model
def test_a_screen_fits_each_feature(model):
    case = simulate(*model)
    features = np.random.default_rng(2).normal(size=(90, 20))
    features[4, 19] = np.nan
    options = {"covariates": case["X"], "model": model[0], "link": model[1], "missing": "drop"}
    found, scores = (rp.screen(features, case["y"], **options, test=test) for test in (None, "score"))
    for j in 0, 19:
        fit = rp.glm(**case | {"X": np.column_stack([case["X"], features[:, j]])}, missing="drop")
        assert_close(
            [found.coef[j], found.se[j], found.loglik[j]], [fit.coef[4], fit.se[4], fit.loglik], 1e-7
        )
        assert_close(found.p[j], fit.anova()["x3"].p, 1e-3 if model[0] == "gaussian" and j == 0 else 0.1)
    assert np.abs(scores.z - found.z).max() < 0.4
    robust = rp.screen(features, case["y"], **options, cluster=np.arange(90) // 2)
    assert np.corrcoef(robust.z, scores.z)[0, 1] > 0.95


def test_a_screen_with_firths_penalty():
    case = simulate("binomial", "logit")
    feature = (np.arange(90) < 20) * (1 - case["y"])
    found = rp.screen(feature, case["y"], covariates=case["X"], model="binomial", firth=True)
    fit = rp.glm(np.column_stack([case["X"], feature]), case["y"], firth=True)
    assert_close([found.coef[0], found.statistic[0]], [fit.coef[4], fit.anova()["x3"].statistic], 1e-7)


@pytest.mark.parametrize("test", [None, "score"])
@pytest.mark.parametrize("kind", ["rare", "even", "overdispersed"])
def test_noise_makes_no_discoveries(kind, test):
    random = np.random.default_rng(3)
    features = np.zeros((600, 3000), np.int8)
    features[random.integers(600, size=(6, 3000)), np.arange(3000)] = 1
    if kind == "overdispersed":
        features, y = random.normal(size=features.shape), random.poisson(random.gamma(2, 2, 600))
    else:
        y = random.random(600) < (0.05 if kind == "rare" else 0.5)
    found = rp.screen(features, y, model="poisson" if kind == "overdispersed" else "binomial", test=test)
    assert np.isfinite(found.p).all()
    assert found.q.min() > 0.05
    for level in 0.01, 0.001:
        assert (found.p < level).sum() <= stats.binom.ppf(0.999, 3000, level)


def test_a_screen_refuses_the_arguments_of_other_models():
    case = simulate("binomial", "logit")
    with pytest.raises(ValueError, match="strata is for survival models"):
        rp.screen(case["X"], case["y"], model="binomial", strata=np.arange(90) % 2)
    with pytest.raises(ValueError, match="link is for generalized linear models"):
        rp.screen(case["X"], np.arange(90), case["y"], link="logit")


@pytest.mark.parametrize("test", [None, "score"])
@pytest.mark.parametrize("model", ["binomial", "negative_binomial"])
def test_a_screen_of_few_rows_keeps_its_size(model, test):
    random, p = np.random.default_rng(5), []
    for _ in range(60):
        X, features = random.normal(size=(40, 5)), random.normal(size=(40, 50))
        y = random.random(40) < 0.5 if model == "binomial" else random.poisson(random.gamma(2, 3, 40))
        p.append(rp.screen(features, y, covariates=X, model=model, test=test).p)
    assert 0.03 < np.mean(np.array(p) < 0.05) < 0.065


def test_noise_that_separates_few_rows_is_no_discovery():
    random, p = np.random.default_rng(6), []
    for _ in range(60):
        X, features = random.normal(size=(30, 6)), random.normal(size=(30, 50))
        y = random.logistic(size=30) < 2 * X[:, 0]
        found = rp.screen(features, y, covariates=X, model="binomial")
        p.append(found.p)
    assert 0.02 < np.mean(np.array(p) < 0.05) < 0.06
    assert np.mean(np.array(p) < 0.01) < 0.012
    assert_close(found.p, rp.screen(features, y, covariates=X, model="binomial", firth=True).p, 1e-12)


def test_a_screen_counts_weights_and_trials_as_rows():
    x, successes, trials = np.arange(4.0), np.array([90, 100, 105, 120]), 200
    expected = rp.glm(x, successes, trials=trials).lr_test.p
    assert_close(rp.screen(x, successes, model="binomial", trials=trials).p[0], expected, 1e-7)
    weights = np.r_[successes, trials - successes]
    found = rp.screen(np.tile(x, 2), np.repeat([1, 0], 4), model="binomial", weights=weights)
    assert_close(found.p[0], expected, 1e-7)


def test_a_screen_names_the_outcome_at_fault():
    data = {"x": np.arange(6.0), "ill": [0, 1] * 3, "case": [1, 2] * 3}
    with pytest.raises(ValueError, match="in outcome 'case', y must lie between 0 and 1"):
        rp.screen("x", ["ill", "case"], model="binomial", data=data)
