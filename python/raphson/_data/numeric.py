"""Columns and matrices as numbers and times, and the search for what is missing or infinite."""

from collections.abc import Callable, Mapping
from math import inf, isnan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core.arrays import extent
from raphson._data.columns import Column, to_array, to_column
from raphson._data.dtypes import CORE_DTYPES, EXACT_INTEGERS, is_core_column, to_days
from raphson._data.groups import Groups
from raphson._data.labels import advice_on_marks
from raphson._data.messages import Mask, Positions, describe_cells, listing

Floats = NDArray[np.float64]
# Turns a column, with the words for it in errors, into numbers.
Reader = Callable[[Column, str], NDArray[Any]]
_CONVERSIONS = (
    '. In pandas, pd.to_numeric(x, errors="coerce") makes other text missing, and pd.to_datetime(x) reads '
    "dates, whose differences are times"
)


def is_duration(column: Column) -> bool:
    """Whether the column holds timedeltas, which are read as days."""
    return (column.labels if isinstance(column, Groups) else column).dtype.kind == "m"


def is_number_text(label: object) -> bool:
    """Whether the label is a number, or text that reads as one with either decimal mark."""
    try:
        float(str(label).replace(",", ""))
    except ValueError:
        return False
    return True


def to_numbers(column: Column, name: str) -> NDArray[Any]:
    """The column in a dtype that the core reads, copied only if need be. Durations become days."""
    if isinstance(column, Groups):
        return np.append(_numeric_labels(column, name), np.nan)[column.codes]
    if column.dtype in CORE_DTYPES:
        return column
    if column.dtype.kind == "M":
        raise TypeError(f"{name} holds dates; subtract a starting date to get durations")
    if column.dtype.kind == "m":
        days: Floats = to_days(column)
        return days
    return column.astype(np.float64)


def _numeric_labels(groups: Groups, name: str) -> NDArray[Any]:
    if groups.labels.dtype.kind != "O":
        return to_numbers(groups.labels, name)
    text = [level for level in groups.levels if not isinstance(level, int | float)]
    if text:
        text.sort(key=is_number_text)  # first the values that would stop a conversion
        raise TypeError(
            f"{name} must hold numbers, but has text or other objects: {listing(text, 3)}"
            + (advice_on_marks(text) or _CONVERSIONS)
        )
    return groups.labels.astype(np.float64)


def to_matrix(values: Any, name: str, read: Reader = to_numbers) -> NDArray[Any]:
    """A 2-D array that the core reads, copied only if need be. A 1-D array is one column."""
    array = to_array(values, name)
    if array.ndim not in (1, 2):
        found = f"{values!r:.80}" if array.ndim == 0 else f"an array of shape {array.shape}"
        raise ValueError(f"{name} must be a 1-D or 2-D array or a data frame, not {found}")
    if array.ndim == 1:
        array = array[:, None]
    if type(array) is np.ndarray and array.dtype.kind in "biufm":
        return to_numbers(array, name)
    matrix = np.empty(array.shape, order="F")
    for j in range(array.shape[1]):
        label = f"column {j} of {name}"
        column = to_column(array[:, j], label)
        try:
            matrix[:, j] = read(column, label)
        except TypeError as error:
            hint = ". Text is encoded only in the columns of a data frame" * isinstance(column, Groups)
            raise TypeError(f"{error}{hint}") from None
    return matrix


def is_finite(array: NDArray[Any], threads: int = 1) -> bool:
    """Whether an array that the core reads has no NaN or infinity. It makes one pass and no copy."""
    if array.dtype.kind != "f":
        return True
    low, high = extent(array, threads)
    return low > -inf and high < inf


def _cheapest_to_scan(column: NDArray[Any], siblings: int) -> NDArray[Any]:
    """The column, or the C-ordered matrix that it is cut from, in which one pass covers its siblings too."""
    base = column.base
    if column.flags.c_contiguous or type(base) is not np.ndarray or base.dtype != column.dtype:
        return column
    return base if base.ndim == 2 and base.size <= 4 * siblings * len(column) else column


def find_missing(columns: Mapping[str, Column]) -> dict[str, Mask]:
    """The rows with missing values, for each column that has any."""
    found = {}
    has_nan: dict[int, bool] = {}
    for name, column in columns.items():
        if isinstance(column, Groups):
            if extent(column.codes, 1)[0] < 0:
                found[name] = column.codes < 0
        elif column.dtype.kind == "f":
            whole = _cheapest_to_scan(column, len(columns))
            if id(whole) not in has_nan:
                has_nan[id(whole)] = isnan(extent(to_numbers(whole, name), 1)[0])
            if has_nan[id(whole)] and (mask := np.isnan(column)).any():
                found[name] = mask
        elif column.dtype.kind in "mM" and (mask := np.isnat(column)).any():
            found[name] = mask
    return found


def require_present(columns: Mapping[str, Column], advice: str = "") -> None:
    """Refuse missing values, where there is no option to drop them."""
    if masks := find_missing(columns):
        raise ValueError(describe_cells(masks, "missing value") + advice)


def finite_floats(values: NDArray[Any]) -> Floats | None:
    """A private float64 copy of an array of numbers, if they are all finite."""
    low, high = extent(copy := values.astype(np.float64), 1)
    return copy if low > -inf and high < inf else None


def to_floats(column: Column, name: str, kept: Positions | None = None, *, unbounded: bool = False) -> Floats:
    """A private float64 copy of a column without missing values: finite, or also +inf if `unbounded`."""
    numbers = to_numbers(column, name)
    if (values := finite_floats(numbers)) is not None:
        return values
    if (infinite := numbers == -inf if unbounded else np.isinf(numbers)).any():
        raise ValueError(describe_cells({name: infinite}, "infinite value", kept))
    return numbers.astype(np.float64)


def read_times(times: Any, name: str = "times") -> Floats:
    """Times at which to predict, as a private 1-D float64 array in the caller's order.

    One time gives an array of one, durations become days, and infinity is allowed.
    """
    if (type(times) is float and not isnan(times)) or (type(times) is int and abs(times) < EXACT_INTEGERS):
        return np.array([float(times)])
    times = to_array(times, name) if type(times) is list else times
    if is_core_column(times) and (values := finite_floats(times)) is not None:
        return values
    if not hasattr(times, "__len__") or getattr(times, "ndim", 1) == 0:
        times = np.atleast_1d(times)
    column = to_column(times, name)
    require_present({name: column})
    return to_numbers(column, name).astype(np.float64)
