"""Predictors that come as a table. A pickle keeps only the columns that the model reads, as plain arrays."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

import numpy as np

from raphson._state import among, expect, optional

# How each kind of table is made of its columns and its index.
_TABLES: dict[str, Callable[[dict[Any, Any], Any], Any]] = {
    "dict": lambda columns, _: columns,
    "rows": lambda columns, _: np.array(list(columns.values())),
    "columns": lambda columns, _: np.column_stack(list(columns.values())),
    "tuple": lambda columns, _: tuple(columns.values()),
    "pandas": lambda columns, index: import_module("pandas").DataFrame(columns, index),
    "series": lambda columns, index: import_module("pandas").Series(
        *columns.values(), index, name=next(iter(columns))
    ),
    "polars": lambda columns, _: import_module("polars").DataFrame(columns),
    "pyarrow": lambda columns, _: import_module("pyarrow").table(columns),
}


def take_apart(x: Any, size: int) -> tuple[str | None, dict[Any, Any]]:
    """The kind of table that `x` is, if any, and its columns. There are `size` points."""
    package = type(x).__module__.partition(".")[0]
    if isinstance(x, Mapping):
        return "dict", dict(x)
    if isinstance(x, tuple):
        return "tuple", dict(enumerate(x))
    if isinstance(x, np.ndarray) and x.ndim > 1 and x.size > size:
        if x[0].size == size:
            return "rows", dict(enumerate(x))
        return ("columns", dict(enumerate(x.T))) if x.shape[:-1] == (size,) else (None, {})
    if hasattr(x, "iloc"):
        return ("series", {x.name: x}) if x.ndim == 1 else ("pandas", {name: x[name] for name in x})
    if package in _TABLES and hasattr(x, "columns"):
        return package, {name: x[name] for name in getattr(x, "column_names", x.columns)}
    return None, {}


def store_predictors(x: Any, size: int, serves: Callable[[Any], bool] | None) -> dict[str, Any]:
    """`serves(other)` says whether the model gives the same curve on `other`, if the model is at hand."""
    kind, given = take_apart(x, size)
    if kind is None:
        return {"x": x, "table": None, "index": None}

    def passes(columns: dict[Any, Any], index: Any) -> bool:
        try:
            other = _TABLES[kind](columns, index)
            return serves(other) if serves else not hasattr(x, "equals") or bool(x.equals(other))
        except Exception:  # the model needs what was taken away
            return False

    def blank(names: list[Any]) -> None:
        """Blanks as many as it can. NaN shows in a curve even through a coefficient of zero."""
        blanks = {name: np.full(np.shape(given[name]), np.nan) for name in names}
        if passes(columns | blanks, index):
            columns.update(blanks)
            unread.extend(names)
        elif len(names) > 1:
            blank(names[: len(names) // 2])
            blank(names[len(names) // 2 :])

    index = np.asarray(x.index) if hasattr(x, "iloc") else None
    columns = {name: np.asarray(part) if hasattr(part, "__array__") else part for name, part in given.items()}
    if not passes(columns, index):  # it needs a column's own type, such as categories
        columns, index = given, getattr(x, "index", None) if index is not None else None
        if not passes(columns, index):
            return {"x": x, "table": None, "index": None}
    unread: list[Any] = []
    if serves:
        blank(list(columns))
    if serves and passes(read := {name: part for name, part in columns.items() if name not in unread}, index):
        columns = read
    return {"x": columns, "table": kind, "index": None if passes(columns, None) else index}


def restore_predictors(state: Mapping[str, Any]) -> Any:
    expect(state, table=optional(among(_TABLES)), index=object)
    return state["x"] if state["table"] is None else _TABLES[state["table"]](dict(state["x"]), state["index"])
