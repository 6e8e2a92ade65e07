"""Lines of text, parts of which can be clicked."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from textual import events

from tui_shmup.ui.editor.desk import Action, Command
from tui_shmup.ui.palette import ACCENT, TEXT
from tui_shmup.ui.panels.lines import LinesPanel

RAISED = Style(bgcolor="#262840")
CHOSEN = Style(color="#08080f", bgcolor="#5ad1ff")
LEFT_BUTTON = 1


class Piece(NamedTuple):
    text: str
    style: Style = TEXT
    action: Action | None = None


Pieces = list[Piece]


def width_of(pieces: Sequence[Piece]) -> int:
    return sum(cell_len(piece.text) for piece in pieces)


def button(command: Command, *, chosen: bool = False) -> Pieces:
    key, label = (CHOSEN + Style(bold=True), CHOSEN) if chosen else (RAISED + ACCENT, RAISED + TEXT)
    return [
        Piece(f" {command.shown_key}", key, command.run),
        Piece(f" {command.button} ", label, command.run),
    ]


def button_row(commands: Sequence[Command]) -> Pieces:
    return [piece for command in commands for piece in (*button(command), Piece(" "))]


def spread(left: Pieces, right: Pieces, width: int) -> Pieces:
    return [*left, Piece(" " * (width - width_of(left) - width_of(right))), *right]


class ButtonLines(LinesPanel):
    def __init__(self, attempt: Callable[[Action], None], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.attempt = attempt
        self._rows: Sequence[Pieces] = ()

    def offer(self, rows: Sequence[Pieces]) -> None:
        self._rows = rows
        self.show([[(piece.text, piece.style) for piece in row] for row in rows])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        offset = event.get_content_offset(self)
        if event.button != LEFT_BUTTON or offset is None or offset.y >= len(self._rows):
            return
        end = 0
        for piece in self._rows[offset.y]:
            end += cell_len(piece.text)
            if offset.x < end:
                if piece.action:
                    self.attempt(piece.action)
                return
