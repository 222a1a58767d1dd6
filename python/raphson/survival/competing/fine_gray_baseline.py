"""The baseline of a Fine-Gray model, and the rows' influences on it.

Through the censoring curve a row bears on times long after its own, so the influences on H at one time cost a
pass over all the rows. They are found at every time in small data, and otherwise at the times that are asked
for. A whole curve of large data has them at knots, between which the variance keeps its ratio to that of
independent jumps.
"""

from collections.abc import Iterator

import numpy as np

from raphson._core.competing import FineGray
from raphson._data.groups import group_sums
from raphson._data.numeric import Floats
from raphson._regression.cached import Cached
from raphson.survival.competing.fine_gray_model import FineGrayRows
from raphson.survival.curves import Timeline
from raphson.survival.curves.baseline import Baseline
from raphson.survival.curves.jackknife import Exposure
from raphson.survival.curves.robust import whiten
from raphson.survival.curves.timeline import Indices

_CELLS, _FEWEST_KNOTS, _MOST_ASKED = 2**23, 100, 250
_BLOCK_CELLS = 2**20


class SubdistributionBaseline:
    """Breslow's estimate. `hazards` has H in a unit of each stratum's own, which the influences share."""

    @np.errstate(over="ignore")  # as variances do under separation, when no error is known
    def __init__(self, core: FineGray, rows: FineGrayRows, coef: Floats, threads: int) -> None:
        self._core, self._rows, self._coef, self._threads = core, rows, coef, threads
        sets = core.risk_sets(coef, threads)
        self.timeline = line = Timeline.of(sets["times"], sets["bounds"], rows)
        self.steps, self.expected = sets["events"] / sets["totals"], sets["expected"]
        self.hazards = line.accumulate(self.steps)
        self._jump_variances = line.accumulate(self.steps / sets["totals"])
        self.plain = Baseline(
            line,
            sets["centre"],
            0.0,
            np.log(self.hazards) - sets["shifts"][line.strata()],
            self._jump_variances / self.hazards / self.hazards,
            line.accumulate(self.steps[:, None] * sets["means"]) / self.hazards[:, None],
        )

    @Cached
    def exposure(self) -> Exposure:
        """The rows' units and clusters."""
        return Exposure(self.timeline, self._rows)

    def influences(self, factors: Floats, known_censoring: bool = False) -> Floats:
        """Each row's influence on the sum of the steps of H times each column of `factors`."""
        found = np.zeros((len(self._rows), factors.shape[1]))
        self._core.influences(
            self._coef, np.ascontiguousarray(factors), known_censoring, found, self._threads
        )
        return found

    def at(self, indices: Indices) -> Iterator[Floats]:
        """Each unit's influence on H, for each column of `indices`: one in each stratum."""
        units, strata = self.exposure.units
        for _, influences in self._blocks(indices):
            yield from group_sums(units, influences, len(strata)).T

    def jump_variances(self) -> Floats:
        """Those of H at each index, if its jumps were independent."""
        return self._jump_variances

    def variances(self) -> Floats:
        """Those of H at each index."""
        found = self._moments(self._knots, np.empty((self.exposure.clusters.max() + 1, 0)))[0]
        return self._filled(found[:, None], self._jump_variances)[:, 0]

    def covariances(self, scores: Floats) -> Floats:
        """Of H at each index with estimates on which the clusters have these influences."""
        return self._filled(self._moments(self._knots, scores)[1], self.hazards)

    def own_knots(self, indices: Indices) -> Indices | None:
        """Knots at these indices; or None if the usual ones include them, or if they are too many."""
        wanted = np.unique(indices[indices >= 0])
        if (
            np.isin(wanted, self._knots).all()
            or np.bincount(self.timeline.strata()[wanted]).max() > _MOST_ASKED
        ):
            return None
        return self._by_stratum(wanted)

    @np.errstate(all="ignore")
    def robust_at(self, knots: Indices, dfbetas: Floats) -> Baseline:
        """What `with_influences` gives, but only at the knots."""
        whitened, whitener = whiten(self.exposure.by_cluster(dfbetas))
        variances, covariances = self._moments(knots, whitened)
        shared = covariances / self.hazards[:, None]
        return self.plain._replace(
            variances=np.maximum(variances / self.hazards / self.hazards - np.sum(shared**2, axis=1), 0),
            means=self.plain.means - np.nan_to_num(shared) @ whitener.T,
        )

    def _moments(self, table: Indices, scores: Floats) -> tuple[Floats, Floats]:
        """The `variances` and the `covariances` at the indices in a table, and zero at the others."""
        rows, (units, strata), size = self.exposure, self.exposure.units, len(self.hazards) + 1
        variances, covariances = np.zeros(size), np.zeros((size, scores.shape[1]))
        members = np.split(np.argsort(rows.strata, kind="stable"), np.bincount(rows.strata).cumsum()[:-1])
        own = [scores[rows.clusters[chosen]] for chosen in members]
        for knots, influences in self._blocks(table):
            variances[knots] = group_sums(strata, group_sums(units, influences, len(strata)) ** 2, len(knots))
            for stratum, chosen in enumerate(members if scores.size else ()):
                covariances[knots[stratum]] = influences[chosen].T @ own[stratum]
        return variances[:-1], covariances[:-1]

    @Cached
    def _knots(self) -> Indices:
        line, most = self.timeline, max(_CELLS // len(self._rows), _FEWEST_KNOTS)
        strata, knots = line.strata(), np.arange(len(self.hazards))
        if np.diff(line.bounds).max() > most:
            moves = np.sqrt(np.abs(np.diff(np.log(self.hazards * self._jump_variances)))) * (
                np.diff(strata) == 0
            )
            knots = line.knots(moves, np.bincount(strata[1:], moves).max() / most)
        return self._by_stratum(knots)

    def _by_stratum(self, knots: Indices) -> Indices:
        """A row for each stratum, padded with -1."""
        line, strata = self.timeline, self.timeline.strata()
        columns = np.arange(len(knots)) - knots.searchsorted(line.bounds)[strata[knots]]
        table = np.full((len(line.ends), columns.max() + 1), -1)
        table[strata[knots], columns] = knots
        return table

    def _blocks(self, indices: Indices) -> Iterator[tuple[Indices, Floats]]:
        """Some of the columns, and the rows' influences there.

        All strata share a column, which a curve of censoring that they also share would mix up. It then
        counts as known, which errs a little on the safe side.
        """
        strata, known = self.timeline.strata(), self._rows.strata_share_censoring()
        width = max(_BLOCK_CELLS // len(self._rows), 8)
        for first in range(0, indices.shape[1], width):
            block = indices[:, first : first + width]
            yield (
                block,
                self.influences((np.arange(len(strata))[:, None] <= block[strata]).astype(float), known),
            )

    def _filled(self, found: Floats, scale: Floats) -> Floats:
        """From the knots to every index, by interpolating the ratio to `scale`."""
        knots = self._knots[self._knots >= 0]
        ratios = found[knots] / scale[knots, None]
        low, high, share = self.plain.between(knots, np.arange(len(scale)))
        return np.asarray((ratios[low] + share[:, None] * (ratios[high] - ratios[low])) * scale[:, None])
