"""The result of `aft_many`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._batch import Arrays, by_parameter
from raphson._core.parametric import families
from raphson._data.numeric import Floats
from raphson._data.plain import Label
from raphson._regression.refits.many import ManyFits
from raphson._state import Check, among, array, each, optional


class AFTFits(ManyFits, kind="aft_many"):
    """`ManyFits` of a parametric model, whose `names` start with the intercept.

    Attributes
    ----------
    dist : str
        The distribution of the times.
    strata : tuple or None
        The label of each stratum.
    params : ndarray
        Each fit's ``(coef, log scale[, shape])``, which `cov` covers.
    scale : ndarray
        Each fit's sigma. With strata it has a column for each of `strata`, NaN where a fit lacks those rows.
    shape : ndarray or None
        Prentice's Q of the generalized gamma.
    """

    def __init__(
        self,
        results: Arrays,
        names: Sequence[str],
        groups: NDArray[Any],
        group_names: Sequence[str],
        dist: str,
        strata: tuple[Any, ...] | None,
    ) -> None:
        super().__init__(results, names, groups, group_names)
        self.dist, self.strata = dist, strata
        self.params: Floats = results["params"]
        has_scale, has_shape = families[dist]["has_scale"], families[dist]["has_shape"]
        with np.errstate(over="ignore"):
            scales = np.exp(self.params[:, len(names) : self.params.shape[1] - has_shape])
        self.scale: Floats = (
            scales if strata is not None else scales[:, 0] if has_scale else np.ones(len(self))
        )
        self.shape: Floats | None = self.params[:, -1] if has_shape else None

    @classmethod
    def _fields(cls, state: Mapping[str, Any], fits: int) -> dict[str, Check]:
        strata, family = state["strata"], families[state["dist"]]
        has_scale, has_shape = family["has_scale"], family["has_shape"]
        scales = () if strata is None else (len(strata),)
        width = len(state["names"]) + has_scale * max(scales, default=1) + has_shape
        return super()._fields(state, fits) | {
            "dist": among(families),
            "strata": optional(each(Label, kind=tuple)),
            "params": array(fits, width),
            "cov": optional(array(fits, width, width)),
            "scale": array(fits, *scales),
            "shape": array(fits) if has_shape else type(None),
        }

    def _others(self) -> dict[str, NDArray[Any]]:
        strata = self.strata
        scales = {"scale": self.scale} if strata is None else by_parameter(strata, scale=self.scale)
        return scales if self.shape is None else scales | {"shape": self.shape}
