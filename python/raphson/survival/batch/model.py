"""The model and the rows of a batch, in the core's terms."""

from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import choose, read_flag
from raphson._memory import require_memory
from raphson.survival.data import Design, Rows
from raphson.survival.data.messages import counted
from raphson.survival.data.numeric import Floats
from raphson.survival.options import (
    Options,
    check_exact,
    check_parametric,
    check_width,
    core_clusters,
    core_columns,
    read_init,
    read_options,
    read_ridge,
    use_robust,
)
from raphson.survival.parametric.parameters import check_strata, check_times, read_start_and_ridge
from raphson.survival.semiparametric.fit import TIES

# When a fit gets the robust covariance.
NEVER, ALWAYS, IF_FRACTIONAL_WEIGHTS = range(3)


class Sample(NamedTuple):
    """All that a fit reads."""

    x: NDArray[Any]
    columns: tuple[Any, ...]
    upper: Floats | None
    cluster: NDArray[np.int32] | None
    clusters: int

    @classmethod
    def of(cls, rows: Rows, x: NDArray[Any]) -> "Sample":
        """The rows, with `x` as their covariates."""
        return cls(x, core_columns(rows), rows.upper, *core_clusters(rows))

    def take(self, rows: NDArray[np.int32] | slice) -> "Sample":
        """Some of the rows."""

        def cut(value: Any) -> Any:
            return value[rows] if isinstance(value, np.ndarray) else value

        return Sample(self.x[rows], tuple(map(cut, self.columns)), *map(cut, self[2:]))


def check_results(fits: int, parameters: int, remedy: str) -> None:
    """Refuse a batch whose results would not fit in memory."""
    # A parameter has an estimate, a standard error, z and p. The rest of a fit counts as one more.
    what = f"the results of {fits:,} fits of {counted(parameters, 'parameter')}"
    require_memory(4 * fits * (parameters + 1), what, remedy)


class Model(NamedTuple):
    """What every fit is to do. `dist` is None for Cox's model."""

    dist: str | None
    ties: int
    robust: int
    options: Options


def read_model(
    dist: str | None,
    rows: Rows,
    names: Sequence[str],
    *,
    robust: bool | None,
    ridge: Any,
    method: str,
    max_iter: int,
    tol: float,
    init: Any = None,
    ties: str = "efron",
    firth: bool = False,
) -> Model:
    """Check the single fit's arguments, for a model of the rows whose columns have these names."""
    check_width(len(names))
    if dist is None:
        start, penalties = read_init(init, names), read_ridge(ridge, names)
    else:
        check_times(rows)
        check_parametric(rows)
        if rows.strata is not None:
            check_strata(dist, rows, rows.strata)
        named = copy(rows)
        named.design = Design(names, by_name=True)
        start, penalties = read_start_and_ridge(dist, named, init, ridge)
    options = read_options(method, max_iter, tol, start, penalties)._replace(firth=read_flag("firth", firth))
    sandwich, tie_method = use_robust(robust, rows, penalties is not None), choose("ties", ties, TIES)
    if TIES[tie_method] == "exact":
        check_exact(rows, sandwich)
    # Each fit goes by the weights of its own rows, as it would alone.
    by_weights = robust is None and rows.cluster is None
    return Model(
        dist, tie_method, (IF_FRACTIONAL_WEIGHTS if by_weights else ALWAYS) if sandwich else NEVER, options
    )
