"""The infinitesimal jackknife of Lin and Ying's estimates.

A row's martingale is its event less the integral, while it is at risk, of ``dN / S + (eta - mean eta) dt``,
where S is the weight at risk. Its influence on the score is the integral of ``x - mean x`` against that, and
its influence on the baseline at fixed coefficients is that of 1 / S.
"""

import numpy as np

from raphson._data.numeric import Floats
from raphson.survival.curves import Timeline
from raphson.survival.curves.jackknife import Exposure, Influences
from raphson.survival.outcome import SurvivalRows


class Martingales:
    """Those of some `rows`, with centred covariates `x`. The timeline has all their times and entries."""

    @np.errstate(all="ignore")
    def __init__(self, timeline: Timeline, rows: SurvivalRows, x: Floats, coef: Floats) -> None:
        self._rows = exposure = Exposure(timeline, rows)
        weights = exposure.weights
        self._x = np.where(weights[:, None] > 0, x, 0)
        totals = exposure.of_all(weights)
        self._inverses = np.divide(1, totals, np.zeros(len(totals)), where=totals > 0)
        self.means = exposure.of_all(weights[:, None] * self._x) * self._inverses[:, None]
        starts = np.roll(timeline.times, 1)
        starts[timeline.bounds[:-1][np.diff(timeline.bounds) > 0]] = 0
        self.timeline, self._coef = timeline, coef
        self.widths = widths = np.where(totals > 0, timeline.times - starts, 0)
        self._jumps = jumps = exposure.of_events(weights) * self._inverses
        self._risks = np.column_stack([weights, weights * (self._x @ coef)])
        self._rates = np.column_stack([jumps - self.means @ coef * widths, widths])

    def scores(self) -> Floats:
        """Each cluster's influence on the score."""
        return self._rows.by_cluster(self.row_scores())

    @np.errstate(all="ignore")
    def row_scores(self) -> Floats:
        """Each row's."""
        rows = self._rows
        martingales = Influences(rows, rows.weights, self._risks, self._rates)
        scores = self._x * martingales.totals(np.ones(rows.size))[:, None]
        for column, means in zip(scores.T, self.means.T, strict=True):
            column -= martingales.totals(means)
        return rows.unit * scores

    def on_baseline(self, jumps: Floats, drifts: Floats) -> Floats:
        """Each row's influence, at fixed coefficients, on a sum of the baseline's steps.

        The jump at each index counts `jumps` times, and the drift before it for a time of `drifts`.
        """
        rows, inverses = self._rows, self._inverses
        rates = np.column_stack([jumps * self._jumps - drifts * (self.means @ self._coef), drifts])
        own = rows.weights * rows.at_events(jumps * inverses)
        return Influences(rows, own, self._risks, rates * inverses[:, None]).totals(np.ones(rows.size))

    @np.errstate(all="ignore")
    def baseline_sums(self) -> Floats:
        """At each index, the baseline's variance and its covariances with the score."""
        rows, inverses = self._rows, self._inverses
        own = rows.weights * rows.at_events(inverses)
        influences = Influences(rows, own, self._risks, self._rates * inverses[:, None])
        return np.column_stack([influences.variances(), influences.covariances(self.scores())])
