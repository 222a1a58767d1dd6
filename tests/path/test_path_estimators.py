"""The lasso in scikit-learn's estimators."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import ElasticNet, LassoCV
from sklearn.model_selection import KFold, ShuffleSplit

import raphson as rp
from path_by_definition import simulate
from raphson.sklearn import (
    CoxRegressor,
    CoxRegressorCV,
    GLMClassifier,
    GLMClassifierCV,
    GLMRegressor,
    GLMRegressorCV,
    Scorer,
)

X, COX, ETA = simulate(90, 12)
OUTCOME = np.rec.fromarrays([COX["event"], COX["time"]], names=["event", "time"])
NOISY = ETA + np.random.default_rng(0).normal(size=90)


def test_least_squares_is_scikit_learns():
    wanted = ElasticNet(alpha=0.1, l1_ratio=0.3, tol=1e-12).fit(X, NOISY)
    found = GLMRegressor(alpha=0.1, l1_ratio=0.3, standardize=False).fit(X, NOISY)
    np.testing.assert_allclose(found.coef_, wanted.coef_, atol=1e-5)
    np.testing.assert_allclose(found.score(X, NOISY), wanted.score(X, NOISY), atol=1e-5)
    wanted = LassoCV(cv=KFold(3), tol=1e-12).fit(X, NOISY)
    found = GLMRegressorCV(alphas=wanted.alphas_, cv=KFold(3), standardize=False).fit(X, NOISY)
    np.testing.assert_allclose(found.cv_mean_, wanted.mse_path_.mean(axis=1), rtol=1e-4)
    assert found.alpha_ == wanted.alpha_


def test_cox_is_the_path_and_pickles_without_rows():
    fit = rp.cox_path(X, **COX, l1_ratio=0.5, cv=3).at("1se")
    chosen = CoxRegressorCV(0.5, cv=3, rule="1se").fit(X, OUTCOME)
    assert chosen.alpha_ == fit.lambda_
    for model in chosen, CoxRegressor(alpha=fit.lambda_, l1_ratio=0.5).fit(X, OUTCOME):
        copy = pickle.loads(pickle.dumps(model))
        assert not hasattr(copy, "path_")
        np.testing.assert_allclose(copy.coef_, fit.coef, atol=1e-4)
        np.testing.assert_allclose(
            copy.predict_survival_function(X, [0.5]), fit.survival(X, [0.5]), atol=1e-4
        )
        np.testing.assert_array_equal(copy.predict_survival_function(X)[0].x, np.sort(COX["time"]))
        assert copy.score(X, OUTCOME) == pytest.approx(fit.concordance(X, **COX).value, abs=1e-3)
        assert 0.5 < Scorer("concordance", method="uno")(copy, X, OUTCOME) < 1


def test_classes_formulas_and_defaults():
    frame = pd.DataFrame(X[:, :3], columns=list("abc")).assign(site=np.resize(list("xyzx"), 90))
    labels, settings = (
        np.where(NOISY > 0, "yes", "no"),
        {"formula": "a + b + site", "groups": "terms", "defaults": "typical"},
    )
    model = GLMClassifierCV(cv=3, **settings).fit(frame, labels)
    assert model.score(frame, labels) > 0.7
    same = GLMClassifier(alpha=model.alpha_, **settings).fit(frame, labels)
    np.testing.assert_allclose(
        same.predict_proba(frame.assign(site="new")), model.predict_proba(frame.assign(site="x")), atol=1e-4
    )


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (CoxRegressor(l1_ratio=0.5), "CoxRegressorCV"),
        (CoxRegressor(ridge=1, alpha=0.1), "ridge"),
        (CoxRegressor(alpha=-1), "alpha"),
        (CoxRegressorCV(cv=ShuffleSplit(3)), "each row once"),
        (CoxRegressorCV(rule="best"), "rule"),
    ],
)
def test_bad_settings(model, words):
    with pytest.raises(ValueError, match=words):
        model.fit(X, OUTCOME)
