"""The public calls for parametric survival regression."""

from typing import Any

from raphson._arguments import choose
from raphson._distributed import is_distributed
from raphson._regression.options import MAX_ITER, TOL, Options
from raphson._regression.resampled import refit
from raphson.survival.outcome import SurvivalRows, read_rows
from raphson.survival.parametric.accelerated import AFTFit
from raphson.survival.parametric.fit import ParametricFit
from raphson.survival.parametric.model import DISTS, PLAIN
from raphson.survival.parametric.settings import Reading, Settings


def aft(
    X: Any,
    time: Any,
    event: Any = None,
    *,
    dist: str = "weibull",
    scale: Any = None,
    cure: Any = None,
    background: Any = None,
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
    executor: Any = None,
) -> AFTFit:
    """Fit an accelerated failure time model, ``log T = intercept + x'coef + offset + scale * W``.

    Parameters
    ----------
    X : array, sparse matrix, data frame, str, list of str or None
        The covariates, without an intercept. With `data`, a formula's right-hand side or a list of columns.
    time : array or str
        Positive times of the event or of censoring; with `upper`, the lower ends. A row censored at 0 is
        counted as dropped. With `data`, this and every other per-row argument may be a column's name.
    event : array or str, optional
        True or 1 for an event, False or 0 for right censoring. By default every row is an event.
    dist : {"weibull", "exponential", "loglogistic", "lognormal", "gamma", "gengamma", "normal", "logistic"}
        The distribution of T. The generalized gamma is in Prentice's form. "normal" (Tobit) and "logistic"
        are models of T itself, which may be negative; their left censoring has a `time` that is missing or
        -inf.
    scale : float or covariates, optional
        A number fixes the scale. Covariates, in any form that X takes, make its logarithm linear in them.
    cure : True or covariates, optional
        Adds a share of rows that never have the event. With covariates, its log odds are linear in them.
    background : array or str, optional
        The hazard of other causes at each row's `time`, such as the population's at that age; with `upper`,
        its mean over the interval. The model is then of the excess hazard, and its curves are relative
        survival.
    upper : array or str, optional
        The event lies in ``(time, upper]``. A `time` that is 0 or missing is left censoring, an `upper` that
        is infinite or missing is right censoring, and equal ends are an exact time.
    data : data frame or dict, optional
        Where formulas and column names are looked up. A Dask frame is fitted where its partitions lie, and
        gives a fit without its rows.
    entry : array or str, optional
        Delayed entry: a row is seen only because it had no event by this time.
    strata : array, str or list of str, optional
        Labels of groups that have their own scales.
    offset : array or str, optional
        A known term of log time, within 1e6 of zero.
    weights, cluster, robust, missing, method, threads, executor
        As for `cox`.
    ridge : float or array
        Subtracts ``sum(ridge * coef**2) / 2`` from the log-likelihood, over the columns of X. They are not
        standardised. It is the only penalty: Firth's is for `cox`.
    init : array or mapping, optional
        Starting values of all parameters, in the order of `params`, or of `coef` alone.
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
        If the fit converged but left out constant or collinear columns. Its `aliased` names them.
    """
    if is_distributed(data, executor):
        from raphson.survival.parametric.distributed import distributed_aft

        columns = {"time": time, "event": event, "entry": entry, "upper": upper, "strata": strata}
        columns |= {"weights": weights, "offset": offset, "cluster": cluster}
        steering = robust, ridge, method, init, max_iter, tol
        extras = {"scale": scale, "cure": cure, "background": background}
        fit = distributed_aft(dist, X, data, executor, missing, steering, extras, **columns)
        fit._warn_unless_converged()
        return fit
    if scale is cure is background is None:  # small fits cannot spare the time for what they lack
        model = PLAIN[DISTS[choose("dist", dist, DISTS)]]
        signed = model.signed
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
            from_zero=not signed,
            signed=signed,
        )
        reading = Reading(model, rows)
    else:
        columns = {"entry": entry, "upper": upper, "strata": strata, "weights": weights, "offset": offset}
        settings = Settings.aft(dist, scale, cure, background)
        reading = settings.read(
            X, time, event, data=data, missing=missing, threads=threads, cluster=cluster, **columns
        )
    fit = AFTFit._fit(reading, threads, robust, ridge, method, init, max_iter, tol)
    fit._warn_unless_converged()
    return fit


def parametric_ph(
    X: Any,
    time: Any,
    event: Any = None,
    *,
    baseline: str = "gompertz",
    cuts: Any = None,
    pieces: int = 5,
    cure: Any = None,
    background: Any = None,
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
) -> ParametricFit:
    """Fit a parametric proportional hazards model, ``h(t) = h0(t) exp(intercept + x'coef)``.

    Parameters
    ----------
    X, time, event
        As for `aft`. A Gompertz or piecewise model also takes events at time zero.
    baseline : {"gompertz", "piecewise", "weibull"}
        `h0` is ``exp(shape * t)``; a step function that starts at 1; or ``shape * t**(shape - 1)``.
    cuts : array, optional
        The times at which a piecewise hazard changes. A time on a cut is in the earlier piece.
    pieces : int
        Without `cuts`, the number of pieces. They get about as many events each.
    strata : array, str or list of str, optional
        Labels of groups that have their own baselines, with the same cuts.
    offset : array or str, optional
        A known term of the log hazard.
    cure, background, upper, data, entry, weights, cluster, robust, ridge, missing
        As for `aft`.
    method, init, max_iter, tol, threads
        As for `aft`.

    Returns
    -------
    ParametricFit

    Warns
    -----
    ConvergenceWarning, CollinearityWarning
        As for `aft`.
    """
    columns = {"entry": entry, "upper": upper, "strata": strata, "weights": weights, "offset": offset}
    settings = Settings.parametric_ph(baseline, cuts, pieces, cure, background)
    reading = settings.read(
        X, time, event, data=data, missing=missing, threads=threads, cluster=cluster, **columns
    )
    fit = ParametricFit._fit(reading, threads, robust, ridge, method, init, max_iter, tol)
    fit._warn_unless_converged()
    return fit


def royston_parmar(
    X: Any,
    time: Any,
    event: Any = None,
    *,
    df: int = 4,
    knots: Any = None,
    boundary_knots: Any = None,
    scale: str = "hazard",
    varying: Any = None,
    cure: Any = None,
    background: Any = None,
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
) -> ParametricFit:
    """Fit Royston and Parmar's model, ``g(S(t)) = intercept + s(log t) + x'coef``, where s is a spline.

    Parameters
    ----------
    X, time, event
        As for `aft`.
    df : int
        The spline's degrees of freedom. Its ``df - 1`` inner knots are quantiles of the log times of the
        events. With 1 the model is Weibull, log-logistic or log-normal.
    knots : array, optional
        The inner knots, as times, in place of `df`.
    boundary_knots : pair of float, optional
        The times outside which the spline is a straight line. By default they are the first and last events.
    scale : {"hazard", "odds", "normal"}
        g is the log cumulative hazard, the log odds of an event by t, or the normal quantile of its chance.
    varying : str, list of str or mapping, optional
        Terms or columns of X whose effects vary in time, each as a spline with the baseline's knots. A
        mapping gives each its degrees of freedom, from 1, a line in log time, up to `df`.
    strata : array, str or list of str, optional
        Labels of groups that have their own splines, with the same knots.
    offset : array or str, optional
        A known term of g.
    cure, background, upper, data, entry, weights, cluster, robust, ridge, missing
        As for `aft`.
    method, init, max_iter, tol, threads
        As for `aft`.

    Returns
    -------
    ParametricFit

    Warns
    -----
    ConvergenceWarning, CollinearityWarning
        As for `aft`.
    """
    columns = {"entry": entry, "upper": upper, "strata": strata, "weights": weights, "offset": offset}
    settings = Settings.royston_parmar(df, knots, boundary_knots, scale, varying, cure, background)
    reading = settings.read(
        X, time, event, data=data, missing=missing, threads=threads, cluster=cluster, **columns
    )
    fit = ParametricFit._fit(reading, threads, robust, ridge, method, init, max_iter, tol)
    fit._warn_unless_converged()
    return fit


@refit.register
def _refit(fit: ParametricFit, rows: SurvivalRows, options: Options, robust: bool = False) -> ParametricFit:
    return fit._solve(Reading(fit._model, rows, fit._designs), options, robust, None)
