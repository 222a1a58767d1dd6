"""Intervals and tests of competing risks, and of differences between curves."""

import warnings
from functools import partial

import numpy as np
from harness import Table
from scipy.special import ndtr

import raphson as rp

REPLICATES, ROWS, FEATURES = 1000, 300, 10_000
SETTINGS = "plain", "ties", "late entry", "sampling weights", "clusters", "censoring by arm"
SLOPE, SHARE = 0.5, 0.5  # the effect of x, and the share that ever has cause 1 where x is zero
NODES, NODE_WEIGHTS = np.polynomial.hermite_e.hermegauss(30)


def subdistribution(t, x):
    return 1 - (1 - SHARE * -np.expm1(-t)) ** np.exp(SLOPE * x)


def by_fine_gray(u, x, random):
    first, ever = (1 - (1 - u) ** np.exp(-SLOPE * x)) / SHARE, subdistribution(np.inf, x)
    with np.errstate(invalid="ignore"):
        return np.where(u < ever, -np.log1p(-first), random.exponential(size=len(u))), np.where(
            u < ever, 1, 2
        )


def by_hazards(u, x, random):
    first = 0.5 * np.exp(SLOPE * x)
    total = first + 0.5 * np.exp(-SLOPE * x)
    return -np.log(u) / total, np.where(random.random(len(u)) * total < first, 1, 2)


def draw(setting, random, outcome=by_fine_gray, n=ROWS):
    """x, an arm without any effect, and the other arguments of a call."""
    n *= 2 if setting == "sampling weights" else 1
    unit = np.arange(n) // (5 if setting == "clusters" else 1)
    x, arm = random.normal(size=n), random.integers(0, 2, n)[unit]
    u = ndtr((random.normal(size=n)[unit] + random.normal(size=n)) / np.sqrt(2))
    time, event = outcome(u, x, random)
    end = random.uniform(0, np.where(arm, 8, 2) if setting == "censoring by arm" else 4, n)
    if setting == "ties":
        time, end = np.ceil(10 * time) / 10, np.ceil(10 * end) / 10
    data = {"time": np.minimum(time, end), "event": event * (time <= end)}
    kept = np.ones(n, bool)
    if setting == "late entry":
        data["entry"] = random.uniform(-0.5, 1, n).clip(0)
        kept = data["entry"] < data["time"]
    elif setting == "sampling weights":
        data["weights"] = 1 / np.where(data["event"] == 1, 0.8, 0.35)
        kept = random.random(n) * data["weights"] < 1
    elif setting == "clusters":
        data["cluster"] = unit
    return x[kept], arm[kept], {name: values[kept] for name, values in data.items()}


def covers(interval, truth):
    return bool(np.ravel(interval[0])[0] <= truth <= np.ravel(interval[1])[0])


def curves(setting, random):
    _, arm, data = draw(setting, random)
    grid = np.arange(10) / 10 if setting == "ties" else (np.arange(200) + 0.5) / 200
    truth = subdistribution(np.append(grid, 1)[:, None], NODES) @ NODE_WEIGHTS / NODE_WEIGHTS.sum()
    curve, km = (
        rp.cumulative_incidence(**data, by=arm),
        rp.kaplan_meier(**data | {"event": data["event"] > 0}, by=arm),
    )
    return {
        "incidence covers": covers(curve.incidence_interval(1, cause=1), truth[-1]),
        "time lost covers": covers(curve.time_lost_interval(1, cause=1), truth[:-1].mean()),
        "Gray's test rejects": curve.gray_test(1).p < 0.05,
        "incidence difference rejects": curve.incidence_difference(1, cause=1).p.item() < 0.05,
        "survival difference rejects": km.survival_difference(1).p.item() < 0.05,
        "restricted mean difference rejects": km.restricted_mean_difference(1).p.item() < 0.05,
    }


def regressions(setting, random):
    x, arm, data = draw(setting, random)
    groups = arm if setting == "censoring by arm" else None
    fit = rp.fine_gray(np.c_[x, arm], **data, cause=1, censoring_by=groups)
    x, arm, data = draw(setting, random, by_hazards)
    specific, total = rp.cause_specific(np.c_[x, arm], **data), np.cosh(SLOPE)
    risk = 0.5 * np.exp(SLOPE) / total * -np.expm1(-total)
    return {
        "Fine-Gray coefficient covers": covers(fit.confint()[0], SLOPE),
        "its incidence covers": covers(fit.incidence_interval([[1, 0]], 1), subdistribution(1, 1)),
        "its test of arm rejects": fit.p[1] < 0.05,
        "its `test_ph` rejects": fit.test_ph().global_p < 0.05,
        "absolute risk covers": covers(specific.incidence_interval([[1, 0]], 1, cause=1), risk),
    }


def rates(trial):
    rows = []
    for seed, setting in enumerate(SETTINGS):
        random = np.random.default_rng(seed)
        with warnings.catch_warnings(action="ignore"):
            found = [trial(setting, random) for _ in range(REPLICATES)]
        rows.append(
            {"data": setting} | {name: f"{np.mean([own[name] for own in found]):.1%}" for name in found[0]}
        )
    return rows


def screens():
    rows = []
    for seed, setting in enumerate(SETTINGS[:-1]):
        random = np.random.default_rng(seed)
        x, _, data = draw(setting, random, n=1000)
        normal = random.standard_normal((len(x), FEATURES), "f4")
        rare = (normal <= np.partition(normal, 3, axis=0)[3]).astype(np.int8)
        for kind, features in ("normal", normal), ("4 carriers", rare):
            found = rp.screen(features, **data, covariates=x, model="fine_gray", cause=1)
            shares = {f"p < {level}": f"{np.mean(found.p < level):.2%}" for level in (0.05, 0.001)}
            rows.append(
                {"data": setting, "features": kind, **shares, "q < 0.05": int(np.sum(found.q < 0.05))}
            )
    return rows


TEXT = (
    f"{REPLICATES:,} data sets of about {ROWS} rows in two arms that do not differ. Clusters have five rows."
)
TABLES = [
    Table("Cumulative incidence, and differences between curves", partial(rates, curves), TEXT),
    Table("Regressions of competing risks", partial(rates, regressions), TEXT),
    Table("Fine-Gray screens", screens, f"{FEATURES:,} features without any effect, in about 1,000 rows."),
]
