"""Write the sample of the current pickle format: python tests/stored/make.py

Run it once for each new format version. The samples of released versions must never change.
"""

import pickle
import tempfile
from pathlib import Path

import numpy as np

import raphson as rp
from raphson._stored import FORMAT_VERSION

FOLDER = Path(__file__).parent
NEW = {"dose": [1.5, 3.0], "arm": ["b", "a"], "site": [1, 0], "shift": [0.0, 0.2]}
TIMES = [2.0, 6.0]


def decay(x, height, rate):
    return height * np.exp(-rate * x)


def weibull(t, rate, shape):
    return np.log(rate * shape) + (shape - 1) * np.log(t) - rate * t**shape


def scan(calls, **model):
    import pgenlib  # not on Windows, where the samples must open too

    with tempfile.TemporaryDirectory() as folder:
        stem, (variants, samples) = Path(folder) / "calls", calls.shape
        with pgenlib.PgenWriter(bytes(stem.with_suffix(".pgen")), samples, variants) as writer:
            writer.append_biallelic_batch(calls.astype(np.int8))
        stem.with_suffix(".pvar").write_text("".join(f"1 rs{j} 0 {j + 1} G A\n" for j in range(variants)))
        stem.with_suffix(".psam").write_text("".join(f"0 s{i} 0 0 0 -9\n" for i in range(samples)))
        return rp.screen(rp.genotypes(stem), **model)


def results():
    random, n = np.random.RandomState(1), 40
    data = {
        "dose": random.uniform(1, 4, n),
        "arm": random.choice(["a", "b", "c"], n),
        "site": random.randint(2, size=n),
        "shift": random.normal(0, 0.2, n),
        "weight": random.uniform(0.5, 2, n),
        "entry": random.uniform(0, 0.9, n),
        "time": np.ceil(random.exponential(6, n)),
        "event": random.uniform(size=n) < 0.8,
    }
    rows = {"time": "time", "event": "event", "entry": "entry", "weights": "weight", "data": data}
    model = rows | {"X": "arm + bs(np.log(dose), df=3)", "strata": "site", "offset": "shift"}
    fits = {"cox": rp.cox(**model), "aft": rp.aft(**model)}
    additive = rows | {"X": "arm + dose"}
    fits |= {"aalen": rp.aalen(**additive), "lin_ying": rp.lin_ying(**additive, strata="site")}
    data["family"] = np.argsort(np.argsort(data["time"] + random.normal(0, 3, n))) // 4
    shared = additive | {"cluster": "family", "strata": "site", "offset": "shift"}
    fits |= {f"frailty {name}": rp.frailty(**shared, baseline=name) for name in ("cox", "weibull")}
    counts = {"X": "arm + dose", "y": "time", "family": "negative_binomial", "offset": "shift", "data": data}
    fits |= {"glm": rp.glm(**counts), "glm binomial": rp.glm("dose", "event", cluster="family", data=data)}
    fits["cox varying"] = rp.cox(**additive, robust=False, strata="site", varying={"dose": np.log})
    fits["spline"] = rp.royston_parmar(**additive, robust=False, df=2, varying={"dose": 1}, background=0.01)
    fits["aft scale"] = rp.aft(**additive, robust=False, dist="lognormal", scale="arm")
    slim = {f"{name} without data": fit.without_data() for name, fit in fits.items()}
    response = decay(data["dose"], 3, 0.5) + data["shift"] / 4
    others = {
        "kaplan_meier": rp.kaplan_meier(**rows, by="arm"),
        "hazard ratio": fits["cox varying"].hazard_ratio("dose", TIMES),
        "table turnbull": rp.turnbull(data["time"] - 1, data["time"] + data["site"]),
        "table weibull": rp.aft(None, data["time"]).weibull(),
        "table families": rp.compare_families(None, data["time"], families=["weibull", "gompertz"]),
        "curve_fit": rp.curve_fit(decay, data["dose"], response, [1, 1]),
        "mle": rp.mle(rp.compile(weibull), data["time"], [1, 1], bounds=(0, np.inf)),
        "compiled_function": rp.compile(np.prod, size=2),
        "compiled_model": rp.compile(decay),
        "curve": rp.models.michaelis_menten,
    }
    groups = additive | {"by": "site"}
    batches = {
        "screen": rp.screen(["dose", "shift"], **rows, covariates="arm"),
        "table scan": scan(np.arange(2 * n).reshape(2, n) % 3, **rows),
        "cox_many": rp.cox_many(**groups),
        "aft_many": rp.aft_many(**groups),
        "parametric_ph_many": rp.parametric_ph_many(**groups),
        "glm_many": rp.glm_many("dose", "time", family="gamma", by="site", data=data),
        "bootstrap": fits["cox"].bootstrap(8, seed=1),
        "curve_fit_many": rp.curve_fit_many(
            rp.compile(decay), data["dose"], [response, 2 * response], [1, 1]
        ),
    }
    # These pickle by their classes' names, which the sample thus pins.
    optima = {
        "minimize": rp.minimize(lambda p: np.cosh(p - 1).sum(), [0.0, 3.0], options={"history": True}),
        "multistart": rp.multistart(lambda p: p**2 - 1, [(-2, 2)]),
    }
    scored = data["time"], data["event"], data["dose"] / data["dose"].max()
    measures = {
        "metrics auc": rp.metrics.auc(*scored, TIMES[:2]),
        "metrics brier": rp.metrics.brier(*scored, TIMES[:2]),
        "metrics compare": rp.metrics.compare("concordance", *scored, data["shift"]),
        "metrics calibration": rp.metrics.calibration(*scored, TIMES[1], groups=2),
        "metrics optimism": rp.metrics.optimism(rp.cox(data["dose"], *scored[:2]), n=4, seed=1),
    }
    halves = [rp.cox("arm + dose", "time", "event", data=data, weights=data["site"] + k) for k in (1, 2)]
    reports = {
        "report effect": fits["cox"].effect({"dose": [2, 3]}, {"dose": 1.5}),
        "report contrast": fits["cox"].contrast("arm[T.b]"),
        "report table": fits["cox"].table(univariable=True),
        "report standardized": fits["cox"].standardize("arm", TIMES),
        "report pooled": rp.pool(halves),
    }
    others |= measures | reports
    doses = data["dose"], [response, 2 * response + np.sin(data["dose"]) / 10]
    others |= {
        "table global fit": rp.curve_fit_many(decay, *doses, [1, 1], shared=1),
        "table derived": others["curve_fit"].derive(lambda *p: p[0] / p[1]),
        "curve sum": rp.models.linear + rp.models.voigt,
    }
    causes = rows | {"event": data["event"] * (1 + np.arange(n) % 2)}
    curve = rp.cumulative_incidence(**causes, by="arm")
    path = rp.fine_gray_path("arm + dose", **causes, cause=1, n_lambdas=4)
    direct = rp.fine_gray("arm + dose", **causes, cause=1, censoring_by="site")
    others |= {
        "incidence fine_gray": direct,
        "incidence fine_gray without data": direct.without_data(),
        "incidence penalized": path.at(path.lambdas[2]),
        "causes": rp.cause_specific("dose", **causes, strata="site"),
        "table cumulative_incidence": curve,
        "table fine_gray_path": path,
        "table differences": curve.incidence_difference(TIMES, cause=1),
        "table pairwise": curve.pairwise_gray_test(1),
    }
    paths = {
        "cox": rp.cox_path(**model, n_lambdas=4, lambda_min_ratio=0.2, cv=2),
        "glm": rp.glm_path(**counts, n_lambdas=4, l1_ratio=0.5, groups="terms"),
    }
    for name, path in paths.items():
        others |= {f"table {name}_path": path, f"penalized {name}": path.at(path.lambdas[-1])}
    return fits | slim | others | batches | optima


def answers(name, result):
    """What a stored result must go on giving."""
    if name.startswith(("metrics", "report")):
        return [result.to_pandas().to_numpy(float)]
    if name.startswith("table"):
        return [result.to_pandas().select_dtypes("number").to_numpy(float)]
    if name.startswith("incidence"):
        return [result.coef, result.incidence(NEW, TIMES)]
    if name.startswith("penalized"):
        return [result.coef, result.survival(NEW, TIMES) if name.endswith("cox") else result.mean(NEW)]
    if name == "causes":
        return [result.coef, *result.incidence_interval(NEW, TIMES, cause=2)]
    if name == "hazard ratio":
        return [result.estimate, result.confint()]
    if name == "kaplan_meier":
        return [result.survival(TIMES), *result.survival_interval(TIMES)]
    if name == "curve sum":
        return [result(TIMES, 1, 2, 3, 4, 5, 6)]
    if name == "curve_fit":
        return [result.params, result.cov, result.residuals, result.with_model(decay).predict(TIMES)]
    if name == "mle":
        return [result.params, result.cov, result.confint(), np.array(result.aic)]
    if name in ("screen", "cox_many", "aft_many", "parametric_ph_many", "glm_many", "bootstrap"):
        return [result.coef, result.se, result.success.astype(float), result.confint()]
    if name == "minimize":
        return [result.x, result.hess_inv, result.history.x]
    if name == "compiled_function":
        return [np.asarray(result(np.array(TIMES)))]
    if name == "multistart":
        return [minimum.x for minimum in result]
    if name == "curve_fit_many":
        return [result.params, result.se, result.success.astype(float)]
    if name in ("compiled_model", "curve"):
        return [call(np.array(TIMES), 3.0, 0.5) for call in (result, result.jacobian, result.hessian)]
    if name.startswith("glm"):
        found = [result.coef, result.cov, *result.mean_interval(NEW), np.array(result.null_deviance)]
        return found if name.endswith("without data") else [*found, result.residuals()]
    found = [result.coef, result.cov, result.survival(NEW, TIMES)]
    if name != "frailty cox":  # which solves for its intervals anew, by iteration
        found += result.survival_interval(NEW, TIMES)
    if name.startswith("frailty"):
        found += [result.params, result.frailties]
    if name.startswith("aalen"):
        found += [result.cumulative, result.cumulative_se]
    if name.endswith("without data"):
        return found
    return [*found, result.residuals("dfbeta" if name in ("cox", "aft", "spline") else "martingale")]


if __name__ == "__main__":
    sample = {
        name: (result, [part.tolist() for part in answers(name, result)])
        for name, result in results().items()
    }
    (FOLDER / f"version-{FORMAT_VERSION}.pickle").write_bytes(pickle.dumps(sample, protocol=4))
