"""Cases shared with R, and R's stored answers to them. See README.md in this folder."""

import functools
import importlib
import json
from pathlib import Path

import numpy as np

AREAS = Path(__file__).parent / "areas"


def area_names():
    """The names of all areas: one for each R script."""
    return sorted(script.stem for script in AREAS.glob("*.R"))


@functools.cache
def cases(area):
    """The inputs of an area, as `{case name: {argument: value}}`. Tests share them and must not edit them."""
    return importlib.import_module(f"reference.areas.{area}").cases()


@functools.cache
def expected(area):
    """R's answers, as `{case name: {quantity: number, array or dict}}`."""

    def with_arrays(fields):
        return {key: np.array(value) if isinstance(value, list) else value for key, value in fields.items()}

    return json.loads((AREAS / f"{area}.json").read_text(encoding="utf-8"), object_hook=with_arrays)


def assert_close(actual, wanted, rtol=1e-8, atol=0.0):
    """Compare entry by entry. R has no scalars, so a stored number also matches an array of one."""
    actual = np.asarray(actual, dtype=float)
    if np.ndim(wanted) == 0 and actual.shape == (1,):
        actual = actual[0]
    assert np.shape(actual) == np.shape(wanted), f"shape {np.shape(actual)}, wanted {np.shape(wanted)}"
    np.testing.assert_allclose(actual, wanted, rtol=rtol, atol=atol)


def assert_cov_close(actual, wanted, rtol=1e-8):
    """Compare covariances relative to the standard errors, since an entry off the diagonal may be near 0."""
    se = np.sqrt(np.diag(wanted))
    assert np.shape(actual) == np.shape(wanted), f"shape {np.shape(actual)}, wanted {np.shape(wanted)}"
    np.testing.assert_allclose(actual / np.outer(se, se), wanted / np.outer(se, se), rtol=0, atol=rtol)
