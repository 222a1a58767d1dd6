"""The generalized linear model, and the checks that only it needs."""

from dataclasses import dataclass
from functools import cache
from math import inf
from typing import Annotated, Any

import numpy as np

from raphson._arguments import choose, read_flag
from raphson._core.glm import Glm
from raphson._data import Rows
from raphson._data.messages import listing
from raphson._data.numeric import Floats
from raphson._outcome import Outcome
from raphson._regression.estimate import Estimate
from raphson._regression.fit import FROM_SCORES
from raphson._regression.model import Levels, LikelihoodModel
from raphson._regression.options import Options
from raphson._regression.refits.specification import NEVER, Specification
from raphson._state import among
from raphson.generalized.families import DISTRIBUTIONS, LINK_FUNCTIONS, LINKS, Distribution
from raphson.generalized.rows import GLMRows, check_counts, check_range

FAMILIES = tuple(LINKS)
# It shrinks a p-value of 1e-5 by less than half. Below it a screen keeps the single fit's p-value.
_SLIGHT_BIAS = 1.05


@dataclass(frozen=True)
class GLMModel(LikelihoodModel[GLMRows]):
    """Its parameters are the intercept, the slopes and any dispersion."""

    name: Annotated[str, among(FAMILIES)]
    link: Annotated[str, among(LINK_FUNCTIONS)]
    firth: bool

    residuals = ("deviance", "pearson", "response", "working", *FROM_SCORES)
    intercept = True
    absorbs_strata = False
    row_cost = 4

    @staticmethod
    def read(family: str, link: str | None, firth: bool) -> "GLMModel":
        """From a call's arguments."""
        name = FAMILIES[choose("family", family, FAMILIES)]
        links = LINKS[name]
        if (firth := read_flag("firth", firth)) and name != "binomial":
            raise ValueError(f"firth is for the binomial family, not for {name!r}. Use a ridge penalty")
        return _model(name, links[0 if link is None else choose(f"the {name} link", link, links)], firth)

    def core(self) -> Glm:
        return Glm(self.name, self.link, self.firth)

    @property
    def distribution(self) -> Distribution:
        """That of the response."""
        return DISTRIBUTIONS[self.name]

    @property
    def has_scale(self) -> bool:
        """Whether the dispersion multiplies the variance."""
        return not self.distribution.counts

    @property
    def has_shape(self) -> bool:
        """Whether the dispersion is the negative binomial's."""
        return self.name == "negative_binomial"

    @property
    def assumes_distribution(self) -> bool:
        return not self.has_scale

    @property
    def rotates(self) -> bool:
        return not self.firth

    @property
    def effect(self) -> str:
        counted = self.link == "log" and self.distribution.counts
        return "rate ratio" if counted else LINK_FUNCTIONS[self.link].effect

    @property
    def special_cases(self) -> tuple[str, ...]:
        return ("poisson (log)",) * self.has_shape

    def family(self, levels: Levels) -> str:
        return f"{self.name} ({self.link})"

    def parameter_names(self, columns: tuple[str, ...], levels: Levels) -> tuple[str, ...]:
        return self.coefficient_names(columns) + ("dispersion",) * (self.has_scale or self.has_shape)

    def check(self, rows: GLMRows) -> None:
        check_range(self.distribution, rows.y, rows.trials, rows.weights, rows.kept)

    def read_settings(self, rows: GLMRows, *arguments: Any, **named: Any) -> tuple[Options, bool]:
        options, robust = super().read_settings(rows, *arguments, **named)
        if self.distribution.counts and not robust:
            check_counts(rows.y, rows.trials, rows.weights, rows.kept)
        return options, robust

    def check_screen(self, rows: Rows, specification: Specification) -> None:
        """Refuse what would make the likelihood ratios of a family with a scale mean something else."""
        if self.has_scale and specification.options.ridge is not None:
            raise ValueError(f"a {self.name} screen has no test under a ridge penalty; leave ridge out")
        if self.name == "gamma" and rows.weights is not None and specification.robust == NEVER:
            raise ValueError("a gamma screen with weights needs robust=True")

    def ratio_bias(self, rows: GLMRows, columns: int, informations: Floats) -> float:
        # A Gaussian ratio is n log(1 + t^2 / df), and (df - 1/2) times that logarithm is close to
        # chi-squared. To first order, even binary outcomes have the same factor (Cordeiro 1983), as does a
        # negative binomial far from Poisson's. Poisson's own is 1.
        if self.name == "poisson" or self.firth:
            return 1.0
        n: float = rows.counts().rows
        if not self.has_scale:  # its weights count rows
            copies = rows.mean_weights()
            n = float(copies.sum())
            # A row whose outcome is all but certain hardly counts: this is Kish's effective number.
            if self.name == "binomial" and (total := informations.sum()) > 0:
                n = 1 / float(np.sum((informations / total) ** 2 / np.where(copies > 0, copies, 1)))
        bias = n / max(n - columns - 1.5, 0.5)
        return bias if self.has_scale or bias > _SLIGHT_BIAS else 1.0

    def with_firth(self) -> "GLMModel | None":
        return _model(self.name, self.link, True) if self.name == "binomial" else None

    def has_estimates(self, estimate: Estimate) -> bool:
        return estimate.loglik > -inf  # an exact fit's is infinite

    def explain(self, estimate: Estimate, columns: tuple[str, ...], levels: Levels) -> str:
        if estimate.outcome == Outcome.NO_EVENTS:
            return "The response is zero in every row, so there is nothing to fit. Check how y is coded."
        if estimate.outcome == Outcome.TOO_FEW_EVENTS:
            return (
                "There are as many coefficients as rows, so nothing is left to estimate the dispersion and "
                "the errors. Use fewer columns, or add a ridge penalty."
            )
        if estimate.outcome == Outcome.INFINITE_ESTIMATE:
            names = self.parameter_names(columns, levels)
            binomial = self.name == "binomial"
            return (
                "The likelihood has no maximum (separation): it keeps rising as the estimate for "
                f"{listing([names[j] for j in estimate.infinite], 20)} runs to infinity. Any other estimates "
                f"are at their limits. Look for a category where y is always 0{' or always 1' * binomial}; "
                f"or add a ridge penalty{', or pass firth=True' * binomial}."
            )
        text = super().explain(estimate, columns, levels)
        if self.has_shape and estimate.outcome == Outcome.CONVERGED and estimate.x[-1] == 0:
            text += " The counts vary no more than Poisson's, so the dispersion is zero and this is that fit."
        return text


_model = cache(GLMModel)
