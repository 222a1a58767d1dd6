"""Generalized linear models as estimators."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from raphson._data.messages import listing
from raphson._data.numeric import Floats
from raphson._extras import require
from raphson._regression.options import MAX_ITER, TOL
from raphson.generalized import GLMFit, glm
from raphson.generalized.families import DISTRIBUTIONS
from raphson.generalized.model import GLMModel
from raphson.generalized.path import PenalizedGLMFit, glm_path
from raphson.sklearn._base import ClassifierMixin, Estimator, RegressorMixin
from raphson.sklearn._penalized import Penalized


class GLMRegressor(Penalized, RegressorMixin, Estimator[GLMFit | PenalizedGLMFit]):
    """A generalized linear model as an estimator of the mean. Its `score` is the deviance explained.

    Parameters
    ----------
    family, link, ridge, missing, max_iter, tol, threads
        As for `raphson.glm`, but the default family is the Gaussian.
    alpha, l1_ratio, penalty_factor, groups, standardize, formula, variables, defaults, store_data
        As for `CoxRegressor`.

    Attributes
    ----------
    fit_ : GLMFit or PenalizedGLMFit
        The whole fit. If a family of counts is given fractions, such as rates, its errors are robust.
    n_iter_, n_features_in_, feature_names_in_
        As for `CoxRegressor`.
    """

    family: str
    link: str | None

    def __init__(
        self,
        family: str = "gaussian",
        *,
        link: str | None = None,
        ridge: Any = 0.0,
        alpha: float | None = None,
        l1_ratio: float | None = None,
        penalty_factor: Any = None,
        groups: Any = None,
        standardize: bool = True,
        formula: str | None = None,
        variables: Mapping[str, Any] | None = None,
        store_data: bool = False,
        missing: str = "raise",
        defaults: Any = None,
        max_iter: int = MAX_ITER,
        tol: float = TOL,
        threads: int | None = None,
    ) -> None:
        self._keep(locals())

    def fit(self, X: Any, y: Any, sample_weight: Any = None, *, cluster: Any = None) -> Self:
        """Fit the model to the responses `y`. The other arguments are as for `CoxRegressor.fit`."""
        y = _one_column(y).astype(np.float64)
        counts = GLMModel.read(self.family, self.link, False).distribution.counts
        robust = True if counts and (y % 1 > 0).any() else None
        return self._fit_rows(X, {"y": y, "weights": sample_weight, "cluster": cluster, "robust": robust})

    @property
    def intercept_(self) -> float:
        """The intercept, on the scale of the link."""
        return float(self._fitted().coef[0])

    def predict(self, X: Any) -> Floats:
        """The mean response."""
        return self._fitted().mean(self._named(X))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The fraction of these rows' deviance that the model explains. For the Gaussian it is R squared."""
        fit, y = self._fitted(), _one_column(y).astype(np.float64)
        means = self.predict(X), np.full(len(y), np.average(y, weights=sample_weight))
        with np.errstate(all="ignore"):
            deviances = (DISTRIBUTIONS[fit.family].deviance(y, mu, fit._shape) for mu in means)
            own, null = (np.average(deviance, weights=sample_weight) for deviance in deviances)
            return float(1 - own / null)

    def _fit(self, X: Any, arguments: dict[str, Any]) -> GLMFit | PenalizedGLMFit:
        if self._is_penalized:
            return self._point(
                self._path(partial(glm_path, family=self.family, link=self.link), X, arguments)
            )
        return glm(X, **arguments, family=self.family, link=self.link)


class GLMClassifier(Penalized, ClassifierMixin, Estimator[GLMFit | PenalizedGLMFit]):
    """Binomial regression as an estimator for two classes. Its `score` is the accuracy.

    Parameters
    ----------
    ridge, link, firth, missing, max_iter, tol, threads
        As for `raphson.glm`. `ridge` is ``1 / C`` of scikit-learn's `LogisticRegression`.
    alpha, l1_ratio, penalty_factor, groups, standardize, formula, variables, defaults, store_data
        As for `CoxRegressor`.

    Attributes
    ----------
    fit_ : GLMFit or PenalizedGLMFit
        The whole fit, in which the second class is a success.
    classes_ : ndarray
        The two labels, in order.
    n_iter_, n_features_in_, feature_names_in_
        As for `CoxRegressor`.
    """

    link: str
    firth: bool

    def __init__(
        self,
        ridge: Any = 0.0,
        *,
        link: str = "logit",
        firth: bool = False,
        alpha: float | None = None,
        l1_ratio: float | None = None,
        penalty_factor: Any = None,
        groups: Any = None,
        standardize: bool = True,
        formula: str | None = None,
        variables: Mapping[str, Any] | None = None,
        store_data: bool = False,
        missing: str = "raise",
        defaults: Any = None,
        max_iter: int = MAX_ITER,
        tol: float = TOL,
        threads: int | None = None,
    ) -> None:
        self._keep(locals())

    def fit(self, X: Any, y: Any, sample_weight: Any = None, *, cluster: Any = None) -> Self:
        """Fit the model to the labels `y`. The other arguments are as for `CoxRegressor.fit`."""
        y = _one_column(y)
        require("sklearn.utils.validation", "sklearn").assert_all_finite(y, input_name="y")
        require("sklearn.utils.multiclass", "sklearn").check_classification_targets(y)
        classes, codes = np.unique(y, return_inverse=True)
        if len(classes) != 2:
            raise ValueError(
                f"Only binary classification is supported. y has {len(classes)} class"
                f"{'es' * (len(classes) != 1)}: {listing(classes.tolist())}"
            )
        self._fit_rows(X, {"y": codes, "weights": sample_weight, "cluster": cluster})
        self.classes_ = classes
        return self

    @property
    def intercept_(self) -> float:
        """The intercept, on the scale of the link."""
        return float(self._fitted().coef[0])

    def decision_function(self, X: Any) -> Floats:
        """The linear predictor, less its value at even odds: positive where the second class is likelier."""
        fit = self._fitted()
        return np.asarray(fit.predict(self._named(X)) - (np.log(np.log(2)) if fit.link == "cloglog" else 0))

    def predict_proba(self, X: Any) -> Floats:
        """The probability of each of `classes_`, as a (rows, 2) array."""
        second = self._fitted().mean(self._named(X))
        return np.column_stack([1 - second, second])

    def predict(self, X: Any) -> NDArray[Any]:
        """The likelier class."""
        second = self.decision_function(X) > 0
        return np.asarray(self.classes_[second.astype(np.intp)])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _fit(self, X: Any, arguments: dict[str, Any]) -> GLMFit | PenalizedGLMFit:
        if self._is_penalized:
            return self._point(self._path(partial(glm_path, link=self.link), X, arguments))
        return glm(X, **arguments, link=self.link, firth=self.firth)


def _one_column(y: Any) -> NDArray[Any]:
    return np.asarray(require("sklearn.utils.validation", "sklearn").column_or_1d(y, warn=True))
