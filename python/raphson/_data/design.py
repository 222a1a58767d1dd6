"""What a fit remembers of its covariates: their names, and how to build the same columns for new rows."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._data.arguments import Arguments
from raphson._data.columns import column_name, is_pandas, to_array, to_column
from raphson._data.defaults import REMEDY, Defaults, fill_column, repeat_default
from raphson._data.dtypes import CORE_DTYPES
from raphson._data.encoding import Encoding
from raphson._data.frames import Frame, is_scalar, to_frame, to_new_frame
from raphson._data.groups import Groups
from raphson._data.messages import Mask, Positions, counted, describe_cells, listing
from raphson._data.numeric import require_present, to_matrix, to_numbers
from raphson._data.plain import plain_copy
from raphson._data.sparse import Matrix, SparseMatrix, all_finite, from_scipy, is_scipy_sparse
from raphson._state import each, expect
from raphson._threads import thread_count

INTERCEPT = "Intercept"  # the name of a model's own first coefficient, if it has one
_MISSING = f". A prediction cannot rest on a NaN or a gap. {REMEDY}"


class Design:
    """The columns of a model's matrix. It holds no per-row data, and never changes.

    Attributes
    ----------
    names : tuple of str
        The name of each column: x0, x1, ... for an array.
    by_name : bool
        Whether the fit's columns had names of their own.
    defaults : dict
        What stands in for some of the `variables` where new rows lack them.
    """

    __slots__ = ("_encoding", "by_name", "defaults", "names")

    def __init__(self, names: Sequence[str], *, by_name: bool, encoding: Encoding | None = None) -> None:
        self.names = tuple(names)
        self.by_name = by_name
        self._encoding = encoding
        self.defaults: Defaults = {}

    def with_defaults(self, defaults: Defaults) -> "Design":
        """A copy with these, of which it ignores those of other variables."""
        if (encoding := self._encoding) is not None:
            encoding = Encoding(
                [factor.with_defaults(defaults) for factor in encoding.factors], encoding.terms
            )
        design = Design(self.names, by_name=self.by_name, encoding=encoding)
        design.defaults = {name: defaults[name] for name in self.variables if name in defaults}
        return design

    @property
    def terms(self) -> dict[str, tuple[int, ...]]:
        """The positions of each term's columns."""
        widths = dict.fromkeys(self.names, 1) if self._encoding is None else self._encoding.widths()
        positions = iter(range(len(self.names)))
        return {name: tuple(islice(positions, width)) for name, width in widths.items() if width}

    def containing(self, term: str) -> tuple[str, ...]:
        """The term and those of higher order that contain it, in the order of `terms`.

        `a:b` contains `a`, and so do the same products written as `I(a * b)` and `I(a**2)`.
        """
        if self._encoding is None:
            return (term,)
        powers = self._encoding.powers()
        return tuple(name for name in self.terms if name == term or powers[term] < powers[name])

    @property
    def references(self) -> dict[str, Any]:
        """For each categorical whose columns compare its levels with one of them, that level."""
        return {} if self._encoding is None else self._encoding.references()

    def describe_references(self) -> str:
        """The `references` as a line of a summary, which is empty if there are none."""
        levels = [f"{name} = {level!r}" for name, level in self.references.items()]
        return f"Reference level{'s' * (len(levels) > 1)}: {', '.join(levels)}" if levels else ""

    @property
    def variables(self) -> tuple[str, ...]:
        """The columns that a frame of new rows must have."""
        if self._encoding is None:
            return self.names
        return tuple(dict.fromkeys(name for factor in self._encoding.factors for name in factor.variables))

    @property
    def encoded(self) -> tuple[str, ...]:
        """Those of the `variables` that are more than a column of the matrix."""
        if self._encoding is None:
            return ()
        terms = self._encoding.terms
        coded = (f for f in self._encoding.factors if f.levels or f.source != f.name or f.name not in terms)
        return tuple(dict.fromkeys(name for factor in coded for name in factor.variables))

    @property
    def encoding(self) -> Encoding | None:
        """How the variables become columns, or None if they are the columns."""
        return self._encoding

    @property
    def sources(self) -> list[set[str]]:
        """For each column, the variables that it is made from."""
        return [{name} for name in self.names] if self._encoding is None else self._encoding.sources()

    @property
    def interacting(self) -> set[str]:
        """The variables that share a column with another."""
        return set() if self._encoding is None else {v for own in self.sources if len(own) > 1 for v in own}

    def matrix(self, X: Any) -> NDArray[Any]:
        """`compact`, as a dense array."""
        return np.asarray(self.compact(X))

    def compact(self, X: Any) -> Matrix:
        """The 2-D matrix of new rows, in a dtype that the core reads. It may be the caller's own array.

        Frames are matched by name and arrays by position. One row may be a 1-D array, a Series or a dict.
        None is one row of a model without covariates.
        """
        if X is None:
            if self.names:
                raise TypeError(f"X is None, but the model needs values of {listing(self.variables)}")
            return np.empty((1, 0))
        x: Matrix
        X = from_scipy(X, "X") if is_scipy_sparse(X) else X
        is_plain = type(X) is np.ndarray and X.dtype in CORE_DTYPES and X.ndim == 2 and self._encoding is None
        if is_plain or isinstance(X, SparseMatrix):
            self._check_width((x := X).shape[1])
        else:
            frame = self._to_frame(X)
            x = self._from_array(X) if frame is None else self._from_frame(frame)
        if self.defaults and self._encoding is None and not all_finite(x, 1):
            row = [
                to_numbers(repeat_default(self.defaults.get(name, np.nan), 1), name) for name in self.names
            ]
            x = np.where(np.isnan(dense := np.asarray(x)), np.concatenate(row), dense)
        require_finite(x, self.names, thread_count(None, x.size))
        return x

    def _to_frame(self, X: Any) -> Frame | None:
        if is_pandas(X, "Series") and self._is_one_row(X.index):
            return to_frame(X.to_dict(), "X")
        name = column_name(X) if self.by_name and len(self.variables) == 1 else None
        return to_new_frame(X, "X") or (to_frame({name: X}, "X") if name else None)

    def _is_one_row(self, index: Any) -> bool:
        """Whether a Series with this index holds one row's values by name."""
        variables = self.variables
        if len(variables) == 1:
            return variables[0] in index
        return index.inferred_type == "string" or set(map(str, index)).issuperset(variables)

    def _from_frame(self, frame: Frame) -> Matrix:
        names = self.variables
        if not self.by_name and names and not any(name in frame for name in names):
            names = frame.names
            self._check_width(len(names))
        arguments, n = Arguments(), frame.height()
        arguments.align("X", n)
        columns = arguments.columns(frame, names, broadcast=True)
        if self._encoding is not None:
            required = [name for factor in self._encoding.factors for name in factor.required]
            columns |= {name: fill_column(columns[name], self.defaults.get(name)) for name in required}
            require_present({f"column {name!r}": columns[name] for name in required}, _MISSING)
            return self._encoding.matrix(columns, n)
        x = np.empty((n, len(names)), order="F")
        for j, (name, column) in enumerate(columns.items()):
            x[:, j] = to_numbers(column, f"column {name!r}")
        return x

    def _from_array(self, X: Any) -> Matrix:
        array = to_array([X] if is_scalar(X) else X, "X")
        if array.ndim == 1:
            is_column = len(self.names) == 1 or (len(self.variables) == 1 and array.dtype.kind in "OUS")
            array = array[:, None] if is_column else array[None, :]
        if self._encoding is not None and array.ndim == 2:
            variables, width = self.variables, array.shape[1]
            if width == len(variables) and any(isinstance(to_column(v, "X"), Groups) for v in array.T):
                table = dict(zip(variables, array.T, strict=True))
                return self._from_frame(Frame("X", table, table, table.__getitem__))
            # Numbers are the model's own columns only if they cannot be meant as the variables.
            if width == len(variables) or width != len(self.names):
                raise ValueError(
                    "the model encodes its columns, so X must be a data frame or a dict with "
                    f"{listing(variables, 12)}"
                )
        x = to_matrix(array, "X")
        self._check_width(x.shape[1])
        return x

    def _check_width(self, width: int) -> None:
        if width != len(self.names):
            names = f": {listing(self.names)}" if self.names and self.by_name else ""
            raise ValueError(f"X has {counted(width, 'column')}, but the model has {len(self.names)}{names}")

    def to_state(self) -> dict[str, Any]:
        """The design as plain data."""
        encoding = None if self._encoding is None else self._encoding.to_state()
        state = {"names": list(self.names), "by_name": self.by_name, "encoding": encoding}
        return state | {"defaults": plain_copy(self.defaults)} if self.defaults else state

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "Design":
        """The inverse of `to_state`."""
        expect(state, names=each(str), by_name=bool)
        encoding = None if state["encoding"] is None else Encoding.from_state(state["encoding"])
        if encoding is not None and len(encoding.names()) != len(state["names"]):
            raise ValueError("the encoding does not give the model's columns")
        design = cls(state["names"], by_name=state["by_name"], encoding=encoding)
        design.defaults = dict(state.get("defaults", {}))
        return design


@lru_cache(maxsize=32)
def array_design(p: int) -> Design:
    """The design of an array with `p` columns."""
    return Design([f"x{j}" for j in range(p)], by_name=False)


def marked_columns(x: Matrix, test: Callable[[NDArray[Any]], Mask], names: Sequence[str]) -> dict[str, Mask]:
    """The columns of X with cells that pass a `test`, under the words for them in errors, and those cells."""
    if isinstance(x, SparseMatrix):
        found = x.marked(test)
    else:
        marks = test(x)
        found = {j: marks[:, j] for j in np.flatnonzero(marks.any(axis=0)).tolist()}
    return {f"column {names[j]!r} of X": rows for j, rows in found.items()}


def require_finite(x: Matrix, names: Sequence[str], threads: int, kept: Positions | None = None) -> None:
    """Refuse a matrix with missing or infinite values."""
    if not all_finite(x, threads):
        infinite = marked_columns(x, np.isinf, names)
        marks = infinite or marked_columns(x, np.isnan, names)
        found = describe_cells(marks, "infinite value" if infinite else "missing value", kept)
        raise ValueError(found if infinite else found + _MISSING)
