"""Frozen pictures of the chain and of boss fights."""

from msgspec import Struct

from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.sim.scoring import multiplier
from tui_shmup.sim.staging import coming_arrivals
from tui_shmup.sim.world import World

_LONGEST_WARNING = 10 * TICKS_PER_SECOND


class ChainView(Struct, frozen=True):
    multiplier: int
    best: int
    to_next: float  # from 0 to 1
    time_left: float  # from 1 to 0, when a step is lost


class BossView(Struct, frozen=True):
    id: int
    prefab: str | None
    title: str
    phase: int  # counted from 0
    phase_names: tuple[str, ...]
    hp: float  # from 1 to 0


def chain_view(world: World) -> ChainView | None:
    chain = world.level.chain
    if not chain:
        return None
    to_next = 1.0 if multiplier(world) == chain.max else world.links / chain.links % 1
    time_left = max(world.chain_until - world.tick, 0) / to_ticks(chain.seconds) if world.links else 0.0
    return ChainView(multiplier(world), world.best_multiplier, to_next, time_left)


def boss_view(world: World) -> BossView | None:
    for actor, fight in world.fights.items():
        if (slot := world.slot_of.get(actor)) is not None:
            blueprint, maximum = world.table.life(slot).blueprint, world.table.max_hp.item(slot)
            boss = blueprint.spec.boss
            assert boss
            names = tuple(phase.name for phase in boss.phases)
            hp = world.table.hp.item(slot) / maximum
            return BossView(actor, blueprint.prefab, boss.title, fight.phase, names, hp)
    return None


def coming_boss(world: World) -> str | None:
    arrivals, start = coming_arrivals(world)
    for index in range(world.arrived, 0 if world.fights else len(arrivals)):
        arrival = arrivals[index]
        ticks_left, boss = start + arrival.tick - world.clock, arrival.placement.blueprint.spec.boss
        if ticks_left > _LONGEST_WARNING:
            break
        if boss and ticks_left <= to_ticks(boss.warning) and arrival.min_rank <= world.rank:
            return boss.title
    return None
