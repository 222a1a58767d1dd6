"""The public call for parametric survival regression."""

from typing import Any

from raphson._regression.estimate import Origin
from raphson._regression.options import MAX_ITER, TOL
from raphson.survival.outcome import read_rows
from raphson.survival.parametric.fit import AFTFit
from raphson.survival.parametric.model import (
    AFTModel,
)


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
    model = AFTModel.read(dist)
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
        from_zero=model.from_zero,
    )
    options, robust = model.read_settings(rows, rows.design.names, robust, ridge, method, init, max_iter, tol)
    core, estimate, details = model.fit(rows, options, robust, threads)
    origin = Origin.of(details)
    fit = AFTFit._of(model, estimate, options, rows, core, _origin=origin)
    fit._warn_unless_converged()
    return fit
