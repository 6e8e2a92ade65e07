"""The pairs in contact after one tick."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tui_shmup.geometry.arrays import Flags, Floats, Ints
from tui_shmup.geometry.contact import Contact, contact_between
from tui_shmup.geometry.shapes import Placed
from tui_shmup.sim.table import Life

# Two figures as they were when they met, lower id first, by pair key.
Meetings = dict[int, tuple[Placed, Placed]]
ID_BITS = 32


def pair_keys(a_ids: Ints, b_ids: Ints) -> Ints:
    """Keys are made of ids, never slots, so a reused slot cannot inherit a contact."""
    keys: Ints = np.minimum(a_ids, b_ids) << ID_BITS | np.maximum(a_ids, b_ids)
    return keys


def pair_key(a_id: int, b_id: int) -> int:
    return min(a_id, b_id) << ID_BITS | max(a_id, b_id)


def note_meeting(meetings: Meetings, a_id: int, a: Placed, b_id: int, b: Placed) -> None:
    """Keeps the first meeting of a pair."""
    meetings.setdefault(pair_key(a_id, b_id), (a, b) if a_id < b_id else (b, a))


def placed(life: Life, x: float, y: float, angle: float, scale: float) -> Placed:
    assert life.blueprint.figure, "only actors with a collider are placed"
    return Placed(life.blueprint.figure.posed(angle, scale), x, y)


@dataclass(frozen=True)
class Touches:
    """Never changed once made. It keeps both actors' poses, so values can be computed later, even after a release."""

    keys: Ints  # (pairs,), sorted
    since: Ints  # (pairs,): the tick of the Enter
    slots: Ints  # (2, pairs): lower id first
    lives: NDArray[np.object_]  # (2, pairs)
    poses: Floats  # (4, 2, pairs): x, y, angle, scale
    meetings: Mapping[int, tuple[Placed, Placed]]  # for pairs whose values are not those at the tick's end

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, keys: Ints) -> tuple[Flags, Ints]:
        """Which of these pairs are here, and at which index."""
        if not len(self):
            return np.zeros(len(keys), dtype=bool), np.zeros(len(keys), dtype=np.int64)
        index = np.minimum(self.keys.searchsorted(keys), len(self) - 1)
        return self.keys[index] == keys, index

    def entered(self, a_id: int, b_id: int) -> int | None:
        """The tick of a pair's Enter, if it is in contact."""
        found, index = self.find(np.array([pair_key(a_id, b_id)]))
        return self.since.item(index[0]) if found[0] else None

    def only(self, keep: Flags) -> "Touches":
        slots, lives, poses = self.slots[:, keep], self.lives[:, keep], self.poses[:, :, keep]
        return Touches(self.keys[keep], self.since[keep], slots, lives, poses, self.meetings)

    def contact(self, index: int) -> Contact:
        """As the actor with the lower id sees it."""
        a, b = self.meetings.get(self.keys.item(index)) or (
            placed(self.lives[side, index], *self.poses[:, side, index].tolist()) for side in (0, 1)
        )
        return contact_between(a, b)


_NONE = np.zeros((2, 0), dtype=np.int64)
NO_TOUCHES = Touches(_NONE[0], _NONE[0], _NONE, _NONE.astype(object), np.zeros((4, 2, 0)), {})
