"""The estimators for generalized linear models agree with scikit-learn's own."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import base, linear_model
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from raphson.sklearn import GLMClassifier, GLMRegressor
from reference import assert_close
from reference.areas.glm import simulate

EXACT = {"solver": "newton-cholesky", "tol": 1e-13}
WEIGHTS = np.random.default_rng(0).uniform(0.5, 2, 90)
MEAN_PENALTY = 2 / WEIGHTS.sum()


@pytest.mark.parametrize(
    ("family", "link", "peer"),
    [
        ("gaussian", "identity", linear_model.Ridge(2.0)),
        ("poisson", "log", linear_model.PoissonRegressor(alpha=MEAN_PENALTY, **EXACT)),
        ("gamma", "log", linear_model.GammaRegressor(alpha=MEAN_PENALTY, **EXACT)),
    ],
)
def test_regressors(family, link, peer):
    case = simulate(family, link)
    rows = case["X"], case["y"] / 3, WEIGHTS
    ours, peer = GLMRegressor(family, link=link, ridge=2.0).fit(*rows), peer.fit(*rows)
    ours = pickle.loads(pickle.dumps(ours))
    assert base.is_regressor(ours)
    assert_close(np.r_[ours.intercept_, ours.coef_], np.r_[peer.intercept_, peer.coef_], 1e-7)
    assert_close(ours.predict(case["X"]), peer.predict(case["X"]), 1e-7)
    assert_close(ours.score(*rows), peer.score(*rows), 1e-7)


def test_classifier():
    case = simulate("binomial", "logit")
    X, y = case["X"], np.where(case["y"] == 1, "well", "ill")
    ours, peer = GLMClassifier(2.0).fit(X, y), linear_model.LogisticRegression(C=0.5, **EXACT).fit(X, y)
    assert base.is_classifier(ours)
    assert_close(ours.predict_proba(X), peer.predict_proba(X), 1e-7)
    assert_close(ours.decision_function(X), peer.decision_function(X), 1e-6)
    assert np.array_equal(ours.predict(X), peer.predict(X))
    assert ours.score(X, y) == peer.score(X, y)
    skewed = GLMClassifier(link="cloglog").fit(X, y)
    assert np.array_equal(skewed.predict(X) == "well", skewed.predict_proba(X)[:, 1] > 0.5)
    with pytest.raises(ValueError, match="3 classes"):
        ours.fit(X, np.arange(90) % 3)


def test_formulas_and_model_selection():
    case = simulate("binomial", "logit")
    frame = pd.DataFrame({"arm": np.resize(list("abc"), 90), "dose": case["X"][:, 0]})
    fitted = GLMClassifier(formula="dose + arm").fit(frame, case["y"])
    assert fitted.coef_names_.tolist() == ["arm[T.b]", "arm[T.c]", "dose"]
    pipeline = make_pipeline(StandardScaler(), GLMClassifier())
    search = GridSearchCV(pipeline, {"glmclassifier__ridge": [1.0, 1e9]}, scoring="neg_log_loss")
    assert np.isfinite(search.fit(case["X"], case["y"]).cv_results_["mean_test_score"]).all()
