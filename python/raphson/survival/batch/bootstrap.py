"""A fit's parts, for the bootstrap."""

from typing import Any

from raphson.survival import refits
from raphson.survival.fit import RegressionFit
from raphson.survival.parametric.fit import AFTFit
from raphson.survival.semiparametric.fit import CoxFit


def bootstrap(fit: RegressionFit, *plan: Any, **running: Any) -> refits.Bootstrap:
    """See `RegressionFit.bootstrap`."""
    if type(fit) is not CoxFit and type(fit) is not AFTFit:
        raise TypeError(f"bootstrap is for the fits of cox and aft, not for {type(fit).__name__}")
    dist, ties = (None, fit._ties) if isinstance(fit, CoxFit) else (fit.dist, 0)
    parts = fit._options, fit._estimate, fit.names, fit._data(), fit._covariates()
    return refits.bootstrap(refits.Original(dist, ties, *parts), *plan, **running)
