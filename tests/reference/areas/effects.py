"""Standardized survival and risk, and effects through splines. The second column is the treatment."""

import numpy as np

from reference.simulation import simulate


def cases():
    found = {
        "plain": simulate("effects", n=200),
        "tied": simulate("effects-tied", n=200, tied=True) | {"ties": "breslow"},
        "strata": simulate("effects-strata", n=240, strata=3),
    }
    return {
        name: case | {"times": np.quantile(case["time"], [0.1, 0.4, 0.7])} for name, case in found.items()
    }
