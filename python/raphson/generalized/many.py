"""One generalized linear model for many groups or outcomes."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from raphson._data.arguments import Arguments
from raphson._data.messages import Positions, describe_cells
from raphson._data.numeric import Floats
from raphson._data.reader import check_not_outcome
from raphson._data.sample import Response
from raphson._data.wide import Wide, is_names, is_wide
from raphson._regression.options import MAX_ITER, TOL
from raphson._regression.refits.groups import By
from raphson._regression.refits.many import Batch, ManyFits
from raphson._regression.refits.outcomes import Block, Outcomes
from raphson._regression.refits.specification import ALWAYS, NEVER, Specification
from raphson._state import Check, among, array
from raphson.generalized.families import LINK_FUNCTIONS, LINKS
from raphson.generalized.model import GLMModel
from raphson.generalized.rows import check_counts, check_range, read_glm_rows, read_response


class GLMFits(ManyFits, kind="glm_many"):
    """`ManyFits` of a generalized linear model, whose `names` start with the intercept.

    Attributes
    ----------
    family, link : str
        The distribution of the response, and the function of its mean that is linear.
    dispersion : ndarray
        Each fit's dispersion, as in `GLMFit`.
    """

    def __init__(self, batch: Batch, model: GLMModel, ridge: Floats | None) -> None:
        self.family, self.link = model.name, model.link
        results, k = batch.results, len(batch.names)
        params = results["params"]
        self.dispersion: Floats = params[:, k] if params.shape[1] > k else np.ones(len(params))
        self._unbiased = model.has_scale and "wald_df" not in results
        if self._unbiased:
            df = results["n"] - np.isfinite(params[:, :k]).sum(axis=1, dtype=float)
            with np.errstate(divide="ignore", invalid="ignore"):
                df += (
                    0 if ridge is None else np.nansum(results["variances"] * ridge, axis=1) / self.dispersion
                )
            results["wald_df"] = np.where(df > 0, df, np.nan)[:, None].repeat(k, axis=1)
        super().__init__(batch)
        self.cov = None if self.cov is None else self.cov[:, :k, :k]

    @classmethod
    def _fields(cls, state: Mapping[str, Any], fits: int) -> dict[str, Check]:
        own = {"family": among(LINKS), "link": among(LINK_FUNCTIONS), "dispersion": array(fits)}
        return super()._fields(state, fits) | own | {"_unbiased": bool}

    def _others(self) -> dict[str, NDArray[Any]]:
        return {} if self.family in ("binomial", "poisson") else {"dispersion": self.dispersion}


def glm_many(
    X: Any,
    y: Any,
    *,
    by: Any = None,
    family: str = "binomial",
    link: str | None = None,
    data: Any = None,
    trials: Any = None,
    weights: Any = None,
    offset: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    ridge: Any = 0.0,
    firth: bool = False,
    missing: str = "raise",
    method: str = "newton",
    init: Any = None,
    max_iter: int = MAX_ITER,
    tol: float = TOL,
    threads: int | None = None,
    progress: bool = False,
    executor: Any = None,
) -> GLMFits:
    """Fit a generalized linear model to each group of rows, or to each of several outcomes.

    Parameters
    ----------
    X, by, missing
        As for `cox_many`.
    y
        As for `glm`. Without `by`, it has a column for each outcome: a 2-D array, a data frame or a list of
        names in `data`.
    family, link, data, trials, weights, offset, cluster, robust, ridge, firth, method, init, max_iter, tol
        As for `glm`.
    threads, progress, executor
        As for `screen`.

    Returns
    -------
    GLMFits
        A fit that fails has its `outcome`, and raises no warning.
    """
    model, arguments, drop = GLMModel.read(family, link, firth), Arguments(data), missing == "drop"
    shared = {"trials": trials, "weights": weights, "offset": offset, "cluster": cluster, "missing": missing}
    read = partial(read_glm_rows, model.distribution, X, data=arguments, threads=threads, **shared)
    if by is not None:
        groups, rows = By(by, {"y": y}, arguments), read(y=y)
    elif is_wide(y):
        columns = Wide("y", y, arguments, read=partial(read_response, model.distribution))
        outcomes = Outcomes({"y": columns}, {})
        rows = read(y=np.full(columns.rows, float(model.has_scale)))  # a valid response stands in
        check_not_outcome(rows.design, (columns.names or ()) if is_names(y) else ())
    else:
        raise ValueError("there is only one fit: give by, or a y with a column for each outcome")

    settings = {"ridge": ridge, "method": method, "init": init, "max_iter": max_iter, "tol": tol}
    specification = Specification.read(model, rows, rows.design.names, robust, **settings)
    if model.has_scale and specification.robust != NEVER:  # so that the fits have one kind of test
        specification = specification._replace(robust=ALWAYS)
    running = {"threads": threads, "progress": progress, "executor": executor}
    if by is not None:
        batch = groups.fit(specification, rows, drop, **running)
    else:
        whole = model.distribution.counts and specification.robust == NEVER
        respond = _Responder(model, whole, rows.trials, rows.weights, rows.kept, drop)
        batch = outcomes.fit(specification, rows, respond, **running)
    return GLMFits(batch, model, specification.options.ridge)


class _Responder(NamedTuple):
    """A `Responder`. `kept` are the caller's rows in the sample."""

    model: GLMModel
    whole_numbers: bool
    trials: Floats | None
    weights: Floats | None
    kept: Positions | None
    drop: bool

    def __call__(self, labels: NDArray[Any], block: Block) -> Response:
        y = np.ascontiguousarray(block["y"] if self.kept is None else block["y"][:, self.kept], np.float64)
        for label, own in zip(labels.tolist(), y, strict=True):
            try:
                self._check(own)
            except ValueError as error:
                raise ValueError(f"in outcome {label!r}, {error}") from None
        return Response(
            y.ravel(), None, {"trials": None if self.trials is None else np.tile(self.trials, len(y))}
        )

    def _check(self, y: Floats) -> None:
        if not np.isfinite(y).all():
            if (infinite := np.isinf(y)).any():
                raise ValueError(describe_cells({"y": infinite}, "infinite value", self.kept))
            if not self.drop:
                gaps = describe_cells({"y": np.isnan(y)}, "missing value", self.kept)
                raise ValueError(f'{gaps}. Fill them in, or pass missing="drop" to leave those rows out')
            y = np.nan_to_num(y, nan=self.model.has_scale)
        others = self.trials, self.weights, self.kept
        check_range(self.model.distribution, y, *others)
        if self.whole_numbers:
            check_counts(y, *others)
