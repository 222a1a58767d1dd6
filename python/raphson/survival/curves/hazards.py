"""Cumulative hazards that are step functions, and all that follows from them."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from raphson._plots.curves import Curve
from raphson.survival.curves.timeline import Timeline
from raphson.survival.data import read_times
from raphson.survival.data.groups import Codes
from raphson.survival.data.numeric import Floats
from raphson.survival.fit import critical_value
from raphson.survival.options import choose

Interval = tuple[Floats, Floats]

SCALES = ("log", "log-log", "plain")
# Predictions work on about this many numbers at a time, so that they need little memory beside the result.
BLOCK = 2**16
# A curve this close to a level lies on it.
FLAT = 1e-12


def blocks(rows: int, cells_per_row: int) -> Iterator[slice]:
    """Consecutive rows, about `BLOCK` cells at a time."""
    step = max(1, BLOCK // max(1, cells_per_row))
    return (slice(start, start + step) for start in range(0, rows, step))


def to_survival(cumulative: Floats) -> Floats:
    """``exp(-cumulative)``, in place."""
    return np.exp(np.negative(cumulative, out=cumulative), out=cumulative)


def read_shares(p: Any) -> Floats:
    """The shares whose quantiles are wanted."""
    shares = read_times(p, "p")
    if ((shares < 0) | (shares > 1)).any():
        raise ValueError(f"p must be between 0 and 1, but is {p!r}")
    return shares


def read_horizon(horizon: Any) -> float:
    """The time at which a restricted mean stops."""
    values = read_times(horizon, "horizon")
    if values.shape != (1,) or not 0 <= values[0] < np.inf:
        raise ValueError(f"horizon must be one finite time that is not negative, not {horizon!r}")
    return float(values[0])


class Hazards:
    """The cumulative hazard of each of some rows. Results have a row for each of them.

    A model gives `__getitem__`, `values` and `errors`; it may replace the rest with quicker ways.
    """

    __slots__ = ("strata", "timeline")

    # The numbers that `errors` holds for each row and time.
    width = 1

    def __init__(self, timeline: Timeline, strata: Codes) -> None:
        self.timeline = timeline
        self.strata = strata

    def __len__(self) -> int:
        return len(self.strata)

    def __getitem__(self, rows: slice) -> Self:
        raise NotImplementedError

    def values(self, times: Floats) -> Floats:
        """The cumulative hazard, as a new (rows, times) array."""
        raise NotImplementedError

    def errors(self, times: Floats, values: Floats) -> Floats:
        """The standard errors of `values`, which are those at `times`."""
        raise NotImplementedError

    def cumulative(self, times: Floats) -> Floats:
        """`values`, a block of rows at a time."""
        result = np.empty((len(self), len(times)))
        for rows in blocks(len(self), len(times)):
            result[rows] = self[rows].values(times)
        return result

    def interval(self, times: Floats, level: float, scale: str) -> Interval:
        """The interval of the cumulative hazard that is symmetric on this scale of survival."""
        critical, scale = critical_value(level), SCALES[choose("scale", scale, SCALES)]
        bounds = np.empty((2, len(self), len(times)))
        for rows in blocks(len(self), len(times) * self.width):
            part = self[rows]
            values = part.values(times)
            bounds[:, rows] = _band(values, critical * part.errors(times, values), scale)
        return bounds[0], bounds[1]

    def survival_interval(self, times: Floats, level: float, scale: str) -> Interval:
        """The same interval, for survival."""
        lower, upper = self.interval(times, level, scale)
        return to_survival(upper), to_survival(lower)

    def quantiles(self, shares: Floats) -> Floats:
        """Where each curve first falls to 1 - share: the middle of a step that lies on it, or NaN."""
        found = [_crossings(times, row.values(times)[0], end, shares) for row, times, end in self._each()]
        return np.reshape(found, (len(self), len(shares)))

    def quantile_interval(self, shares: Floats, level: float, scale: str) -> Interval:
        """Where the two edges of each curve's band do so."""
        found = [
            [_crossings(times, edge[0], end, shares) for edge in row.interval(times, level, scale)]
            for row, times, end in self._each()
        ]
        upper, lower = np.reshape(found, (len(self), 2, len(shares))).swapaxes(0, 1)
        return lower, upper

    def restricted_means(self, horizon: float) -> Floats:
        """The area under each curve from 0 to `horizon`."""
        areas = []
        for row, times, _ in self._each():
            start, widths = step_widths(times, horizon)
            areas.append(start + to_survival(row.values(times[: len(widths)])[0]) @ widths)
        return np.array(areas, dtype=np.float64)

    def curves(self, level: float | None, scale: str = "log") -> list[Curve]:
        """What a plot shows of each row."""
        curves = []
        for row, jumps, end in self._each():
            times = np.concatenate([[jumps.min(initial=0)], jumps, [max(end, jumps.max(initial=0))]])
            at = np.concatenate([[-np.inf], times[1:]])
            band = () if level is None else row.survival_interval(at, level, scale)
            curves.append(Curve(times, to_survival(row.values(at)[0]), [edge[0] for edge in band], True))
        return curves

    def _each(self) -> Iterator[tuple[Self, Floats, float]]:
        """Each row, with its event times and the end of its follow-up."""
        timeline = self.timeline
        for row, stratum in enumerate(self.strata.tolist()):
            yield self[row : row + 1], timeline.times[timeline.places(stratum)], timeline.ends[stratum]


def step_widths(times: Floats, horizon: float) -> tuple[float, Floats]:
    """How much of (0, horizon] lies before the first of `times`, and after each that is before `horizon`."""
    edges = np.append(np.maximum(times[: np.searchsorted(times, horizon)], 0), horizon)
    return float(edges[0]), np.diff(edges)


def _band(values: Floats, half: Floats, scale: str) -> Interval:
    with np.errstate(all="ignore"):
        if scale == "log":
            lower, upper = values - half, values + half
        elif scale == "log-log":
            factor = np.exp(half / values)
            lower, upper = values / factor, values * factor
        else:
            lower, upper = values - np.log1p(half), values - np.log1p(-np.minimum(half, 1))
    settled = (half == 0) | (np.isinf(values) & np.isinf(half))
    return np.maximum(np.where(settled, values, lower), 0), np.where(settled, values, upper)


def _crossings(times: Floats, cumulative: Floats, end: float, shares: Floats) -> Floats:
    reached = np.fmax.accumulate(np.append(0, -np.expm1(-cumulative)))[1:]
    first, last = np.searchsorted(reached, [shares - FLAT, shares + FLAT])
    return np.where(shares == 0, 0, (np.append(times, np.nan)[first] + np.append(times, end)[last]) / 2)
