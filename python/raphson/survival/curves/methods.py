"""The curves and plots that fits share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from raphson._plots.curves import Curve, check_curve_count, plot_at_risk, plot_curves
from raphson.survival.curves.hazards import Hazards, Interval, read_horizon, read_shares, to_survival
from raphson.survival.curves.timeline import numbers_at_risk
from raphson.survival.data import Rows, read_times
from raphson.survival.data.columns import is_pandas
from raphson.survival.data.numeric import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class CurvePlots:
    """`plot_survival`, for a fit that gives `_curves`, and `_data` for the numbers at risk."""

    __slots__ = ()

    def _curves(self, X: Any, strata: Any, offset: Any, level: float | None) -> list[Curve]:
        raise NotImplementedError

    if TYPE_CHECKING:

        def _data(self) -> Rows: ...

    def plot_survival(
        self,
        X: Any = None,
        *,
        strata: Any = None,
        offset: Any = None,
        labels: Sequence[Any] | None = None,
        level: float | None = 0.95,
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
        at_risk : bool
            Whether to write, under the plot, how many of the fit's own rows are at risk in each stratum.
        ax : matplotlib.axes.Axes, optional
            By default, that of a new figure.
        """
        rows = self._data() if at_risk else None
        curves = self._curves(X, strata, offset, level)
        if labels is None and len(curves) > 1:
            labels = list(X.index) if is_pandas(X, "DataFrame") else [f"row {i}" for i in range(len(curves))]
        ax = plot_curves(curves, labels, ax)
        if rows is not None:
            names = ["all"] if rows.strata is None else rows.strata.levels
            plot_at_risk(ax, lambda times: numbers_at_risk(rows, times), names)
        return ax


class StepCurves(CurvePlots):
    """Predictions of a fit whose cumulative hazard is a step function. The fit gives `_hazards`.

    `X` holds the new rows, and is None for a model without covariates. A frame is matched by its column
    names. If the fit has strata or an offset, so must the new rows: as columns of `X`, or as `strata` and
    `offset`. A curve keeps its last value after the last event.

    Intervals are pointwise, include the coefficients' uncertainty, and are ``(lower, upper)``. Their `scale`
    is the function of survival in which they are symmetric: "log", "log-log" or "plain".
    """

    __slots__ = ()

    def _hazards(self, X: Any, strata: Any, offset: Any) -> Hazards:
        raise NotImplementedError

    def _curves(self, X: Any, strata: Any, offset: Any, level: float | None) -> list[Curve]:
        hazards = self._hazards(X, strata, offset)
        check_curve_count(len(hazards))
        return hazards.curves(level)

    def survival(self, X: Any, times: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """The probability of no event by each time, as a (rows, times) array."""
        return to_survival(self.cumulative_hazard(X, times, strata=strata, offset=offset))

    def cumulative_hazard(self, X: Any, times: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """``-log(survival)``, which stays finite after survival has underflowed."""
        return self._hazards(X, strata, offset).cumulative(read_times(times))

    def quantile(self, X: Any, p: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """The time by which each share `p` has had the event, as a (rows, shares) array; NaN if never."""
        return self._hazards(X, strata, offset).quantiles(read_shares(p))

    def median(self, X: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """Each row's median time, or NaN if its curve stays above one half."""
        return self.quantile(X, 0.5, strata=strata, offset=offset)[:, 0]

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
        scale: str = "log",
    ) -> Interval:
        """The confidence interval of `survival`."""
        return self._hazards(X, strata, offset).survival_interval(read_times(times), level, scale)

    def cumulative_hazard_interval(
        self,
        X: Any,
        times: Any,
        level: float = 0.95,
        *,
        strata: Any = None,
        offset: Any = None,
        scale: str = "log",
    ) -> Interval:
        """The confidence interval of `cumulative_hazard`."""
        return self._hazards(X, strata, offset).interval(read_times(times), level, scale)

    def quantile_interval(
        self,
        X: Any,
        p: Any,
        level: float = 0.95,
        *,
        strata: Any = None,
        offset: Any = None,
        scale: str = "log",
    ) -> Interval:
        """The confidence interval of `quantile`: where the edges of the band cross 1 - p, or NaN."""
        return self._hazards(X, strata, offset).quantile_interval(read_shares(p), level, scale)

    def median_interval(
        self, X: Any, level: float = 0.95, *, strata: Any = None, offset: Any = None, scale: str = "log"
    ) -> Interval:
        """The confidence interval of `median`."""
        lower, upper = self.quantile_interval(X, 0.5, level, strata=strata, offset=offset, scale=scale)
        return lower[:, 0], upper[:, 0]
