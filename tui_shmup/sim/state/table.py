"""The world table: one row, or slot, for each actor."""

import copy
import math
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tui_shmup.content.schema.level import Blueprint
from tui_shmup.geometry.arrays import Flags, Floats, Ints


class Origin(Struct, frozen=True):
    """Who fired a bullet, and from which line of which pattern if it was one."""

    emitter: int
    file: str | None = None
    line: int | None = None


class ActorInfo(Struct, frozen=True):
    """What never changes between an actor's spawn and its release. It stays readable afterwards."""

    id: int
    blueprint: Blueprint
    name: str | None
    ancestors: tuple[int, ...]  # ids, parent first
    origin: Origin | None

    @property
    def label(self) -> str:
        return label_of(self.id, self.name, self.blueprint.prefab)


def label_of(actor: int, name: str | None, prefab: str | None) -> str:
    return name or f"{prefab or 'actor'} #{actor}"


class QueryGrid(Struct, frozen=True):
    """The broad phase's grid, kept for the queries between two ticks."""

    tick: int
    keys: Ints
    slots: Ints  # of each key
    large_partitions: dict[float, list[int]]  # the least key of each, by the size of its buckets
    others: Ints  # the slots in the partitions that are too small to be worth searching


class Table:
    """The actors' state, as one array for each field.

    Every column is (capacity,). A free slot is all zeros, which every pass treats as inert.
    """

    id: Ints
    blueprint: Ints  # index in Level.blueprints
    spawned_at: Ints  # tick

    # World pose, in units and degrees clockwise.
    x: Floats
    y: Floats
    from_x: Floats  # where this tick's move began
    from_y: Floats
    angle: Floats
    scale: Floats
    # Pose relative to the parent, for children.
    local_x: Floats
    local_y: Floats
    local_angle: Floats

    vx: Floats  # units/s
    vy: Floats
    follows_camera: Flags  # whether it moves with a scrolling camera
    mirrored: Flags  # its path and pattern swap left and right
    path_distance: Floats  # units travelled along its path
    ramming: Flags
    redirected: Flags  # `set_velocity` has been used on it
    spins: Flags
    spin: Floats  # degrees a tick
    has_parent: Flags
    expires: Flags
    lifetime: Ints  # ticks
    slow_ticks: Ints  # for how long a dynamic body has hardly moved
    despawns: Flags
    range_x: Floats  # how far from the camera it may be before it despawns
    range_y: Floats

    collides: Flags
    layer: Ints
    is_round: Flags  # its collider is a circle about its position, so its angle makes no difference to that
    is_static: Flags  # its body; a kinematic one is neither
    is_dynamic: Flags
    solid: Flags
    deals_damage: Flags  # has DamageOnContact
    repeats_damage: Flags  # its DamageOnContact has an interval
    damage_change: Ints  # what `set_damage` has added to the blueprint's damage
    is_zone: Flags
    is_gem: Flags
    grazes: Flags  # has a graze ring
    grazed: Flags  # has already scored as a graze
    # What follows from the collider and its pose, recomputed where `stale`. A command that changes a pose sets that.
    stale: Flags
    refitted: Flags  # since `query_grid` was built, so its place there may be wrong
    left: Floats  # extents about (x, y)
    bottom: Floats
    right: Floats
    top: Floats
    middle_x: Floats  # of those extents
    middle_y: Floats
    bounding_radius: Floats  # the radius within which it can touch something, about that middle
    inner_radius: Floats  # and the radius within which it surely does; negative if the middle is not part of it
    half_width: Floats
    noncircle_radius: Floats  # 0 for a circle, otherwise `bounding_radius`
    transformed: Flags  # turned or scaled
    sin: Floats
    cos: Floats
    # Its place in the grid. It moves to a partition with larger buckets when it outgrows its own.
    partition_key: Ints
    bucket_size: Floats
    buckets_per_unit: Floats

    hp: Ints
    max_hp: Ints  # 0 without Health
    invulnerable: Flags
    # The first tick on which each no longer holds.
    grace_until: Ints
    shield_until: Ints
    rapid_until: Ints
    bombing_until: Ints
    revive_at: Ints  # the tick of a return to a checkpoint, or the last for a continue; otherwise 0
    cooldown: Floats  # ticks until the weapon can fire
    volleys: Ints
    power: Ints
    bombs: Ints

    # BulletML. See also `flight` and `ramps` below.
    emitter_id: Ints  # the id of the emitter that this bullet descends from
    wake: Ints  # the tick on which its script next runs
    steer_until: Ints  # the last tick on which its flight changes
    units_per_pixel: Floats  # units in one BulletML pixel
    flight_x: Floats  # units a tick, on top of (vx, vy)
    flight_y: Floats

    def __init__(self) -> None:
        self._attach(
            [
                *(np.zeros((len(names), 0), dtype) for dtype, names in _COLUMNS.items()),
                np.zeros((4, 0)),
                np.zeros((4, 4, 0)),
                np.zeros(0, dtype=object),
            ]
        )

    def _attach(self, blocks: list[NDArray[Any]]) -> None:
        """Make each column an attribute.

        Columns are views of a few blocks, so that copying the table or clearing a row takes a few calls.
        """
        self._blocks = blocks
        # The broad phase's caches. They follow from the columns, so a copy does without them.
        self.query_grid: QueryGrid | None = None
        self.pair_plan: tuple[object, Any] | None = None  # what it was made from, and the plan
        for names, block in zip(_COLUMNS.values(), blocks, strict=False):
            vars(self).update(zip(names, block, strict=True))
        # Neighbouring columns as one array, for passes that treat them alike.
        self.xy = self._column_range("x", "y")
        self.from_xy = self._column_range("from_x", "from_y")
        self.local_xy = self._column_range("local_x", "local_y")
        self.poses = self._column_range("x", "scale")
        self.velocity = self._column_range("vx", "vy")
        self.flight_xy = self._column_range("flight_x", "flight_y")
        self.extents = self._column_range("left", "top")
        self.fit = self._column_range("left", "cos")
        self.balls = self._column_range("middle_x", "half_width")
        self.ranges = self._column_range("range_x", "range_y")
        self.flight: Floats = blocks[-3]  # (4, capacity): direction, speed, ax, ay in BulletML's units
        self.ramps: Floats = blocks[-2]  # (4, 4, capacity): first tick, last tick, first value, last value of each
        self.infos: NDArray[np.object_] = blocks[-1]

    def _column_range(self, first: str, last: str) -> Floats:
        names = _COLUMNS[np.float64]
        return self._blocks[0][names.index(first) : names.index(last) + 1]

    @property
    def capacity(self) -> int:
        return len(self.id)

    @property
    def nbytes(self) -> int:
        return sum(block.nbytes for block in self._blocks)

    def blocks(self) -> list[NDArray[Any]]:
        """Return views of all of the table's data, each as (columns, capacity)."""
        return [block.reshape(math.prod(block.shape[:-1]), self.capacity) for block in self._blocks]

    def info(self, slot: int) -> ActorInfo:
        info: ActorInfo = self.infos[slot]
        return info

    def position(self, slot: int) -> tuple[float, float]:
        return self.x.item(slot), self.y.item(slot)

    def grow(self, extra: int) -> None:
        """Add free slots. This replaces the columns, so do not keep one across a spawn."""
        blocks = [np.zeros((*block.shape[:-1], self.capacity + extra), block.dtype) for block in self._blocks]
        for old, new in zip(self._blocks, blocks, strict=True):
            new[..., : self.capacity] = old
        self._attach(blocks)

    def clear(self, slot: int) -> None:
        for block in self._blocks:
            block[..., slot] = 0

    def copy(self) -> "Table":
        clone = copy.copy(self)
        clone._attach([block.copy() for block in self._blocks])
        return clone


_COLUMNS = {
    dtype: [name for name, annotation in Table.__annotations__.items() if annotation is kind]
    for dtype, kind in ((np.float64, Floats), (np.int64, Ints), (np.bool_, Flags))
}
