"""Where the tasks of a fit over a Dask frame run, and where they keep what they make."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4
from weakref import WeakSet

from raphson._batch.executors import quietly
from raphson._batch.files import Folder, loaded, to_files
from raphson._batch.job import is_dask_client
from raphson._extras import require

_FETCHED = 16  # the results that the workers send at once


class Scheduler(ABC):
    """`hold` runs in a task, and gives what stands for a list of values. `hold_pieces` is for one reading."""

    hold: Callable[[list[Any]], Any]
    hold_pieces: Callable[[list[Any]], Any]

    def __init__(self) -> None:
        self.name = uuid4().hex

    @abstractmethod
    def submit(self, graph: dict[Any, Any], keys: list[Any]) -> list[Any]:
        """For each key, what gives its result in a later graph."""

    @abstractmethod
    def fetch(self, results: Sequence[Any]) -> list[Any]:
        """Their values."""


class _Local(Scheduler):
    def __init__(self, get: Callable[..., Any], folder: Path) -> None:
        super().__init__()
        self._get = get
        self.hold, self.hold_pieces = partial(to_files, folder), partial(to_files, folder, fleeting=True)

    def submit(self, graph: dict[Any, Any], keys: list[Any]) -> list[Any]:
        return [(partial(_same, value),) for value in self._get(graph, keys)]

    def fetch(self, results: Sequence[Any]) -> list[Any]:
        return [loaded(give()) for (give,) in results]


class _Cluster(Scheduler):
    def __init__(self, client: Any, hold: Callable[..., Any]) -> None:
        super().__init__()
        self._client = client
        self.futures: WeakSet[Any] = WeakSet()
        self.hold = self.hold_pieces = partial(hold, self.name)

    def submit(self, graph: dict[Any, Any], keys: list[Any]) -> list[Any]:
        with quietly():
            futures = list(self._client.get(graph, keys, sync=False))
        self.futures.update(futures)
        return futures

    def fetch(self, results: Sequence[Any]) -> list[Any]:
        batches = (results[k : k + _FETCHED] for k in range(0, len(results), _FETCHED))
        return [loaded(value) for batch in batches for value in self._client.gather(batch)]


@contextmanager
def open_scheduler(collection: Any, executor: Any) -> Iterator[Scheduler]:
    """The executor, or Dask's default. What the tasks have kept ends with it."""
    dask = require("dask", "dask")
    get = dask.base.get_scheduler(scheduler=executor, collections=[collection])
    client: Any = getattr(get, "__self__", None)
    if not is_dask_client(client):
        with closing(Folder(dask.config.get("temporary-directory", None))) as folder:
            yield _Local(get, folder.path)
        return
    from raphson._batch import workers

    cluster = _Cluster(client, workers.hold)
    with suppress(OSError):  # a worker that has just died does not answer, and the others have done it
        client.register_plugin(workers.Keeper(cluster.name))
    try:
        yield cluster
    finally:
        for future in list(cluster.futures):  # a traceback would keep them, and their tasks would go on
            future.release()
        with suppress(OSError):
            client.unregister_worker_plugin(cluster.name)


def _same(value: Any) -> Any:
    return value
