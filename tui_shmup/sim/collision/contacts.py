"""Keeping the set of contacts up to date, and reporting Enter, Stay and Leave.

Each Enter must get exactly one Leave, even if an actor is released in between. This relies on ids never being reused: a
pair is known by a key made of its two ids.

Each tick builds a new sorted `ContactSet` from the broad and narrow phases, adds the pairs that only the body solver
saw, and compares it with the last tick's. A key in the new set alone is an Enter, one in both is a Stay, and one in the
old set alone is a Leave. Normals and contact points are computed only if a listener reads them.
"""

import numpy as np

from tui_shmup.geometry.arrays import Flags, Ints
from tui_shmup.geometry.sweep import gap_between
from tui_shmup.sim.bodies.solids import RESTING_GAP, SolverContacts
from tui_shmup.sim.collision.broad_phase import near_pairs
from tui_shmup.sim.collision.narrow_phase import in_contact
from tui_shmup.sim.state.contact_set import ID_BITS, NO_CONTACTS, ContactSet, PosesByPair, pair_keys
from tui_shmup.sim.state.events import CollisionEnter, CollisionEvent, CollisionLeave, CollisionStay, collision_event
from tui_shmup.sim.state.table import Table
from tui_shmup.sim.state.world import World

_COLLISION_EVENTS = (CollisionEnter, CollisionStay, CollisionLeave)


def update_contacts(world: World, solver_contacts: SolverContacts | None) -> None:
    """Replace the world's contacts with this tick's, and report the differences."""
    table = world.table
    before = world.collisions.contacts
    if world.tick == 1:
        world.level.cut_outlines()
    a, b = near_pairs(world)
    world.collisions.pairs_tested = len(a)
    contact, swept_rows = in_contact(world, a, b)
    rows = contact.nonzero()[0]
    solver_touched = solver_contacts and (solver_contacts.impacts or solver_contacts.overlaps)
    if not (len(rows) or len(before.keys) or solver_touched):
        return
    swept = frozenset(pair_keys(table.id[a[swept_rows]], table.id[b[swept_rows]]).tolist() if swept_rows else ())
    keys, slots = _sort_pairs(table, a[rows], b[rows]) if len(rows) else (NO_CONTACTS.keys, NO_CONTACTS.slots)

    solver_poses: PosesByPair = {}
    if solver_contacts and (
        extra := _extra_solver_pairs(world, set(keys.tolist()), swept, solver_contacts, solver_poses)
    ):
        extra_slots = [[world.slot_of[actor] for actor in divmod(key, 1 << ID_BITS)] for key in extra]
        keys, slots = _sort_pairs(table, *np.concatenate([slots, np.array(extra_slots).T], axis=1))

    stayed, index = before.find(keys)
    since = np.empty(len(keys), dtype=np.int64)
    since.fill(world.tick)
    if len(before.keys):
        np.putmask(since, stayed, before.since[index])
    poses = table.poses.take(slots, 1, mode="clip")  # clipping is quicker than checking
    world.collisions.contacts = ContactSet(keys, since, slots, table.id[slots], poses, swept, solver_poses)
    if not world.events.wanted.isdisjoint(_COLLISION_EVENTS):
        left = np.ones(len(before), dtype=bool)
        left[index[stayed]] = False
        _report(world, CollisionLeave, before, left)
        _report(world, CollisionEnter, world.collisions.contacts, ~stayed)
        _report(world, CollisionStay, world.collisions.contacts, stayed)


def _sort_pairs(table: Table, a: Ints, b: Ints) -> tuple[Ints, Ints]:
    """Sort pairs by key. Returns the keys, and the slots as (2, pairs) with the lower id first."""
    a_ids = table.id[a]
    b_ids = table.id[b]
    keys = pair_keys(a_ids, b_ids)
    order = keys.argsort(kind="stable")  # the quickest on pairs that come in sorted runs
    older = np.where(a_ids < b_ids, a, b)[order]
    return keys[order], np.array([older, (a + b)[order] - older])


def _extra_solver_pairs(
    world: World, found: set[int], swept: frozenset[int], solver_contacts: SolverContacts, solver_poses: PosesByPair
) -> list[int]:
    """List the keys of pairs that the narrow phase missed because they have since bounced or been pushed apart.

    Also fills `solver_poses` with where such pairs were when they touched.
    """
    extra = [key for key in {**solver_contacts.impacts, **solver_contacts.overlaps} if key not in found]
    solver_poses.update(
        {key: pair for key, pair in solver_contacts.impacts.items() if key not in found or key in swept}
    )
    solver_poses.update(solver_contacts.overlaps)
    unreported = _pushable_pairs(world) - found - solver_poses.keys()
    for key in sorted(unreported):
        ids = divmod(key, 1 << ID_BITS)
        if not solver_contacts.measured.isdisjoint(ids):
            resting = key in solver_contacts.resting
        else:
            # A pattern may have just ended one of them.
            pair = [world.placed(world.slot_of[actor]) for actor in ids if actor in world.slot_of]
            resting = len(pair) == 2 and gap_between(pair[0], pair[1], RESTING_GAP) <= RESTING_GAP
        if resting:
            extra.append(key)
    return extra


def _pushable_pairs(world: World) -> set[int]:
    """List the keys of the last tick's contacts between two solids of which one or both are dynamic."""
    contacts = world.collisions.contacts
    if not len(contacts.keys):
        return set()
    solid = world.table.solid[contacts.slots]
    if not np.count_nonzero(both_solid := solid[0] & solid[1]):
        return set()
    dynamic = world.table.is_dynamic[contacts.slots]
    return set(contacts.keys[both_solid & (dynamic[0] | dynamic[1])].tolist())


def end_broken_contacts(world: World, *, matrix_changed: bool = False) -> None:
    """Report a Leave for each contact that a release, a disabled collider or the matrix has ended."""
    table = world.table
    contacts = world.collisions.contacts
    if not len(contacts.keys):
        world.collisions.released.clear()
        return
    valid = (table.id[contacts.slots] == contacts.ids) & table.collides[contacts.slots]
    if matrix_changed:
        a_layers, b_layers = table.layer[contacts.slots]
        valid &= world.matrix[a_layers, b_layers]
    if np.count_nonzero(valid) < valid.size:
        kept = valid[0] & valid[1]
        _report(world, CollisionLeave, contacts, ~kept)
        world.collisions.contacts = contacts.only(kept)
    world.collisions.released.clear()


def _report(world: World, kind: type[CollisionEvent], contacts: ContactSet, which: Flags) -> None:
    """Queue an event of this kind for both actors of each chosen contact."""
    if kind not in world.events.wanted:
        return
    rows = which.nonzero()[0]
    tick, enqueue = world.tick, world.events.queue.append
    for meeting in contacts.meetings(rows, world.info_of) if len(rows) else ():
        older, newer = meeting.older, meeting.newer
        enqueue((collision_event(kind, tick, meeting, older, meeting.older_pose, newer), older.ancestors))
        enqueue((collision_event(kind, tick, meeting, newer, meeting.newer_pose, older), newer.ancestors))
