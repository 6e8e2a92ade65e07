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
from tui_shmup.sim.rules.boss_moves import body_extents
from tui_shmup.sim.state.fights import Leg
from tui_shmup.sim.state.world import HALF_HEIGHT, HALF_WIDTH, World

_SMALL = 0.5  # anything with a smaller radius is dodged as a circle
_RAM_LANE = np.arange(24) * 0.8  # units from a ram to each circle that marks where it will go
# A target's worth is how many units out of its way the pilot goes for it.
_SWITCH_TO_SHOOT = 8.0
_BOSS_OR_BARRIER = 3.0
_SWITCH_TO_TOUCH = 3.0
_SUPPLY = 1.0
_PARTNER_DOWN = 8.0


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


class Circles(NamedTuple):
    """Small dangers, with one entry in each array for each."""

    x: Floats
    y: Floats
    dx: Floats
    dy: Floats
    radius: Floats
    harmless_for: Floats  # ticks, while it only warns


class Dash(NamedTuple):
    """A boss's announced move."""

    leg: Leg
    extents: Bounds  # of the boss and its parts, about its position


class Observation(Struct, frozen=True, kw_only=True):
    tick: int
    scroll: Point
    ship: ObservedShip
    circles: Circles
    ram_lanes: list[Circles]
    shapes: list[Obstacle]
    dashes: list[Dash]
    targets: list[Target]
    pickups: list[Target]
    gems: int  # how many are on the screen
    collect_above: float  # the height from which they are all attracted


def observe(world: World, slot: int) -> Observation:
    """Take in the screen as the pilot in this slot sees it."""
    observer = _Observer(world, slot)
    return Observation(
        tick=world.tick,
        scroll=world.camera.scroll,
        ship=observer.ship(),
        circles=observer.circles(),
        ram_lanes=observer.ram_lanes(),
        shapes=observer.shapes(),
        dashes=observer.dashes(),
        targets=observer.targets(),
        pickups=observer.pickups(),
        gems=observer.count_gems(),
        collect_above=world.level.gems.collect_above if world.level.gems else 0.0,
    )


class _Observer:
    """Sorts the world's actors for one pilot. Its arrays have one entry for each slot."""

    def __init__(self, world: World, slot: int) -> None:
        table, atlas = world.table, world.level.atlas
        self._world = world
        self._table = table
        self._slot = slot
        self._x = table.x - world.camera.at[0]
        self._y = table.y - world.camera.at[1]
        self._dx = table.x - table.from_x - world.camera.scroll[0]
        self._dy = table.y - table.from_y - world.camera.scroll[1]
        self._radius = atlas.bounding_radius[table.blueprint] * table.scale
        self._warnings = self._warning_ticks()
        self._seen = table.collides | (self._warnings > 0)
        self._seen &= (self._x + table.right >= -HALF_WIDTH) & (self._x + table.left <= HALF_WIDTH)
        self._seen &= (self._y + table.top >= -HALF_HEIGHT) & (self._y + table.bottom <= HALF_HEIGHT)
        self._seen[slot] = False
        self._meets_ship = self._seen & self._meets(table.layer.item(slot))
        self._harmful = self._meets_ship & table.deals_damage
        self._is_circle = (atlas.is_circle[table.blueprint] | (self._radius < _SMALL)) & (self._warnings == 0)
        self._is_gem = self._meets_ship & world.level.is_gem[table.blueprint]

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

    def circles(self) -> Circles:
        table, rows = self._table, self._in_order(self._harmful & self._is_circle)
        x = self._x[rows] + (table.left[rows] + table.right[rows]) / 2
        y = self._y[rows] + (table.bottom[rows] + table.top[rows]) / 2
        return Circles(x, y, self._dx[rows], self._dy[rows], self._radius[rows], np.zeros(len(rows)))

    def ram_lanes(self) -> list[Circles]:
        """Lay a row of circles along each announced ram, each harmless until the ram gets there."""
        lanes = []
        for slot in self._in_order(self._harmful & self._table.ramming).tolist():
            ram = self._table.info(slot).blueprint.spec.ram
            assert ram
            if (warning := ram_warning_left(self._world, slot, ram)) > 0:
                dx, dy = turned((0.0, -1.0), self._table.angle.item(slot))
                x = self._x[slot] + dx * _RAM_LANE
                y = self._y[slot] + dy * _RAM_LANE
                still = np.zeros(len(_RAM_LANE))
                arrival = warning + (_RAM_LANE - self._radius[slot]) / ram.speed * TICKS_PER_SECOND
                lanes.append(Circles(x, y, still, still, still + self._radius[slot], arrival))
        return lanes

    def dashes(self) -> list[Dash]:
        world = self._world
        camera_x, camera_y = world.camera.at
        dashes = []
        for boss, fight in world.fights.items():
            if (leg := fight.leg) and leg.is_announced and boss in world.slot_of:
                start, via, end = ((x - camera_x, y - camera_y) for x, y in (leg.start, leg.via, leg.end))
                dashes.append(Dash(leg._replace(start=start, via=via, end=end), body_extents(world, boss)))
        return dashes

    def count_gems(self) -> int:
        return int(np.count_nonzero(self._is_gem)) if self._world.level.gems else 0

    def shapes(self) -> list[Obstacle]:
        world, table = self._world, self._table
        walls = self._meets_ship & table.solid & table.is_dynamic[self._slot]
        shapes = []
        for slot in self._in_order((self._harmful & ~self._is_circle) | walls).tolist():
            spin = 0.0
            for row in world.lineage(slot):
                spin += table.info(row).blueprint.spec.spin / TICKS_PER_SECOND * (-1 if table.mirrored[row] else 1)
            shape = Obstacle(
                figure=table.blueprint.item(slot),
                at=(self._x.item(slot), self._y.item(slot)),
                velocity=(self._dx.item(slot), self._dy.item(slot)),
                angle=table.angle.item(slot),
                spin=spin,
                scale=table.scale.item(slot),
                harmful=bool(self._harmful[slot]),
                breakable=table.hp.item(slot) > 0,
                harmless_for=self._warnings.item(slot),
            )
            shapes.append(shape)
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
                targets.append(self._target(slot, _SWITCH_TO_SHOOT))
            elif victim is not None and not world.is_dead(victim):
                must_die = table.solid[slot] or table.id.item(victim) in world.fights
                targets.append(self._target(slot, _BOSS_OR_BARRIER if must_die else 0.0))
        return targets

    def pickups(self) -> list[Target]:
        targets = []
        for slot in self._in_order(self._meets_ship & self._table.is_zone & ~self._is_gem).tolist():
            pickup = self._table.info(slot).blueprint.spec.pickup
            if self._is_closed_switch(slot):
                targets.append(self._target(slot, _SWITCH_TO_TOUCH))
            elif pickup and (pickup.heal or pickup.power or pickup.bombs or pickup.shield or pickup.rapid_fire):
                targets.append(self._target(slot, _SUPPLY))
        world = self._world
        slots = [world.slot_of[pilot] for pilot in world.pilots if world.team and pilot in world.slot_of]
        targets += [self._target(slot, _PARTNER_DOWN) for slot in slots if world.is_dead(slot)]
        return targets

    def _is_closed_switch(self, slot: int) -> bool:
        switch = self._table.info(slot).blueprint.spec.switch
        return switch is not None and not self._world.doors.open.issuperset(switch.opens)
