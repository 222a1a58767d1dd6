"""The search for a likelihood's maximum, from a start that may be far off and in the wrong units."""

import sys
from typing import Any

import numpy as np

from raphson._outcome import Outcome
from raphson.optimize.callbacks import Floats
from raphson.optimize.fitting.parameters import Box, sides
from raphson.optimize.likelihood.problem import Likelihood, Limits, Maximum

# The solver judges its steps by the start's size. A parameter that ends below this fraction of it is solved
# again in a unit of its own.
_SHRUNK = 1e-3
_MOST_ROUNDS = 8
# At a maximum, the log-likelihood's slope times a standard error is far below this.
_SLOPE = 0.01
# A curvature below this, relative to the Hessian's diagonal, may be no more than the solver's tolerance.
_FAINT = 1e-6
# A direction is weak if the estimate along it is below this many standard errors.
_WEAK = 0.01


def maximise(likelihood: Likelihood, start: Floats, box: Box, limits: Limits) -> Maximum:
    with np.errstate(all="ignore"):
        found = _in_own_units(likelihood, start, box, False, limits)
        if found.outcome in (Outcome.CONVERGED, Outcome.MAX_ITERATIONS) or np.isnan(found.loglik):
            return found
        # A formula such as log(a * b) or gammaln(k) stays finite past zero, where it is no longer a density
        # and may grow without limit. So the second try keeps the start's signs.
        lower, upper = sides(box, start.size)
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
            return _examined(likelihood, found, box, units) if found.outcome is Outcome.CONVERGED else found
        # Powers of two, so that a parameter on a bound stays exactly on it.
        start, units = found.params, np.where(shrunk, np.ldexp(1.0, np.frexp(sizes)[1]), units)
        left = limits._replace(max_iter=limits.max_iter - found.iterations)
        again = likelihood.solve(start, box, units, by_lines, left)
        if np.isnan(again.loglik):
            break
        found = again._replace(iterations=found.iterations + again.iterations)
    return found._replace(outcome=Outcome.STALLED)


def _examined(likelihood: Likelihood, found: Maximum, box: Box, units: Floats) -> Maximum:
    """A second look along the directions in which the likelihood hardly curves. Most maxima have none."""
    if any(0 < abs(value) < sys.float_info.min for value in found.params.tolist()):
        return found._replace(outcome=Outcome.UNBOUNDED)  # only underflow ended the rise
    lower, upper = sides(box, found.params.size)
    free = np.flatnonzero((found.params != lower) & (found.params != upper))
    information = -found.hessian[free][:, free]
    if free.size == 0 or not np.isfinite(information).all():
        return found
    estimates, move = found.params[free], np.zeros(found.params.size)
    curvatures, axes = np.linalg.eigh(np.nan_to_num(information * estimates * estimates[:, None]))
    weak = curvatures < _WEAK**2

    # Where the slope has underflowed on the way to an asymptote, only a step back lowers the likelihood.
    alone = np.diag(estimates)[information.diagonal() * estimates**2 < _WEAK**2]
    for each in (axes[:, weak] @ axes[:, weak].sum(axis=0) * estimates, *alone) if weak.any() else ():
        move[free] = each
        endless = np.isinf(np.where(move > 0, upper, lower)) | (np.abs(move) <= 1e-6 * np.abs(found.params))
        if move.any() and endless.all() and _levels_off(likelihood, found, move, lower, upper):
            return found._replace(outcome=Outcome.INFINITE_ESTIMATE)

    # Just off the crest of a curved ridge, as of a * b, the Hessian is not quite singular.
    spread = np.fmax(np.sqrt(np.abs(information.diagonal())), 1e-150)
    curvatures, axes = np.linalg.eigh(information / spread / spread[:, None])
    if likelihood.exact and (faint := curvatures < _FAINT).any():
        firm = axes[:, ~faint] / spread[:, None]
        move[free] = firm @ (found.gradient[free] @ firm / curvatures[~faint])
        crest = likelihood.solve(
            np.clip(found.params + move, lower, upper), box, units, False, Limits.read(0)
        )
        if np.isfinite(crest.hessian).all():
            return crest._replace(outcome=found.outcome, iterations=found.iterations)
    return found


def _levels_off(likelihood: Likelihood, found: Maximum, move: Floats, lower: Any, upper: Any) -> bool:
    """Whether the likelihood stays level on by `move`, and falls on the way back."""

    def fall(times: float) -> float:
        return found.loglik - likelihood.total(np.clip(found.params + times * move, lower, upper))

    # Far out, terms such as gammaln(r + x) - gammaln(r) are mostly rounding.
    jitter = np.ptp([0, *(fall(times * 1e-3) for times in (-2, -1, 1, 2))])
    noise = max(likelihood.error * abs(found.loglik), 10 * jitter)
    back = (fall(left - 1) for left in (1e-2, 1e-4, 1e-6, 1e-8, 0))
    return fall(1) <= noise and any(each > max(100 * noise, 1e-6) for each in back)
