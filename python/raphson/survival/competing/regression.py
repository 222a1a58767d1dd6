"""The public calls for regressions of competing risks."""

import warnings
from math import inf
from typing import Any

from raphson._arguments import choose
from raphson._data.arguments import Arguments
from raphson._outcome import CollinearityWarning, ConvergenceWarning
from raphson._regression.options import MAX_ITER, TOL
from raphson._regression.refits.groups import By
from raphson._regression.refits.many import ManyFits
from raphson._regression.refits.specification import Specification
from raphson.survival.competing.cause_specific_fit import CauseSpecificFit
from raphson.survival.competing.fine_gray_fit import FineGrayFit
from raphson.survival.competing.fine_gray_model import read_fine_gray
from raphson.survival.outcome import SurvivalRows
from raphson.survival.outcome.causes import read_competing_rows
from raphson.survival.semiparametric import CoxFit
from raphson.survival.semiparametric.model import CoxModel


def fine_gray(
    X: Any,
    time: Any,
    event: Any,
    *,
    cause: Any,
    censored: Any = 0,
    data: Any = None,
    entry: Any = None,
    strata: Any = None,
    censoring_by: Any = None,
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
) -> FineGrayFit:
    """Fit Fine and Gray's model of one cause's incidence, ``1 - exp(-H0(t) exp(x'coef + offset))``.

    The covariance is always the sandwich, with the term for estimating the censoring curve. Ties are
    Breslow's.

    Parameters
    ----------
    event : array or str
        What ended each row's follow-up: codes, text or categories.
    cause : label
        The one to model. The others compete with it.
    censored : label, list of labels or None
        What `event` holds for a censored row.
    censoring_by : array, str or list of str, optional
        Labels of groups that get a censoring curve each, where follow-up differs between them. By default
        each stratum has its own curve, except that strata of under 25 rows share one.
    robust : bool, optional
        Whether the weights are sampling weights, not counts of identical rows. The default is true with
        `cluster` or with fractional weights.
    X, time, data, entry, strata, weights, offset, cluster, ridge, missing
        As for `cox`.
    method, init, max_iter, tol, threads
        Likewise.

    Returns
    -------
    FineGrayFit

    Warns
    -----
    ConvergenceWarning, CollinearityWarning
        As for `cox`.
    """
    shared = {"entry": entry, "strata": strata, "weights": weights, "offset": offset, "cluster": cluster}
    shared |= {"data": data, "missing": missing, "threads": threads}
    model, rows = read_fine_gray(X, time, event, cause, censored, censoring_by, robust, **shared)
    options, _ = model.read_settings(rows, rows.design.names, True, ridge, method, init, max_iter, tol)
    core, estimate, _ = model.fit(rows, options, True, threads)
    fit = FineGrayFit._of(model, estimate, options, rows, core)  # type: ignore[arg-type]
    fit._warn_unless_converged()
    return fit


def fine_gray_many(
    X: Any,
    time: Any,
    event: Any,
    *,
    cause: Any,
    by: Any,
    censored: Any = 0,
    data: Any = None,
    entry: Any = None,
    strata: Any = None,
    censoring_by: Any = None,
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
    progress: bool = False,
    executor: Any = None,
) -> ManyFits:
    """Fit a Fine-Gray model to each group of rows, with the group's own censoring curves.

    `by`, `threads`, `progress` and `executor` are as for `cox_many`, and the rest as for `fine_gray`.

    Returns
    -------
    ManyFits
        A fit that fails has its `outcome`, and raises no warning.
    """
    arguments = Arguments(data)
    groups = By(by, {"time": time, "event": event}, arguments)
    shared = {"entry": entry, "strata": strata, "weights": weights, "offset": offset, "cluster": cluster}
    shared |= {"data": arguments, "missing": missing, "threads": threads}
    model, rows = read_fine_gray(X, time, event, cause, censored, censoring_by, robust, **shared)
    settings = {"ridge": ridge, "method": method, "init": init, "max_iter": max_iter, "tol": tol}
    specification = Specification.read(model, rows, rows.design.names, True, **settings)
    running = {"threads": threads, "progress": progress, "executor": executor}
    batch = groups.fit(specification, rows, missing == "drop", **running)
    if model.counted:
        batch.results["wald_df"][:] = inf
    return ManyFits(batch)


def cause_specific(
    X: Any,
    time: Any,
    event: Any,
    *,
    censored: Any = 0,
    data: Any = None,
    entry: Any = None,
    strata: Any = None,
    weights: Any = None,
    offset: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    ties: str = "efron",
    ridge: Any = 0.0,
    firth: bool = False,
    missing: str = "raise",
    method: str = "newton",
    init: Any = None,
    max_iter: int = MAX_ITER,
    tol: float = TOL,
    threads: int | None = None,
) -> CauseSpecificFit:
    """Fit a Cox model to the hazard of each cause, and predict absolute risks from them all.

    Parameters
    ----------
    event, censored
        As for `fine_gray`.
    ties : {"efron", "breslow"}
    X, time, data, entry, strata, weights, offset, cluster, robust, ridge, firth, missing
        As for `cox`, and the same for every cause.
    method, init, max_iter, tol, threads
        Likewise.

    Returns
    -------
    CauseSpecificFit

    Warns
    -----
    ConvergenceWarning, CollinearityWarning
        As for `cox`, of any cause.
    """
    shared = {"entry": entry, "strata": strata, "weights": weights, "offset": offset, "cluster": cluster}
    rows = read_competing_rows(
        X, time, event, censored, data=data, missing=missing, threads=threads, **shared
    )
    if not rows.causes.labels:
        raise ValueError("every row is censored, so there is no cause to fit. Check event and censored")
    choose("ties", ties, ("efron", "breslow"))
    model, fits = CoxModel.read(ties, firth), []
    options, robust = model.read_settings(rows, rows.design.names, robust, ridge, method, init, max_iter, tol)
    for code in range(1, len(rows.causes.labels) + 1):
        own = SurvivalRows(**rows.fields_for(code))
        core, estimate, _ = model.fit(own, options, robust, threads)
        # All causes have one kind of error, also those without estimates and so without a sandwich.
        fits.append(CoxFit._of(model, estimate._replace(robust=robust), options, own, core))
    fit = CauseSpecificFit(rows.causes.labels, fits)
    if not fit.success and options.max_iter > 0:
        warnings.warn(fit.message, ConvergenceWarning, stacklevel=2)
    elif any(own.aliased for own in fits):
        warnings.warn(fit.message, CollinearityWarning, stacklevel=2)
    return fit
