"""What `curve_fit` returns."""

import math
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike

from raphson._arguments import choose
from raphson._outcome import Outcome
from raphson._plots.fitted_curve import Points, draw_fitted_curve, grid_for
from raphson._state import array, each, expect, finite, optional, whole
from raphson.optimize.callbacks import Floats
from raphson.optimize.fitting import inference
from raphson.optimize.fitting.complex_values import Parts, from_parts, sigma_parts
from raphson.optimize.fitting.data import Data, read_new, restore_data, store_data
from raphson.optimize.fitting.estimates import Estimates, stored_size
from raphson.optimize.fitting.parameters import Box, is_compiled, names_for, position
from raphson.optimize.fitting.problem import Solution, evaluate
from raphson.optimize.fitting.reference import look_up, refer_to
from raphson.optimize.fitting.reports import ending
from raphson.optimize.fitting.settings import Settings, loss_name, stored_settings
from raphson.optimize.fitting.ties import Ties

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class CurveFit(Estimates, kind="curve_fit"):
    """A fitted curve. It unpacks as `popt, pcov`, and `fit["a"]` is the parameter named a.

    A pickle holds a compiled model whole and an importable function by name. For others, see `with_model`.
    """

    __slots__ = (
        "_absolute",
        "_data",
        "_fitted",
        "_found",
        "_full",
        "_jac",
        "_model",
        "_names",
        "_settings",
        "_ties",
    )

    success = True
    """Always, since `curve_fit` raises an error otherwise."""
    outcome = Outcome.CONVERGED
    """Always `CONVERGED`."""

    def __init__(
        self,
        found: Solution,
        model: Any,
        jac: Any,
        data: Data,
        box: Box,
        settings: Settings,
        absolute: bool,
        full: bool,
        ties: Ties | None = None,
    ) -> None:
        self._ties = ties
        self._found, self._model, self._jac, self._data = found, model, jac, data
        self._box, self._settings, self._absolute, self._full = box, settings, absolute, full
        self._params, self._inverse, self._unidentified = found.params, found.inverse, found.unidentified
        self._names: tuple[str, ...] | None = None
        self._fitted: Floats | None = None

    @property
    def names(self) -> tuple[str, ...]:
        """The parameters' names, from the model's signature."""
        if self._names is None:
            self._names = names_for(self._model, self._found.params.size)
        return self._names

    @property
    def message(self) -> str:
        """How the fit ended."""
        return ending(self.outcome, self.unidentified, self.verified, self._found.noise)[1]

    @property
    def verified(self) -> bool:
        """Whether the fit is a verified minimum. It is, unless `xtol`, `ftol` or `gtol` ended it sooner."""
        return self._found.verified

    @property
    def n(self) -> int:
        """The number of points fitted."""
        return self._data.used

    @property
    def dof(self) -> int:
        """The residual degrees of freedom: the points, less the parameters that they determine."""
        return self._data.used - self._found.rank

    @property
    def chi2(self) -> float:
        """The sum of squared residuals over sigma; under another loss, twice the cost."""
        return 2 * self._found.cost

    @property
    def reduced_chi2(self) -> float:
        """`chi2` over `dof`."""
        return self.chi2 / dof if (dof := self.dof) > 0 else math.inf

    @property
    def loglik(self) -> float:
        """The normal or Poisson log-likelihood. It is NaN under a robust loss, and with `xsigma`."""
        return inference.log_likelihood(self._data, self.chi2, loss_name(self._settings), self._absolute)

    @property
    def aic(self) -> float:
        """Akaike's criterion. The noise's variance counts as a parameter, unless sigma is absolute."""
        return 2 * (self._found.rank + (not self._absolute)) - 2 * self.loglik

    @property
    def bic(self) -> float:
        """Schwarz's criterion, with the parameters counted as in `aic`."""
        return math.log(self.n) * (self._found.rank + (not self._absolute)) - 2 * self.loglik

    @property
    def n_iter(self) -> int:
        """The number of iterations."""
        return self._found.iterations

    @property
    def nfev(self) -> int:
        """The number of calls of the model, with those for differences."""
        return self._found.calls

    @property
    def fitted(self) -> Floats:
        """The curve at the points that were fitted."""
        return self._as_given(self._curve(None))

    @property
    def fitted_x(self) -> Any:
        """With `xsigma`, the estimates of the true predictors; otherwise None."""
        return None if self._found.true_x is None else self._found.true_x.copy()

    @property
    def residuals(self) -> Floats:
        """The observations less the curve."""
        return self._as_given(self._misses())

    def confint(self, level: float = 0.95, method: str = "t") -> Floats:
        """Confidence intervals, as a row of (lower, upper) for each parameter.

        Parameters
        ----------
        level
            The confidence level. With absolute sigma the quantile is the normal's, and otherwise Student's.
        method
            "t" (or "wald"), for the estimate give or take a multiple of its standard error, or "profile",
            which refits the other parameters and so follows a curved model and respects bounds.
        """
        critical = self._critical(level)
        if choose("method", method, ("profile", "t", "wald")):
            return self._symmetric_intervals(critical)
        model, box, found = self._needed_model(), self._box, self._found
        if found.tied:
            if self._ties is None:
                raise ValueError("this fit was read from a pickle, which holds no ties; fit it again")
            start, box = self._ties.held(found.params, box)
            model, found = self._ties.bind(model), found._replace(params=start)
        jac = Parts(self._jac, -2) if self._jac and self._data.is_complex else self._jac
        problem = model, jac, self._data, box, self._settings
        limits = inference.profile_intervals(*problem, found, self._variance(), critical)
        limits[list(found.tied)] = self._symmetric_intervals(critical)[list(found.tied)]
        return limits

    def predict(self, x: Any = None) -> Floats:
        """The fitted curve.

        Parameters
        ----------
        x
            The predictors, in the form of `xdata`. By default the points that were fitted.
        """
        return self._as_given(self._curve(x))

    def confidence_band(self, x: Any = None, level: float = 0.95) -> tuple[Floats, Floats]:
        """(lower, upper) for the curve at each point, by the delta method.

        It is NaN if rounding swamps it, as when x is 1e8 times its own range from zero. Centring x mends
        that.

        Parameters
        ----------
        x
            The predictors. By default the points that were fitted.
        level
            The confidence level.
        """
        return self._band(x, level, 0.0)

    def prediction_band(
        self, x: Any = None, level: float = 0.95, sigma: ArrayLike | None = None
    ) -> tuple[Floats, Floats]:
        """(lower, upper) for a new observation at each point.

        Parameters
        ----------
        x, level
            As in `confidence_band`.
        sigma
            The standard deviation of the new observations. It is needed at new points if the fit's `sigma`
            was not constant.
        """
        if loss_name(self._settings) == "poisson":
            return self._band(x, level, self.predict(x))
        if self._data.is_complex and sigma is not None:
            sigma = np.broadcast_to(sigma_parts(sigma), self._curve(x).shape)
        with np.errstate(over="ignore"):
            return self._band(x, level, inference.noise_variance(self._data, sigma, x is None))

    def plot(
        self,
        ax: "Axes | None" = None,
        *,
        level: float | None = 0.95,
        residuals: bool = True,
        label: Any = None,
    ) -> "Axes":
        """Draw the data, the curve and its confidence band. It needs matplotlib, from the `plot` extra.

        Parameters
        ----------
        ax
            Where to draw. By default a new figure.
        level
            The band's confidence level, or None for no band.
        residuals
            Whether to add a panel of residuals beneath.
        label
            The legend's entry, for several fits on one `ax`. The points then have the curve's colour.

        Returns
        -------
        Axes
            The main axes.
        """

        def limits(at: Any) -> list[Floats]:
            return [] if level is None else [np.ravel(side) for side in self.confidence_band(at, level)]

        data, parts = self._data, self._data.shape[-1:] if self._data.is_complex else ()
        x = data.x if isinstance(data.x, np.ndarray) and data.x.dtype == float else np.empty(0)
        if (*x.shape, *parts) == data.shape and x.ndim == 1:
            axis, grid, xsigma = "x", grid_for(x), data.xsigma
            band = np.array([grid, self.predict(grid), *limits(grid)])
        else:  # several predictors give no one axis for the curve
            axis, x, xsigma = "fitted value", self.fitted.ravel(), None
            band = np.array([x, x, *limits(None)])
        y, sigma = self._as_given(data.y.reshape(-1, *parts)), inference.standard_deviations(data)
        sigma = None if sigma is None else self._as_given(sigma.reshape(-1, *parts))
        points = Points(axis, x, y, sigma, self.residuals.ravel() if residuals else None, xsigma)
        return draw_fitted_curve(ax, points, band, level, label)

    def with_model(self, f: Any, jac: Any = None) -> Self:
        """A copy that has its model again, after it was read from a pickle.

        Parameters
        ----------
        f, jac
            As in `curve_fit`.
        """
        fit = type(self)(
            self._found, f, jac, self._data, self._box, self._settings, self._absolute, self._full, self._ties
        )
        fit._names, fit._fitted = self.names, self._fitted
        return fit

    def __iter__(self) -> Iterator[Any]:
        if not self._full:
            return iter((self.params, self.cov))
        details = inference.minpack_details(
            self._needed_model(), self._data, self._misses(), self._box, self._found
        )
        return iter((self.params, self.cov, details, self.message, 2))

    def __len__(self) -> int:
        return 5 if self._full else 2

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return self._params[position(key, self.names)]
        return (self.params, self.cov)[key] if key in (0, 1) else tuple(self)[key]

    def _captions(self) -> tuple[str, str]:
        loss = loss_name(self._settings)
        title = f"Curve fit to {self.n} points" + (f", with {loss} loss" if loss != "linear" else "")
        if self._data.is_complex:
            title = f"Curve fit to the real and imaginary parts of {self._data.y.size // 2} points"
        if self._data.xsigma is not None:
            title += ", with errors in x"
        if self._data.omitted:
            title += f" ({self._data.omitted} with NaN left out)"
        measure = {"linear": "chi-square", "poisson": "deviance"}.get(loss, "twice the cost")
        quality = (
            f"{measure} {self.chi2:.6g} on {self.dof} degrees of freedom, reduced {self.reduced_chi2:.4g}"
        )
        quality += "" if math.isnan(self.aic) else f"; AIC {self.aic:.2f}"
        return title, quality + "".join(f"\n{self.names[j]} is tied." for j in self._found.tied)

    def _variance(self) -> float:
        return 1.0 if self._absolute else self.reduced_chi2

    def _quantile_dof(self) -> int | None:
        return None if self._absolute else self.dof

    def _curve(self, x: Any) -> Floats:
        """As real numbers, which is how the private methods take complex ones."""
        if x is not None:
            return evaluate(self._needed_model(), read_new(x, self._data), self._params)
        if self._fitted is None:
            values = evaluate(self._needed_model(), self._data.x, self._found.params)
            shape = self._data.shape
            self._fitted = values if values.shape == shape else np.resize(values, shape)
        return self._fitted.copy()

    def _misses(self) -> Floats:
        return self._data.y.reshape(self._data.shape) - self._curve(None)

    def _as_real(self, model: Any) -> Any:
        return Parts(model) if self._data.is_complex else model

    def _as_given(self, values: Floats) -> Floats:
        return from_parts(values) if self._data.is_complex else values

    def _needed_model(self) -> Any:
        if self._model is None:
            raise ValueError("this fit was read from a pickle, which holds no code; call fit.with_model(f)")
        if isinstance(self._model, str):
            # A name may since have passed to another function, above all in a script or a notebook.
            model = look_up(self._model)
            if not self._is_fitted(evaluate(self._as_real(model), self._data.x, self._params), 1e-6):
                raise ValueError(f"{self._model} no longer gives the fitted curve; call fit.with_model(f)")
            self._model = model
        return self._as_real(self._model)

    def _serves(self, x: Any) -> bool:
        """Whether the model gives the fitted curve on these predictors."""
        with np.errstate(all="ignore"):
            return self._is_fitted(evaluate(self._needed_model(), x, self._params), 1e-12)

    def _is_fitted(self, values: Floats, tolerance: float) -> bool:
        fitted = self._curve(None)
        floor = tolerance / 1000 * np.abs(fitted).max()
        return np.allclose(np.resize(values, fitted.shape), fitted, tolerance, floor, equal_nan=True)

    def _band(self, x: Any, level: float, noise: float | Floats) -> tuple[Floats, Floats]:
        critical, curve = self._critical(level), self._curve(x)
        if np.size(noise) != 1 and np.shape(noise) != curve.shape:
            raise ValueError(f"sigma must be a number, or of shape {curve.shape}, not {np.shape(noise)}")
        points = self._data.x if x is None else read_new(x, self._data)
        variance = inference.curve_variance(self._needed_model(), points, curve, self._box, self._found)
        half = critical * np.sqrt(self._variance() * (variance + noise))
        return self._as_given(curve - half), self._as_given(curve + half)

    def _to_state(self) -> dict[str, Any]:
        return {
            "found": self._found._asdict(),
            "data": store_data(self._data, None if isinstance(self._model, str | None) else self._serves),
            "names": self.names,
            "fitted": self._curve(None),
            "model": refer_to(self._model),
            "box": self._box,
            "settings": {key: value for key, value in self._settings.items() if key != "rho"},
            "absolute": self._absolute,
            "full": self._full,
        }

    @classmethod
    def _upgrade(cls, state: Mapping[str, Any]) -> Mapping[str, Any]:
        found = {**state["found"], "verified": True, "noise": 0.0, "tied": (), "true_x": None}
        data = {**state["data"], "table": None, "index": None, "xsigma": None, "is_complex": False}
        return {**state, "found": found, "data": data}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        size, data = stored_size(state), restore_data(state["data"])
        expect(state, fitted=array(*data.shape), settings=stored_settings, absolute=bool, full=bool)
        expect(
            state["found"], cost=lambda cost: 0 <= cost < math.inf, calls=whole(), verified=bool, noise=float
        )
        expect(state["found"], inverse=array(size, size), rank=whole(min(size, data.used) + 1))
        expect(state["found"], unidentified=each(whole(size), kind=tuple), tied=each(whole(size), kind=tuple))
        expect(state["found"], true_x=optional(array(*np.shape(data.xsigma))))
        expect({"fixed_metric": None, **state["settings"]}, fixed_metric=optional(finite(size)))
        if not is_compiled(state.get("model")):
            expect({"model": None, **state}, model=optional(str))
        others = (state[key] for key in ("box", "settings", "absolute", "full"))
        fit = cls(Solution(**state["found"]), state.get("model"), None, data, *others)
        fit._names, fit._fitted = tuple(state["names"]), state["fitted"]
        return fit
