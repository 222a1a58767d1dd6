"""Common curves, with their Jacobians and simulated data."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Curve:
    model: Callable
    jacobian: Callable
    point: Callable  # the value and the derivatives at one point, for compiling
    span: tuple[float, float]
    truth: tuple[float, ...]
    start: tuple[float, ...]
    noise: float

    @property
    def bounds(self):
        return np.zeros(len(self.truth)), 20 * np.array(self.truth)


def decay(x, a, k, c):
    return a * np.exp(-k * x) + c


def decay_jacobian(x, a, k, c):
    e = np.exp(-k * x)
    return np.column_stack([e, -a * x * e, np.ones_like(x)])


def gaussian(x, a, mu, width, c):
    return a * np.exp(-0.5 * ((x - mu) / width) ** 2) + c


def gaussian_jacobian(x, a, mu, width, c):
    z = (x - mu) / width
    e = np.exp(-0.5 * z**2)
    slope = a / width * e * z
    return np.column_stack([e, slope, slope * z, np.ones_like(x)])


def michaelis_menten(x, top, half):
    return top * x / (half + x)


def michaelis_menten_jacobian(x, top, half):
    share = x / (half + x)
    return np.column_stack([share, -top * share / (half + x)])


def logistic(x, bottom, top, half, hill):
    return bottom + (top - bottom) / (1 + (half / x) ** hill)


def logistic_jacobian(x, bottom, top, half, hill):
    share = 1 / (1 + (half / x) ** hill)
    slope = (bottom - top) * share * (1 - share)
    return np.column_stack([1 - share, share, slope * hill / half, slope * np.log(half / x)])


def decay_point(x, p):
    e = np.exp(-p[1] * x)
    return p[0] * e + p[2], e, -p[0] * x * e, 1.0


def gaussian_point(x, p):
    z = (x - p[1]) * (1 / p[2])
    e = np.exp(-0.5 * z * z)
    slope = p[0] / p[2] * e * z
    return p[0] * e + p[3], e, slope, slope * z, 1.0


def michaelis_menten_point(x, p):
    inverse = 1 / (p[1] + x)
    return p[0] * x * inverse, x * inverse, -p[0] * x * inverse * inverse


def logistic_point(x, p):
    distance = np.log(p[2] / x)
    share = 1 / (1 + np.exp(p[3] * distance))
    slope = (p[0] - p[1]) * share * (1 - share)
    return p[0] + (p[1] - p[0]) * share, 1 - share, share, slope * p[3] / p[2], slope * distance


CURVES = {
    "decay": Curve(decay, decay_jacobian, decay_point, (0, 4), (2.5, 1.3, 0.5), (1.5, 0.8, 0.2), 0.05),
    "Gaussian": Curve(
        gaussian, gaussian_jacobian, gaussian_point, (0, 10), (3, 5, 1.2, 0.5), (2, 4.5, 1.8, 0.2), 0.06
    ),
    "Michaelis-Menten": Curve(
        michaelis_menten, michaelis_menten_jacobian, michaelis_menten_point, (0.1, 20), (10, 3), (6, 1.5), 0.2
    ),
    "logistic": Curve(
        logistic, logistic_jacobian, logistic_point, (0.1, 20), (1, 9, 4, 1.8), (0.5, 7, 2.5, 1), 0.16
    ),
}


def simulate(name, n):
    """Points with normal noise of about 2% of the curve's range."""
    curve = CURVES[name]
    x = np.linspace(*curve.span, n)
    y = curve.model(x, *curve.truth) + np.random.default_rng(n).normal(0, curve.noise, n)
    return {"curve": curve, "x": x, "y": y, "p0": list(curve.start)}
