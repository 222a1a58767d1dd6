"""The cumulative hazards of some rows, and the curves and bands that follow from them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

import numpy as np

from raphson._arguments import choose, critical_value, read_flag
from raphson._core.arrays import extent
from raphson._core.hazards import band, to_survival
from raphson._data import read_times
from raphson._data.groups import Codes
from raphson._data.messages import Positions
from raphson._data.numeric import Floats
from raphson._memory import require_memory
from raphson._plots.curves import Curve
from raphson._regression.few_clusters import half_widths

Interval = tuple[Floats, Floats]
Result = TypeVar("Result", Floats, Interval)

SCALES = ("log", "log-log", "plain")
# Predictions work on about this many numbers at a time, so that they need little memory beside the result.
BLOCK = 2**16
HALF = np.array([0.5])  # the probability of a median
_PLOT_POINTS = 400
# A smooth area is integrated between the times at which the cumulative hazard has grown by so much.
_PANELS = np.array([1e-10, 1e-7, 1e-5, 1e-3, 0.03, 0.3, 1, 2.5, 5, 10, 20, 40, 100, 250, 700])
_NODES = 16
_LARGEST = np.finfo(float).max


def blocks(rows: int, cells_per_row: int) -> Iterator[slice]:
    """Consecutive rows, about `BLOCK` cells at a time."""
    step = max(1, BLOCK // max(1, cells_per_row))
    return (slice(start, start + step) for start in range(0, rows, step))


def read_probabilities(p: Any) -> Floats:
    """The probabilities whose quantiles are wanted."""
    probabilities = read_times(p, "p")
    low, high = extent(probabilities, 1)
    if low < 0 or high > 1:
        raise ValueError(f"p must be between 0 and 1, but is {p!r:.80}")
    return probabilities


def read_horizon(horizon: Any, name: str = "horizon") -> float:
    """The time at which a restricted mean or a band stops."""
    values = read_times(horizon, name)
    if len(values) != 1 or not 0 <= (value := values.item()) < np.inf:
        raise ValueError(f"{name} must be one finite time that is not negative, not {horizon!r:.80}")
    return value


def require_room(count: int, rows: int, columns: int) -> None:
    """Refuse `count` predictions, each of (rows, columns), if they cannot fit in memory."""
    if count * rows * columns > BLOCK:
        what = f"predictions for {rows:,} rows at {columns:,} points each"
        require_memory(count * rows * columns, what, "ask for fewer of them at a time")


def new_table(count: int, rows: int, columns: int) -> Floats:
    """Room for them."""
    require_room(count, rows, columns)
    return np.empty((count, rows, columns))


def to_levels(probabilities: Floats) -> Floats:
    """The cumulative hazard by which each share has had the event."""
    with np.errstate(divide="ignore"):
        return -np.log1p(-probabilities)


def blank_after(ends: Floats, values: Floats, times: Floats | float) -> Floats:
    """Overwrites with NaN each row's `values` at the times, or the horizon, after its end."""
    np.copyto(values, np.nan, where=(ends if values.ndim == 1 else ends[:, None]) < times)
    return values


@cache
def gauss_rule(count: int) -> tuple[Floats, Floats]:
    """The nodes and weights of Gauss and Legendre's rule on (0, 1)."""
    nodes, weights = np.polynomial.legendre.leggauss(count)
    return (nodes + 1) / 2, weights / 2


def _reach(errors: Floats, widths: Floats | float) -> Floats:
    with np.errstate(over="ignore"):
        return errors * widths


class Hazards(ABC):
    """The cumulative hazard of each of some rows. Results have a row for each of them.

    A model gives the abstract methods, and names its arrays in `PER_ROW`. Times are one array for all
    rows, or have a row for each. For the errors of conditional curves, a smooth model also gives
    `with_slopes` and `errors_of`.
    """

    PER_ROW: ClassVar[tuple[str, ...]] = ("strata",)
    SCALE: ClassVar[str] = "log"  # that of a band, unless the caller chooses another
    ORIGIN: float = 0.0  # no event is this early

    strata: Codes
    find_df: Callable[[], Floats | None] = staticmethod(
        lambda: None
    )  # of each stratum's errors, if they are robust
    width = 1  # the numbers that `with_errors` holds for each row and time

    def __len__(self) -> int:
        return len(self.strata)

    def __getitem__(self, rows: slice | Positions) -> Self:
        part, own = object.__new__(type(self)), vars(self)
        part.__dict__ = own | {name: own[name][rows] for name in self.PER_ROW}
        return part

    @abstractmethod
    def values(self, times: Floats) -> Floats:
        """The cumulative hazard, as a new (rows, times) array."""

    @abstractmethod
    def with_errors(self, times: Floats) -> tuple[Floats, Floats]:
        """`values`, and their standard errors."""

    @abstractmethod
    def quantiles(self, probabilities: Floats) -> Floats:
        """Where each curve falls to one less each probability, or NaN."""

    @abstractmethod
    def quantile_interval(self, probabilities: Floats, level: float, scale: str | None) -> Interval:
        """The confidence interval of `quantiles`."""

    @abstractmethod
    def restricted_means(self, horizon: float) -> Floats:
        """The area under each curve from 0 to `horizon`."""

    def restricted_mean_errors(self, horizon: float) -> Floats:
        """Their standard errors, in the models that have them."""
        raise ValueError("additive and frailty fits give no errors for restricted means. Use standardize()")

    def spans(self, horizon: float) -> Floats:
        """The most that each restricted mean could be."""
        return np.full(len(self), horizon)

    def restricted_mean_interval(self, horizon: float, level: float) -> Interval:
        """A mean's share of its span is an average survival, and gets the log-log interval of one."""
        spans = self.spans(horizon)
        means, errors = self.restricted_means(horizon)[:, None], self.restricted_mean_errors(horizon)[:, None]
        with np.errstate(all="ignore"):
            logs, errors = (
                np.log(np.maximum(spans[:, None] / means, 1)),
                np.where(errors == 0, 0, errors / means),
            )
        upper, lower = self.band(level, "log-log")(
            self.strata, np.nan_to_num(logs, nan=0, posinf=np.inf), errors
        )
        spans[np.isnan(means[:, 0])] = np.nan
        return spans * to_survival(lower)[:, 0], spans * to_survival(upper)[:, 0]

    # What conditional curves need.

    def with_slopes(self, times: Floats) -> tuple[Floats, Sequence[Floats]]:
        """`values`, and their derivatives in some parameters, which may be a row's own."""
        raise ValueError("this model has no errors or intervals for curves that are given the time survived")

    def errors_of(self, slopes: Sequence[Floats]) -> Floats:
        """The standard errors of whatever has those derivatives."""
        raise NotImplementedError

    def kinks(self) -> Floats:
        """The times at which a hazard without jumps is not smooth."""
        return np.empty(0)

    def continued(self) -> Self:
        """The same hazards, but finite where late entry takes a curve on after it has reached zero."""
        return self

    def capped(self, times: Floats) -> Floats:
        """`values`, or NaN where nobody survives."""
        (values,) = self.over(times, lambda part, at: [part.values(at)])
        return np.where(values < np.inf, values, np.nan)

    def errors_since(self, starts: Floats, times: Floats) -> Floats:
        """The standard errors of what `values` gain from a column of `starts` to the later `times`."""
        with np.errstate(all="ignore"):
            values, slopes = self._gains(starts, times)
            return np.where(values == np.inf, 0, self.errors_of(slopes))

    def waits(self, starts: Floats, levels: Floats, halvings: int = 63) -> Floats:
        """How long after a column of `starts` the `values` have gained each level; NaN if never.

        Positive numbers are in the order of their bits, so 63 halvings find one of any size exactly.
        """
        targets = self.values(starts) + levels
        bits, limits = np.zeros(targets.shape, np.int64), self._passed_by(starts, targets)
        with np.errstate(all="ignore"):
            for power in range(62, 62 - halvings, -1):
                trials = np.fmin(starts + (bits + (1 << power)).view(np.float64), _LARGEST)
                bits += ((self.values(trials) < targets) & (trials < limits)) * (1 << power)
        waits = np.where(bits < _LARGEST.view(np.int64), bits.view(np.float64), np.nan)
        return np.where(levels == np.inf, np.inf, np.where(levels == 0, 0, waits))

    def _passed_by(self, starts: Floats, targets: Floats) -> Floats | float:
        """Where the `values` may fall again, a time soon after they first reach each target."""
        return np.inf

    def areas(self, starts: Floats, stops: Floats) -> Floats:
        """The area under ``S(t) / S(start)`` from each row's start to its stop."""

        def find(part: Self, limits: Floats) -> list[Floats]:
            times, weights = part._quadrature(limits)
            survival = to_survival(part.values(times) - part.values(limits[:, :1]))
            return [np.sum(survival * weights, axis=1, keepdims=True)]

        with np.errstate(all="ignore"):
            return self._over_limits(starts, stops, find, len(_PANELS) * _NODES)

    def area_errors(self, starts: Floats, stops: Floats) -> Floats:
        """Their standard errors, by the delta method."""

        def find(part: Self, limits: Floats) -> list[Floats]:
            times, weights = part._quadrature(limits)
            values, slopes = part._gains(limits[:, :1], times)
            weights *= to_survival(values)
            return [
                part.errors_of([np.sum(s * weights, 1, keepdims=True, where=weights > 0) for s in slopes])
            ]

        with np.errstate(all="ignore"):
            return self._over_limits(starts, stops, find, len(_PANELS) * _NODES * self.width)

    def _over_limits(
        self, starts: Floats, stops: Floats, find: Callable[[Self, Floats], list[Floats]], width: int
    ) -> Floats:
        return self.table(find, 1, 1, width, np.column_stack([starts, stops]))[0][:, 0]

    def _gains(self, starts: Floats, times: Floats) -> tuple[Floats, list[Floats]]:
        (before, early), (after, late) = self.with_slopes(starts), self.with_slopes(times)
        return after - before, [now - then for now, then in zip(late, early, strict=True)]

    def _quadrature(self, limits: Floats) -> tuple[Floats, Floats]:
        """Gauss's nodes and weights, in the logarithm of the time since the start."""
        (nodes, weights), starts = gauss_rule(_NODES), np.where(limits[:, :1] > -np.inf, limits[:, :1], 0)
        spans = (limits[:, 1:] - starts).clip(1e-290, _LARGEST / 2)
        # The levels are those of the rows that have the event in time, so that they also suit a plateau.
        gains = np.maximum(self.values(starts + spans) - self.values(starts), 1e-290)
        levels = -np.logaddexp(-gains, np.log(-np.expm1(-gains)) - _PANELS)
        edges = np.fmin(self.waits(starts, levels, 30), spans)
        lowest = 1e-12 * edges[:, _PANELS == 1].clip(1e-290)
        edges = np.sort(
            np.column_stack([edges, np.minimum(self.kinks() - starts, spans), spans]).clip(lowest)
        )
        widths = np.diff(np.log(edges))[..., None]
        waits = (edges[:, :-1, None] * np.exp(widths * nodes)).reshape(len(self), -1)
        weights = waits * (widths * weights).reshape(waits.shape)
        return starts + np.column_stack([edges[:, 0] / 2, waits]), np.column_stack([edges[:, 0], weights])

    @abstractmethod
    def curves(self, level: float | None, scale: str | None) -> list[Curve]:
        """What a plot shows of each row."""

    def empty_strata(self) -> Codes:
        """Those of the rows' strata that have no curve, as their weights in the fit were all zero."""
        return self.strata[:0]

    def unknown_after(self, latest: float) -> Floats | None:
        """The time after which each row's curve is unknown, or None if all are known up to `latest`."""
        return None

    def within_follow_up(self, found: Result, times: Floats | float, extend: bool) -> Result:
        """Overwrites with NaN what was `found` at times, or at horizons, that the data do not reach."""
        latest = times if isinstance(times, float) else extent(times.ravel(), 1)[1]
        if not read_flag("extend", extend) and (ends := self.unknown_after(latest)) is not None:
            for values in found if isinstance(found, tuple) else [found]:
                blank_after(ends, values, times)
        return found

    def cumulative(self, times: Floats) -> Floats:
        """`values`, in little more memory than the result."""
        return self.over(times, lambda part, at: [part.values(at)])[0]

    def survival(self, times: Floats) -> Floats:
        """``exp(-values)``."""
        return self.over(times, lambda part, at: [to_survival(part.values(at))])[0]

    def interval(self, times: Floats, level: float, scale: str | None) -> Interval:
        """The interval of the cumulative hazard that is symmetric on this scale of survival."""
        edges = self.band(level, scale)
        lower, upper = self.over(
            times, lambda part, at: edges(part.strata, *part.with_errors(at)), 2, self.width
        )
        return lower, upper

    def survival_interval(self, times: Floats, level: float, scale: str | None) -> Interval:
        """The same interval, for survival."""
        lower, upper = self.interval(times, level, scale)
        return to_survival(upper), to_survival(lower)

    def cumulative_errors(self, times: Floats) -> Floats:
        """The standard errors of `values`."""
        return self.over(times, lambda part, at: part.with_errors(at)[1:], 1, self.width)[0]

    def survival_errors(self, times: Floats) -> Floats:
        """Those of `survival`."""
        return self.cumulative_errors(times) * self.survival(times)

    def default_scale(self) -> str:
        """That of a band."""
        return self.SCALE

    def band(self, level: float, scale: str | None) -> Callable[[Codes, Floats, Floats], Interval]:
        """The function that makes an interval of some rows' strata and their results of `with_errors`."""
        kind, widths = (
            choose("scale", self.default_scale() if scale is None else scale, SCALES),
            self.half_widths(level),
        )
        return lambda strata, values, errors: band(kind, values, _reach(errors, widths(strata)))

    def half_widths(self, level: float) -> Callable[[Codes], Floats | float]:
        """What gives, as a column, those of the intervals in some strata, in standard errors."""
        normal, df = critical_value(level), self.find_df()
        if df is None:
            return lambda strata: normal
        widths = half_widths(level, df)
        return lambda strata: widths[strata, None]

    def table(
        self,
        find: Callable[..., Sequence[Floats]],
        count: int,
        columns: int,
        width: int = 1,
        *per_row: Floats,
    ) -> Sequence[Floats]:
        """The `count` (rows, columns) arrays that `find` gives for a block of rows, and of any `per_row`."""
        if 0 < len(self.strata) * (columns or 1) * width <= BLOCK:
            return find(self, *per_row)
        tables = list(new_table(count, len(self), columns))
        for rows in blocks(len(self), columns * width):
            for table, found in zip(tables, find(self[rows], *(part[rows] for part in per_row)), strict=True):
                table[rows] = found
        return tables

    def over(
        self, times: Floats, find: Callable[[Self, Floats], Sequence[Floats]], count: int = 1, width: int = 1
    ) -> Sequence[Floats]:
        """The `table` of what `find` gives at shared times, or at each row's own."""
        if times.ndim == 1:
            return self.table(lambda part: find(part, times), count, len(times), width)
        return self.table(find, count, times.shape[1], max(width, self.width), times)

    def smooth_curves(self, end: float, level: float | None, scale: str | None) -> list[Curve]:
        """`curves` from 0 to `end`, for a hazard without jumps."""
        times = end * np.linspace(0, 1, _PLOT_POINTS) ** 2
        edges = () if level is None else self.survival_interval(times, level, scale)
        return [
            Curve(times, curve, [edge[row] for edge in edges], False)
            for row, curve in enumerate(self.survival(times))
        ]
