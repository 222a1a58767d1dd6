"""Cuts a batch into blocks, sends them where they are to be fitted, and joins the results."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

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
    local_block: int | None = None,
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
    local_block
        The most fits to take at once without an executor, for a job that copies its block.
    """
    if not (executor is None or is_dask_client(executor) or callable(getattr(executor, "submit", None))):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor or a Dask Client, not {type(executor).__name__}"
        )
    if progress not in (True, False):
        raise TypeError(f"progress must be True or False, not {progress!r}")
    count = len(fits)
    local_threads = thread_count(threads, _PASSES * count * cells)
    with _progress_bar(count, progress) as show:
        if count == 0 or (executor is None and not is_dask_array(fits)):
            return _join(_fit_here(job, fits, local_block or max(count, 1), local_threads, show))
        return _join(_fit_elsewhere(job, fits, cells, threads and local_threads, executor, show))


def _fit_elsewhere(
    job: Job, fits: Fits, cells: int, threads: int | None, executor: object, show: Watch
) -> list[Arrays]:
    from raphson._batch.executors import fit_blocks  # concurrent.futures is slow to import

    parts: dict[int, Arrays] = {}
    done = 0

    def finish(part: Part) -> None:
        nonlocal done
        if part.first not in parts and (size := len(part.results["outcome"])):
            parts[part.first] = part.results
            done += size
            show(done)

    fit_blocks(job, fits, cells, threads, executor, finish)
    return [parts[first] for first in sorted(parts)]


def _fit_here(job: Job, fits: Fits, size: int, threads: int, show: Watch) -> list[Arrays]:
    def after(first: int) -> Watch:
        return lambda done: show(first + done)

    parts = []
    for first in range(0, max(len(fits), 1), size):
        parts.append(job(fits[first : first + size], first, threads, after(first)))
        show(min(first + size, len(fits)))
    return parts


def _join(parts: list[Arrays]) -> Arrays:
    if len(parts) == 1:
        return parts[0]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


@contextmanager
def _progress_bar(count: int, shown: bool) -> Iterator[Watch]:
    """A function that takes the number of fits done."""
    if not shown:
        yield lambda done: None
        return
    with require("tqdm.auto", "progress").tqdm(total=count, unit="fit") as bar:
        yield lambda done: bar.update(done - bar.n)
