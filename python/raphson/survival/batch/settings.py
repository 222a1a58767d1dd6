"""The arguments that a batch shares with the single fit, as one `Model`."""

from collections.abc import Sequence
from typing import Any

from raphson._data import Design
from raphson._regression.refits.model import ALWAYS, IF_FRACTIONAL_WEIGHTS, NEVER, Model
from raphson.survival.outcome import SurvivalRows
from raphson.survival.parametric.regression import read_aft_settings
from raphson.survival.semiparametric.regression import read_cox_settings


def read_model(
    dist: str | None,
    rows: SurvivalRows,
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
    shared, tie_method = (robust, ridge, method, init, max_iter, tol), 0
    if dist is None:
        options, sandwich, tie_method = read_cox_settings(rows, names, *shared, ties, firth)
    else:
        options, sandwich = read_aft_settings(dist, rows, Design(names, by_name=True), *shared)
    # Each fit goes by the weights of its own rows, as it would alone.
    by_weights = robust is None and rows.cluster is None
    return Model(
        dist, tie_method, (IF_FRACTIONAL_WEIGHTS if by_weights else ALWAYS) if sandwich else NEVER, options
    )
