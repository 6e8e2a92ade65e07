"""Fixed pseudo-random fields, so that scenery and effects look the same every time and need no state."""

import random

import numpy as np

from tui_shmup.geometry.arrays import Floats

_SIDE = 128
_TABLE: Floats = np.fromiter(iter(random.Random(7).random, None), float, _SIDE * _SIDE).reshape(_SIDE, _SIDE)


def grain(x: Floats | float, y: Floats | float) -> Floats:
    """Return white noise: a number from 0 to 1 for each whole square of the plane."""
    rows = (np.floor(y) % _SIDE).astype(np.int64)
    columns = (np.floor(x) % _SIDE).astype(np.int64)
    values: Floats = _TABLE[rows, columns]
    return values


def smooth(x: Floats, y: Floats) -> Floats:
    """Return value noise: `grain`, blended from each square to the next."""
    across, down = _eased(x % 1), _eased(y % 1)
    upper = grain(x, y) * (1 - across) + grain(x + 1, y) * across
    lower = grain(x, y + 1) * (1 - across) + grain(x + 1, y + 1) * across
    return upper * (1 - down) + lower * down


def _eased(share: Floats) -> Floats:
    return share * share * (3 - 2 * share)
