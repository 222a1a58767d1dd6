"""The encoded rows on the workers, and what can be known of them without a model."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from raphson._batch.parts import Parts, add
from raphson._core.analysis import quadratic_form
from raphson._core.distributed import place_rows, weighted_products
from raphson._data.counts import Counts
from raphson._data.groups import Codes, group_sums
from raphson._data.numeric import Floats
from raphson._data.sample import Sample
from raphson._data.sparse import SparseMatrix
from raphson._extras import require

_CHUNK_CELLS = 2**18  # what is made of so many stays in the cache
_FEWEST_ROWS = 4096


@dataclass(frozen=True)
class Shard:
    """One partition's rows of positive weight. Its codes of strata are those of the whole fit."""

    sample: Sample
    clusters: NDArray[np.int64] | None
    number: int

    def __len__(self) -> int:
        return len(self.sample.y)

    def __sizeof__(self) -> int:
        """Dask spills by it."""
        x = self.sample.x
        arrays = *self.sample, self.clusters, vars(x) if isinstance(x, SparseMatrix) else None
        return sum(map(require("dask.sizeof", "dask").sizeof, arrays))

    @property
    def weights(self) -> Floats:
        """Ones if there are none."""
        return np.ones(len(self)) if self.sample.weights is None else self.sample.weights

    @property
    def offsets(self) -> Floats:
        """Zeros if there are none."""
        return np.zeros(len(self)) if self.sample.offset is None else self.sample.offset

    @property
    def strata(self) -> Codes:
        """Likewise."""
        return np.zeros(len(self), np.int32) if self.sample.stratum is None else self.sample.stratum

    def chunks(self) -> Iterator["Shard"]:
        """Its rows, a few at a time."""
        size = max(_CHUNK_CELLS // max(self.sample.width, 2), _FEWEST_ROWS)
        for rows in (slice(first, first + size) for first in range(0, len(self), size)):
            yield Shard(
                self.sample.take(rows), None if self.clusters is None else self.clusters[rows], self.number
            )

    def less(self, centres: Floats) -> Floats:
        """Row-major: 1, and then X less one centre for all rows or that of each row's stratum."""
        z, places = np.empty((len(self), 1 + centres.shape[1])), np.arange(len(self), dtype=np.int32)
        strata = np.zeros(len(self), np.int32) if len(centres) == 1 else self.strata
        place_rows(np.asarray(self.sample.x), centres, strata, places, z)
        return z


# It makes one part of the shards, in the pass that encodes them.
Question: TypeAlias = Callable[[Parts[Shard]], Parts[Any]]


class Extent(NamedTuple):
    """Of some shards."""

    spread: Floats  # each column's largest distance from the centre
    weights: Floats  # the total in each stratum
    # In each stratum, the least and the greatest of the clusters' numbers; or None.
    clusters: NDArray[np.int64] | None


@dataclass(frozen=True)
class Shards:
    """All of a fit's rows. Their `counts` lack the clusters."""

    parts: Parts[Shard]
    centre: Floats
    counts: Counts
    extent: Extent
    answers: dict[str, Any]  # by the names of their questions

    @classmethod
    def of(
        cls, parts: Parts[Shard], centre: Floats, counts: Counts, questions: Mapping[str, Question]
    ) -> "Shards":
        """Keep them, measure them and answer the questions, in one pass."""
        parts, (extent, *answers) = parts.keep_and_ask(
            lambda kept: kept.map(partial(_measure, centre)).combine(_widest), *questions.values()
        )
        spread = extent.spread
        spread[spread < np.minimum(1, 4 * np.finfo(float).eps * np.abs(centre))] = 0  # only rounding
        if (wrong := np.flatnonzero((spread > 1e140) | ((spread > 0) & (spread < 1e-140)))).size:
            raise ValueError(
                f"X: the values in column {wrong[0]} vary by more than 1e140 or less than 1e-140; "
                "change its units"
            )
        return cls(parts, centre, counts, extent, dict(zip(questions, answers, strict=True)))

    @property
    def weight(self) -> float:
        """The total."""
        return float(self.extent.weights.sum())

    @property
    def units(self) -> Floats:
        """The change in each slope that moves no linear predictor by more than 1."""
        return 1 / np.where(self.extent.spread > 0, self.extent.spread, 1)

    @cached_property
    def outcomes(self) -> "Shards":
        """The same rows without X."""
        none, extent = np.empty(0), self.extent._replace(spread=np.empty(0))
        parts = self.parts.map(_without_columns).keep()
        return replace(self, parts=parts, centre=none, extent=extent, answers={})

    @cached_property
    def reaches(self) -> Floats:
        """Each column's spread, over a typical distance from the centre other than zero."""
        typical = _positive_medians(np.array(self.parts.map(partial(_typical, self.centre)).collect()))
        return np.where(typical > 0, self.extent.spread / typical, 1).clip(1, 1e300)

    def means(self) -> tuple[Floats, Floats]:
        """Those of X and of the offsets, in each stratum."""
        sums, weights = self._answer("sums", ask_sums(self.centre)), self.extent.weights[:, None]
        means = sums / np.where(weights > 0, weights, 1)
        return self.centre + means[:, 1:] * (self.extent.spread > 0), means[:, 0]

    def scatter(self, stratified: bool) -> tuple[Floats, Floats]:
        """The means of X, in each stratum or in all; and the sum of the products about them, in `units`."""
        stratified, varies = stratified and len(self.extent.weights) > 1, self.extent.spread > 0
        means = self.means()[0] if stratified else self.centre[None]
        sums = self._answer("products within strata" if stratified else "products", ask_products(means))
        # The centre is a median, and so within a standard deviation of the mean.
        shift, units = sums[0, 1:] / sums[0, 0] * varies, self.units * varies
        return means + shift, (sums[1:, 1:] - np.outer(shift, sums[0, 1:])) * units * units[:, None]

    def relations(self, aliased: Sequence[int], stratified: bool) -> Floats:
        """As `aliases.relations` finds them in rows."""
        scatter, left = self.scatter(stratified)[1], list(aliased)
        inverse, _ = invert(scatter, np.delete(np.arange(len(scatter)), left), 1e-13)
        slopes, squares = scatter[left] @ inverse, scatter.diagonal()[left]
        holds = np.sum(slopes * scatter[left], axis=1) >= (1 - 1e-8) * squares
        return np.asarray((np.eye(len(scatter))[left] - slopes * holds[:, None]) * self.units)

    def _answer(self, name: str, question: Question) -> Any:
        if name not in self.answers:
            (self.answers[name],) = question(self.parts).collect()
        return self.answers[name]


def ask_sums(centre: Floats) -> Question:
    """Over each stratum, those of the weights times the offsets, and then times X less its centre."""
    return lambda parts: parts.sum(partial(_sum_by_stratum, centre))


def ask_products(centres: Floats) -> Question:
    """The weighted sum of those of `Shard.less`."""
    return lambda parts: parts.sum(partial(_products, centres))


def ask_subsample(counts: Counts, size: int, fit: Callable[[Sample], Any]) -> Question:
    """What `fit` gives, on a worker, for about so many rows that are weighted to stand for them all.

    The rarer of the events and the other rows make up to half of them.
    """
    strides = [max(2 * count // size, 1) for count in (counts.rows - counts.events, counts.events)]
    return lambda parts: parts.map(partial(_thin, strides)).combine(_join).map(fit)


def invert(matrix: Floats, chosen: Any, tolerance: float) -> tuple[Floats, int]:
    """A generalised inverse of the chosen rows and columns, among zeros; and its rank."""
    chosen, inverse = [int(j) for j in chosen], np.zeros(matrix.shape)
    form = quadratic_form(np.zeros(len(matrix)), np.ascontiguousarray(matrix), chosen, tolerance)
    inverse[np.ix_(chosen, chosen)] = form["inverse"]
    return inverse, form["rank"]


def _measure(centre: Floats, shard: Shard) -> Extent:
    ends = [(np.min(x := np.asarray(own.sample.x), axis=0), np.max(x, axis=0)) for own in shard.chunks()]
    spread = np.abs(np.concatenate(ends) - centre).max(axis=0)
    strata, count, clusters = shard.strata, shard.sample.strata, None
    if shard.clusters is not None:
        clusters = np.repeat([[np.iinfo(np.int64).max], [np.iinfo(np.int64).min]], count, axis=1)
        np.minimum.at(clusters[0], strata, shard.clusters)
        np.maximum.at(clusters[1], strata, shard.clusters)
    return Extent(spread, np.bincount(strata, shard.weights, count).astype(np.float64), clusters)


def _widest(extents: Sequence[Extent]) -> Extent:
    spreads, weights, clusters = zip(*extents, strict=True)
    ends = None if clusters[0] is None else np.stack([np.min(clusters, 0)[0], np.max(clusters, 0)[1]])
    return Extent(np.max(spreads, axis=0), add(weights), ends)


def _without_columns(shard: Shard) -> Shard:
    """A copy, as the outcome may share its memory with X."""
    return Shard(deepcopy(shard.sample._replace(x=np.empty((len(shard), 0)))), None, shard.number)


def _typical(centre: Floats, shard: Shard) -> Floats:
    return _positive_medians(np.abs(next(shard.chunks()).less(centre[None])[:, 1:]))


def _positive_medians(values: Floats) -> Floats:
    """The lower median of each column's positive values, or else zero."""
    zeros = np.count_nonzero(values == 0, axis=0)
    return np.asarray(np.sort(values, axis=0)[(len(values) + zeros - 1) // 2, np.arange(values.shape[1])])


def _sum_by_stratum(centre: Floats, shard: Shard) -> Floats:
    sums = np.zeros((shard.sample.strata, len(centre) + 1))
    for own in shard.chunks():
        present, codes = np.unique(own.strata, return_inverse=True)
        values = own.less(centre[None])
        values[:, 0] = own.offsets
        values *= own.weights[:, None]
        sums[present] += group_sums(codes, values, len(present))
    return sums


def _products(centres: Floats, shard: Shard) -> Floats:
    return np.asarray(add([weighted_products(own.less(centres), own.weights) for own in shard.chunks()]))


def _thin(strides: Sequence[int], shard: Shard) -> Sample:
    sample, weights, chosen = shard.sample, shard.weights.copy(), []
    events = sample.y > 0 if sample.event is None else sample.event
    for rows, stride in zip((np.flatnonzero(~events), np.flatnonzero(events)), strides, strict=True):
        chosen.append(own := rows[::stride])
        weights[own] *= len(rows) / max(len(own), 1)
    kept = np.sort(np.concatenate(chosen)).astype(np.int32)
    assert sample.x is not None
    return sample._replace(x=None, weights=weights).take(kept)._replace(x=np.asarray(sample.x[kept]))


def _join(samples: Sequence[Sample]) -> Sample:
    def join(values: Sequence[Any]) -> Any:
        if isinstance(first := values[0], dict):
            return {name: join([value[name] for value in values]) for name in first}
        sized = [value for value in values if value is not None]
        if not sized or not isinstance(sized[0], np.ndarray):
            return first
        # Only some partitions may have shown that their weights are trials.
        ones = (np.ones(len(sample.y)) for sample in samples)
        return np.concatenate([one if own is None else own for own, one in zip(values, ones, strict=True)])

    return Sample(*map(join, zip(*samples, strict=True)))
