"""Many fits in one call."""

__all__: list[str] = []
