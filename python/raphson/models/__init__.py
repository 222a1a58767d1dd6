"""Common curves, compiled, which find their own starting values: `curve_fit(models.gaussian, x, y)`."""

from collections.abc import Callable, Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from raphson._compile.model import CompiledModel, describe_function
from raphson.models import guesses
from raphson.optimize.callbacks import Floats

__all__ = ["exponential_decay", "gaussian", "logistic4", "lorentzian", "michaelis_menten", "power_law"]


class Curve(CompiledModel, kind="curve"):
    """A compiled model that can guess its parameters."""

    def __init__(self, formula: Callable[..., Any], rule: guesses.Rule) -> None:
        super().__init__(*describe_function(formula))
        self.__doc__, self._rule = formula.__doc__, rule

    def guess(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Starting values for each series along the last axis of `y`. Points with NaN are left out.

        Parameters
        ----------
        x, y
            The predictor and the observations.
        """
        return guesses.guess(self._rule, x, y)

    def _to_state(self) -> dict[str, Any]:
        return {"name": self.__name__}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        curve: Self = {name: globals()[name] for name in __all__}[state["name"]]
        return curve


def _curve(rule: guesses.Rule) -> Callable[[Callable[..., Any]], Curve]:
    return lambda formula: Curve(formula, rule)


@_curve(guesses.exponential_decay)
def exponential_decay(x: Any, amplitude: Any, rate: Any, offset: Any) -> Any:
    """`amplitude * exp(-rate * x) + offset`. A negative rate is growth."""
    return amplitude * np.exp(-rate * x) + offset


@_curve(guesses.gaussian)
def gaussian(x: Any, amplitude: Any, center: Any, sigma: Any, offset: Any) -> Any:
    """`amplitude * exp(-((x - center) / sigma)**2 / 2) + offset`: a peak, or a dip."""
    return amplitude * np.exp(-0.5 * ((x - center) * (1 / sigma)) ** 2) + offset


@_curve(guesses.lorentzian)
def lorentzian(x: Any, amplitude: Any, center: Any, gamma: Any, offset: Any) -> Any:
    """`amplitude / (1 + ((x - center) / gamma)**2) + offset`. gamma is the half width at half height."""
    return amplitude * (1 / (1 + ((x - center) * (1 / gamma)) ** 2)) + offset


@_curve(guesses.michaelis_menten)
def michaelis_menten(x: Any, vmax: Any, km: Any) -> Any:
    """`vmax * x / (km + x)`."""
    return vmax * (x / (km + x))


@_curve(guesses.logistic4)
def logistic4(x: Any, bottom: Any, top: Any, ec50: Any, hill: Any) -> Any:
    """`bottom + (top - bottom) / (1 + (ec50 / x)**hill)`, for doses x >= 0. A falling curve has hill < 0."""
    return bottom + (top - bottom) * (1 / (1 + np.exp(hill * (np.log(ec50) - np.log(x)))))


@_curve(guesses.power_law)
def power_law(x: Any, amplitude: Any, exponent: Any) -> Any:
    """`amplitude * x**exponent`, for x >= 0."""
    return amplitude * x**exponent
