"""The checked rows of a regression, apart from its outcome."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from raphson._data.columns import Column
from raphson._data.counts import Counts
from raphson._data.design import Design
from raphson._data.dtypes import CORE_DTYPES
from raphson._data.grouping import Grouping
from raphson._data.groups import Codes, Groups, cross
from raphson._data.messages import Mask, Positions, describe_rows
from raphson._data.numeric import Floats, is_finite, require_present
from raphson._data.raw import RawColumns
from raphson._data.sample import Sample
from raphson._data.sparse import Matrix, SparseMatrix
from raphson._state import FINITE, LARGEST, UNSTORED, Array, Sizes, array, expect, optional, whole

Numbers = Annotated[Floats, Array("rows", within=FINITE)]
C = TypeVar("C", NDArray[Any], Column)


def _is_matrix(x: Any) -> bool:
    return isinstance(x, np.ndarray) and x.dtype in CORE_DTYPES and x.ndim == 2 and is_finite(x)


@dataclass(eq=False, repr=False)
class Rows(ABC):
    """A kind of regression adds its outcome. All but `x` are private copies, which a fit may keep.

    Attributes
    ----------
    x : ndarray or SparseMatrix
        The (n, p) matrix, with any strides and any dtype that the core reads. It may be the caller's memory.
    design : Design
        The names of its columns, and how to build them for new rows.
    weights, offset : ndarray of float64 or None
        Contiguous.
    integer_weights : bool
        Whether every weight is a whole number, as when there are none.
    strata, cluster : Groups or None
    grouping : Grouping
        How to find the strata and offsets of new rows.
    kept : ndarray or None
        The caller's positions of the rows, if any were dropped.
    n_dropped, n_empty : int
        The rows that were left out, and how many of those were complete but had no time at risk.
    index : pandas.Index or None
        That of the caller's pandas arguments.
    raw : RawColumns or None
        The variables that the design encodes, if it encodes any.
    """

    x: Annotated[NDArray[Any], _is_matrix] | SparseMatrix
    design: Design = field(metadata=UNSTORED)
    _: KW_ONLY
    weights: Annotated[Floats, Array("rows", within=(0, LARGEST))] | None = None
    offset: Numbers | None = None
    integer_weights: bool = True
    strata: Groups | None = None
    cluster: Groups | None = None
    grouping: Grouping = field(default=Grouping(), metadata=UNSTORED)
    kept: Annotated[Positions, Array("rows", dtype=np.intp)] | None = None
    n_dropped: Annotated[int, whole(2**30)] = 0
    n_empty: Annotated[int, whole(2**30)] = 0
    index: Any = field(default=None, metadata=UNSTORED)
    raw: RawColumns | None = field(default=None, metadata=UNSTORED)

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def outcome(self) -> tuple[NDArray[Any] | None, ...]:
        """The outcome's columns."""

    @abstractmethod
    def events(self) -> Mask:
        """Marks the rows whose event was seen."""

    @abstractmethod
    def response(self) -> tuple[Floats, Mask | None, dict[str, Floats | None]]:
        """The fields of a `Response`."""

    def sample(self, x: Matrix | None = None) -> Sample:
        """The rows as the core takes them, with `x` as their covariates."""
        y, event, further = self.response()
        stratum, strata = (None, 1) if self.strata is None else (self.strata.codes, self.strata.count)
        cluster, clusters = (None, 1) if self.cluster is None else (self.cluster.codes, self.cluster.count)
        fields = y, event, further, x, self.weights, self.offset, stratum, strata, cluster, clusters
        return tuple.__new__(Sample, fields)  # its constructor would add a twentieth to a small fit

    def present(self) -> Mask:
        """Marks the rows of positive weight."""
        return np.ones(len(self), bool) if self.weights is None else self.weights > 0

    def case_weights(self) -> Floats:
        """The weights, or ones."""
        return np.ones(len(self)) if self.weights is None else self.weights

    def stratum_codes(self) -> Codes:
        """The codes of the strata, or zeros."""
        return np.zeros(len(self), np.int32) if self.strata is None else self.strata.codes

    def of_kept(self, column: C) -> C:
        """A column of the caller's, without the rows that were dropped."""
        return column if self.kept is None else column[self.kept]

    def groups_of(self, parts: Mapping[str, Column]) -> Groups:
        """Cross some labels of the caller's rows, none of which may be missing in the rows that were kept."""
        parts = {words: self.of_kept(column) for words, column in parts.items()}
        require_present(parts)
        return cross(list(parts.values()))

    def require_independent(self, purpose: str) -> None:  # noqa: B027
        """Refuse rows that evidently belong together, yet have no cluster. `purpose` needs them apart."""

    def counts(self) -> Counts:
        """The size of the sample."""
        events = self.events() if self.weights is None else self.events()[self.weights > 0]
        strata, clusters = (levels_present(groups, self.weights) for groups in (self.strata, self.cluster))
        seen = int(np.count_nonzero(events))
        return Counts(len(events), seen, self.n_dropped, strata, clusters, self.n_empty)

    def unused(self) -> Mask:
        """Marks the caller's rows that were dropped or have no weight."""
        unused = np.ones(len(self) + self.n_dropped, dtype=bool)
        unused[slice(None) if self.kept is None else self.kept] = (
            self.weights is not None and self.weights == 0
        )
        return unused

    def describe_rows(self, mask: Mask) -> str:
        """The marked rows by the caller's positions, as "rows 3, 17, 20 and 5 more"."""
        return describe_rows(mask, self.kept)

    def validate(self, sizes: Sizes) -> None:
        """Refuse stored rows that do not meet all that the core assumes."""
        n, dropped = sizes["rows"], self.n_dropped
        expect(
            vars(self),
            x=lambda x: n and x.shape == (n, len(self.design.names)),
            kept=array(n, dtype=np.intp, within=(0, n + dropped - 1)) if dropped else type(None),
            **dict.fromkeys(("strata", "cluster"), optional(lambda groups: len(groups) == n)),
        )


def levels_present(groups: Groups | None, weights: Floats | None) -> int | None:
    """How many of the groups have a row of positive weight."""
    if groups is None:
        return None
    return groups.count if weights is None else groups[weights > 0].compact().count
