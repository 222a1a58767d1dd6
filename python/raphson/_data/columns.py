"""One column from any container, in a form that the rest of the input path understands."""

import datetime
import numbers
import sys
from collections import defaultdict
from collections.abc import Hashable
from itertools import chain, count
from types import NoneType
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from raphson._data.dtypes import fits_floats, in_fixed_unit, is_whole, to_days
from raphson._data.groups import Groups, object_array, sorted_groups, to_groups
from raphson._data.messages import Mask, listing
from raphson._extras import require

# An array of numbers, durations or dates with NaN or NaT where missing, or groups for text and categories.
# It may share the caller's memory.
Column: TypeAlias = NDArray[Any] | Groups
# Below this many rows, Python codes text sooner than a frame's library has started to.
_SHORT = 1000
_DURATIONS = (datetime.timedelta, np.timedelta64)


def is_pandas(value: object, kind: str) -> bool:
    """Whether `value` is of the pandas class named `kind`. It does not import pandas."""
    return isinstance(value, getattr(sys.modules.get("pandas"), kind, ()))


def column_name(values: Any) -> str | None:
    """The name of one column, if it has one. A matrix's name is no column's, and a Dask array's is a hash."""
    name = getattr(values, "name", None)
    is_column = getattr(values, "ndim", 1) == 1 and not type(values).__module__.startswith("dask.array")
    return name if is_column and isinstance(name, str) and name else None


def to_array(values: Any, name: str) -> NDArray[Any]:
    """`values` as an array of any shape and dtype, with a mask if it has one."""
    if isinstance(values, np.ndarray):
        return values if hasattr(values, "mask") else np.asarray(values)
    if hasattr(values, "toarray"):
        raise TypeError(f"{name} is a sparse matrix; pass {name}.toarray()")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} has rows of different lengths") from error
    if array.dtype.kind in "mM" and isinstance(values, list | tuple):
        cells = values
        for _ in range(1, array.ndim):
            cells = list(chain.from_iterable(cells))
        # NumPy would count all of them, even bare numbers, in the finest unit, and overflow in silence.
        if any(getattr(cell, "dtype", None) != array.dtype for cell in cells):
            return object_array(cells).reshape(array.shape)
    # NumPy would turn the numbers and NaNs of a list with any text into text, and round long integers.
    rounded = isinstance(values, list | tuple) and array.dtype == np.float64 and not fits_floats(array)
    return np.asarray(values, dtype=object) if rounded or array.dtype.kind in "US" else array


def to_column(values: Any, name: str) -> Column:
    """An array, list, or pandas, Polars or Arrow column as a `Column`. Blank text is missing."""
    if isinstance(values, Groups):
        return values
    column = _convert(values, name)
    return _without_blanks(column, name) if isinstance(column, Groups) else column


def _without_blanks(groups: Groups, name: str) -> Column:
    text = groups.text()
    if "" not in text and not any(map(str.isspace, text)):
        return groups
    groups = groups.keeping(np.array([not isinstance(v, str) or bool(v.strip()) for v in groups.levels]))
    if groups.declared:
        return groups
    missing = groups.codes < 0  # the rest may be numbers, as in a spreadsheet's column
    return with_gaps(
        _from_objects(groups.labels.tolist(), name)[groups.codes[~missing].astype(np.intp)], missing
    )


def _convert(values: Any, name: str) -> Column:
    if type(values) is not np.ndarray:
        if is_pandas(values, "Series"):
            return _from_pandas(values, name)
        if is_pandas(values, "Index"):
            return _from_pandas(values.to_flat_index(), name)
        if isinstance(values, getattr(sys.modules.get("pandas.api.extensions"), "ExtensionArray", ())):
            return _from_pandas(sys.modules["pandas"].Series(values), name)
        library = type(values).__module__.partition(".")[0]
        if library in ("polars", "pyarrow", "narwhals") and not hasattr(type(values), "columns"):
            return _from_narwhals(values if library == "narwhals" else _to_narwhals(values), name)
        values = to_array(values, name)
    if values.ndim == 2 and values.shape[1] == 1:
        values = values[:, 0]
    if values.ndim != 1:
        found = repr(values.item()) if values.ndim == 0 else f"an array of shape {values.shape}"
        raise ValueError(f"{name} must be 1-D, with one value for each row, not {found:.80}")
    if type(values) is not np.ndarray:
        mask = np.ma.getmaskarray(values)
        return with_gaps(to_column(np.asarray(values)[~mask], name), mask)
    if values.dtype.kind in "biufmM":
        return values
    if values.dtype.kind in "cV":
        raise TypeError(f"{name} must hold real numbers or labels, not {values.dtype.name} values")
    return _from_objects(values.tolist(), name)


def read_label(label: Any) -> Any:
    """One label, or a tuple of crossed ones, as it is among the levels of a column that has it."""
    if isinstance(label, tuple):
        return tuple(map(read_label, label))
    if not isinstance(label, Hashable):
        raise TypeError(f"expected one label, or a tuple of crossed ones, not {label!r:.80}")
    return None if label is None else to_groups(_from_objects([label], "the label")).levels[0]


def with_gaps(present: Column, missing: Mask) -> Column:
    """The column that has the `present` values wherever it is not `missing`."""
    if len(present) == len(missing):
        return present
    if not isinstance(present, Groups):
        if present.dtype.kind not in "iu" or fits_floats(present):
            dated = present.dtype.kind in "mM"
            column = np.full(
                len(missing), "NaT" if dated else np.nan, dtype=present.dtype if dated else float
            )
            column[~missing] = present
            return column
        present = to_groups(present)
    codes = np.full(len(missing), -1, dtype=np.int32)
    codes[~missing] = present.codes
    return present.recoded(codes, present.labels)


def _is_missing(item: Any) -> bool:
    if item is None or type(item).__name__ in ("NAType", "MaskedConstant"):
        return True
    return item != item if isinstance(item, numbers.Number | datetime.date | np.generic) else False


def _from_objects(items: list[Any], name: str) -> Column:
    kinds = set(map(type, items))
    if kinds <= {float, NoneType}:
        return np.array(items, dtype=float)
    if kinds != {str}:
        missing = np.array([type(item) is not str and _is_missing(item) for item in items])
        if missing.any():
            return with_gaps(_from_objects(object_array(items)[~missing].tolist(), name), missing)

    def all_are(*types: type) -> bool:
        return all(issubclass(kind, types) for kind in kinds)

    if any(issubclass(kind, _DURATIONS) for kind in kinds) and all_are(*_DURATIONS, numbers.Real):
        return _from_durations(items, name)
    if all_are(datetime.date, np.datetime64):
        return np.array([getattr(item, "asm8", item) for item in items], dtype="datetime64[us]")
    if any(issubclass(kind, complex | np.complexfloating) for kind in kinds):
        raise TypeError(f"{name} must hold real numbers or labels, not complex values")
    if all_are(numbers.Number, np.bool_):
        if not all_are(int, np.integer, np.bool_):
            floats = np.array(items, dtype=float)
            long_and_whole = not fits_floats(floats) and is_whole(floats) and np.isfinite(floats).all()
            if not long_and_whole or all_are(float, np.floating):
                return floats
            items = list(map(int, items))  # long identifiers, which floats would merge
        if (whole := np.array(items)).dtype.kind in "biu":  # else too wide for any dtype, and so labels
            return whole
    code_of: defaultdict[Any, int] = defaultdict(count().__next__)
    try:
        codes = np.fromiter(map(code_of.__getitem__, items), dtype=np.intp, count=len(items))
    except TypeError as error:
        raise TypeError(f"{name} must hold one number or label in each row ({error})") from error
    return sorted_groups(codes, list(code_of))


def _from_durations(items: list[Any], name: str) -> NDArray[Any]:
    if bare := [item for item in items if not isinstance(item, _DURATIONS) and item != 0]:
        raise TypeError(f"{name} mixes durations with numbers of no known unit: {listing(bare, 3)}")
    items = [item if isinstance(item, _DURATIONS) else np.timedelta64(0, "s") for item in items]
    durations = [in_fixed_unit(np.timedelta64(getattr(item, "asm8", item))) for item in items]
    column = np.array(durations)
    # NumPy counts them all in the finest of their units, and overflows in silence.
    if len({item.dtype for item in durations}) > 1 and not (
        column.dtype.kind == "m" and np.allclose(to_days(column), list(map(to_days, durations)), atol=0)
    ):
        raise ValueError(f"{name} mixes units of duration that are too far apart; give them all in one unit")
    return column


def _categorical(codes: NDArray[Any], categories: Column, *, listed: bool) -> Groups:
    labels = categories.labels[categories.codes] if isinstance(categories, Groups) else categories
    return Groups(codes, labels, declared=True, listed=listed)


def _from_pandas(series: Any, name: str) -> Column:
    dtype = series.dtype
    if isinstance(dtype, np.dtype) and dtype.kind != "O":
        return to_column(series.values, name)
    if dtype.name == "category":
        return _categorical(series.array.codes, _from_pandas(dtype.categories, name), listed=True)
    if dtype.name.startswith("dictionary"):
        return _from_dictionary(series.array.__arrow_array__(), name)
    if dtype.kind in "biuf":
        missing = np.asarray(series.isna())
        return with_gaps(np.asarray(series.array[~missing] if missing.any() else series.array), missing)
    if len(series) < _SHORT:
        return _from_objects(np.asarray(series.array, dtype=object).tolist(), name)
    if is_pandas(dtype, "StringDtype"):
        codes, distinct = series.factorize(sort=True)
        return Groups(codes, np.asarray(distinct, dtype=object))
    try:
        codes, distinct = series.factorize()
    except TypeError:  # unhashable cells, which the general route reports
        return _from_objects(series.tolist(), name)
    missing = codes < 0
    return with_gaps(_from_objects(distinct.tolist(), name)[codes[~missing]], missing)


def _from_dictionary(chunked: Any, name: str) -> Column:
    """An Arrow categorical, whose codes narwhals does not give."""
    whole = chunked.unify_dictionaries().combine_chunks()
    codes = whole.indices.cast("int32").fill_null(-1).to_numpy()
    categories = _from_objects(whole.dictionary.to_pylist(), name)
    present = np.append(whole.dictionary.is_valid().to_numpy(zero_copy_only=False), False)
    return _categorical(np.where(present[codes], codes, -1), categories, listed=False)


def _to_narwhals(native: Any) -> Any:
    arrow: Any = sys.modules.get("pyarrow")
    if isinstance(native, getattr(arrow, "Array", ())):
        native = arrow.chunked_array([native])
    return require("narwhals", "frames").from_native(native, series_only=True)


def _from_narwhals(series: Any, name: str) -> Column:
    narwhals, dtype = sys.modules["narwhals"], series.dtype
    if series.implementation.is_pandas():
        return _from_pandas(series.to_native(), name)
    if series.implementation.is_pyarrow() and dtype == narwhals.Categorical:
        return _from_dictionary(series.to_native(), name)
    if series.null_count():
        return with_gaps(_from_narwhals(series.drop_nulls(), name), series.is_null().to_numpy())
    if dtype in (narwhals.Decimal, narwhals.Int128, narwhals.UInt128):  # which NumPy has no type for
        return _from_objects(series.to_list(), name)
    if not len(series) or dtype not in (narwhals.String, narwhals.Categorical, narwhals.Enum):
        return to_column(series.to_numpy(), name)
    if len(series) < _SHORT and dtype == narwhals.String:
        return _from_objects(series.to_list(), name)
    text = series.cast(narwhals.String)
    labels = list(dtype.categories) if dtype == narwhals.Enum else text.unique().sort().to_list()
    codes = text.replace_strict(labels, list(range(len(labels))), return_dtype=narwhals.Int32).to_numpy()
    return Groups(codes, object_array(labels), dtype != narwhals.String, dtype == narwhals.Enum)
