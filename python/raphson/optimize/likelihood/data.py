"""The data of `mle`, checked and copied."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._core.fitting import frozen_vector
from raphson.optimize.callbacks import Floats, as_floats
from raphson.optimize.fitting.data import check_indexes
from raphson.optimize.fitting.parameters import is_compiled
from raphson.optimize.likelihood.problem import ERRORS, Likelihood


def read_likelihood(model: Any, data: Any, weights: Any, start: Floats) -> Likelihood:
    if not callable(model):
        raise TypeError(f"logpdf must be a function, logpdf(data, a, b, ...), not {type(model).__name__}")
    compiled = is_compiled(model)
    if compiled:
        model._check_size(start.size)
    given = (
        dict(zip(model.layout.names("data"), model.layout.pick(data, "data"), strict=True))
        if compiled
        else {}
    )
    given = given or _parts(data)
    check_indexes(**given, weights=weights)
    columns = {name: _copied(column, name) for name, column in given.items()}
    weights, kept = _read_weights(weights)

    if compiled:
        arrays = model.layout.align(list(columns.values()), "data")
        shape = arrays[0].shape
        if not shape or (
            len(shape) > 1 and max(shape) != arrays[0].size and not isinstance(data, np.ndarray)
        ):
            raise ValueError(
                f"the model needs {next(iter(columns))} as a column of rows, not of shape {shape}"
            )
        columns = {name: array.reshape(-1) for name, array in zip(columns, arrays, strict=True)}
        rows, error = arrays[0].size, ERRORS["exact"]
        data = tuple(
            column if kept is None or kept.size != rows else column[kept] for column in columns.values()
        )
    else:
        data = _rebuilt(data, columns)
        with np.errstate(all="ignore"):
            first = np.asarray(model(deepcopy(data), *start))
        rows, error = first.size, ERRORS["single" if first.dtype == np.float32 else "double"]
    if weights is not None and weights.size != rows:
        raise ValueError(f"weights has {weights.size} rows, but the log-density has {rows}")
    for name, column in columns.items():
        _check_missing(column, name, kept)
    if weights is not None and kept is not None:
        weights, rows = weights[kept], int(np.count_nonzero(kept))
    if rows == 0:
        raise ValueError("data has no rows" + ("" if kept is None else " with weight"))
    return Likelihood(model, data, weights, kept, rows, error)


def _parts(data: Any) -> dict[str, Any]:
    """The numeric columns of data for a Python function. It may read any other object in its own way."""
    if hasattr(data, "columns") or isinstance(data, Mapping):
        return {}
    if isinstance(data, tuple) and not all(map(np.isscalar, data)):
        return {f"data[{k}]": part for k, part in enumerate(data) if _is_numeric(part) and np.ndim(part)}
    return {"data": data} if _is_numeric(data) else {}


def _is_numeric(part: Any) -> bool:
    try:
        listed = isinstance(part, list | tuple | range) or hasattr(part, "__array__")
        return listed and np.asarray(part).dtype.kind in "fiu"
    except ValueError:  # ragged
        return False


def _copied(column: Any, name: str) -> Floats:
    copy = frozen_vector(column)
    return np.array(as_floats(column, name)) if copy is None else copy


def _rebuilt(data: Any, columns: Mapping[str, Floats]) -> Any:
    """`data`, made of the copies. Integers stay integers, since a function may index with them."""

    def part(original: Any, name: str) -> Any:
        if name not in columns:
            return deepcopy(original)
        return np.array(original) if np.asarray(original).dtype.kind in "iu" else columns[name].copy()

    if not columns or "data" in columns:
        return part(data, "data")
    parts = [part(each, f"data[{k}]") for k, each in enumerate(data)]
    return getattr(data, "_make", tuple)(parts)


def _read_weights(given: Any) -> tuple[Floats | None, NDArray[np.bool_] | None]:
    if given is None:
        return None, None
    weights = np.array(as_floats(given, "weights")).reshape(-1)
    if bad := np.flatnonzero(~((weights >= 0) & (weights < np.inf)))[:5].tolist():
        raise ValueError(f"weights must be finite and not negative, but is {weights[bad[0]]} in rows {bad}")
    return weights, None if weights.all() else weights > 0


def _check_missing(column: Floats, name: str, kept: NDArray[np.bool_] | None) -> None:
    missing = np.isnan(column)
    if kept is not None and missing.shape[-1:] == kept.shape:
        missing &= kept
    if found := np.count_nonzero(missing):
        rows = np.flatnonzero(missing)[:5].tolist()
        raise ValueError(
            f"{name} has {found} missing values, at {rows}; drop those rows, or give them no weight"
        )
