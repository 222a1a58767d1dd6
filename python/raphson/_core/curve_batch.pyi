from collections.abc import Callable
from typing import Any, TypedDict

from numpy.typing import NDArray

class _Tables(TypedDict):
    """Each has a column for each fit, or one for all."""

    y: NDArray[Any]
    start: NDArray[Any] | None
    sigma: NDArray[Any] | None
    lower: NDArray[Any] | None
    upper: NDArray[Any] | None

def fit_curves(
    model: object,
    needs_gil: bool,
    arrays: _Tables,
    x: tuple[NDArray[Any], ...],
    settings: dict[str, Any],
    absolute_sigma: bool,
    threads: int,
    watch: Callable[[int], None] | None,
    /,
) -> dict[str, NDArray[Any]]:
    """Fit each column of y.

    `model` is a tape; or a `CurveSpecs`; or a function from a fit's number to one.
    """

def find_starts(
    model: object,
    needs_gil: bool,
    arrays: _Tables,
    x: tuple[NDArray[Any], ...],
    settings: dict[str, Any],
    candidates: NDArray[Any],
    limits: NDArray[Any],
    threads: int,
    watch: Callable[[int], None] | None,
    /,
) -> dict[str, NDArray[Any]]:
    """The "starts" that suit each column of y, and the "calls" of the model that each search took."""
