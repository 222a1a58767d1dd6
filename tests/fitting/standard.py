"""The problems of Moré, Garbow and Hillstrom, as vectors of residuals."""

import numpy as np

from optimize.symbolic import node, statements


def residual_function(problem):
    columns, steps, names = statements(problem.residuals([node("x", j) for j in range(len(problem.start))]))
    scope = vars(np) | {"atan": np.arctan} | {name: np.array(values) for name, values in columns.items()}
    body = "".join(f"{name} = {text}; " for name, text in steps.items())
    exec(f"def f(x): {body}return hstack([{', '.join(names)}])", scope)
    return scope["f"]
