"""The public call for parametric survival regression."""

from copy import copy
from typing import Any

from raphson._arguments import choose
from raphson._core import parametric as core
from raphson._data import Design
from raphson._regression.estimate import Estimate
from raphson._regression.options import MAX_ITER, TOL, Options, check_width, read_options, use_robust
from raphson._threads import thread_count
from raphson.survival.outcome import SurvivalRows, read_rows
from raphson.survival.outcome.rows import core_clusters, core_columns
from raphson.survival.parametric.fit import AFTFit
from raphson.survival.parametric.model import (
    DISTS,
    AFTModel,
    check_parametric,
    check_scales,
    check_strata,
    check_times,
    read_start_and_ridge,
)
from raphson.survival.parametric.prediction import Origin


def aft(
    X: Any,
    time: Any,
    event: Any = None,
    *,
    dist: str = "weibull",
    upper: Any = None,
    data: Any = None,
    entry: Any = None,
    strata: Any = None,
    weights: Any = None,
    offset: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    ridge: Any = 0.0,
    missing: str = "raise",
    method: str = "newton",
    init: Any = None,
    max_iter: int = MAX_ITER,
    tol: float = TOL,
    threads: int | None = None,
) -> AFTFit:
    """Fit an accelerated failure time model, ``log T = intercept + x'coef + offset + scale * W``.

    Parameters
    ----------
    X : array, data frame, str, list of str or None
        The covariates, without an intercept. With `data`, a formula's right-hand side or a list of columns.
    time : array or str
        Positive times of the event or of censoring; with `upper`, the lower ends. A row censored at 0 is
        counted as dropped. With `data`, this and every other per-row argument may be a column's name.
    event : array or str, optional
        True or 1 for an event, False or 0 for right censoring. By default every row is an event.
    dist : {"weibull", "exponential", "loglogistic", "lognormal", "gengamma"}
        The distribution of T. The generalized gamma is in Prentice's form.
    upper : array or str, optional
        The event lies in ``(time, upper]``. A `time` that is 0 or missing is left censoring, an `upper` that
        is infinite or missing is right censoring, and equal ends are an exact time.
    data : data frame or dict, optional
        Where formulas and column names are looked up.
    entry : array or str, optional
        Delayed entry: a row is seen only because it had no event by this time.
    strata : array, str or list of str, optional
        Labels of groups that have their own scales.
    offset : array or str, optional
        A known term of log time, within 1e6 of zero.
    weights, cluster, robust, missing, method, threads
        As for `cox`.
    ridge : float or array
        Subtracts ``sum(ridge * coef**2) / 2`` from the log-likelihood, over the columns of X. They are not
        standardised. It is the only penalty: Firth's is for `cox`.
    init : array or mapping, optional
        Starting values of all parameters, ``(coef, log scale[, shape])``, or of `coef` alone.
    max_iter : int
        The most steps to take. Zero evaluates the model at `init`.
    tol : float
        The fit has converged when Newton's step would change no parameter by more than this, relative to the
        sum of its size and its natural unit. It is kept between 1e-15 and 1e-3.

    Returns
    -------
    AFTFit

    Warns
    -----
    ConvergenceWarning
        If the fit is not a verified maximum. Its `outcome` and `message` say why.
    CollinearityWarning
        Otherwise, if columns were left out. Its `aliased` names them.
    """
    dist = DISTS[choose("dist", dist, DISTS)]
    rows = read_rows(
        X,
        time,
        event,
        data=data,
        missing=missing,
        threads=threads,
        entry=entry,
        upper=upper,
        strata=strata,
        weights=weights,
        offset=offset,
        cluster=cluster,
        from_zero=True,
    )
    n, p = rows.x.shape
    options, robust = read_aft_settings(dist, rows, rows.design, robust, ridge, method, init, max_iter, tol)
    row_cost = 40 if core.families[dist][1] else 4  # in columns; a shape makes the tails dear
    sorted_rows, found, origin = core.fit(
        dist,
        rows.x,
        core_columns(rows),
        rows.upper,
        options,
        robust,
        *core_clusters(rows),
        thread_count(threads, n * (p + row_cost)),
    )
    fit = AFTFit._of(AFTModel(dist), Estimate.of(found, rows), options, rows, sorted_rows, Origin(*origin))
    fit._warn_unless_converged()
    return fit


def read_aft_settings(
    dist: str,
    rows: SurvivalRows,
    design: Design,
    robust: bool | None,
    ridge: Any,
    method: str,
    init: Any,
    max_iter: int,
    tol: float,
) -> tuple[Options, bool]:
    """Check the rows and `aft`'s arguments for the columns of `design`: its options and robustness."""
    check_width(len(design.names))
    check_times(rows)
    check_parametric(rows)
    if rows.strata is not None:
        check_strata(dist, rows, rows.strata)
        check_scales(rows)
    if design is not rows.design:
        rows = copy(rows)
        rows.design = design
    options = read_options(method, max_iter, tol, *read_start_and_ridge(dist, rows, init, ridge))
    if sandwich := use_robust(robust, rows, options.ridge is not None):
        rows.require_independent("robust errors")
    return options, sandwich
