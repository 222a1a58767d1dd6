"""The comparison of a compiled model with the function that it was traced from.

The stand-ins cannot deceive `type(x)`, nor know of a function's hidden state, so the two may differ. They are
compared as soon as the model is made, while the values that it captured are still the function's.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from raphson._compile.columns import Layout, is_in_matrix, part_of
from raphson.optimize.callbacks import Floats

# Of both signs and many sizes, with the 0 and 1 of an indicator.
_COLUMN = np.array([0.37, 1.93, 0.81, 1, 0, -0.59, 6.7, -4.3, 0.013, 83.1, 2900.7])
_MOST_COLUMNS = 100_000
_NUDGE = 1 + 1e-11


def audit(f: Callable[..., Any], model: Callable[..., Floats], layout: Layout, size: int) -> None:
    """Refuse a `model` that does not give the values of `f`, on made-up data."""
    keys = list(map(part_of, layout.keys))
    places = [key[0] if isinstance(key, tuple) else key for key in keys]
    width = layout.unpacked or 2 * max((abs(k) for k in places if isinstance(k, int)), default=0) + 1
    if width > _MOST_COLUMNS or len({type(key) for key in keys}) > 1:
        return  # no one container would serve
    params = 0.6 + np.sqrt(np.arange(2.0, size + 2) / 7.3) % 0.9
    with np.errstate(all="ignore"):
        ours = np.ravel(model(_data(layout, width), *params))
        try:
            theirs = np.broadcast_to(np.asarray(f(_data(layout, width), *params), float).ravel(), ours.shape)
        except Exception as error:
            raise TypeError(
                f"cannot compile a model that fails on real arrays, with {error!r}, though not on stand-ins"
            ) from error
        gaps = np.abs(ours - theirs)
        if not (differ := np.isfinite(gaps) & (gaps > 1e-6 * np.abs(theirs))).any():
            return
        # An ill-conditioned formula magnifies the last digits, in which the two may differ.
        nudged = np.ravel(model(_data(layout, width, _COLUMN * _NUDGE), *params * _NUDGE))
        differ &= gaps > 10 * np.abs(nudged - ours)
        differ &= (gaps > 1e-12) | (gaps > 1e3 * np.abs(nudged - ours)) & (nudged != ours)
    if np.count_nonzero(differ) > 1:
        raise TypeError(
            "cannot compile a model that acts differently on real arrays: it must not branch on type(x), "
            "draw random numbers, or keep a state between calls"
        )


class _Table(dict[Any, Any]):
    """Like a data frame, it gives a matrix for a list of names."""

    def __getitem__(self, key: Any) -> Any:
        return (
            np.column_stack([self[name] for name in key]) if type(key) is list else super().__getitem__(key)
        )


def _data(layout: Layout, width: int, column: Floats = _COLUMN) -> Any:
    if not layout.keys:
        return column.copy()
    table = column[(np.arange(max(width, layout.width))[:, None] + np.arange(_COLUMN.size)) % _COLUMN.size]
    keys: Any = layout.keys
    matrices = {key[0]: np.resize(table, (key[2], column.size)).T for key in keys if is_in_matrix(key)}
    if None in matrices:
        return matrices[None]
    if isinstance(part_of(keys[0]), str):
        return _Table(zip(keys, table, strict=False), **matrices)
    if matrices:
        return tuple(matrices.get(k, matrices.get(k - width, table[k])) for k in range(width))
    return table.T if isinstance(layout.keys[0], tuple) else table
