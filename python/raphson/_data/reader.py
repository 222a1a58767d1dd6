"""The per-row arguments of a regression, read in steps between which its outcome can be checked."""

from collections.abc import Collection, Mapping, Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core.arrays import extent
from raphson._data.arguments import Arguments
from raphson._data.columns import Column
from raphson._data.covariates import read_covariates
from raphson._data.design import Design
from raphson._data.dtypes import CORE_DTYPES, is_whole
from raphson._data.grouping import Grouping
from raphson._data.groups import Groups, cross
from raphson._data.messages import Mask, Positions, describe_cells, listing
from raphson._data.numeric import Floats, find_missing, is_finite, to_floats
from raphson._data.raw import RawColumns
from raphson._threads import thread_count


class NoRowsError(ValueError):
    """No row is left to fit. So many were complete, but `empty` of time at risk."""

    def __init__(self, message: str, empty: int = 0) -> None:
        super().__init__(message)
        self.empty = empty


class RowReader:
    """Find the columns, then `select` the rows, then build `Rows` from `fields` and the outcome.

    `numbers` has the outcome's arguments, of which the first is required, and then "weights" and "offset".
    `labels` has the strata and the cluster, under the caller's names. One value may serve all rows for those
    in `broadcast`.

    Attributes
    ----------
    words : dict
        What errors call each of `numbers` that was given, which is also its key in `columns`.
    kept : ndarray or None
        The caller's positions of the selected rows, unless that is all of them.
    """

    def __init__(
        self,
        X: Any,
        numbers: Mapping[str, Any],
        labels: Sequence[tuple[str, Any]],
        arguments: Arguments,
        threads: int | None,
        broadcast: Collection[str] = ("weights", "offset"),
    ) -> None:
        self.words: dict[str, str] = {}
        self.columns: dict[str, Column] = {}
        first = next(iter(numbers))
        for name, value in numbers.items():
            if value is not None or name == first:
                self.words[name], column = arguments.column(name, value, broadcast=name in broadcast)
                self.columns[self.words[name]] = column
        self._given = self._complete = len(self.columns[self.words[first]])
        if self._given == 0:
            raise NoRowsError(f"there are no rows to fit: {first} is empty")
        (self._strata, self._strata_names), (self._cluster, _) = (
            ({}, ()) if value is None else arguments.labels(name, value) for name, value in labels
        )
        self.columns |= self._strata | self._cluster
        self.covariates = read_covariates(X, arguments, threads)
        self._offset, self._index = numbers["offset"], arguments.index
        self.kept: Positions | None = None

    def select(self, drop: bool, empty: Mask | None = None, optional: str | None = None) -> None:
        """Keep the complete rows, other than the `empty` ones. The argument `optional` may have gaps."""
        exempt = self.words.get(optional) if optional else None
        required = {words: column for words, column in self.columns.items() if words != exempt}
        if (kept := complete_rows(self.covariates.missing() | find_missing(required), drop)) is not None:
            self._complete = len(kept)
        if empty is not None:
            kept = np.flatnonzero(~empty) if kept is None else kept[~empty[kept]]
            if not len(kept):
                raise NoRowsError("there are no rows to fit: none has any time at risk", self._complete)
        if kept is not None:
            self.kept, self.columns = kept, {words: column[kept] for words, column in self.columns.items()}

    def floats(self, name: str, *, unbounded: bool = False) -> Floats | None:
        """A private copy of one of the `numbers`, if it was given."""
        if (words := self.words.get(name)) is None:
            return None
        return to_floats(self.columns[words], words, self.kept, unbounded=unbounded)

    def weights(self) -> Floats | None:
        """The same for the weights, which must not be negative."""
        weights = self.floats("weights")
        if weights is not None and extent(weights, 1)[0] < 0:
            raise ValueError(
                describe_cells({self.words["weights"]: weights < 0}, "negative value", self.kept)
            )
        return weights

    def fields(self, weights: Floats | None) -> dict[str, Any]:
        """Those of `Rows`."""
        n, offsets = self._given if self.kept is None else len(self.kept), self.floats("offset")
        x, design = self.covariates.encode(self.kept, weights)
        strata, named = self._groups(self._strata), self._offset if isinstance(self._offset, str) else None
        labels = None if strata is None else strata.labels
        return {
            "x": x,
            "design": design,
            "weights": weights,
            "offset": offsets,
            "integer_weights": weights is None or is_whole(weights),
            "strata": strata,
            "cluster": self._groups(self._cluster),
            "grouping": Grouping(labels, self._strata_names, offsets is not None, named),
            "kept": self.kept,
            "n_dropped": self._given - n,
            "n_empty": self._complete - n,
            "index": self._index,
            "raw": RawColumns.of(self.covariates.sources()[1], self.kept, design)
            if design.encoding
            else None,
        }

    def _groups(self, parts: Collection[str]) -> Groups | None:
        return cross([self.columns[words] for words in parts]) if parts else None


def clean_matrix(X: Any, n: int, threads: int | None) -> NDArray[Any] | None:
    """X as the core reads it, if it is absent or a plain array of `n` finite rows. Otherwise None."""
    if X is None:
        return np.empty((n, 0))
    if type(X) is not np.ndarray or not (0 < X.ndim < 3 and len(X) == n and X.dtype in CORE_DTYPES):
        return None
    return (X if X.ndim == 2 else X[:, None]) if is_finite(X, thread_count(threads, X.size)) else None


def complete_rows(masks: Mapping[str, Mask], drop: bool) -> Positions | None:
    """The rows without missing values, or None if that is all of them. `masks` mark the missing ones."""
    if not masks:
        return None
    kept = np.flatnonzero(~reduce(np.logical_or, masks.values()))
    if drop and len(kept):
        return kept
    remedy = 'Fill in each NaN or gap, or pass missing="drop" to leave those rows out'
    advice = "No row is complete" if drop else remedy
    raise (NoRowsError if drop else ValueError)(f"{describe_cells(masks, 'missing value')}. {advice}")


def check_not_outcome(design: Design, outcome: Collection[str]) -> None:
    """Refuse a design that reads any of the `outcome`'s columns."""
    if used := [name for name in design.variables if name in outcome]:
        raise ValueError(f"X uses {listing(used)}, which is the outcome itself. Leave it out of X")
