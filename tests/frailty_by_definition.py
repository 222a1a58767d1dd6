"""The marginal likelihoods of shared gamma frailty models, written out with NumPy and scipy."""

import numpy as np
from scipy import special, stats

ERRORS = {
    "weibull": stats.gumbel_l,
    "exponential": stats.gumbel_l,
    "loglogistic": stats.logistic,
    "lognormal": stats.norm,
}


def _columns(case):
    n = len(case["time"])
    defaults = {
        "entry": np.zeros(n),
        "weights": np.ones(n),
        "offset": np.zeros(n),
        "strata": np.zeros(n, int),
    }
    return [case.get(name, default) for name, default in defaults.items()]


def _clusters(theta, cluster, events, exposures):
    events, exposures, shape = np.bincount(cluster, events), np.bincount(cluster, exposures), 1 / theta
    ratios = special.gammaln(shape + events) - special.gammaln(shape) + events * np.log(theta)
    return np.sum(ratios - (shape + events) * np.log1p(theta * exposures))


def parametric_loglik(params, case, baseline, truncated=False):
    """At (coef, each stratum's mu, each stratum's log sigma, theta)."""
    entry, weights, offset, strata = _columns(case)
    p, count, w = case["X"].shape[1], strata.max() + 1, ERRORS[baseline]
    mu = params[p + strata]
    sigma = 1 if baseline == "exponential" else np.exp(params[p + count + strata])
    eta, events = case["X"] @ params[:p] + offset, weights * case["event"]
    with np.errstate(divide="ignore"):
        z, z_entry = (np.log([case["time"], entry]) - mu) / sigma
    hazards = events @ (eta + w.logpdf(z) - w.logsf(z) - np.log(sigma * case["time"]))
    until, before = (-weights * np.exp(eta) * w.logsf(at) for at in (z, z_entry))
    theta, cluster = params[-1], case["cluster"]
    if truncated:
        return (
            hazards + _clusters(theta, cluster, events, until) - _clusters(theta, cluster, 0 * events, before)
        )
    return hazards + _clusters(theta, cluster, events, until - before)


class FullLikelihood:
    """With Cox's baseline, in (coef, theta, the log of each jump)."""

    def __init__(self, case):
        entry, self.weights, self.offset, strata = _columns(case)
        self.X, self.cluster, time = case["X"], case["cluster"], case["time"]
        self.strata, self.times = np.unique(np.column_stack([strata, time])[case["event"]], axis=0).T
        own = strata[:, None] == self.strata
        self.at_risk = own & (entry[:, None] < self.times) & (self.times <= time[:, None])
        self.events = self.weights * case["event"]
        self.counts = self.events @ (own & (time[:, None] == self.times))

    def risks(self, coef):
        return self.weights * np.exp(self.X @ coef + self.offset)

    def point(self, fit):
        """The fit's estimates, with Breslow's jumps."""
        totals = (
            self.risks(fit.coef) * fit.frailties[np.searchsorted(fit.clusters, self.cluster)]
        ) @ self.at_risk
        return np.concatenate([fit.coef, [fit.theta], np.log(self.counts / totals)])

    def __call__(self, point):
        p = self.X.shape[1]
        coef, theta, logs = point[:p], point[p], point[p + 1 :]
        exposures = self.risks(coef) * (self.at_risk @ np.exp(logs))
        hazards = self.events @ (self.X @ coef + self.offset) + self.counts @ (logs - np.log(self.counts) + 1)
        return hazards + _clusters(theta, self.cluster, self.events, exposures)


def slopes(function, point, steps):
    """Central differences, with a first axis for the parameters."""
    return np.array(
        [(function(point + step) - function(point - step)) / (2 * step.sum()) for step in np.diag(steps)]
    )


def covariance(loglik, point, steps):
    """The inverse of the information, by differences."""
    return np.linalg.inv(-slopes(lambda at: slopes(loglik, at, steps), point, steps))
