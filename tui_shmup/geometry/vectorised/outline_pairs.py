"""Testing thousands of pairs of outlines at once, for the shapes that are not circles.

It must agree with the exact tests in `sweep.py`, whose rounding differs. So each answer is two flags, `surely` and
`maybe`, which differ only where a gap is within rounding of the widest that counts as contact. It assumes that the
first figure of each pair has few edges, and that the caller has found the edges of the second that are near it.

Each edge of the first figure is measured against each near edge of the second, in that edge's own frame: it lies along
the x axis with its middle at the origin. Two figures overlap if two such edges are within the sum of their radii, or
if one holds a point of the other. A moving edge covers a parallelogram, which a sweep measures in the same way.
"""

from typing import NamedTuple

import numpy as np
from msgspec import Struct

from tui_shmup.geometry.arrays import Flags, Floats, Ints, expand_ranges, operand
from tui_shmup.geometry.atlas import Atlas
from tui_shmup.geometry.contact_points import TOUCH

_SWEEP_ERROR = 1e-6  # the exact sweep reaches a little further at a sharp corner
_RELATIVE_ERROR = 1e-14  # of a gap, as a share of the largest coordinate
_ZERO = operand(0.0)
_ONE = operand(1.0)
_TINY = operand(1e-100)  # keeps a divisor from being zero


class TouchFlags(NamedTuple):
    surely: Flags
    maybe: Flags  # includes `surely`


class OutlinePairs(Struct, frozen=True, kw_only=True):
    """Pairs of figures, each in the frame and units of its second."""

    first_atlas: Atlas
    second_atlas: Atlas
    error: float  # the most that rounding can change a gap by, in the world's units
    # Each of these is (pairs,).
    first: Ints  # figures
    second: Ints
    x: Floats  # the middle of the first
    y: Floats
    dx: Floats  # the move that brought it there
    dy: Floats
    sin: Floats  # of its angle, times its scale
    cos: Floats
    radius: Floats  # both figures' together
    unit: Floats  # the length of one of the world's units
    # Each of these is (near edges,).
    pair: Ints
    entry: Ints  # in the second atlas

    def overlap_at_end(self, chosen: Flags) -> TouchFlags:
        """Tell which of the chosen pairs touch. No first figure that holds its middle may have it inside the second."""
        answer = self._edges_touch(chosen, self.x, self.y)
        self._add_enclosed(answer, chosen & (self.first_atlas.inner_radius[self.first] < _ZERO), self.x, self.y)
        return answer

    def overlap_at_start(self, chosen: Flags) -> TouchFlags:
        """Tell which of the chosen pairs touched before the move."""
        x, y = self.x - self.dx, self.y - self.dy
        answer = self._edges_touch(chosen, x, y)
        self._add_enclosed(answer, chosen, x, y)
        return answer

    def met_on_the_way(self, chosen: Flags) -> TouchFlags:
        """Tell which of the chosen pairs, which must be apart at the end, touched at some time during the move."""
        edges = _EdgePairs(self, chosen, self.x, self.y)
        back_x, back_y = (part[edges.near] for part in edges.turned(-self.dx[edges.pair], -self.dy[edges.pair]))
        x, y, half_length = edges.x, edges.y, edges.half_length
        span_x, span_y = edges.end_x - x, edges.end_y - y
        # The other two sides of the parallelogram are the edge where it ended, and the next corner's path.
        squares = np.minimum(
            squared_gaps(x + back_x, y + back_y, span_x, span_y, half_length),
            squared_gaps(x, y, back_x, back_y, half_length),
        )
        area = span_x * back_y - span_y * back_x
        along_span, along_path = y * back_x - x * back_y, x * span_y - y * span_x  # the origin's place, times the area
        covered = (along_span * (area - along_span) > _ZERO) & (along_path * (area - along_path) > _ZERO)
        covered &= np.abs(area) > TOUCH / 10 * (np.abs(span_x) + np.abs(span_y) + np.abs(back_x) + np.abs(back_y))
        squares[covered] = 0.0
        return self._answer(edges, np.minimum.reduceat(squares, edges.starts), self.error + _SWEEP_ERROR)

    def _edges_touch(self, chosen: Flags, x: Floats, y: Floats) -> TouchFlags:
        """Find the pairs with a near edge that touches the first figure, or lies inside it."""
        edges = _EdgePairs(self, chosen, x, y)
        span_x, span_y = edges.end_x - edges.x, edges.end_y - edges.y
        squares = np.minimum.reduceat(squared_gaps(edges.x, edges.y, span_x, span_y, edges.half_length), edges.starts)
        # A ray from the origin along the x axis crosses the first outline an odd number of times from inside.
        crosses = crosses_ray(edges.x, edges.y, edges.end_y, span_x, span_y)
        squares[np.logical_xor.reduceat(crosses, edges.starts)] = 0.0
        return self._answer(edges, squares, self.error)

    def _add_enclosed(self, answer: TouchFlags, chosen: Flags, x: Floats, y: Floats) -> None:
        """Add to an answer the chosen pairs whose first figure has a corner inside the second."""
        rows = (chosen & ~answer.maybe).nonzero()[0]
        if not len(rows):
            return
        corner_x, corner_y, _, _ = self.first_atlas.edges.take(self.first_atlas.first_edge[self.first[rows]], 1)
        sin, cos = self.sin[rows], self.cos[rows]
        x = x[rows] + corner_x * cos + corner_y * sin
        y = y[rows] + corner_y * cos - corner_x * sin
        inside = rows[self.second_atlas.distances(self.second[rows], x, y, np.zeros(1)) <= 0]
        answer.surely[inside] = answer.maybe[inside] = True

    def _answer(self, edges: "_EdgePairs", squares: Floats, doubt: float) -> TouchFlags:
        """Judge each pair by the squared distances of its near edges."""
        gaps = (np.sqrt(squares) - self.radius[edges.pair]) / self.unit[edges.pair]
        answer = TouchFlags(np.zeros(len(self.x), dtype=bool), np.zeros(len(self.x), dtype=bool))
        answer.surely[edges.pair[gaps <= TOUCH - self.error]] = True
        answer.maybe[edges.pair[gaps <= TOUCH + doubt]] = True
        return answer


class _EdgePairs:
    """Every edge of the chosen pairs' first figures, in the frame of each edge that is near that figure."""

    def __init__(self, pairs: OutlinePairs, chosen: Flags, x: Floats, y: Floats) -> None:
        own, other = pairs.first_atlas, pairs.second_atlas
        rows = chosen[pairs.pair].nonzero()[0]
        # Each of these is (near edges,).
        self.pair = pair = pairs.pair[rows]
        entries = other.entries.take(pairs.entry[rows], 1)
        self._direction = entries[2], entries[3]
        middle_x, middle_y = self.turned(x[pair] - entries[0], y[pair] - entries[1])
        cos, sin = self.turned(pairs.cos[pair], -pairs.sin[pair])
        figure = pairs.first[pair]
        counts = own.edge_count[figure]
        self.starts = np.add.accumulate(counts) - counts

        # Each of these is (pairs of edges,).
        self.near, edge = expand_ranges(own.first_edge[figure], counts)
        middle_x, middle_y, cos, sin = middle_x[self.near], middle_y[self.near], cos[self.near], sin[self.near]
        corners = own.edges.take(edge, 1)
        self.x, self.end_x = middle_x + corners[0::2] * cos + corners[1::2] * sin
        self.y, self.end_y = middle_y + corners[0::2] * sin - corners[1::2] * cos
        self.half_length = entries[4][self.near]

    def turned(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """Express one vector for each near edge as its parts along and across that edge."""
        direction_x, direction_y = self._direction
        return x * direction_x + y * direction_y, x * direction_y - y * direction_x


def rounding_error(largest: float) -> float:
    """Return the most that rounding can change a gap by, among coordinates up to `largest`."""
    return TOUCH / 3 + _RELATIVE_ERROR * largest


def crosses_ray(x: Floats, y: Floats, end_y: Floats, dx: Floats, dy: Floats) -> Flags:
    """Tell whether each segment, (x, y) onward by (dx, dy), crosses the positive half of the x axis."""
    starts_above = y > _ZERO
    crosses: Flags = (starts_above != (end_y > _ZERO)) & (starts_above == (x * dy < y * dx))
    return crosses


def squared_gaps(x: Floats, y: Floats, dx: Floats, dy: Floats, half_length: Floats) -> Floats:
    """Square the distance from each segment, (x, y) onward by (dx, dy), to the x axis between ±`half_length`."""
    # Start from the segment's point nearest to the axis, then take the nearest point on each in turn.
    share = np.minimum(np.maximum(-y * dy / (dy * dy + _TINY), _ZERO), _ONE)
    x = x - np.minimum(np.maximum(x + share * dx, -half_length), half_length)
    share = np.minimum(np.maximum(-(x * dx + y * dy) / (dx * dx + dy * dy + _TINY), _ZERO), _ONE)
    x += share * dx
    y = y + share * dy
    squares: Floats = x * x + y * y
    return squares
