"""Functions of a fit's parameters, with errors by the delta method."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from inspect import Parameter, signature
from typing import Any, Self

import numpy as np

from raphson._arguments import critical_value
from raphson._core.special import t_quantile
from raphson._state import array, expect
from raphson._stored import Stored
from raphson._summary import Table, Tabular, interval_columns
from raphson.optimize.callbacks import Floats, as_floats
from raphson.optimize.fitting.parameters import Box, places, sides


class Derived(Tabular, Stored, kind="derived"):
    """What `derive` returns. It unpacks as `estimate, se`.

    Attributes
    ----------
    estimate, se : float or ndarray
        The quantity and its standard error, which is infinite if it uses an unidentified parameter.
    """

    def __init__(self, estimate: Any, se: Any, dof: Any) -> None:
        """`dof` is infinite where the normal's quantile applies."""
        self.estimate, self.se = np.asarray(estimate, float)[()], np.asarray(se, float)[()]
        self._dof = np.array(np.broadcast_to(dof, np.shape(estimate)), float)

    @property
    def value(self) -> Any:
        """The same as `estimate`."""
        return self.estimate

    def confint(self, level: float = 0.95) -> Floats:
        """The estimate give or take a multiple of its error, with a last axis for (lower, upper).

        Parameters
        ----------
        level
            The confidence level.
        """
        normal, known = critical_value(level), np.isinf(self._dof)
        student = -t_quantile(np.asarray((1 - level) / 2), np.where(known, 1, np.maximum(self._dof, 1)))
        half = np.where(known, normal, student) * self.se
        return np.stack([self.estimate - half, self.estimate + half], -1)

    def __iter__(self) -> Iterator[Any]:
        return iter((self.estimate, self.se))

    def _table(self) -> Table:
        labels = [", ".join(map(str, place)) for place in np.ndindex(self._dof.shape)]
        columns = {"estimate": np.ravel(self.estimate), "se": np.ravel(self.se)}
        lower, upper = self.confint().reshape(-1, 2).T
        return Table(labels, columns | interval_columns(lower, upper, 0.95))

    def _to_state(self) -> dict[str, Any]:
        return {"estimate": np.asarray(self.estimate), "se": np.asarray(self.se), "dof": self._dof}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        alike = array(*state["dof"].shape)
        expect(state, estimate=alike, se=alike, dof=alike)
        return cls(state["estimate"], state["se"], state["dof"])


class ByName:
    """A function whose arguments are named after parameters, as a function of them all."""

    def __init__(self, function: Callable[..., Any], names: Sequence[str]) -> None:
        if not callable(function):
            raise TypeError(
                f"a function of the parameters, such as lambda a, k: a / k, is needed, not {function!r}"
            )
        declared = signature(function).parameters.values()
        known = {name.partition("[")[0] for name in names}
        self._function, self._whole = (
            function,
            any(each.kind is Parameter.VAR_POSITIONAL for each in declared),
        )
        self._places = {
            each.name: places(each.name, names)
            for each in declared
            if not self._whole
            and each.kind is not Parameter.VAR_KEYWORD
            and (each.default is each.empty or each.name in known)
        }
        used = range(len(names)) if self._whole else self._places.values()
        self.used: list[int] = [int(j) for place in used for j in np.ravel(place)]

    def __call__(self, params: Any) -> Any:
        if self._whole:
            return self._function(*params)
        return self._function(**{name: params[place] for name, place in self._places.items()})


def find_slopes(function: ByName, params: Floats, se: Floats, box: Box) -> tuple[Floats, Floats]:
    """The values, and their derivatives along a new last axis, by central differences within the bounds.

    `params` and `se` have the parameters on their first axis, and any fits on the others.
    """

    def at(point: Floats) -> Floats:
        return as_floats(function(point), "a function of the parameters")

    values = at(params.copy())
    slopes = np.zeros((*values.shape, len(params)))
    lower, upper = sides(box, len(params))
    sizes = np.abs(params)
    steps = np.maximum(1e-5 * np.where(np.isfinite(se), se, np.where(sizes > 0, sizes, 1)), 1e-10 * sizes)
    for j in function.used:
        above, below = params.copy(), params.copy()
        above[j], below[j] = (
            np.minimum(params[j] + steps[j], upper[j]),
            np.maximum(params[j] - steps[j], lower[j]),
        )
        with np.errstate(all="ignore"):
            slopes[..., j] = np.where(
                above[j] == below[j], 0, (at(above) - at(below)) / (above[j] - below[j])
            )
    return values, slopes


def derive(
    function: Callable[..., Any], names: Sequence[str], params: Floats, cov: Floats, box: Box, dof: Any
) -> Derived:
    """`params` and `cov` have any fits on their first axes. The function then gets an array of each."""
    variances = cov.diagonal(axis1=-2, axis2=-1)
    by_parameter = np.moveaxis(params, -1, 0), np.moveaxis(np.sqrt(variances), -1, 0)
    values, slopes = find_slopes(ByName(function, names), *by_parameter, box)
    with np.errstate(all="ignore"):
        variance = np.einsum("...i,...ij,...j->...", slopes, np.where(np.isfinite(cov), cov, 0), slopes)
    unknown = np.where((slopes != 0) & ~np.isfinite(variances), variances, 0).sum(axis=-1)
    return Derived(values, np.sqrt(np.maximum(variance, 0) + unknown), dof)
