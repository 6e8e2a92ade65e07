"""Moving everything that is not a dynamic body, and releasing what has left the screen."""

import math

import numpy as np

from tui_shmup.content.schema.components import Homing, Ram
from tui_shmup.content.schema.route import Route
from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.geometry.arrays import operand
from tui_shmup.geometry.trig import Point, bearing, length, turned
from tui_shmup.sim.movement.pilots import toward_nearest_pilot
from tui_shmup.sim.movement.timers import pulse_state
from tui_shmup.sim.state.actors import release
from tui_shmup.sim.state.table import BodyKind
from tui_shmup.sim.state.world import World

_STILL = 1e-9  # units a tick: rounding, not heading away
_TICKS_PER_SECOND = operand(float(TICKS_PER_SECOND))


def steer_scripted(world: World) -> None:
    table = world.table
    for slot in world.scripted.values():
        blueprint = table.info(slot).blueprint
        spec, age = blueprint.spec, world.tick - table.born.item(slot)
        if spec.ram and age >= to_ticks(spec.ram.after):
            _ram(world, slot, spec.ram)
            continue
        if blueprint.route and spec.path and table.body.item(slot) != BodyKind.STATIC:
            _follow(world, slot, blueprint.route, spec.path.speed / TICKS_PER_SECOND)
        if spec.homing and table.body.item(slot) != BodyKind.STATIC:
            _turn(world, slot, home_in(world, slot, spec.homing))
        # An aimed laser holds still from its warning on, so that it can be dodged.
        if spec.track and not (spec.pulse and pulse_state(spec.pulse, age) != "off"):
            dx, dy = toward_nearest_pilot(world, *table.position(slot))
            _turn(world, slot, turn_toward(table.angle.item(slot), bearing(-dx, -dy), spec.track))
        if spec.spin:
            _turn(world, slot, spec.spin / TICKS_PER_SECOND * (-1 if table.mirrored[slot] else 1))


def _follow(world: World, slot: int, route: Route, pace: float) -> None:
    table = world.table
    before = table.flown.item(slot)
    table.flown[slot] = before + pace
    (from_x, from_y), (to_x, to_y) = route.at(before), route.at(before + pace)
    table.vx[slot] = (to_x - from_x) * (-TICKS_PER_SECOND if table.mirrored[slot] else TICKS_PER_SECOND)
    table.vy[slot] = (to_y - from_y) * TICKS_PER_SECOND
    table.despawns[slot] = not route.loop and before + pace >= route.length


def ram_warning_left(world: World, slot: int, ram: Ram) -> int:
    """Ticks until the charge. It is warning while this is above 0 and at most the warning's length."""
    return world.table.born.item(slot) + to_ticks(ram.after) + to_ticks(ram.warning) - world.tick


def _ram(world: World, slot: int, ram: Ram) -> None:
    """It aims once, as the warning starts, and shows where by facing that way. Enemies face down at angle 0."""
    table = world.table
    if not table.ramming[slot]:
        dx, dy = toward_nearest_pilot(world, *table.position(slot))
        _turn(world, slot, (bearing(-dx, -dy) if length(dx, dy) else 0.0) - table.angle.item(slot))
        table.vx[slot] = table.vy[slot] = 0.0
        table.ramming[slot] = table.despawns[slot] = True
    if ram_warning_left(world, slot, ram) <= 0:
        angle = table.local_angle if table.info(slot).ancestors else table.angle
        table.vx[slot], table.vy[slot] = turned((0.0, -ram.speed), angle.item(slot))


def _turn(world: World, slot: int, degrees: float) -> None:
    table = world.table
    angle = table.local_angle if table.info(slot).ancestors else table.angle
    angle[slot], table.stale[slot] = (angle.item(slot) + degrees) % 360, True


def move(world: World) -> None:
    """A child's velocity is in its parent's frame; `follow_parents` then gives it its place in the world."""
    table = world.table
    table.from_xy[:] = table.xy
    way = table.velocity / _TICKS_PER_SECOND
    way += table.flight_xy
    if world.children:
        table.local_x += way[0]
        table.local_y += way[1]
    if world.camera.scroll != (0, 0):
        way[0] += table.rides * world.camera.scroll[0]
        way[1] += table.rides * world.camera.scroll[1]
    table.xy += way


def release_leavers(world: World) -> None:
    table = world.table
    offsets = table.xy if world.camera.at == (0, 0) else table.xy - np.array(world.camera.at)[:, None]
    past = np.abs(offsets) > table.ranges
    rows = ((past[0] | past[1]) & table.despawns).nonzero()[0]
    if not len(rows):
        return
    ways = table.xy.take(rows, 1) - table.from_xy.take(rows, 1) - np.array(world.camera.scroll)[:, None]
    leaving = past.take(rows, 1) & (ways * np.sign(offsets.take(rows, 1)) > _STILL)
    for actor in sorted(table.id[rows[leaving[0] | leaving[1]]].tolist()):
        release(world, actor, "left_screen")


def turn_toward(current: float, wanted: float, degrees_a_second: float) -> float:
    """How far to turn in this tick, the shorter way."""
    most = degrees_a_second / TICKS_PER_SECOND
    return min(max((wanted - current + 180) % 360 - 180, -most), most)


def home_in(world: World, slot: int, homing: Homing) -> float:
    """Bend the actor's velocity toward its prey. Returns by how many degrees."""
    table = world.table
    if homing.seconds is not None and world.tick - table.born.item(slot) > to_ticks(homing.seconds):
        return 0.0
    prey = _nearest_prey(world, slot, homing)
    if prey is None:
        return 0.0
    vx, vy = table.vx.item(slot), table.vy.item(slot)
    turn = turn_toward(bearing(vx, vy), bearing(*prey), homing.turn)
    table.vx[slot], table.vy[slot] = turned((0.0, homing.speed or length(vx, vy)), bearing(vx, vy) + turn)
    return turn


def _nearest_prey(world: World, slot: int, homing: Homing) -> Point | None:
    """The offset to the nearest living thing on the layer that is on the screen and in range."""
    table = world.table
    layer, (x, y) = world.level.layers.index(homing.layer), table.position(slot)
    rows = table.hp.nonzero()[0]
    rows = rows[table.collides[rows] & (table.layer[rows] == layer)]
    seen = (table.position(row) for row in rows.tolist() if row != slot and world.on_screen(row))
    offsets = ((prey_x - x, prey_y - y) for prey_x, prey_y in seen)
    distance, offset = min(((length(*offset), offset) for offset in offsets), default=(math.inf, None))
    return offset if distance <= homing.range else None
