"""`curve_fit`."""

import math
import warnings
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from raphson._arguments import read_flag
from raphson._outcome import ConvergenceWarning, Outcome
from raphson._scipy import with_scipy_base
from raphson.optimize.callbacks import Floats, StartError
from raphson.optimize.complex_step import for_curve
from raphson.optimize.fitting import global_start
from raphson.optimize.fitting.complex_values import Parts
from raphson.optimize.fitting.data import Data, is_series, read_data
from raphson.optimize.fitting.errors_in_x import check_x_errors, solve_with_x_errors
from raphson.optimize.fitting.labels import needs_labels
from raphson.optimize.fitting.parameters import (
    UNBOUNDED,
    Box,
    free_parameters,
    is_blind,
    is_compiled,
    names_for,
    read_start,
)
from raphson.optimize.fitting.problem import Solution, evaluate, is_python, solve
from raphson.optimize.fitting.reports import OUTCOMES, ending, watch_for
from raphson.optimize.fitting.result import CurveFit
from raphson.optimize.fitting.settings import check_dense, fits_counts, read_differences, read_settings
from raphson.optimize.fitting.solve_again import solve_again
from raphson.optimize.fitting.ties import Ties


class FitError(RuntimeError):
    """`curve_fit` found no verified minimum.

    Attributes
    ----------
    outcome : Outcome
        Why.
    params : ndarray
        Where the solve ended.
    cov : ndarray
        The covariance there, as a fit would have it. It is NaN if the derivatives were not known.
    """

    outcome: Outcome
    params: Floats
    cov: Floats


def curve_fit(
    f: Any,
    xdata: Any,
    ydata: ArrayLike,
    p0: ArrayLike | Mapping[str, float] | None = None,
    sigma: ArrayLike | None = None,
    absolute_sigma: bool = False,
    check_finite: bool | None = None,
    bounds: Any = UNBOUNDED,
    method: str | None = None,
    jac: Any = None,
    *,
    full_output: bool = False,
    nan_policy: str | None = None,
    fixed: Any = None,
    tied: Mapping[str, str | Callable[..., Any]] | None = None,
    xsigma: ArrayLike | None = None,
    callback: Callable[..., Any] | None = None,
    verbose: int = 0,
    second_start: bool = True,
    **options: Any,
) -> CurveFit:
    """Fit `ydata = f(xdata, *params) + noise` by least squares.

    Parameters
    ----------
    f
        The model, `f(x, a, b, ...)`, or a native function. Its signature names the parameters.
    xdata
        The predictors. Numbers reach the model as a float64 array, of shape (k, points) for several; a data
        frame, a mapping or any other object reaches it as it is. So does a Series, if the model needs one.
    ydata
        The observations, which may be complex.
    p0
        The start, as a sequence or as {name: value} for some or all. By default a ready-made curve's guess;
        else ones, or a point inside the bounds. If the fit fails from there, or ends with part of the model
        doing nothing, a second start is worked out from the data.
    sigma
        The noise's standard deviation, as one number or one for each point, or its covariance matrix.
    absolute_sigma
        Whether `sigma` is known in its own units. Otherwise only its proportions count, and the covariance
        is scaled by the reduced chi-square.
    check_finite
        False lets `xdata` hold infinities and NaN.
    bounds
        (lower, upper) or a `Bounds`, as in `least_squares`; or {name: (min, max)}, with None for no bound.
    method
        As in `least_squares`; or "differential_evolution", which first searches the whole of finite bounds.
    callback, verbose
        As in `least_squares`.
    jac
        `jac(x, a, b, ...)`, the model's derivatives with a row for each point; or a kind of differences.
    full_output
        Whether the result unpacks as scipy's `popt, pcov, infodict, mesg, ier`.
    nan_policy
        "omit" leaves out each point with NaN in `xdata`, `ydata` or `sigma`. Otherwise that is an error.
    fixed
        {name: value} for parameters that are not fitted, or their names, to keep them at their start.
    tied
        {name: function} for parameters that follow from others, as in `{"b": lambda a: 2 * a}`. In place of
        a function, another's name makes the two equal.
    xsigma
        The standard deviation of errors in `xdata`: one number, one for each point or for each predictor, or
        an array of its shape. Zero marks an exact value. The fit is then an orthogonal distance regression.
    second_start
        False keeps the fit to its first start.
    **options
        `loss`, which may also be "poisson" for counts, and the other options of `least_squares`; and
        `maxfev`, a limit on calls of `f`.

    Returns
    -------
    CurveFit
        It unpacks as `popt, pcov`.

    Raises
    ------
    FitError
        A `RuntimeError`, if no minimum could be verified.
    """
    data = read_data(xdata, ydata, sigma, nan_policy, check_finite, xsigma=xsigma)
    if data.is_complex and not is_python(f):
        raise ValueError("complex ydata needs a Python model, since compiled and native ones are real")
    start, box = read_start(f, p0, bounds, fixed, data, tied)
    model = Parts(f) if data.is_complex else f
    if (
        type(xdata) is not np.ndarray
        and is_series(xdata)
        and isinstance(data.x, np.ndarray)
        and xsigma is None
    ):
        labelled = data._replace(x=xdata.copy())
        if data.omitted:
            labelled = read_data(xdata, ydata, sigma, nan_policy, check_finite, labelled=True)
        functions = (each for each in (model, jac) if is_python(each))
        data = labelled if any(needs_labels(each, labelled.x, start, box) for each in functions) else data
    check_dense(1 if is_compiled(f) else data.y.size, start.size)
    everywhere = method == global_start.METHOD
    settings = read_settings(None if everywhere else method, options, start.size)
    if fits_counts(settings, sigma):
        _check_counts(data)
        absolute_sigma = True
    blind, given_box, ties = is_blind(f, p0, start, fixed, tied), box, None
    if tied:
        ties = Ties(tied, names_for(f, start.size), box, jac)
        model, (start, box) = ties.bind(model), ties.held(start, box)
    if xsigma is not None:
        check_x_errors(model, jac, data, start, settings)
    if differences := read_differences(jac, settings):
        stepped = differences == "cs" and is_python(f) and not (data.is_complex or tied)
        jac = partial(for_curve, f, data.shape) if stepped else None
    count = data.used
    if count < start.size:
        _check_enough(count, box, start.size)
    watch = watch_for(callback, False, verbose)
    second_start = read_flag("second_start", second_start)
    problem = model, Parts(jac, -2) if jac and data.is_complex else jac, data

    def solve_with_exact_x() -> Solution:
        if everywhere:
            return global_start.solve_globally(*problem, start, box, settings, watch)
        found = solve(*problem, start, box, settings, watch)
        doubtful = (found.code or blind or found.unidentified) and (p0 is None or math.isfinite(found.cost))
        if second_start and doubtful:
            found = solve_again(found, blind, *problem, start, box, settings, watch)
            if blind and (p0 is None or isinstance(p0, Mapping)):
                found = global_start.search_if_poor(found, *problem, box, settings, watch)
        return found

    if xsigma is None:
        found = solve_with_exact_x()
    else:
        direct = (
            None if blind or everywhere else solve_with_x_errors(model, data, start, box, settings, watch)
        )
        if direct is None or (direct.code and second_start and math.isfinite(direct.cost)):
            found = solve_with_x_errors(model, data, solve_with_exact_x().params, box, settings, watch)
        else:
            found = direct
    if ties is not None:
        found = ties.complete_solution(found, count)
    fit = CurveFit(found, f, jac, data, given_box, settings, bool(absolute_sigma), bool(full_output), ties)
    if found.code:
        raise _failure(found, fit, model, data, start)
    if count == found.rank and not absolute_sigma:
        message = "The curve passes through every point, so the covariance could not be estimated."
        warnings.warn(message, with_scipy_base(ConvergenceWarning, "OptimizeWarning"), stacklevel=2)
    if verbose:
        print(f"{fit.message} Cost {found.cost:.6e} after {found.calls} evaluations.")
    return fit


def _check_counts(data: Data) -> None:
    if bad := np.flatnonzero(data.y < 0)[:5].tolist():
        raise ValueError(f"loss='poisson' needs counts, but ydata is negative at positions {bad}")


def _check_enough(count: int, box: Box, size: int) -> None:
    free = int(free_parameters(box, size).sum())
    if count < max(free, 1):
        raise ValueError(f"ydata has {count} points, too few for {free} free parameters")


def _failure(found: Solution, fit: CurveFit, model: Any, data: Data, start: Floats) -> Exception:
    outcome = OUTCOMES[found.code]
    if not math.isfinite(found.cost) and outcome is Outcome.NON_FINITE:
        with np.errstate(all="ignore"):
            bad = np.flatnonzero(~np.isfinite(evaluate(model, data.x, start)))[:5].tolist()
        what = f"f is not finite at points {bad}" if bad else "the cost or the Jacobian is not finite"
        return StartError(f"{what} at the start p0 = {start.tolist()}; start inside the model's domain")
    _, message = ending(outcome, fit.unidentified, noise=found.noise)
    error = FitError(f"Optimal parameters not found: {message}")
    error.outcome, error.params = outcome, found.params
    error.cov = fit.cov if found.inverse.size else np.full((start.size, start.size), np.nan)
    return error
