"""The arguments that steer a fit, checked and put in the core's terms."""

from collections.abc import Sequence
from math import inf
from numbers import Real
from typing import Annotated, Any, NamedTuple

import numpy as np

from raphson._arguments import choose, read_flag, read_integer
from raphson._data import Rows
from raphson._data.numeric import Floats
from raphson._data.rows import levels_present
from raphson._state import LARGEST, Array, whole

MAX_ITER = 100
TOL = 1e-9
_LEAST_TOL = 1e-15  # a shorter step would change nothing
_MOST_TOL = 1e-3  # the steps along an asymptote would pass a looser test
# The information matrix and the copies that a fit makes of it take about 6 GB here.
MOST_COLUMNS = 10_000
ONE_CLUSTER = "cluster has only one level, and a robust covariance needs several"
METHODS = ("newton", "marquardt", "bfgs", "lbfgs")


class Options(NamedTuple):
    """What the core's estimator takes. `init` and `ridge` have a value for each parameter."""

    method: Annotated[int, whole(len(METHODS))]
    max_iter: Annotated[int, whole(2**31)]
    tol: float
    init: Annotated[Floats, Array("parameters")] | None
    ridge: Annotated[Floats, Array("parameters", within=(0, LARGEST))] | None


DEFAULTS = Options(0, MAX_ITER, TOL, None, None)


def read_options(
    method: str, max_iter: int, tol: float, init: Floats | None, ridge: Floats | None
) -> Options:
    """Check the solver's settings. `init` and `ridge` come from `read_init` and `read_ridge`."""
    if max_iter is MAX_ITER and tol is TOL and init is ridge is None and method is METHODS[0]:
        return DEFAULTS
    iterations = min(read_integer("max_iter", max_iter, 0), 2**31 - 1)
    if not isinstance(tol, Real) or not 0 < tol < 1:
        raise ValueError(f"tol must be a number between 0 and 1, not {tol!r}")
    return Options(
        choose("method", method, METHODS),
        iterations,
        min(max(float(tol), _LEAST_TOL), _MOST_TOL),
        init,
        ridge,
    )


def read_init(init: Any, names: Sequence[str]) -> Floats | None:
    """The starting values of the parameters with these names."""
    return None if init is None else _per_parameter("init", init, names)


def read_ridge(ridge: Any, names: Sequence[str]) -> Floats | None:
    """The penalty on each of the coefficients with these names, or None if there is none."""
    if type(ridge) is float and ridge == 0:
        return None
    penalties = _per_parameter("ridge", ridge, names)
    if (penalties < 0).any():
        raise ValueError(f"ridge must not be negative, but is {ridge!r}")
    return penalties if penalties.any() else None


def _per_parameter(argument: str, value: Any, names: Sequence[str]) -> Floats:
    """One number for all parameters, or one for each: in order, or by name in a mapping or Series."""
    if hasattr(value, "keys") and any(isinstance(key, str) for key in value.keys()):  # noqa: SIM118
        if set(value.keys()) != set(names):
            raise ValueError(
                f"{argument} has the names {list(value.keys())}, but the model has {list(names)}"
            )
        value = [value[name] for name in names]
    try:
        values = np.asarray(value)
    except ValueError:
        raise ValueError(f"{argument} must be one number or {len(names)}, but is {value!r}") from None
    if values.dtype.kind not in "fiu":
        raise TypeError(f"{argument} must be numbers, not {value!r}")
    if values.shape not in ((), (len(names),)):
        raise ValueError(f"{argument} must be one number or {len(names)}, but has shape {values.shape}")
    if not (np.abs(values) < inf).all():
        raise ValueError(f"{argument} must be finite, but is {value!r}")
    return np.full(len(names), values, dtype=np.float64)


def use_robust(robust: bool | None, rows: Rows, penalised: bool) -> bool:
    """Whether to use the sandwich: by default, with a cluster or with fractional weights and no ridge."""
    if rows.cluster is not None and levels_present(rows.cluster, rows.weights) == 1:
        raise ValueError(ONE_CLUSTER)
    return choose_robust(robust, rows.cluster is not None, rows.integer_weights, penalised)


def choose_robust(robust: bool | None, clustered: bool, integer_weights: bool, penalised: bool) -> bool:
    """The same, from those facts of the rows."""
    if robust is None:
        return clustered or not (integer_weights or penalised)
    if not read_flag("robust", robust) and clustered:
        raise ValueError("cluster only affects the robust covariance, so it cannot go with robust=False")
    return bool(robust)


def check_width(columns: int) -> None:
    """Refuse a model whose information matrix would not fit in memory."""
    if columns > MOST_COLUMNS:
        raise ValueError(
            f"X has {columns:,} columns, but one model takes at most {MOST_COLUMNS:,}. Is X transposed?"
        )
