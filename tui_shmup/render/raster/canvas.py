"""A picture being drawn: square pixels, with glyphs over some cells."""

import numpy as np
from numpy.typing import ArrayLike

from tui_shmup.geometry.arrays import Floats, Ints, expand_ranges
from tui_shmup.geometry.trig import Point
from tui_shmup.render.raster.coverage import ring_offsets
from tui_shmup.render.raster.pixels import Pixels
from tui_shmup.render.raster.viewport import NUDGE, Viewport

_FAR = 2.0**60  # pixels; anything further would overflow an integer


def overlap(pixels: Pixels, picture: Pixels, left: int, top: int) -> tuple[Pixels, Pixels]:
    """Return the parts of `pixels` and of a picture at (left, top) that lie on one another. They may be empty."""
    x, y = max(left, 0), max(top, 0)
    width = min(left + picture.shape[1], pixels.shape[1]) - x
    height = min(top + picture.shape[0], pixels.shape[0]) - y
    if width <= 0 or height <= 0:
        return pixels[:0, :0], picture[:0, :0]
    return pixels[y : y + height, x : x + width], picture[y - top :, x - left :][:height, :width]


class Canvas:
    """The pixels and glyphs of one view. All drawing is clipped. A `colour` here always includes its material."""

    def __init__(self, view: Viewport) -> None:
        self.view = view
        self.width, self.height = view.width, view.height
        self.pixels: Pixels = np.zeros((self.height, self.width), dtype=np.uint32)
        # (rows, columns). A glyph shows unless a pixel in its cell is of a later material than its colour.
        self.glyphs: Pixels = np.zeros((view.rows, view.columns), dtype=np.uint32)
        self.glyph_colours: Pixels = np.zeros((view.rows, view.columns), dtype=np.uint32)

    def place(self, x: Floats, y: Floats) -> tuple[Ints, Ints]:
        """Convert many points of the world to pixels, as `Viewport.to_pixel` does for one."""
        left, top = self.view.corner
        places = np.floor(np.array([x, -y]) * self.view.scale + NUDGE)
        places[0] -= float(left)
        places[1] -= float(top)
        pixels = np.minimum(np.maximum(places, -_FAR), _FAR).astype(np.int64)
        return pixels[0], pixels[1]

    def place_in_cells(self, x: Floats, y: Floats) -> tuple[Ints, Ints]:
        """Convert many points of the world to columns and rows."""
        xs, ys = self.place(x, y)
        return xs // self.view.cell.width, ys // self.view.cell.height

    def paste(self, picture: Pixels, left: int, top: int) -> None:
        """Copy a picture onto the canvas, except where it is clear."""
        height, width = picture.shape
        if 0 <= left <= self.width - width and 0 <= top <= self.height - height:
            under = self.pixels[top : top + height, left : left + width]
            over = picture
        else:
            under, over = overlap(self.pixels, picture, left, top)
        np.copyto(under, over, where=over.astype(bool))

    def coloured_dots(self, xs: Ints, ys: Ints, colours: Pixels) -> None:
        """Set many pixels, each to its own colour. Where two meet, the later one shows."""
        inside = (xs >= 0) & (xs < self.width) & (ys >= 0) & (ys < self.height)
        self.pixels.reshape(-1)[(ys * self.width + xs)[inside]] = colours[inside]

    def dots(self, xs: Ints, ys: Ints, colour: int) -> None:
        inside = (xs >= 0) & (xs < self.width) & (ys >= 0) & (ys < self.height)
        self.pixels[ys[inside], xs[inside]] = colour

    def dot(self, x: int, y: int, colour: int) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[y, x] = colour

    def ring(self, x: int, y: int, radius: int, colour: int) -> None:
        """Draw a circle, one pixel thick, around a pixel."""
        across, down = ring_offsets(radius)
        self.dots(x + across, y + down, colour)

    def lines(self, starts: ArrayLike, ends: ArrayLike, colour: int) -> None:
        """Draw straight lines between (n, 2) points of the world."""
        first, last = self._clipped(np.reshape(starts, (-1, 2)).astype(float), np.reshape(ends, (-1, 2)).astype(float))
        longest = np.abs(last - first).max(axis=1, initial=0) * self.view.scale
        steps = np.ceil(longest.clip(1, self.width + self.height + 1)).astype(np.int64)
        line, step = expand_ranges(np.zeros_like(steps), steps + 1)
        points = first[line] + (last - first)[line] * (step / steps[line])[:, None]
        self.dots(*self.place(points[:, 0], points[:, 1]), colour)

    def outline(self, points: ArrayLike, colour: int) -> None:
        """Draw a closed line through (n, 2) points of the world."""
        self.lines(points, np.roll(points, -1, axis=0), colour)

    def _clipped(self, starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
        """Cut line segments to the view, and drop those outside it."""
        bounds = np.array(self.view.bounds).reshape(2, 1, 2)
        way = ends - starts
        with np.errstate(over="ignore"):
            crossings = (bounds - starts) / np.where(way == 0, 1e-300, way)
        enter = crossings.min(axis=0).max(axis=1).clip(0, None)
        leave = crossings.max(axis=0).min(axis=1).clip(None, 1)
        seen = enter <= leave
        return starts[seen] + way[seen] * enter[seen, None], starts[seen] + way[seen] * leave[seen, None]

    def marks(self, columns: Ints, rows: Ints, glyph: str, colour: int) -> None:
        """Put the same glyph in each of these cells."""
        inside = (columns >= 0) & (columns < self.view.columns) & (rows >= 0) & (rows < self.view.rows)
        cells = rows[inside], columns[inside]
        self.glyphs[cells] = ord(glyph)
        self.glyph_colours[cells] = colour

    def text(self, column: int, row: int, text: str, colour: int) -> None:
        """Write text from a cell onward. Each character must be one cell wide."""
        if 0 <= row < self.view.rows:
            for place, character in enumerate(text, column):
                if 0 <= place < self.view.columns:
                    self.glyphs[row, place] = ord(character)
                    self.glyph_colours[row, place] = colour

    def label(self, point: Point, text: str, colour: int) -> None:
        """Write text from a point of the world, moved left if it would run off the edge."""
        column, row = self.view.to_cell(point)
        if 0 <= column < self.view.columns:
            self.text(min(column, self.view.columns - len(text)), row, text, colour)
