"""Distance and ray queries between two convex pieces.

It must handle circles, capsules, boxes and convex polygons alike. So a piece is a core (a point, a segment or a
counter-clockwise convex polygon) grown by a radius. Pieces are assumed not to turn during a query.

The positions at which piece `a` touches piece `b` form one convex shape, their Minkowski difference. It is built by
merging the edges of `b` and of `a`, mirrored, in order of direction. A question about two shapes then becomes one about
a point: `nearest` measures its distance from the difference, and `span` finds where its path crosses it.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from tui_shmup.geometry.outline import edges_of
from tui_shmup.geometry.trig import Point, length

_EPSILON = 1e-12


class _DirectedEdge(NamedTuple):
    """One edge on a counter-clockwise walk that starts at a core's lowest point."""

    order: float  # rises with the edge's direction, from 0 to 4
    dx: float  # (dx, dy) is a unit vector
    dy: float
    length: float
    end: Point


def _ordered_edges(points: Sequence[Point]) -> tuple[Point, list[_DirectedEdge]]:
    """Return a core's lowest point, and its edges counter-clockwise from there."""
    lowest = min(range(len(points)), key=lambda i: (points[i][1], points[i][0]))
    edges = []
    for (ax, ay), end in edges_of((*points[lowest:], *points[:lowest])):
        dx, dy = end[0] - ax, end[1] - ay
        if (size := length(dx, dy)) > _EPSILON:
            slope = dx / (abs(dx) + abs(dy))
            edges.append(_DirectedEdge(1 - slope if dy >= 0 else 3 + slope, dx / size, dy / size, size, end))
    return points[lowest], edges


class ConvexPiece:
    """A point, segment or convex polygon, grown by a radius."""

    def __init__(self, points: Sequence[Point], radius: float = 0.0) -> None:
        self.points = tuple(points)  # counter-clockwise
        self.radius = radius

    @cached_property
    def edges(self) -> tuple[Point, list[_DirectedEdge]]:
        return _ordered_edges(self.points)

    @cached_property
    def mirrored_edges(self) -> tuple[Point, list[_DirectedEdge]]:
        return _ordered_edges([(-x, -y) for x, y in self.points])

    def extent_along(self, dx: float, dy: float) -> float:
        """Measure how far the piece extends along a unit direction."""
        return max(x * dx + y * dy for x, y in self.points) + self.radius


class Separation(NamedTuple):
    """How far apart two pieces are, and in which direction."""

    gap: float  # negative when the pieces overlap
    out_x: float  # (out_x, out_y) is the unit direction that takes `a` away from `b`
    out_y: float
    on_a: Point  # the nearest point of a's core, in a's frame


class MinkowskiDifference:
    """Everywhere that piece `a` can be, relative to piece `b`, and touch it."""

    def __init__(self, a: ConvexPiece, b: ConvexPiece) -> None:
        self.a, self.b = a, b
        self.radius = a.radius + b.radius
        (ax, ay), a_edges = a.mirrored_edges
        (bx, by), b_edges = b.edges
        self._first = ax + bx, ay + by
        # x, y, unit direction, length, the point of `a` at the start, and 1 if that point moves along the side.
        self._sides: list[tuple[float, float, float, float, float, float, float, int]] = []
        i = j = 0
        while i < len(a_edges) or j < len(b_edges):
            from_a = j == len(b_edges) or (i < len(a_edges) and a_edges[i].order <= b_edges[j].order)
            edge = a_edges[i] if from_a else b_edges[j]
            self._sides.append((ax + bx, ay + by, edge.dx, edge.dy, edge.length, -ax, -ay, from_a))
            if from_a:
                ax, ay = edge.end
                i = i + 1
            else:
                bx, by = edge.end
                j = j + 1

    def nearest(self, x: float, y: float) -> Separation:
        """Measure the separation with `a` at (x, y) relative to `b`."""
        if not self._sides:
            dx, dy = x - self._first[0], y - self._first[1]
            size = length(dx, dy)
            out = (dx / size, dy / size) if size > _EPSILON else (0.0, -1.0)
            return Separation(size - self.radius, *out, self.a.points[0])

        face_height = -math.inf
        face = self._sides[0]
        closest_square = math.inf
        closest = face
        closest_along = 0.0
        off_x, off_y = 0.0, 0.0
        for side in self._sides:
            sx, sy, dx, dy, size, _, _, _ = side
            px, py = x - sx, y - sy
            height = px * dy - py * dx
            if height > face_height:
                face_height = height
                face = side
            along = px * dx + py * dy
            if along < 0.0:
                along = 0.0
            elif along > size:
                along = size
            px, py = px - along * dx, py - along * dy
            if (square := px * px + py * py) < closest_square:
                closest_square = square
                closest = side
                closest_along = along
                off_x, off_y = px, py

        _, _, dx, dy, _, ax, ay, belongs_to_a = closest
        on_a = ax - belongs_to_a * closest_along * dx, ay - belongs_to_a * closest_along * dy
        distance = math.sqrt(closest_square)
        if face_height < -_EPSILON or distance - face_height <= _EPSILON:
            return Separation(face_height - self.radius, face[3], -face[2], on_a)
        return Separation(distance - self.radius, off_x / distance, off_y / distance, on_a)

    def span(self, x: float, y: float, dx: float, dy: float, margin: float) -> tuple[float, float] | None:
        """Find the first and last t at which the gap is at most `margin`, with `a` at (x, y) + t (dx, dy)."""
        if dx * dx + dy * dy == 0:
            return None
        if self.radius == 0:
            return self._polygon_span(x, y, dx, dy, margin)
        return self._rounded_span(x, y, dx, dy, max(self.radius + margin, self.radius / 2))

    def _polygon_span(self, x: float, y: float, dx: float, dy: float, margin: float) -> tuple[float, float] | None:
        """Clip the line against the half-plane behind each side."""
        first, last = -math.inf, math.inf
        for sx, sy, ux, uy, _, _, _, _ in self._sides:
            height = (x - sx) * uy - (y - sy) * ux - margin
            rate = dx * uy - dy * ux
            if rate < 0:
                first = max(first, -height / rate)
            elif rate > 0:
                last = min(last, -height / rate)
            elif height > 0:
                return None
        return (first, last) if first <= last else None

    def _rounded_span(self, x: float, y: float, dx: float, dy: float, radius: float) -> tuple[float, float] | None:
        """Intersect the line with a circle at each corner, and with each side moved out by the radius."""
        crossings = []
        speed = length(dx, dy)
        for cx, cy in [side[:2] for side in self._sides] or [self._first]:
            offset = ((cx - x) * dy - (cy - y) * dx) / speed
            if abs(offset) <= radius:
                middle = ((cx - x) * dx + (cy - y) * dy) / speed
                half = math.sqrt(radius * radius - offset * offset)
                crossings += [(middle - half) / speed, (middle + half) / speed]
        for sx, sy, ux, uy, size, _, _, _ in self._sides:
            if rate := dx * uy - dy * ux:
                time = (radius - (x - sx) * uy + (y - sy) * ux) / rate
                if 0 <= (x + time * dx - sx) * ux + (y + time * dy - sy) * uy <= size:
                    crossings.append(time)
        return (min(crossings), max(crossings)) if crossings else None
