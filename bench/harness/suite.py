"""Suites, workloads and contenders."""

import enum
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from harness.timing import best_time
from reference.exchange import run_r


class Role(enum.StrEnum):
    """The part that a contender's time plays in the report."""

    OURS = "ours"  # raphson by default: the other times and answers are compared with it
    ONE_THREAD = "one thread"  # raphson on one thread
    PEER = "peer"  # a candidate for the fastest peer
    ASIDE = "aside"  # shown, but in no ratio


@dataclass(frozen=True)
class Contender:
    """One way to do a workload in Python.

    `prepare(data)` returns the call to time, which takes no arguments. `answer(result)` turns that call's
    result into `{quantity: array}`. Neither is timed. `tolerance` replaces the workload's.
    """

    name: str
    prepare: Callable[[Any], Callable[[], Any]]
    answer: Callable[[Any], Any] = lambda result: result
    _: KW_ONLY
    role: Role = Role.PEER
    tolerance: float | None = None

    def measure(self, data: Any, budget: float) -> tuple[float, Any]:
        seconds, result = best_time(self.prepare(data), budget)
        return seconds, self.answer(result)


@dataclass(frozen=True)
class RContender:
    """One way to do a workload in R. The workload's data must be `{name: array, number or string}`.

    `script` defines the function named by `prepare`. That takes the data (as `case$X` and so on) and returns
    the call to time, whose result is a list of the quantities to compare.
    """

    name: str
    script: Path
    prepare: str = "prepare"
    _: KW_ONLY
    role: Role = Role.PEER
    tolerance: float | None = None

    def measure(self, data: dict[str, Any], budget: float) -> tuple[float, Any]:
        case = data | {".script": str(self.script), ".prepare": self.prepare, ".budget": budget}
        timed = run_r(Path(__file__).with_name("timing.R"), {self.name: case})[self.name]
        return timed["seconds"], timed["result"]


def ours(prepare: Callable[..., Callable[[], Any]], answer: Callable[[Any], Any]) -> list[Contender]:
    """raphson with its default threads and with one, given `prepare(data, threads=None)`."""
    return [
        Contender("raphson", prepare, answer, role=Role.OURS),
        Contender("raphson, one thread", partial(prepare, threads=1), answer, role=Role.ONE_THREAD),
    ]


def relative_difference(our: dict[str, Any], their: dict[str, Any]) -> float:
    """The largest difference in any of their quantities, relative to our largest entry of that quantity."""
    pairs = [(np.ravel(our[key]), np.ravel(value)) for key, value in their.items()]
    return float(np.max([np.abs(a - b).max() / np.abs(a).max() for a, b in pairs]))


@dataclass(frozen=True)
class Workload:
    """A row of the table: the same job, done by each contender on the result of `data()`.

    The first contender has `Role.OURS`. A target is the least ratio of the fastest peer's time to raphson's.
    An answer agrees if `difference(raphson's answer, it)` is at most `tolerance`. `--quick` runs only the
    workloads that are marked `quick`.
    """

    name: str
    data: Callable[[], Any]
    contenders: Sequence[Contender | RContender]
    _: KW_ONLY
    target: float | None = None
    one_thread_target: float | None = None
    difference: Callable[[Any, Any], float] = relative_difference
    tolerance: float = 1e-6
    quick: bool = False


@dataclass(frozen=True)
class Table:
    """A section of any other figures. `rows()` measures them and returns a `{heading: cell}` for each row."""

    name: str
    rows: Callable[[], list[dict[str, Any]]]
    text: str = ""
    _: KW_ONLY
    quick: bool = False


@dataclass(frozen=True)
class Suite:
    """A page of results. `text` is its opening Markdown, and the versions of the packages are recorded."""

    title: str
    text: str
    workloads: Sequence[Workload] = ()
    tables: Sequence[Table] = ()
    _: KW_ONLY
    packages: Sequence[str] = ()
    r_packages: Sequence[str] = ()
