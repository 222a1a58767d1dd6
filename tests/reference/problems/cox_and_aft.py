"""Cox and accelerated failure time models, against coxph and survreg."""

import numpy as np

import raphson as rp
from reference.intervals import inspected
from reference.problems.verdicts import Model, has_maximum, is_separated
from reference.simulation import random_state, simulate

DISTS = {"weibull": 0.3, "loglogistic": 0.22, "lognormal": 0.22, "exponential": 0.16, "gengamma": 0.1}


def problem(name, is_cox):
    """The arguments of `rp.cox` or of `rp.aft`."""
    random = random_state(name + " options")
    n = round(5 * 40 ** random.uniform())
    ties = random.choice(["efron", "breslow", "exact"], p=[0.5, 0.25, 0.25])
    dist = random.choice(list(DISTS), p=list(DISTS.values()))
    exact = is_cox and ties == "exact"

    def sometimes(share):
        return random.uniform() < share

    entry = sometimes(0.3 if is_cox else 0.12)
    case = simulate(
        name,
        n=min(n, 14) if exact and entry else n,  # there R lists every subset of the risk set
        p=random.randint(1, 5),
        tied=sometimes(0.5),
        strata=random.randint(2, 4) * (sometimes(0.3) and (is_cox or dist != "exponential")),
        weights=random.choice(["integer", "fractional"]) if sometimes(0.3) and not exact else None,
        offset=sometimes(0.25),
        entry=entry,
        clusters=max(2, n // 3) * (sometimes(0.2) and not exact),
    )
    n = len(case["time"])
    if "cluster" in case:  # one cluster alone is refused
        case["cluster"][:2] = 0, 1
    case["X"] = case["X"] / np.resize([1.0, 1.0, 10.0], case["X"].shape[1])
    if sometimes(0.25):  # a rare binary column
        case["X"][:, -1] = random.permutation(n) < random.randint(1, 4)
    if sometimes(0.2):  # few events
        case["event"] &= random.uniform(size=n) < 4 / n
    if sometimes(0.15):  # heavy ties
        case["time"] = 8 * np.ceil(case["time"] / 8)
    if is_cox:
        return case | {"ties": str(ties)}
    if sometimes(0.4):
        return inspected(name, case) | {"dist": str(dist)}
    upper = np.where(case.pop("event"), case["time"], np.inf)
    return case | {"upper": upper, "dist": str(dist)}


def solve(case):
    found = (rp.aft if "dist" in case else rp.cox)(**case)
    str(found.summary())
    return {"fit": found, "for_r": np.nan_to_num(parameters(found))}


def parameters(found):
    return getattr(found, "params", found.coef)


def agrees(found, answer):
    """Estimates are compared relative to their size plus their standard error."""
    wanted, naive = np.atleast_1d(answer["params"], answer["naive"])
    if not np.array_equal(np.isnan(parameters(found)), np.isnan(wanted)):
        return False
    errors = [(parameters(found) - wanted) / (np.abs(wanted) + np.sqrt(naive))]
    if "rough" in answer:
        return np.nanmax(np.abs(errors)) < 1e-3
    errors.append(np.sqrt(np.diag(found.naive_cov) / naive) - 1)
    if "variances" in answer:
        errors.append((np.diag(found.cov) - answer["variances"]) / (naive + answer["variances"]))
    return np.nanmax(np.abs(errors)) < 1e-7


def judge_success(case, found, answer):
    gain, margin = found.loglik - answer["loglik"], 1e-8 * (1 + abs(found.loglik))
    if abs(found.loglik - answer.get("loglik_at_found", found.loglik)) > margin:
        return "WRONG LOG-LIKELIHOOD"
    if "ties" in case and not has_maximum(answer) and is_separated(case):
        return "SUCCESS UNDER SEPARATION"
    if gain < -margin:
        return "SUCCESS, BUT R IS LIKELIER"
    if np.isnan(parameters(found)).all():
        return "every column left out"
    if agrees(found, answer):
        return "same maximum"
    if gain > margin or answer["complaint"]:
        return "success, where R failed or stopped short"
    return "SAME LIKELIHOOD, OTHER ESTIMATES OR ERRORS"


def judge_failure(case, found, answer):
    outcome = found.outcome.name.lower()
    if found.n_events < found.coef.size - ("dist" in case):
        return f"more columns than events ({outcome})"
    exists = not is_separated(case) if "ties" in case else has_maximum(answer)
    passed_it = found.outcome == rp.Outcome.INFINITE_ESTIMATE and found.loglik > answer["loglik"]
    if exists and not ("dist" in case and passed_it):
        return f"FAILURE DESPITE A MAXIMUM ({outcome})"
    if found.loglik < answer["loglik"] - 1e-3 and "shape" not in found.infinite:
        return "NO MAXIMUM, BUT R IS LIKELIER"
    return f"no maximum ({outcome})"


def judge(case, found, answer):
    return (judge_success if found["fit"].success else judge_failure)(case, found["fit"], answer)


MODELS = {
    "cox": Model(lambda name: problem(name, True), solve, 1000, judge=judge),
    "aft": Model(lambda name: problem(name, False), solve, 1000, judge=judge),
}
