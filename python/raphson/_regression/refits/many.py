"""The result of one model for many groups or outcomes."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._arguments import critical_value
from raphson._batch import Arrays, by_parameter
from raphson._data.groups import object_array
from raphson._data.numeric import Floats
from raphson._data.plain import plain_label
from raphson._regression.few_clusters import half_widths, widen_p
from raphson._regression.refits.result import RegressionBatch, count_fields, to_root, two_sided_p
from raphson._state import Check, array, each, optional


class Batch(NamedTuple):
    """What `ManyFits` are made of."""

    results: Arrays
    names: tuple[str, ...]
    groups: NDArray[Any]
    group_names: Sequence[str]


class ManyFits(RegressionBatch, kind="many"):
    """One entry for each group or outcome. Each is what the single fit of those rows would have.

    Attributes
    ----------
    groups : ndarray
        Each fit's label in `by`, in sorted order; or its outcome's name or position.
    names : tuple of str
        The name of each coefficient.
    coef, se, z, p : ndarray
        With a row for each fit and a column for each name.
    cov : ndarray or None
        Each fit's covariance matrix; None if they would take more than a gigabyte.
    loglik, loglik_null : ndarray
        Each fit's log-likelihood, with and without the columns of X.
    n, n_events, n_iter : ndarray
        The rows, events and steps of each fit.
    success, outcome : ndarray
        How each fit ended.
    """

    _unbiased = False  # whether the degrees of freedom are those of an estimated scale

    def __init__(self, batch: Batch) -> None:
        results, names, groups, group_names = batch
        super().__init__(results["outcome"])
        self.names, self.groups, self._group_names = tuple(names), groups, tuple(group_names)
        self.coef: Floats = results["params"][:, : len(names)]
        self.se: Floats = to_root(results["variances"][:, : len(names)])
        self.cov: Floats | None = results.get("cov")
        with np.errstate(divide="ignore", invalid="ignore"):
            self.z: Floats = self.coef / self.se
        self.p: Floats = two_sided_p(self.z)
        self._wald_df: Floats | None = results.get("wald_df")
        if self._wald_df is not None:
            widen_p(self.p, self.z, self._wald_df, self._unbiased)
        self.loglik, self.loglik_null = results["loglik"], results["loglik_null"]
        self.n, self.n_events, self.n_iter = results["n"], results["n_events"], results["n_iter"]

    def confint(self, level: float = 0.95) -> Floats:
        """Wald intervals that cover `level`, as (lower, upper) for each fit and coefficient."""
        df = self._wald_df
        widths = critical_value(level) if df is None else half_widths(level, df, self._unbiased)
        return self.coef[..., None] + (widths * self.se)[..., None] * [-1, 1]

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"_wald_df": None, **state}

    @classmethod
    def _fields(cls, state: Mapping[str, Any], fits: int) -> dict[str, Check]:
        width = len(state["names"])
        return {
            "names": each(str, kind=tuple),
            "groups": lambda groups: isinstance(groups, np.ndarray) and groups.shape == (fits,),
            "_group_names": each(str, kind=tuple),
            "cov": optional(array(fits, width, width)),
            "_wald_df": optional(array(fits, width)),
            **dict.fromkeys(("coef", "se", "z", "p"), array(fits, width)),
            **dict.fromkeys(("loglik", "loglik_null"), array(fits)),
            **count_fields(fits),
        }

    def _to_state(self) -> dict[str, Any]:
        state = super()._to_state()
        if self.groups.dtype == object:
            state["groups"] = object_array([plain_label(label) for label in self.groups])
        return state

    def _aliased(self) -> NDArray[np.bool_]:
        return np.asarray(np.isnan(self.coef).any(axis=1))

    def _columns(self) -> Mapping[str, NDArray[Any]]:
        counts = {"loglik": self.loglik, "n": self.n, "n_events": self.n_events}
        return by_parameter(self.names, coef=self.coef, se=self.se, p=self.p) | self._others() | counts

    def _others(self) -> dict[str, NDArray[Any]]:
        return {}

    def _labels(self) -> tuple[Sequence[str], Any]:
        return self._group_names, self.groups.tolist() if self.groups.dtype == object else self.groups
