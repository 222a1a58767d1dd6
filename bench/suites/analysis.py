"""What follows a Cox fit: residuals, the robust variance, tests, curves and formulas."""

import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from harness import Contender, RContender, Role, Suite, Table, Workload, best_time, format_seconds
from suites.cox import simulate

import raphson as rp
import survival

TEXT = """
The data are those of the [Cox benchmarks](cox.md): simulated, with about 70% events, distinct times and
Efron's method. Each contender starts from its own fitted model, which is not timed. For residuals and tests,
raphson keeps nothing between calls.

| peer | call |
|---|---|
| R | `residuals`, `cox.zph` and `concordancefit` from `survival`, on a `coxph` fit with `x = TRUE` |
| survival (Rust) | The same calls of the `survival` package from PyPI |

Both peers compute martingale residuals during the fit and store them, so the rows for the martingale,
deviance and Cox-Snell residuals time the routine that does it (`coxmart`), with its linear predictor and
sort. For the robust variance the peers are timed on the cross-product of their dfbetas alone, and raphson on
a whole fit with `robust=True`. The formula row times `coxph` and `rp.cox` from a data frame. R is left out of
the Schoenfeld rows, where its time grows with the square of the number of rows.

The last rows time Kaplan-Meier curves and the log-rank test from the data, and predictions from a fit that
has made one before. Each package finds the baseline hazard when it is first asked for, and keeps it; the
Rust package also stores its residuals during the fit. So those rows time a fit and the first call after it.
On 200 rows, half of the log-rank test's time is Python's, which reads and checks the arguments.
"""

KINDS = ("martingale", "deviance", "cox_snell", "score", "dfbeta", "schoenfeld", "scaled_schoenfeld")
LARGE = 1_000_000


def arguments(data):
    return {key: data[key] for key in ("X", "time", "event")}


def case(task, n):
    data = simulate(n, 20)
    return data | {"task": task, "coef": rp.cox(**data).coef}


def brief(values):
    return {"value": np.abs(values).mean(axis=0)}


def calls(data):
    """Each task's call, and what to compare of its result."""
    fit = rp.cox(**data)
    return {kind: (partial(fit.residuals, kind), brief) for kind in KINDS} | {
        "robust": (partial(rp.cox, **data, robust=True), lambda fit: {"value": fit.cov}),
        "ph": (fit.test_ph, lambda test: {"value": [*test.chi2, test.global_chi2]}),
        "concordance": (fit.concordance, lambda pairs: {"value": pairs.value, "se": pairs.se}),
    }


def ours(data):
    call, answer = calls(arguments(data))[data["task"]]
    return lambda: partial(answer, call())


def rust(data):
    X, time, event, coef = data["X"], data["time"], data["event"].astype(np.int32), data["coef"]
    core, task = survival.core, data["task"]

    def martingale():
        model = core.CoxMartInput(core.SurvivalData(time, event), np.exp(X @ coef))
        return np.asarray(survival.residuals.coxmart(model))

    def deviance():
        m = martingale()
        return np.sign(m) * np.sqrt(-2 * (m + np.log(np.where(event, event - m, 1))))

    def concordance():
        pairs = core.concordancefit(
            core.SurvivalData(time, event),
            core.CovariateMatrix(X @ coef, len(X), 1),
            reverse=True,
            timefix=False,
        )
        return {"value": pairs.concordance, "se": np.sqrt(pairs.var)}

    def robust():
        dfbeta = np.asarray(fit.dfbeta())
        return {"value": dfbeta.T @ dfbeta}

    def ph():
        test = survival.regression.cox_zph(fit)
        return {"value": [row.chisq for row in (*test.table, test.global_test)]}

    tasks = {
        "martingale": (martingale, brief),
        "deviance": (deviance, brief),
        "cox_snell": (lambda: event - martingale(), brief),
        "concordance": (concordance, dict),
    }
    if task not in tasks:
        fit = survival.regression.coxph_fit(time, event, X, init=coef, iter_max=0)
        tasks = {
            "score": (fit.score_residuals, brief),
            "dfbeta": (fit.dfbeta, brief),
            "schoenfeld": (fit.schoenfeld_residuals, lambda found: brief(found.residuals)),
            "scaled_schoenfeld": (fit.scaled_schoenfeld_residuals, lambda found: brief(found.residuals)),
            "robust": (robust, dict),
            "ph": (ph, dict),
        }
    call, answer = tasks[task]
    return lambda: partial(answer, call())


def formula_fit(data):
    frame = pd.DataFrame(data["X"]).add_prefix("x")
    return partial(
        rp.cox, " + ".join(frame), "time", "event", data=frame.assign(time=data["time"], event=data["event"])
    )


def when_untimed(answer):
    return answer()


R = RContender("R", Path(__file__).with_name("_analysis_peers.R"))
CONTENDERS = [
    Contender("raphson", ours, when_untimed, role=Role.OURS),
    R,
    Contender("survival (Rust)", rust, when_untimed),
]
TITLES = {kind: f"{kind} residuals" for kind in KINDS} | {
    "robust": "robust variance",
    "ph": "PH test",
    "concordance": "concordance",
}
FORMULA = Contender("raphson", formula_fit, lambda fit: {"value": fit.coef}, role=Role.OURS)


def contenders(task):
    return [entry for entry in CONTENDERS if entry is not R or "schoenfeld" not in task]


WORKLOADS = [
    *(
        Workload(f"{title}, 1M x 20", partial(case, task, LARGE), contenders(task), target=5)
        for task, title in TITLES.items()
    ),
    Workload("formula fit, 100k x 20", partial(case, "formula", 100_000), [FORMULA, R], target=15),
    Workload("PH test, 10k x 20", partial(case, "ph", 10_000), CONTENDERS, quick=True),
]


def grouped(n, groups):
    data = simulate(n, 7)
    group = np.arange(n, dtype=np.int32) % groups
    return data | {"status": data["event"].astype(np.int32), "group": group}


def versus_rust(title, data, *sides):
    """Each side is a function that prepares its call, and one that gives the value to compare."""
    contenders = [
        Contender(name, prepare, lambda found, value=value: {"value": value(found)}, role=role)
        for name, role, (prepare, value) in zip(
            ("raphson", "survival (Rust)"), (Role.OURS, Role.PEER), sides, strict=True
        )
    ]
    return Workload(title, data, contenders, quick=data.args[0] <= 10_000)


def curves_of(data):
    return rp.kaplan_meier(data["time"], data["event"], by=data["group"])


def log_rank(title, n, groups):
    def theirs(data):
        return partial(
            survival.surv_analysis.survdiff, data["time"], data["status"], data["group"], timefix=False
        )

    mine = (lambda data: lambda: curves_of(data).log_rank(), lambda test: test.statistic)
    return versus_rust(
        f"log-rank test, {title}", partial(grouped, n, groups), mine, (theirs, lambda test: test.chisq)
    )


def medians(title, n, groups):
    def theirs(data):
        peer, rows = survival.surv_analysis, (data["time"], data["status"])
        return lambda: peer.quantile_survfit(
            peer.survfitkm(*rows, strata=data["group"], timefix=False), [0.5]
        )

    def mine(data):
        return lambda: (km := curves_of(data), km.median(), km.median_interval())[1]

    sides = (mine, np.nansum), (theirs, lambda found: np.nansum(np.array(found.quantile, dtype=float)))
    return versus_rust(f"Kaplan-Meier medians with intervals, {title}", partial(grouped, n, groups), *sides)


TIMES = np.array([0.1, 0.3, 0.5, 1])


def rust_cox(data):
    return survival.regression.coxph_fit(data["time"], data["status"], data["X"])


def one_row(title, n):
    def mine(data):
        return partial(rp.cox(**arguments(data)).survival, data["X"][:1], TIMES)

    def theirs(data):
        return partial(rust_cox(data).predict_survival_at, TIMES, data["X"][:1])

    return versus_rust(
        f"survival of one row, {title}", partial(grouped, n, 1), (mine, np.ravel), (theirs, np.ravel)
    )


def one_row_of_a_stratum(n):
    def mine(data):
        fit = rp.cox(**arguments(data), strata=data["group"])
        return partial(fit.survival, data["X"][:1], TIMES, strata=data["group"][:1])

    def theirs(data):
        fit = survival.regression.coxph_fit(data["time"], data["status"], data["X"], strata=data["group"])
        return partial(fit.predict_survival_at, TIMES, data["X"][:1], data["group"][:1])

    title = f"survival of one row, fit to {n:,} in 3 strata"
    return versus_rust(title, partial(grouped, n, 3), (mine, np.ravel), (theirs, np.ravel))


def one_median(n):
    def mine(data):
        return partial(rp.aft(**arguments(data)).median, data["X"][:1])

    def theirs(data):
        peer, X = survival.regression, np.column_stack([np.ones(n), data["X"]])
        rows = peer.SurvregData(data["time"], data["status"], X)
        return partial(
            peer.survreg_fit(rows, peer.SurvregDistribution("weibull")).predict, X[:1], "quantile", p=[0.5]
        )

    sides = (mine, np.ravel), (theirs, lambda found: np.ravel(found.fit))
    return versus_rust(f"Weibull median of one row, fit to {n}", partial(grouped, n, 1), *sides)


def after_a_fit(title, n, mine, theirs):
    """Each side is a function of the fit, and one that gives the value to compare."""
    sides = (
        (lambda data: lambda: mine[0](rp.cox(data["X"], data["time"], data["event"])), mine[1]),
        (lambda data: lambda: theirs[0](rust_cox(data)), theirs[1]),
    )
    return versus_rust(f"fit and {title}, {n:,} rows", partial(grouped, n, 1), *sides)


BASELINE = (
    (rp.CoxFit.baseline_hazard, lambda found: found.cumulative_hazard[-1]),
    (lambda fit: fit.basehaz(centered=False), lambda found: found.hazard[-1]),
)
DEVIANCE = (lambda fit: fit.residuals("deviance"), np.ravel), (lambda fit: fit.deviance_residuals(), np.ravel)


def small_formula(n):
    def frame(data):
        columns = {
            "time": data["time"],
            "status": data["status"],
            "arm": np.array(list("abc"))[data["group"]],
        }
        return pd.DataFrame(data["X"]).add_prefix("x").assign(**columns)

    def mine(data):
        return partial(rp.cox, "x0 + exp(x1) + arm", "time", "status", data=frame(data))

    def theirs(data):
        return partial(survival.coxph, "Surv(time, status) ~ x0 + exp(x1) + arm", frame(data))

    sides = (mine, lambda fit: fit.coef), (theirs, survival.coef)
    return versus_rust(f"formula fit with text, {n} rows", partial(grouped, n, 3), *sides)


WORKLOADS += [
    small_formula(200),
    medians("100k rows, 1,000 groups", 100_000, 1000),
    medians("200 rows, 3 groups", 200, 3),
    log_rank("20k rows, 100 groups", 20_000, 100),
    log_rank("200 rows, 3 groups", 200, 3),
    one_row("fit to 100k", 100_000),
    one_row("fit to 200", 200),
    one_row_of_a_stratum(200),
    one_median(200),
    *(after_a_fit("baseline hazard", n, *BASELINE) for n in (200, 20_000)),
    *(after_a_fit("deviance residuals", n, *DEVIANCE) for n in (200, 20_000)),
]


def against_the_fit():
    shapes = {
        "plain": {},
        "late entry": {"entry": True},
        "365 times, 100k strata": {"days": 365, "strata": 100_000},
    }
    rows = {task: {"1M x 20": title} for task, title in ({"fit": "the fit"} | TITLES).items()}
    for shape, options in shapes.items():
        data = simulate(LARGE, 20, **options)
        fit = best_time(partial(rp.cox, **data), 0.5)[0]
        rows["fit"][shape] = format_seconds(fit)
        for task, (call, _) in calls(data).items():
            rows[task][shape] = f"{(best_time(call, 0.2)[0] - fit * (task == 'robust')) / fit:.2f}x"
    return list(rows.values())


def prediction():
    data = simulate(100_000, 20)
    fit, X, times = rp.cox(**data), data["X"], np.linspace(0, 3, 50)
    fit.survival(X[0], times)
    rows = []
    for name, call in {
        "survival, 50 times": partial(fit.survival, X, times),
        "survival_interval, 50 times": partial(fit.survival_interval, X, times),
        "median": partial(fit.median, X),
        "restricted_mean": partial(fit.restricted_mean, X, 3),
        "restricted_mean_se": partial(fit.restricted_mean_se, X, 3),
    }.items():
        tracemalloc.start()
        result = call()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        sizes = {"result": f"{np.size(result) * 8 / 1e6:.1f} MB", "peak memory": f"{peak / 1e6:.1f} MB"}
        rows.append({"100k new rows": name, "time": format_seconds(best_time(call, 0.3)[0])} | sizes)
    return rows


SUITE = Suite(
    "Benchmarks of checks and curves",
    TEXT,
    WORKLOADS,
    [
        Table(
            "Cost against the fit",
            against_the_fit,
            "The limit is 2x. The robust variance is what it adds to the fit.",
        ),
        Table("Prediction", prediction, "From a fit to 100k x 20, after its baseline has been computed."),
    ],
    packages=["survival"],
    r_packages=["survival"],
)
