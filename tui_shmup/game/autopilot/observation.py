"""What is on the screen at one moment. Positions and velocities are relative to the camera; velocities are a tick's."""

from typing import NamedTuple

import numpy as np
from msgspec import Struct

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.geometry.arrays import Flags, Floats, Ints
from tui_shmup.geometry.bounds import Bounds
from tui_shmup.geometry.trig import Point, turned
from tui_shmup.sim.combat.health import nearest_health
from tui_shmup.sim.movement.motion import ram_warning_left
from tui_shmup.sim.movement.pilots import allowed_bounds
from tui_shmup.sim.movement.timers import warning_left
from tui_shmup.sim.state.table import BodyKind
from tui_shmup.sim.state.world import HALF_HEIGHT, HALF_WIDTH, World

_SMALL = 0.5  # anything with a smaller radius is dodged as a ball
_RAM_LANE = 24  # balls that mark where an announced ram will go


class ObservedShip(NamedTuple):
    at: Point
    radius: float
    speed: float
    focus_speed: float
    room: Bounds
    safe_for: int  # ticks
    bombs: int


class Obstacle(NamedTuple):
    figure: int  # in Level.atlas
    at: Point
    velocity: Point
    angle: float
    spin: float
    scale: float
    harmful: bool  # otherwise it is a wall
    breakable: bool
    harmless_for: int  # ticks, while it only warns


class Target(NamedTuple):
    """Something to shoot or to fly to."""

    at: Point
    velocity: Point
    worth: float


class Observation(Struct, frozen=True):
    tick: int
    scroll: Point
    ship: ObservedShip
    circles: Floats  # (6, n): each small harmful thing's x, y, dx, dy, radius, and ticks for which it only warns
    shapes: list[Obstacle]
    targets: list[Target]
    pickups: list[Target]


def observe(world: World, slot: int) -> Observation:
    """As the pilot in this slot sees it."""
    observer = _Observer(world, slot)
    return Observation(
        world.tick,
        world.camera.scroll,
        observer.ship(),
        observer.circles(),
        observer.shapes(),
        observer.targets(),
        observer.pickups(),
    )


class _Observer:
    def __init__(self, world: World, slot: int) -> None:
        table, atlas = world.table, world.level.atlas
        self._world, self._table, self._slot = world, table, slot
        self._x, self._y = table.x - world.camera.at[0], table.y - world.camera.at[1]
        self._dx, self._dy = (
            table.x - table.from_x - world.camera.scroll[0],
            table.y - table.from_y - world.camera.scroll[1],
        )
        self._radius = atlas.bounding_radius[table.blueprint] * table.scale
        self._warnings = self._warning_ticks()
        self._seen = table.collides | (self._warnings > 0)
        self._seen &= (self._x + table.right >= -HALF_WIDTH) & (self._x + table.left <= HALF_WIDTH)
        self._seen &= (self._y + table.top >= -HALF_HEIGHT) & (self._y + table.bottom <= HALF_HEIGHT)
        self._seen[slot] = False
        self._meets_ship = self._seen & self._meets(table.layer.item(slot))
        self._harmful = self._meets_ship & table.deals_damage
        self._is_circle = atlas.is_circle[table.blueprint] | (self._radius < _SMALL)
        self._is_circle &= self._warnings == 0

    def _meets(self, layer: int) -> Flags:
        meets: Flags = (self._world.collisions.layer_masks[layer] >> self._table.layer & 1).astype(bool)
        return meets

    def _warning_ticks(self) -> Ints:
        world, table = self._world, self._table
        warned = np.zeros(table.capacity, dtype=np.int64)
        for slot in world.scripted.values():
            if pulse := table.info(slot).blueprint.spec.pulse:
                warned[slot] = warning_left(pulse, world.tick - table.spawned_at.item(slot))
        return warned

    def _in_order(self, which: Flags) -> Ints:
        rows = which.nonzero()[0]
        ordered: Ints = rows[self._table.id[rows].argsort()]
        return ordered

    def _target(self, slot: int, worth: float) -> Target:
        table = self._table
        x = self._x.item(slot) + (table.left.item(slot) + table.right.item(slot)) / 2
        y = self._y.item(slot) + (table.bottom.item(slot) + table.top.item(slot)) / 2
        return Target((x, y), (self._dx.item(slot), self._dy.item(slot)), worth)

    def ship(self) -> ObservedShip:
        world, table, slot = self._world, self._table, self._slot
        pilot, (x, y) = table.info(slot).blueprint.spec.pilot, world.camera.at
        assert pilot
        room = allowed_bounds(world, slot) or Bounds(x - HALF_WIDTH, y - HALF_HEIGHT, x + HALF_WIDTH, y + HALF_HEIGHT)
        return ObservedShip(
            at=(self._x.item(slot), self._y.item(slot)),
            radius=self._radius.item(slot),
            speed=pilot.speed / TICKS_PER_SECOND,
            focus_speed=pilot.speed * pilot.focus / TICKS_PER_SECOND,
            room=Bounds(room.left - x, room.bottom - y, room.right - x, room.top - y),
            safe_for=max(table.grace_until.item(slot), table.shield_until.item(slot)) - world.tick,
            bombs=table.bombs.item(slot),
        )

    def circles(self) -> Floats:
        table, rows = self._table, self._in_order(self._harmful & self._is_circle)
        x, y = self._x + (table.left + table.right) / 2, self._y + (table.bottom + table.top) / 2
        circles = np.array([x[rows], y[rows], self._dx[rows], self._dy[rows], self._radius[rows], np.zeros(len(rows))])
        lanes = [self._ram_lane(slot) for slot in self._in_order(self._harmful & table.ramming).tolist()]
        return np.concatenate([circles, *lanes], axis=1)

    def _ram_lane(self, slot: int) -> Floats:
        ram = self._table.info(slot).blueprint.spec.ram
        assert ram
        warning = ram_warning_left(self._world, slot, ram)
        steps = np.arange(_RAM_LANE if warning > 0 else 0) * 0.8
        dx, dy = turned((0.0, -1.0), self._table.angle.item(slot))
        x, y, still = self._x[slot] + dx * steps, self._y[slot] + dy * steps, np.zeros(len(steps))
        arrival = warning + (steps - self._radius[slot]) / ram.speed * TICKS_PER_SECOND
        return np.array([x, y, still, still, still + self._radius[slot], arrival])

    def shapes(self) -> list[Obstacle]:
        world, table = self._world, self._table
        walls = self._meets_ship & table.solid & (table.body.item(self._slot) == BodyKind.DYNAMIC)
        shapes = []
        for slot in self._in_order((self._harmful & ~self._is_circle) | walls).tolist():
            spin = 0.0
            for row in world.lineage(slot):
                spin += table.info(row).blueprint.spec.spin / TICKS_PER_SECOND * (-1 if table.mirrored[row] else 1)
            at, velocity = (self._x.item(slot), self._y.item(slot)), (self._dx.item(slot), self._dy.item(slot))
            pose = table.angle.item(slot), spin, table.scale.item(slot)
            nature = bool(self._harmful[slot]), table.hp.item(slot) > 0, self._warnings.item(slot)
            shapes.append(Obstacle(table.blueprint.item(slot), at, velocity, *pose, *nature))
        return shapes

    def targets(self) -> list[Target]:
        world, table = self._world, self._table
        weapon = table.info(self._slot).blueprint.spec.weapon
        if not weapon:
            return []
        shootable = self._seen & self._meets(world.level.prefabs[weapon.projectile].layer)
        targets = []
        for slot in self._in_order(shootable).tolist():
            victim = nearest_health(world, slot)
            if self._is_closed_switch(slot):
                targets.append(self._target(slot, 8.0))
            elif victim is not None and not world.is_dead(victim):
                in_the_way = bool(table.solid[slot])
                targets.append(self._target(slot, 3.0 if in_the_way or table.id.item(victim) in world.fights else 0.0))
        return targets

    def pickups(self) -> list[Target]:
        targets = []
        for slot in self._in_order(self._meets_ship & self._table.is_zone).tolist():
            pickup = self._table.info(slot).blueprint.spec.pickup
            if self._is_closed_switch(slot):
                targets.append(self._target(slot, 3.0))
            elif pickup and (pickup.heal or pickup.power or pickup.bombs or pickup.shield or pickup.rapid_fire):
                targets.append(self._target(slot, 1.0))
        return targets

    def _is_closed_switch(self, slot: int) -> bool:
        switch = self._table.info(slot).blueprint.spec.switch
        return switch is not None and not self._world.doors.open.issuperset(switch.opens)
