"""A Cox baseline as its jumps, for predictors that change with time."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from raphson._core.varying import exposures, risk_sets
from raphson._data.groups import Codes, group_sums
from raphson._data.numeric import Floats
from raphson._state import FINITE, Array, Sizes, array, expect
from raphson.survival.curves.baseline import Baseline
from raphson.survival.curves.pooling import count_events, pool_ends
from raphson.survival.curves.timeline import Indices, Timeline
from raphson.survival.outcome import SurvivalRows

_POOLS = 1000  # about as many as a fit without its rows keeps in a stratum


class Spans(NamedTuple):
    """Rows that are exposed at ``first <= index < stop``. Their columns and offsets are centred."""

    x: Floats
    offsets: Floats
    first: Codes
    stop: Codes
    bounds: Codes


class Jumps(NamedTuple):
    """Those of the cumulative hazard of a central row. A term is a column times one of the `functions`."""

    timeline: Timeline
    centre: Annotated[Floats, Array("columns", within=FINITE)]
    offset: float
    functions: Annotated[Floats, Array("times", None)]
    logs: Annotated[Floats, Array("times")]
    variances: Annotated[Floats, Array("times")]  # at fixed coefficients, over the jumps' squares
    means: Annotated[Floats, Array(None, "columns")]  # of the risk set at each index, or else in each pool
    pools: Annotated[Indices, Array("times", dtype=np.intp)] | None = None

    @classmethod
    def found(cls, found: Mapping[str, Any], rows: SurvivalRows) -> Self:
        """From what the core has found of these rows."""
        line = Timeline.of(found["times"], found["bounds"], rows)
        return cls(line, *(found[name] for name in cls._fields[1:-1]))

    @classmethod
    def of(cls, baseline: Baseline, with_means: bool) -> Self:
        """Those of a model whose coefficients are constant."""
        line, logs, indices = baseline.timeline, baseline.log_hazards, np.arange(len(baseline.log_hazards))
        before = np.where(np.isin(indices, line.bounds), -1, indices - 1)
        shares = np.where(before < 0, 1, np.maximum(-np.expm1(np.minimum(logs[before] - logs, 0)), 1e-16))
        variances = (baseline.variances - (1 - shares) ** 2 * baseline.variances[before]) / shares**2
        means = baseline.means_at(indices if with_means else indices[:0])
        if with_means:
            means = (means - (1 - shares[:, None]) * means[before]) / shares[:, None]
        return cls(
            line,
            baseline.centre,
            baseline.offset,
            np.empty((len(logs), 0)),
            logs + np.log(shares),
            variances,
            means,
        )

    def spans(self, x: NDArray[Any], offsets: Floats, strata: Codes, entry: Floats, time: Floats) -> Spans:
        """Of rows that are at risk on ``(entry, time]``."""
        line = self.timeline
        ends = np.maximum(line.locate(strata, np.column_stack([entry, time])) + 1, line.bounds[strata, None])
        first, stop = np.ascontiguousarray(ends.T, np.int32)
        return Spans(np.ascontiguousarray(x - self.centre), offsets - self.offset, first, stop, line.bounds)

    def pooled(self, rows: SurvivalRows) -> "Jumps":
        """The same, with means that give none of the `rows` away. They are NaN in too small a stratum."""
        line, indices = self.timeline, np.arange(len(self.logs))
        strata = line.strata()
        spacing = np.maximum(np.diff(line.bounds) // _POOLS, 1)[strata]
        among = indices[(line.bounds[strata + 1] - 1 - indices) % spacing == 0]
        ends = pool_ends(line, count_events(line, rows), among)
        pools = np.searchsorted(ends, indices)
        pools[np.append(strata[ends], -1)[pools] != strata] = len(ends)
        weights = np.exp(self.logs - self.logs.max()) + 1e-300
        sums = group_sums(pools, np.column_stack([weights, weights[:, None] * self.means]), len(ends) + 1)
        sums[-1] = np.nan
        return self._replace(means=sums[:, 1:] / sums[:, :1], pools=pools)

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        count = len(self.means)
        expect(self._asdict(), pools=array(None, dtype=np.intp, within=(0, count - 1)))


class Course(NamedTuple):
    """Coefficients over time: each column's own, and then those of the `terms`."""

    jumps: Jumps
    terms: Indices  # a column and a function
    coef: Floats

    def expand(self, x: Floats, indices: Indices | slice) -> Floats:
        """The covariates behind all the coefficients, of each row at its own index."""
        columns, functions = self.terms.T
        return np.column_stack([x, x[:, columns] * self.jumps.functions[indices][:, functions]])

    def expected(self, x: Floats, offsets: Floats, indices: Indices) -> Floats:
        """The jump of each centred row's cumulative hazard at its own index."""
        with np.errstate(over="ignore"):
            return np.exp(self.expand(x, indices) @ self.coef + offsets + self.jumps.logs[indices])

    def sums(self, spans: Spans, values: Floats, power: float = 1.0) -> Floats:
        """For each span, the sum of a power of its jumps times the row of `values` at their indices."""
        spans, values = spans._replace(offsets=power * spans.offsets), np.ascontiguousarray(values)
        return exposures(
            spans, self.terms, self.jumps.functions, power * self.coef, power * self.jumps.logs, values
        )

    def totals(self, spans: Spans) -> tuple[Floats, Floats]:
        """At each index, the sum of the spans' jumps, and the mean of their columns by those."""
        logs, means = risk_sets(spans, self.terms, self.jumps.functions, self.coef)
        return np.exp(logs + self.jumps.logs), means
