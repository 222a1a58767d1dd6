"""Wald inference from a robust covariance that rests on few clusters, which makes it too small and noisy.

A coefficient with G effective clusters is treated as a mean of G values: its variance is scaled by
G / (G - 1), and the reference is Student's t on G - 1 degrees of freedom. Without clusters, rows count.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import critical_value
from raphson._core.special import f_sf, t_quantile
from raphson.survival.chi_squared import ChiSquaredTest
from raphson.survival.data.groups import Codes
from raphson.survival.data.numeric import Floats

# From these counts on, the normal reference stands, as in other software.
MANY_CLUSTERS = 25
_MANY_EFFECTIVE = 10
# One cluster alone has no spread to show.
_LEAST_EFFECTIVE = 1.5


def count_df(clusters: int) -> float:
    """The degrees of freedom of an estimate in which all the clusters have an equal part."""
    return np.inf if clusters >= MANY_CLUSTERS else clusters - 1.0 if clusters > 1 else np.nan


def sandwich_df(
    x: NDArray[Any],
    estimated: NDArray[np.bool_],
    weights: Floats | None,
    strata: Codes | None,
    cluster: Codes | None,
) -> Floats:
    """Those of each coefficient: inf for the normal, and NaN if it rests on one cluster.

    `estimated` marks the coefficients, of which the last belong to the columns of `x`.
    """
    if weights is not None:
        present = slice(None) if weights.all() else weights > 0
        x, strata, cluster = (None if part is None else part[present] for part in (x, strata, cluster))  # type: ignore[assignment]
        weights = weights[present] / (weights.max(initial=0) or 1)
    if cluster is not None and cluster.max(initial=0) >= len(cluster):
        cluster = np.unique(cluster, return_inverse=True)[1].astype(np.int32)
    clusters = len(x) if cluster is None else int(np.count_nonzero(np.bincount(cluster)))
    df = np.full(len(estimated), count_df(clusters))
    first = len(estimated) - x.shape[1]
    if len(columns := np.flatnonzero(estimated[first:])) and len(columns) < len(x):
        effective = _effective_clusters(x.T[columns].astype(np.float64, copy=False), weights, strata, cluster)
        few = effective < (_MANY_EFFECTIVE if clusters >= MANY_CLUSTERS else np.inf)
        df[first + columns[few]] = np.where(effective < _LEAST_EFFECTIVE, np.nan, effective - 1)[few]
    return df


def _effective_clusters(
    columns: Floats, weights: Floats | None, strata: Codes | None, cluster: Codes | None
) -> Floats:
    """(sum v)^2 / sum v^2, where v is a cluster's part in the variance of a least-squares coefficient.

    That is the number of clusters if all have an equal part, and about k for a level that k of them have.
    """
    weights = np.ones(columns.shape[1]) if weights is None else weights
    with np.errstate(all="ignore"):
        if strata is None:
            columns -= (columns @ weights / weights.sum())[:, None]
        else:
            totals = np.bincount(strata, weights)
            for column in columns:
                column -= (np.bincount(strata, weights * column) / totals)[strata]
        columns /= np.abs(columns).max(axis=1, keepdims=True).clip(min=1e-300)
        weighted = columns * weights
        gram = weighted @ columns.T
        gram.flat[:: len(gram) + 1] += 1e-12 * gram.diagonal() + 1e-300  # a ridge fit keeps collinear columns
        parts = np.matmul(np.linalg.inv(gram), weighted, out=columns)
        parts *= parts
        if cluster is not None:
            parts = np.array([np.bincount(cluster, part) for part in parts])
        return np.asarray(parts.sum(axis=1) ** 2 / np.einsum("ji,ji->j", parts, parts))


def widen_p(p: Floats, z: Floats, df: Floats) -> Floats:
    """Replace the normal p-values of `z` in place, where `df` is not infinite."""
    few = df != np.inf
    with np.errstate(over="ignore"):
        p[few] = f_sf(z[few] ** 2 * df[few] / (df[few] + 1), 1.0, df[few])
    return p


def half_widths(level: float, df: Floats) -> Floats:
    """Those of intervals, in standard errors."""
    widths, few = np.full(df.shape, critical_value(level)), df != np.inf
    if few.any():
        tails = np.full_like(df[few], (1 - level) / 2)
        widths[few] = -t_quantile(tails, df[few]) * np.sqrt(1 + 1 / df[few])
    return widths


def refer_to_f(test: ChiSquaredTest, df: Floats, clusters: int) -> ChiSquaredTest:
    """A joint test of coefficients with these degrees of freedom, referred to Hotelling's distribution."""
    least, q = float(df.min(initial=np.inf)), float(test.df)
    if least == np.inf:
        return test
    if not (least > 0 and 0 < q < clusters):
        return test._replace(p=np.nan)
    statistic = test.statistic / q * least / (least + 1) * (clusters - q) / (clusters - 1)
    return test._replace(p=f_sf(statistic, q, min(least, clusters - q)))


def refer_score_to_f(test: ChiSquaredTest, clusters: int) -> ChiSquaredTest:
    """The same for a robust score test, whose statistic cannot exceed the number of clusters."""
    if clusters >= MANY_CLUSTERS:
        return test
    if not test.statistic < clusters:
        return test._replace(p=np.nan)
    wald = test._replace(statistic=test.statistic * clusters / (clusters - test.statistic))
    return test._replace(p=refer_to_f(wald, np.array([count_df(clusters)]), clusters).p)
