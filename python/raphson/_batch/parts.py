"""Values that stay with Dask's workers, one for each partition of a frame, and passes over them.

Every task is a pure function of its inputs, and sums are taken in a fixed order. So Dask may run a task
again, on any worker, and no bit of a result changes.
"""

import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import pairwise
from math import ceil, log
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Generic, TypeAlias, TypeVar
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from raphson._batch.executors import quietly
from raphson._batch.job import is_dask_client
from raphson._extras import require

T = TypeVar("T")
U = TypeVar("U")
Table: TypeAlias = dict[str, NDArray[Any]]  # columns, or matrices of floats, of the same rows

_FAN_IN = 16  # the inputs of a task that combines them
_FAN_OUT = 64  # the most pieces that a part is cut into at once


class _Piece(dict[str, NDArray[Any]]):
    """A table that Dask pickles whole. It would send a plain dict's columns one by one."""


@dataclass(frozen=True)
class Parts(Generic[T]):
    """They are computed anew for each pass, unless they are kept. A part without rows is None."""

    get: Callable[..., Any]  # the scheduler
    folder: Path | None  # where parts are kept; None on a cluster, whose workers hold or spill them
    graph: dict[Any, Any]
    keys: list[Any]

    def __len__(self) -> int:
        return len(self.keys)

    def map(self, function: Callable[[T], U | None]) -> "Parts[U]":
        """What a function gives for each part."""
        return self._then(function, [(_unless_none(function), key) for key in self.keys])

    def map_numbered(self, function: Callable[[int, T], U | None]) -> "Parts[U]":
        """The same for a function that also takes the part's position."""
        tasks = [(_unless_none(partial(function, k)), key) for k, key in enumerate(self.keys)]
        return self._then(function, tasks)

    def only(self, number: int) -> "Parts[T]":
        """The part at this position."""
        return replace(self, keys=[self.keys[number]])

    def combine(self, function: Callable[[list[T]], T]) -> "Parts[T]":
        """One part, made by a function that may also be given its own results."""
        parts = self._merge(function, _FAN_IN)
        return parts if len(parts) == 1 else parts.combine(function)

    def collect(self) -> list[T]:
        """Run a pass, and bring its results here."""
        return [part for part in self._run() if part is not None]

    def total(self, function: Callable[[T], U]) -> U:
        """The sum of what a function gives for the parts: of numbers, arrays, or tuples of these."""
        return self.map(function).combine(add).collect()[0]

    def keep(self) -> "Parts[T]":
        """The same parts, computed once."""
        if self.folder is None:
            return replace(self, graph=dict(zip(self.keys, self._run(sync=False), strict=True)))
        return self._from_files(self.map(partial(_write, self.folder))._run())

    def regroup(self: "Parts[Table]", count: int, join: Callable[[list[Table]], U]) -> "Parts[U]":
        """Tables whose column "part" says to which of `count` new parts each row goes. Those `join` them.

        Many parts take several rounds, so that the number of tasks does not grow as their square.
        """
        rounds = max(ceil(log(count, _FAN_OUT) - 1e-9), 1)
        found = [own._merge(join, len(own)) for own in self._spread(0, count, ceil(count ** (1 / rounds)))]
        graph = {key: task for parts in found for key, task in parts.graph.items()}
        return Parts(self.get, self.folder, graph, [parts.keys[0] for parts in found])

    def _spread(self: "Parts[Table]", first: int, end: int, ways: int) -> "list[Parts[Table]]":
        """The pieces of each new part from `first` to `end`, for which these hold all the rows."""
        if end - first == 1:
            return [self]
        edges = np.unique(np.linspace(first, end, ways + 1).round().astype(int)).tolist()
        pieces: list[Parts[Table]] = self.map(partial(_cut, edges))._unzip(len(edges) - 1)
        return [
            part
            for own, (low, high) in zip(pieces, pairwise(edges), strict=True)
            for part in (own if high - low == 1 else own._merge(concatenate, ways))._spread(low, high, ways)
        ]

    def _unzip(self: "Parts[list[Any]]", count: int) -> "list[Parts[Any]]":
        if self.folder is None:
            # Kept at once, a list's items are taken before it can spill, and not each as it is needed.
            tasks = [(_unless_none(itemgetter(k)), key) for key in self.keys for k in range(count)]
            items = self._then(itemgetter, tasks).keep()
            groups = (items.keys[k::count] for k in range(count))
            return [
                replace(items, graph={key: items.graph[key] for key in keys}, keys=keys) for keys in groups
            ]
        paths = self.map(partial(_write_each, self.folder)).collect()
        return [self._from_files([own[k] for own in paths] or [None]) for k in range(count)]

    def _merge(self, function: Callable[[list[T]], U], size: int) -> "Parts[U]":
        groups = (self.keys[k : k + size] for k in range(0, len(self), size))
        return self._then(function, [(partial(_of_present, function), group) for group in groups])

    def _from_files(self, paths: Sequence[Path | None]) -> "Parts[Any]":
        return replace(self, graph={})._then(_read, [(partial(_unless_none(_read), p),) for p in paths])

    def _then(self, function: Callable[..., Any], tasks: Sequence[tuple[Any, ...]]) -> "Parts[Any]":
        label = getattr(getattr(function, "func", function), "__name__", "piece").strip("_")
        name = f"raphson_{label}-{uuid4().hex}"
        added = {(name, k): task for k, task in enumerate(tasks)}
        return replace(self, graph=self.graph | added, keys=list(added))

    def _run(self, **options: Any) -> list[Any]:
        if self.folder is not None:
            return list(self.get(self.graph, self.keys))
        with quietly():
            futures = self.get(self.graph, self.keys, sync=False)
        return list(futures if options else futures[0].client.gather(futures))


@contextmanager
def partitions(frame: Any, executor: Any) -> Iterator[Parts[Any]]:
    """Those of a Dask frame, on the executor or on Dask's default scheduler."""
    dask = require("dask", "dask")
    get = dask.base.get_scheduler(scheduler=executor, collections=[frame])
    frame = frame.optimize()
    graph, keys = dict(frame.__dask_graph__()), list(frame.__dask_keys__())
    with ExitStack() as stack:
        folder = None
        if not is_dask_client(getattr(get, "__self__", None)):
            root = dask.config.get("temporary-directory", None)
            folder = Path(stack.enter_context(TemporaryDirectory("", "raphson-", root, True)))
        stack.enter_context(np.errstate(all="ignore"))  # as in the tasks
        yield Parts(get, folder, graph, keys)


def add(values: Sequence[Any]) -> Any:
    """The sum of numbers or arrays, or of tuples of these, item by item."""
    if isinstance(first := values[0], tuple):
        return tuple.__new__(type(first), map(add, zip(*values, strict=True)))
    with np.errstate(all="ignore"):  # a trial step may overflow
        return reduce(np.add, values)


def concatenate(tables: Sequence[Table]) -> Table:
    """The rows of them all."""
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}


def take(table: Table, rows: NDArray[np.intp]) -> Table:
    """A copy of some rows."""
    return {name: _pieces(column, [rows])[0] for name, column in table.items()}


def _pieces(values: NDArray[Any], groups: Sequence[NDArray[np.intp]]) -> list[NDArray[Any]]:
    if values.ndim == 1 or not values.flags.f_contiguous:
        return [values.take(rows, axis=0) for rows in groups]
    pieces = [np.empty((len(rows), values.shape[1]), values.dtype, order="F") for rows in groups]
    for j, column in enumerate(values.T):  # each stays in the cache while it is cut
        for piece, rows in zip(pieces, groups, strict=True):
            column.take(rows, out=piece[:, j], mode="clip")
    return pieces


def _cut(edges: Sequence[int], table: Table) -> list[Table | None]:
    owners = np.repeat(np.arange(len(edges) - 1, dtype=np.uint8), np.diff(edges))[table["part"] - edges[0]]
    ends = np.bincount(owners, minlength=len(edges) - 1).cumsum()
    groups = np.split(owners.argsort(kind="stable"), ends[:-1])
    pieces = zip(*(_pieces(values, groups) for values in table.values()), strict=True)
    return [_Piece(zip(table, own, strict=True)) if len(own[0]) else None for own in pieces]


def _unless_none(function: Callable[[T], U]) -> Callable[[T | None], U | None]:
    return partial(_apply, function)


def _apply(function: Callable[[T], U], part: T | None) -> U | None:
    with np.errstate(all="ignore"):  # values that are not finite are judged once they are summed
        return None if part is None else function(part)


def _of_present(function: Callable[[list[T]], U], parts: Sequence[T | None]) -> U | None:
    present = [part for part in parts if part is not None]
    return _apply(function, present or None)


def _write(folder: Path, value: Any) -> Path:
    with (path := folder / uuid4().hex).open("wb") as file:
        pickle.dump(value, file, protocol=5)
    return path


def _write_each(folder: Path, values: Sequence[Any]) -> list[Path | None]:
    return [None if value is None else _write(folder, value) for value in values]


def _read(path: Path) -> Any:
    with path.open("rb") as file:
        return pickle.load(file)
