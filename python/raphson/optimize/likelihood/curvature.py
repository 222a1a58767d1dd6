"""The Hessian of a Python log-likelihood, by differences that are good enough for standard errors."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from raphson.optimize.bounds import Bounds
from raphson.optimize.callbacks import Floats

# Each further pass sees curvatures that are this much weaker, down to what a Hessian's entries can hold.
_GAIN, _FINEST = 1e-4, 1e-12


def sharpened(
    total: Callable[[Floats], float],
    x: Floats,
    rough: Floats,
    bounds: Bounds,
    error: float,
    magnitude: float,
    weight: float,
) -> tuple[Floats, float]:
    """The Hessian at a maximum, and the least curvature, relative to its diagonal, that it can resolve.

    The solver's own is good enough for a step, but not to tell a weak direction from a flat one. This one
    comes from central differences over a fraction of a standard error, where they fit the bounds: along each
    parameter, and then along the principal axes if those are ill-conditioned. `magnitude` is the sum of the
    terms' absolute values, and `weight` that of their weights.
    """
    centre, spread = total(x), np.sqrt(np.abs(rough.diagonal()))
    rounding = error**2 / 100 * magnitude
    cancellation = 1e-16 * float(np.nansum(np.abs(x) * spread)) * weight**0.5
    target = ((rounding + cancellation) * weight) ** 0.5  # the bend over each step
    lengths = (x + target**0.5 / spread) - x
    usable = np.flatnonzero((x - lengths > bounds.lb) & (x + lengths < bounds.ub) & (lengths > 0))
    if usable.size == 0:
        return rough, error

    def bend(step: Floats) -> float:
        return total(x + step) + total(x - step) - 2 * centre

    def measure(steps: Floats) -> Floats:
        bends = np.diag([bend(step) for step in steps])
        for i, j in combinations(range(len(steps)), 2):
            bends[i, j] = bends[j, i] = (bend(steps[i] + steps[j]) - bends[i, i] - bends[j, j]) / 2
        return bends

    block, steps = np.ix_(usable, usable), np.diag(lengths)[usable]
    bends = measure(steps)
    bends = np.where(np.isfinite(bends), bends, rough[block] * np.outer(lengths[usable], lengths[usable]))
    resolution = blur = max(error, 30 * cancellation / target)
    while resolution > _FINEST and np.isfinite(bends).all():
        curvatures, axes = np.linalg.eigh(-bends / target)
        if curvatures[0] > min(100 * blur, 0.01):
            break
        longer = (x + (axes / np.sqrt(np.maximum(curvatures, _GAIN))).T @ steps) - x
        reach = 2 * np.abs(longer).max(axis=0)
        if ((x - reach < bounds.lb) | (x + reach > bounds.ub)).any():
            break
        again = measure(longer)
        # A straight step soon leaves a curved ridge, and then its bend is no longer a parabola's.
        misses = np.abs([4 * bend(step / 2) for step in longer] - again.diagonal())
        allowed = 0.01 * np.abs(again.diagonal()) + 3 * rounding + 10 * cancellation
        if not (np.isfinite(again).all() and (misses <= allowed).all()):
            break
        steps, bends, resolution = longer, again, max(resolution * _GAIN, _FINEST)
    hessian, inverse = rough.copy(), np.linalg.inv(steps[:, usable] / lengths[usable]) / lengths[usable, None]
    hessian[block] = inverse @ bends @ inverse.T
    return hessian, resolution
