"""Wald inference from a robust covariance that rests on few clusters, which makes it too small and noisy.

A coefficient with G effective clusters is treated as a mean of G values: its variance is scaled by
G / (G - 1), and the reference is Student's t on G - 1 degrees of freedom. Without clusters, rows count.

A model with an estimated scale has Student's t too, but its variances are `unbiased` as they stand.
"""

from collections.abc import Sequence
from math import isnan

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import critical_value
from raphson._core.regression_batch import count_clusters
from raphson._core.special import f_sf, normal_sf, t_quantile
from raphson._data.messages import listing
from raphson._data.numeric import Floats
from raphson._data.sample import Partition, Sample
from raphson._regression.chi_squared import ChiSquaredTest, chi_squared_test

# From these counts on, the normal reference stands, as in other software.
MANY_CLUSTERS = 25
_MANY_EFFECTIVE = 10
# One cluster alone has no spread to show.
_LEAST_EFFECTIVE = 1.5


def count_df(clusters: int) -> float:
    """The degrees of freedom of an estimate in which all the clusters have an equal part."""
    return np.inf if clusters >= MANY_CLUSTERS else clusters - 1.0 if clusters > 1 else np.nan


def sandwich_df(sample: Sample, groups: Partition, estimated: NDArray[np.bool_], stratified: bool) -> Floats:
    """Those of each coefficient in each group's fit: inf for the normal, and NaN if it rests on one cluster.

    `estimated` marks the coefficients, of which the last belong to the sample's columns. `stratified` says
    whether each stratum has a level of its own.
    """
    first = estimated.shape[1] - sample.width
    columns = np.ascontiguousarray(estimated[:, first:])
    found = count_clusters(sample, groups, columns, stratified)
    return effective_df(found["clusters"], found["effective"], found["spent"], estimated.shape[1])


def effective_df(counts: NDArray[np.intp], effective: Floats, spent: Floats, coefficients: int) -> Floats:
    """The same, from what the core counts of each fit's clusters."""
    clusters, first = counts[:, None], coefficients - effective.shape[1]
    by_count = np.array([count_df(count) for count in range(MANY_CLUSTERS + 1)])
    df: Floats = by_count[clusters.clip(max=MANY_CLUSTERS)].repeat(coefficients, axis=1)
    few = effective < np.where(clusters < MANY_CLUSTERS, np.inf, _MANY_EFFECTIVE)
    left = np.maximum(effective * (1 - spent / clusters.clip(min=1)), _LEAST_EFFECTIVE) - 1
    df[:, first:][few] = np.where(effective < _LEAST_EFFECTIVE, np.nan, left)[few]
    return df


def widen_p(p: Floats, z: Floats, df: Floats, unbiased: bool = False) -> Floats:
    """Replace the normal p-values of `z` in place, where `df` is not infinite."""
    if (few := df != np.inf).any():
        with np.errstate(over="ignore"):
            p[few] = f_sf(z[few] ** 2 * df[few] / (df[few] + (not unbiased)), 1.0, df[few])
    return p


def z_to_p(z: Floats, df: Floats, unbiased: bool = False) -> Floats:
    """Two-sided p-values."""
    return widen_p(2 * normal_sf(np.abs(z)), z, df, unbiased)


def half_widths(level: float, df: Floats, unbiased: bool = False) -> Floats:
    """Those of intervals, in standard errors."""
    widths, few = np.full(df.shape, critical_value(level)), df != np.inf
    if few.any():
        tails = np.full_like(df[few], (1 - level) / 2)
        widths[few] = -t_quantile(tails, df[few]) * np.sqrt(1 + (not unbiased) / df[few])
    return widths


def refer_to_f(test: ChiSquaredTest, df: Floats, clusters: int | None) -> ChiSquaredTest:
    """A joint test of coefficients with these degrees of freedom, referred to Hotelling's distribution.

    Without `clusters`, the variances are unbiased, and it is the plain F test.
    """
    least, q = float(df.min(initial=np.inf)), float(test.df)
    if least == np.inf:
        return test
    if clusters is None:
        return test._replace(p=f_sf(test.statistic / q, q, least) if q > 0 else np.nan)
    if not (least > 0 and 0 < q < clusters):
        return test._replace(p=np.nan)
    statistic = test.statistic / q * least / (least + 1) * (clusters - q) / (clusters - 1)
    return test._replace(p=f_sf(statistic, q, min(least, clusters - q)))


def refer_wald_to_f(
    test: ChiSquaredTest, values: Floats, cov: Floats, df: Floats, clusters: int | None
) -> ChiSquaredTest:
    """The same for Wald's test of `values`, so that a rare level does not blunt the test of the others.

    The statistic is a sum of squares: of each value given those with more degrees of freedom. Each square
    gives way to the one that is as improbable on the most degrees of freedom.
    """
    most = df.max(initial=0)
    if not (df.min(initial=most) < most and test.statistic < np.inf):
        return refer_to_f(test, df, clusters)
    order = np.argsort(-df, kind="stable")
    errors, df = np.sqrt(cov.diagonal()[order]), df[order]
    root = np.linalg.cholesky(cov[np.ix_(order, order)] / errors / errors[:, None])
    squares, few = np.linalg.solve(root, values[order] / errors) ** 2, df < most
    tails = f_sf(squares[few] * df[few] / (df[few] + 1), 1.0, df[few]) / 2
    squares[few] = np.minimum(
        squares[few], t_quantile(tails, np.full_like(tails, most)) ** 2 * (1 + 1 / most)
    )
    even = chi_squared_test(squares.sum(), test.df)
    return test._replace(p=refer_to_f(even, np.array([most]), clusters).p)


def refer_score_to_f(test: ChiSquaredTest, clusters: int) -> ChiSquaredTest:
    """The same for a robust score test, whose statistic cannot exceed the number of clusters."""
    if clusters >= MANY_CLUSTERS:
        return test
    if not test.statistic < clusters:
        return test._replace(p=np.nan)
    wald = test._replace(statistic=test.statistic * clusters / (clusters - test.statistic))
    return test._replace(p=refer_to_f(wald, np.array([count_df(clusters)]), clusters).p)


def describe_df(names: Sequence[str], df: Floats, units: str) -> str:
    """A paragraph of a summary, which is empty if every reference is the normal."""
    lines = []
    if few := [name for name, own in zip(names, df.tolist(), strict=True) if own < np.inf]:
        lines.append(f"Few {units} bear on {listing(few)}, so p-values and intervals use Student's t.")
    if none := [name for name, own in zip(names, df.tolist(), strict=True) if isnan(own)]:
        lines.append(
            f"The robust error of {listing(none)} rests on just one of the {units}, so it gives no "
            "p-value or interval. Merge rare levels, and look for an outlier or a huge weight."
        )
    return "\n".join(lines)
