"""The settings of a parametric survival model, of any family."""

from dataclasses import dataclass
from functools import cached_property
from math import log
from typing import Annotated, NamedTuple

import numpy as np

from raphson._core import regression
from raphson._core.parametric import Aft, Flexible, families
from raphson._data.design import INTERCEPT
from raphson._data.messages import listing
from raphson._outcome import Outcome
from raphson._regression.estimate import Estimate
from raphson._regression.fit import FROM_SCORES
from raphson._regression.model import Levels
from raphson._state import Count, among
from raphson.survival.fit import FROM_EXPECTED
from raphson.survival.model import SurvivalModel
from raphson.survival.outcome import SurvivalRows
from raphson.survival.parametric import layout
from raphson.survival.parametric.checks import check_parametric, check_scales, check_strata, check_times
from raphson.survival.parametric.layout import Column, Predictor


class Family(NamedTuple):
    """`axis` is "logarithmic" for a model of log time, and else the times' range: "positive" or "real"."""

    title: str
    effect: str
    axis: str = "logarithmic"
    special_cases: tuple[str, ...] = ()


FAMILIES = {
    "exponential": Family("Exponential", "time ratio"),
    "weibull": Family("Weibull", "time ratio", special_cases=("exponential",)),
    "loglogistic": Family("Log-logistic", "time ratio"),
    "lognormal": Family("Log-normal", "time ratio"),
    "gamma": Family("Gamma", "time ratio", special_cases=("exponential",)),
    "gengamma": Family(
        "Generalized gamma", "time ratio", special_cases=("exponential", "weibull", "lognormal", "gamma")
    ),
    "normal": Family("Normal", "time difference", "real"),
    "logistic": Family("Logistic", "time difference", "real"),
    "gompertz": Family("Gompertz", "hazard ratio", "positive", ("exponential",)),
    "piecewise": Family("Piecewise exponential", "hazard ratio", "positive", ("exponential",)),
    "weibull_ph": Family(
        "Weibull proportional hazards", "hazard ratio", special_cases=("exponential", "weibull")
    ),
    "spline_hazard": Family(
        "Royston-Parmar hazards", "hazard ratio", special_cases=("exponential", "weibull", "weibull_ph")
    ),
    "spline_odds": Family("Royston-Parmar odds", "odds ratio", special_cases=("loglogistic",)),
    "spline_normal": Family("Royston-Parmar probit", "probit difference", special_cases=("lognormal",)),
}
DISTS = tuple(families)  # those of `aft`


class Varying(NamedTuple):
    """A column of X whose effect is a spline in log time."""

    name: str
    position: Count
    df: Count


@dataclass(frozen=True)
class ParametricModel(SurvivalModel):
    """Its parameters are the intercept, the slopes, and then those of `columns`.

    Its covariates besides X are the `varying` columns, then the scale's, and then the cure fraction's.
    """

    dist: Annotated[str, among(FAMILIES)]
    knots: tuple[float, ...] = ()  # times: a spline's knots with both ends, or the cuts between pieces
    varying: tuple[Varying, ...] = ()
    fixed_scale: float | None = None
    scale_names: tuple[str, ...] = ()
    cure: bool = False
    cure_names: tuple[str, ...] = ()
    background: bool = False
    centres: tuple[float, ...] = ()  # what the rows have taken from each of those covariates
    strata: Count = 0  # their number, unless the model `is_plain`

    intercept = True
    assumes_distribution = True

    @property
    def is_aft(self) -> bool:
        """Whether X moves the location of a distribution."""
        return self.dist in families

    @property
    def is_spline(self) -> bool:
        """Whether it is Royston and Parmar's."""
        return self.dist.startswith("spline")

    @cached_property
    def is_plain(self) -> bool:
        """Whether it is an accelerated failure time model and no more, which the core fits fastest."""
        return self.is_aft and not (self.fixed_scale or self.scale_names or self.cure or self.background)

    @property
    def has_scale(self) -> bool:
        """Whether a scale is estimated."""
        return self.is_aft and families[self.dist]["has_scale"] and self.fixed_scale is None

    @property
    def has_shape(self) -> bool:
        """Whether it has Prentice's Q."""
        return self.is_aft and families[self.dist]["has_shape"]

    @cached_property
    def axis(self) -> str:
        """That of its family."""
        return FAMILIES[self.dist].axis

    @property
    def from_zero(self) -> bool:
        return self.axis != "real"

    @cached_property
    def signed(self) -> bool:
        return self.axis == "real"

    @property
    def absorbs_strata(self) -> bool:  # type: ignore[override]
        return not self.is_aft

    @property
    def effect(self) -> str:
        return FAMILIES[self.dist].effect

    @property
    def residuals(self) -> tuple[str, ...]:
        # The number expected would need the background's cumulative hazard.
        return FROM_EXPECTED * (not self.background) + FROM_SCORES + ("standardized",) * self.is_aft

    @cached_property
    def row_cost(self) -> int:
        if self.dist in ("gamma", "gengamma"):
            return 40  # their tails are dear
        return 4 if self.is_plain else 16 + 4 * (len(self.knots) + len(self.centres))

    @property
    def special_cases(self) -> tuple[str, ...]:
        return FAMILIES[self.dist].special_cases

    def family(self, levels: Levels) -> str:
        return self.dist

    def core(self) -> regression.Model:
        return Aft(self.dist) if self.is_plain else self.flexible(self.strata)

    def flexible(self, strata: int) -> Flexible:
        """The core's model of any family, with so many strata or none."""
        knots = np.array(self.knots, dtype=float)
        columns = [Column(INTERCEPT, Predictor.ETA), *self.columns(range(strata) if strata else None)]
        if self.fixed_scale is not None:
            columns.append(Column("", Predictor.FIRST, known=log(self.fixed_scale)))
        if self.dist == "piecewise":
            columns.append(Column("", Predictor.FIRST, 0, known=1.0))
        law = "spline_hazard" if self.dist == "weibull_ph" else self.dist
        return Flexible(
            law, np.log(knots) if self.is_spline else knots, columns, np.array(self.centres, float)
        )

    def columns(self, levels: Levels) -> list[Column]:
        """Those of the parameters after the coefficients."""
        if self.is_aft:
            found = layout.in_strata([Column("log(scale)", Predictor.FIRST)] * self.has_scale, levels)
            found += layout.regression_on("log(scale)", Predictor.FIRST, self.scale_names, 0)
            found += [Column("shape", Predictor.SECOND)] * self.has_shape
        else:
            found = layout.stratum_levels(levels) + layout.in_strata(baseline := self._baseline(), levels)
            for k, (name, _, df) in enumerate(self.varying):
                terms = (baseline[j] for j in layout.spread_over(df, len(baseline)))
                found += (term._replace(name=f"{name}:{term.name}", covariate=k) for term in terms)
        found += [Column(f"cure:{INTERCEPT}", Predictor.CURE)] * self.cure
        first = len(self.varying) + len(self.scale_names)
        return [*found, *layout.regression_on("cure", Predictor.CURE, self.cure_names, first)]

    def _baseline(self) -> list[Column]:
        if self.dist == "gompertz":
            return [Column("shape", Predictor.FIRST)]
        if self.dist == "weibull_ph":
            return [Column("log(shape)", Predictor.FIRST, 0, logarithmic=True)]
        return (
            layout.spline_terms(max(len(self.knots) - 1, 1)) if self.is_spline else layout.pieces(self.knots)
        )

    def parameter_names(self, columns: tuple[str, ...], levels: Levels) -> tuple[str, ...]:
        return (*self.coefficient_names(columns), *(column.name for column in self.columns(levels)))

    def check(self, rows: SurvivalRows) -> None:
        check_times(rows, self.axis)

    def admit(self, rows: SurvivalRows) -> None:
        check_times(rows, self.axis)
        check_parametric(rows)
        if rows.strata is None:
            return
        self.require_scales()
        check_strata(rows, rows.strata)
        check_scales(rows)

    def require_scales(self) -> None:
        """Refuse strata where they would have nothing of their own."""
        if self.is_aft and not self.has_scale:
            fixed = (
                "scale fixes it" if self.fixed_scale else f"dist={self.dist!r} fixes it at 1; use 'weibull'"
            )
            raise ValueError(f"strata each have their own scale, but {fixed}")

    def explain(self, estimate: Estimate, columns: tuple[str, ...], levels: Levels) -> str:
        usual = super().explain(estimate, columns, levels)
        if estimate.outcome == Outcome.CONVERGED:
            return usual
        names = self.parameter_names(columns, levels)
        infinite = {names[j]: estimate.x[j] for j in estimate.infinite if j > len(columns)}
        if self.has_shape and (shape := infinite.get("shape")) is not None:
            return (
                f"The likelihood has no maximum: it keeps rising as the shape Q runs to {shape * np.inf:+}, "
                "towards a distribution with a sharp end. Use a family without a shape, such as "
                f"dist={'weibull' if shape > 0 else 'lognormal'!r}."
            )
        if cured := [name for name in infinite if name.startswith("cure:")]:
            return self._explain_cure(cured, infinite[cured[0]], len(estimate.infinite) > len(cured), usual)
        if self.dist == "piecewise" and any(name.startswith("log(ratio") for name in infinite):
            return f"A piece has no events, so its hazard runs to zero: use fewer cuts. {usual}"
        if self.dist == "spline_odds" and 0 in estimate.infinite and estimate.x[0] > 0 and not infinite:
            return (
                f"{usual} With delayed entry the odds themselves can run away, as nothing is seen of those "
                "who had the event earlier: then use scale='hazard'."
            )
        if estimate.outcome not in (Outcome.SINGULAR, Outcome.STALLED, Outcome.MAX_ITERATIONS):
            return usual
        if self.cure and estimate.outcome == Outcome.SINGULAR:
            return (
                "The cure fraction is not identified: the likelihood is level along it, as the cured cannot "
                "be told from those whose events come late. Leave cure out, or use a family with fewer "
                "parameters."
            )
        if self.cure:
            return f"{usual} The cure fraction may not be identified: try a family with fewer parameters."
        return (
            f"{usual} The spline may be too flexible for these times: try a lower df."
            if self.is_spline
            else usual
        )

    def _explain_cure(self, cured: list[str], first: float, others: bool, usual: str) -> str:
        if not self.cure_names and first < 0:
            text = (
                "The cure fraction runs to zero: the data show no sign that anyone is cured. The other "
                "estimates are those of the model without one, so leave cure out."
            )
        else:
            text = (
                f"The cure fraction runs to 0 or 1 in some or all rows, as the estimate for "
                f"{listing(cured, 20)} runs to infinity. The other estimates are at their limits. Use fewer "
                "covariates for cure, or leave it out."
            )
        return f"{text} {usual}" if others else text


PLAIN = {dist: ParametricModel(dist) for dist in DISTS}
