"""Many fits in one call: on this process's threads, on an executor or on Dask."""

from raphson._batch.job import Arrays, Fits, Job, Watch, is_dask_array
from raphson._batch.result import BatchResult, by_parameter
from raphson._batch.runner import run_batch

__all__ = ["Arrays", "BatchResult", "Fits", "Job", "Watch", "by_parameter", "is_dask_array", "run_batch"]
