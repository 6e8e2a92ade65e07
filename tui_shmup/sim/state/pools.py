"""Allocating the table's slots to actors, and keeping idle ones for each pooled prefab."""

import copy
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from tui_shmup.content import limits
from tui_shmup.content.schema.components import Pool
from tui_shmup.sim.state.table import Table


class PoolState(Struct):
    settings: Pool
    idle: list[int]  # slots; the last is taken next
    unused: int  # how many at the start of `idle` have never held an actor
    created: int
    active: int = 0
    peak: int = 0
    reused: int = 0


class Pools:
    def __init__(self, settings: Mapping[str, Pool], table: Table) -> None:
        self._free: list[int] = []  # slots that belong to no pool
        self._idle = sum(pool.prewarm for pool in settings.values())  # in all pools
        self.by_prefab: dict[str, PoolState] = {}
        self._grow(table, self._idle)
        for prefab, pool in settings.items():
            slots = [self._new_slot(table) for _ in range(pool.prewarm)]
            self.by_prefab[prefab] = PoolState(pool, slots[::-1], unused=pool.prewarm, created=pool.prewarm)

    def _new_slot(self, table: Table) -> int:
        if not self._free:
            self._grow(table, max(16, table.capacity // 4))
        return self._free.pop()

    def _grow(self, table: Table, slots: int) -> None:
        first = table.capacity
        table.grow(slots)
        self._free = list(reversed(range(first, table.capacity)))

    def take(self, prefab: str | None, table: Table) -> int:
        if prefab not in self.by_prefab:
            return self._new_slot(table)
        pool = self.by_prefab[prefab]
        pool.active += 1
        pool.peak = max(pool.peak, pool.active)
        if not pool.idle:
            pool.created += 1
            return self._new_slot(table)
        if len(pool.idle) > pool.unused:
            pool.reused += 1
        else:
            pool.unused -= 1
        self._idle -= 1
        return pool.idle.pop()

    def put_back(self, prefab: str | None, slot: int) -> None:
        if prefab in self.by_prefab:
            pool = self.by_prefab[prefab]
            pool.active -= 1
            if len(pool.idle) < pool.settings.max_size and self._idle < limits.POOL_SLOTS:
                self._idle += 1
                pool.idle.append(slot)
                return
        self._free.append(slot)

    def copy(self) -> "Pools":
        clone = copy.copy(self)
        clone._free = self._free.copy()
        clone.by_prefab = {prefab: replace(pool, idle=pool.idle.copy()) for prefab, pool in self.by_prefab.items()}
        return clone
