"""Values that stay with Dask's workers, one for each partition of a frame, and passes over them.

Every task is a pure function of its inputs, and sums are taken in a fixed order. So Dask may run a task
again, on any worker, and no bit of a result changes.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import pairwise
from math import ceil, log
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from raphson._batch.files import loaded
from raphson._batch.schedulers import Scheduler, open_scheduler

T = TypeVar("T")
U = TypeVar("U")
Table: TypeAlias = dict[str, NDArray[Any]]  # columns, or matrices of floats, of the same rows

_FAN_IN = 16  # the inputs of a task that combines them
_FAN_OUT = 64  # the most pieces that a part is cut into at once
_SHARED_CELLS = 2**21  # an array for several pieces: it gets huge pages, yet is soon freed


class _Piece(dict[str, NDArray[Any]]):
    """A table that Dask pickles whole. It would send a plain dict's columns one by one."""


class _Task(NamedTuple):
    """Functions that run one after another, so that Dask never holds what passes between them."""

    source: Any  # a key, or a list of them
    steps: tuple[Callable[[Any], Any], ...] = ()

    def then(self, step: Callable[[Any], Any]) -> "_Task":
        return _Task(self.source, (*self.steps, step))


@dataclass(frozen=True)
class Parts(Generic[T]):
    """They are computed anew for each pass, unless they are kept. A part without rows is None."""

    scheduler: Scheduler
    graph: dict[Any, Any]  # that of the tasks' sources
    tasks: list[_Task]

    def __len__(self) -> int:
        return len(self.tasks)

    def map(self, function: Callable[[T], U | None]) -> "Parts[U]":
        """What a function gives for each part."""
        return self.map_each([function] * len(self))

    def map_numbered(self, function: Callable[[int, T], U | None]) -> "Parts[U]":
        """The same for a function that also takes the part's position."""
        return self.map_each(partial(function, k) for k in range(len(self)))

    def map_each(self, functions: Iterable[Callable[[T], U | None]]) -> "Parts[U]":
        """The same with a function for each part."""
        tasks = [task.then(function) for task, function in zip(self.tasks, functions, strict=True)]
        return Parts(self.scheduler, self.graph, tasks)

    def only(self, number: int) -> "Parts[T]":
        """The part at this position."""
        return replace(self, tasks=[self.tasks[number]])

    def combine(self, function: Callable[[list[T]], T]) -> "Parts[T]":
        """One part, made by a function that may also be given its own results."""
        graph = dict(self.graph)
        parts = replace(self, graph=graph, tasks=_merging(self._enter(graph, self.tasks), _FAN_IN, function))
        return parts if len(parts) == 1 else parts.combine(function)

    def sum(self, function: Callable[[T], U]) -> "Parts[U]":
        """One part: the sum of what a function gives, be it numbers, arrays, or tuples of these."""
        return self.map(function).combine(add)

    def total(self, function: Callable[[T], U]) -> U:
        """Run a pass for that sum."""
        return self.sum(function).collect()[0]

    def collect(self) -> list[T]:
        """Run a pass, and bring its results here."""
        parts, graph = self._held() if len(self) > 1 else self, dict(self.graph)
        found = self.scheduler.fetch(self.scheduler.submit(graph, self._enter(graph, parts.tasks)))
        return [part for part in found if part is not None]

    def keep(self) -> "Parts[T]":
        """The same parts, computed once."""
        return self.keep_and_ask()[0]

    def keep_and_ask(self, *questions: "Callable[[Parts[T]], Parts[Any]]") -> "tuple[Parts[T], list[Any]]":
        """The same, and from the same pass, the one part that each question makes of them."""
        graph = dict(self.graph)
        keys = self._enter(graph, self._held().tasks)
        kept, asked = replace(self, graph=graph, tasks=list(map(_Task, keys))), []
        for answer in [question(kept) for question in questions]:
            graph |= answer.graph
            asked += self._enter(graph, answer.tasks)
        results = self.scheduler.submit(graph, keys + asked)
        answers = self.scheduler.fetch(results[len(keys) :])
        return replace(kept, graph=dict(zip(keys, results, strict=False))), answers

    def regroup(self: "Parts[Table]", count: int, join: Callable[[list[Table]], U]) -> "Parts[U]":
        """Tables whose column "part" says to which of `count` new parts each row goes. Those `join` them.

        Many parts take several rounds, so that the number of tasks does not grow as their square.
        """
        rounds = max(ceil(log(count, _FAN_OUT) - 1e-9), 1)
        graph, ways = dict(self.graph), ceil(count ** (1 / rounds))

        def spread(tasks: list[_Task], first: int, end: int) -> Iterator[_Task]:
            """The new parts from `first` to `end`, all of whose rows these tasks give."""
            edges = np.unique(np.linspace(first, end, ways + 1).round().astype(int)).tolist()
            cutting = [task.then(partial(_cut, edges)).then(self.scheduler.hold_pieces) for task in tasks]
            lists = self._enter(graph, cutting)
            for k, (low, high) in enumerate(pairwise(edges)):
                # Dask knows by this name that the task is not worth moving.
                pieces = self._name(graph, "split-shuffle", [(partial(_item, k), key) for key in lists])
                if high - low == 1:
                    yield _Task(pieces, (join,))
                else:
                    yield from spread(_merging(pieces, ways, concatenate), low, high)

        return Parts(self.scheduler, graph, list(spread(self.tasks, 0, count)))

    def _held(self) -> "Parts[Any]":
        return self.map(partial(_hold, self.scheduler.hold))

    def _enter(self, graph: dict[Any, Any], tasks: Sequence[_Task]) -> list[Any]:
        """Add the tasks to a graph, and give their keys. Dask learns how long tasks of each label take."""
        names = (getattr(getattr(step, "func", step), "__name__", "step") for step in tasks[0].steps)
        label = "_".join(["raphson", *(name.strip("_") for name in names)])
        merges = isinstance(tasks[0].source, list)
        return self._name(graph, label, [(partial(_run, merges, task.steps), task.source) for task in tasks])

    def _name(self, graph: dict[Any, Any], label: str, tasks: Sequence[tuple[Any, ...]]) -> list[Any]:
        name = f"{label}-{self.scheduler.name}-{uuid4().hex}"
        graph |= (added := {(name, k): task for k, task in enumerate(tasks)})
        return list(added)


@contextmanager
def partitions(frame: Any, executor: Any) -> Iterator[Parts[Any]]:
    """Those of a Dask frame, on the executor or on Dask's default scheduler."""
    with open_scheduler(frame, executor) as scheduler, np.errstate(all="ignore"):  # as in the tasks
        frame = frame.optimize()
        yield Parts(scheduler, dict(frame.__dask_graph__()), list(map(_Task, frame.__dask_keys__())))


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
    return {name: _pieces(column, rows, [0, len(rows)])[0] for name, column in table.items()}


def _pieces(values: NDArray[Any], rows: NDArray[np.intp], ends: Sequence[int]) -> list[NDArray[Any]]:
    """Some rows, cut at the `ends`."""
    if values.ndim == 1 or values.strides[0] > values.strides[1]:
        return np.split(values.take(rows, axis=0), ends[1:-1])
    width, cells, pieces = values.shape[1], np.empty(0, values.dtype), []
    for a, b in pairwise(ends):
        if len(cells) < (size := (b - a) * width):
            cells = np.empty(max(size, min(_SHARED_CELLS, (len(rows) - a) * width)), values.dtype)
        pieces.append(cells[:size].reshape(width, b - a))
        cells = cells[size:]
    for j, column in enumerate(values.T):  # each stays in the cache while it is cut
        for piece, (a, b) in zip(pieces, pairwise(ends), strict=True):
            column.take(rows[a:b], out=piece[j], mode="clip")
    return [piece.T for piece in pieces]


def _cut(edges: Sequence[int], table: Table) -> list[Table | None]:
    owners = np.repeat(np.arange(len(edges) - 1, dtype=np.uint8), np.diff(edges))[table["part"] - edges[0]]
    ends = [0, *np.bincount(owners, minlength=len(edges) - 1).cumsum().tolist()]
    if edges[-1] - edges[0] < len(edges):  # each piece goes to its part
        table = {name: values for name, values in table.items() if name != "part"}
    rows = owners.argsort(kind="stable")
    pieces = zip(*(_pieces(values, rows, ends) for values in table.values()), strict=True)
    return [_Piece(zip(table, own, strict=True)) if len(own[0]) else None for own in pieces]


def _merging(keys: list[Any], size: int, function: Callable[[Any], Any]) -> list[_Task]:
    return [_Task(keys[k : k + size], (function,)) for k in range(0, len(keys), size)]


def _run(merges: bool, steps: Sequence[Callable[[Any], Any]], source: Any) -> Any:
    value = [loaded(part) for part in source if part is not None] or None if merges else loaded(source)
    with np.errstate(all="ignore"):  # values that are not finite are judged once they are summed
        for step in steps:
            value = None if value is None else step(value)
    return value


def _hold(hold: Callable[[list[Any]], Any], value: Any) -> Any:
    return hold([value])[0]


def _item(position: int, pieces: Any) -> Any:
    return None if pieces is None else pieces[position]
