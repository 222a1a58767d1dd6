"""The entry points. Each takes a case and its model, and says where it ended and how."""

import ctypes
import warnings
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

import raphson as rp
from grid.cases import Curve

compiled = cache(rp.compile)
DOUBLES = ctypes.POINTER(ctypes.c_double)
VALUE = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_int, DOUBLES, ctypes.c_void_p)
CURVE = ctypes.CFUNCTYPE(None, ctypes.c_int, DOUBLES, ctypes.c_int, DOUBLES, DOUBLES, ctypes.c_void_p)


class Ending(NamedTuple):
    outcome: rp.Outcome
    params: Any
    se: Any = None


def limits(case):
    return {} if case.bounds is None else {"bounds": rp.Bounds(*case.bounds)}


def curve_fit(case, model):
    try:
        fit = rp.curve_fit(model, case.data, case.y, case.start, **limits(case))
    except rp.FitError as error:
        return Ending(error.outcome, error.params)
    return Ending(fit.outcome, fit.params, fit.se)


def curve_fit_native(case, model):
    @CURVE
    def native(rows, _x, size, params, out, _data):
        np.ctypeslib.as_array(out, [rows])[:] = case.model(case.data, *np.array(params[:size]))

    return curve_fit(case, native)


def curve_fit_many(case, model):
    fits = rp.curve_fit_many(model, case.data, [case.y], case.start, threads=1, **limits(case))
    return Ending(fits.outcome[0], fits.params[0], fits.se[0])


def least_squares(case, model, exact=False):
    jac = (lambda p: compiled(case.model).jacobian(case.data, *p)) if exact else None
    found = rp.least_squares(lambda p: model(case.data, *p) - case.y, case.start, jac, **limits(case))
    return Ending(found.outcome, found.x, found.se)


def mle(case, model):
    fit = rp.mle(model, case.data, case.start, threads=1, **limits(case))
    return Ending(fit.outcome, fit.params, fit.se)


def as_objective(case, model):
    """The value, the gradient and the Hessian of the sum of squares, or of minus the log-likelihood."""

    def part(name, p):
        return getattr(compiled(case.model), name)(case.data, *p)

    if not isinstance(case, Curve):
        return (
            lambda p: -np.sum(model(case.data, *p)),
            lambda p: -part("jacobian", p).sum(axis=0),
            lambda p: -part("hessian", p).sum(axis=0),
        )

    def hessian(p):
        slopes, misses = part("jacobian", p), case.terms(p) - case.y
        return 2 * (slopes.T @ slopes + np.tensordot(misses, part("hessian", p), 1))

    return (
        lambda p: np.sum((model(case.data, *p) - case.y) ** 2),
        lambda p: 2 * (case.terms(p) - case.y) @ part("jacobian", p),
        hessian,
    )


def minimize(case, model, method, order=0, native=False):
    value, *derivatives = as_objective(case, model)
    fun = VALUE(lambda size, p, _: value(np.array(p[:size]))) if native else value
    found = rp.minimize(fun, case.start, (), method, *derivatives[:order], **limits(case))
    return Ending(found.outcome, found.x)


class Entry(NamedTuple):
    call: Callable[..., Ending]
    needs: str  # the words of `traits` that a case must have

    def __call__(self, case, model):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return self.call(case, compiled(case.model) if "compiled" in self.needs else model)


def traits(case, costly):
    """What an entry point may need of a case."""
    facts = {
        "curve": isinstance(case, Curve),
        "likelihood": not isinstance(case, Curve),
        "start": case.start is not None,
        "compiled": case.compiles,
        "derivatives": case.compiles,
        "cheap": not costly,
        "unbounded": case.bounds is None,
    }
    return {word for word, holds in facts.items() if holds}


def _minimize(method, needs="", **options):
    return Entry(partial(minimize, method=method, **options), f"start cheap {needs}")


ENTRIES = {
    "curve_fit": Entry(curve_fit, "curve"),
    "curve_fit compiled": Entry(curve_fit, "curve compiled"),
    "curve_fit native": Entry(curve_fit_native, "curve start derivatives"),
    "curve_fit_many": Entry(curve_fit_many, "curve cheap"),
    "curve_fit_many compiled": Entry(curve_fit_many, "curve compiled"),
    "least_squares": Entry(least_squares, "curve start"),
    "least_squares jac": Entry(partial(least_squares, exact=True), "curve start derivatives"),
    "mle": Entry(mle, "likelihood"),
    "mle compiled": Entry(mle, "likelihood compiled"),
    "bfgs": _minimize("bfgs"),
    "bfgs native": _minimize("bfgs", "likelihood derivatives", native=True),
    "bfgs jac": _minimize("bfgs", "derivatives", order=1),
    "lbfgs": _minimize("lbfgs"),
    "lbfgs jac": _minimize("lbfgs", "derivatives", order=1),
    "newton": _minimize("newton"),
    "newton hess": _minimize("newton", "derivatives", order=2),
    "trust-exact hess": _minimize("trust-exact", "derivatives unbounded", order=2),
    "newton-cg jac": _minimize("newton-cg", "derivatives unbounded", order=1),
    "nelder-mead": _minimize("nelder-mead"),
}
