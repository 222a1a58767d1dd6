"""Natural splines that are learnt on `x` and evaluated at `new`. The other arguments are those of `ns`."""

import numpy as np

from reference.simulation import random_state


def cases():
    x, new = random_state("splines").gamma(3, 10, size=60), np.array([-40, 0, 12.5, 30, 55, 90, 400])
    options = {f"df-{df}": {"df": df} for df in (1, 2, 3, 4, 7)}
    options["knots"] = {"knots": [40.0, 20.0]}
    options["bounds"] = {"df": 3, "lower_bound": 10.0, "upper_bound": 50.0}
    options["on-the-bounds"] = {"df": 6, "x": x.clip(20, 40)}
    return {name: {"x": x, "new": new} | own for name, own in options.items()}
