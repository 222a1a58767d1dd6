"""One draw of a problem, and its truth, which scipy finds on the exact function."""

import math
import zlib
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import optimize

# The least singular value of the terms' slopes, with columns of unit length, is below the first where a model
# has become a simpler one, and above the second at a minimum that is beyond doubt.
DEGENERATE, SOUND = 1e-6, 1e-3
MOST_CALLS = 60_000


class Hang(BaseException):
    """The model was called without end, or where it would never return."""


@dataclass
class Case:
    """`model(data, *params)` gives terms, from which `cost` makes minus a log-likelihood."""

    model: Callable[..., Any]
    data: Any
    truth: Any  # the parameters that made the data
    start: Any  # None for the entry point's default
    _: KW_ONLY
    exact: Callable[..., Any] | None = None  # the model without its rounding or its solver's error
    jitter: float = 0  # the standard deviation of an error that is added to each term
    repeatable: bool = True  # whether that error is a function of the parameters
    bounds: tuple[Any, Any] | None = None
    kinked: bool = False
    redundant: tuple[int, ...] = ()  # parameters that can make up for one another
    solved: bool = False  # whether `truth` is the minimum itself
    endless: bool = False  # whether there is no minimum, by construction
    compiles: bool = True
    slack: float = 1e-4  # the excess of cost that does not matter: a 70th of a standard error

    def cost(self, terms):
        raise NotImplementedError

    def descend(self, start):
        """The local minimum that `start` leads to."""
        raise NotImplementedError

    def seen(self):
        """The model as an entry point gets it. It counts its `calls`."""
        shared = np.random.default_rng(0)

        def model(data, *params):
            model.calls += 1
            if model.calls > MOST_CALLS:
                raise Hang
            terms = self.model(data, *params)
            if not self.jitter:
                return terms
            random = np.random.default_rng(zlib.crc32(np.array(params))) if self.repeatable else shared
            return terms + self.jitter * random.standard_normal(np.shape(terms))

        model.calls, model.__wrapped__ = 0, self.model
        return model

    def terms(self, params):
        return np.atleast_1d(np.asarray((self.exact or self.model)(self.data, *params), float))

    def value(self, params):
        inside = self.bounds is None or (np.clip(params, *self.bounds) == params).all()
        value = self.cost(self.terms(params)) if inside else math.inf
        return value if math.isfinite(value) else math.inf

    @cached_property
    def sizes(self):
        return np.where(np.equal(self.truth, 0), 1, np.abs(self.truth))

    def slopes(self, params):
        steps = np.diag(1e-6 * np.maximum(np.abs(params), 0.01 * self.sizes))
        return np.transpose(
            [(self.terms(params + h) - self.terms(params - h)) / (2 * h.sum()) for h in steps]
        )

    def soundness(self, params):
        """The least singular value that the model should have. A column that has vanished makes it zero."""
        slopes = self.slopes(params)
        if len(slopes) == 1:
            return 1.0
        lengths = np.linalg.norm(slopes, axis=0)
        if not np.isfinite(lengths).all():
            return 0.0
        shown = lengths * np.maximum(np.abs(params), self.sizes) > 1e-7 * np.abs(self.terms(params)).max()
        singular = np.linalg.svd(slopes * shown / np.where(shown, lengths, 1), compute_uv=False)
        return singular[-2 if self.redundant else -1]

    @cached_property
    def best(self):
        """The minimum that `truth` leads to, or None if that way the cost only levels off."""
        if self.endless:
            return None
        truth = np.array(self.truth, float)
        if self.solved:
            return truth
        found = self.descend(truth)
        return found if self.soundness(found) > DEGENERATE else None

    @property
    def clear(self):
        """Whether the data leave no doubt that there is a minimum, or that there is none."""
        return self.solved or self.best is None or self.soundness(self.best) > SOUND

    @cached_property
    def allowed(self):
        """The excess of cost that is no error: the slack, and ten times the noise in what a solver sees."""
        at = np.array(self.truth if self.best is None else self.best, float)
        model, near = self.seen(), [at * (1 + 1e-7 * k) for k in range(4)]
        errors = [self.cost(np.asarray(model(self.data, *p), float)) - self.cost(self.terms(p)) for p in near]
        return self.slack + 10 * math.sqrt(np.mean(np.square(errors)))

    def is_best(self, params):
        if self.best is None:
            return False
        close = np.allclose(params, self.best, rtol=1e-6, atol=0)
        return close or abs(self.value(params) - self.value(self.best)) <= self.allowed

    def is_minimum(self, params):
        """Whether `params` is a local minimum, at which the model has all its parts."""
        if self.endless or not math.isfinite(self.value(params)):
            return False
        lower = self.descend(params)
        if self.kinked and self.value(params + 1e-4 * (lower - params)) > self.value(params):
            # The search has stepped over a ridge, which a kink can put as close to a minimum as it likes.
            lower = self.simplex_search(params, 1e-2 * self.axes(params, getattr(self, "sd", 1.0)))
        return self.value(params) - self.value(lower) <= self.allowed and self.soundness(lower) > DEGENERATE

    def simplex_search(self, start, axes):
        """From a small simplex along the rows of `axes`, so that a local minimum holds it."""
        size, place = len(axes), np.zeros(len(axes))
        for _ in range(2):
            simplex = place + 1e-3 * np.vstack([np.zeros(size), np.eye(size)])
            options = {"initial_simplex": simplex, "xatol": 1e-6, "fatol": self.slack / 100, "maxfev": 1500}
            place = optimize.minimize(
                lambda z: self.value(start + z @ axes), place, method="Nelder-Mead", options=options
            ).x
        return start + place @ axes

    def axes(self, params, unit=1.0):
        """Rows of about a standard error each, along which the estimates are uncorrelated."""
        slopes = self.slopes(params) / unit
        lengths = np.linalg.norm(slopes, axis=0)
        if len(slopes) == 1 or not (np.isfinite(lengths) & (lengths > 0)).all():
            return np.diag(np.where(params == 0, 1, np.abs(params)))
        _, singular, rows = np.linalg.svd(slopes / lengths, full_matrices=False)
        return rows / np.maximum(singular, SOUND)[:, None] / lengths


@dataclass(kw_only=True)
class Curve(Case):
    y: Any
    sd: float

    def cost(self, terms):
        return float(np.sum(((terms - self.y) / self.sd) ** 2)) / 2

    def descend(self, start):
        if self.kinked:
            return self.simplex_search(start, self.axes(start, self.sd))
        size = np.maximum(np.abs(start), 0.01 * self.sizes)
        found = optimize.least_squares(
            lambda z: np.nan_to_num((self.terms(z * size) - self.y) / self.sd, nan=1e50),
            start / size,
            bounds=(-np.inf, np.inf) if self.bounds is None else [side / size for side in self.bounds],
            method="lm" if self.bounds is None else "dogbox",
            **dict.fromkeys(("xtol", "ftol", "gtol"), 1e-15),
            max_nfev=3000,
        )
        return found.x * size

    @cached_property
    def se(self):
        slopes = self.slopes(self.best)
        lengths = np.linalg.norm(slopes, axis=0)
        variance = np.sum((self.terms(self.best) - self.y) ** 2) / (len(self.y) - len(lengths))
        return np.linalg.norm(np.linalg.pinv(slopes / lengths), axis=1) / lengths * variance**0.5


class Likelihood(Case):
    """A plain objective is minus a log-likelihood of one term."""

    def cost(self, terms):
        return -float(np.sum(terms))

    def descend(self, start):
        axes = self.axes(start)
        if not self.kinked:
            found = optimize.minimize(
                lambda z: self.value(start + z @ axes), np.zeros(len(axes)), jac="3-point"
            )
            if found.success or np.abs(found.jac).max() < 1e-3:
                return start + found.x @ axes
        return self.simplex_search(start, axes)

    @cached_property
    def se(self):
        steps = 0.01 * self.axes(self.best)

        def bend(step):
            return self.value(self.best + step) + self.value(self.best - step)

        bends = np.array([[bend(a + b) - bend(a - b) for b in steps] for a in steps]) / 4
        return np.sqrt((steps.T @ np.linalg.inv(bends) @ steps).diagonal())
