"""Comparisons of groups' curves, two at a time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated, Any, Self

import numpy as np

from raphson._arguments import choose
from raphson._data import read_times
from raphson._data.columns import read_label
from raphson._data.messages import listing
from raphson._data.numeric import Floats
from raphson._regression.few_clusters import half_widths, z_to_p
from raphson._regression.refits.screen_result import benjamini_hochberg
from raphson._result import Labels, Result
from raphson._state import Array
from raphson._summary import Summary, Table, interval_columns
from raphson.survival.curves.hazards import read_horizon
from raphson.survival.curves.jackknife import unit_df
from raphson.survival.nonparametric.log_rank import LogRankTest
from raphson.survival.outcome import SurvivalRows

_MOST_GROUPS = 200
_ADJUSTMENTS = {
    "holm": "by Holm's method",
    "bonferroni": "by Bonferroni's method",
    "bh": "for the false discovery rate, by Benjamini and Hochberg's method",
}
_Cells = Annotated[Floats, Array("groups", "times")]


@dataclass(frozen=True, eq=False, repr=False)
class Differences(Result, kind="differences"):
    """The difference of each other group from the reference group. Arrays are (groups, times).

    Attributes
    ----------
    quantity : str
        What is compared.
    groups : tuple
        The labels of the other groups.
    reference
        The label of the reference group.
    times : ndarray
        The times, or the horizons of areas.
    estimate, se, p : ndarray
        The difference, its standard error, and the two-sided p-value that it is zero.
    ratio : ndarray
        The ratio of the two values.
    """

    quantity: str
    _labels: Labels  # the reference is last
    times: Annotated[Floats, Array("times")]
    estimate: _Cells
    se: _Cells
    ratio: _Cells
    _log_se: _Cells
    _df: _Cells

    @classmethod
    def of(
        cls,
        quantity: str,
        rows: SurvivalRows,
        reference: Any,
        times: Floats,
        values: Floats,
        errors: Floats,
        influences: Iterable[Floats],
    ) -> Self:
        """From each group's values and errors, and for each time the rows' influences on their own groups."""
        if (groups := rows.strata) is None or groups.count < 2:
            raise ValueError("a difference needs two or more groups; pass by=")
        levels = groups.levels
        if (label := levels[0] if reference is None else read_label(reference)) not in levels:
            raise ValueError(f"reference must be one of the groups, {listing(levels, 12)}, not {reference!r}")
        base, df = levels.index(label), np.full(len(levels), np.inf)
        shared = np.zeros(values.shape)
        if (cluster := rows.cluster) is not None:  # clusters that span groups make their curves covary
            df = unit_df(rows)
            for column, own in zip(shared.T, influences, strict=True):
                sums = np.bincount(cluster.codes, own * (groups.codes == base))
                column[:] = np.bincount(groups.codes, own * sums[cluster.codes])

        def errors_with(slopes: Floats) -> Floats:
            parts = slopes * errors
            return np.asarray(
                np.sqrt((parts**2 + parts[base] ** 2 - 2 * slopes * slopes[base] * shared).clip(0))
            )

        with np.errstate(divide="ignore", invalid="ignore"):
            found = values - values[base], errors_with(np.ones(values.shape)), values / values[base]
            rest = errors_with(1 / values), np.minimum(df, df[base])[:, None].repeat(len(times), axis=1)
        labels = (*levels[:base], *levels[base + 1 :], levels[base])
        return cls(quantity, labels, times.copy(), *(np.delete(part, base, axis=0) for part in found + rest))

    @property
    def groups(self) -> tuple[Any, ...]:
        """The labels of the groups that are compared with the reference."""
        return self._labels[:-1]

    @property
    def reference(self) -> Any:
        """The label of the reference."""
        return self._labels[-1]

    @property
    def p(self) -> Floats:
        """The two-sided p-value that each difference is zero."""
        with np.errstate(divide="ignore", invalid="ignore"):
            z = np.where(self.se > 0, self.estimate / self.se, np.nan)
        return z_to_p(z, self._df)

    def confint(self, level: float = 0.95) -> tuple[Floats, Floats]:
        """The interval of `estimate`, as ``(lower, upper)``."""
        reach = half_widths(level, self._df) * self.se
        return self.estimate - reach, self.estimate + reach

    def ratio_confint(self, level: float = 0.95) -> tuple[Floats, Floats]:
        """The interval of `ratio`, which is symmetric in its logarithm."""
        factor = np.exp(half_widths(level, self._df) * self._log_se)
        return self.ratio / factor, self.ratio * factor

    def _table(self) -> Table:
        columns = {
            "time": np.broadcast_to(self.times, self.se.shape),
            "difference": self.estimate,
            "se": self.se,
            **interval_columns(*self.confint(), 0.95),
            "p": self.p,
        }
        labels = [f"{group} - {self.reference}" for group in self.groups for _ in self.times]
        return Table(labels, {name: v.ravel() for name, v in columns.items()}, self.quantity, {"time": ".7g"})


@dataclass(frozen=True, eq=False, repr=False)
class PairwiseTests(Result, kind="pairwise_tests"):
    """A test of each pair of groups, on the rows of those two alone.

    Attributes
    ----------
    pairs : tuple
        The two labels of each pair.
    statistic, p : ndarray
        The chi-squared statistic on one degree of freedom, and its p-value: NaN if the two are never at risk
        together at an event.
    p_adjusted : ndarray
        The p-value after allowing for the number of tests.
    """

    _description: str
    pairs: Labels
    statistic: Annotated[Floats, Array("pairs")]
    p: Annotated[Floats, Array("pairs")]
    p_adjusted: Annotated[Floats, Array("pairs")]

    @classmethod
    def of(
        cls, name: str, groups: Sequence[Any], test: Callable[[Any, Any], LogRankTest], adjust: str
    ) -> Self:
        """From the test of any two groups."""
        method = list(_ADJUSTMENTS)[choose("adjust", adjust, list(_ADJUSTMENTS))]
        if len(groups) > _MOST_GROUPS:
            raise ValueError(f"pairwise tests take at most {_MOST_GROUPS} groups, not {len(groups):,}")
        pairs = tuple(combinations(groups, 2))
        tests = [test(*pair) for pair in pairs]
        statistic, p = np.array(
            [(found.statistic, found.p) if found.df else (np.nan,) * 2 for found in tests]
        ).T
        description = f"{name} tests of pairs, adjusted {_ADJUSTMENTS[method]}"
        return cls(description, pairs, statistic.copy(), p.copy(), _adjusted(p, method))

    def _table(self) -> Table:
        columns = {"chi2": self.statistic, "p": self.p, "p adjusted": self.p_adjusted}
        return Table(
            [f"{first} vs {second}" for first, second in self.pairs], columns, formats={"chi2": ".2f"}
        )

    def _display(self) -> Summary:
        return Summary(self._description, self._table())


def read_horizons(horizons: Any) -> Floats:
    """One or more times at which areas stop."""
    if not len(ends := read_times(horizons, "horizon")):
        raise ValueError("horizon must be one time or several, but is empty")
    return np.array([read_horizon(end) for end in ends.tolist()])


def _adjusted(p: Floats, method: str) -> Floats:
    """A NaN is no test."""
    if method == "bh":
        return benjamini_hochberg(p)
    count, order = np.count_nonzero(~np.isnan(p)), np.argsort(p)
    adjusted = np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p[order] * (count - (method == "holm") * np.arange(len(p))))
    return np.minimum(adjusted, 1)
