"""How far the points of a population are from meeting some constraints."""

from typing import Any

import numpy as np

from raphson.optimize.callbacks import Floats, as_floats
from raphson.optimize.constraints import listed, read_constraint
from raphson.optimize.native import is_native


class Violations:
    """The constraints are in any form that `minimize` takes, but Python or compiled and not native."""

    def __init__(self, constraints: Any, x: Floats, vectorized: bool) -> None:
        self.constraints, self.size, self._vectorized = listed(constraints), x.size, vectorized
        self._parts: list[tuple[Any, ...]] = []
        for k, given in enumerate(self.constraints):
            block = read_constraint(given, f"constraints[{k}]", x)
            fun = given["fun"] if isinstance(given, dict) else getattr(given, "fun", None)
            if is_native(fun):
                raise ValueError("differential_evolution takes constraints in Python or compiled, not native")
            args = () if block.fun is None or block.fun.native else block.fun.args
            self._parts.append((block.matrix, fun, args, np.array(block.low), np.array(block.high)))

    def __call__(self, points: Floats) -> Floats:
        """The sum of the violations at each row of `points`."""
        total = np.zeros(len(points))
        for excess in self.excesses(points):
            total += excess.sum(axis=1)
        return total

    def excesses(self, points: Floats) -> list[Floats]:
        found = []
        for matrix, fun, args, low, high in self._parts:
            if matrix is not None:
                values = points @ matrix.T
            elif self._vectorized:
                values = as_floats(fun(points.T.copy(), *args), "a constraint").reshape(low.size, -1).T
            else:
                values = as_floats([fun(x.copy(), *args) for x in points], "a constraint").reshape(
                    -1, low.size
                )
            found.append(np.abs(values - np.minimum(np.maximum(values, low), high)))
        return found
