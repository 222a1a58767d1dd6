"""How the time and memory of calls grow with the rows, on data unlike the other benchmarks'."""

import multiprocessing
import resource
from functools import cache, partial
from pathlib import Path
from time import perf_counter

import numpy as np
import pandas as pd
import polars as pl
from harness import Suite, Table, best_time, format_seconds

import raphson as rp

TEXT = """
Each call runs once at two sizes, in a forked process. Growth is the ratio of the two times, so a call that
is linear in the rows has 4, and a quadratic one 16. Memory is what the call adds to the process's peak at
the larger size. A prediction is for all the rows of the fit, at five times, and its fit is not timed.
Unless a row says otherwise, the model is a formula of three numbers and two factors, and no times tie.
"""

FORMULA, TIMES, ARMS = "a + b + c + arm + site", np.linspace(0.2, 1, 5), {"arm": [0, 1]}
SHAPES = {
    "": {},
    "40 times": {},
    "200 levels": {},
    "strata of 40": {"strata": "ward"},
    "clusters, weights": {"cluster": "family", "weights": "weight"},
    "entry": {"entry": "entry"},
}


@cache
def simulate(n, shape):
    random = np.random.default_rng(n)
    rows = pd.DataFrame(random.normal(size=(n, 3)), columns=list("abc")).assign(
        arm=random.integers(2, size=n)
    )
    rows["site"] = [f"site {k}" for k in random.integers(200 if shape == "200 levels" else 4, size=n)]
    rate = np.exp(0.4 * rows.a - 0.3 * rows.b + 0.3 * rows.arm)
    failure, censoring = random.exponential(1 / rate), random.uniform(0, 4, n)
    time, event = np.minimum(failure, censoring), failure < censoring
    return rows.assign(
        time=np.ceil(10 * time) / 10 if shape == "40 times" else time,
        event=event,
        cause=event * random.integers(1, 3, n),
        upper=np.where(event, time + random.uniform(0.01, 0.5, n), np.inf),
        entry=time * random.uniform(-0.3, 0.8, n).clip(0),
        weight=random.uniform(0.5, 2, n),
        family=random.integers(n // 4, size=n),
        ward=random.integers(n // 40, size=n),
        risk=-np.expm1(-rate),
    )


MODELS = {
    "cox": partial(rp.cox, FORMULA, "time", "event"),
    "varying": partial(rp.cox, FORMULA, "time", "event", varying={"a": np.log}),
    "fine_gray": partial(rp.fine_gray, FORMULA, "time", "cause", cause=1),
    "cause_specific": partial(rp.cause_specific, FORMULA, "time", "cause"),
    "royston_parmar": partial(rp.royston_parmar, FORMULA, "time", "event"),
    "gamma": partial(rp.aft, FORMULA, "time", "event", dist="gamma"),
    "aalen": partial(rp.aalen, "a + b + arm", "time", "event"),
    "lin_ying": partial(rp.lin_ying, FORMULA, "time", "event"),
    "glm": partial(rp.glm, FORMULA, "event"),
    "cox_path": partial(rp.cox_path, FORMULA, "time", "event", cv=3),
    "kaplan_meier": partial(rp.kaplan_meier, "time", "event"),
    "cumulative_incidence": partial(rp.cumulative_incidence, "time", "cause", by="site"),
    "turnbull": partial(rp.turnbull, "time", "upper"),
    "auc": partial(rp.metrics.auc, "time", "event", "risk", TIMES),
}
CALLS = {
    "survival_interval": lambda fit, rows: fit.survival_interval(rows, TIMES),
    "median": lambda fit, rows: fit.median(rows),
    "median_interval": lambda fit, rows: fit.median_interval(rows),
    "median_interval at 20 landmarks": lambda fit, rows: fit.median_interval(given=np.linspace(0, 1, 20)),
    "restricted_mean": lambda fit, rows: fit.restricted_mean(rows, 1),
    "restricted_mean_se": lambda fit, rows: fit.restricted_mean_se(rows, 1),
    "mean_interval": lambda fit, rows: fit.mean_interval(rows),
    "standardize": lambda fit, rows: fit.standardize(ARMS, TIMES),
    "standardize an area": lambda fit, rows: fit.standardize(ARMS, 1, quantity="restricted_mean"),
    "standardize a cause": lambda fit, rows: fit.standardize(ARMS, TIMES, cause=1),
    "incidence": lambda fit, rows: fit.incidence(rows, TIMES, cause=1),
    "incidence_se": lambda fit, rows: fit.incidence_se(rows, TIMES, cause=1),
    "incidence_interval": lambda fit, rows: fit.incidence_interval(rows, TIMES),
    "incidence, paired": lambda fit, rows: fit.incidence(rows, rows["time"], cause=1, paired=True),
    "time_lost": lambda fit, rows: fit.time_lost(rows, 1, cause=1),
    "gray_test": lambda fit, rows: fit.gray_test(1),
    "test_ph": lambda fit, rows: fit.test_ph(),
    "table": lambda fit, rows: fit.table(),
}
# A model, the shape of its data, and the calls to time. "" is the fit itself.
CASES = [
    ("cox", "", ["median_interval", "restricted_mean_se", "standardize", "standardize an area", "table"]),
    ("cox", "clusters, weights", ["survival_interval", "test_ph", "standardize"]),
    ("cox", "strata of 40", ["survival_interval", "restricted_mean_se"]),
    ("cox", "200 levels", ["standardize"]),
    (
        "varying",
        "",
        ["", "survival_interval", "restricted_mean", "restricted_mean_se", "standardize an area"],
    ),
    ("varying", "200 levels", [""]),
    ("fine_gray", "entry", ["", "incidence_interval", "test_ph", "standardize"]),
    ("fine_gray", "200 levels", [""]),
    (
        "cause_specific",
        "",
        ["incidence", "incidence_se", "incidence, paired", "time_lost", "standardize a cause"],
    ),
    ("cause_specific", "40 times", ["", "incidence_se"]),
    ("royston_parmar", "entry", ["", "restricted_mean_se", "mean_interval", "standardize an area"]),
    ("gamma", "", ["", "standardize"]),
    ("aalen", "", ["median", "restricted_mean"]),
    ("lin_ying", "", ["median", "restricted_mean"]),
    ("glm", "200 levels", ["", "mean_interval"]),
    ("cox_path", "strata of 40", [""]),
    ("kaplan_meier", "clusters, weights", ["median_interval at 20 landmarks"]),
    ("cumulative_incidence", "200 levels", ["", "gray_test"]),
    ("turnbull", "", [""]),
    ("auc", "clusters, weights", [""]),
]


def measure(call):
    """The seconds that it takes, and the megabytes that it adds."""

    def run():
        before = int(Path("/proc/self/status").read_text().split("VmRSS:")[1].split()[0])
        start = perf_counter()
        call()
        results.put(
            (perf_counter() - start, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1000)
        )

    context = multiprocessing.get_context("fork")
    results = context.SimpleQueue()
    process = context.Process(target=run)
    process.start()
    process.join()
    assert process.exitcode == 0
    return results.get()


def growth(small):
    sizes, found = (small, 4 * small), []
    for model, shape, calls in CASES:
        tables = [simulate(n, shape) for n in sizes]
        fitters = [partial(MODELS[model], data=rows, **SHAPES[shape]) for rows in tables]
        fits = [fitter() for fitter in fitters[: 2 if any(calls) else 1]]
        for name in calls:
            timed = (
                [partial(CALLS[name], *own) for own in zip(fits, tables, strict=True)] if name else fitters
            )
            (early, _), (late, megabytes) = map(measure, timed)
            found.append(
                {"model": model, "data": shape, "call": name or "the fit"}
                | {f"{n:,} rows": format_seconds(time) for n, time in zip(sizes, (early, late), strict=True)}
                | {"growth": f"{late / early:.1f}", "MB": round(megabytes)}
            )
    return found


def forms(n):
    """Polars cannot work in a forked process, so these run here."""
    rows, columns = simulate(n, ""), FORMULA.split(" + ")
    polars = pl.DataFrame(rows.to_dict("list"))
    given = {
        "array": (pd.get_dummies(rows[columns], drop_first=True).to_numpy(float), rows),
        "pandas": (rows[columns], rows),
        "Polars": (polars[columns], polars),
        "formula, pandas": (FORMULA, rows),
        "formula, Polars": (FORMULA, polars),
    }

    def seconds(model, X, data):
        call = partial(model.func, X, *model.args[1:], data=data, **model.keywords)
        call()  # which may import a library
        return best_time(call, 0.05)[0]

    return [
        {"fit": name} | {form: format_seconds(seconds(MODELS[name], *own)) for form, own in given.items()}
        for name in ("fine_gray", "cause_specific", "royston_parmar", "gamma", "glm")
    ]


SUITE = Suite(
    "Growth with the rows",
    TEXT,
    tables=[
        Table("10,000 and 40,000 rows", partial(growth, 10_000)),
        Table("1,000 and 4,000 rows", partial(growth, 1000), quick=True),
        Table("Forms of X, 200 rows", partial(forms, 200), quick=True),
        Table("Forms of X, 40,000 rows", partial(forms, 40_000)),
    ],
)
