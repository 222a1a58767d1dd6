"""scikit-learn's own checks of estimators."""

import numpy as np
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

from raphson.sklearn import (
    AFTRegressor,
    CoxRegressor,
    CoxRegressorCV,
    GLMClassifier,
    GLMClassifierCV,
    GLMRegressor,
    GLMRegressorCV,
)


def follow_up(y):
    """The checks make one number for each row, which becomes a time. Those of 3 are censored."""
    if y is None:
        return None
    numbers = np.asarray(y).real.astype(float).ravel()
    return np.rec.fromarrays([numbers != 3, 1 + numbers**2], names=["event", "time"])


class Timed:
    def fit(self, X, y, sample_weight=None):
        return super().fit(X, follow_up(y), sample_weight)

    def score(self, X, y, sample_weight=None):
        return super().score(X, follow_up(y), sample_weight)


class TimedCox(Timed, CoxRegressor):
    pass


class TimedCoxCV(Timed, CoxRegressorCV):
    pass


class TimedAFT(Timed, AFTRegressor):
    pass


# Some checks have more columns than rows, which takes a penalty, and times that the columns give exactly,
# which leave no scale to estimate. Under Efron's ties a weight is not a repeated row.
ESTIMATORS = [
    GLMRegressor(),
    GLMClassifier(),
    TimedCox(1.0, ties="breslow"),
    TimedAFT("exponential", ridge=1.0),
    TimedCox(alpha=0.05, l1_ratio=0.5, ties="breslow"),
    GLMRegressor(alpha=0.01, l1_ratio=0.5),
    GLMClassifierCV(0.5, alphas=[0.05, 0.01], cv=2),
    GLMRegressorCV(l1_ratio=0.5, alphas=[0.05, 0.01], cv=2),
    TimedCoxCV(0.5, alphas=[0.1, 0.05], cv=2, ties="breslow"),
]


@pytest.mark.filterwarnings("ignore::raphson.ConvergenceWarning", "ignore::raphson.CollinearityWarning")
@parametrize_with_checks(ESTIMATORS)
def test_check(estimator, check):
    check(estimator)
