"""A path: the fits along a grid of penalties, and their cross-validation."""

import warnings
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import TYPE_CHECKING, Annotated, Any, Generic, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import choose, read_integer
from raphson._core import path as core
from raphson._data import Design, Grouping, Rows
from raphson._data.design import array_design
from raphson._data.groups import Codes
from raphson._data.messages import listing
from raphson._data.numeric import Floats
from raphson._outcome import ConvergenceWarning, Outcome
from raphson._plots.path import plot_coefficients, plot_cross_validation
from raphson._regression.cached import Cached
from raphson._regression.estimate import read_only
from raphson._regression.options import DEFAULTS, MOST_COLUMNS
from raphson._regression.path.columns import Columns
from raphson._regression.path.cross_validation import MEASURES, CrossValidation, cross_validate, separated
from raphson._regression.path.fit import PenalizedFit, describe_penalty
from raphson._regression.path.folds import Dealer
from raphson._regression.path.model import PathModel
from raphson._regression.path.settings import Settings, read_lambdas
from raphson._result import Result
from raphson._state import Array, Count, Sizes, array, expect, restore, rising, whole
from raphson._summary import Summary, Table
from raphson._threads import thread_count

if TYPE_CHECKING:
    from matplotlib.axes import Axes

F = TypeVar("F", bound=PenalizedFit)
_ByPoint = Annotated[Floats, Array("points")]
_SHOWN = 12  # lambdas in a summary, besides the chosen ones


class Points(NamedTuple):
    """Point k has the coefficients ``values[starts[k] : starts[k + 1]]``, at those `columns`."""

    lambdas: _ByPoint
    intercept: _ByPoint
    deviance: _ByPoint
    residuals: _ByPoint
    starts: Annotated[NDArray[np.int64], Array(None, dtype=np.int64)]
    columns: Annotated[NDArray[np.int32], Array("nonzeros", dtype=np.int32)]
    values: Annotated[Floats, Array("nonzeros")]
    null_deviance: float
    evaluations: Count

    @classmethod
    def solve(
        cls, model: PathModel[Any], rows: Rows, x: Columns, settings: Settings, threads: int | None
    ) -> Self:
        """The path of all the rows."""
        threads = thread_count(threads, 2 * x.size)
        found: Any = core.solve(model.loss(), x, model.sample(rows).take(x.order), settings, threads)
        return cls(*(found[name] for name in cls._fields))

    def coefficients(self, places: Any, width: int) -> Floats:
        """A row for each point, with each value at its place."""
        coef = np.zeros((len(self.lambdas), width))
        coef[np.repeat(np.arange(len(coef)), np.diff(self.starts)), places] = self.values
        return coef

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        expect(
            self._asdict(),
            starts=rising(len(self.lambdas) + 1, len(self.values), np.int64),
            columns=array(None, dtype=np.int32, within=(0, sizes["columns"] - 1)),
        )


class Verdict(NamedTuple):
    """Whether the coefficients without a penalty have estimates, and if not, why."""

    outcome: Annotated[int, whole(len(Outcome))] = 0
    message: str = ""

    @classmethod
    def of(
        cls, model: PathModel[Any], rows: Rows, x: Columns, names: tuple[str, ...], free: Any
    ) -> "Verdict":
        """The gradient vanishes along an asymptote too, so this fits the `free` columns alone."""
        free, regression = np.flatnonzero(free), model.regression
        if len(free) > min(len(rows), MOST_COLUMNS):
            return cls(Outcome.TOO_FEW_EVENTS.value, "There are too many columns without a penalty.")
        own = tuple(names[j] for j in free)
        estimate = regression.fit(x.alone(rows, free), DEFAULTS, False, None)[1]
        if estimate.outcome not in (Outcome.NO_EVENTS, Outcome.INFINITE_ESTIMATE, Outcome.TOO_FEW_EVENTS):
            return cls()
        if estimate.outcome != Outcome.INFINITE_ESTIMATE:
            return cls(estimate.outcome, regression.explain(estimate, own, None))
        infinite = [regression.parameter_names(own, None)[j] for j in estimate.infinite]
        return cls(
            estimate.outcome,
            f"The estimate for {listing(infinite, 20)} has no penalty, and runs to infinity (separation). "
            "Look for a category with only one outcome, or give it a penalty.",
        )


@dataclass(frozen=True, eq=False, repr=False)
class Path(Result, Generic[F]):
    """The fits along a falling grid of penalties. It keeps a copy of its rows, to fit any other penalty."""

    _model: PathModel[Any]
    _design: Design
    _grouping: Grouping
    _x: Columns
    _rows: Rows  # without columns
    _settings: Settings
    _points: Points
    _verdict: Verdict
    _validation: CrossValidation | None

    @classmethod
    def _of(
        cls,
        model: PathModel[Any],
        rows: Rows,
        settings: Settings,
        deal: Dealer | None,
        measure: str,
        threads: int | None,
        progress: bool,
        executor: Any,
    ) -> Self:
        """Fit it. To be called by the public function, whose caller any warning then names."""
        measure = MEASURES[choose("measure", measure, MEASURES)]
        if not rows.counts().rows:
            raise ValueError("every row has weight zero, so there is nothing to fit")
        folds = None if deal is None else deal(rows, model.balanced(rows))
        design, x = rows.design, Columns.of(rows.x, model.order(rows), threads)
        rows = replace(rows, x=np.empty((len(rows), 0)), design=array_design(0))
        verdict = Verdict.of(model, rows, x, design.names, settings.column_factors == 0)
        points, validation = Points.solve(model, rows, x, settings, threads), None
        if folds is not None:
            batch = {"threads": threads, "progress": progress, "executor": executor}
            held = {} if verdict.outcome else separated(model, rows, x, settings, folds)
            grid = settings.at(points.lambdas)
            validation = cross_validate(model, rows, x, grid, folds, held, measure, **batch)
        path = cls(model, design, rows.grouping, x, rows, settings, points, verdict, validation)
        if not path.success:
            warnings.warn(path.message, ConvergenceWarning, stacklevel=3)
        return path

    @abstractmethod
    def _fit(self, coef: Floats, **fields: Any) -> F:
        """The fit with these slopes, given the fields of a `PenalizedFit`."""

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each column."""
        return self._design.names

    @property
    def l1_ratio(self) -> float:
        """The lasso's part of the penalty."""
        return self._settings.l1_ratio

    @property
    def lambdas(self) -> Floats:
        """The penalties, from the largest."""
        return read_only(self._points.lambdas.view())

    @property
    def coef(self) -> Floats:
        """The coefficients as a (lambdas, columns) array, in the columns' own units."""
        return self._coef

    @property
    def n_nonzero(self) -> NDArray[np.int64]:
        """The number of columns in the model at each lambda."""
        return np.diff(self._points.starts)

    @property
    def deviance(self) -> Floats:
        """The deviance of the fitted rows at each lambda."""
        return read_only(self._points.deviance.view())

    @property
    def null_deviance(self) -> float:
        """The deviance without the columns of X."""
        return self._points.null_deviance

    @property
    def deviance_ratio(self) -> Floats:
        """The part of `null_deviance` that each fit explains."""
        null = self.null_deviance
        return np.maximum(1 - self.deviance / null, 0) if null > 0 else np.zeros(len(self.lambdas))

    @property
    def residuals(self) -> Floats:
        """At each lambda, the largest violation of the optimality conditions on any column, over lambda."""
        return read_only(self._points.residuals.view())

    @property
    def cv_mean(self) -> Floats | None:
        """The cross-validated deviance per unit of weight, or the concordance. It is None without `cv`."""
        return None if self._validation is None else self._validation.mean_and_se()[0]

    @property
    def cv_se(self) -> Floats | None:
        """The standard error of `cv_mean`, from the spread of the folds."""
        return None if self._validation is None else self._validation.mean_and_se()[1]

    @property
    def lambda_min(self) -> float | None:
        """The lambda with the best `cv_mean`."""
        return None if self._validation is None else float(self.lambdas[self._validation.choices()[0]])

    @property
    def lambda_1se(self) -> float | None:
        """The largest lambda whose `cv_mean` is within one standard error of the best."""
        return None if self._validation is None else float(self.lambdas[self._validation.choices()[1]])

    @property
    def folds(self) -> Codes | None:
        """The fold of each of the caller's rows, from 0. It is -1 for a row that was not used."""
        if self._validation is None:
            return None
        folds = np.full(len(self._rows) + self._rows.n_dropped, -1, np.int32)
        folds[... if self._rows.kept is None else self._rows.kept] = self._validation.codes
        return folds

    @property
    def outcome(self) -> Outcome:
        """How the path ended."""
        return Outcome(self._ending.outcome)

    @property
    def success(self) -> bool:
        """Whether every point, and that of every fold, is a verified minimum."""
        return self._ending.outcome == Outcome.CONVERGED

    @property
    def message(self) -> str:
        """What happened, and what to try."""
        return self._ending.message

    def at(self, lambda_: float | str) -> F:
        """The fit at a penalty, or at "min" or "1se". A penalty off the grid is solved, not interpolated."""
        points = self._points
        if isinstance(lambda_, str):
            choice = choose("lambda_", lambda_, ("min", "1se"))
            k = self._require_validation().choices()[choice]
        elif not isinstance(lambda_, Real):
            raise TypeError(f'lambda_ must be a number, "min" or "1se", not {lambda_!r:.80}')
        elif (same := points.lambdas == (wanted := read_lambdas("lambda_", lambda_))).any():
            k = int(same.argmax())
        else:
            points, k = Points.solve(self._model, self._rows, self._x, self._settings.at(wanted), None), 0
        cells = slice(*points.starts[k : k + 2])
        coef = np.zeros(len(self.names))
        coef[points.columns[cells]] = points.values[cells]
        outcome, message = self._judge(points.lambdas[k : k + 1], points.residuals[k : k + 1])
        if outcome and points is not self._points:
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        return self._fit(
            coef,
            _model=self._model,
            _design=self._design,
            _grouping=self._grouping,
            _columns=np.flatnonzero(coef).astype(np.int32),
            _values=coef[coef != 0],
            _intercept=float(points.intercept[k]),
            _outcome=outcome,
            lambda_=float(points.lambdas[k]),
            l1_ratio=self.l1_ratio,
            deviance=float(points.deviance[k]),
            residual=float(points.residuals[k]),
            n_iter=points.evaluations,
            message=message,
        )

    def predict(self, X: Any, *, offset: Any = None) -> Floats:
        """The linear predictors of new rows, as a (rows, lambdas) array."""
        x, (used, coef) = self._design.compact(X), self._used()
        step = 2**20 // max(len(used), 1) + 1
        eta = np.concatenate(
            [x[first : first + step, used] @ coef.T for first in range(0, max(len(x), 1), step)]
        )
        offsets = self._grouping.offsets(X, len(x), offset)
        return np.asarray(eta + self._points.intercept + (0 if offsets is None else offsets[:, None]))

    def summary(self) -> Summary:
        """Some of the lambdas, with the size and the fit of their models. `to_pandas` has them all."""
        table, count = self._table(), len(self.lambdas)
        chosen = () if self._validation is None else self._validation.choices()
        shown = np.unique([*np.linspace(0, count - 1, _SHOWN).round(), *chosen]).astype(int)
        marks = {
            k: " ".join(n for n, own in zip(("min", "1se"), chosen, strict=False) if own == k) for k in shown
        }
        columns = {name: np.asarray(values)[shown] for name, values in table.columns.items()}
        folds = "" if self._validation is None else f", {len(self._validation.weights)} folds"
        return Summary(
            f"{self._model.title}, {describe_penalty(self.l1_ratio)} path: "
            f"{self._model.describe(self._rows)}, {len(self.names):,} columns{folds}",
            Table([f"{k} {marks[k]}".rstrip() for k in shown], columns, formats=table.formats),
            self.message,
        )

    def plot(self, *, labels: int = 10, ax: "Axes | None" = None) -> "Axes":
        """Draw each coefficient against lambda, with any `lambda_min` and `lambda_1se`.

        Parameters
        ----------
        labels : int
            How many of the columns to name and colour: those that enter first.
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default, on a new figure.
        """
        used, coef = self._used()
        names = [self.names[j] for j in used]
        return plot_coefficients(
            self.lambdas, coef, names, read_integer("labels", labels, 0), self._marks(), ax
        )

    def plot_cv(self, *, ax: "Axes | None" = None) -> "Axes":
        """Draw `cv_mean` and its standard error against lambda, under the number of columns in the model."""
        validation = self._require_validation()
        mean, se = validation.mean_and_se()
        return plot_cross_validation(
            self.lambdas, mean, se, self.n_nonzero, validation.measure, self._marks(), ax
        )

    def _table(self) -> Table:
        columns = {
            "lambda": self.lambdas,
            "columns": self.n_nonzero,
            "deviance explained": self.deviance_ratio,
        }
        if self._validation is not None:
            mean, se = self._validation.mean_and_se()
            columns |= {f"cv {self._validation.measure}": mean, "cv se": se}
        return Table(list(map(str, range(len(self.lambdas)))), columns, formats={"deviance explained": ".3f"})

    def _display(self) -> Summary:
        return self.summary()

    def _marks(self) -> dict[str, float]:
        chosen = () if self._validation is None else self._validation.choices()
        return {name: float(self.lambdas[k]) for name, k in zip(("min", "1se"), chosen, strict=False)}

    def _used(self) -> tuple[NDArray[np.int32], Floats]:
        """The columns that ever enter, and their coefficients."""
        used, places = np.unique(self._points.columns, return_inverse=True)
        return used, self._points.coefficients(places, len(used))

    def _require_validation(self) -> CrossValidation:
        if self._validation is None:
            raise ValueError("this needs a cross-validated path. Fit it with cv=10")
        return self._validation

    @Cached
    def _coef(self) -> Floats:
        return read_only(self._points.coefficients(self._points.columns, len(self.names)))

    @Cached
    def _at_zero(self) -> Verdict:
        return Verdict.of(
            self._model, self._rows, self._x, self.names, self._settings.column_factors < np.inf
        )

    @Cached
    def _ending(self) -> Verdict:
        folds = 0 if self._validation is None else self._validation.residuals
        return self._judge(self.lambdas, np.maximum(self.residuals, folds))

    def _judge(self, lambdas: Floats, residuals: Floats) -> Verdict:
        if (verdict := self._at_zero if lambdas[-1] == 0 else self._verdict).outcome:
            return verdict
        tol = self._settings.tol
        if not (failed := ~(residuals <= tol)).any():
            every = f" at all {len(lambdas)} lambdas" * (len(lambdas) > 1)
            return Verdict(0, f"The optimality conditions hold{every}, to {tol:g} of lambda.")
        return Verdict(
            Outcome.STALLED.value,
            f"The optimality conditions could not be met at {failed.sum()} of {len(lambdas)} lambdas, the "
            f"largest being {lambdas[failed][0]:.4g}. The best points found are kept. Look for extreme "
            "values in X, the weights and the offset, or use larger lambdas.",
        )

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        path: Self = restore({"state": dict(state)}, "state", cls, {"design": array_design(0)})
        return path

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        expect(vars(self), _design=lambda design: len(design.names) == sizes["columns"])
        self._model.regression.check(self._rows)
