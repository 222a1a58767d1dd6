"""Time a call within a budget. timing.R does the same in R."""

import gc
import math
from collections.abc import Callable
from time import perf_counter
from typing import Any

# Shorter calls are timed in batches of about this many seconds, to hide the clock's cost and resolution.
BATCH = 0.002


def best_time(call: Callable[[], Any], budget: float = 1.0) -> tuple[float, Any]:
    """Repeat `call` until `budget` seconds have passed. Return its least time and its first result."""
    gc.collect()
    start = perf_counter()
    result = call()
    best = perf_counter() - start
    while perf_counter() - start < budget:
        calls = math.ceil(BATCH / best)
        before = perf_counter()
        for _ in range(calls):
            call()
        best = min(best, (perf_counter() - before) / calls)
    return best, result


def format_seconds(seconds: float) -> str:
    """Three digits, in the unit that suits them."""
    seconds = float(f"{seconds:.3g}")
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:#.3g}".rstrip(".") + f" {unit}"
