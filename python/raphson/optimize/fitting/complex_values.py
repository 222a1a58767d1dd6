"""Complex data are fitted as real ones, with a last axis for the real and the imaginary part."""

from typing import Any

import numpy as np

from raphson.optimize.callbacks import Floats


def is_complex(values: Any) -> bool:
    try:
        return bool(np.iscomplexobj(values))
    except (TypeError, ValueError):  # the reader of real numbers says what is wrong
        return False


def to_parts(values: Any, axis: int = -1) -> Floats:
    """Masked values become NaN."""
    given = np.asarray(values, complex)
    parts = np.stack([given.real, given.imag], axis)
    if hasattr(values, "mask") and isinstance(values, np.ndarray):
        return np.where(np.expand_dims(np.ma.getmaskarray(values), axis), np.nan, parts)
    return parts


def from_parts(parts: Floats) -> Any:
    return np.ascontiguousarray(parts).view(complex)[..., 0]


def sigma_parts(sigma: Any) -> Floats:
    """A real sigma is that of both parts."""
    return to_parts(sigma if is_complex(sigma) else np.multiply(sigma, 1 + 1j))


class Parts:
    """A complex model as a real one. The axis of parts goes before a Jacobian's last."""

    def __init__(self, function: Any, axis: int = -1) -> None:
        self.__wrapped__, self._axis = function, axis

    def __call__(self, x: Any, *params: float) -> Floats:
        return to_parts(self.__wrapped__(x, *params), self._axis)
