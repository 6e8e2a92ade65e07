"""An index of the edges of every figure in a level, for measuring thousands of points against them at once.

A query must cost about as much for a long terrain outline as for a box. Figures are assumed never to change, so the
atlas is built once, and callers transform their points into each figure's own frame.

Each figure is cut into bands: horizontal ones, or upright ones if it is wide. A point's place across the bands is its
level, which is its y or its x. An entry is one edge in one band, and all entries lie in flat arrays sorted by band, so
the edges near a level are one run of entries. `edges_near` finds that run. `measure` gives a point's distance to each
edge in it, and counts the edges that a ray along the band crosses to tell whether the point is inside. Where all the
figures have few edges, as a query's usually does, there are no bands, and the entries are simply the edges.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tui_shmup.geometry.arrays import Flags, Floats, Ints, expand_ranges, operand
from tui_shmup.geometry.contact_points import TOUCH
from tui_shmup.geometry.shapes import Figure

FEW_EDGES = 8
_MAX_ENTRIES_PER_EDGE = 8
_USUAL_BALL = 0.5  # units across
_ROUNDING = 1e-6
_ZERO = operand(0.0)
_ONE = operand(1)
_REVERSED = np.array([2, 3, 0, 1])  # the rows of an edge's end, and then of its start


class EdgeDistances(Struct, frozen=True):
    """Points measured against the edges around them."""

    point: Ints  # (measurements,), rising
    entry: Ints  # (measurements,)
    squared_distance: Floats  # (measurements,): of the distance to the edge
    inside: Flags  # (points,)


def _entries(ends: Floats) -> Floats:
    """Describe (4, n) edges as (5, n): the x and y of the middle, those of a unit vector along, and half the length."""
    x, y, end_x, end_y = ends
    dx, dy = end_x - x, end_y - y
    size = np.sqrt(dx * dx + dy * dy)
    is_point = size == _ZERO  # a circle's edge, which any direction will do for
    divisor = size + is_point
    return np.array([(x + end_x) / 2, (y + end_y) / 2, (dx + is_point) / divisor, dy / divisor, size / 2])


class Atlas:
    """The bounds and the banded edges of a level's figures, as arrays."""

    def __init__(self, figures: Sequence[Figure]) -> None:
        bounds = np.array([tuple(figure.bounds) for figure in figures], dtype=np.float64).T
        left, bottom, right, top = bounds
        # Each of these is (figures,), in the figure's own units.
        self.middle_x: Floats = (left + right) / 2
        self.middle_y: Floats = (bottom + top) / 2
        self.half_x: Floats = (right - left) / 2
        self.half_y: Floats = (top - bottom) / 2
        self.half_width: Floats = np.array([figure.half_width for figure in figures])
        self.radius: Floats = np.array([figure.radius for figure in figures])
        self.edge_count: Ints = np.array([len(figure.outline) for figure in figures])
        self.first_edge: Ints = self.edge_count.cumsum() - self.edge_count
        self.is_circle: Flags = self.edge_count == 1
        # How near to its ball counts as touching. Where the ball is only a first test, it errs toward yes.
        self.tolerance: Floats = np.where(self.is_circle, TOUCH, _ROUNDING)

        owner = np.arange(len(figures)).repeat(self.edge_count)
        corners = np.array(list(chain.from_iterable(figure.outline for figure in figures)), dtype=np.float64).T
        following = np.arange(1, len(owner) + 1)
        following[self.first_edge + self.edge_count - 1] = self.first_edge
        ends = np.concatenate([corners, corners[:, following]])
        # (4, edges): the x and y of each edge's start and of its end, from its figure's middle.
        self.edges: Floats = ends - np.array([self.middle_x, self.middle_y] * 2).take(owner, 1)
        x, y = self.edges[:2]
        furthest = np.maximum.reduceat(np.sqrt(x * x + y * y), self.first_edge)
        self.bounding_radius: Floats = furthest * ~self.is_circle + self.radius  # about the middle

        self._has_bands = any(len(figure.outline) > FEW_EDGES for figure in figures)
        if self._has_bands:
            self._plan_bands(bounds, ends)
            self._fill_bands(owner, ends)
        else:
            self._any_wide = False
            ends = np.where(ends[1] <= ends[3], ends, ends.take(_REVERSED, 0))
            self.entries = _entries(ends)
            self._low, self._high = ends[1], ends[3]

    def _plan_bands(self, bounds: Floats, ends: Floats) -> None:
        """Choose the direction and number of each figure's bands. They affect only speed."""
        sizes = np.maximum(bounds[2:] - bounds[:2], TOUCH)
        # For upright and for horizontal bands: how many edges a line crosses, and how many a ball is level with.
        crossed = np.add.reduceat(np.abs(ends[2:] - ends[:2]), self.first_edge, axis=1) / sizes
        met = crossed + self.edge_count * _USUAL_BALL / sizes
        has_many = self.edge_count > FEW_EDGES
        self._is_wide = has_many & (2 * met[0] < met[1])
        self._any_wide = bool(self._is_wide.any())
        # Long edges are listed in many bands, so an outline made of them gets fewer.
        share = _MAX_ENTRIES_PER_EDGE / np.maximum(np.where(self._is_wide, *crossed), _MAX_ENTRIES_PER_EDGE)
        bands = np.where(has_many, np.ceil(self.edge_count * share), 1.0)
        first_band = bands.cumsum() - bands
        lowest_level = np.where(self._is_wide, *bounds[:2])
        # (4, figures)
        self._bands = np.array([lowest_level, bands / np.where(self._is_wide, *sizes), first_band, bands.cumsum() - 1])

    def _fill_bands(self, owner: Ints, ends: Floats) -> None:
        """Make the entries: one for each edge in each band, sorted by band."""
        # Edges point up, or left in a wide figure, so that `measure` finds the same side of them facing its ray.
        is_wide = self._is_wide[owner]
        ends = np.where(np.where(is_wide, ends[0] >= ends[2], ends[1] <= ends[3]), ends, ends.take(_REVERSED, 0))
        low, high = np.where(is_wide, ends[[2, 0]], ends[[1, 3]])
        lowest, highest = (self._bands_near(owner, level, np.zeros(1))[0] for level in (low, high))
        edge, band = expand_ranges(lowest, highest - lowest + 1)
        order = np.argsort(band, kind="stable")
        edge, band = edge[order], band[order]
        self._band_start = np.searchsorted(band, np.arange(self._bands[3, -1] + 2))

        self.entries = _entries(ends.take(edge, 1))
        # An edge's entries share its levels out between them, so that a ray crosses it once.
        lowest_level, per_unit, first_band, _ = self._bands.take(owner[edge], 1)
        floor, ceiling = lowest_level + (band - first_band + [[0], [1]]) / per_unit
        low, high = low[edge], high[edge]
        self._low = np.where(band == lowest[edge], low, floor.clip(low, high))
        self._high = np.where(band == highest[edge], high, ceiling.clip(low, high))

    @cached_property
    def inner_radius(self) -> Floats:
        """(figures,): how deep in its figure each middle is, less rounding. A middle that is outside gets -infinity."""
        figures = np.arange(len(self.radius))
        distance, inside = self._nearest(figures, self.middle_x, self.middle_y, self.bounding_radius)
        depth = self.radius + np.where(inside, distance, -distance) - _ROUNDING
        return np.where(self.is_circle, self.radius, np.where(depth > 0, depth, -np.inf))

    @cached_property
    def sizes(self) -> Floats:
        """(9, figures): what a collider's bounds follow from, in one array that is quick to read from."""
        box = self.middle_x, self.middle_y, self.half_x, self.half_y
        ball = self.bounding_radius, self.tolerance, self.inner_radius
        return np.array([*box, *ball, self.half_width, ~self.is_circle])

    @cached_property
    def corners(self) -> NDArray[np.complex128]:
        """(FEW_EDGES + 1, figures): the first corners of each outline, which end with its first, repeated to fill."""
        number = np.arange(FEW_EDGES + 1)[:, None]
        x, y = self.edges[:2].take(self.first_edge + number * (number < self.edge_count), 1)
        corners: NDArray[np.complex128] = x + self.middle_x + (y + self.middle_y) * 1j
        return corners

    def _bands_near(self, figure: Ints, level: Floats, within: Floats) -> tuple[Ints, Ints]:
        """Find the lowest and highest band of each figure that is `within` a distance of a level."""
        bands = self._bands.take(figure, 1)
        per_unit, first, last = bands[1], bands[2], bands[3]
        band = (level - bands[0]) * per_unit + first
        spread = within * per_unit
        lowest = np.minimum(np.maximum(band - spread, first), last)
        highest = np.minimum(np.maximum(band + spread, first), last)
        return lowest.astype(np.int64), highest.astype(np.int64)

    def levels(self, figure: Ints, x: Floats, y: Floats) -> Floats:
        """Return each point's place across the bands of its figure."""
        return np.where(self._is_wide[figure], x, y) if self._any_wide else y

    def edges_near(self, figure: Ints, level: Floats, within: Floats) -> tuple[Ints, Ints]:
        """Find the start and length of a run of entries, never empty, with all of a figure's edges near each level."""
        if not self._has_bands:
            return self.first_edge[figure], self.edge_count[figure]
        lowest, highest = self._bands_near(figure, level, within)
        first = self._band_start[lowest]
        return first, self._band_start[1:][highest] - first

    def measure(self, first: Ints, counts: Ints, x: Floats, y: Floats, level: Floats) -> EdgeDistances:
        """Measure each point against its run of entries."""
        point, entry = expand_ranges(first, counts)
        x, y = x[point], y[point]
        level = level[point] if self._any_wide else y
        crossed = (self._low[entry] <= level) & (level < self._high[entry])
        # From here on arrays are overwritten, so that few are in the processor's cache at once.
        entries = self.entries.take(entry, 1, mode="clip")  # clipping is quicker than checking
        x -= entries[0]
        y -= entries[1]
        direction_x, direction_y = entries[2], entries[3]
        along = np.multiply(x, direction_x, entries[0])
        across = np.multiply(x, direction_y, x)
        along += np.multiply(y, direction_y, direction_y)
        across -= np.multiply(y, direction_x, y)
        beyond = np.abs(along, along)
        beyond -= entries[4]
        squared_distance = np.square(np.maximum(beyond, _ZERO, out=beyond), beyond)
        squared_distance += np.square(across, y)
        # A ray crosses the outline an odd number of times from inside.
        crossed &= across < _ZERO
        crossings = np.bincount(point[crossed.nonzero()[0]], minlength=len(counts))
        return EdgeDistances(point, entry, squared_distance, (crossings & _ONE).astype(bool))

    def distances(self, figure: Ints, x: Floats, y: Floats, within: Floats) -> Floats:
        """Measure how far each point is from its figure, in the figure's frame: 0 or less inside, exact to `within`."""
        distance, inside = self._nearest(figure, x, y, within)
        distance[inside] = 0.0
        return distance - self.radius[figure]

    def _nearest(self, figure: Ints, x: Floats, y: Floats, within: Floats) -> tuple[Floats, Flags]:
        """Measure the distance from each point to its figure's outline, and tell whether it is inside."""
        level = self.levels(figure, x, y)
        first, counts = self.edges_near(figure, level, within)
        measured = self.measure(first, counts, x, y, level)
        return np.sqrt(np.minimum.reduceat(measured.squared_distance, counts.cumsum() - counts)), measured.inside
