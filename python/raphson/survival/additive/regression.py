"""The public calls for additive hazards models."""

from math import nan
from typing import Any

import numpy as np

from raphson._arguments import read_integer
from raphson._core import additive
from raphson._data.numeric import Floats
from raphson._outcome import Outcome
from raphson._regression.estimate import Estimate
from raphson._regression.options import DEFAULTS, Options, check_width, use_robust
from raphson._regression.resampled import refit
from raphson._state import LARGEST
from raphson._threads import thread_count
from raphson.survival.additive.aalen_curves import Functions
from raphson.survival.additive.aalen_errors import Jumps
from raphson.survival.additive.aalen_fit import AalenFit, UnusedTimes
from raphson.survival.additive.aalen_gaps import Stage, find_gaps, function_ranges, last_exit
from raphson.survival.additive.aalen_jackknife import jackknife
from raphson.survival.additive.lin_ying_curves import curve_sums
from raphson.survival.additive.lin_ying_fit import LinYingFit
from raphson.survival.additive.lin_ying_jackknife import Martingales
from raphson.survival.additive.model import AalenModel, LinYingModel, with_unseen_events, within_range
from raphson.survival.outcome import SurvivalRows, read_rows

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
        The fewest rows that must be at risk. Smaller risk sets give erratic estimates, and are not used.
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
    model = AalenModel(float(min(min_at_risk, LARGEST)), rows.integer_weights and not robust)
    fit = _fit_aalen(model, rows, *_settings(rows, robust, threads))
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
    fit = _fit_lin_ying(rows, *_settings(rows, robust, threads))
    fit._warn_unless_converged()
    return fit


@refit.register
def _refit_aalen(fit: AalenFit, rows: SurvivalRows, options: Options, robust: bool = False) -> AalenFit:
    return _fit_aalen(fit._model, rows, robust, 1)


@refit.register
def _refit_lin_ying(
    fit: LinYingFit, rows: SurvivalRows, options: Options, robust: bool = False
) -> LinYingFit:
    return _fit_lin_ying(rows, robust, 1)


def _settings(rows: SurvivalRows, robust: bool | None, threads: int | None) -> tuple[bool, int]:
    """Whether the variances are robust, and the threads."""
    robust = use_robust(robust, rows, False)
    if robust:
        rows.require_independent("robust errors")
    return robust, thread_count(threads, len(rows.time) * (rows.x.shape[1] + 8))


def _fit_aalen(model: AalenModel, rows: SurvivalRows, robust: bool, threads: int) -> AalenFit:
    origin = 0.0
    if rows.entry is not None:
        origin = rows.entry.min(initial=np.inf, where=rows.present())
    found: list[Any] = []

    def determine(times: Floats, centre: Floats, given: list["additive._Stage"]) -> "additive._Ranges":
        stages = [Stage(**stage) for stage in given]
        gaps, left_out = find_gaps(rows, times, centre, stages)
        firsts, stops = function_ranges(gaps, len(times), centre)
        stops[list(left_out)] = 0
        found.extend([stages, tuple(gaps), tuple(np.flatnonzero(firsts >= stops).tolist())])
        return {"firsts": firsts, "stops": stops}

    solved = additive.aalen(rows.sample(rows.x), model.min_at_risk, model.counted, origin, determine, threads)
    stages, gaps, aliased = found
    times, first, sums, cov = solved["times"], solved["first"], solved["sums"], solved["cov"]
    jumps, central = solved["jumps"], solved["central"]
    last = first + len(central)
    stop = float(times[last]) if last < len(times) else None
    end = last_exit(rows, np.inf if stop is None else stop)
    functions = Functions(
        times[first:last],
        end,
        solved["cumulative"],
        solved["errors"],
        solved["centre"],
        central,
        Jumps(jumps, solved["ends"]),
        gaps,
    )
    unused = UnusedTimes(first, len(times) - last, stop, solved["below_least"])

    outcome, too_wide = Outcome.CONVERGED, len(sums) - 1 - len(aliased) > len(jumps)
    if last == first or too_wide or len(aliased) == len(sums):
        outcome, aliased = Outcome.TOO_FEW_EVENTS if len(times) else Outcome.NO_EVENTS, ()
    elif robust:
        table, cov = jackknife(functions, functions.used_events(rows), stages)
        functions = functions.with_covariance(table)
    has_averages = not outcome and times[last - 1] > origin
    with np.errstate(all="ignore"):
        scale = 1 / solved["exposures"] if has_averages else np.full(len(sums), nan)
        scale[list(aliased)] = 0
        x, cov = (
            sums * scale,
            with_unseen_events(cov * scale * scale[:, None], 1 / scale[1:], rows, robust),
        )
    estimate = Estimate(int(outcome), 0, x, cov, cov, robust, aliased=aliased).given(rows)
    estimate = within_range(estimate) if has_averages else estimate
    return AalenFit._of(model, estimate, None, rows, solved["core"], _functions=functions, _unused=unused)


def _fit_lin_ying(rows: SurvivalRows, robust: bool, threads: int) -> LinYingFit:
    core, estimate, details = LinYingModel().fit(rows, DEFAULTS, False, threads)
    cov, bread, centre = estimate.cov, details["bread"], details["centre"]
    with np.errstate(all="ignore"):
        if robust and not estimate.outcome:
            timeline = curve_sums(np.zeros(len(rows.time)), rows).timeline
            dfbetas = Martingales(timeline, rows, rows.x - centre, estimate.x).scores() @ bread
            cov = dfbetas.T @ dfbetas
        cov = with_unseen_events((cov + cov.T) / 2, 1 / bread.diagonal(), rows, robust)
    estimate = within_range(estimate._replace(cov=cov, naive_cov=cov, robust=robust))
    return LinYingFit._of(LinYingModel(), estimate, None, rows, core, _bread=bread, _centre=centre)
