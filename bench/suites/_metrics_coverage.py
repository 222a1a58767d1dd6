"""How often the intervals of the measures cover the truth, and how often their comparisons reject it."""

from functools import partial

import numpy as np
from harness import Table

from raphson import metrics

TEXT = """
Percentages in 1,000 seeded data sets of 400 rows, of which about a third are censored. Intervals should cover
95% of the time; their truth is the measure on a million uncensored rows. The paired tests compare two equally
good models, and should reject 5%. The calibration group is the middle one of five.
"""
DESIGNS = {
    "plain": {},
    "100 rows": {"n": 100},
    "about 10 events": {"rate": 0.02},
    "tied times and risks": {"tied": True},
    "competing causes": {"causes": True},
    "sampling weights": {"sampled": True},
    "50 clusters": {"clusters": 50},
    "10 clusters": {"clusters": 10},
    "all of these, 50 clusters": {"tied": True, "causes": True, "sampled": True, "clusters": 50},
}
TIMES = np.array([0.25, 0.5, 1.0])


def simulate(random, n=400, *, censored=True, tied=False, causes=False, sampled=False, clusters=0, rate=1.0):
    """The outcomes, two models' risks at `TIMES`, and the other arguments."""
    parts, options = random.normal(size=(3, n)), {"cause": 1}
    if clusters:
        options["cluster"] = np.arange(n) % clusters
        parts = np.sqrt(0.7) * parts + np.sqrt(0.3) * random.normal(size=(3, clusters))[:, options["cluster"]]
    parts = parts.round() if tied else parts
    failure = random.exponential(np.exp(-0.6 * parts.sum(axis=0)) / rate)
    other = random.exponential(2, n) if causes else np.full(n, np.inf)
    leaving = random.exponential(2, n) if censored else np.full(n, np.inf)
    ends = np.array([failure, other, leaving])
    ends = np.ceil(4 * ends) / 4 if tied else ends
    time, event = ends.min(axis=0), np.array([1, 2, 0])[ends.argmin(axis=0)]
    risks = -np.expm1(-np.exp(0.6 * (parts[:2] + parts[2]))[..., None] * rate * TIMES)
    if not (sampled and censored):
        return time, event, risks, options
    options["weights"] = np.where(event == 1, 1.1, 2.5)
    kept = random.random(n) < 1 / options["weights"]
    return (
        time[kept],
        event[kept],
        risks[:, kept],
        {k: v[kept] if np.ndim(v) else v for k, v in options.items()},
    )


def measure(time, event, risks, options):
    """Each measure's value and interval."""
    rows, last = (time, event, risks[0]), (time, event, risks[0, :, -1])
    groups = metrics.calibration(*last, 1.0, groups=5, **options)
    found = {
        "AUC": metrics.auc(*last, 1.0, **options),
        "Brier": metrics.brier(*last, 1.0, **options),
        "integrated Brier": metrics.integrated_brier(*rows, TIMES, **options),
        "Uno's C": metrics.concordance(*last, "uno", 1.0, **options),
    }
    return {name: (float(own), own.confint().ravel()) for name, own in found.items()} | {
        "observed / predicted": (groups.ratio, groups.ratio_interval()),
        "slope": (groups.slope, groups.slope_interval()),
    }, groups


def paired_p(time, event, risks, options):
    last = partial(metrics.compare, time=time, event=event, risk=risks[0, :, -1], reference=risks[1, :, -1])
    return {
        "AUC": last("auc", times=1.0, **options).p[0],
        "Brier": last("brier", times=1.0, **options).p[0],
        "integrated Brier": metrics.compare("integrated_brier", time, event, *risks, TIMES, **options).p,
        "Uno's C": last("concordance", method="uno", tau=1.0, **options).p,
    }


def row(name, design, replicates=1000):
    random = np.random.default_rng(list(name.encode()))
    time, event, risks, options = simulate(random, **design | {"n": 10**6, "censored": False, "clusters": 0})
    truth, _ = measure(time, event, risks, options)
    order = risks[0, :, -1].argsort()
    risk, cases = risks[0, order, -1], np.append(0, ((event == 1) & (time <= 1))[order].cumsum())
    hits = []
    for _ in range(replicates):
        data = simulate(random, **design)
        found, groups = measure(*data)
        hits.append({key: lower <= truth[key][0] <= upper for key, (_, (lower, upper)) in found.items()})
        # The truth for a group is the risk of all rows within its range of predictions.
        own = data[2][0, :, -1]
        weights = data[3].get("weights", np.ones(len(own)))[own.argsort()]
        first, stop = weights.cumsum().searchsorted(groups.n.cumsum()[1:3] + 1e-6)
        low, high = risk.searchsorted(np.sort(own)[first]), risk.searchsorted(np.sort(own)[stop - 1], "right")
        lower, upper = groups.confint()[2]
        hits[-1]["group"] = lower <= (cases[high] - cases[low]) / (high - low) <= upper
        hits[-1] |= {f"paired {key}": p < 0.05 for key, p in paired_p(*data).items()}
    return {"data": name} | {key: f"{100 * np.mean([hit[key] for hit in hits]):.1f}" for key in hits[0]}


TABLES = [Table("Coverage and size", lambda: [row(*item) for item in DESIGNS.items()], TEXT)]
