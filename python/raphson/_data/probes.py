"""Made-up rows on which an expression is tried at the fit, to tell later whether it still means the same."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from raphson._data.columns import Column, with_gaps
from raphson._data.dtypes import is_whole
from raphson._data.expression import Expression, reads_as_floats
from raphson._data.groups import Groups, object_array
from raphson._state import array, each, expect
from raphson._stored import StaleError

# A column as plain data: an array, or the codes and levels of labels and whether they are a categorical.
Plain: TypeAlias = NDArray[Any] | tuple[NDArray[np.int32], list[Any], bool]

_ROWS = 64
_SAMPLE = 4096


class Probe(NamedTuple):
    """An expression's columns on the made-up rows, and what it gave. None of the rows is one of the fit's."""

    inputs: dict[str, Plain]
    outputs: list[Plain]

    @classmethod
    def of(cls, expression: Expression, columns: Mapping[str, Column]) -> "Probe | None":
        """A probe over the range of the fit's columns; None if the expression takes no such rows.

        It ends with a row for each column that may be missing, in which that column is.
        """
        spreads = {name: _spread(columns[name]) for name in expression.columns}
        if not all(map(len, spreads.values())):
            return None
        optional = [name for name in spreads if name not in expression.required]
        for mixed in True, False:  # a function of several columns may refuse odd pairs of their values
            inputs = {}
            for j, (name, spread) in enumerate(spreads.items()):
                gap = np.array([False] * _ROWS + [name == other for other in optional])
                steps = np.arange(np.count_nonzero(~gap)) * (1 + 22 * j * mixed)
                inputs[name] = _to_plain(with_gaps(spread[steps % _ROWS], gap))
            try:
                return cls(inputs, _run(expression, inputs, np.arange(_ROWS + len(optional))))
            except ValueError:
                continue
        return None

    def fills_row_by_row(self, expression: Expression) -> bool:
        """Whether what stands in for a missing value is the same without the other rows."""
        return all(self._agrees(expression, np.array([row])) for row in range(_ROWS, self._height()))

    def check(self, expression: Expression) -> None:
        """Refuse an expression that no longer gives what it gave at the fit."""
        rows = np.arange(self._height())
        try:
            if self._matches(_run(expression, self.inputs, rows), rows):
                return
            failure = ""
        except ValueError as error:
            failure = f" (it now fails: {error})"
        raise StaleError(
            f"{expression.text} in the formula no longer gives the values that it gave at the fit{failure}. "
            "A function that it calls has changed: restore that function or the version of its package, or "
            "fit again"
        )

    def _height(self) -> int:
        return len(_to_column(self.outputs[0]))

    def _agrees(self, expression: Expression, rows: NDArray[np.intp]) -> bool:
        try:
            return self._matches(_run(expression, self.inputs, rows), rows)
        except ValueError:
            return False

    def _matches(self, found: list[Plain], rows: NDArray[np.intp]) -> bool:
        return len(found) == len(self.outputs) and all(
            _is_same(_to_column(part), _to_column(wanted), rows)
            for part, wanted in zip(found, self.outputs, strict=True)
        )

    @classmethod
    def from_state(cls, state: Mapping[str, Any], expression: Expression) -> "Probe":
        """The inverse of `_asdict`."""
        expect(state, inputs=lambda inputs: inputs.keys() == set(expression.columns), outputs=each(_is_plain))
        expect(state["inputs"], **dict.fromkeys(expression.columns, _is_plain))
        parts = [state["outputs"][0], *state["outputs"], *state["inputs"].values()]
        if len({len(_to_column(part)) for part in parts}) > 1:
            raise ValueError("the columns of a probe differ in length")
        return cls(**state)


def _is_plain(part: Any) -> bool:
    if isinstance(part, tuple):
        codes, levels, _ = part
        expect({"codes": codes}, codes=array(None, dtype=np.int32, within=(-1, len(levels) - 1)))
        return True
    return isinstance(part, np.ndarray) and part.ndim == 1 and part.dtype.kind in "biufmM"


def _spread(column: Column) -> Column:
    """Values across the column's range, or none. One that only one row has would name it, and is moved."""
    if isinstance(column, Groups):
        shared = np.flatnonzero(np.bincount(column.codes + 1)[1:] > 1)
        return column.recoded(_evenly(shared), column.labels).compact()
    column = column[:: len(column) // _SAMPLE + 1].astype(
        np.float64 if reads_as_floats(column) else column.dtype
    )
    distinct, counts = np.unique(column[np.isfinite(column)], return_counts=True)
    if column.dtype.kind != "b" and len(distinct) > 1:
        neighbours = np.append(distinct[1:], distinct[-2:-1])
        low, high = np.minimum(distinct, neighbours), np.maximum(distinct, neighbours)
        whole = column.dtype.kind != "f" or is_whole(distinct)
        between = low + ((high - low) // 2 if whole else (high - low) / 2)
        distinct = np.where(counts > 1, distinct, between)
    return _evenly(distinct)


def _evenly(values: NDArray[Any]) -> NDArray[Any]:
    return values[np.arange(_ROWS) * (len(values) - 1) // (_ROWS - 1)] if len(values) else values


def _run(expression: Expression, inputs: Mapping[str, Plain], rows: NDArray[np.intp]) -> list[Plain]:
    columns = {name: _to_column(part)[rows] for name, part in inputs.items()}
    return list(map(_to_plain, expression.evaluate(columns, len(rows)).values()))


def _to_plain(column: Column) -> Plain:
    if isinstance(column, Groups):
        return column.codes, list(column.levels), column.declared
    return np.array(column, dtype=np.float64 if reads_as_floats(column) else None)


def _to_column(part: Plain) -> Column:
    return Groups(part[0], object_array(part[1]), part[2]) if isinstance(part, tuple) else part


def _is_same(found: Column, wanted: Column, rows: NDArray[np.intp]) -> bool:
    if isinstance(found, Groups) or isinstance(wanted, Groups):
        return _labels(found) == _labels(wanted[rows])
    if not {found.dtype.kind, wanted.dtype.kind} <= set("biuf"):
        return np.array_equal(found, wanted[rows], equal_nan=True)
    found, wanted = found.astype(np.float64), wanted.astype(np.float64)
    finite = wanted[np.isfinite(wanted)]
    rounding = 1e-9 * np.abs(finite).max(initial=0)
    return np.allclose(found, wanted[rows], rtol=1e-6, atol=rounding, equal_nan=True)


def _labels(column: Column) -> list[Any]:
    if isinstance(column, Groups):
        return [None if code < 0 else column.levels[code] for code in column.codes.tolist()]
    return [None if value != value else value for value in column.tolist()]
