"""Turnbull's estimate of a survival curve, from events that are known only to lie in intervals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple
from warnings import warn

import numpy as np

from raphson._core import parametric as core
from raphson._core.arrays import earliest_ties
from raphson._data import read_times
from raphson._data.columns import read_label
from raphson._data.numeric import Floats
from raphson._outcome import ConvergenceWarning, Outcome
from raphson._plots.curves import check_curve_count
from raphson._plots.families import plot_intervals
from raphson._result import Labels, Result
from raphson._state import Array, Count, Sizes, array, expect, whole
from raphson._summary import Summary, Table
from raphson.survival.curves.hazards import HALF, Interval, read_probabilities
from raphson.survival.outcome import SurvivalRows, read_rows

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FLAT = 1e-7  # a curve this near a level is on it


class Estimated(NamedTuple):
    """One curve. It falls somewhere in each ``(left, right]``, which for an exact time has equal ends."""

    left: Annotated[Floats, Array(None)]
    right: Annotated[Floats, Array(None)]
    survival: Annotated[Floats, Array(None)]  # after each
    end: float  # of follow-up
    rows: Count
    loglik: float
    outcome: Annotated[int, whole(len(Outcome))]

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        expect(self._asdict(), right=array(len(self.left)), survival=array(len(self.left), within=(0, 1)))

    def bounds(self, times: Floats) -> Interval:
        """The least and the most that survival can be."""
        levels = np.append(1, self.survival)
        passed = self.right.searchsorted(times, "right")
        lower = levels[np.maximum(passed, self.left.searchsorted(times, "left"))]
        return np.where(times > self.end, 0, lower), levels[passed]

    def corners(self) -> tuple[Floats, Floats]:
        """Those of the curve that falls evenly within each interval."""
        times = np.append(np.column_stack([self.left, self.right]), self.end)
        return times, np.append(1, self.survival).repeat(2)[1:]

    def at(self, times: Floats) -> Floats:
        """That curve, which is NaN after follow-up unless it has reached zero."""
        lower, upper = self.bounds(times)
        inside = np.interp(times, *self.corners())
        return np.where(lower == upper, upper, np.where(times > self.end, np.nan, inside))

    def quantiles(self, probabilities: Floats) -> Floats:
        """Where that curve first reaches one less each probability, or NaN."""
        steps = (1 - self.survival).searchsorted(probabilities - _FLAT)
        left, right, after = (
            np.append(part, np.nan)[steps] for part in (self.left, self.right, self.survival)
        )
        before = np.append(1, self.survival)[steps]
        return np.asarray(
            left + (right - left) * ((before - 1 + probabilities) / (before - after)).clip(0, 1)
        )


def interval_ends(rows: SurvivalRows, signed: bool = False) -> Floats:
    """Each row's entry, lower end and upper end, as three rows in which an end that is open is infinite."""
    upper = np.where(rows.event, rows.time if rows.upper is None else rows.upper, np.inf)
    lower = np.where(rows.time > np.finfo(float).min, rows.time, -np.inf) if signed else rows.time
    return np.array([np.full(len(rows), -np.inf) if rows.entry is None else rows.entry, lower, upper])


def estimate_curve(times: Floats, weights: Floats) -> Estimated:
    """From the `interval_ends` of rows of positive weight. See cpp/survival/parametric/turnbull.hpp."""
    # Ends become ranks. Time k has the rank 2k + 1, and the instant before it 2k.
    values, codes = np.unique(times, return_inverse=True)
    finite = np.isfinite(values)
    distinct = np.append(True, (earliest_ties(np.where(finite, values, 0))[1:] > values[:-1]) | ~finite[1:])
    values, (starts, lefts, rights) = values[distinct], (2 * distinct.cumsum() - 1)[codes.reshape(3, -1)]
    lefts = lefts - (lefts == rights)
    # An innermost interval runs from a lower end to the very next end, if that is an upper end or an entry.
    seen = times[2] < np.inf
    is_left, is_right = (
        np.bincount(ranks, minlength=2 * len(values)) > 0
        for ranks in (lefts, np.append(rights[seen], starts))
    )
    ends = np.flatnonzero(is_left | is_right)
    innermost = is_left[ends[:-1]] & is_right[ends[1:]]
    left, right = ends[:-1][innermost], ends[1:][innermost]

    def totals(begin: Any, end: Any, amounts: Floats | None) -> Floats:
        """For each innermost interval, the sum over the rows whose (begin, end] holds it."""
        first, last = left.searchsorted(begin), right.searchsorted(end, "right")
        size, last = len(left) + 1, np.maximum(first, last)
        return np.asarray(np.bincount(first, amounts, size) - np.bincount(last, amounts, size)).cumsum()[:-1]

    possible = totals(lefts[seen], rights[seen], None) > 0
    left, right = left[possible], right[possible]
    # Where nobody is known to survive, the curve falls to zero, and explains all that may have happened
    # there.
    survivors, fatal = totals(starts, lefts, weights), totals(starts, lefts, None) == 0
    first, last = left.searchsorted(lefts[seen]), right.searchsorted(rights[seen], "right")
    before = np.append(0, fatal.cumsum())
    open_rows = np.flatnonzero(before[first] == before[last])
    open_rows = open_rows[np.argsort(first[open_rows], kind="stable")]  # each pass then stays in the cache
    places = (np.arange(len(before)) - before).astype(np.int32)
    found = core.turnbull(
        places[first[open_rows]], places[last[open_rows]], weights[seen][open_rows], survivors[~fatal]
    )
    jumps = np.full(len(left), np.inf)
    jumps[~fatal] = found["jumps"]
    survival = np.exp(-jumps.cumsum())
    falls = survival < np.append(1, survival[:-1])
    left, right = values[left[falls] // 2], values[right[falls] // 2]
    end = float(np.max(values, where=np.isfinite(values), initial=-np.inf))
    return Estimated(left, right, survival[falls], end, len(weights), found["loglik"], found["outcome"])


def turnbull(
    time: Any,
    upper: Any,
    *,
    by: Any = None,
    data: Any = None,
    entry: Any = None,
    weights: Any = None,
    missing: str = "raise",
) -> "Turnbull":
    """Estimate survival from interval-censored times, without assuming a distribution.

    Parameters
    ----------
    time, upper : array or str
        The event lies in ``(time, upper]``. A `time` that is 0 or missing is left censoring, an `upper` that
        is infinite or missing is right censoring, and equal ends are an exact time.
    by : array, str or list of str, optional
        Labels of groups, each of which gets a curve.
    data, entry, weights, missing
        As for `kaplan_meier`.

    Returns
    -------
    Turnbull

    Warns
    -----
    ConvergenceWarning
        If a curve is not a verified maximum of the likelihood.
    """
    if upper is None:
        raise TypeError("upper is None; for exact and right-censored times, use kaplan_meier")
    named = {"entry": entry, "upper": upper, "strata": by, "weights": weights}
    rows = read_rows(None, time, None, data=data, missing=missing, spelling=("by", "cluster"), **named)
    ends, amounts = interval_ends(rows), rows.case_weights()
    codes = np.where(amounts > 0, rows.stratum_codes(), -1)
    order = codes.argsort(kind="stable")
    groups = np.split(order, codes[order].searchsorted(np.arange(rows.grouping.count)))[1:]
    if not all(map(len, groups)):
        raise ValueError("every row of a group has weight zero, so it has no curve")
    curves = Turnbull(
        tuple(estimate_curve(ends[:, own], amounts[own]) for own in groups), rows.grouping.levels
    )
    if not curves.success:
        warn(curves.message, ConvergenceWarning, stacklevel=2)
    return curves


@dataclass(frozen=True, eq=False, repr=False)
class Turnbull(Result, kind="turnbull"):
    """The nonparametric maximum likelihood estimate of survival, as `turnbull` returns it.

    The data say how far the curve falls in each of some intervals, but not where in them. With `by`, results
    have a row for each of `groups`, and ``curves[label]`` is one group's.

    Attributes
    ----------
    groups : tuple or None
        The labels in `by`, in sorted order.
    """

    _curves: tuple[Estimated, ...]
    groups: Labels | None

    def __iter__(self) -> Iterator[Any]:
        return iter(self.groups or ())

    def __getitem__(self, label: Any) -> "Turnbull":
        if (label := read_label(label)) not in (groups := self.groups or ()):
            raise KeyError(f"there is no group {label!r}; the groups are {list(groups)!r:.200}")
        return Turnbull((self._curves[groups.index(label)],), None)

    @property
    def loglik(self) -> float:
        """The log-likelihood, over all groups."""
        return sum(curve.loglik for curve in self._curves)

    @property
    def outcome(self) -> Outcome:
        """How the search ended."""
        return Outcome(max(curve.outcome for curve in self._curves))

    @property
    def success(self) -> bool:
        """Whether every curve is a verified maximum."""
        return self.outcome is Outcome.CONVERGED

    @property
    def message(self) -> str:
        """What happened, and what to try."""
        return "Converged." if self.success else "Stopped short of the maximum. Try rounding the times."

    def survival(self, times: Any) -> Floats:
        """The curve, taken to fall evenly in each interval. After follow-up it is NaN, unless it is zero."""
        at = read_times(times)
        return self._shaped([curve.at(at) for curve in self._curves])

    def survival_bounds(self, times: Any) -> Interval:
        """The least and the most that the estimate can be. This is not a confidence interval."""
        at = read_times(times)
        lower, upper = zip(*(curve.bounds(at) for curve in self._curves), strict=True)
        return self._shaped(lower), self._shaped(upper)

    def quantile(self, p: Any) -> Floats:
        """The time by which `survival` says that each share `p` has had the event; NaN if never."""
        shares = read_probabilities(p)
        return self._shaped([curve.quantiles(shares) for curve in self._curves])

    def median(self) -> Any:
        """The `quantile` of one half."""
        return self.quantile(HALF)[..., 0][()]

    def plot(self, *, ax: "Axes | None" = None) -> "Axes":
        """Draw each curve, with a box over each interval in which its course is unknown."""
        check_curve_count(len(self._curves))
        return plot_intervals([curve.corners() for curve in self._curves], self.groups, ax)

    def _shaped(self, values: Sequence[Floats]) -> Floats:
        return values[0] if self.groups is None else np.array(values)

    def _table(self) -> Table:
        curves = self._curves
        names = ["all"] if self.groups is None else map(str, self.groups)
        labels = [name for name, curve in zip(names, curves, strict=True) for _ in curve.left]
        columns = {
            "left": [curve.left for curve in curves],
            "right": [curve.right for curve in curves],
            "probability": [-np.diff(curve.survival, prepend=1) for curve in curves],
            "survival": [curve.survival for curve in curves],
        }
        return Table(labels, {name: np.concatenate(parts) for name, parts in columns.items()})

    def _display(self) -> Summary:
        columns: dict[str, Any] = {
            "rows": [curve.rows for curve in self._curves],
            "intervals": [len(curve.left) for curve in self._curves],
            "median": np.atleast_1d(self.median()),
        }
        table = Table(["all"] if self.groups is None else list(map(str, self.groups)), columns)
        return Summary("Turnbull estimate", table, f"Log-likelihood {self.loglik:.4f}\n{self.message}")
