"""The curves of new rows, which every regression fit predicts."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from raphson._arguments import read_flag
from raphson._data import read_times
from raphson._data.columns import is_pandas
from raphson._data.numeric import Floats
from raphson._plots.curves import check_curve_count, plot_at_risk, plot_curves
from raphson.survival.curves.hazards import HALF, Hazards, Interval, read_horizon, read_shares
from raphson.survival.curves.timeline import numbers_at_risk
from raphson.survival.outcome import SurvivalRows

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Curves:
    """Predictions for new rows. A fit gives `_hazards`, and `_data` for the numbers at risk."""

    __slots__ = ()

    def _hazards(self, X: Any, strata: Any, offset: Any) -> Hazards:
        raise NotImplementedError

    if TYPE_CHECKING:

        def _data(self) -> SurvivalRows: ...

    def survival(
        self, X: Any, times: Any, *, strata: Any = None, offset: Any = None, extend: bool = False
    ) -> Floats:
        """The probability of no event by each time, as a (rows, times) array.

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
        extend : bool
            The data say nothing of times after a stratum's last follow-up, so a curve that has not reached
            zero is NaN there. With `extend` it keeps its last value. A parametric curve always goes on.
        """
        hazards, at = self._hazards(X, strata, offset), read_times(times)
        return hazards.within_follow_up(hazards.survival(at), at, extend)

    def cumulative_hazard(
        self, X: Any, times: Any, *, strata: Any = None, offset: Any = None, extend: bool = False
    ) -> Floats:
        """``-log(survival)``, which stays finite after survival has underflowed."""
        hazards, at = self._hazards(X, strata, offset), read_times(times)
        return hazards.within_follow_up(hazards.cumulative(at), at, extend)

    def quantile(self, X: Any, p: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """The time by which each share `p` has had the event, as a (rows, shares) array; NaN if never."""
        return self._hazards(X, strata, offset).quantiles(read_shares(p))

    def median(self, X: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """Each row's median time, or NaN if its curve stays above one half."""
        return self._hazards(X, strata, offset).quantiles(HALF)[:, 0]

    def restricted_mean(
        self, X: Any, horizon: Any, *, strata: Any = None, offset: Any = None, extend: bool = False
    ) -> Floats:
        """Each row's expected time without an event from 0 to `horizon`: the area under its curve."""
        hazards, end = self._hazards(X, strata, offset), read_horizon(horizon)
        return hazards.within_follow_up(hazards.restricted_means(end), end, extend)

    def survival_interval(
        self,
        X: Any,
        times: Any,
        level: float = 0.95,
        *,
        strata: Any = None,
        offset: Any = None,
        scale: str | None = None,
        extend: bool = False,
    ) -> Interval:
        """The pointwise confidence interval of `survival`, as ``(lower, upper)``.

        It includes the uncertainty of the coefficients.

        Parameters
        ----------
        X, times, strata, offset, extend
            As for `survival`.
        level : float
            The confidence level.
        scale : {"log", "log-log", "plain"}, optional
            The function of survival in which the interval is symmetric. The default is "log-log" for a fit
            of `aft`, and otherwise "log".
        """
        hazards, at = self._hazards(X, strata, offset), read_times(times)
        return hazards.within_follow_up(hazards.survival_interval(at, level, scale), at, extend)

    def cumulative_hazard_interval(
        self,
        X: Any,
        times: Any,
        level: float = 0.95,
        *,
        strata: Any = None,
        offset: Any = None,
        scale: str | None = None,
        extend: bool = False,
    ) -> Interval:
        """The confidence interval of `cumulative_hazard`: that of `survival_interval`, transformed."""
        hazards, at = self._hazards(X, strata, offset), read_times(times)
        return hazards.within_follow_up(hazards.interval(at, level, scale), at, extend)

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
            plot_at_risk(ax, partial(numbers_at_risk, rows), names)
        return ax


class RestrictedMeanErrors(Curves):
    """For the fits whose hazards give `restricted_mean_errors`."""

    __slots__ = ()

    def restricted_mean_se(
        self, X: Any, horizon: Any, *, strata: Any = None, offset: Any = None, extend: bool = False
    ) -> Floats:
        """The standard error of `restricted_mean`, from the uncertainty of all the estimates."""
        hazards, end = self._hazards(X, strata, offset), read_horizon(horizon)
        return hazards.within_follow_up(hazards.restricted_mean_errors(end), end, extend)

    def restricted_mean_interval(
        self,
        X: Any,
        horizon: Any,
        level: float = 0.95,
        *,
        strata: Any = None,
        offset: Any = None,
        extend: bool = False,
    ) -> Interval:
        """The confidence interval of `restricted_mean`, as ``(lower, upper)``."""
        hazards, end = self._hazards(X, strata, offset), read_horizon(horizon)
        return hazards.within_follow_up(hazards.restricted_mean_interval(end, level), end, extend)
