"""Run each example as a user would."""

import subprocess
import sys
from pathlib import Path

import pytest

from optimize.symbolic import HAS_COMPILER

EXAMPLES = sorted((Path(__file__).parents[1] / "examples").glob("*.py"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_example_runs(example, tmp_path):
    if example.name == "minimize_c.py" and not HAS_COMPILER:
        pytest.skip("needs GCC or Clang, as cc or in CC")
    run = subprocess.run([sys.executable, example], cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr
    assert "ConvergenceWarning" not in run.stderr
