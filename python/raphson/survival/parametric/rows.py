"""The rows of a parametric model that has covariates besides X, or a background hazard."""

from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._data import Design
from raphson._data.columns import is_pandas, to_array
from raphson._data.frames import to_new_frame
from raphson._data.messages import Mask, counted
from raphson._data.numeric import Floats
from raphson._data.raw import RawColumns
from raphson._data.sparse import Matrix
from raphson._state import FINITE, LARGEST, Array
from raphson.survival.outcome import SurvivalRows


@dataclass(eq=False, repr=False)
class ParametricRows(SurvivalRows):
    """`covariates` has a row for each of the model's covariates besides X, less its centre."""

    covariates: Annotated[Floats, Array(None, "rows", within=FINITE)] = field(kw_only=True)
    background: Annotated[Floats, Array("rows", within=(0, LARGEST))] | None = field(kw_only=True)
    variables: RawColumns = field(kw_only=True)  # those that the designs of the scale and of cure encode

    def response(self) -> tuple[Floats, Mask, dict[str, Floats | None]]:
        time, event, further = super().response()
        further |= {str(k): np.ascontiguousarray(column) for k, column in enumerate(self.covariates)}
        return time, event, further | {"background": self.background}


class Designs(NamedTuple):
    """Those of the covariates on the scale, and on the cure fraction."""

    scale: Design | None = None
    cure: Design | None = None

    def split(self, main: Design, X: Any) -> tuple[Any, list[NDArray[Any]]]:
        """New rows as the `main` design takes them, and their matrices in these designs.

        An array has the columns of X, then the scale's, and then the cure fraction's.
        """
        designs = [design for design in self if design is not None]
        if not designs or has_names(X):
            return X, [design.matrix(X) for design in designs]
        ends = np.cumsum([len(design.names) for design in (main, *designs)])
        x = to_array(X, "X")
        x = x.reshape((-1, 1) if ends[-1] == 1 else (1, -1)) if x.ndim < 2 else x
        if x.shape[1] != ends[-1]:
            raise ValueError(
                f"X has {counted(x.shape[1], 'column')}, but as an array it needs {ends[-1]}: the model's "
                "own, then those of scale, and then those of cure"
            )
        first, *others = np.split(x, ends[:-1], axis=1)
        return first, [design.matrix(part) for design, part in zip(designs, others, strict=True)]


def has_names(X: Any) -> bool:
    """Whether new rows are anything but an array."""
    return X is None or is_pandas(X, "Series") or to_new_frame(X, "X") is not None


class JoinedDesign(Design):
    """Several designs side by side, as a population to average over needs them."""

    def __init__(self, *parts: Design) -> None:
        super().__init__([name for part in parts for name in part.names], by_name=True)
        self._parts = parts

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for part in self._parts for name in part.variables))

    @property
    def encoded(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for part in self._parts for name in part.encoded))

    @property
    def encoding(self) -> Any:
        """Only its factors."""
        factors = [factor for part in self._parts if part.encoding for factor in part.encoding.factors]
        return SimpleNamespace(factors=factors) if factors else None

    def compact(self, X: Any) -> Matrix:
        if not has_names(X):
            return super().compact(X)
        return np.hstack([part.matrix(X) for part in self._parts if part.names])
