"""Other ways to fit an AFT model. Each gets the data in its preferred layout before the clock starts."""

from functools import partial
from pathlib import Path

import edi_kernels
import numpy as np
import scipy.optimize
import scipy.special
import survival.regression
import threadpoolctl
from harness import Contender, RContender


def _with_intercept(X):
    return np.column_stack([np.ones(len(X)), X])


def _rust(data):
    regression = survival.regression
    rows = regression.SurvregData(
        np.log(data["time"]), data["event"].astype(np.int32), _with_intercept(data["X"])
    )
    error = {"weibull": "extreme", "lognormal": "gaussian", "loglogistic": "logistic"}[data["dist"]]
    return partial(regression.survreg_fit_raw, rows, regression.SurvregDistribution(error))


def _edi(data):
    time, event = data["time"], data["event"]
    ends = np.where(event, time, np.nan), np.where(event, np.nan, time), np.where(event, np.nan, np.inf)
    return partial(
        edi_kernels.fast_weibull_regression_general, np.asfortranarray(_with_intercept(data["X"])), *ends
    )


# Each gives the log-likelihood of the standardised residuals, its slopes and a function for its curvatures.
def _weibull(z, event):
    e = np.exp(z)
    return event @ z - e.sum(), event - e, lambda: e


def _loglogistic(z, event):
    e = np.exp(z)
    total, times = 1 + e, 1 + event
    share = times * e / total
    return event @ z - times @ np.log(total), event - share, lambda: share / total


def _lognormal(z, event):
    censored = np.flatnonzero(event == 0)
    tail = z[censored]
    log_survival = scipy.special.log_ndtr(-tail)
    hazard = np.exp(-tail * tail / 2 - log_survival) / np.sqrt(2 * np.pi)
    slope = -z
    slope[censored] = -hazard

    def curvature():
        values = np.ones(len(z))
        values[censored] = hazard * (hazard - tail)
        return values

    return log_survival.sum() - (z @ z - tail @ tail) / 2, slope, curvature


def _scipy(data):
    X, event = np.asfortranarray(_with_intercept(data["X"])), data["event"].astype(float)
    terms = {"weibull": _weibull, "loglogistic": _loglogistic, "lognormal": _lognormal}[data["dist"]]

    def fit():
        y, events = np.log(data["time"]), event.sum()

        def loss(params):
            rate = np.exp(-params[-1])
            z = (y - X @ params[:-1]) * rate
            value, slope, _ = terms(z, event)
            return params[-1] - value / events, np.append(slope @ X * rate, slope @ z + events) / events

        start, tight = np.zeros(X.shape[1] + 1), {"ftol": 1e-15, "gtol": 1e-8}
        start[0] = y.mean()
        with np.errstate(all="ignore"):
            params = scipy.optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=tight).x
        rate = np.exp(-params[-1])
        z = (y - X @ params[:-1]) * rate
        curvature = terms(z, event)[2]()
        scaled, cross = X * (rate * np.sqrt(curvature))[:, None], (curvature * z) @ X * rate
        information = np.block([[scaled.T @ scaled, cross[:, None]], [cross, curvature @ (z * z) + events]])
        return {"params": params, "cov": np.linalg.inv(information)}

    return fit


def _scipy_on_one_thread(data):
    return threadpoolctl.ThreadpoolController().wrap(limits=1)(_scipy(data))


_SCRIPT = Path(__file__).with_suffix(".R")
R = RContender("R", _SCRIPT, "survreg_fit")
FLEXSURV = RContender("flexsurv", _SCRIPT, "flexsurv_fit", tolerance=1e-3)
RUST = Contender("survival (Rust)", _rust, lambda fit: {"params": fit.coefficients, "cov": fit.var})
EDI = Contender(
    "edi-kernels", _edi, lambda fit: {"params": fit["params"], "cov": fit["vcov"]}, tolerance=1e-3
)
SCIPY = [
    Contender("scipy", _scipy, tolerance=1e-4),
    Contender("scipy, one BLAS thread", _scipy_on_one_thread, tolerance=1e-4),
]
