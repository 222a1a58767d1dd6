"""What a bootstrap draws."""

from math import inf, nan
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import choose
from raphson._core.regression import Traits
from raphson._core.regression_batch import partition
from raphson._data import Groups, Rows
from raphson._data.arguments import Arguments
from raphson._data.messages import Mask
from raphson._data.sample import Partition
from raphson._regression.few_clusters import MANY_CLUSTERS

SCHEMES = ("row", "cluster", "strata")
_NEGLIGIBLE = 0.1  # a share of the rows

_Codes = NDArray[np.int32]


class Resampling(NamedTuple):
    """From each pool, as many units as it has are drawn with replacement. A unit is one or more rows."""

    seed: int
    pools: Partition
    clusters: Partition | None
    own: Mask | None  # the rows whose stratum is a new one in each copy of their cluster
    splits_strata: bool = False  # the caller chose to draw the rows of small strata apart

    def to_plain(self) -> tuple[Any, ...]:
        """As it is stored."""
        return tuple(tuple(part) if isinstance(part, Partition) else part for part in self)

    @classmethod
    def of(cls, plain: tuple[Any, ...]) -> "Resampling":
        """The inverse of `to_plain`."""
        seed, pools, clusters, *rest = plain
        return cls(seed, Partition(*pools), None if clusters is None else Partition(*clusters), *rest)

    def spread(self) -> tuple[float, float]:
        """The factor that corrects the replicates' variance, and its degrees of freedom.

        Draws from a pool of m units show (m - 1) / m of their variance. Both are NaN if they show none.
        """
        sizes = np.diff(self.pools.bounds)
        units, pools = int(sizes.sum()), int(np.count_nonzero(sizes))
        if self.splits_strata or units == pools:
            return nan, nan
        df = float(units - pools)
        return (1.0, inf) if units >= MANY_CLUSTERS * pools else (units / df, df)


def read_resampling(
    rows: Rows, seed: Any, resample: str | None, cluster: Any, strata: Any, traits: Traits
) -> Resampling:
    """The plan for the arguments of `bootstrap`. Rows of zero weight are never drawn."""
    arguments = Arguments()
    indexed = None if rows.index is None or cluster is strata is None else rows.index.to_series()
    arguments.align("the data of the fit", len(rows) + rows.n_dropped, indexed)
    clusters = _read_labels("cluster", cluster, rows, arguments)
    pools = _read_labels("strata", strata, rows, arguments)
    if resample is None:
        resample = "cluster" if clusters or rows.cluster else "strata" if pools or rows.strata else "row"
    resample = SCHEMES[choose("resample", resample, SCHEMES)]
    if (resample != "cluster" and clusters) or (resample == "row" and pools):
        ignored = "cluster" if clusters else "strata"
        raise ValueError(f"resample={resample!r} would ignore {ignored}; leave resample out")
    if resample == "cluster" and not (clusters := clusters or rows.cluster):
        raise ValueError('resample="cluster" needs a fit with a cluster, or labels as cluster=')
    if resample == "strata" and not (pools := pools or rows.strata):
        raise ValueError('resample="strata" needs a fit with strata, or labels as strata=')

    present = rows.present()
    units = (np.arange(len(present), dtype=np.int32) if clusters is None else clusters.codes)[present]
    if traits.models_clusters and rows.cluster and not _lie_within(rows.cluster.codes[present], units).all():
        raise ValueError(
            "this model's clusters must be drawn whole. Leave resample out; any labels given as cluster= "
            "must keep the rows of each of the fit's clusters together"
        )
    pool_codes = np.zeros_like(units) if pools is None else pools.codes[present]
    if not _lie_within(units, pool_codes).all():
        raise ValueError("to draw clusters within strata, each cluster must lie in one stratum")
    strata_codes = rows.stratum_codes()[present]
    small = _in_small_strata(strata_codes, units, resample != "row") if rows.strata else np.zeros(0, bool)
    if clusters is None and not (resample != "row" and rows.strata and small.all()):
        rows.require_independent("the bootstrap")

    by_row, splits_strata = clusters is None, False
    if resample == "row":
        splits_strata = bool(np.count_nonzero(small) > _NEGLIGIBLE * len(small))
    elif small.any():
        units, by_row = _join_small_strata(units, strata_codes, small), False
        pool_codes = _pool_small_strata(units, pool_codes, small)

    count = len(present) if by_row else int(units.max(initial=0)) + 1
    unit_pools = np.full(count, -1, dtype=np.int32)
    unit_pools[units] = pool_codes
    members = own = None
    if not by_row:
        codes = np.full(len(present), -1, dtype=np.int32)
        codes[present] = units
        members = Partition(**partition(codes, count))
        # Two copies of a matched set are two sets, not one of twice the size.
        if traits.free_baselines and rows.strata:
            own = np.zeros(len(present), dtype=bool)
            own[present] = _lie_within(strata_codes, units)
    pooled = Partition(**partition(unit_pools, int(pool_codes.max(initial=0)) + 1))
    return Resampling(_read_seed(seed), pooled, members, own, splits_strata)


def _lie_within(inner: _Codes, outer: _Codes) -> Mask:
    """For each row, whether all the rows of its inner group are in one outer group."""
    containers = np.empty(inner.max(initial=0) + 1, dtype=np.int32)
    containers[inner] = outer
    return np.asarray(np.bincount(inner, containers[inner] != outer)[inner] == 0)


def _count_units(groups: _Codes, units: _Codes) -> NDArray[np.intp]:
    """How many units each group has, if none spans two."""
    containers = np.full(units.max(initial=0) + 1, -1, dtype=np.int32)
    containers[units] = groups
    return np.bincount(containers[containers >= 0])


def _in_small_strata(strata: _Codes, units: _Codes, stratified: bool) -> Mask:
    """Marks the rows of the strata that must be drawn whole.

    Drawing within a stratum of m units compares them with their own copies, a bias of order 1 / m that
    more strata do not reduce. Drawing it whole errs by the order of its share in all that is so drawn. So
    a stratum is small if that share is under 1 / m. Where drawing whole would overturn the scheme, by
    chaining clusters that cross the strata, it must also be small in itself.
    """
    nested = _lie_within(units, strata).all()
    sizes = _count_units(strata, units) if nested else np.bincount(strata)
    ordered = np.sort(sizes)
    largest = ordered[ordered.cumsum() >= ordered**2].max(initial=0)
    if not (nested and stratified):
        largest = min(largest, MANY_CLUSTERS - 1)
    return np.asarray(sizes[strata] <= largest)


def _join_small_strata(units: _Codes, strata: _Codes, small: Mask) -> _Codes:
    """Each row's unit, after merging those that share a small stratum. It takes their least code."""
    roots = np.arange(units.max() + 1, dtype=np.int32)
    members, sets = units[small], strata[small]
    while True:
        least = np.full(sets.max() + 1, len(roots), dtype=np.int32)
        np.minimum.at(least, sets, roots[members])
        if np.array_equal(roots[members], least[sets]):
            break
        np.minimum.at(roots, roots[members], least[sets])
        while not np.array_equal(roots, roots[roots]):
            roots = roots[roots]
    joined = roots[units]
    before = _effective_count(sets)
    if _effective_count(joined) < min(_effective_count(units), before, 2 * MANY_CLUSTERS) / 2:
        raise ValueError(
            "small strata must be drawn whole, and so must clusters, but these clusters chain most of the "
            "strata together. Use the fit's robust errors; or if the strata are independent, fit and "
            "bootstrap without cluster"
        )
    return joined


def _effective_count(codes: _Codes) -> float:
    shares = np.bincount(codes) / len(codes)
    return float(1 / (shares @ shares))


def _pool_small_strata(units: _Codes, pools: _Codes, small: Mask) -> _Codes:
    """Each row's pool. Small strata that span pools, or would be alone in theirs, get a pool together."""
    spare = pools.max() + 1
    pools = np.where(_lie_within(units, pools), pools, spare)
    alone = (_count_units(pools, units)[pools] == 1) & (np.bincount(units, small)[units] > 0)
    return np.where(alone, spare, pools)


def _read_labels(name: str, value: Any, rows: Rows, arguments: Arguments) -> Groups | None:
    if value is None:
        return None
    if isinstance(value, str):
        raise TypeError(f"{name} is {value!r}, but a fit keeps no data frame; pass the column itself")
    return rows.groups_of(arguments.labels(name, value)[0])


def _read_seed(seed: Any) -> int:
    try:
        return int(np.random.default_rng(seed).bit_generator.random_raw())
    except (TypeError, ValueError) as error:
        raise type(error)(f"seed must be a non-negative integer, a Generator or None, not {seed!r}") from None
