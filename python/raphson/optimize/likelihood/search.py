"""The search for a likelihood's maximum, from a start that may be far off."""

import math

import numpy as np

from raphson._outcome import Outcome
from raphson.optimize.callbacks import Floats
from raphson.optimize.fitting.parameters import Box, sides
from raphson.optimize.likelihood.problem import MAX_ITER, Likelihood, Limits, Maximum

_UNFINISHED = (Outcome.STALLED, Outcome.MAX_ITERATIONS)


def maximise(likelihood: Likelihood, starts: Floats, box: Box, limits: Limits) -> list[Maximum]:
    """Where the search from each row of `starts` ends."""
    with np.errstate(all="ignore"):
        found = likelihood.solve(starts, box, False, limits)
        # A limit that the caller set is final.
        final = {Outcome.CONVERGED} | (set() if limits.max_iter == MAX_ITER else {Outcome.MAX_ITERATIONS})
        failed = [
            k for k, each in enumerate(found) if each.outcome not in final and math.isfinite(each.loglik)
        ]
        if not failed:
            return found
        # A formula such as log(a * b) or gammaln(k) stays finite past zero, where it is no longer a density
        # and may grow without limit. So the second try keeps the start's signs.
        lower, upper = (np.broadcast_to(side, starts.shape)[failed] for side in sides(box, starts.shape[1]))
        starts = starts[failed]
        walls = (
            np.where(starts > 0, np.maximum(lower, 0), lower),
            np.where(starts < 0, np.minimum(upper, 0), upper),
        )
        walled = (starts != 0) & (lower != 0) & (upper != 0)
        # A solve that has stalled within the walls has at least found the parameters' sizes.
        ends = np.array([found[k].params for k in failed])
        stalled = np.array([found[k].outcome in _UNFINISHED for k in failed])
        onward = stalled & (np.clip(ends, *walls) == ends).all(axis=1)
        second = likelihood.solve(np.where(onward[:, None], ends, starts), walls, True, limits)
        for k, added, again in zip(failed, walled, second, strict=True):
            if again.outcome is Outcome.CONVERGED and not (added & (again.params == 0)).any():
                found[k] = again
    return found
