"""How many threads a call uses."""

import math
import os

from raphson._arguments import read_integer
from raphson._limits import address_space, cgroup_limits

# Below this many cells, starting a thread costs more than it saves.
_SMALL_WORK = 250_000
_MOST_THREADS = 1024
# A thread's stack and heap reserve 72 MiB of addresses. This leaves most of `ulimit -v` for the data.
_ADDRESSES_PER_THREAD = 2**28


def available_threads() -> int:
    """The CPUs that this process may use, by its affinity, its limits and `OMP_NUM_THREADS`."""
    cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    cpus = math.ceil(min(cpus, cgroup_limits().cpus, address_space() / _ADDRESSES_PER_THREAD))
    limit = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return min(cpus, int(limit)) if limit.isdecimal() and int(limit) > 0 else cpus


def thread_count(threads: int | None, cells: int) -> int:
    """The threads for work on about `cells` numbers, given the caller's `threads` argument."""
    if threads is None:
        return 1 if cells < _SMALL_WORK else available_threads()
    return min(read_integer("threads", threads, 1), _MOST_THREADS)
