"""The arguments that choose a parametric model, and how they and the data become that model and its rows."""

from collections.abc import Mapping
from dataclasses import fields, replace
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from raphson._arguments import choose, read_integer
from raphson._data import Design
from raphson._data.arguments import Arguments
from raphson._data.columns import Column
from raphson._data.covariates import Covariates, read_covariates
from raphson._data.messages import describe_cells, listing
from raphson._data.numeric import Floats, to_floats
from raphson._data.raw import RawColumns
from raphson._data.reader import check_not_outcome
from raphson.survival.outcome import SurvivalRows, read_rows
from raphson.survival.parametric.knots import piece_cuts, spline_knots
from raphson.survival.parametric.model import DISTS, PLAIN, ParametricModel, Varying
from raphson.survival.parametric.rows import Designs, ParametricRows

BASELINES = ("gompertz", "piecewise", "weibull")
SPLINE_SCALES = ("hazard", "odds", "normal")
# The names by which `screen` and `compare_families` know them.
NAMES = (*DISTS, "gompertz", "piecewise", "weibull_ph", "royston_parmar")


class Reading(NamedTuple):
    """A model with its rows, and how to find the other covariates of new rows."""

    model: ParametricModel
    rows: SurvivalRows
    designs: Designs = Designs()


class Settings(NamedTuple):
    """A family and the caller's arguments for it, of which only the family has been checked."""

    dist: str
    cure: Any = None
    background: Any = None
    scale: Any = None
    size: Any = None  # of a spline's degrees of freedom, or of pieces
    knots: Any = None
    boundary_knots: Any = None
    varying: Any = None

    @classmethod
    def aft(cls, dist: str, scale: Any = None, cure: Any = None, background: Any = None) -> "Settings":
        """From the arguments of the function of this name."""
        dist = DISTS[choose("dist", dist, DISTS)]
        if scale is not None and dist == "exponential":
            raise ValueError("dist='exponential' fixes the scale at 1; for another, use dist='weibull'")
        return cls(dist, cure, background, scale)

    @classmethod
    def parametric_ph(
        cls, baseline: str, cuts: Any = None, pieces: Any = 5, cure: Any = None, background: Any = None
    ) -> "Settings":
        """From the arguments of the function of this name."""
        baseline = BASELINES[choose("baseline", baseline, BASELINES)]
        if baseline != "piecewise" and cuts is not None:
            raise ValueError(f"cuts is for baseline='piecewise', not for {baseline!r}")
        return cls("weibull_ph" if baseline == "weibull" else baseline, cure, background, None, pieces, cuts)

    @classmethod
    def royston_parmar(
        cls,
        df: Any = 4,
        knots: Any = None,
        boundary_knots: Any = None,
        scale: str = "hazard",
        varying: Any = None,
        cure: Any = None,
        background: Any = None,
    ) -> "Settings":
        """From the arguments of the function of this name."""
        dist = f"spline_{SPLINE_SCALES[choose('scale', scale, SPLINE_SCALES)]}"
        return cls(dist, cure, background, None, df, knots, boundary_knots, varying)

    @classmethod
    def named(cls, name: str, options: Mapping[str, Any]) -> "Settings":
        """From one of the `NAMES`, and the arguments that its function has for the model."""
        name = NAMES[choose("family", name, NAMES)]
        if name == "royston_parmar":
            return cls.royston_parmar(**options)
        return (
            cls.aft(name, **options)
            if name in DISTS
            else cls.parametric_ph(name.removesuffix("_ph"), **options)
        )

    @property
    def learns_knots(self) -> bool:
        """Whether the model depends on the times."""
        if self.dist.startswith("spline"):
            return self.size != 1 if self.knots is None else self.boundary_knots is None
        return self.dist == "piecewise" and self.knots is None

    def read(
        self, X: Any, time: Any, event: Any, *, data: Any, threads: int | None, **others: Any
    ) -> Reading:
        """The `others` are those of `read_rows`."""
        model = PLAIN.get(self.dist) or ParametricModel(self.dist)
        others |= {"threads": threads, "from_zero": model.from_zero, "signed": model.signed}
        cure = None if self.cure is False or self.cure is np.False_ else self.cure
        matrices: list[Floats]
        variables = RawColumns()
        if cure is self.background is self.scale is None:
            rows, matrices, designs, rates = (
                read_rows(X, time, event, data=data, **others),
                [],
                Designs(),
                None,
            )
            if model.is_plain:
                return Reading(model, rows)
        else:
            extras = _Extras(
                self.scale, cure, self.background, data, {"time": time, "event": event, **others}
            )
            rows = read_rows(X, time, event, data=extras.arguments, beside=extras.required(), **others)
            (matrices, designs, variables), rates = extras.encode(rows), extras.rates(rows)
            model = replace(
                model,
                fixed_scale=extras.fixed_scale,
                scale_names=designs.scale.names if designs.scale else (),
                cure=cure is not None,
                cure_names=designs.cure.names if designs.cure else (),
                background=rates is not None,
            )
        model.admit(rows)
        knots = self._knots(model, rows)
        varying = _read_varying(self.varying, rows.design, max(len(knots) - 1, 1))
        strata, centres = 0 if rows.strata is None else rows.strata.count, np.empty(0)
        if varying or matrices or rates is not None:
            columns = [rows.x[:, v.position] for v in varying] + [c for matrix in matrices for c in matrix.T]
            covariates = np.array(columns, dtype=float).reshape(len(columns), len(rows))
            present = (
                covariates
                if rows.weights is None or not rows.weights.any()
                else covariates[:, rows.weights > 0]
            )
            # A column that holds zero stays as it is, so that its reference level keeps its own parameter.
            centres = np.clip(0, present.min(axis=1), present.max(axis=1))
            covariates -= centres[:, None]
            own = {field.name: getattr(rows, field.name) for field in fields(rows)}
            rows = ParametricRows(**own, covariates=covariates, background=rates, variables=variables)
        model = replace(model, knots=knots, varying=varying, centres=tuple(centres.tolist()), strata=strata)
        return Reading(model, rows, designs)

    def _knots(self, model: ParametricModel, rows: SurvivalRows) -> tuple[float, ...]:
        if model.is_spline:
            return spline_knots(rows, self.size, self.knots, self.boundary_knots)
        return piece_cuts(rows, self.size, self.knots) if self.dist == "piecewise" else ()


class _Extras:
    """The arguments `scale`, `cure` and `background`, whose missing values count as those of X do."""

    def __init__(self, scale: Any, cure: Any, background: Any, data: Any, others: Mapping[str, Any]) -> None:
        self.arguments = arguments = Arguments.of(data)
        outcome = {name: others.get(name) for name in ("time", "event", "upper")}
        self._outcome = [value for value in outcome.values() if isinstance(value, str)]
        arguments.column("time", outcome["time"])
        arguments.used.update(value for name in _COLUMNS if isinstance(value := others.get(name), str))
        self._background = (
            None if background is None else arguments.column("background", background, broadcast=True)
        )
        self.fixed_scale = None
        if isinstance(scale, Real):
            if isinstance(scale, bool) or not 0 < float(scale) < np.inf:
                raise ValueError(f"scale must be a positive number, or covariates, not {scale!r}")
            self.fixed_scale, scale = float(scale), None
        if isinstance(cure, Real | np.bool_) and not isinstance(cure, bool | np.bool_):
            raise TypeError(f"cure must be True, or the covariates of the cure fraction, not {cure!r}")
        given = {"scale": scale, "cure": None if isinstance(cure, bool | np.bool_) else cure}
        self._covariates: dict[str, Covariates] = {}
        for name, value in given.items():
            try:
                if value is not None:
                    self._covariates[name] = read_covariates(value, arguments, others["threads"])
            except (TypeError, ValueError) as error:
                error.args = (f"in {name}, which is read as X is: {error}",)
                raise

    def required(self) -> dict[str, Column]:
        """Columns that are missing where a row is incomplete."""
        columns: dict[str, Column] = dict([self._background] if self._background else [])
        for name, covariates in self._covariates.items():
            for words, gaps in covariates.missing().items():
                columns[f"{words.removesuffix(' of X')} of {name}"] = np.where(gaps, np.nan, 0)
        return columns

    def encode(self, rows: SurvivalRows) -> tuple[list[Any], Designs, RawColumns]:
        """The matrices of the rows, their designs, and the variables that those encode."""
        matrices, designs, variables = [], {}, RawColumns()
        for name, covariates in self._covariates.items():
            x, design = covariates.encode(rows.kept, rows.weights)
            if not design.names:
                continue
            if not design.by_name:  # x0 and so on are the columns of X
                design = Design([f"{name[0]}{j}" for j in range(len(design.names))], by_name=True)
            check_not_outcome(design, self._outcome)
            matrices.append(np.asarray(x))
            designs[name] = design
            variables |= RawColumns.of(covariates.sources()[1], rows.kept, design)
        return matrices, Designs(**designs), variables

    def rates(self, rows: SurvivalRows) -> Floats | None:
        """The background hazard of the rows."""
        if self._background is None:
            return None
        words, column = self._background
        rates = to_floats(rows.of_kept(column), words, rows.kept)
        if (rates < 0).any():
            raise ValueError(describe_cells({words: rates < 0}, "negative value", rows.kept))
        return rates


_COLUMNS = ("event", "upper", "entry", "strata", "weights", "offset", "cluster")


def _read_varying(varying: Any, design: Design, most: int) -> tuple[Varying, ...]:
    """From a term or a column, a list of them, or a mapping from them to degrees of freedom."""
    if varying is None:
        return ()
    if not isinstance(varying, Mapping):
        varying = dict.fromkeys([varying] if isinstance(varying, str | int) else varying, most)
    known: dict[Any, tuple[int, ...]] = {
        key: (j,) for j, name in enumerate(design.names) for key in (j, name)
    }
    known |= design.terms
    found: dict[int, Varying] = {}
    for term, df in varying.items():
        if term not in known:
            raise ValueError(
                f"varying names {term!r}, but the terms of X are {listing(list(design.terms), 12)}"
            )
        if (df := read_integer(f"varying[{term!r}]", df, 1)) > most:
            raise ValueError(f"varying[{term!r}] must be at most the spline's own df, {most}, not {df}")
        found |= {j: Varying(design.names[j], j, df) for j in known[term]}
    return tuple(found[j] for j in sorted(found))
