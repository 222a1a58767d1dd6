"""Common curves, compiled, which find their own starting values: `curve_fit(models.gaussian, x, y)`.

They add, as in `models.gaussian + models.gaussian + models.linear`.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from raphson._compile.tracer import call_traced
from raphson.models import guesses
from raphson.models.curve import Curve

__all__ = [
    "exponential_decay",
    "gaussian",
    "linear",
    "logistic4",
    "lorentzian",
    "michaelis_menten",
    "power_law",
    "voigt",
]


def _curve(rule: guesses.Rule, *widths: float) -> Callable[[Callable[..., Any]], Curve]:
    return lambda formula: Curve(formula, rule, widths)


@_curve(guesses.linear)
def linear(x: Any, slope: Any, offset: Any) -> Any:
    """`slope * x + offset`."""
    return slope * x + offset


@_curve(guesses.exponential_decay)
def exponential_decay(x: Any, amplitude: Any, rate: Any, offset: Any) -> Any:
    """`amplitude * exp(-rate * x) + offset`. A negative rate is growth."""
    return amplitude * np.exp(-rate * x) + offset


@_curve(guesses.gaussian, 1 / guesses.GAUSSIAN_BREADTH)
def gaussian(x: Any, amplitude: Any, center: Any, sigma: Any, offset: Any) -> Any:
    """`amplitude * exp(-((x - center) / sigma)**2 / 2) + offset`: a peak, or a dip."""
    return amplitude * np.exp(-0.5 * ((x - center) * (1 / sigma)) ** 2) + offset


@_curve(guesses.lorentzian, 1 / 2)
def lorentzian(x: Any, amplitude: Any, center: Any, gamma: Any, offset: Any) -> Any:
    """`amplitude / (1 + ((x - center) / gamma)**2) + offset`. gamma is the half width at half height."""
    return amplitude * (1 / (1 + ((x - center) * (1 / gamma)) ** 2)) + offset


@_curve(guesses.voigt, *guesses.VOIGT_WIDTHS)
def voigt(x: Any, amplitude: Any, center: Any, sigma: Any, gamma: Any, offset: Any) -> Any:
    """A Gaussian of `sigma` convolved with a Lorentzian of `gamma`, of height `amplitude` above `offset`."""
    shape, peak = (call_traced("voigt_profile", at, abs(sigma), abs(gamma)) for at in (x - center, 0))
    return amplitude / peak * shape + offset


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
