"""What all estimators share: reading X, the layout of `coef_`, and pickles."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from raphson._data.arguments import Arguments
from raphson._data.columns import is_pandas, to_array
from raphson._data.frames import to_frame, to_new_frame
from raphson._data.groups import object_array
from raphson._data.messages import listing
from raphson._data.numeric import Floats
from raphson._data.sparse import is_scipy_sparse
from raphson._extras import require
from raphson._regression.fit import Fit
from raphson._regression.path import PenalizedFit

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

F = TypeVar("F", bound=Fit[Any] | PenalizedFit)

_SHARED_OPTIONS = ("ridge", "missing", "max_iter", "tol", "threads")


class Estimator(ABC, BaseEstimator, Generic[F]):
    """What the estimators share."""

    formula: str | None
    variables: Mapping[str, Any] | None = None  # these three for estimators that were stored without them
    defaults: Any = None
    store_data: bool = False
    fit_: F

    def _keep(self, parameters: dict[str, Any]) -> None:
        """A constructor's `locals()`, as scikit-learn wants them: unchanged, and under their own names."""
        vars(self).update({name: value for name, value in parameters.items() if name != "self"})

    def _fit_rows(self, X: Any, arguments: dict[str, Any], strata: Any = None) -> Self:
        """Given the outcome's `arguments`, the weights and the clusters."""
        X, weights = self._read(X), arguments["weights"]
        frame = to_frame(X, "X")
        if weights is not None and not isinstance(weights, str):
            arguments["weights"] = weights if hasattr(weights, "__len__") else np.asarray(weights)
            if len(given := np.ravel(arguments["weights"])) and not any(weight != 0 for weight in given):
                raise ValueError("every sample_weight is zero, so there is nothing to fit")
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
        if self.defaults is not None:
            values = self.defaults
            if isinstance(self.fit_, PenalizedFit) and isinstance(values, str) and values == "typical":
                values = dict(zip(self.fit_._design.names, X.T, strict=True)) if frame is None else X
            self.fit_ = cast(F, self.fit_.with_defaults(values))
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
        X, names = self._read(X), getattr(self, "feature_names_in_", None)
        if _has_names(X):
            return X
        if X.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {X.shape[1]} features, but {type(self).__name__} is expecting {self.n_features_in_} "
                f"features as input{'' if names is None else f': {listing(names, 12)}'}"
            )
        return (
            X
            if names is None
            else dict(zip(names, (X.toarray() if is_scipy_sparse(X) else X).T, strict=True))
        )

    def _read(self, X: Any) -> Any:
        """X itself if it has names, and otherwise a matrix by scikit-learn's rules."""
        if _has_names(X):
            return X
        X = X if is_scipy_sparse(X) else to_array(X, "X")
        if np.ma.is_masked(X):
            X = X.astype(object if X.dtype.kind in "OSU" else np.float64).filled(np.nan)
        has_text = X.dtype == object and any(isinstance(cell, str) for cell in X.flat)
        check_array = require("sklearn.utils.validation", "sklearn").check_array
        try:
            return check_array(
                X, "csr", dtype=None if has_text else "numeric", ensure_all_finite=False, estimator=self
            )
        except ValueError as error:
            raise ValueError(f"X must be a matrix of covariates. {error}") from None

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


def _has_names(X: Any) -> bool:
    return to_new_frame(X, "X") is not None or is_pandas(X, "Series")
