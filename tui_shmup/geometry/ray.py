"""Where a ray first meets a figure."""

import numpy as np

from tui_shmup.geometry.arrays import Floats
from tui_shmup.geometry.convex import MinkowskiDifference
from tui_shmup.geometry.shapes import Figure, Placed
from tui_shmup.geometry.sweep import first_touch
from tui_shmup.geometry.trig import Point, length

_POINT = Figure([(0.0, 0.0)], 0.0)
_SAME_DISTANCE = 1e-7


def ray_time(target: Placed, start: Point, dx: float, dy: float) -> float | None:
    """Find the share of a ray (dx, dy) after which it meets a figure. None if it misses, or starts in or on it."""
    return first_touch(Placed(_POINT, *start), target, dx, dy) or None


def surface_normal(target: Placed, point: Point, dx: float, dy: float) -> Point:
    """Find the outward unit normal where a ray along (dx, dy) meets a figure.

    At a corner it is the normal of the edge that faces the ray most squarely.
    """
    figure = target.figure
    x, y = point[0] - target.x, point[1] - target.y
    if figure.radius:
        nearest = MinkowskiDifference(_POINT.pieces[0], figure.pieces[0]).nearest(x, y)
        return nearest.out_x + 0.0, nearest.out_y + 0.0
    # The outline is used, because the pieces also have edges inside the figure.
    start_x, start_y, edge_x, edge_y = figure.edge_vectors
    x_offset, y_offset = x - start_x, y - start_y
    along = ((x_offset * edge_x + y_offset * edge_y) / (edge_x * edge_x + edge_y * edge_y)).clip(0, 1)
    x_offset -= along * edge_x
    y_offset -= along * edge_y
    distance = np.sqrt(x_offset * x_offset + y_offset * y_offset)
    normals = []
    for i in (distance <= distance.min() + _SAME_DISTANCE).nonzero()[0].tolist():
        size = length(edge_x.item(i), edge_y.item(i))
        normals.append((edge_y.item(i) / size + 0.0, 0.0 - edge_x.item(i) / size))
    return min(normals, key=lambda normal: normal[0] * dx + normal[1] * dy)


def box_entry_times(boxes: Floats, start: Point, dx: float, dy: float) -> Floats:
    """Find the share of a ray after which it enters each of these (4, n) boxes, or infinity where it never does.

    The boxes are assumed to overlap the ray's own bounding box.
    """
    enters, leaves = np.zeros(boxes.shape[1]), np.ones(boxes.shape[1])
    for axis, step in enumerate((dx, dy)):
        if abs(step) > _SAME_DISTANCE:
            near, far = (axis, axis + 2) if step > 0 else (axis + 2, axis)
            np.maximum(enters, (boxes[near] - start[axis]) / step, out=enters)
            np.minimum(leaves, (boxes[far] - start[axis]) / step, out=leaves)
    enters[enters > leaves] = np.inf
    return enters
