"""The size of a sample."""

from typing import NamedTuple

from raphson._state import Count, Sizes, expect, whole


class Counts(NamedTuple):
    """Rows of zero weight are not counted."""

    rows: Count
    events: Count
    dropped: Count
    strata: Count | None
    clusters: Count | None
    empty: Count  # those of the dropped rows that had no time at risk

    def describe(self, events: bool = True) -> str:
        """For example "90 rows, 50 events"."""
        words = {
            "row|rows": self.rows,
            "event|events": self.events if events else None,
            "stratum|strata": self.strata,
            "cluster|clusters": self.clusters,
            "row dropped for missing values|rows dropped for missing values": self.dropped - self.empty
            or None,
            "row dropped for no time at risk|rows dropped for no time at risk": self.empty or None,
        }
        return ", ".join(f"{n:,} {noun.split('|')[n != 1]}" for noun, n in words.items() if n is not None)

    def validate(self, sizes: Sizes) -> None:
        """Refuse damage."""
        expect(self._asdict(), empty=whole(self.dropped + 1))
