"""What `curve_fit` returns."""

import math
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike

from raphson._core.fitting import covariance
from raphson._outcome import Outcome
from raphson._stored import Stored
from raphson._summary import Summary, Table
from raphson.optimize.callbacks import Floats
from raphson.optimize.fitting import inference
from raphson.optimize.fitting.data import Data, read_predictors
from raphson.optimize.fitting.parameters import Box, bound_notes, names_for, position
from raphson.optimize.fitting.problem import Solution, evaluate
from raphson.optimize.fitting.reference import look_up, refer_to
from raphson.optimize.fitting.settings import LOSSES, Settings, ending

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class CurveFit(Stored, kind="curve_fit"):
    """A fitted curve. It unpacks as `popt, pcov`, and `fit["a"]` is the parameter named a.

    A pickle holds a compiled model whole and an importable function by name. For others, see `with_model`.
    """

    __slots__ = (
        "_absolute",
        "_box",
        "_data",
        "_fitted",
        "_found",
        "_full",
        "_jac",
        "_model",
        "_names",
        "_settings",
    )

    success = True
    outcome = Outcome.CONVERGED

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
    ) -> None:
        self._found, self._model, self._jac, self._data = found, model, jac, data
        self._box, self._settings, self._absolute, self._full = box, settings, absolute, full
        self._names: tuple[str, ...] | None = None
        self._fitted: Floats | None = None

    @property
    def names(self) -> tuple[str, ...]:
        """The parameters' names, from the model's signature."""
        if self._names is None:
            self._names = names_for(self._model, self._found.params.size)
        return self._names

    @property
    def params(self) -> Floats:
        """The estimates."""
        return self._found.params.copy()

    @property
    def named(self) -> dict[str, float]:
        """The estimates by name."""
        return dict(zip(self.names, self._found.params.tolist(), strict=True))

    @property
    def cov(self) -> Floats:
        """Their covariance. A fixed parameter's variance is zero, and an unidentified one's infinite."""
        return covariance(self._found.inverse, self._variance(), self._found.unidentified)

    @property
    def se(self) -> Floats:
        """Their standard errors."""
        return np.sqrt(self.cov.diagonal())

    @property
    def corr(self) -> Floats:
        """Their correlations, which are NaN for a fixed or unidentified parameter."""
        unscaled = covariance(self._found.inverse, 1.0, self._found.unidentified)
        spread = np.sqrt(unscaled.diagonal())
        with np.errstate(all="ignore"):
            return unscaled / spread / spread[:, None]

    @property
    def unidentified(self) -> tuple[str, ...]:
        """The names of the parameters that the data do not determine."""
        return tuple(self.names[j] for j in self._found.unidentified)

    @property
    def message(self) -> str:
        """How the fit ended."""
        return ending(self.outcome, self.unidentified)[1]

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
        """The normal or Poisson log-likelihood. It is NaN under a robust loss."""
        return inference.log_likelihood(self._data, self.chi2, self._loss(), self._absolute)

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
        if self._fitted is None:
            values = evaluate(self._needed_model(), self._data.x, self._found.params)
            self._fitted = np.resize(values, self._data.shape)
        return self._fitted.copy()

    @property
    def residuals(self) -> Floats:
        """The observations less the curve."""
        return self._data.y.reshape(self._data.shape) - self.fitted

    def confint(self, level: float = 0.95, method: str = "t") -> Floats:
        """Confidence intervals, as a row of (lower, upper) for each parameter.

        `method` is "t", for the estimate give or take a multiple of its standard error, or "profile", which
        refits the other parameters and so follows a curved model and respects bounds. With absolute sigma
        the quantile is the normal's.
        """
        critical = self._critical(level)
        if method == "t":
            return self.params[:, None] + np.outer(self.se, [-critical, critical])
        if method != "profile":
            raise ValueError(f"method must be 't' or 'profile', not {method!r}")
        problem = self._needed_model(), self._jac, self._data, self._box, self._settings
        return inference.profile_intervals(*problem, self._found, self._variance(), critical)

    def predict(self, x: Any = None) -> Floats:
        """The curve at `x`, or at the points that were fitted."""
        return (
            self.fitted
            if x is None
            else evaluate(self._needed_model(), read_predictors(x), self._found.params)
        )

    def confidence_band(self, x: Any = None, level: float = 0.95) -> tuple[Floats, Floats]:
        """(lower, upper) for the curve at each point of `x`, by the delta method.

        It is NaN where rounding hides it, as when x is 1e8 times its own range from zero: centre x.
        """
        return self._band(x, level, 0.0)

    def prediction_band(
        self, x: Any = None, level: float = 0.95, sigma: ArrayLike | None = None
    ) -> tuple[Floats, Floats]:
        """(lower, upper) for a new observation at each point of `x`.

        `sigma` is that of the new observations. It is needed at new points if the fit's was not constant.
        """
        if self._loss() == "poisson":
            return self._band(x, level, self.predict(x))
        return self._band(x, level, inference.noise_variance(self._data, sigma, x is None))

    def plot(self, ax: "Axes | None" = None, *, level: float = 0.95, residuals: bool = True) -> "Axes":
        """Draw the data, the curve and its confidence band, with the residuals beneath.

        Returns the main axes. It needs matplotlib, from the `plot` extra.
        """
        from raphson.optimize.fitting.plot import draw

        return draw(self, self._data, ax, level, residuals)

    def summary(self, level: float = 0.95) -> Summary:
        """The estimates as tables, which print in a terminal and display in a notebook."""
        lower, upper = self.confint(level).T
        percent = f"{100 * level:g}%"
        columns = {
            "estimate": self.params,
            "se": self.se,
            f"lower {percent}": lower,
            f"upper {percent}": upper,
        }
        loss = self._loss()
        title = f"Curve fit to {self.n} points" + (f", with {loss} loss" if loss != "linear" else "")
        if self._data.omitted:
            title += f" ({self._data.omitted} with NaN left out)"
        measure = {"linear": "chi-square", "poisson": "deviance"}.get(loss, "twice the cost")
        quality = (
            f"{measure} {self.chi2:.6g} on {self.dof} degrees of freedom, reduced {self.reduced_chi2:.4g}"
        )
        if not math.isnan(self.aic):
            quality += f"; AIC {self.aic:.2f}"
        parts: list[str | Table] = [Table(self.names, columns, formats={"estimate": ".7g"})]
        if 1 < len(self.names) <= 10:
            correlations = dict(zip(self.names, self.corr, strict=True))
            parts.append(Table(self.names, correlations, "correlation", dict.fromkeys(self.names, ".3f")))
        return Summary(
            title,
            *parts,
            "\n".join([quality, *bound_notes(self.names, self.params, self._box), self.message]),
        )

    def with_model(self, f: Any, jac: Any = None) -> Self:
        """A copy that has its model again, after it was read from a pickle."""
        fit = self._from_state(self._to_state())
        fit._model, fit._jac = f, jac
        return fit

    def __iter__(self) -> Iterator[Any]:
        if not self._full:
            return iter((self.params, self.cov))
        details = inference.minpack_details(
            self._needed_model(), self._data, self.residuals, self._box, self._found
        )
        return iter((self.params, self.cov, details, self.message, 2))

    def __len__(self) -> int:
        return 5 if self._full else 2

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return self._found.params[position(key, self.names)]
        return tuple(self)[key]

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def _variance(self) -> float:
        return 1.0 if self._absolute else self.reduced_chi2

    def _critical(self, level: float) -> float:
        return inference.critical_value(level, None if self._absolute else self.dof)

    def _loss(self) -> str:
        loss: str = LOSSES[self._settings.get("loss", 0)]
        return loss

    def _needed_model(self) -> Any:
        if self._model is None:
            raise ValueError("this fit was read from a pickle, which holds no code; call fit.with_model(f)")
        if isinstance(self._model, str):
            # A name may since have passed to another function, above all in a script or a notebook.
            model, fitted = look_up(self._model), self.fitted
            values = np.resize(evaluate(model, self._data.x, self._found.params), fitted.shape)
            if not np.allclose(values, fitted, 1e-6, 1e-9 * np.abs(fitted).max(), equal_nan=True):
                raise ValueError(f"{self._model} no longer gives the fitted curve; call fit.with_model(f)")
            self._model = model
        return self._model

    def _band(self, x: Any, level: float, noise: float | Floats) -> tuple[Floats, Floats]:
        critical, curve = self._critical(level), self.predict(x)
        points = self._data.x if x is None else read_predictors(x)
        variance = inference.curve_variance(self._needed_model(), points, curve, self._box, self._found)
        half = critical * np.sqrt(self._variance() * (variance + noise))
        return curve - half, curve + half

    def _to_state(self) -> dict[str, Any]:
        return {
            "found": self._found._asdict(),
            "data": self._data._asdict(),
            "names": self.names,
            "fitted": self.fitted,
            "model": refer_to(self._model),
            "box": self._box,
            "settings": self._settings,
            "absolute": self._absolute,
            "full": self._full,
        }

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        data = Data(**state["data"])
        data = data._replace(x=read_predictors(data.x))
        others = (state[key] for key in ("box", "settings", "absolute", "full"))
        fit = cls(Solution(**state["found"]), state.get("model"), None, data, *others)
        fit._names, fit._fitted = tuple(state["names"]), state["fitted"]
        return fit
