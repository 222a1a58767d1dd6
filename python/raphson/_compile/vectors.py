"""Stand-ins for a model's vector parameters, and for the columns of a matrix that it multiplies by one."""

import operator
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin


class TracedVector(NDArrayOperatorsMixin):
    """Traced entries, whose number is known. As `columns` of the data, they serve only in a product."""

    ndim = 1

    def __init__(self, entries: Sequence[Any], columns: bool = False) -> None:
        self._entries, self._columns = list(entries), columns
        self.size, self.shape = len(entries), (len(entries),)

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[Any]:
        self._check_is_vector()
        return iter(self._entries)

    def __getitem__(self, key: Any) -> Any:
        self._check_is_vector()
        chosen = np.arange(self.size)[key]
        return TracedVector([self._entries[j] for j in chosen]) if chosen.ndim else self._entries[chosen]

    def sum(self) -> Any:
        return reduce(operator.add, self)

    def dot(self, other: Any) -> Any:
        return _product(self, other)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if ufunc is np.matmul:
            return _product(*inputs)
        if method != "__call__" or options:
            raise TypeError(
                f"cannot compile {ufunc.__name__} in place or across a vector: loop over its entries"
            )
        return TracedVector([ufunc(*each) for each in zip(*map(self._spread, inputs), strict=True)])

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        known: Any = {np.dot: _product, np.sum: TracedVector.sum}.get(function)
        if known is None or options:
            raise TypeError(f"cannot compile np.{function.__name__} of a vector: loop over its entries")
        return known(*args)

    def _spread(self, value: Any) -> Any:
        if _is_rows(value):
            raise TypeError(
                "cannot compile a vector times a column: write X @ b, or use b[0], b[1] and so on"
            )
        if type(value) in (TracedVector, list, tuple) or (type(value) is np.ndarray and value.ndim == 1):
            return value
        return [value] * self.size

    def _check_is_vector(self) -> None:
        if self._columns:
            raise TypeError(
                "cannot compile several columns at once, except in a product with a vector, X @ b"
            )


def _is_rows(value: Any) -> bool:
    return hasattr(type(value), "as_columns")


def _product(left: Any, right: Any) -> Any:
    if _is_rows(right) or getattr(right, "_columns", False):
        raise TypeError("cannot compile b @ X, which sums over the rows: write X @ b")
    right = list(right)  # a parameter of unknown length shows here that it is a vector
    if _is_rows(left):
        left = left.as_columns(len(right))
    if len(left) != len(right):
        raise ValueError(f"a product needs equal lengths, but has {len(left)} and {len(right)}")
    terms = (a * b for a, b in zip(getattr(left, "_entries", left), right, strict=True))
    return reduce(operator.add, terms)
