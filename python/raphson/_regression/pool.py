"""Rubin's rules, for one analysis of each of several imputed data sets."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf, nan
from numbers import Real
from typing import Any, NamedTuple, Self, TypeVar, overload

import numpy as np

from raphson._core.special import f_sf
from raphson._data import Design, Grouping
from raphson._data.messages import listing
from raphson._data.numeric import Floats
from raphson._data.plain import plain_copy
from raphson._outcome import Outcome
from raphson._regression.chi_squared import ChiSquaredTest, chi_squared_test, wald_test
from raphson._regression.effect import Differences, Effect, wald_p
from raphson._regression.estimate import read_only
from raphson._regression.few_clusters import half_widths
from raphson._regression.fit import Fit
from raphson._regression.inference import TermTests, coefficient_table
from raphson._regression.observed import Observed
from raphson._regression.reporting import Reporting
from raphson._regression.standardize import Standardized
from raphson._state import each, expect, optional
from raphson._stored import Stored, load
from raphson._summary import Summary

Estimates = TypeVar("Estimates", Effect, Standardized)


@overload
def pool(fits: Iterable[Fit[Any]], *, df: float | None = None) -> "Pooled": ...
@overload
def pool(fits: Iterable[Estimates], *, df: float | None = None) -> Estimates: ...
def pool(fits: Iterable[Any], *, df: float | None = None) -> Any:
    """Combine the fits of one model to several imputed data sets, by Rubin's rules.

    Parameters
    ----------
    fits : iterable
        Two or more fits with the same coefficients. Or else what `effect` or `standardize` gave for each, in
        which case their splines may have different knots.
    df : float, optional
        The degrees of freedom that an error would have with complete data, for Barnard and Rubin's
        correction. By default they are the fits' own `wald_df`, which are infinite for most.

    Returns
    -------
    Pooled, Effect or Standardized
    """
    if isinstance(fits, Mapping):
        fits = fits.values()
    if not isinstance(fits, Iterable) or len(parts := tuple(fits)) < 2:
        raise ValueError("fits must be a list of two or more fits, one for each imputed data set")
    if df is not None and not (isinstance(df, Real) and df > 0):
        raise ValueError(f"df must be a positive number, not {df!r}")
    first, complete = parts[0], None if df is None else float(df)
    if len(kinds := {type(part) for part in parts}) > 1 or not isinstance(first, Fit | Effect | Standardized):
        names = listing(sorted(kind.__name__ for kind in kinds))
        raise TypeError(
            f"fits must be regression fits of one kind, or results of effect or standardize, not {names}"
        )
    if isinstance(first, Effect):
        return _pool_effects(parts, complete)
    if isinstance(first, Standardized):
        return _pool_averages(parts, complete)
    if failed := [i for i, fit in enumerate(parts) if not fit.success]:
        raise ValueError(f"the fits at {listing(failed)} did not succeed. {parts[failed[0]].message}")
    _check_alike(parts)
    return Pooled(parts, complete)


class Rubin(NamedTuple):
    """Pooled estimates. `missing` is the fraction of information that the missing values cost."""

    estimate: Floats
    se: Floats
    df: Floats
    missing: Floats

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, estimates: Any, errors: Any, own_df: Any, unbiased: bool, complete: float | None) -> "Rubin":
        """Each has the imputations along its first axis."""
        m, own_df = len(estimates), np.asarray(own_df)
        within = np.mean(np.square(errors) * (1 if unbiased else 1 + 1 / own_df), axis=0)
        between = (1 + 1 / m) * np.var(np.subtract(estimates, estimates[0]), axis=0, ddof=1)
        share = np.where(between == 0, 0, between / (within + between))
        whole = own_df.min(axis=0) if complete is None else np.full(share.shape, complete)
        observed = np.where(whole == inf, inf, (whole + 1) / (whole + 3) * whole * (1 - share))
        df = 1 / (share**2 / (m - 1) + 1 / observed)
        return cls(
            np.mean(estimates, axis=0), np.sqrt(within + between), df, share + (1 - share) * 2 / (df + 3)
        )


@dataclass(frozen=True, eq=False, repr=False)
class Pooled(Reporting, Stored, kind="pooled"):
    """The fits of several imputed data sets as one, as `pool` returns them.

    Attributes
    ----------
    fits : tuple
        The fits themselves.
    """

    fits: tuple[Fit[Any], ...]
    _complete_df: float | None

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each coefficient."""
        return self.fits[0].names

    @property
    def coef(self) -> Floats:
        """The mean of the fits' coefficients."""
        return read_only(self._rubin().estimate)

    @property
    def se(self) -> Floats:
        """The standard errors of `coef`, from the variance within the fits and that between them."""
        return read_only(self._rubin().se)

    @property
    def cov(self) -> Floats:
        """The total covariance of `coef`."""
        within, between = self._covariances(range(len(self.names)))
        return read_only(within + between)

    @property
    def df(self) -> Floats:
        """The degrees of freedom behind each `p` and interval."""
        return read_only(self._rubin().df)

    @property
    def fmi(self) -> Floats:
        """The fraction of the information on each coefficient that was lost to missing values."""
        return read_only(self._rubin().missing)

    @property
    def p(self) -> Floats:
        """The two-sided p-value of each coefficient, by Student's t."""
        return read_only(wald_p(*self._rubin()[:3], True))

    @property
    def wald_test(self) -> ChiSquaredTest:
        """The test that no column of X has an effect, as in `anova`."""
        return self._test(self.fits[0]._estimated_slopes)

    @property
    def outcome(self) -> Outcome:
        """Always `CONVERGED`, as `pool` refuses a fit that failed."""
        return Outcome.CONVERGED

    @property
    def success(self) -> bool:
        """Always true, for the same reason."""
        return True

    @property
    def message(self) -> str:
        """What was pooled."""
        return f"All {len(self.fits)} fits succeeded."

    def confint(self, level: float = 0.95) -> Floats:
        """Intervals for the coefficients, as a row of (lower, upper) for each."""
        coef, se, df, _ = self._rubin()
        return coef[:, None] + np.outer(half_widths(level, df, True) * se, [-1, 1])

    def anova(self) -> TermTests:
        """Test each term with its interactions and powers, by Li, Raghunathan and Rubin's Wald test (D1)."""
        return TermTests({term: self._test(positions) for term, positions in self.fits[0]._terms().items()})

    def standardize(self, *arguments: Any, **options: Any) -> Standardized:
        """Call `standardize` on each fit, and pool the results. A mask in `over` applies to every fit."""
        fits: Sequence[Any] = self.fits
        return _pool_averages([fit.standardize(*arguments, **options) for fit in fits], self._complete_df)

    def summary(self, level: float = 0.95) -> Summary:
        """The estimates as a table, which prints in a terminal and displays in a notebook."""
        coef, se, df, missing = self._rubin()
        table = coefficient_table(
            self.names, coef, se, half_widths(level, df, True), self.p, self._measure, level, "se"
        )
        columns = {name: own for name, own in table.columns.items() if name != "z"} | {
            "df": df,
            "fmi": missing,
        }
        return Summary(
            f"Pooled over {len(self.fits)} imputations: {self.fits[0]._counts.describe(events=False)}",
            replace(table, columns=columns, formats={"df": ".0f", "fmi": ".3f"}),
            self._design.describe_references(),
        )

    def without_data(self) -> Self:
        """A copy without the rows."""
        return replace(self, fits=tuple(fit.without_data() for fit in self.fits))

    @property
    def _design(self) -> Design:
        return self.fits[0]._design

    @property
    def _grouping(self) -> Grouping:
        return self.fits[0]._grouping

    @property
    def _measure(self) -> str:
        return self.fits[0]._measure

    @property
    def _varying(self) -> Collection[int]:
        return self.fits[0]._varying

    def _rubin(self, positions: Sequence[int] | None = None) -> Rubin:
        """Of the coefficients, or of some parameters: an effect that changes with time may have others."""
        chosen = list(range(len(self.names)) if positions is None else positions)
        own = [(fit._estimate.values(), fit._estimate.errors(), fit._df_at(chosen)) for fit in self.fits]
        values, errors, df = map(np.array, zip(*own, strict=True))
        unbiased = self.fits[0]._independent is None
        return Rubin.of(values[:, chosen], errors[:, chosen], df, unbiased, self._complete_df)

    def _covariances(self, positions: Sequence[int]) -> tuple[Floats, Floats]:
        """Within the fits, and what the imputations add."""
        m, chosen = len(self.fits), list(positions)
        within = np.zeros((len(chosen), len(chosen)))
        for fit in self.fits:
            widening = np.sqrt(1 + (fit._independent is not None) / fit._df_at(chosen))
            within += fit.cov[np.ix_(chosen, chosen)] * np.outer(widening, widening) / m
        deviations = np.array([fit._estimate.values()[chosen] for fit in self.fits])
        deviations -= deviations.mean(axis=0)
        return within, (1 + 1 / m) / (m - 1) * deviations.T @ deviations

    def _test(self, positions: Sequence[int]) -> ChiSquaredTest:
        """Its statistic is the F statistic times its degrees of freedom."""
        k, m, pooled = len(positions), len(self.fits), self._rubin(positions)
        within, between = self._covariances(positions)
        plain = wald_test(pooled.estimate, within, range(k)).statistic
        if np.isnan(plain):
            return chi_squared_test(nan, k)
        errors = np.sqrt(np.outer(within.diagonal(), within.diagonal()))
        increase, t = np.trace(np.linalg.solve(within / errors, between / errors)) / k, k * (m - 1)
        with np.errstate(divide="ignore"):
            df = (
                4 + (t - 4) * (1 + (1 - 2 / t) / increase) ** 2
                if t > 4
                else t * (1 + 1 / k) * (1 + 1 / increase) ** 2 / 2
            )
        whole = self._complete_df or min(fit._df_at(positions).min() for fit in self.fits)
        if whole < inf:  # as Barnard and Rubin combine them for one coefficient
            df = 1 / (1 / df + (whole + 3) / (whole + 1) / whole * (1 + increase))
        test, df = chi_squared_test(plain / (1 + increase), k), pooled.df[0] if k == 1 else df
        return test if df == inf else test._replace(p=f_sf(test.statistic / k, float(k), float(df)))

    def _effects(self, differences: Differences) -> Effect:
        return _pool_effects([fit._effects(differences) for fit in self.fits], self._complete_df)

    def _test_columns(self, columns: Sequence[int]) -> float:
        return self._test(self.fits[0]._estimated(columns)).p

    def _with_columns(self, columns: Sequence[int]) -> "Pooled":
        return replace(self, fits=tuple(fit._with_columns(columns) for fit in self.fits))

    def _observed(self) -> list[Observed]:
        found = [own for fit in self.fits for own in fit._observed()]
        return found if len(found) == len(self.fits) else []

    def _to_state(self) -> dict[str, Any]:
        return {"fits": [fit.__reduce__()[1] for fit in self.fits], "df": self._complete_df}

    @classmethod
    def _from_state(cls, state: Mapping[str, Any]) -> Self:
        expect(state, fits=each(tuple), df=optional(float))
        fits: list[Any] = [load(*own) for own in state["fits"]]
        return cls(pool(fits, df=state["df"]).fits, state["df"])


def _pool_effects(parts: Sequence[Effect], complete: float | None) -> Effect:
    first = parts[0]
    if any(part.measure != first.measure or part.estimate.shape != first.estimate.shape for part in parts):
        raise ValueError("the effects must be of one kind, and compare the same rows")
    estimates, errors, df = zip(*((part.estimate, part.se, part.df) for part in parts), strict=True)
    return Effect(
        *Rubin.of(estimates, errors, df, first._unbiased, complete)[:3], first.measure, True, first._labels
    )


def _pool_averages(parts: Sequence[Standardized], complete: float | None) -> Standardized:
    """The averages and their differences are pooled as they are, and so are the logs of their ratios."""
    first = parts[0]
    for part in parts:
        if (part.settings, part.quantity) != (first.settings, first.quantity) or not _same(
            part.times, first.times
        ):
            raise ValueError("the averages must be of one quantity, at the same settings and times")
    with np.errstate(all="ignore"):
        estimates = [[part.estimate, part.difference, np.log(np.abs(part.ratio))] for part in parts]
        errors = [[part.se, part.difference_se, part.ratio_se / np.abs(part.ratio)] for part in parts]
        (estimate, *_), se, df, _ = Rubin.of(
            estimates, errors, [part._df for part in parts], first._unbiased, complete
        )
        ratio_se = se[2] * np.abs(estimate / estimate[0])
    return replace(
        first, estimate=estimate, se=se[0], difference_se=se[1], ratio_se=ratio_se, _df=df, _unbiased=True
    )


def _check_alike(fits: Sequence[Fit[Any]]) -> None:
    """Refuse fits whose coefficients do not mean the same."""
    first = fits[0]
    for i, fit in enumerate(fits[1:], 1):
        if fit.names != first.names or fit.aliased != first.aliased:
            kept = [[name for name in own.names if name not in own.aliased] for own in (first, fit)]
            odd = sorted(set(kept[0]) ^ set(kept[1]))
            cause = f"only one estimates {listing(odd)}" if odd else "their order differs"
            raise ValueError(f"the fits at 0 and {i} must have the same coefficients, but {cause}")
        if (
            type(fit._model) is not type(first._model)
            or fit._measure != first._measure
            or _family(fit) != _family(first)
        ):
            raise ValueError(f"the fits at 0 and {i} are of different models")
        encodings = first._design.encoding, fit._design.encoding
        for own, other in zip(
            *(() if encoding is None else encoding.factors for encoding in encodings), strict=False
        ):
            states = [{k: v for k, v in factor.to_state().items() if k != "probe"} for factor in (own, other)]
            if not _same(*plain_copy(states)):
                raise ValueError(
                    f"{own.name} is coded differently in the fits at 0 and {i}, so its "
                    "coefficients cannot be "
                    "averaged. Fix its levels, or its knots and bounds, or its centre and scale; or pool "
                    "the results of effect() or standardize()"
                )


def _family(fit: Any) -> Any:
    return fit._model.family(None) if fit._has_likelihood else None


def _same(first: Any, second: Any) -> bool:
    """Whether two pieces of plain data are equal, to rounding."""
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(_same(first[key], second[key]) for key in first)
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(_same, first, second))
    if np.shape(first) != np.shape(second):
        return False
    if all(np.asarray(part).dtype.kind == "f" for part in (first, second)):
        return bool(np.allclose(first, second, rtol=1e-9, atol=0, equal_nan=True))
    return bool(np.array_equal(first, second))
