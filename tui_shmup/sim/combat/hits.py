"""Finding the contacts that deal damage in this tick, and applying it."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from tui_shmup.content import limits
from tui_shmup.content.schema.components import DamageOnContact
from tui_shmup.content.units import to_ticks
from tui_shmup.geometry.sweep import time_of_first_touch
from tui_shmup.sim.combat.bombs import take_hit
from tui_shmup.sim.combat.health import nearest_health, protection_of
from tui_shmup.sim.state.actors import release
from tui_shmup.sim.state.contact_set import pair_keys
from tui_shmup.sim.state.records import SpentAttack
from tui_shmup.sim.state.table import ActorInfo
from tui_shmup.sim.state.world import World

_TIME_DIGITS = 9  # hits this close together are simultaneous


class _Hit(NamedTuple):
    attacker: ActorInfo
    target: ActorInfo
    effect: DamageOnContact
    amount: int


def apply_hits(world: World) -> None:
    """Apply this tick's hits in order of time of impact.

    They are all found first, so an attacker that dies in this tick still lands its own.
    """
    hits = _find_hits(world) if "damage_on_contact" in world.level.components else []
    if not hits:
        return
    if world.collisions.last_hits:
        _forget_ended_hits(world)
    if len(hits) > 1:
        hits.sort(key=lambda hit: (_time_of_impact(world, hit), hit.attacker.id, hit.target.id))
    spent: dict[int, SpentAttack] = {}  # by the attacker's id
    for hit in hits:
        attacker, target, effect, amount = hit
        if attacker.id in spent or target.id not in world.slot_of:
            continue
        slot = world.slot_of[target.id]
        receiver = _damage_receiver(world, slot)
        if receiver is not None and effect.release_self_on_hit:
            spent[attacker.id] = _consume_attacker(world, hit, receiver)
        elif receiver is not None:
            if not world.is_invulnerable(receiver):
                world.collisions.last_hits[attacker.id, target.id] = world.tick
            take_hit(world, receiver, amount, attacker)
        elif effect.stops_at_walls and _is_wall(world, slot):
            spent[attacker.id] = SpentAttack(world.tick, attacker, target, amount)
            release(world, attacker.id, "hit_wall")
    if spent:
        world.collisions.spent_attacks = (*world.collisions.spent_attacks[-limits.SPENT_ATTACKS :], *spent.values())


def _consume_attacker(world: World, hit: _Hit, receiver: int) -> SpentAttack:
    """Release an attacker and deal its damage. Returns what came of it."""
    table = world.table
    receiver_info = table.info(receiver)
    protection = protection_of(world, receiver)
    bombs = table.bombs.item(receiver)
    release(world, hit.attacker.id, "consumed")
    if hit.target.id in world.slot_of:  # consuming a parent releases its children
        take_hit(world, receiver, hit.amount, hit.attacker)
    if receiver_info.id in world.slot_of and table.bombs.item(receiver) < bombs:
        protection = "bomb"
    delayed = receiver_info.id in world.pending_hits
    return SpentAttack(world.tick, hit.attacker, hit.target, hit.amount, receiver_info, protection, delayed)


def _forget_ended_hits(world: World) -> None:
    """Drop the records of hits whose contact has ended.

    They are kept only so that `explain` can tell a hit that has already landed from one that never did.
    """
    keys = pair_keys(*np.array(list(world.collisions.last_hits)).T)
    world.collisions.last_hits = dict(
        compress(world.collisions.last_hits.items(), world.collisions.contacts.find(keys)[0].tolist())
    )


def _find_hits(world: World) -> list[_Hit]:
    """List the attackers' contacts that are new, or whose damage interval has come round."""
    table = world.table
    contacts = world.collisions.contacts
    if not len(contacts.keys) or not np.count_nonzero(attackers := table.deals_damage[contacts.slots]):
        return []
    due = table.repeats_damage[contacts.slots] | (attackers & (contacts.since == world.tick))
    hits = []
    for place in due.ravel().nonzero()[0].tolist():
        side, i = divmod(place, len(contacts))
        slot = contacts.slots.item(1 - side, i)
        attacker = table.info(contacts.slots.item(side, i))
        target = table.info(slot)
        effect = attacker.blueprint.spec.damage_on_contact
        age = world.tick - contacts.since.item(i)
        assert effect
        if age and age % to_ticks(effect.interval):
            continue
        if _damage_receiver(world, slot) is not None or (effect.stops_at_walls and _is_wall(world, slot)):
            amount = effect.damage + table.damage_change.item(contacts.slots.item(side, i))
            hits.append(_Hit(attacker, target, effect, amount))
    return hits


def _damage_receiver(world: World, target: int) -> int | None:
    """Find the slot of the living actor that loses HP when `target` is hit, if there is one."""
    collider = world.table.info(target).blueprint.spec.collider
    receiver = nearest_health(world, target) if collider and collider.hurtbox else None
    return None if receiver is None or world.is_dead(receiver) else receiver


def _is_wall(world: World, slot: int) -> bool:
    table = world.table
    if not table.solid[slot] or table.is_dynamic[slot]:
        return False
    collider = table.info(slot).blueprint.spec.collider
    return collider is not None and collider.hurtbox and not world.is_dead(slot)


def _time_of_impact(world: World, hit: _Hit) -> float:
    time = time_of_first_touch(world.moved(world.slot_of[hit.attacker.id]), world.moved(world.slot_of[hit.target.id]))
    return 1.0 if time is None else round(time, _TIME_DIGITS)
