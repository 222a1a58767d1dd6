"""The curves of new rows, which every regression fit predicts."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from raphson._arguments import read_flag
from raphson._plots.curves import check_curve_count, plot_at_risk, plot_curves
from raphson.survival.curves.hazards import HALF, Hazards, Interval, read_horizon, read_shares
from raphson.survival.curves.timeline import numbers_at_risk
from raphson.survival.data import Rows, read_times
from raphson.survival.data.columns import is_pandas
from raphson.survival.data.numeric import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# A method's result in one call to the core, for a few rows in a plain array; None for any other arguments.
Shortcut = Callable[..., Floats | None]


def decline(*arguments: Any) -> None:
    """The shortcut of a method that has none."""


class Curves:
    """Predictions for new rows. A fit gives `_hazards`, and `_data` for the numbers at risk."""

    __slots__ = ()

    def _hazards(self, X: Any, strata: Any, offset: Any) -> Hazards:
        raise NotImplementedError

    def _shortcut(self, method: str) -> Shortcut:
        return decline

    if TYPE_CHECKING:

        def _data(self) -> Rows: ...

    def survival(self, X: Any, times: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """The probability of no event by each time, as a (rows, times) array.

        A curve of steps keeps its last value after the last event.

        Parameters
        ----------
        X : array, data frame, dict or None
            The new rows: a frame is matched by its column names, and an array by position. None is for a
            model without covariates.
        times : float or array
            In any order. A fit of `aft` refuses negative ones.
        strata, offset : optional
            If the fit has strata or an offset, so must the new rows: as columns of `X`, or here, with one
            value for each row or one for all.
        """
        times = times if type(times) is np.ndarray else read_times(times)
        if offset is None and (found := self._shortcut("survival")(X, times, strata)) is not None:
            return found
        return self._hazards(X, strata, offset).survival(read_times(times))

    def cumulative_hazard(self, X: Any, times: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """``-log(survival)``, which stays finite after survival has underflowed."""
        return self._hazards(X, strata, offset).cumulative(read_times(times))

    def quantile(self, X: Any, p: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """The time by which each share `p` has had the event, as a (rows, shares) array; NaN if never."""
        return self._hazards(X, strata, offset).quantiles(read_shares(p))

    def median(self, X: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """Each row's median time, or NaN if its curve stays above one half."""
        if strata is offset is None and (found := self._shortcut("median")(X)) is not None:
            return found
        return self._hazards(X, strata, offset).quantiles(HALF)[:, 0]

    def restricted_mean(self, X: Any, horizon: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """Each row's expected time without an event from 0 to `horizon`: the area under its curve."""
        return self._hazards(X, strata, offset).restricted_means(read_horizon(horizon))

    def survival_interval(
        self,
        X: Any,
        times: Any,
        level: float = 0.95,
        *,
        strata: Any = None,
        offset: Any = None,
        scale: str | None = None,
    ) -> Interval:
        """The pointwise confidence interval of `survival`, as ``(lower, upper)``.

        It includes the uncertainty of the coefficients.

        Parameters
        ----------
        X, times, strata, offset
            As for `survival`.
        level : float
            The confidence level.
        scale : {"log", "log-log", "plain"}, optional
            The function of survival in which the interval is symmetric. The default is "log-log" for a fit
            of `aft`, and otherwise "log".
        """
        return self._hazards(X, strata, offset).survival_interval(read_times(times), level, scale)

    def cumulative_hazard_interval(
        self,
        X: Any,
        times: Any,
        level: float = 0.95,
        *,
        strata: Any = None,
        offset: Any = None,
        scale: str | None = None,
    ) -> Interval:
        """The confidence interval of `cumulative_hazard`: that of `survival_interval`, transformed."""
        return self._hazards(X, strata, offset).interval(read_times(times), level, scale)

    def quantile_interval(
        self,
        X: Any,
        p: Any,
        level: float = 0.95,
        *,
        strata: Any = None,
        offset: Any = None,
        scale: str | None = None,
    ) -> Interval:
        """The confidence interval of `quantile`, as ``(lower, upper)``.

        For a curve of steps it is where the edges of `survival_interval` cross 1 - p, or NaN. For a
        parametric curve it is Wald's for the log time, on any `scale`.
        """
        return self._hazards(X, strata, offset).quantile_interval(read_shares(p), level, scale)

    def median_interval(
        self, X: Any, level: float = 0.95, *, strata: Any = None, offset: Any = None, scale: str | None = None
    ) -> Interval:
        """The confidence interval of `median`, as for `quantile_interval`."""
        lower, upper = self._hazards(X, strata, offset).quantile_interval(HALF, level, scale)
        return lower[:, 0], upper[:, 0]

    def plot_survival(
        self,
        X: Any = None,
        *,
        strata: Any = None,
        offset: Any = None,
        labels: Sequence[Any] | None = None,
        level: float | None = 0.95,
        scale: str | None = None,
        at_risk: bool = False,
        ax: "Axes | None" = None,
    ) -> "Axes":
        """Draw the survival curve of each new row, with its pointwise band.

        Parameters
        ----------
        X, strata, offset
            The new rows, as for `survival`.
        labels : sequence, optional
            The legend's entry for each row. By default, its pandas index or its position.
        level : float or None
            The bands' confidence level, or None for no bands.
        scale : str, optional
            As for `survival_interval`.
        at_risk : bool
            Whether to write, under the plot, how many of the fit's own rows are at risk in each stratum.
        ax : matplotlib.axes.Axes, optional
            By default, that of a new figure.
        """
        rows = self._data() if read_flag("at_risk", at_risk) else None
        hazards = self._hazards(X, strata, offset)
        check_curve_count(count := len(hazards))
        if labels is None and count > 1:
            labels = list(X.index) if is_pandas(X, "DataFrame") else [f"row {i}" for i in range(count)]
        ax = plot_curves(hazards.curves(level, scale), labels, ax)
        if rows is not None:
            names = ["all"] if rows.strata is None else rows.strata.levels
            plot_at_risk(ax, lambda times: numbers_at_risk(rows, times), names)
        return ax
