"""An index of the edges of every figure in a level, for measuring thousands of points against them at once.

A query must cost about as much for a long terrain outline as for a box. Figures are assumed never to change, so the
atlas is built once, and callers transform their points into each figure's own frame.

Each figure is cut into horizontal bands. An entry is one edge in one band, and all entries lie in flat arrays sorted by
band, so the edges near a height are one run of entries. `edges_near` finds that run. `measure` gives a point's distance
to each edge in it, and counts the edges that a ray from the point crosses to tell whether it is inside.
"""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from tui_shmup.geometry.arrays import Flags, Floats, Ints, expand_ranges, operand
from tui_shmup.geometry.contact_points import TOUCH
from tui_shmup.geometry.outline import edges_of
from tui_shmup.geometry.shapes import Figure
from tui_shmup.geometry.trig import length

_FEW_EDGES = 8
_MAX_ENTRIES_PER_EDGE = 8
_ROUNDING = 1e-6
_ZERO = operand(0.0)


class EdgeDistances(Struct, frozen=True):
    """Points measured against the edges around them."""

    point: Ints  # (measurements,), rising
    entry: Ints  # (measurements,)
    squared_distance: Floats  # (measurements,): of the distance to the edge
    inside: Flags  # (points,)


class Atlas:
    """The bounds and the banded edges of a level's figures, as arrays."""

    def __init__(self, figures: Sequence[Figure]) -> None:
        left, bottom, right, top = np.array([figure.bounds for figure in figures], dtype=np.float64).T
        # Each of these is (figures,), in the figure's own units.
        self.middle_x: Floats = (left + right) / 2
        self.middle_y: Floats = (bottom + top) / 2
        self.half_x: Floats = (right - left) / 2
        self.half_y: Floats = (top - bottom) / 2
        self.bounding_radius: Floats = np.array([_ball_radius(figure) for figure in figures])  # about the middle
        self.half_width: Floats = np.array([figure.half_width for figure in figures])
        self.radius: Floats = np.array([figure.radius for figure in figures])
        self.is_circle = np.array([len(figure.outline) == 1 for figure in figures])
        # How near to its ball counts as touching. Where the ball is only a first test, it errs toward yes.
        self.tolerance: Floats = np.where(self.is_circle, TOUCH, _ROUNDING)

        bands = np.array([_band_count(figure) for figure in figures])
        first_band = bands.cumsum() - bands
        height = np.maximum(top - bottom, TOUCH) / bands
        self._bottom = bottom
        self._bands_per_unit = 1 / height
        self._first_band = first_band + 0.0
        self._last_band = first_band + bands - 1.0
        self.edge_count: Ints = np.array([len(figure.outline) for figure in figures])
        self.first_edge: Ints = self.edge_count.cumsum() - self.edge_count
        owner = np.arange(len(figures)).repeat(self.edge_count)
        ends = np.array([(*a, *b) for figure in figures for a, b in edges_of(figure.outline)], dtype=np.float64).T
        # (4, edges): the x and y of each edge's start and of its end, from its figure's middle.
        self.edges: Floats = ends - np.array([self.middle_x, self.middle_y] * 2).take(owner, 1)
        low_x, low, high_x, high = np.where(ends[1] <= ends[3], ends, ends[[2, 3, 0, 1]])
        lowest, highest = (self._bands_near(owner, y, np.zeros(1))[0] for y in (low, high))
        edge, band = expand_ranges(lowest, highest - lowest + 1)
        order = np.argsort(band, kind="stable")
        edge = edge[order]
        band = band[order]
        self._band_start = np.searchsorted(band, np.arange(bands.sum() + 1))

        # Each of these is (entries,): one for each edge in each band, sorted by band.
        owner = owner[edge]
        low_x = low_x[edge]
        low = low[edge]
        high_x = high_x[edge]
        high = high[edge]
        dx, dy = high_x - low_x, high - low
        size = np.sqrt(dx * dx + dy * dy)
        self.entry_x, self.entry_y = (low_x + high_x) / 2, (low + high) / 2
        self.half_length: Floats = size / 2
        # A unit vector along the edge, never downward. A circle's edge is a point, which any will do for.
        self.direction_x: Floats = np.divide(dx, size, out=np.ones_like(size), where=size > 0)
        self.direction_y: Floats = np.divide(dy, size, out=np.zeros_like(size), where=size > 0)
        # An edge's entries share its heights out between them, so that a ray crosses it once.
        floor, ceiling = bottom[owner] + (band - first_band[owner] + [[0], [1]]) * height[owner]
        self._low = np.where(band == lowest[edge], low, floor.clip(low, high))
        self._high = np.where(band == highest[edge], high, ceiling.clip(low, high))

        # (figures,): the radius of a ball about the middle that lies within the figure. For a circle, its own.
        self.inner_radius = self._inner_radii()
        self.holds_middle: Flags = self.inner_radius > 0

    def _inner_radii(self) -> Floats:
        """Measure how deep in its figure each middle is, less rounding. A middle that is outside gets -infinity."""
        first, counts = self.edges_near(np.arange(len(self.radius)), self.middle_y, self.bounding_radius)
        measured = self.measure(first, counts, self.middle_x, self.middle_y)
        distance = np.sqrt(np.minimum.reduceat(measured.squared_distance, counts.cumsum() - counts))
        depth = self.radius + np.where(measured.inside, distance, -distance) - _ROUNDING
        return np.where(self.is_circle, self.radius, np.where(depth > 0, depth, -np.inf))

    def _bands_near(self, figure: Ints, y: Floats, within: Floats) -> tuple[Ints, Ints]:
        """Find the lowest and highest band of each figure that is `within` a distance of the height `y`."""
        per_unit = self._bands_per_unit[figure]
        first, last = self._first_band[figure], self._last_band[figure]
        band = (y - self._bottom[figure]) * per_unit + first
        spread = within * per_unit
        lowest = np.minimum(np.maximum(band - spread, first), last)
        highest = np.minimum(np.maximum(band + spread, first), last)
        return lowest.astype(np.int64), highest.astype(np.int64)

    def edges_near(self, figure: Ints, y: Floats, within: Floats) -> tuple[Ints, Ints]:
        """Find the start and length of a run of entries, never empty, with all of a figure's edges near each height."""
        lowest, highest = self._bands_near(figure, y, within)
        first = self._band_start[lowest]
        return first, self._band_start[1:][highest] - first

    def measure(self, first: Ints, counts: Ints, x: Floats, y: Floats) -> EdgeDistances:
        """Measure each point against its run of entries."""
        starts = np.add.accumulate(counts) - counts
        point = np.arange(len(counts)).repeat(counts)
        entry = (first - starts)[point] + np.arange(len(point))
        x, y = x[point], y[point]
        spans_y = (self._low[entry] <= y) & (y < self._high[entry])
        # From here on arrays are overwritten, so that few are in the processor's cache at once.
        x -= self.entry_x[entry]
        y -= self.entry_y[entry]
        direction_x = self.direction_x[entry]
        direction_y = self.direction_y[entry]
        along = x * direction_x
        across = x * direction_y
        along += np.multiply(y, direction_y, direction_y)
        across -= np.multiply(y, direction_x, direction_x)
        beyond = np.abs(along, x)
        beyond -= self.half_length[entry]
        squared_distance = np.square(np.maximum(beyond, _ZERO, out=beyond), beyond)
        squared_distance += np.square(across, y)
        # A ray to the right crosses the outline an odd number of times from inside.
        inside = np.logical_xor.reduceat(spans_y & (across < _ZERO), starts)
        return EdgeDistances(point, entry, squared_distance, inside)

    def distances(self, figure: Ints, x: Floats, y: Floats, within: Floats) -> Floats:
        """Measure how far each point is from its figure, in the figure's frame: 0 or less inside, exact to `within`."""
        first, counts = self.edges_near(figure, y, within)
        measured = self.measure(first, counts, x, y)
        distance = np.sqrt(np.minimum.reduceat(measured.squared_distance, counts.cumsum() - counts))
        distance[measured.inside] = 0.0
        result: Floats = distance - self.radius[figure]
        return result


def _ball_radius(figure: Figure) -> float:
    if len(figure.outline) == 1:
        return figure.radius
    left, bottom, right, top = figure.bounds
    return max(length(x - (left + right) / 2, y - (bottom + top) / 2) for x, y in figure.outline) + figure.radius


def _band_count(figure: Figure) -> int:
    edges = len(figure.outline)
    if edges <= _FEW_EDGES:
        return 1
    # Tall edges are listed in many bands, so an outline made of them gets fewer.
    total_edge_height = 0.0
    for (_, ay), (_, by) in edges_of(figure.outline):
        total_edge_height += abs(by - ay)
    return max(
        1,
        min(edges, int(_MAX_ENTRIES_PER_EDGE * edges * (figure.bounds.top - figure.bounds.bottom) / total_edge_height)),
    )
