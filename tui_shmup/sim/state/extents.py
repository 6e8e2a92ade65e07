"""The room that each collider takes up in the world."""

from typing import Any

import numpy as np

from tui_shmup.geometry.arrays import Floats, Ints
from tui_shmup.geometry.atlas import Atlas
from tui_shmup.geometry.trig import sin_cos, sines_cosines
from tui_shmup.sim.state.table import Table
from tui_shmup.sim.state.world import World

_FEW = 3  # rows, which are quicker one by one
_PADDING = 1e-6  # covers rounding, so that the narrow phase has the last word


def swept_boxes(world: World) -> Floats:
    """(4, capacity): the left, bottom, right and top of each collider over its whole move in this tick."""
    table = world.table
    stale = table.stale.nonzero()[0]
    for rows in stale.tolist() if len(stale) <= _FEW else [stale]:
        _refit(table, world.level.atlas, rows)
    boxes = np.empty((4, table.capacity))
    np.minimum(table.xy, table.from_xy, out=boxes[:2])
    np.maximum(table.xy, table.from_xy, out=boxes[2:])
    boxes += table.extents
    return boxes


def _refit(table: Table, atlas: Atlas, rows: Ints | int) -> None:
    figure, scale, angle = table.blueprint[rows], table.scale[rows], table.angle[rows]
    middle_x, middle_y = atlas.middle_x[figure], atlas.middle_y[figure]
    half_x, half_y, ball = atlas.half_x[figure], atlas.half_y[figure], atlas.ball[figure]
    if np.count_nonzero(angle):
        turn: tuple[Any, Any] = sin_cos(float(angle)) if isinstance(rows, int) else sines_cosines(angle)
        sin, cos = table.sin[rows], table.cos[rows] = turn
        middle_x, middle_y = middle_x * cos + middle_y * sin, middle_y * cos - middle_x * sin
        sin, cos = abs(sin), abs(cos)
        half_x, half_y = np.minimum(half_x * cos + half_y * sin, ball), np.minimum(half_y * cos + half_x * sin, ball)
    else:
        table.sin[rows], table.cos[rows] = 0.0, 1.0
    table.left[rows], table.right[rows] = (middle_x - half_x) * scale - _PADDING, (middle_x + half_x) * scale + _PADDING
    table.bottom[rows], table.top[rows] = (middle_y - half_y) * scale - _PADDING, (middle_y + half_y) * scale + _PADDING
    table.middle_x[rows], table.middle_y[rows] = middle_x * scale, middle_y * scale
    table.ball[rows] = ball = ball * scale + atlas.slack[figure]
    table.bulk[rows] = ball * ~atlas.is_circle[figure]
    table.posed[rows] = (angle != 0) | (scale != 1)
    table.half_width[rows] = atlas.half_width[figure] * scale
    table.stale[rows] = False
