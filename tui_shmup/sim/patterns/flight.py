"""Turning, speeding up and accelerating, for all bullets at once."""

import numpy as np

from tui_shmup.geometry.arrays import Ints
from tui_shmup.geometry.trig import sines_cosines
from tui_shmup.sim.state.scripts import AX, AY, DIRECTION, SPEED, Ramp
from tui_shmup.sim.state.table import Table
from tui_shmup.sim.state.world import World


def ramp_value(ramp: Ramp, frame: int) -> float:
    first_frame, last_frame, first, last = ramp
    return last if frame >= last_frame else first + (last - first) / (last_frame - first_frame) * (frame - first_frame)


def apply_ramps(world: World, rows: Ints) -> None:
    """Set these bullets' flight from their ramps, as `ramp_value` does. A last frame of 0 means no ramp."""
    table = world.table
    tick = world.tick
    ramps = table.ramps.take(rows, 2)
    if not np.count_nonzero(ramps[1]):  # bullets that have only just been fired
        return
    first_tick, last_tick, first, last = ramps  # each (4, rows)
    done = tick >= last_tick
    between = first + (last - first) / np.maximum(last_tick - first_tick, 1.0) * (tick - first_tick)
    table.flight[:, rows] = np.where(last_tick > 0, np.where(done, last, between), table.flight.take(rows, 1))
    table.ramps[1][:, rows] = np.where(done, 0.0, last_tick)


def update_velocity(table: Table, rows: Ints) -> None:
    """Turn these actors' flight into movement in the world. Bullets face the way they fly."""
    flight = table.flight.take(rows, 1)
    units_per_pixel = table.units_per_pixel[rows]
    sin, cos = sines_cosines(flight[DIRECTION])
    side = np.where(table.mirrored[rows], -1.0, 1.0)
    table.flight_x[rows] = (sin * flight[SPEED] + flight[AX]) * units_per_pixel * side
    table.flight_y[rows] = (cos * flight[SPEED] - flight[AY]) * units_per_pixel
    angles = flight[DIRECTION] * side
    is_bullet = table.emitter_id[rows].astype(bool)
    table.stale[rows[is_bullet & (angles != table.angle[rows])]] = True
    table.angle[rows[is_bullet]] = angles[is_bullet]
