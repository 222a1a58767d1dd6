"""A large Hessian from Python, in the form that suits the method."""

from typing import Any

import numpy as np

from raphson.optimize.callbacks import Floats, PythonSpec, Spec, StartError, as_output, describe, is_operator
from raphson.optimize.options import require_dense
from raphson.optimize.sparse import as_pattern, is_sparse

# The most parameters for which any Hessian is simply copied into a dense one.
_MOST_COPIED = 100


class KeptHessian:
    """Calls `hess` once at each point, and keeps the matrix as it came. `hess` may reuse its array."""

    def __init__(self, hessian: PythonSpec, x: Floats) -> None:
        self._function, self._args = hessian.function, hessian.args
        self.calls = 0
        self._asymmetric = False
        self._evaluate(x)

    def describe_for(self, method: str) -> tuple[Spec | None, Spec | None, bool]:
        """The core's Hessian and product, and whether the first is sparse."""
        matrix = describe(self.matrix, "hess", (), None)
        if method == "newton":
            sparse = is_sparse(self._matrix)
            return PythonSpec(self.matrix, (), "hess", as_pattern) if sparse else matrix, None, sparse
        self._examine()
        # Only the verifier may want a copy, and only of a matrix that is dense anyway.
        dense = isinstance(self._matrix, np.ndarray)
        return matrix if dense else None, describe(self.product, "hess", (), None), False

    def _examine(self) -> None:
        """Check by two products what a copy would have shown: that the matrix is finite and symmetric."""
        probe = np.cos(np.arange(self._at.size))
        right = as_output(self._matrix @ probe, "hess", probe.shape)
        if not np.isfinite(right).all():
            raise StartError("hess is not finite (NaN or infinite) at the start x0")
        if not is_operator(self._matrix):  # an operator need not have a transpose
            self._asymmetric = np.abs(right - probe @ self._matrix).max() > 1e-6 * np.abs(right).max()

    def _evaluate(self, x: Floats) -> None:
        self._at = x.copy()
        self._matrix: Any = None  # so that the new matrix can have the old one's memory
        self.calls += 1
        matrix, shape = self._function(x.copy(), *self._args), (x.size, x.size)
        if not (is_sparse(matrix) or is_operator(matrix)):
            require_dense("hess", x.size)
            matrix = as_output(matrix, "hess", shape)
        elif matrix.shape != shape:
            raise ValueError(f"hess must return a matrix of shape {shape}, but returned shape {matrix.shape}")
        self._matrix = matrix

    def matrix(self, x: Floats) -> Any:
        if not np.array_equal(x, self._at):
            self._evaluate(x)
        return self._matrix

    def product(self, x: Floats, p: Floats) -> Any:
        matrix = self.matrix(x)
        return (matrix @ p + p @ matrix) / 2 if self._asymmetric else matrix @ p

    def report(self, x: Floats) -> Any:
        """The Hessian for a result at `x`, in its own form and safe from later calls of `hess`."""
        matrix = self.matrix(x)
        if is_operator(matrix):
            return matrix
        return (matrix + matrix.T) / 2 if self._asymmetric else matrix.copy()


def keep_if_large(hessian: Spec, method: str, x: Floats) -> KeptHessian | None:
    """The Hessian at the start `x`, if the method can do without a dense copy and that is worth while."""
    if x.size <= _MOST_COPIED or method not in ("newton", "newton-cg") or hessian.native:
        return None
    return KeptHessian(hessian, x)
