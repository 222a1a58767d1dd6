"""What a bootstrap draws."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import choose
from raphson._core.survival_batch import partition
from raphson.survival.data import Groups, Rows
from raphson.survival.data.arguments import Arguments
from raphson.survival.data.groups import cross
from raphson.survival.data.numeric import require_present

SCHEMES = ("row", "cluster", "strata")

_Codes = NDArray[np.int32]


class Resampling(NamedTuple):
    """From each pool, as many units as it has are drawn with replacement. A unit is a row or a cluster."""

    seed: int
    pools: tuple[_Codes, _Codes]
    clusters: tuple[_Codes, _Codes] | None
    own_strata: bool


def read_resampling(
    rows: Rows, seed: Any, resample: str | None, cluster: Any, strata: Any, cox: bool
) -> Resampling:
    """The plan for the arguments of `bootstrap`. Rows of zero weight are never drawn."""
    arguments = Arguments()
    indexed = None if rows.index is None or cluster is strata is None else rows.index.to_series()
    arguments.align("the data of the fit", len(rows.time) + rows.n_dropped, indexed)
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

    present = np.ones(len(rows.time), dtype=bool) if rows.weights is None else rows.weights > 0
    pool_codes = np.where(present, 0 if pools is None else pools.codes, -1).astype(np.int32)
    members, own_strata = None, False
    if clusters is not None:
        members = partition(np.where(present, clusters.codes, -1), clusters.count)
        nested = _containers(clusters[present], pool_codes[present])
        if nested is None:
            raise ValueError("to draw clusters within strata, each cluster must lie in one stratum")
        pool_codes = nested
        # Two copies of a matched set are two sets, not one of twice the size.
        if cox and rows.strata is not None:
            own_strata = _containers(rows.strata[present], clusters.codes[present]) is not None
    return Resampling(
        _read_seed(seed), partition(pool_codes, pools.count if pools else 1), members, own_strata
    )


def _containers(inner: Groups, outer: _Codes) -> _Codes | None:
    """The outer code of each inner group (-1 if it has no rows), or None if one of them spans two."""
    containers = np.full(inner.count, -1, dtype=np.int32)
    containers[inner.codes] = outer
    return containers if np.array_equal(containers[inner.codes], outer) else None


def _read_labels(name: str, value: Any, rows: Rows, arguments: Arguments) -> Groups | None:
    if value is None:
        return None
    if isinstance(value, str):
        raise TypeError(f"{name} is {value!r}, but a fit keeps no data frame; pass the column itself")
    parts, _ = arguments.labels(name, value)
    if rows.kept is not None:
        parts = {label: column[rows.kept] for label, column in parts.items()}
    require_present(parts)
    return cross(list(parts.values()))


def _read_seed(seed: Any) -> int:
    try:
        return int(np.random.default_rng(seed).bit_generator.random_raw())
    except (TypeError, ValueError) as error:
        raise type(error)(f"seed must be a non-negative integer, a Generator or None, not {seed!r}") from None
