"""The public calls for additive hazards models."""

from typing import Any

from raphson._arguments import read_integer
from raphson._regression.options import check_width, use_robust
from raphson._state import LARGEST
from raphson._threads import thread_count
from raphson.survival.additive.aalen_fit import AalenFit
from raphson.survival.additive.lin_ying_fit import LinYingFit
from raphson.survival.outcome import SurvivalRows, read_rows
from raphson.survival.outcome.subjects import require_subjects

# Aalen's model solves a system of this order for every event.
MOST_AALEN_COLUMNS = 500


def aalen(
    X: Any,
    time: Any,
    event: Any,
    *,
    data: Any = None,
    entry: Any = None,
    weights: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    min_at_risk: int = 1,
    missing: str = "raise",
    threads: int | None = None,
) -> AalenFit:
    """Fit Aalen's additive model, ``h(t | x) = b0(t) + x'b(t)``, in which every effect may change with time.

    Each function, and each new row's curve, is estimated for as long as the rows at risk determine it. When a
    level runs out, the others go on. The fit's `message` says where that is.

    Parameters
    ----------
    X, time, event, data, entry, weights, cluster, missing, threads
        As for `cox`.
    robust : bool, optional
        Whether the errors are the infinitesimal jackknife's, which allows for clusters and sampling weights.
        As in `cox`, the default is true with `cluster` or with fractional weights.
    min_at_risk : int
        Treats risk sets of fewer rows as if they determined nothing, since the estimates are wild there.
        Whole-number weights count as repeated rows, unless `robust` is true.

    Returns
    -------
    AalenFit

    Warns
    -----
    ConvergenceWarning
        If there is nothing to fit. The fit's `outcome` and `message` say why.
    """
    min_at_risk = read_integer("min_at_risk", min_at_risk, 0)
    rows = read_rows(
        X,
        time,
        event,
        data=data,
        missing=missing,
        threads=threads,
        entry=entry,
        weights=weights,
        cluster=cluster,
    )
    if (columns := rows.x.shape[1]) > MOST_AALEN_COLUMNS:
        raise ValueError(
            f"X has {columns:,} columns, but Aalen's model takes at most {MOST_AALEN_COLUMNS}. Use lin_ying"
        )
    settings = _settings(rows, robust, threads)
    fit = AalenFit(rows, min(min_at_risk, LARGEST), rows.integer_weights and not robust, *settings)
    fit._warn_unless_converged()
    return fit


def lin_ying(
    X: Any,
    time: Any,
    event: Any,
    *,
    data: Any = None,
    entry: Any = None,
    strata: Any = None,
    weights: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    missing: str = "raise",
    threads: int | None = None,
) -> LinYingFit:
    """Fit Lin and Ying's additive model, ``h(t | x) = h0(t) + x'coef``, in closed form.

    Parameters
    ----------
    X, time, event, data, entry, strata, weights, cluster, missing, threads
        As for `cox`. Without `entry`, every row is at risk from time zero.
    robust : bool, optional
        As for `aalen`.

    Returns
    -------
    LinYingFit

    Warns
    -----
    ConvergenceWarning
        If there is nothing to fit. The fit's `outcome` and `message` say why.
    """
    rows = read_rows(
        X,
        time,
        event,
        data=data,
        missing=missing,
        threads=threads,
        entry=entry,
        strata=strata,
        weights=weights,
        cluster=cluster,
    )
    check_width(rows.x.shape[1])
    fit = LinYingFit(rows, *_settings(rows, robust, threads))
    fit._warn_unless_converged()
    return fit


def _settings(rows: SurvivalRows, robust: bool | None, threads: int | None) -> tuple[bool, int]:
    """Whether the variances are robust, and the threads."""
    robust = use_robust(robust, rows, False)
    if robust:
        require_subjects(rows, "robust errors")
    return robust, thread_count(threads, len(rows.time) * (rows.x.shape[1] + 8))
