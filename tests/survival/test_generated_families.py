"""Small random problems with random options: every fit has an outcome, and every prediction is coherent."""

import pickle
import warnings

import numpy as np
import pytest

import raphson as rp
from families_by_definition import FAMILIES, simulate, slopes, terms

TIMES = np.array([0, 0.3, 1, 5, 1e4, np.inf])


def check(seed):
    """Returns whether the fit succeeded."""
    random = np.random.default_rng(seed)
    family, chance = list(FAMILIES)[seed % len(FAMILIES)], lambda p: random.random() < p
    function, given = FAMILIES[family]
    data = simulate(seed, random.choice([4, 12, 40, 150]), cured=random.choice([0, 0.3]), visits=chance(0.5))
    given = given | {"data": data, "upper": "upper", "entry": "entry", "weights": "w", "offset": "o"}
    given |= {"cure": "z" if chance(0.3) else True} if chance(0.4) else {}
    given |= {"background": "rate"} if chance(0.3) else {}
    given |= {"strata": "group"} if family != "exponential" and chance(0.2) else {}
    given |= {"scale": "z"} if function == "aft" and family != "exponential" and chance(0.3) else {}
    given |= {"varying": "x"} if function == "royston_parmar" and chance(0.3) else {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", rp.ConvergenceWarning)
        warnings.simplefilter("ignore", rp.CollinearityWarning)
        fit = getattr(rp, function)("x", "time", **given)
    assert repr(pickle.loads(pickle.dumps(fit.without_data()))) == repr(fit)
    if not np.isfinite(fit.loglik):
        return False
    new = {name: values[:3] for name, values in data.items()}
    survival, (lower, upper) = fit.survival(new, TIMES), fit.survival_interval(new, TIMES[:4])
    means, restricted = fit.mean(new), fit.restricted_mean(new, 5)
    fit.mean_interval(new), fit.hazard_interval(new, TIMES), fit.quantile_interval(new, [0, 0.3, 1])
    if not fit.success or "negative" in fit.message:
        return fit.success
    assert (np.diff(survival) <= 1e-15).all()
    assert ((lower <= survival[:, :4] + 1e-12) & (survival[:, :4] <= upper + 1e-12)).all()
    assert ((5 * survival[:, 3] <= restricted + 1e-9) & (restricted <= 5)).all()
    assert family in ("normal", "logistic") or (means >= restricted * (1 - 1e-7)).all()
    if len(data["x"]) >= 40 and np.isfinite(fit.params).all() and not family.endswith("gamma"):
        se = np.sqrt(np.diag(fit.cov)).clip(max=1)
        with np.errstate(all="ignore"):
            score = slopes(
                lambda p: terms(family, fit, p, data, "background" in given).sum(), fit.params, se, 1e-6
            )
        assert np.abs(score * se).max() < 1e-3
    return True


@pytest.mark.parametrize("first", [0, 28])
def test_random_problems(first):
    assert sum(map(check, range(first, first + 28))) >= 10
