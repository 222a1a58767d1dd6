"""The public call for shared frailty models."""

from math import inf
from numbers import Real
from typing import Any

import numpy as np

from raphson._arguments import choose, read_flag
from raphson._data.numeric import Floats
from raphson._regression.options import (
    MAX_ITER,
    TOL,
    Options,
    check_width,
    read_init,
    read_options,
    read_ridge,
)
from raphson._regression.resampled import refit
from raphson.survival.frailties.fit import FrailtyFit
from raphson.survival.frailties.model import BASELINES, FrailtyEstimates, FrailtyModel
from raphson.survival.outcome import SurvivalRows, read_rows


def frailty(
    X: Any,
    time: Any,
    event: Any,
    *,
    cluster: Any,
    baseline: str = "cox",
    data: Any = None,
    entry: Any = None,
    truncated: bool = False,
    strata: Any = None,
    weights: Any = None,
    offset: Any = None,
    theta: float | None = None,
    ridge: Any = 0.0,
    missing: str = "raise",
    method: str = "newton",
    init: Any = None,
    max_iter: int = MAX_ITER,
    tol: float = TOL,
    threads: int | None = None,
) -> FrailtyFit:
    """Fit a shared gamma frailty model, ``h(t | x, u) = u h0(t) exp(x'coef + offset)``.

    The rows of a cluster share an unobserved frailty u, which has mean 1 and variance theta.

    Parameters
    ----------
    X, time, event, data, offset, ridge, missing, method, init, max_iter, tol, threads
        As for `cox`.
    cluster : array, str or list of str
        Labels of the groups that share a frailty.
    baseline : {"cox", "weibull", "loglogistic", "lognormal", "exponential"}
        "cox" leaves h0 free, with Breslow's method for ties. The others make it the hazard of
        ``log T = mu + sigma W``.
    entry : array or str, optional
        A row is at risk on ``(entry, time]``, and being seen says nothing about its frailty: for recurrent
        events and time-dependent covariates.
    truncated : bool
        Whether `entry` means left truncation instead: each row is a subject, and a cluster was seen only
        because all of them survived to their entries. It needs a parametric baseline.
    strata : array, str or list of str, optional
        Labels of groups that have their own baselines. Clusters may cross them.
    weights : array or str, optional
        How many times each row counts within its cluster. A row of weight zero is as if absent.
    theta : float, optional
        A value at which to hold the variance. By default it is estimated.

    Returns
    -------
    FrailtyFit

    Warns
    -----
    ConvergenceWarning
        If the fit is not a verified maximum. Its `outcome` and `message` say why.
    CollinearityWarning
        If the fit converged but left out constant or collinear columns. Its `aliased` names them.
    """
    if cluster is None:
        raise TypeError("cluster must give the groups that share a frailty, not None")
    truncated = read_flag("truncated", truncated)
    model = FrailtyModel(BASELINES[choose("baseline", baseline, BASELINES)], truncated, theta is not None)
    rows = read_rows(
        X,
        time,
        event,
        data=data,
        missing=missing,
        threads=threads,
        entry=entry,
        strata=strata,
        weights=weights,
        offset=offset,
        cluster=cluster,
        from_zero=model.baseline != "cox",
    )
    names = rows.design.names
    check_width(len(names))
    model.check(rows)
    others = len(model.parameter_names((), rows.grouping.levels))
    start, penalties = _read_start(init, theta, names, others), read_ridge(ridge, names)
    options = read_options(
        method, max_iter, tol, start, None if penalties is None else np.pad(penalties, (0, others))
    )
    fit = _fit(model, rows, options, threads)
    fit._warn_unless_converged()
    return fit


def _fit(model: FrailtyModel, rows: SurvivalRows, options: Options, threads: int | None) -> FrailtyFit:
    core, estimate, details = model.fit(rows, options, False, threads)
    assert rows.cluster is not None
    found, clusters = FrailtyEstimates(**details), rows.cluster[np.arange(0)]
    return FrailtyFit._of(model, estimate, options, rows, core, _found=found, _clusters=clusters)


@refit.register
def _refit(fit: FrailtyFit, rows: SurvivalRows, options: Options, robust: bool = False) -> FrailtyFit:
    return _fit(fit._model, rows, options, None)


def _read_start(init: Any, theta: float | None, names: tuple[str, ...], others: int) -> Floats | None:
    """A value for each parameter. The core chooses those that are NaN."""
    if init is None and theta is None:
        return None
    start = np.full(len(names) + others, np.nan)
    if init is not None:
        start[: len(names)] = read_init(init, names)
    if theta is not None:
        if isinstance(theta, bool) or not isinstance(theta, Real) or not 0 <= theta < inf:
            raise ValueError(f"theta must be a finite number that is not negative, or None, not {theta!r}")
        start[-1] = theta
    return start
