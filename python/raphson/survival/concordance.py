"""Harrell's and Uno's concordance."""

from math import inf, nan, sqrt
from typing import Any, NamedTuple

import numpy as np

from raphson._arguments import choose
from raphson._core.arrays import earliest_ties
from raphson._core.metrics import count_pairs
from raphson._data import read_times
from raphson._data.messages import Mask
from raphson._data.numeric import Floats
from raphson._data.rows import levels_present
from raphson._data.sample import Sample
from raphson._regression.few_clusters import count_df, half_widths
from raphson._summary import Table, Tabular, interval_columns
from raphson._threads import thread_count
from raphson.survival.censoring import estimate_censoring
from raphson.survival.outcome import SurvivalRows

METHODS = ("harrell", "uno")


class _Concordance(NamedTuple):
    value: float
    se: float
    concordant: float
    discordant: float
    tied: float


class Concordance(Tabular, _Concordance):
    """The share of comparable pairs in which the row with the higher risk has its event first.

    Attributes
    ----------
    value : float
        The share, in which pairs with equal risks count as halves. It is NaN if no pair is comparable.
    se : float
        Its standard error, by the infinitesimal jackknife. It is NaN for recurrent events without a cluster.
    concordant, discordant, tied : float
        The weighted numbers of pairs.
    """

    _df = inf  # finite where the error rests on few events or clusters

    def confint(self, level: float = 0.95) -> Floats:
        """The confidence interval, as (lower, upper). It is symmetric in the log odds."""
        return logit_interval(self.value, self.se, float(half_widths(level, np.array([self._df]))[0]))

    def _table(self) -> Table:
        value, se, *pairs = ((name, [value]) for name, value in self._asdict().items())
        lower, upper = self.confint()
        columns = dict([value, se]) | interval_columns([lower], [upper], 0.95) | dict(pairs)
        return Table(["concordance"], columns, formats=dict.fromkeys(self._fields[2:], ",.0f"))

    def __float__(self) -> float:
        return self.value

    @staticmethod
    def of(
        rows: SurvivalRows, risks: Floats, method: str = "harrell", tau: Any = None, cases: Mask | None = None
    ) -> "Concordance":
        """That of `risks`, one for each of `rows`. See `Pairs`."""
        return Pairs(rows, method, tau, cases).count(risks)[0]


class Pairs:
    """The comparable pairs of some rows, and their weights. `cases` marks the events of one cause.

    A case is compared with the rows that outlast it, and with those that another cause took before it.
    """

    def __init__(
        self, rows: SurvivalRows, method: str = "harrell", tau: Any = None, cases: Mask | None = None
    ) -> None:
        uno = METHODS[choose("method", method, METHODS)] == "uno"
        self._sample = rows.sample()
        self._independent = not rows.continue_unclustered(after_events=True)
        self._repeated: Mask | None = None
        cases = rows.event if cases is None else cases
        counted = cases if tau is None else cases & (earliest_ties(rows.time) <= _read_tau(tau))
        events = np.count_nonzero(counted & rows.present())
        self._df = count_df(min(int(events), levels_present(rows.cluster, rows.weights) or len(rows)))
        if not uno and counted is rows.event:
            return
        inverses = np.ones(len(rows))
        if uno:
            censoring = estimate_censoring(rows, cases)
            inverses[censoring.order()] = censoring.inverses()
        factors = {"as_event": counted * inverses**2}
        if (others := rows.event & ~cases).any():
            self._sample, self._repeated = _with_reversed_events(rows, cases), rows.event
            factors["as_event"] = np.append(factors["as_event"], (counted * inverses)[rows.event])
            factors["as_survivor"] = np.append(np.ones(len(rows)), (inverses * others)[rows.event])
        self._sample.further.update(factors)

    def count(self, risks: Floats) -> tuple[Concordance, Floats]:
        """The concordance of a risk for each row, and the influence on it of each cluster or row."""
        sample = self._sample
        if self._repeated is not None:
            risks = np.append(risks, risks[self._repeated])
        influence = np.zeros(len(risks) if sample.cluster is None else sample.clusters)
        found = count_pairs(sample, risks, influence, thread_count(None, 16 * len(risks)))
        concordant, discordant, tied = found["concordant"], found["discordant"], found["tied"]
        pairs = concordant + discordant + tied
        if abs(tied) < 1e-14 * pairs and tied % 1:
            tied = 0.0  # it is a difference of sums, which rounding can leave beside zero
        if not (pairs and self._independent):
            influence[:] = nan
        value = (concordant + tied / 2) / pairs if pairs else nan
        result = Concordance(value, sqrt(sum_of_squares(influence)), concordant, discordant, tied)
        result._df = self._df
        return result, influence


def sum_of_squares(values: Floats) -> float:
    """Without BLAS, whose threads would change the last bits."""
    return float(np.einsum("i,i", values, values))


def logit_interval(value: Any, se: Any, critical: Any) -> Floats:
    """That of a share, with (lower, upper) along a last axis."""
    value, half = np.clip(value, 0, 1)[..., None], np.multiply.outer(critical * se, [1, -1])
    with np.errstate(all="ignore"):
        ends = value / (value + (1 - value) * np.exp(half / (value * (1 - value))))
    return np.asarray(np.where(value * (1 - value) == 0, value + 0 * half, ends))


def _read_tau(tau: Any) -> float:
    if len(times := read_times(tau, "tau")) != 1:
        raise ValueError(f"tau must be one time, not {len(times)}")
    return float(times[0])


def _with_reversed_events(rows: SurvivalRows, cases: Mask) -> Sample:
    """The rows, and then their events in strata where time runs backwards, so that the earlier outlast."""
    n, again, sample = len(rows), np.flatnonzero(rows.event), rows.sample()
    strata = np.zeros(n, np.int32) if sample.stratum is None else sample.stratum
    units = np.arange(n, dtype=np.int32) if sample.cluster is None else sample.cluster
    return Sample(
        np.append(rows.time, -rows.time[again]),
        np.append(cases, rows.event[again]),
        {"entry": None if rows.entry is None else np.append(rows.entry, np.full(len(again), -np.inf))},
        weights=None if rows.weights is None else np.append(rows.weights, rows.weights[again]),
        stratum=np.append(strata, strata[again] + sample.strata),
        strata=2 * sample.strata,
        cluster=np.append(units, units[again]),
        clusters=n if sample.cluster is None else sample.clusters,
    )
