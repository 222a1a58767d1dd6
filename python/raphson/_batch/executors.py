"""Blocks of fits on a `concurrent.futures` executor, on a Dask cluster, or from a Dask array."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from itertools import accumulate, islice
from math import ceil
from queue import Empty, SimpleQueue
from threading import Lock
from typing import Any

from raphson._batch.checkpoint import Checkpointed
from raphson._batch.job import Fits, Job, Part, is_dask_array, is_dask_client
from raphson._extras import require
from raphson._threads import available_threads

Finish = Callable[[Part], None]

# A block has about this much work, but enough fits to pay for setting them up.
_BLOCK_CELLS = 2**24
_FEWEST_FITS = 32
# Dask's settings are global, so two threads that each set and restored one would leave it set.
_SUBMITTING = Lock()


class _Task:
    """A job on its way to a worker, which by default gives each block one thread: it may run several."""

    def __init__(self, job: Job, threads: int | None) -> None:
        self.job = job
        self.threads = threads or 1
        self.cancelled = False

    def watch(self, done: int) -> None:
        """Ends the blocks that are running in this process, once the caller has gone."""
        if self.cancelled:
            raise CancelledError


class _Sealed:
    """Hides a value from Dask, which would search and hash it."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _unseal(sealed: _Sealed) -> Any:
    return sealed.value


def _fit_block(task: _Task, first: int, block: Any) -> Part:
    fits = block.value if isinstance(block, _Sealed) else block
    return Part(first, task.job(fits, first, task.threads, task.watch))


def fit_blocks(
    job: Job, fits: Fits, cells: int, size: int | None, threads: int | None, executor: Any, finish: Finish
) -> None:
    """Hand each block's results to `finish`, at least once and on this thread. An error cancels the rest."""
    task = _Task(job, threads)
    try:
        if is_dask_array(fits):
            _from_dask_array(task, fits, threads, executor, finish)
        elif is_dask_client(executor):
            shared, workers = _share(executor, task), max(sum(executor.nthreads().values()), 1)
            blocks = _cut(job, fits, size, cells, workers)
            futures = (_submit(executor, _fit_block, shared, first, _Sealed(part)) for first, part in blocks)
            _collect(futures, 3 * workers, finish)
        else:
            workers = getattr(executor, "_max_workers", None) or 4 * available_threads()
            futures = (
                executor.submit(_fit_block, task, *block) for block in _cut(job, fits, size, cells, workers)
            )
            _collect(futures, 2 * workers, finish)
    finally:
        task.cancelled = True


def _cut(job: Job, fits: Fits, most: int | None, cells: int, workers: int) -> Iterator[tuple[int, Any]]:
    size = most or max(_BLOCK_CELLS // max(cells, 1), _FEWEST_FITS)
    if not isinstance(job, Checkpointed):  # as many blocks for each worker, and at least four
        size = ceil(len(fits) / (workers * max(ceil(len(fits) / (workers * size)), 4)))
    return ((first, fits[first : first + size]) for first in range(0, len(fits), size))


def _collect(futures: Iterable[Any], window: int, finish: Finish) -> None:
    """Only `window` futures are taken at a time, which bounds the data in transit."""
    waiting = iter(futures)
    running: set[Any] = set()
    finished: SimpleQueue[Any] = SimpleQueue()
    try:
        while True:
            for future in islice(waiting, window - len(running)):
                running.add(future)
                future.add_done_callback(finished.put)
            if not running:
                return
            try:
                future = finished.get(timeout=0.1)  # on Windows, Ctrl-C does not end a wait
            except Empty:
                continue
            running.remove(future)
            finish(future.result())
    finally:
        for future in running:
            future.cancel()


@contextmanager
def quietly() -> Iterator[None]:
    """For large tasks. Data travel inside them, to be sent again: scattered data die with a worker."""
    quiet = {"distributed.admin.large-graph-warning-threshold": "1PB"}
    with _SUBMITTING, require("dask", "dask").config.set(quiet):
        yield


def _submit(client: Any, function: Callable[..., Any], *arguments: Any) -> Any:
    with quietly():
        return client.submit(function, *arguments, pure=False)


def _share(client: Any, task: _Task) -> Any:
    """A future of the task, which is sent to the cluster once."""
    return _submit(client, _unseal, _Sealed(task))


def _from_dask_array(task: _Task, array: Any, threads: int | None, executor: Any, finish: Finish) -> None:
    dask = require("dask", "dask")
    if any(count > 1 for count in array.numblocks[1:]):  # a fit needs all of its data
        array = array.rechunk({0: "auto"} | dict.fromkeys(range(1, array.ndim), -1))
    scheduler = dask.base.get_scheduler(collections=[array]) if executor is None else None
    if is_dask_client(default := getattr(scheduler, "__self__", None)):
        executor = default
    on_cluster = is_dask_client(executor)
    shared = _share(executor, task) if on_cluster else dask.delayed(task, traverse=False)
    blocks = zip(accumulate(array.chunks[0], initial=0), array.to_delayed().ravel(), strict=False)
    parts = [dask.delayed(_fit_block)(shared, *block) for block in blocks]
    if on_cluster:
        return _collect(executor.compute(parts), len(parts), finish)

    def after_task(key: Any, result: Any, *state: Any) -> None:
        if isinstance(result, Part):
            finish(result)

    # Callbacks that are passed replace the caller's, such as a ProgressBar, so those are passed too.
    callbacks = [*require("dask.callbacks", "dask").Callback.active, (None, None, None, after_task, None)]
    options = {"scheduler": executor, "callbacks": callbacks}
    if scheduler in dask.base.named_schedulers.values():  # each worker takes a block
        options["num_workers"] = threads or dask.config.get("num_workers", None) or available_threads()
        task.threads = 1
    for part in dask.compute(*parts, **options):
        finish(part)  # a scheduler of the caller's choosing need not have called the hooks
    return None
