"""A compiled model fitted from many starts, for `multistart`."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from raphson.optimize.bounds import Bounds
from raphson.optimize.callbacks import Floats
from raphson.optimize.fitting.data import read_data
from raphson.optimize.fitting.parameters import read_start
from raphson.optimize.fitting.reports import ending
from raphson.optimize.likelihood.data import read_likelihood
from raphson.optimize.likelihood.problem import Limits
from raphson.optimize.likelihood.result import LikelihoodFit
from raphson.optimize.likelihood.search import maximise
from raphson.optimize.many.curves import curve_fit_many
from raphson.optimize.result import OptimizeResult


def fit_each(
    model: Any,
    starts: Floats,
    args: tuple[Any, ...],
    bounds: Bounds | None,
    threads: int | None,
    options: Mapping[str, Any],
) -> Iterator[OptimizeResult]:
    model._check_size(starts.shape[1])
    if len(args) not in (1, 2):
        raise ValueError(
            "a compiled model needs args=(x, y) to fit a curve, or args=(data,) for a likelihood"
        )
    fit = _curves if len(args) == 2 else _likelihoods
    return fit(model, starts, bounds, threads, *args, **options)


def _curves(
    model: Any,
    starts: Floats,
    bounds: Bounds | None,
    threads: int | None,
    x: Any,
    y: Any,
    sigma: Any = None,
    nan_policy: str | None = None,
    **options: Any,
) -> Iterator[OptimizeResult]:
    data = read_data(x, y, sigma, nan_policy, None)
    if data.root is not None:
        raise ValueError("multistart takes sigma as standard deviations, not as a covariance matrix")
    if data.y.size < starts.shape[1]:
        raise ValueError(f"y has {data.y.size} points, too few for {starts.shape[1]} parameters")
    series = np.broadcast_to(data.y.reshape(data.shape), (len(starts), *data.shape))
    spread = None if data.weights is None else 1 / data.weights
    options |= {"bounds": bounds, "threads": threads, "second_start": False}
    options["axis"] = tuple(range(1, series.ndim))
    fits = curve_fit_many(model, data.x, series, starts, spread, **options)
    for k, outcome in enumerate(fits.outcome):
        loose = tuple(np.flatnonzero(np.isinf(fits.se[k])).tolist())
        status, message = ending(outcome, [model.names[j] for j in loose], fits.verified[k])
        found = {
            "x": fits.params[k],
            "cost": fits.chi2[k] / 2,
            "cov": fits.cov[k],
            "nit": int(fits.n_iter[k]),
            "verified": bool(fits.verified[k]),
        }
        yield OptimizeResult(
            found, unidentified=loose, success=status > 0, outcome=outcome, status=status, message=message
        )


def _likelihoods(
    model: Any,
    starts: Floats,
    bounds: Bounds | None,
    threads: int | None,
    data: Any,
    weights: Any = None,
    fixed: Any = None,
    **limits: Any,
) -> Iterator[OptimizeResult]:
    likelihood = read_likelihood(model, data, weights, starts[0])
    _, box = read_start(model, starts[0], bounds, fixed)
    # A parameter that is fixed by name keeps each start's own value.
    boxes = (
        [read_start(model, start, bounds, fixed)[1] for start in starts]
        if fixed is not None
        else [box] * len(starts)
    )
    if box[0] is not None:
        box = np.array([each[0] for each in boxes]), np.array([each[1] for each in boxes])
        starts = np.clip(starts, *box)
    maxima = maximise(likelihood, starts, box, Limits.read(**limits, threads=threads))
    for maximum, own in zip(maxima, boxes, strict=True):
        fit = LikelihoodFit(maximum, likelihood, model.names, own)
        found = {
            "x": fit.params,
            "fun": -fit.loglik,
            "cov": fit.cov,
            "nit": fit.n_iter,
            "message": fit.message,
        }
        verdict = {"success": fit.success, "verified": fit.verified, "outcome": fit.outcome}
        yield OptimizeResult(found | verdict, unidentified=maximum.unidentified)
