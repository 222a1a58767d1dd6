"""The choice of the values that stand in for missing and unseen ones."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from raphson._data import Design, Groups
from raphson._data.columns import Column, to_column
from raphson._data.defaults import Defaults
from raphson._data.frames import is_scalar, to_frame
from raphson._data.groups import to_groups
from raphson._data.numeric import Floats, find_missing
from raphson._regression.observed import Observed, declared_levels, require_known


def read_defaults(
    values: Any, designs: Sequence[Design], observe: Callable[[], Sequence[Observed]]
) -> Defaults:
    """From the argument of `with_defaults`. The rows that `observe` gives have the first design."""
    variables = {name: design for design in designs for name in design.variables}
    weights = None
    if isinstance(values, str) and values == "typical":
        if not (observed := observe()):
            raise ValueError(
                "typical values need the rows of the fit, which without_data() left out and a penalised fit "
                "never has. Pass a data frame of rows, or a dict of values"
            )
        columns = {name: observed[0].column(name) for name in designs[0].variables}
        weights = observed[0].weights()
    elif (frame := to_frame(values, "the defaults")) is None:
        raise TypeError(f'defaults must be "typical", a dict of values or a data frame, not {values!r:.80}')
    else:
        if isinstance(values, Mapping):
            require_known("the dict of defaults", frame.names, variables)
        given = {name: frame[name] for name in variables if name in frame}
        columns = {name: to_column([own] if is_scalar(own) else own, name) for name, own in given.items()}
    return {
        name: _typical(name, column, weights, declared_levels(variables[name], name) is not None)
        for name, column in columns.items()
    }


def _typical(name: str, column: Column, weights: Floats | None, categorical: bool) -> Any:
    """The commonest label, or else the lower median."""
    weights = np.ones(len(column)) if weights is None else weights
    counted = (weights > 0) & ~find_missing({name: column}).get(name, np.False_)
    if not counted.any():
        raise ValueError(f"there is no value of {name!r} to be its default")
    groups = to_groups(column[counted])
    totals = np.bincount(groups.codes, weights[counted])
    if isinstance(column, Groups):
        return groups.levels[totals.argmax()]
    value = groups.labels[totals.argmax() if categorical else totals.cumsum().searchsorted(totals.sum() / 2)]
    return np.array(value) if column.dtype.kind in "mM" else value.item()
