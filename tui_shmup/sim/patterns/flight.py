"""Turning, speeding up and accelerating bullets.

A crowd is steered in arrays, and a few one by one. Both ways must give the same bits.
"""

from collections.abc import Sequence

import numpy as np

from tui_shmup.geometry.arrays import Ints
from tui_shmup.geometry.trig import sin_cos, sines_cosines
from tui_shmup.sim.state.scripts import AX, AY, DIRECTION, SPEED
from tui_shmup.sim.state.table import Table
from tui_shmup.sim.state.world import World

_FEW = 10  # bullets, which are quicker one by one


def steer_bullets(world: World) -> None:
    """Update the flight of each bullet that is new, or has a change of direction, speed or acceleration under way."""
    table = world.table
    rows = (table.steer_until >= world.tick).nonzero()[0]
    if len(rows) > _FEW:
        _apply_ramps(world, rows)
        _update_velocities(table, rows)
        return
    for slot in rows.tolist():
        flight = table.flight[:, slot].tolist()
        for quantity, ramp in enumerate(table.ramps[:, :, slot].T.tolist()):
            if last_tick := ramp[1]:
                flight[quantity] = ramp_value(ramp, world.tick)
                if world.tick >= last_tick:
                    table.ramps[1, quantity, slot] = 0.0
        update_velocity(table, slot, flight)


def ramp_value(ramp: Sequence[float], frame: int) -> float:
    """Return the value of a `Ramp` in a frame."""
    first_frame, last_frame, first, last = ramp
    return last if frame >= last_frame else first + (last - first) / (last_frame - first_frame) * (frame - first_frame)


def update_velocity(table: Table, slot: int, flight: list[float]) -> None:
    """Set an actor's flight, and turn that into movement in the world. A bullet faces the way it flies."""
    table.flight[:, slot] = direction, speed, ax, ay = flight
    units_per_pixel = table.units_per_pixel.item(slot)
    sin, cos = sin_cos(direction)
    side = -1.0 if table.mirrored[slot] else 1.0
    # Adding zero removes a zero's sign, as `sines_cosines` does.
    table.flight_x[slot] = ((sin + 0.0) * speed + ax) * units_per_pixel * side
    table.flight_y[slot] = ((cos + 0.0) * speed - ay) * units_per_pixel
    if table.emitter_id[slot]:
        if not table.is_round[slot] and direction * side != table.angle.item(slot):
            table.stale[slot] = True
        table.angle[slot] = direction * side


def _apply_ramps(world: World, rows: Ints) -> None:
    """Set these bullets' flight from their ramps, as `ramp_value` does. A last frame of 0 means no ramp."""
    table = world.table
    tick = world.tick
    ramps = table.ramps.take(rows, 2)
    if not np.count_nonzero(ramps[1]):  # bullets that have only just been fired
        return
    first_tick, last_tick, first, last = ramps[0], ramps[1], ramps[2], ramps[3]  # each (4, rows)
    done = tick >= last_tick
    between = first + (last - first) / np.maximum(last_tick - first_tick, 1.0) * (tick - first_tick)
    table.flight[:, rows] = np.where(last_tick > 0, np.where(done, last, between), table.flight.take(rows, 1))
    table.ramps[1][:, rows] = np.where(done, 0.0, last_tick)


def _update_velocities(table: Table, rows: Ints) -> None:
    """Do `update_velocity` in arrays, for bullets."""
    flight = table.flight.take(rows, 1)
    units_per_pixel = table.units_per_pixel[rows]
    sin, cos = sines_cosines(flight[DIRECTION])
    side = np.where(table.mirrored[rows], -1.0, 1.0)
    table.flight_x[rows] = (sin * flight[SPEED] + flight[AX]) * units_per_pixel * side
    table.flight_y[rows] = (cos * flight[SPEED] - flight[AY]) * units_per_pixel
    angles = flight[DIRECTION] * side
    table.stale[rows[~table.is_round[rows] & (angles != table.angle[rows])]] = True
    table.angle[rows] = angles
