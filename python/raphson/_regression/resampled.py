"""The bootstrap's replicates as whole fits, for measures that need more than their coefficients."""

from dataclasses import replace
from functools import singledispatch
from typing import Any, TypeVar, cast

import numpy as np

from raphson._core.regression_batch import draw
from raphson._data import Grouping, Groups, Rows
from raphson._data.groups import Codes, to_groups
from raphson._data.messages import Positions
from raphson._regression.estimate import Origin
from raphson._regression.model import CoreModel
from raphson._regression.options import Options
from raphson._regression.refits.resampling import Resampling

R = TypeVar("R", bound=Rows)


@singledispatch
def refit(fit: Any, rows: Rows, options: Options, robust: bool = False) -> Any:
    """A fit's model on other rows. A fit with other fields registers its own."""
    model = cast(CoreModel[Any], fit._model)
    core, estimate, details = model.fit(rows, options, robust, None)
    others = {"_origin": Origin.of(details)} if hasattr(fit, "_origin") else {}
    return fit._of(model, estimate, options, rows, core, **others)


def draw_rows(rows: R, plan: Resampling, replicate: int) -> R:
    """The rows that a replicate draws. Each copy of a cluster, or of a stratum drawn whole, is a new one."""
    drawn = draw(plan, len(rows), replicate).astype(np.intp)
    sample = replace(rows, x=rows.x[drawn], kept=None, n_dropped=0, n_empty=0, index=None, raw=None)
    vars(sample).update({name: _take(value, drawn) for name, value in vars(sample).items() if name != "x"})
    if sample.cluster is not None:
        sample.cluster = _separate(sample.cluster.codes, drawn)
    if sample.strata is not None and plan.own is not None and plan.own.any():
        sample.strata = _separate(sample.strata.codes, drawn, plan.own[drawn])
        sample.grouping = Grouping(sample.strata.labels, has_offset=sample.offset is not None)
    return sample


def _take(value: Any, drawn: Positions) -> Any:
    """But for x, an array has the rows along its last axis."""
    if isinstance(value, np.ndarray):
        return value.take(drawn, axis=-1)
    return value[drawn] if isinstance(value, Groups) else value


def _separate(codes: Codes, drawn: Positions, apart: Any = True) -> Groups:
    """Groups in which the first copies of the rows are together, then the second, and so on."""
    order, copies = drawn.argsort(kind="stable"), np.empty(len(drawn), np.int64)
    copies[order] = np.arange(len(drawn)) - drawn[order].searchsorted(drawn[order])
    return to_groups(codes + (codes.max() + 1) * (copies * apart))
