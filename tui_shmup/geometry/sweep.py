"""Sweep tests: when a moving figure first touches another, what stops it, and how it gets out of an overlap.

The answers must hold at any speed and for concave figures. Motion is assumed to be straight, with no turning, and a
time is a share of the move, from 0 to 1.

Each query picks the pairs of convex pieces whose boxes come near each other, asks each pair's Minkowski difference (see
`convex.py`), and combines the answers.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product, starmap
from typing import NamedTuple

from tui_shmup.geometry.contact_points import TOUCH
from tui_shmup.geometry.convex import ConvexPiece, MinkowskiDifference
from tui_shmup.geometry.shapes import Placed
from tui_shmup.geometry.trig import Point, length, sin_cos

# A path that goes less deep than this into a piece is sliding along it. That is why seams never snag.
SLOP = 1e-7
_FALLBACK_DIRECTIONS = tuple(sin_cos(22.5 * step) for step in range(16))
_difference = lru_cache(maxsize=256)(MinkowskiDifference)  # the same two pieces meet tick after tick


def piece_pairs(
    a: Placed, b: Placed, dx: float = 0.0, dy: float = 0.0, margin: float = TOUCH
) -> list[MinkowskiDifference]:
    """List the pairs of pieces that might come within `margin` as `a` moves by (dx, dy)."""
    return list(starmap(_difference, _near_pieces(a, b, dx, dy, margin)))


def _near_pieces(
    a: Placed, b: Placed, dx: float, dy: float, margin: float
) -> Iterable[tuple[ConvexPiece, ConvexPiece]]:
    x, y = a.x - b.x, a.y - b.y
    low_x, high_x = (x + dx - margin, x + margin) if dx < 0 else (x - margin, x + dx + margin)
    low_y, high_y = (y + dy - margin, y + margin) if dy < 0 else (y - margin, y + dy + margin)
    left, bottom, right, top = a.figure.bounds
    b_pieces = b.figure.pieces_within(left + low_x, bottom + low_y, right + high_x, top + high_y)
    if not b_pieces:
        return ()
    left, bottom, right, top = b.figure.bounds
    a_pieces = a.figure.pieces_within(left - high_x, bottom - high_y, right - low_x, top - low_y)
    return product(a_pieces, b_pieces)


def gap_between(a: Placed, b: Placed, within: float = math.inf) -> float:
    """Measure the distance between two figures: 0 or less if they overlap, and exact only up to `within`."""
    x, y = a.x - b.x, a.y - b.y
    gaps = [pair.nearest(x, y).gap for pair in piece_pairs(a, b, 0.0, 0.0, within)]
    return min(gaps) if gaps else math.inf


def touching(a: Placed, b: Placed) -> bool:
    x, y = a.x - b.x, a.y - b.y
    return any(_difference(*pieces).nearest(x, y).gap <= TOUCH for pieces in _near_pieces(a, b, 0.0, 0.0, TOUCH))


def first_touch(a: Placed, b: Placed, dx: float, dy: float) -> float | None:
    """Find the share of a move by (dx, dy) after which `a` first touches `b`: 0 if it already does, None if never."""
    x, y = a.x - b.x, a.y - b.y
    times = []
    for pair in piece_pairs(a, b, dx, dy):
        if pair.nearest(x, y).gap <= TOUCH:
            return 0.0
        if (span := pair.span(x, y, dx, dy, TOUCH)) and 0 <= span[0] <= 1:
            exact = pair.span(x, y, dx, dy, 0.0) or span
            times.append(min(exact[0], 1.0))
    return min(times, default=None)


class MovingFigure(NamedTuple):
    """A figure that has just come (dx, dy) to where it is."""

    end: Placed
    dx: float
    dy: float

    def at(self, time: float) -> Placed:
        return self.end.shifted(self.dx * (time - 1), self.dy * (time - 1))


def time_of_first_touch(a: MovingFigure, b: MovingFigure) -> float | None:
    """Find the share of their moves after which two figures first touched: 0 if they did at the start."""
    return first_touch(a.at(0), b.at(0), a.dx - b.dx, a.dy - b.dy)


def passed_within(a: MovingFigure, b: MovingFigure, margin: float) -> bool:
    """Tell whether two figures were within `margin` of each other at any time in a move that is not zero."""
    x, y = a.end.x - b.end.x, a.end.y - b.end.y
    back_x, back_y = b.dx - a.dx, b.dy - a.dy
    for pair in piece_pairs(a.end, b.end, back_x, back_y, margin):
        span = pair.span(x, y, back_x, back_y, margin)
        if span and span[0] <= 1 and span[1] >= 0:
            return True
    return False


class Impact(NamedTuple):
    """A moving figure running into one piece of another."""

    time: float  # the share of the move made before touching
    out_x: float  # (out_x, out_y) is the unit normal of the surface that was met
    out_y: float
    pair: MinkowskiDifference


def find_impacts(a: Placed, b: Placed, dx: float, dy: float) -> list[Impact]:
    """List the pieces of `b` that stop `a` from moving by (dx, dy). Sliding along a piece is no impact."""
    x, y = a.x - b.x, a.y - b.y
    return [impact for pair in piece_pairs(a, b, dx, dy) if (impact := find_impact(pair, x, y, dx, dy))]


def find_impact(pair: MinkowskiDifference, x: float, y: float, dx: float, dy: float) -> Impact | None:
    """Find where one piece, at (x, y) relative to the other, is stopped by it in moving by (dx, dy)."""
    deep = pair.span(x, y, dx, dy, -SLOP)
    if not deep or deep[0] > 1 or deep[1] <= 0:
        return None
    time = max((pair.span(x, y, dx, dy, 0.0) or deep)[0], 0.0)
    # Where sharp corners touch, the normal is ambiguous. A little deeper in, it is not.
    sample = time if pair.radius else max(deep[0], 0.0)
    _, out_x, out_y, _ = pair.nearest(x + dx * sample, y + dy * sample)
    return Impact(time, out_x, out_y, pair) if dx * out_x + dy * out_y < 0 else None


def escape_moves(a: Placed, obstacles: Sequence[Placed]) -> list[tuple[float, Point]]:
    """List distances and directions that take `a` clear of every obstacle, shortest first."""
    pairs = [(pair, a.x - b.x, a.y - b.y) for b in obstacles for pair in piece_pairs(a, b, margin=math.inf)]
    directions = dict.fromkeys(
        [*(direction for b in obstacles for direction in _toward_nearest_edges(a, b)), *_FALLBACK_DIRECTIONS]
    )
    return sorted(
        ((_escape_distance(pairs, direction), direction) for direction in directions), key=lambda found: found[0]
    )


def _escape_distance(pairs: Iterable[tuple[MinkowskiDifference, float, float]], direction: Point) -> float:
    """Measure how far to go in a direction to reach the first place that overlaps no piece."""
    distance = 0.0
    for first, last in sorted(span for pair, x, y in pairs if (span := pair.span(x, y, *direction, -TOUCH))):
        if first > distance + 4 * TOUCH:
            break
        distance = max(distance, last)
    return distance + TOUCH


def _toward_nearest_edges(a: Placed, b: Placed, most: int = 4) -> list[Point]:
    """List likely escape directions: for the edges of `b` nearest to `a`, their normals and the directions to them."""
    left, bottom, right, top = a.figure.bounds
    x = a.x - b.x + (left + right) / 2
    y = a.y - b.y + (bottom + top) / 2
    outline = b.figure.outline
    edges = []
    for (sx, sy), (ex, ey) in zip((outline[-1], *outline), outline, strict=False):
        if size := length(ex - sx, ey - sy):
            dx, dy = (ex - sx) / size, (ey - sy) / size
            along = min(max((x - sx) * dx + (y - sy) * dy, 0.0), size)
            to_x, to_y = sx + along * dx - x, sy + along * dy - y
            edges.append((length(to_x, to_y), to_x, to_y, (dy, -dx)))
    directions = []
    for distance, to_x, to_y, normal in sorted(edges)[:most]:
        directions.append(normal)
        if distance > TOUCH:
            directions.append((to_x / distance, to_y / distance))
    return directions
