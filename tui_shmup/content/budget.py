"""The limits that count over many files, since things that are each within their own limit can multiply."""

from collections.abc import Callable
from enum import Enum
from typing import NoReturn

from tui_shmup.content import limits


class Total(Enum):
    BYTES = limits.TOTAL_BYTES, "bytes of files"
    VALUES = limits.TOTAL_VALUES, "keys and values"
    BLUEPRINTS = limits.TOTAL_BLUEPRINTS, "prefabs, actors and waves with components of their own"
    INHERITED = limits.TOTAL_INHERITED, "values, counting a prefab's again wherever it is overridden"
    OUTLINE_POINTS = limits.TOTAL_OUTLINE_POINTS, "points of outlines"
    EDGE_PAIRS = limits.TOTAL_EDGE_PAIRS, "pairs of an outline's edges at the same height; split wide, ragged outlines"
    PATH_POINTS = limits.TOTAL_PATH_POINTS, "points of paths"
    WAVE_SPAWNS = limits.TOTAL_WAVE_SPAWNS, "actors in waves"
    PATTERN_PARTS = limits.TOTAL_PATTERN_PARTS, "elements and parts of expressions in patterns"

    def __init__(self, most: int, what: str) -> None:
        self.most = most
        self.problem = f"this goes past the limit, for all files together, of {most:,} {what}"


class Budget:
    """One for each level that is loaded, or for all the levels in a replay. Spend it before doing the work."""

    def __init__(self) -> None:
        self._left = {total: total.most for total in Total}

    def left(self, total: Total) -> int:
        return self._left[total]

    def spend(self, total: Total, amount: int, refuse: Callable[[str], NoReturn]) -> None:
        left = self._left[total] = self._left[total] - amount
        if left < 0:
            refuse(total.problem)
