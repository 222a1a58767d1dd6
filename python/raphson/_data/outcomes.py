"""Arguments that have a column for each of several outcomes."""

from collections.abc import Mapping
from typing import Any

from raphson._data.arguments import Arguments
from raphson._data.messages import counted
from raphson._data.wide import Wide, is_names, is_wide


def read_outcomes(given: Mapping[str, Any], arguments: Arguments) -> dict[Any, tuple[Any, ...]]:
    """Each outcome's arguments, under its name or position; or under None, if there is just one."""
    wide = {
        name: Wide(name, value, arguments)
        for name, value in given.items()
        if _has_columns(name, value, arguments)
    }
    first = next(iter(given))
    if first not in wide:
        arguments.column(first, given[first])
    if not wide:
        return {None: tuple(given.values())}
    (leader, columns), *others = wide.items()
    for name, other in others:
        check_same_outcomes(leader, columns, name, other)
    labels = columns.names or range(len(columns))
    if not labels or len(set(labels)) < len(labels):
        raise ValueError(f"{leader} must have a column for each outcome, and no name twice")

    def one(name: str, k: int) -> Any:
        if name not in wide:
            return given[name]
        return given[name][k] if is_names(given[name]) else wide[name].raw(k)

    return {label: tuple(one(name, k) for name in given) for k, label in enumerate(labels)}


def check_same_outcomes(first: str, columns: Wide, name: str, other: Wide) -> None:
    """Refuse two arguments whose columns cannot be paired by position."""
    if len(other) != len(columns):
        raise ValueError(f"{name} has {counted(len(other), 'column')}, but {first} has {len(columns)}")
    if other.names != columns.names and set(other.names or ()) == set(columns.names or ()):
        raise ValueError(
            f"{first} and {name} have the same columns in different orders; put them in one order"
        )


def _has_columns(name: str, value: Any, arguments: Arguments) -> bool:
    """Text that is not all names of columns is the column itself, and so is a table of one column."""
    if isinstance(value, str):
        return False
    if is_names(value):
        return arguments.data is not None and any(text in arguments.data for text in value)
    return is_wide(value) and len(Wide(name, value, Arguments())) != 1
