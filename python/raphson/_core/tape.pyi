from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_Floats: TypeAlias = NDArray[np.float64]

operations: list[str]

class Tape: ...

def make_tape(sizes: NDArray[np.intc], constants: _Floats, code: NDArray[np.intc], /) -> Tape:
    """Each row of `code` is an operation, the slot of its result, and those of three operands."""

def tabulate(tape: Tape, inputs: tuple[_Floats, ...], rows: int, point: _Floats, threads: int, /) -> _Floats:
    """A row for each of the tape's outputs."""

def make_curve(tape: Tape, inputs: tuple[_Floats, ...], rows: int, /) -> object:
    """A capsule that `fitting.fit_curve` takes as its model. It keeps its own copy of the inputs."""

def maximize(
    tape: Tape,
    inputs: tuple[_Floats, ...],
    rows: int,
    weights: _Floats | None,
    p0: _Floats,
    lower: _Floats | None,
    upper: _Floats | None,
    units: _Floats,
    by_lines: bool,
    max_iterations: int,
    tolerance: float,
    threads: int,
    /,
) -> tuple[int, _Floats, float, _Floats, _Floats, int]:
    """The outcome, the parameters, the log-likelihood, its gradient and Hessian, and the iterations.

    Parameters are multiples of `units`. Newton's steps keep to a trust region, unless `by_lines`.
    """
