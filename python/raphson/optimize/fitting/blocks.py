"""Least squares over groups of points that share some parameters and have others of their own."""

from typing import Any, NamedTuple

from raphson._core import fitting as core
from raphson.optimize.callbacks import Floats, Spec
from raphson.optimize.fitting.parameters import Box
from raphson.optimize.fitting.problem import Solution
from raphson.optimize.fitting.reports import Progress
from raphson.optimize.fitting.settings import Settings


class Blocks(NamedTuple):
    """The parameters are the `shared` ones, and then each of the `local` ones for all the groups in turn."""

    shared: int
    local: int
    groups: int
    points: int  # in a group
    y: Floats  # one group after another
    weights: Floats | None
    model: object  # a function of all the parameters, or a curve's tape
    jac: Spec | None = None  # which gives the derivatives by each of a group's parameters in turn
    inputs: tuple[Any, ...] = ()  # the tape's, with a column for each group
    order: Any = None  # of the tape's parameters, with the shared ones first
    spreads: Floats | None = None  # in place of that, for a tape whose inputs have errors: a row for each
    by_group: bool = True  # whether to find each group's inverse and cost

    def solve(
        self, start: Floats, box: Box, settings: Settings, watch: Progress | None = None
    ) -> tuple[Solution, Floats, Floats]:
        """The solution, whose inverse is the shared parameters'; and each group's own inverse and cost."""
        if given := {"fixed_metric", "linear_solver"} & settings.keys():
            name = "x_scale" if "fixed_metric" in given else "linear_solver"
            raise ValueError(f"{name} is not an option of fits with shared parameters or with xsigma")
        found = core.fit_blocks(self, start, box[0], box[1], settings, watch)
        inverses, costs = found.pop("inverses"), found.pop("costs")
        return Solution(**found), inverses, costs
