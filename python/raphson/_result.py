"""The base of small results, such as tests and estimates with their errors."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

import numpy as np

from raphson._state import restore, to_state
from raphson._stored import Stored
from raphson._summary import Tabular

# A field of the caller's own labels: a tuple of plain values.
Labels = Annotated[tuple[Any, ...], tuple]


class Result(Tabular, Stored):
    """A frozen dataclass that prints as its `_table`, and whose stored state is its fields.

    The fields' annotations are the checks on loading. Its arrays become read-only.
    """

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.setflags(write=False)

    def _to_state(self) -> dict[str, Any]:
        return dict(to_state(self))

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        result: Self = restore({"state": dict(state)}, "state", cls, {})
        return result
