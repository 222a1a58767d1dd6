"""How much better a fit looks on its own rows than it would on new ones, by the bootstrap."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import nan
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import read_integer
from raphson._core.metrics import Auc
from raphson._data import Rows
from raphson._data.design import array_design
from raphson._data.messages import Mask
from raphson._data.numeric import Floats
from raphson._data.rows import levels_present
from raphson._regression.fit import Fit
from raphson._regression.model import CoreModel
from raphson._regression.options import DEFAULTS
from raphson._regression.refits.resampling import read_resampling
from raphson._regression.resampled import draw_rows, refit
from raphson._result import Result
from raphson._state import Array
from raphson._summary import Summary, Table
from raphson.generalized import GLMFit
from raphson.generalized.rows import GLMRows
from raphson.metrics._estimates import Scored
from raphson.metrics._inputs import read_horizons
from raphson.survival.additive.model import LinYingModel
from raphson.survival.competing.absolute_risk import NewRows
from raphson.survival.competing.cause_specific_fit import CauseSpecificFit
from raphson.survival.competing.fine_gray_model import FineGrayRows
from raphson.survival.concordance import Concordance
from raphson.survival.outcome import SurvivalRows
from raphson.survival.semiparametric.varying import VaryingCoxFit

ByMeasure = Annotated[Floats, Array("measures")]


@dataclass(frozen=True, eq=False, repr=False)
class Optimism(Result, kind="optimism"):
    """Measures of a fit, corrected for its having seen the rows. ``result[name]`` is a corrected one.

    Attributes
    ----------
    names : tuple of str
        The names of the measures.
    apparent : ndarray
        Each measure on the fit's own rows.
    optimism : ndarray
        How much higher, on average, each measure is on a replicate's own rows than on the original ones.
    replicates : ndarray
        The number of replicates for which each measure could be computed.
    """

    names: tuple[str, ...]
    apparent: ByMeasure
    optimism: ByMeasure
    replicates: Annotated[NDArray[np.int64], Array("measures", dtype=np.int64)]

    @property
    def corrected(self) -> Floats:
        """``apparent - optimism``: what to expect on new rows of the same population."""
        return self.apparent - self.optimism

    def __getitem__(self, name: str) -> float:
        return float(dict(zip(self.names, self.corrected, strict=True))[name])

    def _table(self) -> Table:
        columns = {name: getattr(self, name) for name in ("apparent", "optimism", "corrected", "replicates")}
        return Table(self.names, columns, formats=dict.fromkeys(list(columns)[:3], ".4f"))

    def _display(self) -> Summary:
        return Summary("Optimism, by the bootstrap", self._table())


def optimism(
    fit: Fit[Any] | CauseSpecificFit,
    times: Any = None,
    *,
    n: int = 200,
    seed: Any = None,
    resample: str | None = None,
    cluster: Any = None,
    strata: Any = None,
) -> Optimism:
    """Correct a fit's measures of itself for overfitting, by Efron and Harrell's bootstrap.

    The model is refitted to each replicate, and scored there and on the original rows. A survival model has
    its concordance and the calibration slope of its linear predictor. A binomial one has those and the Brier
    score, and other generalized linear models the slope and the mean squared error.

    Parameters
    ----------
    fit
        Any regression fit that has its rows.
    times : float or array, optional
        At which a survival model also gets its AUC and its Brier score. A fit of `cause_specific`, or of
        `cox` with `varying`, has only these.
    n, seed, resample, cluster, strata
        As for the fit's `bootstrap`, which draws the same replicates.
    """
    if not isinstance(fit, Fit | CauseSpecificFit):
        raise TypeError(f"fit must be a regression's that has its rows, not {type(fit).__name__}")
    if isinstance(fit, GLMFit) and times is not None:
        raise TypeError("times are for survival models")
    if isinstance(fit, CauseSpecificFit | VaryingCoxFit) and times is None:
        raise TypeError("this fit has no one score that orders its rows, so it needs times")
    at, n = np.empty(0) if times is None else read_horizons(times), read_integer("n", n, 1)
    parts = _parts(fit)
    for part in parts:
        part._require_estimates()
    rows = [part._with_covariates() for part in parts]
    model = (
        parts[0]._model if isinstance(parts[0]._model, CoreModel) else LinYingModel()
    )  # it draws as Aalen's
    plan = read_resampling(rows[0], seed, resample, cluster, strata, model.traits)
    if len(at) and plan.own is not None and plan.own.any():
        raise ValueError(
            "these strata are drawn whole, so replicates have no curves for them. Leave times out"
        )
    apparent = _measure(fit, fit, at)
    gaps = np.full((n, len(apparent)), nan)
    for k in range(n):
        refits = [
            refit(part, draw_rows(whole, plan, k), part._options or DEFAULTS)
            for part, whole in zip(parts, rows, strict=True)
        ]
        if all(part._has_estimates for part in refits):
            replicate: Any = refits[0] if isinstance(fit, Fit) else CauseSpecificFit(fit.causes, refits)
            own, original = (list(_measure(replicate, owner, at).values()) for owner in (replicate, fit))
            gaps[k] = np.subtract(own, original)
    counts = np.isfinite(gaps).sum(axis=0, dtype=np.int64)
    means = np.where(np.isfinite(gaps), gaps, 0).sum(axis=0) / np.where(counts, counts, nan)
    return Optimism(tuple(apparent), np.array(list(apparent.values())), means, counts)


def _parts(fit: Fit[Any] | CauseSpecificFit) -> Sequence[Fit[Any]]:
    return fit._fits if isinstance(fit, CauseSpecificFit) else [fit]


def _measure(fit: Any, owner: Any, times: Floats) -> dict[str, float]:
    """A fit's measures, on the rows of the `owner`: a fit of the same kind."""
    if isinstance(fit, CauseSpecificFit):
        return _measure_causes(fit, owner, times)
    rows = owner._with_covariates()
    if isinstance(fit, GLMFit):
        return _measure_means(fit, rows, fit._linear(rows.x)) | {"calibration slope": _slope(fit, rows)}
    varies = isinstance(fit, VaryingCoxFit) or bool(getattr(fit._model, "varying", ()))
    slope = {} if varies else {"calibration slope": _slope(fit, rows)}
    if rows.upper is not None and (rows.events() & (rows.upper > rows.time)).any():
        if len(times):
            raise ValueError("the measures at times need exact or right-censored times. Leave times out")
        return slope
    cases = rows.events()
    ended = _outcome(rows, cases | rows.competing if isinstance(rows, FineGrayRows) else cases)
    found = {}
    if not isinstance(fit, VaryingCoxFit):
        found["concordance"] = Concordance.of(ended, fit._risks(rows.x, rows.offset), cases=cases).value
    if not len(times):
        return found | slope
    hazards = fit._hazards_of(*owner._own_rows())
    return found | slope | _measure_curves(ended, cases, 1 - hazards.survival(times), times, fit)


def _measure_causes(fit: CauseSpecificFit, owner: CauseSpecificFit, times: Floats) -> dict[str, float]:
    found: dict[str, float] = {}
    first = owner._fits[0]
    events, new = [part._require_rows().event for part in owner._fits], NewRows(*first._own_rows())
    ended = _outcome(first._require_rows(), np.logical_or.reduce(events))
    for k, (cause, cases) in enumerate(zip(fit.causes, events, strict=True)):
        measures = _measure_curves(ended, cases, fit._risks.values(new, k, times), times, fit._fits[0])
        found |= {f"cause {cause}: {name}": value for name, value in measures.items()}
    return found


def _outcome(rows: SurvivalRows, event: Mask) -> SurvivalRows:
    x, design = np.empty((len(rows), 0)), array_design(0)
    return SurvivalRows(x, design, rows.time, event, rows.entry, weights=rows.weights, strata=rows.strata)


def _measure_curves(
    rows: SurvivalRows, cases: Mask, risks: Floats, times: Floats, fit: Fit[Any]
) -> dict[str, float]:
    """They are NaN if the fit's rows lack one of the strata."""
    own, scored = fit._require_rows(), Scored(replace(rows, strata=None), cases)
    complete = (levels_present(own.strata, own.weights) or 0) >= (
        levels_present(rows.strata, rows.weights) or 0
    )
    return {
        f"{name} at {time:.12g}": found.value if complete else nan
        for name, measure in (("AUC", scored.auc), ("Brier score", scored.brier))
        for time, found in zip(times, measure(risks, times), strict=True)
    }


def _slope(fit: Fit[Any], rows: Rows) -> float:
    """The coefficient of the linear predictor, in the same model without a penalty."""
    options, slopes = (fit._options or DEFAULTS)._replace(ridge=None), fit._slopes
    if options.init is not None:  # it may hold other parameters fixed
        options = options._replace(init=np.r_[options.init[: slopes.start], 0, options.init[slopes.stop :]])
    line = refit(
        fit, replace(rows, x=fit._linear(rows.x)[:, None], design=array_design(1), raw=None), options
    )
    return float(line.coef[line._slopes][0]) if line.success else nan


def _measure_means(fit: GLMFit, rows: GLMRows, eta: Floats) -> dict[str, float]:
    eta = eta + fit._estimate.x[0] + (0 if rows.offset is None else rows.offset)
    y, weights, means = rows.per_trial()[0], rows.mean_weights(), fit._mean(eta)
    if fit.family != "binomial":
        return {
            "mean squared error": float(np.average(np.where(weights, y - means, 0) ** 2, weights=weights))
        }
    pairs = Auc(2 * len(y))
    pairs.rank(np.tile(eta, 2), 1)
    return {
        "concordance": pairs.evaluate(np.append(weights * y, weights * (y - 1))),
        "Brier score": float(np.average(y * (1 - means) ** 2 + (1 - y) * means**2, weights=weights)),
    }
