"""Other ways to fit a Cox model. Each gets the data in the layout that it prefers before the clock starts."""

from functools import partial
from pathlib import Path

import coxdev
import edi_kernels
import lifelines
import numpy as np
import pandas as pd
import scipy.optimize
import sksurv.linear_model
import sksurv.util
import survival.regression
from harness import Contender, RContender


def _rust(data):
    options = {key: data[key] for key in ("entry", "strata", "weights") if key in data}
    rows = data["time"], data["event"].astype(np.int32), np.ascontiguousarray(data["X"])
    return partial(survival.regression.coxph_fit_raw, *rows, resid=False, **options)


def _coxdev(data):
    X = np.asfortranarray(data["X"])
    time, event, weights = data["time"], data["event"].astype(np.int32), data.get("weights")

    def newton():
        model = coxdev.CoxDeviance(time, event, data.get("strata"), data.get("entry"), weights)
        coef = np.zeros(X.shape[1])
        for _ in range(20):
            eta = X @ coef
            state = model(eta, weights)
            score = X.T @ state.gradient / -2
            cov = np.linalg.inv(X.T @ (model.information(eta, weights) @ X))
            step = cov @ score
            coef = coef + step
            # Stopping on the predicted gain saves the evaluation that would only confirm it.
            if step @ score < 1e-12 * state.deviance:
                break
        return {"coef": coef, "cov": cov}

    return newton


def _edi(data):
    rows = np.asfortranarray(data["X"]), data["time"], data["event"].astype(float)
    if "strata" in data:
        return partial(edi_kernels.fast_stratified_coxph_regression, *rows, data["strata"])
    return partial(edi_kernels.fast_coxph_regression, *rows)


def _scipy(data):
    def fit():
        order = np.argsort(-data["time"])
        X, event = data["X"][order], data["event"][order]
        event_sum, events = event @ X, event.sum()

        def risks(coef):
            risk = np.exp(X @ coef)
            at_risk = np.cumsum(risk)
            return risk, at_risk, risk * np.cumsum((event / at_risk)[::-1])[::-1]

        def loss(coef):
            _, at_risk, expected = risks(coef)
            return (np.log(at_risk[event]).sum() - event_sum @ coef) / events, (
                expected @ X - event_sum
            ) / events

        start, tight = np.zeros(X.shape[1]), {"ftol": 1e-15, "gtol": 1e-8}
        coef = scipy.optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=tight).x
        risk, at_risk, expected = risks(coef)
        means = np.cumsum(X * risk[:, None], axis=0)[event] / at_risk[event, None]
        scaled = X * np.sqrt(expected)[:, None]
        return {"coef": coef, "cov": np.linalg.inv(scaled.T @ scaled - means.T @ means)}

    return fit


def _lifelines(data):
    frame = pd.DataFrame(data["X"]).add_prefix("x").assign(time=data["time"], event=data["event"])
    return lambda: lifelines.CoxPHFitter().fit(frame, "time", "event")


def _sksurv(data):
    outcome = sksurv.util.Surv.from_arrays(data["event"], data["time"])
    return lambda: sksurv.linear_model.CoxPHSurvivalAnalysis(ties="efron").fit(data["X"], outcome)


R = RContender("R", Path(__file__).with_suffix(".R"))
RUST = Contender("survival (Rust)", _rust, lambda fit: {"coef": fit.coefficients, "cov": fit.var})
COXDEV = Contender("coxdev", _coxdev, tolerance=1e-5)
EDI = Contender("edi-kernels", _edi, lambda fit: {"coef": fit["coefficients"], "cov": fit["vcov"]})
SCIPY = Contender("scipy", _scipy)
LIFELINES = Contender(
    "lifelines", _lifelines, lambda fit: {"coef": fit.params_, "cov": fit.variance_matrix_}, tolerance=1e-3
)
SKSURV = Contender("scikit-survival", _sksurv, lambda fit: {"coef": fit.coef_})
