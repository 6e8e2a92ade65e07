"""The limits that count over many files, since things that are each within their own limit can multiply."""

from collections.abc import Callable
from enum import Enum
from typing import NoReturn

from tui_shmup.content import limits


class TotalLimit(Enum):
    """A limit on a quantity that is summed over all files."""

    BYTES = limits.TOTAL_BYTES, "bytes of files"
    VALUES = limits.TOTAL_VALUES, "keys and values"
    BLUEPRINTS = limits.TOTAL_BLUEPRINTS, "prefabs, actors and waves with components of their own"
    INHERITED = limits.TOTAL_INHERITED, "values, counting a prefab's again wherever it is overridden"
    OUTLINE_POINTS = limits.TOTAL_OUTLINE_POINTS, "points of outlines"
    EDGE_PAIRS = limits.TOTAL_EDGE_PAIRS, "pairs of an outline's edges at the same height; split wide, ragged outlines"
    PATH_POINTS = limits.TOTAL_PATH_POINTS, "points of paths"
    WAVE_SPAWNS = limits.TOTAL_WAVE_SPAWNS, "actors in waves"
    PATTERN_PARTS = limits.TOTAL_PATTERN_PARTS, "elements and parts of expressions in patterns"
    TUNE_WORDS = limits.TOTAL_TUNE_WORDS, "steps and other words in tunes"

    def __init__(self, maximum: int, what: str) -> None:
        self.maximum = maximum
        self.problem = f"this goes past the limit, for all files together, of {maximum:,} {what}"


class Budget:
    """What is left of each total limit, for one level or for all the levels in a replay."""

    def __init__(self) -> None:
        self._left = {total: total.maximum for total in TotalLimit}

    @property
    def is_overspent(self) -> bool:
        return min(self._left.values()) < 0

    def left(self, total: TotalLimit) -> int:
        return self._left[total]

    def spend(self, total: TotalLimit, amount: int, refuse: Callable[[str], NoReturn]) -> None:
        """Subtract `amount`, and call `refuse` if that passes the limit. Call it before doing the work."""
        self._left[total] -= amount
        if self._left[total] < 0:
            refuse(total.problem)
