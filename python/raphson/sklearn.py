"""scikit-learn estimators, for pipelines and model selection."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from raphson._extras import require
from raphson.survival.curves import Hazards
from raphson.survival.data import read_times
from raphson.survival.data.columns import to_array, to_column
from raphson.survival.data.frames import to_frame
from raphson.survival.data.groups import object_array
from raphson.survival.data.numeric import Floats, to_numbers
from raphson.survival.estimate import read_only
from raphson.survival.options import MAX_ITER, TOL
from raphson.survival.parametric import AFTFit, aft
from raphson.survival.semiparametric import CoxFit, cox

if TYPE_CHECKING:
    BaseEstimator = object
else:
    BaseEstimator = require("sklearn.base", "sklearn").BaseEstimator

__all__ = ["AFTRegressor", "CoxRegressor", "PredictedCurve"]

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


class _Regressor(BaseEstimator):
    """What the estimators share. `y` is read by `_read_outcome`."""

    formula: str | None
    strata: Any
    fit_: CoxFit | AFTFit

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Fit the model. The result, with its errors and checks, is then `fit_`.

        Parameters
        ----------
        X : array, sparse matrix or data frame
            The covariates. A frame's text and categories are encoded.
        y : structured array, data frame or array of two columns
            The event indicator and the time, as the class describes.
        sample_weight : array, optional
            Case weights.
        """
        X = _dense(X)
        frame = to_frame(X, "X")
        arguments = _read_outcome(y) | {name: getattr(self, name) for name in _SHARED_OPTIONS}
        arguments["weights"] = sample_weight
        if self.formula is None and self.strata is None:
            self.fit_ = self._fit(X, arguments)
        elif frame is None:
            raise TypeError("formula and strata name columns, so X must be a data frame")
        else:
            grouping = [self.strata] if isinstance(self.strata, str) else self.strata or []
            terms = self.formula or [name for name in frame.names if name not in grouping]
            self.fit_ = self._fit(terms, arguments | {"data": X, "strata": self.strata})
        self.n_iter_ = self.fit_.n_iter
        self.n_features_in_ = int(np.prod(np.shape(X)[1:])) if frame is None else len(frame.names)
        vars(self).pop("feature_names_in_", None)
        if frame is not None:
            self.feature_names_in_ = object_array(frame.names)
        return self

    @property
    def coef_(self) -> Floats:
        """A coefficient for each column of the model; zero for one that was left out."""
        fit = self._fitted()
        return np.nan_to_num(fit.coef[fit._slopes()])

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Harrell's concordance on these rows, which are given as for `fit` but must all be complete."""
        return self._fitted().concordance(_dense(X), **_read_outcome(y), weights=sample_weight).value

    @property
    def unique_times_(self) -> Floats:
        """The distinct times of the training rows, in order."""
        rows = self._fitted()._data()
        return np.unique(rows.time if rows.weights is None else rows.time[rows.weights > 0])

    def predict_survival_function(
        self, X: Any, times: Any = None, *, return_array: bool = False
    ) -> NDArray[Any]:
        """Each row's survival curve.

        Parameters
        ----------
        X : array or data frame
        times : array, optional
            With these, the result is a (rows, times) array. Without them it holds a `PredictedCurve` for
            each row, as in scikit-survival.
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
        hazards = self._fitted()._hazards(_dense(X), None, None)
        if times is not None:
            return np.asarray(getattr(hazards, kind)(read_times(times)))
        grid = read_only(self.unique_times_)
        if return_array:
            return np.asarray(getattr(hazards, kind)(grid))
        return object_array([PredictedCurve(hazards, row, kind, grid) for row in range(len(hazards))])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()  # type: ignore[misc]
        tags.target_tags.required = tags.input_tags.sparse = tags.input_tags.categorical = True
        return tags

    def _fit(self, X: Any, arguments: dict[str, Any]) -> CoxFit | AFTFit:
        raise NotImplementedError

    def _fitted(self) -> CoxFit | AFTFit:
        require("sklearn.utils.validation", "sklearn").check_is_fitted(self, "fit_")
        return self.fit_


class CoxRegressor(_Regressor):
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
        self.missing = missing
        self.max_iter = max_iter
        self.tol = tol
        self.threads = threads

    def predict(self, X: Any) -> Floats:
        """The linear predictor: a risk score, which is higher for earlier events."""
        return self._fitted().predict(_dense(X))

    def _fit(self, X: Any, arguments: dict[str, Any]) -> CoxFit:
        return cox(X, **arguments, ties=self.ties, firth=self.firth)


class AFTRegressor(_Regressor):
    """Accelerated failure time regression as an estimator. `y` and `score` are as for `CoxRegressor`.

    Parameters
    ----------
    dist, ridge, missing, max_iter, tol, threads
        As for `raphson.aft`.
    formula, strata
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
        missing: str = "raise",
        max_iter: int = MAX_ITER,
        tol: float = TOL,
        threads: int | None = None,
    ) -> None:
        self.dist = dist
        self.ridge = ridge
        self.formula = formula
        self.strata = strata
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
        return self._fitted().median(_dense(X))

    def _fit(self, X: Any, arguments: dict[str, Any]) -> AFTFit:
        return aft(X, **arguments, dist=self.dist)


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
            "and the time, as from sksurv.util.Surv.from_arrays or numpy.rec.fromarrays([event, time])"
        )
    event, time = list(columns.values())[:: 1 if is_event[0] else -1]
    return {"time": time, "event": event, "entry": entry}


def _is_indicator(values: Any, name: str) -> bool:
    """Whether all the values that are not missing are 0 or 1."""
    numbers = to_numbers(to_column(values, name), name)
    return np.asarray(values).dtype.kind != "m" and bool(np.isin(numbers[~np.isnan(numbers)], (0, 1)).all())
