"""Which part of the level the editor shows, and how large."""

import numpy as np

from tui_shmup.geometry.arrays import Floats
from tui_shmup.geometry.trig import Point
from tui_shmup.render.raster.viewport import Viewport

# Pixels to a unit, each with how far an arrow key moves at that scale: about a pixel, and a round number.
_STEPS = {0.125: 8, 0.25: 4, 0.5: 2, 1: 1, 1.5: 1, 2: 0.5, 2.5: 0.5, 3: 0.5, 4: 0.25, 5: 0.25, 6: 0.25, 8: 0.1}
_STEPS |= {12: 0.1, 18: 0.05, 27: 0.05, 40: 0.02, 60: 0.01}
_SCALES = list(_STEPS)
_PICK_RADIUS = 2.3  # pixels: a cell is two tall, and a handle's number stands beside it
_MARGIN = 3  # pixels kept between the cursor and the edge


class EditorCamera:
    def __init__(self, subject: Floats) -> None:
        """Start by fitting these (n, 2) points."""
        self.size = (54, 21)  # columns and rows, as at 80x24 until the layout says
        self.centre: Point = (0.0, 0.0)
        self.scale = 3.0
        self.fit(subject)

    @property
    def view(self) -> Viewport:
        return Viewport(*self.size, self.centre, self.scale)

    @property
    def step(self) -> float:
        return _STEPS[self.scale]

    @property
    def pick_radius(self) -> float:
        return _PICK_RADIUS / self.scale

    def resize(self, size: tuple[int, int]) -> None:
        """Change the size. What was fitted stays fitted, unless the view has been moved since."""
        if size != self.size:
            subject, fitted_view = self._fitted
            untouched = self.view == fitted_view
            self.size = size
            if untouched:
                self.fit(subject)

    def pan(self, columns: float, rows: float) -> None:
        self.centre = self.centre[0] + columns / self.scale, self.centre[1] - 2 * rows / self.scale

    def zoom(self, steps: int, about: Point) -> None:
        """Zoom, keeping `about` where it is on the screen."""
        before = self.scale
        self.scale = _SCALES[min(max(_SCALES.index(before) + steps, 0), len(_SCALES) - 1)]
        x, y = (fixed + (old - fixed) * before / self.scale for old, fixed in zip(self.centre, about, strict=True))
        self.centre = x, y

    def fit(self, points: Floats) -> None:
        """Show all of these (n, 2) points, as large as fits."""
        low = points.min(axis=0)
        high = points.max(axis=0)
        room = np.array([self.size[0], 2 * self.size[1]]) - 2
        self.centre = tuple(((low + high) / 2).tolist())
        self.scale = max((scale for scale in _SCALES if ((high - low) * scale <= room).all()), default=_SCALES[0])
        self._fitted = points, self.view

    def reveal(self, point: Point) -> None:
        """Pan a little for a point at the edge, and centre on one that is far outside."""
        slack = np.maximum(np.array([self.size[0] / 2, self.size[1]]) - _MARGIN, 0) / self.scale
        offset = np.subtract(point, self.centre)
        if (abs(offset) > 1.5 * slack).any():
            self.centre = point
        else:
            self.centre = tuple((self.centre + offset - offset.clip(-slack, slack)).tolist())
