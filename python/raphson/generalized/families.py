"""What predictions and residuals need of each link and distribution. The core has their likelihoods."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

import numpy as np

from raphson._core.special import normal_sf
from raphson._data.numeric import Floats
from raphson._state import LARGEST

# Each family's links. The first is the default.
LINKS = {
    "binomial": ("logit", "probit", "cloglog"),
    "poisson": ("log",),
    "negative_binomial": ("log",),
    "gamma": ("inverse", "log"),
    "gaussian": ("identity",),
}


class Link(NamedTuple):
    """The mean and its slope, as functions of the linear predictor; and what a coefficient measures."""

    mean: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]
    effect: str = "coefficient"


def _expit(eta: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-eta)))


LINK_FUNCTIONS = {
    "logit": Link(_expit, lambda eta: _expit(eta) * _expit(-eta), "odds ratio"),
    "probit": Link(lambda eta: normal_sf(-eta), lambda eta: np.exp(-(eta**2) / 2) / np.sqrt(2 * np.pi)),
    "cloglog": Link(
        lambda eta: -np.expm1(-np.exp(eta)), lambda eta: np.exp(eta - np.exp(eta)), "hazard ratio"
    ),
    "log": Link(np.exp, np.exp, "mean ratio"),
    "inverse": Link(lambda eta: np.where(eta > 0, 1 / eta, np.nan), lambda eta: -1 / eta**2),
    "identity": Link(np.positive, np.ones_like),
}


class Distribution(NamedTuple):
    """`variance` is of the mean, and `deviance` of a response and its mean. Both take any shape last."""

    name: str
    title: str
    variance: Callable[[Floats, float], Floats]
    deviance: Callable[[Floats, Floats, float], Floats]
    least: float = 0.0
    counts: bool = True  # if not, its dispersion is a scale


def _log_ratio(y: Floats, mu: Floats) -> Floats:
    """``y log(y / mu)``, which is zero at zero."""
    return np.where(y > 0, y * np.log(y / mu), 0)


def _count_deviance(y: Floats, mu: Floats, shape: float) -> Floats:
    rest = (y + 1 / shape) * np.log1p(shape * (y - mu) / (1 + shape * mu)) if shape else y - mu
    return 2 * (_log_ratio(y, mu) - rest)


DISTRIBUTIONS = {
    distribution.name: distribution
    for distribution in (
        Distribution(
            "binomial",
            "Binomial",
            lambda mu, _: mu * (1 - mu),
            lambda y, mu, _: 2 * (_log_ratio(y, mu) + _log_ratio(1 - y, 1 - mu)),
        ),
        Distribution("poisson", "Poisson", lambda mu, _: mu, _count_deviance),
        Distribution(
            "negative_binomial", "Negative binomial", lambda mu, shape: mu + shape * mu**2, _count_deviance
        ),
        Distribution(
            "gamma",
            "Gamma",
            lambda mu, _: mu**2,
            lambda y, mu, _: 2 * (y / mu - 1 - np.log(y / mu)),
            least=float(np.nextafter(0, inf)),
            counts=False,
        ),
        Distribution(
            "gaussian",
            "Gaussian",
            lambda mu, _: np.ones_like(mu),
            lambda y, mu, _: (y - mu) ** 2,
            least=-LARGEST,
            counts=False,
        ),
    )
}
