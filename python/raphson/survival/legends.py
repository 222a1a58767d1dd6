"""What to call the curves of new rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from raphson._data.columns import is_pandas
from raphson._plots.curves import check_curve_count
from raphson.survival.outcome.paths import CovariatePath

_MOST_NAMED = 3  # variables in a label


def row_labels(X: Any, count: int, given: Sequence[Any] | None = None) -> Sequence[Any] | None:
    """Those `given`; or a frame's own index; or the values that tell the rows apart; or their positions."""
    check_curve_count(count)
    if given is not None or count < 2:
        return given
    if isinstance(X, CovariatePath) and len(X) > 1:
        return X.ids
    if is_pandas(X, "DataFrame") and len(X) == count and list(X.index) != list(range(count)):
        return list(X.index)
    columns = X.items() if hasattr(X, "items") else ()
    spelled = [[_spell(name, value) for value in column] for name, column in columns if np.ndim(column) == 1]
    differing = [column for column in spelled if len(column) == count and len(set(column)) > 1]
    if 0 < len(differing) <= _MOST_NAMED:
        return list(map(", ".join, zip(*differing, strict=True)))
    return [f"row {i}" for i in range(count)]


def _spell(name: Any, value: Any) -> str:
    return f"{name} = {value:g}" if isinstance(value, float | np.floating) else f"{name} = {value}"
