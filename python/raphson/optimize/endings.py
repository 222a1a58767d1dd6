"""How a result of `minimize` reports the end of its solve."""

import math

from raphson._outcome import Outcome
from raphson.optimize.callbacks import StartError
from raphson.optimize.result import InverseHessian, OptimizeResult

# scipy's status, and the message.
_ENDINGS = {
    Outcome.CONVERGED: (0, "Converged to a verified optimum."),
    Outcome.MAX_ITERATIONS: (
        1,
        "Reached the limit on iterations. Raise options['maxiter'], or try another method.",
    ),
    Outcome.MAX_EVALUATIONS: (1, "Reached the limit on evaluations. Raise options['maxfev']."),
    Outcome.STALLED: (
        2,
        "No step improves the objective, but this is not a verified optimum. Check the derivatives; "
        "for an objective that is not smooth, try method='nelder-mead'.",
    ),
    Outcome.NON_FINITE: (3, "The derivatives are not finite here. Keep away from this point with bounds."),
    Outcome.UNBOUNDED: (
        2,
        "The objective is unbounded: it improves without limit. Check its sign, or add bounds.",
    ),
    Outcome.SADDLE: (2, "This is a saddle point, not an optimum. Try another start."),
    Outcome.SINGULAR: (2, "The objective is flat here, so no optimum is determined. Try another start."),
    Outcome.INFINITE_ESTIMATE: (
        2,
        "The objective levels off as a parameter runs to infinity. Add bounds, or try another start.",
    ),
    Outcome.STOPPED: (
        2,
        "A tolerance in options was met before an optimum was verified. Tighten it, or leave it out.",
    ),
}
_FIELDS = {
    outcome.value: {"success": status == 0, "outcome": outcome, "status": status, "message": message}
    for outcome, (status, message) in _ENDINGS.items()
}


def conclude(result: OptimizeResult, code: int, interrupted: bool, method: str, sign: int) -> None:
    """Complete the `result` that the core has filled in. `code` is its outcome."""
    if not math.isfinite(result["fun"]):
        raise StartError(
            "fun or its derivatives are not finite (NaN or infinite) at the start x0; "
            "start inside the objective's domain"
        )
    result |= _FIELDS[code]
    result["method"] = method
    if method == "lbfgs" and "hess_inv" in result:
        result["hess_inv"] = InverseHessian(result["hess_inv"], sign)
    elif "final_simplex" in result:
        vertices, values = result["final_simplex"]
        # The verifier's steps went on from the best vertex. As in scipy, the result is the first.
        if sign * result["fun"] < sign * values[0]:
            vertices[0], values[0] = result["x"], result["fun"]
    if interrupted:
        result.update(success=False, status=99, message="The callback raised StopIteration.")
    elif method == "nelder-mead" and code == Outcome.MAX_ITERATIONS:
        result["status"] = 2
