"""Cumulative incidence curves by group."""

from collections.abc import Sequence
from copy import copy
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from raphson._arguments import read_flag
from raphson._data import read_times
from raphson._data.numeric import Floats
from raphson._plots.axes import literal
from raphson._plots.curves import Curve, by_group, check_curve_count, describe_p, plot_at_risk, plot_curves
from raphson._plots.stacked import plot_stacked
from raphson._regression.cached import Cached
from raphson._regression.chi_squared import ChiSquaredTest, tabulate
from raphson._summary import Summary, Table, interval_columns
from raphson.survival.competing.aalen_johansen import AalenJohansen
from raphson.survival.competing.bands import (
    area_interval,
    describe_cause,
    drawn_curves,
    incidence_interval,
    place_legend,
)
from raphson.survival.competing.gray import GrayTests
from raphson.survival.curves import Interval, Timeline
from raphson.survival.curves.hazards import blank_after, read_horizon, require_room
from raphson.survival.curves.timeline import numbers_at_risk
from raphson.survival.nonparametric.comparisons import Differences, PairwiseTests, read_horizons
from raphson.survival.nonparametric.grouped import GroupedCurves, read_groups
from raphson.survival.nonparametric.log_rank import LogRankTest, is_power
from raphson.survival.outcome.causes import CompetingRows, read_competing_rows
from raphson.survival.outcome.follow_up import latest_ties

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_DASHES: Any = ("-", "--", ":", "-.")
_MOST_SUMMARISED = 12  # groups or causes whose tests a summary makes unasked


def cumulative_incidence(
    time: Any,
    event: Any,
    *,
    by: Any = None,
    censored: Any = 0,
    data: Any = None,
    entry: Any = None,
    weights: Any = None,
    strata: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    missing: str = "raise",
) -> "CumulativeIncidence":
    """Estimate the probability of each of several competing events by each time (Aalen-Johansen).

    Parameters
    ----------
    time, data, entry, missing
        As for `cox`.
    event : array or str
        What ended each row's follow-up: codes, text or categories.
    censored : label, list of labels or None
        What `event` holds for a censored row. Every other value is a cause.
    by, weights, strata, cluster
        As for `kaplan_meier`, with Gray's test in place of the log-rank test.
    robust : bool, optional
        Whether the weights are sampling weights, not counts, and the test is the robust one. The default is
        true with `cluster` or with fractional weights. The errors are always the infinitesimal jackknife's.

    Returns
    -------
    CumulativeIncidence
    """
    read = partial(
        read_competing_rows, None, time, event, censored, entry=entry, weights=weights, cluster=cluster
    )
    rows, within, robust = read_groups(read, by, strata, data, robust, missing)
    rows.require_one_event()
    return CumulativeIncidence(rows, within, robust)


class CumulativeIncidence(GroupedCurves[CompetingRows], kind="cumulative_incidence"):
    """The curves of all causes, as `cumulative_incidence` returns them.

    A method's `cause` is one of `causes`, and may be left out if there is just one. With groups, every result
    has a leading axis in the order of `groups`, and ``curve[label]`` is one group's curves.

    After its group's last follow-up a curve is NaN, unless all have had an event. With ``extend=True`` it
    keeps its last value.

    Intervals are pointwise, and are ``(lower, upper)``; `scale` is the function of the incidence in which
    they are symmetric: "log-log", "log" or "plain".
    """

    _ROWS = CompetingRows

    @property
    def causes(self) -> tuple[Any, ...]:
        """The label of each cause that occurs."""
        return self._rows.causes.labels

    def incidence(
        self, times: Any = None, *, cause: Any = None, given: Any = None, extend: bool = False
    ) -> Floats:
        """The probability of the `cause` by each of `times`, which are the event times by default.

        If a time is `given`, it is the probability among those who are free of every cause until then.
        """
        return self._shaped(self._after(given)._at(cause, self._read(times), extend)[0])

    def incidence_se(
        self, times: Any = None, *, cause: Any = None, given: Any = None, extend: bool = False
    ) -> Floats:
        """The standard error of `incidence`."""
        return self._shaped(self._after(given)._at(cause, self._read(times), extend)[1])

    def incidence_interval(
        self,
        times: Any = None,
        level: float = 0.95,
        *,
        cause: Any = None,
        given: Any = None,
        scale: str = "log-log",
        extend: bool = False,
    ) -> Interval:
        """The confidence interval of `incidence`."""
        lower, upper = incidence_interval(
            *self._after(given)._at(cause, self._read(times), extend), self._curves.df, level, scale
        )
        return self._shaped(lower), self._shaped(upper)

    def incidence_difference(
        self, times: Any, *, cause: Any = None, reference: Any = None, extend: bool = False
    ) -> Differences:
        """Each group's `incidence` less that of the `reference`, by default the first, with its test."""
        at = read_times(times)
        found, influences = self._at(cause, at, extend), self._curves.influences(self._code(cause), at, False)
        return Differences.of(
            f"incidence of {describe_cause(self._label(cause))}",
            self._rows,
            reference,
            at,
            *found,
            influences,
        )

    def survival(self, times: Any = None, *, extend: bool = False) -> Floats:
        """The probability of no event of any cause: the Kaplan-Meier curve."""
        at = self._read(times)
        left = np.ones((len(self._curves.strata), len(at)))
        for cause in self.causes:
            left -= self._at(cause, at, extend)[0]
        return self._shaped(left.clip(0))

    def time_lost(self, horizon: Any, *, cause: Any = None, extend: bool = False) -> Any:
        """The mean time lost to the `cause` from 0 to `horizon`: the area under its curve."""
        end = read_horizon(horizon)
        return self._shaped(self._known(self._curves.areas(self._code(cause), end), end, extend))

    def time_lost_se(self, horizon: Any, *, cause: Any = None, extend: bool = False) -> Any:
        """The standard error of `time_lost`."""
        return self._shaped(self._areas(cause, read_horizon(horizon), extend)[1])

    def time_lost_interval(
        self, horizon: Any, level: float = 0.95, *, cause: Any = None, extend: bool = False
    ) -> tuple[Any, Any]:
        """The confidence interval of `time_lost`."""
        end = read_horizon(horizon)
        lower, upper = area_interval(*self._areas(cause, end, extend), self._curves.df, level, end)
        return self._shaped(lower), self._shaped(upper)

    def time_lost_difference(
        self, horizon: Any, *, cause: Any = None, reference: Any = None, extend: bool = False
    ) -> Differences:
        """As `incidence_difference`, for `time_lost` to one horizon or several."""
        ends, name = read_horizons(horizon), f"time lost to {describe_cause(self._label(cause))}"
        values, errors = np.stack([self._areas(cause, end, extend) for end in ends.tolist()], axis=2)
        influences = self._curves.influences(self._code(cause), ends, True)
        return Differences.of(name, self._rows, reference, ends, values, errors, influences)

    def gray_test(self, cause: Any = None, rho: float = 0.0) -> LogRankTest:
        """Gray's test that all groups have the same cumulative incidence of the `cause`.

        Each event time has the weight ``(1 - F)**rho``, with F the pooled incidence just before it. For
        `robust` curves, the variance is that of the clusters' scores.
        """
        if not is_power(rho):
            raise ValueError(f"rho must be a number that is not negative, not {rho!r}")
        return self._tests.test(self._code(cause), float(rho))

    def pairwise_gray_test(
        self, cause: Any = None, rho: float = 0.0, *, adjust: str = "holm"
    ) -> PairwiseTests:
        """The `gray_test` of each pair of groups. `adjust` is "holm", "bonferroni" or "bh"."""
        return self._pairwise("Gray's", adjust, lambda pair: pair.gray_test(cause, rho))

    def summary(self, level: float = 0.95, *, times: Any = None) -> Summary:
        """Each group's events and incidence of each cause, and Gray's tests.

        The incidence is at `times`, or by default at the last time to which all groups are followed.
        """
        curves, rows, groups = self._curves, self._rows, self.groups or ("all",)
        ends = curves.timeline.ends
        at = read_times(ends[curves.ends < np.inf].min(initial=ends.max()) if times is None else times)
        cells = np.empty((7, len(self.causes), len(groups), len(at)))
        for k, cause in enumerate(self.causes):
            values, errors = self._at(cause, at, False)
            events = self._by_group((rows.causes.codes == k + 1) * rows.case_weights())
            interval = incidence_interval(values, errors, curves.df, level, "log-log")
            cells[:, k] = np.broadcast_arrays(
                self._sizes()[:, None], events[:, None], at, values, errors, *interval
            )
        *first, lower, upper = cells.reshape(7, -1)
        columns: dict[str, Any] = {
            "cause": [str(cause) for cause in self.causes for _ in range(len(groups) * len(at))]
        }
        columns |= dict(zip(("n", "events", "time", "incidence", "se"), first, strict=True))
        labels = [str(group) for _ in self.causes for group in groups for _ in at]
        tested = 1 < len(groups) <= _MOST_SUMMARISED and 0 < len(self.causes) <= _MOST_SUMMARISED
        tests = {str(cause): ChiSquaredTest(*self.gray_test(cause)[:3]) for cause in self.causes if tested}
        return Summary(
            f"Cumulative incidence: {rows.counts()._replace(strata=None).describe()}",
            Table(
                labels,
                columns | interval_columns(lower, upper, level),
                formats=dict.fromkeys(("n", "events", "time"), ".7g"),
            ),
            tabulate(tests, self._test_name("Gray's test")) if tested else "",
        )

    def plot(
        self,
        cause: Any = None,
        *,
        level: float | None = 0.95,
        scale: str = "log-log",
        at_risk: bool = True,
        labels: Any = None,
        colors: Any = None,
        p_value: bool = False,
        ax: "Axes | None" = None,
    ) -> "Axes":
        """Draw each group's curve of one cause, or by default those of every cause.

        Parameters
        ----------
        cause : label, optional
        level : float or None
            The bands' confidence level, or None for no bands.
        scale : {"log-log", "log", "plain"}
            As for `incidence_interval`.
        at_risk : bool
            Whether to write the numbers at risk under the plot, for up to 20 groups.
        labels, colors : sequence or dict, optional
            One for each group, in the order of `groups` or by its label. Causes differ by their dashes.
        p_value : bool
            Whether to write the p-value of `gray_test`, for which there must be one cause.
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default, on a new figure.
        """
        at_risk, count = read_flag("at_risk", at_risk), len(self._curves.strata)
        causes = [self._label(cause)] if cause is not None or len(self.causes) < 2 else self.causes
        check_curve_count(len(causes) * count)
        note = describe_p("Gray's test", self.gray_test(cause).p) if read_flag("p_value", p_value) else ""
        groups, colours = (
            by_group("labels", labels, self.groups) or self.groups,
            by_group("colors", colors, self.groups),
        )
        names: Sequence[Any] | None = groups
        if len(causes) > 1:
            names = [
                (group, own) if groups else own
                for own in map(describe_cause, causes)
                for group in groups or [None]
            ]
            colours = (
                (colours or [f"C{g}" for g in range(count)]) * len(causes) if groups or colours else None
            )
        curves = [curve for own in causes for curve in self._drawn(own, level, scale)]
        first = 0 if ax is None else len(ax.lines)
        ax = plot_curves(curves, names, ax, "incidence", colours, None, note)
        lines = ax.lines[first:]
        if len(causes) > 1 and colours:
            for k, line in enumerate(lines):
                line.set_linestyle(_DASHES[k // count % len(_DASHES)])
        elif len(causes) < len(self.causes):
            ax.set_ylabel(f"cumulative incidence of {literal(describe_cause(causes[0]))}")
        place_legend(ax, curves)
        if at_risk:
            drawn = [line.get_color() for line in lines[:count]] if groups else None
            plot_at_risk(ax, partial(numbers_at_risk, self._rows), groups or ["all"], drawn)
        return ax

    def plot_stacked(self, *, at_risk: bool = True, ax: "Axes | None" = None) -> "Axes":
        """Draw the causes' curves on top of each other. With groups, choose one: ``curve[label]``."""
        if len(self.groups or ()) > 1:
            raise ValueError(
                f"a stacked plot shows one group: use curve[{next(iter(self))!r}].plot_stacked()"
            )
        at_risk = read_flag("at_risk", at_risk)
        check_curve_count(len(self.causes))
        ax = plot_stacked(
            [self._drawn(cause, None, "")[0] for cause in self.causes],
            list(map(describe_cause, self.causes)),
            ax,
        )
        if at_risk:
            plot_at_risk(ax, partial(numbers_at_risk, self._rows), ["all"])
        return ax

    @Cached
    def _curves(self) -> AalenJohansen:
        return AalenJohansen(self._rows, self._robust)

    @Cached
    def _tests(self) -> GrayTests:
        self._require_groups("Gray's test")
        assert self._rows.strata is not None
        return GrayTests(self._rows, self._rows.strata, self._within, self._robust)

    @property
    def _timeline(self) -> Timeline:
        return self._curves.timeline

    def _after(self, given: Any) -> "CumulativeIncidence":
        """The curves from a time on. Until then, an event only ends a row's follow-up."""
        if given is None:
            return self
        rows, start = copy(self._rows), np.array([read_horizon(given, "given")])
        later = rows.time > latest_ties(start)
        rows.event, rows.causes = rows.event & later, rows.causes._replace(codes=rows.causes.codes * later)
        return CumulativeIncidence(rows, self._within, self._robust)

    def _code(self, cause: Any) -> int:
        return self._rows.causes.code(cause)

    def _label(self, cause: Any) -> Any:
        return self.causes[self._code(cause) - 1]

    def _at(self, cause: Any, times: Floats, extend: bool) -> tuple[Floats, Floats]:
        require_room(4, len(self._curves.strata), len(times))
        values, errors = self._curves.at(self._code(cause), times)
        return self._known(values, times, extend), self._known(errors, times, extend)

    def _areas(self, cause: Any, horizon: float, extend: bool) -> tuple[Floats, Floats]:
        code, curves = self._code(cause), self._curves
        areas, errors = curves.areas(code, horizon), curves.area_errors(code, horizon)
        return self._known(areas, horizon, extend), self._known(errors, horizon, extend)

    def _known(self, values: Floats, times: Floats | float, extend: bool) -> Floats:
        return values if read_flag("extend", extend) else blank_after(self._curves.ends, values, times)

    def _drawn(self, cause: Any, level: float | None, scale: str) -> list[Curve]:
        curves, code = self._curves, self._code(cause)

        def find(row: int, times: Floats) -> list[Floats]:
            values, errors = curves.at(code, times, slice(row, row + 1))
            edges = (
                () if level is None else incidence_interval(values, errors, curves.df[[row]], level, scale)
            )
            return [part[0] for part in (values, *edges)]

        return drawn_curves(curves.timeline, curves.strata, find)
