"""A measure with its error, and the difference between two models in one."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from raphson._core.special import f_sf
from raphson._data.numeric import Floats
from raphson._regression.few_clusters import half_widths
from raphson._result import Result
from raphson._state import array
from raphson._summary import Summary, Table, interval_columns
from raphson.survival.concordance import logit_interval

# An array with an entry for each time, or a float for a measure that covers them all.
Numbers = Annotated[Any, lambda value: isinstance(value, float) or array(None)(value)]
_UNKNOWN = "NaN marks a time that is beyond follow-up, or that has no cases or no controls."


def critical(level: float, df: Any) -> Any:
    """The half-widths of intervals, in standard errors."""
    return half_widths(level, np.atleast_1d(df), unbiased=True).reshape(np.shape(df))


def ends(intervals: Floats) -> dict[str, Any]:
    """95% intervals, as columns of a table."""
    return interval_columns(intervals[..., 0], intervals[..., 1], 0.95)


@dataclass(frozen=True, eq=False, repr=False)
class _Measure(Result):
    name: str
    times: Annotated[Floats, array(None)]
    value: Numbers
    se: Numbers
    df: Numbers

    def _tabulate(self, columns: dict[str, Any]) -> Table:
        columns = {name: np.atleast_1d(values) for name, values in columns.items()}
        if np.ndim(self.value) == 0:
            return Table([self.name], columns)
        return Table([f"{time:.12g}" for time in self.times], columns, "time")

    def _display(self) -> Summary | Table:
        if np.ndim(self.value) == 0:
            return self._table()
        return Summary(self.name, self._table(), _UNKNOWN * bool(np.isnan(self.value).any()))

    def to_pandas(self) -> Any:
        """The unrounded values as a data frame, with the times as its index."""
        frame = super().to_pandas()
        return frame.set_axis(self.times).rename_axis("time") if np.ndim(self.value) else frame


@dataclass(frozen=True, eq=False, repr=False)
class Metric(_Measure, kind="metric"):
    """A measure of predictions.

    Attributes
    ----------
    name : str
    times : ndarray
        In the caller's order.
    value, se : ndarray or float
        The measure and its standard error at each time, or floats for an integral or a binary outcome.
    df : ndarray or float
        The degrees of freedom of the intervals: finite with clusters, or with few rows, cases or controls.
    """

    def confint(self, level: float = 0.95) -> Floats:
        """Confidence intervals, as (lower, upper) for each value. They are symmetric in the log odds."""
        return logit_interval(self.value, self.se, critical(level, self.df))

    def __float__(self) -> float:
        if np.size(self.value) != 1:
            raise TypeError("this result has a value for each of several times: use .value")
        return float(np.ravel(self.value)[0])

    def _columns(self) -> dict[str, Any]:
        return {"value": self.value, "se": self.se} | ends(self.confint())

    def _table(self) -> Table:
        return self._tabulate(self._columns())


@dataclass(frozen=True, eq=False, repr=False)
class Brier(Metric, kind="brier"):
    """Brier scores, with those of the null model for comparison.

    Attributes
    ----------
    null : ndarray
        The score of giving every row the observed overall risk.
    """

    null: Numbers

    @property
    def ipa(self) -> Floats:
        """The index of prediction accuracy, ``1 - value / null``: 1 is perfect, and 0 is useless."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(self.null > 0, 1 - np.divide(self.value, self.null), np.nan)[()]

    def _columns(self) -> dict[str, Any]:
        return super()._columns() | {"null": self.null, "ipa": self.ipa}


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(_Measure, kind="comparison"):
    """The comparison of two models by one measure, on the same rows.

    Attributes
    ----------
    value, reference : ndarray or float
        The measure of each model.
    se : ndarray or float
        The standard error of their `difference`.
    name, times, df
        As for `Metric`.
    """

    reference: Numbers

    @property
    def difference(self) -> Any:
        """``value - reference``."""
        return self.value - self.reference

    @property
    def p(self) -> Any:
        """The two-sided p-value of no difference."""
        with np.errstate(divide="ignore", invalid="ignore"):
            z = np.where(self.difference == 0, 0 * self.se, np.divide(self.difference, self.se))
        return f_sf(np.atleast_1d(z**2), 1.0, np.atleast_1d(self.df)).reshape(z.shape)[()]

    def confint(self, level: float = 0.95) -> Floats:
        """Confidence intervals for the difference, as (lower, upper) for each."""
        half = critical(level, self.df) * self.se
        return np.stack([self.difference - half, self.difference + half], axis=-1)

    def _table(self) -> Table:
        columns = {name: getattr(self, name) for name in ("value", "reference", "difference", "se")}
        return self._tabulate(columns | ends(self.confint()) | {"p": self.p})
