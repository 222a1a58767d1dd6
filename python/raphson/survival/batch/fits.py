"""The results of a parametric model for many groups or outcomes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._batch import by_parameter
from raphson._data.numeric import Floats
from raphson._data.plain import Label
from raphson._regression.refits.many import Batch, ManyFits
from raphson._state import Check, among, array, each, optional
from raphson.survival.parametric.model import DISTS, ParametricModel


class ParametricFits(ManyFits, kind="parametric_many"):
    """`ManyFits` of a parametric model, whose `names` start with the intercept.

    Attributes
    ----------
    params : ndarray
        Each fit's `coef` and then its other parameters, which `cov` covers.
    parameter_names : tuple of str
        The name of each column of `params`.
    knots : ndarray
        The knots or cuts that the fits share, as times.
    strata : tuple or None
        The label of each stratum.
    """

    def __init__(self, batch: Batch, model: ParametricModel, strata: tuple[Any, ...] | None) -> None:
        super().__init__(batch)
        self.params: Floats = batch.results["params"]
        self.parameter_names = model.parameter_names(self.names[1:], strata)
        self.knots, self.strata = np.array(model.knots, dtype=float), strata

    @classmethod
    def _fields(cls, state: Mapping[str, Any], fits: int) -> dict[str, Check]:
        width = len(state["parameter_names"])
        return super()._fields(state, fits) | {
            "params": array(fits, width),
            "cov": optional(array(fits, width, width)),
            "parameter_names": each(str, kind=tuple),
            "knots": array(None),
            "strata": optional(each(Label, kind=tuple)),
        }

    def _others(self) -> dict[str, NDArray[Any]]:
        return dict(list(zip(self.parameter_names, self.params.T, strict=True))[len(self.names) :])


class AFTFits(ParametricFits, kind="aft_many"):
    """`ParametricFits` of an accelerated failure time model, as `aft_many` returns them.

    Attributes
    ----------
    dist : str
        The distribution of the times.
    scale : ndarray
        Each fit's sigma. With strata it has a column for each of `strata`, NaN where a fit lacks those rows.
    shape : ndarray or None
        Prentice's Q of the generalized gamma.
    """

    def __init__(self, batch: Batch, model: ParametricModel, strata: tuple[Any, ...] | None) -> None:
        super().__init__(batch, model, strata)
        self.dist, others = model.dist, super()._others()
        with np.errstate(over="ignore"):
            scales = np.exp(self.params[:, len(self.names) : len(self.names) + len(strata or (None,))])
        fixed = np.full(len(self), model.fixed_scale or 1.0)
        self.scale: Floats = scales if strata is not None else scales[:, 0] if model.has_scale else fixed
        self.shape: Floats | None = others.get("shape")

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        names = ParametricModel(state["dist"]).parameter_names(state["names"][1:], state["strata"])
        return {**super()._upgrade(state), "parameter_names": names, "knots": np.empty(0)}

    @classmethod
    def _fields(cls, state: Mapping[str, Any], fits: int) -> dict[str, Check]:
        return super()._fields(state, fits) | {
            "dist": among(DISTS),
            "scale": array(fits, *(() if state["strata"] is None else [len(state["strata"])])),
            "shape": array(fits) if state["dist"] == "gengamma" else type(None),
        }

    def _others(self) -> dict[str, NDArray[Any]]:
        scales = {"scale": self.scale} if self.strata is None else by_parameter(self.strata, scale=self.scale)
        others = super()._others().items()
        return scales | {name: values for name, values in others if name.partition("[")[0] != "log(scale)"}
