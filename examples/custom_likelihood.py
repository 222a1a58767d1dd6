"""A cure model: some subjects never fail, and the others have Weibull times. Follow-up is censored."""

import numpy as np

import raphson as rp


def expit(z):
    return 1 / (1 + np.exp(-z))


@rp.compile
def cure(data, logit_cured, treatment, scale, shape):
    time, event, treated = data
    cured = expit(logit_cured + treatment * treated)
    cumulative_hazard = (time / scale) ** shape
    log_density = np.log(shape / time * cumulative_hazard) - cumulative_hazard
    return np.where(
        event, np.log1p(-cured) + log_density, np.log(cured + (1 - cured) * np.exp(-cumulative_hazard))
    )


random = np.random.default_rng(0)
treated = random.random(2000) < 0.5
failure = np.where(random.random(2000) < expit(-1 + 0.8 * treated), np.inf, 2 * random.weibull(1.5, 2000))
follow_up = random.uniform(1, 10, 2000)

fit = rp.mle(cure, (np.minimum(failure, follow_up), failure < follow_up, treated), p0=[0, 0, 1, 1])
print(fit.summary())
print("Odds ratio of cure, with its profile interval:", np.exp(fit["treatment"]).round(2), end=" ")
print(np.exp(fit.confint(method="profile")[1]).round(2))
