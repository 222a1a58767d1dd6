"""Cox's model at one point of a penalised path."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, Protocol, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from raphson._core import path as core
from raphson._data import Grouping
from raphson._data.frames import to_frame
from raphson._data.groups import object_array
from raphson._data.numeric import Floats
from raphson._regression.cached import Cached
from raphson._regression.estimate import to_ratios
from raphson._regression.options import DEFAULTS
from raphson._regression.path import PathModel, PenalizedFit
from raphson._regression.path.columns import Columns
from raphson._state import FINITE, Array, among
from raphson.survival.concordance import Concordance
from raphson.survival.curves import Hazards
from raphson.survival.curves.baseline import BaselineHazard
from raphson.survival.legends import row_labels
from raphson.survival.outcome import SurvivalRows
from raphson.survival.semiparametric.fit import CoxFit
from raphson.survival.semiparametric.model import CoxModel

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class _HasBaseline(Protocol):
    def baseline_hazard(self) -> BaselineHazard: ...


TIES = ("efron", "breslow")
F = TypeVar("F", bound=_HasBaseline)


@dataclass(frozen=True)
class CoxPathModel(PathModel[SurvivalRows]):
    """The partial likelihood."""

    ties: Annotated[str, among(TIES)]

    title = "Cox regression"

    @property
    def regression(self) -> CoxModel:
        return CoxModel(self.ties)

    def loss(self) -> core.Loss:
        return core.cox(TIES.index(self.ties))

    def order(self, rows: SurvivalRows) -> NDArray[np.int32]:
        order = np.argsort(-rows.time, kind="stable").astype(np.int32)
        return order if rows.strata is None else order[np.argsort(rows.strata.codes[order], kind="stable")]


@dataclass(frozen=True, eq=False, repr=False)
class PenalizedHazards(PenalizedFit, Generic[F]):
    """Proportional hazards, whose curves are those of a fit of type `F` without columns."""

    _NULL: ClassVar[Any]

    _centre: Annotated[Floats, Array("selected", within=FINITE)]
    # The state of a model without columns, whose offset is this one's predictor from the centre, and
    # whose strata are the codes of this one's.
    _null_state: Annotated[dict[str, Any], dict]

    @classmethod
    def _of(cls, rows: SurvivalRows, x: Columns, coef: Floats, **fields: Any) -> Self:
        eta = x.predict(coef, centre := x.centre())
        codes = None if rows.strata is None else np.arange(rows.strata.count)
        strata = (
            None if rows.strata is None or codes is None else rows.strata.recoded(rows.strata.codes, codes)
        )
        offset = eta if rows.offset is None else eta + rows.offset
        rows = replace(rows, offset=offset, strata=strata, cluster=None, grouping=Grouping(codes, (), True))
        model = fields["_model"].regression
        prepared, estimate, _ = model.fit(rows, DEFAULTS, False, None)
        null = cls._NULL._of(model, estimate, DEFAULTS, rows, prepared)
        return cls(**fields, _centre=centre[coef != 0], _null_state=null._to_state(with_data=False))

    @property
    def hazard_ratios(self) -> Floats:
        """``exp(coef)``."""
        return to_ratios(self.coef)

    def baseline_hazard(self) -> BaselineHazard:
        """Breslow's estimate where X and the offset are zero, with Efron's increments for an Efron fit."""
        central = self._null.baseline_hazard()
        logs = central.log_cumulative_hazard - self._centre @ self._values
        strata = central.strata
        if strata is not None:
            strata = object_array(self._grouping.levels or ())[strata.astype(int)]
        with np.errstate(over="ignore"):
            return BaselineHazard(central.times, np.exp(logs), logs, strata)

    @Cached
    def _null(self) -> F:
        null: F = self._NULL._from_state(self._null_state)
        return null

    def _as_offset(self, X: Any, *, strata: Any = None, offset: Any = None, **others: Any) -> dict[str, Any]:
        """New rows, as the model without columns takes them."""
        eta = self._predictor(X, offset, self._centre)
        return {"strata": self._grouping.codes(X, len(eta), strata), "offset": eta, **others}

    def _for_plot(self, X: Any, labels: Any = None, **options: Any) -> dict[str, Any]:
        """The same for a plot, which keeps the rows' labels and has no bands."""
        found = self._as_offset(X, **options)
        return dict(**found, labels=row_labels(X, len(found["offset"]), labels), level=None)


@dataclass(frozen=True, eq=False, repr=False)
class PenalizedCoxFit(PenalizedHazards[CoxFit], kind="penalized_cox"):
    """A Cox model with a lasso or elastic-net penalty, as `CoxPath.at` returns it.

    Its curves take the same arguments as a `CoxFit`'s, but have no intervals.
    """

    _model: CoxPathModel

    _NULL = CoxFit

    def survival(self, X: Any, times: Any, **options: Any) -> Floats:
        """The probability of no event by each time, as a (rows, times) array."""
        return self._null.survival(None, times, **self._as_offset(X, **options))

    def cumulative_hazard(self, X: Any, times: Any, **options: Any) -> Floats:
        """``-log(survival)``, which stays finite after survival has underflowed."""
        return self._null.cumulative_hazard(None, times, **self._as_offset(X, **options))

    def quantile(self, X: Any, p: Any, **options: Any) -> Floats:
        """The time by which each share `p` has had the event, as a (rows, shares) array; NaN if never."""
        return self._null.quantile(None, p, **self._as_offset(X, **options))

    def median(self, X: Any, **options: Any) -> Floats:
        """Each row's median time, or NaN if its curve stays above one half."""
        return self._null.median(None, **self._as_offset(X, **options))

    def restricted_mean(self, X: Any, horizon: Any, **options: Any) -> Floats:
        """Each row's expected time without an event from 0 to `horizon`."""
        return self._null.restricted_mean(None, horizon, **self._as_offset(X, **options))

    def plot_survival(self, X: Any, **options: Any) -> "Axes":
        """Draw the survival curve of each new row."""
        return self._null.plot_survival(None, **self._for_plot(X, **options))

    def concordance(self, X: Any, time: Any, event: Any, *, data: Any = None, **options: Any) -> Concordance:
        """The concordance on some rows, which should not be those that it was fitted to.

        Names are looked up in `data`, or else in `X`.
        """
        X = data if X is None else X
        source = X if data is None else data
        offset = options.pop("offset", None)
        eta = self._predictor(X, 0.0, self._centre)
        offsets = self._grouping.offsets(source, len(eta), offset)
        if options.get("strata") is None:
            options["strata"] = self._grouping.codes(source, len(eta))
        eta += 0 if offsets is None else offsets
        table = None if to_frame(source, "data") is None else source
        return self._null.concordance(None, time, event, data=table, offset=eta, **options)

    def _hazards(self, X: Any, strata: Any, offset: Any) -> Hazards:
        return self._null._hazards(None, **self._as_offset(X, strata=strata, offset=offset))
