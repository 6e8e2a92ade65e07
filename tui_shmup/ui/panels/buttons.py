"""A panel of rows whose pieces can be clicked."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from textual import events

from tui_shmup.ui.palette import TEXT
from tui_shmup.ui.panels.lines import Line, LinesPanel

Act = Callable[[], object]


class Piece(NamedTuple):
    text: str
    style: Style = TEXT
    act: Act | None = None  # what a click or Enter does


Row = Sequence[Piece]


class Button(NamedTuple):
    line: int
    number: int  # among that line's buttons
    act: Act


def _merged(row: Row) -> Line:
    """Textual's cost is by the segment, and a track or a graph has a piece for each cell."""
    return [("".join(piece.text for piece in run), style) for style, run in groupby(row, lambda piece: piece.style)]


class ButtonPanel(LinesPanel):
    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._rows: Sequence[Row] = ()

    def show_rows(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self.show([_merged(row) for row in rows])

    def button_under(self, event: events.MouseEvent) -> Button | None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self._rows):
            return None
        column = number = 0
        for piece in self._rows[offset.y]:
            column += cell_len(piece.text)
            if offset.x < column:
                return Button(offset.y, number, piece.act) if piece.act else None
            number += piece.act is not None
        return None
