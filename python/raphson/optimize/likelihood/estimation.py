"""`mle`."""

import math
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from raphson._arguments import read_flag
from raphson._outcome import ConvergenceWarning
from raphson.optimize.bounds import bounds_from_pairs
from raphson.optimize.fitting.data import check_indexes
from raphson.optimize.fitting.parameters import means_sides, names_for, read_bounds, read_start
from raphson.optimize.likelihood.data import read_likelihood
from raphson.optimize.likelihood.information import with_sound_hessian
from raphson.optimize.likelihood.problem import MAX_ITER, TOL, Limits
from raphson.optimize.likelihood.result import LikelihoodFit
from raphson.optimize.likelihood.sandwich import find_meat, read_clusters
from raphson.optimize.likelihood.search import maximise
from raphson.optimize.likelihood.vectors import flatten


def mle(
    logpdf: Any,
    data: Any,
    p0: ArrayLike | Mapping[str, ArrayLike] | None = None,
    *,
    weights: ArrayLike | None = None,
    bounds: Any = None,
    fixed: Any = None,
    robust: bool | None = None,
    cluster: Any = None,
    max_iter: int = MAX_ITER,
    tol: float = TOL,
    threads: int | None = None,
) -> LikelihoodFit:
    """Maximise the sum over the rows of `logpdf(data, *params)`.

    Parameters
    ----------
    logpdf
        `logpdf(data, a, b, ...)`, each row's log-likelihood. A compiled model has exact derivatives and runs
        on threads. For any other function, the derivatives come from finite differences.
    data
        A column; or several, as a tuple, a mapping or a data frame.
    p0
        The start, as a sequence or as {name: value} for some or all. By default ones, or a point inside the
        bounds. A parameter whose start is an array is a vector, as in `{"b": np.zeros(3), "sigma": 1}`.
    weights
        How many times each row counts. A row of weight zero is left out.
    bounds
        `(lower, upper)` as in `curve_fit`, a list of a `(min, max)` pair for each parameter as in `minimize`,
        a `Bounds`, or {name: (min, max)}.
    fixed
        {name: value} for parameters that are not fitted, or their names, to keep them at their start.
    robust
        Whether the errors are the sandwich's, which hold even if the density is wrong. The weights are then
        sampling weights. By default only with `cluster`.
    cluster
        A label for each row. Rows with the same label may be dependent.
    max_iter
        The limit on iterations.
    tol
        The error that is wanted in each parameter, relative to its size.
    threads
        By default all CPUs, unless the data are small. The result does not depend on it.

    Returns
    -------
    LikelihoodFit
        If it is not a verified maximum, there is also a `ConvergenceWarning`.
    """
    limits = Limits.read(max_iter, tol, threads)
    robust = cluster is not None if robust is None else read_flag("robust", robust)
    if cluster is not None and not robust:
        raise ValueError("cluster changes only the robust errors, so it cannot be given with robust=False")
    logpdf, p0, fixed = flatten(logpdf, p0, fixed)
    start, box = read_start(logpdf, p0, _as_sides(bounds, logpdf, p0, fixed), fixed)
    likelihood = read_likelihood(logpdf, data, weights, start)
    check_indexes(data=data, weights=weights, cluster=cluster)
    clusters = None if cluster is None else read_clusters(cluster, likelihood)
    (found,) = maximise(likelihood, start[None], box, limits)
    if not math.isfinite(found.loglik) and found.iterations == 0:
        with np.errstate(all="ignore"):
            bad = np.flatnonzero(~np.isfinite(likelihood.terms(start)))[:5]
        rows = bad if likelihood.kept is None else np.flatnonzero(likelihood.kept)[bad]
        what = (
            f"logpdf is not finite in rows {rows.tolist()}" if bad.size else "the derivatives are not finite"
        )
        advice = ", and look for missing values in those rows" if bad.size else ""
        raise ValueError(
            f"{what} at the start p0 = {start.tolist()}; start inside the model's domain{advice}"
        )
    found = with_sound_hessian(found, likelihood, box, robust)
    meat = find_meat(likelihood, found.params, box, clusters) if robust else None
    fit = LikelihoodFit(found, likelihood, names_for(logpdf, start.size), box, meat)
    if not fit.success:
        warnings.warn(fit.message, ConvergenceWarning, stacklevel=2)
    return fit


def _as_sides(bounds: Any, logpdf: Any, p0: Any, fixed: Any) -> Any:
    """`bounds` as (lower, upper).

    For two parameters the spellings look alike. The one that is valid and holds the start is meant; if both
    are, `means_sides` decides.
    """
    if (
        bounds is None
        or isinstance(bounds, Mapping)
        or hasattr(bounds, "lb")
        or not hasattr(bounds, "__len__")
    ):
        return bounds
    start, _ = read_start(logpdf, p0, None, fixed)
    pairs = all(hasattr(each, "__len__") and len(each) == 2 for each in bounds)
    if len(bounds) == 2 and not (pairs and start.size == 2):
        return bounds
    if len(bounds) != 2:
        return bounds_from_pairs(bounds, start.size)
    readings = [bounds_from_pairs, read_bounds]
    if means_sides(bounds):
        readings.reverse()
    for read in readings:
        try:
            lower, upper = read(bounds, 2)
        except (TypeError, ValueError):
            continue
        if p0 is None or np.array_equal(np.clip(start, lower, upper), start):
            return lower, upper
    return readings[0](bounds, 2)
