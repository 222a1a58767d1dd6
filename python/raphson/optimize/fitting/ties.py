"""Parameters that are functions of the others. The solver holds them still, and the model ignores them."""

from collections.abc import Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np

from raphson.optimize.callbacks import Floats
from raphson.optimize.fitting.derived import ByName, find_slopes
from raphson.optimize.fitting.parameters import Box, is_compiled, position, sides
from raphson.optimize.fitting.problem import Solution, evaluate, is_python


class _Copy(ByName):
    def __init__(self, source: int) -> None:
        self.used = [source]

    def __call__(self, params: Any) -> Any:
        return params[self.used[0]]


class Ties:
    """The argument `tied`."""

    def __init__(self, tied: Any, names: Sequence[str], box: Box, jac: Any) -> None:
        """The `box` may have a row for each of many fits."""
        if not isinstance(tied, Mapping):
            raise TypeError("tied must be {name: another's name, or a function such as lambda a: 2 * a}")
        if callable(jac):
            raise ValueError("tied cannot be used with jac; leave it out, or compile the model")
        rules = {
            position(key, names): _Copy(position(rule, names))
            if isinstance(rule, str)
            else ByName(rule, names)
            for key, rule in tied.items()
        }
        try:
            order = list(TopologicalSorter({j: rule.used for j, rule in rules.items()}).static_order())
        except CycleError as error:
            circle = " to ".join(names[j] for j in error.args[1])
            raise ValueError(f"tied goes round in a circle, from {circle}") from None
        self._rules = {j: rules[j] for j in order if j in rules}
        self._names, self._box = names, sides(box, len(names))
        self.mask = np.isin(range(len(names)), list(rules))
        if both := np.argwhere(self.mask & (self._box[0] == self._box[1]))[:, -1].tolist():
            raise ValueError(f"{names[both[0]]} cannot be both fixed and tied")

    def __call__(self, params: Iterable[Any]) -> list[Any]:
        complete = list(params)
        for j, rule in self._rules.items():
            complete[j] = rule(complete)
        return complete

    def check_shared(self, shared: Sequence[int]) -> None:
        """A tied parameter has one value for all the curves only if those that it follows do."""
        fixed: Any = np.equal(*self._box).reshape(-1, self.mask.size).all(axis=0)
        for j in shared:
            if j in self._rules and (
                own := [k for k in self._rules[j].used if not (k in shared or fixed[k])]
            ):
                raise ValueError(
                    f"{self._names[j]} is shared, but tied to {self._names[own[0]]}: share both, or neither"
                )

    def held(self, start: Floats, box: Box) -> tuple[Floats, tuple[Floats, Floats]]:
        """The start and the box, for the solver."""
        start, lower, upper = (
            np.where(self.mask, 1.0, each) for each in (start, *sides(box, self.mask.size))
        )
        return start, (lower, upper)

    def bind(self, model: Any) -> Any:
        """The model with the ties inside it."""
        if is_compiled(model):
            try:
                return model._reparametrised(self)
            except TypeError as error:
                raise TypeError(f"the ties of a compiled model are compiled too, but: {error}") from None
        return _Tied(model, self)

    def complete(self, params: Floats, inverse: Floats, se: Floats) -> tuple[Floats, Floats, Any]:
        """The parameters, their `inverse` information and which have infinite `se`, with the tied filled in.

        Any fits are on the first axes.
        """
        params, inverse, se = params.copy(), inverse.copy(), se.copy()
        for j, rule in self._rules.items():
            by_parameter = np.moveaxis(params, -1, 0), np.moveaxis(se, -1, 0)
            params[..., j], slopes = find_slopes(rule, *by_parameter, (None, None))
            inverse[..., j, :] = inverse[..., :, j] = np.einsum("...i,...ij->...j", slopes, inverse)
            inverse[..., j, j] = (slopes * inverse[..., j, :]).sum(axis=-1)
            se[..., j] = np.where(slopes == 0, 0, np.abs(slopes) * np.where(slopes == 0, 0, se)).sum(axis=-1)
        return params, inverse, np.isinf(se)

    def complete_solution(self, found: Solution, points: int) -> Solution:
        if not found.inverse.size:
            return found._replace(params=np.array(self(found.params), float))
        se = np.sqrt(found.inverse.diagonal() * 2 * found.cost / points)
        se[list(found.unidentified)] = np.inf
        params, inverse, loose = self.complete(found.params, found.inverse, se)
        if not found.code and (outside := self.outside(params)).any():
            raise ValueError(
                f"{self._names[outside.argmax()]} is tied, and ends outside its bounds; "
                "bound the parameters that it is tied to instead"
            )
        tied, unidentified = (tuple(np.flatnonzero(each).tolist()) for each in (self.mask, loose))
        return found._replace(params=params, inverse=inverse, unidentified=unidentified, tied=tied)

    def outside(self, params: Floats) -> Any:
        """Which parameters are outside their bounds, as only the tied can be."""
        return (params < self._box[0]) | (params > self._box[1])


class _Tied:
    def __init__(self, model: Any, ties: Ties) -> None:
        self._model, self._ties, self._python = model, ties, is_python(model)

    def __call__(self, x: Any, *params: Any) -> Any:
        complete = self._ties(params)
        return self._model(x, *complete) if self._python else evaluate(self._model, x, np.array(complete))
