"""Measures of the predictions of a binary outcome, against their definitions."""

import pickle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import raphson as rp
from raphson import metrics

RANDOM = np.random.default_rng(0)
RISK, OTHER = RANDOM.uniform(0.05, 0.9, (2, 300)).round(2)
Y = RANDOM.random(300) < RISK


def placements(risk):
    """Each case's share of wins against the controls, and each control's share of losses."""
    wins = (np.sign(risk[Y, None] - risk[~Y]) + 1) / 2
    return wins.mean(axis=1), wins.mean(axis=0)


def delong_error(cases, controls):
    return np.sqrt((cases.var() / len(cases) + controls.var() / len(controls)) * len(Y) / (len(Y) - 1))


def test_the_auc_is_mann_and_whitneys_with_delongs_error():
    found, own = metrics.auc(None, Y, RISK), placements(RISK)
    assert_allclose([found.value, found.se], [own[0].mean(), delong_error(*own)])
    assert_allclose(metrics.concordance(None, Y, RISK).value, found.value)
    gaps = [a - b for a, b in zip(own, placements(OTHER), strict=True)]
    paired = metrics.compare("auc", None, Y, RISK, OTHER)
    assert_allclose([paired.difference, paired.se], [gaps[0].mean(), delong_error(*gaps)])


def test_the_brier_score_is_the_mean_squared_error():
    found, errors = metrics.brier(None, Y, RISK), (Y - RISK) ** 2
    assert_allclose([found.value, found.se], [errors.mean(), errors.std(ddof=1) / np.sqrt(len(Y))])
    assert_allclose(found.ipa, 1 - errors.mean() / Y.var())


def test_the_calibration_slope_is_on_the_logit_scale():
    found, line = metrics.calibration(None, Y, RISK), rp.glm(np.log(RISK / (1 - RISK)), Y, robust=True)
    assert_allclose([found.slope, found.slope_se], [line.coef[1], line.se[1] * np.sqrt(300 / 299)])
    assert_allclose(found.ratio, Y.mean() / RISK.mean())
    assert_allclose(found.observed @ found.n, Y.sum())
    assert found.plot().get_xlabel() == "predicted risk"
    plt.close("all")


@pytest.mark.parametrize("measure", [metrics.auc, metrics.brier, metrics.calibration])
def test_named_columns_with_gaps_give_the_same_result_and_it_pickles(measure):
    rows = pd.DataFrame({"ill": [*np.where(Y, "Yes", "No"), ""], "risk": [*RISK, 0.5]})
    found = pickle.loads(pickle.dumps(measure(None, "ill", "risk", data=rows, missing="drop")))
    assert repr(found) == repr(measure(None, Y, RISK))
    assert "time" not in repr(found)


def test_times_go_with_survival_times_alone():
    with pytest.raises(TypeError, match="leave them out"):
        metrics.auc(None, Y, RISK, 5)
    with pytest.raises(TypeError, match="For a binary outcome, pass time=None"):
        metrics.auc(OTHER, Y, RISK)


def test_an_outcome_without_controls_has_only_a_brier_score():
    assert np.isnan(metrics.auc(None, np.ones(300), RISK).value)
    found = metrics.brier(None, np.ones(300), RISK)
    assert_allclose([found.value, found.ipa], [np.mean((1 - RISK) ** 2), np.nan])
