"""Sums over clusters, whose rows may lie in any partitions."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._batch.parts import Parts, Table, concatenate
from raphson._core.distributed import weighted_products
from raphson._data.groups import group_sums
from raphson._data.numeric import Floats
from raphson._distributed.shards import Shard, Shards, invert
from raphson._regression.few_clusters import effective_df

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # Knuth's multiplicative hash spreads numbers that have a pattern


def gather_clusters(tables: Parts[Table]) -> Parts[Table]:
    """Move the rows so that each number in the column "cluster" is in one part."""
    return tables.map(partial(_address, len(tables))).regroup(len(tables), concatenate)


def cluster_totals(tables: Parts[Table], clustered: bool) -> Parts[Table]:
    """A row of sums for each cluster. Without clusters, each row is one."""
    return gather_clusters(tables.map(sum_clusters)).map(sum_clusters) if clustered else tables


def sum_clusters(table: Table) -> Table:
    """The sums over each cluster's rows in one table."""
    clusters, codes = np.unique(table["cluster"], return_inverse=True)
    names = (name for name in table if name not in ("cluster", "part"))
    return {"cluster": clusters} | {name: group_sums(codes, table[name], len(clusters)) for name in names}


def with_clusters(shard: Shard, **columns: Floats) -> Table:
    """A table of some columns of a shard's rows."""
    return columns if shard.clusters is None else columns | {"cluster": shard.clusters}


def products(rows: Floats) -> Floats:
    """``rows.T @ rows``, on one thread."""
    return weighted_products(np.ascontiguousarray(rows), np.ones(len(rows)))


def square_root(matrix: Floats) -> Floats:
    """Rows that have these `products`."""
    if not np.isfinite(matrix).all():
        return np.full(matrix.shape, np.nan)
    sizes = np.sqrt(matrix.diagonal())
    scales = np.divide(1, sizes, np.zeros(len(sizes)), where=sizes > 0)
    values, vectors = np.linalg.eigh(matrix * scales * scales[:, None])
    return np.ascontiguousarray(np.sqrt(values.clip(0))[:, None] * vectors.T * sizes)


def robust_df(shards: Shards, estimated: NDArray[np.bool_], stratified: bool) -> tuple[Floats, int]:
    """Those of the coefficients, as `sandwich_df` has them; and the number of clusters, or else of rows."""
    columns = estimated[len(estimated) - len(shards.centre) :]
    means, scatter = shards.scatter(stratified)
    inverse, rank = invert(scatter, np.flatnonzero(columns), 1e-13)
    clustered = shards.extent.clusters is not None
    tables = shards.parts.map(partial(_leverages, means, shards.units, inverse))
    count, parts, squares, between, used = cluster_totals(tables, clustered).total(partial(_sums, inverse))
    with np.errstate(all="ignore"):
        effective = parts**2 / squares
        spent = used * between / inverse.diagonal() if clustered else np.full(len(parts), float(rank))
    return effective_df(np.array([count]), effective[None], spent[None], len(estimated))[0], int(count)


def _address(count: int, table: Table) -> Table:
    mixed = (table["cluster"].view(np.uint64) * _GOLDEN) >> np.uint64(33)
    return table | {"part": (mixed % np.uint64(count)).astype(np.int32)}


def _leverages(means: Floats, units: Floats, inverse: Floats, shard: Shard) -> Table:
    """Each row's part of each coefficient's variance, if all residuals were alike."""
    tables = []
    for own in shard.chunks():
        weighted = own.less(means)[:, 1:] * units * own.weights[:, None]
        between = {} if own.clusters is None else {"sum": weighted, "weight": own.weights}
        tables.append(with_clusters(own, share=(weighted @ inverse) ** 2, **between))
    return concatenate(tables)


def _sums(inverse: Floats, table: Table) -> Sequence[Any]:
    shares, between, used = table["share"], 0.0, 0.0
    if "sum" in table:
        images = table["sum"] @ inverse
        means = images / table["weight"][:, None]
        between, used = np.sum(means * images, axis=0), np.sum(means * table["sum"])
    return len(shares), shares.sum(axis=0), np.sum(shares**2, axis=0), between, used
