"""The statistics of a fitted curve."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from raphson._core.fitting import differentiate, whiten
from raphson._outcome import Outcome
from raphson.optimize.callbacks import Floats, PythonSpec, as_floats, as_output
from raphson.optimize.fitting.data import Data
from raphson.optimize.fitting.errors_in_x import solve_with_x_errors
from raphson.optimize.fitting.parameters import Box, is_compiled, sides
from raphson.optimize.fitting.problem import Solution, describe_on_copy, evaluate, solve
from raphson.optimize.fitting.settings import Settings
from raphson.optimize.profile import profile_limit

# A refit that levels off has still found the least cost.
_LEVEL = (Outcome.CONVERGED, Outcome.INFINITE_ESTIMATE, Outcome.SINGULAR)


def log_likelihood(data: Data, chi2: float, loss: str, absolute: bool) -> float:
    if loss == "poisson":
        counts, times = np.unique(data.y[data.y > 0], return_counts=True)
        saturated = float(times @ [y * math.log(y) - y - math.lgamma(y + 1) for y in counts.tolist()])
        return saturated - chi2 / 2
    if loss != "linear" or data.xsigma is not None:
        return math.nan
    weights = data.point_weights
    log_weight = 0.0 if weights is None else float(np.log(weights[weights > 0]).sum())
    n = data.used
    misfit = chi2 if absolute else n * (1 + math.log(chi2 / n)) if chi2 > 0 else -math.inf
    return log_weight - (n * math.log(2 * math.pi) + misfit) / 2


def standard_deviations(data: Data) -> Floats | None:
    """The `sigma` of each point."""
    if data.root is not None:
        lengths: Floats = np.linalg.norm(data.root, axis=1)
        return lengths
    with np.errstate(divide="ignore"):
        return None if data.weights is None else 1 / data.weights


def noise_variance(data: Data, sigma: ArrayLike | None, at_data: bool) -> float | Floats:
    """The variance of a new observation, before it is scaled by the residual variance."""
    if sigma is not None:
        given = as_floats(sigma, "sigma")
        if not (given >= 0).all():
            raise ValueError("sigma must not be negative or NaN")
        return given**2
    spread = standard_deviations(data)
    if spread is None:
        return 1.0
    if at_data:
        return spread.reshape(data.shape) ** 2
    if not np.allclose(spread, spread[0], rtol=1e-9, atol=0):
        raise ValueError("the fit's sigma varies, so a prediction band at new points needs their sigma")
    return float(spread[0]) ** 2


def _slopes(model: Any, x: Any, curve: Floats, box: Box, found: Solution) -> Floats:
    """The Jacobian, with a row for each point. It is NaN where the `curve` is not finite."""
    size, defined = found.params.size, np.isfinite(curve).ravel()
    if is_compiled(model):
        slopes: Floats = model.jacobian(x, *found.params).reshape(-1, size)
        slopes[~defined] = np.nan
        return slopes

    def where_defined(x: Any, *params: float) -> Floats:
        return np.resize(evaluate(model, x, np.array(params)), curve.size)[defined]

    count = int(np.count_nonzero(defined))
    with np.errstate(all="ignore"):
        if 0 < count == curve.size:
            spec = describe_on_copy(model, "f", Data(x, curve, curve.shape))
            return differentiate(spec, count, found.params, *box)
        slopes = np.full((curve.size, size), np.nan)
        if count:
            spec = PythonSpec(where_defined, (x,), "f", as_output)
            slopes[defined] = differentiate(spec, count, found.params, *box)
    return slopes


def minpack_details(model: Any, data: Data, residuals: Floats, box: Box, found: Solution) -> dict[str, Any]:
    """scipy's `infodict`. The QR factors are those of the columns in their own order."""
    table = np.vstack([_slopes(model, data.x, residuals, box, found).T, -residuals.ravel()])
    if data.root is not None:
        table = whiten(data.root, np.ascontiguousarray(table))
    if data.weights is not None:
        table = table * data.weights
    packed = np.linalg.qr(table.T, "raw")[0]  # whose last column becomes Q' times the residuals
    return {
        "nfev": found.calls,
        "fvec": table[-1],
        "fjac": packed[:-1],
        "ipvt": np.arange(found.params.size),
        "qtf": packed[-1, : found.params.size].copy(),
    }


def curve_variance(model: Any, x: Any, curve: Floats, box: Box, found: Solution) -> Floats:
    """The variance of the curve at each point, before it is scaled by the residual variance."""
    slopes = _slopes(model, x, curve, box, found)
    with np.errstate(all="ignore"):
        sums = np.einsum("ij,ij->i", slopes @ found.inverse, slopes)
        sizes = np.abs(slopes)
        rounding = 1e-15 * np.einsum("ij,ij->i", sizes @ np.abs(found.inverse), sizes)
    return np.where(sums >= rounding, sums, np.nan).reshape(curve.shape)  # not a band of false width


def profile_intervals(
    model: Any,
    jac: Any,
    data: Data,
    box: Box,
    settings: Settings,
    found: Solution,
    variance: float,
    critical: float,
) -> Floats:
    """For each parameter, where the cost has risen by critical^2 variance / 2 with the others refitted."""
    settings = {key: value for key, value in settings.items() if not key.startswith("max_")}

    def refit(start: Floats, held: Box) -> tuple[int, Floats, float]:
        if data.xsigma is None:
            other = solve(model, jac, data, start, held, settings)
        else:
            other = solve_with_x_errors(model, data, start, held, settings)
        return other.code, other.params, 2 * (other.cost - found.cost) / variance

    se = np.array([math.sqrt(variance * spread) for spread in found.inverse.diagonal().tolist()])
    se[list(found.unidentified)] = np.inf
    return profile_limits(refit, found.params, se, box, critical)


def profile_limits(
    refit: Callable[[Floats, Box], tuple[int, Floats, float]],
    params: Floats,
    se: Floats,
    box: Box,
    critical: float,
) -> Floats:
    """Profile intervals. `refit(start, box)` gives an outcome, the parameters, and the deviance's rise."""
    size = params.size
    lower, upper = sides(box, size)

    def limit(j: int, side: int) -> float:
        estimate, bound = float(params[j]), float((lower, upper)[side > 0][j])
        step = side * critical * float(se[j])
        if not math.isfinite(step):
            return bound
        if step == 0 or estimate == bound:
            return estimate
        refits = {estimate: params}

        def deviance(value: float) -> float:
            low, high = lower.copy(), upper.copy()
            low[j] = high[j] = value = min(max(value, lower[j]), upper[j])
            # From the nearest refit on the estimate's side, so that the profile stays in one valley.
            start = refits[max((v for v in refits if side * v <= side * value), key=lambda v: side * v)]
            outcome, reached, rise = refit(np.clip(start, low, high), (low, high))
            if outcome == Outcome.CONVERGED:
                refits[value] = reached
            return rise if outcome in _LEVEL else math.nan

        return float(np.clip(profile_limit(deviance, estimate, step, critical), lower[j], upper[j]))

    return np.array([[limit(j, -1), limit(j, 1)] for j in range(size)])
