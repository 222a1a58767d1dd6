"""False discoveries and power in screens."""

import numpy as np
from harness import Table

import raphson as rp
from null_screens import Setting, draw_features, draw_outcome, p_values

LEVELS = {"1e-3": 1e-3, "1e-5": 1e-5}

INDEPENDENT = [
    Setting(3, 0.7),
    Setting(5, 0.7, censoring="fixed"),
    Setting(10, 0.3, ties=True, correlated=True),
    Setting(3, 0.01),
    Setting(30, 0.2, censoring="fixed", ties=True),
    Setting(100, 0.05, correlated=True),
    Setting(1000, 0.01, n=2000),
    Setting(1000, 0.7, n=2000, ties=True, correlated=True),
    Setting("counts", 0.01),
    Setting("counts", 0.7, correlated=True),
    Setting("lognormal", 0.1, ties=True),
    Setting(3, 0.7, "weibull"),
    Setting(5, 0.7, "weibull", censoring="fixed", ties=True),
    Setting(30, 0.2, "weibull", correlated=True),
    Setting(100, 0.01, "weibull", correlated=True),
    Setting(1000, 0.01, "weibull", n=2000),
    Setting("counts", 0.01, "weibull"),
    Setting("counts", 0.7, "weibull", correlated=True),
]
ROBUST = [
    Setting(4, 0.7, design="IPTW"),
    Setting(40, 0.7, design="case-cohort"),
    Setting(100, 0.1, "weibull", censoring="fixed", design="IPTW"),
    Setting("normal", 0.5, design="IPTW"),
    Setting(40, 0.7, design="clusters", ties=True),
    Setting("counts", 0.2, correlated=True, design="clusters"),
    Setting(200, 0.1, "weibull", design="cluster features"),
    Setting("normal", 0.5, design="cluster features"),
]
# Outcomes and features. Fresh outcomes matter most where there are few events.
SIZES = {None: (200, 2000), "score": (1000, 2000), "wald": (10, 2000)}
NAMES = {None: "default", "score": "score", "wald": "Wald"}


def sizes(settings, tests):
    rows = []
    for seed, setting in enumerate(settings, 100):
        rows.append({"setting": setting.describe()})
        for test in tests:
            p = p_values(setting, *SIZES[test], seed, test=test)
            for name, level in list(LEVELS.items())[: 1 if test == "wald" else None]:
                rows[-1][f"{NAMES[test]}, {name}"] = f"{np.mean(p < level) / level:.2f}"
    return rows


def power():
    rows = []
    for setting, effect in [
        (Setting("normal", 0.7), 0.17),
        (Setting(300, 0.2), 0.65),
        (Setting(300, 0.7, "weibull"), 0.36),
        (Setting("normal", 0.7, design="IPTW"), 0.2),
        (Setting(300, 0.7, design="clusters"), 0.35),
    ]:
        random = np.random.default_rng(0)
        X, found = random.normal(size=(setting.n, 2)), []
        for feature in draw_features(setting, X, 1000, random).T:
            outcome = draw_outcome(setting, X, random, random.choice([-effect, effect]) * feature)
            found.append([rp.screen(feature, **outcome, test=test).p[0] < 1e-5 for test in NAMES])
        shares = {name: f"{share:.1%}" for name, share in zip(NAMES.values(), np.mean(found, 0), strict=True)}
        rows.append({"setting": setting.describe(), "log hazard ratio": f"±{effect}"} | shares)
    return rows


TEXT = """
No feature has an effect. Each figure is the share of p-values below the level, over the level: 1 is exact,
and the target is at most 2. A setting has 400,000 tests by default, 2,000,000 by the score test and 20,000
by Wald's: 2,000 features against fresh outcomes. At 1e-5 an exact test would so have 4 and 20 rejections,
and those columns are noisy. There are two covariates; "correlated" features are commoner or larger where
the first is high. "counts" are Poisson with lognormal means, like unlogged expression. "ties" are times in
months, over two years.
"""
ROBUST_TEXT = """
The same with sampling weights, or with clusters of four rows that share a frailty. "IPTW" weights depend on
a covariate, and "case-cohort" ones on the outcome. "cluster features" are constant within a cluster.
`test="score"` has the default's p-values here.
"""
POWER_TEXT = """
The share of 1,000 common features with an effect that reach p < 1e-5. With weights or clusters the score test
finds about five in a hundred fewer than Wald's, which also rejects true nulls too often.
"""

TABLES = [
    Table("Screens of independent rows", lambda: sizes(INDEPENDENT, NAMES), TEXT),
    Table("Screens with weights or clusters", lambda: sizes(ROBUST, [None, "wald"]), ROBUST_TEXT),
    Table(
        "The power of screens",
        power,
        POWER_TEXT,
    ),
]
