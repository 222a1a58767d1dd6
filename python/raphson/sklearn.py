"""scikit-learn estimators, for pipelines and model selection."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from raphson._data import read_times
from raphson._data.arguments import Arguments
from raphson._data.columns import is_pandas, to_array, to_column
from raphson._data.frames import to_frame, to_new_frame
from raphson._data.groups import object_array
from raphson._data.messages import listing
from raphson._data.numeric import Floats
from raphson._extras import require
from raphson._regression.estimate import read_only
from raphson._regression.fit import Fit
from raphson._regression.options import MAX_ITER, TOL
from raphson.generalized import GLMFit, glm
from raphson.generalized.model import GLMModel
from raphson.survival.curves import Hazards
from raphson.survival.outcome.events import event_numbers
from raphson.survival.parametric import AFTFit, aft
from raphson.survival.semiparametric import CoxFit, cox

if TYPE_CHECKING:
    BaseEstimator = object

    class ClassifierMixin: ...

    class RegressorMixin: ...
else:
    _base = require("sklearn.base", "sklearn")
    BaseEstimator, ClassifierMixin, RegressorMixin = (
        _base.BaseEstimator,
        _base.ClassifierMixin,
        _base.RegressorMixin,
    )

__all__ = ["AFTRegressor", "CoxRegressor", "GLMClassifier", "GLMRegressor", "PredictedCurve"]

F = TypeVar("F", bound=Fit[Any])

_ENTRY_NAMES = ("entry", "start")
_SHARED_OPTIONS = ("ridge", "missing", "max_iter", "tol", "threads")


class PredictedCurve:
    """One row's survival or cumulative hazard: a function of time, like scikit-survival's `StepFunction`.

    Attributes
    ----------
    x : ndarray
        The estimator's `unique_times_`.
    """

    def __init__(self, hazards: Hazards, row: int, kind: str, x: Floats) -> None:
        self._hazards, self._row, self._kind, self.x = hazards, row, kind, x

    @cached_property
    def y(self) -> Floats:
        """The curve's values at `x`."""
        return np.asarray(self(self.x))

    def __call__(self, times: Any) -> Any:
        """The curve's values, in the shape of `times`."""
        find = getattr(self._hazards[self._row : self._row + 1], self._kind)
        times = to_array(times, "times")
        return find(read_times(times.ravel())).reshape(times.shape)[()]


class _Estimator(ABC, BaseEstimator, Generic[F]):
    """What the estimators share."""

    formula: str | None
    variables: Mapping[str, Any] | None = None  # these two for estimators that were stored without them
    store_data: bool = False
    fit_: F

    def _fit_rows(self, X: Any, arguments: dict[str, Any], strata: Any = None) -> Self:
        """Given the outcome's `arguments`, the weights and the clusters."""
        X = _dense(X)
        frame = to_frame(X, "X")
        arguments |= {name: getattr(self, name) for name in _SHARED_OPTIONS}
        if self.formula is None and strata is None:
            self.fit_ = self._fit(X, arguments)
        elif frame is None:
            raise TypeError("formula and strata name columns, so X must be a data frame")
        else:
            grouping = [strata] if isinstance(strata, str) else strata or []
            terms = self.formula or [name for name in frame.names if name not in grouping]
            data = Arguments(frame, self.variables or {})
            self.fit_ = self._fit(
                terms, arguments | {"data": data} | ({"strata": strata} if grouping else {})
            )
        self.n_iter_ = self.fit_.n_iter
        self.n_features_in_ = int(np.prod(np.shape(X)[1:])) if frame is None else len(frame.names)
        for name in "feature_names_in_", "unique_times_":
            vars(self).pop(name, None)
        if frame is not None:
            self.feature_names_in_ = object_array(frame.names)
        return self

    @property
    def coef_(self) -> Floats:
        """The slopes, in the order of the columns of X, with zero for a column that has none.

        A category or a spline has several, and interactions come last: `coef_names_` says which is which.
        """
        fit = self._fitted()
        return np.append(np.nan_to_num(fit.coef[fit._slopes]), 0.0)[
            [position for _, position in self._layout()]
        ]

    @property
    def coef_names_(self) -> NDArray[np.object_]:
        """The name of each entry of `coef_`."""
        return object_array([name for name, _ in self._layout()])

    def _layout(self) -> list[tuple[str, int]]:
        """The name of each entry of `coef_`, and its position among the fit's slopes, or else -1."""
        design = self._fitted()._design
        own: dict[str, list[tuple[str, int]]] = {name: [] for name in getattr(self, "feature_names_in_", ())}
        shared: list[tuple[str, int]] = []
        for position, (name, sources) in enumerate(zip(design.names, design.sources, strict=True)):
            (own.get(min(sources), shared) if len(sources) == 1 else shared).append((name, position))
        return [entry for name, entries in own.items() for entry in entries or [(name, -1)]] + shared

    def _named(self, X: Any) -> Any:
        """New rows. An array has the columns of the X of `fit`, whatever the order of the model's."""
        X, names = _dense(X), getattr(self, "feature_names_in_", None)
        if names is None or to_new_frame(X, "X") is not None or is_pandas(X, "Series"):
            return X
        array = to_array(X, "X")
        array = array.reshape(-1, len(names)) if array.ndim < 2 and len(names) in (1, array.size) else array
        if array.shape[1:] != (len(names),):
            raise ValueError(
                f"X has the shape {array.shape}, but {type(self).__name__} is expecting {len(names)} "
                f"features as input: {listing(names, 12)}"
            )
        return dict(zip(names, array.T, strict=True))

    def __getstate__(self) -> dict[str, Any]:
        state = dict(cast(Mapping[str, Any], super().__getstate__()))
        if "fit_" in state:
            state["fit_"] = self.fit_ if self.store_data else self.fit_.without_data()
        return state

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()  # type: ignore[misc]
        tags.target_tags.required = tags.input_tags.sparse = tags.input_tags.categorical = True
        return tags

    @abstractmethod
    def _fit(self, X: Any, arguments: dict[str, Any]) -> F: ...

    def _fitted(self) -> F:
        require("sklearn.utils.validation", "sklearn").check_is_fitted(self, "fit_")
        return self.fit_


class _SurvivalRegressor(_Estimator[CoxFit | AFTFit]):
    """`y` is read by `_read_outcome`."""

    strata: Any

    def fit(self, X: Any, y: Any, sample_weight: Any = None, *, cluster: Any = None) -> Self:
        """Fit the model. The result, with its errors and checks, is then `fit_`.

        Parameters
        ----------
        X : array, sparse matrix or data frame
            The covariates. A frame's text and categories are encoded.
        y : structured array, data frame or array of two columns
            The event indicator and the time, as the class describes.
        sample_weight : array, optional
            Case weights.
        cluster : array, optional
            Labels of the rows that belong together, such as a subject's, for the errors of `fit_`.
        """
        arguments = _read_outcome(y) | {"weights": sample_weight, "cluster": cluster}
        return self._fit_rows(X, arguments, self.strata)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Harrell's concordance on these rows, which are given as for `fit` but must all be complete."""
        return self._fitted().concordance(self._named(X), **_read_outcome(y), weights=sample_weight).value

    @cached_property
    def unique_times_(self) -> Floats:
        """The distinct times of the training rows, in order."""
        rows = self._fitted()._require_rows()
        return np.unique(rows.time if rows.weights is None else rows.time[rows.weights > 0])

    def predict_survival_function(
        self, X: Any, times: Any = None, *, return_array: bool = False
    ) -> NDArray[Any]:
        """Each row's survival curve.

        Parameters
        ----------
        X : array or data frame
        times : array or bool, optional
            With these, the result is a (rows, times) array. Without them it holds a `PredictedCurve` for
            each row, as in scikit-survival; and as there, True or False in this place is `return_array`.
        return_array : bool
            Whether `times` defaults to `unique_times_`.
        """
        return self._curves(X, times, return_array, "survival")

    def predict_cumulative_hazard_function(
        self, X: Any, times: Any = None, *, return_array: bool = False
    ) -> NDArray[Any]:
        """Each row's cumulative hazard, in the forms of `predict_survival_function`."""
        return self._curves(X, times, return_array, "cumulative")

    def _curves(self, X: Any, times: Any, return_array: bool, kind: str) -> NDArray[Any]:
        hazards = self._fitted()._hazards(self._named(X), None, None)
        if isinstance(times, bool | np.bool_):
            times, return_array = None, bool(times)
        if times is not None:
            return np.asarray(getattr(hazards, kind)(read_times(times)))
        grid = read_only(self.unique_times_.view())
        if return_array:
            return np.asarray(getattr(hazards, kind)(grid))
        return object_array([PredictedCurve(hazards, row, kind, grid) for row in range(len(hazards))])

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | (
            {"unique_times_": self.unique_times_} if "fit_" in vars(self) else {}
        )


class CoxRegressor(_SurvivalRegressor):
    """Cox regression as an estimator. Its `score` is the concordance.

    `y` is scikit-survival's structured array, or any two columns of which one is the event indicator. A
    further field named "entry" or "start" gives entry times.

    Parameters
    ----------
    ridge, ties, firth, missing, max_iter, tol, threads
        As for `raphson.cox`.
    formula : str, optional
        The model, in the columns of a frame `X`. By default, all that are not `strata`.
    strata : str or list of str, optional
        Columns of a frame `X`.
    variables : dict, optional
        The values and functions that `formula` names. An estimator sees no other variables of its caller.
    store_data : bool
        Whether a pickle or a copy holds the training rows. Without them it still predicts and scores.

    Attributes
    ----------
    fit_ : CoxFit
        The whole fit, with its errors and checks.
    n_iter_, n_features_in_ : int
        The solver's steps, and the number of columns of `X`.
    feature_names_in_ : ndarray
        Their names, if `X` was a frame.
    """

    def __init__(
        self,
        ridge: Any = 0.0,
        *,
        ties: str = "efron",
        firth: bool = False,
        formula: str | None = None,
        strata: Any = None,
        variables: Mapping[str, Any] | None = None,
        store_data: bool = False,
        missing: str = "raise",
        max_iter: int = MAX_ITER,
        tol: float = TOL,
        threads: int | None = None,
    ) -> None:
        self.ridge = ridge
        self.ties = ties
        self.firth = firth
        self.formula = formula
        self.strata = strata
        self.variables = variables
        self.store_data = store_data
        self.missing = missing
        self.max_iter = max_iter
        self.tol = tol
        self.threads = threads

    def predict(self, X: Any) -> Floats:
        """The linear predictor: a risk score, which is higher for earlier events."""
        return self._fitted().predict(self._named(X))

    def _fit(self, X: Any, arguments: dict[str, Any]) -> CoxFit:
        return cox(X, **arguments, ties=self.ties, firth=self.firth)


class AFTRegressor(_SurvivalRegressor):
    """Accelerated failure time regression as an estimator. `y` and `score` are as for `CoxRegressor`.

    Parameters
    ----------
    dist, ridge, missing, max_iter, tol, threads
        As for `raphson.aft`.
    formula, strata, variables, store_data
        As for `CoxRegressor`.

    Attributes
    ----------
    fit_ : AFTFit
        The whole fit, with its errors and checks.
    n_iter_, n_features_in_, feature_names_in_
        As for `CoxRegressor`.
    """

    def __init__(
        self,
        dist: str = "weibull",
        *,
        ridge: Any = 0.0,
        formula: str | None = None,
        strata: Any = None,
        variables: Mapping[str, Any] | None = None,
        store_data: bool = False,
        missing: str = "raise",
        max_iter: int = MAX_ITER,
        tol: float = TOL,
        threads: int | None = None,
    ) -> None:
        self.dist = dist
        self.ridge = ridge
        self.formula = formula
        self.strata = strata
        self.variables = variables
        self.store_data = store_data
        self.missing = missing
        self.max_iter = max_iter
        self.tol = tol
        self.threads = threads

    @property
    def intercept_(self) -> float:
        """The intercept, on the scale of log time."""
        return float(self._fitted().coef[0])

    def predict(self, X: Any) -> Floats:
        """The median time."""
        return self._fitted().median(self._named(X))

    def _fit(self, X: Any, arguments: dict[str, Any]) -> AFTFit:
        return aft(X, **arguments, dist=self.dist)


class GLMRegressor(RegressorMixin, _Estimator[GLMFit]):
    """A generalized linear model as an estimator of the mean. Its `score` is the deviance explained.

    Parameters
    ----------
    family, link, ridge, missing, max_iter, tol, threads
        As for `raphson.glm`, but the default family is the Gaussian.
    formula, variables, store_data
        As for `CoxRegressor`.

    Attributes
    ----------
    fit_ : GLMFit
        The whole fit. If a family of counts is given fractions, such as rates, its errors are robust.
    n_iter_, n_features_in_, feature_names_in_
        As for `CoxRegressor`.
    """

    def __init__(
        self,
        family: str = "gaussian",
        *,
        link: str | None = None,
        ridge: Any = 0.0,
        formula: str | None = None,
        variables: Mapping[str, Any] | None = None,
        store_data: bool = False,
        missing: str = "raise",
        max_iter: int = MAX_ITER,
        tol: float = TOL,
        threads: int | None = None,
    ) -> None:
        self.family = family
        self.link = link
        self.ridge = ridge
        self.formula = formula
        self.variables = variables
        self.store_data = store_data
        self.missing = missing
        self.max_iter = max_iter
        self.tol = tol
        self.threads = threads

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
            deviances = (fit._model.distribution.deviance(y, mu, fit._shape) for mu in means)
            own, null = (np.average(deviance, weights=sample_weight) for deviance in deviances)
            return float(1 - own / null)

    def _fit(self, X: Any, arguments: dict[str, Any]) -> GLMFit:
        return glm(X, **arguments, family=self.family, link=self.link)


class GLMClassifier(ClassifierMixin, _Estimator[GLMFit]):
    """Binomial regression as an estimator for two classes. Its `score` is the accuracy.

    Parameters
    ----------
    ridge, link, firth, missing, max_iter, tol, threads
        As for `raphson.glm`. `ridge` is ``1 / C`` of scikit-learn's `LogisticRegression`.
    formula, variables, store_data
        As for `CoxRegressor`.

    Attributes
    ----------
    fit_ : GLMFit
        The whole fit, in which the second class is a success.
    classes_ : ndarray
        The two labels, in order.
    n_iter_, n_features_in_, feature_names_in_
        As for `CoxRegressor`.
    """

    def __init__(
        self,
        ridge: Any = 0.0,
        *,
        link: str = "logit",
        firth: bool = False,
        formula: str | None = None,
        variables: Mapping[str, Any] | None = None,
        store_data: bool = False,
        missing: str = "raise",
        max_iter: int = MAX_ITER,
        tol: float = TOL,
        threads: int | None = None,
    ) -> None:
        self.ridge = ridge
        self.link = link
        self.firth = firth
        self.formula = formula
        self.variables = variables
        self.store_data = store_data
        self.missing = missing
        self.max_iter = max_iter
        self.tol = tol
        self.threads = threads

    def fit(self, X: Any, y: Any, sample_weight: Any = None, *, cluster: Any = None) -> Self:
        """Fit the model to the labels `y`. The other arguments are as for `CoxRegressor.fit`."""
        y = _one_column(y)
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

    def _fit(self, X: Any, arguments: dict[str, Any]) -> GLMFit:
        return glm(X, **arguments, link=self.link, firth=self.firth)


def _one_column(y: Any) -> NDArray[Any]:
    return np.asarray(require("sklearn.utils.validation", "sklearn").column_or_1d(y, warn=True))


def _dense(X: Any) -> Any:
    """Encoders give sparse matrices by default."""
    return X.toarray() if hasattr(type(X), "toarray") else X


def _read_outcome(y: Any) -> dict[str, Any]:
    """`time`, `event` and any `entry`. The event is the boolean column, or else the only one of 0s and 1s."""
    if (frame := to_frame(y, "y")) is not None:
        columns = {name: frame[name] for name in frame.names}
    else:
        columns = dict(zip("ab", np.transpose(y), strict=True)) if np.shape(y)[1:] == (2,) else {}
    entry = next((columns.pop(name) for name in _ENTRY_NAMES if name in columns and len(columns) == 3), None)
    is_event = [np.asarray(column).dtype.kind == "b" for column in columns.values()]
    if sum(is_event) != 1:
        is_event = [_is_indicator(column, f"column {name!r} of y") for name, column in columns.items()]
    if len(columns) != 2 or sum(is_event) != 1:
        raise ValueError(
            "y must have two fields or columns: the event indicator (boolean, or the only one of 0s and 1s) "
            "and the time, as from sksurv.util.Surv.from_arrays or numpy.rec.fromarrays([event, time]). "
            "Codes for several causes are competing risks, and are no event indicator"
        )
    event, time = list(columns.values())[:: 1 if is_event[0] else -1]
    return {"time": time, "event": event, "entry": entry}


def _is_indicator(values: Any, name: str) -> bool:
    """Whether all the values that are not missing are 0 or 1."""
    numbers = event_numbers(to_column(values, name), name)
    return np.asarray(values).dtype.kind != "m" and bool(np.isin(numbers[~np.isnan(numbers)], (0, 1)).all())
