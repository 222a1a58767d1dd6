"""Rubin's rules."""

import pickle

import numpy as np
import pytest
from scipy import stats

import raphson as rp
from effects.trial import trial
from reference import assert_close

DATA, M = trial(), 5
IMPUTED = [DATA.assign(age=DATA.age.mask(DATA.index % 3 == 0, trial(seed).age)) for seed in range(1, M + 1)]


def fits(formula="age + C(grade) + arm"):
    return [rp.cox(formula, "time", "event", data=frame) for frame in IMPUTED]


def rubin(estimates, errors):
    within, between = np.mean(np.square(errors), axis=0), (1 + 1 / M) * np.var(estimates, axis=0, ddof=1)
    return np.mean(estimates, axis=0), np.sqrt(within + between), (M - 1) * (1 + within / between) ** 2


def test_the_coefficients():
    parts = fits()
    pooled, (coef, se, df) = rp.pool(iter(parts)), rubin([f.coef for f in parts], [f.se for f in parts])
    assert_close([pooled.coef, pooled.se, np.sqrt(np.diag(pooled.cov)), pooled.df], [coef, se, se, df])
    assert_close(pooled.p, 2 * stats.t.sf(np.abs(coef / se), df))
    assert_close(pooled.confint(0.9), np.transpose(stats.t.interval(0.9, df, coef, se)))
    share = np.sqrt((M - 1) / df)
    assert_close(pooled.fmi, (share / (1 - share) + 2 / (df + 3)) * (1 - share))
    assert_close(rp.pool(parts, df=50).df, 1 / (1 / df + 1 / (51 / 53 * 50 * (1 - share))))
    assert repr(pickle.loads(pickle.dumps(pooled.without_data()))) == repr(pooled)


def test_a_term_s_test():
    parts = fits()
    pooled, within = rp.pool(parts), np.mean([f.cov[1:3, 1:3] for f in parts], axis=0)
    increase = (
        (1 + 1 / M)
        * np.trace(np.linalg.solve(within, np.cov([f.coef[1:3] for f in parts], rowvar=False)))
        / 2
    )
    statistic = pooled.coef[1:3] @ np.linalg.solve(within, pooled.coef[1:3]) / 2 / (1 + increase)
    assert_close(pooled.anova()["C(grade)"].p, stats.f.sf(statistic, 2, 4 + 4 * (1 + 0.75 / increase) ** 2))
    assert_close(pooled.anova()["age"].p, pooled.p[0])


def test_identical_fits_pool_to_themselves():
    fit = fits()[0]
    pooled = rp.pool([fit] * 3)
    assert_close(pooled.table(univariable=True).to_pandas(), fit.table(univariable=True).to_pandas())
    assert_close(pooled.standardize("arm", [0, 3]).to_pandas(), fit.standardize("arm", [0, 3]).to_pandas())


def test_effects_and_averages_pool_whatever_the_knots():
    parts = fits("bs(age, df=4) + arm")
    with pytest.raises(ValueError, match=r"bs\(age, df=4\) is coded differently"):
        rp.pool(parts)
    effects = [fit.effect({"age": [50, 70]}, {"age": 60}) for fit in parts]
    found = rp.pool(effects)
    assert_close(
        [found.estimate, found.se, found.df], rubin([e.estimate for e in effects], [e.se for e in effects])
    )
    averages = [fit.standardize("arm", [2, 4]) for fit in parts]
    found, wanted = (
        rp.pool(averages),
        rubin([a.difference[1] for a in averages], [a.difference_se[1] for a in averages]),
    )
    assert_close([found.difference[1], found.difference_se[1]], wanted[:2])
    assert_close(found.p[1], 2 * stats.t.sf(np.abs(wanted[0] / wanted[1]), wanted[2]))


def test_what_cannot_be_pooled():
    fit = fits()[0]
    with pytest.raises(ValueError, match="two or more"):
        rp.pool(fit)
    with pytest.raises(ValueError, match="only one estimates 'age'"):
        rp.pool([fit, fits("C(grade) + arm")[0]])
    with pytest.raises(TypeError, match="of one kind"):
        rp.pool([fit, rp.aft("age", "time", "event", data=DATA)])
    with pytest.raises(ValueError, match="different models"):
        rp.pool([rp.aft("age", "time", "event", data=DATA, dist=dist) for dist in ("weibull", "lognormal")])
    with pytest.warns(rp.ConvergenceWarning), pytest.raises(ValueError, match="did not succeed"):
        rp.pool([fit, rp.cox("age + C(grade) + arm", "time", "event", data=DATA, max_iter=1)])
