"""Additive hazards. Each case holds the arguments of `rp.aalen` or `rp.lin_ying`, and its `model`."""

import numpy as np

from reference import datasets
from reference.simulation import simulate


def cases():
    found = {f"aalen-{name}": datasets.REAL[name]() for name in ("larynx", "kidney", "channing")}
    # aareg goes on after the design has lost rank.
    found["aalen-larynx"]["event"] &= found["aalen-larynx"]["time"] < 4.5
    options = {
        "plain": {},
        "tied": {"tied": True, "weights": "fractional"},
        "entry": {"entry": True, "tied": True},
    }
    found |= {f"aalen-{name}": simulate(f"aalen-{name}", n=100, **more) for name, more in options.items()}
    found |= {"lin_ying-plain": simulate("lin_ying"), "lin_ying-entry": simulate("lin_ying", entry=True)}
    # timereg updates its risk sets only at the rows' times, so the entries are moved there.
    late = found["lin_ying-entry"]
    grid = np.append(0, np.sort(late["time"]))
    late["entry"] = grid[np.searchsorted(grid, late["entry"], "right") - 1]
    return {name: case | {"model": name.split("-")[0]} for name, case in found.items()}
