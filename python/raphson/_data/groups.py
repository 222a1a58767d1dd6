"""Labels as integer codes: strata, clusters and categorical covariates."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core.arrays import whole_number_groups
from raphson._core.steps import covering_sums
from raphson._data.dtypes import CORE_DTYPES
from raphson._data.messages import Mask, Positions, describe_rows, listing
from raphson._data.plain import Label, plain_label
from raphson._state import array, each, expect

Codes = NDArray[np.int32]
# Labels in order, or their `positions`.
Levels = Sequence[Any] | dict[Any, int]


class Groups:
    """Each row's label, as a position in `levels`.

    Attributes
    ----------
    codes : ndarray of int32
        From 0 to ``count - 1``. While input is being read, -1 marks a missing label.
    labels : ndarray
        The levels as they were found: sorted, or in a categorical's own order.
    declared : bool
        Whether the caller's column had a categorical type, as opposed to plain text.
    listed : bool
        Whether that type lists its levels, as pandas' categoricals and Polars' enums do.
    """

    __slots__ = ("_levels", "codes", "declared", "labels", "listed")

    def __init__(
        self, codes: NDArray[Any], labels: NDArray[Any], declared: bool = False, listed: bool = False
    ) -> None:
        self.codes: Codes = codes.astype(np.int32, copy=False)
        self.labels = labels
        self.declared = declared
        self.listed = listed
        self._levels: tuple[Any, ...] | None = None

    @property
    def count(self) -> int:
        """The number of levels."""
        return len(self.labels)

    @property
    def levels(self) -> tuple[Any, ...]:
        """The label of each code, as plain data: a tuple where several columns were crossed."""
        if self._levels is None:
            self._levels = plain_levels(self.labels)
        return self._levels

    def text(self) -> Sequence[str]:
        """The levels that are text."""
        if self.labels.dtype.kind != "O":
            return ()
        labels = self.labels.tolist()
        return labels if set(map(type, labels)) == {str} else [v for v in self.levels if isinstance(v, str)]

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Positions | Mask) -> "Groups":
        return self.recoded(self.codes[rows], self.labels)

    def to_state(self) -> dict[str, Any]:
        """The labels as plain data."""
        return {"codes": self.codes, "levels": list(self.levels)}

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "Groups":
        """The inverse of `to_state`."""
        expect(state, levels=each(Label))
        expect(state, codes=array(None, dtype=np.int32, within=(0, len(state["levels"]) - 1)))
        return cls(state["codes"], object_array(state["levels"]))

    def recoded(self, codes: NDArray[Any], labels: NDArray[Any]) -> "Groups":
        """Other rows of a column of the same type."""
        return Groups(codes, labels, self.declared, self.listed)

    def compact(self) -> "Groups":
        """A copy without the levels that no row has."""
        used = np.zeros(self.count + 1, dtype=bool)  # the last entry is for missing labels
        used[self.codes] = True
        if used[:-1].all():
            return self.recoded(self.codes.copy(), self.labels.copy())
        return self.keeping(used[:-1])

    def keeping(self, levels: Mask) -> "Groups":
        """A copy with only the marked levels, in which the rows of the others are missing."""
        rank = np.append(np.where(levels, np.cumsum(levels) - 1, -1), -1).astype(np.int32)
        return self.recoded(rank[self.codes], self.labels[levels])

    def codes_among(self, levels: Levels) -> Codes:
        """Each row's position in other `levels`, or -1 where its label is not one of them."""
        position = levels if isinstance(levels, dict) else positions(levels)
        return np.array([position.get(level, -1) for level in self.levels], dtype=np.int32)[self.codes]

    def match(self, levels: Levels, name: str, advice: str = "") -> Codes:
        """Each row's position in the `levels` of a fit, which must include its label."""
        codes = self.codes_among(levels)
        if np.count_nonzero(unseen := codes < 0):
            raise ValueError(
                f"{name} has {listing(self[unseen].compact().levels)} in {describe_rows(unseen)}, unseen in "
                f"the fit, whose levels are {listing(list(levels), 10)}{advice}"
            )
        return codes


def plain_levels(labels: NDArray[Any]) -> tuple[Any, ...]:
    """An array of labels as plain data."""
    if labels.dtype.kind == "M":
        labels = np.datetime_as_string(labels, unit="auto")
    if labels.dtype.kind not in "biufUO":
        return tuple(map(plain_label, labels))
    items = labels.tolist()
    kinds = set(map(type, items))
    if kinds == {tuple}:
        kinds = set(map(type, chain.from_iterable(items)))
    return tuple(items if kinds <= {bool, int, str} else map(plain_label, items))


def positions(levels: Sequence[Any]) -> dict[Any, int]:
    """The code of each label."""
    return dict(zip(levels, range(len(levels)), strict=True))


def object_array(items: Sequence[Any]) -> NDArray[np.object_]:
    """A 1-D array of the items, even if they are tuples."""
    return np.fromiter(items, dtype=object, count=len(items))


def sorted_groups(codes: NDArray[Any], labels: Sequence[Any]) -> Groups:
    """Groups from codes into distinct `labels` in any order, so that the order of rows does not matter."""
    try:
        order = sorted(range(len(labels)), key=labels.__getitem__)
    except TypeError:  # labels of mixed types
        order = sorted(range(len(labels)), key=lambda code: repr(labels[code]))
    rank = np.full(len(labels) + 1, -1, dtype=np.int32)
    rank[order] = np.arange(len(labels))
    return Groups(rank[codes], object_array(labels)[order])


def to_groups(column: NDArray[Any] | Groups) -> Groups:
    """A private copy of a column without missing values as groups, every level of which is used."""
    if isinstance(column, Groups):
        return column.compact()
    if (kind := column.dtype.kind) in "biuf":
        found = whole_number_groups(column if column.dtype in CORE_DTYPES else column.astype(np.float64))
        if found is not None:
            return Groups(found[0], found[1].astype(bool) if kind == "b" else found[1])
    labels, codes = np.unique(column, return_inverse=True)
    return Groups(codes, labels)


def cross(columns: Sequence[NDArray[Any] | Groups]) -> Groups:
    """One group for each combination of the columns' labels that occurs."""
    first, *others = parts = [to_groups(column) for column in columns]
    if not others:
        return first
    crossed = first
    for part in others:
        crossed = to_groups(crossed.codes.astype(np.int64) * part.count + part.codes)
    member = np.empty(crossed.count, dtype=np.intp)
    member[crossed.codes] = np.arange(len(crossed))
    found = (part.labels[part.codes[member]] for part in parts)
    labels = zip(*(own if own.dtype.kind in "mM" else own.tolist() for own in found), strict=True)
    return Groups(crossed.codes, object_array(list(labels)))


def group_sums(groups: NDArray[Any], values: NDArray[np.float64], count: int) -> NDArray[np.float64]:
    """The sums of the values, or of the rows, in each of `count` groups."""
    codes = groups.astype(np.intp, copy=False)
    return covering_sums(codes, codes + 1, np.ascontiguousarray(values), count)
