"""Which axes of `Y` hold the points of a fit: one for a series, or more for an image."""

import math
from collections.abc import Mapping
from types import FunctionType
from typing import Any, NamedTuple, Self

import numpy as np

from raphson.optimize.callbacks import as_floats
from raphson.optimize.fitting.parameters import declared_names, is_compiled

_MOST_PREDICTORS = 100


class Axes(NamedTuple):
    given: tuple[int, ...]  # the shape of Y
    of_points: tuple[int, ...]

    @classmethod
    def read(cls, axis: Any, shape: tuple[int, ...], model: Any, x: Any, p0: Any) -> Self:
        count = len(shape)
        chosen = range(-_grid_rank(shape, model, x, p0), 0) if axis is None else np.ravel(axis).tolist()
        valid = all(type(k) is int and -count <= k < count for k in chosen)
        if count > 1 and not (valid and 0 < len({k % count for k in chosen}) == len(chosen)):
            raise ValueError(f"axis must be one of the {count} axes of Y, or a tuple of them, not {axis!r}")
        if count <= len(chosen) or count < 2 or 0 in (shape[k] for k in chosen):
            raise ValueError(f"Y must have an axis of fits and one of points, but has shape {shape}")
        return cls(shape, tuple(k % count for k in chosen))

    @property
    def points(self) -> tuple[int, ...]:
        """The shape of one fit's observations."""
        return tuple(self.given[k] for k in self.of_points)

    def flatten(self, array: Any, name: str) -> Any:
        """With one last axis for the points. An array with fewer axes than Y has the points last already."""
        rank = len(self.of_points)
        if array.ndim == len(self.given):
            array = np.moveaxis(array, self.of_points, tuple(range(-rank, 0)))
        if rank == 1 or array.shape in ((), (math.prod(self.points),)):
            return array
        fits = array.shape[:-rank]
        try:
            whole = (
                array if array.shape[-rank:] == self.points else np.broadcast_to(array, fits + self.points)
            )
        except ValueError:
            raise ValueError(f"{name} has shape {array.shape}, but each fit's is {self.points}") from None
        return whole.reshape(*fits, math.prod(self.points))


def takes_rows(model: Any, x: Any, p0: Any) -> bool:
    """Whether the rows of `x` are predictors, as many as there are fits: then one row loses an axis."""
    if type(model) is not FunctionType or min(np.shape(x)) < 2 or len(x) > _MOST_PREDICTORS:
        return False
    named = p0 is None or isinstance(p0, Mapping)
    start = np.ones(len(declared_names(model))) if named else np.atleast_1d(as_floats(p0, "p0"))
    with np.errstate(all="ignore"):
        values = model(as_floats(x, "x")[0].copy(), *start.reshape(-1, start.shape[-1])[0])
    return np.ndim(values) == np.ndim(x) - 2


def _grid_rank(shape: tuple[int, ...], model: Any, x: Any, p0: Any) -> int:
    """The number of axes of predictors that are grids over Y's last axes, as `np.meshgrid` gives; or 1."""
    if is_compiled(model):
        grids = model.layout.pick(x, "x")
    elif isinstance(x, np.ndarray):
        grids = list(x) if x.ndim > 2 and (x.shape != shape or takes_rows(model, x, p0)) else []
    else:
        grids = list(x.values()) if isinstance(x, Mapping) else x if isinstance(x, tuple | list) else []
    shapes = [np.shape(grid) for grid in grids[:_MOST_PREDICTORS] if isinstance(grid, np.ndarray | list)]
    rank = min(map(len, shapes), default=0)
    if len(shapes) < 2 or not 1 < rank < len(shape):
        return 1
    shared = [each for each in shapes if len(each) == rank]
    return rank if len(shared) > 1 and tuple(np.max(shared, axis=0)) == shape[-rank:] else 1
