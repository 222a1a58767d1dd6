"""The measures that weigh rows by the inverse of their chance of staying uncensored, and their influences."""

from collections.abc import Iterator
from functools import cached_property
from math import nan, sqrt
from typing import NamedTuple

import numpy as np

from raphson._core.metrics import Auc, Censoring
from raphson._data.messages import Mask, Positions
from raphson._data.numeric import Floats
from raphson._data.rows import levels_present
from raphson._regression.few_clusters import count_df
from raphson._threads import thread_count
from raphson.survival.censoring import estimate_censoring
from raphson.survival.concordance import sum_of_squares
from raphson.survival.outcome import SurvivalRows


class Estimate(NamedTuple):
    """A value, the influence on it of each independent unit, and the degrees of freedom of its error."""

    value: float
    influence: Floats
    df: float


class Scored:
    """The rows on which predictions are scored. Its arrays have those of positive weight, in `order`.

    `rows.event` marks the events of any cause, `cases` those of the cause, and the strata are the groups in
    which censoring is estimated. With `counts`, a weight is a number of identical rows. Risks have a column
    for each time, or one for all.
    """

    def __init__(self, rows: SurvivalRows, cases: Mask, counts: bool = False) -> None:
        self.rows, self.cases, self.counts = rows, cases, counts
        weights = rows.weights
        self.total = float(len(rows) if weights is None else weights.sum())
        present = len(rows) if weights is None else np.count_nonzero(weights)
        self.units = int(levels_present(rows.cluster, weights) or (self.total if counts else present))
        self.df = count_df(self.units) if rows.cluster is None else self.units - 1.0

    @cached_property
    def censoring(self) -> Censoring:
        return estimate_censoring(self.rows, self.cases, self.counts)

    @cached_property
    def order(self) -> Positions:
        return self.censoring.order().astype(np.intp)

    @cached_property
    def weights(self) -> Floats:
        return np.ones(len(self.rows)) if self.rows.weights is None else self.rows.weights[self.order]

    @cached_property
    def _clusters(self) -> Positions | None:
        return None if self.rows.cluster is None else self.rows.cluster.codes[self.order].astype(np.intp)

    def by_unit(self, influence: Floats, part: slice = slice(None)) -> Floats:
        """The influence of some rows, as terms whose squares add up to the variance."""
        if self._clusters is not None:
            return np.bincount(self._clusters[part], influence).astype(np.float64, copy=False)
        if self.counts and self.rows.weights is not None:
            return np.asarray(influence / np.sqrt(self.weights[part]))
        return influence

    def error(self, influence: Floats) -> float:
        """The standard error, given the influence by unit."""
        return sqrt(sum_of_squares(influence) * self.units / (self.units - 1)) if self.units > 1 else nan

    def mean(self, terms: Floats, horizon: float) -> tuple[float, Floats]:
        """The mean of values that have the censoring weights, and in their place the rows' influence."""
        value = float(terms.sum()) / self.total
        self.censoring.add_estimation(horizon, terms)
        terms -= value if self.rows.weights is None else value * self.weights
        terms /= self.total
        return value, terms

    def auc(self, risks: Floats, times: Floats) -> Iterator[Estimate]:
        pairs, threads = Auc(len(self.order)), thread_count(None, 16 * len(self.order))
        for j, horizon in enumerate(times.tolist()):
            if j < risks.shape[1]:
                pairs.rank(risks[:, j][self.order], threads)
            terms = self.censoring.weigh(horizon)
            # The error rests on the cases, or on the controls, where they are few.
            df = min(count_df(min(self._count(terms > 0), self._count(terms < 0))), self.df)
            value = pairs.evaluate(terms)
            self.censoring.add_estimation(horizon, terms)
            yield Estimate(value, self.by_unit(terms), df)

    def _count(self, marked: Mask) -> int:
        is_plain = self.rows.weights is None or not self.counts
        return int(np.count_nonzero(marked) if is_plain else self.weights.sum(where=marked))

    def brier(self, risks: Floats, times: Floats) -> Iterator[Estimate]:
        for column, horizon in zip(np.broadcast_to(risks.T, (len(times), len(risks))), times, strict=True):
            weights, terms = self.censoring.weigh(horizon), column[self.order]
            terms -= weights > 0
            terms *= terms
            terms *= np.abs(weights, out=weights)
            value, influence = self.mean(terms, horizon)
            yield Estimate(value, self.by_unit(influence), self.df)

    def integrated_brier(self, risks: Floats, times: Floats) -> Iterator[Estimate]:
        """By the trapezoid rule, over the span of the times."""
        if not (span := np.ptp(times)) > 0:
            raise ValueError("an integral needs at least two different times")
        order, shares = np.argsort(times), np.empty(len(times))
        ends = np.pad(times[order], 1, mode="edge")
        shares[order] = (ends[2:] - ends[:-2]) / (2 * span)
        value, influence = 0.0, np.zeros(1)
        for share, part in zip(shares.tolist(), self.brier(risks, times), strict=True):
            value, influence = value + share * part.value, influence + share * part.influence
        yield Estimate(value, influence, self.df)

    def incidence(self, horizon: float) -> float:
        """Aalen and Johansen's estimate of the chance of being a case."""
        weights = self.censoring.weigh(horizon)
        return float(np.maximum(weights, 0, out=weights).sum()) / self.total
