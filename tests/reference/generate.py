"""Regenerate R's reference values: python tests/reference/generate.py [area ...]"""

import argparse
import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import reference
from reference.exchange import run_r

# Far more than any test asks for, and few enough to drop most of the rounding noise.
DIGITS = 12


def rounded(value):
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [rounded(item) for item in value]
    return float(f"{value:.{DIGITS}g}") if isinstance(value, float) else value


def generate(area):
    answers = run_r(reference.AREAS / f"{area}.R", reference.cases(area))
    # One case to a line, so that a diff shows which cases changed.
    lines = [
        f"{json.dumps(name)}:{json.dumps(rounded(answer), separators=(',', ':'))}"
        for name, answer in answers.items()
    ]
    (reference.AREAS / f"{area}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print(f"{area}: {len(answers)} cases")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "areas", nargs="*", help=f"any of {', '.join(reference.area_names())}; all by default"
    )
    chosen = parser.parse_args().areas or reference.area_names()
    if unknown := set(chosen) - set(reference.area_names()):
        parser.error(f"no such area: {', '.join(sorted(unknown))}")
    for name in chosen:
        generate(name)
