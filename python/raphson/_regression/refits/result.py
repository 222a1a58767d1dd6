"""What the results of all batches of regressions share."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from raphson._batch import BatchResult
from raphson._core.special import normal_sf
from raphson._data.numeric import Floats
from raphson._outcome import Outcome
from raphson._state import Check, array, expect
from raphson._stored import Stored

_BLOCK = 4096


class RegressionBatch(BatchResult, Stored):
    """A batch whose stored state is its attributes. A kind of batch lists them in `_fields`."""

    @classmethod
    @abstractmethod
    def _fields(cls, state: Mapping[str, Any], fits: int) -> dict[str, Check]:
        """The check of each attribute."""

    def _to_state(self) -> dict[str, Any]:
        state = vars(self)
        return {name: state[name] for name in ("_outcome", *self._fields(state, len(self)))}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        expect(state, _outcome=array(None, dtype=np.int8, within=(0, len(Outcome) - 1)))
        fields = cls._fields(state, len(state["_outcome"]))
        expect(state, **fields)
        batch = cls.__new__(cls)
        BatchResult.__init__(batch, state["_outcome"])
        vars(batch).update({name: state[name] for name in fields})
        return batch


def count_fields(fits: int) -> dict[str, Check]:
    """The checks of each fit's rows, events and steps."""
    return dict.fromkeys(("n", "n_events", "n_iter"), array(fits, dtype=np.int32, within=(0, 2**31)))


def to_root(squares: Floats) -> Floats:
    """Take square roots in place, as a copy would grow with the fits. Negative rounding becomes zero."""
    np.maximum(squares, 0, out=squares)
    return np.sqrt(squares, out=squares)


def two_sided_p(z: Floats) -> Floats:
    """The normal p-value of each statistic, without a temporary as large as `z`."""
    p = np.abs(z)
    for first in range(0, len(p), _BLOCK):
        p[first : first + _BLOCK] = 2 * normal_sf(p[first : first + _BLOCK])
    return p
