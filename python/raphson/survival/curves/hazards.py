"""The cumulative hazards of some rows, and the curves and bands that follow from them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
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


def _reach(errors: Floats, widths: Floats | float) -> Floats:
    with np.errstate(over="ignore"):
        return errors * widths


class Hazards(ABC):
    """The cumulative hazard of each of some rows. Results have a row for each of them.

    A model gives the abstract methods, and names its arrays in `PER_ROW`.
    """

    PER_ROW: ClassVar[tuple[str, ...]] = ("strata",)
    SCALE: ClassVar[str] = "log"  # that of a band, unless the caller chooses another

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
        raise ValueError("only Cox and AFT fits give the errors of restricted means")

    def restricted_mean_interval(self, horizon: float, level: float) -> Interval:
        """A mean's share of the horizon is an average survival, and gets the log-log interval of one."""
        means, errors = self.restricted_means(horizon)[:, None], self.restricted_mean_errors(horizon)[:, None]
        with np.errstate(all="ignore"):
            logs, errors = np.log(np.maximum(horizon / means, 1)), np.where(errors == 0, 0, errors / means)
        upper, lower = self.band(level, "log-log")(
            self.strata, np.nan_to_num(logs, nan=0, posinf=np.inf), errors
        )
        return horizon * to_survival(lower)[:, 0], horizon * to_survival(upper)[:, 0]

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
        """Overwrites with NaN what was `found` at times, or at one horizon, that the data do not reach."""
        latest = times if isinstance(times, float) else extent(times, 1)[1]
        if not read_flag("extend", extend) and (ends := self.unknown_after(latest)) is not None:
            unknown = np.less.outer(ends, times)
            for values in found if isinstance(found, tuple) else [found]:
                np.copyto(values, np.nan, where=unknown)
        return found

    def cumulative(self, times: Floats) -> Floats:
        """`values`, in little more memory than the result."""
        return self.table(lambda part: [part.values(times)], 1, len(times))[0]

    def survival(self, times: Floats) -> Floats:
        """``exp(-values)``."""
        return self.table(lambda part: [to_survival(part.values(times))], 1, len(times))[0]

    def interval(self, times: Floats, level: float, scale: str | None) -> Interval:
        """The interval of the cumulative hazard that is symmetric on this scale of survival."""
        edges = self.band(level, scale)
        lower, upper = self.table(
            lambda part: edges(part.strata, *part.with_errors(times)), 2, len(times), self.width
        )
        return lower, upper

    def survival_interval(self, times: Floats, level: float, scale: str | None) -> Interval:
        """The same interval, for survival."""
        lower, upper = self.interval(times, level, scale)
        return to_survival(upper), to_survival(lower)

    def band(self, level: float, scale: str | None) -> Callable[[Codes, Floats, Floats], Interval]:
        """The function that makes an interval of some rows' strata and their results of `with_errors`."""
        kind, widths = (
            choose("scale", self.SCALE if scale is None else scale, SCALES),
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
        self, find: Callable[[Self], Sequence[Floats]], count: int, columns: int, width: int = 1
    ) -> Sequence[Floats]:
        """The `count` (rows, columns) arrays that `find` gives, found for a block of rows at a time."""
        if 0 < len(self.strata) * (columns or 1) * width <= BLOCK:
            return find(self)
        tables = list(new_table(count, len(self), columns))
        for rows in blocks(len(self), columns * width):
            for table, found in zip(tables, find(self[rows]), strict=True):
                table[rows] = found
        return tables

    def smooth_curves(self, end: float, level: float | None, scale: str | None) -> list[Curve]:
        """`curves` from 0 to `end`, for a hazard without jumps."""
        times = end * np.linspace(0, 1, _PLOT_POINTS) ** 2
        edges = () if level is None else self.survival_interval(times, level, scale)
        return [
            Curve(times, curve, [edge[row] for edge in edges], False)
            for row, curve in enumerate(self.survival(times))
        ]
