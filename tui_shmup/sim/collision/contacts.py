"""Enter, Stay and Leave, from comparing one tick's sorted contacts with the last's."""

import numpy as np

from tui_shmup.geometry.arrays import Flags, Ints
from tui_shmup.geometry.sweep import gap_between
from tui_shmup.sim.bodies.solids import Encounters
from tui_shmup.sim.collision.broad_phase import near_pairs
from tui_shmup.sim.collision.narrow_phase import in_contact
from tui_shmup.sim.state.contact_set import ID_BITS, ContactSet, Meetings, pair_key, pair_keys
from tui_shmup.sim.state.events import CollisionEnter, CollisionEvent, CollisionLeave, CollisionStay
from tui_shmup.sim.state.table import BodyKind, Table
from tui_shmup.sim.state.world import World

_RESTING_GAP = 1e-4  # bodies that were touching stay in contact across the solver's rounding


def update_contacts(world: World, encounters: Encounters | None) -> None:
    table, before = world.table, world.collisions.contacts
    a, b = near_pairs(world)
    world.collisions.pairs_tested = len(a)
    if not len(a) and not len(before) and not (encounters and (encounters.met or encounters.overlapped)):
        return
    keys, older, newer = _in_order(table, a, b)
    stayed, index = before.find(keys)
    contact, swept_rows = in_contact(world, older, newer, stayed)
    swept, rows = frozenset(map(keys.item, swept_rows)), contact.nonzero()[0]
    keys, slots, stayed, index = keys[rows], np.array([older[rows], newer[rows]]), stayed[rows], index[rows]

    meetings: Meetings = {}
    if encounters and (extra := _seen_by_bodies(world, set(keys.tolist()), swept, encounters, meetings)):
        extra_slots = [[world.slot_of[actor] for actor in divmod(key, 1 << ID_BITS)] for key in extra]
        keys, older, newer = _in_order(table, *np.concatenate([slots, np.array(extra_slots).T], axis=1))
        slots, (stayed, index) = np.array([older, newer]), before.find(keys)

    since = np.where(stayed, before.since[index], world.tick) if len(before) else np.full(len(keys), world.tick)
    world.collisions.contacts = ContactSet(
        keys, since, slots, table.id[slots], table.poses.take(slots, 1), swept, meetings
    )
    if world.journal.wanted:
        left = np.ones(len(before), dtype=bool)
        left[index[stayed]] = False
        _report(world, CollisionLeave, before, left)
        _report(world, CollisionEnter, world.collisions.contacts, ~stayed)
        _report(world, CollisionStay, world.collisions.contacts, stayed)


def _in_order(table: Table, a: Ints, b: Ints) -> tuple[Ints, Ints, Ints]:
    """The sorted keys of these pairs, and for each the slots of the lower id and of the higher."""
    a_ids, b_ids = table.id[a], table.id[b]
    keys = pair_keys(a_ids, b_ids)
    order = keys.argsort()  # no two are equal, so any sort gives the same order
    older = np.where(a_ids < b_ids, a, b)[order]
    return keys[order], older, (a + b)[order] - older


def _seen_by_bodies(
    world: World, found: set[int], swept: frozenset[int], encounters: Encounters, meetings: Meetings
) -> list[int]:
    """The keys of further pairs that the body solver saw, though they have since bounced or been pushed apart."""
    table, before = world.table, world.collisions.contacts
    extra = [key for key in {**encounters.met, **encounters.overlapped} if key not in found]
    meetings.update({key: pair for key, pair in encounters.met.items() if key not in found or key in swept})
    meetings.update(encounters.overlapped)
    pushable = table.solid[before.slots].all(axis=0) & (table.body[before.slots] == BodyKind.DYNAMIC.value).any(axis=0)
    for i in pushable.nonzero()[0].tolist():
        key, (one, other) = before.keys.item(i), before.slots[:, i].tolist()
        both_live = key == pair_key(table.id.item(one), table.id.item(other))  # a pattern may have just ended one
        lost = both_live and key not in found and key not in meetings
        if lost and gap_between(world.placed(one), world.placed(other), _RESTING_GAP) <= _RESTING_GAP:
            extra.append(key)
    return extra


def end_broken_contacts(world: World, *, matrix_changed: bool = False) -> None:
    """Report a Leave for each contact that a release, a disabled collider or the matrix has ended."""
    table, touches = world.table, world.collisions.contacts
    if not len(touches):
        world.collisions.departed.clear()
        return
    still_there = (table.id[touches.slots] == touches.ids) & table.collides[touches.slots]
    if matrix_changed:
        a_layers, b_layers = table.layer[touches.slots]
        still_there &= world.matrix[a_layers, b_layers]
    if np.count_nonzero(still_there) < still_there.size:
        holds = still_there[0] & still_there[1]
        _report(world, CollisionLeave, touches, ~holds)
        world.collisions.contacts = touches.only(holds)
    world.collisions.departed.clear()


def _report(world: World, kind: type[CollisionEvent], touches: ContactSet, which: Flags) -> None:
    if kind not in world.journal.wanted:
        return
    for i in which.nonzero()[0].tolist():
        contact = touches.contact(i, world.info_of)
        for side, seen in enumerate((contact, contact.reversed())):
            info, other = world.info_of(touches.ids.item(side, i)), world.info_of(touches.ids.item(1 - side, i))
            world.report_for(
                kind,
                info,
                (touches.poses.item(0, side, i), touches.poses.item(1, side, i)),
                actor=other.id,
                actor_name=other.name,
                actor_prefab=other.blueprint.prefab,
                normal=seen.normal,
                penetration=seen.penetration,
                contact_points=seen.contact_points,
            )
