from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Floats: TypeAlias = NDArray[np.float64]

operations: list[str]

class Tape: ...

def make_tape(sizes: object, constants: _Floats, code: NDArray[np.intc], /) -> Tape:
    """`sizes` is the lowering's `_Sizes`.

    Each row of `code` is an operation, the slot of its result, and those of three operands.
    """

def tabulate(tape: Tape, inputs: tuple[_Floats, ...], rows: int, point: _Floats, threads: int, /) -> _Floats:
    """A row for each of the tape's outputs."""

def make_curve(tape: Tape, inputs: tuple[_Floats, ...], rows: int, /) -> object:
    """A capsule that `fitting.fit_curve` takes as its model. It keeps its own copy of the inputs."""

def maximize(
    tape: Tape,
    inputs: tuple[_Floats, ...],
    rows: int,
    weights: _Floats | None,
    starts: _Floats,
    lower: _Floats | None,
    upper: _Floats | None,
    by_lines: bool,
    max_iterations: int,
    tolerance: float,
    threads: int,
    /,
) -> dict[str, NDArray[Any]]:
    """For each row of `starts` and of the bounds: the fields of a `Maximum`, with "unidentified" as a mask.

    Newton's steps keep to a trust region, unless `by_lines`.
    """
