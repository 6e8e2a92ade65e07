"""Working copies of solid colliders, for the length of one tick."""

import numpy as np
from msgspec import Struct, field

from tui_shmup.geometry.arrays import Floats
from tui_shmup.geometry.bounds import Bounds, BoxList
from tui_shmup.geometry.shapes import Figure, Placed
from tui_shmup.sim.state.contact_set import PosesByPair, record_poses
from tui_shmup.sim.state.extents import swept_boxes_of
from tui_shmup.sim.state.world import World

RESTING_GAP = 1e-4  # bodies that were touching stay in contact across the solver's rounding
_LOOK_AHEAD = 0.5  # walls are cached this far beyond a body's path, to save further queries


class Solid(Struct, eq=False):
    """A dynamic body or a wall, as the solver sees it."""

    slot: int
    id: int
    figure: Figure
    x: float
    y: float
    dx: float  # units a tick
    dy: float
    inverse_mass: float = 0.0  # 1 / mass; 0 for what cannot be pushed
    bounce: float = 0.0
    friction: float = 0.0
    gravity: float = 0.0  # units a tick, added downward in each tick
    is_wall: bool = True

    def placed_at(self, time: float) -> Placed:
        """Return the figure as placed at this share of the tick.

        A body is moved as the tick goes on. A wall keeps its starting place, and is placed by the time.
        """
        if self.is_wall:
            return Placed(self.figure, self.x + self.dx * time, self.y + self.dy * time)
        return Placed(self.figure, self.x, self.y)

    def swept_bounds(self, dx: float, dy: float, margin: float) -> Bounds:
        """Return the box around a move by (dx, dy), grown by `margin`."""
        left, bottom, right, top = self.figure.bounds
        x, y = self.x, self.y
        left, bottom, right, top = x + left, y + bottom, x + right, y + top
        left, right = (left + dx, right) if dx < 0 else (left, right + dx)
        bottom, top = (bottom + dy, top) if dy < 0 else (bottom, top + dy)
        return Bounds(left - margin, bottom - margin, right + margin, top + margin)


class SolverContacts(Struct):
    """What the bodies ran into, for the contact pass to report."""

    impacts: PosesByPair = field(default_factory=dict)
    overlaps: PosesByPair = field(default_factory=dict)  # before they were pushed apart
    measured: set[int] = field(default_factory=set)  # the ids of the bodies whose resting contacts are all in `resting`
    resting: set[int] = field(default_factory=set)  # the keys of the pairs that end within `RESTING_GAP`

    def record_impact(self, a: Solid, b: Solid, time: float) -> None:
        record_poses(self.impacts, a.id, a.placed_at(time), b.id, b.placed_at(time))


def root_of(world: World, slot: int) -> int:
    """Return the id at the top of an actor's hierarchy.

    Parts of one hierarchy never push each other: a body would chase its own children.
    """
    info = world.table.info(slot)
    return info.ancestors[-1] if info.ancestors else info.id


def solid_of(world: World, slot: int) -> Solid:
    table = world.table
    x, y = table.from_x.item(slot), table.from_y.item(slot)
    figure, to_x, to_y = world.placed(slot)
    return Solid(slot, table.id.item(slot), figure, x, y, to_x - x, to_y - y)


class Walls:
    """The static and kinematic solids."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._slots = list(world.walls.values())
        self._boxes = BoxList(self._swept_boxes()) if self._slots else None
        self._cache: dict[int, tuple[Bounds, list[Solid]]] = {}  # by the body's slot

    def _swept_boxes(self) -> Floats:
        return swept_boxes_of(self._world, np.array(self._slots))

    def any_in_the_way(self, body: int, dx: float, dy: float) -> bool:
        """Tell whether any wall is near the path of a move by the body in this slot."""
        if not self._boxes:
            return False
        table = self._world.table
        x, y = table.from_x.item(body), table.from_y.item(body)
        left, bottom, right, top = table.extents[:, body].tolist()
        reach = abs(dx) + abs(dy) + RESTING_GAP
        return bool(self._boxes.overlapping(x + left - reach, y + bottom - reach, x + right + reach, y + top + reach))

    def within(self, body: int, region: Bounds) -> list[Solid]:
        """List the walls in a region that the body in this slot collides with, in order of id."""
        near = self._boxes.overlapping(*region) if self._boxes else ()
        if not near:
            return []
        world = self._world
        table = world.table
        layer = table.layer.item(body)
        root = root_of(world, body)
        walls = [
            self._solid(slot)
            for slot in map(self._slots.__getitem__, near)
            if table.collides[slot]
            and world.layers_meet(layer, table.layer.item(slot))
            and root_of(world, slot) != root
        ]
        return sorted(walls, key=lambda wall: wall.id)

    def _solid(self, slot: int) -> Solid:
        return solid_of(self._world, slot)

    def near(self, body: Solid, dx: float = 0.0, dy: float = 0.0) -> list[Solid]:
        """List at least the walls that the body could touch in moving by (dx, dy)."""
        if not self._slots:
            return []
        if body.slot in self._cache:
            needed = body.swept_bounds(dx, dy, 0.0)
            region, walls = self._cache[body.slot]
            covers_x = region.left <= needed.left and needed.right <= region.right
            if covers_x and region.bottom <= needed.bottom and needed.top <= region.top:
                return walls
        region = body.swept_bounds(dx, dy, _LOOK_AHEAD)
        self._cache[body.slot] = region, self.within(body.slot, region)
        return self._cache[body.slot][1]
