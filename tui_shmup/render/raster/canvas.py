"""A picture being drawn: square pixels, with glyphs over some cells."""

import numpy as np
from numpy.typing import ArrayLike

from tui_shmup.geometry.arrays import Floats, Ints, expand_ranges
from tui_shmup.geometry.trig import Point
from tui_shmup.render.raster.pixels import Pixels
from tui_shmup.render.raster.viewport import NUDGE, Viewport

_FAR = 2.0**60  # pixels; anything further would overflow an integer


class Canvas:
    """Everything is clipped. `foreground` is always a pixel: a colour with its material."""

    def __init__(self, view: Viewport) -> None:
        self.view = view
        self.width, self.height = view.columns, 2 * view.rows
        self.pixels: Pixels = np.zeros((self.height, self.width), dtype=np.uint32)
        # (rows, columns). A glyph shows unless a pixel in its cell is of a later material than its ink.
        self.glyphs: Pixels = np.zeros((view.rows, view.columns), dtype=np.uint32)
        self.inks: Pixels = np.zeros((view.rows, view.columns), dtype=np.uint32)

    def place(self, x: Floats, y: Floats) -> tuple[Ints, Ints]:
        """`Viewport.to_pixel` for many points at once."""
        left, top = self.view.corner
        across = np.floor(x * self.view.scale + NUDGE) - float(left)
        down = np.floor(-y * self.view.scale + NUDGE) - float(top)
        return across.clip(-_FAR, _FAR).astype(np.int64), down.clip(-_FAR, _FAR).astype(np.int64)

    def overlap(self, picture: Pixels, left: int, top: int) -> tuple[Pixels, Pixels]:
        """The parts of the canvas and of a picture at (left, top) that lie on one another. They may be empty."""
        x, y = max(left, 0), max(top, 0)
        width = min(left + picture.shape[1], self.width) - x
        height = min(top + picture.shape[0], self.height) - y
        if width <= 0 or height <= 0:
            return self.pixels[:0, :0], picture[:0, :0]
        return self.pixels[y : y + height, x : x + width], picture[y - top :, x - left :][:height, :width]

    def paste(self, picture: Pixels, left: int, top: int) -> None:
        height, width = picture.shape
        if 0 <= left <= self.width - width and 0 <= top <= self.height - height:
            under, over = self.pixels[top : top + height, left : left + width], picture
        else:
            under, over = self.overlap(picture, left, top)
        np.copyto(under, over, where=over.astype(bool))

    def paste_many(self, picture: Pixels, lefts: Ints, tops: Ints) -> None:
        down, across = picture.nonzero()
        xs, ys = lefts[:, None] + across, tops[:, None] + down
        inside = (xs >= 0) & (xs < self.width) & (ys >= 0) & (ys < self.height)
        self.pixels.reshape(-1)[(ys * self.width + xs)[inside]] = np.broadcast_to(picture[down, across], xs.shape)[
            inside
        ]

    def dots(self, xs: Ints, ys: Ints, foreground: int) -> None:
        inside = (xs >= 0) & (xs < self.width) & (ys >= 0) & (ys < self.height)
        self.pixels[ys[inside], xs[inside]] = foreground

    def dot(self, x: int, y: int, foreground: int) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[y, x] = foreground

    def lines(self, starts: ArrayLike, ends: ArrayLike, foreground: int) -> None:
        """Straight lines between (n, 2) points of the world."""
        first, last = self._clipped(np.reshape(starts, (-1, 2)).astype(float), np.reshape(ends, (-1, 2)).astype(float))
        longest = np.abs(last - first).max(axis=1, initial=0) * self.view.scale
        steps = np.ceil(longest.clip(1, self.width + self.height + 1)).astype(np.int64)
        line, step = expand_ranges(np.zeros_like(steps), steps + 1)
        points = first[line] + (last - first)[line] * (step / steps[line])[:, None]
        self.dots(*self.place(points[:, 0], points[:, 1]), foreground)

    def outline(self, points: ArrayLike, foreground: int) -> None:
        """A closed line through (n, 2) points of the world."""
        self.lines(points, np.roll(points, -1, axis=0), foreground)

    def _clipped(self, starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
        bounds = np.array(self.view.bounds).reshape(2, 1, 2)
        way = ends - starts
        with np.errstate(over="ignore"):
            crossings = (bounds - starts) / np.where(way == 0, 1e-300, way)
        enter, leave = crossings.min(axis=0).max(axis=1).clip(0, None), crossings.max(axis=0).min(axis=1).clip(None, 1)
        seen = enter <= leave
        return starts[seen] + way[seen] * enter[seen, None], starts[seen] + way[seen] * leave[seen, None]

    def marks(self, columns: Ints, rows: Ints, glyph: str, foreground: int) -> None:
        """The same glyph in each of these cells."""
        inside = (columns >= 0) & (columns < self.view.columns) & (rows >= 0) & (rows < self.view.rows)
        cells = rows[inside], columns[inside]
        self.glyphs[cells], self.inks[cells] = ord(glyph), foreground

    def text(self, column: int, row: int, text: str, foreground: int) -> None:
        """Each character must be one cell wide."""
        if 0 <= row < self.view.rows:
            for place, character in enumerate(text, column):
                if 0 <= place < self.view.columns:
                    self.glyphs[row, place], self.inks[row, place] = ord(character), foreground

    def label(self, point: Point, text: str, foreground: int) -> None:
        """Text that starts at a point of the world, and is moved left if it would run off the edge."""
        column, row = self.view.to_cell(point)
        if 0 <= column < self.view.columns:
            self.text(min(column, self.view.columns - len(text)), row, text, foreground)
