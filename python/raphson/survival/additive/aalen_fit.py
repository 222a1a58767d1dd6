"""The result of Aalen's additive regression."""

from collections.abc import Mapping
from functools import partial
from math import nan
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import critical_value, read_flag
from raphson._core.additive import aalen
from raphson._outcome import Outcome
from raphson._plots.additive import plot_cumulative
from raphson._state import each, expect, whole
from raphson._summary import Summary
from raphson.survival.additive.aalen_curves import AalenHazards, Functions, hall_wellner
from raphson.survival.additive.fit import CLOSED_FORM, AdditiveFit, within_range
from raphson.survival.chi_squared import ChiSquaredTest, chi_squared_test, tabulate
from raphson.survival.curves import Interval
from raphson.survival.curves.hazards import read_horizon
from raphson.survival.data import Rows
from raphson.survival.data.design import INTERCEPT
from raphson.survival.data.follow_up import latest_ties
from raphson.survival.data.groups import Codes
from raphson.survival.data.messages import counted, listing
from raphson.survival.data.numeric import Floats
from raphson.survival.estimate import Estimate, read_only
from raphson.survival.fit import RegressionFit
from raphson.survival.options import core_columns

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Reach(NamedTuple):
    """The event times at which the design lacked its rank."""

    before: int
    after: int
    stop: float | None  # the first of those after
    lost: tuple[int, ...]  # the columns that it lost there


class AalenFit(AdditiveFit, kind="aalen"):
    """A fit of Aalen's model, as `aalen` returns it. The intercept comes first.

    The estimates are `cumulative`, at `times`. `coef` is each regression function's average over time,
    weighted by its precision, so that `z` and `p` are Aalen's tests of no effect.
    """

    __slots__ = ("_functions", "_reach")

    def __init__(self, rows: Rows, least_rows: int, robust: bool, threads: int) -> None:
        origin = 0.0
        if rows.entry is not None:
            origin = rows.entry.min(initial=np.inf, where=True if rows.weights is None else rows.weights > 0)
        self._x, times, first, aliased, lost, arrays, (sums, cov, exposures) = aalen(
            rows.x, core_columns(rows), least_rows, origin, robust, threads
        )
        last = first + len(arrays[0])
        self._functions = Functions(times[first:last], *arrays)
        self._reach = Reach(first, len(times) - last, float(times[last]) if last < len(times) else None, lost)

        outcome, too_wide = Outcome.CONVERGED, len(sums) - 1 - len(aliased) > len(self._functions.jumps)
        if last == first or too_wide:
            outcome, aliased = Outcome.TOO_FEW_EVENTS if len(times) else Outcome.NO_EVENTS, ()
        has_averages = not outcome and times[last - 1] > origin
        with np.errstate(all="ignore"):
            scale = 1 / exposures if has_averages else np.full(len(sums), nan)
            scale[list(aliased)] = 0
            x, cov = sums * scale, cov * scale * scale[:, None]
        estimate = Estimate.of((int(outcome), 0, x, cov, cov, robust, nan, nan, nan, aliased, ()), rows)
        RegressionFit.__init__(self, within_range(estimate) if has_averages else estimate, rows, CLOSED_FORM)

    @property
    def names(self) -> tuple[str, ...]:
        """The intercept, and the name of each column."""
        return (INTERCEPT, *self._design.names)

    @property
    def times(self) -> Floats:
        """The distinct event times at which there are estimates."""
        return read_only(self._functions.times.view())

    @property
    def cumulative(self) -> Floats:
        """The cumulative regression functions, as a (times, names) array; NaN for a column left out."""
        return self._marked(self._functions.cumulative)

    @property
    def cumulative_se(self) -> Floats:
        """Their standard errors."""
        return self._marked(self._functions.errors)

    @property
    def stopped_at(self) -> float | None:
        """The event time at which the design lost rank, or None if it never did."""
        return self._reach.stop

    @property
    def tests(self) -> dict[str, ChiSquaredTest]:
        """Aalen's test that each regression function is zero, by its name."""
        return {name: chi_squared_test(z**2, 1) for name, z in zip(self.names, self.z, strict=True)}

    def cumulative_interval(self, level: float = 0.95) -> Interval:
        """Pointwise intervals for `cumulative`, as ``(lower, upper)``."""
        half = critical_value(level) * self.cumulative_se
        return self.cumulative - half, self.cumulative + half

    def cumulative_band(self, level: float = 0.95, *, until: Any = None) -> Interval:
        """Hall and Wellner's bands, each of which covers its function at all times at once.

        They are NaN after the time `until`. The variance at their end sets their width, so it pays to end
        them while many rows are still at risk.
        """
        self._require_estimates()
        count, errors = self._count_until(until), self.cumulative_se
        last, half = errors[count - 1], np.full(errors.shape, nan)
        with np.errstate(invalid="ignore"):
            half[:count] = hall_wellner(level) * (last + errors[:count] ** 2 / last)
        return self.cumulative - half, self.cumulative + half

    def plot_cumulative(
        self,
        column: str | int | None = None,
        *,
        level: float | None = 0.95,
        simultaneous: bool = False,
        until: Any = None,
        ax: "Axes | None" = None,
    ) -> "Axes":
        """Draw one cumulative regression function, whose slope is the column's effect at each time.

        Parameters
        ----------
        column : str or int, optional
            A name, or a position in `names`. By default X's first column, or else the intercept.
        level : float or None
            The band's confidence level, or None for no band.
        simultaneous : bool
            Whether the band is `cumulative_band`, and not `cumulative_interval`.
        until : float, optional
            The time at which the plot ends.
        ax : matplotlib.axes.Axes, optional
            By default, that of a new figure.
        """
        self._require_estimates()
        j = min(1, len(self.names) - 1) if column is None else self._position(column)
        count = self._count_until(until)
        simultaneous = read_flag("simultaneous", simultaneous)
        interval = partial(self.cumulative_band, until=until) if simultaneous else self.cumulative_interval
        band = () if level is None else interval(level)
        lines = [values[:count, j] for values in (self.cumulative, *band)]
        return plot_cumulative(self.names[j], self.times[:count], lines, ax)

    def summary(self, level: float = 0.95) -> Summary:
        """The average effects and tests as tables, which print in a terminal and display in a notebook."""
        return Summary(
            f"Aalen's additive regression: {self._sample().describe()}",
            self._coefficient_table(None, level),
            self._design.describe_references(),
            tabulate({"All columns": self.wald_test}) if self._design.names else "",
            f"Each coef is an average over time, weighted by precision.\n{self.message}",
        )

    def _describe(self) -> str:
        times, (before, after, stop, lost) = self.times, self._reach
        text = f"Estimated at {counted(len(times), 'event time')}, from {times[0]:g} to {times[-1]:g}."
        if np.isnan(self.coef[0]):
            text += " No time has passed by then, so there are no averages: coef is NaN."
        if before:
            text += f" Left out {counted(before, 'earlier event time')}, where the design lacks rank."
        if after:
            names = listing([self.names[j] for j in lost], 20)
            cause = "fewer than min_at_risk rows remain" if 0 in lost else f"the design loses rank in {names}"
            text += f" Stopped at time {stop:g}, where {cause}, with {counted(after, 'event time')} left."
        return text

    def _count_until(self, until: Any) -> int:
        if until is None:
            return len(self.times)
        if count := int(
            np.searchsorted(self.times, latest_ties(np.array([read_horizon(until, "until")])), "right")[0]
        ):
            return count
        raise ValueError(f"until is {until!r}, but the first estimate is at time {self.times[0]:g}")

    def _marked(self, values: Floats) -> Floats:
        if not self._estimate.aliased and self.success:
            return read_only(values.view())
        known = self.success & ~np.isin(range(len(self.names)), self._estimate.aliased)
        return read_only(np.where(known, values, nan))

    def _events(self) -> NDArray[np.bool_]:
        time, times = self._data().time, self.times
        used = (latest_ties(time) >= times[0]) & (time <= latest_ties(times[-1:]))
        return np.asarray(self._data().event & used)

    def _hazards_of(self, x: NDArray[Any], strata: Codes, offsets: Floats) -> AalenHazards:
        return AalenHazards(self._functions, x, strata)

    def _to_state(self, with_data: bool = True) -> dict[str, Any]:
        return super()._to_state(with_data) | {
            "functions": self._functions._asdict(),
            "reach": self._reach._asdict(),
        }

    def _restore_model(self, state: Mapping[str, Any]) -> None:
        reach, width = state["reach"], len(self.names)
        expect(reach, before=whole(), after=whole(), lost=each(whole(width), kind=tuple))
        expect(reach, stop=float if reach["after"] else type(None))
        self._functions, self._reach = Functions.from_state(state["functions"], width), Reach(**reach)
        if self._grouping.count > 1 or (state["estimate"]["outcome"] == 0 and not len(self.times)):
            raise ValueError("the functions do not belong to the model")
