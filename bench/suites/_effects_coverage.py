"""How often the intervals of averages, effects and pooled fits cover the truth."""

from functools import partial

import numpy as np
from scipy.special import expit, ndtr

import raphson as rp

TIME, THETA, REPLICATES = 1.0, 0.5, 500
_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(60)
_GRID, _GRID_WEIGHTS = np.polynomial.legendre.leggauss(30)


def hazard(arm, z, additive):
    return 0.5 - 0.25 * arm + 0.8 * ndtr(z) if additive else 0.7 * np.exp(0.6 * z - 0.5 * arm)


def truth(additive, frailty):
    """Each arm's survival at TIME, and the area up to it, over a normal z."""
    times = TIME * np.append(1, (_GRID + 1) / 2)
    cumulative = hazard(np.arange(2)[:, None, None], _NODES[:, None], additive) * times
    curves = _WEIGHTS @ ((1 + THETA * cumulative) ** (-1 / THETA) if frailty else np.exp(-cumulative))
    curves /= _WEIGHTS.sum()
    return curves[:, 0], TIME * curves[:, 1:] @ _GRID_WEIGHTS / 2


def simulate(random, n=400, *, ties=False, sampled=False, clusters=0, additive=False, frailty=False):
    """z confounds the arm. Clusters share a part of z, and a frailty or else a normal copula."""
    n *= 1 + sampled
    groups = np.arange(n) % (clusters or n)

    def shared():
        return np.sqrt(0.3) * random.normal(size=n)[groups] + np.sqrt(0.7) * random.normal(size=n)

    z = shared()
    arm = (random.uniform(size=n) < expit(z)).astype(int)
    draws = -np.log(ndtr(shared()))
    if frailty:
        draws = random.exponential(size=n) / random.gamma(1 / THETA, THETA, n)[groups]
    death, lost = draws / hazard(arm, z, additive), random.uniform(0, 4, n)
    if ties:
        death, lost = np.ceil(20 * death) / 20, np.ceil(20 * lost) / 20
    data = {"arm": arm, "z": z, "time": np.minimum(death, lost), "event": death <= lost, "group": groups}
    data["u"] = ndtr(z)
    data["response"] = draws < hazard(arm, z, False) * TIME
    chances = 0.2 + 0.6 * expit(z + data["event"] - 0.5) if sampled else np.ones(n)
    kept = random.uniform(size=n) < chances
    options = {"weights": 1 / chances[kept]} if sampled else {}
    return (
        options | {"data": {k: v[kept] for k, v in data.items()}} | ({"cluster": "group"} if clusters else {})
    )


def survival(model):
    return partial(model, time="time", event="event")


ALL = {"sampled": True, "clusters": 80}
SCENARIOS = {
    "Cox": (survival(rp.cox), {}),
    "Cox, 100 rows": (survival(rp.cox), {"n": 100}),
    "Cox, ties": (survival(rp.cox), {"ties": True}),
    "Cox, sampling weights": (survival(rp.cox), {"sampled": True}),
    "Cox, 15 clusters": (survival(rp.cox), {"clusters": 15}),
    "Cox, weights, 80 clusters and ties": (survival(rp.cox), ALL | {"ties": True}),
    "Weibull": (survival(rp.aft), {}),
    "Weibull, weights and 80 clusters": (survival(rp.aft), ALL),
    "Frailty, 50 clusters, ties": (survival(rp.frailty), {"clusters": 50, "frailty": True, "ties": True}),
    "Lin and Ying, weights, 80 clusters and ties": (
        survival(rp.lin_ying),
        ALL | {"additive": True, "ties": True},
    ),
    "Aalen, weights and 80 clusters": (survival(rp.aalen), ALL | {"additive": True, "n": 300}),
    "Binomial": (partial(rp.glm, y="response", link="cloglog"), {}),
    "Binomial, weights and 80 clusters": (partial(rp.glm, y="response", link="cloglog"), ALL),
}


def covers(interval, value):
    return bool(np.ravel(interval[0])[-1] <= value <= np.ravel(interval[1])[-1])


def percentages(names, hits):
    return {name: f"{100 * share:.1f}" for name, share in zip(names, np.mean(hits, axis=0), strict=False)}


def averages():
    rows, names = [], ["average", "difference", "ratio", "restricted mean difference"]
    for k, (name, (model, options)) in enumerate(SCENARIOS.items()):
        random, hits = np.random.default_rng(k), []
        curves, areas = truth(options.get("additive"), options.get("frailty"))
        for _ in range(REPLICATES):
            fit = model("arm + u" if options.get("additive") else "arm + z", **simulate(random, **options))
            is_glm = isinstance(fit, rp.GLMFit)
            found, (first, second) = (
                (fit.standardize("arm"), 1 - curves) if is_glm else (fit.standardize("arm", TIME), curves)
            )
            hits.append(
                [
                    covers(found.interval(), second),
                    covers(found.difference_interval(), second - first),
                    covers(found.ratio_interval(), second / first),
                ]
            )
            if not is_glm:
                found = fit.standardize("arm", TIME, quantity="restricted_mean")
                hits[-1].append(covers(found.difference_interval(), areas[1] - areas[0]))
        rows.append({"model": name} | dict.fromkeys(names, "") | percentages(names, hits))
    return rows


def effects():
    rows = []
    for k, name in enumerate(name for name in SCENARIOS if name.startswith("Cox")):
        random, hits, (model, options) = np.random.default_rng([1, k]), [], SCENARIOS[name]
        for _ in range(REPLICATES):
            fit = model("arm * ns(z, df=3)", **simulate(random, **options))
            ends = fit.effect({"arm": [0, 1], "z": [1, 0.5]}, {"arm": 0, "z": [0, 0.5]}).confint()
            hits.append([covers(ends[0], 0.6), covers(ends[1], -0.5)])
        rows.append({"model": name} | percentages(["z, along a spline", "arm, in an interaction"], hits))
    return rows


def impute(random, data, gaps, weights):
    """Draws from z's regression on the arm and the outcome, fitted to a resample."""
    hazards = rp.kaplan_meier(data["time"], data["event"]).cumulative_hazard(data["time"])
    x = np.column_stack([np.ones(len(gaps)), data["arm"], data["event"], hazards, hazards * data["arm"]])
    drawn = random.choice(
        np.flatnonzero(~gaps), np.count_nonzero(~gaps), p=weights[~gaps] / weights[~gaps].sum()
    )
    slopes = np.linalg.lstsq(x[drawn], data["z"][drawn], rcond=None)[0]
    noise = random.choice(data["z"][drawn] - x[drawn] @ slopes, len(gaps))
    return data | {"z": np.where(gaps, x @ slopes + noise, data["z"])}


def pooled():
    rows, curves = [], truth(False, False)[0]
    for k, name in enumerate(["Cox", "Cox, weights, 80 clusters and ties"]):
        random, hits, (model, options) = np.random.default_rng([2, k]), [], SCENARIOS[name]
        for _ in range(REPLICATES):
            case = simulate(random, **options)
            data = case.pop("data")
            gaps = random.uniform(size=len(data["z"])) < 0.2 + 0.2 * data["arm"]
            weights = case.get("weights", np.ones(len(gaps)))
            fit = rp.pool(
                model("arm + z", data=impute(random, data, gaps, weights), **case) for _ in range(5)
            )
            ends, difference = fit.confint(), fit.standardize("arm", TIME).difference_interval()
            hits.append(
                [covers(ends[0], -0.5), covers(ends[1], 0.6), covers(difference, curves[1] - curves[0])]
            )
        rows.append({"model": name} | percentages(["arm", "z, 30% imputed", "standardized difference"], hits))
    return rows


def pooled_tests():
    """A category without any effect lacks 30% of its values, which are drawn from a resample of the rest."""
    rows = []
    for k, name in enumerate(["Binomial", "Binomial, weights and 80 clusters"]):
        random, rejections, (model, options) = np.random.default_rng([3, k]), [], SCENARIOS[name]
        for _ in range(REPLICATES):
            case, fits = simulate(random, **options), []
            data = case.pop("data")
            kind, gaps = random.integers(3, size=(n := len(data["z"]))), random.uniform(size=n) < 0.3
            for _ in range(5):
                for own in data["response"], ~data["response"]:
                    donors = kind[own & ~gaps]
                    kind[own & gaps] = random.choice(random.choice(donors, len(donors)), np.sum(own & gaps))
                fits.append(model("arm + z + C(kind)", data=data | {"kind": kind}, **case))
            rejections.append([rp.pool(fits).anova()["C(kind)"].p < 0.05])
        rows.append({"model": name} | percentages(["rejected at 5%"], rejections))
    return rows
