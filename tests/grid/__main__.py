"""Counts false successes, false failures and disagreements, by problem and by entry point."""

import argparse
from collections import Counter

import numpy as np

from grid.problems import PROBLEMS
from grid.runs import Verdict, run_grid, tally

parser = argparse.ArgumentParser("python -m grid", description=__doc__)
parser.add_argument("-p", "--problems", default="", help="a regular expression")
parser.add_argument("-e", "--entries", default="", help="a regular expression")
parser.add_argument("-n", "--seeds", type=int, default=3, help="how many draws of each problem")
parser.add_argument("-s", "--first", type=int, default=0, help="the first seed")
parser.add_argument("-v", "--verbose", action="store_true", help="print each run that is not right")
options = parser.parse_args()
np.set_printoptions(precision=6, linewidth=200)

runs = []
for run in run_grid(range(options.first, options.first + options.seeds), options.problems, options.entries):
    runs.append(run)
    if options.verbose and run.verdict is not Verdict.RIGHT:
        where = f"{run.problem}, seed {run.seed}, {run.entry}"
        print(f"{run.verdict.value}: {where}: {run.outcome} after {run.calls} calls {run.detail}", flush=True)


def show(label, chosen, other):
    counts = "".join(f"{count or '.':>{len(name) + 2}}" for name, count in tally(chosen).items())
    calls = np.median([run.calls for run in chosen if run.calls] or [0])
    wrong = (run for run in chosen if run.verdict in (Verdict.FALSE_SUCCESS, Verdict.FALSE_FAILURE))
    worst = Counter(getattr(run, other) for run in wrong).most_common(3)
    print(f"{label:46}{counts}{calls:7.0f}  {'; '.join(f'{name} {count}' for name, count in worst)}")


for field, other in ("problem", "entry"), ("entry", "problem"):
    print(f"\n{field:46}  {'  '.join(tally([]))}  calls  most often false")
    for label in dict.fromkeys(getattr(run, field) for run in runs):
        show(label, [run for run in runs if getattr(run, field) == label], other)
print()
show("everyday problems", [run for run in runs if PROBLEMS[run.problem].everyday], "problem")
show("all", runs, "problem")
