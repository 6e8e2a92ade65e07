"""Cutting a concave outline into convex pieces.

The cuts are horizontal. Unlike triangles, such pieces never reach far along a tall stage, so few are near any one ship.
"""

from collections.abc import Sequence
from itertools import pairwise

from tui_shmup.geometry.outline import corners_only, edges_of, turn, turns
from tui_shmup.geometry.trig import Point

_Edge = tuple[Point, Point]  # lower end first
_THINNEST = 1e-10


class _Stack:
    """Trapezoids piled up for as long as the pile stays convex."""

    def __init__(self, left: _Edge, right: _Edge, bottom: float) -> None:
        self.left_edge, self.right_edge = left, right
        self.left, self.right = [_at(left, bottom)], [_at(right, bottom)]

    def continue_with(self, left: _Edge, right: _Edge) -> bool:
        if not (_follows(self.left_edge, left, outward=1) and _follows(self.right_edge, right, outward=-1)):
            return False
        if left != self.left_edge:
            self.left.append(left[0])
        if right != self.right_edge:
            self.right.append(right[0])
        self.left_edge, self.right_edge = left, right
        return True

    def closed(self, top: float) -> tuple[Point, ...]:
        return corners_only([*self.right, _at(self.right_edge, top), _at(self.left_edge, top), *self.left[::-1]])


def _at(edge: _Edge, y: float) -> Point:
    (ax, ay), (bx, by) = edge
    return (bx, y) if y == by else (ax + (bx - ax) * (y - ay) / (by - ay), y)


def _follows(edge: _Edge, above: _Edge, outward: int) -> bool:
    return edge == above or (edge[1] == above[0] and turn(*edge, above[1]) != outward)


def convex_pieces(outline: Sequence[Point]) -> list[tuple[Point, ...]]:
    """Counter-clockwise convex polygons that together cover a counter-clockwise simple outline."""
    if -1 not in turns(outline):
        return [tuple(outline)]
    rising_from: dict[float, list[_Edge]] = {}
    for a, b in edges_of(outline):
        if a[1] != b[1]:
            edge = (a, b) if a[1] < b[1] else (b, a)
            rising_from.setdefault(edge[0][1], []).append(edge)

    pieces: list[tuple[Point, ...]] = []
    active: list[_Edge] = []
    stacks: dict[Point, list[_Stack]] = {}
    heights = sorted({y for _, y in outline})
    for bottom, top in pairwise(heights):
        active = [edge for edge in active if edge[1][1] > bottom] + rising_from.get(bottom, [])
        across = sorted((_at(edge, bottom)[0] + _at(edge, top)[0], edge) for edge in active)
        below, stacks = stacks, {}
        for (_, left), (_, right) in zip(across[::2], across[1::2], strict=True):
            candidates = below.get(_at(left, bottom), [])
            stack = next((stack for stack in candidates if stack.continue_with(left, right)), None)
            if stack:
                candidates.remove(stack)
            stacks.setdefault(_at(left, top), []).append(stack or _Stack(left, right, bottom))
        pieces += [stack.closed(bottom) for ended in below.values() for stack in ended]
    pieces += [stack.closed(heights[-1]) for ended in stacks.values() for stack in ended]
    return [piece for piece in pieces if len(piece) >= 3 and _height(piece) > _THINNEST]


def _height(points: Sequence[Point]) -> float:
    return max(y for _, y in points) - min(y for _, y in points)
