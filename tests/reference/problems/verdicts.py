"""What a model's random problems consist of, and how two answers to one are compared."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.optimize import linprog

# A variance above this, on columns whose spread is near 1, is that of an estimate on its way to infinity.
LARGEST_VARIANCE = 1e4


class Model(NamedTuple):
    """`draw(name)` gives a case, and `solve(case)` raphson's quantities, under the names that R gives them.

    `separated(case)` says without a fit whether an estimate is infinite. `judge(case, found, answer)` stands
    in for the comparison of the quantities.
    """

    draw: Callable
    solve: Callable
    count: int
    tolerance: float = 1e-6
    separated: Callable | None = None
    judge: Callable | None = None


def estimates(fit, case, slopes=slice(None)):
    """The quantities of any regression, in the units of the case's own X."""
    str(fit.summary())
    units = case["units"]
    return {
        "failure": "" if fit.success else fit.outcome.name.lower(),
        "events": getattr(fit, "n_events", np.inf),
        "columns": len(units),
        "loglik": fit.loglik,
        "params": fit.coef[slopes] * units,
        "naive": np.diag(fit.naive_cov)[: len(fit.coef)][slopes] * units**2,
        "variances": fit.se[slopes] ** 2 * units**2,
    }


def has_direction(rising, level=None):
    """Whether some direction raises one of the rows of `rising`, lowers none, and keeps those of `level`."""
    if len(rising) == 0:
        return False
    kept = {} if level is None else {"A_eq": level, "b_eq": np.zeros(len(level))}
    return linprog(-rising.sum(axis=0), -rising, np.zeros(len(rising)), bounds=(-1, 1), **kept).fun < -1e-6


def is_separated(case):
    """Whether some direction raises a term of the partial likelihood for ever, and lowers none."""
    X, time, event = case["X"], case["time"], case["event"]
    strata = case.get("strata", np.zeros(len(time)))
    rivals = event[:, None] & (strata[:, None] == strata) & (time[:, None] <= time)
    rivals &= case.get("entry", -np.inf) < time[:, None]
    if case["ties"] == "exact":
        rivals &= ~(event & (time[:, None] == time))
    return has_direction((X[:, None] - X)[rivals])


def has_maximum(answer):
    """Whether R ended without complaint, at finite estimates with moderate variances."""
    variances = np.atleast_1d(answer["naive"])
    moderate = ((variances > 0) & (variances < LARGEST_VARIANCE)).all()
    return moderate and not answer["complaint"] and np.isfinite(answer["loglik"])


def differences(found, answer, tolerance):
    """The names of the quantities that differ. R leaves out, or makes NaN, those that it does not have."""
    names = []
    for name in sorted(found.keys() & answer.keys()):
        ours, theirs = np.ravel(found[name]), np.ravel(answer[name]).astype(float)
        naive = np.ravel(answer.get("naive", 1))
        floor = {"params": np.sqrt(naive), "naive": 0, "variances": naive}.get(name, 1)
        known = ~np.isnan(np.ravel(answer["params"]) if name in ("naive", "variances") else theirs)
        if ours.shape != theirs.shape:
            names.append(f"shape of {name}")
        elif not (np.abs(ours - theirs) <= tolerance * (np.abs(theirs) + floor))[known].all():
            names.append(name)
    return ", ".join(names)


def verdict(model, case, found, answer):
    """A line on how raphson's answer compares with R's. It starts with a capital if it needs a look."""
    if "refusal" in found:
        has_answer = has_maximum(answer) if "naive" in answer else not answer["complaint"]
        return f"{'REFUSED' if has_answer else 'refused, and R has no answer'} ({found['refusal'][:60]})"
    if model.judge:
        return model.judge(case, found, answer)
    if found.get("failure"):
        return _judge_failure(model, case, found, answer)
    if model.separated and model.separated(case):
        return "SUCCESS UNDER SEPARATION"
    if np.isnan(answer.get("loglik", 0)):
        return "success, where R failed"
    if not (names := differences(found, answer, model.tolerance)):
        return "the same"
    gain = found.get("loglik", 0) - answer.get("loglik", 0)
    if answer["complaint"] and gain > -model.tolerance:
        return "success, where R complained or stopped short"
    return f"OTHER {names}"


def _judge_failure(model, case, found, answer):
    if found["failure"] == "too_few_events" and found["events"] < found["columns"]:
        return "more columns than events"
    if (not model.separated(case)) if model.separated else has_maximum(answer):
        return f"FAILURE DESPITE A MAXIMUM ({found['failure']})"
    if abs(found["loglik"] - answer["loglik"]) < 1e-6:
        gaps = np.abs(found["params"] - answer["params"]) / np.sqrt(found["naive"])
        if (gaps[found["naive"] < LARGEST_VARIANCE] > 1e-2).any():
            return "NO MAXIMUM, AND OTHER LIMITS OF THE FINITE ESTIMATES"
    return f"no maximum ({found['failure']})"
