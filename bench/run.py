"""Time raphson beside its peers, check that they agree, and write docs/benchmarks/<suite>.md."""

import argparse
import dataclasses
import importlib
import json
import re
import sys
from pathlib import Path

# The bridge to R and the real data sets are shared with the tests.
sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))

from harness import Role, Workload, environment
from harness.page import markdown_table, write_page
from harness.results import format_ratio, measure, ratio

BENCH = Path(__file__).resolve().parent
RESULTS = BENCH / "results"
PAGES = BENCH.parent / "docs" / "benchmarks"
SUITES = sorted(path.stem for path in (BENCH / "suites").glob("[!_]*.py"))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("suites", nargs="*", metavar="suite", help=f"any of {', '.join(SUITES)}; all by default")
    add(
        "--only",
        metavar="PATTERN",
        default="",
        help="the workloads and tables to run, as a regular expression",
    )
    add("--peers", metavar="PATTERN", help="time only these peers; store nothing")
    add("--quick", action="store_true", help="time the small workloads briefly; store nothing")
    add("--budget", type=float, metavar="SECONDS", help="how long to repeat each call (1; 0.2 with --quick)")
    add("--render", action="store_true", help="write the pages from the stored results; time nothing")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")
    if options.budget is None:
        options.budget = 0.2 if options.quick else 1.0
    return options


def run_workload(workload: Workload, options: argparse.Namespace) -> list[dict]:
    contenders = [
        c for c in workload.contenders if c.role != Role.PEER or re.search(options.peers or "", c.name)
    ]
    timings = measure(dataclasses.replace(workload, contenders=contenders), options.budget)
    if value := ratio(timings, Role.OURS):
        print(f"  ratio to the fastest peer: {format_ratio(value, workload.target)}")
    return [dataclasses.asdict(timing) for timing in timings]


def run_suite(name: str, options: argparse.Namespace) -> list[dict]:
    """Run the chosen parts of a suite, merge them into its stored results, and return their records."""
    suite = importlib.import_module(f"suites.{name}").SUITE
    parts = {part.name: part for part in (*suite.workloads, *suite.tables)}
    file = RESULTS / f"{name}.json"
    stored = json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}

    def publish() -> None:
        current = {key: stored[key] for key in parts if key in stored}
        RESULTS.mkdir(exist_ok=True)
        file.write_text(json.dumps(current, indent=1) + "\n", encoding="utf-8")
        write_page(PAGES / f"{name}.md", suite, current)

    if options.render:
        if stored:
            publish()
        return []

    records = []
    for part in parts.values():
        if not re.search(options.only, part.name) or (options.quick and not part.quick):
            continue
        print(f"{name}: {part.name}", flush=True)
        if isinstance(part, Workload):
            records.append({"timings": run_workload(part, options)})
        else:
            records.append({"rows": part.rows()})
            print(markdown_table(records[-1]["rows"]))
        # Publishing each part at once lets an interrupted run keep what it measured.
        if not options.quick and options.peers is None:
            stored[part.name] = records[-1] | {"environment": environment.describe(suite)}
            publish()
    return records


def main() -> None:
    options = parse_arguments()
    records = [record for name in options.suites or SUITES for record in run_suite(name, options)]
    if not records and not options.render:
        sys.exit("No workload or table matches.")
    if not all(timing["agrees"] for record in records for timing in record.get("timings", ())):
        sys.exit("Some answers disagree with raphson's.")


if __name__ == "__main__":
    main()
