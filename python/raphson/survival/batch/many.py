"""The public calls that fit one model to many groups or outcomes."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from raphson._data.arguments import Arguments
from raphson._data.reader import check_not_outcome
from raphson._data.wide import is_wide
from raphson._regression.options import MAX_ITER, TOL
from raphson._regression.refits.groups import By
from raphson._regression.refits.many import Batch, ManyFits
from raphson._regression.refits.specification import NEVER, Specification
from raphson.survival.batch.fits import AFTFits, ParametricFits
from raphson.survival.batch.outcomes import SurvivalResponder, read_outcomes
from raphson.survival.model import SurvivalModel
from raphson.survival.outcome import SurvivalRows, read_rows
from raphson.survival.parametric.settings import Settings
from raphson.survival.semiparametric.model import CoxModel


def cox_many(
    X: Any,
    time: Any,
    event: Any,
    *,
    by: Any = None,
    data: Any = None,
    entry: Any = None,
    strata: Any = None,
    weights: Any = None,
    offset: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    ties: str = "efron",
    ridge: Any = 0.0,
    firth: bool = False,
    missing: str = "raise",
    method: str = "newton",
    init: Any = None,
    max_iter: int = MAX_ITER,
    tol: float = TOL,
    threads: int | None = None,
    progress: bool = False,
    executor: Any = None,
) -> ManyFits:
    """Fit a Cox model to each group of rows, or to each of several outcomes.

    Parameters
    ----------
    X
        As for `cox`. A formula's encoding is learnt from all the rows, so every fit has the same columns.
    time, event, entry
        As for `cox`. Without `by`, one or more of them has a column for each outcome: a 2-D array, a data
        frame or a list of names in `data`. The others are shared.
    by : array, str or list of str, optional
        Labels of the groups. Several columns are crossed.
    missing : {"raise", "drop"}
        With "drop", an outcome's missing value leaves its row out of that outcome's fit alone.
    data, strata, weights, offset, cluster, robust, ties, ridge, firth, method, init, max_iter, tol
        As for `cox`.
    threads, progress, executor
        As for `screen`.

    Returns
    -------
    ManyFits
        A fit that fails has its `outcome`, and raises no warning.
    """
    if event is None:
        raise TypeError("a Cox model needs event: True or 1 for an event, False or 0 for a censored row")
    batch, *_ = _fit_many(
        CoxModel.read(ties, firth),
        X,
        {"time": time, "event": event, "entry": entry},
        by,
        Arguments(data),
        {"strata": strata, "weights": weights, "offset": offset, "cluster": cluster, "missing": missing},
        {"robust": robust, "ridge": ridge, "method": method, "init": init, "max_iter": max_iter, "tol": tol},
        {"threads": threads, "progress": progress, "executor": executor},
    )
    return ManyFits(batch)


def aft_many(
    X: Any,
    time: Any,
    event: Any = None,
    *,
    by: Any = None,
    dist: str = "weibull",
    scale: Any = None,
    cure: Any = None,
    background: Any = None,
    upper: Any = None,
    data: Any = None,
    entry: Any = None,
    strata: Any = None,
    weights: Any = None,
    offset: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    ridge: Any = 0.0,
    missing: str = "raise",
    method: str = "newton",
    init: Any = None,
    max_iter: int = MAX_ITER,
    tol: float = TOL,
    threads: int | None = None,
    progress: bool = False,
    executor: Any = None,
) -> AFTFits:
    """Fit an accelerated failure time model to each group of rows, or to each of several outcomes.

    Parameters
    ----------
    X, by, missing
        As for `cox_many`.
    time, event, entry, upper
        As for `aft`. Without `by`, one or more of them has a column for each outcome, as for `cox_many`.
    dist, scale, cure, background, data, strata, weights, offset, cluster, robust, ridge, method, init,
    max_iter, tol
        As for `aft`.
    threads, progress, executor
        As for `screen`.

    Returns
    -------
    AFTFits
        A fit that fails has its `outcome`, and raises no warning.
    """
    batch = _fit_many(
        Settings.aft(dist, scale, cure, background),
        X,
        {"time": time, "event": event, "entry": entry, "upper": upper},
        by,
        Arguments(data),
        {"strata": strata, "weights": weights, "offset": offset, "cluster": cluster, "missing": missing},
        {"robust": robust, "ridge": ridge, "method": method, "init": init, "max_iter": max_iter, "tol": tol},
        {"threads": threads, "progress": progress, "executor": executor},
    )
    return AFTFits(*batch)


def parametric_ph_many(
    X: Any,
    time: Any,
    event: Any = None,
    *,
    by: Any = None,
    baseline: str = "gompertz",
    cuts: Any = None,
    pieces: int = 5,
    cure: Any = None,
    background: Any = None,
    upper: Any = None,
    data: Any = None,
    entry: Any = None,
    strata: Any = None,
    weights: Any = None,
    offset: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    ridge: Any = 0.0,
    missing: str = "raise",
    method: str = "newton",
    init: Any = None,
    max_iter: int = MAX_ITER,
    tol: float = TOL,
    threads: int | None = None,
    progress: bool = False,
    executor: Any = None,
) -> ParametricFits:
    """Fit `parametric_ph` to each group of rows, or to each of several outcomes.

    The fits share their cuts, which are learnt from all the rows. `by`, the outcomes, `missing`, `threads`,
    `progress` and `executor` are as for `aft_many`, and the other arguments as for `parametric_ph`.

    Returns
    -------
    ParametricFits
        A fit that fails has its `outcome`, and raises no warning.
    """
    batch = _fit_many(
        Settings.parametric_ph(baseline, cuts, pieces, cure, background),
        X,
        {"time": time, "event": event, "entry": entry, "upper": upper},
        by,
        Arguments(data),
        {"strata": strata, "weights": weights, "offset": offset, "cluster": cluster, "missing": missing},
        {"robust": robust, "ridge": ridge, "method": method, "init": init, "max_iter": max_iter, "tol": tol},
        {"threads": threads, "progress": progress, "executor": executor},
    )
    return ParametricFits(*batch)


def royston_parmar_many(
    X: Any,
    time: Any,
    event: Any = None,
    *,
    by: Any = None,
    df: int = 4,
    knots: Any = None,
    boundary_knots: Any = None,
    scale: str = "hazard",
    varying: Any = None,
    cure: Any = None,
    background: Any = None,
    upper: Any = None,
    data: Any = None,
    entry: Any = None,
    strata: Any = None,
    weights: Any = None,
    offset: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    ridge: Any = 0.0,
    missing: str = "raise",
    method: str = "newton",
    init: Any = None,
    max_iter: int = MAX_ITER,
    tol: float = TOL,
    threads: int | None = None,
    progress: bool = False,
    executor: Any = None,
) -> ParametricFits:
    """Fit `royston_parmar` to each group of rows, or to each of several outcomes.

    The fits share their knots, which are learnt from all the rows. `by`, the outcomes, `missing`, `threads`,
    `progress` and `executor` are as for `aft_many`, and the other arguments as for `royston_parmar`.

    Returns
    -------
    ParametricFits
        A fit that fails has its `outcome`, and raises no warning.
    """
    batch = _fit_many(
        Settings.royston_parmar(df, knots, boundary_knots, scale, varying, cure, background),
        X,
        {"time": time, "event": event, "entry": entry, "upper": upper},
        by,
        Arguments(data),
        {"strata": strata, "weights": weights, "offset": offset, "cluster": cluster, "missing": missing},
        {"robust": robust, "ridge": ridge, "method": method, "init": init, "max_iter": max_iter, "tol": tol},
        {"threads": threads, "progress": progress, "executor": executor},
    )
    return ParametricFits(*batch)


def _fit_many(
    chosen: SurvivalModel | Settings,
    X: Any,
    outcome: Mapping[str, Any],
    by: Any,
    arguments: Arguments,
    shared: Mapping[str, Any],
    settings: Mapping[str, Any],
    running: Mapping[str, Any],
) -> tuple[Batch, Any, tuple[Any, ...] | None]:
    """The fits, their model, and its strata."""
    drop, threads = shared["missing"] == "drop", running["threads"]

    def read(**given: Any) -> tuple[SurvivalModel, SurvivalRows]:
        if isinstance(chosen, Settings):
            return chosen.read(X, **given, data=arguments, threads=threads, **shared)[:2]
        return chosen, read_rows(X, **given, data=arguments, threads=threads, **shared)

    if by is not None:
        groups = By(by, outcome, arguments)
        model, rows = read(**outcome)
        specification = Specification.read(model, rows, rows.design.names, **settings)
        return groups.fit(specification, rows, drop, **running), model, rows.grouping.levels
    if not any(map(is_wide, outcome.values())):
        raise ValueError("there is only one fit: give by, or a time or event with a column for each outcome")
    outcomes, used = read_outcomes(outcome, arguments)
    if isinstance(chosen, Settings) and chosen.learns_knots:
        raise ValueError(
            "all outcomes share one model, so give its cuts, or its knots and boundary_knots; or stack "
            "the outcomes and give by"
        )
    model, rows = read(time=np.ones(outcomes.rows), event=None)
    check_not_outcome(rows.design, used)
    specification = Specification.read(model, rows, rows.design.names, **settings)
    needs_subjects = specification.robust != NEVER and rows.cluster is None
    respond = SurvivalResponder(model, needs_subjects, rows.response()[2], rows.kept, rows.unused(), drop)
    return outcomes.fit(specification, rows, respond, **running), model, rows.grouping.levels
