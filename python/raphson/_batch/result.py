"""What the results of all batch calls have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._extras import require
from raphson._outcome import Outcome

_OUTCOMES = np.array(list(Outcome), dtype=object)


class BatchResult(ABC):
    """Arrays with one leading entry per fit.

    A kind of batch sets its own arrays as attributes, and gives `to_pandas` its `_columns` and `_labels`.

    Attributes
    ----------
    success : ndarray of bool
        Whether each fit is a verified optimum.
    """

    def __init__(self, outcome: NDArray[np.int8]) -> None:
        self._outcome = outcome
        self.success: NDArray[np.bool_] = outcome == Outcome.CONVERGED.value

    def __len__(self) -> int:
        return len(self._outcome)

    @cached_property
    def outcome(self) -> NDArray[np.object_]:
        """How each fit ended, as members of `Outcome`."""
        return _OUTCOMES[self._outcome]

    @property
    def message(self) -> str:
        """How many fits converged, how many of those left out columns, and how the others ended."""
        converged, *others = np.bincount(self._outcome, minlength=1).tolist()
        text = f"{converged:,} of {len(self):,} fits converged."
        if aliased := np.count_nonzero(self.success & self._aliased()):
            text += f" {aliased:,} of them left out a constant or collinear column, whose coefficient is NaN."
        failures = [f"{count:,} as {Outcome(code).name}" for code, count in enumerate(others, 1) if count]
        return f"{text} The others ended: {', '.join(failures)}. See `outcome`." if failures else text

    def to_pandas(self) -> Any:
        """The results as a pandas DataFrame with a row for each fit. Its `outcome` column has the names."""
        pandas = require("pandas", "pandas")
        outcome = pandas.Categorical.from_codes(self._outcome, [member.name for member in Outcome])
        columns = {**self._columns(), "success": self.success, "outcome": outcome.remove_unused_categories()}
        names, labels = self._labels()
        if len(names) > 1:
            return pandas.DataFrame(columns, pandas.MultiIndex.from_tuples(list(labels), names=names))
        return pandas.DataFrame(columns, pandas.Index(labels, name=names[0], tupleize_cols=False))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.message}>"

    def _aliased(self) -> NDArray[np.bool_] | bool:
        """Marks the fits that left out a column."""
        return False

    @abstractmethod
    def _columns(self) -> Mapping[str, NDArray[Any]]:
        """The 1-D arrays to show."""

    def _labels(self) -> tuple[Sequence[str], Any]:
        """The names of the index's levels, and each fit's label: a tuple if there are several."""
        return ["fit"], range(len(self))


def by_parameter(names: Sequence[str], **arrays: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """The columns of (fits, parameters) arrays, under names such as "se[age]"."""
    return {f"{kind}[{name}]": array[:, j] for kind, array in arrays.items() for j, name in enumerate(names)}
