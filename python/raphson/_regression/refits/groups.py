"""A fit for each group of rows."""

from collections.abc import Mapping
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._batch import Arrays, Watch, run_batch
from raphson._core import regression_batch as core
from raphson._data import Groups, Rows
from raphson._data.arguments import Arguments
from raphson._data.columns import Column
from raphson._data.groups import cross
from raphson._data.messages import Positions
from raphson._data.numeric import find_missing
from raphson._data.reader import complete_rows
from raphson._data.sample import Partition, Sample
from raphson._regression.refits.many import Batch
from raphson._regression.refits.specification import NEVER, Specification, work_of


class By:
    """The argument `by`. It is read before the rows, so that a formula's dot leaves its columns out."""

    def __init__(self, by: Any, outcome: Mapping[str, Any], arguments: Arguments) -> None:
        if any(prod(getattr(value, "shape", ())[1:]) > 1 for value in outcome.values()):
            raise ValueError("give by or an outcome with several columns, but not both")
        arguments.column(*next(iter(outcome.items())))
        self._parts, names = arguments.labels("by", by)
        self._names = names or ["group"] * len(self._parts)

    def fit(self, specification: Specification, rows: Rows, drop: bool, **running: Any) -> Batch:
        """Fit each group. `running` has the call's threads, progress and executor."""
        labels, partition = _read_groups(self._parts, rows.kept, drop)
        job = FitGroups(specification, specification.plan_results(rows, len(labels)))
        grouped = GroupedRows(sample := rows.sample(rows.x), partition)
        results = run_batch(job, grouped, cells=work_of(sample) // len(labels), **running)
        return Batch(results, specification.model.coefficient_names(rows.design.names), labels, self._names)


def _read_groups(
    parts: Mapping[str, Column], kept: Positions | None, drop: bool
) -> tuple[NDArray[Any], Partition]:
    """The labels of the crossed columns' groups, and the `kept` rows of each, of which there may be none."""
    columns = list(parts.values())
    n = len(columns[0])
    if (labelled := complete_rows(find_missing(parts), drop)) is not None:
        groups = cross([column[labelled] for column in columns])
        codes = np.full(n, -1, dtype=np.int32)
        codes[labelled] = groups.codes
    elif (starts := _run_starts(columns)) is not None:
        groups = cross([column[starts] for column in columns])
        bounds = np.append(starts, n)
        if np.array_equal(groups.codes, np.arange(len(starts))):
            bounds = bounds if kept is None else kept.searchsorted(bounds)
            return groups.labels, Partition(None, bounds.astype(np.int32))
        codes = groups.codes.repeat(np.diff(bounds))
    else:
        groups = cross(columns)
        codes = groups.codes
    return groups.labels, Partition(**core.partition(codes if kept is None else codes[kept], groups.count))


def _run_starts(columns: list[Column]) -> Positions | None:
    """Where the labels change, if they come in long runs: then only those rows need to be coded."""
    changes = np.zeros(len(columns[0]), dtype=bool)
    changes[0] = True
    for column in columns:
        values = column.codes if isinstance(column, Groups) else column
        changes[1:] |= values[1:] != values[:-1]
    return changes.nonzero()[0] if 4 * np.count_nonzero(changes) < len(changes) else None


class GroupedRows:
    """A sample in groups. A slice of the groups has only their rows, so that no others travel with it."""

    def __init__(self, sample: Sample, partition: Partition) -> None:
        self.sample, self.partition = sample, partition

    def __len__(self) -> int:
        return len(self.partition.bounds) - 1

    def __getitem__(self, groups: slice) -> "GroupedRows":
        first, last, _ = groups.indices(len(self))
        if last - first == len(self):
            return self
        order, bounds = self.partition.order, self.partition.bounds[first : last + 1]
        rows = slice(bounds[0], bounds[-1])
        return GroupedRows(
            self.sample.take(rows if order is None else order[rows]), Partition(None, bounds - bounds[0])
        )


class FitGroups(NamedTuple):
    """The job for `GroupedRows`."""

    specification: Specification
    with_cov: bool

    def __call__(self, block: GroupedRows, first: int, threads: int, watch: Watch | None) -> Arrays:
        model = self.specification.model.core()
        results = core.groups(
            model, self.specification, block.sample, block.partition, self.with_cov, threads, watch
        )
        if self.specification.robust != NEVER:
            results["wald_df"] = self.specification.wald_df(block.sample, block.partition, results["params"])
        return results
