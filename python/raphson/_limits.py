"""The limits that the machine, a container, a batch scheduler or `ulimit` puts on this process."""

import ctypes
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from math import inf
from pathlib import Path, PurePosixPath
from typing import NamedTuple


class Limits(NamedTuple):
    """CPUs' worth of time, and bytes. Each is infinite if there is no limit."""

    cpus: float
    memory: float


@cache
def installed_bytes() -> int:
    """The machine's memory."""
    if sys.platform != "win32":
        return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    status = (ctypes.c_uint64 * 8)(64)  # a MEMORYSTATUSEX: its own size, then the physical memory
    ctypes.WinDLL("kernel32").GlobalMemoryStatusEx(status)
    return int(status[1])


def address_space() -> float:
    """The bytes that `ulimit -v` and `ulimit -d` allow."""
    if sys.platform == "win32":
        return inf
    import resource

    limits = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
    return min(inf if limit == resource.RLIM_INFINITY else limit for limit in limits)


@cache
def cgroup_limits(process: str = "/proc/self") -> Limits:
    """The tightest limits of the process's control groups and of those above them, in version 1 or 2."""
    cpus = memory = inf
    for group in _groups(Path(process)):
        with suppress(ValueError):  # no such file, or "max"
            quota, period = map(int, _read(group, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us").split())
            cpus = min(cpus, quota / period if quota > 0 else inf)
        with suppress(ValueError):
            memory = min(memory, int(_read(group, "memory.max", "memory.limit_in_bytes")))
        # Version 1 also tells of the groups that lie above the mount.
        if inherited := re.search(r"hierarchical_memory_limit (\d+)", _read(group, "memory.stat")):
            memory = min(memory, int(inherited[1]))
    return Limits(cpus, memory)


def _groups(process: Path) -> Iterator[Path]:
    """The folders of the process's groups for CPU and memory, and their parents as far as the mounts."""
    paths = {
        controller: PurePosixPath(path)
        for controllers, path in re.findall(r"^\d+:(.*?):(.*)$", _read(process, "cgroup"), re.MULTILINE)
        for controller in controllers.split(",")
    }
    mounts = re.findall(
        r"^(?:\S+ ){3}(\S+) (\S+) .* - cgroup(2?) \S+ (\S+)$", _read(process, "mountinfo"), re.MULTILINE
    )
    for root, folder, version_2, options in mounts:
        controllers = {""} if version_2 else {"cpu", "memory"}.intersection(options.split(","))
        for controller in controllers & paths.keys():
            with suppress(ValueError):  # the mount shows some other group
                inner = paths[controller].relative_to(_unescape(root))
                yield from (Path(_unescape(folder), part) for part in (inner, *inner.parents))


def _unescape(path: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), path)


def _read(folder: Path, *names: str) -> str:
    """The text of those of the files that can be read."""
    texts = []
    for name in names:
        with suppress(OSError):
            texts.append((folder / name).read_text(errors="surrogateescape"))
    return "\n".join(texts)
