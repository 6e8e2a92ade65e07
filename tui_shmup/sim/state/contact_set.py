"""The pairs in contact after one tick."""

from collections.abc import Callable, Mapping

import numpy as np
from msgspec import Struct

from tui_shmup.geometry.arrays import Flags, Floats, Ints, operand
from tui_shmup.geometry.contact import Contact, contact_between
from tui_shmup.geometry.shapes import Placed
from tui_shmup.geometry.sweep import MovingFigure, time_of_first_touch
from tui_shmup.sim.state.table import ActorInfo

# Two figures as they were placed at the moment of contact, lower id first, by pair key.
PosesByPair = dict[int, tuple[Placed, Placed]]
ID_BITS = 32
_ID_BITS = operand(ID_BITS)


def pair_keys(a_ids: Ints, b_ids: Ints) -> Ints:
    """Make one sortable key for each pair of ids.

    Keys are made of ids, never slots, so a reused slot cannot inherit a contact.
    """
    keys: Ints = np.minimum(a_ids, b_ids) << _ID_BITS | np.maximum(a_ids, b_ids)
    return keys


def pair_key(a_id: int, b_id: int) -> int:
    return a_id << ID_BITS | b_id if a_id < b_id else b_id << ID_BITS | a_id


def record_poses(solver_poses: PosesByPair, a_id: int, a: Placed, b_id: int, b: Placed) -> None:
    """Record where two figures touched, unless the pair already has a record."""
    solver_poses.setdefault(pair_key(a_id, b_id), (a, b) if a_id < b_id else (b, a))


def placed(info: ActorInfo, x: float, y: float, angle: float, scale: float) -> Placed:
    assert info.blueprint.figure, "only actors with a collider are placed"
    return Placed(info.blueprint.figure.posed(angle, scale), x, y)


def moved(
    info: ActorInfo, x: float, y: float, from_x: float, from_y: float, angle: float, scale: float
) -> MovingFigure:
    return MovingFigure(placed(info, x, y, angle, scale), x - from_x, y - from_y)


class Meeting(Struct, eq=False, gc=False):
    """One contact, whose normal, depth and points are computed when they are first asked for.

    It holds nothing that a later tick changes, and no other contact, so an event can keep it for any length of time.
    """

    older: ActorInfo
    newer: ActorInfo
    older_pose: list[float]  # as in `ContactSet.poses`
    newer_pose: list[float]
    is_swept: bool
    solver_poses: tuple[Placed, Placed] | None
    _contact: Contact | None = None

    def contact(self) -> Contact:
        """Return the contact as the older actor sees it."""
        if not self._contact:
            self._contact = contact_between(*(self.solver_poses or self._where_they_touched()))
        return self._contact

    def _where_they_touched(self) -> tuple[Placed, Placed]:
        a, b = moved(self.older, *self.older_pose), moved(self.newer, *self.newer_pose)
        time = time_of_first_touch(a, b) if self.is_swept else None
        return (a.end, b.end) if time is None else (a.at(time), b.at(time))


class ContactSet(Struct, frozen=True, eq=False):
    """The pairs in contact after one tick.

    It never changes once made. It keeps both actors' poses, so values can be computed later, even after a release.
    """

    keys: Ints  # (pairs,), sorted
    since: Ints  # (pairs,): the tick of the Enter
    slots: Ints  # (2, pairs): lower id first
    ids: Ints  # (2, pairs)
    poses: Floats  # (6, 2, pairs): x, y, from_x, from_y, angle, scale
    swept: frozenset[int]  # the keys of those that met on the way, and are apart again
    solver_poses: Mapping[int, tuple[Placed, Placed]]  # for pairs that the body solver has since moved

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, keys: Ints) -> tuple[Flags, Ints]:
        """Look up pairs by key. Returns which are here and, for those, their indexes."""
        if not len(self.keys):
            return np.zeros(len(keys), dtype=bool), np.zeros(len(keys), dtype=np.int64)
        index = self.keys[:-1].searchsorted(keys)
        return self.keys[index] == keys, index

    def entered(self, a_id: int, b_id: int) -> int | None:
        """Return the tick of a pair's Enter, or None if it is not in contact."""
        key = pair_key(a_id, b_id)
        index = self.keys.searchsorted(key)
        return self.since.item(index) if index < len(self.keys) and self.keys[index] == key else None

    def sides_where(self, flags: Flags) -> list[tuple[int, int]]:
        """List the index and the side, 0 or 1, of each actor in a contact whose slot has this flag, in order."""
        if not len(self.keys) or not np.count_nonzero(found := flags[self.slots]):
            return []
        return [divmod(place, 2) for place in found.T.ravel().nonzero()[0].tolist()]

    def only(self, keep: Flags) -> "ContactSet":
        rows = keep.nonzero()[0]
        slots = self.slots.take(rows, 1)
        ids = self.ids.take(rows, 1)
        poses = self.poses.take(rows, 2)
        return ContactSet(self.keys[rows], self.since[rows], slots, ids, poses, self.swept, self.solver_poses)

    def contact(self, index: int, info_of: Callable[[int], ActorInfo]) -> Contact:
        """Compute a contact's normal, depth and points, as the actor with the lower id sees them."""
        return self.meetings(np.array([index]), info_of)[0].contact()

    def meetings(self, rows: Ints, info_of: Callable[[int], ActorInfo]) -> list[Meeting]:
        """Copy out what these contacts' values follow from."""
        older, newer = self.ids.take(rows, 1).tolist()
        older_poses, newer_poses = self.poses.take(rows, 2).transpose(1, 2, 0).tolist()
        return [
            Meeting(info_of(a), info_of(b), a_pose, b_pose, key in self.swept, self.solver_poses.get(key))
            for key, a, b, a_pose, b_pose in zip(
                self.keys[rows].tolist(), older, newer, older_poses, newer_poses, strict=True
            )
        ]


_NONE = np.zeros((2, 0), dtype=np.int64)
NO_CONTACTS = ContactSet(_NONE[0], _NONE[0], _NONE, _NONE, np.zeros((6, 2, 0)), frozenset(), {})
