"""The ends of a profile interval."""

from collections.abc import Callable
from math import inf, isnan, nan, sqrt

from raphson.optimize.roots import root_scalar

# A limit that lies beyond 2^20 times the first guess's distance is taken to be infinite.
_MOST_DOUBLINGS = 20


def profile_limit(deviance: Callable[[float], float], estimate: float, step: float, critical: float) -> float:
    """Where the deviance reaches ``critical**2``, on the side of `estimate` that `step` points to.

    `deviance(value)` is twice the log-likelihood that is lost by holding the parameter at `value`, or NaN
    if the others could not be fitted. `step` is a first guess, such as `critical` standard errors. The result
    is infinite if the deviance levels off below the threshold, and NaN if it could not be found.
    """
    known = {0.0: -critical}

    # The deviance's root is nearly linear in the parameter, so interpolation needs few refits.
    def excess(steps: float) -> float:
        if steps not in known:
            known[steps] = sqrt(max(deviance(estimate + steps * step), 0.0)) - critical
        return known[steps]

    inside, outside, failed = 0.0, 1.0, inf
    for _ in range(_MOST_DOUBLINGS):
        if excess(outside) >= 0:
            break
        if isnan(excess(outside)):
            failed = outside
        else:
            inside = outside
        outside = min(2 * outside, (inside + failed) / 2)
    else:
        return step * inf if failed == inf else nan
    found = root_scalar(excess, bracket=(inside, outside), xtol=1e-10, rtol=1e-10)
    return estimate + float(found.root) * step if found.success else nan
