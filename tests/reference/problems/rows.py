"""Random data as users have it: small, tied, with rare levels, and in awkward units."""

import numpy as np

from reference.simulation import random_state, simulate

ROW_ARGUMENTS = "time", "event", "y", "upper", "entry", "strata", "weights", "offset", "cluster", "robust"


class Chance:
    """The random choices of one problem."""

    def __init__(self, name):
        self.name, self.random = name, random_state(name + " options")

    def sometimes(self, share):
        return self.random.uniform() < share

    def one_of(self, *choices):
        return choices[self.random.randint(len(choices))]

    def size(self, least, most):
        return round(least * (most / least) ** self.random.uniform())

    def rows(self, n, p, *options):
        """Survival data with any of the options: entry, strata, weights, offset and cluster."""
        has = {option: self.sometimes(0.25) for option in options}.get
        case = simulate(
            self.name,
            n=n,
            p=p,
            tied=self.sometimes(0.5),
            strata=self.random.randint(2, 4) if has("strata") else 0,
            weights=self.one_of("integer", "fractional") if has("weights") else None,
            offset=has("offset"),
            entry=has("entry"),
            clusters=max(2, n // 3) if has("cluster") else 0,
        )
        case["X"] = (case["X"] - np.resize([2, 0, 50], p)) / np.resize([1, 1, 10], p)
        if "cluster" in case:  # one cluster alone is refused
            case["cluster"][:2] = 0, 1
        if self.sometimes(0.2):  # a rare binary column
            case["X"][:, -1] = self.random.permutation(n) < self.random.randint(1, 6)
        if self.sometimes(0.15):  # few events
            case["event"] &= self.random.uniform(size=n) < 0.25
        if self.sometimes(0.15):  # heavy ties
            case["time"] = 4 * np.ceil(case["time"] / 4)
        case["robust"] = "cluster" in case or bool(np.any(case.get("weights", 0) % 1))
        return case | self.units(p)

    def units(self, p):
        """R gets columns whose spread is near 1, and raphson gets them in these units, from these origins."""
        awkward = self.sometimes(0.5)
        return {
            "units": 10.0 ** (awkward * self.random.randint(-6, 8, p)),
            "origins": awkward * self.random.choice([0.0, 0.0, 50.0, 2000.0], p),
        }

    def levels(self, n):
        """Labels from 0, of enough levels to be kept compressed. The last ones are rare."""
        shares = 1 / np.arange(1, self.random.randint(36, 50)) ** self.one_of(0, 0.5, 1)
        return np.unique(self.random.choice(len(shares), n, p=shares / shares.sum()), return_inverse=True)[1]


def covariates(case):
    """X as raphson gets it."""
    return (case["X"] + case["origins"]) * case["units"]


def arguments(case, *others):
    """The case's rows, and any of the other arguments that it has."""
    return {name: case[name] for name in (*ROW_ARGUMENTS, *others) if name in case}


def first_rows(case, count=3):
    """Keywords that predict for the case's first rows."""
    return {"X": covariates(case)[:count]} | {k: case[k][:count] for k in ("strata", "offset") if k in case}


def times_within(case, groups=0):
    """Three times at which every group is still followed up."""
    time = case["time"]
    last = min(time[groups == group].max() for group in np.unique(groups))
    return np.quantile(time[time <= last], [0.2, 0.5, 0.9], method="lower")
