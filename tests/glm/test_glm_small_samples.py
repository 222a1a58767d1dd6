"""Nearly separated samples, where a profile runs far and Firth's penalty makes several maxima."""

import numpy as np
import pytest
from scipy import optimize, special

import raphson as rp

# The logarithms of the two chances, and of the first one's slope.
LINKS = {
    "logit": lambda z: (special.log_expit(z), special.log_expit(-z), -abs(z) - 2 * np.log1p(np.exp(-abs(z)))),
    "probit": lambda z: (special.log_ndtr(z), special.log_ndtr(-z), -(z**2 + np.log(2 * np.pi)) / 2),
    "cloglog": lambda z: (np.log(-np.expm1(-np.exp(z))), -np.exp(z), z - np.exp(z)),
}


def sample(seed):
    random = np.random.default_rng(seed)
    n, p = random.integers(8, 30), random.integers(1, 4)
    X = random.normal(size=(n, p))
    if seed % 5 == 0:
        X[:, 0] = random.random(n) < 0.3
    eta = X @ random.normal(size=p) * random.choice([0.5, 2])
    return X, random.random(n) < special.expit(eta)


@np.errstate(all="ignore")
def loss(coef, X, y, link):
    x = np.column_stack([np.ones(len(X)), X])
    success, failure, slope = LINKS[link]((x @ coef).clip(-30, 30))
    information = x.T * np.exp(2 * slope - success - failure) @ x
    return min(-np.where(y, success, failure).sum() - np.linalg.slogdet(information)[1] / 2, 1e9)


@np.errstate(all="ignore")
def least(function, centre):
    starts = centre * np.array([[1], [2], [4], [8]])
    return min(optimize.minimize(function, start).fun for start in starts)


@pytest.mark.parametrize(("seed", "link"), [(459, "logit"), (3208, "probit"), (677, "cloglog")])
def test_firths_fit_is_the_highest_maximum(seed, link):
    X, y = sample(seed)
    fit = rp.glm(X, y, link=link, firth=True)
    assert loss(fit.coef, X, y, link) < least(lambda coef: loss(coef, X, y, link), fit.coef / 2) + 1e-6


@pytest.mark.parametrize(("seed", "link"), [(135, "logit"), (340, "probit"), (281, "cloglog")])
def test_firths_profile_follows_the_highest_maximum(seed, link):
    X, y = sample(seed)
    fit = rp.glm(X, y, link=link, firth=True)
    for j, limits in enumerate(fit.confint(method="profile")):
        for limit in limits:
            held = least(lambda rest: loss(np.insert(rest, j, limit), X, y, link), np.delete(fit.coef, j))  # noqa: B023
            assert 2 * (held - loss(fit.coef, X, y, link)) > 3.8414


@pytest.mark.parametrize("seed", [14, 74, 278, 410])
def test_an_intercept_that_separation_leaves_free_has_no_limits(seed):
    with pytest.warns(rp.ConvergenceWarning):
        fit = rp.glm(*sample(seed), link="cloglog")
    assert fit.confint(method="profile")[0].tolist() == [-np.inf, np.inf]
