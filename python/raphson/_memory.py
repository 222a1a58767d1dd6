"""The refusal of results that cannot fit in memory."""

import os
from functools import cache
from math import inf


@cache
def _installed_bytes() -> float:
    return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") if hasattr(os, "sysconf") else inf


def require_memory(numbers: int, what: str, remedy: str) -> None:
    """Refuse `what`, if that many 8-byte numbers exceed the machine's memory."""
    if 8 * numbers > _installed_bytes():
        raise ValueError(
            f"{what} would take {(numbers + 2**26) // 2**27:,} GiB, and this machine has "
            f"{_installed_bytes() / 2**30:,.0f}; {remedy}"
        )
