"""Write the sample of formulas, estimators and small results: python tests/stored/make_extras.py

Like make.py, but it also runs under release 0.1.0, which wrote the sample of version 1.
"""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd

import raphson as rp
import raphson.sklearn as estimators
from raphson._stored import FORMAT_VERSION

FOLDER = Path(__file__).parent
# Every function that learns from the fit's rows, each on a column of its own; and every kind of contrast.
TRANSFORMS = {
    "center": "",
    "scale": "",
    "standardize": "",
    "poly": ", 2",
    "bs": ", df=3, degree=2",
    "cr": ", df=2, constraints='center'",
    "cs": ", df=2, constraints='center'",
    "cc": ", df=2, constraints='center'",
    "ns": ", df=2",
}
CONTRASTS = (
    "contr.treatment('b')",
    "contr.SAS",
    "contr.sum",
    "contr.helmert",
    "contr.poly",
    "contr.diff",
    "contr.custom([[1], [0], [-2]])",
    "levels=['c', 'a', 'b']",
)
TIMES, CUT = [2.0, 6.0], 2.5


def table(n, seed, low, high):
    random = np.random.RandomState(seed)
    numbers = {f"x_{name}": random.uniform(low, high, n) for name in (*TRANSFORMS, "dose")}
    return pd.DataFrame(numbers | {f"f{j}": random.choice(["a", "b", "c"], n) for j in range(len(CONTRASTS))})


NEW = table(2, 2, 2, 3)


def results():
    random, n = np.random.RandomState(1), 50
    time, cause = np.ceil(random.exponential(6, n)), random.choice(3, n, p=[0.1, 0.75, 0.15])
    rows, event = table(n, 1, 1, 4), cause > 0
    terms = [
        f"{name}(x_{name}{rest})" for name, rest in TRANSFORMS.items() if FORMAT_VERSION > 1 or name != "ns"
    ]
    terms += [f"C(f{j}, {contrast})" for j, contrast in enumerate(CONTRASTS)]
    formula, short = " + ".join([*terms, "I(x_dose > CUT)"]), "center(x_dose) + f0"

    def fit(model, terms=short, **options):
        return model(terms, time, event, data=rows, **options)

    fits = {"cox": fit(rp.cox, formula, ridge=1.0)}
    cox, aft, km = fit(rp.cox), fit(rp.aft), rp.kaplan_meier(time, event, by=rows.f0)
    small = {
        "concordance": cox.concordance(),
        "test": cox.lr_test,
        "anova": cox.anova(),
        "test_ph": cox.test_ph(),
        "contrast": cox.contrast({"center(x_dose)": 1}),
        "summary": cox.summary(),
        "baseline": cox.baseline_hazard(),
        "additive baseline": fit(rp.lin_ying).baseline_hazard(),
        "proportional": aft.proportional_hazards(),
        "log_rank": km.log_rank(),
        "episodes": rp.split_follow_up(time, event, TIMES),
        "least_squares": rp.least_squares(lambda p: p[0] * rows.x_dose.to_numpy() - time, [1.0]),
        "root_scalar": rp.root_scalar(np.cos, bracket=(1, 2)),
        "lbfgs": rp.minimize(lambda p: np.cosh(p - 1).sum(), [0.0, 3.0], method="lbfgs"),
        "error": failure(
            rp.curve_fit, lambda x, a: a * x * np.nan if a > 1 else a * x, time, 2 * time, [0.5]
        ),
    }
    y = np.array(list(zip(event, time, strict=True)), dtype=[("event", bool), ("time", float)])
    learners = {"CoxRegressor": y, "AFTRegressor": y}
    if FORMAT_VERSION > 1:
        causes = {"X": formula, "time": time, "event": cause, "data": rows}
        penalized = {"l1_ratio": 0.0, "lambdas": [0.5]}
        fits |= {
            "glm": rp.glm(formula, time, family="poisson", data=rows, ridge=1.0),
            "varying": fit(rp.cox, formula, ridge=1.0, varying={"center(x_center)": "ns(log(t), df=2)"}),
            "spline": fit(rp.royston_parmar, formula, ridge=1.0, df=2),
            "piecewise": fit(rp.parametric_ph, formula, ridge=1.0, baseline="piecewise", pieces=2),
            "scale": fit(rp.aft, dist="gamma", scale="scale(x_scale)"),
            "defaults": cox.with_defaults(),
            "fine_gray": rp.fine_gray(**causes, cause=1, ridge=1.0),
            "cause_specific": rp.cause_specific(
                **causes | {"event": cause.clip(max=1) * (1 + np.arange(n) % 2), "X": short}
            ),
        }
        followed = time + 60 * (np.arange(n) % 3 == 0), np.arange(n) % 3 > 0
        fits["cure"] = rp.aft(short, *followed, data=rows, cure="poly(x_poly, 2)")
        small |= {
            "predicts cox_path": fit(rp.cox_path, formula, **penalized).at(0.5),
            "predicts glm_path": rp.glm_path(formula, time, family="poisson", data=rows, **penalized).at(0.5),
            "predicts fine_gray_path": rp.fine_gray_path(**causes, cause=1, **penalized).at(0.5),
            "subdistribution test_ph": rp.fine_gray(**causes | {"X": short}, cause=1).test_ph(),
            "root": rp.root(np.cos, 1.0),
            "constrained": rp.minimize(
                lambda p: p @ p, [1.0, 1.0], constraints=rp.LinearConstraint([1, 2], 1)
            ),
            "evolution": rp.differential_evolution(lambda p: p @ p, [(-1, 2)], rng=1),
            "scorer": estimators.Scorer("brier", TIMES),
        }
        learners |= {"CoxRegressorCV": y, "GLMRegressor": time, "GLMRegressorCV": time}
        learners |= {"GLMClassifier": time > 4, "GLMClassifierCV": time > 4}
    for name, outcome in learners.items():
        options = {"cv": 2} if name.endswith("CV") else {}
        small[f"predicts {name}"] = getattr(estimators, name)(formula=short, **options).fit(rows, outcome)
    small["curve"] = small["predicts CoxRegressor"].predict_survival_function(NEW)[0]
    for name, whole in fits.items():
        small |= {f"predicts {name}": whole, f"predicts {name} without data": whole.without_data()}
    return small


def failure(call, *arguments):
    try:
        call(*arguments)
    except rp.FitError as error:
        return error
    raise AssertionError("the fit was to fail")


def predictions(name, fit):
    if hasattr(fit, "incidence"):
        return {"incidence": fit.incidence(NEW, TIMES, **({"cause": 1} if "cause_specific" in name else {}))}
    if hasattr(fit, "survival"):
        return {"survival": fit.survival(NEW, TIMES)}
    return {"predict": getattr(fit, "predict_proba", fit.predict)(NEW)}


def answers(name, result):
    """What a stored result must go on giving, by name: its predictions, or the numbers that it holds."""
    if name.startswith("predicts"):
        return predictions(name, result)
    if name == "curve":
        return {"values": result(TIMES)}
    fields = {key: getattr(result, key) for key in dir(result) if key[0] != "_"}
    if name == "anova":
        fields = {key: test.statistic for key, test in result.items()}
    return {key: value for key, value in fields.items() if isinstance(value, float) or is_numeric(value)}


def is_numeric(value):
    return isinstance(value, np.ndarray) and value.dtype.kind in "fi"


if __name__ == "__main__":
    sample = {
        name: (result, {key: np.asarray(value).tolist() for key, value in answers(name, result).items()})
        for name, result in results().items()
    }
    (FOLDER / f"version-{FORMAT_VERSION}-extras.pickle").write_bytes(pickle.dumps(sample, protocol=4))
