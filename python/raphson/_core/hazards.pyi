"""What follows from cumulative hazards, cell by cell."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float64]
# A whole prediction from the caller's own arguments; None unless they are small, finite float64 arrays.
_Shortcut = Callable[..., _Floats | None]

def scaled(eta: _Floats, logs: _Floats, /) -> _Floats:
    """``exp(eta[:, None] + logs)``, where `logs` has a row for each eta, or one for all."""

def to_survival(cumulative: _Floats, /) -> _Floats:
    """``exp(-cumulative)``, which may overwrite its argument."""

def band(critical: float, scale: int, values: _Floats, errors: _Floats, /) -> tuple[_Floats, _Floats]:
    """The interval of each cumulative hazard, on the log, log-log or plain scale of survival."""

def residuals(kind: int, log_expected: _Floats, event: NDArray[np.bool_], /) -> _Floats:
    """The martingale, deviance or Cox-Snell residuals, which may overwrite `log_expected`."""

def linear_shortcut(centre: _Floats, coef: _Floats, shift: float, /) -> _Shortcut:
    """Of X: ``eta = (X - centre) @ coef + shift``."""

def exponential_shortcut(centre: _Floats, coef: _Floats, shift: float, log_factor: float, /) -> _Shortcut:
    """Of X: ``exp(eta + log_factor)``."""

def survival_shortcut(
    centre: _Floats,
    coef: _Floats,
    shift: float,
    times: _Floats,
    bounds: NDArray[np.int32],
    log_hazards: _Floats,
    /,
) -> _Shortcut:
    """Of X, times and the codes of strata: ``exp(-H exp(eta))``, where H is a stratum's step function."""
