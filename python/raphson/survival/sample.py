"""The rows that a fit was made on: how many there are, and how they are stored."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._data import Design, Groups
from raphson._data.numeric import Floats
from raphson.survival.outcome import SurvivalRows

_ARRAYS = ("entry", "upper", "weights", "offset", "kept")


class Counts(NamedTuple):
    """The size of a sample. Rows of zero weight are not counted."""

    rows: int
    events: int
    dropped: int
    strata: int | None
    clusters: int | None
    empty: int = 0  # those of the dropped rows that had no time at risk

    @classmethod
    def of(cls, rows: SurvivalRows, event: NDArray[np.bool_]) -> "Counts":
        """Count `rows`, of which `event` marks those whose event was seen."""
        present = None if rows.weights is None else rows.weights > 0
        strata, clusters = (levels_present(groups, rows.weights) for groups in (rows.strata, rows.cluster))
        n = len(event) if present is None else np.count_nonzero(present)
        events = np.count_nonzero(event if present is None else event & present)
        return cls(int(n), int(events), rows.n_dropped, strata, clusters, rows.n_empty)

    def describe(self) -> str:
        """For example "90 rows, 50 events"."""
        words = {
            "row|rows": self.rows,
            "event|events": self.events,
            "stratum|strata": self.strata,
            "cluster|clusters": self.clusters,
            "row dropped for missing values|rows dropped for missing values": self.dropped - self.empty
            or None,
            "row dropped for no time at risk|rows dropped for no time at risk": self.empty or None,
        }
        return ", ".join(f"{n:,} {noun.split('|')[n != 1]}" for noun, n in words.items() if n is not None)


def levels_present(groups: Groups | None, weights: Floats | None) -> int | None:
    """How many of the groups have a row of positive weight."""
    if groups is None:
        return None
    return groups.count if weights is None else groups[weights > 0].compact().count


def groups_to_state(groups: Groups | None) -> dict[str, Any] | None:
    """Labels as plain data."""
    return None if groups is None else {"codes": groups.codes, "levels": list(groups.levels)}


def rows_to_state(rows: SurvivalRows, x: NDArray[Any]) -> dict[str, Any]:
    """The rows, with their covariates `x`, as plain data."""
    state = {
        name: getattr(rows, name)
        for name in ("time", "event", "n_dropped", "n_empty", "integer_weights", *_ARRAYS)
    }
    for name, groups in ("strata", rows.strata), ("cluster", rows.cluster):
        state[name] = groups_to_state(groups)
    return state | {"x": x}


def rows_from_state(state: Mapping[str, Any], design: Design) -> SurvivalRows:
    """The inverse of `rows_to_state`, but for the strata and clusters."""
    rows = SurvivalRows(state["x"], design, state["time"], state["event"])
    if rows.x.shape != (len(rows.time), len(design.names)):
        raise ValueError("the covariates do not belong to the model")
    for name in ("n_dropped", "n_empty", "integer_weights", *_ARRAYS):
        setattr(rows, name, state[name])
    return rows
