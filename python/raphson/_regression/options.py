"""The arguments that steer a fit, checked and put in the core's terms."""

from collections.abc import Sequence
from math import inf
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from raphson._arguments import choose, read_flag, read_integer
from raphson._data.numeric import Floats
from raphson._memory import require_memory
from raphson.survival.outcome import SurvivalRows
from raphson.survival.sample import levels_present

MAX_ITER = 100
TOL = 1e-9
_LEAST_TOL = 1e-15  # a shorter step would change nothing
_MOST_TOL = 1e-3  # the steps along an asymptote would pass a looser test
_MOST_OFFSET = 1e6
# With m events for each of many scales, the standard errors are about (m - 2) / m of the truth.
_MANY_SCALES, _LEAST_EVENTS_A_SCALE = 10, 8
# The information matrix and the copies that a fit makes of it take about 6 GB here.
MOST_COLUMNS = 10_000
METHODS = ("newton", "marquardt", "bfgs", "lbfgs")


class Options(NamedTuple):
    """What the core's estimator takes. `init` and `ridge` have a value for each parameter."""

    method: int
    max_iter: int
    tol: float
    init: Floats | None
    ridge: Floats | None
    firth: bool = False


_DEFAULTS = Options(0, MAX_ITER, TOL, None, None)


def read_options(
    method: str, max_iter: int, tol: float, init: Floats | None, ridge: Floats | None
) -> Options:
    """Check the solver's settings. `init` and `ridge` come from `read_init` and `read_ridge`."""
    if max_iter is MAX_ITER and tol is TOL and init is ridge is None and method is METHODS[0]:
        return _DEFAULTS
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


def use_robust(robust: bool | None, rows: SurvivalRows, penalised: bool) -> bool:
    """Whether to use the sandwich: by default, with a cluster or with fractional weights and no ridge."""
    if rows.cluster is not None and levels_present(rows.cluster, rows.weights) == 1:
        raise ValueError("cluster has only one level, and a robust covariance needs several")
    if robust is None:
        return rows.cluster is not None or not (rows.integer_weights or penalised)
    if not read_flag("robust", robust) and rows.cluster is not None:
        raise ValueError("cluster only affects the robust covariance, so it cannot go with robust=False")
    return bool(robust)


def check_exact(rows: SurvivalRows, robust: bool) -> None:
    """Refuse what the likelihood for exact ties does not define."""
    if rows.weights is not None and ((rows.weights != 0) & (rows.weights != 1)).any():
        raise ValueError('ties="exact" takes no weights other than 0 and 1. Repeat the rows, or use "efron"')
    if robust:
        raise ValueError('ties="exact" has no robust covariance, so it cannot go with cluster or robust=True')


def check_parametric(rows: SurvivalRows) -> None:
    """Refuse clusters and scales whose scores would not fit in memory, and offsets that swamp log time."""
    if rows.cluster and rows.strata:
        clusters, strata = rows.cluster.count, rows.strata.count
        what = f"the scores of {clusters:,} clusters for the scales of {strata:,} strata"
        require_memory(clusters * strata, what, "use fewer strata")
    if rows.offset is None:
        return
    huge = np.abs(rows.offset) > _MOST_OFFSET
    if (huge := huge if rows.weights is None else huge & (rows.weights > 0)).any():
        raise ValueError(
            "offset is added to log time, so it must lie within 1e6 of zero, but does not in "
            f"{rows.describe_rows(huge)}"
        )


def check_scales(rows: SurvivalRows) -> None:
    """Refuse many strata with few events, unless clusters are to allow for the noise in their scales."""
    strata = levels_present(rows.strata, rows.weights) or 1
    if strata < _MANY_SCALES or rows.cluster is not None:
        return
    counts = 1 if rows.weights is None else rows.weights if rows.integer_weights else rows.weights > 0
    seen = rows.event if rows.upper is None else rows.event & (rows.upper < np.inf)
    if 0 < (events := np.sum(seen * counts)) < _LEAST_EVENTS_A_SCALE * strata:
        raise ValueError(
            f"each of the {strata:,} strata gets a scale of its own, from {events / strata:.1f} events on "
            "average, which makes the standard errors far too small. For matched sets or small centres, pass "
            "them as cluster= instead, or as the strata of a Cox model"
        )


def check_width(columns: int) -> None:
    """Refuse a model whose information matrix would not fit in memory."""
    if columns > MOST_COLUMNS:
        raise ValueError(
            f"X has {columns:,} columns, but one model takes at most {MOST_COLUMNS:,}. Is X transposed?"
        )


def core_columns(rows: SurvivalRows) -> tuple[Any, ...]:
    """The per-row arguments, in the order that the core takes them."""
    strata = rows.strata
    codes, count = (None, 1) if strata is None else (strata.codes, strata.count)
    return rows.time, rows.event, rows.entry, rows.weights, rows.offset, codes, count


def core_clusters(rows: SurvivalRows) -> tuple[Any, int]:
    """The clusters' codes and their number, as the core takes them."""
    return (None, 1) if rows.cluster is None else (rows.cluster.codes, rows.cluster.count)
