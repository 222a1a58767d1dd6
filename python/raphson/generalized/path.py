"""Lasso and elastic-net paths of generalized linear models."""

from dataclasses import dataclass, replace
from numbers import Real
from typing import Annotated, Any

import numpy as np

from raphson._core import path as core
from raphson._data.arguments import Arguments
from raphson._data.design import array_design
from raphson._data.numeric import Floats
from raphson._data.sample import Sample
from raphson._regression.estimate import read_only, to_ratios
from raphson._regression.options import DEFAULTS
from raphson._regression.path import TOL, Path, PathModel, PenalizedFit, read_folds, read_settings
from raphson.generalized.families import LINK_FUNCTIONS
from raphson.generalized.model import GLMModel
from raphson.generalized.rows import GLMRows, read_glm_rows


@dataclass(frozen=True)
class GLMPathModel(PathModel[GLMRows]):
    """A family's likelihood at a scale of 1, or at the negative binomial's `shape`."""

    plain: GLMModel
    shape: Annotated[float, lambda shape: isinstance(shape, float) and 0 <= shape < np.inf]

    @property
    def title(self) -> str:
        return f"{self.plain.distribution.title} regression, {self.plain.link} link"

    @property
    def regression(self) -> GLMModel:
        return self.plain

    def loss(self) -> core.Loss:
        return core.glm(self.plain.name, self.plain.link, self.shape)

    def sample(self, rows: GLMRows) -> Sample:
        """A row of several trials counts as that many rows."""
        weights = None if rows.trials is rows.weights is None else rows.mean_weights()
        return Sample(rows.per_trial()[0], None, {}, weights=weights, offset=rows.offset)

    def ranking(self, rows: GLMRows) -> Sample:
        sample = self.sample(rows)
        ranks = np.unique(sample.y if self.plain.link == "inverse" else -sample.y, return_inverse=True)[1]
        return sample._replace(y=ranks.astype(np.float64), event=np.ones(len(rows), bool))

    def balanced(self, rows: GLMRows) -> Floats:
        return super().balanced(rows) if self.plain.distribution.counts else np.zeros(len(rows))

    def describe(self, rows: GLMRows) -> str:
        return rows.counts().describe(events=self.plain.name == "binomial" and rows.trials is None)


@dataclass(frozen=True, eq=False, repr=False)
class PenalizedGLMFit(PenalizedFit, kind="penalized_glm"):
    """A generalized linear model with a lasso or elastic-net penalty, as `GLMPath.at` returns it.

    As in a `GLMFit`, `coef` and `names` start with the intercept.
    """

    _model: GLMPathModel

    @property
    def intercept(self) -> float:
        """The intercept, which is the first entry of `coef`."""
        return self._intercept

    @property
    def family(self) -> str:
        """The distribution of the response."""
        return self._model.plain.name

    @property
    def link(self) -> str:
        """The function of the mean that is linear."""
        return self._model.plain.link

    @property
    def ratios(self) -> Floats:
        """``exp(coef)``: odds ratios for the logit link, and ratios of rates or means for the log."""
        return to_ratios(self.coef)

    @property
    def _shape(self) -> float:
        return self._model.shape

    def mean(self, X: Any, *, offset: Any = None) -> Floats:
        """The mean response of new rows: a probability for the binomial. See `predict` for the arguments."""
        with np.errstate(over="ignore", divide="ignore"):
            return LINK_FUNCTIONS[self.link].mean(self.predict(X, offset=offset))


@dataclass(frozen=True, eq=False, repr=False)
class GLMPath(Path[PenalizedGLMFit], kind="glm_path"):
    """The penalised generalized linear fits along a grid, as `glm_path` returns them."""

    _model: GLMPathModel
    _rows: GLMRows

    @property
    def intercept(self) -> Floats:
        """The intercept at each lambda. It has no penalty, and is not among `coef`."""
        return read_only(self._points.intercept.view())

    @property
    def dispersion(self) -> float | None:
        """The negative binomial's dispersion, which is the same at every lambda. Otherwise None."""
        return self._model.shape if self._model.plain.has_shape else None

    def _fit(self, coef: Floats, **fields: Any) -> PenalizedGLMFit:
        return PenalizedGLMFit(**fields)


def glm_path(
    X: Any,
    y: Any,
    *,
    family: str = "binomial",
    link: str | None = None,
    data: Any = None,
    l1_ratio: float = 1.0,
    lambdas: Any = None,
    n_lambdas: int = 100,
    lambda_min_ratio: float | None = None,
    penalty_factor: Any = None,
    groups: Any = None,
    standardize: bool = True,
    cv: Any = None,
    measure: str = "deviance",
    seed: Any = 0,
    trials: Any = None,
    weights: Any = None,
    offset: Any = None,
    cluster: Any = None,
    dispersion: float | None = None,
    missing: str = "raise",
    tol: float = TOL,
    threads: int | None = None,
    progress: bool = False,
    executor: Any = None,
) -> GLMPath:
    """Fit a generalized linear model with a lasso or elastic-net penalty, along a grid of its strength.

    It minimises half the deviance over the sum of the weights, plus the penalty of `cox_path`.

    Parameters
    ----------
    X, y, family, link, data, trials, weights, offset, missing
        As for `glm`. X may have many more columns than rows.
    l1_ratio, lambdas, n_lambdas, lambda_min_ratio, penalty_factor, groups, standardize
        As for `cox_path`. The intercept has no penalty.
    cv, measure, seed, cluster, tol, threads, progress, executor
        As for `cox_path`. The concordance of a binary response is the area under the ROC curve.
    dispersion : float, optional
        The negative binomial's dispersion, which stays fixed along the path. The default is that of the model
        without X.

    Returns
    -------
    GLMPath

    Warns
    -----
    ConvergenceWarning
        If some point is not a verified minimum. The path keeps them all, and its `message` says why.
    """
    plain = GLMModel.read(family, link, False)
    arguments = Arguments.of(data)
    folds = read_folds(cv, seed, arguments)
    per_row = {"trials": trials, "weights": weights, "offset": offset, "cluster": cluster}
    rows = read_glm_rows(
        plain.distribution, X, y, data=arguments, missing=missing, threads=threads, **per_row
    )
    plain.check(rows)
    penalty = l1_ratio, lambdas, n_lambdas, lambda_min_ratio, penalty_factor, groups, standardize, tol
    model = GLMPathModel(plain, _read_shape(plain, rows, dispersion))
    return GLMPath._of(
        model, rows, read_settings(rows, *penalty), folds, measure, threads, progress, executor
    )


def _read_shape(model: GLMModel, rows: GLMRows, dispersion: float | None) -> float:
    if dispersion is not None:
        if not model.has_shape:
            raise ValueError(f"dispersion is for the negative binomial family, not for {model.name!r}")
        if not (isinstance(dispersion, Real) and 0 <= float(dispersion) < np.inf):
            raise ValueError(f"dispersion must be finite and not negative, not {dispersion!r}")
        return float(dispersion)
    if not model.has_shape:
        return 0.0
    null = replace(rows, x=np.empty((len(rows), 0)), design=array_design(0))
    return float(np.nan_to_num(model.fit(null, DEFAULTS, False, None)[1].x[-1]))
