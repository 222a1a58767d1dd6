"""Predictions of a parametric model, with Wald intervals for their logarithms."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from raphson._core.arrays import extent
from raphson._data.numeric import Floats
from raphson._plots.curves import Curve
from raphson.survival.curves import Hazards, Interval

# This log time stands for an infinite one, or less it for zero, so that limits come out of the same formulas.
FAR = 2.0**16


class Logarithm(NamedTuple):
    """The log of a prediction's size and, if asked for, its derivatives as `errors_of` takes them."""

    value: Floats
    slopes: Sequence[Any] = ()
    sign: Floats | float = 1.0


class ParametricHazards(Hazards):
    """The distribution of T for each of some rows. `_follow_up` holds the fit's own times, if it has them."""

    SCALE = "log-log"
    _follow_up: Floats | None

    @abstractmethod
    def log_hazards(self, times: Floats, slopes: bool = False) -> Logarithm:
        """At each time."""

    @abstractmethod
    def log_means(self) -> Logarithm:
        """One column. It is infinite where the upper tail is too heavy."""

    @abstractmethod
    def errors(self, logarithm: Logarithm) -> Floats:
        """Those of a logarithm: zero where it is infinite, and NaN if any estimate is."""

    def errors_of(self, slopes: Sequence[Floats]) -> Floats:
        return self.errors(Logarithm(np.zeros(slopes[0].shape), slopes))

    def curves(self, level: float | None, scale: str | None) -> list[Curve]:
        """Up to the end of follow-up or, without the fit's rows, until each curve has fallen to 5%."""
        ends = self._late_times() if self._follow_up is None else self._follow_up
        return self.smooth_curves(ends.max(initial=0, where=ends < np.inf), level, scale)

    def _late_times(self) -> Floats:
        return self.quantiles(np.array([0.95]))

    def predict(self, find: Callable[..., Logarithm], columns: int, *per_row: Floats) -> Floats:
        """The prediction whose logarithm `find` gives for some rows, and their part of any `per_row`."""

        def values(part: Self, *own: Floats) -> list[Floats]:
            logs = find(part, *own)
            return [np.exp(logs.value) * logs.sign]

        with np.errstate(all="ignore"):
            return self.table(values, 1, columns, 1, *per_row)[0]

    def wald_interval(
        self, find: Callable[..., Logarithm], columns: int, level: float, *per_row: Floats
    ) -> Interval:
        """Its interval, which is symmetric in the logarithm, and NaN for a prediction that is negative."""
        widths = self.half_widths(level)

        def ends(part: Self, *own: Floats) -> Interval:
            logs = find(part, *own)
            half = widths(part.strata) * part.errors(logs) * np.where(np.less(logs.sign, 0), np.nan, 1)
            return np.exp(logs.value - half), np.exp(logs.value + half)

        with np.errstate(all="ignore"):
            lower, upper = self.table(ends, 2, columns, self.width, *per_row)
        return lower, upper


def check_not_negative(times: Floats) -> None:
    """Refuse times at which a distribution of positive times is not defined."""
    if extent(times.ravel(), 1)[0] < 0:
        raise ValueError(f"times must not be negative, but include {times.min()}")


def log_times(times: Floats) -> Floats:
    """Within `FAR` of zero."""
    check_not_negative(times)
    with np.errstate(divide="ignore"):
        return np.minimum(np.maximum(np.log(times), -FAR), FAR)
