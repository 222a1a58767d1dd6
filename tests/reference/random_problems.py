"""Compare small random problems with R: python tests/reference/random_problems.py [model ...]

Every problem gets a verdict. Those in capitals need a look, and `--show` prints both answers to them.
"""

import argparse
import subprocess
import sys
import warnings
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import raphson as rp
from reference.exchange import run_r
from reference.problems.verdicts import verdict

TOPICS = "cox_and_aft", "cox_terms", "glm", "paths", "competing", "families", "metrics"
MODELS = {
    name: (topic, model)
    for topic in TOPICS
    for name, model in import_module(f"reference.problems.{topic}").MODELS.items()
}


def solve(model, case):
    """raphson's answer, or its reason for giving none. Any warning but its own is an error."""
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", rp.ConvergenceWarning)
        warnings.simplefilter("ignore", rp.CollinearityWarning)
        try:
            return model.solve(case)
        except ValueError as error:
            return {"refusal": str(error)}


def ask_r(inputs):
    """R's answers, with None for a problem on which it crashes."""
    try:
        return run_r(Path(__file__).with_suffix(".R"), inputs)
    except subprocess.CalledProcessError as error:
        if error.returncode > 0:
            raise
    if len(inputs) == 1:
        return dict.fromkeys(inputs)
    items = list(inputs.items())
    return ask_r(dict(items[::2])) | ask_r(dict(items[1::2]))


def compare(name, numbers):
    """For each problem of a model: its number, its verdict, raphson's answer and R's."""
    topic, model = MODELS[name]
    cases = {str(number): model.draw(f"{name} {number}") for number in numbers}
    found = {number: solve(model, case) for number, case in cases.items()}
    inputs = {
        number: case | {"topic": topic, "model": name, "found": found[number].get("for_r")}
        for number, case in cases.items()
    }
    for number, answer in ask_r(inputs).items():
        with np.errstate(divide="ignore", invalid="ignore"):
            text = "R crashes" if answer is None else verdict(model, cases[number], found[number], answer)
        yield number, text, found[number], answer


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=MODELS, help=f"some of {', '.join(MODELS)}")
    parser.add_argument("--count", type=int, help="how many problems of each model")
    parser.add_argument("--first", type=int, default=0, help="the number of the first one")
    parser.add_argument("--show", action="store_true", help="print both answers where they need a look")
    chosen = parser.parse_args()
    for name in chosen.models:
        verdicts = defaultdict(list)
        numbers = range(chosen.first, chosen.first + (chosen.count or MODELS[name][1].count))
        for number, text, found, answer in compare(name, numbers):
            verdicts[text].append(number)
            if chosen.show and text[0].isupper():
                print(f"{name} {number}: {text}\nraphson: {found}\nR: {answer}\n")
        for text, numbers in sorted(verdicts.items()):
            examples = f": {' '.join(numbers[:20])}" if text[0].isupper() else ""
            print(f"{name} {len(numbers):5} {text}{examples}", flush=True)
