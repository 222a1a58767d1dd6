"""Lasso and elastic-net paths of Fine and Gray's model."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from numpy.typing import NDArray

from raphson._core import path as core
from raphson._data.arguments import Arguments
from raphson._data.numeric import Floats
from raphson._data.plain import Label
from raphson._data.sample import Sample
from raphson._regression.path import TOL, Path, PathModel, read_folds, read_settings
from raphson.survival.competing.bands import describe_cause
from raphson.survival.competing.fine_gray_fit import FineGrayFit
from raphson.survival.competing.fine_gray_model import FineGrayModel, FineGrayRows, read_fine_gray
from raphson.survival.semiparametric.penalized import PenalizedHazards

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class FineGrayPathModel(PathModel[FineGrayRows]):
    """The weighted partial likelihood of one cause."""

    cause: Annotated[Any, Label]

    @property
    def title(self) -> str:
        return f"Fine-Gray regression of {describe_cause(self.cause)}"

    @property
    def regression(self) -> FineGrayModel:
        return FineGrayModel(self.cause, False)

    def loss(self) -> core.Loss:
        return core.fine_gray()

    def order(self, rows: FineGrayRows) -> NDArray[np.int32]:
        strata = rows.stratum_codes()
        return np.lexsort((rows.time, strata)).astype(np.int32)

    def ranking(self, rows: FineGrayRows) -> Sample:
        """A row with a competing event outlasts every case."""
        return rows.sample()._replace(y=np.where(rows.competing, rows.time.max(), rows.time))


@dataclass(frozen=True, eq=False, repr=False)
class PenalizedFineGrayFit(PenalizedHazards[FineGrayFit], kind="penalized_fine_gray"):
    """A Fine-Gray model with a lasso or elastic-net penalty, as `FineGrayPath.at` returns it.

    Its curves take the same arguments as a `FineGrayFit`'s, but have no intervals.
    """

    _model: FineGrayPathModel

    _NULL = FineGrayFit

    @property
    def cause(self) -> Any:
        """The label of the cause that it models."""
        return self._model.cause

    def incidence(self, X: Any, times: Any, **options: Any) -> Floats:
        """The probability of the cause by each time, as a (rows, times) array."""
        return self._null.incidence(None, times, **self._as_offset(X, **options))

    def time_lost(self, X: Any, horizon: Any, **options: Any) -> Floats:
        """Each row's expected time lost to the cause from 0 to `horizon`."""
        return self._null.time_lost(None, horizon, **self._as_offset(X, **options))

    def plot_incidence(self, X: Any, **options: Any) -> "Axes":
        """Draw the incidence of each new row."""
        return self._null.plot_incidence(None, **self._for_plot(X, **options))


@dataclass(frozen=True, eq=False, repr=False)
class FineGrayPath(Path[PenalizedFineGrayFit], kind="fine_gray_path"):
    """The penalised Fine-Gray fits along a grid, as `fine_gray_path` returns them."""

    _model: FineGrayPathModel
    _rows: FineGrayRows

    def _fit(self, coef: Floats, **fields: Any) -> PenalizedFineGrayFit:
        return PenalizedFineGrayFit._of(self._rows, self._x, coef, **fields)


def fine_gray_path(
    X: Any,
    time: Any,
    event: Any,
    *,
    cause: Any,
    censored: Any = 0,
    censoring_by: Any = None,
    data: Any = None,
    l1_ratio: float = 1.0,
    lambdas: Any = None,
    n_lambdas: int = 100,
    lambda_min_ratio: float | None = None,
    penalty_factor: Any = None,
    groups: Any = None,
    standardize: bool = True,
    cv: Any = None,
    measure: str = "deviance",
    seed: Any = 0,
    entry: Any = None,
    strata: Any = None,
    weights: Any = None,
    offset: Any = None,
    cluster: Any = None,
    missing: str = "raise",
    tol: float = TOL,
    threads: int | None = None,
    progress: bool = False,
    executor: Any = None,
) -> FineGrayPath:
    """Fit Fine and Gray's model with a lasso or elastic-net penalty, along a grid of its strength lambda.

    `event`, `cause`, `censored` and `censoring_by` are as for `fine_gray`, and the rest as for `cox_path`.
    Each fold estimates the censoring curve from its own rows.

    Returns
    -------
    FineGrayPath

    Warns
    -----
    ConvergenceWarning
        If some point is not a verified minimum. The path keeps them all, and its `message` says why.
    """
    arguments = Arguments(data)
    folds = read_folds(cv, seed, arguments)
    shared = {"entry": entry, "strata": strata, "weights": weights, "offset": offset, "cluster": cluster}
    shared |= {"data": arguments, "missing": missing, "threads": threads}
    regression, rows = read_fine_gray(X, time, event, cause, censored, censoring_by, None, **shared)
    regression.check(rows)
    penalty = l1_ratio, lambdas, n_lambdas, lambda_min_ratio, penalty_factor, groups, standardize, tol
    model, settings = FineGrayPathModel(regression.cause), read_settings(rows, *penalty)
    return FineGrayPath._of(model, rows, settings, folds, measure, threads, progress, executor)
