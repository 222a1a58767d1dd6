"""What the fits of `curve_fit_many` share, and how a block of them reaches the core."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from raphson._batch import Arrays, Watch
from raphson._core.curve_batch import fit_curves
from raphson.optimize.callbacks import Floats, Spec, is_native
from raphson.optimize.fitting.data import Data, read_predictors
from raphson.optimize.fitting.parameters import is_compiled
from raphson.optimize.fitting.problem import describe_on_copy
from raphson.optimize.fitting.settings import Settings
from raphson.optimize.fitting.units import Judge, restart
from raphson.optimize.many.stack import Stack, readable


@dataclass(frozen=True)
class CurveJob:
    """The arrays are "Y", "p0", "sigma", "lower", "upper" and the `columns` of the predictors."""

    model: Any
    jac: Any
    x: Any  # for a model that is not compiled, if the fits share it
    columns: tuple[str, ...]
    shared: Arrays
    beside: Stack | None  # the arrays that differ between fits, where the blocks hold Y alone
    settings: Settings
    absolute_sigma: bool
    blind: bool  # whether the start says nothing of the data's units

    def __call__(self, block: Any, first: int, threads: int, watch: Watch | None, /) -> Arrays:
        own = (
            block.arrays
            if self.beside is None
            else self.beside[first : first + len(block)].arrays | {"Y": block}
        )
        arrays = {name: readable(array) for name, array in (self.shared | own).items()}
        if "p0" not in arrays:
            arrays["p0"] = self._guess(arrays[self.columns[0]], arrays)
        if "lower" in arrays:  # equal bounds fix a parameter, whatever its start
            arrays["p0"] = np.clip(arrays["p0"], arrays["lower"], arrays["upper"])
        fits = self._fit(arrays, threads, watch)
        if self.blind:
            with np.errstate(all="ignore"):
                self._fit_again(fits, arrays, threads, watch and partial(_stand_by, watch, len(block)))
        return fits

    def _fit(self, arrays: Arrays, threads: int, watch: Watch | None) -> Arrays:
        x = [arrays[name] for name in self.columns]
        tables = tuple(arrays[k].T if k in arrays else None for k in ("Y", "p0", "sigma", "lower", "upper"))
        model, needs_gil = self._for_core(x, arrays["Y"].shape)
        with np.errstate(all="ignore"):
            inputs = tuple(column.T for column in x)
            return fit_curves(
                model, needs_gil, tables, inputs, self.settings, self.absolute_sigma, threads, watch
            )

    def _fit_again(self, fits: Arrays, arrays: Arrays, threads: int, watch: Watch | None) -> None:
        """Replaces lost and poor fits by lower ones from a start in the data's units, as `curve_fit` does."""
        own_x = self.columns == ("x",)
        y, size = arrays["Y"], fits["params"].shape[1]
        if not (own_x or (isinstance(self.x, np.ndarray) and self.x.shape[-1:] == y.shape[1:])):
            return
        judge = Judge(y, 1 / arrays["sigma"] if "sigma" in arrays else 1.0, blind=True)
        rows = np.flatnonzero(judge.doubts(fits["outcome"], fits["n_iter"], fits["chi2"], self.settings))
        if rows.size == 0:
            return
        arrays = {name: array[rows] if array.ndim > 1 else array for name, array in arrays.items()}
        x, shape = (arrays["x"][..., None, :], y.shape[1:]) if own_x else (self.x, self.x.shape)
        x = x if own_x else x.reshape(-1, y.shape[1])
        lower, upper = (
            np.broadcast_to(arrays.get(name, end), (rows.size, size))
            for name, end in (("lower", -np.inf), ("upper", np.inf))
        )
        x = np.broadcast_to(x, (rows.size, *x.shape[-2:])).astype(float, copy=False)
        again = restart(self.model, shape, x, arrays["Y"].astype(float), lower, upper)
        if not np.isfinite(again.start).all(axis=1).any():
            return
        held = self._fit(
            arrays | {"p0": again.start, "lower": again.lower, "upper": again.upper}, threads, watch
        )
        start = np.where(np.isnan(held["params"]), again.start, held["params"])
        other = self._fit(arrays | {"p0": start}, threads, watch)
        fits["n_iter"][rows] += held["n_iter"] + other.pop("n_iter")
        better = judge.prefers(other["outcome"], other["chi2"], fits["chi2"][rows])
        for name, values in other.items():
            fits[name][rows[better]] = values[better]

    def _guess(self, x: NDArray[Any], arrays: Arrays) -> NDArray[Any]:
        y = arrays["Y"]
        if "sigma" in arrays:
            y = np.where(np.isfinite(arrays["sigma"]), y, np.nan)
        start: NDArray[Any] = self.model.guess(x, y)
        return start

    def _for_core(self, columns: list[NDArray[Any]], shape: tuple[int, ...]) -> tuple[object, bool]:
        """The model for the core, and whether it calls Python."""
        if is_compiled(self.model) and self.jac is None:
            return self.model._tape(1), False
        if shape[0] == 0:
            return (), True

        def specs(x: Any) -> tuple[Spec, Spec | None]:
            data = Data(_without_nan(x) if self.columns else x, np.empty(0), shape[1:])
            jac = None if self.jac is None else describe_on_copy(self.jac, "jac", data)
            return describe_on_copy(self.model, "f", data), jac

        def of_fit(fit: int) -> tuple[Spec, Spec | None]:
            x = [column if column.ndim == 1 else column[fit] for column in columns]
            return specs(read_predictors(x[0] if self.columns == ("x",) else x))

        pair = of_fit(0) if self.x is None else specs(self.x)
        return of_fit if self.x is None else pair, not all(is_native(spec) for spec in pair if spec)


def _stand_by(watch: Watch, done: int, _: int) -> None:
    """Lets the batch be interrupted, and shows no more progress."""
    watch(done)


def _without_nan(x: Floats) -> Floats:
    """Masked points get the place of another, since differences would take NaN for the domain's edge."""
    missing = np.isnan(x)
    return read_predictors(np.where(missing, np.fmax.reduce(x, -1, keepdims=True), x)) if missing.any() else x
