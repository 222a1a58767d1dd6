"""What an optimiser returns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike

from raphson._core.optimize import read_pairs
from raphson._plots.optimiser import HistoryPlots
from raphson._scipy import with_scipy_base
from raphson._summary import Table
from raphson.optimize.callbacks import Floats

if TYPE_CHECKING:
    import pandas

_FIRST = ("message", "success", "verified", "outcome", "status", "method", "fun", "x")


class OptimizeResult(dict[str, Any]):
    """A dictionary whose entries are also attributes, like scipy's class of the same name.

    In a program that has imported scipy.optimize, it is an instance of that class too.
    """

    def __new__(cls, /, *args: Any, **entries: Any) -> Self:
        return dict.__new__(with_scipy_base(cls, "OptimizeResult") if cls is OptimizeResult else cls)

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    def __delattr__(self, name: str) -> None:
        self.__getattr__(name)
        del self[name]

    def __dir__(self) -> list[str]:
        return list(self)

    def __repr__(self) -> str:
        names = [name for name in _FIRST if name in self] + [name for name in self if name not in _FIRST]
        width = max(map(len, names), default=0)
        indent = "\n" + " " * (width + 2)
        with np.printoptions(threshold=30, edgeitems=2):
            lines = [f"{name:>{width}}: " + _brief(self[name]).replace("\n", indent) for name in names]
        return "\n".join(lines) or f"{type(self).__name__}()"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


def _brief(value: Any) -> str:
    if isinstance(value, History):
        return f"{len(value)} points"
    return str(getattr(value, "name", value))


@dataclass(frozen=True, repr=False, eq=False)
class History(HistoryPlots):
    """The start and every iterate, one to a row. `jac` is NaN where the method found no gradient."""

    x: Floats
    """The parameters."""
    fun: Floats
    """The objective's values."""
    jac: Floats
    """Its gradients."""

    def __len__(self) -> int:
        return len(self.fun)

    def __getitem__(self, key: int | slice | str) -> Any:
        """A column by its name, or a row by its number."""
        if isinstance(key, str):
            return vars(self)[key]
        return OptimizeResult({name: column[key] for name, column in vars(self).items()})

    def __iter__(self) -> Iterator[OptimizeResult]:
        return (self[row] for row in range(len(self)))

    def to_pandas(self) -> "pandas.DataFrame":
        """The unrounded values as a data frame."""
        return self._table(self.x.shape[1]).to_pandas()

    def _table(self, shown: int = 6) -> Table:
        parameters = range(min(shown, self.x.shape[1]))
        columns = {f"x[{j}]": self.x[:, j] for j in parameters} | {"fun": self.fun}
        if not np.isnan(self.jac).all():
            columns |= {f"jac[{j}]": self.jac[:, j] for j in parameters}
        return Table(list(map(str, range(len(self)))), columns, "step", dict.fromkeys(columns, "#.5g"))

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()


class InverseHessian:
    """L-BFGS's estimate of the inverse Hessian, as an operator: `h @ v`, `h.todense()`."""

    dtype = np.dtype(np.float64)

    def __init__(self, pairs: object, metric: Floats, theta: float, sign: float) -> None:
        self._pairs, self._metric, self._theta, self._sign = pairs, metric, theta, sign

    @property
    def shape(self) -> tuple[int, int]:
        """(n, n), for n parameters."""
        return len(self._metric), len(self._metric)

    @property
    def sk(self) -> Floats:
        """The remembered steps, one to a row."""
        return self._read()[0] * self._metric

    @property
    def yk(self) -> Floats:
        """The changes of gradient over them."""
        return self._read()[1] / self._metric

    @property
    def n_corrs(self) -> int:
        """The number of those steps."""
        return len(self._read()[0])

    @property
    def rho(self) -> Floats:
        """One over the product of each step with its change of gradient."""
        steps, changes = self._read()
        products: Floats = np.sum(steps * changes, axis=1)
        return 1 / products

    def _read(self) -> tuple[Floats, Floats]:
        if not isinstance(self._pairs, np.ndarray):
            self._pairs = np.reshape(read_pairs(self._pairs), (2, -1, self.shape[0]))
        elif self._pairs.ndim == 2:  # the whole matrix, which the steps along its eigenvectors define
            values, vectors = np.linalg.eigh(self._pairs)
            self._pairs = np.array([(vectors * values).T, vectors.T])
        return self._pairs[0], self._pairs[1]

    def __getstate__(self) -> dict[str, Any]:
        self._read()
        return vars(self)

    def dot(self, vectors: ArrayLike) -> Floats:
        """The product with a vector or a matrix."""
        rows = np.asarray(vectors, dtype=np.float64).T * self._metric
        pairs = list(zip(*self._read(), strict=True))
        weights = []
        for s, y in reversed(pairs):
            weights.append(rows @ s / (s @ y))
            rows -= np.multiply.outer(weights[-1], y)
        rows /= self._theta
        for s, y in pairs:
            rows += np.multiply.outer(weights.pop() - rows @ y / (s @ y), s)
        return (self._sign * self._metric * rows).T

    __matmul__ = __call__ = matvec = matmat = dot

    def todense(self) -> Floats:
        """The whole matrix."""
        return self.dot(np.eye(self.shape[0]))

    def __repr__(self) -> str:
        return f"<{self.shape[0]}x{self.shape[1]} inverse Hessian >"
