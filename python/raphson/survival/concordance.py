"""Harrell's concordance."""

from math import nan, sqrt
from typing import NamedTuple

from raphson._core.analysis import count_pairs
from raphson._data.numeric import Floats
from raphson._summary import Table, Tabular
from raphson._threads import thread_count
from raphson.survival.outcome import SurvivalRows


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

    __slots__ = ()

    def _table(self) -> Table:
        columns = {name: [value] for name, value in self._asdict().items()}
        return Table(["concordance"], columns, formats=dict.fromkeys(self._fields[2:], ",.0f"))

    def __float__(self) -> float:
        return self.value

    @classmethod
    def of(cls, rows: SurvivalRows, risks: Floats) -> "Concordance":
        """That of `risks`, one for each of `rows`."""
        threads = thread_count(None, 16 * len(risks))
        found = count_pairs(rows.sample(), risks, threads)
        concordant, discordant = found["concordant"], found["discordant"]
        tied, variance = found["tied"], found["variance"]
        if rows.continue_unclustered(after_events=True):
            variance = nan
        pairs = concordant + discordant + tied
        if not rows.integer_weights and abs(tied) < 1e-14 * pairs:
            tied = 0.0  # it is a difference of sums, which rounding can leave beside zero
        return cls(
            (concordant + tied / 2) / pairs if pairs else nan, sqrt(variance), concordant, discordant, tied
        )
