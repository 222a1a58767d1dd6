"""Survival regressions as estimators."""

from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from raphson._data import read_times
from raphson._data.columns import to_array
from raphson._data.groups import object_array
from raphson._data.numeric import Floats
from raphson._regression.estimate import read_only
from raphson._regression.options import MAX_ITER, TOL
from raphson.sklearn._base import Estimator
from raphson.sklearn._outcome import read_outcome
from raphson.sklearn._penalized import Penalized
from raphson.survival.curves import Hazards
from raphson.survival.outcome import SurvivalRows
from raphson.survival.parametric import AFTFit, aft
from raphson.survival.semiparametric import CoxFit, cox
from raphson.survival.semiparametric.path import PenalizedCoxFit, cox_path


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


def _distinct_times(rows: SurvivalRows) -> Floats:
    return np.unique(rows.time[rows.present()])


class SurvivalRegressor(Estimator[CoxFit | PenalizedCoxFit | AFTFit]):
    """`y` is read by `read_outcome`."""

    strata: Any
    _times: Floats  # for a fit that has no rows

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
        arguments = read_outcome(y) | {"weights": sample_weight, "cluster": cluster}
        return self._fit_rows(X, arguments, self.strata)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Harrell's concordance on these rows, which are given as for `fit` but must all be complete."""
        return self._concordance(X, read_outcome(y) | {"weights": sample_weight})

    def _concordance(self, X: Any, arguments: dict[str, Any]) -> float:
        return self._fitted().concordance(self._named(X), **arguments).value

    @cached_property
    def unique_times_(self) -> Floats:
        """The distinct times of the training rows, in order."""
        fit = self._fitted()
        return self._times if isinstance(fit, PenalizedCoxFit) else _distinct_times(fit._require_rows())

    def predict_survival_function(
        self, X: Any, times: Any = None, *, return_array: bool = False
    ) -> NDArray[Any]:
        """Each row's survival curve.

        Parameters
        ----------
        X : array or data frame
        times : array or bool, optional
            With these, the result is a (rows, times) array. Without them it holds a `PredictedCurve` for
            each row, as in scikit-survival; and as in that package, True or False in this position means
            `return_array`.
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


class CoxRegressor(Penalized, SurvivalRegressor):
    """Cox regression as an estimator. Its `score` is the concordance.

    `y` is scikit-survival's structured array, or any two columns of which one is the event indicator. A
    further field named "entry" or "start" gives entry times.

    Parameters
    ----------
    ridge, ties, firth, missing, max_iter, tol, threads
        As for `raphson.cox`.
    alpha : float, optional
        The strength of a lasso or elastic-net penalty, which is the lambda of `raphson.cox_path`.
    l1_ratio, penalty_factor, groups, standardize
        The form of that penalty, as in `raphson.cox_path`. By default it is the lasso, on standardised
        columns.
    formula : str, optional
        The model, in the columns of a frame `X`. By default, all that are not `strata`.
    strata : str or list of str, optional
        Columns of a frame `X`.
    variables : dict, optional
        The values and functions that `formula` names. An estimator sees no other variables of its caller.
    defaults : "typical" or dict, optional
        What stands in for missing values and unseen levels in new rows, as for a fit's `with_defaults`.
        Without it they are errors.
    store_data : bool
        Whether a pickle or a copy holds the training rows. Without them it still predicts and scores.

    Attributes
    ----------
    fit_ : CoxFit or PenalizedCoxFit
        The whole fit, which without `alpha` has errors and checks.
    n_iter_, n_features_in_ : int
        The solver's steps, and the number of columns of `X`.
    feature_names_in_ : ndarray
        Their names, if `X` was a frame.
    """

    ties: str
    firth: bool

    def __init__(
        self,
        ridge: Any = 0.0,
        *,
        ties: str = "efron",
        firth: bool = False,
        alpha: float | None = None,
        l1_ratio: float | None = None,
        penalty_factor: Any = None,
        groups: Any = None,
        standardize: bool = True,
        formula: str | None = None,
        strata: Any = None,
        variables: Mapping[str, Any] | None = None,
        store_data: bool = False,
        missing: str = "raise",
        defaults: Any = None,
        max_iter: int = MAX_ITER,
        tol: float = TOL,
        threads: int | None = None,
    ) -> None:
        self._keep(locals())

    def predict(self, X: Any) -> Floats:
        """The linear predictor: a risk score, which is higher for earlier events."""
        return self._fitted().predict(self._named(X))

    def _fit(self, X: Any, arguments: dict[str, Any]) -> CoxFit | PenalizedCoxFit:
        if not self._is_penalized:
            return cox(X, **arguments, ties=self.ties, firth=self.firth)
        path = self._path(partial(cox_path, ties=self.ties), X, arguments)
        self._times = _distinct_times(path._rows)
        return self._point(path)


class AFTRegressor(SurvivalRegressor):
    """Accelerated failure time regression as an estimator. `y` and `score` are as for `CoxRegressor`.

    Parameters
    ----------
    dist, ridge, missing, max_iter, tol, threads
        As for `raphson.aft`.
    formula, strata, variables, defaults, store_data
        As for `CoxRegressor`.

    Attributes
    ----------
    fit_ : AFTFit
        The whole fit, with its errors and checks.
    n_iter_, n_features_in_, feature_names_in_
        As for `CoxRegressor`.
    """

    dist: str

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
        defaults: Any = None,
        max_iter: int = MAX_ITER,
        tol: float = TOL,
        threads: int | None = None,
    ) -> None:
        self._keep(locals())

    @property
    def intercept_(self) -> float:
        """The intercept, on the scale of log time."""
        return float(self._fitted().coef[0])

    def predict(self, X: Any) -> Floats:
        """The median time."""
        return self._fitted().median(self._named(X))

    def _fit(self, X: Any, arguments: dict[str, Any]) -> AFTFit:
        return aft(X, **arguments, dist=self.dist)
