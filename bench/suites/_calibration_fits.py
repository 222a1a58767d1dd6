"""The tests and intervals of regression fits, on data whose truth is known."""

import warnings
from collections import defaultdict
from dataclasses import dataclass
from functools import partial

import numpy as np
from harness import Table
from scipy.special import ndtr

import raphson as rp

REPLICATES = 2000
SLOW_REPLICATES = 500
EFFECTS = np.array([0.5, 0.3, 0.0])


@dataclass(frozen=True)
class Setting:
    """Exponential times, with a binary treatment, a normal column and a binary one without effect."""

    rows: int = 300
    censoring: float = 0.5  # its rate, beside a baseline hazard of 1
    weights: str = ""
    clusters: int = 0
    unequal: bool = False
    stratum_size: int = 0
    grid: float = 0
    entry: bool = False
    carriers: int = 0
    robust: bool | None = None

    def draw(self, random, effects, model):
        """The arguments of `model`."""
        case, noise = self._design(random)
        eta = case["X"] @ effects
        start = random.random(self.rows) * self.entry
        failure = start - np.log(ndtr(noise)) / (1 + eta if model is rp.lin_ying else np.exp(eta))
        end = start + random.exponential(1 / self.censoring, self.rows)
        if self.grid:  # visits, at which follow-up also ends
            failure, end = (np.ceil(times / self.grid) * self.grid for times in (failure, end))
        case |= {"time": np.minimum(failure, end), "event": failure <= end}
        if self.entry:
            case["entry"] = start
        if self.weights == "counts":
            table, counts = np.unique(np.column_stack(list(case.values())), axis=0, return_counts=True)
            case = {"X": table[:, :3], "time": table[:, 3], "event": table[:, 4] > 0, "weights": counts}
        if self.weights == "sampling":
            kept = case["event"] | (random.random(self.rows) < 0.3)
            case = {key: value[kept] for key, value in case.items()}
            case["weights"] = np.where(case["event"], 1, 1 / 0.3)
        if self.grid and model is rp.aft:
            time, event = case["time"], case.pop("event")
            case |= {"time": time - self.grid * event, "upper": np.where(event, time, np.inf)}
        return case | {"robust": self.robust}

    def _design(self, random):
        n = self.rows
        X = np.column_stack(
            [random.random(n) < 0.5, random.normal(size=n).clip(-3, 3), random.random(n) < 0.3]
        )
        case, noise = {"X": X}, random.normal(size=n)
        if self.clusters:  # through a normal copula, so that the model still holds for each row
            ends = (np.arange(1, self.clusters + 1) ** self.unequal).cumsum()
            case["cluster"] = cluster = ends.searchsorted(np.arange(n) * ends[-1] / n, "right")
            X[:, 0] = cluster % 2
            noise = np.sqrt(0.7) * noise + np.sqrt(0.3) * random.normal(size=self.clusters)[cluster]
        if self.stratum_size:
            case["strata"] = np.arange(n) // self.stratum_size
        if self.carriers:
            X[:, 0] = np.arange(n) < self.carriers
        if self.weights == "counts":
            X[:, 1] = np.sign(X[:, 1])
        if self.weights == "treatment":
            chance = 1 / (1 + np.exp(-X[:, 1]))
            X[:, 0] = random.random(n) < chance
            case["weights"] = 1 / np.where(X[:, 0], chance, 1 - chance)
        return case, noise


SETTINGS = {
    "300 rows": Setting(),
    "50 rows": Setting(50),
    "late entry": Setting(entry=True),
    "heavy ties": Setting(grid=0.25),
    "counts as weights": Setting(grid=0.1, weights="counts"),
    "treatment weights": Setting(weights="treatment"),
    "sampled controls": Setting(1000, censoring=6, weights="sampling"),
    "100 clusters": Setting(clusters=100),
    "30 clusters": Setting(clusters=30),
    "20 clusters": Setting(clusters=20),
    "10 unequal clusters": Setting(clusters=10, unequal=True),
    "6 clusters": Setting(clusters=6),
    "strata of 2": Setting(stratum_size=2),
    "strata of 15": Setting(stratum_size=15),
    "strata of 30": Setting(stratum_size=30),
    "5 carriers": Setting(carriers=5),
    "5 carriers, robust": Setting(carriers=5, robust=True),
}


def covers(interval, truth):
    return np.nan if np.isnan(interval).any() else interval[0] <= truth <= interval[1]


def rejects(p):
    return np.nan if np.isnan(p) else p < 0.05


def tally(trial, replicates):
    """The mean of each of a trial's results, over the data sets that gave one."""
    results = defaultdict(list)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", rp.ConvergenceWarning)
        for seed in range(replicates):
            for name, value in trial(np.random.default_rng(seed)).items():
                results[name].append(value)
    if pairs := results.get("concordance"):  # its truth is its own mean
        values, errors = np.transpose(pairs)
        results["concordance"] = np.where(
            np.isnan(errors), np.nan, abs(values - values.mean()) < 1.96 * errors
        )
    return {name: cell(np.array(values, dtype=float), replicates) for name, values in results.items()}


def cell(values, replicates):
    known = values[~np.isnan(values)]
    if not len(known):
        return "none"
    return f"{known.mean():.1%}" + (f" ({len(known)})" if len(known) < 0.95 * replicates else "")


def regression_trial(model, setting, random):
    fit, null = (model(**setting.draw(random, effects, model)) for effects in (EFFECTS, 0 * EFFECTS))
    if not (fit.success and null.success):
        return {}
    truth, intervals = -EFFECTS if model is rp.aft else EFFECTS, fit.confint()[-3:]
    found = {"treatment": covers(intervals[0], truth[0]), "normal column": covers(intervals[1], truth[1])}
    if model is not rp.lin_ying and not fit.robust:
        found["profile"] = covers(fit.confint(method="profile")[-3], truth[0])
    if not (setting.grid and model is rp.aft):
        found["concordance"] = fit.concordance()[:2]
    tests = {
        "Wald": null.wald_test,
        "anova": null.anova()["x0"],
        "contrast": null.contrast({"x0": 1, "x2": -1}),
    }
    if model is not rp.lin_ying:
        tests["likelihood ratio"] = null.lr_test
    if model is rp.cox:
        tests["score"] = null.score_test
        found["test_ph"] = rejects(fit.test_ph().global_p)
    return found | {name: rejects(test.p) for name, test in tests.items()}


def regression_rows(model):
    order = "treatment,normal column,profile,concordance,Wald,likelihood ratio,score,anova,contrast,test_ph"
    rows = []
    for name, setting in SETTINGS.items():
        if (model is rp.aft and setting.stratum_size == 2) or (model is rp.lin_ying and setting.grid):
            continue
        found = tally(partial(regression_trial, model, setting), REPLICATES)
        rows.append({"data": name} | {key: found.get(key, "") for key in order.split(",")})
    return rows


def matched_sets(sets, size, random):
    X = random.normal(size=(sets, size, 1))
    case = np.argmax(EFFECTS[0] * X[..., 0] + random.gumbel(size=(sets, size)), axis=1)
    event, strata = (case[:, None] == np.arange(size)).ravel(), np.arange(sets).repeat(size)
    return rp.cox(X.ravel(), np.ones(X.size), event, strata=strata, ties="exact")


def recurrences(random):
    """Each of 100 subjects has a gamma frailty, and a row up to each event and to the end."""
    treated = np.arange(100) % 2
    counts = random.poisson(2 * random.gamma(1, size=100) * np.exp(EFFECTS[0] * treated))
    subject = np.arange(100).repeat(counts + 1)
    time = np.concatenate([[*np.sort(random.random(count)), 1] for count in counts])
    entry = np.roll(time, 1) % 1
    return {"X": treated[subject], "time": time, "event": time < 1, "entry": entry, "cluster": subject}


def bootstrap_trial(make, random):
    fit = make(random)
    boot = fit.bootstrap(200, seed=random, threads=1)
    first, truth = (1, -EFFECTS[0]) if isinstance(fit, rp.AFTFit) else (0, EFFECTS[0])
    return {"bootstrap": covers(boot.confint()[first], truth), "Wald": covers(fit.confint()[first], truth)}


def bootstrap_rows():
    def fitting(model, name):
        return lambda random: model(**SETTINGS[name].draw(random, EFFECTS, model))

    names = "300 rows,heavy ties,treatment weights,30 clusters,10 unequal clusters,6 clusters,strata of 2"
    fits = {
        f"Cox, {name}": fitting(rp.cox, name)
        for name in [*names.split(","), "strata of 15", "strata of 30", "5 carriers"]
    }
    fits["Cox, recurrent events of 100 subjects"] = lambda random: rp.cox(**recurrences(random))
    for sets, size in (200, 5), (30, 40):
        fits[f"Cox, {sets} matched sets of {size}"] = partial(matched_sets, sets, size)
    fits |= {f"Weibull, {name}": fitting(rp.aft, name) for name in ("300 rows", "6 clusters", "strata of 15")}
    return [
        {"data": name} | tally(partial(bootstrap_trial, make), SLOW_REPLICATES) for name, make in fits.items()
    ]


def frailty_trial(baseline, clusters, size, random):
    def fitted(theta):
        X, cluster = random.normal(size=(clusters * size, 2)), np.arange(clusters).repeat(size)
        X[:, 0] = cluster % 2
        shared = random.gamma(1 / theta, theta, clusters)[cluster] if theta else 1
        failure = random.exponential(np.exp(-X[:, 0] * EFFECTS[0]) / shared)
        end = random.exponential(2, len(X))
        return rp.frailty(X, np.minimum(failure, end), failure <= end, cluster=cluster, baseline=baseline)

    fit, independent = fitted(0.5), fitted(0)
    if not (fit.success and independent.success):
        return {}
    return {
        "treatment": covers(fit.confint()[0], EFFECTS[0]),
        "theta_interval": covers(fit.theta_interval(), 0.5),
        "theta_test": rejects(independent.theta_test.p),
        "anova": rejects(fit.anova()["x1"].p),
    }


def frailty_rows():
    return [
        {"baseline": baseline, "data": f"{clusters} clusters of {size}"}
        | tally(partial(frailty_trial, baseline, clusters, size), SLOW_REPLICATES)
        for baseline in ("cox", "weibull")
        for clusters, size in [(150, 2), (60, 5), (20, 15), (10, 30)]
    ]


COX = f"""
{REPLICATES:,} data sets a row, so a figure has a standard error of 0.5%. Unless the row says otherwise there
are 300 rows with about 70% events, and three columns: a binary treatment, a normal column and one without
effect. The first four figures are coverages: Wald's interval for two coefficients, the profile interval for
the treatment, and the concordance within 1.96 errors of its mean. The rest are sizes: the global tests,
`anova` of the treatment and a contrast, on data without effects; and the global `test_ph`.

| data | |
|---|---|
| heavy ties | Times are rounded up to a grid, on which the first time has over a third of the rows. |
| counts as weights | Identical rows are merged. The concordance takes any weights as sampling weights. |
| treatment weights | The inverse probability of a treatment that depends on the normal column. |
| sampled controls | Of 1,000 rows with few events, all the events and 30% of the others, weighted. |
| clusters | The treatment is given by cluster. Their rows have a normal copula with correlation 0.3. |
| 5 carriers | Only five rows are treated. |
"""
TABLES = [
    Table("Cox regression", partial(regression_rows, rp.cox), COX),
    Table(
        "Weibull regression",
        partial(regression_rows, rp.aft),
        "The same data. Rounded times are given as intervals, and each stratum has a scale of its own.",
    ),
    Table(
        "Lin and Ying's regression",
        partial(regression_rows, rp.lin_ying),
        "The same designs, with effects that add to the hazard.",
    ),
    Table(
        "The bootstrap",
        bootstrap_rows,
        f"Coverage of the treatment's effect by `bootstrap(200).confint()`, beside the fit's own interval, "
        f"in {SLOW_REPLICATES:,} data sets a row (standard error 1%).",
    ),
    Table(
        "Shared frailty",
        frailty_rows,
        f"{SLOW_REPLICATES:,} data sets a row, with the treatment given by cluster. The first two figures "
        "are coverages at theta = 0.5. The others are the sizes of `theta_test` and of a column's test.",
    ),
]
