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
from raphson.survival.data.groups import Codes, Groups, to_groups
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
    weights = np.ones(len(x)) if weights is None else weights / (weights.max(initial=0) or 1)
    if not weights.all():
        kept = weights > 0
        x, weights = x[kept], weights[kept]
        strata, cluster = (None if codes is None else codes[kept] for codes in (strata, cluster))
    groups = None if cluster is None else to_groups(cluster)
    clusters = len(x) if groups is None else groups.count
    df = np.full(len(estimated), count_df(clusters))
    first = len(estimated) - x.shape[1]
    if not 0 < len(chosen := np.flatnonzero(estimated[first:])) < len(x):
        return df
    with np.errstate(all="ignore"):
        columns = _centre(x.T[chosen].astype(np.float64, copy=False), weights, strata)
        effective, spent = _effective_clusters(columns, weights, groups)
    few = effective < (_MANY_EFFECTIVE if clusters >= MANY_CLUSTERS else np.inf)
    left = np.maximum(effective * (1 - spent / clusters), _LEAST_EFFECTIVE) - 1
    df[first + chosen[few]] = np.where(effective < _LEAST_EFFECTIVE, np.nan, left)[few]
    return df


def _centre(columns: Floats, weights: Floats, strata: Codes | None) -> Floats:
    """In place, within any strata, and scaled so that their squares stay in range."""
    if strata is None:
        columns -= (columns @ weights / weights.sum())[:, None]
    else:
        totals = np.bincount(strata, weights)
        for column in columns:
            column -= (np.bincount(strata, weights * column) / totals)[strata]
    columns /= np.abs(columns).max(axis=1, keepdims=True).clip(min=1e-300)
    return columns


def _effective_clusters(columns: Floats, weights: Floats, cluster: Groups | None) -> tuple[Floats, Floats]:
    """For each least-squares coefficient, how many clusters bear on it, and how many the fit uses up.

    The first is (sum v)^2 / sum v^2, where v is a cluster's part in the variance: their number if all have
    an equal part, and about k for a level that k of them have. A comparison between clusters loses one for
    each column that is such a comparison, and one within them loses none.
    """
    weighted = columns * weights
    gram = weighted @ columns.T
    gram.flat[:: len(gram) + 1] += 1e-12 * gram.diagonal() + 1e-300  # a ridge fit keeps collinear columns
    inverse = np.linalg.inv(gram)
    parts = np.square(np.matmul(inverse, weighted, out=columns), out=columns)
    spent = np.full(len(gram), float(len(gram)))
    if cluster is not None:
        parts, sums = (
            np.array([np.bincount(cluster.codes, row) for row in rows]) for rows in (parts, weighted)
        )
        between = inverse @ (sums / np.bincount(cluster.codes, weights)) @ sums.T
        spent = np.trace(between) * (between @ inverse).diagonal() / inverse.diagonal()
    return parts.sum(axis=1) ** 2 / np.einsum("ji,ji->j", parts, parts), spent


def widen_p(p: Floats, z: Floats, df: Floats) -> Floats:
    """Replace the normal p-values of `z` in place, where `df` is not infinite."""
    if (few := df != np.inf).any():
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
