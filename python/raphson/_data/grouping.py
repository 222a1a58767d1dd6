"""What a fit remembers of its strata and offset, to find those of new rows."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._data.arguments import Arguments
from raphson._data.columns import is_pandas
from raphson._data.frames import Frame, is_scalar, to_frame, to_new_frame
from raphson._data.groups import Codes, cross, object_array, plain_levels, positions
from raphson._data.messages import listing
from raphson._data.numeric import Floats, require_present, to_floats
from raphson._data.plain import Label
from raphson._state import each, expect, optional

# Text and the values of these types equal their own plain labels.
_PLAIN = frozenset([type(None), bool, int, float, np.bool_, np.int32, np.int64, np.float64])
_FEW = 100  # more labels than this are coded sooner as a whole


class Grouping:
    """The levels of a fit's strata, and the columns, if any, that gave its strata and its offset.

    Its methods take the new rows `X` as `Design.matrix` does, and their number `n`. If `n` is None, as for a
    model without covariates, there are as many rows as the other arguments give.
    """

    def __init__(
        self,
        labels: NDArray[Any] | None = None,
        strata_columns: Sequence[str] = (),
        has_offset: bool = False,
        offset_column: str | None = None,
    ) -> None:
        self._labels = labels
        self.strata_columns = tuple(strata_columns)
        self.has_offset = has_offset
        self.offset_column = offset_column

    @cached_property
    def levels(self) -> tuple[Any, ...] | None:
        """The label of each stratum, or None if the fit has no strata."""
        return None if self._labels is None else plain_levels(self._labels)

    @cached_property
    def _positions(self) -> dict[Any, int]:
        return positions(self.levels or (None,))

    @property
    def count(self) -> int:
        """The number of strata, which is one without them."""
        return 1 if self._labels is None else len(self._labels)

    @property
    def is_empty(self) -> bool:
        """Whether new rows need neither strata nor an offset."""
        return self._labels is None and not self.has_offset

    def read(
        self, X: Any, n: int | None, *, strata: Any = None, offset: Any = None
    ) -> tuple[Codes | None, Floats | None]:
        """The results of `codes` and `offsets`, of one length."""
        if strata is offset is None and self.is_empty:
            return None, None
        if n is None and strata is not None and offset is not None and not is_scalar(offset):
            n = len(offset)
        codes = self.codes(X, n, strata)
        return codes, self.offsets(X, n if codes is None else len(codes), offset)

    def look_up(self, strata: Any) -> int | list[int]:
        """The code of one plain label, or of each in a short array, and -1 for anything else.

        None is the label of all rows in a fit without strata.
        """
        if type(strata) in _PLAIN or isinstance(strata, str):
            return self._positions.get(strata, -1)
        if (
            type(strata) is np.ndarray
            and strata.ndim == 1
            and len(strata) <= _FEW
            and strata.dtype.kind in "biufU"
        ):
            return [self._positions.get(label, -1) for label in strata.tolist()]
        return -1

    def refuse_weightless(self, strata: Codes) -> None:
        """Refuse curves for these strata, if there are any: their rows all had weight zero."""
        if self.levels is not None and len(strata):
            labels = listing([self.levels[code] for code in strata])
            raise ValueError(f"the fit has no curve for the strata {labels}, whose rows all had weight zero")

    def codes(self, X: Any, n: int | None, strata: Any = None) -> Codes | None:
        """Each new row's stratum, from `strata` or else from the columns of `X`; None without strata.

        `strata` is a label for each row, one label for all, or the names of columns of `X`.
        """
        levels = self.levels
        if levels is None:
            if strata is not None:
                raise ValueError("strata were given, but the fit has none")
            return None
        found = self.look_up(strata)
        if found >= 0 if isinstance(found, int) else len(found) == n and -1 not in found:
            return np.full(1 if n is None else n, found, np.int32)
        arguments = _arguments(X, n)
        if strata is None:
            if not _has(arguments.data, self.strata_columns):
                source = (
                    f", or give X the column {listing(self.strata_columns)}" if self.strata_columns else ""
                )
                raise ValueError(
                    f"the fit has strata ({listing(levels)}), so pass strata= for the new rows{source}"
                )
            strata = _select(arguments.data, self.strata_columns)
        elif isinstance(strata, tuple) and isinstance(levels[0], tuple) and all(map(is_scalar, strata)):
            strata = dict(enumerate(strata))
        elif isinstance(strata, str) and not _has(arguments.data, [strata]):
            strata = np.array(strata)
        elif isinstance(strata, list | tuple) and not _has(arguments.data, strata):
            arguments.data = None  # labels, however many there are
        elif _has(frame := to_frame(strata, "strata"), self.strata_columns):
            strata = _select(frame, self.strata_columns)
        columns, _ = arguments.labels("strata", strata, broadcast=True)
        require_present(columns)
        return cross(list(columns.values())).match(self._positions, "strata")

    def offsets(self, X: Any, n: int | None, offset: Any = None) -> Floats | None:
        """Each new row's offset, from `offset` or else from the column of `X`; None without an offset."""
        if offset is None and not self.has_offset:
            return None
        arguments = _arguments(X, n)
        if offset is None:
            offset = self.offset_column
            if not _has(arguments.data, [offset]):
                source = "" if offset is None else f", or give X the column {offset!r}"
                raise ValueError(
                    f"the fit has an offset, so pass offset= for the new rows (0 for none){source}"
                )
        name, column = arguments.column("offset", offset, broadcast=True)
        require_present({name: column})
        return to_floats(column, name)

    def to_state(self) -> dict[str, Any]:
        """The record as plain data."""
        levels = self.levels
        return {
            "levels": None if levels is None else list(levels),
            "strata_columns": list(self.strata_columns),
            "has_offset": self.has_offset,
            "offset_column": self.offset_column,
        }

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "Grouping":
        """The inverse of `to_state`."""
        expect(state, levels=optional(each(Label)), strata_columns=each(str), has_offset=bool)
        expect(state, levels=optional(len), offset_column=optional(str))
        labels = None if state["levels"] is None else object_array(state["levels"])
        return cls(labels, state["strata_columns"], state["has_offset"], state["offset_column"])


def _arguments(X: Any, n: int | None) -> Arguments:
    is_row = is_pandas(X, "Series") and n == 1
    arguments = Arguments(to_new_frame(X.to_dict() if is_row else X, "X"))
    if n is not None:
        arguments.align("X", n, None if is_row else X)
    return arguments


def _has(frame: Frame | None, names: Sequence[Any]) -> bool:
    return (
        frame is not None
        and len(names) > 0
        and all(isinstance(name, str) and name in frame for name in names)
    )


def _select(frame: Any, names: Sequence[str]) -> dict[str, Any]:
    return {name: frame[name] for name in names}
