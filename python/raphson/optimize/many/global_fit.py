"""What `curve_fit_many` returns when the curves share parameters."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from raphson._batch import Arrays
from raphson._outcome import Outcome
from raphson._state import each, expect, whole
from raphson._summary import Summary, Table, interval_columns
from raphson.optimize.fitting.derived import Derived
from raphson.optimize.fitting.reports import ending
from raphson.optimize.many.result import CurveFits
from raphson.optimize.many.shared import Joint

_MOST_SHOWN = 20


class GlobalFit(CurveFits, kind="global_fit"):
    """Curves that were fitted together. It has all that `CurveFits` has, with a shared value in every row.

    A curve's `cov` includes the uncertainty of the shared parameters. Its `chi2` is its part of the total,
    and its `dof` is its number of points minus its own parameters. A curve whose own parameters could not be
    estimated was left out of the fit.

    Attributes
    ----------
    shared, shared_se : dict
        The shared parameters and their standard errors, by name.
    total_chi2, total_dof : float, int
        The chi-square and the degrees of freedom of the whole fit. Their ratio scales every covariance unless
        sigma is absolute.
    """

    def __init__(
        self, names: Sequence[str], arrays: Arrays, absolute: bool, shared: Sequence[str], total_dof: int
    ) -> None:
        super().__init__(names, arrays, absolute)
        row = np.unravel_index(self.success.argmax(), self.success.shape)
        self.shared = {name: float(self[name][row]) for name in shared}
        self.shared_se = {name: float(self.se[row][self.names.index(name)]) for name in shared}
        self.total_chi2 = float(self.chi2[self.success].sum()) if self.success.any() else np.nan
        self.total_dof = total_dof

    @property
    def message(self) -> str:
        """How the fit ended, and which curves it left out."""
        if self.success.any():
            return f"{super().message} They share {', '.join(self.shared)}."
        outcome = Outcome(int(np.bincount(self._outcome).argmax()))
        advice = "No curve has data." if outcome is Outcome.NO_DATA else ending(outcome, ())[1]
        return f"The global fit ended as {outcome.name}. {advice}"

    def summary(self, level: float = 0.95) -> Summary:
        """The shared parameters, and those of the first curves.

        Parameters
        ----------
        level
            The confidence level of the intervals.
        """
        estimate, se = list(self.shared.values()), list(self.shared_se.values())
        lower, upper = Derived(estimate, se, self._quantile_dof()).confint(level).T
        columns = {"estimate": estimate, "se": se} | interval_columns(lower, upper, level)
        own: dict[str, Any] = {}
        for j, name in enumerate(self.names):
            if name not in self.shared:
                own[name], own[f"se[{name}]"] = (
                    a[..., j].ravel()[:_MOST_SHOWN] for a in (self.params, self.se)
                )
        own["chi2"] = self.chi2.ravel()[:_MOST_SHOWN]
        labels = [
            ", ".join(map(str, np.unravel_index(k, self.success.shape))) for k in range(len(own["chi2"]))
        ]
        more = f"to_pandas() has all {len(self):,} curves.\n" if len(self) > _MOST_SHOWN else ""
        return Summary(
            f"Global fit to {np.count_nonzero(self.success):,} curves",
            Table(list(self.shared), columns, "shared", {"estimate": ".7g"}),
            Table(labels, own, "curve"),
            f"{more}chi-square {self.total_chi2:.6g} on {self.total_dof} degrees of freedom\n{self.message}",
        )

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

    def _quantile_dof(self) -> Any:
        return np.inf if self._absolute else self.total_dof

    def _to_state(self) -> dict[str, Any]:
        return super()._to_state() | {"shared": tuple(self.shared), "total_dof": self.total_dof}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        fits = CurveFits._from_state(state)
        expect(state, shared=each(fits.names.__contains__, kind=tuple), total_dof=whole())
        return cls(fits.names, state["arrays"], state["absolute"], state["shared"], state["total_dof"])


def tabulate(joint: Joint, outcome: NDArray[np.int8], is_local: Any, absolute: bool) -> tuple[Arrays, int]:
    """The arrays of a batch, with a row for each curve; and the degrees of freedom of the whole."""
    dof = max(int(joint.points.sum()) - joint.rank, 0)
    variance = 1.0 if absolute else joint.chi2.sum() / dof if dof else np.inf
    cov = np.multiply(joint.inverses, variance, out=np.zeros_like(joint.inverses), where=joint.inverses != 0)
    estimated = (joint.inverses.diagonal(axis1=1, axis2=2) != 0) & is_local
    own = {
        "params": joint.params,
        "cov": mark_unidentified(cov, joint.loose),
        "chi2": joint.chi2,
        "dof": (joint.points - estimated.sum(axis=1)).astype(np.int32),
        "n_iter": np.full(joint.curves.size, joint.iterations, np.int32),
        "verified": np.full(joint.curves.size, joint.verified),
    }
    arrays: Arrays = {"outcome": outcome.copy()}
    arrays["outcome"][joint.curves] = joint.code
    for name, values in own.items():
        arrays[name] = np.full(
            (outcome.size, *values.shape[1:]), np.nan if values.dtype == float else 0, values.dtype
        )
        arrays[name][joint.curves] = values
    return arrays, dof


def mark_unidentified(cov: Any, loose: NDArray[np.bool_]) -> Any:
    """With an infinite variance and NaN covariances for those parameters."""
    if not loose.any():
        return cov
    marks = np.where(np.eye(loose.shape[-1]), np.inf, np.nan)
    return np.where(loose[..., None] | loose[..., None, :], marks, cov)
