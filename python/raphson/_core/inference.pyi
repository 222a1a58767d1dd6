"""Each returns the fields of an Estimate. The `held` parameters keep their values in the options' init."""

from collections.abc import Sequence
from typing import Any

from raphson._core import cox, parametric

def refit_cox(
    data: cox.Data, options: tuple[Any, ...], held: Sequence[int], firth: bool, threads: int, /
) -> tuple[Any, ...]: ...
def refit_aft(
    data: parametric.Data, options: tuple[Any, ...], held: Sequence[int], dist: str, threads: int, /
) -> tuple[Any, ...]: ...
