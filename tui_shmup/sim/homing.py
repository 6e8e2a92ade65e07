"""Turning toward things."""

import math

from tui_shmup.content.components import Homing
from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.geometry.trig import Point, bearing, length, turned
from tui_shmup.sim.world import World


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
