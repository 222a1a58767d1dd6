"""Effects and covariates that change with time, and curves that are given the time survived."""

from functools import partial
from pathlib import Path

import numpy as np
from harness import Contender, RContender, Role, Suite, Table, Workload, best_time, format_seconds

import raphson as rp

TEXT = """
raphson is timed through its public calls, with their input checks and standard errors.
They use one thread. The data are simulated with a first column whose log hazard ratio is 0.3 + 0.2 log t.
About 60% of the rows have events, and no times tie. R's time and memory grow as the square of the rows: it
needs over a gigabyte for 3,000, so it is not run on more.

| peer | call |
|---|---|
| R, `varying` | `coxph(... + tt(X1))`, which builds a row for each subject and event time |
| R, `merge_follow_up` | `tmerge` with `event` and `tdc` |
"""

PEERS = Path(__file__).with_name("_varying_peers.R")
REPLICATES = 1000
SLOPE, TREND = 0.3, 0.2
ROW = np.array([1.0, 0])


def simulate(n, p, seed=0, trend=TREND):
    """The hazard is ``exp(x'slopes) t^(trend x0)``."""
    random = np.random.default_rng([n, p, seed])
    X = random.normal(size=(n, p)).clip(-3, 3)
    shape = 1 + trend * X[:, 0]
    failure = (shape * random.exponential(size=n) / np.exp(X @ np.resize([SLOPE, -SLOPE], p))) ** (1 / shape)
    censoring = random.exponential(1.6, n)
    return {"X": X, "time": np.minimum(failure, censoring), "event": failure <= censoring}


def visits(n, each):
    random = np.random.default_rng(n)
    found = {"end": random.uniform(1, 10, n), "died": random.random(n) < 0.5}
    return found | {
        "id": random.integers(n, size=n * each),
        "day": random.uniform(0, 10, n * each),
        "value": random.random(n * each),
    }


def merging(data):
    subjects = {"id": np.arange(len(data["end"])), "end": data["end"], "died": data["died"]}
    measured = {name: data[name] for name in ("id", "day", "value")}
    return partial(
        rp.merge_follow_up, "end", "died", measured, data=subjects, id="id", at="day", initial={"value": 0}
    )


def workloads():
    def fitting(data):
        return partial(rp.cox, **data, varying={0: np.log})

    def merged(rows):
        return {"rows": len(rows["end"]), "exposure": rows["value"] @ (rows["end"] - rows["entry"])}

    fit = Contender("raphson", fitting, lambda fit: {"coef": fit.coef, "cov": fit.cov}, role=Role.OURS)
    for name, n, target in ("1k x 3", 1000, None), ("3k x 3", 3000, 50):
        contenders = [fit, RContender("R", PEERS, "time_transform")]
        data = partial(simulate, n, 3)
        yield Workload(f"varying, {name}", data, contenders, target=target, tolerance=1e-5, quick=n < 3000)
    contenders = [
        Contender("raphson", merging, merged, role=Role.OURS),
        RContender("R", PEERS, "merge_visits"),
    ]
    yield Workload(
        "merge_follow_up, 10k subjects, 100k visits", partial(visits, 10_000, 10), contenders, quick=True
    )


def growth():
    columns = {}
    for n in 10_000, 100_000:
        data, given = simulate(n, 5), np.random.default_rng(n).random(n)
        X, cox, aalen = data["X"], rp.cox(**data), rp.aalen(**data)
        calls = {
            "fit with x log t": partial(rp.cox, **data, varying={0: np.log}),
            "fit with a spline of time": partial(rp.cox, **data, varying={0: "ns(log(t), df=3)"}),
            "survival under x log t, 5 times": partial(
                rp.cox(**data, varying={0: np.log}).survival, X, given[:5]
            ),
            "Cox survival, given and paired": partial(cox.survival, X, given + 1, given=given, paired=True),
            "Cox median, given": partial(cox.median, X, given=given),
            "Cox remaining life": partial(cox.restricted_mean, X, given + 1, given=given, paired=True),
            "Cox median_interval": partial(cox.median_interval, X),
            "Aalen median": partial(aalen.median, X),
            "Aalen restricted mean": partial(aalen.restricted_mean, X, 2),
        }
        for name, call in calls.items():
            columns.setdefault(name, {"call": name})[f"{n:,} rows"] = format_seconds(best_time(call, 0.1)[0])
    return list(columns.values())


def designs(seed, trend):
    """One sample: as it is, weighted, with each row four times in a cluster, and with times rounded up."""
    data = simulate(400, 2, seed, trend)
    yield "plain", data
    yield "weights", data | {"weights": np.random.default_rng(seed).uniform(0.2, 3, 400)}
    rows = np.repeat(np.arange(400), 4)
    yield "clusters", {name: values[rows] for name, values in data.items()} | {"cluster": rows}
    yield "ties", data | {"time": np.ceil(data["time"] * 50) / 50}


def intervals(seed):
    """Each quantity's lower and upper ends, and its true value."""
    path, rate = rp.CovariatePath([ROW, -ROW], [0, 0.5], [0.5, 2]), np.exp(SLOPE)
    for design, data in designs(seed, TREND):
        late = 0.01 if design == "ties" else 0  # on average, a time was rounded up by so much
        fit = rp.cox(**data, varying={0: lambda t, late=late: np.log(t - late)})
        yield (
            "hazard ratio over time",
            design,
            *fit.hazard_ratio(0, 1.5 + late).confint()[0],
            SLOPE + TREND * np.log(1.5),
        )
        yield "survival under varying", design, *fit.survival_interval(ROW, 1), np.exp(-rate / (1 + TREND))
    for design, data in designs(seed, 0):
        fit = rp.cox(**data)
        yield "survival along a path", design, *fit.survival_interval(path, 1), np.exp(-(rate + 1 / rate) / 2)
        yield "Cox survival, given", design, *fit.survival_interval(ROW, 1, given=0.5), np.exp(-rate / 2)
        yield "Cox median, given", design, *fit.median_interval(ROW, given=0.5), 0.5 + np.log(2) / rate
        left = -np.expm1(-rate) / rate
        yield "Cox remaining life", design, *fit.restricted_mean_interval(ROW, 1.5, given=0.5), left


def coverage():
    covered = {}
    for seed in range(REPLICATES):
        for name, design, lower, upper, true in intervals(seed):
            covered.setdefault(name, {}).setdefault(design, []).append(
                not np.any((lower > true) | (upper < true))
            )
    return [
        {"interval": name} | {design: f"{np.mean(hits):.1%}" for design, hits in own.items()}
        for name, own in covered.items()
    ]


SUITE = Suite(
    "Benchmarks of time-dependent models",
    TEXT,
    list(workloads()),
    [
        Table("Growth with the rows", growth, "Five columns. Predictions are for all the fit's rows."),
        Table(
            "Coverage of 95% intervals",
            coverage,
            f"{REPLICATES:,} data sets of 400 subjects and two columns. Each figure is good to about 1.5%.",
        ),
    ],
    r_packages=["survival"],
)
