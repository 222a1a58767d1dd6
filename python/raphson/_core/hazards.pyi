"""What follows from cumulative hazards, cell by cell."""

import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float64]

def scaled(eta: _Floats, logs: _Floats, /) -> _Floats:
    """``exp(eta[:, None] + logs)``, where `logs` has a row for each eta, or one for all."""

def to_survival(cumulative: _Floats, /) -> _Floats:
    """``exp(-cumulative)``, which may overwrite its argument."""

def band(scale: int, values: _Floats, half_widths: _Floats, /) -> tuple[_Floats, _Floats]:
    """The interval of each cumulative hazard, on the log, log-log or plain scale of survival."""

def residuals(kind: int, log_expected: _Floats, event: NDArray[np.bool_], /) -> _Floats:
    """The martingale, deviance or Cox-Snell residuals, which may overwrite `log_expected`."""
