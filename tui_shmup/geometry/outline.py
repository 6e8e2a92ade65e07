"""Checking and tidying the points of a polygon."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from tui_shmup.geometry.arrays import Flags, Floats
from tui_shmup.geometry.trig import Point, length

_STRAIGHT = 1e-12  # the sine of a turn too small to be a corner
_EDGES_AT_ONCE = 128  # bounds the memory of the all-pairs crossing test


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
    return list(map(turn, (*points[-1:], *points[:-1]), points, (*points[1:], *points[:1])))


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
    if crossing := _first_crossing(np.array([points[start] for start, _ in edges], dtype=np.float64).T.copy()):
        raise CrossingError(points, edges[crossing[0]], edges[crossing[1]])
    return corners if signed_area(corners) > 0 else corners[::-1]


def _first_crossing(starts: Floats) -> tuple[int, int] | None:
    """Find the first two edges that meet and are not neighbours. `starts` is (2, edges)."""
    count = starts.shape[1]
    edges = np.concatenate([starts, np.roll(starts, -1, axis=1)])
    # Edges that are close in the outline are close in space, so the box of a block rules most others out.
    low, high = np.minimum(edges[:2], edges[2:]), np.maximum(edges[:2], edges[2:])
    for first in range(0, count, _EDGES_AT_ONCE):
        own_low, own_high = low[:, first : first + _EDGES_AT_ONCE], high[:, first : first + _EDGES_AT_ONCE]
        near = (low[:, first:] <= own_high.max(1, keepdims=True)) & (high[:, first:] >= own_low.min(1, keepdims=True))
        others = (near[0] & near[1]).nonzero()[0] + first
        overlap = (own_low[:, :, None] <= high[:, None, others]) & (own_high[:, :, None] >= low[:, None, others])
        rows, columns = (overlap[0] & overlap[1]).nonzero()
        a, b = rows + first, others[columns]
        not_neighbours = (b > a + 1) & (b - a < count - 1)
        a, b = a[not_neighbours], b[not_neighbours]
        one, other = edges.take(a, 1), edges.take(b, 1)
        meets = _straddles(one, other) & _straddles(other, one)
        if meets.any():
            return int(a[meets][0]), int(b[meets][0])
    return None


def _straddles(lines: Floats, edges: Floats) -> Flags:
    """Tell whether each edge reaches the line through another. Both are (4, n): the x and y of a start and an end."""
    x, y, end_x, end_y = lines
    sides = np.sign((end_x - x) * (edges[1::2] - y) - (end_y - y) * (edges[0::2] - x))
    straddles: Flags = sides[0] * sides[1] <= 0
    return straddles


def contains(points: Sequence[Point], x: float, y: float) -> bool:
    inside = False
    for (ax, ay), (bx, by) in edges_of(points):
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
    return inside
