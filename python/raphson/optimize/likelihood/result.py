"""What `mle` returns."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from raphson._arguments import choose
from raphson._core.fitting import covariance
from raphson._outcome import Outcome
from raphson._state import array, each, expect, optional, whole
from raphson.optimize.callbacks import Floats
from raphson.optimize.fitting.estimates import Estimates, stored_size
from raphson.optimize.fitting.inference import profile_limits
from raphson.optimize.fitting.parameters import Box, free_parameters, is_compiled, places
from raphson.optimize.likelihood.information import principal_axes
from raphson.optimize.likelihood.problem import Likelihood, Limits, Maximum
from raphson.optimize.likelihood.sandwich import Meat
from raphson.optimize.likelihood.search import maximise

# From this many on, the normal reference stands, as for the regressions.
_MANY_CLUSTERS = 25

_MESSAGES = {
    Outcome.CONVERGED: "Converged to a verified maximum.",
    Outcome.MAX_ITERATIONS: "Reached the limit on iterations. Raise max_iter, or try a better start.",
    Outcome.STALLED: "No step raises the likelihood, but this is not a verified maximum. Check that logpdf "
    "is smooth in its parameters, and give the limits of its domain as bounds.",
    Outcome.NON_FINITE: "The derivatives are not finite here. Keep away from this point with bounds.",
    Outcome.UNBOUNDED: "The likelihood grows without limit. Check logpdf's normalisation, or add bounds.",
    Outcome.SADDLE: "This is a saddle point, not a maximum. Try another start.",
    Outcome.SINGULAR: "The likelihood is flat here, so no maximum is determined. Try another start.",
    Outcome.INFINITE_ESTIMATE: "The likelihood levels off as a parameter runs to infinity, as when a "
    "predictor separates the outcomes. Add bounds or a penalty, or simplify the model.",
}


class LikelihoodFit(Estimates, kind="mle"):
    """What `mle` returns. `fit["a"]` is the parameter named a, or its vector.

    `cov` is the inverse of the observed information, or the sandwich if `robust`. If the fit failed it is
    NaN, `params` is where the search ended, and `last_cov` is the covariance there. A pickle holds a compiled
    model and the columns that it reads. It does not hold a Python function, so such a fit then has no profile
    intervals.
    """

    __slots__ = ("_found", "_likelihood", "_meat", "_names")

    def __init__(
        self, found: Maximum, likelihood: Likelihood, names: Sequence[str], box: Box, meat: Meat | None = None
    ) -> None:
        self._found, self._likelihood, self._names = found, likelihood, tuple(names)
        self._params, self._box = found.params, box
        self._meat = meat
        self._inverse = self._final_inverse() if self.success else found.hessian * np.nan
        self._unidentified = found.unidentified if self.success else ()

    @property
    def names(self) -> tuple[str, ...]:
        """The parameters' names, from the function's signature."""
        return self._names

    @property
    def loglik(self) -> float:
        """The weighted sum of the log-densities."""
        return self._found.loglik

    @property
    def aic(self) -> float:
        """Akaike's criterion, which counts the parameters that are not fixed."""
        return 2 * int(np.count_nonzero(free_parameters(self._box, len(self._names)))) - 2 * self.loglik

    @property
    def n(self) -> int:
        """The number of rows that have weight."""
        return self._likelihood.rows

    @property
    def n_iter(self) -> int:
        """The number of iterations."""
        return self._found.iterations

    @property
    def outcome(self) -> Outcome:
        """How the fit ended."""
        return self._found.outcome

    @property
    def success(self) -> bool:
        """Whether the estimates are a verified maximum."""
        return self.outcome is Outcome.CONVERGED

    @property
    def verified(self) -> bool:
        """The same as `success`, because `mle` always verifies its maximum."""
        return self.success

    @property
    def robust(self) -> bool:
        """Whether `cov` is the sandwich."""
        return self._meat is not None

    @property
    def naive_cov(self) -> Floats:
        """The inverse of the observed information, whether or not the fit is `robust`."""
        inverse = _invert(self._found, self._box, self._likelihood.error)
        return covariance(inverse if self.success else inverse * np.nan, 1.0, self._unidentified)

    @property
    def last_cov(self) -> Floats:
        """The covariance from the curvature where the search ended, whether or not that is a maximum."""
        return covariance(self._final_inverse(), 1.0, self._found.unidentified)

    @property
    def message(self) -> str:
        """What happened, and what to try."""
        noise, loose = self._found.noise, [self._names[j] for j in self._found.unidentified]
        noisy = (
            f" The log-likelihood has noise of about {noise:.1g}, which limits the accuracy." if noise else ""
        )
        if self.success and np.isnan(self._found.hessian).any() and np.isnan(self.se).all():
            noisy += " Its curvature is unknown, so there are no standard errors. Try a bootstrap."
        return (
            _MESSAGES[self.outcome]
            + noisy
            + (f" The data do not identify {', '.join(loose)}." if loose else "")
        )

    def confint(self, level: float = 0.95, method: str = "wald") -> Floats:
        """Confidence intervals, as a row of (lower, upper) for each parameter.

        Parameters
        ----------
        level
            The confidence level.
        method
            "wald", for the estimate give or take a multiple of its standard error, or "profile", which
            refits the other parameters and so follows a skewed likelihood and respects bounds.
        """
        critical = self._critical(level)
        if choose("method", method, ("wald", "profile")) == 0 or not self.success:
            return self._symmetric_intervals(critical)
        if self.robust:
            raise ValueError("profile intervals take the density as true, so a robust fit has Wald's alone")
        if self._likelihood.model is None:
            raise ValueError("this fit was read from a pickle, which holds no Python code; fit it again")

        def refit(start: Floats, box: Box) -> tuple[Outcome, Floats, float]:
            (found,) = maximise(self._likelihood, start[None], box, Limits.read())
            return found.outcome, found.params, 2 * (self.loglik - found.loglik)

        # Where a bound leaves no standard error, the search needs only a first step.
        se = np.where(np.isnan(self.se), 0.1 * np.maximum(np.abs(self.params), 1e-3), self.se)
        return profile_limits(refit, self.params, se, self._box, critical)

    def __getitem__(self, key: str | int) -> Any:
        found = self._params[places(key, self._names)]
        return found if found.ndim else float(found)

    def _final_inverse(self) -> Floats:
        return _invert(self._found, self._box, self._likelihood.error, self._meat)

    def _quantile_dof(self) -> int | None:
        return self._meat.units - 1 if self._meat and self._meat.units < _MANY_CLUSTERS else None

    def _variance(self) -> float:
        """A sandwich of few clusters is too small, as the variance of their mean would be."""
        return 1.0 if (dof := self._quantile_dof()) is None else 1 + 1 / dof

    def _captions(self) -> tuple[str, str]:
        return (
            f"Maximum likelihood fit to {self.n} rows" + self._describe_errors(),
            f"log-likelihood {self.loglik:.4f}; AIC {self.aic:.2f}",
        )

    def _describe_errors(self) -> str:
        if self._meat is None:
            return ""
        return ", with robust errors" + (
            f" from {self._meat.units} clusters" if self._meat.units < self.n else ""
        )

    def _to_state(self) -> dict[str, Any]:
        likelihood = (
            self._likelihood
            if self._likelihood.exact
            else self._likelihood._replace(model=None, data=None, weights=None, kept=None)
        )
        found = self._found._asdict() | {"outcome": int(self.outcome)}
        del found["kink"]  # which has done its work on the Hessian
        state = {"found": found, "likelihood": likelihood._asdict(), "names": self._names, "box": self._box}
        return state | {"meat": self._meat and self._meat._asdict()}

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        """Version 1 left the unidentified parameters to be read off the Hessian."""
        found, box, error = dict(state["found"]), state["box"], state["likelihood"]["error"]
        del found["gradient"]
        resolution, loose = found.pop("resolution") or error, []
        used = np.flatnonzero((found["params"] != box[0]) & (found["params"] != box[1]))
        if (
            found["outcome"] == Outcome.CONVERGED
            and np.isfinite(hessian := found["hessian"][used][:, used]).all()
        ):
            curvatures, directions, _ = principal_axes(-hessian)
            loose = used[(directions[:, curvatures <= resolution] ** 2).sum(axis=1) > 10 * error].tolist()
        return {**state, "found": found | {"unidentified": tuple(loose), "noise": 0.0}, "meat": None}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        size, stored = stored_size(state), state["likelihood"]
        expect(state["found"], outcome=_MESSAGES.__contains__, loglik=float, noise=float)
        expect(state["found"], hessian=array(size, size), unidentified=each(whole(size), kind=tuple))
        expect(stored, model=optional(is_compiled), rows=whole(), error=float)
        if (model := stored["model"]) is not None:
            model._check_size(size)
            column = array(stored["rows"])
            expect(stored, data=each(column, model.layout.width, tuple), weights=optional(column))
        found = Maximum(**state["found"] | {"outcome": Outcome(state["found"]["outcome"])})
        expect(state, meat=optional(dict))
        if (meat := state["meat"]) is not None:
            expect(meat, spread=array(size, size), units=lambda units: isinstance(units, int) and units > 1)
        return cls(found, Likelihood(**stored), state["names"], state["box"], meat and Meat(**meat))


def _invert(found: Maximum, box: Box, error: float, meat: Meat | None = None) -> Floats:
    """A generalised inverse of the information, whose relative error is `error`; or its sandwich."""
    size = found.params.size
    inverse, free = np.zeros((size, size)), free_parameters(box, size)
    resting = free & ((found.params == box[0]) | (found.params == box[1]))
    # On a bound the likelihood need not curve down. Then the others' errors take those parameters as known.
    for held in False, True:
        used = np.flatnonzero(free & ~resting if held else free)
        information = -found.hessian[used][:, used]
        if not np.isfinite(information).all():
            continue
        curvatures, directions, spread = principal_axes(information)
        flat = curvatures <= (error if found.unidentified or (resting.any() and not held) else 0)
        if flat.any() and resting.any() and not held:
            continue
        firm = directions[:, ~flat] / spread[:, None] / np.sqrt(curvatures[~flat])
        bread = firm @ firm.T
        inverse[used[:, None], used] = bread if meat is None else bread @ meat.spread[used][:, used] @ bread
        # Nor does it at a maximum as flat as that of -x**4.
        unknown = resting & held
        unknown[used] = (directions[:, flat] ** 2).sum(axis=1) > max(10 * error, 1e-4)
        inverse[unknown] = inverse[:, unknown] = np.nan
        return inverse
    return np.full((size, size), np.nan)
