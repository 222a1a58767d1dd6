"""The baseline of a Cox model whose errors allow for clusters and sampling weights.

With A a cluster's influence on log H at fixed coefficients and D that on the coefficients, the variance of a
row's log H is the sum of ``(A + (x - means) @ D)**2``. Split A into ``u @ D`` and a rest that is orthogonal
to D. Then that is the rest's variance plus ``(x - means + u)' cov (x - means + u)``, which has the form of
the plain variance.
"""

from collections.abc import Iterator
from typing import Protocol

import numpy as np

from raphson._data.groups import group_sums
from raphson._data.numeric import Floats
from raphson.survival.curves.baseline import Baseline, Lags, lag_knots, lag_knots_by_turnover
from raphson.survival.curves.jackknife import Exposure, Influences, narrow_gaps
from raphson.survival.curves.timeline import Indices
from raphson.survival.outcome import SurvivalRows

_COLLINEAR = 1e-12


class RunningInfluences(Protocol):
    """What a baseline needs of `Influences`."""

    @property
    def exposure(self) -> Exposure: ...
    def at(self, indices: Indices) -> Iterator[Floats]: ...
    def covariances(self, scores: Floats) -> Floats: ...
    def variances(self) -> Floats: ...
    def jump_variances(self) -> Floats: ...


@np.errstate(all="ignore")
def robust_baseline(
    plain: Baseline, rows: SurvivalRows, eta: Floats, dfbetas: Floats, efron: bool, by_jumps: bool = False
) -> Baseline:
    """`eta` holds the rows' linear predictors, less any constant in each stratum.

    With `by_jumps` the variances are those of the events' own jumps, and the lags hold all the rest.
    """
    exposure = Exposure(plain.timeline, rows)
    return with_influences(plain, *cox_influences(exposure, narrow_gaps(eta), efron), dfbetas, by_jumps)


@np.errstate(all="ignore")
def with_influences(
    plain: Baseline, hazards: Floats, influences: RunningInfluences, dfbetas: Floats, by_jumps: bool = False
) -> Baseline:
    """The same, from H in any unit in each stratum, and the influences on it."""
    exposure = influences.exposure
    whitened, whitener = whiten(exposure.by_cluster(dfbetas))
    shared = influences.covariances(whitened) / hazards[:, None]
    if by_jumps:
        variances = influences.jump_variances() / hazards / hazards
        shares = exposure.of_events(exposure.weights) / exposure.of_all(exposure.weights)
        knots, table = lag_knots_by_turnover(plain.timeline, shares)
    else:
        variances = np.maximum(influences.variances() / hazards / hazards - np.sum(shared**2, axis=1), 0)
        knots, table = lag_knots(plain.timeline)
    products = lag_products(influences.at(table), exposure.units[1], hazards, table)
    return with_sums(plain, hazards, shared, whitener, variances, products, knots, table)


def lag_products(influences: Iterator[Floats], owners: Indices, hazards: Floats, table: Indices) -> Floats:
    """The covariance of log H at each of the `lag_knots` with that at each of its stratum's.

    The units have those `influences` at each column of the knots' `table`, and `owners` are their strata.
    """
    products = np.empty((np.count_nonzero(table >= 0), table.shape[1]))
    paths = np.column_stack(list(influences)) / hazards[table][owners]
    for j, path in enumerate(paths.T):
        products[:, j] = group_sums(owners, path[:, None] * paths, len(table))[table >= 0]
    return products


def with_sums(
    plain: Baseline,
    hazards: Floats,
    shared: Floats,
    whitener: Floats,
    variances: Floats,
    products: Floats,
    knots: Indices,
    table: Indices,
) -> Baseline:
    """`shared` is the covariance of log H with the whitened dfbetas, and `variances` are the rest's."""
    excess = np.empty(products.shape)
    for j, others in enumerate(table[plain.timeline.strata()[knots]].T):
        early, late = np.minimum(knots, others), np.maximum(knots, others)
        independent = variances[early] * hazards[early] / hazards[late]
        found = products[:, j] - np.sum(shared[knots] * shared[others], axis=1) - independent
        excess[:, j] = np.where(others < 0, 0, found)
    means = np.asarray(plain.means) - np.nan_to_num(shared) @ whitener.T
    return plain._replace(variances=variances, means=means, lags=Lags(knots, excess))


def cox_influences(rows: Exposure, eta: Floats, efron: bool) -> tuple[Floats, Influences]:
    """H where eta is zero, and the influences on it. Efron's term k of d lacks k / d of the events' risk."""
    risks = np.where(rows.weights > 0, rows.weights * np.exp(eta), 0)
    indices = np.sort(rows.stop[rows.event])
    counts = np.bincount(indices, minlength=rows.size)
    left = 1 - efron * (np.arange(len(indices)) - np.searchsorted(indices, indices)) / counts[indices]
    inverses = 1 / (rows.of_survivors(risks)[indices] + left * rows.of_events(risks)[indices])
    jumps, rates, spared = (
        np.bincount(indices, terms, rows.size) / counts
        for terms in (inverses, inverses**2, (1 - left) * inverses**2)
    )
    events = rows.of_events(rows.weights)
    own = rows.weights * rows.at_events(jumps) + risks * rows.at_events(events * spared)
    return rows.timeline.accumulate(events * jumps), Influences(
        rows, own, risks[:, None], (events * rates)[:, None]
    )


def whiten(scores: Floats) -> tuple[Floats, Floats]:
    """Orthonormal columns that span those of `scores`, and the matrix that takes `scores` to them."""
    scores = np.where(
        np.isfinite(scores), scores, 0
    )  # of an infinite estimate, under which no error is known
    sizes = np.abs(scores).max(axis=0, initial=0)
    scales = np.divide(1, sizes, np.zeros(len(sizes)), where=sizes > 0)
    scores *= scales
    values, vectors = np.linalg.eigh(scores.T @ scores)
    kept = values > _COLLINEAR * values.max(initial=0)
    whitener = vectors[:, kept] / np.sqrt(values[kept])
    return scores @ whitener, scales[:, None] * whitener
