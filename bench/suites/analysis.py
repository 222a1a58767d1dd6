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
Efron's method. Each contender starts from its own fitted model, which is not timed. raphson keeps nothing
between calls.

| peer | call |
|---|---|
| R | `residuals`, `cox.zph` and `concordancefit` from `survival`, on a `coxph` fit with `x = TRUE` |
| survival (Rust) | The same calls of the `survival` package from PyPI |

Both peers compute martingale residuals during the fit and store them, so the rows for the martingale,
deviance and Cox-Snell residuals time the routine that does it (`coxmart`), with its linear predictor and
sort. For the robust variance the peers are timed on the cross-product of their dfbetas alone, and raphson on
a whole fit with `robust=True`. The formula row times `coxph` and `rp.cox` from a data frame. R is left out of
the Schoenfeld rows, where its time grows with the square of the number of rows.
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
