"""Who may stop or change the passing of time, and why it is standing still."""

import math

from msgspec import Struct
from msgspec.structs import replace

TICKS_PER_COUNT = 30
COUNT_FROM = 3


class TimePolicy(Struct, frozen=True, kw_only=True):
    may_pause: bool
    may_alter: bool  # rewind, step, change the speed, edit and retry


ALONE = TimePolicy(may_pause=True, may_alter=True)
TOGETHER = TimePolicy(may_pause=False, may_alter=False)  # every pilot's copy of the game must see the same ticks


class Pauses(Struct, frozen=True):
    by_player: bool = False
    too_small: bool = False  # the player's window
    silent: bool = False  # the player's terminal has stopped answering
    count_in_ticks: int = 0

    @property
    def any(self) -> bool:
        return self.by_player or self.too_small or self.silent or self.count_in_ticks > 0

    @property
    def count(self) -> int:
        """3, 2, 1 while counting back in, and otherwise 0."""
        return math.ceil(self.count_in_ticks / TICKS_PER_COUNT)

    def after(self, ticks: int, *, silent: bool) -> "Pauses":
        """Return the pauses once this much time has passed. A silence is followed by a count back in."""
        count_in_ticks = COUNT_FROM * TICKS_PER_COUNT if silent else max(0, self.count_in_ticks - ticks)
        return replace(self, silent=silent, count_in_ticks=count_in_ticks)


COUNTING_IN = Pauses(count_in_ticks=COUNT_FROM * TICKS_PER_COUNT)
