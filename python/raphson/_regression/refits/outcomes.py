"""A fit for each column of a 2-D outcome."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from raphson._batch import Arrays, Watch, run_batch
from raphson._core import regression_batch as core
from raphson._data import Rows
from raphson._data.groups import object_array
from raphson._data.outcomes import check_same_outcomes
from raphson._data.sample import Response, Sample
from raphson._data.wide import Wide
from raphson._regression.refits.many import Batch
from raphson._regression.refits.specification import NEVER, Specification, work_of
from raphson._threads import thread_count

# The arguments of some outcomes, such as time and event: a row for each outcome, or one row for all.
Block = Mapping[str, NDArray[Any]]
_BLOCK_CELLS = 2**19


class Responder(Protocol):
    """Checks a model's outcomes. It must pickle."""

    def __call__(self, labels: NDArray[Any], block: Block, /) -> Response:
        """Those of a block, end to end, with NaN for a row that one of them leaves out."""


class Outcomes:
    """The `wide` arguments, and the `shared` ones. A slice of it is some labels and their `Block`."""

    def __init__(self, wide: Mapping[str, Wide], shared: Block) -> None:
        self._wide, self._shared = wide, shared
        (first, columns), *others = wide.items()
        for name, other in others:
            check_same_outcomes(first, columns, name, other)
        if len(columns) == 0:
            raise ValueError(f"{first} has no columns")
        self.rows = columns.rows
        self._labels = np.arange(len(columns)) if columns.names is None else object_array(columns.names)

    def __len__(self) -> int:
        return len(self._labels)

    def __getitem__(self, outcomes: slice) -> tuple[NDArray[Any], Block]:
        own = {name: wide[outcomes] for name, wide in self._wide.items()}
        return self._labels[outcomes], {**self._shared, **own}

    def fit(self, specification: Specification, rows: Rows, respond: Responder, **running: Any) -> Batch:
        """Fit each outcome in place of that of `rows`. `running` has the threads, progress and executor."""
        sample = rows.sample(rows.x)
        job = _FitOutcomes(specification, specification.plan_results(rows, len(self)), sample, respond)
        threads = thread_count(running["threads"], work_of(sample) * len(self))
        size = max(_BLOCK_CELLS // max(self.rows, 1), 2) * threads
        results = run_batch(job, self, cells=work_of(sample), block=size, **running)
        return Batch(results, specification.model.coefficient_names(rows.design.names), self._labels, ["fit"])


class _FitOutcomes(NamedTuple):
    specification: Specification
    with_cov: bool
    sample: Sample
    respond: Responder

    def __call__(
        self, block: tuple[NDArray[Any], Block], first: int, threads: int, watch: Watch | None
    ) -> Arrays:
        specification, with_cov, sample, respond = self
        count, response = len(block[0]), respond(*block)
        model = specification.model.core()
        results = core.outcomes(model, specification, sample, response, count, with_cov, threads, watch)
        if specification.robust != NEVER:
            absent = np.isnan(response.y).reshape(count, len(sample.y))
            results["wald_df"] = specification.outcomes_df(sample, absent, results["params"])
        return results
