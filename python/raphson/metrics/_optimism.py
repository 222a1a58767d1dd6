"""How much better a fit looks on its own rows than it would on new ones, by the bootstrap."""

from dataclasses import dataclass, replace
from math import nan
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import read_integer
from raphson._core.metrics import Auc
from raphson._data import Rows
from raphson._data.design import array_design
from raphson._data.numeric import Floats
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
from raphson.survival.concordance import Concordance
from raphson.survival.fit import SurvivalFit
from raphson.survival.outcome import SurvivalRows

ByMeasure = Annotated[Floats, Array("measures")]


@dataclass(frozen=True, eq=False, repr=False)
class Optimism(Result, kind="optimism"):
    """Measures of a fit, corrected for its having seen the rows. ``result[name]`` is a corrected one.

    Attributes
    ----------
    names : tuple of str
        Of the measures.
    apparent : ndarray
        Each on the fit's own rows.
    optimism : ndarray
        By how much, on average, it is higher on a replicate's own rows than on the original ones.
    replicates : ndarray
        How many replicates gave it.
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
    fit: Fit[Any],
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
        At which a survival model also gets its AUC and its Brier score.
    n, seed, resample, cluster, strata
        As for the fit's `bootstrap`, which draws the same replicates.
    """
    if not isinstance(fit, Fit):
        raise TypeError(f"fit must be that of a regression, such as raphson.cox's, not {type(fit).__name__}")
    if times is not None and isinstance(fit, GLMFit):
        raise TypeError("times are for survival models")
    at, n = np.empty(0) if times is None else read_horizons(times), read_integer("n", n, 1)
    fit._require_estimates()
    rows = replace(fit._require_rows(), x=fit._covariates())
    model = fit._model if isinstance(fit._model, CoreModel) else LinYingModel()  # which draws as Aalen's does
    plan = read_resampling(rows, seed, resample, cluster, strata, model.traits)
    if len(at) and plan.own is not None and plan.own.any():
        raise ValueError(
            "these strata are drawn whole, so replicates have no curves for them. Leave times out"
        )
    apparent = _measure(fit, rows, at)
    gaps = np.array([_gap(fit, rows, draw_rows(rows, plan, k), at, len(apparent)) for k in range(n)])
    counts = np.isfinite(gaps).sum(axis=0, dtype=np.int64)
    means = np.where(np.isfinite(gaps), gaps, 0).sum(axis=0) / np.where(counts, counts, nan)
    return Optimism(tuple(apparent), np.array(list(apparent.values())), means, counts)


def _gap(fit: Fit[Any], rows: Rows, sample: Rows, times: Floats, count: int) -> Floats:
    """A replicate's measures on its own rows, less those on all."""
    replicate = refit(fit, replace(sample), fit._options or DEFAULTS)
    if not replicate._has_estimates:
        return np.full(count, nan)
    own, original = (list(_measure(replicate, part, times).values()) for part in (sample, rows))
    return np.asarray(np.subtract(own, original))


def _measure(fit: Fit[Any], rows: Rows, times: Floats) -> dict[str, float]:
    eta = fit._linear(rows.x)
    slope = {"calibration slope": _slope(fit, rows, eta)}
    if isinstance(fit, GLMFit) and isinstance(rows, GLMRows):
        return _measure_means(fit, rows, eta) | slope
    assert isinstance(fit, SurvivalFit)
    assert isinstance(rows, SurvivalRows)
    if rows.upper is not None:
        if (rows.events() & (rows.upper > rows.time)).any():
            if len(times):
                raise ValueError("the measures at times need exact or right-censored times. Leave times out")
            return slope
        rows = replace(rows, event=rows.events(), upper=None)
    found = {"concordance": Concordance.of(rows, fit._risks(rows.x, rows.offset)).value} | slope
    return found | _measure_curves(fit, rows, times) if len(times) else found


def _slope(fit: Fit[Any], rows: Rows, eta: Floats) -> float:
    """The coefficient of the linear predictor, in the same model without a penalty."""
    options, slopes = (fit._options or DEFAULTS)._replace(ridge=None), fit._slopes
    if options.init is not None:  # it may hold other parameters fixed
        options = options._replace(init=np.r_[options.init[: slopes.start], 0, options.init[slopes.stop :]])
    line = refit(fit, replace(rows, x=eta[:, None], design=array_design(1), raw=None), options)
    return float(line.coef[line._slopes][0]) if line.success else nan


def _measure_means(fit: GLMFit, rows: GLMRows, eta: Floats) -> dict[str, float]:
    eta = eta + fit._estimate.x[0] + (0 if rows.offset is None else rows.offset)
    (y, weights), means = rows.per_trial(), fit._mean(eta)
    weights = weights if rows.weights is None else weights * rows.weights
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


def _measure_curves(fit: SurvivalFit[Any], rows: SurvivalRows, times: Floats) -> dict[str, float]:
    strata = np.zeros(len(rows), np.int32) if rows.strata is None else rows.strata.codes
    hazards = fit._hazards_of(rows.x, strata, np.zeros(len(rows)) if rows.offset is None else rows.offset)
    risks, scored = 1 - hazards.survival(times), Scored(replace(rows, strata=None, cluster=None), rows.event)
    undrawn = np.isin(strata[scored.order], hazards.empty_strata()).any()
    return {
        f"{name} at {time:.12g}": nan if undrawn else found.value
        for name, measure in (("AUC", scored.auc), ("Brier score", scored.brier))
        for time, found in zip(times, measure(risks, times), strict=True)
    }
