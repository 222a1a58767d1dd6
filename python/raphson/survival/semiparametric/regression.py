"""The public call for Cox regression."""

from collections.abc import Mapping
from typing import Any

from raphson._distributed import is_distributed
from raphson._regression.options import (
    MAX_ITER,
    TOL,
    Options,
)
from raphson._regression.resampled import refit
from raphson.survival.outcome import SurvivalRows, read_rows
from raphson.survival.semiparametric.fit import CoxFit
from raphson.survival.semiparametric.model import CoxModel
from raphson.survival.semiparametric.varying import VaryingCoxFit
from raphson.survival.semiparametric.varying_model import with_varying


def cox(
    X: Any,
    time: Any,
    event: Any,
    *,
    data: Any = None,
    entry: Any = None,
    strata: Any = None,
    weights: Any = None,
    offset: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    varying: Mapping[Any, Any] | None = None,
    ties: str = "efron",
    ridge: Any = 0.0,
    firth: bool = False,
    missing: str = "raise",
    method: str = "newton",
    init: Any = None,
    max_iter: int = MAX_ITER,
    tol: float = TOL,
    threads: int | None = None,
    executor: Any = None,
) -> CoxFit:
    """Fit Cox's proportional hazards model, ``h(t | x) = h0(t) exp(x'coef + offset)``.

    Parameters
    ----------
    X : array, sparse matrix, data frame, str, list of str or None
        The covariates, a row for each observation. With `data`, a formula's right-hand side or a list of
        columns.
    time : array or str
        When each row's follow-up ends. With `data`, this and every other per-row argument may be a column's
        name.
    event : array or str
        True or 1 where follow-up ended in the event, False or 0 where it was censored.
    data : data frame or dict, optional
        Where formulas and column names are looked up. A Dask frame is fitted where its partitions lie, and
        gives a fit without its rows.
    entry : array or str, optional
        A row is at risk on ``(entry, time]``: for left truncation and time-dependent covariates.
    strata : array, str or list of str, optional
        Labels of groups that have their own baseline hazards.
    weights : array or str, optional
        Case weights. A row of weight zero is as if absent.
    offset : array or str, optional
        A known term of the linear predictor.
    cluster : array, str or list of str, optional
        Labels of groups of correlated rows, for the robust covariance.
    robust : bool, optional
        Whether to give the robust (sandwich) covariance. The default is true with `cluster`, or with
        fractional weights and no `ridge`.
    varying : dict, optional
        Effects that change with time. ``{"x": np.log}`` adds the term ``x * log(t)``, after the other
        coefficients. A key is a term or a column of `X`. A value is a function of an array of times, which
        may return several columns; a formula in `t`, such as ``"ns(t, df=3)"``; or a list or dict of these.
    ties : {"efron", "breslow", "exact"}
        "exact" is the discrete partial likelihood. With matched sets as strata it is conditional logistic
        regression.
    ridge : float or array
        Subtracts ``sum(ridge * coef**2) / 2`` from the log-likelihood. The columns are not standardised.
    firth : bool
        Adds Firth's penalty, half the log-determinant of the information, which keeps the estimates finite
        under separation. The fit's log-likelihoods then include it.
    missing : {"raise", "drop"}
        What to do with rows that have a missing value.
    method : {"newton", "marquardt", "bfgs", "lbfgs"}
        The optimiser. Newton's method verifies the answer of any other.
    init : array or mapping, optional
        Starting coefficients; zero by default.
    max_iter : int
        The most steps to take. Zero evaluates the model at `init`.
    tol : float
        The fit has converged when Newton's step would change no coefficient by more than
        ``tol * (abs(coef) + 1 / spread)``, where spread is its column's largest distance from a typical
        value. It is kept between 1e-15 and 1e-3.
    threads : int, optional
        By default one for small data, and otherwise all the CPUs that the process may use. The result does
        not depend on it.
    executor : dask.distributed.Client or str, optional
        What runs the tasks of a Dask frame: a client, or anything else that Dask takes as a scheduler. By
        default it is Dask's own choice.

    Returns
    -------
    CoxFit
        With `varying`, it is a `VaryingCoxFit`.

    Warns
    -----
    ConvergenceWarning
        If the fit is not a verified maximum. Its `outcome` and `message` say why.
    CollinearityWarning
        If the fit converged but left out constant or collinear columns. Its `aliased` names them.
    """
    if is_distributed(data, executor):
        from raphson.survival.semiparametric.distributed import distributed_cox

        columns = {"entry": entry, "strata": strata, "weights": weights, "offset": offset, "cluster": cluster}
        model, settings = CoxModel.read(ties, firth), (robust, ridge, method, init, max_iter, tol)
        found = distributed_cox(
            model, X, data, executor, missing, settings, varying, time=time, event=event, **columns
        )
        found._warn_unless_converged()
        return found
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
    )
    model, names = CoxModel.read(ties, firth), rows.design.names
    varies, bases = (model, ()) if varying is None else with_varying(model, varying, rows)
    coefficients = varies.coefficient_names(names)
    options, robust = model.read_settings(rows, coefficients, robust, ridge, method, init, max_iter, tol)
    core, estimate, _ = varies.fit(rows, options, robust, threads)
    if bases:
        fit: CoxFit = VaryingCoxFit._of(varies, estimate, options, rows, core, _bases=bases)
    else:
        fit = CoxFit._of(model, estimate, options, rows, core)
    fit._warn_unless_converged()
    return fit


@refit.register
def _refit(fit: VaryingCoxFit, rows: SurvivalRows, options: Options, robust: bool = False) -> VaryingCoxFit:
    core, estimate, _ = fit._model.fit(rows, options, robust, None)
    return fit._of(fit._model, estimate, options, rows, core, _bases=fit._bases)
