"""The result of a Cox regression whose coefficients change with time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from raphson._data import read_times
from raphson._data.groups import Codes, object_array
from raphson._data.messages import listing
from raphson._data.numeric import Floats
from raphson._data.sparse import Matrix
from raphson._plots.varying import plot_hazard_ratios
from raphson._regression.cached import Cached, kept
from raphson._regression.chi_squared import ChiSquaredTest
from raphson._regression.effect import Effect
from raphson._regression.nesting import nested_test, outside_span
from raphson._result import Result
from raphson._state import Array
from raphson._summary import Table, interval_columns
from raphson.survival.curves.baseline import BaselineHazard
from raphson.survival.curves.dynamic import DynamicHazards, Pieces
from raphson.survival.curves.jackknife import Exposure
from raphson.survival.curves.jumps import Course, Jumps
from raphson.survival.curves.timeline import Indices
from raphson.survival.fit import FROM_EXPECTED
from raphson.survival.semiparametric.fit import CoxFit
from raphson.survival.semiparametric.model import CoxModel
from raphson.survival.semiparametric.time_functions import Basis, columns_of
from raphson.survival.semiparametric.varying_model import VaryingModel
from raphson.survival.standardized import Averager
from raphson.survival.standardized.varying import averager

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PLOT_POINTS = 2000


@dataclass(frozen=True, eq=False, repr=False)
class HazardRatio(Result, kind="hazard_ratio"):
    """The effect of one unit of a column at some times, as a fit's `hazard_ratio` returns it.

    Attributes
    ----------
    name : str
        The column.
    times, estimate, se : ndarray
        At each time, the log hazard ratio and its standard error.
    df : float
        The degrees of freedom behind the intervals: inf unless they rest on few clusters.
    """

    name: str
    times: Annotated[Floats, Array("times")]
    estimate: Annotated[Floats, Array("times")]
    se: Annotated[Floats, Array("times")]
    df: float

    @property
    def ratio(self) -> Floats:
        """``exp(estimate)``."""
        return self._as_effect().ratio

    @property
    def p(self) -> Floats:
        """The two-sided Wald p-value of no effect at each time."""
        return self._as_effect().p

    def confint(self, level: float = 0.95, *, ratio: bool = False) -> Floats:
        """Pointwise intervals, as a row of (lower, upper) for each time: of `estimate`, or of the `ratio`."""
        return self._as_effect().confint(level, ratio=ratio)

    def _as_effect(self) -> Effect:
        return Effect(self.estimate, self.se, np.full(len(self.se), self.df), "hazard ratio", False)

    def _table(self) -> Table:
        lower, upper = self.confint(ratio=True).T
        columns = {"coef": self.estimate, "se": self.se, "hazard ratio": self.ratio}
        labels = [f"{self.name} at {time:g}" for time in self.times]
        return Table(labels, columns | interval_columns(lower, upper, 0.95))


@dataclass(frozen=True, eq=False, repr=False)
class VaryingCoxFit(CoxFit, kind="cox_varying"):
    """A Cox fit with effects that change with time, as `cox` returns it for `varying`.

    A column's own coefficient is its effect where all its functions of time are zero. `hazard_ratio` gives
    the effect at any time, and `anova` tests whether it changes.
    """

    _model: VaryingModel
    _bases: tuple[Basis, ...]

    def hazard_ratio(self, column: str | int, times: Any = None) -> HazardRatio:
        """The hazard ratio for one unit of a column at each time, with its interval.

        Parameters
        ----------
        column : str or int
            The name or position of a column of X.
        times : float or array, optional
            By default, the event times.
        """
        own = self._columns(column)
        if len(own) > 1:
            raise ValueError(
                f"{column!r} has several columns. Choose one of {listing([self.names[j] for j in own], 12)}"
            )
        at = self._model.times.copy() if times is None else read_times(times)
        return self._hazard_ratio(own[0], at, self._functions_at(at))

    def plot_hazard_ratio(
        self, column: str | int | None = None, *, level: float | None = 0.95, ax: "Axes | None" = None
    ) -> "Axes":
        """Draw a hazard ratio against time, from the first event to the last, with its pointwise band.

        Parameters
        ----------
        column : str or int, optional
            A column of X, or a term, which gets a curve for each of its columns. By default, the first term
            whose effect varies.
        level : float or None
            The bands' confidence level, or None for no bands.
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default, on a new figure.
        """
        times, first = self._model.times, self._model.terms[0, 0]
        own = (
            next(term for term in self._design.terms.values() if first in term)
            if column is None
            else self._columns(column)
        )
        self._require_estimates()
        shown = np.unique(times.searchsorted(np.linspace(times[0], times[-1], _PLOT_POINTS)))
        found = [self._hazard_ratio(j, times[shown], self._model.values[shown]) for j in own]
        bands = [None if level is None else one.confint(level) for one in found]
        return plot_hazard_ratios(
            times[shown], [one.name for one in found], [one.estimate for one in found], bands, ax
        )

    def predict(self, X: Any, times: Any = None, *, offset: Any = None) -> Floats:
        """The linear predictor of new rows at each time, as a (rows, times) array. It is not centred."""
        if times is None:
            raise TypeError("under varying= the linear predictor changes with time, so predict needs times")
        self._require_estimates()
        x, (columns, functions) = self._design.matrix(X), self._model.terms.T
        slopes, changes = np.split(self._estimate.x, [x.shape[1]])
        offsets = self._grouping.offsets(X, len(x), offset)
        fixed = x @ slopes + (0 if offsets is None else offsets)
        return np.asarray(
            fixed[:, None] + (x[:, columns] * changes) @ self._functions_at(read_times(times))[:, functions].T
        )

    def baseline_hazard(self) -> BaselineHazard:
        jumps, levels = self._jumps, self._grouping.levels
        centres = np.broadcast_to(jumps.centre, (len(jumps.logs), len(jumps.centre)))
        logs = jumps.logs - self._course.expand(centres, slice(None)) @ self._estimate.x - jumps.offset
        logs = np.concatenate(
            [np.logaddexp.accumulate(part) for part in np.split(logs, jumps.timeline.bounds[1:-1])]
        )
        strata = None if levels is None else object_array(levels)[jumps.timeline.strata()]
        with np.errstate(over="ignore"):
            return BaselineHazard(jumps.timeline.times.copy(), np.exp(logs), logs, strata)

    def compare(self, other: CoxFit) -> ChiSquaredTest:
        """The likelihood-ratio test against a nested Cox fit of the same rows, with or without `varying`."""
        if not isinstance(other, CoxFit):
            raise TypeError(f"other must be another CoxFit, not {type(other).__name__}")
        small, large = sorted((self, other), key=lambda fit: fit._degrees_of_freedom)
        test = nested_test(small._candidate(), large._candidate())
        if isinstance(small, VaryingCoxFit) and (missing := small._outside(large)):
            raise ValueError(
                f"the fits are not nested: the larger lacks {listing(missing)}. Compare their aic"
            )
        return test

    def test_ph(self, *arguments: Any, **options: Any) -> NoReturn:
        """Not available. Use `anova` to test whether an effect changes with time."""
        self._refuse(
            "test_ph", "anova() tests the terms that vary; test the others on the fit without varying="
        )

    def plot_schoenfeld(self, *arguments: Any, **options: Any) -> NoReturn:
        """Not available. Use `plot_hazard_ratio` to draw an effect over time."""
        self._refuse("plot_schoenfeld", "Use plot_hazard_ratio(), or the fit without varying=")

    def concordance(self, *arguments: Any, **options: Any) -> NoReturn:
        """Not available, because the order of the rows' risks changes with time."""
        self._refuse("concordance", "Score 1 - survival(X, times) with rp.metrics.auc")

    def _describe_columns(self) -> str:
        names = listing([self.names[j] for j in sorted(self._varying)])
        note = f"The effect of {names} changes with time: see hazard_ratio()."
        return f"{super()._describe_columns()}\n{note}".strip()

    def _refuse(self, what: str, remedy: str) -> NoReturn:
        raise ValueError(
            f"{what} needs proportional hazards, which a fit with varying= does not have. {remedy}"
        )

    def _fitted(self) -> NoReturn:
        self._refuse("this", "Use survival(), predict(X, times) or hazard_ratio()")

    @property
    def _takes_compact(self) -> bool:
        return False

    def _linear(self, x: Matrix, centre: Floats | None = None) -> NoReturn:
        self._fitted()

    # The coefficients.

    @property
    def _slopes_df(self) -> float:
        return self._degrees_of_freedom

    @property
    def _varying(self) -> set[int]:
        return set(self._model.terms[:, 0].tolist())

    def _estimated(self, columns: Sequence[int]) -> list[int]:
        changes = len(self._design.names) + np.flatnonzero(np.isin(self._model.terms[:, 0], columns))
        return super()._estimated([*columns, *changes.tolist()])

    def _with_columns(self, columns: Sequence[int]) -> CoxFit:  # type: ignore[override]
        """None of them varies."""
        plain = CoxModel(self.ties, self.firth)
        fit = CoxFit(
            plain, self._estimate, self._options, self._design, self._grouping, self._rows, self._core
        )
        return fit._with_columns(columns)

    def predict_se(self, X: Any) -> NoReturn:
        """Not available. Use `hazard_ratio` for an effect's standard error at any time."""
        self._refuse("predict_se", "Use hazard_ratio()")

    def _terms(self) -> dict[str, list[int]]:
        """A term is tested with its changes over time, which are also tested alone."""
        first, aliased, columns = len(self._design.names), self._estimate.aliased, self._model.terms[:, 0]

        def changes(own: Sequence[int]) -> list[int]:
            return [j for j in (first + np.flatnonzero(np.isin(columns, own))).tolist() if j not in aliased]

        constant, terms = super()._terms(), self._design.terms
        found = {term: own + changes(own) for term, own in constant.items()}
        return found | {
            f"{term}:time": changes(own)
            for term, own in constant.items()
            if np.isin(terms[term], columns).any()
        }

    def _columns(self, column: str | int) -> tuple[int, ...]:
        names = self._design.names
        return columns_of(self._design, names[column] if column in range(len(names)) else column, "column")  # type: ignore[index]

    def _functions_at(self, times: Floats) -> Floats:
        """They are found along with the event times, to show that they still mean what they did."""
        known, values = self._model.times, self._model.values
        places = known.searchsorted(times).clip(max=len(known) - 1)
        if len(known) and (known[places] == times).all():
            return np.asarray(values[places])
        found = np.hstack([basis.function(np.append(known, times)) for basis in self._bases])
        rounding = 1e-9 * np.abs(values).max(axis=0, initial=0)
        if found.shape[1] != values.shape[1] or not (np.abs(found[: len(known)] - values) <= rounding).all():
            raise ValueError(
                "a function in varying= no longer gives its values at the fit: it has changed, or it depends "
                "on "
                'all the times at once. Use a formula, such as "center(log(t))", which remembers the event '
                "times"
            )
        return found[len(known) :]

    def _own_functions(self, column: int) -> tuple[Indices, Floats]:
        """The positions of a column's coefficients, and at the event times what multiplies them."""
        own = np.flatnonzero(self._model.terms[:, 0] == column)
        values = self._model.values[:, self._model.terms[own, 1]]
        return np.append(column, len(self._design.names) + own), np.column_stack(
            [np.ones(len(values)), values]
        )

    def _hazard_ratio(self, column: int, times: Floats, functions: Floats) -> HazardRatio:
        self._require_estimates()
        (own, at_events), estimate = self._own_functions(column), self._estimate
        rows = np.column_stack(
            [np.ones(len(times)), functions[:, self._model.terms[own[1:] - len(self._design.names), 1]]]
        )
        # One that was left out is redundant if the column's other functions explain it, and else unknown.
        lost = np.isin(own, estimate.aliased)
        unknown = np.flatnonzero(lost)[outside_span(at_events[:, lost], at_events[:, ~lost], None)]
        with np.errstate(invalid="ignore"):
            values = np.where(rows[:, unknown].any(axis=1), np.nan, rows @ estimate.x[own])
            errors = np.sqrt(
                np.maximum(np.einsum("ij,ij->i", rows @ estimate.cov[np.ix_(own, own)], rows), 0)
            )
        errors[rows[:, np.isin(own, estimate.infinite)].any(axis=1)] = np.inf
        errors[np.isnan(values)] = np.nan
        return HazardRatio(self.names[column], times, values, errors, float(self.wald_df[column]))

    def _outside(self, large: CoxFit) -> list[str]:
        """The terms that no functions of the same column of another fit add up to."""
        missing = []
        for column in np.unique(self._model.terms[:, 0]).tolist():
            own, values = self._own_functions(column)
            basis = values[:, :1]
            if isinstance(large, VaryingCoxFit) and self.names[column] in large._design.names:
                basis = large._own_functions(large.names.index(self.names[column]))[1]
            missing += [self.names[own[k]] for k in outside_span(values, basis, None)]
        return [name for name in missing if name not in self.aliased]

    # Curves and residuals.

    @Cached
    def _found(self) -> Mapping[str, Any]:
        self._require_rows()
        self._require_estimates()
        return dict(self._core.jumps(self._estimate.x))

    @Cached
    def _jumps(self) -> Jumps:
        self._require_estimates()
        return self._pooled_jumps if self._rows is None else Jumps.found(self._found, self._rows)

    @kept(when=lambda fit: fit._has_estimates)
    def _pooled_jumps(self) -> Jumps:
        return self._jumps.pooled(self._require_rows())

    @property
    def _pooled_baseline(self) -> NoReturn:
        self._fitted()

    @property
    def _course(self) -> Course:
        return Course(self._jumps, self._model.terms, self._estimate.x)

    def _jumps_with_means(self) -> Jumps:
        return self._jumps

    def _hazards_of(self, x: NDArray[Any], strata: Codes, offsets: Floats) -> DynamicHazards:  # type: ignore[override]
        always = np.full(len(x), np.inf)
        return self._hazards_along(Pieces(x, strata, offsets, -always, always, np.arange(len(x) + 1)))

    def _averager(self) -> Averager:
        return averager(self._course, self._influences, self._delta(self.robust or self._ridge is None))

    def _residuals(self, kind: str, weighted: bool) -> Floats:
        if kind not in FROM_EXPECTED:
            return super()._residuals(kind, weighted)
        rows, course, (x, strata, offsets) = self._require_rows(), self._course, self._own_rows()
        entry = np.full(len(x), -np.inf) if rows.entry is None else rows.entry
        spans = course.jumps.spans(x, offsets, strata, entry, rows.time)
        event = rows.event & rows.present()
        at = spans.stop[event].astype(np.intp) - 1
        expected = course.sums(spans._replace(stop=spans.stop - event), np.ones((len(course.jumps.logs), 1)))[
            :, 0
        ]
        expected[event] += course.expected(spans.x[event], spans.offsets[event], at) * self._found["own"][at]
        with np.errstate(divide="ignore"):
            return self._from_expected(kind, np.log(np.maximum(expected, 0)), weighted)

    def _schoenfeld(self) -> Floats:
        rows = self._require_rows()
        exposure = Exposure(self._jumps.timeline, rows)
        at, found = exposure.stop[exposure.event], np.zeros((np.count_nonzero(rows.event), len(self.names)))
        deviations = (
            np.asarray(self._covariates())[exposure.event]
            - self._jumps.centre
            - self._found["event_means"][at]
        )
        found[exposure.event[rows.event]] = self._course.expand(deviations, at)
        return found

    def _validate(self) -> None:
        if self._model.terms[:, 0].max() >= len(self._design.names):
            raise ValueError("the terms that vary do not belong to the model")
