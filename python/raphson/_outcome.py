"""How a solve ended."""

from enum import IntEnum


class Outcome(IntEnum):
    """How an optimisation or a fit ended. Only `CONVERGED` is a success."""

    CONVERGED = 0
    """The result is a verified optimum, or has met a stopping test that the caller set."""
    MAX_ITERATIONS = 1
    """The limit on iterations was reached."""
    MAX_EVALUATIONS = 2
    """The limit on evaluations was reached."""
    STALLED = 3
    """No step improves the objective, yet the point could not be verified as an optimum."""
    NON_FINITE = 4
    """The objective or its derivatives are not finite."""
    UNBOUNDED = 5
    """The objective improves without limit."""
    SADDLE = 6
    """The gradient vanishes, but the curvature has the wrong sign in some direction."""
    SINGULAR = 7
    """The curvature vanishes in some direction, so the optimum is not determined."""
    INFINITE_ESTIMATE = 8
    """The objective levels off as a parameter runs to infinity. In a regression, this is separation."""
    NO_EVENTS = 9
    """No event was observed."""
    TOO_FEW_EVENTS = 10
    """There are too few events, or distinct event times, for the parameters."""
    NO_DATA = 11
    """There are no usable rows."""
    STOPPED = 12
    """The caller's callback ended the solve before an optimum was verified."""
    EXTREME_VALUES = 13
    """In a regression, some values are so extreme that rounding hides the maximum, or its absence."""
    INFEASIBLE = 14
    """The constraints, or a system's equations, cannot be met near here: no small move comes closer."""


class ConvergenceWarning(RuntimeWarning):
    """A statistical fit ended without a verified optimum."""


class CollinearityWarning(UserWarning):
    """A regression left out columns that are constant, or collinear with earlier ones."""
