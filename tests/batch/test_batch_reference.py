"""Batches against R's coxph and survreg, run on each sample in turn."""

import pytest

import raphson as rp
import reference
from reference import assert_close


def named(*kinds):
    return [name for name in reference.expected("batch") if name.startswith(kinds)]


def case(name):
    return dict(reference.cases("batch")[name]), reference.expected("batch")[name]


@pytest.mark.parametrize("name", named("screen"))
def test_screen(name):
    arguments, wanted = case(name)
    arguments |= {"covariates": arguments.pop("X"), "model": arguments.pop("dist", "cox"), "missing": "drop"}
    for test in ["wald"] if "cluster" in arguments else ["wald", "lr", "score"]:
        # R's likelihood-ratio and score tests take any weights as counts.
        result = rp.screen(**arguments, test=test, tails="normal", robust=None if test == "wald" else False)
        assert result.success.all()
        assert_close(result.p, wanted["p"][test], rtol=1e-7)
        assert_close(result.q, wanted["q"][test], rtol=1e-7)
        if test != "score":
            assert_close(result.coef, wanted["coef"])
        if test == "wald":
            assert_close(result.se, wanted["se"])


@pytest.mark.parametrize("name", named("groups", "outcomes"))
def test_many(name):
    arguments, wanted = case(name)
    result = (rp.aft_many if "dist" in arguments else rp.cox_many)(**arguments)
    for quantity in "coef", "se", "loglik":
        assert_close(getattr(result, quantity), wanted[quantity])


@pytest.mark.parametrize("name", named("bootstrap"))
def test_bootstrap(name):
    """It also fixes the rows that a seed draws."""
    arguments, wanted = case(name)
    del arguments["draws"]
    boot = (rp.aft if "dist" in arguments else rp.cox)(**arguments).bootstrap(3, seed=1)
    assert_close(boot.coef, wanted["coef"])
    assert_close(boot.loglik, wanted["loglik"])
