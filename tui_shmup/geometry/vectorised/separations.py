"""Measuring the gaps between many pairs of convex pieces at once.

It gives what `MinkowskiDifference.nearest` gives for one pair, at a cost that follows the number of edges, whatever mix
of shapes there is. It assumes that the same two pieces meet again and again, so each difference is built once.

The sides of all the differences lie end to end in flat arrays. Each pair's relative position is measured against its
run of sides, and the run is reduced to its highest and its nearest side.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tui_shmup.geometry.arrays import Flags, Floats, Ints
from tui_shmup.geometry.convex import ConvexPiece

_EPSILON = 1e-12
_ON_OUTLINE = 1e-10  # so near that the direction from the nearest point is only rounding
_CORNER = 1e-6  # how near to the end of a side counts as its corner


class Separations(NamedTuple):
    """Each is (pairs,)."""

    gap: Floats  # negative where the pieces overlap
    out_x: Floats  # (out_x, out_y) is the unit direction that takes `a` away from `b`
    out_y: Floats
    on_face: Flags  # whether the nearest point is within a side, so that the direction holds for a small slide


@lru_cache(maxsize=16_384)
def _sides(a: ConvexPiece, b: ConvexPiece) -> Floats:
    """List the start, unit direction and length of each side of a Minkowski difference, as (sides, 5)."""
    (ax, ay), a_edges = a.mirrored_edges
    (bx, by), b_edges = b.edges
    x, y = ax + bx, ay + by
    sides: list[list[float]] = []
    last_order = -1.0
    for order, dx, dy, size, _ in sorted(a_edges + b_edges):
        if order - last_order <= _EPSILON:  # parallel edges make one side
            sides[-1][4] += size
        else:
            sides.append([x, y, dx, dy, size])
        last_order = order
        x, y = x + dx * size, y + dy * size
    return np.array(sides or [[x, y, 1.0, 0.0, 0.0], [x, y, -1.0, 0.0, 0.0]])


def separations(kinds: Sequence[tuple[ConvexPiece, ConvexPiece]], kind: Ints, x: Floats, y: Floats) -> Separations:
    """Measure each pair, whose pieces are `kinds[kind]`, with the first at (x, y) relative to the second."""
    tables = [_sides(a, b) for a, b in kinds]
    sizes = np.array([len(table) for table in tables])
    radius = np.array([a.radius + b.radius for a, b in kinds])[kind]
    counts = sizes[kind]
    starts = counts.cumsum() - counts
    pair = np.arange(len(kind)).repeat(counts)
    rows = ((sizes.cumsum() - sizes)[kind] - starts)[pair] + np.arange(len(pair))
    side_x, side_y, dx, dy, size = np.concatenate(tables).T.take(rows, 1)

    x, y = x[pair] - side_x, y[pair] - side_y
    height = x * dy - y * dx
    along = x * dx + y * dy
    clamped = np.minimum(np.maximum(along, 0.0), size)
    x, y = x - clamped * dx, y - clamped * dy
    square = x * x + y * y
    face = _first_minimum(-height, starts, pair)
    closest = _first_minimum(square, starts, pair)

    height, along = height[face], along[face]
    distance = np.sqrt(square[closest])
    by_face = (height < -_EPSILON) | (distance - height <= _EPSILON) | (distance <= _ON_OUTLINE)
    divisor = np.where(by_face, 1.0, distance)
    return Separations(
        np.where(by_face, height, distance) - radius,
        np.where(by_face, dy[face], x[closest] / divisor),
        np.where(by_face, -dx[face], y[closest] / divisor),
        by_face & (along > _CORNER) & (along < size[face] - _CORNER),
    )


def _first_minimum(values: Floats, starts: Ints, run: Ints) -> Ints:
    """Find the index of the first least value in each run."""
    least: Ints = (values == np.minimum.reduceat(values, starts)[run]).nonzero()[0]
    return least.take(least.searchsorted(starts))
