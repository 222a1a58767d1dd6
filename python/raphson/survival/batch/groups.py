"""A fit for each group of rows."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._batch import Arrays, Watch
from raphson._core import survival_batch as core
from raphson.survival.batch.model import Model, Sample
from raphson.survival.data import Groups
from raphson.survival.data.columns import Column
from raphson.survival.data.groups import cross
from raphson.survival.data.numeric import find_missing
from raphson.survival.data.rows import complete_rows


def read_groups(parts: Mapping[str, Column], drop: bool) -> Groups:
    """The crossed labels of all the caller's rows, with a code of -1 where a missing one is dropped."""
    labelled = complete_rows(find_missing(parts), drop)
    if labelled is None:
        return cross(list(parts.values()))
    groups = cross([column[labelled] for column in parts.values()])
    codes = np.full(len(next(iter(parts.values()))), -1, dtype=np.int32)
    codes[labelled] = groups.codes
    return Groups(codes, groups.labels)


class GroupedRows:
    """A sample in groups. A slice of the groups has only their rows, so that no others travel with it."""

    def __init__(self, sample: Sample, order: NDArray[np.int32], bounds: NDArray[np.int32]) -> None:
        self.sample, self.order, self.bounds = sample, order, bounds

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, groups: slice) -> "GroupedRows":
        first, last, _ = groups.indices(len(self))
        if last - first == len(self):
            return self
        bounds = self.bounds[first : last + 1]
        rows = self.order[bounds[0] : bounds[-1]]
        return GroupedRows(self.sample.take(rows), np.arange(len(rows), dtype=np.int32), bounds - bounds[0])


class FitGroups(NamedTuple):
    """The job for `GroupedRows`."""

    model: Model
    with_cov: bool

    def __call__(self, block: GroupedRows, first: int, threads: int, watch: Watch | None) -> Arrays:
        return core.groups(
            self.model, block.sample, (block.order, block.bounds), self.with_cov, threads, watch
        )
