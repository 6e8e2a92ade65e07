"""Keeping out of the way of a boss's announced move."""

import numpy as np

from tui_shmup.game.autopilot.observation import Dash, ObservedShip
from tui_shmup.geometry.arrays import Flags, Floats
from tui_shmup.geometry.trig import Point

_LANE_STEPS = 12
_CLEARANCE = 0.5  # units
_GRID = 0.5  # units between the places that are tried as a refuge


def gaps_to_dash(dash: Dash, x: Floats, y: Floats, ticks: Floats) -> Floats:
    """Measure from points to the box around the boss after `ticks`, which has one value for each of their columns."""
    boss_x, boss_y = np.array([dash.leg.position(dash.leg.age + ahead) for ahead in ticks.tolist()]).T
    return _gaps_to_box(dash, x - boss_x, y - boss_y)


def way_out(dash: Dash, ship: ObservedShip, at: Point, x: Floats, y: Floats) -> Floats:
    """Measure from each point in the lane to the refuge nearest to `at`. A point outside the lane gives 0."""
    room = ship.room
    grid_x, grid_y = np.meshgrid(np.arange(room.left, room.right + _GRID / 2, _GRID), np.arange(room.bottom, 1, _GRID))
    is_free = ~_in_lane(dash, grid_x, grid_y)
    if not is_free.any():
        return np.zeros(x.shape)
    free_x, free_y = grid_x[is_free], grid_y[is_free]
    nearest = _distance(free_x - at[0], free_y - at[1]).argmin()
    distances: Floats = _in_lane(dash, x, y) * (1 + _distance(x - free_x[nearest], y - free_y[nearest]))
    return distances


def _in_lane(dash: Dash, x: Floats, y: Floats) -> Flags:
    """Return which points the boss has yet to sweep."""
    done = dash.leg.progress(dash.leg.age)
    shares = (done + (1 - done) * step / _LANE_STEPS for step in range(_LANE_STEPS + 1))
    boss_x, boss_y = np.array([dash.leg.point(share) for share in shares]).T
    inside: Flags = _gaps_to_box(dash, x[..., None] - boss_x, y[..., None] - boss_y).min(axis=-1) < _CLEARANCE
    return inside


def _gaps_to_box(dash: Dash, x: Floats, y: Floats) -> Floats:
    left, bottom, right, top = dash.extents
    gaps: Floats = np.maximum(np.maximum(left - x, x - right), np.maximum(bottom - y, y - top))
    return gaps


def _distance(dx: Floats, dy: Floats) -> Floats:
    distances: Floats = np.sqrt(dx * dx + dy * dy)
    return distances
