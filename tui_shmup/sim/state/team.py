"""The state that only a game of two pilots has."""

import copy
from typing import Self

from msgspec import Struct

BOSS_HP_PERCENT = 170  # under twice, since two ships are seldom both under the boss


class TeamState(Struct, kw_only=True):
    away_ticks: dict[int, int] = {}  # for how long each absent pilot has been so, by id
    rescue_ticks: int = 0  # that the partner has spent beside the pilot who is down
    rescues: int = 0  # in this stage
    is_counting_down: bool = False  # or has finished doing so, since nobody has been flying
    twin_drops: dict[int, int] = {}  # the id of the item that was dropped with each, while neither is taken
    owed_drops: dict[int, int] = {}  # the pilot that each item is for, once its twin is taken

    def copy(self) -> Self:
        clone = copy.copy(self)
        clone.away_ticks = self.away_ticks.copy()
        clone.twin_drops = self.twin_drops.copy()
        clone.owed_drops = self.owed_drops.copy()
        return clone

    def values(self) -> list[int]:
        """List all of it as numbers, for the checksum."""
        numbers = [self.rescue_ticks, self.rescues, self.is_counting_down]
        for table in (self.away_ticks, self.twin_drops, self.owed_drops):
            for pair in sorted(table.items()):
                numbers += pair
        return numbers
