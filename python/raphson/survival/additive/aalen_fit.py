"""The result of Aalen's additive regression."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from math import nan
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import critical_value, read_flag
from raphson._data.groups import Codes
from raphson._data.messages import counted, listing
from raphson._data.numeric import Floats
from raphson._plots.additive import plot_cumulative
from raphson._regression.chi_squared import ChiSquaredTest, tabulate
from raphson._regression.estimate import read_only
from raphson._regression.few_clusters import half_widths
from raphson._regression.inference import TermTests
from raphson._state import Count, expect, to_state
from raphson._summary import Summary
from raphson.survival.additive.aalen_curves import AalenHazards, Functions, hall_wellner
from raphson.survival.additive.aalen_errors import Jumps
from raphson.survival.additive.aalen_gaps import function_ranges
from raphson.survival.additive.model import AalenModel
from raphson.survival.additive.standardized import aalen_averager
from raphson.survival.curves import Interval
from raphson.survival.curves.hazards import read_horizon
from raphson.survival.curves.timeline import Indices
from raphson.survival.fit import SurvivalFit
from raphson.survival.outcome.follow_up import latest_ties
from raphson.survival.standardized import Averager

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_RANGES = 3  # that a message spells out


class UnusedTimes(NamedTuple):
    """The event times at which too few rows were at risk."""

    before: Count
    after: Count
    stop: float | None  # the first of those after
    below_least: bool  # whether they were fewer there than `min_at_risk`


@dataclass(frozen=True, eq=False, repr=False)
class AalenFit(SurvivalFit[AalenHazards], kind="aalen"):
    """A fit of Aalen's model, as `aalen` returns it. The intercept comes first.

    The estimates are `cumulative`, at `times`. `coef` is each regression function's average over time,
    weighted by its precision, so that `z` and `p` are Aalen's tests of no effect.

    There is no likelihood, so its tests are Wald's, and `loglik`, `loglik_null` and `aic` are NaN.
    Nothing keeps an additive hazard positive, so an estimated curve may rise in places. `cumulative_hazard`
    may even be negative; the other predictions then take it as zero.
    """

    _model: AalenModel
    _functions: Functions
    _unused: UnusedTimes

    @property
    def times(self) -> Floats:
        """The distinct event times, up to the last at which some function has an estimate."""
        return read_only(self._functions.times[: self._ranges()[1].max()])

    @property
    def cumulative(self) -> Floats:
        """The cumulative regression functions, as a (times, names) array.

        Each is NaN after the rows at risk have ceased to determine it, and throughout if they never did.
        """
        return self._marked(self._functions.cumulative, np.subtract)

    @property
    def cumulative_se(self) -> Floats:
        """The standard errors of `cumulative`."""
        return self._marked(
            self._functions.errors, lambda now, then: np.sqrt(np.maximum(now**2 - then**2, 0))
        )

    @property
    def stopped_at(self) -> float | None:
        """The event time at which too few rows were left and all curves end, or None."""
        return self._unused.stop

    @property
    def tests(self) -> TermTests:
        """Aalen's test that each regression function is zero, by its name."""
        found = zip(self.names, self.z.tolist(), self.p.tolist(), strict=True)
        return TermTests({name: ChiSquaredTest(z * z, 1, p) for name, z, p in found})

    def cumulative_interval(self, level: float = 0.95) -> Interval:
        """Pointwise intervals for `cumulative`, as ``(lower, upper)``."""
        half = self._half_widths(level) * self.cumulative_se
        return self.cumulative - half, self.cumulative + half

    def cumulative_band(self, level: float = 0.95, *, until: Any = None) -> Interval:
        """Hall and Wellner's bands, each of which covers its function at all times at once.

        They are NaN after the time `until`. The variance at their end sets their width, so it pays to end
        them while many rows are still at risk.
        """
        self._require_estimates()
        count, errors = self._count_until(until), self.cumulative_se
        last = errors[np.minimum(self._ranges()[1], count) - 1, np.arange(len(self.names))]
        half, widening = np.full(errors.shape, nan), self._half_widths(level) / critical_value(level)
        with np.errstate(invalid="ignore", divide="ignore"):
            half[:count] = hall_wellner(level) * widening * (last + errors[:count] ** 2 / last)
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
            A name, a position in `names`, or a term that has only one. By default X's first column, or else
            the intercept.
        level : float or None
            The band's confidence level, or None for no band.
        simultaneous : bool
            Whether the band is `cumulative_band`, and not `cumulative_interval`.
        until : float, optional
            The time at which the plot ends.
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default, on a new figure.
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
            f"Aalen's additive regression: {self._counts.describe()}",
            self._coefficient_table(None, level),
            self._design.describe_references(),
            tabulate({"All columns": self.wald_test}) if self._design.names else "",
            self._describe_df(),
            f"Each coef is an average over time, weighted by precision.\n{self.message}",
        )

    def without_data(self) -> Self:
        """A copy without the rows. It keeps what curves need, and so still predicts and summarises."""
        functions = self._functions
        if self._rows is not None and len(functions.times) and self._design.names:
            with np.errstate(all="ignore"):
                functions = functions.pooled(functions.used_events(self._rows))
        return self._from_state(self._to_state(with_data=False) | {"functions": to_state(functions)})

    def _verdict(self) -> str:
        if not self.success:
            return super()._verdict()
        times, (before, after, stop, below_least) = self._functions.times, self._unused
        text = f"Estimated at {counted(len(times), 'event time')}, from {times[0]:g} to {times[-1]:g}."
        if np.isnan(self._estimate.x).all():
            text += " No time has passed by then, so there are no averages: coef is NaN."
        if before:
            text += f" Left out {counted(before, 'earlier event time')}, with too few rows at risk."
        ranges: dict[tuple[int, int], list[str]] = {}
        for j, (first, end) in enumerate(np.transpose(self._ranges()).tolist()):
            if j not in self._estimate.aliased and end - first < len(times):
                ranges.setdefault((first, end), []).append(self.names[j])
        for (first, end), names in list(ranges.items())[:_MOST_RANGES]:
            span = f"from {times[first]:g} to {times[end - 1]:g}"
            text += f" The rows at risk determine {listing(names, 20)} only {span}."
        if len(ranges) > _MOST_RANGES:
            text += " Others end early too: see cumulative."
        if after:
            cause = "fewer than min_at_risk rows" if below_least else "too few rows"
            text += (
                f" Stopped at time {stop:g}, where {cause} remain, with {counted(after, 'event time')} left."
            )
        return text

    def _half_widths(self, level: float) -> Floats:
        """Those of each function's intervals, in standard errors."""
        return half_widths(level, self.wald_df)

    def _ranges(self) -> tuple[Indices, Indices]:
        """The first index and the stop of each function."""
        functions = self._functions
        firsts, stops = function_ranges(functions.gaps, len(functions.times), functions.centre)
        stops[list(self._estimate.aliased)] = 0
        return firsts, stops

    def _count_until(self, until: Any) -> int:
        if until is None:
            return len(self.times)
        if count := int(
            np.searchsorted(self.times, latest_ties(np.array([read_horizon(until, "until")])), "right")[0]
        ):
            return count
        raise ValueError(f"until is {until!r}, but the first estimate is at time {self.times[0]:g}")

    def _marked(self, values: Floats, growth: Callable[[Floats, Floats], Floats]) -> Floats:
        """Each column's `growth` since the start of its range, or NaN after its end."""
        if not (self._estimate.aliased or self._functions.gaps) and self.success:
            return read_only(values.view())
        (firsts, stops), indices = self._ranges(), np.arange(len(self.times))[:, None]
        found, late = values[: len(indices)].copy(), np.flatnonzero(firsts)
        found[:, late] = growth(found[:, late], values[firsts[late] - 1, late]) * (indices >= firsts[late])
        return read_only(np.where(self.success & (indices < stops), found, nan))

    def _residuals(self, kind: str, weighted: bool) -> Floats:
        rows, (x, strata, _) = self._require_rows(), self._own_rows()
        # A row keeps the relations of every risk set that it is in.
        expected = AalenHazards(self._functions._replace(gaps=()), x, strata).expected(rows)
        events = self._functions.used_events(rows).event
        return self._per_row(expected if kind == "cox_snell" else events - expected, weighted)

    def _hazards_of(self, x: NDArray[Any], strata: Codes, offsets: Floats) -> AalenHazards:
        return AalenHazards(self._functions, x, strata)

    def _averager(self) -> Averager:
        return aalen_averager(
            self._hazards_of, self._functions, self._require_rows(), np.asarray(self._covariates())
        )

    def _validate(self) -> None:
        expect(self._unused._asdict(), stop=float if self._unused.after else type(None))
        if self._grouping.count > 1 or (self.success and not len(self._functions.times)):
            raise ValueError("the functions do not belong to the model")

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        """It kept no `min_at_risk`. Its estimates stopped at the first loss of rank, so it has no gaps."""
        functions, unused = dict(state["functions"]), dict(state["reach"])
        functions["covariance"] = {name: functions.pop(name) for name in Jumps._fields}
        times = functions["times"] if unused["after"] or state["rows"] is None else state["rows"]["time"]
        functions |= {"end": float(times.max(initial=-np.inf)), "gaps": []}
        unused["below_least"] = 0 in unused.pop("lost")
        return {
            **super()._upgrade(state),
            "model": {"min_at_risk": 1.0, "counted": not state["estimate"]["robust"]},
            "options": None,
            "functions": functions,
            "unused": unused,
        }
