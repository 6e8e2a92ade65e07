"""Finding the way up through the terrain that is on the screen."""

import numpy as np

from tui_shmup.game.autopilot.observation import Observation, Obstacle
from tui_shmup.geometry.arrays import Floats
from tui_shmup.geometry.atlas import Atlas
from tui_shmup.geometry.trig import sines_cosines
from tui_shmup.sim.state.world import HALF_HEIGHT, HALF_WIDTH

_CELL = 0.5
_XS = np.arange(-HALF_WIDTH + _CELL, HALF_WIDTH, _CELL)
_YS = np.arange(-HALF_HEIGHT, HALF_HEIGHT + _CELL, _CELL)
_CLEARANCE = 0.2
_NO_WAY = 14.0  # the detour of a dead end
_EXACT_WITHIN = 1.5


def gaps_to(atlas: Atlas, shape: Obstacle, x: Floats, y: Floats, ticks: Floats) -> Floats:
    """Measure from points to a shape as it will be after `ticks`, which has one value for each of their columns."""
    sin, cos = sines_cosines(shape.angle + shape.spin * ticks)
    x = x - (shape.at[0] + shape.velocity[0] * ticks)
    y = y - (shape.at[1] + shape.velocity[1] * ticks)
    local_x = ((x * cos - y * sin) / shape.scale).ravel()
    local_y = ((x * sin + y * cos) / shape.scale).ravel()
    figure, within = shape.figure, _EXACT_WITHIN / shape.scale
    near = np.abs(local_x - atlas.middle_x[figure]) < atlas.half_x[figure] + within
    near &= np.abs(local_y - atlas.middle_y[figure]) < atlas.half_y[figure] + within
    gaps, count = np.full(len(local_x), within), int(near.sum())
    if count:
        gaps[near] = atlas.distances(np.full(count, figure), local_x[near], local_y[near], np.full(count, within))
    scaled: Floats = gaps * shape.scale
    return scaled.reshape(x.shape)


def detours(atlas: Atlas, observation: Observation, x: Floats, y: Floats) -> Floats:
    """Measure how far sideways one has to fly from each point to reach the top of the screen.

    The screen is a grid of open and blocked squares. From the top row down, a square costs as much as the one above it,
    or one step more than its cheaper neighbour.
    """
    grid_x, grid_y = np.meshgrid(_XS, _YS)
    blocked = np.zeros(grid_x.shape, dtype=bool)
    for shape in observation.shapes:
        is_terrain = shape.velocity[0] == 0 and not shape.spin and shape.velocity[1] < 0
        if is_terrain and not shape.breakable:
            blocked |= gaps_to(atlas, shape, grid_x, grid_y, np.zeros(1)) < observation.ship.radius + _CLEARANCE
    if not blocked.any():
        return np.zeros(x.shape)
    rows, costs = [], [0.0] * len(_XS)
    above = [False] * len(_XS)
    for walls in blocked[::-1].tolist():
        if walls == above:  # most rows are, and then the costs stay the same
            rows.append(costs)
            continue
        above = walls
        costs = [_NO_WAY if wall else cost for wall, cost in zip(walls, costs, strict=True)]
        for step, columns in ((-1, range(1, len(_XS))), (1, range(len(_XS) - 2, -1, -1))):
            for column in columns:
                if not walls[column]:
                    costs[column] = min(costs[column], costs[column + step] + _CELL)
        rows.append(costs)
    column_of = np.clip(np.rint((x - _XS[0]) / _CELL), 0, len(_XS) - 1).astype(np.int64)
    row_of = np.clip(np.rint((y - _YS[0]) / _CELL), 0, len(_YS) - 1).astype(np.int64)
    found: Floats = np.array(rows[::-1])[row_of, column_of]
    return found
