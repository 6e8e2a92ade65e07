"""Which part of the world a rectangle of cells shows, and how a cell is divided into square pixels."""

import math
from typing import NamedTuple

from msgspec import Struct

from tui_shmup.content.units import SCREEN_HEIGHT, SCREEN_WIDTH
from tui_shmup.geometry.bounds import Bounds
from tui_shmup.geometry.trig import Point

# Added before rounding down, so that something standing on a pixel's edge does not flicker between two.
NUDGE = 1e-4


class CellGeometry(NamedTuple):
    """The size of a character cell in pixels. It is twice as tall as wide, so that the pixels are square."""

    width: int
    height: int


HALF_BLOCKS = CellGeometry(1, 2)
OCTANTS = CellGeometry(2, 4)


class Viewport(Struct, frozen=True):
    columns: int
    rows: int
    centre: Point  # in the world
    scale: float  # pixels to a unit
    cell: CellGeometry = HALF_BLOCKS

    def __post_init__(self) -> None:
        if self.columns < 0 or self.rows < 0 or not 0 < self.scale < math.inf:
            raise ValueError(f"a viewport needs a size of 0 or more and a scale above 0, not {self!r}")

    @classmethod
    def fit(cls, columns: int, rows: int, centre: Point = (0.0, 0.0), cell: CellGeometry = HALF_BLOCKS) -> "Viewport":
        """Show the camera's whole screen, as large as fits, in the middle of these cells."""
        scale = min(max(columns, 1) * cell.width / SCREEN_WIDTH, max(rows, 1) * cell.height / SCREEN_HEIGHT)
        return cls(columns, rows, centre, scale, cell)

    @classmethod
    def field_size(cls, columns: int, rows: int) -> tuple[int, int]:
        """Return the columns and rows that the field uses of this much room. They are the same in every geometry."""
        view = cls.fit(columns, rows)
        width = math.ceil(SCREEN_WIDTH * view.scale / view.cell.width - NUDGE)
        height = math.ceil(SCREEN_HEIGHT * view.scale / view.cell.height - NUDGE)
        return min(columns, width), min(rows, height)

    @property
    def width(self) -> int:
        """The width in pixels."""
        return self.columns * self.cell.width

    @property
    def height(self) -> int:
        """The height in pixels."""
        return self.rows * self.cell.height

    @property
    def columns_per_unit(self) -> float:
        """How large the world looks, whatever the geometry. Use it for what is measured against text."""
        return self.scale / self.cell.width

    @property
    def corner(self) -> tuple[int, int]:
        """The top left pixel, counted from the world's origin. It is whole, so that terrain scrolls in one piece."""
        x = self.centre[0] * self.scale - self.width / 2
        y = -self.centre[1] * self.scale - self.height / 2
        return math.floor(x + 0.5), math.floor(y + 0.5)

    @property
    def bounds(self) -> Bounds:
        left, top = self.corner
        sides = left, -top - self.height, left + self.width, -top
        return Bounds(*(side / self.scale for side in sides))

    def with_cell(self, cell: CellGeometry) -> "Viewport":
        """Return this view in another geometry. Every cell shows the same part of the world as before."""
        if cell == self.cell:
            return self
        left, bottom, right, top = self.bounds
        centre = (left + right) / 2, (bottom + top) / 2
        return Viewport(self.columns, self.rows, centre, self.columns_per_unit * cell.width, cell)

    def to_pixel(self, point: Point) -> tuple[int, int]:
        """Return the pixel that holds a point of the world: x from the left, y from the top. It may be outside."""
        left, top = self.corner
        return math.floor(point[0] * self.scale + NUDGE) - left, math.floor(-point[1] * self.scale + NUDGE) - top

    def to_cell(self, point: Point) -> tuple[int, int]:
        """Return the column and row that hold a point of the world. They may be outside."""
        x, y = self.to_pixel(point)
        return x // self.cell.width, y // self.cell.height

    def to_world(self, column: float, row: float) -> Point:
        """Return the point of the world at the middle of a cell."""
        left, top = self.corner
        x = left + (column + 0.5) * self.cell.width
        y = top + (row + 0.5) * self.cell.height
        return x / self.scale, -y / self.scale
