"""The public call for generalized linear models."""

from typing import Any

from raphson._distributed import is_distributed
from raphson._regression.estimate import Origin
from raphson._regression.options import MAX_ITER, TOL
from raphson.generalized.fit import GLMFit
from raphson.generalized.model import GLMModel
from raphson.generalized.rows import read_glm_rows


def glm(
    X: Any,
    y: Any,
    *,
    family: str = "binomial",
    link: str | None = None,
    data: Any = None,
    trials: Any = None,
    weights: Any = None,
    offset: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    ridge: Any = 0.0,
    firth: bool = False,
    missing: str = "raise",
    method: str = "newton",
    init: Any = None,
    max_iter: int = MAX_ITER,
    tol: float = TOL,
    threads: int | None = None,
    executor: Any = None,
) -> GLMFit:
    """Fit a generalized linear model, ``link(mean of y) = intercept + x'coef + offset``.

    Parameters
    ----------
    X : array, sparse matrix, data frame, str, list of str or None
        The covariates, without an intercept. With `data`, a formula's right-hand side or a list of columns.
    y : array or str
        The response. For the binomial it is 1, True or Yes for a success, or with `trials` their number.
        With `data`, this and every other per-row argument may be a column's name.
    family : {"binomial", "poisson", "negative_binomial", "gamma", "gaussian"}
        The distribution of y. The last three have a dispersion, which is estimated.
    link : str, optional
        For the binomial "logit", "probit" or "cloglog", and for the gamma "inverse" or "log". The first is
        the default, as in R. Counts have "log", and the Gaussian has "identity".
    data : data frame or dict, optional
        Where formulas and column names are looked up. A Dask frame is fitted where its partitions lie, and
        gives a fit without its rows.
    trials : array, number or str, optional
        The number of binomial trials in each row. As in R, y may instead be a proportion, with its trials
        as `weights`.
    weights : array or str, optional
        Whole numbers count repeated rows, or for the gamma and the Gaussian they are precisions, as in R.
        Fractions are sampling weights, and give robust errors unless `robust` is False.
    offset : array or str, optional
        A known term of the linear predictor, such as the logarithm of each count's exposure.
    cluster, robust, missing, method, max_iter, tol, threads, executor
        As for `cox`. With robust errors, a binomial response or a count may be a fraction.
    ridge : float or array
        Adds ``sum(ridge * coef**2)`` to the deviance, over the columns of X. They are not standardised.
    firth : bool
        Firth's penalty for the binomial, which keeps every estimate finite and removes most of its bias.
        `loglik` then includes it.
    init : array or mapping, optional
        Starting values of `coef`, and perhaps then of the dispersion.

    Returns
    -------
    GLMFit

    Warns
    -----
    ConvergenceWarning
        If the fit is not a verified maximum, as under separation. Its `outcome` and `message` say why.
    CollinearityWarning
        If the fit converged but left out constant or collinear columns. Its `aliased` names them.
    """
    model = GLMModel.read(family, link, firth)
    if is_distributed(data, executor):
        from raphson.generalized.distributed import distributed_glm

        columns = {"y": y, "trials": trials, "weights": weights, "offset": offset, "cluster": cluster}
        settings = robust, ridge, method, init, max_iter, tol
        fit = distributed_glm(model, X, data, executor, missing, settings, **columns)
        fit._warn_unless_converged()
        return fit
    rows = read_glm_rows(
        model.distribution,
        X,
        y,
        data=data,
        trials=trials,
        weights=weights,
        offset=offset,
        cluster=cluster,
        missing=missing,
        threads=threads,
    )
    options, robust = model.read_settings(rows, rows.design.names, robust, ridge, method, init, max_iter, tol)
    core, estimate, details = model.fit(rows, options, robust, threads)
    fit = GLMFit._of(model, estimate, options, rows, core, _origin=Origin.of(details))
    fit._warn_unless_converged()
    return fit
