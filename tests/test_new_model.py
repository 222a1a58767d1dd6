"""A regression that is not of survival gets its inference and its stored state from the shared classes."""

import pickle
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Annotated

import numpy as np
import pytest

from raphson._data import Rows
from raphson._data.arguments import Arguments
from raphson._data.numeric import Floats
from raphson._data.reader import RowReader
from raphson._data.rows import Numbers
from raphson._regression.cached import kept
from raphson._regression.estimate import Estimate
from raphson._regression.fit import Fit
from raphson._regression.model import LikelihoodModel, Unsorted
from raphson._regression.options import MAX_ITER, TOL, read_options
from raphson._state import Array
from raphson._summary import Summary
from reference import assert_close


@dataclass(eq=False, repr=False)
class NormalRows(Rows):
    y: Numbers

    def __len__(self):
        return len(self.y)

    def outcome(self):
        return (self.y,)

    def events(self):
        return np.ones(len(self), bool)

    def response(self):
        return self.y, None, {}


@dataclass(frozen=True)
class NormalModel(LikelihoodModel[NormalRows]):
    """Least squares, with a known variance."""

    variance: float

    effect = "difference"
    residuals = ("response",)
    intercept = True
    traits = SimpleNamespace(penalised=False)

    def core(self):
        raise AssertionError("NumPy stands in for the core")

    def prepare(self, rows):
        return Unsorted(rows.x)

    def family(self, levels):
        return "normal"

    def refit(self, core, rows, options, held):
        x = np.column_stack([np.ones(len(rows)), core.covariates()])
        coef, free = np.zeros(x.shape[1]), np.setdiff1d(range(x.shape[1]), held)
        coef[held] = options.init[held] if held else 0
        coef[free] = np.linalg.lstsq(x[:, free], rows.y - x @ coef, rcond=None)[0]
        cov, squares = self.variance * np.linalg.inv(x.T @ x), np.sum((rows.y - x @ coef) ** 2)
        return Estimate(0, 1, coef, cov, cov, False, loglik=float(-squares / self.variance / 2))


@dataclass(frozen=True, eq=False, repr=False)
class NormalFit(Fit[NormalRows]):
    _model: NormalModel
    _rows: NormalRows | None

    def summary(self, level=0.95):
        return Summary("Least squares", self._coefficient_table(None, level))

    def _residuals(self, kind, weighted):
        return self._per_row(self._rows.y - self._linear(self._covariates()) - self.coef[0], weighted)

    @kept()
    def _means(self) -> Annotated[Floats, Array("columns")]:
        return self._covariates().mean(axis=0)


random = np.random.default_rng(0)
DATA = {"y": random.normal(size=30), "dose": random.normal(size=30), "arm": np.resize(["a", "b", "c"], 30)}
DATA["y"][4] = np.nan


def normal(formula):
    numbers, labels = {"y": "y", "weights": None, "offset": None}, [("strata", None), ("cluster", None)]
    reader = RowReader(formula, numbers, labels, Arguments(DATA), None)
    reader.select(drop=True)
    rows, model = NormalRows(y=reader.floats("y"), **reader.fields(None)), NormalModel(2.0)
    core, options = model.prepare(rows), read_options("newton", MAX_ITER, TOL, None, None)
    return NormalFit._of(model, model.refit(core, rows, options, []), options, rows, core)


def test_a_quadratic_likelihood_makes_all_the_tests_agree():
    fit = normal("dose + arm")
    assert fit.names == ("Intercept", "dose", "arm[T.b]", "arm[T.c]")
    assert (fit.n, fit.n_dropped) == (29, 1)
    assert_close(fit.confint(method="profile"), fit.confint(), 1e-6)
    wald = fit.contrast(["arm[T.b]", "arm[T.c]"])
    for test in fit.anova()["arm"], fit.anova("wald")["arm"], fit.compare(normal("dose")):
        assert_close(np.array(test), [wald.statistic, 2, wald.p])
    assert_close(fit.residuals("response") + fit.predict(DATA), DATA["y"])


def test_the_state_follows_from_the_fields():
    fit = normal("dose + arm")
    state = pickle.loads(pickle.dumps(fit._to_state()))
    assert state["model"] == {"variance": 2.0}
    assert_close(NormalFit._from_state(state).residuals("response"), fit.residuals("response"))
    slim = fit.without_data()
    assert repr(slim) == repr(fit)
    assert_close(slim._means, fit._means)
    for damage in {"means": np.zeros(2)}, {"model": {"variance": "2"}}, {"model": {}}:
        with pytest.raises(ValueError, match=r"its field '(means|variance)' is"):
            NormalFit._from_state(slim._to_state() | damage)
