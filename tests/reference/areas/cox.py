"""Cox fits. Each case holds the arguments of `rp.cox`."""

import itertools

import numpy as np

from reference import datasets
from reference.simulation import simulate

TIES = ("efron", "breslow")


def cases():
    return dict(itertools.chain(_real(), _combinations(), _robust(), _shapes(), _unfitted()))


def _combine(prefix, **choices):
    """Each combination of the choices, as a name made of those that are set, and the options."""
    for values in itertools.product(*choices.values()):
        options = dict(zip(choices, values, strict=True))
        words = [value if isinstance(value, str) else key for key, value in options.items() if value]
        yield "-".join([prefix, *words]), options


def _simulated(name, ties, ridge=0.0, **options):
    return simulate(name, **options) | {"ties": ties, "ridge": ridge}


def _real():
    for (name, load), ties in itertools.product(datasets.REAL.items(), TIES):
        yield f"real-{name}-{ties}", load() | {"ties": ties}
    yield "real-heart-cluster", datasets.heart() | {"cluster": datasets.heart_patients()}
    yield "real-lung-robust", datasets.lung() | {"robust": True}
    yield "real-veteran-ridge", datasets.veteran() | {"ridge": 5.0}


def _combinations():
    for name, options in _combine(
        "options",
        ties=TIES,
        tied=(False, True),
        strata=(0, 3),
        weights=(None, "integer", "fractional"),
        offset=(False, True),
        entry=(False, True),
        ridge=(0.0, 2.5),
    ):
        yield name, _simulated(name, **options)


def _robust():
    choices = {"ties": TIES, "strata": (0, 3), "weights": (None, "integer"), "entry": (False, True)}
    for name, options in _combine("cluster", **choices):
        yield name, _simulated(name, tied=True, offset=True, clusters=25, **options)
    for name, options in _combine("robust", ties=TIES, tied=(False, True), weights=(None, "integer")):
        yield name, _simulated(name, **options) | {"robust": True}
    for name, options in _combine("naive", ties=TIES, entry=(False, True)):
        yield name, _simulated(name, tied=True, weights="fractional", **options) | {"robust": False}


def _shapes():
    """Sizes that cross the kernels' blocks and vector widths, and are shared among threads."""
    shapes = {"tall": {"n": 30_000}, "wide": {"n": 2_500, "p": 17}, "split": {"n": 12_000, "strata": 1_500}}
    for shape, sizes in shapes.items():
        for name, options in _combine(shape, ties=("efron",), tied=(False, True), entry=(False, True)):
            weights = "fractional" if options["tied"] and shape != "wide" else None
            yield name, _simulated(name, weights=weights, **sizes, **options) | {"robust": shape != "wide"}


def _unfitted():
    start = {"init": np.array([0.3, -0.2, 0.05]), "max_iter": 0}
    choices = {"ties": TIES, "strata": (0, 3), "entry": (False, True), "ridge": (0.0, 2.5)}
    for name, options in _combine("unfitted", **choices):
        yield name, _simulated(name, tied=True, weights="integer", offset=True, **options) | start
