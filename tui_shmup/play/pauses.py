"""The reasons for which play may be standing still."""

import math

from msgspec import Struct

TICKS_PER_COUNT = 30
COUNT_FROM = 3


class Pauses(Struct):
    by_player: bool = False
    too_small: bool = False
    silent: bool = False  # the terminal has stopped answering
    _count_in: int = 0

    @property
    def any(self) -> bool:
        return self.by_player or self.too_small or self.silent or self._count_in > 0

    @property
    def count(self) -> int:
        """3, 2, 1 while counting back in, and otherwise 0."""
        return math.ceil(self._count_in / TICKS_PER_COUNT)

    def pass_time(self, ticks: int, *, silent: bool) -> None:
        self.silent = silent
        self._count_in = COUNT_FROM * TICKS_PER_COUNT if silent else max(0, self._count_in - ticks)
