"""Turning homing actors toward their nearest targets.

A crowd is steered in arrays, and a few one by one. Both ways must give the same bits.
"""

import numpy as np

from tui_shmup.content.schema.components import Homing
from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.geometry.arrays import Floats, Ints
from tui_shmup.geometry.trig import bearing, bearings, clamp, length, sin_cos, sines_cosines
from tui_shmup.geometry.vectorised.nearest import nearest_targets
from tui_shmup.sim.state.world import HALF_HEIGHT, HALF_WIDTH, World

_FEW_PAIRS = 200  # of a homing actor and a target, which are quicker one by one
_FEW_TARGETS = 8
_PAIRS_A_TURN = 12  # what a turn costs, counted in such pairs


def steer_homing(world: World, homers: list[tuple[int, Homing]]) -> Floats:
    """Turn the velocity of each of these slots toward its target. Returns by how many degrees."""
    table = world.table
    by_layer: dict[str, list[int]] = {}
    for row, (slot, homing) in enumerate(homers):
        if homing.seconds is None or world.tick - table.spawned_at.item(slot) <= to_ticks(homing.seconds):
            by_layer.setdefault(homing.layer, []).append(row)
    turns = np.zeros(len(homers))
    for layer, rows in by_layer.items():
        if len(targets := _targets_on(world, world.level.layers.index(layer))):
            steer = _steer_each if len(rows) * (len(targets) + _PAIRS_A_TURN) <= _FEW_PAIRS else _steer_all
            turns[rows] = steer(world, [homers[row] for row in rows], targets)
    return turns


def turn_toward(current: float, wanted: float, degrees_a_second: float) -> float:
    """Return how far to turn in this tick, the shorter way."""
    most = degrees_a_second / TICKS_PER_SECOND
    return clamp((wanted - current + 180) % 360 - 180, -most, most)


def _targets_on(world: World, layer: int) -> Ints:
    """List the slots of the living actors on a layer that are on the screen."""
    table = world.table
    living = (table.hp.astype(bool) & table.collides).nonzero()[0]
    slots: Ints = living[table.layer[living] == layer]
    if len(slots) <= _FEW_TARGETS:
        return np.array([slot for slot in slots.tolist() if world.on_screen(slot)], dtype=np.int64)
    x, y = world.camera.at
    return slots.compress((np.abs(table.x[slots] - x) <= HALF_WIDTH) & (np.abs(table.y[slots] - y) <= HALF_HEIGHT))


def _steer_each(world: World, homers: list[tuple[int, Homing]], targets: Ints) -> Floats:
    """Turn each velocity toward the nearest of these targets, if that is in range. Returns by how many degrees."""
    table = world.table
    places = {target: table.position(target) for target in targets.tolist()}
    turns = np.zeros(len(homers))
    for row, (slot, homing) in enumerate(homers):
        x, y = table.position(slot)
        offsets = [(to_x - x, to_y - y) for target, (to_x, to_y) in places.items() if target != slot]
        if not offsets:
            continue
        distance, dx, dy = min((length(dx, dy), dx, dy) for dx, dy in offsets)
        if distance <= homing.range:
            vx, vy = table.vx.item(slot), table.vy.item(slot)
            heading = bearing(vx, vy)
            turns[row] = turn = turn_toward(heading, bearing(dx, dy), homing.turn)
            sin, cos = sin_cos(heading + turn)
            speed = homing.speed or length(vx, vy)
            # Adding zero removes a zero's sign, as `sines_cosines` does.
            table.vx[slot], table.vy[slot] = speed * (sin + 0.0), speed * (cos + 0.0)
    return turns


def _steer_all(world: World, homers: list[tuple[int, Homing]], targets: Ints) -> Floats:
    """Do `_steer_each` in arrays."""
    table = world.table
    slots = np.array([slot for slot, _ in homers])
    rate, reach, speed = np.array([(homing.turn, homing.range, homing.speed or 0.0) for _, homing in homers]).T
    row_of = np.full(table.capacity, -1)
    row_of[slots] = np.arange(len(slots))
    at, target_at = table.xy.take(slots, 1), table.xy.take(targets, 1)
    nearest = nearest_targets(at, target_at, row_of[targets])
    dx, dy = target_at.take(nearest, 1) - at
    has_target = (nearest >= 0) & (np.sqrt(dx * dx + dy * dy) <= reach)

    vx, vy = table.vx[slots], table.vy[slots]
    heading, wanted = bearings(np.array([vx, dx]), np.array([vy, dy]))
    most = rate / TICKS_PER_SECOND
    turn = np.minimum(np.maximum((wanted - heading + 180) % 360 - 180, -most), most)
    sin, cos = sines_cosines(heading + turn)
    speed = np.where(speed > 0, speed, np.sqrt(vx * vx + vy * vy))
    table.vx[slots] = np.where(has_target, speed * sin, vx)
    table.vy[slots] = np.where(has_target, speed * cos, vy)
    return np.where(has_target, turn, 0.0)
