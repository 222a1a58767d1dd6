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
    Outcome.STALLED: (2, "No step improves the objective, but this is not a verified optimum."),
    Outcome.NON_FINITE: (3, "The derivatives are not finite here. Keep away from this point with bounds."),
    Outcome.UNBOUNDED: (
        2,
        "The objective is unbounded: it improves without limit. Check its sign, or add bounds.",
    ),
    Outcome.SADDLE: (2, "This is a saddle point, not an optimum. Try another start."),
    Outcome.SINGULAR: (2, "The objective is flat here, so no optimum is determined. Try another start."),
    Outcome.INFINITE_ESTIMATE: (
        2,
        "The objective levels off as a parameter runs to infinity. Add bounds or a penalty, or "
        "try another start.",
    ),
    Outcome.INFEASIBLE: (
        4,
        "The constraints cannot be met near here: no small move violates them less. Check whether they "
        "contradict each other or the bounds, or try another start.",
    ),
    Outcome.STOPPED: (99, "The callback raised StopIteration."),
}
_FIELDS = {
    outcome.value: {"success": status == 0, "outcome": outcome, "status": status, "message": message}
    for outcome, (status, message) in _ENDINGS.items()
}


def conclude(
    result: OptimizeResult, code: int, interrupted: bool, method: str, sign: int, derived: bool
) -> None:
    """Complete the `result` that the core has filled in.

    `code` is its outcome, and `derived` says whether the caller gave any derivatives.
    """
    if not math.isfinite(result["fun"]):
        what = "fun, the constraints or their" if result.get("constr") else "fun or its"
        raise StartError(
            f"{what} derivatives are not finite (NaN or infinite) at the start x0; "
            "start inside the objective's domain"
        )
    result |= _FIELDS[code]
    result["method"] = method
    if method == "lbfgs" and "hess_inv" in result:
        result["hess_inv"] = InverseHessian(**result["hess_inv"], sign=sign)
    elif "final_simplex" in result:
        vertices, values = result["final_simplex"]
        # The certifier's steps went on from the best vertex. As in scipy, the result is the first.
        if sign * result["fun"] < sign * values[0]:
            vertices[0], values[0] = result["x"], result["fun"]
    if interrupted:
        result |= _FIELDS[Outcome.STOPPED] | {"verified": False}
    elif method == "nelder-mead" and code == Outcome.MAX_ITERATIONS:
        result["status"] = 2
    elif method == "sqp" and code == Outcome.MAX_ITERATIONS:
        result["status"] = 9
    elif not result["verified"] or result["noise"] or result["unidentified"]:
        result["message"] = _explain(result, derived)


def _explain(result: OptimizeResult, derived: bool) -> str:
    outcome, noise, positions = result["outcome"], result["noise"], result["unidentified"]
    if outcome == Outcome.CONVERGED and not result["verified"]:
        return "A stopping test of yours was met. The point was not verified as an optimum."
    sentences = [result["message"]]
    if noise:
        sentences.append(f"The objective has noise of about {noise:.1g}, which limits the accuracy.")
    elif outcome == Outcome.STALLED and result.get("constr"):
        sentences.append(
            "Check any derivatives that you gave. The constraints may have a kink or a cusp here, or a "
            "gradient of zero, as a squared equality has."
        )
    elif outcome == Outcome.STALLED:
        sentences.append(
            "Check the derivatives that you gave, by leaving them out."
            if derived
            else "The objective may jump here, or its valley be too narrow. Try another start or method."
        )
    if positions and outcome != Outcome.STALLED:
        names = ", ".join(f"x[{j}]" for j in positions[:10]) + (", ..." if len(positions) > 10 else "")
        sentences.append(f"It does not determine {names}.")
    return " ".join(sentences)
