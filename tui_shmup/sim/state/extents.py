"""The bounding box of each collider in the world."""

from typing import Any

import numpy as np

from tui_shmup.geometry.arrays import Floats, Ints
from tui_shmup.geometry.atlas import Atlas
from tui_shmup.geometry.contact_points import TOUCH
from tui_shmup.geometry.trig import sin_cos, sines_cosines
from tui_shmup.sim.state.table import Table
from tui_shmup.sim.state.world import World

_FEW = 3  # rows, which are quicker one by one
_PADDING = 1e-6  # covers rounding, so that the narrow phase has the last word


def swept_boxes(world: World) -> Floats:
    """Compute the left, bottom, right and top of each collider over its whole move in this tick, as (4, capacity)."""
    table = world.table
    refit_stale(world)
    boxes = np.empty((4, table.capacity))
    np.minimum(table.xy, table.from_xy, out=boxes[:2])
    np.maximum(table.xy, table.from_xy, out=boxes[2:])
    boxes += table.extents
    return boxes


def refit_stale(world: World) -> None:
    """Bring the columns that follow from each collider's pose up to date."""
    stale = world.table.stale.nonzero()[0]
    for rows in stale.tolist() if len(stale) <= _FEW else [stale]:
        _refit(world.table, world.level.atlas, rows)


def _refit(table: Table, atlas: Atlas, rows: Ints | int) -> None:
    """Recompute the columns that follow from these colliders' angle and scale."""
    figure = table.blueprint[rows]
    scale = table.scale[rows]
    angle = table.angle[rows]
    middle_x, middle_y = atlas.middle_x[figure], atlas.middle_y[figure]
    half_x, half_y = atlas.half_x[figure], atlas.half_y[figure]
    ball = atlas.bounding_radius[figure]
    if np.count_nonzero(angle):
        turn: tuple[Any, Any] = sin_cos(float(angle)) if isinstance(rows, int) else sines_cosines(angle)
        sin, cos = table.sin[rows], table.cos[rows] = turn
        middle_x, middle_y = middle_x * cos + middle_y * sin, middle_y * cos - middle_x * sin
        sin, cos = abs(sin), abs(cos)
        half_x, half_y = np.minimum(half_x * cos + half_y * sin, ball), np.minimum(half_y * cos + half_x * sin, ball)
    else:
        table.sin[rows] = 0.0
        table.cos[rows] = 1.0
    table.left[rows] = (middle_x - half_x) * scale - _PADDING
    table.right[rows] = (middle_x + half_x) * scale + _PADDING
    table.bottom[rows] = (middle_y - half_y) * scale - _PADDING
    table.top[rows] = (middle_y + half_y) * scale + _PADDING
    table.middle_x[rows] = middle_x * scale
    table.middle_y[rows] = middle_y * scale
    table.bounding_radius[rows] = ball = ball * scale + atlas.tolerance[figure]
    table.inner_radius[rows] = atlas.inner_radius[figure] * scale + TOUCH
    table.noncircle_radius[rows] = ball * ~atlas.is_circle[figure]
    table.transformed[rows] = (angle != 0) | (scale != 1)
    table.half_width[rows] = atlas.half_width[figure] * scale
    table.stale[rows] = False
    table.refitted[rows] = True
