"""The data of a curve fit, checked and copied."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._core.fitting import frozen_vector
from raphson.optimize.callbacks import Floats, as_floats

# A longer tuple is taken for a column of numbers, without a look at each one's shape.
_MOST_PARTS = 100


class Data(NamedTuple):
    """The points that are fitted. `y` and `weights` are flat, and `shape` is that of the model's result."""

    x: Any
    y: Floats
    shape: tuple[int, ...]
    weights: Floats | None = None  # 1 / sigma, and zero for a point that is left out
    whitening: Floats | None = None  # the transposed inverse of the Cholesky factor of a covariance matrix
    omitted: int = 0

    @property
    def used(self) -> int:
        return self.y.size if self.weights is None else int(np.count_nonzero(self.weights))


def read_predictors(xdata: Any) -> Any:
    """Numbers as a read-only float64 array. Tables, mappings and other objects are the model's to read."""
    if hasattr(xdata, "columns") or isinstance(xdata, Mapping):
        return deepcopy(xdata)
    if not isinstance(xdata, list | tuple | range | float | int) and not hasattr(xdata, "__array__"):
        return xdata
    if isinstance(xdata, np.ndarray) and xdata.dtype.names:
        return {name: np.array(xdata[name]) for name in xdata.dtype.names}
    if isinstance(xdata, tuple) and len(xdata) <= _MOST_PARTS and len(set(map(np.shape, xdata))) > 1:
        return tuple(map(read_predictors, xdata))
    x = np.array(as_floats(xdata, "xdata"))
    x.flags.writeable = False
    return x


def read_data(xdata: Any, ydata: Any, sigma: Any, nan_policy: str | None, check_finite: bool | None) -> Data:
    if nan_policy not in (None, "raise", "omit"):
        raise ValueError(f"nan_policy must be None, 'raise' or 'omit', not {nan_policy!r}")
    x, y = frozen_vector(xdata), frozen_vector(ydata)
    if x is not None and y is not None:
        if sigma is None:
            return Data(x, y, y.shape)
        spread = frozen_vector(sigma)
        if spread is not None and spread.size == y.size and spread.min() > 0:
            return Data(x, y, y.shape, 1 / spread)

    check_indexes(xdata=xdata, ydata=ydata, sigma=sigma)
    x = read_predictors(xdata) if x is None else x
    y = np.array(as_floats(ydata, "ydata"), ndmin=1) if y is None else y
    if y.size == 0:
        raise ValueError("ydata is empty")
    spread = None if sigma is None else _read_sigma(sigma, y.shape)
    omitted = 0
    if nan_policy == "omit":
        size = y.size
        x, y, spread = _omit_missing(x, y, spread)
        omitted = size - y.size
    _check_finite(y, "ydata")
    if isinstance(x, np.ndarray) and check_finite is not False:
        _check_finite(x, "xdata")
    if spread is None:
        return Data(x, y.ravel(), y.shape, omitted=omitted)
    if spread.ndim == 2:
        return Data(x, y.ravel(), y.shape, None, _whitening(spread), omitted)
    if bad := np.flatnonzero(~(spread > 0))[:5].tolist():
        raise ValueError(f"sigma must be positive, but is {spread[bad[0]]} at positions {bad}")
    return Data(x, y.ravel(), y.shape, 1 / spread, omitted=omitted)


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


def _whitening(covariance: Floats) -> Floats:
    _check_finite(covariance, "sigma")
    spread = np.sqrt(np.abs(covariance.diagonal()))
    if (np.abs(covariance - covariance.T) > 1e-6 * np.outer(spread, spread)).any():
        raise ValueError("sigma, as a covariance matrix, must be symmetric")
    try:
        return np.ascontiguousarray(np.linalg.inv(np.linalg.cholesky(covariance)).T, dtype=np.float64)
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
        keep &= x.notna().all(axis=1).to_numpy()
    elif not keep.all():
        raise ValueError("nan_policy='omit' needs xdata as an array or a pandas frame, with ydata's points")
    if keep.all():
        return x, y, spread
    if not keep.any():
        raise ValueError("every point has a NaN, so there is nothing to fit")
    if spread is not None:
        flat = keep.ravel()
        spread = spread[flat] if spread.ndim == 1 else spread[np.ix_(flat, flat)]
    return read_predictors(x[..., keep] if last else x[keep]), y[keep], spread
