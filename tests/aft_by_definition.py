"""The likelihood of an accelerated failure time model from its definition, one row at a time, in mpmath."""

import mpmath as mp
import numpy as np

from reference.families import derivatives, log_function


def row_loglik(dist, lower, upper, entry, eta, log_scale=0, shape=None):
    def at(function, time):
        return log_function(dist, function, (mp.log(time) - eta) / mp.exp(log_scale), shape)

    if lower == upper:
        term = at("density", lower) - log_scale - mp.log(lower)
    elif upper == np.inf:
        term = at("survival", lower)
    elif lower == 0:
        term = at("cdf", upper)
    else:
        tail = "survival" if mp.log(lower) > eta else "cdf"
        smaller, larger = sorted([at(tail, lower), at(tail, upper)])
        term = larger + mp.log1p(-mp.exp(max(smaller - larger, -1e4)))
    return term - at("survival", entry) if entry > 0 else term


def by_definition(case, dist, params):
    """The log-likelihood, each row's score, and the information."""
    n, k = len(case["time"]), 1 + case["X"].shape[1]
    defaults = {"entry": 0.0, "weights": 1.0, "offset": 0.0, "strata": 0}
    entry, weights, offset, strata = (case.get(key, np.full(n, value)) for key, value in defaults.items())
    loglik, scores, information = 0, [], 0
    for i in range(n):
        others = [] if dist == "exponential" else [k + strata[i], *[-1] * (dist == "gengamma")]
        chain = np.vstack([np.r_[1, case["X"][i], np.zeros(len(params) - k)], np.eye(len(params))[others]])
        ends = float(case["time"][i]), float(case["upper"][i]), float(entry[i])
        at = chain @ params + np.eye(len(chain))[0] * offset[i]
        value, gradient, hessian = derivatives(lambda *x, ends=ends: row_loglik(dist, *ends, *x), at)
        loglik += weights[i] * value
        scores.append(weights[i] * gradient @ chain)
        information -= weights[i] * chain.T @ hessian @ chain
    return loglik, np.array(scores), information
