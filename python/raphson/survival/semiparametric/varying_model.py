"""Cox's model with coefficients that change with time."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from raphson._core.varying import Varying
from raphson._data.numeric import Floats
from raphson._regression.estimate import Estimate
from raphson._regression.fit import FROM_SCORES
from raphson._regression.model import Prepared
from raphson._state import FINITE, Array, Sizes, array, expect
from raphson.survival.curves.timeline import Indices
from raphson.survival.fit import FROM_EXPECTED
from raphson.survival.outcome import SurvivalRows
from raphson.survival.semiparametric.model import CoxModel
from raphson.survival.semiparametric.time_functions import Basis, read_varying


@dataclass(frozen=True, eq=False, kw_only=True)
class VaryingModel(CoxModel):
    """Its parameters are the slopes, and then one for each term: a column times a function of time."""

    names: tuple[str, ...]
    terms: Annotated[Indices, Array(None, None, dtype=np.intp)]
    times: Annotated[Floats, Array("times", within=FINITE)]  # the distinct event times
    values: Annotated[Floats, Array("times", None, within=FINITE)]  # of the functions

    residuals = (*FROM_EXPECTED, *FROM_SCORES, "schoenfeld")

    def core(self) -> Varying:  # type: ignore[override]
        return Varying(self.ties == "efron", self.terms, self.times, self.values)

    def coefficient_names(self, columns: tuple[str, ...]) -> tuple[str, ...]:
        return (*columns, *self.names)

    def wald_df(self, rows: SurvivalRows, core: Prepared, estimate: Estimate) -> Floats:
        """A term rests on the clusters that its column does."""
        df = super().wald_df(rows, core, estimate)
        return np.append(df, df[self.terms[:, 0]])

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        expect(vars(self), terms=array(len(self.names), 2, dtype=np.intp, within=(0, np.inf)))
        expect(vars(self), terms=lambda terms: terms[:, 1].max() < self.values.shape[1])


def with_varying(model: CoxModel, varying: Any, rows: SurvivalRows) -> tuple[CoxModel, tuple[Basis, ...]]:
    """The model with the terms that `varying` asks for, and their functions."""
    events = rows.event & rows.present()
    times = np.unique(rows.time[events]) if events.any() else np.unique(rows.time)
    names, terms, values, bases = read_varying(varying, rows.design, times)
    if not names:
        return model, ()
    if model.ties == "exact" or model.firth:
        raise ValueError(
            f"varying cannot go with {'firth=True' if model.firth else 'exact ties'}. For that, cut the rows "
            "at the event times with split_follow_up, and put the products with time in X"
        )
    return VaryingModel(model.ties, names=names, terms=terms, times=times, values=values), bases
