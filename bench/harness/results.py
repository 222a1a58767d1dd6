"""Measure a workload, and read ratios off its timings."""

from collections.abc import Sequence
from dataclasses import dataclass

from harness.suite import Role, Workload
from harness.timing import format_seconds


@dataclass(frozen=True)
class Timing:
    """A contender's time, and how far its answer lay from raphson's."""

    name: str
    role: str
    seconds: float
    difference: float
    agrees: bool


def measure(workload: Workload, budget: float) -> list[Timing]:
    """Time each contender in turn on the same data, printing as it goes."""
    data = workload.data()
    timings = []
    for contender in workload.contenders:
        seconds, answer = contender.measure(data, budget)
        if not timings:
            our_answer = answer
        difference = float(workload.difference(our_answer, answer))
        agrees = difference <= (workload.tolerance if contender.tolerance is None else contender.tolerance)
        timings.append(Timing(contender.name, contender.role, seconds, difference, agrees))
        verdict = "" if agrees else "  DISAGREES"
        print(
            f"  {contender.name:36}{format_seconds(seconds):>9}  differs by {difference:.0e}{verdict}",
            flush=True,
        )
    return timings


def fastest(timings: Sequence[Timing], role: Role) -> Timing | None:
    return min((timing for timing in timings if timing.role == role), key=lambda t: t.seconds, default=None)


def ratio(timings: Sequence[Timing], role: Role) -> float | None:
    """How many times faster than the fastest peer raphson was in `role`, if both ran."""
    peer, our = fastest(timings, Role.PEER), fastest(timings, role)
    return peer.seconds / our.seconds if peer and our else None


def format_ratio(value: float | None, target: float | None = None) -> str:
    if value is None:
        return ""
    text = f"{value:,.0f}x" if value >= 100 else f"{value:.1f}x" if value >= 2 else f"{value:.2f}x"
    return text if target is None else f"{text} ({'target' if value >= target else '**misses**'} {target:g}x)"
