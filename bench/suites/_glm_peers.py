"""The peers of `rp.glm` that more than one suite times."""

from pathlib import Path

import numpy as np
from harness import Contender, RContender


def by_glum(data):
    from glum import GeneralizedLinearRegressor

    settings = {
        "alpha": 0,
        "drop_first": True,
        "gradient_tol": 1e-8,
        "robust": False,
        "expected_information": True,
    }

    def fit():
        found = GeneralizedLinearRegressor(family=data["family"], **settings)
        found.fit(data["X"], data["y"], store_covariance_matrix=True)
        return {"coef": np.append(found.intercept_, found.coef_)}

    return fit


GLUM = Contender("glum", by_glum, tolerance=1e-5)
# Its covariance has the weights of the step before the last.
R = RContender("R", Path(__file__).with_suffix(".R"), tolerance=1e-3)
