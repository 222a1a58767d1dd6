"""Folds, the fit at one lambda, pictures, pickles and bad input."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import raphson as rp
from path_by_definition import simulate

X, COX, ETA = simulate(120, 12, ties=True)
Y = np.random.default_rng(1).logistic(size=120) < ETA
FRAME = pd.DataFrame(X).add_prefix("g").assign(**COX, y=Y, site=np.resize(list("abc"), 120))
FRAME["stage"] = pd.cut(ETA + X[:, 7], 4, labels=list("wxyz"))
FRAME["shift"] = X[:, 11] / 5


def test_folds_share_the_events():
    event = np.arange(120) < 15
    path = rp.cox_path(X, COX["time"], event, cv=5, n_lambdas=10)
    assert np.bincount(path.folds).tolist() == [24] * 5
    assert np.bincount(path.folds[event]).tolist() == [3] * 5
    assert (rp.cox_path(X, COX["time"], event, cv=5, n_lambdas=2, seed=1).folds != path.folds).any()


@pytest.mark.parametrize("name", ["cluster", "strata"])
def test_subjects_and_matched_sets_stay_whole(name):
    folds = rp.cox_path(X, **COX, cv=4, n_lambdas=5, **{name: np.arange(120) // 3}).folds.reshape(-1, 3)
    assert (folds == folds[:, :1]).all()
    assert np.bincount(folds[:, 0]).tolist() == [10] * 4


def test_pieces_of_follow_up_need_their_subjects():
    pieces = {"time": np.tile([1.0, 2.0], 60) + np.repeat(X[:60, 0] ** 2, 2), "event": np.tile([0, 1], 60)}
    pieces["entry"] = np.where(pieces["event"], np.roll(pieces["time"], 1), 0)
    with pytest.raises(ValueError, match="cluster="):
        rp.cox_path(X, **pieces, cv=3)
    with pytest.raises(ValueError, match="different folds"):
        rp.cox_path(X, **pieces, cv=np.arange(120) % 2, cluster=np.arange(120) // 2)


@pytest.mark.parametrize("measure", ["deviance", "concordance"])
def test_folds_with_few_events(measure):
    event = np.isin(np.arange(120), np.argsort(COX["time"])[[3, 20, 50]])
    path = rp.cox_path(X, COX["time"], event, cv=10, measure=measure, n_lambdas=20, lambda_min_ratio=0.05)
    assert path.success
    assert np.isfinite([path.cv_mean, path.cv_se]).all()
    lone = rp.glm_path(X, np.arange(120) == 5, cv=4, n_lambdas=10, lambda_min_ratio=0.1)
    assert np.isfinite(lone.cv_mean).all()


@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
@pytest.mark.parametrize("standardize", [True, False])
def test_columns_that_are_duplicates_only_in_a_fold(l1_ratio, standardize):
    folds, options = np.arange(120) % 3, {"l1_ratio": l1_ratio, "standardize": standardize, "tol": 1e-7}
    options["lambdas"] = [5, 0.1, 0.01]
    twins = np.where(folds[:, None] == 0, X[:, 2:4], X[:, :2] * [1, -1])
    rows, deviances, concordances = np.column_stack([X, twins]), np.zeros((120, 3)), []
    for held in folds == np.arange(3)[:, None]:
        eta = rp.glm_path(rows[~held], Y[~held], **options).predict(rows[held])
        deviances[held] = 2 * np.logaddexp(0, np.where(Y[held, None], -eta, eta))
        risks = rp.cox_path(rows[~held], COX["time"][~held], COX["event"][~held], **options).predict(
            rows[held]
        )
        concordances.append(
            [rp.metrics.concordance(COX["time"][held], COX["event"][held], risk).value for risk in risks.T]
        )
    np.testing.assert_allclose(
        rp.glm_path(rows, Y, cv=folds, **options).cv_mean, deviances.mean(axis=0), 1e-5
    )
    ranked = rp.cox_path(rows, **COX, cv=folds, measure="concordance", **options)
    np.testing.assert_allclose(ranked.cv_mean, np.mean(concordances, axis=0))


def test_concordance_is_that_of_separate_fits():
    folds, lambdas = np.arange(120) % 3, [0.1, 0.03]
    cox, glm = [], []
    for held in folds == np.arange(3)[:, None]:
        path = rp.cox_path(X[~held], COX["time"][~held], COX["event"][~held], lambdas=lambdas)
        cox.append(
            [path.at(k).concordance(X[held], COX["time"][held], COX["event"][held]).value for k in lambdas]
        )
        risks = rp.glm_path(X[~held], Y[~held], lambdas=lambdas).predict(X[held])
        glm.append((risks[Y[held], None] > risks[~Y[held]]).mean(axis=(0, 1)))
    for fit, outcome, scores in (rp.cox_path, COX, cox), (rp.glm_path, {"y": Y}, glm):
        path = fit(X, **outcome, lambdas=lambdas, cv=folds, measure="concordance")
        np.testing.assert_allclose(path.cv_mean, np.mean(scores, axis=0))
        assert path.lambda_min == lambdas[np.mean(scores, axis=0).argmax()]


def test_labels_follow_dropped_rows_and_stay_out_of_the_dot():
    frame = FRAME[["g0", "g1", "g2", "time", "event", "site"]].copy()
    frame.loc[4, "g1"] = np.nan
    path = rp.cox_path(".", "time", "event", data=frame, cv="site", missing="drop")
    assert path.names == ("g0", "g1", "g2")
    assert path.folds[:6].tolist() == [0, 1, 2, 0, -1, 2]
    np.testing.assert_array_equal(
        path.cv_mean, rp.cox_path(".", "time", "event", data=frame.dropna(), cv="site").cv_mean
    )


def test_an_executor_gives_the_same(capsys):
    wanted = rp.cox_path(X, **COX, cv=5, n_lambdas=10)
    with ThreadPoolExecutor(2) as pool:
        path = rp.cox_path(X, **COX, cv=5, n_lambdas=10, executor=pool, progress=True)
    np.testing.assert_array_equal(path.cv_mean, wanted.cv_mean)
    assert "5/5" in capsys.readouterr().err


def test_a_job_pickles_for_other_processes():
    class Pickling(ThreadPoolExecutor):
        def submit(self, *call):
            return super().submit(*pickle.loads(pickle.dumps(call)))

    with Pickling(1) as pool:
        path = rp.glm_path(X, Y, cv=3, n_lambdas=5, executor=pool)
    np.testing.assert_array_equal(path.cv_mean, rp.glm_path(X, Y, cv=3, n_lambdas=5).cv_mean)


def test_terms_enter_whole_and_factors_go_by_name():
    formula = "g0 + bs(g1, df=4) + stage + site + g2"
    factors = {"g2": 0, "site": np.inf}
    path = rp.cox_path(formula, "time", "event", data=FRAME, groups="terms", penalty_factor=factors)
    counts = {
        term: set((path.coef[:, [term in name for name in path.names]] != 0).sum(axis=1))
        for term in formula.split(" + ")
    }
    assert list(counts.values()) == [{0, 1}, {0, 4}, {0, 3}, {0}, {1}]
    np.testing.assert_allclose(path.coef[0, -1], rp.cox("g2", "time", "event", data=FRAME).coef)


def test_the_unpenalised_point_predicts_as_the_ordinary_fit():
    given = {"data": FRAME, "strata": "site", "offset": "shift", "weights": np.arange(120) % 3 + 1}
    wanted = rp.cox("g0 + g1 + stage", "time", "event", **given)
    fit = pickle.loads(pickle.dumps(rp.cox_path("g0 + g1 + stage", "time", "event", **given).at(0)))
    new = FRAME[:7]
    np.testing.assert_allclose(fit.coef, wanted.coef, rtol=1e-7)
    for method, arguments in {
        "predict": (),
        "survival": ([1, 3, 1e4],),
        "cumulative_hazard": ([2],),
        "median": (),
        "quantile": ([0.2],),
        "restricted_mean": (5,),
    }.items():
        np.testing.assert_allclose(
            getattr(fit, method)(new, *arguments), getattr(wanted, method)(new, *arguments), 1e-6
        )
    np.testing.assert_allclose(
        fit.concordance(FRAME, "time", "event"), wanted.concordance(FRAME, "time", "event")
    )
    for found, right in zip(fit.baseline_hazard()[:3], wanted.baseline_hazard()[:3], strict=True):
        np.testing.assert_allclose(found, right, 1e-6)
    assert fit.baseline_hazard().strata.tolist() == wanted.baseline_hazard().strata.tolist()


def test_a_lambda_off_the_grid_is_solved():
    x = X.copy()
    path = rp.cox_path(x, **COX, n_lambdas=3)
    x[:] = 0
    np.testing.assert_allclose(
        path.at(0.07).coef, rp.cox_path(X, **COX, lambdas=[0.1, 0.07]).coef[1], atol=1e-4
    )
    assert path.at(10).selected == ()
    assert path.at(10).survival(X[:2], [1]).std() == 0


def test_a_signature_needs_only_its_columns_and_has_no_p_values():
    fit = rp.cox_path(FRAME.filter(regex=r"g\d"), **COX, cv=4).at("1se")
    assert 0 < len(fit.selected) < 12
    np.testing.assert_allclose(fit.predict(FRAME[list(fit.selected)]), X @ fit.coef)
    assert list(fit.to_pandas().index) == list(fit.selected)
    with pytest.raises(AttributeError, match="other rows"):
        fit.p  # noqa: B018


@pytest.mark.parametrize("outcome", [("time", "event"), ("y",)])
def test_pickles_prints_and_plots(outcome):
    path = (rp.cox_path if len(outcome) == 2 else rp.glm_path)("g0 + g1 + stage", *outcome, data=FRAME, cv=3)
    copy = pickle.loads(pickle.dumps(path))
    assert repr(copy) == repr(path)
    assert "1se" in repr(path)
    assert len(path.to_pandas()) == len(path.lambdas)
    assert repr(copy.at(0.0123)) == repr(pickle.loads(pickle.dumps(path.at(0.0123))))
    np.testing.assert_allclose(copy.predict(FRAME)[:, -1], path.at(path.lambdas[-1]).predict(FRAME))
    assert len(path.plot(labels=2).get_legend().texts) == 2
    np.testing.assert_array_equal(path.plot_cv().containers[0][0].get_ydata(), path.cv_mean)
    plt.close("all")
    load, (kind, version, state) = path.__reduce__()
    with pytest.raises(ValueError, match="damaged"):
        load(kind, version, state | {"x": state["x"] | {"places": state["x"]["places"] + 1}})


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"l1_ratio": 2}, "l1_ratio"),
        ({"lambdas": [0.1, -1]}, "lambdas"),
        ({"lambdas": []}, "lambdas"),
        ({"lambdas": "auto"}, "lambdas"),
        ({"n_lambdas": 0}, "n_lambdas"),
        ({"lambda_min_ratio": 1}, "lambda_min_ratio"),
        ({"penalty_factor": [1, 2]}, "each of the 12 columns"),
        ({"penalty_factor": {"age": 0}}, "'age'"),
        ({"penalty_factor": {"x1": np.nan}}, "'x1'"),
        ({"penalty_factor": np.zeros(12)}, "no column to penalise"),
        ({"penalty_factor": {"x1": 2}, "groups": np.arange(12) // 2}, "within a group"),
        ({"groups": "all"}, "groups"),
        ({"cv": 1}, "at least 2"),
        ({"cv": 2.5}, "integer"),
        ({"cv": 121}, "only 120 rows"),
        ({"cv": np.zeros(120)}, "two folds"),
        ({"cv": np.arange(7)}, "lengths differ"),
        ({"cv": 120, "measure": "concordance", "n_lambdas": 1}, "pair"),
        ({"measure": "auc"}, "measure"),
        ({"ties": "exact"}, "ties"),
        ({"tol": 0.1}, "tol"),
        ({"weights": np.zeros(120)}, "weight zero"),
    ],
)
def test_bad_arguments(arguments, words):
    with pytest.raises((TypeError, ValueError), match=words):
        rp.cox_path(X, **COX, **arguments)


def test_a_choice_needs_cross_validation():
    path = rp.cox_path(X, **COX, n_lambdas=3)
    assert path.lambda_min is path.cv_mean is None
    with pytest.raises(ValueError, match="cv=10"):
        path.at("min")


def test_coefficients_can_be_had_by_name():
    x = np.random.default_rng(0).normal(size=(80, 2))
    fit = rp.glm_path({"a": x[:, 0], "b": x[:, 1]}, x @ [1, 2], family="gaussian", lambdas=[0.1]).at(0.1)
    assert [fit["a"], fit["b"]] == fit.coef[1:].tolist()
    with pytest.raises(KeyError, match="'a' and 'b'"):
        fit["c"]


@pytest.mark.parametrize("model", ["cox", "glm"])
def test_a_free_column_that_separates_in_one_fold_keeps_its_estimate(model):
    happened = COX["event"].astype(bool) if model == "cox" else Y
    rare, folds = np.zeros(120), np.arange(120) % 4
    rare[np.flatnonzero(happened & (folds == 0))[0]] = rare[np.flatnonzero(~happened)[:9]] = 1
    outcome = COX if model == "cox" else {"y": Y}
    plain, fit = getattr(rp, model), getattr(rp, f"{model}_path")
    options = outcome | {"cv": folds, "lambdas": [0.2, 0.05, 0.02]}
    path = fit(np.column_stack([rare, X]), penalty_factor=[0] + [1] * 12, **options)
    # The factors are scaled to add up to the number of columns.
    options["lambdas"] = np.multiply(options["lambdas"], 13 / 12)
    known = fit(X, offset=rare * plain(rare, **outcome).coef[-1], **options)
    assert path.success
    np.testing.assert_allclose(path._validation.scores[0], known._validation.scores[0], rtol=1e-4)
    np.testing.assert_allclose(path.cv_mean, known.cv_mean, rtol=0.05)
    options["lambdas"] *= 12 / 14
    twice = fit(np.column_stack([rare, 1 - rare, X]), penalty_factor=[0, 0] + [1] * 12, **options)
    np.testing.assert_allclose(twice.cv_mean, path.cv_mean, rtol=1e-4)
