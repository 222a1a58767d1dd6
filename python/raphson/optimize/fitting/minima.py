"""The distinct minima that `multistart` finds."""

from collections.abc import Callable, Sequence
from typing import Any, overload

import numpy as np

from raphson._outcome import Outcome
from raphson._summary import Summary, Table
from raphson.optimize.callbacks import Floats
from raphson.optimize.result import OptimizeResult


class Minima(Sequence[OptimizeResult]):
    """The distinct verified minima, lowest first.

    Each is its solver's result, with `hits`: the number of starts that led to it.

    Attributes
    ----------
    starts
        The starts, one to a row.
    outcomes
        How the solve from each ended.
    """

    def __init__(self, minima: list[OptimizeResult], starts: Floats, outcomes: tuple[Outcome, ...]) -> None:
        self._minima, self.starts, self.outcomes = minima, starts, outcomes

    @property
    def success(self) -> bool:
        """Whether any minimum was verified. No search can prove that the lowest is the global one."""
        return bool(self._minima)

    @property
    def outcome(self) -> Outcome:
        """`CONVERGED` if any minimum was verified, and otherwise the commonest ending."""
        return Outcome.CONVERGED if self._minima else max(sorted(set(self.outcomes)), key=self.outcomes.count)

    @property
    def message(self) -> str:
        """What the search found."""
        converged = self.outcomes.count(Outcome.CONVERGED)
        told = f"{converged} of {len(self.outcomes)} starts converged, to {len(self)} distinct minima."
        return told if converged else f"{told} Most ended as {self.outcome.name}; try another box."

    @property
    def best(self) -> OptimizeResult:
        """The lowest minimum."""
        if not self._minima:
            raise RuntimeError(self.message)
        return self._minima[0]

    @property
    def x(self) -> Floats:
        """The parameters at the lowest minimum."""
        x: Floats = self.best.x
        return x

    def summary(self) -> Summary:
        """The minima as a table."""
        columns: dict[str, list[Any]] = {"value": [value_of(found) for found in self]}
        columns["hits"] = [found.hits for found in self]
        columns |= {f"x[{j}]": [found.x[j] for found in self] for j in range(min(self.starts.shape[1], 8))}
        return Summary(self.message, Table([str(rank) for rank in range(len(self))], columns))

    @overload
    def __getitem__(self, key: int) -> OptimizeResult: ...
    @overload
    def __getitem__(self, key: slice) -> list[OptimizeResult]: ...
    def __getitem__(self, key: int | slice) -> OptimizeResult | list[OptimizeResult]:
        return self._minima[key]

    def __len__(self) -> int:
        return len(self._minima)

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()


def value_of(found: OptimizeResult) -> float:
    return float(found["cost" if "cost" in found else "fun"])


def merge(
    minima: list[OptimizeResult],
    places: Floats,
    found: OptimizeResult,
    distinct: float,
    widths: Floats,
    height: Callable[[Floats], float],
) -> None:
    """Add `found`, or count it as a hit of the same minimum. Unidentified parameters tell none apart.

    The first rows of `places` hold the parameters of the `minima`.
    """
    margin = distinct * (np.abs(found.x) + 1e-2 * widths)
    loose = list(found.get("unidentified", ()))
    margin[loose] = np.inf
    gaps = np.abs(places[: len(minima)] - found.x)
    for k in np.flatnonzero((gaps <= margin).all(axis=1)):
        known = minima[k]
        level = not loose or abs(value_of(known) - value_of(found)) <= 1e-8 * max(abs(value_of(found)), 1e-12)
        if not level:
            continue
        # The box says what is near zero, but it may be far wider than the function's features.
        close = (gaps[k] <= distinct * (np.abs(found.x) + 1e-11 * widths)).all()
        if close or loose or not _is_parted(known, found, height):
            minima[k] = min(known, found, key=value_of)
            minima[k]["hits"] = known["hits"] + 1
            places[k] = minima[k].x
            return
    found["hits"], places[len(minima)] = 1, found.x
    minima.append(found)


def _is_parted(one: OptimizeResult, other: OptimizeResult, height: Callable[[Floats], float]) -> bool:
    """Whether the objective rises on the way from the higher minimum to the lower."""
    low, high = sorted((one, other), key=value_of)
    top = value_of(high) + 1e-8 * abs(value_of(high))
    return any(height(high.x + part * (low.x - high.x)) > top for part in (0.38, 0.03))
