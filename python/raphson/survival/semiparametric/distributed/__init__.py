"""A Cox model over the partitions of a Dask frame.

The time axis, of one stratum after another, is cut at some times. Sums at those are added up over all the
rows, wherever they lie. If there are few event times, each is a cut, and no row moves. Otherwise the rows
that end or enter between two cuts are brought together once, and have a table of times of their own, to which
each pass carries the sums over the rows that outlast them. A time at which many rows tie is always a cut.
"""

from raphson.survival.semiparametric.distributed.search import distributed_cox

__all__ = ["distributed_cox"]
