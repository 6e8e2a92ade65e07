"""Two convex pieces, reduced to a point and their Minkowski difference.

A piece is a core (a point, a segment or a convex polygon) grown by a radius, so one pair of queries covers circles,
capsules, boxes and polygons: how far is the point from the difference, and where does a line cross it?
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from tui_shmup.geometry.outline import edges_of
from tui_shmup.geometry.trig import Point, length

_NOISE = 1e-12


class _Step(NamedTuple):
    """One edge on a counter-clockwise walk that starts at a core's lowest point."""

    order: float  # rises with the edge's direction, from 0 to 4
    dx: float  # (dx, dy) is a unit vector
    dy: float
    length: float
    end: Point


def _walk(points: Sequence[Point]) -> tuple[Point, list[_Step]]:
    lowest = min(range(len(points)), key=lambda i: (points[i][1], points[i][0]))
    steps = []
    for (ax, ay), end in edges_of((*points[lowest:], *points[:lowest])):
        dx, dy = end[0] - ax, end[1] - ay
        if (size := length(dx, dy)) > _NOISE:
            slope = dx / (abs(dx) + abs(dy))
            steps.append(_Step(1 - slope if dy >= 0 else 3 + slope, dx / size, dy / size, size, end))
    return points[lowest], steps


class ConvexPiece:
    def __init__(self, points: Sequence[Point], radius: float = 0.0) -> None:
        self.points = tuple(points)  # counter-clockwise
        self.radius = radius

    @cached_property
    def walk(self) -> tuple[Point, list[_Step]]:
        return _walk(self.points)

    @cached_property
    def mirrored_walk(self) -> tuple[Point, list[_Step]]:
        return _walk([(-x, -y) for x, y in self.points])

    def reach(self, dx: float, dy: float) -> float:
        """How far the piece extends along a unit direction."""
        return max(x * dx + y * dy for x, y in self.points) + self.radius


class Nearest(NamedTuple):
    gap: float  # negative when the pieces overlap
    out_x: float  # (out_x, out_y) is the unit direction that takes `a` away from `b`
    out_y: float
    on_a: Point  # the nearest point of a's core, in a's frame


class Difference:
    """Everywhere that piece `a` can be, relative to piece `b`, and touch it."""

    def __init__(self, a: ConvexPiece, b: ConvexPiece) -> None:
        self.a, self.b = a, b
        self.radius = a.radius + b.radius
        (ax, ay), a_steps = a.mirrored_walk
        (bx, by), b_steps = b.walk
        self._first = ax + bx, ay + by
        # x, y, unit direction, length, the point of `a` at the start, and 1 if that point moves along the side.
        self._sides: list[tuple[float, float, float, float, float, float, float, int]] = []
        i = j = 0
        while i < len(a_steps) or j < len(b_steps):
            from_a = j == len(b_steps) or (i < len(a_steps) and a_steps[i].order <= b_steps[j].order)
            step = a_steps[i] if from_a else b_steps[j]
            self._sides.append((ax + bx, ay + by, step.dx, step.dy, step.length, -ax, -ay, from_a))
            if from_a:
                (ax, ay), i = step.end, i + 1
            else:
                (bx, by), j = step.end, j + 1

    def nearest(self, x: float, y: float) -> Nearest:
        """The gap with `a` at (x, y) relative to `b`."""
        if not self._sides:
            dx, dy = x - self._first[0], y - self._first[1]
            size = length(dx, dy)
            out = (dx / size, dy / size) if size > _NOISE else (0.0, -1.0)
            return Nearest(size - self.radius, *out, self.a.points[0])

        face_height, face = -math.inf, self._sides[0]
        closest_square, closest, closest_along, off_x, off_y = math.inf, face, 0.0, 0.0, 0.0
        for side in self._sides:
            sx, sy, dx, dy, size, _, _, _ = side
            px, py = x - sx, y - sy
            height = px * dy - py * dx
            if height > face_height:
                face_height, face = height, side
            along = min(max(px * dx + py * dy, 0.0), size)
            px, py = px - along * dx, py - along * dy
            if (square := px * px + py * py) < closest_square:
                closest_square, closest, closest_along, off_x, off_y = square, side, along, px, py

        _, _, dx, dy, _, ax, ay, slides = closest
        on_a = ax - slides * closest_along * dx, ay - slides * closest_along * dy
        distance = math.sqrt(closest_square)
        if face_height < -_NOISE or distance - face_height <= _NOISE:
            return Nearest(face_height - self.radius, face[3], -face[2], on_a)
        return Nearest(distance - self.radius, off_x / distance, off_y / distance, on_a)

    def span(self, x: float, y: float, dx: float, dy: float, margin: float) -> tuple[float, float] | None:
        """The first and last t at which the gap is at most `margin`, with `a` at (x, y) + t (dx, dy)."""
        if dx * dx + dy * dy == 0:
            return None
        if self.radius == 0:
            return self._sharp_span(x, y, dx, dy, margin)
        return self._round_span(x, y, dx, dy, max(self.radius + margin, self.radius / 2))

    def _sharp_span(self, x: float, y: float, dx: float, dy: float, margin: float) -> tuple[float, float] | None:
        first, last = -math.inf, math.inf
        for sx, sy, ux, uy, _, _, _, _ in self._sides:
            height, climb = (x - sx) * uy - (y - sy) * ux - margin, dx * uy - dy * ux
            if climb < 0:
                first = max(first, -height / climb)
            elif climb > 0:
                last = min(last, -height / climb)
            elif height > 0:
                return None
        return (first, last) if first <= last else None

    def _round_span(self, x: float, y: float, dx: float, dy: float, radius: float) -> tuple[float, float] | None:
        crossings = []
        speed = length(dx, dy)
        for cx, cy in [side[:2] for side in self._sides] or [self._first]:
            miss = ((cx - x) * dy - (cy - y) * dx) / speed
            if abs(miss) <= radius:
                middle, half = ((cx - x) * dx + (cy - y) * dy) / speed, math.sqrt(radius * radius - miss * miss)
                crossings += [(middle - half) / speed, (middle + half) / speed]
        for sx, sy, ux, uy, size, _, _, _ in self._sides:
            if climb := dx * uy - dy * ux:
                time = (radius - (x - sx) * uy + (y - sy) * ux) / climb
                if 0 <= (x + time * dx - sx) * ux + (y + time * dy - sy) * uy <= size:
                    crossings.append(time)
        return (min(crossings), max(crossings)) if crossings else None
