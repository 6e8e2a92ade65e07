"""A panel of rows whose spans can be clicked."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from textual import events
from textual.message import Message

from tui_shmup.ui.widgets.lines import Line, LinesPanel
from tui_shmup.ui.widgets.palette import TEXT

Callback = Callable[[], object]


class Span(NamedTuple):
    text: str
    style: Style = TEXT
    callback: Callback | None = None  # what a click or Enter does


Row = Sequence[Span]


class ButtonHit(NamedTuple):
    """The button that is under the pointer."""

    line: int
    number: int  # among that line's buttons
    callback: Callback


def _merged(row: Row) -> Line:
    """Join spans of one style. Textual's cost is by the segment, and a track or a graph has a span for each cell."""
    return [("".join(span.text for span in run), style) for style, run in groupby(row, lambda span: span.style)]


class ButtonPanel(LinesPanel):
    class Pressed(Message):
        """A button has been clicked, and its callback has run."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._rows: Sequence[Row] = ()

    def show_rows(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self.show([_merged(row) for row in rows])

    def button_under(self, event: events.MouseEvent) -> ButtonHit | None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self._rows):
            return None
        column = number = 0
        for span in self._rows[offset.y]:
            column += cell_len(span.text)
            if offset.x < column:
                return ButtonHit(offset.y, number, span.callback) if span.callback else None
            number += span.callback is not None
        return None
