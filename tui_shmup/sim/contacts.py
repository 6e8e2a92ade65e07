"""Enter, Stay and Leave, from comparing one tick's sorted contacts with the last's."""

import numpy as np

from tui_shmup.geometry.arrays import Flags, Ints
from tui_shmup.geometry.sweep import gap_between
from tui_shmup.sim.bodies.solids import Encounters
from tui_shmup.sim.events import CollisionEnter, CollisionEvent, CollisionLeave, CollisionStay
from tui_shmup.sim.grid import near_pairs
from tui_shmup.sim.narrow import in_contact
from tui_shmup.sim.table import BodyKind
from tui_shmup.sim.touches import ID_BITS, NO_TOUCHES, Meetings, Touches, pair_key, pair_keys
from tui_shmup.sim.world import World

_RESTING_GAP = 1e-4  # bodies that were touching stay in contact across the solver's rounding


def update_contacts(world: World, encounters: Encounters) -> None:
    table, before = world.table, world.touches
    a, b = near_pairs(world)
    world.pairs_tested = len(a)
    meetings: Meetings = {}
    if len(a):
        contact = in_contact(world, a, b, meetings)
        a, b = a[contact], b[contact]
    if encounters.met or encounters.overlapped or (encounters.any_bodies and len(before)):
        a, b = _with_bodies(world, a, b, encounters, meetings)
    if not len(a) and not len(before):
        return
    keys = pair_keys(table.id[a], table.id[b])
    order = keys.argsort()  # no two are equal, so any sort gives the same order
    keys, slots = keys[order], np.where(table.id[a] < table.id[b], (a, b), (b, a))[:, order]
    stayed, index = before.find(keys)
    since = np.full(len(keys), world.tick)
    since[stayed] = before.since[index[stayed]]
    poses = np.array([table.x[slots], table.y[slots], table.angle[slots], table.scale[slots]])
    world.touches = Touches(keys, since, slots, table.lives[slots], poses, meetings) if len(keys) else NO_TOUCHES

    left = np.ones(len(before), dtype=bool)
    left[index[stayed]] = False
    _report(world, CollisionLeave, before, left)
    _report(world, CollisionEnter, world.touches, ~stayed)
    _report(world, CollisionStay, world.touches, stayed)


def _with_bodies(world: World, a: Ints, b: Ints, encounters: Encounters, meetings: Meetings) -> tuple[Ints, Ints]:
    """Add the pairs that the body solver saw, though they have since bounced or been pushed apart."""
    table, before = world.table, world.touches
    keys = pair_keys(table.id[a], table.id[b])
    found = set(keys.tolist())
    extra = [key for key in {**encounters.met, **encounters.overlapped} if key not in found]
    meetings.update({key: pair for key, pair in encounters.met.items() if key not in found or key in meetings})
    meetings.update(encounters.overlapped)
    pushable = table.solid[before.slots].all(axis=0) & (table.body[before.slots] == BodyKind.DYNAMIC.value).any(axis=0)
    for i in pushable.nonzero()[0].tolist():
        key, (one, other) = before.keys.item(i), before.slots[:, i].tolist()
        both_live = key == pair_key(table.id.item(one), table.id.item(other))  # a pattern may have just ended one
        lost = both_live and key not in found and key not in meetings
        if lost and gap_between(world.placed(one), world.placed(other), _RESTING_GAP) <= _RESTING_GAP:
            extra.append(key)
    slots = [[world.slot_of[actor] for actor in divmod(key, 1 << ID_BITS)] for key in extra]
    extra_a, extra_b = np.array(slots, dtype=np.int64).reshape(-1, 2).T
    return np.concatenate([a, extra_a]), np.concatenate([b, extra_b])


def end_broken_contacts(world: World) -> None:
    """Report a Leave for each contact that a release, a disabled collider or the matrix has ended."""
    table, touches = world.table, world.touches
    if not len(touches):
        return
    a, b = touches.slots
    holds = (pair_keys(table.id[a], table.id[b]) == touches.keys) & table.collides[a] & table.collides[b]
    holds &= (np.array(world.meets)[table.layer[a]] >> table.layer[b] & 1).astype(bool)
    if not holds.all():
        _report(world, CollisionLeave, touches, ~holds)
        world.touches = touches.only(holds)


def _report(world: World, kind: type[CollisionEvent], touches: Touches, which: Flags) -> None:
    if kind not in world.journal.wanted:
        return
    for i in which.nonzero()[0].tolist():
        contact = touches.contact(i)
        for side, seen in enumerate((contact, contact.reversed())):
            life, other = touches.lives[side, i], touches.lives[1 - side, i]
            world.report_for(
                kind,
                life,
                (touches.poses.item(0, side, i), touches.poses.item(1, side, i)),
                actor=other.id,
                actor_name=other.name,
                actor_prefab=other.blueprint.prefab,
                normal=seen.normal,
                penetration=seen.penetration,
                contact_points=seen.contact_points,
            )
