"""What the fits of `curve_fit_many` share, and how a block of them reaches the core."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from raphson._batch import Arrays, Watch
from raphson._core.curve_batch import fit_curves
from raphson._outcome import Outcome
from raphson.optimize.callbacks import Floats
from raphson.optimize.fitting.data import Data, read_predictors
from raphson.optimize.fitting.parameters import is_compiled
from raphson.optimize.fitting.problem import CurveSpecs, describe_on_copy, is_python
from raphson.optimize.fitting.second_start import CoreModel, Endings, Forgiving, Series, is_simulation
from raphson.optimize.fitting.settings import Settings
from raphson.optimize.many.stack import Stack, readable

if TYPE_CHECKING:
    from raphson._core.curve_batch import _Tables


def block_size(points: int) -> int:
    """The fits in a block that has to be copied."""
    return max((1 << 18) // points, 64)


@dataclass(frozen=True)
class CurveJob:
    """The arrays are "Y", "p0", "sigma", "lower", "upper" and the `columns` of the predictors.

    A model that guesses has no "p0", but may have the values that were "named", with NaN for the others.
    """

    model: Any
    jac: Any
    x: Any  # for a model that is not compiled, if the fits share it
    shape: tuple[int, ...]  # of one fit's observations
    columns: tuple[str, ...]
    shared: Arrays
    beside: Stack | None  # the arrays that differ between fits, where the blocks hold Y alone
    settings: Settings
    absolute_sigma: bool
    blind: bool  # whether the start says nothing of the data
    second_start: bool
    is_complex: bool
    guide: Any  # the model as it was given, which may guess

    def __call__(self, block: Any, first: int, threads: int, watch: Watch | None, /) -> Arrays:
        return self.fit(self.read(block, first), threads, watch)

    def read(self, block: Any, first: int) -> Arrays:
        """The arrays of a block, with the starts filled in."""
        own = (
            block.arrays
            if self.beside is None
            else self.beside[first : first + len(block)].arrays | {"Y": block}
        )
        arrays = {name: readable(array) for name, array in (self.shared | own).items()}
        if "p0" not in arrays:
            guess, named = self._guess(arrays[self.columns[0]], arrays), arrays.get("named", np.nan)
            arrays["p0"] = np.where(np.isnan(named), guess, named)
        if "lower" in arrays:  # equal bounds fix a parameter, whatever its start
            arrays["p0"] = np.clip(arrays["p0"], arrays["lower"], arrays["upper"])
        return arrays

    def fit(self, arrays: Arrays, threads: int, watch: Watch | None) -> Arrays:
        fits, count = self._fit(arrays, threads, watch), len(arrays["Y"])
        stand_by, size = watch and partial(_stand_by, watch, count), block_size(arrays["Y"].shape[1])
        for begin in range(0, count if self.second_start else 0, size):
            rows = slice(begin, begin + size)
            with np.errstate(all="ignore"):
                self._fit_again(
                    {k: a[rows] for k, a in fits.items()}, take_rows(arrays, rows), threads, stand_by
                )
        return fits

    def predictors(self, arrays: Arrays, fits: int | slice) -> Any:
        """What a model that is not compiled gets as x, for one fit or with a first axis for several."""
        if self.x is not None:
            return _without_nan(self.x) if self.columns else self.x
        columns = (arrays[name] if arrays[name].ndim == 1 else arrays[name][fits] for name in self.columns)
        x = np.broadcast_arrays(*(column.reshape(*column.shape[:-1], *self.shape) for column in columns))
        return _without_nan(read_predictors(x[0] if self.columns == ("x",) else list(x)))

    def _fit(self, arrays: Arrays, threads: int, watch: Watch | None) -> Arrays:
        sigma, lower, upper = (arrays[k].T if k in arrays else None for k in ("sigma", "lower", "upper"))
        y, start = arrays["Y"].T, arrays["p0"].T
        tables: _Tables = {"y": y, "start": start, "sigma": sigma, "lower": lower, "upper": upper}
        model, needs_gil, inputs = self._for_core(arrays)
        with np.errstate(all="ignore"):
            return fit_curves(
                model, needs_gil, tables, inputs, self.settings, self.absolute_sigma, threads, watch
            )

    def _fit_again(self, fits: Arrays, arrays: Arrays, threads: int, watch: Watch | None) -> None:
        """Replaces doubtful fits by better ones from a second start, as `curve_fit` does."""
        y = arrays["Y"]
        one = Data(self.x, y[0], self.shape, is_complex=self.is_complex)
        x = [arrays[name] for name in self.columns] if self.x is None else one.columns
        series = Series.of(y, arrays.get("sigma"), x, self.blind, self.settings)._replace(
            is_complex=self.is_complex
        )
        rows = series.doubted(_endings(fits), self.settings)
        if not self.blind:  # a start outside the domain is the caller's to mend
            rows = rows[(fits["outcome"][rows] != Outcome.NON_FINITE) | np.isfinite(fits["chi2"][rows])]
        if rows.size == 0:
            return
        arrays, series = take_rows(arrays, rows), series.subset(rows)
        job, first = self, _endings({name: array[rows] for name, array in fits.items()})
        if is_python(self.model):
            times = arrays["x"] if self.columns == ("x",) else self.x
            if isinstance(times, np.ndarray) and times.ndim and len(self.shape) == 1:
                own = times[0] if self.x is None and times.ndim == 2 else times
                if is_simulation(self.model, _without_nan(own.astype(float)), np.atleast_2d(arrays["p0"])[0]):
                    return
            job = replace(self, model=Forgiving(self.model))
        given = arrays["p0"], arrays.get("lower"), arrays.get("upper")
        starts, _ = series.search(job._for_core(arrays), first, given, self.settings, threads, watch)
        second = job._fit(arrays | {"p0": starts}, threads, watch)
        better = series.prefers(_endings(second), first)
        fits["n_iter"][rows] += second.pop("n_iter")
        for name, values in second.items():
            fits[name][rows[better]] = values[better]

    def _guess(self, x: NDArray[Any], arrays: Arrays) -> NDArray[Any]:
        y = arrays["Y"]
        if "sigma" in arrays:
            y = np.where(np.isfinite(arrays["sigma"]), y, np.nan)
        start: NDArray[Any] = self.guide.guess(x, y)
        return start

    def _for_core(self, arrays: Arrays) -> CoreModel:
        inputs = tuple(arrays[name].T for name in self.columns)
        if is_compiled(self.model) and self.jac is None:
            return CoreModel(self.model._tape(1), False, inputs)
        if len(arrays["Y"]) == 0:
            return CoreModel((), True, inputs)

        def specs(x: Any) -> CurveSpecs:
            shape = self.shape
            if len(shape) > 1 and not is_python(self.model):  # a native function takes the points in one row
                shape = (math.prod(shape),)
                x = np.reshape(np.broadcast_arrays(*x) if isinstance(x, tuple) else x, (-1, *shape))
            data = Data(x, np.empty(0), shape)
            jac = None if self.jac is None else describe_on_copy(self.jac, "jac", data)
            return CurveSpecs(describe_on_copy(self.model, "f", data), jac)

        def of_fit(fit: int) -> CurveSpecs:
            return specs(self.predictors(arrays, fit))

        pair = of_fit(0)
        needs_gil = not all(spec.native for spec in pair if spec)
        return CoreModel(of_fit if self.x is None else pair, needs_gil, inputs)


def take_rows(arrays: Arrays, rows: Any) -> Arrays:
    return {name: array[rows] if array.ndim > 1 else array for name, array in arrays.items()}


def _endings(fits: Arrays) -> Endings:
    simpler = np.isinf(fits["cov"].diagonal(axis1=1, axis2=2)).any(axis=1) & (fits["dof"] > 0)
    return Endings(fits["outcome"], fits["chi2"], fits["n_iter"], simpler & (fits["outcome"] == 0))


def _stand_by(watch: Watch, done: int, _: int) -> None:
    """Lets the batch be interrupted, and shows no more progress."""
    watch(done)


def _without_nan(x: Floats) -> Floats:
    """Masked points get the place of another, since differences would take NaN for the domain's edge."""
    missing = np.isnan(x)
    return read_predictors(np.where(missing, np.fmax.reduce(x, -1, keepdims=True), x)) if missing.any() else x
