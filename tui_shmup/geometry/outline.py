"""Checking and tidying the points of a polygon."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from tui_shmup.geometry.arrays import Flags, Floats
from tui_shmup.geometry.trig import Point, length

_STRAIGHT = 1e-12  # the sine of a turn too small to be a corner
_EDGES_AT_ONCE = 256  # bounds the memory of the all-pairs crossing test


class CrossingError(ValueError):
    """An outline crosses or touches itself. Each edge is the indexes of its ends in the points as given."""

    def __init__(self, points: Sequence[Point], first: tuple[int, int], second: tuple[int, int]) -> None:
        self.edges = first, second
        one, other = (
            f"{start + 1}-{end + 1} {_show(points[start])} to {_show(points[end])}" for start, end in self.edges
        )
        super().__init__(f"the outline crosses itself: edge {one} meets edge {other}; move or reorder those points")


def _show(point: Point) -> str:
    return f"[{point[0]:g}, {point[1]:g}]"


def edges_of(points: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(points, (*points[1:], points[0]), strict=True)


def signed_area(points: Sequence[Point]) -> float:
    """Return a polygon's area: positive when its points run counter-clockwise."""
    x, y = points[0]
    return math.fsum((ax - x) * (by - y) - (bx - x) * (ay - y) for (ax, ay), (bx, by) in edges_of(points)) / 2


def turn(before: Point, corner: Point, after: Point) -> int:
    """Return 1 for a left turn, -1 for a right turn and 0 for straight on."""
    ax, ay = corner[0] - before[0], corner[1] - before[1]
    bx, by = after[0] - corner[0], after[1] - corner[1]
    cross = ax * by - ay * bx
    if abs(cross) <= _STRAIGHT * length(ax, ay) * length(bx, by):
        return 0
    return 1 if cross > 0 else -1


def turns(points: Sequence[Point]) -> list[int]:
    return [turn(points[i - 1], point, points[(i + 1) % len(points)]) for i, point in enumerate(points)]


def corners_only(points: Sequence[Point]) -> tuple[Point, ...]:
    """Drop repeated points, and points in the middle of a straight edge."""
    distinct = [start for start, end in edges_of(points) if start != end]
    return tuple(point for point, side in zip(distinct, turns(distinct), strict=True) if side)


def simple_outline(points: Sequence[Point]) -> tuple[Point, ...]:
    """Check that a polygon does not cross itself, and return its corners counter-clockwise."""
    count = len(points)
    edges = [(i, (i + 1) % count) for i in range(count) if points[i] != points[(i + 1) % count]]
    corners = corners_only(points) if len(edges) >= 3 else ()
    if len(corners) < 3:
        raise ValueError("a polygon needs at least three points that are not on one line")
    if crossing := _first_crossing(np.array([points[start] for start, _ in edges], dtype=np.float64)):
        raise CrossingError(points, edges[crossing[0]], edges[crossing[1]])
    return corners if signed_area(corners) > 0 else corners[::-1]


def _first_crossing(starts: Floats) -> tuple[int, int] | None:
    count = len(starts)
    ends = np.roll(starts, -1, axis=0)
    low = np.minimum(starts, ends)
    high = np.maximum(starts, ends)
    for first in range(0, count, _EDGES_AT_ONCE):
        block = slice(first, first + _EDGES_AT_ONCE)
        near = (low[block, None, 0] <= high[:, 0]) & (high[block, None, 0] >= low[:, 0])
        near &= (low[block, None, 1] <= high[:, 1]) & (high[block, None, 1] >= low[:, 1])
        a, b = np.nonzero(near)
        a = a + first
        not_neighbours = (b > a + 1) & (b - a < count - 1)
        a, b = a[not_neighbours], b[not_neighbours]
        meets = _straddles(starts[a], ends[a], starts[b], ends[b]) & _straddles(starts[b], ends[b], starts[a], ends[a])
        if meets.any():
            return int(a[meets][0]), int(b[meets][0])
    return None


def _straddles(start: Floats, end: Floats, one: Floats, other: Floats) -> Flags:
    along = end - start

    def side(point: Floats) -> Floats:
        return np.sign(along[:, 0] * (point[:, 1] - start[:, 1]) - along[:, 1] * (point[:, 0] - start[:, 0]))

    return side(one) * side(other) <= 0


def contains(points: Sequence[Point], x: float, y: float) -> bool:
    inside = False
    for (ax, ay), (bx, by) in edges_of(points):
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
    return inside
