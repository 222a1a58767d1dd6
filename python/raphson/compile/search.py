"""The search for a likelihood's maximum, from a start that may be far off and in the wrong units."""

import numpy as np

from raphson._outcome import Outcome
from raphson.compile.likelihood import Likelihood, Limits, Maximum
from raphson.optimize._callbacks import Floats
from raphson.optimize.fitting.parameters import Box

# The solver judges its steps by the start's size. A parameter that ends below this fraction of it is solved
# again in a unit of its own.
_SHRUNK = 1e-3
_MOST_ROUNDS = 8
# At a maximum, the log-likelihood's slope times a standard error is far below this.
_SLOPE = 0.01


def maximise(likelihood: Likelihood, start: Floats, box: Box, limits: Limits) -> Maximum:
    with np.errstate(all="ignore"):
        found = _in_own_units(likelihood, start, box, False, limits)
        if found.outcome in (Outcome.CONVERGED, Outcome.MAX_ITERATIONS) or np.isnan(found.loglik):
            return found
        # A formula such as log(a * b) or gammaln(k) stays finite past zero, where it is no longer a density
        # and may grow without limit. So the second try keeps the start's signs.
        lower, upper = (-np.inf, np.inf) if box[0] is None else box
        walls = (
            np.where(start > 0, np.maximum(lower, 0), lower),
            np.where(start < 0, np.minimum(upper, 0), upper),
        )
        again = _in_own_units(likelihood, start, walls, True, limits)
    on_wall = (again.params == 0) & (start != 0) & (lower != 0) & (upper != 0)
    return again if again.outcome is Outcome.CONVERGED and not on_wall.any() else found


def _in_own_units(likelihood: Likelihood, start: Floats, box: Box, by_lines: bool, limits: Limits) -> Maximum:
    units = np.ones(start.size)
    found = likelihood.solve(start, box, units, by_lines, limits)
    for _ in range(_MOST_ROUNDS):
        if np.isnan(found.loglik) or found.outcome in (Outcome.MAX_ITERATIONS, Outcome.UNBOUNDED):
            return found
        # A standard error stands in for an estimate near zero, unless the likelihood still rises over it.
        spread = np.abs(found.hessian.diagonal()) ** -0.5
        resting = (found.params == box[0]) | (found.params == box[1])
        rising = (np.abs(found.gradient) * spread > _SLOPE) & ~resting
        sizes = np.abs(found.params) + np.where(rising, 0, np.fmax(spread, 0))
        shrunk = (sizes > 0) & (sizes < _SHRUNK * np.maximum(np.abs(start), units))
        if not shrunk.any():
            return found
        # Powers of two, so that a parameter on a bound stays exactly on it.
        start, units = found.params, np.where(shrunk, np.ldexp(1.0, np.frexp(sizes)[1]), units)
        left = limits._replace(max_iter=limits.max_iter - found.iterations)
        again = likelihood.solve(start, box, units, by_lines, left)
        if np.isnan(again.loglik):
            break
        found = again._replace(iterations=found.iterations + again.iterations)
    return found._replace(outcome=Outcome.STALLED)
