"""The intervals of survival curves, and the tests that compare them, on data whose truth is known."""

from dataclasses import replace
from functools import partial

import numpy as np
from harness import Table
from scipy.integrate import quad
from suites._calibration_fits import EFFECTS, SETTINGS, Setting, covers, rejects, tally

import raphson as rp

REPLICATES = 1000
ROW = np.array([1.0, 0, 0])  # treated, or a carrier
RATE = 1.5  # its hazard in the additive models, and with EFFECTS nearly that in the others
TIME = 0.5
Z = 1.959964

CHOSEN = "300 rows,50 rows,late entry,heavy ties,counts as weights,treatment weights,100 clusters,30 clusters"
CURVE_SETTINGS = {name: SETTINGS[name] for name in f"{CHOSEN},10 unequal clusters,6 clusters".split(",")} | {
    "sampled controls": Setting(600, censoring=2, weights="sampling"),
    "strata of 30": SETTINGS["strata of 30"],
    "20 carriers": Setting(carriers=20),
    "5 carriers": SETTINGS["5 carriers"],
    "5 carriers, robust": SETTINGS["5 carriers, robust"],
}


def summaries(result, new, survival, median, grid):
    """Whether the intervals of one curve cover. On a `grid`, events are seen at the next visit."""
    lower, upper = np.ravel(result.median_interval(**new))
    found = {
        "survival": covers(np.ravel(result.survival_interval(times=TIME, **new)), survival(TIME)),
        "log-log": covers(
            np.ravel(result.survival_interval(times=TIME, scale="log-log", **new)), survival(TIME)
        ),
        # An end that the band never reaches is open.
        "median": covers(
            [lower, np.inf if np.isnan(upper) else upper], np.ceil(median / grid) * grid if grid else median
        ),
    }
    if hasattr(result, "restricted_mean_se"):
        area = grid * survival(np.arange(0, TIME, grid)).sum() if grid else quad(survival, 0, TIME)[0]
        found["restricted mean"] = covers(
            np.ravel(result.restricted_mean_interval(horizon=TIME, **new)), area
        )
    return found


def exponential(rate):
    return lambda time: np.exp(-rate * time), np.log(2) / rate


def kaplan_meier_trial(setting, random):
    case = setting.draw(random, 0 * EFFECTS, rp.cox)
    X = case.pop("X")
    km = rp.kaplan_meier(**case, by=X[:, 0])
    curve = km[1] if "strata" not in case else rp.kaplan_meier(**case)[0]
    hazard, se = curve.cumulative_hazard(TIME)[0], curve.cumulative_hazard_se(TIME)[0]
    truth = TIME * -np.expm1(-setting.grid) / setting.grid if setting.grid else TIME
    return summaries(curve, {}, *exponential(1), setting.grid) | {
        "Nelson-Aalen": covers([hazard - Z * se, hazard + Z * se], truth),
        "log-rank": rejects(km.log_rank().p),
        "rho = 1": rejects(km.log_rank(1).p),
    }


def regression_trial(model, setting, random):
    additive = model in (rp.aalen, rp.lin_ying)
    case = setting.draw(random, EFFECTS, rp.lin_ying if additive else model)
    if not (fit := model(**case)).success:
        return {}
    new = {"X": ROW, "strata": 0 if "strata" in case else None}
    found = summaries(
        fit, new, *exponential(RATE if additive else np.exp(EFFECTS[0])), setting.grid * (model is not rp.aft)
    )
    if model is rp.aalen:
        early = fit.times <= TIME
        truth, band = EFFECTS[0] * fit.times[early], np.array(fit.cumulative_band(until=TIME))[:, early, 1]
        if not setting.grid and early.any():
            found["function"] = covers(np.array(fit.cumulative_interval())[:, early, 1][:, -1], truth[-1])
            found["band"] = (
                np.nan if np.isnan(band).any() else ((band[0] <= truth) & (truth <= band[1])).all()
            )
        null = model(**setting.draw(random, 0 * EFFECTS, rp.lin_ying))
        found |= {"test": rejects(null.p[1]), "all columns": rejects(null.wald_test.p)}
    return found


def frailty_trial(baseline, setting, random):
    """Gamma frailties of variance one half divide the times."""
    case = replace(setting, clusters=0, censoring=1e-9).draw(random, EFFECTS, rp.cox)
    cluster, start = np.arange(len(case["time"])) % setting.clusters, case.get("entry", 0)
    failure = start + (case["time"] - start) / random.gamma(2, 0.5, setting.clusters)[cluster]
    end = start + random.exponential(2, len(cluster))
    fit = rp.frailty(
        case["X"],
        np.minimum(failure, end),
        failure <= end,
        cluster=cluster,
        entry=case.get("entry"),
        baseline=baseline,
    )
    rate = np.exp(EFFECTS[0])
    marginal = lambda time: (1 + rate * time / 2) ** -2, 2 * (np.sqrt(2) - 1) / rate
    return summaries(fit, {"X": ROW}, *marginal, 0) if fit.success else {}


def rows(trial, settings, replicates=REPLICATES):
    found = [
        {"data": name} | tally(partial(trial, setting), replicates) for name, setting in settings.items()
    ]
    return [{key: row.get(key, "") for key in max(found, key=len)} for row in found]


def model_rows(model, replicates=REPLICATES):
    settings = {name: s for name, s in CURVE_SETTINGS.items() if not (model is rp.aalen and s.stratum_size)}
    return rows(partial(regression_trial, model), settings, replicates)


def frailty_rows():
    settings = {
        "100 clusters of 3": Setting(clusters=100),
        "10 clusters of 30": Setting(clusters=10),
        "30 clusters, late entry": Setting(clusters=30, entry=True),
    }
    return [
        {"baseline": baseline} | row
        for baseline in ("cox", "weibull")
        for row in rows(partial(frailty_trial, baseline), settings, REPLICATES // 2)
    ]


def rare_trial(setting, random):
    case = setting.draw(random, 0 * EFFECTS, rp.lin_ying)
    found = {"Aalen": rp.aalen(**case).p[1], "Lin-Ying": rp.lin_ying(**case).p[0]}
    found["log-rank"] = rp.kaplan_meier(by=case.pop("X")[:, 0], **case).log_rank().p
    return {
        f"{name}, {level:.1%}": np.nan if np.isnan(p) else p < level
        for level in (0.05, 0.001)
        for name, p in found.items()
    }


RARE = {
    f"{carriers} carriers{', robust' * bool(robust)}": Setting(censoring=6, carriers=carriers, robust=robust)
    for robust in (None, True)
    for carriers in (5, 20, 60)
}

TEXT = f"""The coverage of 95% intervals for one curve at time {TIME}, where survival is about one half, by
default and on the log-log scale; and for its median and restricted mean. The curve is that of the treated, of
the carriers, or of the first stratum. Nelson-Aalen's interval is 1.96 errors to either side."""
TESTS = "The last two columns are the sizes of tests at 5%."

TABLES = [
    Table("Kaplan-Meier curves", partial(rows, kaplan_meier_trial, CURVE_SETTINGS), f"{TEXT} {TESTS}"),
    Table("Cox curves", partial(model_rows, rp.cox)),
    Table("Weibull curves", partial(model_rows, rp.aft, REPLICATES // 2), "Its default scale is log-log."),
    Table(
        "Frailty curves", frailty_rows, "The curves are marginal, and the frailties' variance is one half."
    ),
    Table("Lin-Ying curves", partial(model_rows, rp.lin_ying)),
    Table(
        "Aalen curves",
        partial(model_rows, rp.aalen, REPLICATES // 2),
        f"With the treatment's function, pointwise and as a band. {TESTS}",
    ),
    Table(
        "Tests of a rare group",
        partial(rows, rare_trial, RARE),
        "Their sizes at two levels, when one in seven of 300 rows has an event.",
    ),
]
