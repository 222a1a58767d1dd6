"""The arguments that a batch shares with the single fit, as one `Model`."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from raphson._arguments import choose, read_flag
from raphson.survival.data import Design, Rows
from raphson.survival.options import (
    check_exact,
    check_parametric,
    check_width,
    read_init,
    read_options,
    read_ridge,
    use_robust,
)
from raphson.survival.parametric.parameters import check_strata, check_times, read_start_and_ridge
from raphson.survival.refits.model import ALWAYS, IF_FRACTIONAL_WEIGHTS, NEVER, Model
from raphson.survival.semiparametric.fit import TIES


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
