"""The lasso and the elastic net in an estimator."""

from collections.abc import Callable
from numbers import Real
from typing import Any, TypeVar

import numpy as np

from raphson._regression.path import Path, PenalizedFit
from raphson._regression.path.settings import read_lambdas

F = TypeVar("F", bound=PenalizedFit)
P = TypeVar("P", bound=Path[Any])


class Penalized:
    """With `alpha`, the estimator's fit is that point of a path."""

    # These also serve estimators that were stored without them.
    alpha: float | None = None
    l1_ratio: float | None = None
    penalty_factor: Any = None
    groups: Any = None
    standardize: bool = True

    @property
    def _is_penalized(self) -> bool:
        return any(
            value is not None for value in (self.alpha, self.l1_ratio, self.penalty_factor, self.groups)
        )

    def _path(self, call: Callable[..., P], X: Any, arguments: dict[str, Any]) -> P:
        """`arguments` are those of the fit without this penalty."""
        unused = ("ridge", "max_iter", "tol", "robust")
        shared = {name: value for name, value in arguments.items() if name not in unused}
        penalty = {name: getattr(self, name) for name in ("penalty_factor", "groups", "standardize")}
        ratio = 1.0 if self.l1_ratio is None else self.l1_ratio
        grid = self._grid(arguments)
        if any(map(bool, np.ravel(arguments["ridge"]))) or getattr(self, "firth", False):
            raise ValueError("alpha cannot go with ridge or firth. For a mixture with ridge, lower l1_ratio")
        return call(X, **shared, **penalty, **grid, l1_ratio=ratio)

    def _grid(self, arguments: dict[str, Any]) -> dict[str, Any]:
        if not isinstance(self.alpha, Real | None):
            raise TypeError(f"alpha must be one number, not {self.alpha!r:.80}")
        if self.alpha is None:
            raise ValueError(
                "l1_ratio, penalty_factor and groups shape a penalty whose strength is alpha. "
                f"Pass alpha= too, or let {type(self).__name__}CV choose it"
            )
        return {"lambdas": read_lambdas("alpha", self.alpha)}

    def _point(self, path: Path[F]) -> F:
        assert self.alpha is not None
        return path.at(self.alpha)
