"""Bombs, and the few ticks in which a late one still cancels a hit. The blast itself is an ordinary actor."""

from collections.abc import Mapping

from tui_shmup.content.schema.arcade import Bomb
from tui_shmup.content.units import to_ticks
from tui_shmup.sim.combat.health import damage
from tui_shmup.sim.combat.scoring import forfeit_captures
from tui_shmup.sim.state.actors import has_room, spawn, spawn_beside
from tui_shmup.sim.state.events import Bombed
from tui_shmup.sim.state.inputs import Input
from tui_shmup.sim.state.records import PendingHit
from tui_shmup.sim.state.table import ActorInfo, Origin
from tui_shmup.sim.state.world import World


def use_bombs(world: World, inputs: Mapping[int, Input]) -> None:
    """Detonate the bombs that pilots ask for, and apply the delayed hits that no bomb has cancelled.

    A held key drops no further bomb until the last one's invulnerability has ended.
    """
    for pilot, pilot_input in inputs.items():
        if pilot_input.bomb and _can_bomb(world, world.slot_of[pilot]):
            _detonate(world, world.slot_of[pilot])
    for pilot, hit in list(world.pending_hits.items()):
        if world.tick >= hit.lands_at:
            del world.pending_hits[pilot]
            if pilot in world.slot_of:
                damage(world, world.slot_of[pilot], hit.amount, hit.source, hit.struck_at)


def take_hit(world: World, slot: int, amount: int, source: ActorInfo) -> None:
    """Deal damage from a contact, unless a bomb cancels it now or may still do so."""
    info = world.table.info(slot)
    bomb = info.blueprint.spec.bomb
    if not bomb or amount <= 0 or world.is_invulnerable(slot) or not _can_bomb(world, slot):
        damage(world, slot, amount, source)
    elif world.rank < bomb.automatic_below_rank:
        _detonate(world, slot, automatic=True)
    elif bomb.late:
        world.pending_hits.setdefault(info.id, PendingHit(world.tick, world.tick + to_ticks(bomb.late), amount, source))
    else:
        damage(world, slot, amount, source)


def _can_bomb(world: World, slot: int) -> bool:
    return world.table.bombs.item(slot) > 0 and world.tick >= world.table.bombing_until.item(slot)


def _detonate(world: World, slot: int, *, automatic: bool = False) -> None:
    table = world.table
    info = table.info(slot)
    bomb = info.blueprint.spec.bomb
    assert bomb
    table.bombs[slot] -= 1
    table.bombing_until[slot] = world.tick + max(to_ticks(bomb.safe), 1)
    table.grace_until[slot] = max(table.grace_until.item(slot), world.tick + to_ticks(bomb.safe))
    cancelled_hit = world.pending_hits.pop(info.id, None)
    saved = automatic or cancelled_hit is not None
    world.report(Bombed, slot, bombs=table.bombs.item(slot), automatic=automatic, saved=saved)
    forfeit_captures(world)
    spawn_blast(world, slot, bomb)


def spawn_blast(world: World, slot: int, bomb: Bomb) -> None:
    """Spawn a bomb's blast at a ship: as its child, or left where the ship is."""
    blast = world.level.prefabs[bomb.blast]
    if bomb.attached and has_room(world, blast):
        spawn(world, blast, (0.0, 0.0), parent=slot, origin=Origin(world.table.id.item(slot)))
    else:
        spawn_beside(world, slot, bomb.blast)
