"""Which part of the world a rectangle of cells shows. A cell is two square pixels, one above the other."""

import math

from msgspec import Struct

from tui_shmup.content.units import SCREEN_HEIGHT, SCREEN_WIDTH
from tui_shmup.geometry.bounds import Bounds
from tui_shmup.geometry.trig import Point

# Added before rounding down, so that something standing on a pixel's edge does not flicker between two.
NUDGE = 1e-4


class Viewport(Struct, frozen=True):
    columns: int
    rows: int
    centre: Point  # in the world
    scale: float  # pixels to a unit

    def __post_init__(self) -> None:
        if self.columns < 0 or self.rows < 0 or not 0 < self.scale < math.inf:
            raise ValueError(f"a viewport needs a size of 0 or more and a scale above 0, not {self!r}")

    @classmethod
    def fit(cls, columns: int, rows: int, centre: Point = (0.0, 0.0)) -> "Viewport":
        """Show the camera's whole screen, as large as fits, in the middle of these cells."""
        return cls(columns, rows, centre, min(max(columns, 1) / SCREEN_WIDTH, 2 * max(rows, 1) / SCREEN_HEIGHT))

    @classmethod
    def field_size(cls, columns: int, rows: int) -> tuple[int, int]:
        """Return the columns and rows that the field uses of this much room."""
        scale = cls.fit(columns, rows).scale
        width = math.ceil(SCREEN_WIDTH * scale - NUDGE)
        height = math.ceil(SCREEN_HEIGHT * scale / 2 - NUDGE)
        return min(columns, width), min(rows, height)

    @property
    def corner(self) -> tuple[int, int]:
        """The top left pixel, counted from the world's origin. It is whole, so that terrain scrolls in one piece."""
        x = self.centre[0] * self.scale - self.columns / 2
        y = -self.centre[1] * self.scale - self.rows
        return math.floor(x + 0.5), math.floor(y + 0.5)

    @property
    def bounds(self) -> Bounds:
        left, top = self.corner
        sides = left, -top - 2 * self.rows, left + self.columns, -top
        return Bounds(*(side / self.scale for side in sides))

    def to_pixel(self, point: Point) -> tuple[int, int]:
        """Return the pixel that holds a point of the world: x from the left, y from the top. It may be outside."""
        left, top = self.corner
        return math.floor(point[0] * self.scale + NUDGE) - left, math.floor(-point[1] * self.scale + NUDGE) - top

    def to_cell(self, point: Point) -> tuple[int, int]:
        """Return the column and row that hold a point of the world. They may be outside."""
        x, y = self.to_pixel(point)
        return x, y // 2

    def to_world(self, column: float, row: float) -> Point:
        """Return the point of the world at the middle of a cell."""
        left, top = self.corner
        return (left + column + 0.5) / self.scale, -(top + 2 * row + 1) / self.scale
