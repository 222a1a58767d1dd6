"""The refusal of results that cannot fit in memory."""

from raphson._limits import address_space, cgroup_limits, installed_bytes

# Python and NumPy alone take this many bytes, so no limit is lower.
_ALWAYS_ALLOWED = 2**24


def require_memory(numbers: int, what: str, remedy: str) -> None:
    """Refuse `what`, if that many 8-byte numbers exceed the memory that this process may use."""
    needed = 8 * int(numbers)
    if needed <= _ALWAYS_ALLOWED:
        return
    limit = int(min(installed_bytes(), cgroup_limits().memory, address_space()))
    if needed > limit:
        whose = "this machine has" if limit == installed_bytes() else "this process is limited to"
        raise ValueError(
            f"{what} would take {_gibibytes(needed)} GiB, and {whose} {_gibibytes(limit)}; {remedy}"
        )


def _gibibytes(size: int) -> str:
    whole, tenths = divmod((10 * size + 2**29) // 2**30, 10)  # the size may be too large for a float
    return f"{whole:,}.{tenths}".removesuffix(".0")
