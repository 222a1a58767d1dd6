"""Compare small random fits with R: python tests/reference/random_problems.py [--count N]

Every problem gets a verdict. Those in capitals need a look, and `problem(number)` gives their arguments.
"""

import argparse
import sys
import warnings
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy.optimize import linprog

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import raphson as rp
from reference.exchange import run_r
from reference.intervals import inspected
from reference.simulation import random_state, simulate

DISTS = {"weibull": 0.3, "loglogistic": 0.22, "lognormal": 0.22, "exponential": 0.16, "gengamma": 0.1}
# A variance above this, on columns whose spread is near 1, is that of an estimate on its way to infinity.
LARGEST_VARIANCE = 1e4


def problem(number):
    """The arguments of `rp.cox` for an even number, and of `rp.aft` for an odd one."""
    name = f"problem {number}"
    random = random_state(name + " options")
    n, is_cox = round(5 * 40 ** random.uniform()), number % 2 == 0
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


def fit(case):
    """raphson's fit. Any warning but its own is an error."""
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", rp.ConvergenceWarning)
        found = (rp.aft if "dist" in case else rp.cox)(**case)
        str(found.summary())
    return found


def parameters(found):
    return getattr(found, "params", found.coef)


def is_separated(case):
    """Whether some direction raises a term of the partial likelihood for ever, and lowers none."""
    X, time, event = case["X"], case["time"], case["event"]
    strata = case.get("strata", np.zeros(len(time)))
    rivals = event[:, None] & (strata[:, None] == strata) & (time[:, None] <= time)
    rivals &= case.get("entry", -np.inf) < time[:, None]
    if case["ties"] == "exact":
        rivals &= ~(event & (time[:, None] == time))
    gaps = (X[:, None] - X)[rivals]
    if len(gaps) == 0:
        return False
    return linprog(-gaps.sum(axis=0), -gaps, np.zeros(len(gaps)), bounds=(-1, 1)).fun < -1e-6


def has_maximum(answer):
    """Whether R ended without complaint, at finite estimates with moderate variances."""
    variances = np.atleast_1d(answer["naive"])
    moderate = ((variances > 0) & (variances < LARGEST_VARIANCE)).all()
    return moderate and not answer["complaint"] and np.isfinite(answer["loglik"])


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


def compare(numbers):
    """`{(model, verdict): problem numbers}`."""
    cases = {str(number): problem(number) for number in numbers}
    fits = {name: fit(case) for name, case in cases.items()}
    inputs = {name: case | {"found": np.nan_to_num(parameters(fits[name]))} for name, case in cases.items()}
    answers = run_r(Path(__file__).with_suffix(".R"), inputs)
    verdicts = defaultdict(list)
    for name, case in cases.items():
        judge = judge_success if fits[name].success else judge_failure
        with np.errstate(divide="ignore", invalid="ignore"):
            verdict = judge(case, fits[name], answers[name])
        verdicts["aft" if "dist" in case else "cox", verdict].append(name)
    return verdicts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000, help="how many problems to fit")
    parser.add_argument("--first", type=int, default=0, help="the number of the first one")
    chosen = parser.parse_args()
    verdicts = compare(range(chosen.first, chosen.first + chosen.count))
    for (model, verdict), names in sorted(verdicts.items()):
        examples = f": {' '.join(names[:20])}" if verdict[0].isupper() else ""
        print(f"{model} {len(names):5} {verdict}{examples}")
