"""Facts about NumPy's number types."""

from typing import Any

import numpy as np

from raphson._core.arrays import extent

# The dtypes that the core reads in place.
CORE_DTYPES = frozenset(map(np.dtype, ["f8", "f4", "i1", "u1", "?", "i2", "i4", "i8"]))

# Every whole number below this has a float64 of its own.
EXACT_INTEGERS = 2**53


def fits_floats(values: Any) -> bool:
    """Whether the finite numbers lie where their floating type, or else float64, has every whole number."""
    limit = 2 ** (np.finfo(values.dtype).nmant + 1) if values.dtype.kind == "f" else EXACT_INTEGERS
    cells = values.ravel()
    low, high = extent(cells if cells.dtype in CORE_DTYPES else cells.astype(np.float64), 1)
    if -limit < low and high < limit:
        return True
    return not (finite := np.isfinite(values)).all() and fits_floats(values[finite])


def is_whole(floats: Any) -> bool:
    """Whether all the numbers are whole."""
    return float(floats[0]).is_integer() and not np.count_nonzero(np.rint(floats) != floats)


def is_core_column(value: Any) -> bool:
    """Whether `value` is a plain 1-D array that the core reads in place."""
    return type(value) is np.ndarray and value.ndim == 1 and value.dtype in CORE_DTYPES


def in_fixed_unit(durations: Any) -> Any:
    """Timedeltas that mix with other units. Months and years, whose lengths vary, take their mean."""
    varies = np.datetime_data(durations.dtype)[0] in ("Y", "M")
    return durations.astype("timedelta64[s]") if varies else durations


def to_days(durations: Any) -> Any:
    """Timedeltas of any unit as numbers of days."""
    if np.datetime_data(durations.dtype)[0] in ("ps", "fs", "as"):  # too short for NumPy to count in a day
        return durations / np.timedelta64(1, "ns") / 1e9 / 86_400
    return in_fixed_unit(durations) / np.timedelta64(1, "s") / 86_400
