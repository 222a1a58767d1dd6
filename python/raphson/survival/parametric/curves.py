"""What a parametric fit predicts."""

from typing import Any

import numpy as np

from raphson.survival.data.numeric import Floats
from raphson.survival.fit import critical_value
from raphson.survival.parametric.prediction import Distributions, Logarithm

Interval = tuple[Floats, Floats]


class Curves:
    """Predictions for new rows `X`, which is None for a model without covariates.

    A frame is matched by its column names. If the fit has strata or an offset, so must the new rows: as
    columns of `X`, or as `strata` and `offset`. Intervals are pointwise, and are ``(lower, upper)``. They are
    Wald intervals for the logarithm; for survival, that of the cumulative hazard.
    """

    __slots__ = ()

    def _distributions(self, X: Any, strata: Any, offset: Any) -> Distributions:
        raise NotImplementedError

    def survival(self, X: Any, times: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """The probability of no event by each time, as a (rows, times) array."""
        return _exp(self._distributions(X, strata, offset).log_survival(times))

    def cumulative_hazard(self, X: Any, times: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """``-log(survival)``, which stays finite after survival has underflowed."""
        return np.abs(self._distributions(X, strata, offset).log_survival(times).value)

    def hazard(self, X: Any, times: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """The rate of events at each time, as a (rows, times) array."""
        return _exp(self._distributions(X, strata, offset).log_hazard(times))

    def quantile(self, X: Any, p: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """The time by which each share `p` has had the event, as a (rows, shares) array."""
        return _exp(self._distributions(X, strata, offset).log_quantile(p))

    def median(self, X: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """Each row's median time."""
        return self.quantile(X, 0.5, strata=strata, offset=offset)[:, 0]

    def mean(self, X: Any, *, strata: Any = None, offset: Any = None) -> Floats:
        """Each row's mean time, which is infinite if the upper tail is too heavy."""
        return _exp(self._distributions(X, strata, offset).log_mean())[:, 0]

    def survival_interval(
        self, X: Any, times: Any, level: float = 0.95, *, strata: Any = None, offset: Any = None
    ) -> Interval:
        """The confidence interval of `survival`."""
        lower, upper = self.cumulative_hazard_interval(X, times, level, strata=strata, offset=offset)
        return np.exp(-upper, out=upper), np.exp(-lower, out=lower)

    def cumulative_hazard_interval(
        self, X: Any, times: Any, level: float = 0.95, *, strata: Any = None, offset: Any = None
    ) -> Interval:
        """The confidence interval of `cumulative_hazard`."""
        rows = self._distributions(X, strata, offset)
        return rows.interval(lambda block: block.log_cumulative_hazard(times), critical_value(level))

    def hazard_interval(
        self, X: Any, times: Any, level: float = 0.95, *, strata: Any = None, offset: Any = None
    ) -> Interval:
        """The confidence interval of `hazard`."""
        rows = self._distributions(X, strata, offset)
        return rows.interval(lambda block: block.log_hazard(times, slopes=True), critical_value(level))

    def quantile_interval(
        self, X: Any, p: Any, level: float = 0.95, *, strata: Any = None, offset: Any = None
    ) -> Interval:
        """The confidence interval of `quantile`."""
        rows = self._distributions(X, strata, offset)
        return rows.interval(lambda block: block.log_quantile(p), critical_value(level))

    def median_interval(
        self, X: Any, level: float = 0.95, *, strata: Any = None, offset: Any = None
    ) -> Interval:
        """The confidence interval of `median`."""
        lower, upper = self.quantile_interval(X, 0.5, level, strata=strata, offset=offset)
        return lower[:, 0], upper[:, 0]

    def mean_interval(
        self, X: Any, level: float = 0.95, *, strata: Any = None, offset: Any = None
    ) -> Interval:
        """The confidence interval of `mean`."""
        rows = self._distributions(X, strata, offset)
        lower, upper = rows.interval(Distributions.log_mean, critical_value(level))
        return lower[:, 0], upper[:, 0]


def _exp(logarithm: Logarithm) -> Floats:
    with np.errstate(over="ignore"):
        return np.exp(logarithm.value, out=logarithm.value)
