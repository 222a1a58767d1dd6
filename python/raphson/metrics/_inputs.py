"""The outcomes and predictions that a measure is given."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from raphson._data import read_times
from raphson._data.arguments import Arguments
from raphson._data.frames import to_frame
from raphson._data.messages import Mask, Positions, counted, describe_cells, describe_rows
from raphson._data.numeric import Floats, is_finite, to_matrix, to_numbers
from raphson._regression.options import use_robust
from raphson.metrics._estimates import Scored
from raphson.survival.outcome import SurvivalRows
from raphson.survival.outcome.causes import read_competing_rows, read_one_kind

_ROUNDING = 1e-9  # by which a computed probability may stray from [0, 1]


def read_horizons(times: Any) -> Floats:
    """The times at which to score."""
    if times is None or not (len(at := read_times(times)) and is_finite(at)):
        raise ValueError("times must hold at least one time, and all must be finite")
    return at


def scoring_times(time: Any, times: Any) -> Floats:
    """The same for a measure, which scores a binary outcome at one nominal time."""
    if time is None and times is not None:
        raise TypeError("a binary outcome, whose time is None, is not scored at times: leave them out")
    if time is not None and times is None:
        raise TypeError("this measure needs times at which to score. For a binary outcome, pass time=None")
    return np.ones(1) if time is None else read_horizons(times)


def read_scored(
    time: Any,
    event: Any,
    predictions: Mapping[str, Any],
    times: int,
    data: Any = None,
    cause: Any = None,
    censored: Any = 0,
    missing: str = "raise",
    *,
    probabilities: bool = False,
    robust: bool | None = None,
    censoring_by: Any = None,
    **others: Any,
) -> tuple[Scored, list[Floats]]:
    """The rows, and each of the named `predictions` with one column, or one for each of the `times`."""
    arguments, is_binary = Arguments(data), time is None
    if is_binary:
        time = np.ones(len(arguments.column("event", event)[1]))
    if censoring_by is not None:
        others |= {"strata": censoring_by, "spelling": ("censoring_by", "cluster")}
    if cause is None and isinstance(censored, int) and censored == 0:
        rows = read_one_kind(time, event, "cause", data=arguments, missing=missing, **others)
        cases = rows.event
    else:
        rows = read_competing_rows(None, time, event, censored, data=arguments, missing=missing, **others)
        cases = rows.causes.codes == rows.causes.code(cause)
    if is_binary:  # the cases have their event at the nominal time, and all the others outlast it
        rows.time = np.where(cases, 1.0, 2.0)
    arguments.align("time", len(rows) + rows.n_dropped)
    risks = {name: _read_risk(name, value, times, arguments) for name, value in predictions.items()}
    risks = {name: rows.of_kept(risk) for name, risk in risks.items()}
    for name, risk in risks.items():
        if not is_finite(risk):
            _leave_out(rows, name, np.asarray(np.isnan(risk).any(axis=1)), missing == "drop")
        if probabilities:
            _check_probabilities(name, risk, rows.kept)
    if rows.weights is not None and not rows.weights.any():
        raise ValueError("there are no rows to score: all are incomplete or have weight zero")
    return Scored(rows, cases, not use_robust(robust, rows, False)), list(risks.values())


def _read_risk(name: str, value: Any, times: int, arguments: Arguments) -> Floats:
    if isinstance(value, str) or len(getattr(value, "shape", ())) == 1:
        words, column = arguments.column(name, value)
        risk = to_numbers(column, words)[:, None]
    elif (frame := to_frame(value, name)) is not None:
        columns = arguments.columns(frame, frame.names).items()
        risk = np.column_stack([to_numbers(column, f"{name} (column {key!r})") for key, column in columns])
    else:
        risk = to_matrix(value, name)
        arguments.align(name, len(risk))
    if risk.shape[1] not in (1, times):
        each = f", or one for each of the {times} times" * (times > 1)
        raise ValueError(f"{name} has {counted(risk.shape[1], 'column')}, but must have one{each}")
    return risk.astype(np.float64, copy=False)


def _leave_out(rows: SurvivalRows, name: str, absent: Mask, drop: bool) -> None:
    if drop:
        rows.weights = np.where(absent, 0.0, rows.case_weights())
    elif absent.any():
        raise ValueError(
            f"{describe_cells({name: absent}, 'missing value', rows.kept)}. A fit predicts NaN beyond its "
            'follow-up, unless it is given extend=True. To leave such rows out, pass missing="drop"'
        )


def _check_probabilities(name: str, risk: Floats, kept: Positions | None) -> None:
    if np.fmin.reduce(risk, None) < -_ROUNDING or np.fmax.reduce(risk, None) > 1 + _ROUNDING:
        wrong = np.asarray((np.abs(risk - 0.5) > 0.5 + _ROUNDING).any(axis=1))
        raise ValueError(
            f"{name} lies outside [0, 1] in {describe_rows(wrong, kept)}, but must be the probability of the "
            "event, such as 1 - fit.survival(X, times)"
        )
