"""Curves that guess their own start, and their sums."""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any, Self

from numpy.typing import ArrayLike

from raphson._compile.model import CompiledModel, describe_function
from raphson._state import each, expect
from raphson.models import guesses
from raphson.models.stages import Stages
from raphson.optimize.callbacks import Floats


class Curve(CompiledModel, kind="curve"):
    """A compiled model that can guess its parameters. Curves add, as in `gaussian + gaussian + linear`."""

    def __init__(self, formula: Callable[..., Any], rule: guesses.Rule, widths: Sequence[float] = ()) -> None:
        """A peak's parameters end in its `widths`, for a full width of one at half height, and its offset."""
        super().__init__(*describe_function(formula))
        self.__doc__, self._rule, self._widths = formula.__doc__, rule, tuple(widths)
        self._terms: tuple[Curve, ...] = (self,)

    def guess(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Starting values for each series along the last axis of `y`. Points with NaN are left out.

        Parameters
        ----------
        x, y
            The predictor and the observations.
        """
        return guesses.guess(self._rule, x, y)

    def __add__(self, other: "Curve") -> "CurveSum":
        return add_curves(self._terms + other._terms) if isinstance(other, Curve) else NotImplemented

    def __radd__(self, other: int) -> Self:
        """For the built-in `sum`, which starts from zero."""
        return self if isinstance(other, int) and other == 0 else NotImplemented

    @property
    def _level(self) -> str | None:
        """The parameter that only adds a constant."""
        return next((name for name in ("offset", "bottom") if name in self.names), None)

    @property
    def _own_names(self) -> tuple[str, ...]:
        return tuple(name for name in self.names if name != "offset")

    def _to_state(self) -> dict[str, Any]:
        return {"name": self.__name__}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        package = sys.modules["raphson.models"]
        curve: Self = {name: getattr(package, name) for name in package.__all__}[state["name"]]
        return curve


class CurveSum(Curve, kind="curve_sum"):
    """A sum of ready-made curves. A parameter's name ends in its term's number. One `offset` is last."""

    def __init__(self, terms: tuple[Curve, ...]) -> None:
        self._terms = terms
        names = [f"{name}_{k}" for k, term in enumerate(terms, 1) for name in term._own_names]
        # A sigmoid's two ends make the constant already.
        levels = {term._level for term in terms}
        self._has_offset = "offset" in levels and "bottom" not in levels

        def formula(x: Any, *params: Any) -> Any:
            return sum(self.components(x, *params), params[-1] if self._has_offset else 0)

        self.names = (*names, *["offset"] * self._has_offset)
        _, arguments, records, layout = describe_function(formula, self.names)
        CompiledModel.__init__(self, " + ".join(term.__name__ for term in terms), arguments, records, layout)

    def components(self, x: Any, *params: Any) -> list[Any]:
        """The values of each term, without the offset.

        Parameters
        ----------
        x, *params
            As for the sum itself, such as `model.components(x, *fit.params)`.
        """
        self._check_size(len(params))
        rest = iter(params)
        return [
            term(x, *islice(rest, len(term._own_names)), *[0.0] * ("offset" in term.names))
            for term in self._terms
        ]

    def guess(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Starting values for each series along the last axis of `y`, with the peaks from left to right.

        Parameters
        ----------
        x, y
            The predictor and the observations.
        """
        return guesses.guess(
            lambda x, y: list(Stages(add_curves, x, y).guess(self._terms).T), x, y, whole=True
        )

    def _to_state(self) -> dict[str, Any]:
        return {"terms": tuple(term.__name__ for term in self._terms)}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        expect(state, terms=each(str, kind=tuple))
        return cls(tuple(Curve._from_state({"name": name}) for name in state["terms"]))


add_curves = cache(CurveSum)
