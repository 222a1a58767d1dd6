"""Hand arrays to an R script without rounding, and read its answers. The other half is exchange.R."""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np


def run_r(script, cases):
    """Run `script`, which defines `answer(case)`, on `{name: {argument: value}}`. Return `{name: answer}`."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        with open(folder / "arrays.bin", "wb") as arrays:
            manifest = {
                name: {key: _describe(value, arrays) for key, value in case.items() if value is not None}
                for name, case in cases.items()
            }
        (folder / "cases.json").write_text(json.dumps(manifest), encoding="utf-8")
        subprocess.run(["Rscript", "--vanilla", Path(__file__).with_suffix(".R"), script, folder], check=True)
        return _with_non_finite(json.loads((folder / "answers.json").read_text(encoding="utf-8")))


def _describe(value, arrays):
    """The manifest's entry for a value. Numbers are appended to `arrays`, by columns as R stores them."""
    array = np.asarray(value)
    if array.dtype.kind in "OU" or (array.dtype.kind == "b" and array.ndim == 0):
        return {"literal": array.tolist()}
    np.asarray(array.T, dtype="<f8", order="C").tofile(arrays)
    return {"shape": array.shape or (1,)}


def _with_non_finite(value):
    """Turn the strings that stand for NA, NaN and infinities in R's JSON back into numbers."""
    if isinstance(value, dict):
        return {key: _with_non_finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_non_finite(item) for item in value]
    return {"NA": np.nan, "NaN": np.nan, "Inf": np.inf, "-Inf": -np.inf}.get(value, value)
