"""What the editor draws over a level: guides, edges, numbered handles and the cursor."""

import math

import numpy as np
from numpy.typing import ArrayLike

from tui_shmup.content import limits
from tui_shmup.content.schema.level import Level
from tui_shmup.editor.edits.handles import WHOLE, Handle, HandleKind, place_of, places_of
from tui_shmup.editor.edits.items import CORNERS, SCREEN_CORNERS, LevelItem
from tui_shmup.editor.selection import Selection
from tui_shmup.geometry.arrays import Floats
from tui_shmup.geometry.slabs import convex_pieces
from tui_shmup.geometry.trig import Point
from tui_shmup.render.raster.canvas import Canvas
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.pixels import Material, pixel

FAULT_COLOUR = 0xFF2828
_FAULT = pixel(FAULT_COLOUR, Material.MARK)
_SELECTED = pixel(0x5AD1FF, Material.MARK)
# These three show on the sky and inside terrain, and pass behind rims and actors.
_GUIDE = pixel(0x8890C0, Material.FILL)
_GRID = pixel(0x586088, Material.FILL)
_TRAIL = pixel(0x70FFB8, Material.FILL)
_PLACE = pixel(0xC8CCE8, Material.GUIDE)
_OTHER = pixel(0x2E6A90, Material.GUIDE)
_ROUTE = pixel(0x70FFB8, Material.MARK)
_HANDLE = pixel(0xFFFFFF, Material.CORE)
_ACTIVE = pixel(0xFFE070, Material.CORE)
_FINEST_GRID = 4  # columns
_SMALLEST_OUTLINE = 5  # pixels; a smaller one would be a blot
_CROWDED = 1.5
_MOST_CORNERS_CUT = 48
_OVERVIEW = 2  # columns to a unit; below it, marks on everything would bury the level
_MOST_COPIES = 40
_ASCII = {"●": "o", "◆": "@", "■": "#", "·": ".", "○": "o", "•": "*"}


class EditorOverlay:
    """Draws the editor's selection and guides on a canvas that already shows the level."""

    def __init__(self, canvas: Canvas, selection: Selection, look: Look) -> None:
        self._canvas = canvas
        self._selection = selection
        self._look = look

    def draw(self) -> None:
        selection = self._selection
        selected = self._selection.selected
        self._draw_grid()
        self._draw_bounds(selection.document.level)
        for item in selection.shown_items:
            if item is not selected:
                self._draw_other(item)
        if selected:
            self._draw_selected(selected)
        if selection.sketch:
            self._draw_sketch(selection.sketch)
        if not (selected and selection.handle):
            self._mark(selection.cursor, "+", _ACTIVE)

    def _draw_grid(self) -> None:
        if not (step := self._selection.grid):
            return
        while step * self._canvas.view.columns_per_unit < _FINEST_GRID:
            step *= 2
        left, bottom, right, top = (math.ceil(side / step) for side in self._canvas.view.bounds)
        xs, ys = np.meshgrid(np.arange(left, right) * step, np.arange(bottom, top) * step)
        self._mark(np.stack([xs.ravel(), ys.ravel()], axis=1), ".", _GRID)

    def _draw_bounds(self, level: Level) -> None:
        """Outline the screen and all that it scrolls over, or the areas that it keeps to."""
        if self._selection.subject == "waves":
            boxes = [SCREEN_CORNERS]
        elif level.camera.follow:
            boxes = [CORNERS * area.size / 2 + area.at for area in level.areas]
        else:
            stop = level.camera.stop_after
            last = SCREEN_CORNERS + np.multiply(level.camera.scroll, limits.SECONDS if stop is None else stop)
            boxes = [SCREEN_CORNERS, last]
            self._dotted(SCREEN_CORNERS, last, _GUIDE)
        if boxes:
            self._dotted(boxes, np.roll(boxes, -1, axis=1), _GUIDE)

    def _draw_other(self, item: LevelItem) -> None:
        """Mark an item that is not selected."""
        subject = self._selection.subject
        if subject == "waves":
            self._mark(item.pose.at, "○", _ROUTE)
        elif self._canvas.view.columns_per_unit >= _OVERVIEW and self._in_view(item.outline):
            if subject == "outlines":
                self._canvas.outline(item.outline, _OTHER)
                self._mark(item.outline, "•", _PLACE)
            elif "sprite" not in item.table and item.shape != "polygon":
                self._mark(item.pose.at, "○", _PLACE)
        if self._selection.document.snapshot.problem and item.shape == "polygon":
            self._draw_fault(item)

    def _draw_selected(self, item: LevelItem) -> None:
        active = self._selection.handle
        if item.shape == "polygon" and self._selection.subject == "outlines":
            self._draw_pieces(item)
        if np.ptp(item.outline, axis=0).max() * self._canvas.view.scale >= _SMALLEST_OUTLINE:
            self._canvas.outline(item.outline, _SELECTED)
        if item.shape == "polygon":
            self._draw_fault(item)
        if self._selection.subject != "outlines":
            stops = np.concatenate([[item.pose.at], places_of(item, "path point")])
            self._dotted(stops[:-1], stops[1:], _TRAIL)
            self._draw_copies(item)
        for kind in self._selection.handle_kinds:
            self._draw_handles(item, kind)
        if active:
            self._mark(self._selection.cursor if active == WHOLE else place_of(item, active), "◆", _ACTIVE)

    def _draw_pieces(self, item: LevelItem) -> None:
        """Draw the cuts between the convex pieces that the collider is made of, unless they would be a blur."""
        corners = item.regenerated.corners
        if 0 < len(corners) <= _MOST_CORNERS_CUT:
            pieces = convex_pieces(corners)
            starts = [point for piece in pieces for point in piece]
            ends = [point for piece in pieces for point in (*piece[1:], piece[0])]
            self._dotted(item.shape_pose.to_world(starts), item.shape_pose.to_world(ends), _GUIDE)

    def _draw_fault(self, item: LevelItem) -> None:
        """Highlight the edges that make a polygon invalid, if there are any."""
        if item.regenerated.fault:
            count = len(item.outline)
            edges = np.array(item.regenerated.crossing or [(i, (i + 1) % count) for i in range(count)])
            starts, ends = item.outline[edges.T]
            self._canvas.lines(starts, ends, _FAULT)
            if self._look.colours == "none":
                self._dotted(starts, ends, _FAULT, "X")

    def _draw_copies(self, item: LevelItem) -> None:
        """Mark where the rest of a wave's actors come."""
        steps = np.arange(1, min(item.own.get("count", 1), _MOST_COPIES))[:, None]
        self._mark(item.route_pose.to_world(steps * item.own.get("spacing", (0, 0))), "○", _SELECTED)

    def _draw_handles(self, item: LevelItem, kind: HandleKind) -> None:
        places, active = places_of(item, kind), self._selection.handle
        self._mark(places, "■" if kind == "size" else "●", _HANDLE)
        if kind in ("point", "path point"):
            self._number(places, active if active and active.kind == kind else None)

    def _draw_sketch(self, sketch: list[Point]) -> None:
        points = np.array(sketch)
        self._dotted(points[-1], self._selection.cursor, _SELECTED)
        self._canvas.lines(points[:-1], points[1:], _SELECTED)
        self._mark(points, "●", _HANDLE)
        self._mark(points[0], "◆", _HANDLE)
        self._number(points, None)

    def _number(self, places: Floats, active: Handle | None) -> None:
        """Number the handles from 1. Those with no room are left out, and in a crowd only round numbers show."""
        canvas = self._canvas
        width, height = canvas.view.columns, canvas.view.rows
        columns, rows = canvas.place_in_cells(places[:, 0], places[:, 1])
        seen = ((columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)).nonzero()[0].tolist()
        taken = canvas.glyph_colours == _HANDLE
        crowding = len(seen) / max(int(taken.sum()), 1)  # points to a cell
        every = 1 if crowding < _CROWDED else 10 ** math.ceil(math.log10(crowding * 3))
        first = [active.number] if active and active.number in seen else []
        for index in dict.fromkeys([*first, *(index for index in seen if (index + 1) % every == 0)]):
            text = str(index + 1)
            column = columns.item(index)
            row = rows.item(index)
            is_active = index in first
            starts = [start for start in (column + 1, column - len(text)) if 0 <= start <= width - len(text)]
            # With a cell to spare on the far side, so that two numbers never read as one.
            free = [x for x in starts if not taken[row, max(x - (x < column), 0) : x + len(text) + (x > column)].any()]
            for start in (free or (starts if is_active else []))[:1]:
                canvas.text(start, row, text, _ACTIVE if is_active else _HANDLE)
                taken[row, start : start + len(text)] = True

    def _in_view(self, points: Floats) -> bool:
        left, bottom, right, top = self._canvas.view.bounds
        return bool((points.max(axis=0) >= (left, bottom)).all() and (points.min(axis=0) <= (right, top)).all())

    def _mark(self, points: ArrayLike, glyph: str, colour: int) -> None:
        columns, rows = self._canvas.place_in_cells(*np.reshape(points, (-1, 2)).astype(float).T)
        self._canvas.marks(columns, rows, self._displayable(glyph), colour)

    def _dotted(self, starts: ArrayLike, ends: ArrayLike, colour: int, glyph: str = "·") -> None:
        """Draw lines of small glyphs, which hide less than pixels do."""
        traced = Canvas(self._canvas.view)
        traced.lines(starts, ends, colour)
        ys, xs = traced.pixels.nonzero()
        cell = traced.view.cell
        self._canvas.marks(xs // cell.width, ys // cell.height, self._displayable(glyph), colour)

    def _displayable(self, glyph: str) -> str:
        return _ASCII.get(glyph, glyph) if self._look.ascii else glyph
