"""Named columns from any kind of table."""

import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from raphson._data.columns import is_pandas
from raphson._data.messages import listing
from raphson._extras import require


class Frame:
    """A table whose columns are looked up by their names as text, and come back unconverted."""

    __slots__ = ("_fetch", "_keys", "name", "names", "native")

    def __init__(self, name: str, native: Any, keys: Iterable[Any], fetch: Callable[[Any], Any]) -> None:
        keys = list(keys)
        self.name = name
        self.native = native
        self.names = tuple(map(str, keys))
        self._keys = dict(zip(self.names, keys, strict=True))
        self._fetch = fetch

    def __contains__(self, name: object) -> bool:
        return name in self._keys

    def __getitem__(self, name: str) -> Any:
        self.require([name])
        return self._fetch(self._keys[name])

    def height(self) -> int:
        """The number of rows."""
        if isinstance(self.native, Mapping):
            return max((len(v) for v in self.native.values() if not is_scalar(v)), default=1)
        return len(self.native)

    def require(self, names: Iterable[str], advice: str = "") -> None:
        """Refuse names that are not those of exactly one column."""
        if absent := [name for name in names if name not in self._keys]:
            known = f"its columns are {listing(self.names, 12)}" if self.names else "it has none at all"
            raise ValueError(f"{self.name} has no column {listing(absent)}; {known}{advice}")
        if len(self._keys) < len(self.names):
            for name in names:
                if self.names.count(name) > 1:
                    raise ValueError(f"{self.name} has more than one column named {name!r}")


def is_scalar(value: Any) -> bool:
    """Whether `value` is one number or label, as opposed to a column of them."""
    return isinstance(value, str | bytes) or not hasattr(value, "__len__") or getattr(value, "ndim", 1) == 0


def to_frame(table: Any, name: str) -> Frame | None:
    """A data frame, a mapping of columns or a structured array as a `Frame`; None for anything else."""
    if isinstance(table, np.ndarray):
        fields = table.dtype.names
        return Frame(name, table, fields, table.__getitem__) if fields else None
    if is_pandas(table, "DataFrame"):
        return Frame(name, table, table.columns.tolist(), table.__getitem__)
    if isinstance(table, Mapping):
        return Frame(name, table, table, table.__getitem__)
    if not hasattr(type(table), "columns"):
        return None
    if hasattr(type(table), "__dask_graph__"):
        raise TypeError(
            f"{name} is a Dask {type(table).__name__}. Call .compute() on it first. Only cox, aft and glm "
            "take a Dask frame, as data=; to predict for one, use its map_partitions"
        )
    if isinstance(table, getattr(sys.modules.get("pyarrow"), "RecordBatch", ())):
        table = sys.modules["pyarrow"].table(table)
    frame = require("narwhals", "frames").from_native(table)
    if not hasattr(frame, "get_column"):
        raise TypeError(f"{name} is a lazy frame; collect it first")
    return Frame(name, frame.to_native(), frame.columns, frame.get_column)


def to_new_frame(rows: Any, name: str) -> Frame | None:
    """As `to_frame`, and also a list of records, or one row as a record or a named tuple."""
    if isinstance(rows, np.void) and rows.dtype.names:
        rows = np.atleast_1d(rows)
    elif isinstance(rows, tuple) and hasattr(rows, "_asdict"):
        rows = rows._asdict()
    elif isinstance(rows, list) and rows and all(isinstance(row, Mapping) for row in rows):
        rows = {key: [row.get(key) for row in rows] for key in rows[0]}
    return to_frame(rows, name)
