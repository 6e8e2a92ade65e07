"""Array types, and the helpers that the vectorised passes share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


def operand(number: float) -> NDArray[Any]:
    """Wrap a constant for hot code. numpy converts a plain number on every call, which doubles a small call's cost."""
    return np.array(number)


def expand_ranges(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Lay the ranges `start .. start + count` end to end. Returns which range each value is from, and the values."""
    owners = np.arange(len(counts)).repeat(counts)
    values = (starts + counts - np.add.accumulate(counts))[owners]
    return owners, values + np.arange(len(owners))


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """Return the different values, sorted. A plain `np.unique` imports `numpy.ma` on first use, which costs frames."""
    return np.unique(values, return_counts=True)[0]
