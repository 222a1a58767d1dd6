"""Kaplan-Meier curves by group."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from raphson._arguments import read_flag
from raphson._data import read_times
from raphson._data.numeric import Floats
from raphson._plots.curves import by_group, check_curve_count, describe_p, plot_at_risk, plot_curves
from raphson._regression.cached import Cached
from raphson._regression.chi_squared import chi_squared_test, tabulate
from raphson._summary import Summary, Table, interval_columns
from raphson.survival.curves import Interval, Timeline
from raphson.survival.curves.hazards import HALF, Hazards, Result, read_probabilities
from raphson.survival.curves.request import Request, first_column
from raphson.survival.curves.timeline import numbers_at_risk
from raphson.survival.nonparametric.comparisons import Differences, PairwiseTests, read_horizons
from raphson.survival.nonparametric.grouped import GroupedCurves, read_groups
from raphson.survival.nonparametric.log_rank import MOST_GROUPS, LogRankTest, log_rank
from raphson.survival.nonparametric.product_limit import ProductLimit
from raphson.survival.outcome import SurvivalRows, read_rows
from raphson.survival.outcome.histories import censoring_times

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def kaplan_meier(
    time: Any,
    event: Any,
    *,
    by: Any = None,
    data: Any = None,
    entry: Any = None,
    weights: Any = None,
    strata: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    missing: str = "raise",
) -> "KaplanMeier":
    """Estimate survival curves without a model.

    Parameters
    ----------
    time, event, data, entry, missing
        As for `cox`.
    by : array, str or list of str, optional
        Labels of the groups that get a curve each, and that the log-rank test compares.
    weights : array or str, optional
        Counts of identical rows, or if `robust` sampling weights. A row of weight zero is as if absent.
    strata : array, str or list of str, optional
        With `by`, the log-rank test compares groups only within strata; the curves pool them. Without `by`,
        the strata are the groups.
    cluster : array, str or list of str, optional
        Labels of groups of correlated rows, for the robust errors and test.
    robust : bool, optional
        Whether the errors are the infinitesimal jackknife's, not Greenwood's, and the log-rank test is the
        robust one. The default is true with `cluster` or with fractional weights.

    Returns
    -------
    KaplanMeier
    """
    read = partial(read_rows, None, time, event, entry=entry, weights=weights, cluster=cluster)
    return KaplanMeier(*read_groups(read, by, strata, data, robust, missing))


class KaplanMeier(GroupedCurves[SurvivalRows], kind="kaplan_meier"):
    """Survival curves, as `kaplan_meier` returns them.

    With groups, every result has a leading axis in the order of `groups`. As in a dict, ``km[label]`` is one
    group's curve and iteration gives the labels.

    After its group's last follow-up, a curve that has not reached zero is NaN, as are its errors, intervals
    and restricted means. With ``extend=True`` it keeps its last value.

    `given` and `paired` are as for a fit's `survival`, with the groups as the rows.

    Intervals are pointwise, and are ``(lower, upper)``; `scale` is the function of survival in which they are
    symmetric: "log", "log-log" or "plain".
    """

    @Cached
    def _curves(self) -> ProductLimit:
        """They are found when first needed, as the log-rank test does without them."""
        return ProductLimit(self._rows, self._robust)

    @property
    def _timeline(self) -> Timeline:
        return self._curves.timeline

    def survival(
        self, times: Any = None, *, given: Any = None, paired: bool = False, extend: bool = False
    ) -> Floats:
        """The probability of no event by each of `times`, which are the event times by default."""
        return self._at_times(self._curves, times, given, paired, extend, Hazards.survival)

    def survival_se(
        self, times: Any = None, *, given: Any = None, paired: bool = False, extend: bool = False
    ) -> Floats:
        """The standard error of `survival`."""
        return self._at_times(self._curves, times, given, paired, extend, Hazards.survival_errors)

    def survival_interval(
        self,
        times: Any = None,
        level: float = 0.95,
        *,
        scale: str = "log",
        given: Any = None,
        paired: bool = False,
        extend: bool = False,
    ) -> Interval:
        """The confidence interval of `survival`. It is NaN once a curve has reached zero."""
        find = partial(Hazards.survival_interval, level=level, scale=scale)
        return self._at_times(self._curves, times, given, paired, extend, find)

    def cumulative_hazard(
        self, times: Any = None, *, given: Any = None, paired: bool = False, extend: bool = False
    ) -> Floats:
        """The Nelson-Aalen estimate: the running sum of the events over the number at risk.

        For recurrent events, it is their mean number for each subject.
        """
        return self._at_times(self._curves.nelson_aalen(), times, given, paired, extend, Hazards.cumulative)

    def cumulative_hazard_se(
        self, times: Any = None, *, given: Any = None, paired: bool = False, extend: bool = False
    ) -> Floats:
        """The standard error of `cumulative_hazard`."""
        sums = self._curves.nelson_aalen()
        return self._at_times(sums, times, given, paired, extend, Hazards.cumulative_errors)

    def cumulative_hazard_interval(
        self,
        times: Any = None,
        level: float = 0.95,
        *,
        scale: str = "log-log",
        given: Any = None,
        paired: bool = False,
        extend: bool = False,
    ) -> Interval:
        """The confidence interval of `cumulative_hazard`. By default it is symmetric in its logarithm."""
        find = partial(Hazards.interval, level=level, scale=scale)
        return self._at_times(self._curves.nelson_aalen(), times, given, paired, extend, find)

    def quantile(self, p: Any, *, given: Any = None) -> Floats:
        """The time by which each share `p` has had the event, or NaN if the curve never falls so far."""
        return self._for(Request(self._curves, given).hazards.quantiles(read_probabilities(p)), given)

    def quantile_interval(
        self, p: Any, level: float = 0.95, *, scale: str = "log", given: Any = None
    ) -> Interval:
        """The confidence interval of `quantile`: where the edges of the band cross 1 - p, or NaN."""
        curves = Request(self._curves, given).hazards
        return self._for(curves.quantile_interval(read_probabilities(p), level, scale), given)

    def median(self, *, given: Any = None) -> Any:
        """The median time: a number, or with groups an array."""
        return self._for(Request(self._curves, given).hazards.quantiles(HALF)[:, 0], given)

    def median_interval(
        self, level: float = 0.95, *, scale: str = "log", given: Any = None
    ) -> tuple[Any, Any]:
        """The confidence interval of `median`."""
        curves = Request(self._curves, given).hazards
        return self._for(first_column(curves.quantile_interval(HALF, level, scale)), given)

    def restricted_mean(
        self, horizon: Any, *, given: Any = None, paired: bool = False, extend: bool = False
    ) -> Any:
        """The expected time without an event from 0, or from the time `given`, to `horizon`."""
        return self._at_horizon(horizon, given, paired, extend, lambda rows, end: rows.restricted_means(end))

    def restricted_mean_se(
        self, horizon: Any, *, given: Any = None, paired: bool = False, extend: bool = False
    ) -> Any:
        """The standard error of `restricted_mean`."""
        return self._at_horizon(
            horizon, given, paired, extend, lambda rows, end: rows.restricted_mean_errors(end)
        )

    def restricted_mean_interval(
        self,
        horizon: Any,
        level: float = 0.95,
        *,
        given: Any = None,
        paired: bool = False,
        extend: bool = False,
    ) -> tuple[Any, Any]:
        """The confidence interval of `restricted_mean`."""
        find = partial(Hazards.restricted_mean_interval, level=level)
        return self._at_horizon(horizon, given, paired, extend, find)

    def survival_difference(self, times: Any, *, reference: Any = None, extend: bool = False) -> Differences:
        """Each group's `survival` less that of the `reference`, by default the first, with its test."""
        at = read_times(times)
        found = self.survival(at, extend=extend), self.survival_se(at, extend=extend)
        influences = self._curves.influences(at, "survival")
        return Differences.of("survival", self._rows, reference, at, *found, influences)

    def cumulative_hazard_difference(
        self, times: Any, *, reference: Any = None, extend: bool = False
    ) -> Differences:
        """As `survival_difference`, for `cumulative_hazard`: the mean number of recurrent events."""
        at = read_times(times)
        found = self.cumulative_hazard(at, extend=extend), self.cumulative_hazard_se(at, extend=extend)
        influences = self._curves.nelson_aalen().influences(at, "values")
        return Differences.of("cumulative hazard", self._rows, reference, at, *found, influences)

    def restricted_mean_difference(
        self, horizon: Any, *, reference: Any = None, extend: bool = False
    ) -> Differences:
        """As `survival_difference`, for `restricted_mean` to one horizon or several."""
        ends = read_horizons(horizon)
        values, errors = (
            np.column_stack([find(end, extend=extend) for end in ends])
            for find in (self.restricted_mean, self.restricted_mean_se)
        )
        influences = self._curves.influences(ends, "areas")
        return Differences.of("restricted mean", self._rows, reference, ends, values, errors, influences)

    def log_rank(self, rho: float = 0.0, gamma: float = 0.0) -> LogRankTest:
        """Test that all groups have the same hazard.

        Each event time has the weight ``S**rho * (1 - S)**gamma``, with S the pooled curve just before it.
        ``rho=1`` stresses early differences, as Peto and Peto's test does. For `robust` curves, the
        variance is that of the clusters' scores.
        """
        return log_rank(self._rows, self._within, self._robust, rho, gamma)

    def pairwise_log_rank(
        self, rho: float = 0.0, gamma: float = 0.0, *, adjust: str = "holm"
    ) -> PairwiseTests:
        """The `log_rank` test of each pair of groups. `adjust` is "holm", "bonferroni" or "bh"."""
        return self._pairwise("log-rank", adjust, lambda pair: pair.log_rank(rho, gamma))

    def summary(self, level: float = 0.95) -> Summary:
        """Each group's size and median, and the log-rank test."""
        rows, count = self._rows, len(self._curves)
        lower, upper = self._curves.quantile_interval(HALF, level, "log")
        columns = {
            "n": self._sizes(),
            "events": np.bincount(self._curves.timeline.strata(), self._curves.life_table.events, count),
            "median": self._curves.quantiles(HALF)[:, 0],
            **interval_columns(lower[:, 0], upper[:, 0], level),
        }
        test = self.log_rank() if 1 < count <= MOST_GROUPS else None
        name = self._test_name("log-rank")
        return Summary(
            f"Kaplan-Meier: {rows.counts()._replace(strata=None).describe()}",
            Table(list(map(str, self.groups or ["all"])), columns, formats=dict.fromkeys(columns, ".7g")),
            "" if test is None else tabulate({name: chi_squared_test(test.statistic, test.df)}),
        )

    def plot(
        self,
        *,
        level: float | None = 0.95,
        scale: str | None = None,
        at_risk: bool = True,
        kind: str = "survival",
        labels: Any = None,
        colors: Any = None,
        censor_marks: bool = False,
        p_value: bool = False,
        ax: "Axes | None" = None,
    ) -> "Axes":
        """Draw the curves.

        Parameters
        ----------
        level : float or None
            The bands' confidence level, or None for no bands.
        scale : {"log", "log-log", "plain"}, optional
            As for `survival_interval`. The default is "log", but "log-log" for the last two kinds.
        at_risk : bool
            Whether to write the numbers at risk under the plot, for up to 20 groups.
        kind : {"survival", "incidence", "cumulative_hazard", "log-log"}
            What to draw: S, 1 - S, Nelson and Aalen's estimate, or log(-log S) against log time, in which
            proportional hazards are parallel.
        labels, colors : sequence or dict, optional
            One for each group, in the order of `groups` or by its label.
        censor_marks : bool
            Whether to mark the times at which follow-up ended without the event.
        p_value : bool
            Whether to write the p-value of `log_rank`.
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default, on a new figure.
        """
        at_risk, rows, note = read_flag("at_risk", at_risk), self._rows, ""
        check_curve_count(count := len(self._curves))
        if read_flag("p_value", p_value):
            note = describe_p("log-rank", self.log_rank().p)
        marks = censoring_times(rows) if read_flag("censor_marks", censor_marks) else None
        names, colours = by_group("labels", labels, self.groups), by_group("colors", colors, self.groups)
        scale = scale or ("log-log" if kind in ("log-log", "cumulative_hazard") else "log")
        curves = self._curves.nelson_aalen() if kind == "cumulative_hazard" else self._curves
        first = 0 if ax is None else len(ax.lines)
        ax = plot_curves(
            curves.curves(level, scale),
            self.groups if names is None else names,
            ax,
            kind,
            colours,
            marks,
            note,
        )
        if at_risk:
            drawn = [line.get_color() for line in ax.lines[first : first + count]]
            plot_at_risk(ax, partial(numbers_at_risk, rows), names or self.groups or ["all"], drawn)
        return ax

    def _at_times(
        self, curves: Hazards, times: Any, given: Any, paired: bool, extend: bool, find: Callable[..., Result]
    ) -> Result:
        request = Request(curves, given, self.times if times is None else times, paired)
        found = request.at_times(find, extend)
        return found if paired else self._for(found, given)

    def _at_horizon(
        self, horizon: Any, given: Any, paired: bool, extend: bool, find: Callable[..., Result]
    ) -> Result:
        found = Request(self._curves, given, horizon, paired, "horizon").at_horizon(find, extend)
        return found if paired else self._for(found, given)

    def _for(self, found: Result, given: Any) -> Result:
        """A single curve's results have a leading axis only for an array of `given` times."""
        if given is not None and np.ndim(given):
            return found
        return (
            (self._shaped(found[0]), self._shaped(found[1]))
            if isinstance(found, tuple)
            else self._shaped(found)
        )

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        """The test's strata were held as the rows' clusters."""
        rows = state["rows"]
        return {
            "rows": rows | {"cluster": None, "n_empty": 0},
            "within": rows["cluster"],
            "robust": not rows["integer_weights"],
        }
