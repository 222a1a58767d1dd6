"""Screens in which no feature has an effect, for counting false discoveries."""

from dataclasses import dataclass

import numpy as np

import raphson as rp


@dataclass(frozen=True)
class Setting:
    """`feature` is a number of carriers, or "normal", "lognormal" or "counts" (unlogged expression)."""

    feature: int | str
    events: float
    model: str = "cox"
    n: int = 1000
    censoring: str = "random"  # or "fixed": everyone is followed until one date
    ties: bool = False
    correlated: bool = False  # features are commoner or larger where the first covariate is high
    design: str = "independent"  # or "IPTW", "case-cohort", "clusters" or "cluster features"

    def describe(self):
        words = [
            f"{self.feature:,} carriers" if isinstance(self.feature, int) else self.feature,
            f"{self.events:.0%} events in {self.n:,} rows",
            *["one end date"] * (self.censoring == "fixed"),
            *["ties"] * self.ties,
            *["correlated"] * self.correlated,
            *[self.design] * (self.design != "independent"),
        ]
        return f"{self.model.capitalize()}: {', '.join(words)}"


CLUSTER_SIZE = 4


def draw_features(setting, X, count, random):
    copies = CLUSTER_SIZE if setting.design == "cluster features" else 1
    tilt = X[::copies, :1] * setting.correlated
    shape = len(tilt), count
    if isinstance(setting.feature, int):
        keys = random.standard_exponential(shape, "f4") * np.exp(-tilt).astype("f4")
        features = np.zeros(shape, np.int8)
        carriers = setting.feature // copies
        np.put_along_axis(features, np.argpartition(keys, carriers, axis=0)[:carriers], 1, axis=0)
    else:
        features = random.standard_normal(shape, "f4") + 0.5 * tilt.astype("f4")
        if setting.feature != "normal":
            features = np.exp(features * (2 if setting.feature == "counts" else 1))
        if setting.feature == "counts":
            features = random.poisson(features).astype("f4")
    return np.repeat(features, copies, axis=0)


def draw_outcome(setting, X, random, effect=0.0):
    """The arguments of a screen. `effect` is added to each row's log hazard."""
    n, rows = len(X), {}
    risk = np.exp(X @ [0.5, -0.3] + effect)
    if setting.design.startswith("cluster"):
        rows["cluster"] = np.arange(n) // CLUSTER_SIZE
        # A positive stable frailty leaves the hazards proportional, and Weibull, over all the clusters.
        risk = risk**2 / random.standard_normal(n // CLUSTER_SIZE)[rows["cluster"]] ** 2
        failure = np.sqrt(random.exponential(size=n) / risk)
    else:
        failure = random.exponential(size=n) / risk
    end = np.ones(n) if setting.censoring == "fixed" else random.uniform(0.2, 1, n)
    failure /= np.quantile(failure / end, setting.events)
    time, event = np.minimum(failure, end), failure <= end
    if setting.ties:  # by months over two years; a parametric model is told the month
        time = np.ceil(24 * time) / 24
        if setting.model != "cox":
            rows["upper"], time = np.where(event, time, np.inf), time - 1 / 24
    if setting.design == "IPTW":
        chance = 1 / (1 + np.exp(-X[:, 0]))
        rows["weights"] = np.where(random.random(n) < chance, 1 / chance, 1 / (1 - chance))
    if setting.design == "case-cohort":
        rows["weights"] = np.where(event, 1, 7.5)
    return rows | {"time": time, "event": event, "covariates": X, "model": setting.model}


def p_values(setting, outcomes, features, seed=0, **options):
    """Those of screens of the same features against fresh outcomes."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(setting.n, 2))
    columns = draw_features(setting, X, features, random)
    screens = (rp.screen(columns, **draw_outcome(setting, X, random), **options) for _ in range(outcomes))
    return np.concatenate([screen.p for screen in screens])
