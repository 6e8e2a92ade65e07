"""Cutting a concave outline into convex pieces, by slab decomposition.

The pieces must cover the outline exactly once. The outline is assumed to be counter-clockwise and not to cross itself.

A horizontal line through each corner cuts the polygon into slabs. Within a slab, the edges pair up from left to right
as the sides of trapezoids. Going upward, each trapezoid joins the one below it for as long as the result is convex.
Unlike triangles, such pieces never reach far along a tall stage, so few are near any one ship.

A sweep line keeps the edges in order from one slab to the next, so a corner costs little however many edges are level
with it. Stored replays depend on the pieces and their order.
"""

from bisect import insort
from collections.abc import Callable, Sequence
from itertools import pairwise

from tui_shmup.geometry.outline import corners_only, edges_of, turn, turns
from tui_shmup.geometry.trig import Point

_Edge = tuple[Point, Point]  # lower end first
_MIN_HEIGHT = 1e-10
_FEW_LOOKUPS = 8
_THIN_SLAB = 1e-9  # as a share of the largest coordinate: in one, rounding can swap two edges that meet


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

    heights = sorted({y for _, y in outline})
    thin = _THIN_SLAB * max(1.0, *(abs(number) for point in outline for number in point))
    sweep = _Sweep()
    was_thin = False
    for bottom, top in pairwise(heights):
        is_thin = top - bottom < thin
        sweep.enter_slab(bottom, top, rising_from.get(bottom, []), sort_again=is_thin or was_thin)
        was_thin = is_thin
    pieces = sweep.finish(heights[-1])
    return [piece for piece in pieces if len(piece) >= 3 and _height(piece) > _MIN_HEIGHT]


class _Sweep:
    """The edges that cross one slab, and the unfinished piece between each pair of them. Edges go by their numbers."""

    def __init__(self) -> None:
        self._edges: list[_Edge] = []
        self._ending_at: dict[float, list[int]] = {}
        self._active: list[int] = []  # from left to right
        self._stack_of: dict[int, _TrapezoidStack] = {}  # by its left edge
        self._partner: dict[int, int] = {}
        self._pieces: list[tuple[Point, ...]] = []

    def enter_slab(self, bottom: float, top: float, rising: list[_Edge], *, sort_again: bool) -> None:
        """Move up into the next slab. Pieces whose edges both go on, with nothing new between them, are left alone."""

        def across(number: int) -> tuple[float, _Edge]:
            edge = self._edges[number]
            return _point_at_height(edge, bottom)[0] + _point_at_height(edge, top)[0], edge

        ended = self._ending_at.pop(bottom, [])
        before = self._active.copy()
        for number in ended:
            self._active.remove(number)
        added = list(range(len(self._edges), len(self._edges) + len(rising)))
        self._edges += rising
        for number in added:
            self._ending_at.setdefault(self._edges[number][1][1], []).append(number)
            insort(self._active, number, key=across)
        if sort_again:
            self._active.sort(key=across)

        pairs, interrupted = self._changed_pairs(self._active + ended if sort_again else added + ended, bottom)
        below = self._take_stacks(sorted(interrupted, key=_place_finder(before, len(interrupted))), bottom)
        for left, right in pairs:
            edges = self._edges[left], self._edges[right]
            candidates = below.get(_point_at_height(edges[0], bottom), [])
            stack = next((stack for stack in candidates if stack.try_extend(*edges)), None)
            if stack:
                candidates.remove(stack)
            self._stack_of[left] = stack or _TrapezoidStack(*edges, bottom)
            self._partner[left], self._partner[right] = right, left
        self._pieces += [stack.closed(bottom) for stacks in below.values() for stack in stacks]

    def finish(self, top: float) -> list[tuple[Point, ...]]:
        """End the last slab, and return all the pieces."""
        below = self._take_stacks(self._active[::2], top)
        return self._pieces + [stack.closed(top) for stacks in below.values() for stack in stacks]

    def _changed_pairs(self, changed: list[int], bottom: float) -> tuple[list[tuple[int, int]], list[int]]:
        """Follow these edges to their old and new partners, and on to those edges' partners.

        Returns the new pairs among them from left to right, and the left edges of their old pairs.
        """
        active = self._active
        place_of = _place_finder(active, len(changed))
        seen = set(changed)
        places = set()
        waiting = list(changed)
        for number in waiting:
            partners = [self._partner.pop(number)] if number in self._partner else []
            if self._edges[number][1][1] > bottom:
                place = place_of(number)
                places.add(place // 2 * 2)
                partners.append(active[place ^ 1])
            waiting += [partner for partner in dict.fromkeys(partners) if partner not in seen]
            seen.update(partners)
        pairs = [(active[place], active[place + 1]) for place in sorted(places)]
        return pairs, [number for number in waiting if number in self._stack_of]

    def _take_stacks(self, left_edges: list[int], height: float) -> dict[Point, list[_TrapezoidStack]]:
        """Remove the unfinished pieces on these edges, and group them by their top left corners."""
        stacks: dict[Point, list[_TrapezoidStack]] = {}
        for number in left_edges:
            stacks.setdefault(_point_at_height(self._edges[number], height), []).append(self._stack_of.pop(number))
        return stacks


def _place_finder(numbers: list[int], lookups: int) -> Callable[[int], int]:
    """Return a function that gives a number's index in a list, by the way that suits so many lookups."""
    return numbers.index if lookups < _FEW_LOOKUPS else {number: i for i, number in enumerate(numbers)}.__getitem__


def _height(points: Sequence[Point]) -> float:
    return max(y for _, y in points) - min(y for _, y in points)
