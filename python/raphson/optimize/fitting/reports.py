"""How a solve's progress and its ending are told."""

from collections.abc import Callable, Sequence
from typing import Any

from raphson._outcome import Outcome
from raphson.optimize.callbacks import Floats
from raphson.optimize.result import OptimizeResult
from raphson.optimize.watch import Watch

OUTCOMES = tuple(Outcome)

# scipy's status, and the message.
_ENDINGS = {
    Outcome.CONVERGED: (3, "Converged to a verified minimum."),
    Outcome.MAX_ITERATIONS: (0, "Reached the limit on iterations. Raise max_iter, or try a better start."),
    Outcome.MAX_EVALUATIONS: (0, "Reached the limit on evaluations. Raise it, or try a better start."),
    Outcome.STALLED: (
        -1,
        "No step lowers the cost, but this is not a verified minimum. The model may jump here, or any "
        "derivatives that you gave be wrong.",
    ),
    Outcome.NON_FINITE: (
        -1,
        "The derivatives are not finite here, or the squares underflow. Keep away from this point with "
        "bounds, or change the data's units.",
    ),
    Outcome.SADDLE: (-1, "This is a saddle point, not a minimum. Try another start, or multistart."),
    Outcome.SINGULAR: (
        -1,
        "The cost is flat here, so no minimum is determined. Try a start at which every parameter affects "
        "the model, or multistart.",
    ),
    Outcome.INFINITE_ESTIMATE: (
        -1,
        "The cost levels off as a parameter runs to infinity. Add bounds, simplify the model, or try "
        "another start.",
    ),
    Outcome.STOPPED: (-2, "The callback raised StopIteration."),
}


def ending(
    outcome: Outcome, unidentified: Sequence[str], verified: bool = True, noise: float = 0
) -> tuple[int, str]:
    """scipy's status, and the message."""
    status, message = _ENDINGS[outcome]
    if outcome == Outcome.CONVERGED and not verified:
        message = "A stopping test of yours was met. The point was not verified as a minimum."
    if noise:
        message += f" The residuals have noise of about {noise:.1g}, which limits the accuracy."
    if unidentified:
        shown = ", ".join(unidentified[:10]) + (", ..." if len(unidentified) > 10 else "")
        message += f" The data do not identify {shown}."
    return status, message


class Progress(Watch):
    """A `Watch` in the terms of least squares, which can also print each iterate."""

    def __init__(self, callback: Callable[..., Any] | None, keep: bool, printed: bool) -> None:
        super().__init__(callback, keep)
        self._printed = printed
        if callback is not None and self._wants_result:
            self._callback = lambda intermediate_result: callback(
                intermediate_result=OptimizeResult(
                    x=intermediate_result.x,
                    cost=intermediate_result.fun,
                    grad=intermediate_result.jac,
                    nit=intermediate_result.nit,
                )
            )

    def __call__(self, x: Floats, fun: float, jac: Floats | None) -> bool:
        if self._printed:
            print(f"iteration {self._iterations + 1:<5} cost {fun:.10e}")
        return super().__call__(x, fun, jac)


def watch_for(callback: Callable[..., Any] | None, history: bool, verbose: int) -> Progress | None:
    if verbose not in (0, 1, 2):
        raise ValueError(f"verbose must be 0, 1 or 2, not {verbose!r}")
    return (
        Progress(callback, history, verbose == 2) if callback is not None or history or verbose == 2 else None
    )
