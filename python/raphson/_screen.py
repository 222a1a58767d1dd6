"""The public call for screens."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from raphson._arguments import choose
from raphson._data import Rows
from raphson._data.arguments import Arguments
from raphson._data.genotypes import Calls, Genotypes
from raphson._data.numeric import Floats, require_present
from raphson._data.outcomes import read_outcomes
from raphson._data.sample_ids import match_samples
from raphson._data.wide import Wide
from raphson._regression.model import CoreModel, R
from raphson._regression.options import MAX_ITER, TOL
from raphson._regression.refits.genome_scan import GenomeScan
from raphson._regression.refits.screen_job import MISSING, Plan
from raphson._regression.refits.screen_result import Screening, ScreenResult
from raphson._regression.refits.screening import Request, plan_screen, run_screen
from raphson._regression.refits.specification import Specification
from raphson.generalized.families import LINKS
from raphson.generalized.model import GLMModel
from raphson.generalized.rows import read_glm_rows
from raphson.survival.competing.fine_gray_model import read_fine_gray
from raphson.survival.outcome import read_rows
from raphson.survival.parametric.settings import NAMES, Settings
from raphson.survival.semiparametric.model import CoxModel

MODELS = tuple(dict.fromkeys(("cox", "fine_gray", *NAMES, *LINKS)))


def screen(
    features: Any,
    time: Any,
    event: Any = None,
    *,
    covariates: Any = None,
    model: str = "cox",
    cause: Any = None,
    censored: Any = 0,
    censoring_by: Any = None,
    model_options: Mapping[str, Any] | None = None,
    interaction: Any = None,
    test: str | None = None,
    tails: str = "saddlepoint",
    data: Any = None,
    entry: Any = None,
    upper: Any = None,
    link: str | None = None,
    trials: Any = None,
    strata: Any = None,
    weights: Any = None,
    offset: Any = None,
    cluster: Any = None,
    robust: bool | None = None,
    ties: str = "efron",
    ridge: Any = 0.0,
    firth: bool = False,
    missing: str = "raise",
    method: str = "newton",
    max_iter: int = MAX_ITER,
    tol: float = TOL,
    threads: int | None = None,
    progress: bool = False,
    executor: Any = None,
    checkpoint: Any = None,
) -> Any:
    """Test each column of `features` in a model of its own, beside the same covariates.

    Parameters
    ----------
    features : array, data frame, list of str or Genotypes
        A row for each observation and a column for each feature. Any numeric dtype and memory order will do,
        as will a memmap, a sparse matrix, a Dask array, or names of columns in `data`. It is never copied
        whole. `genotypes` opens a PLINK file.
    time, event
        As for `cox` or `aft`. For a generalized linear model, the response `y` takes the place of `time`.
        A list of names or a 2-D array gives several outcomes, which share one pass over the features.
    covariates : array, data frame, str or list of str, optional
        What every model adjusts for: the `X` of a single fit.
    model : str
        "cox"; "fine_gray"; a `dist` of `aft`, such as "weibull"; "gompertz", "piecewise", "weibull_ph" or
        "royston_parmar"; or a `family` of `glm`, such as "binomial". "gamma" means the survival model if
        `event` or `upper` is given, and otherwise the generalized linear one.
    cause, censored, censoring_by
        As for `fine_gray`. With late entry, a Fine-Gray screen is robust. In one that is not robust, `se`
        comes from the information matrix, whereas a single fit's comes from the sandwich.
    model_options : mapping, optional
        The further arguments of a parametric survival model, such as ``{"df": 3, "background": "rate"}``.
    interaction : array or str, optional
        A treatment: a number, or two categories. Each test is then of the feature times the treatment, in a
        model that has both of them too.
    test : {"lr", "score", "wald"}, optional
        By default each feature is fitted in full, and tested by the likelihood ratio; or, with `cluster`,
        `robust` or fractional weights, by a robust score test. "score" is several times quicker, as its
        `coef` is one Newton step from the fit without the feature. Wald's test finds false effects in rare or
        skewed features.
    tails : {"saddlepoint", "normal"}
        "normal" takes each likelihood-ratio or score p-value from the chi-squared distribution, as R does,
        which makes those of rare features too small.
    missing : {"raise", "drop", "mean"}
        With "drop", a feature's missing value leaves its row out of that feature's fit alone. With "mean" it
        becomes the feature's mean, as a missing genotype does by default. With either, a row that lacks an
        outcome or a covariate is left out.
    ridge : float or array
        One penalty for all columns, or one for each covariate and then the feature's.
    firth : bool
        Firth's penalty, for Cox or binomial models of rare features. With either penalty, "lr" compares
        penalised likelihoods.
    data, entry, upper, strata, weights, offset, cluster, robust, ties, method, max_iter, tol
        As for `cox` or `aft`.
    link, trials
        As for `glm`.
    threads : int, optional
        By default all the CPUs that the process may use, or on an executor one for each block of fits.
    progress : bool
        Whether to show a progress bar.
    executor : concurrent.futures.Executor or distributed.Client, optional
        Where to run the fits. The results depend on neither this nor `threads`.
    checkpoint : str or path, optional
        A folder that keeps each finished block of features. The same call, made again, does only the rest.

    Returns
    -------
    ScreenResult
        A fit that fails has its `outcome`, and raises no warning. For genotypes it is a `GenomeScan`, and for
        several outcomes a dict with one for each name or position of `time`.
    """
    name = MODELS[choose("model", model, MODELS)]
    saddlepoint = choose("tails", tails, ("saddlepoint", "normal")) == 0
    choose("missing", missing, MISSING)
    arguments = Arguments(data)
    is_generalized = name in LINKS and (name not in NAMES or event is upper is None)
    first = {"y" if is_generalized else "time": time}
    outcomes = read_outcomes(
        first | {"event": event, "entry": entry, "upper": upper, "trials": trials}, arguments
    )
    columns: Wide | Calls
    if isinstance(features, Genotypes):
        columns, places = match_samples(features, arguments)
    else:
        columns, places = Wide("features", features, arguments, encode=True), None
    filled = "mean" if missing == "raise" and isinstance(features, Genotypes) else missing
    request = Request(
        name, test, saddlepoint, filled, _read_treatment(interaction, arguments, missing), places, threads
    )
    shared: dict[str, Any] = {"weights": weights, "offset": offset, "cluster": cluster, "threads": threads}
    shared |= {"data": arguments, "missing": "raise" if missing == "raise" else "drop"}
    settings = {"ridge": ridge, "method": method, "init": None, "max_iter": max_iter, "tol": tol}

    parts = cause, censored, censoring_by, model_options, link, ties, firth, robust
    reader = _Reader(request, is_generalized, covariates, strata, *parts, shared, settings)

    def plan(label: Any) -> tuple[Plan, Screening]:
        try:
            return plan_screen(request, *reader.read(_Outcome(*outcomes[label])))
        except ValueError as error:
            words = str(error)
            if isinstance(features, Genotypes):  # "drop" would also fit each variant to rows of its own
                words = words.replace('missing="drop"', 'missing="mean", which fills in only calls,')
            if label is None and words == str(error):
                raise
            raise ValueError(words if label is None else f"in outcome {label!r}, {words}") from None

    plans, hows = zip(*map(plan, outcomes), strict=True)
    found = run_screen(plans, columns, checkpoint, threads, progress, executor)
    results: list[ScreenResult]
    if isinstance(columns, Wide):
        results = [ScreenResult(arrays, how, columns.names) for arrays, how in zip(found, hows, strict=True)]
    else:
        results = [
            GenomeScan(arrays, how, features.variants) for arrays, how in zip(found, hows, strict=True)
        ]
    return results[0] if None in outcomes else dict(zip(outcomes, results, strict=True))


def _read_treatment(interaction: Any, arguments: Arguments, missing: str) -> Floats | None:
    if interaction is None:
        return None
    columns = Wide("interaction", interaction, arguments, encode=True)
    if len(columns) != 1:
        raise ValueError(f"interaction must be one column, but it has {len(columns)}")
    treatment: Floats = columns[:][0].astype(np.float64)
    if missing == "raise":
        require_present({"interaction": treatment})
    if np.isinf(treatment).any():
        raise ValueError("interaction has infinite values")
    return treatment


class _Outcome(NamedTuple):
    response: Any
    event: Any
    entry: Any
    upper: Any
    trials: Any


class _Reader(NamedTuple):
    """Reads the model and the rows of each outcome, from the call's arguments."""

    request: Request
    is_generalized: bool
    covariates: Any
    strata: Any
    cause: Any
    censored: Any
    censoring_by: Any
    model_options: Mapping[str, Any] | None
    link: str | None
    ties: str
    firth: bool
    robust: bool | None
    shared: dict[str, Any]  # for any model's rows
    settings: dict[str, Any]  # of its estimator

    def read(self, outcome: _Outcome) -> tuple[Specification, Rows]:
        name = self.request.model
        if name not in NAMES or self.is_generalized:
            self._refuse("parametric survival models", model_options=self.model_options)
        if name != "fine_gray":
            label = None if isinstance(self.censored, int) and self.censored == 0 else [self.censored]
            self._refuse(
                'model="fine_gray"', cause=self.cause, censored=label, censoring_by=self.censoring_by
            )
        if self.is_generalized:
            return self._generalized(outcome)
        self._refuse("generalized linear models", link=self.link, trials=outcome.trials)
        return {"cox": self._cox, "fine_gray": self._fine_gray}.get(name, self._parametric)(outcome)

    def _generalized(self, outcome: _Outcome) -> tuple[Specification, Rows]:
        self._refuse("survival models", **self._follow_up(outcome), ties=self._ties_unless("efron"))
        model = GLMModel.read(self.request.model, self.link, self.firth)
        rows = read_glm_rows(
            model.distribution, self.covariates, outcome.response, trials=outcome.trials, **self.shared
        )
        model.check_screen(rows, specification := self._specify(model, rows, self.robust))
        return specification, rows

    def _cox(self, outcome: _Outcome) -> tuple[Specification, Rows]:
        if outcome.upper is not None:
            raise ValueError('upper is for parametric models, such as model="weibull", not for "cox"')
        if outcome.event is None:
            raise TypeError("a Cox screen needs event: True or 1 for an event, False or 0 for a censored row")
        model = CoxModel.read(self.ties, self.firth)
        rows = read_rows(self.covariates, outcome.response, **self._follow_up(outcome), **self.shared)
        return self._specify(model, rows, self.robust), rows

    def _fine_gray(self, outcome: _Outcome) -> tuple[Specification, Rows]:
        ties = self._ties_unless("efron", "breslow")
        self._refuse("other models", upper=outcome.upper, firth=self.firth or None, ties=ties)
        causes = outcome.event, self.cause, self.censored, self.censoring_by, self.robust
        model, rows = read_fine_gray(
            self.covariates, outcome.response, *causes, entry=outcome.entry, strata=self.strata, **self.shared
        )
        return self._specify(model, rows, model.screen_robustly(rows, self.robust, self.request.test)), rows

    def _parametric(self, outcome: _Outcome) -> tuple[Specification, Rows]:
        self._refuse('model="cox"', firth=self.firth or None, ties=self._ties_unless("efron"))
        chosen = Settings.named(self.request.model, self.model_options or {})
        model, rows, _ = chosen.read(
            self.covariates, outcome.response, **self._follow_up(outcome), **self.shared
        )
        return self._specify(model, rows, self.robust), rows

    def _specify(self, model: CoreModel[R], rows: R, robust: bool | None) -> Specification:
        return Specification.read(model, rows, self.request.columns(rows), robust, **self.settings)

    def _follow_up(self, outcome: _Outcome) -> dict[str, Any]:
        return {"event": outcome.event, "entry": outcome.entry, "upper": outcome.upper, "strata": self.strata}

    def _ties_unless(self, *harmless: str) -> str | None:
        return None if self.ties in harmless else self.ties

    def _refuse(self, owners: str, **arguments: Any) -> None:
        for argument, value in arguments.items():
            if value is not None:
                raise ValueError(f"{argument} is for {owners}, not for model={self.request.model!r}")
