"""The widget that shows a picture, sixty times a second if need be."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from textual.errors import NoWidget
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui_shmup.render.output.cells import Cells
from tui_shmup.terminal.connection import connection_of
from tui_shmup.terminal.output.frames import encode_changes
from tui_shmup.terminal.output.strips import row_strip
from tui_shmup.terminal.sequences import RESET_STYLE


class _Placement(NamedTuple):
    """Where the widget is, until the next layout. Asking Textual for every frame would cost too much."""

    screen: Screen[object]
    region: Region
    uncovered: NDArray[np.bool_]  # (rows, columns)


class FieldView(Widget):
    """Shows any Cells of its own size, writing only the cells that changed straight to the terminal.

    Textual still lays it out and repaints it when it likes, from the same Cells, so the two never disagree. Give it
    no border or padding, and a container of its own, or each update of a neighbour renders it too.
    """

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.cells: Cells | None = None
        self._strips: dict[int, Strip] = {}
        self._placement: _Placement | None = None

    @property
    def picture_size(self) -> Size:
        """The columns and rows that `show` expects."""
        return (self._placement.region if self._placement else self.region).size

    def on_mount(self) -> None:
        self.screen.screen_layout_refresh_signal.subscribe(self, self._forget_layout, immediate=True)

    def show(self, cells: Cells) -> None:
        """Replace the picture. The arrays are kept for the next comparison, so do not change them afterwards."""
        old, self.cells = self.cells, cells
        self._strips.clear()
        app = self.app
        connection = connection_of(app)
        columns, rows = self.picture_size
        if old is None or not (connection.takes_frames and old.glyph.shape == cells.glyph.shape == (rows, columns)):
            self.refresh()
            return
        self._placement = self._placement or _Placement(self.screen, self.region, self._find_uncovered())
        screen, region, uncovered = self._placement
        if not screen.is_active:
            self.refresh()
        elif changes := encode_changes(old, cells, region.x, region.y, uncovered):
            cursor = app.cursor_position
            connection.send_frame(f"{changes}{RESET_STYLE}\x1b[{cursor.y + 1};{cursor.x + 1}H")

    def render_lines(self, crop: Region) -> list[Strip]:
        # Not `render_line`: Textual caches what that returns, and `show` changes the picture behind its back.
        return [self._strip(row).crop_extend(crop.x, crop.right, None) for row in crop.line_range]

    def _strip(self, row: int) -> Strip:
        if self.cells is None or row >= len(self.cells.glyph):
            return Strip([])
        if row not in self._strips:
            self._strips[row] = row_strip(self.cells, row)
        return self._strips[row]

    def _forget_layout(self, _screen: object) -> None:
        self._placement = None

    def _find_uncovered(self) -> NDArray[np.bool_]:
        """(rows, columns): where this widget is what the player sees."""
        own = self.screen.find_widget(self)
        uncovered = np.zeros((own.region.height, own.region.width), dtype=np.bool_)

        def mark(area: Region, value: bool) -> None:
            x, y, width, height = area.intersection(own.region).translate(-own.region.offset)
            uncovered[y : y + height, x : x + width] = value

        mark(own.visible_region, True)
        for widget in self.screen.walk_children(Widget):
            try:
                other = self.screen.find_widget(widget)
            except NoWidget:
                continue
            if widget.visible and other.order > own.order:
                mark(other.visible_region, False)
        return uncovered
