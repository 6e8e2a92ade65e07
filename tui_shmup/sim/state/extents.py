"""The bounding box of each collider in the world."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np

from tui_shmup.geometry.arrays import Floats, Ints
from tui_shmup.geometry.contact_points import TOUCH
from tui_shmup.geometry.trig import sin_cos, sines_cosines
from tui_shmup.sim.state.world import World

_Number = TypeVar("_Number", float, Floats)

_FEW = 8  # rows, which are quicker one by one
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


def swept_boxes_of(world: World, slots: Ints) -> Floats:
    """Compute `swept_boxes` for some slots only, as (4, slots)."""
    refit_stale(world)
    paths = world.table.poses[:4].take(slots, 1)
    at, start = paths[:2], paths[2:]
    boxes: Floats = np.concatenate([np.minimum(at, start), np.maximum(at, start)]) + world.table.extents.take(slots, 1)
    return boxes


def refit_stale(world: World) -> None:
    """Bring the columns that follow from each collider's pose up to date."""
    table = world.table
    stale = table.stale.nonzero()[0]
    if not len(stale):
        return
    sizes = world.level.atlas.sizes
    if len(stale) <= _FEW:
        for slot in stale.tolist():
            angle = 0.0 if table.is_round[slot] else table.angle.item(slot)
            scale = table.scale.item(slot)
            table.fit[:, slot] = _fit_one(angle, scale, *sizes[:, table.blueprint.item(slot)].tolist())
            table.transformed[slot] = angle != 0 or scale != 1
    else:
        angles, scales = table.angle[stale] * ~table.is_round[stale], table.scale[stale]
        figures = list(sizes.take(table.blueprint[stale], 1))
        for column, values in zip(table.fit, _fit(figures, *sines_cosines(angles), scales, np.minimum), strict=True):
            column[stale] = values
        table.transformed[stale] = (angles != 0) | (scales != 1)
    table.refitted[stale] = True
    table.stale.fill(False)


@lru_cache(maxsize=256)  # most new actors are like the last
def _fit_one(angle: float, scale: float, *sizes: float) -> Floats:
    return np.array(_fit(sizes, *sin_cos(angle), scale, min))


def _fit(
    sizes: Sequence[_Number], sin: _Number, cos: _Number, scale: _Number, lesser: Callable[[_Number, _Number], _Number]
) -> tuple[_Number, ...]:
    """Compute the values of `Table.fit` from those of `Atlas.sizes`, for one collider or for arrays of them."""
    x, y, half_x, half_y, ball, tolerance, inner_radius, half_width, is_noncircle = sizes
    x, y = x * cos + y * sin, y * cos - x * sin
    across, along = abs(sin), abs(cos)
    half_x, half_y = lesser(half_x * along + half_y * across, ball), lesser(half_y * along + half_x * across, ball)
    left, right = (x - half_x) * scale - _PADDING, (x + half_x) * scale + _PADDING
    bottom, top = (y - half_y) * scale - _PADDING, (y + half_y) * scale + _PADDING
    ball = ball * scale + tolerance
    inner_radius, half_width = inner_radius * scale + TOUCH, half_width * scale
    return left, bottom, right, top, x * scale, y * scale, ball, inner_radius, half_width, ball * is_noncircle, sin, cos
