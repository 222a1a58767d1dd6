"""What sees each iterate: the caller's callback and the history."""

from collections.abc import Callable
from inspect import signature
from typing import Any

import numpy as np

from raphson.optimize.callbacks import Floats
from raphson.optimize.result import History, OptimizeResult


class Watch:
    """Called with the start and then each iterate. Returns whether the solve should go on."""

    def __init__(self, callback: Callable[..., Any] | None, keep: bool, with_state: bool = False) -> None:
        """`with_state` allows trust-constr's `callback(x, state)`, which returns True to stop."""
        if callback is not None and not callable(callback):
            raise TypeError(f"callback must be callable, not {type(callback).__name__}")
        self._callback = callback
        names = [] if callback is None else _parameters(callback)
        self._wants_result = names == ["intermediate_result"]
        self._wants_state = with_state and len(names) > 1
        self._keep = keep
        self._rows: list[tuple[Floats, float, Floats]] = []
        self._iterations = -1

    def __call__(self, x: Floats, fun: float, jac: Floats | None) -> bool:
        self._iterations += 1
        if self._keep:
            self._rows.append((x.copy(), fun, np.full(x.size, np.nan) if jac is None else jac.copy()))
        if self._callback is None or self._iterations == 0:
            return True
        try:
            if self._wants_result or self._wants_state:
                result = OptimizeResult(x=x, fun=fun, jac=jac, nit=self._iterations)
                if self._wants_state:
                    return not self._callback(x, result)
                self._callback(intermediate_result=result)
            else:
                self._callback(x)
        except StopIteration:
            return False
        return True

    def history(self) -> History:
        return History(*(np.array([row[k] for row in self._rows]) for k in range(3)))


def _parameters(callback: Callable[..., Any]) -> list[str]:
    try:
        return list(signature(callback).parameters)
    except ValueError:  # a built-in without a signature
        return []
