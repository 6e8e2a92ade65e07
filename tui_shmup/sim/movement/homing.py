"""Turning all homing actors toward their nearest targets at once."""

import numpy as np

from tui_shmup.content.schema.components import Homing
from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.geometry.arrays import Floats, Ints
from tui_shmup.geometry.nearest import nearest_targets
from tui_shmup.geometry.trig import bearings, sines_cosines
from tui_shmup.sim.state.world import HALF_HEIGHT, HALF_WIDTH, World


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
            turns[rows] = _steer_toward(world, [homers[row] for row in rows], targets)
    return turns


def _targets_on(world: World, layer: int) -> Ints:
    """List the slots of the living actors on a layer that are on the screen."""
    table = world.table
    slots: Ints = table.hp.nonzero()[0]
    x, y = world.camera.at
    seen = (np.abs(table.x[slots] - x) <= HALF_WIDTH) & (np.abs(table.y[slots] - y) <= HALF_HEIGHT)
    seen &= table.collides[slots] & (table.layer[slots] == layer)
    return slots.compress(seen)


def _steer_toward(world: World, homers: list[tuple[int, Homing]], targets: Ints) -> Floats:
    """Turn each velocity toward the nearest of these targets, if that is in range. Returns by how many degrees."""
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
