"""Cuts a batch into blocks, sends them where they are to be fitted, and joins the results."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from raphson._arguments import read_flag
from raphson._batch.job import Arrays, Fits, Job, Part, Watch, is_dask_array, is_dask_client
from raphson._extras import require
from raphson._threads import thread_count

# A fit passes over its data several times.
_PASSES = 8


def run_batch(
    job: Job,
    fits: Fits,
    *,
    cells: int,
    threads: int | None,
    progress: bool,
    executor: object,
    block: int | None = None,
) -> Arrays:
    """The job's results for all of the fits, in their order.

    Parameters
    ----------
    job, fits
        `fits` may be a Dask array, whose blocks along the first axis are then fitted where they lie.
    cells
        About how many numbers one fit reads.
    threads, progress, executor
        The caller's arguments. On an executor, `threads` is for each block, and is 1 by default.
    block
        The most fits to take at once. An executor may get fewer, to keep its workers busy; but not for a
        `Checkpointed` job, which must be cut the same way in every run.
    """
    if not (executor is None or is_dask_client(executor) or callable(getattr(executor, "submit", None))):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor or a Dask Client, not {type(executor).__name__}"
        )
    progress = read_flag("progress", progress)
    count = len(fits)
    local_threads = thread_count(threads, _PASSES * count * cells)
    with _progress_bar(count, progress) as show:
        joined = _Joined(count, show)
        if count == 0 or (executor is None and not is_dask_array(fits)):
            size = block or max(count, 1)
            for first in range(0, max(count, 1), size):
                joined.add(Part(first, job(fits[first : first + size], first, local_threads, joined.watch)))
        else:
            from raphson._batch.executors import fit_blocks  # concurrent.futures is slow to import

            fit_blocks(job, fits, cells, block, threads and local_threads, executor, joined.add)
    return joined.results


class _Joined:
    """Copies each block's results into place as it comes, so that the blocks are never all held."""

    def __init__(self, count: int, show: Watch) -> None:
        self.results: Arrays = {}
        self._count, self._show = count, show
        self._firsts: set[int] = set()
        self._done = 0

    def add(self, part: Part) -> None:
        size = len(part.results["outcome"])
        if size == self._count:
            self.results = part.results
        elif size > 0:
            for name, values in part.results.items():
                if name not in self.results:
                    self.results[name] = np.empty((self._count, *values.shape[1:]), values.dtype)
                self.results[name][part.first : part.first + size] = values
        if size > 0 and part.first not in self._firsts:  # Dask may report a block twice
            self._firsts.add(part.first)
            self._done += size
            self._show(self._done)

    def watch(self, done: int) -> None:
        self._show(self._done + done)


@contextmanager
def _progress_bar(count: int, shown: bool) -> Iterator[Watch]:
    """A function that takes the number of fits done."""
    if not shown:
        yield lambda done: None
        return
    with require("tqdm.auto", "progress").tqdm(total=count, unit="fit") as bar:
        yield lambda done: bar.update(done - bar.n)
