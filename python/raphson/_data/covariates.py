"""The argument X of a fit, read in two steps: what is missing, and then the matrix of the kept rows."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from raphson._data.arguments import Arguments
from raphson._data.columns import Column, column_name, is_pandas, to_column
from raphson._data.design import Design, array_design, marked_columns, require_finite
from raphson._data.dtypes import CORE_DTYPES
from raphson._data.encoding import Encoding
from raphson._data.factor import Factor
from raphson._data.formula import Formula, main_effects, read_formula
from raphson._data.frames import Frame, to_frame
from raphson._data.groups import Groups
from raphson._data.messages import Mask, Positions, listing
from raphson._data.numeric import Floats, find_missing, to_matrix
from raphson._data.sparse import Matrix, SparseMatrix, all_finite, from_scipy, is_scipy_sparse
from raphson._threads import thread_count


class MatrixCovariates:
    """Numbers that are used as they lie."""

    __slots__ = ("_design", "_finite", "_threads", "_x")

    def __init__(self, x: Matrix, design: Design, threads: int | None) -> None:
        self._x = x
        self._design = design
        self._threads = thread_count(threads, x.size)
        self._finite = all_finite(x, self._threads)

    def missing(self) -> dict[str, Mask]:
        """The rows with missing values, for each column that has any."""
        return {} if self._finite else marked_columns(self._x, np.isnan, self._design.names)

    def copies_of(self, column: Column) -> list[str]:
        """The names of the columns that equal this one."""
        if isinstance(column, Groups) or column.dtype.kind not in "biuf":
            return []
        first = np.asarray(self._x[:4])
        alike = np.flatnonzero(((first == column[:4, None]) | np.isnan(first)).all(axis=0)).tolist()
        return [self._design.names[j] for j in alike if _is_copy(self._x[:, j], column)]

    def sources(self) -> tuple[list[Factor], Mapping[str, Column]]:
        """The factors, and the columns that they read."""
        return main_effects(self._design.names).factors, _NamedColumns(self._x, self._design.names)

    def encode(self, kept: Positions | None, weights: Floats | None) -> tuple[Matrix, Design]:
        """The matrix of the kept rows, and its design."""
        x = self._x if kept is None else self._x[kept]
        if not self._finite:
            require_finite(x, self._design.names, self._threads, kept)
        return x, self._design


class _NamedColumns(dict[str, Column]):
    """Those of a matrix, each taken when it is asked for."""

    def __init__(self, x: Matrix, names: tuple[str, ...]) -> None:
        self._x, self._names = x, names

    def __missing__(self, name: str) -> Column:
        return np.asarray(self._x[:, self._names.index(name)])


class FrameCovariates:
    """Named columns, and the formula that makes a matrix of them."""

    __slots__ = ("_columns", "_formula", "_n", "_threads")

    def __init__(self, formula: Formula, frame: Frame, arguments: Arguments, threads: int | None) -> None:
        names = list(dict.fromkeys(name for factor in formula.factors for name in factor.variables))
        self._formula = formula
        self._columns = arguments.columns(frame, names)
        self._n = arguments.n or 0
        self._threads = threads

    def missing(self) -> dict[str, Mask]:
        """The rows with missing values, for each column that has any."""
        required = [name for factor in self._formula.factors for name in factor.required]
        return find_missing({f"column {name!r}": self._columns[name] for name in required})

    def copies_of(self, column: Column) -> list[str]:
        """The names of the columns that equal this one."""
        return [name for name, own in self._columns.items() if _is_copy(own, column)]

    def sources(self) -> tuple[list[Factor], Mapping[str, Column]]:
        """The factors, and the columns that they read."""
        return self._formula.factors, self._columns

    def encode(self, kept: Positions | None, weights: Floats | None) -> tuple[Matrix, Design]:
        """The matrix of the kept rows, and its design, to which rows of zero weight contribute nothing."""
        columns, n = self._columns, self._n
        if kept is not None:
            columns, n = {name: column[kept] for name, column in columns.items()}, len(kept)
        if weights is None or np.count_nonzero(weights) in (0, n):
            encoding, values = Encoding.learn(self._formula, columns, n, kept)
        else:
            counted = weights > 0
            positions = np.flatnonzero(counted) if kept is None else kept[counted]
            weighty = {name: column[counted] for name, column in columns.items()}
            encoding, values = Encoding.learn(self._formula, weighty, len(positions), positions)
            values = encoding.extend(values, counted, columns)
        x = encoding.assemble(values, n)
        design = Design(encoding.names(), by_name=True, encoding=None if encoding.is_identity else encoding)
        require_finite(x, design.names, thread_count(self._threads, x.size), kept)
        return x, design


Covariates: TypeAlias = MatrixCovariates | FrameCovariates


def read_covariates(X: Any, arguments: Arguments, threads: int | None = None) -> Covariates:
    """X as None, an array, a frame, a named column, a formula or a list of names.

    Read it after the other arguments: a formula's dot stands for the columns that they leave.
    """
    if isinstance(X, FrameCovariates):  # a partition's, whose formula was read once for them all
        return X
    if X is None:
        X = np.empty((arguments.n or 0, 0))
    elif is_scipy_sparse(X):
        X = from_scipy(X, "X")
    if (type(X) is np.ndarray and X.ndim == 2 and X.dtype in CORE_DTYPES) or isinstance(X, SparseMatrix):
        arguments.align("X", len(X))
        return MatrixCovariates(X, array_design(X.shape[1]), threads)
    if isinstance(X, str):
        data = arguments.require_data("X", X)
        return FrameCovariates(
            read_formula(X, data, arguments.used, arguments.variables), data, arguments, threads
        )
    if (names := _column_names(X, arguments)) is not None:
        if len(set(names)) < len(names):
            raise ValueError(
                f"X lists {listing([n for n in dict.fromkeys(names) if names.count(n) > 1])} twice"
            )
        return FrameCovariates(main_effects(names), arguments.require_data("X", X), arguments, threads)
    if (frame := _to_frame(X)) is not None:
        frame.require(frame.names)
        if not (is_pandas(X, "DataFrame") and len(kinds := set(X.dtypes)) == 1 and kinds <= CORE_DTYPES):
            return FrameCovariates(main_effects(frame.names), frame, arguments, threads)
        arguments.align("X", len(X), X)
        return MatrixCovariates(X.to_numpy(), Design(frame.names, by_name=True), threads)
    x = to_matrix(X, "X")
    arguments.align("X", len(x), X)
    return MatrixCovariates(x, array_design(x.shape[1]), threads)


def _column_names(X: Any, arguments: Arguments) -> list[str] | None:
    """The names in X, if it is a list of them."""
    is_text_array = isinstance(X, np.ndarray) and X.ndim == 1 and X.dtype.kind in "OU"
    if not (is_text_array or isinstance(X, list | tuple) or is_pandas(X, "Index")):
        return None
    data = arguments.data
    if len(X) == arguments.n:  # perhaps the values of one covariate
        is_names = data is not None and all(isinstance(item, str) and item in data for item in X)
    else:
        is_names = all(isinstance(item, str) or (data is not None and str(item) in data) for item in X)
    return list(map(str, X)) if is_names and (len(X) or data is not None) else None


def _to_frame(X: Any) -> Frame | None:
    """X as a table, if it is one, or is a column that has a name or categories."""
    if (frame := to_frame(X, "X")) is not None or isinstance(X, np.ndarray | list | tuple):
        return frame
    if name := column_name(X):
        return to_frame({name: X}, "X")
    if hasattr(X, "__len__") and getattr(X, "ndim", 1) == 1 and isinstance(to_column(X, "X"), Groups):
        return to_frame({"x0": X}, "X")
    return None


def _is_copy(column: Column, other: Column) -> bool:
    """Whether two columns of the same rows hold the same numbers."""
    if isinstance(column, Groups) or isinstance(other, Groups):
        return False
    if (column.dtype.kind in "biuf") != (other.dtype.kind in "biuf") or column.dtype.kind == "M":
        return False
    first: Any = column[0]
    return (first == other[0] or first != first) and np.array_equal(column, other, equal_nan=True)
