"""One regression over the partitions of a Dask frame. Nothing of survival.

`source` learns the design and encodes the rows as `Shards`. A model's `Search` sums its likelihood over them,
for the core's estimator.
"""

from typing import Any

from raphson._batch.job import is_dask_frame


def is_distributed(data: Any, executor: Any) -> bool:
    """Whether a call's `data` is a Dask frame. Nothing else takes an executor."""
    if data is not None and is_dask_frame(data):
        return True
    if executor is not None:
        raise ValueError("executor is for a Dask frame as data. A fit of rows in memory uses threads")
    return False
