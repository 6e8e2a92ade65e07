"""How contacts become damage."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from tui_shmup.content.schema.components import DamageOnContact
from tui_shmup.content.units import to_ticks
from tui_shmup.geometry.sweep import time_of_first_touch
from tui_shmup.sim.combat.bombs import strike
from tui_shmup.sim.combat.health import nearest_health
from tui_shmup.sim.state.actors import release
from tui_shmup.sim.state.contact_set import pair_keys
from tui_shmup.sim.state.table import ActorInfo, BodyKind
from tui_shmup.sim.state.world import World

_TIME_DIGITS = 9  # strikes this close together are simultaneous


class _Strike(NamedTuple):
    attacker: ActorInfo
    struck: ActorInfo
    effect: DamageOnContact


def deal_hits(world: World) -> None:
    """Strikes are gathered first, so an attacker that dies in this tick still lands its own."""
    strikes = _strikes(world)
    if strikes and world.collisions.last_hits:
        _forget_old_wounds(world)
    if len(strikes) > 1:
        strikes.sort(key=lambda hit: (_time(world, hit), hit.attacker.id, hit.struck.id))
    spent: set[int] = set()
    for attacker, struck, effect in strikes:
        if attacker.id in spent or struck.id not in world.slot_of:
            continue
        slot = world.slot_of[struck.id]
        victim = _victim(world, slot)
        if victim is not None and effect.release_self_on_hit:
            spent.add(attacker.id)
            release(world, attacker.id, "consumed")
        if victim is not None and struck.id in world.slot_of:  # consuming a parent releases its children
            if not effect.release_self_on_hit and not world.is_invulnerable(victim):
                world.collisions.last_hits[attacker.id, struck.id] = world.tick
            strike(world, victim, effect.damage, attacker)
        elif effect.stops_at_walls and _is_wall(world, slot):
            spent.add(attacker.id)
            release(world, attacker.id, "hit_wall")


def _forget_old_wounds(world: World) -> None:
    """Wounds are kept only so that `explain` can tell a hit that was spent from one that never landed."""
    keys = pair_keys(*np.array(list(world.collisions.last_hits)).T)
    world.collisions.last_hits = dict(
        compress(world.collisions.last_hits.items(), world.collisions.contacts.find(keys)[0].tolist())
    )


def _strikes(world: World) -> list[_Strike]:
    table, touches = world.table, world.collisions.contacts
    strikers = table.strikes[touches.slots]
    if not np.count_nonzero(strikers):
        return []
    due = table.strikes_again[touches.slots] | (strikers & (touches.since == world.tick))
    strikes = []
    for side, i in zip(*(axis.tolist() for axis in due.nonzero()), strict=True):
        slot = touches.slots.item(1 - side, i)
        attacker, struck = table.info(touches.slots.item(side, i)), table.info(slot)
        effect, age = attacker.blueprint.spec.damage_on_contact, world.tick - touches.since.item(i)
        assert effect
        if age and age % to_ticks(effect.interval):
            continue
        if _victim(world, slot) is not None or (effect.stops_at_walls and _is_wall(world, slot)):
            strikes.append(_Strike(attacker, struck, effect))
    return strikes


def _victim(world: World, struck: int) -> int | None:
    """The living Health that a strike on this slot reaches."""
    collider = world.table.info(struck).blueprint.spec.collider
    victim = nearest_health(world, struck) if collider and collider.hurtbox else None
    return None if victim is None or world.is_dead(victim) else victim


def _is_wall(world: World, slot: int) -> bool:
    table = world.table
    if not table.solid[slot] or table.body.item(slot) == BodyKind.DYNAMIC:
        return False
    collider = table.info(slot).blueprint.spec.collider
    return collider is not None and collider.hurtbox and not world.is_dead(slot)


def _time(world: World, hit: _Strike) -> float:
    time = time_of_first_touch(world.moved(world.slot_of[hit.attacker.id]), world.moved(world.slot_of[hit.struck.id]))
    return 1.0 if time is None else round(time, _TIME_DIGITS)
