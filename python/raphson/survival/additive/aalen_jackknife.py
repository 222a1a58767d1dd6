"""The infinitesimal jackknife of Aalen's functions and tests.

At each event time a row's influence is ``(X'WX)^-1 x w (dN - x'dB)``. Summing that over all times would cost
rows times events. So in large data, neighbouring times whose risk sets differ little share one X'WX.
"""

from collections.abc import Sequence

import numpy as np

from raphson._data.groups import group_sums
from raphson._data.messages import Mask
from raphson._data.numeric import Floats
from raphson.survival.additive.aalen_curves import Functions, to_columns, variance_path
from raphson.survival.additive.aalen_errors import Table
from raphson.survival.additive.aalen_gaps import Stage, function_ranges, with_intercept
from raphson.survival.curves.hazards import blocks
from raphson.survival.curves.jackknife import Exposure
from raphson.survival.curves.timeline import Indices
from raphson.survival.outcome import SurvivalRows

# The times fall into as many blocks as take this many cells of X in all, and at least the fewest.
_WORK, _FEWEST_BLOCKS = 4_000_000, 64


@np.errstate(all="ignore")
def jackknife(functions: Functions, rows: SurvivalRows, stages: Sequence[Stage]) -> tuple[Table, Floats]:
    """The covariances of the functions and of the tests' sums. The `rows` have no events at other times."""
    exposure, width = Exposure(functions.timeline(), rows), len(functions.centre) + 1
    ends = exposure.stop + exposure.event
    x = with_intercept(np.asarray(rows.x), functions.centre)
    x[exposure.first == ends] = 0
    hazards = np.vstack([np.zeros(width), functions.centred()])
    firsts, stops = function_ranges(functions.gaps, exposure.size, functions.centre)
    starts = [index for index, _ in stages]
    edges = np.unique([*_knots(exposure, x.size) + 1, *starts, *(gap.first for gap in functions.gaps)])

    kept = np.array([[j not in left_out for j in range(width)] for _, left_out in stages])
    count, change = int(exposure.clusters.max()) + 1, to_columns(functions.centre)
    influences, tests = np.zeros((1, count, width)), np.zeros((count, width))
    cells = np.empty((len(edges) - 1, width, width))
    for some in blocks(len(cells), x.size):  # the arrays below are by block and then by row
        low, high = edges[:-1][some, None], edges[1:][some, None]
        own = np.flatnonzero((exposure.first < high[-1]) & (ends > low[0]))
        part, weights, end = x[own], exposure.weights[own], ends[own]
        first, last = exposure.first[own].clip(low, high), end.clip(low, high)
        grams = (part.T * (weights * (last - first) / (high - low))[:, None]) @ part
        inverses = invert_grams(grams, kept[np.searchsorted(starts, low[:, 0], "right") - 1])
        expected = np.einsum("ij,bij->bi", part, hazards.take(last, 0) - hazards.take(first, 0))
        residuals = weights * ((exposure.event[own] & (low < end) & (end <= high)) - expected)
        scores = (residuals.T[:, :, None] * part[:, None]).reshape(len(own), -1)
        steps = (
            group_sums(exposure.clusters[own], scores, count).reshape(count, -1, width).swapaxes(0, 1)
            @ inverses
        )
        influences = influences[-1] + steps.cumsum(axis=0)
        cells[some] = influences.swapaxes(1, 2) @ influences
        precisions = exposure.unit / np.sum(change @ inverses * change, axis=2)
        tested = (firsts <= low) & (low < stops) & (precisions < np.inf)
        tests += np.sum(steps @ (change.T * np.where(tested, precisions, 0)[:, None]), axis=0)
    return Table(edges[1:] - 1, cells, variance_path(exposure)), tests.T @ tests


def _knots(exposure: Exposure, cells: int) -> Indices:
    """The blocks' last indices: even in the logs of the numbers at risk and of the events so far."""
    count, ones = max(_FEWEST_BLOCKS, _WORK // cells), np.ones(len(exposure.first))
    if exposure.size <= count:
        return np.arange(exposure.size)
    sizes = np.log([exposure.of_all(ones), np.cumsum(exposure.of_events(ones))])
    moves = np.abs(np.diff(sizes)).sum(axis=0)
    return exposure.timeline.knots(moves, moves.sum() / count)


def invert_grams(grams: Floats, kept: Mask | bool = True, singular: float = 1e-15) -> Floats:
    """The generalised inverse of each matrix's `kept` columns, which are first scaled alike."""
    sizes = np.einsum("bii->bi", grams)
    scales = np.divide(1, np.sqrt(sizes), np.zeros(sizes.shape), where=kept & (sizes > 0))
    factors = scales[:, :, None] * scales[:, None]
    return np.asarray(np.linalg.pinv(np.nan_to_num(grams * factors), singular, hermitian=True) * factors)
