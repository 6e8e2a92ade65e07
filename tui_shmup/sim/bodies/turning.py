"""Where a wall is at each moment of a tick, when it or an ancestor turns.

The table has only the two ends of a move. A straight line between them would cut across the arc of a turning parent's
child, so the pose at a moment is rebuilt from the top of the hierarchy down. Turning is assumed to be steady within a
tick.
"""

from typing import NamedTuple

import numpy as np

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.geometry.arrays import Floats
from tui_shmup.geometry.trig import Point, length, turned
from tui_shmup.sim.state.world import World


class Pose(NamedTuple):
    x: float
    y: float
    angle: float


class Turns:
    """How actors have turned in this tick, given the angle of each slot when it began."""

    def __init__(self, world: World, start_angles: Floats) -> None:
        self._world = world
        self._start_angles = start_angles
        self.walls = self._turning_walls()  # slots

    def _turning_walls(self) -> set[int]:
        """Find the walls that turn, or that go round with a turning ancestor."""
        world = self._world
        table = world.table
        if not world.walls:
            return set()
        turning = set((table.angle[: len(self._start_angles)] != self._start_angles).nonzero()[0].tolist())
        # A whole number of turns leaves the angle as it was.
        turning.update(table.spins.nonzero()[0].tolist())
        if not turning:
            return turning
        for parent, children in world.children.items():
            if world.slot_of[parent] in turning:
                turning.update(world.slot_of[child] for child in children)
        walls = turning.intersection(world.walls.values())
        return {slot for slot in walls if table.collides[slot] and self.most_degrees(slot)}

    def degrees(self, slot: int) -> float:
        """Return how far an actor has turned clockwise. Angles wrap, so its spin tells how many whole turns it made."""
        table = self._world.table
        if slot >= len(self._start_angles) or table.spawned_at.item(slot) == self._world.tick:
            return 0.0
        spun = 0.0
        for row in self._world.lineage(slot):
            spun += table.info(row).blueprint.spec.spin / TICKS_PER_SECOND * (-1 if table.mirrored[row] else 1)
        change: float = table.angle.item(slot) - self._start_angles.item(slot)
        return change + 360 * round((spun - change) / 360)

    def most_degrees(self, slot: int) -> float:
        """Return the largest turn among an actor and its ancestors."""
        return max(abs(self.degrees(row)) for row in self._world.lineage(slot))

    def pose(self, slot: int, time: float) -> Pose:
        """Return an actor's pose at this share of the tick."""
        table = self._world.table
        x, y = table.position(slot)
        if time == 1:
            return Pose(x, y, table.angle.item(slot))
        angle = table.angle.item(slot) - self.degrees(slot) * (1 - time)
        from_x, from_y = table.from_x.item(slot), table.from_y.item(slot)
        ancestors = table.info(slot).ancestors
        if not ancestors or time == 0:
            return Pose(from_x + (x - from_x) * time, from_y + (y - from_y) * time, angle)
        parent = self._world.slot_of[ancestors[0]]
        start_x, start_y = _relative((from_x, from_y), self.pose(parent, 0.0))
        end_x, end_y = _relative((x, y), self.pose(parent, 1.0))
        frame = self.pose(parent, time)
        dx, dy = turned((start_x + (end_x - start_x) * time, start_y + (end_y - start_y) * time), frame.angle)
        return Pose(frame.x + dx, frame.y + dy, angle)

    def swept_box(self, slot: int) -> Floats:
        """Return the left, bottom, right and top of a box that holds a turning wall throughout the tick."""
        table = self._world.table
        left, bottom, right, top = self._world.placed(slot).figure.bounds
        radius = length(max(-left, right), max(-bottom, top))
        for row in self._world.lineage(slot):
            radius += length(table.x.item(row) - table.from_x.item(row), table.y.item(row) - table.from_y.item(row))
            if row != slot and abs(self.degrees(row)) > 180:  # its children's ends say nothing of their way round
                radius += 2 * length(table.x.item(slot) - table.x.item(row), table.y.item(slot) - table.y.item(row))
        x, y = table.position(slot)
        return np.array([x - radius, y - radius, x + radius, y + radius])


def _relative(point: Point, frame: Pose) -> Point:
    return turned((point[0] - frame.x, point[1] - frame.y), -frame.angle)
