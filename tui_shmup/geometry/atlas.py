"""Every figure of a level in flat arrays, to measure thousands of points against them at once."""

from collections.abc import Sequence

import numpy as np

from tui_shmup.geometry.arrays import Floats, Ints, expand_ranges
from tui_shmup.geometry.outline import edges_of
from tui_shmup.geometry.shapes import Figure
from tui_shmup.geometry.trig import length

_FEW_EDGES = 8
_MOST_ENTRIES_PER_EDGE = 8


class Atlas:
    """Each figure is cut into horizontal bands that list the edges within them, so a long outline costs no more."""

    def __init__(self, figures: Sequence[Figure]) -> None:
        left, bottom, right, top = np.array([figure.bounds for figure in figures], dtype=np.float64).T
        # Each of these is (figures,), in the figure's own units.
        self.middle_x: Floats = (left + right) / 2
        self.middle_y: Floats = (bottom + top) / 2
        self.half_x: Floats = (right - left) / 2
        self.half_y: Floats = (top - bottom) / 2
        self.ball: Floats = np.array([_ball_radius(figure) for figure in figures])  # about the middle
        self.half_width: Floats = np.array([figure.half_width for figure in figures])
        self.is_circle = np.array([len(figure.outline) == 1 for figure in figures])
        self._radius = np.array([figure.radius for figure in figures])

        self._bands = np.array([_band_count(figure) for figure in figures])
        self._bottom, self._bands_per_unit = bottom, self._bands / (top - bottom)
        self._first_band = self._bands.cumsum() - self._bands
        owner = np.arange(len(figures)).repeat([len(figure.outline) for figure in figures])
        ax, ay, bx, by = np.array([(*a, *b) for figure in figures for a, b in edges_of(figure.outline)], dtype=float).T
        lowest, highest = self._band(owner, np.minimum(ay, by)), self._band(owner, np.maximum(ay, by))
        edge, band = expand_ranges(lowest, highest - lowest + 1)
        order = np.argsort(band, kind="stable")
        # Each of these is (entries,): one for each edge in each band, sorted by band.
        edge, self._entry_band = edge[order], band[order]
        self._x, self._y, self._end_y = ax[edge], ay[edge], by[edge]
        self._dx, self._dy = (bx - ax)[edge], (by - ay)[edge]
        self._inverse_square = 1 / np.maximum(self._dx * self._dx + self._dy * self._dy, 1e-300)
        self._band_start = np.searchsorted(self._entry_band, np.arange(self._bands.sum() + 1))

    def _band(self, figure: Ints, y: Floats) -> Ints:
        band = np.maximum((y - self._bottom[figure]) * self._bands_per_unit[figure], 0.0)
        found: Ints = np.minimum(band, self._bands[figure] - 1).astype(np.int64) + self._first_band[figure]
        return found

    def distances(self, figure: Ints, x: Floats, y: Floats, within: Floats) -> Floats:
        """How far each point is from its figure, in the figure's frame: 0 or less inside, exact up to `within`."""
        first = self._band_start[self._band(figure, y - within)]
        counts = self._band_start[self._band(figure, y + within) + 1] - first
        point, entry = expand_ranges(first, counts)
        starts = counts.cumsum() - counts

        point_y, dx, dy = y[point], self._dx[entry], self._dy[entry]
        px, py = x[point] - self._x[entry], point_y - self._y[entry]
        along = np.minimum(np.maximum((px * dx + py * dy) * self._inverse_square[entry], 0.0), 1.0)
        off_x, off_y = px - along * dx, py - along * dy
        distance = np.sqrt(np.minimum.reduceat(off_x * off_x + off_y * off_y, starts))

        # A ray to the right crosses the outline an odd number of times from inside.
        crosses = ((py < 0) != (point_y < self._end_y[entry])) & ((px * dy < py * dx) == (dy > 0))
        crosses &= self._entry_band[entry] == self._band(figure, y)[point]
        radius = self._radius[figure]
        distance[np.logical_xor.reduceat(crosses, starts) & (radius == 0)] = 0.0
        result: Floats = distance - radius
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
    climb = 0.0
    for (_, ay), (_, by) in edges_of(figure.outline):
        climb += abs(by - ay)
    return max(1, min(edges, int(_MOST_ENTRIES_PER_EDGE * edges * (figure.bounds.top - figure.bounds.bottom) / climb)))
