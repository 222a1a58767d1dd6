"""Parametric survival models as textbooks write them, from scipy's distributions."""

from itertools import pairwise

import numpy as np
from scipy import special, stats

ERRORS = {
    "weibull": stats.gumbel_l,
    "exponential": stats.gumbel_l,
    "hazard": stats.gumbel_l,
    "lognormal": stats.norm,
    "normal": stats.norm,
    "loglogistic": stats.logistic,
    "logistic": stats.logistic,
    "odds": stats.logistic,
}
FAMILIES = {
    **{
        dist: ("aft", {"dist": dist})
        for dist in (
            "exponential",
            "weibull",
            "lognormal",
            "loglogistic",
            "gamma",
            "gengamma",
            "normal",
            "logistic",
        )
    },
    "gompertz": ("parametric_ph", {"baseline": "gompertz"}),
    "piecewise": ("parametric_ph", {"baseline": "piecewise", "cuts": [1.0, 2.0]}),
    "weibull_ph": ("parametric_ph", {"baseline": "weibull"}),
    **{
        f"spline_{scale}": ("royston_parmar", {"scale": scale, "df": 2})
        for scale in ("hazard", "odds", "normal")
    },
}


def simulate(seed, n=400, *, cured=0.0, visits=True):
    """Every kind of censoring, with entries, weights, offsets and a background hazard."""
    random = np.random.default_rng(seed)
    x, z, group = random.normal(size=n), random.normal(3, 1, size=n), random.integers(2, size=n)
    rate = random.uniform(0, 0.04, n)
    event = np.exp(0.6 + 0.3 * x + 0.4 * np.log(random.gamma(2, size=n) / 2) * np.sqrt(2))
    event[random.random(n) < special.expit(special.logit(cured) + 0.4 * (z - 3))] = np.inf
    event, end = np.minimum(event, random.exponential(1 / rate)), random.uniform(3, 14, n)
    time, upper = np.minimum(event, end), np.where(event <= end, event, np.inf)
    kind = np.where((upper < np.inf) & visits, random.integers(5, size=n), 4)
    upper = np.where(kind < 2, time * random.uniform(1.05, 1.5, n), upper)
    time = np.where(kind == 0, 0, np.where(kind == 1, time * random.uniform(0.6, 0.95, n), time))
    entry = np.where(random.random(n) < 0.3, 0.3 * time * random.random(n), 0)
    columns = {"x": x, "z": z, "group": group, "rate": rate, "time": time, "upper": upper, "entry": entry}
    return columns | {"w": random.integers(1, 3, n).astype(float), "o": random.normal(0, 0.1, n)}


def _spline(y, knots):
    """The columns of a restricted cubic spline, and their slopes."""
    values, slopes = [y], [np.ones_like(y)]
    for knot in knots[1:-1]:
        share = (knots[-1] - knot) / (knots[-1] - knots[0])
        for power, out in (3, values), (2, slopes):
            parts = [np.maximum(y - k, 0) ** power for k in (knot, knots[0], knots[-1])]
            out.append((parts[0] - share * parts[1] - (1 - share) * parts[2]) * (3 if power == 2 else 1))
    return values, slopes


def law(family, fit, params, rows, t):
    """The survival and the density of each row, at its own time or at a row of times."""
    p = dict(zip(fit.parameter_names, params, strict=True))
    column = lambda name: np.asarray(rows[name], float).reshape(-1, *[1] * (np.ndim(t) - 1))  # noqa: E731

    def linear(name):
        """A parameter, with its value in each stratum and its slopes."""
        total = p.get(name, 0.0) + sum(p.get(f"{name}[{s}]", 0) * (column("group") == s) for s in (0, 1))
        return total + sum((p.get(f"{name}:{v}", 0) + p.get(f"{v}:{name}", 0)) * column(v) for v in "xz")

    eta = p["Intercept"] + p["x"] * column("x") + linear("stratum") + (column("o") if "o" in rows else 0)
    sigma = np.exp(linear("log(scale)"))
    with np.errstate(all="ignore"):
        if family in ("normal", "logistic"):
            survival, density = ERRORS[family].sf(t, eta, sigma), ERRORS[family].pdf(t, eta, sigma)
        elif family in ERRORS:
            survival, density = (
                ERRORS[family].sf(np.log(t), eta, sigma),
                ERRORS[family].pdf(np.log(t), eta, sigma) / t,
            )
        elif family.endswith("gamma"):
            q = p.get("shape", sigma)
            shapes = q**-2, q / sigma, 0, np.exp(eta) * (q * q) ** (sigma / q)
            survival, density = stats.gengamma.sf(t, *shapes), stats.gengamma.pdf(t, *shapes)
        elif family.startswith("spline"):
            values, slopes = _spline(np.log(t), np.log(fit.knots))
            z, slope = (
                sum(linear(f"spline{j + 1}") * v for j, v in enumerate(part)) for part in (values, slopes)
            )
            w = ERRORS[family.removeprefix("spline_")]
            survival, density = np.where(t > 0, w.sf(eta + z), 1), w.pdf(eta + z) * slope / t
        else:
            if family == "gompertz":
                hazard, total = np.exp(linear("shape") * t), np.expm1(linear("shape") * t) / linear("shape")
            elif family == "weibull_ph":
                hazard, total = (k := np.exp(linear("log(shape)"))) * t ** (k - 1), t**k
            else:
                edges = [0, *fit.knots, np.inf]
                pieces = [(a, b, np.exp(linear(f"log(ratio from {a:g})"))) for a, b in pairwise(edges)]
                hazard = sum(ratio * ((a < t) & (t <= b)) for a, b, ratio in pieces)
                total = sum(ratio * (np.clip(t, a, b) - a) for a, b, ratio in pieces)
            survival = np.exp(-np.exp(eta) * total)
            density = np.exp(eta) * hazard * survival
    cured = special.expit(p["cure:Intercept"] + linear("cure")) if "cure:Intercept" in p else 0
    return cured + (1 - cured) * survival, (1 - cured) * density


def terms(family, fit, params, rows, background):
    """Each row's weighted log-likelihood."""
    time, upper, rate = rows["time"], rows["upper"], rows["rate"] * background
    survival, density = law(family, fit, params, rows, time)
    ends = np.where(upper < np.inf, upper, time)
    within = survival - np.exp(-rate * (ends - time)) * law(family, fit, params, rows, ends)[0]
    chance = np.where(upper == np.inf, survival, np.where(upper == time, density + rate * survival, within))
    return rows["w"] * np.log(chance / law(family, fit, params, rows, rows["entry"])[0])


def slopes(function, params, se, size=1e-4):
    """By central differences, with the parameters last."""
    steps = size * np.diag(se)
    return np.stack([(function(params + h) - function(params - h)) / (2 * h.sum()) for h in steps], axis=-1)
