"""Array types, and the one indexing trick that the vectorised passes share."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


def expand_ranges(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Lay the ranges `start .. start + count` end to end. Returns which range each value is from, and the values."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) + (starts - counts.cumsum() + counts)[owners]
