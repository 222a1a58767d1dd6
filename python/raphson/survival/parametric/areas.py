"""The areas under parametric survival curves."""

import numpy as np

from raphson._core.parametric import quantile, tabulate
from raphson._data.numeric import Floats
from raphson.survival.curves.hazards import blocks, gauss_rule

SURVIVAL, HAZARD = 1, 3  # the functions of W that the core tabulates
_PANELS, _NODES = 400, 12


def log_survival(dist: str, shape: float, z: Floats) -> Floats:
    """That of W."""
    logs = tabulate(dist, SURVIVAL, np.where(z > -np.inf, z, 0).ravel(), shape, False, 1)
    return np.where(z > -np.inf, logs[0].reshape(z.shape), 0)


def log_areas(dist: str, shape: float, sigma: float, ends: Floats) -> Floats:
    """The log of the integral of S(z) d exp(sigma z) up to each end, by one table of Gaussian panels."""
    nodes, weights = gauss_rule(_NODES)

    def panels(left: Floats, right: Floats) -> Floats:
        z = left + (right - left) * nodes[:, None]
        logs = sigma * z + log_survival(dist, shape, z)
        top = np.maximum(logs.max(axis=0), -1e300)
        return np.asarray(top + np.log(sigma * (right - left) * (weights @ np.exp(logs - top))))

    with np.errstate(all="ignore"):
        # Survival is 1 before the first edge. The edges are closest where it bends, or exp(sigma z) is steep.
        span = np.arcsinh([10 * quantile(dist, 1e-15, shape), 10 * ends.max(initial=1)])
        edges = np.sinh(np.linspace(span[0], span[1], _PANELS)) / 10
        totals = np.logaddexp.accumulate(np.append(sigma * edges[0], panels(edges[:-1], edges[1:])))
        areas, late = sigma * ends, np.flatnonzero(ends > edges[0])
        for rows in (late[part] for part in blocks(len(late), _NODES)):
            last = np.searchsorted(edges, ends[rows]) - 1
            areas[rows] = np.logaddexp(totals[last], panels(edges[last], ends[rows]))
    return areas
