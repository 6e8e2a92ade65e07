"""Cutting a concave outline into convex pieces, by slab decomposition.

The pieces must cover the outline exactly once. The outline is assumed to be counter-clockwise and not to cross itself.

A horizontal line through each corner cuts the polygon into slabs. Within a slab, the edges pair up from left to right
as the sides of trapezoids. Going upward, each trapezoid joins the one below it for as long as the result is convex.
Unlike triangles, such pieces never reach far along a tall stage, so few are near any one ship.
"""

from collections.abc import Sequence
from itertools import pairwise

from tui_shmup.geometry.outline import corners_only, edges_of, turn, turns
from tui_shmup.geometry.trig import Point

_Edge = tuple[Point, Point]  # lower end first
_MIN_HEIGHT = 1e-10


class _TrapezoidStack:
    """A convex piece being built upward from trapezoids."""

    def __init__(self, left: _Edge, right: _Edge, bottom: float) -> None:
        self.left_edge = left
        self.right_edge = right
        self.left = [_point_at_height(left, bottom)]
        self.right = [_point_at_height(right, bottom)]

    def try_extend(self, left: _Edge, right: _Edge) -> bool:
        """Add the trapezoid between these edges if the piece stays convex. Returns whether it did."""
        if not (_stays_convex(self.left_edge, left, outward=1) and _stays_convex(self.right_edge, right, outward=-1)):
            return False
        if left != self.left_edge:
            self.left.append(left[0])
        if right != self.right_edge:
            self.right.append(right[0])
        self.left_edge = left
        self.right_edge = right
        return True

    def closed(self, top: float) -> tuple[Point, ...]:
        """Return the piece's corners, ending it at the height `top`."""
        return corners_only(
            [
                *self.right,
                _point_at_height(self.right_edge, top),
                _point_at_height(self.left_edge, top),
                *self.left[::-1],
            ]
        )


def _point_at_height(edge: _Edge, y: float) -> Point:
    (ax, ay), (bx, by) = edge
    return (bx, y) if y == by else (ax + (bx - ax) * (y - ay) / (by - ay), y)


def _stays_convex(edge: _Edge, above: _Edge, outward: int) -> bool:
    return edge == above or (edge[1] == above[0] and turn(*edge, above[1]) != outward)


def convex_pieces(outline: Sequence[Point]) -> list[tuple[Point, ...]]:
    """Cut a counter-clockwise simple outline into counter-clockwise convex polygons."""
    if -1 not in turns(outline):
        return [tuple(outline)]
    rising_from: dict[float, list[_Edge]] = {}
    for a, b in edges_of(outline):
        if a[1] != b[1]:
            edge = (a, b) if a[1] < b[1] else (b, a)
            rising_from.setdefault(edge[0][1], []).append(edge)

    pieces: list[tuple[Point, ...]] = []
    active: list[_Edge] = []
    stacks: dict[Point, list[_TrapezoidStack]] = {}
    heights = sorted({y for _, y in outline})
    for bottom, top in pairwise(heights):
        active = [edge for edge in active if edge[1][1] > bottom] + rising_from.get(bottom, [])
        across = sorted((_point_at_height(edge, bottom)[0] + _point_at_height(edge, top)[0], edge) for edge in active)
        below = stacks
        stacks = {}
        for (_, left), (_, right) in zip(across[::2], across[1::2], strict=True):
            candidates = below.get(_point_at_height(left, bottom), [])
            stack = next((stack for stack in candidates if stack.try_extend(left, right)), None)
            if stack:
                candidates.remove(stack)
            stacks.setdefault(_point_at_height(left, top), []).append(stack or _TrapezoidStack(left, right, bottom))
        pieces += [stack.closed(bottom) for ended in below.values() for stack in ended]
    pieces += [stack.closed(heights[-1]) for ended in stacks.values() for stack in ended]
    return [piece for piece in pieces if len(piece) >= 3 and _height(piece) > _MIN_HEIGHT]


def _height(points: Sequence[Point]) -> float:
    return max(y for _, y in points) - min(y for _, y in points)
