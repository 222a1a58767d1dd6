"""The data of a curve fit, checked and copied."""

import math
from collections.abc import Callable, Mapping
from copy import deepcopy
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._core.fitting import frozen_vector, whiten
from raphson._state import array, each, expect, finite, optional, whole
from raphson.optimize.callbacks import Floats, as_floats
from raphson.optimize.fitting.complex_values import from_parts, is_complex, sigma_parts, to_parts
from raphson.optimize.fitting.tables import restore_predictors, store_predictors, take_apart

# A longer tuple is taken for a column of numbers, without a look at each one's shape.
_MOST_PARTS = 100
_MOST_PREDICTORS = 4
_PANEL = 64


class Data(NamedTuple):
    """The points that are fitted. `y` and `weights` are flat, and `shape` is that of the model's result."""

    x: Any
    y: Floats
    shape: tuple[int, ...]
    weights: Floats | None = None  # 1 / sigma, and zero for a point that is left out
    root: Floats | None = None  # the lower Cholesky factor of a covariance matrix
    omitted: int = 0
    xsigma: Any = None  # or an array in the shape of `x`
    is_complex: bool = False  # then the last axis of `shape` is for the two parts

    @property
    def point_weights(self) -> Floats | None:
        """1 / sigma, which under a covariance matrix is that of each point given those before it."""
        return self.weights if self.root is None else 1 / self.root.diagonal()

    @property
    def columns(self) -> list[Floats]:
        """The first few predictors that are numbers."""
        if not self.is_complex:
            return numeric_columns(self.x, self.y.size)
        return [x.repeat(2) for x in numeric_columns(self.x, self.y.size // 2)]

    @property
    def used(self) -> int:
        return self.y.size if self.weights is None else int(np.count_nonzero(self.weights))


def is_series(xdata: Any) -> bool:
    return hasattr(xdata, "iloc") and xdata.ndim == 1


def read_predictors(xdata: Any, labelled: bool = False) -> Any:
    """Numbers as a read-only float64 array. Tables, mappings and other objects are the model's to read.

    So is a pandas Series that is to stay `labelled`, or that holds dates or text.
    """
    if is_series(xdata) and (labelled or not _holds_numbers(xdata)):
        return xdata.copy()
    if hasattr(xdata, "columns") or isinstance(xdata, Mapping):
        return deepcopy(xdata)
    if not isinstance(xdata, list | tuple | range | float | int) and not hasattr(xdata, "__array__"):
        return xdata
    if isinstance(xdata, np.ndarray) and xdata.dtype.names:
        return {name: np.array(xdata[name]) for name in xdata.dtype.names}
    if isinstance(xdata, tuple) and len(xdata) <= _MOST_PARTS and len(set(map(np.shape, xdata))) > 1:
        return tuple(map(read_predictors, xdata))
    x = np.array(xdata if getattr(xdata, "dtype", None) == np.complex128 else as_floats(xdata, "xdata"))
    x.flags.writeable = False
    return x


def _holds_numbers(series: Any) -> bool:
    kind = series.dtype.kind
    return kind in "fiub" or (kind == "O" and all(isinstance(value, Real) for value in series))


def numeric_columns(x: Any, size: int) -> list[Floats]:
    """The first few predictors in `x` that are numbers, one for each of `size` points."""
    parts = take_apart(x, size)[1].values() or [x]
    arrays = (np.asarray(part) for part in parts if hasattr(part, "__array__") or isinstance(part, list))
    numbers = (array for array in arrays if array.size == size and array.dtype.kind in "fiu")
    return [array.astype(float, copy=False).ravel() for array in islice(numbers, _MOST_PREDICTORS)]


def read_new(x: Any, data: Data) -> Any:
    """Other predictors, in the form in which the model saw those of `data`."""
    if not is_series(data.x):
        return read_predictors(x)
    return x.copy() if is_series(x) else type(data.x)(x)


def read_data(
    xdata: Any,
    ydata: Any,
    sigma: Any,
    nan_policy: str | None,
    check_finite: bool | None,
    labelled: bool = False,
    xsigma: Any = None,
) -> Data:
    if nan_policy not in (None, "raise", "omit"):
        raise ValueError(f"nan_policy must be None, 'raise' or 'omit', not {nan_policy!r}")
    x, y = frozen_vector(xdata), frozen_vector(ydata)
    if x is not None and y is not None:
        if sigma is None and xsigma is None:
            return Data(x, y, y.shape)
        spread = _plain_sigma(sigma, y.size)
        if spread is not None and xsigma is None:
            return Data(x, y, y.shape, 1 / spread)
        if spread is not None and x.size == y.size and (across := _plain_sigma(xsigma, y.size)) is not None:
            return Data(x, y, y.shape, 1 / spread, xsigma=across)

    check_indexes(xdata=xdata, ydata=ydata, sigma=sigma, xsigma=xsigma)
    x = read_predictors(xdata, labelled) if x is None else x
    if parts := y is None and is_complex(ydata):
        y = np.atleast_1d(from_parts(to_parts(ydata)))
    y = np.array(as_floats(ydata, "ydata"), ndmin=1) if y is None else y
    if y.size == 0:
        raise ValueError("ydata is empty")
    spread = None if sigma is None else (_read_complex_sigma if parts else _read_sigma)(sigma, y.shape)
    if xsigma is not None:  # it goes with x, so that the same points are left out
        x = np.stack([x, _read_xsigma(xsigma, x, y.shape)])
    omitted = 0
    if nan_policy == "omit":
        size = y.size
        x, y, spread = _omit_missing(x, y, spread)
        omitted = size - y.size
    if xsigma is not None:
        x, xsigma = read_predictors(x[0]), x[1]
        if bad := np.flatnonzero(~((xsigma >= 0) & (xsigma < np.inf)))[:5].tolist():
            raise ValueError(f"xsigma must be finite and not negative, but is not at positions {bad}")
    _check_finite(y, "ydata")
    if isinstance(x, np.ndarray) and check_finite is not False:
        _check_finite(x, "xdata")
    if parts:
        y, spread = to_parts(y), None if spread is None else to_parts(spread).ravel()
    data = Data(x, y.ravel(), y.shape, None, None, omitted, xsigma, parts)
    if spread is None:
        return data
    if spread.ndim == 2:
        return data._replace(root=_cholesky(spread))
    if bad := np.flatnonzero(~(spread > 0))[:5].tolist():
        raise ValueError(f"sigma must be positive, but is {spread[bad[0]]} at positions {bad}")
    return data._replace(weights=1 / spread)


def _plain_sigma(sigma: Any, size: int) -> Floats | None:
    """The commonest forms, if they need no further check."""
    if type(sigma) is float:
        return np.full(size, sigma) if 0 < sigma < math.inf else None
    spread = frozen_vector(sigma)
    return spread if spread is not None and spread.size == size and spread.min() > 0 else None


def check_indexes(**arguments: Any) -> None:
    indexes = [(name, value.index) for name, value in arguments.items() if hasattr(value, "iloc")]
    for name, labels in indexes[1:]:
        if len(labels) == len(indexes[0][1]) and not labels.equals(indexes[0][1]):
            raise ValueError(
                f"{indexes[0][0]} and {name} have different indexes; align them, or pass their .to_numpy()"
            )


def _check_finite(values: Floats, name: str) -> None:
    finite = np.isfinite(values)
    if not finite.all():
        bad = np.flatnonzero(~finite)
        raise ValueError(
            f"{name} must not contain infs or NaNs, but has {bad.size}, at positions {bad[:5].tolist()}; "
            "nan_policy='omit' leaves out the points with NaN"
        )


def _read_sigma(sigma: Any, shape: tuple[int, ...]) -> Floats:
    """A standard deviation for each point, or a covariance matrix."""
    spread, size = as_floats(sigma, "sigma"), int(np.prod(shape))
    if spread.size == 1:
        return np.full(size, spread.item())
    if spread.shape in (shape, (size,)):
        return spread.ravel()
    if spread.shape != (size, size):
        raise ValueError(f"sigma must be a number, or of shape {shape} or {(size, size)}, not {spread.shape}")
    return spread


def _read_complex_sigma(sigma: Any, shape: tuple[int, ...]) -> Any:
    if np.size(sigma) != 1 and np.shape(sigma) != shape:
        raise ValueError(
            f"for complex ydata, sigma must be a number or of shape {shape}, not {np.shape(sigma)}"
        )
    return np.resize(from_parts(sigma_parts(sigma)), math.prod(shape))


def _read_xsigma(xsigma: Any, x: Any, shape: tuple[int, ...]) -> Floats:
    """One number, one for each point, or one for each predictor."""
    if not isinstance(x, np.ndarray) or shape not in (x.shape, x.shape[1:]):
        raise ValueError(
            "xsigma needs xdata as numbers in the shape of ydata, or with a row for each predictor"
        )
    spread = as_floats(xsigma, "xsigma")
    if x.shape != shape and spread.shape == x.shape[:1]:
        spread = spread.reshape(-1, *(1 for _ in shape))
    try:
        return np.broadcast_to(spread, x.shape)
    except ValueError:
        raise ValueError(f"xsigma has shape {spread.shape}, but xdata has {x.shape}") from None


def _cholesky(covariance: Floats) -> Floats:
    _check_finite(covariance, "sigma")
    spread = np.sqrt(np.abs(covariance.diagonal()))
    for first in range(0, len(spread), _PANEL):  # so that the transpose is read from the cache
        rows, upto = slice(first, first + _PANEL), slice(first + _PANEL)
        gaps = np.abs(covariance[rows, upto] - covariance[upto, rows].T)
        if (gaps > np.outer(1e-6 * spread[rows], spread[upto])).any():
            raise ValueError("sigma, as a covariance matrix, must be symmetric")
    try:
        return np.ascontiguousarray(np.linalg.cholesky(covariance), dtype=np.float64)
    except np.linalg.LinAlgError:
        raise ValueError("sigma, as a covariance matrix, must be positive definite") from None


def _omit_missing(x: Any, y: Floats, spread: Floats | None) -> tuple[Any, Floats, Floats | None]:
    keep: NDArray[np.bool_] = ~np.isnan(y)
    if spread is not None:
        keep &= ~np.isnan(spread if spread.ndim == 1 else spread.diagonal()).reshape(y.shape)
    # The points lie along the last axes, as in scipy, or else along the first.
    last = isinstance(x, np.ndarray) and x.shape[-y.ndim :] == y.shape
    if last:
        keep &= ~np.isnan(x).reshape(-1, *y.shape).any(axis=0)
    elif isinstance(x, np.ndarray) and x.shape[: y.ndim] == y.shape:
        keep &= ~np.isnan(x).reshape(*y.shape, -1).any(axis=-1)
    elif hasattr(x, "iloc") and x.shape[:1] == y.shape:
        keep &= x.notna().to_numpy().reshape(y.size, -1).all(axis=1)
    elif not keep.all():
        raise ValueError("nan_policy='omit' needs xdata as an array or a pandas frame, with ydata's points")
    if keep.all():
        return x, y, spread
    if not keep.any():
        raise ValueError("every point has a NaN, so there is nothing to fit")
    if spread is not None:
        flat = keep.ravel()
        spread = spread[flat] if spread.ndim == 1 else spread[np.ix_(flat, flat)]
    return read_predictors(x[..., keep] if last else x[keep], True), y[keep], spread


def store_data(data: Data, serves: Callable[[Any], bool] | None) -> dict[str, Any]:
    """A pickle holds the transposed inverse of `root`."""
    state = data._asdict() | store_predictors(data.x, data.y.size, serves)
    root = state.pop("root")
    return state | {"whitening": None if root is None else whiten(root, np.eye(len(root)))}


def restore_data(state: Mapping[str, Any]) -> Data:
    expect(state, shape=each(whole(), kind=tuple), omitted=whole())
    size = math.prod(state["shape"])
    weights = optional(array(size, within=(0, np.inf)))
    expect(state, y=finite(size), weights=weights, whitening=optional(finite(size, size)))
    root = state["whitening"]
    if root is not None:
        root = np.ascontiguousarray(whiten(np.ascontiguousarray(root.T), np.eye(size)).T)
    x = read_predictors(restore_predictors(state), True)
    expect(state, xsigma=optional(finite(*getattr(x, "shape", ()))), is_complex=bool)
    others = state["omitted"], state["xsigma"], state["is_complex"]
    return Data(x, state["y"], state["shape"], state["weights"], root, *others)
