"""The result of an accelerated failure time regression."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from raphson._data.columns import read_label
from raphson._data.numeric import Floats
from raphson._regression.estimate import read_only, to_ratios
from raphson._summary import Table
from raphson.survival.parametric.fit import ParametricFit
from raphson.survival.parametric.forms import ProportionalForm, proportional_form
from raphson.survival.parametric.layout import Predictor
from raphson.survival.parametric.weibull import WeibullParameters

_RATIOS = {"exponential": "hazard", "weibull": "hazard", "loglogistic": "odds"}


@dataclass(frozen=True, eq=False, repr=False)
class AFTFit(ParametricFit, kind="aft"):
    """A fitted accelerated failure time model, as `aft` returns it.

    `coef`, `se` and `names` start with the intercept. `params` and `cov` go on to each stratum's log scale,
    unless it is fixed, to the slopes of the log scale, to any shape, and to those of any cure fraction.
    """

    @property
    def dist(self) -> str:
        """The family of distributions."""
        return self._model.dist

    @property
    def scale(self) -> float | Floats:
        """Sigma: a number, or with strata an array. With `scale` covariates, its value where they are 0."""
        scales = np.exp(self._estimate.x[self._scale_positions()])
        if self.strata is not None:
            return read_only(scales)
        return float(scales[0]) if len(scales) else self._model.fixed_scale or 1.0

    @property
    def shape(self) -> float | Floats | None:
        """The gamma's ``1 / scale**2``; or the generalized gamma's Q, 1 for Weibull and 0 for log-normal.

        For any other family it is None. See `weibull` for a Weibull shape.
        """
        if self.dist == "gamma":
            return self.scale**-2
        return float(self._estimate.x[-1 - self._cure_size]) if self._model.has_shape else None

    @property
    def time_ratios(self) -> Floats:
        """``exp(coef)``: the factor by which a unit of each column stretches time."""
        if self._model.signed:
            raise AttributeError(
                f"dist={self.dist!r} is a model of time itself, so coef holds differences in time"
            )
        return to_ratios(self.coef)

    def weibull(
        self, X: Any = None, level: float = 0.95, *, strata: Any = None, offset: Any = None
    ) -> WeibullParameters:
        """The shape and the characteristic life of new rows, given as for `survival`, with intervals."""
        if _RATIOS.get(self.dist) != "hazard":
            raise ValueError(f"this needs dist='weibull' or 'exponential', not {self.dist!r}")
        return self._weibull(*self._new_rows(X, strata, offset), level)

    def proportional_hazards(self, stratum: Any = None) -> ProportionalForm:
        """A Weibull or exponential fit as ``H = lambda t^alpha exp(x'beta)``, in one stratum if any."""
        return self._proportional("hazard", stratum)

    def proportional_odds(self, stratum: Any = None) -> ProportionalForm:
        """A log-logistic fit as ``(1 - S) / S = lambda t^alpha exp(x'beta)``, in one stratum if any."""
        return self._proportional("odds", stratum)

    def _weibull(self, x: Any, strata: Any, offsets: Floats, level: float) -> WeibullParameters:
        laws = self._laws(x, strata, offsets)
        (log_scale, by_scale), (log_life, by_life) = laws.linear(Predictor.FIRST), laws.linear(Predictor.ETA)
        logs, errors = (
            np.hstack([-log_scale, log_life]),
            np.hstack([*map(laws.errors_of, (by_scale, by_life))]),
        )
        return WeibullParameters.of(logs, errors, level, self._critical_of_all(level))

    def _other_forms(self, level: float) -> list[Table]:
        model, tables = self._model, []
        if self.strata is not None or model.scale_names:
            return []
        if self.dist in _RATIOS and not model.cure:
            tables.append(self._proportional(_RATIOS[self.dist], None).table())
        if self.dist == "weibull" and self._has_estimates:
            x = np.zeros((1, len(self._design.names) + len(model.cure_names)))
            form = self._weibull(x, np.zeros(1, np.int32), np.zeros(1), level)
            tables.append(form.table(" at X = 0" * bool(self._design.names)))
        return tables

    def _proportional(self, ratio: str, stratum: Any) -> ProportionalForm:
        if _RATIOS.get(self.dist) != ratio:
            dists = " or ".join(repr(dist) for dist in _RATIOS if _RATIOS[dist] == ratio)
            raise ValueError(f"{ratio} ratios are constant for dist={dists}, but not for {self.dist!r}")
        if self._model.scale_names:
            raise ValueError(
                f"{ratio} ratios are not constant if the scale has covariates; see hazard_ratio()"
            )
        if (stratum := read_label(stratum)) not in (levels := self.strata or (None,)):
            raise ValueError(f"stratum must be one of {list(levels)}, not {stratum!r}")
        positions = self._scale_positions()
        position = positions[levels.index(stratum)] if positions else None
        return proportional_form(
            ratio, self._estimate, self._design.names, position, self._model.fixed_scale or 1.0
        )

    def _scale_positions(self) -> range:
        return range(len(self.names), len(self.names) + self._model.has_scale * self._grouping.count)

    @property
    def _cure_size(self) -> int:
        return self._model.cure + len(self._model.cure_names)
