"""Facts about NumPy's number types."""

import numpy as np

# The dtypes that the core reads in place.
CORE_DTYPES = frozenset(map(np.dtype, ["f8", "f4", "i1", "u1", "?", "i2", "i4", "i8"]))

# Every whole number below this has a float64 of its own.
EXACT_INTEGERS = 2**53
