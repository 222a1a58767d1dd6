"""The information at a maximum where kinks or noise leave the Hessian no guide to it."""

import math
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from raphson._outcome import Outcome
from raphson.optimize.callbacks import Floats
from raphson.optimize.fitting.parameters import Box, sides
from raphson.optimize.likelihood.problem import Likelihood, Maximum
from raphson.optimize.likelihood.sandwich import find_scores

# A fall of this many times the noise shows the curvature to about 3%.
_CLEAR = 60
# Noise below this leaves the rows' slopes unharmed.
_FAINT = 1e-10
# How far the curvatures over two distances may differ.
_AGREEMENT = 0.2


def principal_axes(information: Floats) -> tuple[Floats, Floats, Floats]:
    """The eigenvalues and vectors of the information when scaled to a unit diagonal, and those scales."""
    spread = np.sqrt(np.abs(information.diagonal()))
    spread[spread == 0] = 1
    return *np.linalg.eigh(information / spread / spread[:, None]), spread


def with_sound_hessian(found: Maximum, likelihood: Likelihood, box: Box, robust: bool) -> Maximum:
    """`found`, with a Hessian that gives true errors; or one of NaN, which gives none."""
    if found.outcome is not Outcome.CONVERGED:
        return found
    lower, upper = sides(box, found.params.size)
    free = np.flatnonzero((lower < found.params) & (found.params < upper))
    if not free.size:
        return found
    block, unknown = np.ix_(free, free), np.full((free.size, free.size), np.nan)
    # A sum of kinks is level between two of them.
    level = bool(found.unidentified) or not found.hessian[block].diagonal().all()
    if found.kink or (found.noise < _FAINT and (level or _straddles_kink(found, likelihood, box, free))):
        information = _from_scores(found, likelihood, box, free)
        if robust and information is not None:  # a sandwich needs the curvature itself
            information = unknown
    elif not found.noise or _resolves(-found.hessian[block], found.noise):
        return found
    else:
        with np.errstate(all="ignore"):
            information = _from_falls(found, likelihood, box, free)
    if information is None and level:
        return found
    hessian = np.zeros_like(found.hessian)
    hessian[block] = unknown if information is None else -information
    return found._replace(hessian=hessian, unidentified=())


def _straddles_kink(found: Maximum, likelihood: Likelihood, box: Box, free: NDArray[np.intp]) -> bool:
    """Whether differences gave some parameter a great curvature that longer steps do not bear out."""
    if likelihood.exact:
        return False
    sizes, curvatures = np.maximum(np.abs(found.params), 0.1), -found.hessian.diagonal()
    for j in free[(curvatures * sizes**2 > 10 * abs(found.loglik))[free]]:
        length = min(2e-4 * sizes[j], curvatures[j] ** -0.5)
        points = found.params + np.outer([length, -length], np.arange(sizes.size) == j)
        if np.array_equal(np.clip(points, *sides(box, sizes.size)), points):
            bend = 2 * found.loglik - sum(map(likelihood.total, points))
            if bend < curvatures[j] * length**2 / 3:
                return True
    return False


def _from_scores(found: Maximum, likelihood: Likelihood, box: Box, free: NDArray[np.intp]) -> Floats | None:
    """The scores' cross-product, unless some change in the parameters leaves every row as it is.

    Each row has a slope, even where their sum has a kink, or is level between two kinks.
    """
    if likelihood.rows <= free.size or found.noise >= _FAINT:
        return None
    scores = find_scores(likelihood, found.params, box)[free]
    information: Floats = (scores if likelihood.weights is None else scores * likelihood.weights) @ scores.T
    effects = np.abs(scores).max(axis=1) * np.maximum(np.abs(found.params[free]), 1)
    if not (np.isfinite(information).all() and effects.min() > 1e-6):
        return None
    return information if principal_axes(information)[0][0] > 1e-8 else None


def _resolves(information: Floats, noise: float) -> bool:
    """Whether differences along the parameters show even the least curvature."""
    return bool(np.isfinite(information).all() and principal_axes(information)[0][0] > 300 * math.sqrt(noise))


def _from_falls(found: Maximum, likelihood: Likelihood, box: Box, free: NDArray[np.intp]) -> Floats | None:
    """Second differences along uncorrelated directions, over two distances at which they must agree."""
    size, limits, random = free.size, sides(box, found.params.size), np.random.default_rng(0)

    def value(step: Floats, repeats: int) -> float:
        """The mean of points so close together that they differ only in their noise."""
        total = 0.0
        for _ in range(repeats):
            at = found.params.copy()
            at[free] += step + 1e-3 * axes @ random.uniform(-1, 1, size)
            try:
                total += likelihood.total(at) if np.array_equal(np.clip(at, *limits), at) else math.nan
            except (ValueError, ArithmeticError):
                return math.nan
        return total / repeats

    def falls(axes: Floats, top: float, repeats: int) -> Floats:
        """The matrix of the quadratic form that gives the fall along any combination of the columns."""

        def fall(step: Floats) -> float:
            return top - (value(step, repeats) + value(-step, repeats)) / 2

        form = np.diag([fall(axis) for axis in axes.T])
        for i, j in combinations(range(size), 2):
            both, against = (axes[:, i] + axes[:, j]) / math.sqrt(2), (axes[:, i] - axes[:, j]) / math.sqrt(2)
            form[i, j] = form[j, i] = (fall(both) - fall(against)) / 2
        return form

    first = -found.hessian[np.ix_(free, free)]
    if not np.isfinite(first).all():
        return None
    curvatures, directions, spread = principal_axes(first)
    floor = min(math.sqrt(found.noise), 0.1)
    axes = directions / spread[:, None] * np.sqrt(2 * _CLEAR * found.noise / np.maximum(curvatures, floor))
    # Averaging lets the steps be shorter, where the likelihood is no parabola over the longer ones.
    least = _CLEAR * found.noise * math.sqrt(size)
    for repeats, wanted in (1, max(least, floor / 10)), (16, least / 4):
        top = value(np.zeros(size), 4 * repeats)
        for _ in range(6):
            near = falls(axes, top, repeats)
            if not np.isfinite(near).all():
                axes = axes / 2
                continue
            heights, directions = np.linalg.eigh(near / wanted)
            if heights[0] > 0.5 and heights[-1] < 2:
                far = falls(2 * axes, top, repeats) / 4
                if (
                    np.isfinite(far).all()
                    and np.abs(np.linalg.eigvals(np.linalg.solve(near, far)) - 1).max() < _AGREEMENT
                ):
                    inverse = np.linalg.inv(axes)
                    return 2 * inverse.T @ near @ inverse
                break
            axes = axes @ directions / np.sqrt(np.maximum(heights, 0.03))
    return None
